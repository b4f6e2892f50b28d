TYPE
  Gear : (Low := 1, High := 4) INT;
  Percent : INT (0..100) := 50;
  Axle : STRUCT Load : REAL := 1.5; Flags : ARRAY[0..1, 1..2] OF BOOL := [2(TRUE), FALSE]; END_STRUCT;
END_TYPE
VAR_GLOBAL CONSTANT Top : INT := 16#A0 - 2 * 5; END_VAR
FUNCTION Half : REAL VAR_INPUT x : REAL; END_VAR Half := x / 2.0; END_FUNCTION
FUNCTION_BLOCK Brake
VAR_INPUT speed : INT; (* 0..160 km/h *) gear : Gear; trip : BOOL R_EDGE; name : STRING[8]; END_VAR
VAR_IN_OUT axle : Axle; END_VAR
VAR_OUTPUT demand : Percent; word1 : WORD; END_VAR
VAR i : INT; delay : TON := (PT := T#1.5s); END_VAR
delay(IN := speed > Top, Q => word1.3);
CASE gear OF Gear#Low: demand := LIMIT(0, speed MOD 7, 100); High: ; ELSE RETURN; END_CASE;
FOR i := 1 TO 2 BY 1 DO IF axle.Flags[0, i] XOR trip THEN EXIT; ELSIF LEN(name) > 2 THEN CONTINUE; END_IF; END_FOR;
WHILE i < 3 DO i := i + 1; END_WHILE;
REPEAT axle.Load := Half(x := axle.Load) ** 2.0; UNTIL TRUE END_REPEAT;
word1 := SHL(word1, 2) OR INT_TO_WORD(REAL_TO_INT(axle.Load)); // to the end of the line
END_FUNCTION_BLOCK

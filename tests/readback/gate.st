FUNCTION_BLOCK Gate
VAR_INPUT Req : BOOL; Speed : INT; END_VAR
VAR_OUTPUT Open : BOOL; Level : REAL; Status : WORD; END_VAR
VAR Delay : TON; END_VAR
Delay(IN := Req AND Speed < 5, PT := T#500ms);
Open := Delay.Q;
Level := INT_TO_REAL(Speed) / 2.0;
Status.0 := Req;
Status.1 := Open;
END_FUNCTION_BLOCK

TYPE Mode : (Off, Shunt, Line); END_TYPE

FUNCTION_BLOCK Ramp
  VAR_INPUT
    Left, Right : BOOL;
    Speed : INT; (* 0..160 km/h *)
    Gear : Mode;
    Status : BYTE;
    Gain : REAL;
    Name : STRING[8];
    Spare : BOOL;
  END_VAR
  VAR_OUTPUT
    Open, Alarm, Linked : BOOL;
    Demand, Debug : INT;
    Short : SINT;
    Torque : REAL;
    Label : STRING[8];
  END_VAR
  VAR
    Delay : TON;
    Link : Radio;
    Offset : INT;
  END_VAR
  Delay(IN := (Left OR Right) AND Speed = 0, PT := T#200ms);
  Open := Delay.Q;
  Alarm := Status.3 AND Gear = Line OR Spare;
  Demand := Speed * 2 + Offset;
  Debug := REAL_TO_INT(Gain);
  Short := INT_TO_SINT(Speed);
  Torque := Gain * 0.5 + Bias;
  Label := Name;
  Link();
  Linked := Link.Ok;
END_FUNCTION_BLOCK

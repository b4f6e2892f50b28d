TYPE Drive : (Off, Shunt, Line); END_TYPE
PROGRAM Cab
VAR_INPUT
    Door : BOOL;
    Speed : INT;
    Load : REAL;
    Status : WORD;
    Mode : Drive;
    Delay : TIME;
    Label : STRING[8];
END_VAR
VAR_OUTPUT
    Lamp : BOOL;
    Force : REAL;
    Axles : ARRAY[1..2] OF DINT;
END_VAR
VAR
    Still : TON;
END_VAR
Still(IN := Speed < 3, PT := T#300ms);
Lamp := Door AND Still.Q;
Force := Load * 2.0;
Axles[1] := 100 / (Speed + 1);
END_PROGRAM

TYPE
  DrivingMode : (Standby, Shunting, OnSight, FullSupervision);
  Reaction : (Normal, Warning, Braking, Tripped);
END_TYPE

(* The middle one of three values. *)
FUNCTION Median : INT
  VAR_INPUT
    A, B, C : INT;
  END_VAR
  Median := MAX(MIN(A, B), MIN(MAX(A, B), C));
END_FUNCTION

(* The speed in km/h from which the train can still stop in this many metres. *)
FUNCTION ApproachSpeed : INT
  VAR_INPUT
    Metres : DINT;
  END_VAR
  IF Metres < 100 THEN
    ApproachSpeed := 10;
  ELSIF Metres < 500 THEN
    ApproachSpeed := 40;
  ELSIF Metres < 1200 THEN
    ApproachSpeed := 80;
  ELSIF Metres < 2000 THEN
    ApproachSpeed := 120;
  ELSE
    ApproachSpeed := 160;
  END_IF;
END_FUNCTION

(* Warns the driver of a train that is too fast, then brakes it. *)
PROGRAM OverspeedProtection
  VAR_INPUT
    Mode : DrivingMode;
    Sensor : ARRAY [1..3] OF INT; (* Axle speeds in km/h, 0..250 *)
    LineSpeed : INT; (* km/h, 0..200 *)
    Distance : DINT; (* To the next stop signal in m, 0..8000 *)
    Acknowledge : BOOL;
  END_VAR
  VAR_OUTPUT
    Speed : INT; (* km/h *)
    Permitted : INT; (* km/h *)
    State : Reaction;
    Horn : BOOL;
    ServiceBrake : BOOL;
    EmergencyBrake : BOOL;
    SensorFault : BOOL;
  END_VAR
  VAR CONSTANT
    SensorTolerance : DINT := 10;
    ServiceMargin : DINT := 5;
    EmergencyMargin : DINT := 15;
  END_VAR
  VAR
    Axle : INT;
    Disagree : BOOL;
    Excess : DINT;
    Mismatch : TON;
    TooLong : TON;
    Pressed : R_TRIG;
  END_VAR

  (* R1, R2: two sensors outvote the third. *)
  Speed := Median(Sensor[1], Sensor[2], Sensor[3]);
  Disagree := FALSE;
  FOR Axle := 1 TO 3 DO
    IF ABS(INT_TO_DINT(Sensor[Axle]) - INT_TO_DINT(Speed)) > SensorTolerance THEN
      Disagree := TRUE;
    END_IF;
  END_FOR;
  Mismatch(IN := Disagree, PT := T#2s);
  SensorFault := Mismatch.Q;

  (* R3, R4 *)
  CASE Mode OF
    Shunting:
      Permitted := 25;
    OnSight:
      Permitted := MIN(LineSpeed, 40);
    FullSupervision:
      Permitted := MIN(LineSpeed, ApproachSpeed(Distance));
  ELSE
    Permitted := 0;
  END_CASE;

  (* R5, R6 *)
  Excess := INT_TO_DINT(Speed) - INT_TO_DINT(Permitted);
  TooLong(IN := Excess > 0, PT := T#3s);
  Pressed(CLK := Acknowledge);
  IF Excess > EmergencyMargin THEN
    State := Tripped;
  ELSIF State = Tripped THEN
    IF Speed = 0 AND Pressed.Q THEN
      State := Normal;
    END_IF;
  ELSIF Excess <= 0 THEN
    State := Normal;
  ELSIF Excess > ServiceMargin OR TooLong.Q THEN
    State := Braking;
  ELSIF State = Normal THEN
    State := Warning;
  END_IF;

  Horn := State = Warning OR State = Braking;
  ServiceBrake := State = Braking OR State = Tripped;
  EmergencyBrake := State = Tripped;
END_PROGRAM

CONFIGURATION Train
  RESOURCE Controller ON PLC
    TASK Cyclic (INTERVAL := T#50ms, PRIORITY := 1);
    PROGRAM Main WITH Cyclic : OverspeedProtection;
  END_RESOURCE
END_CONFIGURATION

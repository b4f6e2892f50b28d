// Years are counted from March here, so that a leap day ends its year. 1970 began on day 719468.

FUNCTION CONCAT_DATE : DATE
    VAR_INPUT YEAR : DINT(1678..2261); MONTH : DINT(1..12); DAY : DINT(1..31); END_VAR
    VAR years, days : LINT; month_reached : DINT; overshoot : DINT(0..0); END_VAR
    years := YEAR - SEL(MONTH < 3, 0, 1);
    days := years * 365 + years / 4 - years / 100 + years / 400;
    days := days + (153 * ((MONTH + 9) MOD 12) + 2) / 5 + DAY - 1;
    CONCAT_DATE := LINT_TO_DATE((days - 719468) * 86400);
    // A day that its month does not have is a run-time error.
    SPLIT_DATE(IN := CONCAT_DATE, MONTH => month_reached);
    overshoot := month_reached - MONTH;
END_FUNCTION

FUNCTION SPLIT_DATE
    VAR_INPUT IN : DATE; END_VAR
    VAR_OUTPUT YEAR, MONTH, DAY : DINT; END_VAR
    VAR days, centuries, years, months : LINT; END_VAR
    days := DATE_TO_LINT(IN) / 86400 + 719468;
    centuries := (4 * days + 3) / 146097;
    days := days - 146097 * centuries / 4;
    years := (4 * days + 3) / 1461;
    days := days - 1461 * years / 4;
    months := (5 * days + 2) / 153;
    DAY := days - (153 * months + 2) / 5 + 1;
    MONTH := (months + 2) MOD 12 + 1;
    YEAR := 100 * centuries + years + months / 10;
END_FUNCTION

// Sunday is 0, and 1970 began on a Thursday.
FUNCTION DAY_OF_WEEK : INT
    VAR_INPUT IN : DATE; END_VAR
    DAY_OF_WEEK := (DATE_TO_LINT(IN) / 86400 MOD 7 + 11) MOD 7;
END_FUNCTION

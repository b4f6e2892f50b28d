// `_KIND` ends each name, and `NUMBER` is the type of the count, from `LEAST` to `GREATEST`: see `mod.rs`.

FUNCTION_BLOCK CTU_KIND
    VAR_INPUT CU, R : BOOL; PV : NUMBER; END_VAR
    VAR_OUTPUT Q : BOOL; CV : NUMBER; END_VAR
    VAR was_up : BOOL; END_VAR
    IF R THEN
        CV := 0;
    ELSIF CU AND NOT was_up AND CV < SEL(__STOPS_AT_PRESET, GREATEST, PV) THEN
        CV := CV + 1;
    END_IF;
    Q := CV >= PV;
    was_up := CU;
END_FUNCTION_BLOCK

FUNCTION_BLOCK CTD_KIND
    VAR_INPUT CD, LD : BOOL; PV : NUMBER; END_VAR
    VAR_OUTPUT Q : BOOL; CV : NUMBER; END_VAR
    VAR was_down : BOOL; END_VAR
    IF LD THEN
        CV := PV;
    ELSIF CD AND NOT was_down AND CV > SEL(__STOPS_AT_PRESET, LEAST, 0) THEN
        CV := CV - 1;
    END_IF;
    Q := CV <= 0;
    was_down := CD;
END_FUNCTION_BLOCK

FUNCTION_BLOCK CTUD_KIND
    VAR_INPUT CU, CD, R, LD : BOOL; PV : NUMBER; END_VAR
    VAR_OUTPUT QU, QD : BOOL; CV : NUMBER; END_VAR
    VAR was_up, was_down, up, down : BOOL; END_VAR
    up := CU AND NOT was_up;
    down := CD AND NOT was_down;
    IF R THEN
        CV := 0;
    ELSIF LD THEN
        CV := PV;
    ELSIF up AND NOT down AND CV < SEL(__STOPS_AT_PRESET, GREATEST, PV) THEN
        CV := CV + 1;
    ELSIF down AND NOT up AND CV > SEL(__STOPS_AT_PRESET, LEAST, 0) THEN
        CV := CV - 1;
    END_IF;
    QU := CV >= PV;
    QD := CV <= 0;
    was_up := CU;
    was_down := CD;
END_FUNCTION_BLOCK

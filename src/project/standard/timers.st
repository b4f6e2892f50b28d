// `_KIND` ends each name and `DURATION` is the type of time: see `mod.rs`.

FUNCTION_BLOCK TON_KIND
    VAR_INPUT IN : BOOL; PT : DURATION; END_VAR
    VAR_OUTPUT Q : BOOL; ET : DURATION; END_VAR
    VAR was_high, running : BOOL; started : DURATION; END_VAR
    IF NOT IN THEN
        running := FALSE;
        Q := FALSE;
        ET := T#0s;
    ELSIF NOT was_high THEN
        started := __CLOCK;
        running := TRUE;
    END_IF;
    IF running AND (was_high OR __EXPIRES_AT_START) THEN
        ET := __CLOCK - started;
        IF ET >= PT THEN
            running := FALSE;
            Q := TRUE;
            ET := PT;
        END_IF;
    END_IF;
    was_high := IN;
END_FUNCTION_BLOCK

FUNCTION_BLOCK TOF_KIND
    VAR_INPUT IN : BOOL; PT : DURATION; END_VAR
    VAR_OUTPUT Q : BOOL; ET : DURATION; END_VAR
    VAR was_high, running : BOOL; started : DURATION; END_VAR
    IF IN THEN
        running := FALSE;
        ET := T#0s;
    ELSIF was_high THEN
        started := __CLOCK;
        running := TRUE;
    END_IF;
    IF running AND (NOT was_high OR __EXPIRES_AT_START) THEN
        ET := __CLOCK - started;
        IF ET >= PT THEN
            running := FALSE;
            ET := PT;
        END_IF;
    END_IF;
    Q := IN OR running;
    was_high := IN;
END_FUNCTION_BLOCK

FUNCTION_BLOCK TP_KIND
    VAR_INPUT IN : BOOL; PT : DURATION; END_VAR
    VAR_OUTPUT Q : BOOL; ET : DURATION; END_VAR
    VAR was_high, running, starts : BOOL; started : DURATION; END_VAR
    starts := IN AND NOT was_high AND NOT running;
    IF starts THEN
        started := __CLOCK;
        running := TRUE;
    END_IF;
    IF running AND (NOT starts OR __EXPIRES_AT_START) THEN
        ET := __CLOCK - started;
        IF ET >= PT THEN
            running := FALSE;
            ET := PT;
        END_IF;
    END_IF;
    IF NOT (running OR IN) THEN
        ET := T#0s;
    END_IF;
    Q := running;
    was_high := IN;
END_FUNCTION_BLOCK

use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::diagnostic::{Code, FileId, Sources};
use crate::syntax::{
    ElementKind, ExprKind, InstructionKind, Language, Logic, MAX_NESTING, Pou, StatementKind, UnaryOp,
    Variable,
};

fn excerpt(text: &str) -> Excerpt {
    Excerpt::new(FileId::default(), 0, text)
}

fn unit(text: &str) -> Unit {
    parse_unit(&Sources::default().add("Train.st", text))
}

/// A row is `text -> outline`, or just the text if the two are the same.
#[track_caller]
fn check(outline: impl Fn(&str) -> String, rows: &[&str]) {
    for row in rows {
        let (text, expected) = row.rsplit_once(" -> ").unwrap_or((row, row));
        assert_eq!(outline(text), expected, "{text}");
    }
}

fn fault(text: &str, problems: &[Diagnostic]) -> String {
    let place = |problem: &Diagnostic| &text[problem.span().unwrap().range()];
    problems.iter().map(|problem| format!("{} @{}", problem.message, place(problem))).join(" | ")
}

fn bracketed(expr: &Expr) -> String {
    match &expr.kind {
        ExprKind::Binary(operator, left, right) => {
            let spelling = expression::spelling_and_precedence(*operator).0;
            format!("({} {spelling} {})", bracketed(left), bracketed(right))
        }
        ExprKind::Unary(UnaryOp::Neg, operand) => format!("(-{})", bracketed(operand)),
        ExprKind::Unary(UnaryOp::Not, operand) => format!("(NOT {})", bracketed(operand)),
        _ => expr.to_string(),
    }
}

fn grouping(text: &str) -> String {
    parse_expression(&excerpt(text)).map_or_else(|problem| fault(text, &[problem]), |expr| bracketed(&expr))
}

fn block(statements: &[Statement]) -> String {
    let outline = |statement: &Statement| match &statement.kind {
        StatementKind::Assign { target, mode, value } => format!("{target} {mode:?} {value}"),
        StatementKind::Call(call) => call.to_string(),
        StatementKind::Evaluate(value) => value.to_string(),
        StatementKind::If { branches, otherwise } => {
            let branches =
                branches.iter().map(|it| format!("{} {}", it.condition, block(&it.body))).join(" ");
            format!("if {branches} else {}", block(otherwise))
        }
        StatementKind::Case { selector, arms, otherwise } => {
            let mut arms = arms.iter().map(|arm| {
                let mut labels = arm.labels.iter().map(|it| [&it.low].into_iter().chain(&it.high).join(".."));
                format!("{} {}", labels.join(","), block(&arm.body))
            });
            format!("case {selector} {} else {}", arms.join(" "), block(otherwise))
        }
        StatementKind::For(it) => {
            format!(
                "for {} {}",
                [&it.counter, &it.from, &it.to].into_iter().chain(&it.step).join(" "),
                block(&it.body)
            )
        }
        StatementKind::While(it) => format!("while {} {}", it.condition, block(&it.body)),
        StatementKind::Repeat(it) => format!("repeat {} {}", block(&it.body), it.condition),
        StatementKind::Label(label) => format!("{label}:"),
        StatementKind::Jump(label) => format!("jump {label}"),
        other => format!("{other:?}"),
    };
    format!("[{}]", statements.iter().map(outline).join("; "))
}

fn statements(text: &str) -> String {
    parse_statements(&excerpt(text)).map_or_else(|problems| fault(text, &problems), |parsed| block(&parsed))
}

fn listing(instructions: &[Instruction]) -> String {
    let not = |negated: &bool| if *negated { "!" } else { "" };
    let outline = |instruction: &Instruction| match &instruction.kind {
        InstructionKind::Label(label) => format!("{label}:"),
        InstructionKind::Load { operand, negated } => format!("load {}{operand}", not(negated)),
        InstructionKind::Store { target, negated } => format!("store {}{target}", not(negated)),
        InstructionKind::Set(target) => format!("set {target}"),
        InstructionKind::Reset(target) => format!("reset {target}"),
        InstructionKind::Not => "not".to_owned(),
        InstructionKind::Apply { operator, negated, operand } => {
            format!("{operator:?} {}{operand}", not(negated))
        }
        InstructionKind::Nested { operator, negated, inner } => {
            format!("{operator:?} {}[{}]", not(negated), listing(inner))
        }
        InstructionKind::Function { name, operands } => format!("{name}<{}>", operands.iter().join(", ")),
        InstructionKind::FormalFunction(call) => call.to_string(),
        InstructionKind::Drive { pin, instance } => format!("drive {instance}.{pin}"),
        InstructionKind::Call { when, call } => format!("{when:?} {call}"),
        InstructionKind::Jump { when, label } => format!("{when:?} jump {label}"),
        InstructionKind::Return { when } => format!("{when:?} return"),
    };
    instructions.iter().map(outline).join("; ")
}

fn instructions(text: &str) -> String {
    parse_instructions(&excerpt(text))
        .map_or_else(|problems| fault(text, &problems), |parsed| listing(&parsed))
}

fn pou_outline(pou: &Pou) -> String {
    let variables = pou.variables.iter().map(|variable| format!("{}:{}", variable.name, variable.ty));
    let bodies = pou.bodies.iter().chain(&pou.actions).map(|body| {
        let name = body.name.as_ref().map_or(String::new(), |name| format!("{name}="));
        match body.logic {
            Logic::Unreadable(_) => format!("{name}unreadable"),
            _ => format!("{name}{:?}", body.language.unwrap()),
        }
    });
    let problems = pou.problems.iter().map(|problem| format!("!{}", problem.code));
    let parts = variables.chain(bodies).chain(pou.methods.iter().map(pou_outline)).chain(problems);
    format!("{}({})", pou.name, { parts }.join(" "))
}

fn outline(unit: &Unit) -> String {
    let types = unit.types.iter().map(|declaration| format!("{}={}", declaration.name, declaration.ty));
    let globals = unit.globals.iter().flat_map(|list| &list.variables).map(|global| global.name.to_string());
    let problems = unit.problems.iter().map(|problem| format!("!{}", problem.code));
    unit.pous.iter().map(pou_outline).chain(types).chain(globals).chain(problems).join(" ")
}

fn variables(text: &str) -> Vec<Variable> {
    let mut pou = unit(&format!("PROGRAM P\n{text}\nEND_PROGRAM")).pous.remove(0);
    assert_eq!(pou.problems, []);
    std::mem::take(&mut pou.variables)
}

#[test]
fn operators_group_as_the_standard_says() {
    check(
        grouping,
        &[
            "a OR b XOR c AND d -> (a OR (b XOR (c AND d)))",
            "a & b = c < d + e * f ** g -> (a AND (b = (c < (d + (e * (f ** g))))))",
            "a - b - c -> ((a - b) - c)",
            "a / b mod c -> ((a / b) MOD c)",
            "a ** b ** c -> ((a ** b) ** c)",
            "-a ** 2 -> ((-a) ** 2)",
            "2 ** -1 -> (2 ** -1)",
            "a-1 -> (a - 1)",
            "- 32768 -> -32768",
            "NOT a = b -> ((NOT a) = b)",
            "NOT (a) AND b -> ((NOT a) AND b)",
            "a OR_ELSE b AND_THEN c -> (a OR_ELSE (b AND_THEN c))",
            "AND(a, b) AND (MOD(c, 2) = 0) -> (AND(a, b) AND (MOD(c, 2) = 0))",
        ],
    );
}

#[test]
fn every_form_of_operand_is_read() {
    check(
        grouping,
        &[
            "16#FF_FF -> 65535",
            "1_000.5e-1 -> 100.05",
            "WORD#16#1E+1 -> (WORD#30 + 1)",
            "INT#-5",
            "LREAL#1.5E-3 -> LREAL#0.0015",
            "bool#true -> TRUE",
            "t#1m_30.5s-T#5MS -> (T#90500ms - T#5ms)",
            "LTIME#1D2H3M4S5MS -> LT#93784005ms",
            "TOD#12:00 -> TOD#12:00:00",
            "D#2024-02-29",
            "DT#2024-02-29-23:59:59.5",
            "'it$'s (* // {'",
            "Mode#Shunt",
            "Lib.Mode#Shunt",
            "%ix0.1 -> %IX0.1",
            "w.3.1",
            "w.%B1.%X2 -> w.%B1.2",
            "THIS^.Türen[i + 1, 2].Step.X3",
            "f(1, b := 2, c := , NOT q => x, r => ) -> f(1, b := 2, NOT q => x)",
            "TIME()",
            "T#5 -> `T#5` is not a valid TIME @T#5",
            "a b -> expected an operator, found `b` @b",
            "(a -> expected `)`, found the end of the text @",
            "'open -> this string is not closed on its line @'open",
        ],
    );
}

#[test]
fn display_keeps_only_the_brackets_that_matter() {
    let tidy = |text: &str| parse_expression(&excerpt(text)).unwrap().to_string();
    check(
        tidy,
        &["((a)+(b*c)) -> a + b * c", "a - (b - c)", "(a OR b) AND NOT (c = d)", "-(-a)", "(a := b) > 1"],
    );
}

#[test]
fn a_condition_has_four_spellings() {
    let condition = |text: &str| parse_condition(&excerpt(text)).unwrap().to_string();
    check(condition, &[":= a > 1; -> a > 1", "Go := a > 1; -> a > 1", "a > 1; -> a > 1", "a > 1"]);
}

#[test]
fn every_statement_is_read() {
    check(
        statements,
        &[
            "a := b := 1;; q S= x; q R= y; r REF= z; -> [a Value (b := 1); q Set x; q Reset y; r Reference z]",
            "x := s=1; -> [x Value s = 1]",
            "if a then x(); elsif b then ; else return; end_if y; -> [if a [x()] b [] else [Return]; y]",
            "CASE Step OF 1..5,-7: a:=1; M.On: M#Off: b(); ELSE EXIT; END_CASE \
             -> [case Step 1..5,-7 [a Value 1] M.On [] M#Off [b()] else [Exit]]",
            "FOR i := 9 TO step BY -1 DO CONTINUE; END_FOR; -> [for i 9 step -1 [Continue]]",
            "WHILE a DO REPEAT b(); UNTIL c END_REPEAT END_WHILE -> [while a [repeat [b()] c]]",
            "again: JMP again; -> [again:; jump again]",
            "Type := Program + Action; Exit := Do; -> [Type Value Program + Action; Exit Value Do]",
            "x := 1 -> [x Value 1]",
            "RETURN(done); r ACCESS p; -> [if done [Return] else []; r Reference p]",
            "p := __NEW(POINTER TO INT, a[i := 2]); -> [p Value __NEW(POINTER TO INT, a[(i := 2)])]",
        ],
    );
}

#[test]
fn comments_and_pragmas_are_skipped_but_code_in_braces_is_not() {
    check(
        statements,
        &[
            "(* a (* b *) c(); *) /* d(); */ // e();\nf(); -> [f()]",
            "(* a (* b *) c(); -> [c()]",
            "{attribute 'x' := '};'} {warning disable C0371} {info 'don't (ever)'} f(); -> [f()]",
            "{SetVar(Out, rand())} {{ if (a) { b; } }} {text = 1;} -> [Foreign; Foreign; Foreign]",
            "{if (Ready()) SetVar(Out, 1)} -> [Foreign]",
            "{IF defined (Sim)} a(); {ELSE} b(); {END_IF} -> conditional compilation is not supported @{IF defined (Sim)}",
            "a(); (* b();\nc(); -> this comment is never closed @(* b();",
        ],
    );
}

#[test]
fn faults_in_statements_are_reported_together_at_their_places() {
    check(
        statements,
        &[
            "a = 1; b := ; c(); -> expected `:=`, found `=` @= | expected a value, found `;` @;",
            "a := 1\nb := 2; -> expected `;` after `1` @1",
            "IF a THEN b(); -> expected `END_IF`, found the end of the text @",
            "a(); END_IF -> expected a statement, found `END_IF` @END_IF",
            "f() := 1; -> only a variable can be assigned to @f()",
        ],
    );
}

#[test]
fn statements_know_their_lines() {
    let parsed = parse_statements(&excerpt("a();\r\n(* two\nlines *)\nb();")).unwrap();
    assert_eq!(parsed.iter().map(|statement| statement.line).collect_vec(), [1, 4]);
}

#[test]
fn every_instruction_is_read() {
    check(
        instructions,
        &[
            "LDN a\n&N b\nORN c\nNOT\nSTN d\nS e\nR f -> load !a; And !b; Or !c; not; store !d; set e; reset f",
            "LD 1\nMUL( -2\nADD b\n)\nSUB(\nLD c\n) -> load 1; Mul [load -2; Add b]; Sub [load c]",
            "LIMIT a, 9\nSQRT\nADD 1, 2\nMAX(\nIN1 := a,\nIN2 := b\n) \
             -> LIMIT<a, 9>; SQRT<>; ADD<1, 2>; MAX(IN1 := a, IN2 := b)",
            "top: CALC t(IN := a)\nIN t\nJMPCN top\nRET \
             -> top:; IfTrue t(IN := a); drive t.IN; IfFalse jump top; Always return",
            "LD Step ST\nx -> load Step; store x",
            "LD\nST x -> expected an operand, found `ST` @ST",
            "LD a\n) -> expected an instruction, found `)` @)",
        ],
    );
}

#[test]
fn every_type_is_read() {
    check(
        |text| parse_type(&excerpt(text)).unwrap().to_string(),
        &[
            "safebool -> BOOL",
            "STRING(2*N) -> STRING[2 * N]",
            "INT (-5..N) -> INT(-5..N)",
            "ARRAY[1..5, 0..N - 1] OF POINTER TO Lib.Door",
            "ARRAY[*] OF REFERENCE TO INT",
            "(Off, On := 4) BYTE",
            "BYTE (Off := 0, On := 4) -> (Off := 0, On := 4) BYTE",
            "STRUCT a, b : INT; END_STRUCT -> STRUCT a : INT; b : INT; END_STRUCT",
        ],
    );
}

#[test]
fn every_initial_value_is_read() {
    fn shape(initializer: &Initializer) -> String {
        match initializer {
            Initializer::Value(value) => value.to_string(),
            Initializer::Struct(fields) => {
                format!(
                    "{{{}}}",
                    fields.iter().map(|(name, value)| format!("{name}={}", shape(value))).join(" ")
                )
            }
            Initializer::Array(items) => {
                let mut items = items.iter().map(|item| {
                    item.count
                        .iter()
                        .map(|count| format!("{count}x"))
                        .chain(item.value.iter().map(shape))
                        .join("")
                });
                format!("[{}]", items.join(" "))
            }
        }
    }
    check(
        |text| shape(&parse_initializer(&excerpt(text)).unwrap()),
        &[
            "(N - 1) * 2",
            "[1, 3(0), 2(), N(7), TO_INT(x)] -> [1 3x0 2x Nx7 TO_INT(x)]",
            "1, 2(5) -> [1 2x5]",
            "(a := [(b := 1)], c := STRUCT(d := 2)) -> {a=[{b=1}] c={d=2}}",
        ],
    );
}

#[test]
fn a_comment_belongs_to_the_variable_that_it_trails_or_else_stands_above() {
    let declared = variables(
        "VAR_INPUT (* the list *)
           a : INT; (* 0..160 *)
           b : INT;
           // two
           // lines
           c, d : INT;
           (* above *)
           e : INT; f : INT; // beside

           (* a heading *)

           g : INT (* inside *);
           h : INT;
         END_VAR // not h",
    );
    let comments = declared.iter().map(|variable| variable.comment.as_deref().unwrap_or("-")).collect_vec();
    assert_eq!(comments, ["0..160", "-", "two\nlines", "two\nlines", "above", "beside", "inside", "-"]);
}

#[test]
fn a_variable_keeps_its_traits() {
    let declared = variables(
        "VAR RETAIN a AT %i* : BOOL; AT %QX0.1 : BOOL; END_VAR VAR CONSTANT Retain : INT := 1; END_VAR
         VAR_INPUT b : BOOL R_EDGE; END_VAR VAR t : TON(); END_VAR",
    );
    let traits = |it: &Variable| {
        format!("{} {:?} {:?} {} {:?}", it.name, it.section, it.address, it.constant, it.edge)
    };
    assert_eq!(
        declared.iter().map(traits).collect_vec(),
        [
            r#"a Local Some("%I*") false None"#,
            r#"%QX0.1 Local Some("%QX0.1") false None"#,
            "Retain Local None true None",
            "b Input None false Some(Rising)",
            "t Local None false None",
        ]
    );
}

#[test]
fn a_file_holds_pous_with_their_members() {
    check(
        |text| outline(&unit(text)),
        &[
            "FUNCTION f : INT VAR_INPUT a : INT; END_VAR LD a\nST f END_FUNCTION -> f(a:INT Il)",
            "PROGRAM p ld := st; END_PROGRAM ACTION a: x(); END_ACTION METHOD m END_METHOD -> p(St a=St m(St))",
            "ACTIONS p ACTION a x(); END_ACTION END_ACTIONS PROGRAM p END_PROGRAM -> p(St a=St)",
            "NAMESPACE Rail.Doors USING Lib; FUNCTION_BLOCK PUBLIC FINAL b EXTENDS a IMPLEMENTS i, j
               METHOD PRIVATE m : BOOL m := TRUE; END_METHOD
               PROPERTY p : INT GET p := 1; END_GET SET x := p; END_SET END_PROPERTY
               m();
             END_FUNCTION_BLOCK END_NAMESPACE -> b(St m(St) p(St) p(St))",
            "INTERFACE i METHOD m : BOOL END_METHOD END_INTERFACE -> i(m())",
            "{external} FUNCTION f : INT END_FUNCTION -> f()",
            "TYPE a : (x, y) := y; b EXTENDS c : STRUCT f : a; END_STRUCT END_TYPE VAR_GLOBAL g : a; END_VAR \
             -> a=(x, y) b=STRUCT f : a; END_STRUCT g",
        ],
    );
}

#[test]
fn a_fault_costs_only_the_part_that_holds_it() {
    check(
        |text| outline(&unit(&format!("{text}\nPROGRAM ok END_PROGRAM"))).replace("ok(St)", "ok"),
        &[
            "PROGRAM p VAR a : INT; END_VAR IF a THEN END_PROGRAM -> p(a:INT unreadable) ok",
            "PROGRAM p VAR a : ; b : INT\n c : INT; END_VAR END_PROGRAM -> p(a:? b:INT c:INT St !syntax !syntax) ok",
            "PROGRAM p x(); -> p(St !syntax) ok",
            "PROGRAM p x(); END_VAR y(); END_PROGRAM -> p(St St !syntax) ok",
            "PROGRAM p VAR {IF defined(x)} a : INT; END_VAR END_PROGRAM -> p(St !unsupported) ok",
            "PROGRAM p ACTION a: x := ; END_ACTION y(); END_PROGRAM -> p(St a=unreadable) ok",
            "PROGRAM 5 VAR a : INT; END_VAR END_PROGRAM -> ok !syntax",
            "TYPE a : STRUCT x : ; y : INT; END_STRUCT; b : INT; END_TYPE -> ok a=? b=INT !syntax",
            "stray text -> ok !syntax",
        ],
    );
}

#[test]
fn a_declaration_alone_needs_no_end() {
    let text = "FUNCTION_BLOCK b\nVAR_INPUT a : INT; END_VAR";
    assert_eq!(outline(&parse_declarations(&excerpt(text))), "b(a:INT)");
}

#[test]
fn a_configuration_gives_globals_and_tasks() {
    let unit = unit(
        "CONFIGURATION c VAR_GLOBAL g : INT; END_VAR
           RESOURCE r ON Cpu
             TASK Fast(INTERVAL := T#20ms, PRIORITY := 1);
             PROGRAM Left WITH fast : Door(Speed := g);
           END_RESOURCE
         END_CONFIGURATION",
    );
    assert_eq!(outline(&unit), "g");
    assert_eq!((unit.tasks[0].interval, unit.tasks[0].pous.clone()), (Some(20_000_000), vec!["Door".into()]));
}

#[test]
fn a_textual_chart_is_wired_like_a_drawn_one() {
    let unit = unit(
        "PROGRAM p
           INITIAL_STEP Idle: END_STEP
           TRANSITION (PRIORITY := 2) FROM Idle TO (A, B) := go; END_TRANSITION
           STEP A: Horn(L, T#2s); END_STEP
           STEP B: END_STEP
           ACTION Horn: x := 1; END_ACTION
           TRANSITION Back FROM (A, B) TO Idle : LD done END_TRANSITION
         END_PROGRAM",
    );
    let body = &unit.pous[0].bodies[0];
    let Logic::Diagram(chart) = &body.logic else { panic!("{body:?}") };
    let elements = chart.elements.iter().map(|element| {
        let (what, input) = match &element.kind {
            ElementKind::Step { name, input, .. } => (name.to_string(), input),
            ElementKind::Transition { priority, input, .. } => (format!("{priority:?}"), input),
            ElementKind::Junction { simultaneous: true, input } => ("=".to_owned(), input),
            ElementKind::Actions { actions, input } => (format!("{:?}", actions[0].qualifier), input),
            other => panic!("{other:?}"),
        };
        format!("{} {what}<{}", element.id.0, input.wires.iter().map(|wire| wire.source.0).join(","))
    });
    assert_eq!(
        elements.collect_vec(),
        ["1 Idle<8", "2 A<6", "3 L<2", "4 B<6", "5 Some(2)<1", "6 =<5", "7 =<2,4", "8 None<7"]
    );
    assert_eq!((body.language, outline(&unit).as_str()), (Some(Language::Sfc), "p(Sfc Horn=St)"));
}

#[test]
fn nesting_is_bounded_in_every_direction() {
    let shapes: [fn(usize) -> String; 6] = [
        |n| format!("x := {}1{};", "(".repeat(n), ")".repeat(n)),
        |n| format!("x := 1{};", " + 1".repeat(n)),
        |n| format!("x := (1{}){};", " + 1".repeat(n / 2), " * 2".repeat(n / 2)),
        |n| format!("x := {}a;", "NOT ".repeat(n)),
        |n| format!("x{} := 1;", ".a".repeat(n)),
        |n| format!("{}{}", "IF a THEN ".repeat(n), "END_IF ".repeat(n)),
    ];
    let check_shapes = move || {
        for shape in shapes {
            assert!(parse_statements(&excerpt(&shape(MAX_NESTING - 2))).is_ok());
            let problems = parse_statements(&excerpt(&shape(MAX_NESTING + 2))).unwrap_err();
            assert_eq!(problems[0].code, Code::LimitExceeded);
        }
    };
    std::thread::Builder::new().stack_size(64 << 20).spawn(check_shapes).unwrap().join().unwrap();
}

const FRAGMENTS: &str = "PROGRAM END_PROGRAM FUNCTION_BLOCK METHOD PROPERTY GET ACTION END_ACTION TYPE END_TYPE \
    STRUCT END_STRUCT VAR VAR_GLOBAL END_VAR CONFIGURATION TASK RESOURCE STEP TRANSITION FROM TO IF THEN CASE OF \
    END_IF LD AND ARRAY AT a a a ü 1 1.5 T#1s %I* ( ) [ ] : := ; , . .. ' { } {info (* *) // # \n \n";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(61131),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_is_read_to_its_end_with_faults_placed_inside_it(
        words in prop::collection::vec(prop::sample::select(FRAGMENTS.split(' ').collect_vec()), 0..24),
    ) {
        let text = words.join(" ");
        let unit = unit(&text);
        let in_pous = unit.pous.iter().flat_map(|pou| &pou.problems);
        for problem in in_pous.chain(&unit.problems) {
            prop_assert!(text.get(problem.span().unwrap().range()).is_some());
        }
    }
}

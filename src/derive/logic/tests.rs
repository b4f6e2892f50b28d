//! Programs, and their edges worked out by hand.

use itertools::Itertools;

use super::*;
use crate::budget::Budget;
use crate::diagnostic::Sources;
use crate::iec::MILLISECOND;
use crate::model::{self, Space};
use crate::project::Project;

pub struct Fixture {
    pub subject: Subject,
    pub model: Model,
    pub space: Space,
    warnings: Vec<String>,
}

impl Fixture {
    /// The POU is `Top`, and the cycle 100 ms.
    pub fn new(source: &str, edits: &str) -> Self {
        let (mut project, _) = Project::of(&[source]);
        let pou = project.select(Some("Top")).unwrap();
        let edited = model::read(&Sources::default().add("m.toml", format!("format = 1\n{edits}"))).unwrap();
        let derived = crate::derive::model(&mut project, pou, Some(&edited)).unwrap();
        let mut model = derived.model;
        let columns = model.parameters.iter().map(|it| it.bit.as_ref().map_or(&it.name, |bit| &bit.word));
        let subject = Subject {
            inputs: columns.dedup().cloned().collect(),
            project,
            pou,
            interface: derived.interface,
            outputs: derived.outputs,
            settings: model.program.clone(),
            cycle: 100 * MILLISECOND,
        };
        let warnings = refine(&subject, &mut model).iter().map(|it| it.message.clone()).collect();
        let space = model::resolve(&model, &Budget::unlimited()).unwrap();
        Self { subject, model, space, warnings }
    }

    fn values(&self, name: &str) -> String {
        let column = self.space.columns.iter().find(|column| column.name == name).unwrap();
        column.values.iter().map(|entry| &entry.text).join(" ")
    }

    /// Of the first parameter.
    fn edges(&self) -> String {
        let values = |edge: &Edge| edge.values.iter().map(|entry| &entry.text).join(" ");
        self.model.parameters[0].logic.edges.iter().map(values).join(", ")
    }

    fn held_out(&self) -> String {
        self.space.held_out.iter().map(|&column| &self.space.columns[column].name).join(" ")
    }
}

/// Has the outputs `q : BOOL` and `n : INT`. The body is on line 2.
pub fn top(inputs: &str, locals: &str, body: &str) -> String {
    format!(
        "FUNCTION_BLOCK Top VAR_INPUT {inputs} END_VAR VAR_OUTPUT q : BOOL; n : INT; END_VAR \
         VAR {locals} END_VAR\n{body} END_FUNCTION_BLOCK"
    )
}

fn plain(inputs: &str, locals: &str, body: &str) -> Fixture {
    Fixture::new(&top(inputs, locals, body), "")
}

#[test]
fn an_edge_is_followed_back_through_arithmetic() {
    for (ty, body, edges) in [
        ("INT", "q := x > 10;", "9 10 11"),
        // 71 gives 19, 72 to 75 give 20, and 76 gives 21.
        ("INT", "q := x * 10 / 36 > 20;", "71 75 76"),
        ("INT", "q := x * 10 / 36 >= 20;", "71 72 76"),
        ("INT", "q := x * 10 / 36 = 20;", "71 72 75 76"),
        ("INT", "q := x * 10 > 30005;", "3000 3001"),
        ("INT", "q := INT_TO_REAL(x) * 0.5 < 20.25;", "40 41"),
        ("DINT", "q := ABS(x - 1000) > 3;", "999 1000 1001, 996 997 998, 1002 1003 1004"),
        ("INT", "n := LIMIT(5, x, 90);", "4 5 6, 89 90 91"),
        ("INT", "CASE x OF 3: n := 1; 10..20: n := 2; END_CASE;", "2 3 4, 9 10 11, 19 20 21"),
        ("INT", "q := (x AND 16) <> 0;", "-1 0 15 16"),
        ("TIME", "q := x + T#1s >= T#3s;", "T#1999ms T#2000ms T#2001ms"),
        ("STRING", "q := x = 'open';", "'open'"),
    ] {
        assert_eq!(plain(&format!("x : {ty};"), "", body).edges(), edges, "{body}");
    }
}

#[test]
fn real_edges_are_neighbours_that_read_back() {
    // Between 64 and 128 a REAL has steps of 2^-17, and between 1024 and 2048 of 2^-13.
    let fixture = plain("x : REAL;", "", "q := x > 100.0 AND x < 1400.0;");
    assert_eq!(fixture.values("x"), "0.0 99.99999 100.0 100.00001 1399.9999 1400.0 1400.0001");
    let column = &fixture.space.columns[0];
    assert_eq!(column.ty.parse("100.00001").unwrap().value, Value::Real(100.0 + 0.5f64.powi(17)));
    assert_eq!(plain("x : REAL;", "", "q := x > 0.0;").values("x"), "-1.1754944E-38 0.0 1.1754944E-38");
}

#[test]
fn edges_pass_parameters_blocks_branches_loops_and_scans() {
    let inner = "FUNCTION_BLOCK Over VAR_INPUT v, limit : INT; END_VAR VAR_OUTPUT o : BOOL; END_VAR\n\n\
                 o := v > limit; END_FUNCTION_BLOCK";
    let source = top("x : INT;", "b : Over; most : INT := 40;", "b(v := x - 2, limit := most); q := b.o;");
    let nested = Fixture::new(&format!("{source} {inner}"), "");
    assert_eq!(nested.edges(), "41 42 43");
    assert!(model::to_toml(&nested.model, Some(&nested.space)).contains("# 41, 42, 43: line 4 of Over\n"));
    for (body, edges) in [
        ("IF b THEN i := 10; ELSE i := 20; END_IF; q := x > i;", "9 10 11, 19 20 21"),
        ("FOR i := 1 TO 2 DO IF x = i * 100 THEN n := i; END_IF; END_FOR;", "99 100 101, 199 200 201"),
        ("q := i > 7; i := x;", "6 7 8"),
        ("CASE i OF 0: IF b THEN i := 1; END_IF; 1: q := x < -5; END_CASE;", "-6 -5 -4"),
    ] {
        assert_eq!(plain("x : INT; b : BOOL;", "i : INT;", body).edges(), edges, "{body}");
    }
}

#[test]
fn values_that_the_logic_cannot_tell_apart_are_merged() {
    assert_eq!(plain("x : INT;", "", "q := x > 10;").values("x"), "0 9 10 11");
    // A number that is put out keeps its ends, and so does a range that someone stated.
    assert_eq!(plain("x : SINT;", "", "q := x > 10; n := x;").values("x"), "-128 0 4 9 10 11 127");
    let stated =
        Fixture::new(&top("x : INT;", "", "q := x > 10 OR x = 500;"), "[parameters.x]\nrange = [0, 160]");
    assert_eq!(stated.values("x"), "0 9 10 11 160");
}

#[test]
fn what_reaches_no_output_is_held_out() {
    let inputs = "a, spare, dead, late : BOOL; w : BYTE;";
    let body = "IF dead THEN i := 1; END_IF; q := a AND m AND w.1 AND (SHR(w, 4) AND mask) <> 0; m := late;";
    let source = top(inputs, "i : INT; m : BOOL; mask : BYTE := 5;", body);
    assert_eq!(Fixture::new(&source, "").held_out(), "spare dead w.0 w.2 w.3 w.5 w.7");
    let edits = "[parameters.w]\ncombine = true\n[parameters.a]\ncombine = false";
    assert_eq!(Fixture::new(&source, edits).held_out(), "a spare dead");
}

#[test]
fn a_late_turn_of_a_loop_still_counts() {
    let body = "i := 0; WHILE i < x DO i := i + 1; IF i = 5000 THEN q := b; END_IF; END_WHILE;";
    assert_eq!(plain("x : INT; b, spare : BOOL;", "i : INT;", body).held_out(), "spare");
}

#[test]
fn a_list_is_kept_and_the_edge_that_it_misses_is_named() {
    let source = top("x : INT;", "", "q := x > 10 OR x = -3;");
    let missing = Fixture::new(&source, "[parameters.x]\nvalues = [-3, 0, 50]");
    assert_eq!(missing.values("x"), "-3 0 50");
    assert_eq!(missing.warnings, ["the values of `x` miss an edge of the logic: 10 and 11 at line 2 of Top"]);
    assert!(Fixture::new(&source, "[parameters.x]\nvalues = [-3, 10, 11]").warnings.is_empty());
}

#[test]
fn a_limit_on_values_keeps_the_edge_before_the_ends() {
    let edits = "[parameters.x]\nrange = [0, 160]\nmax-values = 3";
    assert_eq!(Fixture::new(&top("x : INT;", "", "q := x > 10;"), edits).values("x"), "0 10 11");
    let warnings = Fixture::new(&top("x : INT;", "", "q := x > 10 AND x <> 50;"), edits).space.warnings;
    let message = "the limit of 3 values for `x` leaves out edges of the logic, first 50 at line 2 of Top";
    assert_eq!(warnings.iter().map(|warning| &warning.message).collect_vec(), [message]);
}

#[test]
fn a_constrained_range_keeps_the_edges_that_valid_rows_hold() {
    let source = top("x, y : REAL;", "", "q := x > 0.0 AND x > 7.0 AND x < 100.0 AND y > 1.0;");
    let values = Fixture::new(&source, "constraints = ['x + y <= 50.0', 'y >= 0.0']").values("x");
    // Five digits across -1000..1000 make steps of 0.1.
    assert!(values.contains(" 6.9 7.0 7.1 ") && !values.contains(" 100.0"), "{values}");
}

#[test]
fn a_pou_that_cannot_be_compiled_keeps_the_values_of_its_types() {
    let fixture = plain("x : USINT; spare : BOOL;", "", "q := x > 10 AND Missing(x);");
    assert_eq!((fixture.edges(), fixture.held_out()), (String::new(), String::new()));
    assert!(fixture.values("x").ends_with("254 255"));
}

#[test]
fn holds_come_from_presets_and_the_cycle() {
    let body = "on(IN := a, PT := SEL(a, T#250ms, T#2s)); up(CU := a, PV := 7); q := on.Q AND up.Q;";
    let (program, _) = compile(&plain("a : BOOL;", "on : TON; up : CTU;", body).subject).unwrap();
    let timing = Timing::of(&program, 100 * MILLISECOND, &[]);
    assert_eq!((timing.holds, timing.counts), (vec![3, 7, 20], vec![7]));
    let (program, _) = compile(&plain("a : BOOL;", "", "q := a; n := 1;").subject).unwrap();
    assert_eq!(Timing::of(&program, 100 * MILLISECOND, &[]), Timing::default());
}

//! Stubs, and the declarations that are proposed.

use itertools::Itertools;

use super::{codes, edits, names};
use crate::budget::Budget;
use crate::compile::{Request, compile};
use crate::derive::{Derived, model, propose};
use crate::diagnostic::{Code, Diagnostic, FileId};
use crate::model::{Model, Placed, Site};
use crate::project::Project;
use crate::syntax::Excerpt;
use crate::{sim, st};

fn stubbing(stubs: &str, changes: &str) -> Model {
    let mut edited = edits(changes);
    edited.program.stubs = stubs.split_whitespace().map(|name| Placed::new(name, Site(None))).collect();
    edited
}

fn derive(source: &str, edited: &Model) -> Result<(Project, Derived), Vec<Diagnostic>> {
    let (mut project, _) = Project::of(&[source]);
    let top = project.select(Some("Top")).unwrap();
    model(&mut project, top, Some(edited)).map(|derived| (project, derived))
}

/// Each parameter as `name:TYPE=value`, and the outputs after one scan with those values.
#[track_caller]
fn check_scan(source: &str, edited: &Model, inputs: &str, expected: &str) {
    let (project, derived) = derive(source, edited).unwrap();
    let path = |name: &str| st::parse_expression(&Excerpt::new(FileId::default(), 0, name)).unwrap();
    let request = Request {
        driven: derived.model.parameters.iter().map(|it| path(&it.name)).collect(),
        watched: derived.outputs.iter().map(|it| path(&it.path)).collect(),
        ..Request::default()
    };
    let program = compile(&project, project.select(Some("Top")).unwrap(), &request).unwrap();
    let (typed, values): (Vec<_>, Vec<_>) = inputs.split(' ').map(|it| it.split_once('=').unwrap()).unzip();
    let found = derived.model.parameters.iter().zip(&program.inputs);
    assert_eq!(
        found.map(|(parameter, input)| format!("{}:{}", parameter.name, input.ty)).collect_vec(),
        typed
    );

    let values =
        program.inputs.iter().zip(values).map(|(input, text)| input.ty.parse(text).unwrap()).collect_vec();
    let mut plan = sim::Plan::new(&program, 1);
    plan.start_test();
    plan.add_step(1, values.iter().map(Some));
    let (outcomes, _) = sim::run(&plan, &Budget::unlimited());
    let read =
        |(at, output): (usize, &crate::ir::Output)| output.ty.format(&outcomes[0].value(&program, 0, at));
    assert_eq!(program.outputs.iter().enumerate().map(read).join(" "), expected);
}

fn top(variables: &str, body: &str) -> String {
    format!(
        "FUNCTION_BLOCK Top VAR_INPUT go : BOOL; END_VAR VAR_OUTPUT y : INT; END_VAR VAR {variables} END_VAR\n{body}\nEND_FUNCTION_BLOCK\n"
    )
}

/// A POU in FBD. An element is `id name` for a box that is read, `id name <id.pin` for one that is written,
/// or `id Type/instance PIN<id.pin ... >PIN ...` for a block.
fn drawn(variables: &[(&str, &str)], elements: &[&str]) -> String {
    let wire = |source: &str| {
        let (id, pin) = source.split_once('.').unwrap_or((source, ""));
        format!(
            r#"<connectionPointIn><connection refLocalId="{id}" formalParameter="{pin}"/></connectionPointIn>"#
        )
    };
    let element = |text: &&str| match text.split(' ').collect_vec()[..] {
        [id, name] => format!(r#"<inVariable localId="{id}"><expression>{name}</expression></inVariable>"#),
        [id, name, source] if source.starts_with('<') => {
            format!(
                r#"<outVariable localId="{id}">{}<expression>{name}</expression></outVariable>"#,
                wire(&source[1..])
            )
        }
        [id, block, ref pins @ ..] => {
            let pin = |name: &str, inside: String| {
                format!(r#"<variable formalParameter="{name}">{inside}</variable>"#)
            };
            let inputs = pins
                .iter()
                .filter_map(|it| it.split_once('<'))
                .map(|(name, from)| pin(name, wire(from)))
                .join("");
            let outputs = pins
                .iter()
                .filter_map(|it| it.strip_prefix('>'))
                .map(|name| pin(name, String::new()))
                .join("");
            let names = block.replace('/', r#"" instanceName=""#);
            format!(
                r#"<block localId="{id}" typeName="{names}"><inputVariables>{inputs}</inputVariables>
                <outputVariables>{outputs}</outputVariables></block>"#
            )
        }
        _ => unreachable!(),
    };
    let variables = variables
        .iter()
        .map(|(name, ty)| format!(r#"<variable name="{name}"><type><{ty}/></type></variable>"#));
    format!(
        r#"<pou name="Top" pouType="functionBlock"><interface><localVars>{}</localVars></interface><body><FBD>{}</FBD></body></pou>"#,
        variables.format(""),
        elements.iter().map(element).format("")
    )
}

#[test]
fn the_outputs_of_each_instance_of_an_undefined_block_are_inputs() {
    let source = top(
        "a : Vendor.Radio; b : ARRAY[1..1] OF Radio;",
        "a(Send := go, Tries := 3, Level => y); b[1](Send := a.Ok); IF a.Ok THEN y := y + b[1].Level; END_IF;",
    );
    let inputs = "go:BOOL=FALSE a.Level:INT=40 a.Ok:BOOL=TRUE b[1].Level:INT=2 b[1].Ok:BOOL=FALSE";
    check_scan(&source, &stubbing("Radio", ""), inputs, "42");
}

#[test]
fn a_function_answers_every_call_with_what_the_test_gives() {
    let source = top(
        "failed : BOOL;",
        "y := Lib.Sensor(1, 2.5) + Sensor(IN1 := y, Error => failed); IF failed THEN y := -y; END_IF;",
    );
    check_scan(
        &source,
        &stubbing("Sensor", ""),
        "go:BOOL=FALSE Sensor.OUT:INT=21 Sensor.Error:BOOL=TRUE",
        "-42",
    );
}

#[test]
fn a_declared_pou_keeps_its_pins_and_loses_its_logic() {
    let source = top("inner : Inner;", "inner(); y := inner.n + Seven();")
        + "VAR_GLOBAL unread : INT; END_VAR
           FUNCTION Seven : SINT Seven := 7; END_FUNCTION
           FUNCTION_BLOCK Meter VAR_OUTPUT n : INT; END_VAR n := unread; END_FUNCTION_BLOCK
           FUNCTION_BLOCK Inner VAR m : Meter; END_VAR VAR_OUTPUT n : INT; END_VAR m(); n := m.n * 2; END_FUNCTION_BLOCK";
    check_scan(
        &source,
        &stubbing("Meter seven", ""),
        "go:BOOL=FALSE inner.m.n:INT=20 Seven.OUT:SINT=2",
        "42",
    );
}

#[test]
fn drawn_pins_take_the_types_of_their_wires_and_open_outputs_are_no_inputs() {
    let source = drawn(
        &[("x", "REAL"), ("y", "REAL"), ("unit", r#"derived name="Unit""#)],
        &[
            "1 x",
            "2 Unit/unit X<1 >Gain >Spare",
            "3 Scale In<2.Gain >Scale",
            "4 ADD IN1<3 IN2<2.Gain >OUT",
            "5 y <4",
        ],
    );
    check_scan(
        &source,
        &stubbing("Unit Scale", ""),
        "unit.Gain:REAL=1.5 Scale.OUT:REAL=2.0 x:REAL=0.0",
        "3.5",
    );
}

#[test]
fn a_type_that_the_wiring_does_not_settle_is_asked_for() {
    for body in ["IF Sensor() > 5 THEN y := 1; END_IF;", "y := Sensor(); go := Sensor();"] {
        let (project, derived) = derive(&top("", body), &stubbing("Sensor", "")).unwrap();
        assert_eq!(names(&derived), "go");
        assert!(codes(&derived.notices).contains(&Code::UnknownType), "{body}");
        assert!(compile(&project, project.select(Some("Top")).unwrap(), &Request::default()).is_err());
    }
    let source = top("", "IF Sensor() > 5 THEN y := 1; END_IF;");
    check_scan(&source, &stubbing("Sensor", "Sensor.OUT:REAL"), "go:BOOL=FALSE Sensor.OUT:REAL=5.5", "1");
}

#[test]
fn what_cannot_be_stubbed_is_refused() {
    let source = top("r : Radio;", "r(); y := Ask();")
        + "TYPE Mode : (A, B); END_TYPE FUNCTION Ask : INT VAR r : Radio; END_VAR r(N => Ask); END_FUNCTION";
    for (name, code) in [
        ("Top", Code::BadOption),
        ("TON", Code::BadOption),
        ("ADD", Code::BadOption),
        ("Mode", Code::BadOption),
        ("a b[", Code::BadOption),
        ("Raido", Code::UnknownPou),
        ("Radio", Code::Unsupported),
    ] {
        let mut edited = Model::default();
        edited.program.stubs.push(Placed::new(name, Site(None)));
        assert_eq!(derive(&source, &edited).err().map(|errors| codes(&errors)), Some(vec![code]), "{name}");
    }
}

/// The declarations, and the codes of the notices.
fn proposed(source: &str, mut edited: Model) -> (String, Vec<Code>) {
    let (mut project, _) = Project::of(&[source]);
    let top = project.select(Some("Top")).unwrap();
    let notices = propose::declarations(&mut project, top, &mut edited.program).unwrap();
    let declarations =
        edited.program.declarations.iter().map(|it| format!("{}:{}", it.name.value, it.ty.value));
    (declarations.format(" ").to_string(), codes(&notices))
}

#[test]
fn undeclared_names_take_the_types_that_they_meet() {
    for (body, expected) in [
        ("IF a AND NOT b THEN y := c + d * 2; END_IF;", "a:BOOL b:BOOL c:INT d:INT"),
        ("t(IN := go, PT := Plant.delay, ET => spent);", "Plant.delay:TIME spent:TIME"),
        ("t(PT := T#1s * n);", ""),
        ("y := REAL_TO_INT(SEL(s, r, 1.0));", "s:BOOL r:REAL"),
        ("y := n; n := DINT#1;", "n:DINT"),
        ("go := n > 5;", ""),
        ("other(); go := other.Q;", ""),
    ] {
        assert_eq!(proposed(&top("t : TON;", body), Model::default()).0, expected, "{body}");
    }
    assert_eq!(
        proposed(&top("", "y := n; go := n;"), Model::default()),
        (String::new(), vec![Code::UnknownType])
    );
    assert_eq!(proposed(&top("", "y := n + m;"), edits("n:SINT")).0, "n:SINT m:SINT");
}

#[test]
fn an_initial_value_that_the_new_type_cannot_hold_is_dropped_with_a_warning() {
    let source = top("delay : INT := 100; n : SINT := 7;", "y := TIME_TO_INT(delay) + n;");
    let edited = edits("delay:TIME n:INT");
    assert!(codes(&derive(&source, &edited).unwrap().1.notices).contains(&Code::Overridden));
    check_scan(&source, &edited, "go:BOOL=FALSE", "7");
}

#[test]
fn an_interface_that_does_not_match_its_body_is_mended_from_the_pins() {
    let source = drawn(
        &[("delay", "INT"), ("limit", "INT")],
        &[
            "1 level",
            "2 limit",
            "3 GT_REAL IN1<1 IN2<2 >OUT",
            "4 delay",
            "5 TON/timer IN<3 PT<4 >Q >ET",
            "6 trip <5.Q",
        ],
    );
    let (declarations, notices) = proposed(&source, Model::default());
    assert_eq!(declarations, "delay:TIME level:REAL timer:TON trip:BOOL");
    assert_eq!(notices, [Code::ProposedType; 2]);
    check_scan(&source, &stubbing("", &(declarations + " +limit")), "level:REAL=2.5 limit:INT=2", "FALSE");
}

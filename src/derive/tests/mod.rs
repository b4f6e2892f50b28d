mod stubs;

use itertools::Itertools;

use super::*;
use crate::model::{Declaration, Domain, Parameter, Source};

fn derive(source: &str, edited: Option<&Model>) -> Result<Derived, Vec<Diagnostic>> {
    let (mut project, _) = Project::of(&[source]);
    let top = project.select(Some("Top")).unwrap();
    model(&mut project, top, edited)
}

fn with_inputs(declarations: &str) -> Derived {
    let types =
        "TYPE Mode : (Off, Shunt := 5); Door : STRUCT open : BOOL; speed : SINT := 3; END_STRUCT; END_TYPE";
    let source = format!("{types} FUNCTION_BLOCK Top VAR_INPUT {declarations}\nEND_VAR END_FUNCTION_BLOCK");
    derive(&source, None).unwrap()
}

fn names(derived: &Derived) -> String {
    derived.model.parameters.iter().map(|parameter| &parameter.name).join(" ")
}

fn codes(problems: &[Diagnostic]) -> Vec<Code> {
    problems.iter().map(|problem| problem.code).collect()
}

/// The values, then the base value.
fn describe(parameter: &Parameter) -> String {
    let values = match &parameter.domain {
        Domain::Listed(entries) => entries.iter().map(|entry| &entry.text).join(" "),
        Domain::Range(ends) => format!("{}..{}", ends[0].text, ends[1].text),
        Domain::Unstated => String::new(),
    };
    format!("{values} @ {}", parameter.base[0].text)
}

/// `changes` are words such as `+a` and `-b`, or `>+a` and `>-b` for outputs, or `a:INT` for a declaration.
fn edits(changes: &str) -> Model {
    let mut program = Program::default();
    let placed = |text: &str| Placed::new(text, Site(None));
    for word in changes.split_whitespace() {
        let (list, path) = match (word.split_once(':'), word.split_at(1 + usize::from(word.starts_with('>'))))
        {
            (Some((name, ty)), _) => {
                program.declarations.push(Declaration { name: placed(name), ty: placed(ty) });
                continue;
            }
            (_, ("+", path)) => (&mut program.add_inputs, path),
            (_, ("-", path)) => (&mut program.remove_inputs, path),
            (_, (">+", path)) => (&mut program.add_outputs, path),
            (_, (_, path)) => (&mut program.remove_outputs, path),
        };
        list.push(placed(path));
    }
    Model { program, ..Model::default() }
}

#[test]
fn values_come_from_the_comment_or_else_the_type() {
    for (declaration, expected) in [
        ("x : BOOL := TRUE;", "FALSE TRUE @ TRUE"),
        ("x : USINT;", "0..255 @ 0"),
        ("x : INT(2..9);", "2..9 @ 2"),
        ("x : Mode := Shunt;", "Off Shunt @ Shunt"),
        ("x : REAL := 4000.0;", "-1000.0..8000.0 @ 4000.0"),
        ("x : STRING[1] := 'q';", "'' 'A' 'q' @ 'q'"),
        ("x : INT; (* 0..160 *)", "0..160 @ 0"),
        ("x : INT; (* 10..20 *)", "10..20 @ 10"),
        ("x : INT := 7; (* 0 - manual , 1 - automatic *)", "0 1 7 @ 7"),
        ("x : WORD; (* 0..50000 *)", "0..50000 @ 0"),
        ("x : USINT; (* 10=1 bar *)", "0..255 @ 0"),
    ] {
        let derived = with_inputs(declaration);
        assert_eq!(derived.model.parameters.iter().map(describe).join(", "), expected, "{declaration}");
        assert_eq!(derived.notices, []);
    }
}

#[test]
fn a_range_that_excludes_the_initial_value_is_set_aside() {
    let derived = with_inputs("x : USINT := 200; (* 0..160 *)");
    assert_eq!(describe(&derived.model.parameters[0]), "0..255 @ 200");
    assert_eq!(codes(&derived.notices), [Code::IgnoredComment]);
}

#[test]
fn a_word_is_its_bits() {
    let bits = with_inputs("w : WORD := 2; (* B0 - open, B1 - shut *)").model.parameters;
    assert_eq!((bits.len(), bits[15].name.as_str()), (16, "w.15"));
    assert_eq!(bits[..3].iter().map(|bit| &bit.base[0].text).join(" "), "FALSE TRUE FALSE");
    assert_eq!(bits[1].comment.as_deref(), Some("shut"));
    assert!(matches!(&bits[1].domain, Domain::Listed(entries) if entries[0].source == Source::Comment));
}

#[test]
fn structures_and_arrays_are_flattened() {
    let derived = with_inputs("d : ARRAY[1..2] OF Door := [(speed := 9)];");
    assert_eq!(names(&derived), "d[1].open d[1].speed d[2].open d[2].speed");
    assert_eq!([1, 3].map(|index| derived.model.parameters[index].base[0].text.as_str()), ["9", "3"]);
    let long = with_inputs("a : ARRAY[0..2000000000] OF BOOL;");
    assert_eq!(names(&long), "a[0] a[1000000000] a[2000000000]");
    assert_eq!(codes(&long.notices), [Code::LongArray]);
}

#[test]
fn a_type_that_is_not_defined_is_named() {
    let derived = with_inputs("a : BOOL; b : Bogie;");
    assert_eq!(names(&derived), "a");
    assert!(matches!(&derived.notices[..], [notice] if notice.message.contains("`Bogie` is not defined")));
}

#[test]
fn types_cannot_be_stacked_without_end() {
    let types = (1..=70).map(|n| format!("T{n} : ARRAY[1..1] OF T{};", n - 1)).join(" ");
    let mut inputs = (1..=70).map(|n| format!("x{n} : T{n};")).collect_vec();
    for _ in 0..2 {
        let source = format!(
            "TYPE T0 : BOOL; {types} END_TYPE PROGRAM Top VAR_INPUT {} END_VAR END_PROGRAM",
            inputs.concat()
        );
        let derived = derive(&source, None).unwrap();
        assert!(names(&derived).contains("x5[") && !names(&derived).contains("x65["));
        assert!(derived.notices.iter().all(|notice| notice.message.contains("more than 64")));
        inputs.reverse();
    }
}

#[test]
fn a_huge_tree_of_structures_is_cut_short_with_a_warning() {
    let types = (1..=30).map(|n| format!("T{n} : STRUCT a, b : T{}; END_STRUCT;", n - 1)).join(" ");
    let source = format!(
        "TYPE T0 : LWORD; {types} END_TYPE
         PROGRAM Top VAR CONSTANT k : T30; END_VAR VAR_INPUT x : T30 := k; END_VAR END_PROGRAM"
    );
    assert_eq!(codes(&derive(&source, None).unwrap().notices), [Code::InputLeftOut]);
}

const TOP: &str = "TYPE Door : STRUCT open, shut : BOOL; END_STRUCT; END_TYPE
    VAR_GLOBAL g : BOOL; odd : Vendor; END_VAR
    PROGRAM Top VAR_INPUT d : Door; r : ARRAY[1..99] OF BOOL; END_VAR VAR_OUTPUT o : Door; END_VAR
      VAR k : BOOL; t : TON; END_VAR VAR CONSTANT c : BOOL; END_VAR
      t(IN := k AND lost AND A.g AND odd); o.open := t.Q; gone := c;
    END_PROGRAM";

/// `expected` is `inputs -> outputs ! undriven`, without the elements of `r` that are always there.
#[track_caller]
fn check_edits(changes: &str, expected: &str) {
    let derived = derive(TOP, Some(&edits(changes))).unwrap();
    let outputs = derived.outputs.iter().map(|output| &output.path).join(" ");
    let undriven = derived.notices.iter().filter(|notice| notice.code == Code::UndrivenVariable);
    let undriven = undriven.map(|notice| notice.message.split('`').nth(1).unwrap()).join(" ");
    let inputs = names(&derived).replace(" r[1]", "").replace(" r[50]", "").replace(" r[99]", "");
    assert_eq!(format!("{inputs} -> {outputs} ! {undriven}").trim_end(), expected);
}

#[test]
fn the_model_changes_both_lists() {
    check_edits("", "d.open d.shut a.g -> o ! k lost");
    check_edits("+K +r[7] -D.shut -g", "d.open r[7] k -> o ! lost");
    check_edits("-d +d.shut -r", "a.g d.shut -> o ! k lost");
    check_edits(">+t.ET >-o.shut", "d.open d.shut a.g -> o.open t.ET ! k lost");
    check_edits(">+d >-d.open >-o >+o.shut", "d.open d.shut a.g -> d.shut o.shut ! k lost");
    check_edits(">+o.open >+k >+K", "d.open d.shut a.g -> o k ! k lost");
}

#[test]
fn the_users_values_win_and_bring_in_an_element_of_a_long_array() {
    let ty = crate::model::Type::Boolean;
    let always = Domain::Listed(vec![ty.parse("true").unwrap()]);
    let edited = Model { parameters: vec![Parameter::new("R[7]", ty, always)], ..Model::default() };
    let parameters = derive(TOP, Some(&edited)).unwrap().model.parameters;
    let element = parameters.iter().find(|parameter| parameter.name == "r[7]").unwrap();
    assert!(
        matches!(&element.domain, Domain::Listed(entries) if entries.len() == 1 && entries[0].text == "TRUE")
    );
}

#[test]
fn a_declared_variable_is_an_input_or_an_output_by_its_use() {
    check_edits("lost:BOOL gone:BOOL odd:BOOL d:BOOL", "d lost a.g odd -> o gone ! k");
}

#[test]
fn a_missing_list_of_globals_can_be_declared_for_the_callees_too() {
    let source = "FUNCTION F : BOOL F := IO.key; END_FUNCTION
        PROGRAM Top VAR_INPUT a : BOOL; END_VAR a := F(); END_PROGRAM";
    assert_eq!(codes(&derive(source, None).unwrap().notices), [Code::UndrivenVariable]);
    let declared = derive(source, Some(&edits("IO.key:BOOL"))).unwrap();
    assert_eq!((names(&declared).as_str(), codes(&declared.notices)), ("a IO.key", vec![]));
}

#[test]
fn a_change_that_names_nothing_is_refused() {
    for (changes, code, words) in [
        ("+d.opne", Code::UnknownName, "`d.opne`"),
        ("-r[100]", Code::UnknownName, "`r[100]`"),
        (">+c", Code::UnknownName, "`c`"),
        ("+t", Code::BadModel, "instance"),
        ("+k -K", Code::BadModel, "both"),
        ("lost:Bogie", Code::UnknownType, "`Bogie`"),
        ("d.open:INT", Code::BadModel, "`d.open`"),
    ] {
        let errors = derive(TOP, Some(&edits(changes))).err().unwrap();
        assert!(
            matches!(&errors[..], [one] if one.code == code && one.message.contains(words)),
            "{errors:?}"
        );
    }
    let idle = derive(TOP, Some(&edits("-k"))).unwrap();
    assert!(codes(&idle.notices).contains(&Code::IgnoredOption));
}

#[test]
fn a_pou_with_nothing_to_drive_is_refused_with_the_reason() {
    let problems = derive("PROGRAM Top lamp := button; END_PROGRAM", None).err().unwrap();
    assert_eq!(codes(&problems), [Code::UndrivenVariable, Code::NoInputs]);
}

#[test]
fn the_cycle_is_that_of_the_task() {
    let source = "PROGRAM Top VAR a, b : BOOL; END_VAR b := a; END_PROGRAM
        CONFIGURATION C RESOURCE R ON PLC TASK T(INTERVAL := T#20ms, PRIORITY := 1);
        PROGRAM P WITH T : Top; END_RESOURCE END_CONFIGURATION";
    let derived = derive(source, None).unwrap();
    assert_eq!(derived.model.program.cycle.unwrap().value, 20_000_000);
    assert_eq!(codes(&derived.notices), [Code::StandInInputs]);
}

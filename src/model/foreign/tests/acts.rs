//! Reading ACTS's two formats.

use itertools::Itertools;

use super::{allowed_rows, check_errors, check_round_trip, load, parameters};
use crate::model::{Domain, Model};

pub const TEXT: &str = r#"[System]
-- A cab of a train
Name: Cab

[Parameter]
Mode (enum) : Off, [Shunt], Run ; Broken
Speed (int) : -5, 0, 40
Door (boolean) : true, false

[Relation]
Core : (Mode, Speed, Door, 3)

[Constraint]
Door => Speed = 0
C2 : Mode = "Off" => (Speed * 2 <= 0 && !Door)

[Test Set]
Speed,Mode,Door
40,Run,false
*,Off,*
"#;

pub const XML: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<System name="Cab">
  <Parameters>
    <Parameter id="0" name="Mode" type="1">
      <values><value>Off</value><value>R&amp;D</value></values>
      <basechoices><basechoice>R&amp;D</basechoice></basechoices>
      <invalidValues><invalidValue>Broken</invalidValue></invalidValues>
    </Parameter>
    <Parameter id="1" name="Speed" type="0"><values><value>0</value><value>40</value></values></Parameter>
    <Parameter id="2" name="Door" type="2"><values><value>true</value><value>false</value></values></Parameter>
  </Parameters>
  <OutputParameters><Parameter id="0" name="Lamp" type="2"/></OutputParameters>
  <Relations>
    <Relation Strength="1" Default="true"/>
    <Relation Strength="2" Default="false"><Parameter name="Mode"/><Parameter name="Door"/></Relation>
  </Relations>
  <Constraints><Constraint text="Door = true =&gt; Speed &lt; 40"/></Constraints>
  <Testset doi="2">
    <Testcase TCNo="0"><Value>1</Value><Value>Off</Value><Value>*</Value><Value>true</Value><Value>false</Value></Testcase>
  </Testset>
  <Header><Value/><Value>MODE</Value><Value>SPEED</Value><Value>DOOR</Value><Value>LAMP</Value></Header>
</System>
"#;

fn seeds(model: &Model) -> Vec<String> {
    let cells = model.seeds.iter().map(|seed| seed.cells.iter());
    cells.map(|cells| cells.map(|(name, cell)| format!("{name}={}", cell.value)).join(" ")).collect()
}

fn with_constraint(constraint: &str) -> String {
    format!("[Parameter]\nA (int) : -3, 0, 2\nB (boolean) : true, false\n[Constraint]\n{constraint}\n")
}

#[test]
fn text_holds_every_section() {
    let model = load(TEXT);
    assert_eq!(model.name.as_deref(), Some("Cab"));
    assert_eq!(
        parameters(&model),
        ["Mode enum: Off|Shunt|Run ; Broken", "Speed integer: -5|0|40", "Door boolean: true|false"]
    );
    assert_eq!(model.parameters[0].base[0].text, "Shunt");
    let group = &model.groups[0];
    assert_eq!((group.name.as_deref(), group.parameters.len(), group.strength), (Some("Core"), 3, Some(3)));
    let off = allowed_rows(&model).into_iter().filter(|row| row.starts_with("Off")).collect_vec();
    assert_eq!(off, ["Off -5 false", "Off 0 false"]);
    assert_eq!(seeds(&model), ["Mode=Run Speed=40 Door=false", "Mode=Off"]);
    check_round_trip(TEXT);
}

#[test]
fn xml_holds_every_part() {
    let model = load(XML);
    assert_eq!(
        parameters(&model),
        ["Mode enum: Off|R&D ; Broken", "Speed integer: 0|40", "Door boolean: true|false"]
    );
    assert_eq!(model.parameters[0].base[0].text, "R&D");
    assert_eq!(model.outputs[0].name, "Lamp");
    assert_eq!(model.strength.as_ref().unwrap().value, 1);
    assert_eq!((model.groups.len(), model.groups[0].strength), (1, Some(2)));
    assert_eq!(allowed_rows(&model).len(), 9);
    assert_eq!(seeds(&model), ["Mode=Off Door=true Lamp=false"]);
    check_round_trip(XML);
}

#[test]
fn line_ends_and_the_spelling_of_headings_do_not_matter() {
    for text in [
        TEXT.replace('\n', "\r\n"),
        TEXT.replace('\n', "\r"),
        TEXT.replace("[Parameter]", "[ parameters ] -- inputs").replace("[Test Set]", "[TestSet]"),
        TEXT.replace("Speed,Mode,Door\n40,Run,false\n*,Off,*", "Run, 40, false\nOff, *, *"),
    ] {
        assert_eq!(load(&text), load(TEXT), "{text}");
    }
}

#[test]
fn values_may_be_quoted_or_a_range() {
    let model = load("[Parameter]\nText : \"a, b\", 3.5\", 5.25\",\nLoad (int) : 0..50000");
    assert_eq!(parameters(&model)[0], "Text enum: a, b|3.5\"|5.25\"");
    assert!(matches!(&model.parameters[1].domain, Domain::Range(ends) if ends[1].text == "50000"));
}

#[test]
fn operators_bind_as_in_java() {
    for (constraint, rows) in [
        ("B || A = 0 && A = 2", "-3 true, 0 true, 2 true"),
        ("!B && A > -3", "0 false, 2 false"),
        ("A + 2 * 3 == 8 && B", "2 true"),
        ("A - 1 - 1 = 0 && B = \"true\"", "2 true"),
        ("A / 2 = -1 && A % 2 = -1 && B != TRUE", "-3 false"),
        ("B => A = 0 => A = 2", "-3 false, -3 true, 0 false, 2 false, 2 true"),
    ] {
        let text = with_constraint(constraint);
        assert_eq!(allowed_rows(&load(&text)).join(", "), rows, "{constraint}");
    }
}

#[test]
fn every_bad_line_is_named_at_its_place() {
    check_errors(
        "[Parameter]\nA (float) : 1\nB (int) : 1, x\nC (int)\nD (enum) :\n[Relation]\nR1 : (A, B, many)\n[Rules]",
        &[
            "2:4 ACTS has no type `float`",
            "3:14 `x` is not a whole number",
            "4:1 this parameter has no `:`",
            "5:1 this parameter has no values",
            "7:13 `many` is not a strength",
            "8:1 ACTS has no section `Rules`",
        ],
    );
    check_errors("[System]\nA (int) : 1, 2", &["2:1 this line is outside the section that it belongs to"]);
    check_errors("[Parameter]\nA : x, y\n[Test Set]\nx, y", &["4:1 this test has 2 values for 1 columns"]);
}

#[test]
fn a_bad_constraint_is_named_at_its_token() {
    for (constraint, error) in [
        ("A > ", "5:4 the constraint ends where a parameter or a value must follow"),
        ("(A > 0", "5:7 the constraint ends where `)` must follow"),
        ("A > 0 & B", "5:7 expected an operator or the end of the constraint, but found `&`"),
        ("0 < A < 2", "5:7 expected `&&` or `||` between two comparisons, but found `<`"),
    ] {
        check_errors(&with_constraint(constraint), &[error]);
    }
    check_errors(
        &XML.replace("&lt; 40", "&lt; )"),
        &["17:63 expected a parameter or a value, but found `)`"],
    );
}

#[test]
fn an_unknown_element_is_never_passed_over() {
    check_errors(&XML.replace("Constraints>", "Rules>"), &["17:3 ACTS has no element `Rules` here"]);
}

#[test]
fn deep_nesting_is_refused_and_a_long_run_is_not() {
    for deep in ["(".repeat(100_000), "!".repeat(100_000), "A + ".repeat(100_000) + "1 > 0"] {
        let errors = super::try_load(&with_constraint(&deep)).unwrap_err();
        assert!(errors[0].contains("levels deep"), "{errors:?}");
    }
    assert_eq!(allowed_rows(&load(&with_constraint(&("B || ".repeat(2_000) + "B")))).len(), 3);
}

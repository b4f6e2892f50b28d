use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use schemars::generate::SchemaSettings;

use super::document::Document;
use super::to_toml;
use crate::diagnostic::Sources;
use crate::iec::MILLISECOND;
use crate::iec::semantics::Rounding;
use crate::model::tests::{Fixture, check_refused, constrained, load, space, values};
use crate::model::{Tolerance, is_model, read, read_alone};

const EVERYTHING: &str = r#"
format = 1
name = "Door"
strength = 3
max-values = 5
constraints = [
  "IF Open THEN Speed - (1 - Speed) * -2 < 5 ELSE NOT (Mode = Off OR `Disk type` = 'it$'s')",
  "(Open => Status.1) => (Status AND BYTE#16#F) <> 0 XOR (Open = (Speed > 1))",
  "ONE_OF(-Speed, 1, -2) OR LIKE(`Disk type`, 'S*') OR ABS(Speed) / 1.5E-3 > BOOL_TO_INT(Delay > T#1s)",
]

[program]
pou = "Door"
cycle = "T#0.1s"
add-inputs = ["Timer.PT"]
remove-inputs = ["Spare"]
add-outputs = ["State"]
remove-outputs = ["Debug"]
stub = ["Radio"]

[declare]
Limit = "ARRAY[1..2] OF REAL"

[tolerance]
relative = 1e-3
outputs."Motor.Torque" = { absolute = 2 }

[semantics]
rounding = "truncate"

[parameters]
Open.type = "BOOL"
Speed = { type = "INT(0..160)", range = [0, 100], base = 30, invalid = [-1, 161], max-values = 9 }
Mode = { type = "Drive : (Off := 1, Line := 4) USINT", base = "Line", invalid = [2] }
Delay = { type = "TIME", values = ["T#0s", "T#2s"] }
Gain = { type = "REAL", values = [1e-7, nan, -inf, 2] }
Text = { type = "WSTRING[4]", values = ["", "a\nb", "\"'a\""] }
Status = { type = "BYTE", base = 0x81 }
"Status.7".values = [true]
Count = { type = "ULINT", values = ["18446744073709551615"] }
"Disk type" = { values = [{ value = "SSD", aliases = ["flash"], weight = 3 }, "it's", 7], base = ["SSD", 7] }
Version.values = [5.1, 5.10, 6]

[outputs.Result]
values = [true, false]

[[groups]]
name = "motion"
parameters = ["Open", "Speed", "Mode"]
strength = 3

[[seeds]]
Speed = 12
Delay = "T#2s"
Result = true
"#;

#[test]
fn every_key_is_read_and_written_back() {
    let model = load(EVERYTHING);
    let program = &model.program;
    assert_eq!(program.cycle.as_ref().unwrap().value, 100 * MILLISECOND);
    assert_eq!(program.tolerance, Some(Tolerance { absolute: 0.0, relative: 0.001 }));
    assert_eq!(program.tolerances[0].1, Tolerance { absolute: 2.0, relative: 0.0 });
    assert_eq!((program.semantics.rounding, program.stubs[0].value.as_str()), (Rounding::Truncate, "Radio"));
    let resolved = space(EVERYTHING);
    assert_eq!(values(&resolved, 4), "1.0E-7 NaN -inf 2.0");
    assert_eq!(values(&resolved, 16), "5.1 5.10 6");

    let text = to_toml(&model, Some(&resolved));
    // NaN equals nothing, so it is left out of the comparison.
    let without_nan = |text: &str| load(&text.replace("\"NaN\", ", "").replace("nan, ", ""));
    assert_eq!(without_nan(&text), without_nan(EVERYTHING), "{text}");
    assert_eq!(to_toml(&load(&text), Some(&resolved)), text);
}

#[test]
fn a_long_run_of_one_operator_reads_back() {
    let terms = itertools::join((0..2000).map(|number| format!("n = {number}")), ", ");
    let model = load(&constrained("n.range = [0, 9]", &[&format!("OR({terms})")]));
    assert_eq!(load(&to_toml(&model, None)), model);
}

#[test]
fn a_bad_model_gets_one_error_at_its_place() {
    for (text, expected) in [
        ("strenght = 2", "strenght: `strenght` is not a key here (did you mean `strength`?)"),
        ("[parameters.a]\nvalus = [1]", "valus: `valus` is not a key here (did you mean `values`?)"),
        (
            "[parameter.a]\nvalues = [1]",
            "parameter: `parameter` is not a key here (did you mean `parameters`?)",
        ),
        (
            "[parameters.a]\nvalues = [1]\nconstraints = []",
            "constraints: `constraints` is not a key here (move it up",
        ),
        ("[parameters.Door.Open]\nbase = true", "Open: `Open` is not a key here (the keys are `type`,"),
        (
            "parameters.a.values = [{ value = 1, wieght = 2 }]",
            "wieght: `wieght` is not a key here (did you mean `weight`?)",
        ),
        (
            "[semantics]\nroundng = 'truncate'",
            "roundng: `roundng` is not a key here (did you mean `rounding`?)",
        ),
        (
            "semantics.rounding = 'trunkate'",
            "'trunkate': `trunkate` is not a choice here (did you mean `truncate`?)",
        ),
        ("format = 2\nfuture = 1", "2: this model is in format 2"),
        ("format = 0", "0: there is no format 0"),
        ("strength = 'two'", "'two': found string \"two\", expected a whole number above zero"),
        ("strength = 7\nparameters.a.values = [1]", "7: the strength cannot be 7"),
        ("max-values = 0", "0: `max-values` cannot be 0"),
        ("constraints = 'a'", "'a': found string \"a\", expected a list in square brackets"),
        ("parameters.a = [1, 2]", "[1, 2]: found a list, expected a table of keys and values"),
        ("parameters.a.values = [TRUE]", "TRUE: this is not valid TOML"),
        ("parameters.a.values = [2024-02-29]", "2024-02-29: a date or a time must be an ST literal"),
        ("parameters.a.values = []", "[]: `a` lists no values"),
        ("parameters.a.values = [1, 2, 0x1]", "0x1: `a` lists `1` twice"),
        ("parameters.a.range = [1, 2, 3]", "[1, 2, 3]: a range has two ends"),
        ("parameters.a.range = [9, 1]", "9: `9` to `1` is not a range of `a`"),
        ("parameters.a = { values = [1], range = [1, 2] }", "[1, 2]: `a` has both `values` and a `range`"),
        (
            "parameters.a = { range = [1, 5], base = 6 }",
            "6: the base value `6` is not among the values of `a`",
        ),
        (
            "parameters.a = { range = [1, 5], invalid = [0, 3] }",
            "3: `3` is both a valid and an invalid value",
        ),
        ("parameters.a = { type = 'USINT', values = [1, 256] }", "256: `256` is not a value of USINT"),
        ("parameters.a = { type = 'BOOL', base = 'yes' }", "'yes': `yes` is not a value of BOOL"),
        (
            "parameters.a.type = 'WROD'",
            "'WROD': `WROD` is not a type that a parameter can have (did you mean `WORD`?)",
        ),
        ("parameters.a.type = 'SINT(0..200)'", "'SINT(0..200)': `SINT(0..200)` is not a type"),
        ("parameters.a.base = 1", "a: `a` has no values"),
        ("program.cycle = '0ms'", "'0ms': `0ms` is not a scan cycle"),
        ("tolerance.absolute = -1", "-1: a tolerance cannot be -1"),
        ("parameters.Speed.values = [1]\n[[seeds]]\nSped = 1", "1: the model has no parameter `Sped`"),
    ] {
        check_refused(text, expected);
    }
}

#[test]
fn the_format_is_told_by_content() {
    let file = |text: &str| Sources::default().add("file", text);
    let first_name = |text| read_alone(&file(text)).unwrap().parameters[0].name.clone();
    assert_eq!(first_name("# a: b\n[parameters.Toml]\nvalues = [1]"), "Toml");
    assert_eq!(first_name("[Parameter]\nActs (int) : 1, 2"), "Acts");
    assert_eq!(first_name("Pict: a = 1, b"), "Pict");
    for program in
        ["<project a=\"b\"/>", "(* a = b *) PROGRAM p END_PROGRAM", "PROGRAM p x := 1; END_PROGRAM", ""]
    {
        assert!(!is_model(&file(program)), "{program}");
    }
    assert!(read(&file("format = 1")).is_ok() && read_alone(&file("format = 1")).is_err());
}

#[test]
fn the_stored_schema_describes_the_format() {
    // TOML has no null, so an optional key is only ever left out.
    let without_null = |schema: &mut schemars::Schema| {
        if let Some(serde_json::Value::Array(types)) = schema.get_mut("type") {
            let ty = types[0].take();
            schema.insert("type".into(), ty);
        }
        if let Some(serde_json::Value::Array(choices)) = schema.get_mut("anyOf") {
            choices.retain(|choice| choice["type"] != "null");
        }
    };
    let settings =
        SchemaSettings::draft07().with_transform(schemars::transform::RecursiveTransform(without_null));
    let schema = settings.into_generator().into_root_schema_for::<Document>();
    crate::schema_tests::check_stored("model", &schema);
}

#[test]
fn the_models_in_the_manual_can_be_used() {
    let manual = include_str!("../../../docs/models.md");
    let examples: Vec<&str> =
        manual.split("```toml").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(examples.len() > 2);
    for example in examples {
        if !load(example).parameters.is_empty() && !example.contains("--model") {
            space(example);
        }
    }
}

#[test]
fn every_reference_model_reads_back_from_toml() {
    let Some(reference) = std::env::var_os("PLCTEST_REFERENCE") else {
        eprintln!("skipped: PLCTEST_REFERENCE is not set");
        return;
    };
    let folders =
        ["benchmarks/formats", "benchmarks/models"].map(|folder| Path::new(&reference).join(folder));
    let paths = folders
        .iter()
        .flat_map(|folder| std::fs::read_dir(folder).unwrap())
        .map(|entry| entry.unwrap().path());
    let models: Vec<_> = paths.filter(|path| !path.to_string_lossy().contains("LICENSE")).collect();
    assert!(!models.is_empty(), "the reference folder holds no model");
    for path in models {
        let model = read(&crate::files::read(&path, &mut Sources::default()).unwrap()).unwrap();
        assert!(load(&to_toml(&model, None)) == model, "{}", path.display());
    }
}

const TOKENS: &[&str] = &[
    "a", "n", "`ü x`", "`", "'", "'ä'", "1", "-", "+", "/", "=", "<", "=>", "(", ")", "[", "]", ",", ".",
    "IF", "THEN", "ELSE", "END_IF", "NOT", "AND", "MAX(", "(*", "é", " ", "\n", "T#1s",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_constraint_reads_back_or_is_refused_at_a_place(
        tokens in prop::collection::vec(prop::sample::select(TOKENS), 0..7),
        separator in prop::sample::select(&["", " "][..]),
    ) {
        let constraint = toml_edit::Value::from(tokens.join(separator));
        let text = format!("constraints = [{constraint}]\n[parameters]\na.type = 'BOOL'\nn.values = [1, 2]");
        let fixture = Fixture::new(&text);
        match &fixture.model {
            Ok(model) => prop_assert_eq!(&load(&to_toml(model, None)), model),
            Err(errors) => prop_assert!(!fixture.show(errors).contains("__"), "{}", fixture.show(errors)),
        }
    }
}

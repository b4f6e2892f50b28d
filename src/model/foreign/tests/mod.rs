mod acts;
mod conformance;
mod pict;
mod write;

use itertools::Itertools;

use super::names::all_values;
use super::{Format, detect, read};
use crate::cover::Level;
use crate::diagnostic::Sources;
use crate::model::{Entry, Model};

/// An error is its line, its column and its message.
fn try_load(text: &str) -> Result<Model, Vec<String>> {
    let mut sources = Sources::default();
    let file = sources.add("model", text);
    let format = detect(text).unwrap_or_else(|| panic!("not taken for a model: {text}"));
    read(&file, format).map_err(|problems| {
        let show = |problem: &crate::diagnostic::Diagnostic| {
            let place = sources.place(problem.span().expect("every error has a place"));
            assert!(problem.help.is_some(), "no way out of: {}", problem.message);
            format!("{}:{} {}", place.line, place.column, problem.message)
        };
        problems.iter().map(show).collect()
    })
}

#[track_caller]
fn load(text: &str) -> Model {
    try_load(text).unwrap_or_else(|problems| panic!("{problems:?} in:\n{text}"))
}

#[track_caller]
fn check_errors(text: &str, expected: &[&str]) {
    assert_eq!(try_load(text).expect_err("the model is bad"), expected, "in:\n{text}");
}

#[track_caller]
fn written(model: &Model, format: Format) -> String {
    let text = super::write(model, format).unwrap_or_else(|problems| panic!("{problems:?}"));
    assert_eq!(detect(&text), Some(format), "{text}");
    text
}

#[track_caller]
fn check_round_trip(text: &str) {
    let model = load(text);
    let again = written(&model, detect(text).unwrap());
    assert!(load(&again) == model, "the model changed on its way to:\n{again}");
}

/// Each parameter as `name type: values ; invalid values`.
fn parameters(model: &Model) -> Vec<String> {
    let texts = |entries: &[Entry]| entries.iter().map(|entry| &entry.text).join("|");
    let show = |parameter: &crate::model::Parameter| {
        let (valid, invalid) = (texts(super::names::valid_values(parameter)), texts(&parameter.invalid));
        let separator = if invalid.is_empty() { "" } else { " ; " };
        format!("{} {}: {valid}{separator}{invalid}", parameter.name, parameter.ty)
    };
    model.parameters.iter().map(show).collect()
}

/// Every row that breaks no constraint, invalid values included, in alphabetical order.
fn allowed_rows(model: &Model) -> Vec<String> {
    let values: Vec<Vec<Entry>> = model.parameters.iter().map(|p| all_values(p).cloned().collect()).collect();
    let formulas = model.formulas(&values.iter().map(Vec::as_slice).collect_vec()).unwrap();
    let rows = values.iter().map(|entries| 0..entries.len() as Level).multi_cartesian_product();
    let spell =
        |row: Vec<Level>| row.iter().zip(&values).map(|(&at, all)| &all[usize::from(at)].text).join(" ");
    rows.filter(|row| formulas.iter().all(|formula| formula.holds(row))).map(spell).sorted().collect()
}

#[test]
fn programs_and_suites_are_not_taken_for_models() {
    for text in [
        "",
        "PROGRAM Main VAR a, b : INT; END_VAR END_PROGRAM",
        "FUNCTION Twice : INT\nEND_FUNCTION",
        "TYPE Mode : (Off, On); END_TYPE",
        "(* Author: A, B *)\nPROGRAM Main END_PROGRAM",
        "<?xml version=\"1.0\"?><project><System/></project>",
        "test-id,hold-scans,Speed\n1,1,0",
        "format = 1\n[parameters.Speed]",
    ] {
        assert_eq!(detect(text), None, "{text}");
    }
}

#[test]
fn no_truncated_file_makes_a_reader_panic_or_lose_the_place() {
    let samples = [(acts::TEXT, Format::Acts), (acts::XML, Format::ActsXml), (pict::MODEL, Format::Pict)];
    for (text, format) in samples {
        for (end, _) in text.char_indices() {
            let file = Sources::default().add("model", &text[..end]);
            let problems = read(&file, format).err().unwrap_or_default();
            assert!(problems.iter().all(|problem| problem.span().is_some()), "{problems:?}");
        }
    }
}

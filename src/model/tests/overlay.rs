//! A user's model over that of a program.

use super::{Fixture, load};
use crate::iec::{Elementary, Scalar, Value};
use crate::model::{Domain, Model, Parameter, Placed, Site, Source, Type, to_toml};

/// As a program with `Speed : INT := 30 (* 0..160 *)`, `Name : STRING[8]` and `Status : BYTE := 5` gives it.
fn derived() -> Model {
    let int = Type::Iec(Elementary::Int.into());
    let [low, high] = [0, 160].map(|end| int.entry(Value::Int(end), Source::Comment));
    let speed = Parameter {
        base: vec![int.entry(Value::Int(30), Source::Type)],
        comment: Some("km/h,\n0..160".into()),
        ..Parameter::new("Speed", int, Domain::range(low, high))
    };
    let text = Scalar::Text { wide: false, capacity: 8 };
    let name = Parameter::new("Door.Name", Type::Iec(text.clone()), Domain::of(&text));
    let mut model = Model { parameters: vec![speed, name], ..Model::default() };
    model.parameters.extend(Parameter::bits("Status", Elementary::Byte, 5));
    model.parameters[3].comment = Some("door closed".into());
    model.program.pou = Some(Placed::new("Door", Site(None)));
    model
}

/// Each parameter as `name=values@base`, leaving out those that are as derived.
#[track_caller]
fn check_changes(edits: &str, expected: &str) {
    let model = load(edits).laid_over(derived()).unwrap();
    let show = |parameter: &Parameter| {
        let values = match &parameter.domain {
            Domain::Listed(entries) => itertools::join(entries.iter().map(|entry| &entry.text), ","),
            Domain::Range(ends) => format!("{}..{}", ends[0].text, ends[1].text),
            Domain::Unstated => "?".into(),
        };
        format!("{}={values}@{}", parameter.name, parameter.base.first().map_or("", |base| &base.text))
    };
    let changed = model.parameters.iter().filter(|parameter| !derived().parameters.contains(parameter));
    assert_eq!(itertools::join(changed.map(show), " "), expected);
}

#[test]
fn the_written_model_shows_sources_and_changes_nothing() {
    let space = crate::model::resolve(&derived(), &crate::budget::Budget::unlimited()).unwrap();
    let text = to_toml(&derived(), Some(&space));
    assert_eq!(load(&text).laid_over(derived()).unwrap(), derived());
    insta::assert_snapshot!(text);
}

#[test]
fn what_the_user_states_wins_and_the_rest_stays() {
    check_changes("format = 1", "");
    check_changes("parameters.speed.values = [0, 30, '16#FF']", "Speed=0,30,255@30");
    check_changes("parameters.Speed.range = [50, 60]", "Speed=50..60@");
    check_changes("parameters.Speed.base = 200", "Speed=0..200@200");
    check_changes("parameters.'Door.Name'.values = ['left', 7]", "Door.Name='left','7'@");
    check_changes("program.remove-inputs = ['Horn']\nparameters.'Horn.On'.base = true", "");
}

#[test]
fn a_word_is_edited_by_bit_or_taken_as_one_number() {
    check_changes("parameters.Status.type = 'BYTE'", "");
    check_changes("parameters.Status.base = 7", "Status.1=FALSE,TRUE@TRUE");
    check_changes("parameters.'Status.7'.values = [false]", "Status.7=FALSE@FALSE");
    check_changes("[parameters]\n'Status.0'.values = [0]\nStatus.type = 'BYTE'", "Status.0=FALSE@");
    check_changes("parameters.Status.range = [0, 9]", "Status=0..9@5");
}

#[test]
fn an_entry_that_does_not_fit_the_program_is_refused_once() {
    for (edits, expected) in [
        ("parameters.Sped.base = 1", "Sped: `Sped` is not an input of the program (did you mean `Speed`?)"),
        ("parameters.Speed.values = [1, 40000]", "40000: `40000` is not a value of INT"),
        (
            "parameters.Speed.type = 'REAL'",
            "Speed: the model takes `Speed` as REAL, but in the program it is INT",
        ),
        ("parameters.Speed.type = 'INT(0..9)'", "Speed: the model takes `Speed` as INT(0..9)"),
        ("parameters.Speed.type = 'WORD'", "Speed: the model takes `Speed` as WORD"),
        ("parameters.Status.type = 'WORD'", "Status: the model takes `Status` as WORD"),
        ("parameters.Status.invalid = [1]", "Status: `Status` is split into bits"),
        ("[parameters]\nSpeed.base = 1\nSPEED.base = 2", "SPEED | Speed: the model has two entries"),
    ] {
        let fixture = Fixture::new(edits);
        let errors = fixture.model.as_ref().unwrap().laid_over(derived()).unwrap_err();
        assert!(
            fixture.show(&errors).starts_with(expected) && errors.len() == 1,
            "{}",
            fixture.show(&errors)
        );
    }
}

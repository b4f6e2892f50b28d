//! A written model allows the same rows as the one that it came from, or it is refused.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Format, acts, allowed_rows, load, pict, written};
use crate::diagnostic::Code;
use crate::iec::{Elementary, Value};
use crate::model::{Domain, Model, Parameter, Placed, Source, Type, foreign};

const FORMATS: [Format; 3] = [Format::Acts, Format::ActsXml, Format::Pict];

#[track_caller]
fn check_same_rows(model: &Model) {
    for format in FORMATS {
        let text = written(model, format);
        assert_eq!(allowed_rows(&load(&text)), allowed_rows(model), "{text}");
    }
}

#[track_caller]
fn check_refusal(model: &Model, format: Format, expected: &[&str]) {
    let problems = foreign::write(model, format).expect_err("the format cannot hold the model");
    assert!(problems.iter().all(|problem| problem.code == Code::CannotExpress));
    assert_eq!(problems.iter().map(|problem| problem.message.as_str()).collect::<Vec<_>>(), expected);
}

#[test]
fn pict_gets_arithmetic_as_cases_and_the_base_value_first() {
    let model = load("[Parameter]\nA (int) : 1, [2], 3\nB (int) : 1, 2\n[Constraint]\nA + B = 4");
    assert_eq!(
        written(&model, Format::Pict),
        "A: 2, 1, 3\nB: 1, 2\n\n([A] = 2 AND [B] = 2) OR ([A] = 3 AND [B] = 1);\n"
    );
}

#[test]
fn acts_gets_patterns_and_fractions_as_cases() {
    let model = load("Disk: FAT, FAT32, NTFS\nSize: 0.5, 2\nIF [Disk] LIKE \"FAT*\" THEN [Size] < 1;");
    assert_eq!(
        written(&model, Format::Acts),
        "[System]\n\n[Parameter]\nDisk (enum) : FAT, FAT32, NTFS\nSize (enum) : 0.5, 2\n\n\
         [Constraint]\nDisk != \"NTFS\" => Size = \"0.5\"\n"
    );
}

#[test]
fn words_and_reals_of_a_program_keep_their_meaning() {
    let real = Type::Iec(Elementary::Real.into());
    let values = [-1.5, 0.0, 20.5].map(|number| real.entry(Value::Real(number), Source::Type));
    let mut parameters = Parameter::bits("Status", Elementary::Byte, 5);
    parameters.push(Parameter::new("Heat", real, Domain::Listed(values.into())));
    for constraint in ["Status > 100 => Heat < 0", "Status.3 != Status.4 || Heat * 2 = 41", "Status % 7 = 3"]
    {
        let constraints = load(&format!("[Parameter]\nA : x\n[Constraint]\n{constraint}")).constraints;
        check_same_rows(&Model { parameters: parameters.clone(), constraints, ..Model::default() });
    }
}

#[test]
fn a_higher_strength_becomes_a_group_of_all_parameters() {
    let model =
        Model { strength: Some(Placed { value: 3, ..Placed::default() }), ..load("A: 1\nB: 1\nC: 1") };
    assert!(written(&model, Format::Acts).ends_with("[Relation]\nR1 : (A, B, C, 3)\n"));
    assert!(written(&model, Format::Pict).ends_with("{ A, B, C } @ 3\n"));
    assert_eq!(load(&written(&model, Format::ActsXml)), model);
}

#[test]
fn what_a_format_cannot_say_is_refused() {
    check_refusal(
        &load(pict::MODEL),
        Format::Acts,
        &[
            "ACTS text cannot say the name `Brake type`",
            "ACTS text cannot say the name `Brake type` in a constraint",
            "ACTS text cannot say that `Disc` has other names",
            "ACTS text cannot say that `Disc` has a weight",
        ],
    );
    check_refusal(
        &load(acts::XML),
        Format::Pict,
        &[
            "PICT cannot say that `Lamp` is an output",
            "PICT cannot say a strength of 1",
            "PICT cannot say seed rows inside a model",
        ],
    );
    check_refusal(
        &load("[Parameter]\nA : [x], [y], \"a, b\"\nB : k, K\n[Constraint]\nB = \"k\""),
        Format::Pict,
        &[
            "PICT cannot say that `A` has several base values",
            "PICT cannot say the value `a, b` of `A`",
            "PICT cannot say that `B` is `k` and not a value much like it",
        ],
    );
}

fn acts_condition() -> impl Strategy<Value = String> {
    let number = prop::sample::select(&["A", "B", "-2", "0", "3"]).prop_map(String::from);
    let number = number.prop_recursive(2, 4, 2, |inner| {
        (inner.clone(), "[-+*/%]", inner)
            .prop_map(|(left, operator, right)| format!("({left} {operator} {right})"))
    });
    let atom = prop_oneof![
        (number.clone(), "=|!=|<=?|>=?", number)
            .prop_map(|(left, relation, right)| format!("{left} {relation} {right}")),
        "[PQ]|P !?= (Q|true|false)|[EF] !?= \"[xy]\"|E !?= F|-A < B",
    ];
    atom.prop_recursive(3, 8, 2, |inner| {
        ("!?", inner.clone(), r"&&|\|\||=>|=|!=", inner)
            .prop_map(|(not, left, operator, right)| format!("{not}(({left}) {operator} ({right}))"))
    })
}

fn pict_predicate() -> impl Strategy<Value = String> {
    let atom = r#"\[[NR]\] (=|<>|<=?|>=?) (1|2\.5|\[N\]|\[R\])|\[T\] (NOT )?(LIKE "(a\*|\?b|c)"|IN \{"AB", "b"\})|\[T\] (=|<>|<|>=) "b"|IsNegative\(N\)"#;
    atom.prop_recursive(3, 8, 2, |inner| {
        ("(NOT )?", inner.clone(), "AND|OR", inner)
            .prop_map(|(not, left, operator, right)| format!("({not}({left} {operator} {right}))"))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_acts_constraint_keeps_its_rows(condition in acts_condition()) {
        check_same_rows(&load(&format!(
            "[Parameter]\nA (int) : -2, 0, 3 ; 9\nB (int) : 0, 1\nP (boolean) : true, false\n\
             Q (boolean) : false, true\nE : x, y\nF : y, x, z\n[Constraint]\n{condition}"
        )));
    }

    #[test]
    fn any_pict_constraint_keeps_its_rows([a, b, c] in [pict_predicate(), pict_predicate(), pict_predicate()]) {
        let text = format!("N: 1, 2, 3, ~-1\nR: 0.5, 1, 2.5\nT: a, ab, B\nIF {a} THEN {b} ELSE {c};");
        check_same_rows(&load(&text));
    }
}

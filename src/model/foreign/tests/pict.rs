//! Reading PICT's format.

use super::{allowed_rows, check_errors, check_round_trip, load, parameters};

pub const MODEL: &str = r#"# A brake test
Brake type: Disc | Rotor (3), Tread, ~None
Load:       0, 12.5, 40
Spare:      <Brake type>, Magnet

{ Brake type, Load } @ 2

IF [Brake type] = "disc" THEN [Load] IN {0, 40}
  # A comment may stand inside a constraint.
  ELSE [Spare] LIKE "*e?";
([Brake type] <> [Spare]);
"#;

#[test]
fn a_model_holds_aliases_weights_invalid_values_and_sub_models() {
    let model = load(MODEL);
    assert_eq!(
        parameters(&model),
        [
            "Brake type enum: Disc|Tread ; None",
            "Load number: 0|12.5|40",
            "Spare enum: Disc|Tread|Magnet ; None"
        ]
    );
    let disc = super::all_values(&model.parameters[2]).next().unwrap();
    assert_eq!((disc.aliases.as_slice(), disc.weight), (["Rotor".to_owned()].as_slice(), Some(3)));
    assert_eq!((model.groups[0].parameters.len(), model.groups[0].strength), (2, Some(2)));
    // Disc: 2 loads and 3 other spares. Tread and None: 3 loads each, and only Magnet matches.
    assert_eq!(allowed_rows(&model).len(), 2 * 3 + 3 + 3);
    check_round_trip(MODEL);
}

#[test]
fn a_comma_may_follow_the_name_and_a_repeat_is_a_weight() {
    let model = load("Size,1,2,1\rVersion: 1.1, 1.10\r\nNote: , x (y)");
    assert_eq!(parameters(&model), ["Size integer: 1|2", "Version enum: 1.1|1.10", "Note enum: |x (y)"]);
    assert_eq!(super::all_values(&model.parameters[0]).next().unwrap().weight, Some(2));
}

#[test]
fn constraints_mean_what_the_manual_says() {
    for (constraint, rows) in [
        ("[N] = 1 OR [N] = 2 AND [T] = \"b\";", "1 a, 1 b, 2 b"),
        ("NOT [N] = 1 AND [T] > \"A\";", "-1 b, 2 b"),
        ("[n] not in {1, -1};", "2 a, 2 b"),
        ("[T] NOT LIKE \"A*\"; [N] >= 2;", "2 b"),
        ("IF [N] > 0 THEN [T] = \"a\" ELSE [T] = \"b\";", "-1 b, 1 a, 2 a"),
        ("IF IsNegative(\nN) THEN [T] = \"a\"; IF IsPositive() THEN [N] = 2;", "-1 a, 2 a, 2 b"),
    ] {
        let model = load(&format!("N: 1, 2, ~-1\nT: a, b\n{constraint}"));
        assert_eq!(allowed_rows(&model).join(", "), rows, "{constraint}");
    }
}

#[test]
fn text_matches_every_value_that_differs_only_in_letter_case() {
    assert_eq!(allowed_rows(&load("Key: a, A, b\n[Key] = \"a\";")), ["A", "a"]);
    assert_eq!(allowed_rows(&load("Key: a, A, b\n[Key] <> \"a\";")), ["b"]);
}

#[test]
fn only_the_first_name_marks_a_value_as_invalid() {
    let text = "A: a | ~b, ~c | ~d";
    assert_eq!(parameters(&load(text)), ["A enum: a ; c"]);
    check_round_trip(text);
}

#[test]
fn every_bad_line_is_named_at_its_place() {
    check_errors(
        "A: x | z, y\nB\nC: ~1\n{ A, B @ 2\n[D] = 1;\nIF [A] = x THEN [A] = \"y\";\n[A] = \"z\";\n[A] = \"y\"",
        &[
            "2:1 a parameter needs a name and at least one value",
            "3:4 every value is marked as invalid",
            "4:1 this is not a sub-model",
            "5:1 the model has no parameter `D`",
            "6:10 expected a number, or text in double quotes, but found `x`",
            "7:7 `z` is an alias, which a constraint of PICT never matches",
            "8:10 the constraint ends where `;` must follow",
        ],
    );
    check_errors(
        "A: 1, 2\n[A] = 1;\nB: 1, 2",
        &["3:1 expected a parameter in square brackets, but found `B`"],
    );
}

#[test]
fn deep_nesting_is_refused() {
    let errors = super::try_load(&format!("A: 1, 2\n{}[A] = 1;", "(".repeat(100_000))).unwrap_err();
    assert!(errors[0].contains("levels deep"), "{errors:?}");
}

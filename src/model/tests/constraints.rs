//! What constraints mean, against the same conditions written in Rust.

use itertools::Itertools;

use super::{Fixture, check_refused, constrained, load, space};
use crate::cover::Level;
use crate::iec::Value;
use crate::model::{Domain, Entry};

/// `expected` sees each row as numbers: Booleans as 0 or 1, times in milliseconds, REALs in hundredths,
/// and text by its place in the list.
#[track_caller]
fn check_meaning(parameters: &str, constraint: &str, expected: impl Fn(&[i128]) -> bool) {
    let text = constrained(parameters, &[constraint]);
    let model = load(&text);
    let lists = model.parameters.iter().map(|parameter| match parameter.effective_domain().into_owned() {
        Domain::Listed(entries) => entries,
        other => panic!("{other:?} is no list"),
    });
    let lists: Vec<Vec<Entry>> = lists.collect();
    let formulas = model.formulas(&lists.iter().map(Vec::as_slice).collect_vec());
    let formulas = formulas.unwrap_or_else(|errors| panic!("{}", Fixture::new(&text).show(&errors)));
    for row in lists.iter().map(|list| 0..list.len() as Level).multi_cartesian_product() {
        let number = |(&level, list): (&Level, &Vec<Entry>)| match list[usize::from(level)].value {
            Value::Bool(truth) => truth.into(),
            Value::Int(number) => number,
            Value::Real(real) => (real * 100.0).round() as i128,
            Value::Time(time) => i128::from(time) / 1_000_000,
            Value::Text(_) => level.into(),
        };
        let numbers = row.iter().zip(&lists).map(number).collect_vec();
        assert_eq!(formulas[0].holds(&row), expected(&numbers), "{constraint} at {numbers:?}");
    }
}

#[test]
fn logic_has_the_precedence_of_st_and_implication_binds_least() {
    let check = |constraint, expected: fn(bool, bool, bool) -> bool| {
        let flags = "a.type = 'BOOL'\nb.type = 'BOOL'\nc.type = 'BOOL'";
        check_meaning(flags, constraint, |row| expected(row[0] == 1, row[1] == 1, row[2] == 1));
    };
    check("a OR b AND NOT c", |a, b, c| a || (b && !c));
    check("a XOR b & c", |a, b, c| a != (b && c));
    check("A = B or c = 0", |a, b, c| a == b || !c);
    check("a OR b => c", |a, b, c| !(a || b) || c);
    check("`a` => `b` => (`c` => `a`) AND NOT `c`", |a, b, c| !a || !b || !c);
    check("a => b => c", |a, b, c| !a || !b || c);
    check("(a => b) => c", |a, b, c| (a && !b) || c);
    check("NOT (a=>b) (* => *) OR c // IF", |a, b, c| (a && !b) || c);
    check("IF a THEN b ELSE c", |a, b, c| if a { b } else { c });
    check("if a then if b then c else not c", |a, b, c| !a || b == c);
    check("IF a THEN IF b THEN c END_IF ELSE NOT c END_IF", |a, b, c| if a { !b || c } else { !c });
    check("IF a => b THEN c", |a, b, c| (a && !b) || c);
    check("AND(a => b, OR(b, c))", |a, b, c| b || (!a && c));
    check("BOOL_TO_INT(a) + BOOL_TO_INT(b OR c) = 1", |a, b, c| a != (b || c));
}

#[test]
fn integer_arithmetic_is_exact_and_a_comparison_that_divides_by_zero_is_false() {
    let check = |constraint, expected: fn(i128, i128) -> bool| {
        let numbers = "a = { type = 'INT', values = [-32768, -7, -1, 0, 2, 7, 32767] }
                       b = { type = 'INT', values = [-2, -1, 0, 3, 32767] }";
        check_meaning(numbers, constraint, |row| expected(row[0], row[1]));
    };
    check("a + b > 32767", |a, b| a + b > 32767);
    check("-a * b >= 2 - a", |a, b| -a * b >= 2 - a);
    check("a / b = -2", |a, b| b != 0 && a / b == -2);
    check("a / b <> 3", |a, b| b != 0 && a / b != 3);
    check("NOT (a / b = 3)", |a, b| b == 0 || a / b != 3);
    check("a MOD b = -1", |a, b| b != 0 && a % b == -1);
    check("a MOD 0 = 0 OR 1 / 0 = 0 OR 0 * (a / b) = 0", |_, b| b != 0);
    check("ABS(a) = MAX(b, 7) OR MIN(a, b, 0) = -2", |a, b| a.abs() == b.max(7) || a.min(b) == -2);
    check("LIMIT(-1, a, 3) = b", |a, b| a.clamp(-1, 3) == b);
    check("ONE_OF(a + 1, 0, b)", |a, b| a == -1 || a + 1 == b);
    check("a / 2.0 > b", |a, b| a > 2 * b);
    check("a.15 AND b.0", |a, b| a < 0 && b % 2 != 0);
}

#[test]
fn reals_and_times_count_as_the_decimals_that_they_are_spelt_as() {
    let reals = "x = { type = 'REAL', values = [-0.5, 0, 0.1, 0.3] }\ny = { type = 'LREAL', values = [-1, 0, 0.2, 0.3] }";
    check_meaning(reals, "x + y = 0.3", |row| row[0] + row[1] == 30);
    check_meaning(reals, "x = y OR x = REAL#0.1", |row| row[0] == row[1] || row[0] == 10);
    check_meaning(reals, "x / y >= 0.5", |row| row[1] != 0 && (2 * row[0] - row[1]) * row[1].signum() >= 0);
    let times = "t = { type = 'TIME', values = ['T#0s', 'T#1.5s', 'T#1m'] }\nn.values = [1, 40]";
    check_meaning(times, "t * n + T#1s = T#61s", |row| row[0] * row[1] == 60_000);
}

#[test]
fn a_word_means_the_same_as_bits_and_as_one_number() {
    type Condition = fn(i128, i128) -> bool;
    let cases: [(&str, Condition); 7] = [
        ("w = 16#A5", |w, _| w == 0xA5),
        ("w < 100 AND w >= n", |w, n| w < 100 && w >= n),
        ("w.7 => NOT w.%X0", |w, _| w & 0x81 != 0x81),
        ("(w AND 2#1100) = 4", |w, _| w & 12 == 4),
        ("(NOT w XOR 1) > (w OR BYTE#3)", |w, _| (!w & 255) ^ 1 > w | 3),
        ("w + n = 300", |w, n| w + n == 300),
        ("w <> 256", |_, _| true),
    ];
    let number = format!("w = {{ type = 'BYTE', values = {:?} }}", Vec::from_iter(0..256));
    for (constraint, expected) in cases {
        let with = |word: &str| format!("n.values = [-1, 50]\n{word}");
        check_meaning(&with(&number), constraint, |row| expected(row[1], row[0]));
        check_meaning(&with("w.type = 'BYTE'"), constraint, |row| {
            expected(row[1..].iter().rev().fold(0, |word, bit| word * 2 + bit), row[0])
        });
    }
}

#[test]
fn values_and_parameters_are_found_by_name() {
    let named = "Mode.type = 'Drive : (Off, Brake := 5, Line)'
                 Brake.type = 'BOOL'
                 'File system'.values = ['FAT', 'FAT32', { value = \"it's\", aliases = ['NT'] }]
                 'Axle[1,2].If'.type = 'BOOL'";
    check_meaning(named, "Mode = Brake => Brake", |row| row[0] != 5 || row[1] == 1);
    check_meaning(named, "Mode > Drive#Off AND Mode <> Drive.Line", |row| row[0] == 5);
    check_meaning(named, "LIKE(`File system`, 'f?t*')", |row| row[2] < 2);
    check_meaning(named, "`file system` = NT", |row| row[2] == 2);
    check_meaning(named, "'it$'s' = `File system` => Axle[1, 2].If", |row| row[2] != 2 || row[3] == 1);
}

const MIXED: &str = "Open.type = 'BOOL'\nSpeed = { type = 'INT', range = [0, 160] }
                     Mode.type = '(Off, Shunt)'\nStatus.type = 'BYTE'\nBig.type = 'ULINT'";

#[test]
fn a_bad_constraint_is_shown_at_its_place() {
    for (constraint, expected) in [
        ("Open => Sped = 0", "Sped: the model has no parameter `Sped` (did you mean `Speed`?)"),
        ("Open OR `Tür zu`", "`Tür zu`: the model has no parameter `Tür zu`"),
        ("Mode = Shnt", "Shnt: `Shnt` is not a value of `Mode` (did you mean `Shunt`?)"),
        ("Speed = TRUE", "Speed = TRUE: cannot compare `Speed` (INT) with `TRUE`"),
        ("Speed < T#5s", "Speed < T#5s: cannot compare"),
        ("Open + 1 > 1", "Open: expected a number, but this is `Open` (BOOL)"),
        ("Open AND Speed", "Speed: expected a condition"),
        ("Status.8", "Status.8: the model has no parameter"),
        ("Speed.16", "Speed.16: `Speed` (INT) has no bit 16"),
        ("Speed MOD 1.5 = 0", "Speed MOD 1.5: this cannot be worked out"),
        ("Big * Big > 5", "Big * Big: this could need a number of more than 37 digits"),
        ("Speed > > 1", ">: expected a value"),
        ("Speed > => Open", "=>: a value is missing here"),
        ("Open =>", ": a value is missing here"),
        ("IF Open Speed = 0", ": expected `THEN` here"),
        ("Open ELSE Open", "ELSE: this `ELSE` belongs to no `IF`"),
        ("`Open", "`Open: this name has no end"),
        ("MAXX(Speed, 1) = 1", "MAXX(Speed, 1): a constraint cannot call `MAXX` (did you mean `MAX`?)"),
        ("ABS(Speed, 1) = 1", "ABS(Speed, 1): these are not the arguments of `ABS`"),
        ("Speed ** 2 > 1", "Speed ** 2: a constraint cannot hold `**`"),
    ] {
        check_refused(&constrained(MIXED, &[constraint]), expected);
    }
}

#[test]
fn a_place_allows_for_the_escapes_of_toml() {
    let text =
        "constraints = [\"\"\"\n\\u004Fpen\\tOR \\\n   Sped > 1\"\"\"]\n[parameters]\n".to_owned() + MIXED;
    check_refused(&text, "Sped: ");
}

#[test]
fn a_conflict_names_a_smallest_set_of_constraints() {
    let flags = "a.type = 'BOOL'\nb.type = 'BOOL'\nc.type = 'BOOL'";
    // The first four conflict too, and none of them can be left out.
    let chain = ["a", "a => b", "b => c", "NOT c", "b OR c", "NOT a AND b"];
    check_refused(&constrained(flags, &chain), "a | NOT a AND b: the model has no valid row: these 2");
    let narrow = ["Open => Speed = 0", "Speed > 80", "Mode = Off", "Open"];
    check_refused(&constrained(MIXED, &narrow), "Open => Speed = 0 | Speed > 80 | Open: ");
    check_refused(&constrained(MIXED, &["Open", "Speed > 160"]), "Speed > 160: ");
    check_refused(&constrained(MIXED, &["Speed > 5", "1 = 2"]), "1 = 2: ");
}

#[test]
fn the_solver_starts_only_for_a_wide_range_that_a_constraint_names() {
    assert_eq!(space(&constrained(MIXED, &["Open => Mode = Off", "Status < 9"])).solver, None);
    assert_eq!(space(&constrained("n.range = [1, 5]", &["n <> 3"])).solver, None);
    assert!(space(&constrained(MIXED, &["Speed <> 3"])).solver.is_some());
}

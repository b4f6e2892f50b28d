//! Which values stand for a range, with and without constraints.

use std::time::Duration;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Fixture, check_refused, constrained, load, space, values};
use crate::budget::{Budget, Stop};
use crate::cover::Group;
use crate::diagnostic::Code;
use crate::iec::Value;
use crate::model::{Space, Unresolved, resolve};

fn numbers(space: &Space, column: usize) -> Vec<i128> {
    let number = |value: &Value| if let Value::Int(number) = *value { number } else { panic!("{value:?}") };
    space.columns[column].values.iter().map(|entry| number(&entry.value)).collect()
}

#[track_caller]
fn check_holds(space: &Space, column: usize, wanted: &str) {
    let found = values(space, column);
    assert!(wanted.split(' ').all(|value| found.split(' ').contains(&value)), "{wanted} not all in {found}");
}

#[test]
fn a_range_becomes_its_ends_their_neighbours_the_base_and_round_values() {
    for (keys, expected) in [
        ("range = [0, 50000]", "0 1 13000 25000 37000 49999 50000"),
        ("range = [0, 50000], base = 700, max-values = 5", "0 1 700 49999 50000"),
        ("range = [0, 50000], base = 700, max-values = 1", "700"),
        ("range = [3, 9]", "3 4 5 6 7 8 9"),
        ("range = [4, 4]", "4"),
        ("type = 'SINT', max-values = 5", "-128 -127 0 126 127"),
        ("type = 'ULINT', max-values = 4", "0 1 18446744073709551614 18446744073709551615"),
        ("type = 'REAL', range = [0, 10], base = 3.14159, max-values = 3", "0.0 3.14159 10.0"),
        ("type = 'REAL', range = [-3.4e38, 3.4e38], max-values = 3", "-3.4E38 0.0 3.4E38"),
        ("type = 'TIME', range = ['T#1s', 'T#2s'], max-values = 4", "T#1000ms T#1001ms T#1999ms T#2000ms"),
        ("type = 'DATE', range = ['D#2024-02-28', 'D#2024-03-01']", "D#2024-02-28 D#2024-02-29 D#2024-03-01"),
    ] {
        assert_eq!(values(&space(&format!("parameters.p = {{ {keys} }}")), 0), expected, "{keys}");
    }
}

#[test]
fn a_parameter_overrides_the_limit_of_the_model_and_lists_are_kept() {
    let long = format!("{:?}", Vec::from_iter(0..101));
    let space = space(&format!(
        "max-values = 3\n[parameters]\na.range = [0, 99]\nb = {{ range = [0, 99], max-values = 9 }}\nc.values = {long}"
    ));
    assert_eq!(space.problem.sizes, [3, 9, 101]);
    assert_eq!(space.reductions[0].to_string(), "a: 0..99 reduced to 0, 1, 99");
    assert_eq!(space.warnings.iter().map(|warning| warning.code).collect_vec(), [Code::ManyValues]);
}

#[test]
fn a_sum_stays_satisfiable_after_reduction() {
    let axles = "Front.range = [0, 50000]\nRear.range = [5, 50000]";
    let space = space(&constrained(axles, &["Front + Rear = 80"]));
    let (front, rear) = (numbers(&space, 0), numbers(&space, 1));
    assert!(front.len() >= 7 && front.iter().map(|front| 80 - front).rev().eq(rear), "{front:?}");
    assert_eq!(space.reductions[0].narrowed, Some(["0".into(), "75".into()]));
}

#[test]
fn both_sides_of_an_edge_are_picked() {
    let check = |keys: &str, constraint, wanted| {
        check_holds(
            &space(&constrained(&format!("p = {{ {keys} }}\nOpen.type = 'BOOL'"), &[constraint])),
            0,
            wanted,
        );
    };
    check("type = 'DINT'", "Open => p <= 1234", "-2147483648 0 1234 1235 2147483647");
    check("type = 'INT'", "Open = (p = 777)", "776 777 778");
    check("type = 'INT'", "p > 100 AND p * 3 < 1000", "101 102 332 333");
    check("type = 'REAL', range = [0, 10]", "Open => p < 2.5", "0.0 2.499 2.5 10.0");
    check("type = 'TIME'", "Open => p >= T#2.5s", "T#2499ms T#2500ms");
    check("type = 'WORD', range = [0, 65535]", "p.15 AND NOT p.0", "32768 65534");
    check(
        "type = 'DWORD', range = [0, 0xFFFFFFFF]",
        "(p AND 16#FF00) = 16#1200 => Open",
        "0 4608 4294967295",
    );
    check("type = 'REAL', range = [-3.4e38, 3.4e38]", "Open = (p >= 1.0E30)", "0.0 1.0E30");
    check("type = 'SINT'", "p.7 AND p.1", "-126 -1");
}

#[test]
fn no_value_is_picked_outside_its_range() {
    let space =
        space(&constrained("p.range = [100, 200]\nOpen.type = 'BOOL'", &["Open => p <= 100 OR p >= 200"]));
    assert_eq!(numbers(&space, 0).into_iter().minmax().into_option(), Some((100, 200)));
    assert_eq!(space.problem.sizes, [7, 2]);
}

#[test]
fn every_listed_value_that_can_be_in_a_row_keeps_one() {
    let gears = "Gear.values = [1, 2, 3, 4]\nSpeed.range = [0, 1000]";
    let space = space(&constrained(gears, &["Speed = Gear * 333"]));
    assert_eq!((values(&space, 0), values(&space, 1)), ("1 2 3".into(), "333 666 999".into()));
    assert_eq!(space.removals.iter().join("; "), "Gear: no valid row can hold 4");
}

#[test]
fn a_value_that_only_a_chain_forbids_is_removed_and_the_base_moves() {
    let chain = "a = { values = [1, 2, 3], base = 2 }\nb.type = 'BOOL'\nc.type = 'BOOL'";
    let space = space(&constrained(chain, &["a = 2 => b", "b => c", "c => a <> 2"]));
    assert_eq!((values(&space, 0), space.problem.base[0]), ("1 3".into(), 1));
    assert_eq!(space.warnings.iter().map(|warning| warning.code).collect_vec(), [Code::ForbiddenBase]);
    assert!(space.problem.constraints.iter().all(|formula| formula.holds(&[1, 1, 1])));
}

#[test]
fn trimmed_ranges_agree_with_trying_every_row() {
    type Form = (&'static str, fn(i128, i128, i128) -> bool);
    let forms: [Form; 7] = [
        ("a + b = #", |a, b, n| a + b == n),
        ("a - 2 * b > #", |a, b, n| a - 2 * b > n),
        ("b / 4 = # / 4", |_, b, n| b / 4 == n / 4),
        ("b MOD 7 = # MOD 7", |_, b, n| b % 7 == n % 7),
        ("a < 10 => b > #", |a, b, n| a >= 10 || b > n),
        ("ABS(b) + # <= MIN(a, 30)", |a, b, n| b.abs() + n <= a.min(30)),
        ("a * b = #", |a, b, n| a * b == n),
    ];
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut conflicts = 0;
    for _ in 0..24 {
        let chosen =
            [(); 2].map(|()| (forms[random.random_range(0..forms.len())], random.random_range(-25..=40)));
        let texts = chosen.map(|((text, _), n)| text.replace('#', &format!("({n})")));
        let holds = |&(a, b): &(i128, i128)| chosen.iter().all(|((_, holds), n)| holds(a, b, *n));
        let valid = (0..=40).cartesian_product(-20..=20).filter(holds).collect_vec();
        let text = constrained("a.range = [0, 40]\nb.range = [-20, 20]", &[&texts[0], &texts[1]]);
        match Fixture::new(&text).resolve() {
            Err(error) => {
                assert!(valid.is_empty() && error.contains("no valid row"), "{texts:?}: {error}");
                conflicts += 1;
            }
            Ok(space) => {
                let picked =
                    numbers(&space, 0).into_iter().cartesian_product(numbers(&space, 1)).filter(holds);
                let (used, all): ((Vec<_>, Vec<_>), (Vec<_>, Vec<_>)) =
                    (picked.unzip(), valid.into_iter().unzip());
                for (column, used, all) in [(0, used.0, all.0), (1, used.1, all.1)] {
                    assert_eq!(used.iter().minmax(), all.iter().minmax(), "{texts:?}");
                    assert_eq!(
                        used.into_iter().sorted().dedup().collect_vec(),
                        numbers(&space, column),
                        "{texts:?}"
                    );
                }
            }
        }
    }
    assert!((1..20).contains(&conflicts), "both outcomes must be tried, but {conflicts} conflict");
}

#[test]
fn the_values_of_seed_rows_are_picked() {
    let axles = constrained(
        "Front.range = [0, 80]\nRear.range = [0, 80]\nLoad.range = [0, 999]",
        &["Front + Rear = 80"],
    );
    let space = space(&(axles + "\n[[seeds]]\nfront = 33\nLoad = 123"));
    ["33", "47", "123"]
        .into_iter()
        .enumerate()
        .for_each(|(column, value)| check_holds(&space, column, value));
}

#[test]
fn a_group_takes_a_word_as_all_its_bits() {
    let model = "strength = 1\n[parameters]\na.type = 'BOOL'\nb.type = 'BOOL'\nw.type = 'BYTE'\n[[groups]]\n";
    let problem = space(&format!("{model}parameters = ['w', 'b']\nstrength = 3")).problem;
    assert_eq!(
        (problem.strength, problem.groups),
        (1, vec![Group { columns: (1..10).collect(), strength: 3 }])
    );
    check_refused(&format!("{model}parameters = ['a', 'b']\nstrength = 3"), "['a', 'b']: a group of 2");
    check_refused(
        &format!("{model}parameters = ['a', 'bb']\nstrength = 2"),
        "bb: the model has no parameter",
    );
}

#[test]
fn an_ended_budget_stops_the_solver() {
    let model = load(&constrained("a.type = 'DINT'\nb.type = 'DINT'", &["a * b = 1000003"]));
    let stopped = resolve(&model, &Budget::new(Duration::ZERO, u64::MAX));
    assert!(matches!(stopped, Err(Unresolved::Stopped(Stop::TimeLimit))));
}

//! Judges an array by brute force, and makes random problems to judge. Only for tests.
//!
//! Invariant: it shares no code with the generators, not even the evaluation of formulas.

use std::collections::BTreeSet;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Arithmetic, Array, FREE, Formula, Group, Level, MAX_STRENGTH, Problem, Relation, Term};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// The tuples that some valid row contains. A set of columns counts once, however often it is demanded.
    pub tuples: usize,
    /// Those that no valid row of the array contains.
    pub missing: usize,
    /// Rows that break a constraint or hold a cell that is no value.
    pub invalid_rows: usize,
    /// Seeds that the row at their place does not agree with.
    pub lost_seeds: usize,
}

/// Lists every assignment of the columns that constraints name, so keep those few.
pub fn check(problem: &Problem, array: &Array) -> Verdict {
    assert_eq!(array.width(), problem.sizes.len());
    let (good, bad): (Vec<_>, Vec<_>) = array.rows().partition(|row| is_valid(problem, row));
    let kept = |seed: &[Level], row: &[Level]| {
        seed.iter().zip(row).all(|(&given, &got)| given == FREE || given == got)
    };
    let lost_seeds = problem.seeds.len()
        - problem.seeds.iter().zip(array.rows()).filter(|(seed, row)| kept(seed, row)).count();
    let mut verdict = Verdict { invalid_rows: bad.len(), lost_seeds, ..Verdict::default() };
    let mut named = BTreeSet::new();
    problem.constraints.iter().for_each(|formula| name_columns(formula, &mut named));
    let witnesses = valid_rows_over(problem, &named);
    for columns in column_sets(problem) {
        let (tied, loose): (Vec<usize>, Vec<usize>) =
            columns.iter().partition(|column| named.contains(column));
        let possible = distinct(problem, &tied, witnesses.iter().map(Vec::as_slice))
            * loose.iter().map(|&column| problem.sizes[column]).product::<usize>();
        verdict.tuples += possible;
        verdict.missing += possible - distinct(problem, &columns, good.iter().copied());
    }
    verdict
}

#[track_caller]
pub fn assert_covers(problem: &Problem, array: &Array) {
    let verdict = check(problem, array);
    assert_eq!(verdict, Verdict { tuples: verdict.tuples, ..Verdict::default() }, "{problem:?}");
}

pub fn is_valid(problem: &Problem, row: &[Level]) -> bool {
    row.iter().zip(&problem.sizes).all(|(&cell, &size)| usize::from(cell) < size)
        && problem.constraints.iter().all(|formula| is_true(formula, row))
}

/// Every valid row.
pub fn valid_rows(problem: &Problem) -> Vec<Vec<Level>> {
    valid_rows_over(problem, &(0..problem.sizes.len()).collect())
}

/// The valid rows that hold 0 outside `columns`.
fn valid_rows_over(problem: &Problem, columns: &BTreeSet<usize>) -> Vec<Vec<Level>> {
    let count: usize = columns.iter().map(|&column| problem.sizes[column]).product();
    let rows = (0..count).map(|mut number| {
        let mut row = vec![0; problem.sizes.len()];
        for &column in columns {
            row[column] = (number % problem.sizes[column]) as Level;
            number /= problem.sizes[column];
        }
        row
    });
    rows.filter(|row| is_valid(problem, row)).collect()
}

fn column_sets(problem: &Problem) -> BTreeSet<Vec<usize>> {
    let grouped =
        problem.groups.iter().flat_map(|group| group.columns.iter().copied().combinations(group.strength));
    (0..problem.sizes.len()).combinations(problem.strength).chain(grouped).collect()
}

/// How many different tuples the rows have in these columns.
fn distinct<'a>(problem: &Problem, columns: &[usize], rows: impl Iterator<Item = &'a [Level]>) -> usize {
    let mut seen = vec![false; columns.iter().map(|&column| problem.sizes[column]).product()];
    let mut count = 0;
    for row in rows {
        let mut number = 0;
        for &column in columns {
            number = number * problem.sizes[column] + usize::from(row[column]);
        }
        count += usize::from(!std::mem::replace(&mut seen[number], true));
    }
    count
}

fn is_true(formula: &Formula, row: &[Level]) -> bool {
    match formula {
        Formula::Const(value) => *value,
        Formula::In { column, allowed } => allowed[usize::from(row[*column])],
        Formula::Not(inner) => !is_true(inner, row),
        Formula::And(parts) => parts.iter().all(|part| is_true(part, row)),
        Formula::Or(parts) => parts.iter().any(|part| is_true(part, row)),
        Formula::Xor(left, right) => is_true(left, row) ^ is_true(right, row),
        Formula::Compare(relation, left, right) => match (relation, number(left, row), number(right, row)) {
            (_, None, _) | (_, _, None) => false,
            (Relation::Eq, left, right) => left == right,
            (Relation::Ne, left, right) => left != right,
            (Relation::Lt, left, right) => left < right,
            (Relation::Le, left, right) => left <= right,
            (Relation::Gt, left, right) => left > right,
            (Relation::Ge, left, right) => left >= right,
        },
    }
}

fn number(term: &Term, row: &[Level]) -> Option<i128> {
    match term {
        Term::Const(value) => Some(*value),
        Term::Lookup { column, values } => Some(values[usize::from(row[*column])]),
        Term::Binary(operator, left, right) => match (operator, number(left, row)?, number(right, row)?) {
            (Arithmetic::Div | Arithmetic::Rem, _, 0) => None,
            (Arithmetic::Add, left, right) => Some(left + right),
            (Arithmetic::Sub, left, right) => Some(left - right),
            (Arithmetic::Mul, left, right) => Some(left * right),
            (Arithmetic::Div, left, right) => Some(left / right),
            (Arithmetic::Rem, left, right) => Some(left % right),
        },
    }
}

fn name_columns(formula: &Formula, named: &mut BTreeSet<usize>) {
    fn in_term(term: &Term, named: &mut BTreeSet<usize>) {
        match term {
            Term::Const(_) => {}
            Term::Lookup { column, .. } => named.extend([*column]),
            Term::Binary(_, left, right) => [left, right].into_iter().for_each(|term| in_term(term, named)),
        }
    }
    match formula {
        Formula::Const(_) => {}
        Formula::In { column, .. } => named.extend([*column]),
        Formula::Not(inner) => name_columns(inner, named),
        Formula::And(parts) | Formula::Or(parts) => parts.iter().for_each(|part| name_columns(part, named)),
        Formula::Xor(left, right) => [left, right].into_iter().for_each(|part| name_columns(part, named)),
        Formula::Compare(_, left, right) => [left, right].into_iter().for_each(|term| in_term(term, named)),
    }
}

/// A problem with at least one valid row and a few thousand rows in all. Constraints, groups, seeds and
/// base values each occur in a good share of them.
pub fn random_problem(seed: u64) -> Problem {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut sizes: Vec<usize> =
        (0..rng.random_range(1..=9)).map(|_| pick(rng, &[1, 2, 2, 2, 2, 3, 3, 4, 5, 9])).collect();
    while sizes.iter().product::<usize>() > 2_000 {
        sizes.pop();
    }
    let width = sizes.len();
    let strength = pick(rng, &[1, 2, 2, 2, 3, 3, 4, 4, 5, 6]).min(width);
    let mut problem = Problem { sizes, strength, ..Problem::default() };
    for _ in 0..pick(rng, &[0, 0, 1, 2]) {
        let columns: Vec<usize> = (0..width).filter(|_| rng.random_ratio(2, 3)).collect();
        if !columns.is_empty() {
            problem
                .groups
                .push(Group { strength: rng.random_range(1..=columns.len().min(MAX_STRENGTH)), columns });
        }
    }
    let mut valid = valid_rows(&problem);
    for _ in 0..pick(rng, &[0, 0, 1, 2, 3, 5]) {
        let formula = random_formula(rng, &problem.sizes, 2);
        if valid.iter().any(|row| is_true(&formula, row)) {
            valid.retain(|row| is_true(&formula, row));
            problem.constraints.push(formula);
        }
    }
    for _ in 0..pick(rng, &[0, 0, 0, 1, 4, 20]) {
        let (row, blanks) = (&valid[rng.random_range(0..valid.len())], rng.random_range(0..3));
        problem
            .seeds
            .push(row.iter().map(|&cell| if rng.random_ratio(blanks, 3) { FREE } else { cell }).collect());
    }
    if rng.random() {
        problem.base = problem.sizes.iter().map(|&size| rng.random_range(0..size) as Level).collect();
    }
    problem
}

fn pick<T: Copy>(rng: &mut ChaCha8Rng, choices: &[T]) -> T {
    choices[rng.random_range(0..choices.len())]
}

fn random_formula(rng: &mut ChaCha8Rng, sizes: &[usize], depth: usize) -> Formula {
    let part = |rng: &mut ChaCha8Rng| random_formula(rng, sizes, depth - 1);
    match rng.random_range(if depth == 0 { 0..3 } else { 2..9 }) {
        0 | 1 => {
            let column = rng.random_range(0..sizes.len());
            Formula::In { column, allowed: (0..sizes[column]).map(|_| rng.random()).collect() }
        }
        2 => {
            use Relation::*;
            let relation = pick(rng, &[Eq, Ne, Lt, Le, Gt, Ge]);
            Formula::Compare(relation, random_term(rng, sizes, 1), random_term(rng, sizes, 1))
        }
        3 => Formula::Not(part(rng).into()),
        4 => Formula::And(vec![part(rng), part(rng)]),
        5 => Formula::Xor(part(rng).into(), part(rng).into()),
        _ => Formula::Or(vec![part(rng), part(rng)]),
    }
}

fn random_term(rng: &mut ChaCha8Rng, sizes: &[usize], depth: usize) -> Term {
    use Arithmetic::*;
    match rng.random_range(0..if depth == 0 { 4 } else { 7 }) {
        0 => Term::Const(rng.random_range(-2..6)),
        1..4 => {
            let (column, lowest) = (rng.random_range(0..sizes.len()), rng.random_range(-2..2));
            Term::Lookup { column, values: (lowest..).take(sizes[column]).collect() }
        }
        _ => {
            let operator = pick(rng, &[Add, Sub, Mul, Div, Rem]);
            Term::Binary(operator, random_term(rng, sizes, 0).into(), random_term(rng, sizes, 0).into())
        }
    }
}

//! Orders the columns of a group so that its diagram stays small.
//!
//! Columns that share rules stay close. The digits of numbers come last, heaviest first, which
//! interleaves the bits of words that are compared or added.

use std::cmp::Reverse;

use super::Rule;
use crate::cover::{Arithmetic, Formula, Term};

/// A comparison over fewer columns is small in any order.
const MIN_DIGITS: usize = 5;

pub fn choose(columns: &[usize], rules: &[Rule]) -> Vec<usize> {
    let local = |column: usize| columns.partition_point(|&other| other < column);
    let mut scopes: Vec<&[usize]> = rules.iter().map(|rule| &rule.columns[..]).collect();
    scopes.sort_unstable();
    scopes.dedup();
    let mut scopes_of = vec![Vec::new(); columns.len()];
    for &scope in &scopes {
        scope.iter().for_each(|&column| scopes_of[local(column)].push(scope));
    }

    // Next comes the column with the largest share of its links to columns already placed.
    let links: Vec<usize> = scopes_of.iter().map(|scopes| scopes.iter().map(|s| s.len() - 1).sum()).collect();
    let mut placed_links = vec![0usize; columns.len()];
    let mut waiting: Vec<usize> = (0..columns.len()).collect();
    let mut order = Vec::new();
    while let Some(place) = (0..waiting.len()).max_by_key(|&place| {
        let at = waiting[place];
        (placed_links[at] * 1024 / links[at].max(1), links[at], Reverse(at))
    }) {
        let next = waiting.swap_remove(place);
        scopes_of[next].iter().copied().flatten().for_each(|&column| placed_links[local(column)] += 1);
        order.push(columns[next]);
    }

    let mut weights = vec![None; columns.len()];
    for rule in rules {
        weigh_formula(rule.formula, &mut |column, weight| {
            weights[local(column)].get_or_insert(weight);
        });
    }
    order.sort_by_key(|&column| weights[local(column)].map(Reverse));
    order
}

fn weigh_formula(formula: &Formula, note: &mut impl FnMut(usize, u128)) {
    match formula {
        Formula::Not(inner) => weigh_formula(inner, note),
        Formula::And(parts) | Formula::Or(parts) => parts.iter().for_each(|part| weigh_formula(part, note)),
        Formula::Xor(left, right) => [left, right].iter().for_each(|part| weigh_formula(part, note)),
        Formula::Compare(_, left, right) if formula.columns().len() >= MIN_DIGITS => {
            [left, right].iter().for_each(|term| weigh_term(term, 1, note));
        }
        Formula::Const(_) | Formula::In { .. } | Formula::Compare(..) => {}
    }
}

/// A column weighs as much as it can move the term.
fn weigh_term(term: &Term, factor: u128, note: &mut impl FnMut(usize, u128)) {
    match term {
        Term::Const(_) => {}
        Term::Lookup { column, values } => {
            let span =
                values.iter().max().zip(values.iter().min()).map_or(0, |(max, min)| max.abs_diff(*min));
            note(*column, span.saturating_mul(factor));
        }
        Term::Binary(operator, left, right) => {
            for (side, other) in [(left, right), (right, left)] {
                let scale = match (operator, &**other) {
                    (Arithmetic::Mul, Term::Const(scale)) => scale.unsigned_abs(),
                    _ => 1,
                };
                weigh_term(side, factor.saturating_mul(scale), note);
            }
        }
    }
}

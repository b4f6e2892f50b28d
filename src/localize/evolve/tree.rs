//! Makes, crosses and simplifies the trees of evolved formulae.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::localize::term::Operation::{self, Add, Div, Mul, Root, Sub};
use crate::localize::term::{COUNTS, Term};

const OPERATIONS: [Operation; 5] = [Add, Sub, Mul, Div, Root];

/// The same on every CPU, which a range of `usize` is not promised to be.
fn below(count: usize, random: &mut ChaCha8Rng) -> usize {
    random.random_range(0..count as u32) as usize
}

fn operands(term: &Term) -> &[Term] {
    if let Term::Apply(_, operands) = term { operands } else { &[] }
}

pub fn size(term: &Term) -> usize {
    1 + operands(term).iter().map(size).sum::<usize>()
}

pub fn depth(term: &Term) -> usize {
    1 + operands(term).iter().map(depth).max().unwrap_or(0)
}

/// The leaves are the four counts and 1. In a full tree they all lie at `depth`.
pub fn grow(depth: usize, is_full: bool, random: &mut ChaCha8Rng) -> Term {
    if depth > 1 && (is_full || random.random_bool(0.5)) {
        let operation = OPERATIONS[below(OPERATIONS.len(), random)];
        return Term::Apply(
            operation,
            (0..operation.arity()).map(|_| grow(depth - 1, is_full, random)).collect(),
        );
    }
    Some(below(COUNTS.len() + 1, random))
        .filter(|&at| at < COUNTS.len())
        .map_or(Term::Number(1.0), Term::Count)
}

/// Each node before those under it.
fn nodes(term: &Term) -> Vec<&Term> {
    std::iter::once(term).chain(operands(term).iter().flat_map(nodes)).collect()
}

/// With `new` in place of the node at a position of [`nodes`].
fn replaced(term: &Term, position: usize, new: &Term) -> Term {
    let (Term::Apply(operation, operands), 1..) = (term, position) else { return new.clone() };
    let mut first = 1;
    let operands = operands.iter().map(|operand| {
        let start = first;
        first += size(operand);
        if (start..first).contains(&position) {
            replaced(operand, position - start, new)
        } else {
            operand.clone()
        }
    });
    Term::Apply(*operation, operands.collect())
}

pub fn branch<'a>(term: &'a Term, random: &mut ChaCha8Rng) -> &'a Term {
    nodes(term)[below(size(term), random)]
}

pub fn graft(term: &Term, branch: &Term, random: &mut ChaCha8Rng) -> Term {
    replaced(term, below(size(term), random), branch)
}

/// By rules that change no finite value.
fn simplified(term: &Term) -> Term {
    use Term::Number;
    let Term::Apply(operation, operands) = term else { return term.clone() };
    let operands: Vec<Term> = operands.iter().map(simplified).collect();
    let is_constant = operands.iter().all(|operand| matches!(operand, Number(_)));
    match (operation, operands.as_slice()) {
        (Add | Sub, [it, Number(0.0)]) | (Add, [Number(0.0), it]) => it.clone(),
        (Mul | Div, [it, Number(1.0)]) | (Mul, [Number(1.0), it]) => it.clone(),
        (Mul, [Number(0.0), _] | [_, Number(0.0)]) => Number(0.0),
        (Div, [_, Number(0.0)]) => Number(1.0),
        (Div, [a, b]) if a == b => Number(1.0),
        (Sub, [a, b]) if a == b => Number(0.0),
        _ => {
            let term = Term::Apply(*operation, operands);
            let value = term.value(&[0.0; 4]);
            if is_constant && value.is_sign_positive() && value.fract() == 0.0 { Number(value) } else { term }
        }
    }
}

/// Simplifies, and puts an operand in place of its operation wherever the result `is_as_fit`.
pub fn pruned(term: &Term, is_as_fit: impl Fn(&Term) -> bool) -> Term {
    let mut term = simplified(term);
    loop {
        let cuts = nodes(&term)
            .into_iter()
            .enumerate()
            .flat_map(|(at, node)| operands(node).iter().map(move |it| (at, it)));
        let smaller = cuts.map(|(at, operand)| simplified(&replaced(&term, at, operand))).find(&is_as_fit);
        match smaller {
            Some(smaller) => term = smaller,
            None => return term,
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::diagnostic::Sources;

    #[test]
    fn a_tree_keeps_its_values_when_simplified_and_when_read_back() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for round in 0..300 {
            let term = grow(5, round % 2 == 0, &mut random);
            let text = simplified(&term).to_string();
            let read = Term::parse(&Sources::default().add("formula", &*text)).unwrap();
            for counts in [[2.0, 1.0, 0.0, 0.0], [0.0, 1.0, 2.0, 0.0], [3.0, 2.0, 1.0, 7.0]] {
                assert_eq!(read.value(&counts), term.value(&counts), "{term} became {text}");
            }
        }
    }
}

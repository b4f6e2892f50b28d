//! The terms whose meaning is too costly to give Z3 unasked: functions, and wide products and quotients.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::function::Function;
use super::term::{Node, Term, Terms, Values};
use crate::ir::Binary;

/// A factor of up to this many bits makes a cheap circuit.
const FEW_BITS: u32 = 3;

/// So does a result or a dividend of up to this many.
const NARROW: u32 = 10;

const MOST_SIBLINGS: usize = 8;

impl Terms {
    pub fn is_opaque(&self, term: Term) -> bool {
        let width = |term: Term| self.range(term).width(self.range(term).stride.max(1));
        let ones = |term: Term| self.known(term).map(|number| number.unsigned_abs().count_ones());
        let fits = |term: Term| self.range(term).width(1) <= 64;
        match self[term] {
            Node::Call(..) => true,
            Node::Exact(_, sides) if !(fits(term) && sides.into_iter().all(fits)) => false,
            Node::Exact(Binary::Mul, sides) => {
                // A constant factor only changes the stride.
                width(term) > NARROW && sides.iter().all(|&it| ones(it).is_none() && width(it) > FEW_BITS)
            }
            Node::Exact(Binary::Div | Binary::Rem, [left, right]) => {
                self.range(left).width(1) > NARROW && ones(right) != Some(1)
            }
            _ => false,
        }
    }

    /// The nearest of `others` that apply the same operation, with the same constants, to other operands.
    pub fn siblings(&self, term: Term, others: &[Term]) -> Vec<Term> {
        let constants =
            |term: Term| self[term].operands().iter().filter_map(|&it| self.known(it)).collect_vec();
        let is_alike = |other: Term| match (&self[term], &self[other]) {
            (Node::Call(first, own), Node::Call(second, its)) => first == second && own.len() == its.len(),
            (Node::Exact(first, _), Node::Exact(second, _)) => first == second,
            _ => false,
        };
        let alike = others.iter().copied().filter(|&it| it != term && is_alike(it));
        let alike = alike.filter(|&it| constants(it) == constants(term));
        alike.k_smallest_by_key(MOST_SIBLINGS, |it| (it.index().abs_diff(term.index()), *it)).collect()
    }

    /// The ways to pair the operands of two siblings, each of which makes their results equal.
    pub fn pairings(&self, first: Term, second: Term) -> Vec<Vec<[Term; 2]>> {
        let (own, its) = (self[first].operands(), self[second].operands());
        let mut pairings = vec![own.iter().zip(its).map(|(&a, &b)| [a, b]).collect_vec()];
        if let Node::Exact(Binary::Mul, _) | Node::Call(Function::Binary(Binary::Add | Binary::Mul, _), _) =
            self[first]
        {
            pairings.push(own.iter().zip(its.iter().rev()).map(|(&a, &b)| [a, b]).collect());
        }
        pairings
    }

    /// The opaque terms by whose wrong results the `roots` differ between Z3's `answer` and the `truth`.
    pub fn culprits(&self, roots: Vec<Term>, answer: &Values, truth: &Values) -> Vec<Term> {
        let (mut open, mut seen, mut culprits) = (roots, FxHashSet::default(), Vec::new());
        while let Some(term) = open.pop() {
            if answer.get(term) == truth.get(term) || !seen.insert(term) {
                continue;
            }
            if self[term].value(|operand| answer.get(operand)).is_some_and(|it| it != answer.get(term)) {
                culprits.push(term);
            }
            match self[term] {
                Node::Choice([when, then, otherwise]) if answer.holds(when) == truth.holds(when) => {
                    open.push(if truth.holds(when) { then } else { otherwise })
                }
                ref node => open.extend(node.operands()),
            }
        }
        culprits.sort_unstable();
        culprits
    }
}

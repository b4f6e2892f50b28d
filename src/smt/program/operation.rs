//! The operations of `ir` on terms, with the results that `ir::meaning` gives them.

use super::function::{Function, is_real, not_a_number};
use super::term::{Node, Term, Terms};
use crate::ir::{Binary, IntKind, Kind, Relation, Unary};

const BIT: IntKind = IntKind { bits: 1, signed: false };

impl Terms {
    /// A truth as 0 or 1. A number stays as it is.
    pub fn counted(&mut self, term: Term) -> Term {
        let one = self.number(1);
        if self.is_truth(term) { self.choice(term, one, Term::ZERO) } else { term }
    }

    pub fn convert(&mut self, from: Kind, to: Kind, term: Term) -> Term {
        let number = self.counted(term);
        match to {
            _ if from == to => term,
            Kind::Bool => self.compare(Relation::Ne, from, number, Term::ZERO),
            Kind::Int(int) if !is_real(from) => self.wrap(int, number),
            _ => self.call(
                Function::Convert(if from == Kind::Bool { Kind::Int(BIT) } else { from }, to),
                &[number],
            ),
        }
    }

    pub fn unary(&mut self, op: Unary, kind: Kind, term: Term) -> Term {
        match (kind, op) {
            (Kind::Bool, _) => self.not(term),
            (_, Unary::Abs) => {
                let term = self.turned(kind, term).unwrap_or(term);
                let (is_negative, negated) =
                    (self.less(term, Term::ZERO), self.unary(Unary::Neg, kind, term));
                self.choice(is_negative, negated, term)
            }
            (Kind::Int(int), _) => {
                let from = self.number(-i128::from(op == Unary::Not));
                self.integers(Binary::Sub, int, from, term)
            }
            (_, Unary::Not | Unary::Neg) => {
                let (is_number, minus_zero) = (self.is_number(kind, term), self.number(-1));
                let negated = self.exact(Binary::Sub, minus_zero, term);
                self.choice(is_number, negated, term)
            }
            _ => self.call(Function::Unary(op, kind), &[term]),
        }
    }

    /// A difference the other way round, if that is the usual way, so that a distance is one term.
    fn turned(&mut self, kind: Kind, difference: Term) -> Option<Term> {
        match (&self[difference], kind) {
            (&Node::Exact(Binary::Sub, [left, right]), Kind::Int(int)) if left > right => {
                let turned = self.exact(Binary::Sub, right, left);
                self.range(turned).within(int.into()).then_some(turned)
            }
            (Node::Call(Function::Binary(Binary::Sub, _), sides), Kind::Real | Kind::Lreal)
                if sides[0] > sides[1] =>
            {
                Some(self.binary(Binary::Sub, kind, sides[1], sides[0]))
            }
            _ => None,
        }
    }

    pub fn binary(&mut self, op: Binary, kind: Kind, left: Term, right: Term) -> Term {
        match (kind, op) {
            (Kind::Bool, Binary::And) => self.and(left, right),
            (Kind::Bool, Binary::Or) => self.or(left, right),
            (Kind::Bool, Binary::Xor) => self.xor(left, right),
            (Kind::Bool, _) => {
                let (left, right) = (self.counted(left), self.counted(right));
                let result = self.integers(op, BIT, left, right);
                self.differ(result, Term::ZERO)
            }
            (Kind::Int(int), _) => self.integers(op, int, left, right),
            (_, Binary::Add | Binary::Mul) => {
                self.call(Function::Binary(op, kind), &[left.min(right), left.max(right)])
            }
            _ => self.call(Function::Binary(op, kind), &[left, right]),
        }
    }

    fn integers(&mut self, op: Binary, kind: IntKind, left: Term, right: Term) -> Term {
        let result = match op {
            Binary::Shl | Binary::Shr | Binary::Rol | Binary::Ror => {
                let unsigned = IntKind { signed: false, ..kind };
                let (bits, count) = (self.wrap(unsigned, left), self.wrap(unsigned, right));
                self.shift(op, unsigned, bits, count)
            }
            Binary::Pow | Binary::Atan2 => Term::ZERO,
            // The low bits are the same, and the product of two ULINTs would be too large.
            Binary::Mul => {
                let (left, right) = (self.wrap(IntKind::LONG, left), self.wrap(IntKind::LONG, right));
                self.exact(op, left, right)
            }
            _ => self.exact(op, left, right),
        };
        self.wrap(kind, result)
    }

    /// Each bit of the count moves the bits by a power of two. Every width is one, too.
    fn shift(&mut self, op: Binary, kind: IntKind, mut bits: Term, count: Term) -> Term {
        let width = u32::from(kind.bits);
        for index in 0..width.ilog2() {
            let (left, right) = match op {
                Binary::Shl => (Some(1 << index), None),
                Binary::Shr => (None, Some(1 << index)),
                Binary::Rol => (Some(1 << index), Some(width - (1 << index))),
                _ => (Some(width - (1 << index)), Some(1 << index)),
            };
            let signed = self.wrap(IntKind::LONG, bits);
            let high = left.map_or(Term::ZERO, |by| self.exact_with(Binary::Mul, signed, 1 << by));
            let low = right.map_or(Term::ZERO, |by| self.exact_with(Binary::Div, bits, 1 << by));
            let high = self.wrap(kind, high);
            let (moves, moved) = (self.bit(count, index), self.exact(Binary::Or, high, low));
            bits = self.choice(moves, moved, bits);
        }
        let width = self.number(width.into());
        let keeps =
            if matches!(op, Binary::Shl | Binary::Shr) { self.less(count, width) } else { Term::TRUE };
        self.choice(keeps, bits, Term::ZERO)
    }

    fn is_number(&mut self, kind: Kind, real: Term) -> Term {
        let not_a_number = self.number(not_a_number(kind));
        self.less(real, not_a_number)
    }

    pub fn compare(&mut self, relation: Relation, kind: Kind, left: Term, right: Term) -> Term {
        let (mut left, mut right, mut ordered) = (self.counted(left), self.counted(right), Term::TRUE);
        if is_real(kind) {
            let numbers = [left, right].map(|side| self.is_number(kind, side));
            ordered = self.all(numbers);
            // Next to any other constant, the two zeros are on the same side already.
            if [left, right].iter().all(|&side| matches!(self.known(side), None | Some(-1 | 0))) {
                [left, right] = [left, right].map(|side| {
                    let is_minus_zero = self.is(side, -1);
                    self.choice(is_minus_zero, Term::ZERO, side)
                });
            }
        }
        let holds = match relation {
            Relation::Eq | Relation::Ne => self.equal(left, right),
            Relation::Lt => self.less(left, right),
            Relation::Le => self.at_most(left, right),
        };
        let holds = self.and(ordered, holds);
        if relation == Relation::Ne { self.not(holds) } else { holds }
    }
}

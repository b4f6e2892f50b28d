//! Formulas as Z3 terms, with the meaning that [`crate::cover::Formula`] gives them.

use std::collections::BTreeMap;

use z3::ast::Bool;

use super::number::{Number, Theory};
use super::variable::{Variable, bit_of};
use crate::cover::{Arithmetic, Formula, Relation, Term};

pub struct Encoder<'a> {
    pub variables: &'a [Variable],
    theory: Theory,
    /// By column.
    pub unknowns: BTreeMap<usize, Number>,
}

impl<'a> Encoder<'a> {
    /// Formulas may name only these columns.
    pub fn new(variables: &'a [Variable], columns: &[usize], theory: Theory) -> Self {
        let unknown = |&column: &usize| (column, theory.unknown(variables[column].bounds()));
        Self { variables, theory, unknowns: columns.iter().map(unknown).collect() }
    }

    pub fn bounds(&self) -> impl Iterator<Item = Bool> {
        self.unknowns.keys().map(|&column| self.within(column, self.variables[column].bounds()))
    }

    pub fn within(&self, column: usize, (low, high): (i128, i128)) -> Bool {
        let compared = |relation, end| self.unknowns[&column].compare(relation, &self.theory.constant(end));
        Bool::and(&[compared(Relation::Ge, low), compared(Relation::Le, high)])
    }

    pub fn formula(&self, formula: &Formula) -> Bool {
        let each = |parts: &[Formula]| parts.iter().map(|part| self.formula(part)).collect::<Vec<_>>();
        match formula {
            Formula::Const(truth) => Bool::from_bool(*truth),
            Formula::In { column, allowed } => {
                let (mut runs, mut start) = (Vec::new(), 0);
                for run in allowed.chunk_by(bool::eq) {
                    let end = start + run.len() as i128;
                    runs.extend(run[0].then(|| self.within(*column, (start, end - 1))));
                    start = end;
                }
                Bool::or(&runs)
            }
            Formula::Not(inner) => self.formula(inner).not(),
            Formula::And(parts) => Bool::and(&each(parts)),
            Formula::Or(parts) => Bool::or(&each(parts)),
            Formula::Xor(left, right) => self.formula(left).xor(self.formula(right)),
            Formula::Compare(relation, left, right) => {
                let mut conditions = Vec::new();
                let (left, right) = (self.term(left, &mut conditions), self.term(right, &mut conditions));
                conditions.push(left.compare(*relation, &right));
                Bool::and(&conditions)
            }
        }
    }

    /// Adds to `defined` that no divisor is zero.
    fn term(&self, term: &Term, defined: &mut Vec<Bool>) -> Number {
        let bit = bit_of(term, self.variables).and_then(|(column, index)| self.unknowns[&column].bit(index));
        bit.unwrap_or_else(|| match term {
            Term::Const(number) => self.theory.constant(*number),
            Term::Lookup { column, values } => match self.variables[*column] {
                Variable::Range(..) => self.unknowns[column].clone(),
                Variable::Listed(_) => self.lookup(&self.unknowns[column], 0, values),
            },
            Term::Binary(operator, left, right) => {
                let (left, right) = (self.term(left, defined), self.term(right, defined));
                if matches!(operator, Arithmetic::Div | Arithmetic::Rem) {
                    defined.push(right.compare(Relation::Ne, &self.theory.constant(0)));
                }
                left.apply(*operator, &right)
            }
        })
    }

    /// `values[level - first]`: by halving, or among integers as a line where they are evenly spaced.
    fn lookup(&self, level: &Number, first: usize, values: &[i128]) -> Number {
        let constant = |number| self.theory.constant(number);
        let start = constant(values.first().copied().unwrap_or(0));
        let mut slopes = values.windows(2).map(|pair| pair[1].checked_sub(pair[0]));
        match slopes.next() {
            None => start,
            Some(Some(slope))
                if self.theory == Theory::Integers && slopes.all(|other| other == Some(slope)) =>
            {
                let steps = level.apply(Arithmetic::Sub, &constant(first as i128));
                start.apply(Arithmetic::Add, &constant(slope).apply(Arithmetic::Mul, &steps))
            }
            Some(_) => {
                let (low, high) = values.split_at(values.len() / 2);
                let middle = first + low.len();
                let is_low = level.compare(Relation::Lt, &constant(middle as i128));
                self.lookup(level, first, low).choose(&is_low, &self.lookup(level, middle, high))
            }
        }
    }
}

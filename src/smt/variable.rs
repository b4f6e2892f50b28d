//! Formulas over columns that may be whole ranges, and what can be said of them without Z3.

use std::collections::BTreeMap;

use super::number::Theory;
use crate::cover::{Arithmetic, Formula, Term};

/// A term with this many two-valued columns is taken for a word that is summed from its bits.
const WORD_BITS: usize = 8;

/// What a column of a formula may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    /// The level of one of this many values.
    Listed(usize),
    /// Any whole number from the first to the second. A lookup in this column stands for that number.
    Range(i128, i128),
}

/// The number or level in each column.
pub type Row = BTreeMap<usize, i128>;

impl Variable {
    pub(super) fn bounds(self) -> (i128, i128) {
        match self {
            Self::Listed(count) => (0, count as i128 - 1),
            Self::Range(low, high) => (low, high),
        }
    }
}

/// As [`Formula::holds`]. The row has every column that the formula names.
pub fn holds(formula: &Formula, variables: &[Variable], row: &Row) -> bool {
    let of = |part| holds(part, variables, row);
    match formula {
        Formula::Const(truth) => *truth,
        Formula::In { column, allowed } => allowed[row[column] as usize],
        Formula::Not(inner) => !of(inner),
        Formula::And(parts) => parts.iter().all(of),
        Formula::Or(parts) => parts.iter().any(of),
        Formula::Xor(left, right) => of(left) != of(right),
        Formula::Compare(relation, left, right) => {
            let sides = value(left, variables, row).zip(value(right, variables, row));
            sides.is_some_and(|(left, right)| relation.holds(left, right))
        }
    }
}

fn value(term: &Term, variables: &[Variable], row: &Row) -> Option<i128> {
    match term {
        Term::Const(number) => Some(*number),
        Term::Lookup { column, values } => Some(match variables[*column] {
            Variable::Listed(_) => values[row[column] as usize],
            Variable::Range(..) => row[column],
        }),
        Term::Binary(operator, left, right) => {
            operator.apply(value(left, variables, row)?, value(right, variables, row)?)
        }
    }
}

/// The column and index of the bit of a range that a term works out: `x / 2^index MOD 2`, with
/// `x + 2^64` in place of an `x` that can be negative.
pub fn bit_of(term: &Term, variables: &[Variable]) -> Option<(usize, u32)> {
    fn with_constant(term: &Term, wanted: Arithmetic) -> Option<(&Term, i128)> {
        match term {
            Term::Binary(operator, left, right) if *operator == wanted => match **right {
                Term::Const(number) => Some((left, number)),
                _ => None,
            },
            _ => None,
        }
    }
    let (shifted, 2) = with_constant(term, Arithmetic::Rem)? else { return None };
    let (raised, divisor) = with_constant(shifted, Arithmetic::Div).unwrap_or((shifted, 1));
    let (&Term::Lookup { column, .. }, offset) =
        with_constant(raised, Arithmetic::Add).unwrap_or((raised, 0))
    else {
        return None;
    };
    let index = u64::try_from(divisor).ok().filter(|divisor| divisor.is_power_of_two())?.ilog2();
    let is_exact = matches!(variables[column], Variable::Range(low, _) if low >= -offset.max(0));
    (is_exact && [0, 1 << 64].contains(&offset)).then_some((column, index))
}

/// Calls `visit` on each comparison, from left to right.
pub fn comparisons<'f>(formula: &'f Formula, visit: &mut impl FnMut(&'f Formula, [&'f Term; 2])) {
    match formula {
        Formula::Const(_) | Formula::In { .. } => {}
        Formula::Not(inner) => comparisons(inner, visit),
        Formula::And(parts) | Formula::Or(parts) => parts.iter().for_each(|part| comparisons(part, visit)),
        Formula::Xor(left, right) => [left, right].into_iter().for_each(|part| comparisons(part, visit)),
        Formula::Compare(_, left, right) => visit(formula, [left, right]),
    }
}

impl Theory {
    pub fn fitting<'f>(formulas: impl IntoIterator<Item = &'f Formula>, variables: &[Variable]) -> Self {
        fn bits(term: &Term, variables: &[Variable]) -> usize {
            match term {
                _ if bit_of(term, variables).is_some() => WORD_BITS,
                Term::Const(_) => 0,
                Term::Lookup { column, .. } => usize::from(variables[*column] == Variable::Listed(2)),
                Term::Binary(_, left, right) => bits(left, variables) + bits(right, variables),
            }
        }
        let mut has_bits = false;
        for formula in formulas {
            comparisons(formula, &mut |_, sides| {
                has_bits |= sides.into_iter().any(|side| bits(side, variables) >= WORD_BITS);
            });
        }
        if has_bits { Self::BitVectors } else { Self::Integers }
    }
}

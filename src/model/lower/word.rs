//! Words as lists of conditions, one for each bit from bit 0 up. Missing high bits are zero.

use super::logic::{all, any, not, xor};
use super::number::{Fault, Whole};
use crate::cover::{Arithmetic, Formula, Relation};

pub type Bits = Vec<Formula>;

pub fn constant(value: u64) -> Bits {
    (0..u64::BITS - value.leading_zeros()).map(|bit| Formula::Const(value >> bit & 1 == 1)).collect()
}

pub fn zip(left: Bits, right: Bits) -> impl Iterator<Item = (Formula, Formula)> {
    let zero = || Formula::Const(false);
    itertools::Itertools::zip_longest(left.into_iter(), right).map(move |pair| pair.or_else(zero, zero))
}

/// As logic, which stays small where a sum of 32 bits would not.
pub fn compare(relation: Relation, left: Bits, right: Bits) -> Formula {
    match relation {
        Relation::Eq => not(compare(Relation::Ne, left, right)),
        Relation::Ne => any(zip(left, right).map(|(left, right)| xor(left, right))),
        Relation::Gt => compare(Relation::Lt, right, left),
        Relation::Ge => not(compare(Relation::Lt, left, right)),
        Relation::Le => not(compare(Relation::Lt, right, left)),
        Relation::Lt => zip(left, right).fold(Formula::Const(false), |less_below, (left, right)| {
            let clear = not(left);
            any([all([clear.clone(), right.clone()]), all([any([clear, right]), less_below])])
        }),
    }
}

pub fn number(bits: Bits) -> Result<Whole, Fault> {
    bits.into_iter().enumerate().try_fold(Whole::constant(0), |sum, (index, bit)| {
        sum.apply(Arithmetic::Add, digit(bit)?.apply(Arithmetic::Mul, Whole::constant(1 << index))?)
    })
}

/// Bit `index` of a number, in two's complement.
pub fn bit_of(number: Whole, signed: bool, index: u32) -> Result<Formula, Fault> {
    let digit = number
        .apply(Arithmetic::Add, Whole::constant(i128::from(signed) << 64))?
        .apply(Arithmetic::Div, Whole::constant(1 << index))?
        .apply(Arithmetic::Rem, Whole::constant(2))?;
    Ok(Formula::Compare(Relation::Eq, digit.into_term(), Whole::constant(1).into_term()))
}

/// 1 where the bit is set, else 0.
fn digit(bit: Formula) -> Result<Whole, Fault> {
    let flipped = |digit| Whole::constant(1).apply(Arithmetic::Sub, digit);
    let product = |bits: Bits| {
        bits.into_iter()
            .try_fold(Whole::constant(1), |product, bit| product.apply(Arithmetic::Mul, digit(bit)?))
    };
    match bit {
        Formula::Const(set) => Ok(Whole::constant(set.into())),
        Formula::In { column, allowed } => {
            Ok(Whole::lookup(column, allowed.into_iter().map(i128::from).collect()))
        }
        // Only `bit_of` puts a comparison in a word.
        Formula::Compare(_, digit, _) => Ok(Whole::bit(digit)),
        Formula::Not(inner) => flipped(digit(*inner)?),
        Formula::And(bits) => product(bits),
        Formula::Or(bits) => flipped(product(bits.into_iter().map(not).collect())?),
        Formula::Xor(left, right) => {
            digit(*left)?.apply(Arithmetic::Add, digit(*right)?)?.apply(Arithmetic::Rem, Whole::constant(2))
        }
    }
}

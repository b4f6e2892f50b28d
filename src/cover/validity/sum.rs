//! A comparison, judged while only its first columns have values.
//!
//! Intervals settle it early, and a state tells which choices leave the same question open.
//! Sums are kept modulo 2^128: regrouping them may overflow, but their true value never does.

use crate::cover::{Arithmetic, Level, Relation, Term};

pub struct Comparison {
    relation: Relation,
    left: Sum,
    right: Sum,
}

#[derive(Default)]
struct Sum {
    constant: i128,
    tables: Vec<Table>,
    products: Vec<Product>,
}

/// What one column adds to a sum.
struct Table {
    place: usize,
    values: Vec<i128>,
    range: Range,
}

/// A product, quotient or remainder within a sum.
struct Product {
    factor: i128,
    operator: Arithmetic,
    left: Sum,
    right: Sum,
    /// It is known once this many columns have values.
    needs: usize,
    /// Set for the remainder of a number that is never negative by a constant.
    modulus: Option<i128>,
}

#[derive(Clone, Copy, PartialEq)]
struct Range {
    low: i128,
    high: i128,
}

/// What can be said of a term that may have columns without a value.
#[derive(Clone, Copy, PartialEq)]
enum Bound {
    Within(Range),
    DividesByZero,
    Unknown,
}

impl Comparison {
    /// `columns` lists those of both terms, in the order in which they get values.
    pub fn new(relation: Relation, left: &Term, right: &Term, columns: &[usize]) -> Self {
        Self { relation, left: Sum::of(left, columns), right: Sum::of(right, columns) }
    }

    /// The outcome, if it no longer depends on the other columns. Never `None` once all have values.
    pub fn verdict(&self, chosen: &[Level]) -> Option<bool> {
        let (left, right) = match (self.left.bound(chosen), self.right.bound(chosen)) {
            (Bound::DividesByZero, _) | (_, Bound::DividesByZero) => return Some(false),
            (Bound::Within(left), Bound::Within(right)) => (left, right),
            _ => return None,
        };
        let (least, most) = (left.low.cmp(&right.high) as i8, left.high.cmp(&right.low) as i8);
        let first = self.relation.holds(least, 0);
        (least..=most).all(|sign| self.relation.holds(sign, 0) == first).then_some(first)
    }

    /// Choices with equal states, and no verdict yet, have the same outcome for all further values.
    pub fn state(&self, chosen: &[Level]) -> Vec<i128> {
        let mut state = vec![chosen.len() as i128];
        let (left, right) = (self.left.state(chosen, &mut state), self.right.state(chosen, &mut state));
        state.extend([left.wrapping_sub(right), i128::from(left < right)]);
        state
    }
}

impl Sum {
    fn of(term: &Term, columns: &[usize]) -> Self {
        let mut sum = Self::default();
        sum.add(term, 1, columns);
        for table in &mut sum.tables {
            table.range = Range::around(table.values.iter().copied());
        }
        sum
    }

    fn add(&mut self, term: &Term, factor: i128, columns: &[usize]) {
        match term {
            Term::Const(value) => self.constant = self.constant.wrapping_add(value.wrapping_mul(factor)),
            Term::Lookup { column, values } => {
                let place = columns.iter().take_while(|other| *other != column).count();
                let at = self.tables.iter().take_while(|table| table.place != place).count();
                if at == self.tables.len() {
                    self.tables.push(Table { place, values: vec![0; values.len()], range: Range::point(0) });
                }
                for (total, value) in self.tables[at].values.iter_mut().zip(values) {
                    *total = total.wrapping_add(value.wrapping_mul(factor));
                }
            }
            Term::Binary(operator, left, right) => match (operator, &**left, &**right) {
                (Arithmetic::Add | Arithmetic::Sub, ..) => {
                    self.add(left, factor, columns);
                    let negated = *operator == Arithmetic::Sub;
                    self.add(right, if negated { factor.wrapping_neg() } else { factor }, columns);
                }
                (Arithmetic::Mul, Term::Const(scale), other)
                | (Arithmetic::Mul, other, Term::Const(scale)) => {
                    self.add(other, factor.wrapping_mul(*scale), columns);
                }
                (.., divisor) => {
                    let (left, right) = (Self::of(left, columns), Self::of(right, columns));
                    let modulus = match (operator, divisor, left.bound(&[])) {
                        (
                            Arithmetic::Rem,
                            &Term::Const(modulus @ 1..),
                            Bound::Within(Range { low: 0.., .. }),
                        ) => Some(modulus),
                        _ => None,
                    };
                    let needs = left.needs().max(right.needs());
                    self.products.push(Product { factor, operator: *operator, left, right, needs, modulus });
                }
            },
        }
    }

    fn needs(&self) -> usize {
        let tables = self.tables.iter().map(|table| table.place + 1);
        tables.chain(self.products.iter().map(|product| product.needs)).max().unwrap_or(0)
    }

    fn bound(&self, chosen: &[Level]) -> Bound {
        let mut total = Some(Range::point(self.constant));
        for table in &self.tables {
            let known = chosen.get(table.place).map(|&value| Range::point(table.values[usize::from(value)]));
            total = total.and_then(|total| total.plus(known.unwrap_or(table.range)));
        }
        for product in &self.products {
            total = match product.bound(chosen) {
                Bound::Within(range) => total.and_then(|total| total.plus(range)),
                Bound::DividesByZero => return Bound::DividesByZero,
                Bound::Unknown => None,
            };
        }
        match total {
            Some(range) => Bound::Within(range),
            None if chosen.len() >= self.needs() => {
                Bound::Within(Range::point(self.state(chosen, &mut vec![])))
            }
            None => Bound::Unknown,
        }
    }

    /// Returns the part that is known, and notes the state of each unfinished product.
    fn state(&self, chosen: &[Level], state: &mut Vec<i128>) -> i128 {
        let tables = self.tables.iter();
        let known = tables.filter_map(|table| Some(table.values[usize::from(*chosen.get(table.place)?)]));
        let mut total = known.fold(self.constant, i128::wrapping_add);
        for product in &self.products {
            let (left, right) = (product.left.state(chosen, state), product.right.state(chosen, state));
            if product.needs <= chosen.len() {
                let value = product.operator.apply(left, right).unwrap_or(0);
                total = total.wrapping_add(value.wrapping_mul(product.factor));
            } else {
                state.extend([product.modulus.map_or(left, |modulus| left.rem_euclid(modulus)), right]);
            }
        }
        total
    }
}

impl Product {
    fn bound(&self, chosen: &[Level]) -> Bound {
        let divides = self.operator != Arithmetic::Mul;
        let (left, right) = match (self.left.bound(chosen), self.right.bound(chosen)) {
            (Bound::DividesByZero, _) | (_, Bound::DividesByZero) => return Bound::DividesByZero,
            (_, Bound::Within(right)) if divides && right == Range::point(0) => return Bound::DividesByZero,
            (Bound::Within(left), Bound::Within(right)) => (left, right),
            _ => return Bound::Unknown,
        };
        if divides && right.low <= 0 && right.high >= 0 {
            return Bound::Unknown;
        }
        let exact = left.low == left.high && right.low == right.high;
        let range = if self.operator == Arithmetic::Rem && !exact {
            let largest = right.low.saturating_abs().max(right.high.saturating_abs()) - 1;
            Some(Range { low: left.low.clamp(-largest, 0), high: left.high.clamp(0, largest) })
        } else {
            left.corners(self.operator, right)
        };
        let scaled = range.and_then(|range| range.corners(Arithmetic::Mul, Range::point(self.factor)));
        scaled.map_or(Bound::Unknown, Bound::Within)
    }
}

impl Range {
    fn point(value: i128) -> Self {
        Self { low: value, high: value }
    }

    fn around(values: impl Iterator<Item = i128> + Clone) -> Self {
        Self { low: values.clone().min().unwrap_or(0), high: values.max().unwrap_or(0) }
    }

    fn plus(self, other: Self) -> Option<Self> {
        Some(Self { low: self.low.checked_add(other.low)?, high: self.high.checked_add(other.high)? })
    }

    fn corners(self, operator: Arithmetic, other: Self) -> Option<Self> {
        let corners = [
            operator.apply(self.low, other.low)?,
            operator.apply(self.low, other.high)?,
            operator.apply(self.high, other.low)?,
            operator.apply(self.high, other.high)?,
        ];
        Some(Self::around(corners.into_iter()))
    }
}

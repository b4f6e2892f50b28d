//! Exact arithmetic on integers, decimals and times, as fractions of whole terms.
//!
//! Invariant: no term can leave the range of `i128`. What could is refused.

use super::logic::{all, any, not};
use crate::cover::{Arithmetic, Formula, Relation, Term};
use crate::iec::Class;

const MAX_CASES: usize = 256;
const MAX_NODES: usize = 20_000;

/// Leaves room for the difference of the two sides of a comparison.
const MAX_MAGNITUDE: u128 = 1 << 125;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Overflow,
    TooLarge,
    Mismatch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Integer,
    Real,
    /// In nanoseconds.
    Time(Class),
}

/// A term, with bounds on its value and on its size.
#[derive(Clone)]
pub struct Whole {
    term: Term,
    magnitude: u128,
    nodes: usize,
}

/// The value of the case whose guard holds. After a division by zero none does.
#[derive(Clone)]
pub struct Number {
    pub kind: Kind,
    cases: Vec<Case>,
}

#[derive(Clone)]
struct Case {
    guard: Formula,
    /// At most the number of nodes in `guard`.
    guard_nodes: usize,
    top: Whole,
    /// Above zero wherever the guard holds.
    bottom: Whole,
}

impl Whole {
    pub fn constant(value: i128) -> Self {
        Self { term: Term::Const(value), magnitude: value.unsigned_abs(), nodes: 1 }
    }

    pub fn lookup(column: usize, values: Vec<i128>) -> Self {
        let magnitude = values.iter().map(|value| value.unsigned_abs()).max().unwrap_or(0);
        Self { term: Term::Lookup { column, values }, magnitude, nodes: 1 }
    }

    /// A term that is known to be 0 or 1.
    pub fn bit(term: Term) -> Self {
        Self { term, magnitude: 1, nodes: 1 }
    }

    pub fn into_term(self) -> Term {
        self.term
    }

    pub fn apply(self, operator: Arithmetic, other: Self) -> Result<Self, Fault> {
        let magnitude = match operator {
            Arithmetic::Add | Arithmetic::Sub => self.magnitude.saturating_add(other.magnitude),
            Arithmetic::Mul => self.magnitude.saturating_mul(other.magnitude),
            Arithmetic::Div => self.magnitude / other.known().map_or(1, |by| by.unsigned_abs().max(1)),
            Arithmetic::Rem => self.magnitude.min(other.magnitude),
        };
        let nodes = self.nodes + other.nodes + 1;
        if magnitude.max(self.magnitude).max(other.magnitude) > MAX_MAGNITUDE {
            return Err(Fault::Overflow);
        } else if nodes > MAX_NODES {
            return Err(Fault::TooLarge);
        }
        let folded = self.known().zip(other.known()).and_then(|(left, right)| operator.apply(left, right));
        Ok(match (folded, operator, self.known(), other.known()) {
            (Some(value), ..) => Self::constant(value),
            (_, Arithmetic::Add | Arithmetic::Sub, _, Some(0)) => self,
            (_, Arithmetic::Mul | Arithmetic::Div, _, Some(1)) => self,
            (_, Arithmetic::Add, Some(0), _) | (_, Arithmetic::Mul, Some(1), _) => other,
            _ => Self { term: Term::Binary(operator, self.term.into(), other.term.into()), magnitude, nodes },
        })
    }

    fn known(&self) -> Option<i128> {
        if let Term::Const(value) = self.term { Some(value) } else { None }
    }

    fn times(&self, other: &Self) -> Result<Self, Fault> {
        self.clone().apply(Arithmetic::Mul, other.clone())
    }

    fn negated(self) -> Result<Self, Fault> {
        Self::constant(0).apply(Arithmetic::Sub, self)
    }

    fn compare(self, relation: Relation, other: Self) -> Formula {
        match self.known().zip(other.known()) {
            Some((left, right)) => Formula::Const(relation.holds(left, right)),
            None => Formula::Compare(relation, self.term, other.term),
        }
    }
}

impl Case {
    /// Both tops over one bottom.
    fn align(&self, other: &Self) -> Result<[Whole; 3], Fault> {
        let (own, others) = match self.bottom.known().zip(other.bottom.known()) {
            Some((own, others)) => {
                let shared = greatest_common_divisor(own, others);
                (Whole::constant(own / shared), Whole::constant(others / shared))
            }
            None => (self.bottom.clone(), other.bottom.clone()),
        };
        Ok([self.top.times(&others)?, other.top.times(&own)?, self.bottom.times(&others)?])
    }

    /// A case that holds where both of these do, and `also`, which compares their parts.
    fn with(&self, other: &Self, also: Formula, top: Whole, bottom: Whole) -> Result<Self, Fault> {
        let parts = [&self.top, &self.bottom, &other.top, &other.bottom];
        let added = if also == Formula::Const(true) { 0 } else { parts.iter().map(|part| part.nodes).sum() };
        let guard_nodes = self.guard_nodes + other.guard_nodes + added;
        if guard_nodes > MAX_NODES {
            return Err(Fault::TooLarge);
        }
        Ok(Self { guard: all([self.guard.clone(), other.guard.clone(), also]), guard_nodes, top, bottom })
    }

    fn apply(&self, operator: Arithmetic, other: &Self, kind: Kind) -> Result<Vec<Self>, Fault> {
        let (top, bottom) = match operator {
            Arithmetic::Mul => (self.top.times(&other.top)?, self.bottom.times(&other.bottom)?),
            Arithmetic::Div if kind != Kind::Integer => {
                let [top, bottom, _] = self.align(other)?;
                let sign = |relation| other.top.clone().compare(relation, Whole::constant(0));
                let above = self.with(other, sign(Relation::Gt), top.clone(), bottom.clone())?;
                return Ok(vec![
                    above,
                    self.with(other, sign(Relation::Lt), top.negated()?, bottom.negated()?)?,
                ]);
            }
            _ => {
                let [left, right, bottom] = self.align(other)?;
                (left.apply(operator, right)?, bottom)
            }
        };
        Ok(vec![self.with(other, Formula::Const(true), top, bottom)?])
    }
}

impl Number {
    pub fn whole(kind: Kind, top: Whole) -> Self {
        let case = Case { guard: Formula::Const(true), guard_nodes: 0, top, bottom: Whole::constant(1) };
        Self { kind, cases: vec![case] }
    }

    /// 1 where the condition holds, else 0.
    pub fn truth(condition: Formula) -> Self {
        if let Formula::In { column, allowed } = condition {
            return Self::whole(
                Kind::Integer,
                Whole::lookup(column, allowed.into_iter().map(i128::from).collect()),
            );
        }
        let guard_nodes = nodes(&condition);
        let case =
            |(guard, top)| Case { guard, guard_nodes, top: Whole::constant(top), bottom: Whole::constant(1) };
        Self { kind: Kind::Integer, cases: [(condition.clone(), 1), (not(condition), 0)].map(case).into() }
    }

    /// `digits` × 10 ^ `exponent`.
    pub fn decimal(digits: Whole, exponent: i32) -> Result<Self, Fault> {
        let power = Whole::constant(10i128.checked_pow(exponent.unsigned_abs()).ok_or(Fault::Overflow)?);
        let operator = if exponent < 0 { Arithmetic::Div } else { Arithmetic::Mul };
        Self::whole(Kind::Real, digits).apply(operator, &Self::whole(Kind::Real, power))
    }

    pub fn apply(&self, operator: Arithmetic, other: &Self) -> Result<Self, Fault> {
        let kind = result_kind(operator, self.kind, other.kind).ok_or(Fault::Mismatch)?;
        self.combine(other, kind, |left, right| left.apply(operator, right, kind))
    }

    pub fn negated(&self) -> Result<Self, Fault> {
        Self::whole(self.kind, Whole::constant(0))
            .apply(Arithmetic::Sub, self)
            .and_then(|negated| (negated.kind == self.kind).then_some(negated).ok_or(Fault::Mismatch))
    }

    /// The lesser or the greater of the two.
    pub fn extreme(&self, other: &Self, greater: bool) -> Result<Self, Fault> {
        let kind = common_kind(self.kind, other.kind).ok_or(Fault::Mismatch)?;
        self.combine(other, kind, |left, right| {
            let [first, second, _] = left.align(right)?;
            let (high, low) = if greater { (left, right) } else { (right, left) };
            [(Relation::Ge, high), (Relation::Lt, low)]
                .into_iter()
                .map(|(relation, chosen)| {
                    let guard = first.clone().compare(relation, second.clone());
                    left.with(right, guard, chosen.top.clone(), chosen.bottom.clone())
                })
                .collect()
        })
    }

    pub fn compare(&self, relation: Relation, other: &Self) -> Result<Formula, Fault> {
        let kind = common_kind(self.kind, other.kind).ok_or(Fault::Mismatch)?;
        let holding = self.combine(other, kind, |left, right| {
            let [first, second, bottom] = left.align(right)?;
            Ok(vec![left.with(right, first.compare(relation, second), Whole::constant(0), bottom)?])
        })?;
        Ok(any(holding.cases.into_iter().map(|case| case.guard)))
    }

    fn combine(
        &self,
        other: &Self,
        kind: Kind,
        each: impl Fn(&Case, &Case) -> Result<Vec<Case>, Fault>,
    ) -> Result<Self, Fault> {
        if self.cases.len() * other.cases.len() > MAX_CASES {
            return Err(Fault::TooLarge);
        }
        let mut cases = Vec::new();
        for (left, right) in itertools::iproduct!(&self.cases, &other.cases) {
            cases.extend(each(left, right)?.into_iter().filter(|case| case.guard != Formula::Const(false)));
        }
        Ok(Self { kind, cases })
    }
}

pub fn common_kind(left: Kind, right: Kind) -> Option<Kind> {
    match (left, right) {
        _ if left == right => Some(left),
        (Kind::Integer | Kind::Real, Kind::Integer | Kind::Real) => Some(Kind::Real),
        _ => None,
    }
}

fn result_kind(operator: Arithmetic, left: Kind, right: Kind) -> Option<Kind> {
    use Arithmetic::{Add, Div, Mul, Rem, Sub};
    const DURATION: Kind = Kind::Time(Class::Duration);
    match (operator, left, right) {
        (_, Kind::Integer, Kind::Integer) => Some(Kind::Integer),
        (Add | Sub | Rem, DURATION, DURATION) => Some(DURATION),
        (Rem, ..) => None,
        (Add | Sub, Kind::Time(_), DURATION) => Some(left),
        (Sub, Kind::Time(_), _) if left == right => Some(DURATION),
        (Mul | Div, DURATION, Kind::Integer | Kind::Real) => Some(DURATION),
        (Mul, Kind::Integer | Kind::Real, DURATION) => Some(DURATION),
        (_, Kind::Time(_), _) | (_, _, Kind::Time(_)) => None,
        _ => Some(Kind::Real),
    }
}

fn nodes(formula: &Formula) -> usize {
    fn of_term(term: &Term) -> usize {
        if let Term::Binary(_, left, right) = term { 1 + of_term(left) + of_term(right) } else { 1 }
    }
    1 + match formula {
        Formula::Const(_) | Formula::In { .. } => 0,
        Formula::Not(inner) => nodes(inner),
        Formula::And(parts) | Formula::Or(parts) => parts.iter().map(nodes).sum(),
        Formula::Xor(left, right) => nodes(left) + nodes(right),
        Formula::Compare(_, left, right) => of_term(left) + of_term(right),
    }
}

fn greatest_common_divisor(left: i128, right: i128) -> i128 {
    if right == 0 { left.abs().max(1) } else { greatest_common_divisor(right, left % right) }
}

//! Constraints on a row, over value indices, and what they mean.
//!
//! Arithmetic is exact. Division truncates towards zero, and a comparison that divides by zero is false.
//! Whoever builds a formula makes sure that no term can leave the range of `i128`.

use super::problem::Level;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Formula {
    Const(bool),
    /// Holds when `allowed[value of the column]`.
    In {
        column: usize,
        allowed: Vec<bool>,
    },
    Not(Box<Formula>),
    And(Vec<Formula>),
    Or(Vec<Formula>),
    Xor(Box<Formula>, Box<Formula>),
    Compare(Relation, Term, Term),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    Const(i128),
    /// The number `values[value of the column]`.
    Lookup {
        column: usize,
        values: Vec<i128>,
    },
    Binary(Arithmetic, Box<Term>, Box<Term>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
}

impl Formula {
    /// Whether a row with no `FREE` cell satisfies the formula.
    pub fn holds(&self, row: &[Level]) -> bool {
        match self {
            Self::Const(value) => *value,
            Self::In { column, allowed } => allowed[usize::from(row[*column])],
            Self::Not(inner) => !inner.holds(row),
            Self::And(parts) => parts.iter().all(|part| part.holds(row)),
            Self::Or(parts) => parts.iter().any(|part| part.holds(row)),
            Self::Xor(left, right) => left.holds(row) != right.holds(row),
            Self::Compare(relation, left, right) => {
                left.value(row).zip(right.value(row)).is_some_and(|(left, right)| relation.holds(left, right))
            }
        }
    }

    /// The columns that the formula names, ascending and without repeats.
    pub fn columns(&self) -> Vec<usize> {
        let mut columns = Vec::new();
        self.collect_columns(&mut columns);
        columns.sort_unstable();
        columns.dedup();
        columns
    }

    fn collect_columns(&self, columns: &mut Vec<usize>) {
        match self {
            Self::Const(_) => {}
            Self::In { column, .. } => columns.push(*column),
            Self::Not(inner) => inner.collect_columns(columns),
            Self::And(parts) | Self::Or(parts) => parts.iter().for_each(|part| part.collect_columns(columns)),
            Self::Xor(left, right) => [left, right].iter().for_each(|part| part.collect_columns(columns)),
            Self::Compare(_, left, right) => {
                [left, right].iter().for_each(|term| term.collect_columns(columns))
            }
        }
    }
}

impl Term {
    fn collect_columns(&self, columns: &mut Vec<usize>) {
        match self {
            Self::Const(_) => {}
            Self::Lookup { column, .. } => columns.push(*column),
            Self::Binary(_, left, right) => {
                [left, right].iter().for_each(|term| term.collect_columns(columns))
            }
        }
    }

    /// `None` after a division by zero.
    pub fn value(&self, row: &[Level]) -> Option<i128> {
        match self {
            Self::Const(value) => Some(*value),
            Self::Lookup { column, values } => Some(values[usize::from(row[*column])]),
            Self::Binary(operator, left, right) => operator.apply(left.value(row)?, right.value(row)?),
        }
    }
}

impl Relation {
    pub fn holds<T: PartialOrd>(self, left: T, right: T) -> bool {
        match self {
            Self::Eq => left == right,
            Self::Ne => left != right,
            Self::Lt => left < right,
            Self::Le => left <= right,
            Self::Gt => left > right,
            Self::Ge => left >= right,
        }
    }
}

impl Arithmetic {
    pub fn apply(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Sub => left.checked_sub(right),
            Self::Mul => left.checked_mul(right),
            Self::Div => left.checked_div(right),
            Self::Rem => left.checked_rem(right),
        }
    }
}

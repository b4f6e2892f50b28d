//! What a test may write to a program's inputs, in every one of its steps.

use super::function::{finite, full_range, is_real, number_of};
use super::range::Range;
use super::term::{Term, Terms};
use crate::cover::{self, Arithmetic, Formula, Relation};
use crate::iec::{Class, DAY, MILLISECOND, Scalar, Value};
use crate::ir::{Binary, Input, Kind};

/// An input that no column names may have any value of its type.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    pub columns: Vec<Column>,
    pub constraints: Vec<Constraint>,
    /// The inputs whose cell may be empty. Every other one is written before every scan.
    pub optional: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Column {
    /// Among the program's inputs. A column with none is only there for the constraints.
    pub input: Option<usize>,
    /// For one bit of a word.
    pub bit: Option<u32>,
    /// All that it may be, or with a range some good picks from it. Never empty.
    pub values: Vec<Value>,
    pub range: Option<[Value; 2]>,
}

#[derive(Clone, Debug)]
pub struct Constraint {
    /// All that it names.
    pub columns: Vec<usize>,
    /// Over the positions of values in their columns.
    pub listed: Formula,
    /// The same, where a lookup in a column with a range is its integer or its nanoseconds. If there is none,
    /// proofs do without the constraint, and tests keep its columns to their picks.
    pub ranged: Option<Formula>,
}

#[derive(Clone, Copy, Debug)]
pub struct Port {
    pub value: Term,
    pub given: Term,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It may allow too much.
    Proof,
    /// It may allow too little, and keeps to what a suite can spell.
    Test,
}

/// One step's inputs as new variables.
pub struct Row {
    pub ports: Vec<Port>,
    pub allowed: Term,
}

/// A column's number, and when it has each of its values.
struct Cell {
    number: Term,
    has: Vec<Term>,
}

impl Inputs {
    pub fn row(&self, terms: &mut Terms, inputs: &[Input], purpose: Purpose) -> Row {
        let mut whole = vec![None; inputs.len()];
        for column in self.columns.iter().filter(|column| column.bit.is_none()) {
            column.input.into_iter().for_each(|input| whole[input] = Some(column));
        }
        let port = |(at, input): (usize, &Input)| {
            let model = if Kind::from(input.ty.base()) == Kind::Bool { Term::TRUE } else { Term::ZERO };
            let range = range_of(terms, &input.ty, whole[at], purpose);
            let given = if self.optional.contains(&at) { terms.variable(None) } else { Term::TRUE };
            Port { value: terms.variable_like(model, range), given }
        };
        let ports: Vec<Port> = inputs.iter().enumerate().map(port).collect();

        let mut is_listed = Vec::from_iter(self.columns.iter().map(|column| column.range.is_none()));
        let unranged = self.constraints.iter().filter(|it| it.ranged.is_none() && purpose == Purpose::Test);
        unranged.flat_map(|constraint| &constraint.columns).for_each(|&column| is_listed[column] = true);
        let (mut cells, mut facts) = (Vec::new(), Vec::new());
        for (column, is_listed) in self.columns.iter().zip(is_listed) {
            let cell = Cell::new(terms, column, column.input.map(|at| (&inputs[at], ports[at].value)));
            facts.extend(is_listed.then(|| terms.any(cell.has.iter().copied())));
            cells.push(cell);
        }
        for constraint in &self.constraints {
            let (formula, ranged) = match &constraint.ranged {
                Some(formula) => (formula, true),
                None if purpose == Purpose::Test => (&constraint.listed, false),
                None => continue,
            };
            facts.push(Formulas { terms, columns: &self.columns, cells: &cells, ranged }.truth(formula));
        }
        Row { ports, allowed: terms.all(facts) }
    }
}

fn range_of(terms: &mut Terms, ty: &Scalar, column: Option<&Column>, purpose: Purpose) -> Range {
    let kind = Kind::from(ty.base());
    let mut hull = |values: &[Value]| {
        values.iter().map(|value| Range::only(number_of(kind, value, &mut terms.texts))).reduce(Range::join)
    };
    let picks = column.and_then(|column| hull(&column.values));
    let stated = column.and_then(|column| hull(column.range.as_ref()?));
    let Range { low, high, .. } = match (stated, picks, ty.range()) {
        (Some(stated), ..) => stated.join(picks.unwrap_or(stated)),
        (None, Some(picks), _) => return picks,
        (None, None, Some((low, high))) => Range::new(low, high),
        _ if is_real(kind) && purpose == Purpose::Test => finite(kind),
        _ => full_range(kind),
    };
    let unit = match (purpose, ty.base().class()) {
        (Purpose::Proof, Class::Real) => {
            return Range::new(low - i128::from(low == 0), high + i128::from(high == -1));
        }
        (Purpose::Test, Class::Date) => DAY,
        (Purpose::Test, Class::Duration | Class::TimeOfDay | Class::DateAndTime) => MILLISECOND,
        _ => 1,
    };
    let coarse = Some(Range::multiples(low, high, unit.into())).filter(|range| range.low <= range.high);
    let range = coarse.unwrap_or(Range::new(low, high));
    picks.map_or(range, |picks| range.join(picks))
}

impl Cell {
    fn new(terms: &mut Terms, column: &Column, port: Option<(&Input, Term)>) -> Self {
        let Some((input, value)) = port else {
            let whole = |end: &Value| match *end {
                Value::Int(number) => Some(number),
                Value::Time(nanoseconds) => Some(nanoseconds.into()),
                _ => None,
            };
            let ends = column.range.as_ref().and_then(|[low, high]| whole(low).zip(whole(high)));
            let (low, high) = ends.unwrap_or((0, column.values.len() as i128 - 1));
            let number = terms.variable(Some(Range::new(low, high)));
            let numbers =
                (0..).zip(&column.values).map(|(level, value)| ends.and(whole(value)).unwrap_or(level));
            return Self { number, has: numbers.map(|value| terms.is(number, value)).collect() };
        };
        let (number, kind) = match column.bit {
            Some(index) => (terms.bit(value, index), Kind::Bool),
            None => (value, input.ty.base().into()),
        };
        let has = column.values.iter().map(|value| {
            let value = number_of(kind, value, &mut terms.texts);
            terms.is(number, value)
        });
        Self { number, has: has.collect() }
    }
}

struct Formulas<'a> {
    terms: &'a mut Terms,
    columns: &'a [Column],
    cells: &'a [Cell],
    ranged: bool,
}

impl Formulas<'_> {
    fn truth(&mut self, formula: &Formula) -> Term {
        let mut each = |parts: &[Formula]| Vec::from_iter(parts.iter().map(|part| self.truth(part)));
        match formula {
            Formula::Const(truth) => Terms::truth(*truth),
            Formula::In { column, allowed } => {
                let levels = self.cells[*column].has.iter().zip(allowed);
                self.terms.any(levels.filter_map(|(&has, allowed)| allowed.then_some(has)))
            }
            Formula::Not(inner) => {
                let inner = self.truth(inner);
                self.terms.not(inner)
            }
            Formula::And(parts) => {
                let parts = each(parts);
                self.terms.all(parts)
            }
            Formula::Or(parts) => {
                let parts = each(parts);
                self.terms.any(parts)
            }
            Formula::Xor(left, right) => {
                let (left, right) = (self.truth(left), self.truth(right));
                self.terms.xor(left, right)
            }
            Formula::Compare(relation, left, right) => {
                let mut parts = Vec::new();
                let (left, right) = (self.number(left, &mut parts), self.number(right, &mut parts));
                parts.push(match relation {
                    Relation::Eq => self.terms.equal(left, right),
                    Relation::Ne => self.terms.differ(left, right),
                    Relation::Lt => self.terms.less(left, right),
                    Relation::Le => self.terms.at_most(left, right),
                    Relation::Gt => self.terms.less(right, left),
                    Relation::Ge => self.terms.at_most(right, left),
                });
                self.terms.all(parts)
            }
        }
    }

    /// Adds to `defined` that no divisor is zero.
    fn number(&mut self, term: &cover::Term, defined: &mut Vec<Term>) -> Term {
        match term {
            cover::Term::Const(number) => self.terms.number(*number),
            cover::Term::Lookup { column, .. } if self.ranged && self.columns[*column].range.is_some() => {
                self.cells[*column].number
            }
            cover::Term::Lookup { column, values } => {
                let first = self.terms.number(values.first().copied().unwrap_or(0));
                self.cells[*column].has.iter().zip(values).fold(first, |other, (&has, &value)| {
                    let value = self.terms.number(value);
                    self.terms.choice(has, value, other)
                })
            }
            cover::Term::Binary(operator, left, right) => {
                let (left, right) = (self.number(left, defined), self.number(right, defined));
                let op = match operator {
                    Arithmetic::Add => Binary::Add,
                    Arithmetic::Sub => Binary::Sub,
                    Arithmetic::Mul => Binary::Mul,
                    Arithmetic::Div => Binary::Div,
                    Arithmetic::Rem => Binary::Rem,
                };
                if matches!(op, Binary::Div | Binary::Rem) {
                    defined.push(self.terms.differ(right, Term::ZERO));
                }
                self.terms.exact(op, left, right)
            }
        }
    }
}

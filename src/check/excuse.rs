//! Tells the run-time errors and wraps that are most likely meant, or that are up to a function's callers.
//!
//! Invariant: what happens within stated ranges is excused only if it cannot change any result.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::flow::{calculation, reads_any, sources, writes_any};
use super::goals::Goal;
use super::hunt::simulate;
use super::{Checker, callers, names};
use crate::iec::Class;
use crate::ir::{Binary, ElementId, Fault, Kind, Math, Op, Relation, Slot, Unary};
use crate::project::PouId;
use crate::smt::program::Test;
use crate::syntax::{Expr, PouKind};

impl Checker<'_> {
    /// Why a goal that this test meets is only a note. `cause` has the inputs behind a run-time error.
    pub(super) fn excuse(&self, goal: usize, test: &Test, cause: &[usize]) -> Option<&'static str> {
        let is_function = |pou: PouId| self.bench.subject.project[pou].kind == PouKind::Function;
        let has_callers = is_function(self.bench.subject.pou);
        match self.watched.goals[goal] {
            Goal::Fails(Fault::DivisionByZero, at) if has_callers && self.meets_a_pole(at, test) => {
                Some("it is a pole of a mathematical function; check the callers, or state the ranges")
            }
            Goal::Fails(Fault::DivisionByZero, at) | Goal::ZeroModulus(at)
                if has_callers && self.has_only_shifted_divisors(at) =>
            {
                Some("it takes a count of bits that has no stated range; check the callers")
            }
            Goal::Fails(Fault::DivisionByZero, at) if has_callers && self.divides_by_parameters(at) => {
                Some("the REAL divisor comes from parameters, not from the first argument; check the callers")
            }
            Goal::Fails(Fault::DivisionByZero, at) if self.changes_a_preset(at, cause, test) => {
                Some("it takes another value of an input that has an initial value and no stated range")
            }
            Goal::Fails(Fault::DivisionByZero, _) if self.are_periods(cause) => {
                Some("it takes a time of zero between two calls, by the input's name; check the callers")
            }
            Goal::Fails(Fault::DivisionByZero, at) if has_callers && self.divides_by_a_table(at) => {
                Some("the REAL divisor comes from a table that has no stated range; check the tables")
            }
            Goal::Fails(Fault::DivisionByZero, _) | Goal::ZeroModulus(_)
                if self.is_spared_by_callers(goal, cause, test) =>
            {
                Some("every call in the project passes a literal that avoids it; check the callers")
            }
            Goal::Fails(Fault::IndexOutOfRange, _) if has_callers && self.takes_a_negative(goal, test) => {
                Some("it takes a negative argument that has no stated range; check the callers")
            }
            Goal::ZeroModulus(at) if is_function(self.probed[at].pou) && !self.modest.holds(test) => {
                Some(super::hazard::EXTREME)
            }
            Goal::Fails(Fault::BadConversion, at) if self.converts_widely(at) => {
                Some("the target has 32 bits or more, and the value comes from inputs with no stated range")
            }
            Goal::Wraps(wrapping, _) if wrapping.is_difference() && self.is_only_tested_for_zero(goal) => {
                Some("it is only compared with zero, which wrapping does not change")
            }
            _ => None,
        }
    }

    pub(super) fn ops_at(&self, element: ElementId) -> impl Iterator<Item = &Op> {
        self.probed.code.iter().filter(move |it| it.element == element).map(|it| &it.op)
    }

    fn has_unstated_input(&self, slots: &FxHashSet<Slot>) -> bool {
        let mut inputs = self.probed.inputs.iter().enumerate();
        inputs.any(|(at, input)| self.modest.guesses(at) && slots.contains(&input.value))
    }

    /// The results and the divisors of an element's divisions, where those are not constant.
    fn divisions(&self, element: ElementId) -> impl Iterator<Item = (Slot, Slot)> {
        self.ops_at(element).filter_map(|op| match *op {
            Op::Binary { op: Binary::Div | Binary::Rem, to, right, .. } if !self.probed[right].constant => {
                Some((to, right))
            }
            _ => None,
        })
    }

    /// Which of several divisions failed is not known, but a divisor that is no pole is zero at round values.
    fn meets_a_pole(&self, element: ElementId, test: &Test) -> bool {
        let poles = self.divisions(element).map(|(quotient, divisor)| self.is_pole(quotient, divisor));
        let poles = poles.collect_vec();
        poles.iter().all_equal_value() == Ok(&true)
            || (self.modest.ends_with_an_odd_real(test)
                && (poles.contains(&true) || !self.modest.holds(test)))
    }

    /// The numbers of the inputs that these slots are calculated from.
    pub(super) fn inputs_feeding(&self, slots: impl IntoIterator<Item = Slot>) -> Vec<usize> {
        let feeding = sources(&self.probed, slots);
        self.probed.inputs.iter().positions(|input| feeding.contains(&input.value)).collect()
    }

    fn is_real(&self, slot: Slot) -> bool {
        matches!(self.probed[slot].kind, Kind::Real | Kind::Lreal)
    }

    /// By custom a formula takes its signal first, and then its constants. With one of those, it may be a plain ratio.
    fn divides_by_parameters(&self, element: ElementId) -> bool {
        let is_parameter = |at: usize| {
            let port = &self.bench.inputs[at];
            at > 0
                && self.modest.guesses(at)
                && port.ty.base().class() == Class::Real
                && port.lineage().count() == 1
        };
        let is_of_parameters = |divisor: Slot| {
            let inputs = self.inputs_feeding([divisor]);
            self.is_real(divisor) && inputs.into_iter().map(is_parameter).all_equal_value() == Ok(true)
        };
        let is_excused = |(quotient, divisor)| is_of_parameters(divisor) || self.is_pole(quotient, divisor);
        self.bench.inputs.len() > 2 && self.divisions(element).map(is_excused).all_equal_value() == Ok(true)
    }

    fn are_periods(&self, inputs: &[usize]) -> bool {
        let is_a_period = |&at: &usize| self.modest.guesses(at) && names::is_a_period(&self.bench.inputs[at]);
        inputs.iter().map(is_a_period).all_equal_value() == Ok(true)
    }

    /// Each divisor is the difference of two entries of an array that is an argument, as in an interpolation.
    fn divides_by_a_table(&self, element: ElementId) -> bool {
        let is_entry = |slot: Slot| match calculation(&self.probed, slot) {
            Some(Op::Load { from, .. }) => {
                let inputs = self.inputs_feeding([from.base]);
                inputs.iter().any(|&at| self.modest.guesses(at) && self.bench.inputs[at].path.contains('['))
            }
            _ => false,
        };
        let is_a_step = |(_, divisor): (Slot, Slot)| match calculation(&self.probed, divisor) {
            Some(&Op::Binary { op: Binary::Sub, left, right, .. }) => {
                self.is_real(divisor) && is_entry(left) && is_entry(right)
            }
            _ => false,
        };
        self.divisions(element).map(is_a_step).all_equal_value() == Ok(true)
    }

    /// An integer does not count, since 0 often stands for "off" or "none".
    fn changes_a_preset(&self, element: ElementId, cause: &[usize], test: &Test) -> bool {
        let is_changed = |at: usize| {
            let (port, subject) = (&self.bench.inputs[at], self.bench.subject);
            let (preset, last) =
                (subject.initial(port), test.iter().rev().find_map(|it| it.cells[at].as_ref()));
            matches!(port.ty.base().class(), Class::Real | Class::Bits)
                && self.modest.guesses(at)
                && preset != port.ty.default_value()
                && last.is_some_and(|value| *value != preset)
        };
        self.divisions(element).all(|(_, divisor)| self.is_real(divisor))
            && cause.iter().copied().any(is_changed)
    }

    fn is_spared_by_callers(&self, goal: usize, cause: &[usize], test: &Test) -> bool {
        let &[at] = cause else { return false };
        let (subject, port) = (self.bench.subject, &self.bench.inputs[at]);
        let with = |literal: &Expr| {
            let (value, mut test) = (port.ty.parse(&literal.to_string()).ok()?, test.clone());
            test.iter_mut().for_each(|step| step.cells[at] = Some(value.clone()));
            Some(test)
        };
        let literals = callers::literals(&subject.project, subject.pou, &port.path);
        let others = literals.and_then(|all| all.into_iter().map(with).collect::<Option<Vec<_>>>());
        self.modest.guesses(at) && others.is_some_and(|others| self.is_missed_by(goal, &others))
    }

    /// Whether there are tests, and none of them meets the goal.
    fn is_missed_by(&self, goal: usize, tests: &[Test]) -> bool {
        let outcomes = simulate(&self.watched.program, self.bench.subject.cycle, tests, self.budget);
        !tests.is_empty() && outcomes.is_ok_and(|all| all.iter().all(|it| !it.seen.probes.has(goal)))
    }

    fn has_only_shifted_divisors(&self, element: ElementId) -> bool {
        let is_shifted = |(_, divisor): (Slot, Slot)| {
            let feeding = sources(&self.probed, [divisor]);
            self.logic().any(|op| match *op {
                Op::Binary { op: Binary::Shl | Binary::Shr, to, left, right } if feeding.contains(&to) => {
                    !self.has_unstated_input(&sources(&self.probed, [left]))
                        && self.has_unstated_input(&sources(&self.probed, [right]))
                }
                _ => false,
            })
        };
        self.divisions(element).map(is_shifted).all_equal_value() == Ok(true)
    }

    /// A real divisor comes from a square or a transcendental function, or is a sum and its quotient goes into one.
    fn is_pole(&self, quotient: Slot, divisor: Slot) -> bool {
        let feeding = sources(&self.probed, [divisor]);
        if !self.is_real(divisor) || !self.has_unstated_input(&feeding) {
            return false;
        }
        let steps = self.logic().filter(|op| writes_any(op, &feeding)).collect_vec();
        let is_square =
            |op: &Op| matches!(op, Op::Binary { op: Binary::Mul, left, right, .. } if left == right);
        let is_sum = |op: &Op| matches!(op, Op::Binary { op: Binary::Add | Binary::Sub, .. });
        let results = self.logic().filter(|op| is_transcendental(op)).filter_map(Op::target);
        steps.iter().any(|op| is_square(op) || is_transcendental(op))
            || (steps.iter().any(|op| is_sum(op)) && sources(&self.probed, results).contains(&quotient))
    }

    fn takes_a_negative(&self, goal: usize, test: &Test) -> bool {
        self.is_missed_by(goal, &self.modest.without_negatives(test, &self.bench.inputs))
    }

    /// An unsigned number does not count as wide, since any negative value is too much for it.
    fn converts_widely(&self, element: ElementId) -> bool {
        let is_wide = |op: &Op| {
            let wrap = self.monitors.wraps.iter().find(|wrap| Some(wrap.result) == op.target())?;
            let is_unsigned = wrap.to.class() != Class::Bits && wrap.to.range()?.0 == 0;
            (wrap.from.class() == Class::Real).then(|| {
                wrap.to.bits() >= 32
                    && !is_unsigned
                    && self.has_unstated_input(&sources(&self.probed, [wrap.result]))
            })
        };
        let conversions = self.ops_at(element).filter(|op| matches!(op, Op::Convert { .. }));
        conversions.filter_map(is_wide).all_equal_value() == Ok(true)
    }

    fn is_only_tested_for_zero(&self, goal: usize) -> bool {
        let results = FxHashSet::from_iter(self.watched.results.get(&goal).into_iter().flatten().copied());
        let is_zero = |slot: Slot| self.probed[slot].constant && self.probed[slot].initial == 0;
        let is_test = |op: &Op| match *op {
            Op::Compare { relation: Relation::Eq | Relation::Ne, left, right, .. } => {
                is_zero(left) || is_zero(right)
            }
            _ => false,
        };
        self.probed.outputs.iter().all(|output| !results.contains(&output.value))
            && self.logic().filter(|op| reads_any(op, &results)).map(is_test).all_equal_value() == Ok(true)
    }
}

/// A root is none: it is as common in engineering as a product.
fn is_transcendental(op: &Op) -> bool {
    match op {
        Op::Unary { op: Unary::Math(math), .. } => *math != Math::Sqrt,
        _ => matches!(op, Op::Binary { op: Binary::Pow | Binary::Atan2, .. }),
    }
}

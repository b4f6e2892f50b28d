//! Run-time errors, overflows and lossy conversions, each with the shortest test that was found for it.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Checker;
use super::finding::{Finding, Kind, Witness};
use super::flow::{numbers_from, reads_any};
use super::goals::Goal;
use super::hunt::{scans, simulate_within};
use crate::budget::Stop;
use crate::diagnostic::Severity;
use crate::ir::{Binary, ElementId, Fault, Op, Relation, Slot};
use crate::smt::program::Test;

/// What wraps only after more scans than this has been counting or adding up.
const COUNTING_SCANS: u64 = 100;

pub const EXTREME: &str = "it takes a large or negative value of an input that has no stated range";

impl Goal {
    /// If meeting it is a fault of the program: its kind, its element, and the fault in words.
    pub fn hazard(&self) -> Option<(Kind, ElementId, String)> {
        Some(match *self {
            Self::Fails(fault, element) => (fault.into(), element, fault.to_string()),
            Self::ZeroModulus(element) => (Kind::DivisionByZero, element, "`MOD` by zero".to_owned()),
            Self::Wraps(wrapping, element) => (wrapping.kind(), element, wrapping.to_string()),
            _ => return None,
        })
    }
}

impl Checker<'_> {
    /// `None` if the goal is no hazard, or if the user's program does not bear the test out.
    pub(super) fn hazard(&self, number: usize, test: &Test) -> Option<Finding> {
        let goal = &self.watched.goals[number];
        let (kind, element, message) = goal.hazard()?;
        let test = match goal {
            Goal::Fails(Fault::EndlessLoop, _) => self.hanging(number, test)?,
            _ => self.shrunk(number, test),
        };
        let (cause, element) = (self.inputs_behind(goal, element), &self.probed[element]);
        let severity = if matches!(goal, Goal::Fails(..)) { Severity::Error } else { Severity::Warning };
        let mut finding = Finding::new(kind, severity, message.clone(), message);
        let expected = match goal {
            Goal::Fails(Fault::EndlessLoop, _) => Vec::new(),
            Goal::Fails(fault, _) if self.fails(&test, *fault).unwrap_or(true) => Vec::new(),
            Goal::Fails(..) => return None,
            _ => self.outputs_after(&test).unwrap_or_default(),
        };
        match goal {
            Goal::ZeroModulus(_) => finding.remark = Some("it gives 0 here, and stops other runtimes"),
            Goal::Wraps(wrapping, _) if wrapping.is_of_bits() => {
                finding.demote("a bit string is often meant to wrap")
            }
            Goal::Wraps(..) if scans(&test) > COUNTING_SCANS && !self.meets_a_limit(number) => {
                finding.demote("it keeps counting, and no limit is checked against it");
            }
            Goal::Wraps(wrapping, _) if wrapping.is_unsigned_product() && self.is_counting(number) => {
                finding.demote("an unsigned product that feeds itself is a hash or a random number");
            }
            _ => {}
        }
        if self.modest.changes_a_setting(&test) {
            finding
                .demote("it takes another value of a global that has an initial value and no stated range");
        } else if !self.modest.holds(&test) {
            match kind {
                // No value makes these harmless.
                Kind::DivisionByZero | Kind::IndexOutOfRange | Kind::SelectorOutOfRange => {
                    (finding.severity, finding.remark) = (Severity::Warning, Some(EXTREME));
                }
                _ => finding.demote(EXTREME),
            }
        }
        finding.lacks_ranges = cause.iter().all(|&at| self.modest.guesses(at));
        if finding.severity > Severity::Note
            && let Some(why) = self.excuse(number, &test, &cause)
        {
            finding.demote(why);
        }
        Some(Finding {
            element: Some(element.clone()),
            witness: Some(Witness { test, expected }),
            cause,
            ..finding
        })
    }

    /// The inputs that a run-time error's divisor, index or value is calculated from.
    fn inputs_behind(&self, goal: &Goal, element: ElementId) -> Vec<usize> {
        let operands = self.ops_at(element).filter_map(|op| match (op, goal) {
            (Op::Trap { when, fault }, Goal::Fails(own, _)) if fault == own => Some(*when),
            (Op::Binary { op: Binary::Rem, right, .. }, Goal::ZeroModulus(_)) => Some(*right),
            _ => None,
        });
        self.inputs_feeding(operands)
    }

    /// The test, shrunk if it then still hangs the user's program. `None` if it never did.
    fn hanging(&self, goal: usize, test: &Test) -> Option<Test> {
        let short = self.shrunk_on(&self.watched.hasty(self.watched.timing(goal)), test);
        [short, test.clone()].into_iter().dedup().find(|it| self.fails(it, Fault::EndlessLoop) == Ok(true))
    }

    /// Whether the user's program, with nothing added, ends with this error.
    fn fails(&self, test: &Test, fault: Fault) -> Result<bool, Stop> {
        let (program, cycle) = (&self.bench.original, self.bench.subject.cycle);
        let outcomes = simulate_within(program, cycle, std::slice::from_ref(test), self.budget, u64::MAX)?;
        Ok(outcomes[0].failure.is_some_and(|failure| failure.fault == fault))
    }

    /// What the user's program puts out. It is nothing if a run-time error comes later in the last scan.
    fn outputs_after(&self, test: &Test) -> Result<Vec<(String, String)>, Stop> {
        let (program, cycle) = (&self.bench.original, self.bench.subject.cycle);
        let outcomes = simulate_within(program, cycle, std::slice::from_ref(test), self.budget, u64::MAX)?;
        let last = test.len().checked_sub(1).filter(|&last| last < outcomes[0].steps);
        let ports = self.outputs.iter().enumerate().cartesian_product(last);
        Ok(ports
            .map(|((at, port), last)| {
                (port.path.clone(), port.ty.format(&outcomes[0].value(program, last, at)))
            })
            .collect())
    }

    /// The numbers that the result of an operation which wraps can get into, by any number of scans.
    fn downstream(&self, goal: usize) -> FxHashSet<Slot> {
        let results = self.watched.results.get(&goal).into_iter().flatten().copied();
        numbers_from(&self.probed, &self.probed.code[self.monitors.logic.clone()], results)
    }

    pub(super) fn logic(&self) -> impl Iterator<Item = &Op> {
        self.probed.code[self.monitors.logic.clone()].iter().map(|it| &it.op)
    }

    /// Whether the goal is that of an operation whose result comes back as its operand.
    pub(super) fn is_counting(&self, goal: usize) -> bool {
        let Some(results) = self.watched.results.get(&goal) else { return false };
        let reached = self.downstream(goal);
        self.logic().any(|op| op.target().is_some_and(|to| results.contains(&to)) && reads_any(op, &reached))
    }

    /// Whether a result that wraps can get to a comparison by size, whose outcome would then turn back.
    fn meets_a_limit(&self, goal: usize) -> bool {
        let reached = self.downstream(goal);
        self.logic().any(|op| {
            matches!(op, Op::Compare { relation: Relation::Lt | Relation::Le, .. }) && reads_any(op, &reached)
        })
    }
}

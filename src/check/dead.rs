//! Outputs, steps and logic that can never do anything. Each finding rests on a proof.
//!
//! What is dead only because something before it is dead is left out or becomes a note, so that the cause stands out.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::finding::{Finding, Kind, Undecided};
use super::flow::{fixed_truth, is_one_constant, sources};
use super::goals::Goal;
use super::hunt::End;
use super::{Checker, Tracked};
use crate::diagnostic::Severity;
use crate::ir::probe::{Aim, Part, Probe};
use crate::ir::{Element, Op, Relation, Slot};
use crate::syntax::{BinaryOp, ExprKind, Node, StatementKind};

const IN_CALLEE: &str = "this holds for the calls that this POU makes; check the block on its own";

/// A finding, and the goals whose proofs it rests on.
pub type Dead = (Finding, Vec<usize>);

fn truth(value: bool) -> &'static str {
    if value { "TRUE" } else { "FALSE" }
}

/// The steps before a transition and those after it.
fn ends_of(transition: &Part) -> [Vec<&str>; 2] {
    let (from, to) = transition.name.split_once(" -> ").unwrap_or_default();
    [from, to].map(|names| names.split(", ").collect())
}

pub struct Autopsy<'a> {
    pub checker: &'a Checker<'a>,
    pub ends: &'a [End],
}

impl Autopsy<'_> {
    fn end(&self, goal: &Goal) -> Option<&End> {
        self.checker.watched.goals.get_index_of(goal).map(|goal| &self.ends[goal])
    }

    fn is_never(&self, goal: &Goal) -> bool {
        self.end(goal) == Some(&End::Never)
    }

    fn is_met(&self, goal: &Goal) -> bool {
        matches!(self.end(goal), Some(End::Met(_)))
    }

    pub fn findings(&self) -> Vec<Dead> {
        let (goals, mut found) = (&self.checker.watched.goals, Vec::new());
        // If every scan fails, the run-time error is the finding.
        if self.is_met(&Goal::Completes) {
            for (number, goal) in goals.iter().enumerate() {
                let finding = match goal {
                    Goal::Reaches(step, Aim::Active) if self.is_met(goal) => {
                        found.extend(self.stuck(step));
                        None
                    }
                    _ if self.ends[number] != End::Never => None,
                    Goal::Changes(output) => Some(self.constant(&self.checker.tracked[*output])),
                    Goal::Reaches(step, Aim::Active) => Some(self.unreachable(step)),
                    Goal::Reaches(part, aim) => self.unreached(part, *aim),
                    Goal::Carries(part, value) => self.wire(part, *value),
                    _ => None,
                };
                found.extend(finding.map(|finding| (finding, vec![number])));
            }
        }
        found.extend(self.after_jumps().map(|finding| (finding, Vec::new())));
        let mut told = FxHashSet::default();
        found.retain(|(it, _)| {
            it.kind != Kind::DeadLogic || told.insert((it.element.clone(), it.key.clone()))
        });
        found
    }

    /// What no test was found to do, though nothing proves that none can.
    pub fn undecided(&self) -> Vec<Undecided> {
        let undecided = |(goal, end): (&Goal, &End)| {
            let reason = end.doubt()?;
            let finding = match goal {
                Goal::Changes(output) => self.constant(&self.checker.tracked[*output]),
                Goal::Reaches(step, Aim::Active) => self.unreachable(step),
                Goal::Reaches(part, aim) => self.unreached(part, *aim)?,
                Goal::Carries(part, value) => self.wire(part, *value)?,
                _ => return None,
            };
            Some(Undecided {
                kind: finding.kind,
                element: finding.element?,
                message: finding.message,
                reason,
            })
        };
        self.checker.watched.goals.iter().zip(self.ends).filter_map(undecided).collect()
    }

    fn at(&self, part: &Part, kind: Kind, message: String) -> Finding {
        let element = Element { span: part.span, ..self.checker.probed[part.element].clone() };
        let is_own = element.pou == self.checker.bench.subject.pou;
        let mut finding = Finding::new(kind, Severity::Warning, message.clone(), message);
        if !is_own {
            finding.demote(IN_CALLEE);
        }
        Finding { element: Some(element), ..finding }
    }

    fn constant(&self, output: &Tracked) -> Finding {
        let code = &self.checker.probed.code;
        let is_own = |slot: Slot| output.slots.iter().any(|own| own.0 == slot);
        let writes = code.iter().filter(|it| match it.op {
            Op::Store { to, .. } => {
                is_own(to.base) || output.slots.iter().any(|own| own.0 == to.slot(i64::MAX))
            }
            ref op => op.target().is_some_and(is_own),
        });
        let literal = |op: &Op| match *op {
            Op::Copy { to, from } if self.checker.probed[from].constant => Some((to, from)),
            _ => None,
        };
        let is_unwritten_output = |slot: Slot| {
            let is_listed = |other: &Tracked| {
                !other.stands_in && !other.is_shared && matches!(other.slots[..], [(own, _)] if own == slot)
            };
            self.checker.tracked.iter().any(is_listed) && code.iter().all(|it| it.op.target() != Some(slot))
        };
        let copies =
            writes.clone().map(|it| matches!(it.op, Op::Copy { from, .. } if is_unwritten_output(from)));
        let is_copy = { copies }.all_equal_value() == Ok(true);
        let literals: Option<Vec<_>> = writes.map(|it| literal(&it.op)).collect();
        let always =
            output.value.as_ref().map_or("never changes".to_owned(), |value| format!("is always {value}"));
        let cause = if literals.as_ref().is_some_and(Vec::is_empty) { ": nothing writes it" } else { "" };
        let message = format!("the output `{}` {always}{cause}", output.path);
        let mut finding = Finding::new(Kind::ConstantOutput, Severity::Warning, &output.path, message);
        if literals.is_some_and(|it| !it.is_empty() && it.iter().unique().map(|write| write.0).all_unique())
            || output.slots.iter().all(|slot| is_one_constant(&self.checker.probed, slot.0))
        {
            finding.demote("the program only ever gives it this constant");
        }
        if is_copy {
            finding.demote("it copies another output, which nothing writes");
        }
        if output.stands_in {
            finding.demote("it is a local variable, which stands in for an output");
        }
        Finding { element: Some(output.element.clone()), ..finding }
    }

    /// The transitions of the step's chart that leave it (side 0) or enter it (side 1), with their goals.
    fn transitions(&self, step: &Part, side: usize) -> Vec<(usize, &Part)> {
        let chart =
            |part: &Part| (self.checker.probed[part.element].pou, &self.checker.probed[part.element].body);
        let goals = self.checker.watched.goals.iter().enumerate();
        let all =
            goals.filter_map(
                |(at, it)| if let Goal::Reaches(part, Aim::Fires) = it { Some((at, part)) } else { None },
            );
        all.filter(|(_, it)| chart(it) == chart(step) && ends_of(it)[side].contains(&&*step.name)).collect()
    }

    /// The steps that a transition leaves or enters.
    fn steps(&self, transition: &Part, side: usize) -> impl Iterator<Item = (&Goal, &Part)> {
        self.checker.watched.goals.iter().filter_map(move |goal| match goal {
            Goal::Reaches(step, Aim::Active)
                if ends_of(transition)[side].contains(&&*step.name)
                    && self.transitions(step, side).iter().any(|it| it.1 == transition) =>
            {
                Some((goal, step))
            }
            _ => None,
        })
    }

    fn stuck(&self, step: &Part) -> Option<Dead> {
        let exits = self.transitions(step, 0).into_iter().map(|exit| exit.0).collect_vec();
        exits.iter().all(|&exit| self.ends[exit] == End::Never).then(|| {
            let why =
                if exits.is_empty() { "no transition follows it" } else { "no transition after it can fire" };
            (self.at(step, Kind::StuckStep, format!("the step `{}` cannot be left: {why}", step.name)), exits)
        })
    }

    fn unreachable(&self, step: &Part) -> Finding {
        let mut finding =
            self.at(step, Kind::UnreachableStep, format!("the step `{}` cannot be reached", step.name));
        let entries = self.transitions(step, 1);
        if !entries.is_empty()
            && entries.iter().all(|it| self.steps(it.1, 0).any(|before| self.is_never(before.0)))
        {
            finding.demote("the steps before it cannot be reached either");
        }
        finding
    }

    fn unreached(&self, part: &Part, aim: Aim) -> Option<Finding> {
        let name = &part.name;
        let goals = &self.checker.watched.goals;
        let of_element = |wanted: fn(Aim) -> bool| {
            goals.iter().filter(move |it| matches!(it, Goal::Reaches(own, aim) if own.element == part.element && wanted(*aim)))
        };
        let message = match aim {
            Aim::Decision(value) => {
                let is_transition = of_element(|aim| aim == Aim::Fires).next().is_some();
                let is_evaluated = self.is_met(&Goal::Reaches(part.clone(), Aim::Decision(!value)));
                (is_evaluated && !is_transition).then(|| format!("`{name}` is never {}", truth(value)))?
            }
            Aim::Chosen => format!("the case `{name}` is never chosen"),
            Aim::Expires => format!("the timer `{name}` never expires"),
            _ => {
                let is_live = |(goal, step): (&Goal, &Part)| self.is_met(goal) && self.stuck(step).is_none();
                let is_told =
                    !self.steps(part, 0).all(is_live) || self.steps(part, 1).any(|it| self.is_never(it.0));
                (!is_told).then(|| format!("the transition `{name}` never fires"))?
            }
        };
        let mut finding = self.at(part, Kind::DeadLogic, message);
        if self.is_ruled_out_by_constants(part, aim) {
            finding.demote("constants decide it");
        } else if aim == Aim::Decision(false) && self.ends_a_chain(part) {
            finding.demote("it is the last `ELSIF`, and stands for an `ELSE`");
        } else if matches!(aim, Aim::Decision(_)) && self.asks_if_time_has_passed(part) {
            finding.demote("it guards against a second call before the clock has moved");
        }
        Some(finding)
    }

    fn is_ruled_out_by_constants(&self, part: &Part, aim: Aim) -> bool {
        let program = &self.checker.probed;
        let is_own =
            |probe: &Probe| matches!(probe, Probe::Mark(own, own_aim) if (own, *own_aim) == (part, aim));
        program.code.iter().all(|it| match it.op {
            Op::Observe { probe, when, .. } if is_own(&program.probes[probe.index()]) => {
                fixed_truth(program, when) == Some(false)
            }
            _ => true,
        })
    }

    /// Whether all that the condition does is to compare a reading of the clock with an earlier copy of it.
    fn asks_if_time_has_passed(&self, condition: &Part) -> bool {
        let program = &self.checker.probed;
        let is_earlier = |old: Slot, from: Slot| {
            let writes = program.code.iter().filter(|it| it.op.target() == Some(old));
            writes.map(|it| &it.op).all_equal_value() == Ok(&Op::Copy { to: old, from })
                && sources(program, [from]).contains(&Slot::CLOCK)
        };
        let is_outcome = |slot: Slot| {
            program.code.iter().any(|it| match it.op {
                Op::Observe { probe, when, .. } if when == slot => {
                    matches!(&program.probes[probe.index()], Probe::Mark(own, Aim::Decision(_)) if own == condition)
                }
                _ => false,
            })
        };
        program.code.iter().filter(|it| it.element == condition.element).any(|it| match it.op {
            Op::Compare { relation: Relation::Eq | Relation::Ne, to, left, right } => {
                is_outcome(to) && (is_earlier(left, right) || is_earlier(right, left))
            }
            _ => false,
        })
    }

    fn ends_a_chain(&self, condition: &Part) -> bool {
        let mut found = false;
        self.checker.bench.subject.project[self.checker.probed[condition.element].pou].walk(&mut |node| {
            if let Node::Statement(statement) = node
                && let StatementKind::If { branches, otherwise } = &statement.kind
                && let [_, .., last] = &branches[..]
            {
                // After the last of some values, an `ELSE` is only a precaution.
                let is_value = matches!(last.condition.kind, ExprKind::Binary(BinaryOp::Eq, ..));
                found |= (otherwise.is_empty() || is_value) && last.condition.span == condition.span;
            }
        });
        found
    }

    fn wire(&self, part: &Part, value: bool) -> Option<Finding> {
        let carries = |part: &Part, value| Goal::Carries(part.clone(), value);
        let is_fixed =
            |source: &Part| [false, true].into_iter().any(|value| self.is_never(&carries(source, value)));
        let is_cause =
            self.is_met(&carries(part, !value)) && !self.checker.watched.sources[part].iter().any(is_fixed);
        let is_timer =
            |goal: &Goal| matches!(goal, Goal::Reaches(own, Aim::Expires) if own.element == part.element);
        let is_told = self.checker.watched.goals.iter().any(|goal| is_timer(goal) && self.is_never(goal));
        (is_cause && !is_told).then(|| {
            let (program, slot) = (&self.checker.probed, self.checker.watched.values.get(part).copied());
            let mut finding =
                self.at(part, Kind::DeadLogic, format!("`{}` is never {}", part.name, truth(value)));
            if slot.is_some_and(|slot| is_one_constant(program, slot)) {
                finding.demote("constants decide it");
            }
            finding
        })
    }

    /// The statements that follow a `RETURN`, an `EXIT` or a jump, with no label between.
    fn after_jumps(&self) -> impl Iterator<Item = Finding> {
        let program = &self.checker.probed;
        let statement = |op: &Op| match op {
            Op::Observe { probe, .. } => match &program.probes[probe.index()] {
                Probe::Mark(part, Aim::Runs) => Some(part),
                _ => None,
            },
            _ => None,
        };
        program.code.iter().tuple_windows().filter_map(move |(start, jump, next)| {
            let is_taken = matches!(jump.op, Op::Jump { when: Slot::TRUE, is: true, .. });
            let is_written = statement(&start.op).is_some_and(|it| it.element == jump.element);
            let dead = statement(&next.op).filter(|_| is_taken && is_written)?;
            let message = "this statement never runs, since the one before it jumps away".to_owned();
            Some(Finding {
                severity: Severity::Warning,
                remark: None,
                ..self.at(dead, Kind::DeadLogic, message)
            })
        })
    }
}

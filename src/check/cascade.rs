//! Traces dead logic back, so that one dead condition is one finding and not one for all that lies behind it.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Checker;
use super::dead::Dead;
use super::finding::{Clue, Descent, Kind};
use super::flow::written;
use super::goals::Goal;
use crate::diagnostic::Severity;
use crate::diff::reach::Spread;
use crate::ir::probe::Aim;
use crate::ir::{ElementId, Slot};

impl Checker<'_> {
    /// Gives each finding that counts the others that it depends on. Those in a called block are notes, but may
    /// be the cause that several have in common.
    pub(super) fn trace_back(&self, dead: &mut [Dead]) {
        if dead.iter().filter(|it| it.0.severity > Severity::Note).count() < 2 {
            return;
        }
        let is_called = |it: &Dead| it.0.element.as_ref().is_some_and(|it| it.pou != self.bench.subject.pou);
        let shown =
            dead.iter_mut().filter(|it| it.0.severity > Severity::Note || is_called(it)).collect_vec();
        let dead_goals = shown.iter().map(|it| it.1.clone()).collect_vec();
        let spread = |goals: &Vec<usize>| {
            let (elements, slots) = self.places(goals);
            let spread = Spread::new(&self.probed, |at, _| elements.contains(&at), &slots);
            dead_goals.iter().map(|goals| self.is_reached(goals, &spread)).collect_vec()
        };
        let reaches = dead_goals.iter().take_while(|_| self.budget.check().is_ok()).map(spread).collect_vec();
        for (own, (finding, goals)) in shown.into_iter().enumerate() {
            let upstream = reaches.iter().positions(|reached| reached[own]).collect();
            let clue = match (finding.kind, goals.first().map(|&goal| &self.watched.goals[goal])) {
                (Kind::UnreachableStep | Kind::StuckStep, _) => Clue::Step,
                (_, goal) => goal.map_or(Clue::Condition, |goal| self.clue(goal)),
            };
            finding.descent = Some(Descent { own, upstream, clue });
        }
    }

    pub(super) fn is_reached(&self, goals: &[usize], spread: &Spread) -> bool {
        let (elements, slots) = self.places(goals);
        elements.iter().any(|it| spread.elements[it.index()])
            || slots.iter().any(|it| spread.slots[it.index()])
    }

    fn places(&self, goals: &[usize]) -> (Vec<ElementId>, Vec<Slot>) {
        let (mut elements, mut slots) = (Vec::new(), Vec::new());
        for &goal in goals {
            match &self.watched.goals[goal] {
                Goal::Reaches(part, _) | Goal::Carries(part, _) => elements.push(part.element),
                Goal::Changes(output) => slots.extend(self.tracked[*output].slots.iter().map(|slot| slot.0)),
                _ => {}
            }
        }
        (elements, slots)
    }

    fn clue(&self, goal: &Goal) -> Clue {
        match goal {
            Goal::Changes(output) => {
                let slots = FxHashSet::from_iter(self.tracked[*output].slots.iter().map(|slot| slot.0));
                let is_written = self.logic().flat_map(written).any(|slot| slots.contains(&slot));
                if is_written { Clue::Output } else { Clue::Unwritten }
            }
            Goal::Carries(part, _) if self.watched.sources[part].is_empty() => Clue::Symptom,
            Goal::Reaches(_, Aim::Expires) => Clue::Symptom,
            Goal::Reaches(_, Aim::Chosen) => Clue::Case,
            _ => Clue::Condition,
        }
    }
}

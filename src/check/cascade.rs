//! Traces dead logic back, so that one dead condition is one finding and not one for all that lies behind it.

use itertools::Itertools;

use super::Checker;
use super::dead::Dead;
use super::finding::{Clue, Descent, Kind};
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
        let places = shown.iter().map(|it| self.places(&it.1)).collect_vec();
        let spread = |(elements, slots): &(Vec<ElementId>, Vec<Slot>)| {
            let spread = Spread::new(&self.probed, |at, _| elements.contains(&at), slots);
            let is_reached = |(elements, slots): &(Vec<ElementId>, Vec<Slot>)| {
                elements.iter().any(|it| spread.elements[it.index()])
                    || slots.iter().any(|it| spread.slots[it.index()])
            };
            places.iter().map(is_reached).collect_vec()
        };
        let reaches = places.iter().take_while(|_| self.budget.check().is_ok()).map(spread).collect_vec();
        for (own, (finding, goals)) in shown.into_iter().enumerate() {
            let upstream = reaches.iter().positions(|reached| reached[own]).collect();
            let is_a_symptom = goals.iter().any(|&goal| self.is_a_symptom(&self.watched.goals[goal]));
            let clue = match finding.kind {
                Kind::UnreachableStep | Kind::StuckStep => Clue::Step,
                Kind::DeadLogic if !is_a_symptom => Clue::Condition,
                Kind::ConstantOutput => Clue::Output,
                _ => Clue::Symptom,
            };
            finding.descent = Some(Descent { own, upstream, clue });
        }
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

    fn is_a_symptom(&self, goal: &Goal) -> bool {
        match goal {
            Goal::Carries(part, _) => self.watched.sources[part].is_empty(),
            _ => matches!(goal, Goal::Reaches(_, Aim::Expires)),
        }
    }
}

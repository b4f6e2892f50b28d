//! Two programs side by side on the same inputs, and the claim that nothing tells them apart.
//!
//! States that simulation shows to be twins share one variable, so that only what an edit reaches is left to
//! prove. Either each scan is plainly the same for both twins, or the claim also says that they stay equal.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::corpus::Trace;
use super::function::{format, is_real, number};
use super::question::Claim;
use super::system::{State, System};
use super::term::{Substitution, Term, Terms};
use crate::ir::{Binary, Kind, Relation};

/// Beyond this many pairs of states, none is compared as a hint.
const MOST_HINTS: usize = 120;

/// The roots of each system are whether it fails, whether it is beyond the encoding, and then its outputs.
pub struct Product<'a> {
    pub systems: [&'a System; 2],
    pub outputs: Vec<Kind>,
}

/// A state of each program, by position.
pub type Twins = Vec<[usize; 2]>;

impl Product<'_> {
    /// An edit keeps most slots in their order, so among states that look alike the nearest is taken.
    pub fn twins(&self, traces: [&Trace; 2]) -> Twins {
        let [firsts, seconds] = self.systems.map(|system| &system.states);
        let look =
            |side: usize, it: &State| (it.kind, it.is_timed(), it.is_age, it.initial, traces[side].of(it));
        let mut alike = FxHashMap::<_, Vec<usize>>::default();
        firsts.iter().enumerate().for_each(|(at, state)| alike.entry(look(0, state)).or_default().push(at));
        let (mut twins, mut shift) = (Vec::new(), 0);
        for (second, state) in seconds.iter().enumerate() {
            let Some(candidates) = alike.get_mut(&look(1, state)) else { continue };
            let shift_to = |first: usize| i64::from(firsts[first].slot.0) - i64::from(state.slot.0);
            if let Some(nearest) = candidates.iter().position_min_by_key(|&it| shift_to(it).abs_diff(shift)) {
                shift = shift_to(candidates[nearest]);
                twins.push([candidates.remove(nearest), second]);
            }
        }
        twins
    }

    fn shared(&self, terms: &mut Terms, twins: &Twins) -> System {
        let variable = |side: usize, at: usize| self.systems[side].states[at].variable;
        let mut replaced: Substitution =
            twins.iter().map(|it| (variable(1, it[1]), variable(0, it[0]))).collect();
        self.systems[1].substituted(terms, &mut replaced)
    }

    /// Those of the twins for which each scan is the very same term.
    pub fn plain(&self, terms: &mut Terms, mut twins: Twins) -> Twins {
        loop {
            let (second, count) = (self.shared(terms, &twins), twins.len());
            twins.retain(|it| self.systems[0].states[it[0]].next == second.states[it[1]].next);
            if twins.len() == count {
                return twins;
            }
        }
    }

    pub fn claim(&self, terms: &mut Terms, twins: &Twins) -> (Vec<State>, Claim) {
        let (first, second) = (self.systems[0], self.shared(terms, twins));
        let [fails, other_fails] = [first.roots[0], second.roots[0]];
        let beyond = terms.or(first.roots[1], second.roots[1]);
        let stops = terms.any([fails, other_fails, beyond]);
        let goes_on = terms.not(stops);
        let (mut differences, mut clear) = (Vec::new(), vec![other_fails]);
        for (&kind, &left, &right) in itertools::izip!(&self.outputs, &first.roots[2..], &second.roots[2..]) {
            if left != right {
                let parts = [terms.differ(left, right), terms.compare(Relation::Ne, kind, left, right)];
                let differ = if is_real(kind) { terms.all(parts) } else { parts[0] };
                differences.push(differ);
                clear.push(if is_real(kind) { far_apart(terms, kind, left, right) } else { differ });
            }
        }
        differences
            .extend(twins.iter().map(|it| terms.differ(first.states[it[0]].next, second.states[it[1]].next)));
        let (differ, clear) = (terms.any(differences), terms.any(clear));
        let broken = [beyond, terms.xor(fails, other_fails), terms.and(goes_on, differ)];
        let shown = [clear, terms.not(fails), terms.not(beyond)];

        let mut own = second.states.iter().map(|&state| Some(State { side: 1, ..state })).collect_vec();
        twins.iter().for_each(|it| own[it[1]] = None);
        let states = first.states.iter().copied().chain(own.into_iter().flatten()).collect();
        (states, Claim { broken: terms.any(broken), shown: terms.all(shown), goes_on })
    }
}

/// Enough for the default tolerance of a suite to tell two reals apart.
fn far_apart(terms: &mut Terms, kind: Kind, left: Term, right: Term) -> Term {
    let mut cases = Vec::new();
    for (least, digits) in [(1.0f64, 14), (1.0 / 64.0, 8)] {
        let (least, gap) = (number(kind, least.to_bits() as i64), 1 << (format(kind).1 - digits));
        let (positive, negative) = (terms.number(least), terms.number(!least));
        for (lesser, greater) in [(left, right), (right, left)] {
            let large = [terms.at_most(positive, greater), terms.at_most(lesser, negative)];
            let beyond = terms.exact_with(Binary::Add, lesser, gap);
            let parts = [terms.any(large), terms.less(beyond, greater)];
            cases.push(terms.all(parts));
        }
    }
    terms.any(cases)
}

/// Atoms that relate the numbers of the state to each other and to their initial values.
pub fn hints(terms: &mut Terms, states: &[State], with_order: bool) -> Vec<Term> {
    let numbers = states.iter().filter(|state| state.kind != Kind::Bool).collect_vec();
    let pairs = numbers.iter().array_combinations().filter(|[first, second]| {
        (first.kind, first.is_age) == (second.kind, second.is_age)
            && (with_order || first.side != second.side)
    });
    let mut hints = Vec::new();
    for [first, second] in pairs.take(MOST_HINTS) {
        hints.push(terms.equal(first.variable, second.variable));
        hints.extend(with_order.then(|| terms.at_most(first.variable, second.variable)));
    }
    for state in numbers.iter().filter(|state| !state.is_timed()) {
        let initial = terms.number(state.initial);
        hints.extend([terms.at_most(state.variable, initial), terms.at_most(initial, state.variable)]);
    }
    hints
}

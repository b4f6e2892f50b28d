//! The part of a program's state that some terms depend on, and how each scan changes it.
//!
//! Each variable gets a range that holds after any number of scans. A slot that notes the clock, as a timer
//! does when it starts, is replaced by its age, so that the clock itself drops out and ages count in cycles.

use rustc_hash::{FxHashMap, FxHashSet};

use super::function::{finite, full_range, is_real};
use super::range::Range;
use super::scan::{Scan, initial};
use super::term::{LAST_CLOCK, Node, Substitution, Term, Terms};
use crate::ir::{Binary, IntKind, Kind, Program, Slot};

/// A range that has grown this often is taken to grow without end.
const PATIENCE: u32 = 4;

/// A chain of states takes a round for each link. After the first of these many rounds every BOOL is taken to
/// have both values, and after the second all ranges stay those of their types.
const MOST_ROUNDS: [usize; 2] = [6, 32];

/// How far into a term a sum is looked for.
const GAIN_DEPTH: u32 = 8;

#[derive(Clone, Copy, Debug)]
pub struct State {
    /// Which of the programs in a question it belongs to.
    pub side: usize,
    pub slot: Slot,
    pub kind: Kind,
    pub variable: Term,
    pub initial: i128,
    pub next: Term,
    /// The variable is the clock less the slot.
    pub is_age: bool,
}

#[derive(Clone, Debug)]
pub struct System {
    /// In the order of their slots.
    pub states: Vec<State>,
    pub roots: Vec<Term>,
}

impl System {
    /// `roots` are terms of the scan.
    pub fn new(terms: &mut Terms, program: &Program, scan: &Scan, roots: Vec<Term>) -> Self {
        let ports = FxHashSet::from_iter(program.inputs.iter().flat_map(|input| [input.value, input.given]));
        let mut states = Vec::new();
        for (slot, (&variable, &next)) in (0..).map(Slot).zip(scan.start.iter().zip(&scan.end)) {
            if matches!(terms[variable], Node::Variable(_)) && !ports.contains(&slot) {
                let next = if slot == Slot::CLOCK {
                    terms.exact_with(Binary::Add, variable, terms.cycle)
                } else {
                    next
                };
                let (kind, initial) = (program[slot].kind, initial(terms, program, slot));
                states.push(State { side: 0, slot, kind, variable, initial, next, is_age: false });
            }
        }
        let clock = states.first().copied();
        let mut system =
            Self { states, roots }.needed(terms).narrowed(terms).aged(terms).with_stopwatches(terms);
        if system.states.first().is_none_or(|first| first.slot != Slot::CLOCK) {
            system.states.splice(..0, clock);
        }
        system.needed(terms)
    }

    /// Without the states that can never affect a root.
    pub fn needed(mut self, terms: &Terms) -> Self {
        let next: FxHashMap<Term, Term> =
            self.states.iter().map(|state| (state.variable, state.next)).collect();
        let (mut seen, mut open) = (FxHashSet::default(), self.roots.clone());
        while let Some(term) = open.pop() {
            if seen.insert(term) {
                open.extend(terms[term].operands().iter().chain(next.get(&term)));
            }
        }
        self.states.retain(|state| next.contains_key(&state.variable) && seen.remove(&state.variable));
        self
    }

    /// Replaces terms in the roots and in what comes next.
    pub fn substituted(&self, terms: &mut Terms, replaced: &mut Substitution) -> Self {
        let states =
            self.states.iter().map(|&state| State { next: terms.substitute(state.next, replaced), ..state });
        let states = states.collect();
        Self { states, roots: self.roots.iter().map(|&root| terms.substitute(root, replaced)).collect() }
    }

    /// Grows each range from its initial value until no scan can leave it.
    fn narrowed(self, terms: &mut Terms) -> Self {
        let mut ranges = Vec::from_iter(self.states.iter().map(|state| (Range::only(state.initial), 0)));
        for round in 0..MOST_ROUNDS[1] {
            let before = terms.count();
            let variable = |(state, &(range, _)): (&State, &(Range, u32))| match state.variable {
                Term::CLOCK => (Term::CLOCK, Term::CLOCK),
                old => (old, terms.variable_like(old, range)),
            };
            let mut replaced: Substitution = self.states.iter().zip(&ranges).map(variable).collect();
            let mut system = self.substituted(terms, &mut replaced);
            let mut settled = true;
            for (state, (range, growths)) in system.states.iter_mut().zip(&mut ranges) {
                state.variable = replaced[&state.variable];
                let is_late = round >= MOST_ROUNDS[0] && state.kind == Kind::Bool;
                let next = if is_late { Range::TRUTH } else { terms.range(state.next) };
                let grown = covering(*range, next, state.kind, *growths >= PATIENCE);
                if grown != *range && state.variable != Term::CLOCK {
                    (*range, *growths, settled) = (grown, *growths + 1, false);
                }
            }
            if settled {
                system.states.retain(|state| terms.known(state.variable).is_none());
                return system;
            }
            terms.truncate(before);
        }
        self
    }

    fn aged(self, terms: &mut Terms) -> Self {
        let notes_clock = |state: &State| {
            let is_recent = |age| terms.range(age).within(Range::new(-LAST_CLOCK / 2, LAST_CLOCK / 2));
            state.kind == Kind::Int(IntKind::LONG)
                && state.variable != Term::CLOCK
                && terms.range(state.variable).within(Range::new(-LAST_CLOCK, 2 * LAST_CLOCK))
                && terms.arms(state.next).into_iter().any(|arm| terms.age(arm).is_some_and(is_recent))
        };
        // For each such state: whether its age is still taken never to be negative.
        let mut ages =
            Vec::from_iter(self.states.iter().map(|it| notes_clock(it).then_some(it.initial <= 0)));
        let later = terms.exact_with(Binary::Add, Term::CLOCK, terms.cycle);
        loop {
            let (mut replaced, mut variables) = (Substitution::default(), Vec::new());
            for (state, is_past) in self.states.iter().zip(&ages) {
                variables.push(is_past.map(|is_past| {
                    let range = terms.range(Term::CLOCK).apply(Binary::Sub, terms.range(state.variable));
                    let age =
                        terms.variable(Some(Range { low: if is_past { 0 } else { range.low }, ..range }));
                    replaced.insert(state.variable, terms.exact(Binary::Sub, Term::CLOCK, age));
                    age
                }));
            }
            let mut system = self.substituted(terms, &mut replaced);
            let mut settled = true;
            for (state, variable, is_past) in itertools::izip!(&mut system.states, variables, &mut ages) {
                let Some(variable) = variable else { continue };
                let next = terms.exact(Binary::Sub, later, state.next);
                *state = State { variable, initial: -state.initial, next, is_age: true, ..*state };
                if *is_past == Some(true) && terms.range(next).low < 0 {
                    (*is_past, settled) = (Some(false), false);
                }
            }
            if settled {
                return system;
            }
        }
    }

    /// Narrows the sums of the time since the scan before, as a chart keeps for its steps: none outruns the clock.
    fn with_stopwatches(self, terms: &mut Terms) -> Self {
        let system = self.with_ranges(terms, |terms, state| {
            let age = terms.known(state.next).filter(|&age| state.is_age && age != state.initial)?;
            Some(Range::only(age).join(Range::only(state.initial)))
        });
        system.with_ranges(terms, |terms, state| {
            let mut starts = Range::only(state.initial);
            let is_sum = state.kind == Kind::Int(IntKind::LONG) && !state.is_timed();
            let gain = is_sum.then(|| gain(terms, state.variable, state.next, &mut starts, GAIN_DEPTH))??;
            let range =
                starts.apply(Binary::Add, Range::multiples(0, LAST_CLOCK + terms.cycle, gain.stride.max(1)));
            let is_narrower = range.within(terms.range(state.variable)) && range.high < 2 * LAST_CLOCK;
            (gain.low >= 0 && gain.high > 0 && gain.high <= terms.cycle && is_narrower).then_some(range)
        })
    }

    fn with_ranges(self, terms: &mut Terms, range: impl Fn(&Terms, &State) -> Option<Range>) -> Self {
        let mut replaced = Substitution::default();
        for state in &self.states {
            if let Some(range) = range(terms, state) {
                replaced.insert(state.variable, terms.variable(Some(range)));
            }
        }
        if replaced.is_empty() {
            return self;
        }
        let mut system = self.substituted(terms, &mut replaced);
        system.states.iter_mut().for_each(|it| it.variable = terms.substitute(it.variable, &mut replaced));
        system
    }

    /// The terms whose numbers run on with the clock.
    pub fn running(&self, terms: &Terms) -> FxHashSet<Term> {
        let cone = terms.cone(self.every_term(), |_| false);
        let timed = self.states.iter().filter(|state| state.is_timed());
        let mut running = FxHashSet::from_iter(timed.map(|state| state.variable));
        loop {
            let known = running.len();
            for &term in cone.iter().filter(|&&term| !terms.is_truth(term)) {
                if terms[term].operands().iter().any(|operand| running.contains(operand)) {
                    running.insert(term);
                }
            }
            let followers = Vec::from_iter(self.states.iter().filter(|state| running.contains(&state.next)));
            running.extend(followers.iter().map(|state| state.variable));
            if running.len() == known {
                return running;
            }
        }
    }

    pub fn every_term(&self) -> impl Iterator<Item = Term> {
        self.roots.iter().copied().chain(self.states.iter().flat_map(|state| [state.variable, state.next]))
    }

    /// Roughly how many scans each timer takes, ascending.
    pub fn waits(&self, terms: &Terms) -> Vec<u64> {
        let (running, mut waits) = (self.running(terms), Vec::new());
        for term in terms.cone(self.every_term(), |_| false) {
            let (Node::AtMost([left, right]) | Node::Equal([left, right])) = terms[term] else { continue };
            for (time, limit) in
                [(left, right), (right, left)].into_iter().filter(|it| running.contains(&it.0))
            {
                // An age that was converted, say to milliseconds, has shrunk by as much as its range has.
                let per_scan = terms.range(time).high as f64 / (LAST_CLOCK / terms.cycle) as f64;
                let per_scan = if per_scan < 1.0 { terms.cycle as f64 / 1e6 } else { per_scan };
                let limits = terms.arms(limit).into_iter().filter(|arm| !running.contains(arm));
                waits.extend(limits.map(|arm| (terms.range(arm).high as f64 / per_scan).round() as u64));
            }
        }
        waits.sort_unstable();
        waits.dedup();
        waits
    }
}

impl State {
    /// Left alone, it grows by one cycle in each scan.
    pub fn is_timed(&self) -> bool {
        self.is_age || self.variable == Term::CLOCK
    }
}

/// What `term` has added to `variable` or to a constant, if that is all it does. `starts` takes in the constants.
fn gain(terms: &Terms, variable: Term, term: Term, starts: &mut Range, depth: u32) -> Option<Range> {
    let mut of = |term: Term| gain(terms, variable, term, starts, depth.checked_sub(1)?);
    match terms[term] {
        _ if term == variable => Some(Range::only(0)),
        Node::Choice([_, then, otherwise]) => Some(of(then)?.join(of(otherwise)?)),
        Node::Wrap(IntKind::LONG, [inner]) => of(inner),
        Node::Exact(Binary::Add, mut sides) => {
            sides.sort_by_key(|&side| terms.range(side).high);
            Some(of(sides[1])?.apply(Binary::Add, terms.range(sides[0])))
        }
        Node::Number(number) => {
            *starts = starts.join(Range::only(number));
            Some(Range::only(0))
        }
        _ => None,
    }
}

/// A range for a slot that has been within `old` and can become `new`. If `leaps`, an end that has to move
/// goes far, so that only a few more moves are possible.
fn covering(old: Range, new: Range, kind: Kind, leaps: bool) -> Range {
    let (joined, full) = (old.join(new), full_range(kind));
    if joined == old {
        return old;
    }
    let (floors, ceilings) = match kind {
        _ if !leaps => ([joined.low; 2], [joined.high; 2]),
        _ if is_real(kind) => ([-1, finite(kind).low], [finite(kind).high; 2]),
        _ => ([0, -LAST_CLOCK], [LAST_CLOCK, LAST_CLOCK * 3 / 2]),
    };
    let floor = floors.into_iter().find(|&floor| floor <= joined.low).unwrap_or(full.low);
    let ceiling = ceilings.into_iter().find(|&ceiling| ceiling >= joined.high).unwrap_or(full.high);
    let low = if joined.low < old.low { floor } else { old.low };
    let high = if joined.high > old.high { ceiling } else { old.high };
    Range::multiples(low.max(full.low), high.min(full.high), joined.stride.max(1))
}

//! Looks for a test by unrolling scans, from the start or from a state that simulation has reached.
//!
//! After each scan its inputs may be held for any number of further scans, if the last of those changes nothing
//! but times. That is a guess about the scans between, so every test has to be replayed.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::circuit::{Answer, Circuit};
use super::corpus::unusual;
use super::effort::Effort;
use super::function::value_of;
use super::inputs::{Port, Purpose};
use super::question::Question;
use super::range::Range;
use super::term::{Node, Substitution, Term, Terms, Values};
use super::{Inputs, Step, Test};
use crate::budget::Stop;
use crate::ir::{Binary, Input};

const MOST_STARTS: usize = 48;

/// In scans.
const LONGEST_HOLD: u64 = 1 << 32;

/// No further scan is unrolled once the search has made this many terms.
const MOST_TERMS: usize = 100_000;

struct Frame {
    ports: Vec<Port>,
    /// The claim is shown to be false in this scan.
    shows: Term,
    is_held: Term,
    /// The nanoseconds that it is held beyond a second scan.
    wait: Term,
}

pub enum Found {
    /// The point that it goes on from, if any, and its steps.
    Steps(Option<usize>, Test),
    Nothing,
    TooHard,
}

pub struct Search<'a> {
    question: &'a Question<'a>,
    inputs: (&'a Inputs, &'a [Input]),
    circuit: Circuit<'a>,
    running: FxHashSet<Term>,
    longest_wait: i128,
    /// When the search starts from each point.
    starts: Vec<(Term, Option<usize>)>,
    frames: Vec<Frame>,
    /// How many frames are known to show nothing.
    searched: usize,
    /// After the last frame: the value of each state, and whether the test has got there.
    state: Vec<Term>,
    arrives: Term,
    terms_made: usize,
}

impl<'a> Search<'a> {
    pub fn new(
        terms: &mut Terms,
        question: &'a Question<'a>,
        inputs: (&'a Inputs, &'a [Input]),
        effort: &'a Effort<'a>,
    ) -> Self {
        let states = &question.system.states;
        let points = unusual(&question.samples.iter().map(Vec::as_slice).collect_vec(), 0..question.points());
        let points = points.iter().rev().take(MOST_STARTS).copied().map(Some).chain([None]).collect_vec();
        let mut variables = Vec::<(Vec<i128>, Term)>::new();
        for (state, samples) in states.iter().zip(&question.samples) {
            let values =
                points.iter().map(|point| point.map_or(state.initial, |at| samples[at])).collect_vec();
            let is_twin =
                |it: &&(_, Term)| it.0 == values && terms.is_truth(it.1) == terms.is_truth(state.variable);
            let twin = variables.iter().find(is_twin).map(|twin| twin.1);
            let range = values.iter().copied().map(Range::only).fold(Range::only(state.initial), Range::join);
            variables.push((values, twin.unwrap_or_else(|| terms.variable_like(state.variable, range))));
        }
        let start = |(at, &point): (usize, &Option<usize>)| {
            let parts =
                variables.iter().map(|(values, variable)| terms.is(*variable, values[at])).collect_vec();
            (terms.all(parts), point)
        };
        let starts = points.iter().enumerate().map(start).collect_vec();
        let (mut circuit, somewhere) = (Circuit::new(effort), terms.any(starts.iter().map(|it| it.0)));
        circuit.require(terms, somewhere);
        circuit.include(terms, starts.iter().map(|start| start.0));
        let longest = question.system.waits(terms).last().map_or(0, |wait| wait.min(&LONGEST_HOLD) + 2);
        Self {
            question,
            inputs,
            circuit,
            running: question.system.running(terms),
            longest_wait: i128::from(longest) * terms.cycle,
            starts,
            frames: Vec::new(),
            searched: 0,
            state: variables.into_iter().map(|(_, variable)| variable).collect(),
            arrives: Term::TRUE,
            terms_made: 0,
        }
    }

    /// Looks at tests of up to `depth` steps beyond their start, which earlier calls have not looked at.
    pub fn deepen(&mut self, terms: &mut Terms, depth: usize) -> Result<Found, Stop> {
        while self.frames.len() < depth {
            if self.terms_made > MOST_TERMS {
                return Ok(Found::TooHard);
            }
            let before = terms.count();
            self.unroll(terms);
            self.terms_made += terms.count() - before;
        }
        let first = std::mem::replace(&mut self.searched, depth);
        let shown = terms.any(self.frames[first..].iter().map(|frame| frame.shows));
        self.circuit.include(terms, self.frames[first..].iter().map(|frame| frame.shows));
        Ok(match self.circuit.check(terms, &[shown])? {
            Answer::Possible(values) => self.read(terms, &values, first),
            Answer::Impossible(_) => Found::Nothing,
            Answer::TooHard => Found::TooHard,
        })
    }

    fn unroll(&mut self, terms: &mut Terms) {
        let (states, claim) = (&self.question.system.states, self.question.claim());
        let row = self.inputs.0.row(terms, self.inputs.1, Purpose::Test);
        self.circuit.require(terms, row.allowed);
        self.circuit.include(terms, row.ports.iter().flat_map(|port| [port.value, port.given]));
        let ports = self.question.row.ports.iter().zip(&row.ports);
        let ports = ports.flat_map(|(old, new)| [(old.value, new.value), (old.given, new.given)]);
        let ports = ports.filter(|(old, _)| matches!(terms[*old], Node::Variable(_))).collect_vec();
        let scan = |terms: &mut Terms, from: &[Term]| {
            let variables = states.iter().map(|state| state.variable).zip(from.iter().copied());
            let mut replaced: Substitution = variables.chain(ports.iter().copied()).collect();
            let next = states.iter().map(|state| terms.substitute(state.next, &mut replaced)).collect_vec();
            (next, [claim.shown, claim.goes_on].map(|term| terms.substitute(term, &mut replaced)))
        };
        let (mut next, [shown, goes_on]) = scan(terms, &self.state);
        let shows = terms.and(self.arrives, shown);
        self.arrives = terms.and(self.arrives, goes_on);

        let (mut is_held, mut wait) = (Term::FALSE, Term::ZERO);
        if self.longest_wait > 0 {
            is_held = terms.variable(None);
            wait = terms.variable(Some(Range::multiples(0, self.longest_wait, terms.cycle)));
            self.circuit.include(terms, [is_held, wait]);
            let later = states.iter().zip(&next).map(|(state, &term)| match state.is_timed() {
                true => terms.exact(Binary::Add, term, wait),
                false => term,
            });
            let later = later.collect_vec();
            let (last, [_, mut is_steady]) = scan(terms, &later);
            for (state, next, last) in itertools::izip!(states, &mut next, last) {
                if self.running.contains(&state.variable) {
                    *next = terms.choice(is_held, last, *next);
                } else {
                    let same = terms.equal(*next, last);
                    is_steady = terms.and(is_steady, same);
                }
            }
            let wrong = terms.and_not(is_held, is_steady);
            let right = terms.not(wrong);
            self.circuit.require(terms, right);
        }
        self.frames.push(Frame { ports: row.ports, shows, is_held, wait });
        self.state = next;
    }

    fn read(&self, terms: &Terms, values: &Values, first: usize) -> Found {
        let Some(last) = (first..self.frames.len()).find(|&at| values.holds(self.frames[at].shows)) else {
            return Found::Nothing;
        };
        let step = |(at, frame): (usize, &Frame)| {
            let cell = |(port, input): (&Port, &Input)| {
                values.holds(port.given).then(|| value_of(&input.ty, values.get(port.value), &terms.texts))
            };
            let is_held = at < last && values.holds(frame.is_held);
            let scans = if is_held { 2 + (values.get(frame.wait) / terms.cycle) as u64 } else { 1 };
            Step { scans, cells: frame.ports.iter().zip(self.inputs.1).map(cell).collect() }
        };
        let start = self.starts.iter().rev().find(|start| values.holds(start.0)).and_then(|start| start.1);
        Found::Steps(start, self.frames[..=last].iter().enumerate().map(step).collect())
    }
}

//! Proves that a claim is never broken, by finding a fact that holds at the start and that every scan keeps.
//!
//! The fact is built from atoms: the BOOLs of the state, and comparisons of its numbers. The method is IC3:
//! frame `k` rules out cubes of atoms that `k` scans cannot reach, until two frames are the same. As time is seen
//! only through atoms, a long timer costs no more than a short one. The fact is then checked on its own, by a
//! new solver, so that no slip in the search for it can make a wrong proof.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::circuit::{Answer, Circuit};
use super::effort::Effort;
use super::question::Question;
use super::sweep::sweep;
use super::term::{Node, Substitution, Term, Terms, Values};
use crate::budget::Stop;

const MOST_ATOMS: usize = 400;

/// How many of the numbers that a side of a comparison chooses among make atoms.
const MOST_ARMS: usize = 6;

/// How many cubes are guessed to be out of reach, and how often Z3 may refute some of them.
const MOST_GUESSES: usize = 400;
const MOST_REFUTATIONS: usize = 40;

/// An atom or its negation.
struct Literal {
    now: Term,
    next: Term,
    variables: Vec<Term>,
    /// One bit for each state known to be reached: whether it holds there.
    samples: Vec<u64>,
}

/// The states in which all these literals hold. The indices ascend.
type Cube = Vec<usize>;

/// Why the search for a fact ends early.
enum Halt {
    NoProof,
    Stopped(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// Whether one scan from any state within the ranges keeps the claim. A hard question is simplified.
pub fn holds_anywhere(
    terms: &mut Terms,
    question: &mut Question<'_>,
    effort: &Effort<'_>,
) -> Result<bool, Stop> {
    match is_proof(terms, question, Term::TRUE, effort)? {
        None if sweep(terms, question, effort)? => {
            Ok(is_proof(terms, question, Term::TRUE, effort)? == Some(true))
        }
        answer => Ok(answer == Some(true)),
    }
}

/// `hints` are further atoms, and Z3 is asked at most `questions` times.
pub fn prove(
    terms: &mut Terms,
    question: &Question<'_>,
    hints: &[Term],
    questions: usize,
    effort: &Effort<'_>,
) -> Result<bool, Stop> {
    if effort.is_used_up() {
        return Ok(false);
    }
    let literals = literals(terms, question, hints);
    let mut circuit = Circuit::new(effort);
    circuit.require(terms, question.row.allowed);
    circuit.include(terms, literals.iter().map(|literal| literal.now));
    let at_start =
        question.system.states.iter().map(|state| terms.is(state.variable, state.initial)).collect_vec();
    let frames = vec![(terms.all(at_start), Vec::new())];
    let mut search = Search { terms, question, circuit, literals, frames, questions };
    match search.fact() {
        Ok(fact) => {
            // The check of a fact is too near the end to be given up.
            effort.start_question();
            Ok(is_proof(terms, question, fact, effort)? == Some(true))
        }
        Err(Halt::NoProof) => Ok(false),
        Err(Halt::Stopped(stop)) => Err(stop),
    }
}

/// `None` if that is too hard to tell.
fn is_proof(
    terms: &mut Terms,
    question: &Question<'_>,
    fact: Term,
    effort: &Effort<'_>,
) -> Result<Option<bool>, Stop> {
    let (states, claim) = (&question.system.states, question.claim());
    let mut start =
        states.iter().map(|it| (it.variable, terms.constant_like(it.variable, it.initial))).collect();
    if terms.substitute(fact, &mut start) != Term::TRUE {
        return Ok(Some(false));
    }
    let kept = terms.substitute(fact, &mut states.iter().map(|state| (state.variable, state.next)).collect());
    let lost = terms.and_not(claim.goes_on, kept);
    let wrong = terms.or(claim.broken, lost);
    if wrong == Term::FALSE {
        return Ok(Some(true));
    }
    let mut circuit = Circuit::new(effort);
    [question.row.allowed, fact, wrong].into_iter().for_each(|part| circuit.require(terms, part));
    Ok(match circuit.check(terms, &[])? {
        Answer::TooHard => None,
        answer => Some(matches!(answer, Answer::Impossible(_))),
    })
}

fn literals(terms: &mut Terms, question: &Question<'_>, hints: &[Term]) -> Vec<Literal> {
    let states = &question.system.states;
    let mut atoms = states.iter().map(|state| state.variable).filter(|&it| terms.is_truth(it)).collect_vec();
    atoms.extend(hints);
    for term in terms.cone(question.system.every_term(), |_| false) {
        let (Node::AtMost(sides) | Node::Equal(sides)) = terms[term] else { continue };
        let [lefts, rights] = sides.map(|side| terms.arms(side).into_iter().take(MOST_ARMS).collect_vec());
        let is_equal = matches!(terms[term], Node::Equal(_));
        for (left, right) in lefts.into_iter().cartesian_product(rights) {
            atoms.push(if is_equal { terms.equal(left, right) } else { terms.at_most(left, right) });
        }
    }
    let mut next: Substitution = states.iter().map(|state| (state.variable, state.next)).collect();
    let positive = |atom: Term| if let Node::Not([inner]) = terms[atom] { inner } else { atom };
    let with_variables = |atom: Term| {
        let cone = terms.cone([atom], |_| false).into_iter();
        let variables = cone.filter(|&term| matches!(terms[term], Node::Variable(_))).collect_vec();
        (!variables.is_empty() && variables.iter().all(|it| next.contains_key(it)))
            .then_some((atom, variables))
    };
    let atoms =
        atoms.into_iter().map(positive).unique().filter_map(with_variables).take(MOST_ATOMS).collect_vec();

    let (cone, mut values) = (terms.cone(atoms.iter().map(|atom| atom.0), |_| false), Values::default());
    let rows = (0..=question.points()).map(|point| {
        for (state, samples) in states.iter().zip(&question.samples) {
            values.set(state.variable, point.checked_sub(1).map_or(state.initial, |point| samples[point]));
        }
        cone.iter().for_each(|&term| values.derive(terms, term));
        atoms.iter().map(|atom| values.holds(atom.0)).collect_vec()
    });
    let rows = rows.unique().collect_vec();
    let mut literals = Vec::new();
    for (at, (atom, variables)) in atoms.into_iter().enumerate() {
        for (now, truth) in [(atom, true), (terms.not(atom), false)] {
            let word =
                |rows: &[Vec<bool>]| rows.iter().fold(0, |word, row| word << 1 | u64::from(row[at] == truth));
            let (next, samples) = (terms.substitute(now, &mut next), rows.chunks(64).map(word).collect());
            literals.push(Literal { now, next, variables: variables.clone(), samples });
        }
    }
    literals
}

struct Search<'a> {
    terms: &'a mut Terms,
    question: &'a Question<'a>,
    circuit: Circuit<'a>,
    literals: Vec<Literal>,
    /// The switch of each frame, and the cubes that it is the last to rule out. The first is the start.
    frames: Vec<(Term, Vec<Cube>)>,
    questions: usize,
}

impl Search<'_> {
    fn fact(&mut self) -> Result<Term, Halt> {
        let (broken, known) = (self.question.claim().broken, self.exclusions()?);
        self.circuit.require(self.terms, known);
        loop {
            self.frames.push((self.terms.variable(None), Vec::new()));
            let last = self.frames.len() - 1;
            for frame in 1..last {
                for cube in std::mem::take(&mut self.frames[frame].1) {
                    match self.entry(&cube, frame + 1)? {
                        Ok(_) => self.frames[frame].1.push(cube),
                        Err(_) => self.rule_out(cube, frame + 1),
                    }
                }
                if self.frames[frame].1.is_empty() {
                    let cubes = self.frames[frame..].iter().flat_map(|frame| frame.1.clone()).collect_vec();
                    let clauses = cubes.iter().map(|cube| self.outside(cube)).collect_vec();
                    return Ok(self.terms.all(clauses.into_iter().chain([known])));
                }
            }
            while let Ok(values) = self.ask(last, vec![broken])? {
                self.block(self.cause(&values, vec![broken]), last)?;
            }
        }
    }

    /// Of the literals that simulation never saw together, those that every scan keeps apart: the steps of a chart,
    /// say. The frames would have to find each pair on its own.
    fn exclusions(&mut self) -> Result<Term, Halt> {
        let mut cubes = self.unseen(|_| true);
        if cubes.len() > MOST_GUESSES {
            cubes = self.unseen(|literal| literal.variables.iter().all(|&it| self.terms.is_truth(it)));
            cubes.truncate(MOST_GUESSES);
        }
        self.circuit.include(self.terms, cubes.iter().flatten().map(|&it| self.literals[it].next));
        for _ in 0..MOST_REFUTATIONS {
            let outside = cubes.iter().map(|cube| self.outside(cube)).collect_vec();
            let entries =
                cubes.iter().map(|cube| self.terms.all(cube.iter().map(|&it| self.literals[it].next)));
            let entries = entries.collect_vec();
            let (guess, enters) = (self.terms.all(outside), self.terms.any(entries));
            match self.circuit.check(self.terms, &[guess, enters, self.question.claim().goes_on])? {
                Answer::Impossible(_) => return Ok(guess),
                Answer::Possible(values) => {
                    cubes.retain(|cube| !cube.iter().all(|&it| values.holds(self.literals[it].next)))
                }
                Answer::TooHard => break,
            }
        }
        Ok(Term::TRUE)
    }

    /// The smallest cubes of one or two literals that hold in no sample.
    fn unseen(&self, is_wanted: impl Fn(&Literal) -> bool) -> Vec<Cube> {
        let wanted = self.literals.iter().positions(is_wanted);
        let (never, seen): (Vec<_>, Vec<_>) = wanted.partition(|&it| self.samples_in(&[it]) == 0);
        let pairs = seen.into_iter().array_combinations().filter(|pair: &[usize; 2]| {
            self.literals[pair[0]].variables != self.literals[pair[1]].variables && self.samples_in(pair) == 0
        });
        never.into_iter().map(|it| vec![it]).chain(pairs.map(Vec::from)).collect()
    }

    /// The values if this can be in the frame, and else the assumptions that keep it from being.
    fn ask(&mut self, frame: usize, mut assumptions: Vec<Term>) -> Result<Result<Values, Vec<Term>>, Halt> {
        self.questions = self.questions.checked_sub(1).ok_or(Halt::NoProof)?;
        let frames = if frame == 0 { &self.frames[..1] } else { &self.frames[frame..] };
        assumptions.splice(..0, frames.iter().map(|frame| frame.0));
        match self.circuit.check(self.terms, &assumptions)? {
            Answer::Possible(values) => Ok(Ok(values)),
            Answer::Impossible(needed) => Ok(Err(needed)),
            Answer::TooHard => Err(Halt::NoProof),
        }
    }

    fn outside(&mut self, cube: &Cube) -> Term {
        let inside = self.terms.all(cube.iter().map(|&literal| self.literals[literal].now));
        self.terms.not(inside)
    }

    fn arrival(&self, cube: &Cube) -> Vec<Term> {
        cube.iter()
            .map(|&literal| self.literals[literal].next)
            .chain([self.question.claim().goes_on])
            .collect()
    }

    /// A scan that enters the cube from the frame before `frame`, or else a larger cube that none enters.
    fn entry(&mut self, cube: &Cube, frame: usize) -> Result<Result<Values, Cube>, Halt> {
        let mut assumptions = self.arrival(cube);
        assumptions.push(self.outside(cube));
        Ok(self.ask(frame - 1, assumptions)?.map_err(|needed| {
            let is_needed = |&literal: &usize| needed.contains(&self.literals[literal].next);
            let (mut larger, mut spare): (Cube, Cube) = cube.iter().copied().partition(is_needed);
            while self.samples_in(&larger) > 0
                && let Some(best) =
                    spare.iter().position_min_by_key(|&it| self.samples_in(&[&larger[..], &[it]].concat()))
            {
                larger.push(spare.remove(best));
            }
            larger.sort_unstable();
            larger
        }))
    }

    fn samples_in(&self, cube: &[usize]) -> u32 {
        let words = self.literals.first().map_or(1, |literal| literal.samples.len());
        let word = |at: usize| cube.iter().fold(u64::MAX, |word, &it| word & self.literals[it].samples[at]);
        (0..words).map(|at| word(at).count_ones()).sum()
    }

    fn rule_out(&mut self, cube: Cube, frame: usize) {
        let (off, outside) = (self.terms.not(self.frames[frame].0), self.outside(&cube));
        let clause = self.terms.or(off, outside);
        self.circuit.require(self.terms, clause);
        for (_, cubes) in &mut self.frames[..=frame] {
            cubes.retain(|smaller| !cube.iter().all(|literal| smaller.contains(literal)));
        }
        self.frames[frame].1.push(cube);
    }

    fn block(&mut self, cube: Cube, frame: usize) -> Result<(), Halt> {
        let mut open = vec![(cube, frame)];
        while let Some((cube, frame)) = open.pop() {
            if frame == 0 || self.samples_in(&cube) > 0 {
                return Err(Halt::NoProof);
            }
            match self.entry(&cube, frame)? {
                Ok(values) => {
                    let before = self.cause(&values, self.arrival(&cube));
                    open.extend([(cube, frame), (before, frame - 1)]);
                }
                Err(larger) => self.generalise(larger, frame)?,
            }
        }
        Ok(())
    }

    /// Rules out as large a cube as it can, in as late a frame.
    fn generalise(&mut self, mut cube: Cube, mut frame: usize) -> Result<(), Halt> {
        for literal in cube.clone().into_iter().rev() {
            let fewer = cube.iter().copied().filter(|&other| other != literal).collect_vec();
            if fewer.len() < cube.len()
                && self.samples_in(&fewer) == 0
                && let Err(larger) = self.entry(&fewer, frame)?
            {
                cube = larger;
            }
        }
        while frame + 1 < self.frames.len() && self.entry(&cube, frame + 1)?.is_err() {
            frame += 1;
        }
        self.rule_out(cube, frame);
        Ok(())
    }

    /// The literals that hold, of just those variables that give these terms their values.
    fn cause(&self, values: &Values, mut open: Vec<Term>) -> Cube {
        let (mut seen, mut costs) = (FxHashSet::default(), FxHashMap::<Term, u32>::default());
        let states = FxHashSet::from_iter(self.question.system.states.iter().map(|state| state.variable));
        let deciding = |term: Term, costs: &FxHashMap<Term, u32>| match self.terms[term] {
            Node::And(parts) if !values.holds(term) => {
                Vec::from_iter(parts.into_iter().filter(|&it| !values.holds(it)).min_by_key(|it| costs[it]))
            }
            Node::Choice([when, then, otherwise]) => {
                vec![when, if values.holds(when) { then } else { otherwise }]
            }
            ref node => node.operands().to_vec(),
        };
        for term in self.terms.cone(open.iter().copied(), |_| false) {
            let own = u32::from(states.contains(&term));
            costs.insert(
                term,
                deciding(term, &costs).iter().fold(own, |sum, it| sum.saturating_add(costs[it])),
            );
        }
        while let Some(term) = open.pop() {
            if seen.insert(term) {
                open.extend(deciding(term, &costs));
            }
        }
        let is_cause = |it: &Literal| values.holds(it.now) && it.variables.iter().all(|it| seen.contains(it));
        self.literals.iter().positions(is_cause).collect()
    }
}

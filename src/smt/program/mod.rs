//! The second meaning of a program: whether it equals another, and whether it can reach a goal.
//!
//! One scan is run on terms (`scan`, `system`), and simulation suggests twins and starting points (`corpus`).
//! A proof is tried by plain induction over the twins, then with equal numbers merged (`sweep`), then by IC3
//! (`induction`). A test is looked for by unrolling (`search`). Proofs do without a constraint that names a
//! REAL range, and tests keep such a parameter to its picked values. `PLCTEST_SEEDS=1000 cargo test
//! smt::program` holds the encoding to the simulator on more random programs than usual.
//!
//! Invariants: `Never` is a proof for any number of scans, under the assumptions in `docs/solver.md`. A test has
//! been replayed on the simulator, keeps to the inputs' ranges and constraints, and has no run-time error.

mod circuit;
mod corpus;
mod effort;
mod floats;
mod function;
mod induction;
mod inputs;
mod opaque;
mod operation;
mod product;
mod question;
mod range;
mod scan;
mod search;
mod sweep;
mod system;
mod term;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use itertools::Itertools;

use super::Session;
use crate::budget::{Budget, Stop};
use crate::iec::Value;
use crate::ir::{ProbeId, Program};
use crate::sim::Outcome;
pub use corpus::plan;
use corpus::{Explorer, Trace, points};
use effort::Effort;
pub use inputs::{Column, Constraint, Inputs};
use inputs::{Purpose, Row};
use product::Product;
use question::{Claim, Question};
use scan::Scan;
use search::{Found, Search};
use system::{State, System};
use term::{Term, Terms};

/// Two reals differ if they are further apart than this, times the greater of 1 and the original's size.
const TOLERANCE: f64 = 1e-5;

/// The depths to search before the harder proofs are tried, and after.
const DEPTHS: [&[usize]; 2] = [&[1, 3], &[6, 10, 16]];

/// How many questions one attempt at a proof may put to Z3.
const QUESTIONS: usize = 400;

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub scans: u64,
    /// One for each of the program's inputs. `None` writes nothing.
    pub cells: Vec<Option<Value>>,
}

/// It starts cold.
pub type Test = Vec<Step>;

/// A probe is observed with all these bits set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    pub probe: ProbeId,
    pub bits: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// The programs are equal, or the goal is unreachable.
    Never,
    /// Its last step shows the difference, or has met the goal.
    Test(Test),
    Open(Reason),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// No test of this many steps does it, from any of the states that were tried.
    Deeper(usize),
    TooHard,
    /// What Z3 found did not hold on the simulator.
    Inexact,
    Unencoded,
    OtherInterface,
}

impl std::fmt::Display for Reason {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Deeper(steps) => write!(f, "no proof was found, and no test within {steps} steps"),
            Self::TooHard => f.write_str("the solver gave up"),
            Self::Inexact => {
                f.write_str("the solver follows this logic only roughly, and its tests did not hold")
            }
            Self::Unencoded => {
                f.write_str("a loop repeats too often for the solver, or the scan is too long")
            }
            Self::OtherInterface => f.write_str("the inputs or outputs have other types"),
        }
    }
}

/// Answers questions about one program, and keeps what they have in common.
pub struct Prover<'a> {
    program: &'a Program,
    inputs: &'a Inputs,
    budget: &'a Budget,
    effort: Effort<'a>,
    terms: Terms,
    row: Rc<Row>,
    scan: Scan,
    /// As a [`Product`] needs it.
    system: Rc<System>,
    /// The states behind the outputs and the probes.
    watched: Vec<State>,
    learnt: Vec<Test>,
    /// Made when first needed.
    corpus: Option<Rc<(Vec<Test>, Trace)>>,
}

/// What a test has to do, told by running it.
type Replay<'r> = &'r dyn Fn(&Test) -> Result<bool, Stop>;

impl<'a> Prover<'a> {
    /// `cycle` is in nanoseconds, and above zero.
    pub fn new(
        session: &'a Session,
        program: &'a Program,
        inputs: &'a Inputs,
        cycle: i64,
    ) -> Result<Self, Stop> {
        let (budget, mut terms) = (&session.budget, Terms::new(cycle));
        let row = Rc::new(inputs.row(&mut terms, &program.inputs, Purpose::Proof));
        let scan = Scan::new(&mut terms, program, &row.ports, budget)?;
        let system = Rc::new(System::new(&mut terms, program, &scan, visible(program, &scan)));
        let probes = scan.observed.iter().flat_map(|(_, when, bits)| bits.iter().chain([when]).copied());
        let roots = visible(program, &scan).into_iter().chain(probes).collect();
        let watched = System::new(&mut terms, program, &scan, roots).states;
        Ok(Self {
            program,
            inputs,
            budget,
            effort: Effort::new(budget),
            terms,
            row,
            scan,
            system,
            watched,
            learnt: Vec::new(),
            corpus: None,
        })
    }

    /// Searches may go on from where these tests lead. They must keep to the ranges and constraints.
    pub fn learn(&mut self, tests: &[Test]) {
        self.learnt.extend_from_slice(tests);
        self.corpus = None;
    }

    /// How many of Z3's steps each later question may take. Some millions are a second.
    pub fn allow(&mut self, steps: u64) {
        self.effort.allowance = steps;
    }

    /// Z3's steps for all questions so far.
    pub fn spent(&self) -> u64 {
        self.effort.spent()
    }

    /// Whether a test can tell `other` from the program, by an output or by a run-time error.
    pub fn compare(&mut self, other: &Program) -> Result<Verdict, Stop> {
        let (program, budget, cycle) = (self.program, self.budget, self.terms.cycle);
        let types = |it: &Program| {
            let inputs = it.inputs.iter().map(|input| input.ty.base()).collect_vec();
            (inputs, it.outputs.iter().map(|output| it[output.value].kind).collect_vec())
        };
        if types(program) != types(other) {
            return Ok(Verdict::Open(Reason::OtherInterface));
        }
        let corpus = self.corpus()?;
        let (tests, trace) = &*corpus;
        self.tidily(|this| {
            let (row, original, terms) = (this.row.clone(), this.system.clone(), &mut this.terms);
            let scan = Scan::new(terms, other, &row.ports, budget)?;
            let system = System::new(terms, other, &scan, visible(other, &scan));
            let traces =
                [trace, &Trace::new(terms, other, system.states.iter().map(|it| it.slot), tests, budget)?];
            let outputs = program.outputs.len();
            let differs = |test: usize, step| {
                differs(outputs, traces.map(|it| (&it.program, &it.outcomes[test])), step)
            };
            let differences = points(&trace.outcomes).filter(|&(test, step)| differs(test, step));
            if let Some((test, step)) = differences.min_by_key(|point| point.1) {
                return Ok(Verdict::Test(tests[test][..=step].to_vec()));
            }

            let product = Product { systems: [&original, &system], outputs: types(program).1 };
            let twins = product.twins(traces);
            let question = |terms: &mut Terms, twins| {
                let (states, claim) = product.claim(terms, twins);
                Question::new(terms, states, claim, &row, |state| traces[state.side].of(state))
            };
            let mut hopeful = question(terms, &twins);
            if induction::holds_anywhere(terms, &mut hopeful, &this.effort)? {
                return Ok(Verdict::Never);
            }
            let plain = product.plain(terms, twins.clone());
            let replay = |test: &Test| {
                let run = |program| corpus::simulate(program, cycle, std::slice::from_ref(test), budget);
                let (first, second) = (run(program)?, run(other)?);
                let runs = [(program, &first[0]), (other, &second[0])];
                Ok(first[0].failure.is_none() && self::differs(outputs, runs, test.len() - 1))
            };
            let is_partial = system.roots[1] != Term::FALSE;
            if plain == twins {
                return this.settle(&hopeful, None, is_partial, &corpus, &replay);
            }
            let plain = question(terms, &plain);
            this.settle(&plain, Some(&hopeful), is_partial, &corpus, &replay)
        })
    }

    pub fn reach(&mut self, Goal { probe, bits }: &Goal) -> Result<Verdict, Stop> {
        let (program, budget, cycle) = (self.program, self.budget, self.terms.cycle);
        let corpus = self.corpus()?;
        self.tidily(|this| {
            let (row, terms, scan) = (this.row.clone(), &mut this.terms, &this.scan);
            let visits = scan.observed.iter().filter(|visit| visit.0 == *probe);
            let visit = |(_, when, all): &(_, Term, Vec<Term>)| {
                terms.all(bits.iter().map(|&bit| all[bit]).chain([*when]))
            };
            let visits = visits.map(visit).collect_vec();
            let met = terms.any(visits);
            let stops = terms.or(scan.fails, scan.beyond);
            let roots = vec![terms.or(met, scan.beyond), terms.and_not(met, stops), terms.not(stops)];
            let System { states, roots } = System::new(terms, program, scan, roots);
            let claim = Claim { broken: roots[0], shown: roots[1], goes_on: roots[2] };
            let slots = states.iter().map(|state| state.slot);
            let is_watched = slots.clone().all(|slot| corpus.1.numbers.contains_key(&slot));
            let own =
                (!is_watched).then(|| Trace::new(terms, program, slots, &corpus.0, budget)).transpose()?;
            let trace = own.as_ref().unwrap_or(&corpus.1);
            let mut question = Question::new(terms, states, claim, &row, |state| trace.of(state));
            if induction::holds_anywhere(terms, &mut question, &this.effort)? {
                return Ok(Verdict::Never);
            }
            let replay = |test: &Test| {
                let run = corpus::simulate(program, cycle, std::slice::from_ref(test), budget)?;
                Ok(run[0].failure.is_none() && run[0].seen.shows(*probe, bits))
            };
            this.settle(&question, None, false, &corpus, &replay)
        })
    }

    /// Takes turns at searching and proving, the cheapest first. A proof of `hopeful` also settles `question`.
    fn settle(
        &mut self,
        question: &Question<'_>,
        hopeful: Option<&Question<'_>>,
        is_partial: bool,
        (tests, trace): &(Vec<Test>, Trace),
        replay: Replay<'_>,
    ) -> Result<Verdict, Stop> {
        let (terms, effort) = (&mut self.terms, &self.effort);
        let mut search = Search::new(terms, question, (self.inputs, &self.program.inputs), effort);
        let (mut reason, mut is_too_hard) = (Reason::TooHard, false);
        let first_proofs = hopeful.into_iter().chain([question]).map(|question| (question, false)).collect();
        for (depths, proofs) in DEPTHS.into_iter().zip([first_proofs, vec![(question, true)]]) {
            for &depth in depths {
                if is_too_hard || effort.is_used_up() {
                    break;
                }
                reason = match search.deepen(terms, depth)? {
                    Found::Steps(start, steps) => {
                        let start = start.and_then(|point| points(&trace.outcomes).nth(point));
                        let test =
                            [start.map_or(&[][..], |(test, step)| &tests[test][..=step]), &steps].concat();
                        if replay(&test)? {
                            return Ok(Verdict::Test(test));
                        }
                        Reason::Inexact
                    }
                    Found::Nothing if reason == Reason::Inexact => reason,
                    Found::Nothing => Reason::Deeper(depth),
                    Found::TooHard => {
                        is_too_hard = true;
                        reason
                    }
                };
            }
            for (question, with_order) in proofs {
                let hints = product::hints(terms, &question.system.states, with_order);
                if induction::prove(terms, question, &hints, QUESTIONS, effort)? {
                    return Ok(Verdict::Never);
                }
            }
        }
        Ok(Verdict::Open(if is_partial || self.system.roots[1] != Term::FALSE {
            Reason::Unencoded
        } else {
            reason
        }))
    }

    fn corpus(&mut self) -> Result<Rc<(Vec<Test>, Trace)>, Stop> {
        if let Some(corpus) = &self.corpus {
            return Ok(corpus.clone());
        }
        let (program, inputs, budget) = (self.program, self.inputs, self.budget);
        let (states, waits) = (&self.watched, &self.system.waits(&self.terms));
        let tests =
            Explorer { program, inputs, states, waits, budget }.explore(&mut self.terms, &self.learnt)?;
        let slots = states.iter().chain(&self.system.states).map(|state| state.slot);
        let trace = Trace::new(&mut self.terms, program, slots, &tests, budget)?;
        Ok(self.corpus.insert(Rc::new((tests, trace))).clone())
    }

    /// Forgets the terms that `work` makes.
    fn tidily<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.terms.count();
        self.effort.start_question();
        let result = work(self);
        self.terms.truncate(before);
        result
    }
}

fn visible(program: &Program, scan: &Scan) -> Vec<Term> {
    let outputs = program.outputs.iter().map(|output| scan.end[output.value.index()]);
    [scan.fails, scan.beyond].into_iter().chain(outputs).collect()
}

/// Whether the second run has failed by the end of this step, or then differs in one of its first outputs.
fn differs(outputs: usize, runs: [(&Program, &Outcome); 2], step: usize) -> bool {
    let differ = |output| match runs.map(|(program, outcome)| outcome.value(program, step, output)) {
        [Value::Real(first), Value::Real(second)] if first.is_finite() && second.is_finite() => {
            (first - second).abs() > TOLERANCE * first.abs().max(1.0)
        }
        [Value::Real(first), Value::Real(second)] if first.is_nan() => !second.is_nan(),
        [first, second] => first != second,
    };
    runs[1].1.steps <= step || (0..outputs).any(differ)
}

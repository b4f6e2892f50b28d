//! Asks whether rows exist that satisfy some formulas, and for the extremes of a column in them.

use z3::ast::Bool;
use z3::{Params, SatResult};

use super::encode::Encoder;
use super::{Row, Session, Theory, Variable};
use crate::budget::{Budget, Stop};
use crate::cover::Formula;

/// The steps that one question may take.
const EFFORT: u32 = 2_000_000;

/// After this many questions were too hard, no more are tried.
const PATIENCE: u32 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Found(Row),
    Impossible,
    Unknown,
}

impl Answer {
    pub fn into_row(self) -> Option<Row> {
        if let Self::Found(row) = self { Some(row) } else { None }
    }
}

pub struct Solver<'a> {
    pub(super) z3: z3::Solver,
    pub(super) encoder: Encoder<'a>,
    budget: &'a Budget,
    failures: u32,
}

impl Session {
    /// A solver for formulas that name only `columns`.
    pub fn solver<'a>(&'a self, variables: &'a [Variable], columns: &[usize], theory: Theory) -> Solver<'a> {
        let (z3, encoder) = (z3::Solver::new(), Encoder::new(variables, columns, theory));
        let mut params = Params::new();
        params.set_u32("rlimit", EFFORT);
        params.set_u32("max_memory", (self.budget.free_bytes() >> 20).try_into().unwrap_or(u32::MAX).max(1));
        // Z3 would otherwise take the signal for itself.
        params.set_bool("ctrl_c", false);
        z3.set_params(&params);
        encoder.bounds().for_each(|bound| z3.assert(bound));
        Solver { z3, encoder, budget: &self.budget, failures: 0 }
    }
}

impl Solver<'_> {
    /// Holds for all later questions.
    pub fn require(&self, formula: &Formula) {
        self.z3.assert(self.encoder.formula(formula));
    }

    /// Whether some question was too hard.
    pub fn gave_up(&self) -> bool {
        self.failures > 0
    }

    pub fn solve(&mut self, facts: &[Formula]) -> Result<Answer, Stop> {
        self.supposing(facts.iter().map(|fact| self.encoder.formula(fact)).collect(), |solver| {
            solver.check(&[])
        })
    }

    /// The least or greatest number of a column in a row that has these facts. If that is too hard, the best one found.
    pub fn extreme(
        &mut self,
        facts: &[Formula],
        column: usize,
        greatest: bool,
    ) -> Result<Option<i128>, Stop> {
        let (low, high) = self.encoder.variables[column].bounds();
        let (mut limit, outwards) = if greatest { (high, 1) } else { (low, -1) };
        self.supposing(facts.iter().map(|fact| self.encoder.formula(fact)).collect(), |solver| {
            let Answer::Found(row) = solver.check(&[])? else { return Ok(None) };
            let mut best = row[&column];
            // The first answer is often the extreme already, or else the range's own end is. After that,
            // asking for any better answer is worth a try now and then, since Z3 likes to land on a bound.
            for round in 0.. {
                let probe = match round {
                    _ if best == limit => break,
                    1 => limit,
                    _ if round % 4 == 0 => best + outwards,
                    _ => limit + (best - limit) / 2,
                };
                let beyond = solver.encoder.within(column, (probe.min(limit), probe.max(limit)));
                match solver.supposing(vec![beyond], |solver| solver.check(&[]))? {
                    Answer::Found(row) => best = row[&column],
                    Answer::Impossible => limit = probe - outwards,
                    Answer::Unknown => break,
                }
            }
            Ok(Some(best))
        })
    }

    fn supposing<T>(
        &mut self,
        facts: Vec<Bool>,
        ask: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        self.budget.check()?;
        self.z3.push();
        facts.into_iter().for_each(|fact| self.z3.assert(fact));
        // An interrupt can cut a `push` short, so nothing is popped once the budget has ended.
        let answer = ask(self)?;
        self.z3.pop(1);
        Ok(answer)
    }

    pub(super) fn check(&mut self, assumptions: &[Bool]) -> Result<Answer, Stop> {
        self.budget.check()?;
        if self.failures >= PATIENCE {
            return Ok(Answer::Unknown);
        }
        let answer = match self.z3.check_assumptions(assumptions) {
            SatResult::Sat => self.row().map_or(Answer::Unknown, Answer::Found),
            SatResult::Unsat => Answer::Impossible,
            SatResult::Unknown
                if self.z3.get_reason_unknown().is_some_and(|reason| reason.contains("memory")) =>
            {
                return Err(Stop::MemoryLimit);
            }
            SatResult::Unknown => Answer::Unknown,
        };
        self.budget.check()?;
        self.failures += u32::from(answer == Answer::Unknown);
        Ok(answer)
    }

    fn row(&self) -> Option<Row> {
        let model = self.z3.get_model()?;
        let cells = self.encoder.unknowns.iter();
        cells
            .map(|(&column, unknown)| Some((column, model.eval(&unknown.integer(), true)?.as_i128()?)))
            .collect()
    }
}

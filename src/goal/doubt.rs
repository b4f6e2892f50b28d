//! Takes back the proofs that hold only while nothing else writes the POU's globals or calls its actions.
//!
//! No test can meet such a goal, but a plant can, so it stays open.

use itertools::Itertools;
use rayon::prelude::*;

use super::solve::{AT_LENGTH_EACH, LEAST_SHARE, SOLVERS};
use super::{End, Pursuit, Targets};
use crate::budget::{Budget, Stop};
use crate::harness::{Port, scope};
use crate::smt;
use crate::smt::program::{Prover, Verdict};

const NAMES_SHOWN: usize = 3;

/// With more scalars of globals than this, no proof is tried again.
const MOST_PORTS: usize = 500;

impl<T: Targets> Pursuit<'_, T> {
    /// After a stop, what has not been proved again is open.
    pub(super) fn doubt_proofs(&mut self, budget: &Budget) -> Result<(), Stop> {
        let proved = self.ends.iter().positions(|end| *end == End::Unreachable).collect_vec();
        if proved.is_empty() {
            return Ok(());
        }
        let subject = self.bench.subject;
        let (uncalled, globals) = (scope::uncalled(subject, &self.bench.original), scope::read_back(subject));
        let reason = match (&uncalled[..], &globals.names[..]) {
            ([], []) => return Ok(()),
            ([], names) => {
                format!("no test does it while nothing else writes {}", scope::some(names, NAMES_SHOWN))
            }
            (names, _) => format!("no test does it while nothing calls {}", scope::some(names, NAMES_SHOWN)),
        };
        proved.iter().for_each(|&goal| self.ends[goal] = End::Open(reason.clone()));
        if !uncalled.is_empty() || globals.is_partial || globals.ports.len() > MOST_PORTS {
            return Ok(());
        }
        self.report("asking the solver", budget);
        self.prove_if_written(&proved, &globals.ports, &budget.within(budget.time_left() / 2))
    }

    /// Proves the goals again, with any values written to `globals` before any scan.
    fn prove_if_written(&mut self, goals: &[usize], globals: &[Port], budget: &Budget) -> Result<(), Stop> {
        let (bench, all) = (self.bench, self.bench.inputs.len() + globals.len());
        let mut request = bench.request.clone();
        request.driven.extend(bench.subject.request(globals, &[]).driven);
        let Ok(original) = bench.subject.compile(&request) else { return Ok(()) };
        let Some(targets) = self.targets.recompiled(bench, &request, goals, budget)? else { return Ok(()) };
        let mut allowed = bench.unguessed.as_ref().unwrap_or(&bench.allowed).clone();
        allowed.optional.extend(bench.inputs.len()..all);
        let mut known = self.tests.clone();
        known.iter_mut().flatten().for_each(|step| step.cells.resize(all, None));

        let prove = |share: &[usize]| {
            let mut proved = Vec::new();
            let asked = smt::session(budget, |session| {
                let mut prover =
                    Prover::new(session, targets.program(&original), &allowed, bench.subject.cycle)?;
                prover.learn(&known);
                prover.allow(AT_LENGTH_EACH[0]);
                for &at in share {
                    proved.extend((targets.ask(&mut prover, at)? == Verdict::Never).then_some(goals[at]));
                }
                Ok::<_, Stop>(())
            });
            (proved, asked)
        };
        let positions = (0..goals.len()).collect_vec();
        let shares = positions.par_chunks(goals.len().div_ceil(SOLVERS).max(LEAST_SHARE));
        let mut finished = Ok(());
        for (proved, asked) in shares.map(prove).collect::<Vec<_>>() {
            proved.into_iter().for_each(|goal| self.ends[goal] = End::Unreachable);
            finished = finished.and(asked);
        }
        finished
    }
}

//! `plctest generate --goal`: the tests for coverage or for mutants, and what to say of their goals.

use itertools::Itertools;

use super::input::Input;
use super::summary::Summary;
use super::words::{self, count, number};
use crate::budget::{Budget, Stop};
use crate::diagnostic::{Diagnostic, Sources};
use crate::goal::{self, Bench, End, Mutants, Probes, Pursuit, Targets};
use crate::report::element::Element;
use crate::report::goal::{Goals, Unmet};
use crate::report::structure::Probed;
use crate::smt::program::Test;
use crate::suite::Suite;
use crate::{mutate, smt};

/// In the summary. The JSON has them all.
const OPEN_SHOWN: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Goal {
    TWay,
    Coverage,
    Mutants,
}

/// The given suite with the tests that its goals need.
pub struct Directed {
    pub suite: Suite,
    pub goals: Goals,
    /// Whether the solver's share of the time ended first.
    pub stop: Option<Stop>,
}

pub struct Hunt<'a> {
    pub input: &'a Input,
    /// The t-way suite.
    pub start: &'a Suite,
    pub given: &'a Suite,
    pub seed: u64,
    pub sources: &'a Sources,
    pub budget: &'a Budget,
}

/// Bad input, or else the end of the budget.
type Hunted = Result<Result<Directed, Stop>, Vec<Diagnostic>>;

impl Hunt<'_> {
    pub fn direct(&self, goal: Goal) -> Hunted {
        let subject = &self.input.program()?.subject;
        let least_scans = subject.settings.rig.least_scans(subject.cycle);
        let bench =
            Bench { least_scans, ..Bench::new(subject, &self.input.loaded.model, &self.input.space)? };
        let tests = [goal::stimuli(&bench, self.start)?, goal::stimuli(&bench, self.given)?];
        if goal == Goal::Coverage {
            let probes = Probes::new(Probes::compile(&bench)?, self.budget);
            return Ok(probes.and_then(|probes| {
                let probed =
                    Probed { program: &probes.program, project: &subject.project, sources: self.sources };
                let describe = |goal: usize| {
                    let gap = probed.gap(&probes.list[goal].0);
                    (gap.element, gap.message)
                };
                let mut directed =
                    self.pursue("coverage", &bench, &probes, tests, describe, |_, _, _| Ok(Vec::new()))?;
                directed.goals.partial = probes.is_partial;
                Ok(directed)
            }));
        }
        let listed = mutate::list(subject, &bench.original, mutate::BREADTH);
        Ok(Mutants::new(&bench, listed, self.budget).and_then(|mutants| {
            let describe = |goal: usize| {
                let mutant = &mutants.list[goal];
                (
                    Element::new(&mutant.element, &subject.project, self.sources),
                    mutant.edit.description.clone(),
                )
            };
            let further = |pursuit: &Pursuit<'_, _>, suite: &[Test], budget: &Budget| {
                pursuit.further(suite, self.seed, budget)
            };
            self.pursue("mutants", &bench, &mutants, tests, describe, further)
        }))
    }

    /// `further` gives more tests, for a suite that has those for the goals.
    fn pursue<T: Targets>(
        &self,
        kind: &'static str,
        bench: &Bench<'_>,
        targets: &T,
        [start, given]: [Vec<Test>; 2],
        describe: impl Fn(usize) -> (Element, String),
        further: impl Fn(&Pursuit<'_, T>, &[Test], &Budget) -> Result<Vec<Test>, Stop>,
    ) -> Result<Directed, Stop> {
        let mut pursuit = Pursuit::new(bench, targets);
        let mut stop = pursuit.pursue(start, self.seed, self.budget).err();
        let mut tests = pursuit.cut(&given, self.budget)?;
        if stop.is_none() {
            let own_time = self.budget.within(self.budget.time_left() / 2);
            match further(&pursuit, &[&given[..], &tests].concat(), &own_time) {
                Ok(more) => tests.extend(more),
                Err(reason) => stop = Some(reason),
            }
        }
        stop = stop.or(pursuit.credit(&tests, self.budget).err());
        let mut suite = self.given.clone();
        goal::append(bench, &mut suite, &tests);

        let ends = &pursuit.ends;
        let unmet =
            ends.iter().enumerate().filter(|(_, end)| !matches!(end, End::Met(_))).map(|(goal, end)| {
                let (element, message) = describe(goal);
                Unmet {
                    element,
                    message,
                    reason: if let End::Open(reason) = end { Some(reason.clone()) } else { None },
                }
            });
        let unmet = unmet.collect_vec();
        let open = unmet.iter().filter(|goal| goal.reason.is_some()).count();
        let (goals, met, unreachable) = (ends.len(), ends.len() - unmet.len(), unmet.len() - open);
        let goals =
            Goals { kind, goals, met, unreachable, open, partial: false, solver: smt::version(), unmet };
        Ok(Directed { suite, goals, stop })
    }
}

pub fn summarise(goals: &Goals, summary: &mut Summary) {
    let (met, noun, proved) = match goals.kind {
        "mutants" => ("kills", "mutant", "equivalent"),
        _ => ("reaches", "coverage goal", "unreachable"),
    };
    let possible = goals.met + goals.open;
    let share = words::share(goals.met as u128, possible as u128);
    summary.line(met, format!("{} of {} ({share})", number(goals.met), count(possible, noun)));
    if goals.unreachable > 0 {
        let how =
            format!("by proof with Z3 {}, within the ranges and constraints of the model", goals.solver);
        summary.line(proved, format!("{} more, {how}", number(goals.unreachable)));
    }
    let open = goals
        .unmet
        .iter()
        .filter_map(|goal| Some(format!("{}: {} ({})", goal.element, goal.message, goal.reason.as_ref()?)));
    let rest = (goals.open > OPEN_SHOWN)
        .then(|| format!("and {} more; `--json` lists them all", number(goals.open - OPEN_SHOWN)));
    summary.lines("open", open.take(OPEN_SHOWN).chain(rest));
    if goals.partial {
        summary.line("left out", "data paths beyond the first thousands; `coverage` counts them all");
    }
}

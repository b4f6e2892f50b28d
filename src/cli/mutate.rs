//! `plctest mutate`: how many likely slips in a program its suite would show.

use std::path::PathBuf;

use itertools::Itertools;

use super::input::{Input, InputFlags};
use super::limits::{Limits, with_progress};
use super::page::{Basis, Material, PageFlag};
use super::session::{Finished, Outcome, Session};
use super::summary::Summary;
use super::threshold;
use super::words::{self, count, number};
use crate::budget::{Budget, Stop};
use crate::diagnostic::{Code, Diagnostic};
use crate::goal::{self, Bench, End, Mutants, Pursuit};
use crate::harness::Verdict as TestVerdict;
use crate::justify::{self, Ledger};
use crate::model::Site;
use crate::mutate::score::{Fate, fates};
use crate::mutate::{self, Mutant};
use crate::report::Status;
use crate::report::element::Element;
use crate::report::mutate::{self as report, Mutation, Verdict};
use crate::report::overrides::Overrides;
use crate::report::page::Page;
use crate::run::Job;
use crate::smt::program::Test;
use crate::{derive, files, smt};

/// On a terminal. A file and the JSON have them all.
const SURVIVORS_SHOWN: usize = 50;

/// Put likely slips into a program, and count those that a suite shows
#[derive(clap::Args)]
#[command(mut_args = InputFlags::only_programs, after_help = "Example:\n  plctest mutate door.xml door.csv")]
pub struct Flags {
    #[command(flatten)]
    input: InputFlags,
    /// A CSV file with expected values
    suite: PathBuf,
    /// Where to write all survivors as text [default: the first ones to stdout]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Do not ask whether a survivor is equivalent, which takes most of the time
    #[arg(long)]
    no_proofs: bool,
    /// Exit with 1 if the score is under this, from 0 to 100
    #[arg(long, value_name = "PERCENT", value_parser = threshold::parse_percent)]
    fail_under: Option<f64>,
    #[command(flatten)]
    page: PageFlag,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(flags: &Flags, session: &mut Session) -> Outcome<Mutation> {
    let budget = flags.limits.start();
    let loaded = flags.input.load_by(derive::describe, &flags.limits, &budget, session)?;
    let mut input = loaded.resolve(None, &flags.limits, &budget, session)?;
    let mut suite = input.read_suite(&flags.suite, &flags.limits, &budget, session)?;
    session.check_output(flags.output.as_deref())?;
    flags.page.check(&[&flags.output], session)?;
    let program = input.program()?;
    let job = Job::new(&program.subject, &mut suite, None, &mut session.diagnostics)?;
    let bench = Bench::new(&program.subject, &input.loaded.model, &input.space)?;
    session.diagnostics.extend(program.assumed_cycle());
    input.warn_of_untested(session);

    let (outcomes, stop) = with_progress(&budget, || job.simulate(&budget));
    let verdicts =
        job.binding.tests.iter().zip(&outcomes).map(|(test, it)| job.judge(test, it).verdict).collect_vec();
    let is_failing = |verdict: &&TestVerdict| matches!(verdict, TestVerdict::Failed | TestVerdict::Error);
    let failed_tests = verdicts.iter().filter(is_failing).count();
    if let Some((first, _)) = verdicts.iter().find_position(is_failing) {
        let message =
            format!("the program itself fails {}, which can kill nothing", count(failed_tests, "test"));
        let warning = Diagnostic::warning(Code::Contradicted, message).help("`plctest run` shows why");
        session.diagnostics.push(Site(suite.row_span(job.binding.tests[first].steps[0].row)).mark(warning));
    }
    session.warn();

    let mutants = mutate::list(&program.subject, &job.program, mutate::BREADTH);
    let fates = with_progress(&budget, || fates(&job, &verdicts, mutants, &budget));
    let survivors = fates
        .iter()
        .filter(|(_, fate)| *fate == Fate::Survived && !flags.no_proofs)
        .map(|it| it.0.clone())
        .collect_vec();
    let solver = (!survivors.is_empty()).then(smt::version);
    let start = goal::stimuli(&bench, &suite)?;
    let (ends, late_stop) =
        with_progress(&budget, || settle(&bench, survivors, start, flags.limits.seed, &budget));

    let (mut ends, mut ledger) = (ends.into_iter(), Ledger::new(&program.subject));
    let detail = |(mutant, fate): &(Mutant, Fate)| {
        let (verdict, killed_by, reason) =
            match (fate, (*fate == Fate::Survived).then(|| ends.next()).flatten()) {
                (&Fate::Killed(test), _) => (Verdict::Killed, Some(job.binding.tests[test].id.clone()), None),
                (Fate::NotRun(_), _) => (Verdict::NotRun, None, None),
                (_, Some(End::Unreachable)) => (Verdict::Equivalent, None, None),
                (_, Some(End::Met(_))) => {
                    (Verdict::Survived, None, Some("another test can kill it".to_owned()))
                }
                (_, Some(End::Open(reason))) => (Verdict::Survived, None, Some(reason)),
                (_, None) if flags.no_proofs => {
                    (Verdict::Survived, None, Some("no proof was tried".to_owned()))
                }
                (_, None) => (Verdict::Survived, None, Some("the work ended before it was tried".to_owned())),
            };
        let id = ledger.mutant_id(mutant);
        let (verdict, reason) = match (verdict == Verdict::Survived).then(|| ledger.reason(&id)).flatten() {
            Some(stated) => (Verdict::Justified, Some(stated)),
            None => (verdict, reason),
        };
        let element = Element::new(&mutant.element, &program.subject.project, &session.sources);
        let (operator, change) = (mutant.edit.operator, mutant.edit.description.clone());
        report::Mutant { id, element, operator, change, verdict, killed_by, reason }
    };
    let details = fates.iter().map(detail).collect_vec();
    let unrun =
        fates.iter().find_map(|(_, fate)| if let Fate::NotRun(stop) = fate { Some(*stop) } else { None });
    let stopped = stop.or(unrun).or(late_stop);
    session
        .diagnostics
        .extend(ledger.lapsed(Some(justify::MUTANT)).into_iter().filter(|_| stopped.is_none()));
    let report = flags.report(&input, details, failed_tests, solver, stopped)?;
    match &flags.output {
        Some(path) => files::write(path, |out| out.write_all(text(&report, usize::MAX).as_bytes()))?,
        None => session.print(|| text(&report, SURVIVORS_SHOWN))?,
    }
    let (basis, limits) = (Basis::Resolved(&input), &flags.limits);
    let material = Material { command: "mutate", basis, suite: &suite, limits, budget: &budget };
    flags.page.write(material, session, |page| Page { mutation: Some(&report), ..page })?;
    let shortfall = flags.shortfall(&report).filter(|_| stopped.is_none());
    let found = if failed_tests > 0 || shortfall.is_some() { Status::Finding } else { Status::Ok };
    let summary = flags.summary(&report, !bench.inputs.is_empty()) + &shortfall.unwrap_or_default();
    Ok(Finished { status: stopped.map_or(found, Status::from), summary, report })
}

/// For each survivor: whether some test would kill it, or none can.
fn settle(
    bench: &Bench<'_>,
    survivors: Vec<Mutant>,
    start: Vec<Test>,
    seed: u64,
    budget: &Budget,
) -> (Vec<End>, Option<Stop>) {
    let count = survivors.len();
    match Mutants::new(bench, survivors, budget) {
        Ok(targets) if targets.list.len() == count && count > 0 => {
            let mut pursuit = Pursuit::new(bench, &targets);
            let stop = pursuit.pursue(start, seed, budget).err();
            (pursuit.ends, stop)
        }
        targets => (Vec::new(), targets.err()),
    }
}

impl Flags {
    fn report(
        &self,
        input: &Input,
        details: Vec<report::Mutant>,
        failed_tests: usize,
        solver: Option<String>,
        stopped: Option<Stop>,
    ) -> Result<Mutation, Diagnostic> {
        let program = input.program()?;
        let with = |verdict| details.iter().filter(|mutant| mutant.verdict == verdict).count();
        let (killed, equivalent) = (with(Verdict::Killed), with(Verdict::Equivalent));
        let killable = details.len() - equivalent - with(Verdict::Justified);
        Ok(Mutation {
            input: self.input.input.display().to_string(),
            pou: program.name.to_string(),
            suite: self.suite.display().to_string(),
            cycle: program.cycle,
            overrides: Overrides::new(&program.subject.settings),
            mutants: details.len(),
            killed,
            equivalent,
            survived: with(Verdict::Survived),
            justified: with(Verdict::Justified),
            not_run: with(Verdict::NotRun),
            score: (killable > 0).then(|| 100.0 * killed as f64 / killable as f64),
            failed_tests,
            solver,
            details,
            stopped,
        })
    }

    /// A line, if the score misses `--fail-under` or there is none.
    fn shortfall(&self, report: &Mutation) -> Option<String> {
        let least = self.fail_under.filter(|&least| least > 0.0)?;
        match report.score {
            Some(score) if score >= least => None,
            Some(score) => Some(format!(
                "Failed: the score is {}, which is under {least}%\n",
                words::percent(score / 100.0)
            )),
            None => Some("Failed: there is no score, since there is no mutant to kill\n".to_owned()),
        }
    }

    fn summary(&self, report: &Mutation, has_inputs: bool) -> String {
        let killable = report.mutants - report.equivalent - report.justified;
        let mut headline = format!("Killed {} of {}", number(report.killed), count(killable, "mutant"));
        if let Some(score) = report.score {
            headline += &format!(" ({})", words::percent(score / 100.0));
        }
        if let Some(stop) = report.stopped {
            headline = format!("Stopped by {}. {headline}", self.limits.describe(stop));
        }
        let mut summary = Summary::new(headline);
        summary.line("POU", &report.pou);
        summary.cycle(report.cycle);
        summary.overrides(&report.overrides);
        let advice = match has_inputs {
            true => "; `generate --goal mutants --extend` adds tests for those that can be killed",
            false => "; add rows with other `hold-scans`, and fill them with `run --record`",
        };
        let counts = [
            ("survived", report.survived, advice),
            (
                "equivalent",
                report.equivalent,
                " more, by proof, within the ranges and constraints of the model",
            ),
            ("justified", report.justified, " more, by a reason in the model"),
            ("not run", report.not_run, ""),
        ];
        for (label, many, remark) in counts.into_iter().filter(|count| count.1 > 0) {
            summary.line(label, format!("{}{remark}", number(many)));
        }
        summary.lines("solver", report.solver.iter().map(|version| format!("Z3 {version}")));
        summary.to_string()
    }
}

fn text(report: &Mutation, most: usize) -> String {
    let survivors = report.details.iter().filter(|mutant| mutant.verdict == Verdict::Survived);
    let survivors = survivors.filter_map(|mutant| Some((mutant, mutant.reason.as_ref()?)));
    let mut text = survivors
        .take(most)
        .map(|(it, why)| format!("SURVIVED {}: {} ({why}) [{}]\n", it.element, it.change, it.id))
        .join("");
    if report.survived > most {
        text += &format!("and {} more; `-o FILE` lists them all\n", number(report.survived - most));
    }
    text
}

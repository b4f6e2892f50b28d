//! `plctest localize`: which element most likely causes the failures of a suite, and what would mend it.

use std::path::PathBuf;

use itertools::Itertools;

use super::input::{self, InputFlags};
use super::limits::{Limits, with_progress};
use super::log::LogFlags;
use super::page::{Basis, Material, PageFlag};
use super::session::{Finished, Outcome, Session};
use super::summary::Summary;
use super::words::{self, count, number};
use crate::diagnostic::{Code, Diagnostic};
use crate::files;
use crate::harness::Verdict;
use crate::localize::{Evidence, Findings, Formula, Options, Reach, Run, Term, localize};
use crate::report::Status;
use crate::report::localize::{Group, Localization, Namer, Suspect, TieBreak};
use crate::report::overrides::Overrides;
use crate::report::page::Page;
use crate::run::Job;
use crate::suite::Suite;

/// On a terminal. A file and the JSON have more.
const SUSPECTS_SHOWN: usize = 10;
const NAMES_SHOWN: usize = 5;

/// Rank the blocks and statements that may cause a suite's failures, and propose a mend
#[derive(clap::Args)]
#[command(mut_args = InputFlags::only_programs, after_help = after_help())]
pub struct Flags {
    #[command(flatten)]
    input: InputFlags,
    /// A CSV file with expected values
    suite: PathBuf,
    /// A name from the list below, or an expression of ef, ep, nf and np
    #[arg(long, value_name = "FORMULA", default_value_t = Formula::default().to_string(), allow_hyphen_values = true)]
    formula: String,
    /// Put the elements that every failure reaches before all others
    #[arg(long)]
    maximal: bool,
    /// Rank by the formula alone, and try no edits
    #[arg(long)]
    no_mends: bool,
    /// Count what each checked cell depends on, or all that runs in each test
    #[arg(long, value_name = "KIND", default_value = "slices")]
    spectra: Spectra,
    /// Write the four counts of each element as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Where to write the whole ranking as text [default: its start to stdout]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    page: PageFlag,
    #[command(flatten)]
    log: LogFlags,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Spectra {
    Slices,
    Execution,
}

fn after_help() -> String {
    format!("Formulae:\n  {}\n\nExample:\n  plctest localize door.xml door.csv", Formula::names().join(", "))
}

pub fn run(flags: &Flags, session: &mut Session) -> Outcome<Localization> {
    let (budget, options) = (flags.limits.start(), flags.options(session)?);
    let (program, _program_memory) = flags.input.load_to_run(&flags.limits, &budget, session)?;
    let subject = &program.subject;
    let file = files::read(&flags.suite, &mut session.sources)?;
    let _suite_memory = flags.limits.book_input(&budget, input::suite_bytes(&file))?;
    let names = subject.inputs.iter().map(String::as_str).collect_vec();
    let suite = Suite::read(&file, &names, &mut session.diagnostics)?;
    let mut suite = flags.log.follow(subject, suite, &flags.limits, &budget, session)?;
    [&flags.csv, &flags.output].iter().try_for_each(|path| session.check_output(path.as_deref()))?;
    if flags.csv.is_some() && flags.csv == flags.output {
        let error = Diagnostic::error(Code::BadOption, "`--csv` and `-o` name the same file");
        return Err(error.help("give each a file of its own").into());
    }
    flags.page.check(&[&flags.csv, &flags.output], session)?;
    let job = Job::new(subject, &mut suite, None, &mut session.diagnostics)?;
    session.diagnostics.extend(program.assumed_cycle());
    session.warn();

    let stopped = |stop| flags.limits.stopped(stop, "running the suite");
    let run = with_progress(&budget, || Run::new(&job, &job.program, &budget)).map_err(stopped)?;
    let (passed_tests, failed_tests) =
        (run.count(&[Verdict::Passed]), run.count(&[Verdict::Failed, Verdict::Error]));
    if passed_tests == 0 {
        let warning = Diagnostic::warning(Code::WeakEvidence, "no test passes, so the evidence is weak");
        session
            .diagnostics
            .push(warning.help("add tests that pass: they clear the elements that they depend on"));
    }
    let findings = if failed_tests > 0 || flags.csv.is_some() {
        with_progress(&budget, || localize(&job, &run, &options, &budget)).map_err(stopped)?
    } else {
        Findings::default()
    };
    let namer = Namer { job: &job, findings: &findings, sources: &session.sources };
    let report = Localization {
        input: flags.input.input.display().to_string(),
        pou: program.name.to_string(),
        suite: flags.suite.display().to_string(),
        cycle: program.cycle,
        overrides: Overrides::new(&subject.settings),
        formula: options.formula.to_string(),
        maximal: options.maximal,
        spectra: options.reach,
        passed_tests,
        failed_tests,
        edits_tried: findings.edits_tried,
        search_cut_short: findings.is_cut_short,
        ranking: findings.ranking.iter().map(|entry| namer.suspect(entry)).collect(),
        groups: findings.groups.iter().map(|group| namer.group(group)).collect(),
        tie_break: findings.tie_break.as_ref().map(|proposal| namer.tie_break(proposal)),
        stopped: findings.stop,
    };
    if let Some(path) = &flags.csv {
        files::write(path, |out| namer.write_spectra(out))?;
    }
    match &flags.output {
        Some(path) => files::write(path, |out| out.write_all(text(&report, usize::MAX).as_bytes()))?,
        None => session.print(|| text(&report, SUSPECTS_SHOWN))?,
    }
    let (basis, limits) = (Basis::Program(&program, &flags.input), &flags.limits);
    let material = Material { command: "localize", basis, suite: &suite, limits, budget: &budget };
    flags.page.write(material, session, |page| Page { localization: Some(&report), ..page })?;
    let status =
        report.stopped.map_or(if failed_tests > 0 { Status::Finding } else { Status::Ok }, Status::from);
    Ok(Finished { status, summary: flags.summary(&report), report })
}

impl Flags {
    fn options(&self, session: &mut Session) -> Result<Options, Diagnostic> {
        let formula = match Formula::named(&self.formula) {
            Some(known) => known,
            None => Formula::Typed(Term::parse(&session.sources.add("--formula", &*self.formula))?),
        };
        let reach = match self.spectra {
            Spectra::Slices => Reach::Slices,
            Spectra::Execution => Reach::Execution,
        };
        Ok(Options { formula, maximal: self.maximal, reach, mends: !self.no_mends })
    }

    fn summary(&self, report: &Localization) -> String {
        let tests = count(report.passed_tests + report.failed_tests, "test");
        let mut headline = match report.failed_tests {
            0 => format!("No test fails, so there is nothing to rank: {tests} passed"),
            failing => format!(
                "{} of {tests} failed; ranked {}",
                number(failing),
                count(report.ranking.len(), "element")
            ),
        };
        if let Some(stop) = report.stopped {
            headline = format!("Stopped by {} while trying edits. {headline}", self.limits.describe(stop));
        }
        let mut summary = Summary::new(headline);
        summary.line("POU", &report.pou);
        summary.cycle(report.cycle);
        summary.overrides(&report.overrides);
        if report.failed_tests > 0 {
            let form = if report.maximal { ", made maximal" } else { "" };
            summary
                .line("formula", format!("{}{form}, on {}", report.formula, words::name_of(report.spectra)));
        }
        if report.edits_tried > 0 {
            let end = if report.search_cut_short { "; the search ended at its limit on effort" } else { "" };
            summary.line("tried", format!("{}{end}", count(report.edits_tried, "edit")));
        }
        summary.to_string()
    }
}

fn text(report: &Localization, most: usize) -> String {
    let tests = report.passed_tests + report.failed_tests;
    let mut text = match report.groups.as_slice() {
        [] => return String::new(),
        [only] => format!("{}\n{}", table(&report.ranking, most, tests), describe(only)),
        groups => {
            let part = |(at, group): (usize, &Group)| {
                let suspects = table(&group.ranking, most.min(NAMES_SHOWN), tests);
                format!("Cause {} of {}. {}{suspects}\n", at + 1, groups.len(), describe(group))
            };
            format!(
                "{}All failures together:\n{}",
                groups.iter().enumerate().map(part).join(""),
                table(&report.ranking, most, tests)
            )
        }
    };
    text += &match &report.tie_break {
        None => String::new(),
        Some(TieBreak::Test { rows, output, outcomes }) => format!(
            "To tell the mends apart, add a test that runs the suite's {}. `{output}` should then be {}.\n",
            steps(rows),
            outcomes
                .iter()
                .map(|it| format!("{} if the fault is in {}", it.value, it.element))
                .join(", and ")
        ),
        Some(TieBreak::Signal { element, test, step, behind }) => format!(
            "To tell the first suspects apart, watch {element} in test {test}, up to step {step}. \
             If what it yields is wrong, the fault is in {}; otherwise it is not.\n",
            behind.iter().join(" or ")
        ),
    };
    text
}

fn describe(group: &Group) -> String {
    let what = match words::some(&group.outputs, NAMES_SHOWN) {
        outputs if outputs.is_empty() => "a run-time error".to_owned(),
        outputs => outputs,
    };
    let mut text = format!(
        "Failed: {what}, in {} ({}).\n",
        count(group.tests.len(), "test"),
        words::some(&group.tests, NAMES_SHOWN)
    );
    if !group.shared_inputs.is_empty() {
        let inputs = group.shared_inputs.iter().map(|it| format!("{} = {}", it.name, it.value)).join(", ");
        text += &match group.passing_steps {
            0 => format!("Shared inputs: {inputs}, as in no passing step.\n"),
            steps => format!("Shared inputs: {inputs}, as in {}.\n", count(steps, "passing step")),
        };
    }
    text
}

fn table(ranking: &[Suspect], most: usize, tests: usize) -> String {
    let row = |it: &Suspect| {
        let rank =
            if it.tied > 1 { format!("{}-{}", it.rank, it.rank + it.tied - 1) } else { it.rank.to_string() };
        let evidence = match &it.mend {
            None => "formula".to_owned(),
            Some(mend) if mend.failed_tests == 0 && tests == 1 => {
                format!("mend: {}; the test then passes", mend.change)
            }
            Some(mend) if mend.failed_tests == 0 => {
                format!("mend: {}; all {} then pass", mend.change, count(tests, "test"))
            }
            Some(mend) => {
                let kind = if it.evidence == Evidence::Mend { "mend" } else { "partial mend" };
                format!(
                    "{kind}: {}; mends {} and breaks {}",
                    mend.change,
                    count(mend.mended, "check"),
                    number(mend.broken)
                )
            }
        };
        let score = if it.formula_score.abs() < 1e9 {
            format!("{:.3}", it.formula_score)
        } else {
            format!("{:.1e}", it.formula_score)
        };
        [
            rank,
            it.element.to_string(),
            it.spectrum.ef.to_string(),
            it.spectrum.ep.to_string(),
            score,
            evidence,
        ]
    };
    let heading = ["rank", "element", "ef", "ep", "formula", "evidence"].map(String::from);
    words::table(&std::iter::once(heading).chain(ranking.iter().take(most).map(row)).collect_vec())
}

/// `row 1 twice, then row 4`.
fn steps(rows: &[usize]) -> String {
    let step = |(times, row): (usize, &usize)| match times {
        1 => format!("row {row}"),
        2 => format!("row {row} twice"),
        _ => format!("row {row}, {times} times"),
    };
    rows.iter().dedup_with_count().map(step).join(", then ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_row_that_repeats_is_named_once() {
        assert_eq!(super::steps(&[1, 1, 4, 2, 2, 2]), "row 1 twice, then row 4, then row 2, 3 times");
    }
}

//! `plctest check`: faults that need no expected values.

use std::path::PathBuf;

use itertools::Itertools;

use super::input::{Input, InputFlags};
use super::limits::{Limits, with_progress};
use super::overwrite::SuiteTarget;
use super::page::{Basis, Material, PageFlag, resolved};
use super::render;
use super::session::{Finished, Outcome, Session};
use super::summary::Summary;
use super::words::{self, count, number};
use crate::budget::Budget;
use crate::check::{self, Verdict};
use crate::diagnostic::{Code, Diagnostic, Severity, Sources};
use crate::goal::Bench;
use crate::report::Status;
use crate::report::check::{Check, Examined, Finding};
use crate::report::page::Page;
use crate::{derive, files};

/// On a terminal, unless `--all` is given.
const FINDINGS_SHOWN: usize = 50;
const STEPS_SHOWN: usize = 6;
const NAMES_SHOWN: usize = 8;

/// Find faults that need no expected values, and prove the model's properties
#[derive(clap::Args)]
#[command(
    mut_args = InputFlags::only_programs,
    after_help = "Example:\n  plctest check door.xml --model door.toml -o witnesses.csv"
)]
pub struct Flags {
    #[command(flatten)]
    input: InputFlags,
    /// Also list the notes, what is justified and what is undecided
    #[arg(long)]
    all: bool,
    /// Write a suite with a short test for each finding that has one
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write the findings and the properties as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    page: PageFlag,
    #[command(flatten)]
    limits: Limits,
}

/// Checks a program. It prints nothing. Notes get a witness in the suite only `with_notes`.
pub fn examine(
    input: &Input,
    with_notes: bool,
    seed: u64,
    budget: &Budget,
    sources: &Sources,
) -> Result<Examined, Vec<Diagnostic>> {
    let (program, model) = (input.program()?, &input.loaded.model);
    let bench = Bench::new(&program.subject, model, &input.space)?;
    let checked = check::check(&bench, model, seed, budget)?;
    Ok(Examined::new(
        &checked,
        &bench,
        input.loaded.path.display().to_string(),
        program.cycle,
        with_notes,
        sources,
    ))
}

pub fn run(flags: &Flags, session: &mut Session) -> Outcome<Check> {
    let budget = flags.limits.start();
    let input = flags.input.load_by(derive::whole, &flags.limits, &budget, session)?.resolve(
        None,
        &flags.limits,
        &budget,
        session,
    )?;
    SuiteTarget::check(flags.output.as_deref(), None, session)?;
    session.check_output(flags.junit.as_deref())?;
    flags.page.check(&[&flags.output, &flags.junit], session)?;
    if let Some((path, _)) =
        flags.output.as_ref().zip(flags.junit.as_ref()).filter(|it| resolved(it.0) == resolved(it.1))
    {
        let message = format!("two results would be written to `{}`", path.display());
        return Err(Diagnostic::error(Code::BadOption, message).help("give each a file of its own").into());
    }
    session.diagnostics.extend(input.program()?.assumed_cycle());
    session.warn();
    let Examined { mut report, witnesses, warnings } =
        with_progress(&budget, || examine(&input, flags.all, flags.limits.seed, &budget, &session.sources))?;
    session.diagnostics.extend(warnings);
    if let Some(path) = &flags.output {
        files::write(path, |out| witnesses.write(out))?;
        report.output = Some(path.display().to_string());
    }
    if let Some(path) = &flags.junit {
        files::write(path, |out| report.write_junit(out))?;
    }
    session.print(|| text(&report, flags.all, &session.sources))?;
    let (basis, limits) = (Basis::Resolved(&input), &flags.limits);
    let material = Material { command: "check", basis, suite: &witnesses, limits, budget: &budget };
    flags.page.write(material, session, |page| Page { check: Some(&report), ..page })?;
    let has_findings = report.totals.errors + report.totals.warnings > 0;
    let status = report.stopped.map_or(if has_findings { Status::Finding } else { Status::Ok }, Status::from);
    Ok(Finished { status, summary: flags.summary(&report), report })
}

fn describe(finding: &Finding, sources: &Sources) -> String {
    let within = finding.element.as_ref().map_or(String::new(), |element| format!("in {element}"));
    let diagnostic =
        Diagnostic::new(finding.severity, Code::Finding, &finding.message).primary(finding.span, within);
    let mut lines = Vec::new();
    if let Some(witness) = &finding.witness {
        let more = witness.steps.len().saturating_sub(STEPS_SHOWN);
        let more = (more > 0).then(|| count(more, "more step"));
        let steps = witness.steps.iter().take(STEPS_SHOWN).map(ToString::to_string).chain(more);
        lines.push(format!("witness: {}", steps.format("\n             then ")));
    }
    lines.extend(finding.remark.map(|remark| format!("note: {remark}")));
    lines.push(format!("id: {}", finding.id));
    let head = render::diagnostic(&diagnostic, sources, false);
    let head = head.replacen(&format!("[{}]", Code::Finding), &format!("[{}]", finding.kind), 1);
    format!("{head}\n  = {}\n\n", lines.iter().format("\n  = "))
}

fn text(report: &Check, all: bool, sources: &Sources) -> String {
    let mut shown = report.findings.iter().filter(|finding| finding.is_shown(all));
    let most = if all { usize::MAX } else { FINDINGS_SHOWN };
    let mut text = shown.by_ref().take(most).map(|finding| describe(finding, sources)).join("");
    if let more @ 1.. = shown.count() {
        text += &format!("and {}; `--all` lists them all\n\n", count(more, "more finding"));
    }
    if all {
        for finding in &report.findings {
            let line = |reason| {
                format!("JUSTIFIED {} ({}): {}: {reason}\n", finding.id, finding.place, finding.message)
            };
            text.extend(finding.justification.as_ref().map(line));
        }
        let open = report.undecided.iter();
        text.extend(
            open.map(|it| format!("UNDECIDED {}: whether {} ({})\n", it.element, it.message, it.reason)),
        );
    }
    let rows =
        report.properties.iter().map(|it| [it.name.clone(), it.verdict.word().to_owned(), it.detail.clone()]);
    text + &words::table(&rows.collect_vec())
}

/// What an oracle changes for its second run. Most are named after a choice under `[semantics]`.
fn second_run(oracle: &str) -> String {
    match oracle {
        "wider-arithmetic" => "64-bit integers".to_owned(),
        "cycle-time" => "another cycle".to_owned(),
        "block-order" => "another order of the blocks".to_owned(),
        choice => format!("another runtime's `{choice}`"),
    }
}

impl Flags {
    fn summary(&self, report: &Check) -> String {
        let totals = &report.totals;
        let grave =
            [(totals.errors, "error"), (totals.warnings, "warning")].into_iter().filter(|it| it.0 > 0);
        let mut headline = match grave.map(|(many, noun)| count(many, noun)).join(" and ") {
            none if none.is_empty() && totals.notes > 0 => {
                format!("No error or warning, but {}", count(totals.notes, "note"))
            }
            none if none.is_empty() => "No finding".to_owned(),
            found => format!("Found {found}"),
        };
        if let Some(stop) = report.stopped {
            headline = format!("Stopped by {}. {headline} so far", self.limits.describe(stop));
        }
        let mut summary = Summary::new(headline);
        summary.line("POU", &report.pou);
        summary.cycle(report.cycle);
        summary.overrides(&report.overrides);
        let verdicts = [
            (Verdict::Proved, "proved"),
            (Verdict::Bounded, "holding up to a bound"),
            (Verdict::Broken, "broken"),
            (Verdict::Empty, "empty"),
            (Verdict::NotChecked, "not checked"),
        ];
        let tally = verdicts.map(|(verdict, words)| {
            (report.properties.iter().filter(|it| it.verdict == verdict).count(), words)
        });
        let tally = tally
            .iter()
            .filter(|it| it.0 > 0)
            .map(|(many, words)| format!("{} {words}", number(many)))
            .join(", ");
        summary.lines("properties", (!tally.is_empty()).then_some(tally));
        let names = |names: &[String]| (!names.is_empty()).then(|| words::some(names, NAMES_SHOWN));
        let are_notes = totals.errors + totals.warnings == 0 && totals.notes > 0 && !self.all;
        let outcomes = [
            (
                Verdict::Broken,
                "differ",
                if are_notes { "; these are notes, which `--all` lists" } else { "" },
            ),
            (Verdict::Bounded, "agree as far as tried", ""),
            (Verdict::Proved, "agree by proof", ""),
        ];
        let outcomes = outcomes.into_iter().filter_map(|(verdict, outcome, rest)| {
            let oracles = report.oracles.iter().filter(|it| it.verdict == verdict);
            let changes = names(&oracles.map(|it| second_run(&it.name)).collect_vec())?;
            Some(format!("{outcome} with {changes}{rest}"))
        });
        summary.lines("two runs", outcomes);
        summary.lines("assumed", names(&report.assumptions));
        summary.lines("within", names(&report.within));
        summary.lines(
            "not driven",
            names(&report.partly_driven)
                .map(|names| format!("parts of {names}, so nothing counts as proved")),
        );
        let guessed = names(&report.guessed_ranges);
        summary.lines(
            "guessed",
            guessed.map(|names| format!("the ranges of {names}; proofs hold only within them")),
        );
        let listed = if self.all { "" } else { "; `--all` lists them" };
        let errors = report.findings.iter().filter(|it| {
            it.kind.is_run_time_error() && it.severity == Severity::Note && it.justification.is_none()
        });
        let of_notes = match errors.count() {
            0 => listed.to_owned(),
            many => format!(", with {} that a test has shown{listed}", count(many, "run-time error")),
        };
        let counts = [
            ("notes", totals.notes, of_notes.as_str()),
            ("justified", totals.justified, listed),
            ("undecided", totals.undecided, listed),
            ("ruled out", totals.ruled_out, " of the possible run-time errors and overflows, by proof"),
        ];
        for (label, many, rest) in counts.into_iter().filter(|it| it.1 > 0) {
            summary.line(label, format!("{}{rest}", number(many)));
        }
        summary.line(
            "simulated",
            format!("{}, {}", count(totals.simulated_tests, "test"), count(totals.simulated_scans, "scan")),
        );
        summary.lines("solver", report.solver.iter().map(|version| format!("Z3 {version}")));
        summary.lines("witnesses", &report.output);
        if let Some(first) = report.findings.iter().find(|finding| finding.is_shown(false)) {
            summary
                .line("if meant", format!("add {} = \"why\" under [justifications] in the model", first.id));
        }
        summary.to_string()
    }
}

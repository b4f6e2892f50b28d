//! The structural half of `plctest coverage`: runs the suite with probes, and puts the figures in words.

use itertools::Itertools;

use super::input::Program;
use super::limits::with_progress;
use super::session::Session;
use super::summary::Summary;
use super::words::{self, count, number};
use crate::budget::{Budget, Stop};
use crate::compile::Request;
use crate::coverage::Criterion;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::harness::Binding;
use crate::justify::{GAP, Ledger};
use crate::report::generate::Cycle;
use crate::report::structure::{Figure, Gap, Probed, Structure};
use crate::suite::Suite;

/// `None`, with a warning that says why, if the suite cannot be run.
pub fn measure(
    program: &Program,
    suite: &Suite,
    gaps: usize,
    budget: &Budget,
    session: &mut Session,
) -> Result<Option<Structure>, Stop> {
    let (subject, mut warnings) = (&program.subject, Vec::new());
    let compiled = Binding::new(subject, suite, &mut warnings).and_then(|binding| {
        Ok((subject.compile(&Request { probes: true, ..binding.request.clone() })?, binding))
    });
    let (compiled, binding) = match compiled {
        Ok(compiled) => compiled,
        Err(problems) => {
            session.diagnostics.extend(not_measured(program, problems));
            return Ok(None);
        }
    };
    // Counting the tuples has named the inputs that have no column.
    session.diagnostics.extend(warnings.into_iter().filter(|warning| warning.code != Code::MissingColumn));
    session.diagnostics.extend(program.assumed_cycle());

    session.warn();
    let (outcomes, stop) = with_progress(budget, || binding.run(&compiled, budget));
    stop.map_or(Ok(()), Err)?;
    let mut failures = binding.tests.iter().zip(&outcomes).filter_map(|(test, it)| Some((test, it.failure?)));
    session.diagnostics.extend(failures.next().map(|(test, failure)| {
        Diagnostic::warning(Code::RuntimeError, format!("test `{}` ends early: {}", test.id, failure.fault))
            .at(compiled[failure.element].span)
            .help("such a test counts up to its error; `plctest run` lists them all")
    }));
    let probed = Probed { program: &compiled, project: &subject.project, sources: &session.sources };
    let mut ledger = Ledger::new(subject);
    let structure = probed.structure(&outcomes, gaps, Some(&mut ledger), budget)?;
    session.diagnostics.extend(ledger.lapsed(Some(GAP)));
    Ok(Some(structure))
}

fn not_measured(program: &Program, problems: Vec<Diagnostic>) -> impl Iterator<Item = Diagnostic> {
    let message =
        format!("structural coverage is not measured, since this suite cannot be run on `{}`", program.name);
    let notice =
        Diagnostic::warning(Code::NotRunnable, message).help("the reasons follow; the t-way figure holds");
    std::iter::once(notice)
        .chain(problems.into_iter().map(|problem| problem.with_severity(Severity::Warning)))
}

pub fn label(criterion: Criterion) -> &'static str {
    match criterion {
        Criterion::Mcdc => "MC/DC",
        Criterion::Bc => "BC",
        Criterion::Icc => "ICC",
        Criterion::Ccc => "CCC",
        other => other.name(),
    }
}

/// The criteria that have any goal in this program, and then the gaps of each.
pub fn text(structure: &Structure, cycle: Cycle) -> String {
    let figures = Criterion::ALL.map(|criterion| (label(criterion), &structure[criterion]));
    let figures =
        figures.into_iter().filter(|(_, it)| it.goals > 0 || it.impossible + it.justified > 0).collect_vec();
    let mut text = Summary::new(format!("Structural coverage by {}", count(structure.tests, "test")));
    text.cycle(cycle);
    if structure.errors > 0 {
        text.line("ended early", format!("{}, by a run-time error", count(structure.errors, "test")));
    }
    if figures.is_empty() {
        text.line("goals", "none: the logic has no statement, data path or step");
    }
    figures.iter().for_each(|(label, figure)| text.line(label, share(figure)));
    let lists = figures.iter().flat_map(|(label, figure)| {
        [
            list(&format!("Missing, {label}"), &figure.gaps, figure.missing),
            list(&format!("Impossible, {label}"), &figure.impossible_goals, figure.impossible),
            list(&format!("Justified, {label}"), &figure.justified_goals, figure.justified),
        ]
    });
    format!("{text}{}", lists.format(""))
}

fn share(figure: &Figure) -> String {
    let percent = figure.percent.map_or("-".to_owned(), |percent| words::percent(percent / 100.0));
    let at_least = if figure.exact { "" } else { "at least " };
    let counts = format!("{percent:>6}  {at_least}{} of {}", number(figure.covered), number(figure.goals));
    let apart = [(figure.impossible, "impossible"), (figure.justified, "justified")];
    match apart
        .iter()
        .filter(|it| it.0 > 0)
        .map(|(many, word)| format!("{} {word}", number(many)))
        .join(" and ")
    {
        none if none.is_empty() => counts,
        apart => format!("{counts}, beside {apart}"),
    }
}

fn list(heading: &str, gaps: &[Gap], all: u128) -> String {
    if gaps.is_empty() {
        return String::new();
    }
    let more = all.saturating_sub(gaps.len() as u128);
    let more = (more > 0).then(|| format!("{} not listed; `--gaps N` lists more", count(more, "goal")));
    format!("\n{heading}\n  {}\n", gaps.iter().map(Gap::to_string).chain(more).format("\n  "))
}

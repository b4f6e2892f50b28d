//! `plctest explain`: the chain of causes behind a failed check, or behind any value.

use std::path::PathBuf;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::input::{self, InputFlags};
use super::limits::{Limits, with_progress};
use super::log::LogFlags;
use super::page::{Basis, Material, PageFlag};
use super::session::{Finished, Outcome, Session};
use super::summary::Summary;
use super::words::{self, count, number};
use crate::budget::{Budget, Stop};
use crate::diagnostic::{Code, Diagnostic, Sources};
use crate::explain::{BYTES_PER_STRETCH, Bounds, Explainer, Story, Tables};
use crate::files;
use crate::harness::{Binding, Port, Subject, Verdict};
use crate::report::Status;
use crate::report::explain::{Explanation, Explanations, Question, step_ends};
use crate::report::overrides::Overrides;
use crate::report::page::Page;
use crate::report::run::Judge;
use crate::run::Job;
use crate::sim::Guide;
use crate::suite::{Suite, Test};

const MOST_EXPLANATIONS: usize = 20;
/// Of one chain, on a terminal. A file and the JSON have them all.
const LINES_SHOWN: usize = 40;
const DEEPEST_INDENT: usize = 24;

/// Say why a check fails, or why any variable has its value
#[derive(clap::Args)]
#[command(
    mut_args = InputFlags::only_programs,
    after_help = "Example:\n  plctest explain door.xml door.csv --test release --variable Released --step 1"
)]
pub struct Flags {
    #[command(flatten)]
    input: InputFlags,
    /// A CSV file with one row for each step of a test
    suite: PathBuf,
    /// The id of the test [default: the first that fails]
    #[arg(long, value_name = "ID")]
    test: Option<String>,
    /// The variable to explain, such as Timer.Q; may be repeated [default: those that fail, else the outputs]
    #[arg(long, value_name = "NAME")]
    variable: Vec<String>,
    /// Explain the end of this step, from 1 [default: those that fail, else the last]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    step: Option<u64>,
    /// Explain the end of this scan, from 0
    #[arg(long, value_name = "N", conflicts_with = "step")]
    scan: Option<u64>,
    /// Where to write the whole chains as text [default: their starts to stdout]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    page: PageFlag,
    #[command(flatten)]
    log: LogFlags,
    #[command(flatten)]
    limits: Limits,
}

/// A test that has run.
struct Trial<'a> {
    position: usize,
    test: &'a Test,
    verdict: Verdict,
    failures: Vec<Question>,
    /// The scan after the end of each step.
    ends: Vec<u64>,
}

pub fn run(flags: &Flags, session: &mut Session) -> Outcome<Explanations> {
    let budget = flags.limits.start();
    let (program, _program_memory) = flags.input.load_to_run(&flags.limits, &budget, session)?;
    let subject = &program.subject;
    let file = files::read(&flags.suite, &mut session.sources)?;
    let _suite_memory = flags.limits.book_input(&budget, input::suite_bytes(&file))?;
    let names = subject.inputs.iter().map(String::as_str).collect_vec();
    let suite = Suite::read(&file, &names, &mut session.diagnostics)?;
    let mut suite = flags.log.follow(subject, suite, &flags.limits, &budget, session)?;
    session.check_output(flags.output.as_deref())?;
    flags.page.check(&[&flags.output], session)?;
    let job = Job::maybe_without_cells(subject, &mut suite, None, &mut session.diagnostics)?;
    let asked: Vec<Port> = flags.variable.iter().map(|name| variable(subject, name)).try_collect()?;
    session.diagnostics.extend(program.assumed_cycle());
    session.warn();

    let trial = flags.trial(&Judge { job: &job, suite: &suite, sources: &session.sources }, &budget)?;
    let mut questions = flags.questions(&trial, asked, subject)?;
    let left_out =
        questions.drain(questions.len().min(MOST_EXPLANATIONS.max(flags.variable.len()))..).count();
    let explanations = flags.answer(subject, &job.binding, &trial, &questions, &session.sources, &budget)?;
    let report = Explanations {
        input: flags.input.input.display().to_string(),
        pou: program.name.to_string(),
        suite: flags.suite.display().to_string(),
        cycle: program.cycle,
        overrides: Overrides::new(&subject.settings),
        test: trial.test.id.clone(),
        verdict: trial.verdict,
        explanations,
        left_out,
        stopped: None,
    };
    match &flags.output {
        Some(path) => files::write(path, |out| out.write_all(text(&report, usize::MAX).as_bytes()))?,
        None => session.print(|| text(&report, LINES_SHOWN))?,
    }
    let basis = Basis::Program(&program, &flags.input);
    let material =
        Material { command: "explain", basis, suite: &suite, limits: &flags.limits, budget: &budget };
    flags.page.write(material, session, |page| Page { explanations: Some(&report), ..page })?;
    let status =
        if matches!(trial.verdict, Verdict::Failed | Verdict::Error) { Status::Finding } else { Status::Ok };
    Ok(Finished { status, summary: summary(&report), report })
}

fn variable(subject: &Subject, name: &str) -> Result<Port, Diagnostic> {
    subject.port(name).map_err(|error| {
        let is_hint = error.help.as_ref().is_some_and(|help| !help.contains("column"));
        let general = "name one value, such as `Timer.Q` or `Axle[2]`; `plctest inspect` lists the variables";
        let help = error.help.as_deref().filter(|_| is_hint).unwrap_or(general);
        Diagnostic::error(Code::UnknownName, &error.message).help(help)
    })
}

fn refusal(message: String, help: impl Into<String>) -> Vec<Diagnostic> {
    Diagnostic::error(Code::BadOption, message).help(help.into()).into()
}

impl Flags {
    /// The test that was named, or else the first that fails, or else the only one.
    fn trial<'a>(&self, judge: &Judge<'a>, budget: &Budget) -> Result<Trial<'a>, Vec<Diagnostic>> {
        let (job, tests) = (judge.job, &judge.job.binding.tests);
        let ids = tests.iter().map(|test| test.id.as_str());
        let listed = match tests.len() {
            0 => "the suite has no rows".to_owned(),
            _ => format!("name one with `--test`: {}", words::some(ids, 10)),
        };
        let named = self.test.as_ref().map(|id| super::run::position_of(id, tests)).transpose()?;
        let (outcomes, stop) = with_progress(budget, || job.simulate(budget));
        let (results, _, cut_short) = judge.all(&outcomes, budget);
        stop.or(cut_short).map_or(Ok(()), |stop| Err(self.limits.stopped(stop, "running the suite")))?;
        let failing = || results.iter().position(|it| matches!(it.verdict, Verdict::Failed | Verdict::Error));
        let position = named.or_else(failing).or((tests.len() == 1).then_some(0));
        let position = position
            .ok_or_else(|| refusal("no test fails, so none is the one to explain".to_owned(), listed))?;
        let (test, result) = (&tests[position], &results[position]);
        Ok(Trial {
            position,
            test,
            verdict: result.verdict,
            failures: Question::all_of(result, test, job.subject),
            ends: step_ends(test),
        })
    }

    /// The scan that `--step` or `--scan` names.
    fn moment(&self, Trial { test, ends, .. }: &Trial<'_>) -> Result<Option<u64>, Vec<Diagnostic>> {
        let (steps, scans) = (ends.len() as u64, ends.last().copied().unwrap_or(0));
        let lacks =
            |what: String, range: String| Err(refusal(format!("test `{}` has no {what}", test.id), range));
        match (self.step, self.scan) {
            (Some(step), _) if step > steps => {
                lacks(format!("step {step}"), format!("its steps are 1 to {steps}"))
            }
            (Some(step), _) => Ok(Some(ends[step as usize - 1] - 1)),
            (_, Some(scan)) if scan >= scans => {
                lacks(format!("scan {scan}"), format!("its scans are 0 to {}", scans - 1))
            }
            (_, scan) => Ok(scan),
        }
    }

    fn questions(
        &self,
        trial: &Trial<'_>,
        asked: Vec<Port>,
        subject: &Subject,
    ) -> Result<Vec<Question>, Vec<Diagnostic>> {
        let moment = self.moment(trial)?;
        let error = trial.failures.last().filter(|it| it.port.is_none());
        let failed = |port: &Port| {
            let is_of_port = |it: &&Question| it.port.as_ref().is_some_and(|it| it.path == port.path);
            trial
                .failures
                .iter()
                .filter(is_of_port)
                .find(|it| moment.is_none_or(|scan| scan == it.scan))
                .cloned()
        };
        let failures = trial
            .failures
            .iter()
            .filter(|it| moment.is_none_or(|scan| it.scan == scan || (it.port.is_none() && it.scan < scan)));
        let failures = failures.cloned().collect_vec();
        if asked.is_empty() && !failures.is_empty() {
            return Ok(failures);
        }
        let last = error.map_or(trial.ends.last().copied().unwrap_or(0), |error| error.scan).checked_sub(1);
        let first_failure = trial.failures.iter().find(|it| it.port.is_some()).map(|it| it.scan);
        let Some(scan) = moment.or(first_failure).or(last).filter(|&scan| Some(scan) <= last) else {
            let message = format!(
                "a run-time error ends test `{}` in scan {}",
                trial.test.id,
                last.map_or(0, |last| last + 1)
            );
            return Err(refusal(
                message,
                "ask about an earlier scan, or leave out `--variable` to have the error explained",
            ));
        };
        let ports = if asked.is_empty() { subject.output_ports(&mut Vec::new()) } else { asked };
        Ok(ports.into_iter().map(|port| failed(&port).unwrap_or(Question::new(Some(port), scan))).collect())
    }

    fn answer(
        &self,
        subject: &Subject,
        binding: &Binding,
        trial: &Trial<'_>,
        questions: &[Question],
        sources: &Sources,
        budget: &Budget,
    ) -> Result<Vec<Explanation>, Vec<Diagnostic>> {
        let ports = questions.iter().filter_map(|it| it.port.clone()).collect_vec();
        let explainer = Explainer::new(subject, binding, &ports, sources)?;
        let plan = binding.plan(&explainer.program);
        let scans = questions.iter().map(|it| it.scan + 1).max().unwrap_or(1);
        let stretches = (budget.free_bytes() / BYTES_PER_STRETCH) as usize;
        let (mut tables, mut bounds) =
            (Tables::default(), Bounds { scans, instructions: u64::MAX, stretches });
        let stopped = |stop| self.limits.stopped(stop, "tracing the test");
        let record =
            || explainer.record(&Guide::new(&plan), trial.position, &mut tables, &mut bounds, budget);
        let trace = with_progress(budget, record).map_err(stopped)?;
        if trace.scans < scans {
            return Err(stopped(Stop::MemoryLimit).into());
        }
        let story = Story::new(&explainer, &tables, &trace);
        let answer = |question: &Question| {
            let step = trial.ends.partition_point(|&end| end <= question.scan);
            Explanation::new(&story, question, step, &subject.project, sources)
        };
        Ok(questions.iter().filter_map(answer).collect())
    }
}

fn summary(report: &Explanations) -> String {
    let verdict = words::name_of(report.verdict);
    let mut summary = Summary::new(format!(
        "Test {}: {verdict}; explained {}",
        report.test,
        count(report.explanations.len(), "value")
    ));
    summary.line("POU", &report.pou);
    summary.cycle(report.cycle);
    summary.overrides(&report.overrides);
    if report.explanations.is_empty() {
        summary.line("next", "the POU has no output, so name a variable with `--variable`");
    }
    if report.left_out > 0 {
        summary.line(
            "left out",
            format!("{} more; `--variable` and `--step` pick them", number(report.left_out)),
        );
    }
    summary.to_string()
}

fn text(report: &Explanations, most_lines: usize) -> String {
    let describe = |it: &Explanation| {
        let heading = match (&it.variable, &it.expected, &it.property) {
            (None, ..) => format!("ERROR {}, step {}\n", report.test, it.step),
            (Some(name), Some(expected), _) => {
                format!("FAILED {}, step {}: {name} should be {expected}\n", report.test, it.step)
            }
            (.., Some(property)) => {
                format!("FAILED {}, step {}: the property {property} is broken\n", report.test, it.step)
            }
            _ => String::new(),
        };
        let mut lines = tree(it);
        let hidden = lines.drain(lines.len().min(most_lines)..).count();
        let end = match hidden {
            0 if it.complete => String::new(),
            0 => "  and more causes, which are too many to list\n".to_owned(),
            hidden => format!("  and {}; `-o FILE` lists them all\n", count(hidden, "more line")),
        };
        format!("{heading}{}\n\n{}{end}", it.summary, words::table(&lines))
    };
    report.explanations.iter().map(describe).join("\n")
}

/// Each cause under its effect, and further in. What has been said, even of another scan, is not unfolded again.
fn tree(explanation: &Explanation) -> Vec<[String; 3]> {
    let (chain, mut lines) = (&explanation.chain, Vec::new());
    let (mut pending, mut seen, likeness) = (vec![(0, 0)], FxHashSet::default(), explanation.likeness());
    while let Some((at, depth)) = pending.pop() {
        let link = &chain[at];
        let is_repeat = !seen.insert(likeness[at]) && !link.causes.is_empty();
        let indent = "| ".repeat(DEEPEST_INDENT.min(depth));
        let text = format!("{indent}{}{}", link.text, if is_repeat { ", as above" } else { "" });
        lines.push([
            format!("scan {}", link.scan),
            link.element.as_ref().map_or(String::new(), ToString::to_string),
            text,
        ]);
        if !is_repeat {
            pending.extend(link.causes.iter().rev().map(|&cause| (cause, depth + 1)));
        }
    }
    lines
}

//! `plctest diff`: what changed between two versions of a POU, and whether a test can tell them apart.

mod load;
mod text;

use std::path::PathBuf;

use itertools::Itertools;

use super::input::{InputFlags, Program};
use super::limits::{Limits, with_progress};
use super::overwrite::SuiteTarget;
use super::page::resolved;
use super::session::{Finished, Outcome, Session};
use crate::budget::Budget;
use crate::diagnostic::{Code, Diagnostic, Sources};
use crate::diff::changes::{Changes, Kind};
use crate::diff::interface::{Shared, Signal};
use crate::diff::pair::Pair;
use crate::diff::reach::{self, Picker};
use crate::diff::search::{End, Search};
use crate::diff::{aim, gaps, ranges};
use crate::goal::Bench;
use crate::harness::{Subject, Tolerances, scope};
use crate::report::Status;
use crate::report::diff::{self as report, Comparison, Verdict};
use crate::report::element::Element;
use crate::report::generate::CycleSource;
use crate::report::overrides::Overrides;
use crate::smt::program::Test;
use crate::suite::Suite;
use crate::{check, files, smt};

/// List what changed between two versions, and prove them equal or find a test that tells them apart
#[derive(clap::Args)]
#[command(mut_args = Flags::reworded, after_help = "\
Example:
  plctest diff old/door.xml door.xml -o changes.csv")]
pub struct Flags {
    /// The old version: a PLCopen XML export, a .st file, or a folder of them
    old: PathBuf,
    #[command(flatten)]
    new: InputFlags,
    /// The old version's POU [default: the one with the new one's name, else the only one]
    #[arg(long, value_name = "NAME")]
    old_pou: Option<String>,
    /// Where to write a suite that is aimed at the changes, and expects what the old version does
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// An existing suite: list its tests that reach the changes
    #[arg(long, value_name = "SUITE")]
    suite: Option<PathBuf>,
    /// Where to write those tests
    #[arg(long, value_name = "FILE", requires = "suite")]
    picked: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(flags: &Flags, session: &mut Session) -> Outcome<Comparison> {
    let budget = flags.limits.start();
    let (old, mut input) = load::versions(flags, &budget, session)?;
    let suite = flags.suite.as_ref().map(|path| input.read_suite(path, &flags.limits, &budget, session));
    let suite = suite.transpose()?;
    let picked_target = flags.check_outputs(session)?;
    let (new, model) = (input.program()?, &input.loaded.model);
    let subjects = [&old.subject, &new.subject];
    let bench = Bench::new(&new.subject, model, &input.space)?;
    let shared = Shared::new(&old.subject, &bench, &mut session.diagnostics)?;
    let pair = shared.pair(&old.subject, &bench, &[])?;
    let signals = || shared.inputs.iter().chain(&shared.outputs).filter(|it| it.is_changed());
    let changes = Changes::new(subjects, |name| signals().any(|it| it.path().eq_ignore_ascii_case(name)));
    let picker =
        suite.as_ref().map(|suite| Picker::new(subjects, &changes.touched, &shared, suite)).transpose()?;
    session.diagnostics.extend(new.assumed_cycle());
    session.warn();

    let (allowed, seed) = (model.widened(&bench.allowed), flags.limits.seed);
    let search = Search { allowed: &allowed, ..Search::new(&pair, &bench, &budget) };
    let given = suite.as_ref().map(|suite| reach::stimuli(&bench, suite)).transpose()?.unwrap_or_default();
    let consistent = with_progress(&budget, || check::consistent_tests(&bench, model, seed, &budget))?;
    let mut end = consistent.and_then(|start| {
        with_progress(&budget, || search.among(&given)?.map_or_else(|| search.run(&start, seed), Ok))
    });
    let aim = || with_progress(&budget, || aim::tests(&bench, &changes.touched[1], seed, &budget));
    let aimed = flags.output.as_ref().map(|_| aim());
    if let (Ok(End::Bounded(_)), Some(Ok(aimed))) = (&end, &aimed) {
        end = search.among(aimed).transpose().unwrap_or(end);
    }
    let mut gaps = Vec::new();
    if let Ok(End::Proved) = end {
        match with_progress(&budget, || {
            gaps::of(&search, &shared, &old.subject, !changes.list.is_empty(), seed)
        }) {
            Ok(found) => gaps = found.into_iter().chain(other_task(&old, new)).collect(),
            Err(stop) => end = Err(stop),
        }
    }
    let witness = if let Ok(End::Parted(test)) = &end { Some(shared.only_shared(test)) } else { None };
    let difference =
        witness.as_ref().map(|test| difference(test, &pair, &shared, subjects, &session.sources));
    let mut report = Comparison {
        old: version(&flags.old, &old),
        new: version(&flags.new.input, new),
        cycle: new.cycle,
        overrides: Overrides::new(&new.subject.settings),
        verdict: match &end {
            Ok(End::Proved) if gaps.is_empty() => Verdict::ProvedEqual,
            Ok(End::Proved | End::Bounded(_)) => Verdict::NoDifferenceFound,
            Ok(End::Parted(_)) => Verdict::Different,
            Err(_) => Verdict::Undecided,
        },
        bound: match &end {
            Ok(End::Bounded(it)) => {
                Some(report::Bound { tests: it.tests, steps: it.steps, text: it.to_string() })
            }
            _ => (!gaps.is_empty()).then(|| report::Bound {
                tests: 0,
                steps: 0,
                text: format!("every test, but {}", gaps.join(", and ")),
            }),
        },
        reachable_outputs: reachable(subjects, &shared, &changes, difference.as_ref())?,
        difference,
        interface: interface(&shared),
        changes: listed(&changes, subjects, &session.sources),
        compared_outputs: shared.compared().map(|[_, port]| port.path.clone()).collect(),
        within: ranges::limits(model).into_iter().chain(scope::sole_writers(&new.subject)).collect(),
        written: None,
        picked: None,
        solver: smt::version(),
        stopped: end.err().or(budget.check().err()),
    };
    if let Some((picker, suite)) = picker.zip(suite) {
        flags.pick(&picker, &suite, &picked_target, &mut report, &budget)?;
    }
    if let Some((path, aimed)) = flags.output.as_ref().zip(aimed) {
        report.stopped = report.stopped.or(aimed.as_ref().err().copied());
        let aimed = aimed.unwrap_or_default();
        let suite = aim::suite(&bench, &shared, &pair, witness.as_ref(), &aimed);
        files::write(path, |out| suite.write(out))?;
        let tests = aimed.len() + usize::from(witness.is_some());
        report.written = Some(report::Aimed { output: path.display().to_string(), tests, rows: suite.len() });
    }
    session.print(|| text::listing(&report))?;
    let found = if report.verdict == Verdict::Different { Status::Finding } else { Status::Ok };
    let status = report.stopped.map_or(found, Status::from);
    Ok(Finished { status, summary: text::summary(&report, &flags.limits), report })
}

impl Flags {
    fn reworded(argument: clap::Arg) -> clap::Arg {
        match argument.get_id().as_str() {
            "input" => argument.value_name("NEW").help("The new version, in any language"),
            "model" => {
                argument.help("The new version's edited model; what fits the old one applies to it too")
            }
            _ => argument,
        }
    }

    fn check_outputs(&self, session: &Session) -> Result<SuiteTarget<'_>, Diagnostic> {
        if self.output.as_ref().zip(self.picked.as_ref()).is_some_and(|it| resolved(it.0) == resolved(it.1)) {
            let error = Diagnostic::error(Code::BadOption, "`-o` and `--picked` name the same file");
            return Err(error.help("give each suite a file of its own"));
        }
        SuiteTarget::check(self.output.as_deref(), None, session)?;
        SuiteTarget::check(self.picked.as_deref(), self.suite.as_deref(), session)
    }

    fn pick(
        &self,
        picker: &Picker,
        suite: &Suite,
        target: &SuiteTarget<'_>,
        report: &mut Comparison,
        budget: &Budget,
    ) -> Result<(), Diagnostic> {
        let tests = match with_progress(budget, || picker.run(budget)) {
            Ok(tests) => tests,
            Err(stop) => {
                report.stopped.get_or_insert(stop);
                return Ok(());
            }
        };
        let reaching = tests.iter().filter(|it| it.reaches).collect_vec();
        if let Some(path) = &self.picked {
            let rows =
                reaching.iter().flat_map(|it| &it.test.steps).map(|step| step.row).sorted().collect_vec();
            let picked = suite.with_rows(&rows);
            target.admit(&picked)?;
            files::write(path, |out| picked.write(out))?;
        }
        report.picked = Some(report::Picked {
            suite: self.suite.iter().map(|path| path.display()).join(""),
            tests: tests.len(),
            differing: reaching.iter().filter(|it| it.differs).map(|it| it.test.id.clone()).collect(),
            reaching: reaching.iter().map(|it| it.test.id.clone()).collect(),
            output: self.picked.as_ref().map(|path| path.display().to_string()),
        });
        Ok(())
    }
}

/// Unless the user has chosen the cycle, a proof at one says nothing of a task whose interval has changed.
fn other_task(old: &Program, new: &Program) -> Option<String> {
    let [before, after] = [old, new].map(|it| it.subject.project.task_interval(it.subject.pou));
    (before? != after? && new.cycle.source == CycleSource::Task)
        .then(|| "with both at the new task's cycle".to_owned())
}

fn version(path: &std::path::Path, Program { name, subject, .. }: &Program) -> report::Version {
    let task_interval_ns = subject.project.task_interval(subject.pou);
    report::Version { input: path.display().to_string(), pou: name.to_string(), task_interval_ns }
}

fn interface(shared: &Shared) -> Vec<report::SignalChange> {
    let change = |(direction, signal): (&'static str, &Signal)| {
        let [old_type, new_type] =
            signal.ports.each_ref().map(|port| port.as_ref().map(|it| it.ty.to_string()));
        let kind = Kind::of([old_type.is_some(), new_type.is_some()]);
        let (name, compared) = (signal.path().to_owned(), signal.both().is_some());
        report::SignalChange { kind, direction, name, old_type, new_type, compared }
    };
    let inputs = shared.inputs.iter().map(|signal| ("input", signal));
    inputs
        .chain(shared.outputs.iter().map(|signal| ("output", signal)))
        .filter(|it| it.1.is_changed())
        .map(change)
        .collect()
}

fn listed(changes: &Changes<'_>, subjects: [&Subject; 2], sources: &Sources) -> Vec<report::Change> {
    let change = |change: &crate::diff::changes::Change| {
        let [old, new] = [0, 1].map(|side| {
            let spot = change.versions[side].as_ref()?;
            Some(report::Spot {
                element: Element::new(&spot.element, &subjects[side].project, sources),
                text: spot.text.clone(),
            })
        });
        report::Change { kind: change.kind, old, new }
    };
    changes.list.iter().map(change).collect()
}

fn reachable(
    subjects: [&Subject; 2],
    shared: &Shared,
    changes: &Changes<'_>,
    difference: Option<&report::Difference>,
) -> Result<Vec<String>, Vec<Diagnostic>> {
    let mut reached = [Vec::new(), Vec::new()];
    for side in 0..2 {
        let ports = shared.outputs.iter().filter_map(|signal| signal.ports[side].clone()).collect_vec();
        let found = reach::outputs(subjects[side], &ports, &changes.touched[side])?;
        reached[side].extend(found.into_iter().map(|port| port.path.clone()));
    }
    let is_reached = |signal: &&Signal| {
        signal
            .ports
            .iter()
            .zip(&reached)
            .any(|(port, paths)| port.as_ref().is_some_and(|it| paths.contains(&it.path)))
            || difference.is_some_and(|it| it.outputs.iter().any(|output| output.name == signal.path()))
    };
    Ok(shared.outputs.iter().filter(is_reached).map(|signal| signal.path().to_owned()).collect())
}

fn difference(
    test: &Test,
    pair: &Pair,
    shared: &Shared,
    subjects: [&Subject; 2],
    sources: &Sources,
) -> report::Difference {
    let step = |step: &smt::program::Step| {
        let cells = shared.inputs.iter().zip(&step.cells).filter_map(|(signal, cell)| {
            let [_, port] = signal.both()?;
            Some(report::Cell { name: port.path.clone(), value: port.ty.format(cell.as_ref()?) })
        });
        report::Step { hold_scans: step.scans, inputs: cells.collect() }
    };
    let (ending, tolerances) = (pair.ending(test), Tolerances::new(subjects[1], &shared.watched(1)));
    let outputs = itertools::izip!(0.., shared.compared(), &pair.sides[0].outputs, &ending.outputs);
    let outputs = outputs.filter(|(at, _, _, [old, new])| !tolerances.agree(*at, old, new)).map(
        |(_, ports, common, values)| {
            let [old, new] = [0, 1].map(|side| match &common.ty {
                ty @ crate::iec::Scalar::Enum(_) => ty.format(&values[side]),
                _ => ports[side].ty.format(&values[side]),
            });
            report::Parting { name: ports[1].path.clone(), old, new }
        },
    );
    let error = ending.failure.map(|(side, failure)| report::Failure {
        version: ["old", "new"][side],
        fault: failure.fault,
        element: Element::new(&pair.sides[side][failure.element], &subjects[side].project, sources),
    });
    report::Difference { steps: test.iter().map(step).collect(), outputs: outputs.collect(), error }
}

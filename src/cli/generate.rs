//! `plctest generate`: a suite that covers every valid combination of t values.

use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;

use super::goal::{self, Goal, Hunt};
use super::input::{self, Input, InputFlags, Program};
use super::limits::{self, Limits, with_progress};
use super::overwrite::SuiteTarget;
use super::page::{Basis, Material, PageFlag};
use super::session::{Finished, Outcome, Session};
use super::summary::{self, Summary};
use super::update;
use super::words::{self, count, number};
use crate::budget::{Budget, Stop};
use crate::cover::generate::{self as cover, Options};
use crate::cover::ipo::{self, Variant};
use crate::cover::measure::tuple_count;
use crate::diagnostic::{Code, Diagnostic};
use crate::generate::{self, Job, baseline, timed};
use crate::model::Unresolved;
use crate::report::generate::{Generation, Partial};
use crate::report::page::Page;
use crate::report::{Status, Written};
use crate::suite::Suite;

/// Write a suite that covers every valid combination of t input values
#[derive(clap::Args)]
#[command(after_help = "Example:\n  plctest generate door.xml -t 3 -o door.csv")]
pub struct Flags {
    /// Where to write the suite [default: stdout]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How many parameters to combine, from 1 to 6 [default: the model's, else 2]
    #[arg(short = 't', long, value_name = "N", value_parser = input::parse_strength)]
    strength: Option<usize>,
    /// How to build the rows
    #[arg(long, value_enum, ignore_case = true, value_name = "NAME", default_value_t = Algorithm::Auto)]
    algorithm: Algorithm,
    /// What the suite must achieve
    #[arg(long, value_enum, ignore_case = true, default_value_t = Goal::TWay)]
    goal: Goal,
    /// Go on dropping rows for this long, such as 5s
    #[arg(long, value_name = "TIME", value_parser = limits::parse_time)]
    shrink: Option<Duration>,
    /// Keep the rows of this suite, and add what they lack
    #[arg(long, value_name = "SUITE")]
    extend: Option<PathBuf>,
    /// A variable that has another name in the suite to extend; may be repeated
    #[arg(long, value_name = "OLD=NEW", requires = "extend", value_parser = update::parse_rename)]
    rename: Vec<(String, String)>,
    /// Order the new rows so that a suite cut short covers the most
    #[arg(long)]
    order: bool,
    /// Add no timed tests, so that each new test is one row of one scan
    #[arg(long)]
    one_row: bool,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    page: PageFlag,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Algorithm {
    Auto,
    Ipog,
    IpogF,
    IpogF2,
    IpogD,
    BaseChoice,
}

pub fn run(flags: &Flags, session: &mut Session) -> Outcome<Generation> {
    let budget = flags.limits.start();
    let options = flags.options(session);
    let loaded = flags.input.load(&flags.limits, &budget, session)?;
    // The suite to extend is read after this, so it may be replaced: the new one keeps all its rows.
    let target = SuiteTarget::check(flags.output.as_deref(), flags.extend.as_deref(), session)?;
    let strength = flags.strength.filter(|_| flags.algorithm != Algorithm::BaseChoice);
    let mut input = loaded.resolve(strength, &flags.limits, &budget, session)?;
    let mut given = match &flags.extend {
        Some(path) => input.read_suite(path, &flags.limits, &budget, session)?,
        None => Suite::default(),
    };
    flags.page.check(&[&flags.output], session)?;
    let fitted =
        flags.extend.as_ref().map(|_| update::fit(&input, &mut given, &flags.rename, &budget, session));
    let extension = fitted.transpose()?.flatten();
    let (suite, mut report) = match flags.goal {
        Goal::TWay => t_way(&input, given, options, !flags.one_row, &flags.limits, &budget, session)?,
        goal => directed(goal, &input, &given, options, &flags.limits, &budget, session)?,
    };
    report.extension = extension;
    target.admit(&suite)?;
    report.written = session.write(flags.output.as_deref(), |out| suite.write(out))?;
    let (basis, limits) = (Basis::Resolved(&input), &flags.limits);
    let material = Material { command: "generate", basis, suite: &suite, limits, budget: &budget };
    flags.page.write(material, session, |page| Page { generation: Some(&report), ..page })?;
    Ok(Finished { status: status(&report), summary: summary(&report, &flags.limits), report })
}

/// Tests for the goal, and then the rows that complete the tuples. If the budget ends first, the t-way suite.
pub fn directed(
    goal: Goal,
    input: &Input,
    given: &Suite,
    options: Options,
    limits: &Limits,
    budget: &Budget,
    session: &mut Session,
) -> Result<(Suite, Generation), Vec<Diagnostic>> {
    let blockers = input.program()?.subject.blockers();
    if !blockers.is_empty() {
        return Err(blockers);
    }
    let (start, mut plain) =
        t_way(input, given.clone(), Options { shrink: None, ..options }, true, limits, budget, session)?;
    if plain.stopped.is_some() {
        return Ok((start, plain));
    }
    session.warn();
    let hunt = Hunt { input, start: &start, given, seed: options.seed, sources: &session.sources, budget };
    let partial = |reason| Partial {
        covered: Some(1.0),
        estimated: false,
        advice: advice(input, reason, true, options.algorithm.variant(), budget.free_bytes()),
    };
    let reason = match with_progress(budget, || hunt.direct(goal))? {
        Ok(directed) => {
            // The first suite has drawn the same warnings.
            let (suite, mut report) =
                t_way(input, directed.suite, options, false, limits, budget, &mut Session::silent())?;
            let Some(reason) = report.stopped else {
                // To the second suite the aimed tests were given rows.
                let Generation { given_rows, lower_bound, .. } = plain;
                report.space.solver = Some(directed.goals.solver.clone());
                (report.stopped, report.partial) = (directed.stop, directed.stop.map(partial));
                return Ok((
                    suite,
                    Generation { given_rows, lower_bound, goals: Some(directed.goals), ..report },
                ));
            };
            reason
        }
        Err(reason) => reason,
    };
    (plain.stopped, plain.partial) = (Some(reason), Some(partial(reason)));
    Ok((start, plain))
}

impl From<Algorithm> for cover::Algorithm {
    fn from(algorithm: Algorithm) -> Self {
        match algorithm {
            Algorithm::Auto => Self::Auto,
            Algorithm::Ipog => Self::Ipog,
            Algorithm::IpogF => Self::IpogF,
            Algorithm::IpogF2 => Self::IpogF2,
            Algorithm::IpogD => Self::IpogD,
            Algorithm::BaseChoice => Self::BaseChoice,
        }
    }
}

impl Flags {
    fn options(&self, session: &mut Session) -> Options {
        let algorithm = self.algorithm.into();
        let unused = [("-t", self.strength > Some(1)), ("--shrink", self.shrink.is_some())];
        for (flag, _) in
            unused.into_iter().filter(|&(_, given)| given && self.algorithm == Algorithm::BaseChoice)
        {
            let warning =
                Diagnostic::warning(Code::IgnoredOption, format!("base choice has no use for `{flag}`"));
            session.diagnostics.push(warning.help("it changes one value of the base row at a time"));
        }
        Options { algorithm, shrink: self.shrink, order_by_coverage: self.order, seed: self.limits.seed }
    }
}

/// The report says that nothing was written yet.
pub fn t_way(
    input: &Input,
    given: Suite,
    options: Options,
    is_timed: bool,
    limits: &Limits,
    budget: &Budget,
    session: &mut Session,
) -> Result<(Suite, Generation), Vec<Diagnostic>> {
    let program = input.loaded.program.as_ref();
    let cycle = program.map(|program| program.cycle);
    session.diagnostics.extend(program.and_then(Program::assumed_cycle));
    input.warn_of_untested(session);
    let free_bytes = budget.free_bytes();
    let job = Job { reader: input.reader(), options, given, for_program: cycle.is_some() };
    session.warn();
    let mut generated = with_progress(budget, || generate::t_way(job, budget, &mut session.diagnostics))
        .map_err(|why| limits.explain(why, "checking the given rows"))?;
    let (mut timed, mut recorded) = Default::default();
    if let Some(Program { subject, .. }) = program.filter(|_| is_timed && generated.stop.is_none()) {
        let suite = &mut generated.suite;
        match with_progress(budget, || timed::extend(subject, input.reader(), suite, options.seed, budget)) {
            Ok(added) => timed = added,
            Err(Unresolved::Stopped(stop)) => generated.stop = Some(stop),
            Err(Unresolved::Refused(errors)) => return Err(errors),
        }
    }
    session
        .diagnostics
        .extend(program.and_then(|it| generate::holds::lengthen(&it.subject, &mut generated.suite)));
    if let Some(program) = program.filter(|_| generated.stop.is_none())
        && let Some((filled, stop)) = with_progress(budget, || {
            baseline::fill(&program.subject, &mut generated.suite, budget, &mut session.diagnostics)
        })
    {
        (recorded, generated.stop) = (Some(filled), stop);
    }
    let partial = generated.stop.map(|reason| Partial {
        covered: generated.share.map(|share| share.fraction),
        estimated: generated.share.is_some_and(|share| share.estimated),
        advice: advice(input, reason, generated.covers_all, options.algorithm.variant(), free_bytes),
    });
    let mut space = input.report();
    if options.algorithm == cover::Algorithm::BaseChoice {
        (space.strength, space.groups, space.held_out) = (1, Vec::new(), Vec::new());
    }
    let report = Generation {
        space,
        cycle,
        algorithm: generated.method,
        seed: options.seed,
        rows: generated.suite.len(),
        given_rows: generated.given_rows,
        extension: None,
        negative_rows: generated.negative_rows,
        timed,
        scans: cycle.map(|_| generated.suite.scans()),
        lower_bound: generated.lower_bound,
        recorded,
        goals: None,
        stopped: generated.stop,
        partial,
        written: Written::default(),
    };
    Ok((generated.suite, report))
}

fn advice(input: &Input, stop: Stop, covers_all: bool, variant: Variant, free_bytes: u64) -> Vec<String> {
    let problem = &input.space.problem;
    let raise = match stop {
        Stop::Interrupted => return Vec::new(),
        Stop::TimeLimit => "a higher `--time-limit`".to_owned(),
        Stop::MemoryLimit => match ipo::estimate_memory(problem, variant) {
            needed if needed > free_bytes => {
                format!("a higher `--memory-limit`: the work needs about {}", ByteSize(needed))
            }
            _ => "a higher `--memory-limit`".to_owned(),
        },
    };
    if covers_all || variant == Variant::BaseChoice {
        return vec![raise];
    }
    let mut advice = Vec::new();
    let tuples = |strength| tuple_count(problem.sizes.iter().copied(), strength);
    let fitting = ipo::strength_that_fits(problem, variant, free_bytes).unwrap_or(1);
    if let lower @ 1.. = fitting.min(input.space.strength - 1) {
        let (fewer, now) = (number(tuples(lower)), number(tuples(input.space.strength)));
        advice.push(format!("`-t {lower}`: {fewer} tuples in place of {now}"));
    }
    if let Some(widest) = input
        .space
        .columns
        .iter()
        .rev()
        .max_by_key(|column| column.values.len())
        .filter(|column| column.values.len() > 2)
    {
        advice.push(format!("fewer values: `{}` has {}", widest.name, number(widest.values.len())));
    }
    if variant != Variant::IpogD
        && ipo::estimate_memory(problem, Variant::IpogD)
            < ipo::estimate_memory(problem, variant).min(free_bytes)
    {
        advice.push("`--algorithm ipog-d`, which is quicker and gives more rows".to_owned());
    }
    advice.push(raise);
    advice
}

pub fn status(report: &Generation) -> Status {
    report.stopped.map_or(Status::Ok, Status::from)
}

pub fn summary(report: &Generation, limits: &Limits) -> String {
    let wrote = format!("{}{}", count(report.rows, "row"), words::destination(&report.written));
    let mut summary = Summary::new(match report.stopped {
        Some(stop) => format!("Stopped by {}; wrote {wrote}", limits.describe(stop)),
        None => format!("Wrote {wrote}"),
    });
    summary.space(&report.space);
    let covered = match &report.partial {
        None => "all".to_owned(),
        Some(Partial { covered: None, .. }) => "an unknown share of the".to_owned(),
        Some(Partial { covered: Some(share), estimated: true, .. }) => {
            format!("about {} of the", words::percent(share.min(0.9999)))
        }
        Some(Partial { covered: Some(share), .. }) => format!("{} of the", words::percent(*share)),
    };
    summary.line("covers", format!("{covered} valid {}", summary::tuples(&report.space)));
    report.goals.iter().for_each(|goals| goal::summarise(goals, &mut summary));
    summary.line("algorithm", &report.algorithm);
    let is_least = report.stopped.is_none()
        && (report.rows - report.negative_rows - report.timed.steps) as u64 == report.lower_bound;
    summary.line(
        "lower bound",
        format!("{}{}", count(report.lower_bound, "row"), if is_least { ", reached" } else { "" }),
    );
    if report.given_rows > 0 {
        summary.line("kept", count(report.given_rows, "given row"));
    }
    report.extension.iter().for_each(|extension| update::summarise_extension(extension, &mut summary));
    if report.negative_rows > 0 {
        summary.line(
            "negative",
            format!("{}, each with one invalid value", count(report.negative_rows, "new row")),
        );
    }
    if report.timed != Default::default() {
        let (tests, steps) = (count(report.timed.tests, "more test"), count(report.timed.steps, "step"));
        let end = if report.timed.cut_short { "; the search for them ended at its bound" } else { "" };
        summary.line("timed", format!("{tests} with {steps}{end}"));
    }
    if let Some((cycle, scans)) = report.cycle.zip(report.scans) {
        summary.cycle(cycle);
        let time = Duration::from_nanos(cycle.nanoseconds.unsigned_abs().saturating_mul(scans));
        summary
            .line("rig time", format!("{}, for {}", humantime::format_duration(time), count(scans, "scan")));
    }
    if let Some(recorded) = &report.recorded {
        summary.recorded(recorded, "");
    }
    summary.lines("to finish, use", report.partial.iter().flat_map(|partial| partial.advice.clone()));
    summary.to_string()
}

//! `plctest coverage`: what any suite covers, and its gaps.

use std::path::PathBuf;

use itertools::Itertools;

use super::input::{self, Input, InputFlags};
use super::limits::{Limits, with_progress};
use super::page::{Basis, Material, PageFlag};
use super::session::{Finished, Outcome, Session};
use super::structure;
use super::summary::{self, Summary};
use super::threshold::{Threshold, Thresholds};
use super::words::{self, count, number};
use crate::budget::Budget;
use crate::coverage::{self, Layout, Row};
use crate::derive;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::Site;
use crate::report::Status;
use crate::report::coverage::{Coverage, Measurement, TWay};
use crate::report::page::Page;

pub const DEFAULT_GAPS: usize = 20;

/// The share of the rows, in tenths, at which the curve is shown.
const CURVE_POINTS: [usize; 5] = [1, 2, 5, 8, 10];

/// Measure which combinations and which logic a suite covers, and list the gaps
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  plctest coverage door.xml door.csv -t 3 --fail-under t-way=95,timers=100"
)]
pub struct Flags {
    #[command(flatten)]
    input: InputFlags,
    /// A CSV file, from plctest or from anywhere else
    suite: PathBuf,
    /// How many parameters to combine, from 1 to 6 [default: the model's, else 2]
    #[arg(short = 't', long, value_name = "N", value_parser = input::parse_strength)]
    strength: Option<usize>,
    /// Exit with 1 if any figure is under this, from 0 to 100; NAME=PERCENT is for one figure: t-way,
    /// statements, decisions, mcdc, bc, icc, ccc, steps, transitions or timers
    #[arg(long, value_name = "[NAME=]PERCENT", value_delimiter = ',')]
    fail_under: Vec<Threshold>,
    /// The most gaps to list for each figure
    #[arg(long, value_name = "N", default_value_t = DEFAULT_GAPS, value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(..=100_000))]
    gaps: usize,
    /// Where to write the findings as text [default: stdout]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    page: PageFlag,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(flags: &Flags, session: &mut Session) -> Outcome<Coverage> {
    let budget = flags.limits.start();
    let loaded = flags.input.load_by(derive::describe, &flags.limits, &budget, session)?;
    let thresholds = Thresholds(&flags.fail_under);
    if let (Some(criterion), None) = (thresholds.named_criterion(), &loaded.program) {
        let message = format!("`{}` is a figure of a program, but this is a model", criterion.name());
        let help = "name the program, and give its model with `--model`";
        return Err(Diagnostic::error(Code::BadOption, message).help(help).into());
    }
    let mut input = loaded.resolve(flags.strength, &flags.limits, &budget, session)?;
    let suite = input.read_suite(&flags.suite, &flags.limits, &budget, session)?;
    session.check_output(flags.output.as_deref())?;
    flags.page.check(&[&flags.output], session)?;
    input.warn_of_untested(session);
    let rows = rows(&input, &suite, session)?;
    let measurement = measure(&input, &rows, flags.gaps, &flags.limits, &budget, session)?;
    let program = input.loaded.program.as_ref();
    let measured = program.map(|program| structure::measure(program, &suite, flags.gaps, &budget, session));
    let (structure, stopped) = match measured.transpose() {
        Ok(structure) => (structure.flatten(), None),
        Err(stop) => (None, Some(stop)),
    };
    session.warn();
    let (path, cycle) = (flags.suite.display().to_string(), program.map(|program| program.cycle));
    let report = Coverage { measurement, suite: path, cycle, structure, stopped };
    let text = || match report.structure.as_ref().zip(report.cycle) {
        Some((structure, cycle)) => {
            format!("{}\n{}", text(&report.measurement), structure::text(structure, cycle))
        }
        None => text(&report.measurement),
    };
    match &flags.output {
        Some(path) => crate::files::write(path, |out| out.write_all(text().as_bytes()))?,
        None => session.print(text)?,
    }
    let (basis, limits) = (Basis::Resolved(&input), &flags.limits);
    let material = Material { command: "coverage", basis, suite: &suite, limits, budget: &budget };
    flags.page.write(material, session, |page| Page { t_way: Some(&report.measurement.t_way), ..page })?;
    let mut summary = findings(&report.measurement.t_way, thresholds.t_way());
    summary.extend(thresholds.finding_without_tuples().filter(|_| input.space.columns.is_empty()));
    if let Some(stop) = stopped {
        let limit = flags.limits.describe(stop);
        summary += &format!("Stopped by {limit}: the tuples are counted, but structural coverage is not\n");
        return Ok(Finished { status: stop.into(), summary, report });
    }
    if program.is_some() {
        summary.extend(thresholds.findings(report.structure.as_ref()).into_iter().map(|line| line + "\n"));
    }
    let status = if summary.is_empty() { Status::Ok } else { Status::Finding };
    Ok(Finished { status, summary, report })
}

pub fn rows(
    input: &Input,
    suite: &crate::suite::Suite,
    session: &mut Session,
) -> Result<Vec<Row>, Diagnostic> {
    let layout = Layout::new(suite, input.reader(), &mut session.diagnostics)?;
    if !layout.absent.is_empty() {
        let names = words::some(layout.absent.iter().map(|field| format!("`{}`", field.name)), 10);
        let warning =
            Diagnostic::warning(Code::MissingColumn, format!("the suite has no column for {names}"))
                .help("no tuple with such a parameter is covered; `generate --extend` adds what is missing");
        session.diagnostics.push(Site(suite.header_span()).mark(warning));
    }
    input.reader().suite(suite, &layout)
}

pub fn measure(
    input: &Input,
    rows: &[Row],
    gaps: usize,
    limits: &Limits,
    budget: &Budget,
    session: &mut Session,
) -> Result<Measurement, Vec<Diagnostic>> {
    session.warn();
    let tuples = with_progress(budget, || {
        coverage::tuples(input.reader(), rows, gaps, budget, &mut session.diagnostics)
    });
    let tuples = tuples.map_err(|why| limits.explain(why, "counting the tuples"))?;
    Ok(Measurement { space: input.report(), rows: rows.len(), t_way: TWay::new(tuples, &input.space) })
}

/// What makes the exit status 1, as lines of text.
pub fn findings(t_way: &TWay, fail_under: Option<f64>) -> String {
    let low = fail_under.filter(|&least| t_way.percent < least);
    let low = low.map(|least| {
        format!("Failed: {} is covered, which is under {least}%", words::percent(t_way.percent / 100.0))
    });
    let invalid = (!t_way.invalid_rows.is_empty())
        .then(|| format!("Failed: {}", count(t_way.invalid_rows.len(), "invalid row")));
    low.into_iter().chain(invalid).map(|line| line + "\n").collect()
}

pub fn text(Measurement { space, rows, t_way }: &Measurement) -> String {
    if space.parameters.is_empty() {
        let mut text = Summary::new("No tuples to cover, since there are no inputs".to_owned());
        text.space(space);
        return text.to_string();
    }
    let share = |covered: u64| words::share(covered.into(), t_way.tuples);
    let mut text = Summary::new(format!(
        "{} covered: {} of {} valid {}, by {}",
        share(t_way.covered),
        number(t_way.covered),
        number(t_way.tuples),
        summary::tuples(space),
        count(rows, "row")
    ));
    text.space(space);
    if !t_way.invalid_rows.is_empty() {
        text.line("invalid rows", words::some(&t_way.invalid_rows, 20));
    }
    if t_way.negative_rows > 0 {
        text.line("negative", format!("{}, not counted", count(t_way.negative_rows, "row")));
    }
    if t_way.unpicked_cells > 0 {
        text.line(
            "not counted",
            format!("{} with a value that the model does not list", count(t_way.unpicked_cells, "cell")),
        );
    }
    let points =
        CURVE_POINTS.iter().map(|tenths| (rows * tenths).div_ceil(10)).dedup().filter(|&row| row > 0);
    text.lines(
        "curve",
        points.map(|row| format!("{:>6} after {}", share(t_way.curve[row - 1]), count(row, "row"))),
    );
    let tuples = t_way
        .missing_tuples
        .iter()
        .map(|tuple| tuple.iter().map(|part| format!("{} = {}", part.parameter, part.value)).join(", "));
    let more = t_way.missing - t_way.missing_tuples.len() as u128;
    let more = (more > 0).then(|| format!("{} not listed; `--gaps N` lists more", count(more, "tuple")));
    text.lines("missing", tuples.chain(more));
    text.to_string()
}

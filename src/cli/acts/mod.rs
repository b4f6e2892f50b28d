//! `plctest acts`: stands in for `java ... -jar acts.jar` in a batch file.

mod options;

use std::io::{self, Write};
use std::time::Instant;

use super::input::{Input, Loaded};
use super::limits::Limits;
use super::overwrite::SuiteTarget;
use super::session::{Finished, Outcome, Session};
use super::{coverage, generate};
use crate::budget::Budget;
use crate::cover::generate::Algorithm;
use crate::coverage::Names;
use crate::diagnostic::{Code, Diagnostic};
use crate::report::Status;
use crate::report::generate::ActsRun;
use crate::suite::{Role, Suite};
use crate::{files, model};
use options::{Degree, Options};

/// Take the command line of NIST's ACTS, and write its CSV layout
#[derive(clap::Args)]
#[command(
    override_usage = "plctest acts [OPTIONS] [ACTS OPTIONS] <MODEL> [OUTPUT]",
    after_help = "\
ACTS options, which follow those above:
  -Dalgo=ipog|ipof|ipof2|ipog_d|basechoice|null   null only measures the model's test set [default: ipog]
  -Ddoi=N                                         1 to 6, or -1 for the model's relations [default: 2]
  -Dcombine=all                                   every combination, of up to 6 parameters
  -Doutput=csv                                    needed, since it is the only layout
  -Dmode=scratch|extend                           extend keeps the model's test set [default: scratch]
  -Dchandler=forbiddentuples|solver|no            no ignores the constraints
  -Dcheck=on|off                                  measure the suite afterwards [default: off]
  -Xmx8g, -XX:ActiveProcessorCount=N              as --memory-limit and --jobs
  -Dprogress, -Ddebug, -Drandstar=on, -jar FILE   accepted, with no effect

Example:
  plctest acts -Ddoi=3 -Dalgo=ipof -Doutput=csv door.txt door.csv"
)]
pub struct Flags {
    #[command(flatten)]
    limits: Limits,
    #[arg(required = true, allow_hyphen_values = true, hide = true, value_name = "MODEL")]
    words: Vec<String>,
}

pub fn run(flags: &Flags, session: &mut Session) -> Outcome<ActsRun> {
    let started = Instant::now();
    let options = Options::parse(&flags.words, &flags.limits)?;
    let budget = options.limits.start();
    let loaded = load(&options, session)?;
    let report = work(loaded, &options, &budget, session)?;

    let (mut status, mut summary) = (Status::Ok, String::new());
    if let Some(generation) = &report.generation {
        (status, summary) = (generate::status(generation), generate::summary(generation, &options.limits));
        // Batch files pick these two lines out of ACTS's log.
        let seconds = started.elapsed().as_secs_f64();
        session
            .print(|| format!("Number of Tests\t: {}\nTime (seconds)\t: {seconds:.3}\n", generation.rows))?;
    }
    if let Some(measurement) = &report.coverage {
        session.print(|| coverage::text(measurement))?;
        let findings = coverage::findings(&measurement.t_way, options.check.then_some(100.0));
        if !findings.is_empty() {
            status = Status::Finding;
            summary += &findings;
        }
    }
    Ok(Finished { status, summary, report })
}

/// The model without the parts that ACTS would not use with these options.
fn load(options: &Options, session: &mut Session) -> Result<Loaded, Vec<Diagnostic>> {
    let mut model = model::read_alone(&*files::read(&options.model, &mut session.sources)?)?;
    let mut left_out = |what: &str, flag: &str| {
        let note =
            Diagnostic::note(Code::IgnoredOption, format!("as in ACTS, the model's {what} not used {flag}"));
        session.diagnostics.push(note);
    };
    if !options.extend && options.algorithm.is_some() && !std::mem::take(&mut model.seeds).is_empty() {
        left_out("test set is", "without `-Dmode=extend`");
    }
    if options.degree != Degree::Mixed && !std::mem::take(&mut model.groups).is_empty() {
        left_out("relations are", "without `-Ddoi=-1`");
    }
    if !options.constraints && !std::mem::take(&mut model.constraints).is_empty() {
        left_out("constraints are", "with `-Dchandler=no`");
    }
    Ok(Loaded::alone(&options.model, model))
}

fn work(
    loaded: Loaded,
    options: &Options,
    budget: &Budget,
    session: &mut Session,
) -> Result<ActsRun, Vec<Diagnostic>> {
    let strength = match options.degree {
        _ if options.algorithm == Some(Algorithm::BaseChoice) => Some(1),
        Degree::Uniform(strength) => Some(strength),
        Degree::Mixed => None,
        Degree::All => Some(loaded.model.parameters.len()),
    };
    let input = loaded.resolve(strength, &options.limits, budget, session)?;
    let measure = |rows: &[_], session: &mut Session| {
        coverage::measure(&input, rows, coverage::DEFAULT_GAPS, &options.limits, budget, session)
    };
    let Some(algorithm) = options.algorithm else {
        let names = Names::new(&input.space.columns);
        let rows = input.loaded.model.seeds.iter().map(|seed| input.reader().seed(seed, &names));
        let rows = rows.collect::<Result<Vec<_>, _>>()?;
        return Ok(ActsRun { generation: None, coverage: Some(measure(&rows, session)?) });
    };
    SuiteTarget::check(Some(&options.output), None, session)?;
    let settings =
        crate::cover::generate::Options { algorithm, seed: options.limits.seed, ..Default::default() };
    let (suite, mut generation) =
        generate::t_way(&input, Suite::default(), settings, false, &options.limits, budget, session)?;
    let checked =
        (options.check && generation.stopped.is_none()).then(|| coverage::rows(&input, &suite, session));
    let degree = strength.map_or("-1".to_owned(), |strength| strength.to_string());
    generation.written = session.write(Some(&options.output), |out| write(suite, &input, &degree, out))?;
    let coverage = checked.map(|rows| measure(&rows?, session)).transpose()?;
    Ok(ActsRun { generation: Some(generation), coverage })
}

/// Six comment lines, then the inputs and the outputs under their plain names. The first line has no date,
/// so that the same model gives the same bytes.
fn write(mut suite: Suite, input: &Input, degree: &str, out: &mut dyn Write) -> io::Result<()> {
    for name in &input.loaded.outputs {
        let (index, rows) = (suite.find_or_add(Role::Expect, name), suite.len());
        let column = suite.column_mut(index);
        column.role = Role::Input;
        for row in 0..rows {
            if column.text(row).is_empty() {
                column.set(row, "*");
            }
        }
    }
    suite.retain_columns(|column| column.role == Role::Input);
    let sizes = &input.space.problem.sizes;
    writeln!(out, "# ACTS Test Suite Generation: plctest")?;
    writeln!(out, "#  '*' represents don't care value ")?;
    writeln!(out, "# Degree of interaction coverage: {degree}")?;
    writeln!(out, "# Number of parameters: {}", sizes.len())?;
    writeln!(out, "# Maximum number of values per parameter: {}", sizes.iter().max().unwrap_or(&0))?;
    writeln!(out, "# Number of configurations: {}", suite.len())?;
    suite.write(out)
}

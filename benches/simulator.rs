//! The simulator's speed on one core, on the samples of about 50 blocks.
//!
//! `cargo bench --features internals --bench simulator [-- FOLDER]`. Given a folder, it also writes each
//! workload there as a suite with the simulator's outputs, so that another runtime can run the same tests.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Duration;

use cpu_time::ProcessTime;
use itertools::Itertools;
use plctest::internals::Budget;
use plctest::internals::simulator::{
    Excerpt, FileId, Outcome, Plan, Program, Project, Request, Sources, Value, compile, parse_expression, run,
};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

type Fallible<T> = Result<T, Box<dyn Error>>;

const SAMPLES: [&str; 3] = ["brake", "climate", "traction"];
const RUNS: usize = 5;
const HOUR: i64 = 3_600_000_000_000;

/// How many tests, of how many steps, of how many scans.
#[derive(Clone, Copy)]
struct Workload {
    tests: usize,
    steps: usize,
    hold: u64,
}

const MANY: Workload = Workload { tests: 1_000, steps: 500, hold: 10 };
const LONG: Workload = Workload { tests: 1, steps: 100_000, hold: 10 };

struct Sample {
    path: PathBuf,
    inputs: Vec<String>,
    outputs: Vec<String>,
    /// For each input, the values that the sample's own suite gives it.
    values: Vec<Vec<Value>>,
    program: Program,
    cycle: i64,
}

fn main() -> Fallible<()> {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let folder = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).map(PathBuf::from);
    println!("sample    instructions  1,000 tests      one test       an hour's hold  file to first scan");
    for name in SAMPLES {
        let sample = Sample::load(name)?;
        let [many, long] = [("many", MANY), ("long", LONG)].map(|(kind, workload)| -> Fallible<f64> {
            let (time, outcomes) = sample.time(workload)?;
            if let Some(folder) = &folder {
                sample.write(workload, &outcomes, &folder.join(format!("{name}-{kind}.csv")))?;
            }
            Ok((workload.tests * workload.steps) as f64 * workload.hold as f64 / time.as_secs_f64() / 1e6)
        });
        // The mean of many holds, since the cost depends on the inputs that are held.
        let hour = Workload { tests: 1, steps: 100, hold: (HOUR / sample.cycle) as u64 };
        let hour = sample.time(hour)?.0 / hour.steps as u32;
        let (first_scan, started) = fastest(|| sample.start());
        started?;
        println!(
            "{name:9} {:12}  {:5.1} M scans/s  {:4.2} M scans/s  {hour:>14.2?}  {first_scan:>18.2?}",
            sample.program.code.len(),
            many?,
            long?,
        );
    }
    Ok(())
}

fn fastest<T>(work: impl Fn() -> T) -> (Duration, T) {
    let timed = || {
        let start = ProcessTime::now();
        let result = work();
        (start.elapsed(), result)
    };
    (1..RUNS).fold(timed(), |best, _| std::cmp::min_by_key(best, timed(), |(time, _)| *time))
}

/// The program and its cycle.
fn build(path: &Path, inputs: &[String], outputs: &[String]) -> Fallible<(Program, i64)> {
    let project =
        Project::load(path, &[], &mut Sources::default()).map_err(|problem| problem.message.clone())?;
    let pou = project.select(None).map_err(|problem| problem.message.clone())?;
    let paths = |names: &[String]| -> Result<Vec<_>, String> {
        let parse = |name: &String| parse_expression(&Excerpt::new(FileId::default(), 0, name));
        names.iter().map(|name| parse(name).map_err(|problem| problem.message.clone())).collect()
    };
    let request = Request { driven: paths(inputs)?, watched: paths(outputs)?, ..Request::default() };
    let program = compile(&project, pou, &request).map_err(|problems| format!("{problems:?}"))?;
    Ok((program, project.task_interval(pou).ok_or("the sample has no task")?))
}

impl Sample {
    fn load(name: &str) -> Fallible<Self> {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("plc-samples").join(name).with_extension("xml");
        let mut suite = csv::Reader::from_path(path.with_extension("csv"))?;
        let header = suite.headers()?.clone();
        let rows: Vec<_> = suite.records().try_collect()?;
        let (columns, inputs): (Vec<usize>, Vec<String>) = header
            .iter()
            .map(String::from)
            .enumerate()
            .filter(|(_, name)| !name.contains(['-', ':']))
            .unzip();
        let outputs =
            header.iter().filter_map(|name| name.strip_prefix("expect:")).map(String::from).collect_vec();
        let (program, cycle) = build(&path, &inputs, &outputs)?;
        let values = columns.iter().zip(&program.inputs).map(|(&column, input)| {
            let cells = rows.iter().map(|row| &row[column]).filter(|cell| !cell.is_empty());
            cells.unique().map(|cell| input.ty.parse(cell)).try_collect()
        });
        Ok(Self { values: values.try_collect()?, path, inputs, outputs, program, cycle })
    }

    /// The inputs of step after step. Every one is drawn anew in each.
    fn rows(&self) -> impl Iterator<Item = Vec<Option<&Value>>> {
        let mut random = ChaCha8Rng::seed_from_u64(0);
        std::iter::repeat_with(move || self.values.iter().map(|values| values.choose(&mut random)).collect())
    }

    fn time(&self, workload: Workload) -> Fallible<(Duration, Vec<Outcome>)> {
        let (mut plan, mut rows) = (Plan::new(&self.program, self.cycle), self.rows());
        for _ in 0..workload.tests {
            plan.start_test();
            rows.by_ref().take(workload.steps).for_each(|row| plan.add_step(workload.hold, row));
        }
        let (time, (outcomes, _)) = fastest(|| run(&plan, &Budget::unlimited()));
        match outcomes.iter().find(|outcome| outcome.steps < workload.steps) {
            Some(cut_short) => Err(format!("a test ended early: {:?}", cut_short.failure).into()),
            None => Ok((time, outcomes)),
        }
    }

    /// Reads the file, compiles it and runs one scan.
    fn start(&self) -> Fallible<Vec<Outcome>> {
        let (program, cycle) = build(&self.path, &self.inputs, &self.outputs)?;
        let mut plan = Plan::new(&program, cycle);
        plan.start_test();
        plan.add_step(1, []);
        Ok(run(&plan, &Budget::unlimited()).0)
    }

    fn write(&self, workload: Workload, outcomes: &[Outcome], path: &Path) -> Fallible<()> {
        let (program, mut rows, mut suite) = (&self.program, self.rows(), csv::Writer::from_path(path)?);
        let expected = self.outputs.iter().map(|name| format!("expect:{name}"));
        let header = ["test-id", "hold-scans"].map(String::from).into_iter().chain(self.inputs.clone());
        suite.write_record(header.chain(expected))?;
        for (test, outcome) in outcomes.iter().enumerate() {
            for (step, row) in rows.by_ref().take(workload.steps).enumerate() {
                let given = program
                    .inputs
                    .iter()
                    .zip(row)
                    .map(|(input, value)| value.map(|value| input.ty.format(value)).unwrap_or_default());
                let read = (program.outputs.iter().enumerate())
                    .map(|(column, output)| output.ty.format(&outcome.value(program, step, column)));
                suite.write_record(
                    [test.to_string(), workload.hold.to_string()].into_iter().chain(given).chain(read),
                )?;
            }
        }
        Ok(suite.flush()?)
    }
}

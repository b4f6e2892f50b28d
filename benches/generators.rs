//! Times the generators on models shaped like the interfaces of train-control programs, and on uniform
//! models that grow. Only the `threads` group uses more than one thread.
//!
//! Run with `cargo bench --features internals`, and add a group's name to run only that.

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, criterion_group, criterion_main};
use plctest::internals::Budget;
use plctest::internals::cover::ipo::{self, Variant};
use plctest::internals::cover::validity::Validity;
use plctest::internals::cover::{Arithmetic, Formula, Problem, Relation, Term};

const VARIANTS: [Variant; 5] =
    [Variant::Ipog, Variant::IpogF, Variant::IpogF2, Variant::IpogD, Variant::BaseChoice];

struct Case {
    name: String,
    problem: Problem,
    variant: Variant,
    threads: usize,
}

impl Case {
    fn ipog(name: String, problem: Problem) -> Self {
        Self { name, problem, variant: Variant::Ipog, threads: 1 }
    }
}

/// `shape` lists a number of values, and how many parameters have it.
fn model(shape: &[(usize, usize)], strength: usize) -> Problem {
    let sizes = shape.iter().flat_map(|&(values, count)| vec![values; count]).collect();
    Problem { sizes, strength, ..Problem::default() }
}

/// Three axle forces with a limit on their sum, and a chain of Booleans that each need the one before.
fn interlocks() -> Problem {
    let force = |column| Term::Lookup { column, values: (0..9).map(|step| 10 * step).collect() };
    let add = |left: Term, right: Term| Term::Binary(Arithmetic::Add, left.into(), right.into());
    let is = |column, value: bool| Formula::In { column, allowed: vec![!value, value] };
    let mut problem = model(&[(9, 3), (4, 2), (2, 35)], 3);
    let total = add(add(force(0), force(1)), force(2));
    problem.constraints.push(Formula::Compare(Relation::Le, total, Term::Const(150)));
    problem
        .constraints
        .extend((6..14).map(|column| Formula::Or(vec![is(column, false), is(column - 1, true)])));
    problem
}

fn measure(criterion: &mut Criterion, group: &str, cases: impl IntoIterator<Item = Case>) {
    let mut group = criterion.benchmark_group(group);
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(2));
    for Case { name, problem, variant, threads } in cases {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads can start");
        let generate = || {
            let budget = Budget::unlimited();
            let validity =
                Validity::new(&problem.sizes, &problem.constraints, &budget).expect("there is no limit");
            ipo::build(&problem, &validity, variant, &budget)
        };
        group.bench_function(BenchmarkId::new(name, format!("{variant:?}")), |bencher| {
            bencher.iter(|| pool.install(generate))
        });
    }
    group.finish();
}

fn algorithms(criterion: &mut Criterion) {
    let models = [
        ("status-words", model(&[(6, 1), (3, 2), (2, 64)], 4)),
        ("brake-curve", model(&[(40, 1), (9, 2), (4, 3), (2, 8)], 4)),
        ("interlocks", interlocks()),
    ];
    let cases = models.iter().flat_map(|(name, problem)| {
        VARIANTS.map(|variant| Case { variant, ..Case::ipog((*name).to_owned(), problem.clone()) })
    });
    measure(criterion, "algorithms", cases);
}

fn growth(criterion: &mut Criterion) {
    let shapes = [(3, 100, 2), (3, 1000, 2), (30, 100, 2), (3, 20, 3), (3, 200, 3), (30, 20, 3)];
    let cases = shapes.map(|(values, count, strength)| {
        Case::ipog(format!("{count}x{values}-t{strength}"), model(&[(values, count)], strength))
    });
    measure(criterion, "growth", cases);
}

fn threads(criterion: &mut Criterion) {
    let cases =
        [1, 2].map(|threads| Case { threads, ..Case::ipog(threads.to_string(), model(&[(2, 70)], 5)) });
    measure(criterion, "threads", cases);
}

criterion_group!(benches, algorithms, growth, threads);
criterion_main!(benches);

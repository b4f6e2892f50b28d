//! Lanes and skipped holds against one test at a time, over random programs.
//!
//! `PLCTEST_SEEDS=10000` tries that many programs in each test.

mod reference;
mod rows;

use itertools::Itertools;

use super::{Outcome, Plan, run};
use crate::budget::Budget;
use crate::compile::random::{Features, RandomProgram, Step};
use crate::compile::{Request, compile};
use crate::diagnostic::FileId;
use crate::iec::{MILLISECOND, Value};
use crate::ir::Program;
use crate::project::Project;
use crate::st;
use crate::syntax::Excerpt;

const CYCLE: i64 = 10 * MILLISECOND;

/// Low, so that an endless loop is quick to find.
const LOOP_LIMIT: u32 = 60;

fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("PLCTEST_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

fn simulate(program: &Program, tests: &[Vec<Step>]) -> Vec<Outcome> {
    let mut plan = Plan::new(program, CYCLE);
    plan.loop_limit = LOOP_LIMIT;
    for test in tests {
        plan.start_test();
        test.iter().for_each(|(scans, cells)| plan.add_step(*scans, cells.iter().map(Option::as_ref)));
    }
    let (outcomes, stop) = run(&plan, &Budget::unlimited());
    assert_eq!(stop, None);
    outcomes
}

/// Runs the tests together and each alone, and expects of both what the reference gives.
fn check(seed: u64, random: &RandomProgram, tests: &[Vec<Step>]) -> Vec<Outcome> {
    let program = &random.program;
    let together = simulate(program, tests);
    for (number, test) in tests.iter().enumerate() {
        let (readings, failure) = reference::run(program, test, CYCLE, LOOP_LIMIT);
        let alone = simulate(program, std::slice::from_ref(test));
        for (how, outcome) in [("in a lane", &together[number]), ("alone", &alone[0])] {
            let place = || format!("seed {seed}, test {number} {how}: {test:?}\n{}", random.source);
            assert_eq!((outcome.steps, outcome.failure), (readings.len(), failure), "{}", place());
            for (step, output) in (0..readings.len()).cartesian_product(0..program.outputs.len()) {
                let (actual, expected) = (outcome.value(program, step, output), &readings[step][output]);
                // A NaN is not equal to itself, but it is spelt alike.
                let agree = actual == *expected || format!("{actual:?}") == format!("{expected:?}");
                assert!(agree, "step {step}, output {output} is {actual:?}, not {expected:?}; {}", place());
            }
        }
    }
    together
}

#[test]
fn a_test_gives_the_same_in_a_lane_as_alone() {
    let mut outcomes = Vec::new();
    for seed in seeds(30) {
        let mut random = RandomProgram::new(seed, Features { faults: seed % 2 == 0, ..Features::ALL });
        // More tests than lanes, so that lanes are used again.
        let tests =
            (0..[5, 20, 80][seed as usize % 3]).map(|_| random.test(4, &[1, 1, 2, 3, 5])).collect_vec();
        outcomes.extend(check(seed, &random, &tests));
    }
    let faults = outcomes.iter().filter_map(|it| it.failure).map(|it| it.fault.to_string()).counts();
    assert!(faults.len() >= 4, "the programs show too few kinds of fault: {faults:?}");
    assert!(faults.values().sum::<usize>() < outcomes.len() / 2, "too few tests run to their end");
}

#[test]
fn a_long_hold_gives_the_same_as_its_scans_one_by_one() {
    for seed in seeds(40) {
        let features = Features {
            reals: seed % 4 == 0,
            texts: seed % 4 == 1,
            statements: 2 + seed as usize % 5,
            ..Features::ALL
        };
        let mut random = RandomProgram::new(seed, features);
        let tests = (0..5).map(|_| random.test(3, &[1, 3, 101, 202, 450])).collect_vec();
        check(seed, &random, &tests);
    }
}

/// Scan by scan, this would take hours.
#[test]
fn a_hold_of_thirty_years_is_skipped_to_the_scan() {
    let (project, _) = Project::of(&["PROGRAM Main VAR year : TON; scans, late : LINT; END_VAR
        year(IN := TRUE, PT := T#365d);
        scans := scans + 1;
        IF year.Q THEN late := late + 2; END_IF;
        END_PROGRAM"]);
    let path = |name| st::parse_expression(&Excerpt::new(FileId::default(), 0, name)).unwrap();
    let request = Request { watched: vec![path("scans"), path("late")], ..Request::default() };
    let program = compile(&project, project.select(None).unwrap(), &request).unwrap();
    let year: u64 = 365 * 24 * 3600 * 100;
    for count in [1, 5] {
        let tests = (0..count).map(|extra| vec![(30 * year + extra, Vec::new())]).collect_vec();
        for (extra, outcome) in (0..).zip(simulate(&program, &tests)) {
            let expected = [30 * year + extra, 2 * (29 * year + extra)].map(|it| Value::Int(it.into()));
            assert_eq!([0, 1].map(|output| outcome.value(&program, 0, output)), expected);
        }
    }
}

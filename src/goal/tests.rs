use itertools::Itertools;

use super::*;
use crate::harness::Subject;
use crate::iec::{MILLISECOND, Value};
use crate::model::{self, Model, Space};
use crate::mutate;
use crate::project::Project;

struct Fixture(Subject, Model, Space);

impl Fixture {
    /// `Main` at a cycle of 100 ms. `constraint` may be empty.
    fn new(variables: &str, body: &str, constraint: &str) -> Self {
        let (project, mut sources) =
            Project::of(&[&format!("FUNCTION_BLOCK Main {variables}\n{body}\nEND_FUNCTION_BLOCK")]);
        let text = format!("format = 1\nconstraints = [{constraint}]");
        let edited = model::read(&sources.add("model.toml", text)).unwrap();
        let (subject, model) = Subject::of(project, Some(&edited), 100 * MILLISECOND);
        let space = model::resolve(&model, &Budget::unlimited()).unwrap();
        Self(subject, model, space)
    }

    fn bench(&self) -> Bench<'_> {
        Bench::new(&self.0, &self.1, &self.2).unwrap()
    }
}

/// How each goal ends, and the tests that are kept. Those are checked to meet all that is said to be met.
fn pursue(bench: &Bench<'_>, targets: &impl Targets) -> (Vec<End>, Vec<Test>) {
    let (budget, mut pursuit) = (Budget::unlimited(), Pursuit::new(bench, targets));
    pursuit.pursue(Vec::new(), 0, &budget).unwrap();
    let tests = pursuit.cut(&[], &budget).unwrap();
    pursuit.credit(&tests, &budget).unwrap();
    let hits = targets.hits(bench, &tests, &(0..targets.count()).collect_vec(), &budget).unwrap();
    for (end, hits) in pursuit.ends.iter().zip(hits) {
        assert_eq!(matches!(end, End::Met(_)), !hits.is_empty(), "{end:?}");
    }
    (pursuit.ends, tests)
}

/// The changes that are proved equivalent, and the tests. No mutant may be left open.
fn kill(fixture: &Fixture) -> (Vec<String>, Vec<Test>) {
    let bench = fixture.bench();
    let listed = mutate::list(bench.subject, &bench.original, mutate::BREADTH);
    let mutants = Mutants::new(&bench, listed, &Budget::unlimited()).unwrap();
    let (ends, tests) = pursue(&bench, &mutants);
    let ends = mutants.list.iter().map(|mutant| mutant.edit.description.clone()).zip(ends).collect_vec();
    assert!(!ends.iter().any(|(_, end)| matches!(end, End::Open(_))), "{ends:#?}");
    (ends.into_iter().filter(|(_, end)| *end == End::Unreachable).map(|it| it.0).collect(), tests)
}

#[test]
fn a_half_hour_timer_is_checked_on_both_sides_of_its_end() {
    let fixture = Fixture::new(
        "VAR_INPUT on : BOOL; END_VAR VAR_OUTPUT late : BOOL; END_VAR VAR t : TON; END_VAR",
        "t(IN := on, PT := T#30m); late := t.Q;",
        "",
    );
    let (equivalent, tests) = kill(&fixture);
    assert_eq!(equivalent, [""; 0]);
    // 30 minutes are 18,000 scans, and the timer expires in the scan after those.
    let scans = tests.iter().map(|test| test.iter().map(|step| step.scans).sum::<u64>()).collect_vec();
    assert!(scans.iter().max() >= Some(&18_001) && scans.iter().sum::<u64>() < 2 * 18_010, "{scans:?}");
}

#[test]
fn the_solver_finds_what_no_listed_value_shows() {
    let fixture = Fixture::new(
        "VAR_INPUT a, b : INT; END_VAR VAR_OUTPUT hit : BOOL; END_VAR",
        "hit := a + b = 12345 AND a - b = 1111;",
        "",
    );
    let (_, tests) = kill(&fixture);
    // The other solution lies half the range of an INT away.
    let solutions =
        [[6728, 5617], [6728 - 32768, 5617 - 32768]].map(|pair| pair.map(|it| Some(Value::Int(it))).to_vec());
    assert!(tests.iter().flatten().any(|step| solutions.contains(&step.cells)), "{tests:?}");
}

#[test]
fn equivalence_and_every_step_keep_to_the_constraints() {
    let variables = "VAR_INPUT left, right : BOOL; END_VAR VAR_OUTPUT any : BOOL; END_VAR";
    assert_eq!(kill(&Fixture::new(variables, "any := left OR right;", "")).0, [""; 0]);
    let (equivalent, tests) =
        kill(&Fixture::new(variables, "any := left OR right;", "'NOT (left AND right)'"));
    assert_eq!(equivalent, ["OR to XOR in left OR right"]);
    assert!(tests.iter().flatten().all(|step| step.cells.contains(&Some(Value::Bool(false)))));
}

#[test]
fn no_test_runs_into_an_error_of_the_program() {
    let fixture =
        Fixture::new("VAR_INPUT d : SINT; END_VAR VAR_OUTPUT y : SINT; END_VAR", "y := 100 / d;", "");
    assert!(kill(&fixture).1.iter().flatten().all(|step| step.cells != [Some(Value::Int(0))]));
}

#[test]
fn coverage_goals_are_met_or_proved_out_of_reach() {
    let fixture = Fixture::new(
        "VAR_INPUT x : INT; END_VAR VAR_OUTPUT y : INT; END_VAR",
        "IF x > 10 THEN IF x < 5 THEN y := 1; END_IF; END_IF;",
        "",
    );
    let bench = fixture.bench();
    let probes = Probes::new(Probes::compile(&bench).unwrap(), &Budget::unlimited()).unwrap();
    let (ends, _) = pursue(&bench, &probes);
    // The assignment, the inner decision being TRUE, and its one condition being TRUE.
    assert_eq!(ends.iter().filter(|end| **end == End::Unreachable).count(), 3, "{ends:?}");
    assert!(!ends.iter().any(|end| matches!(end, End::Open(_))));
}

#[test]
fn a_clamp_that_never_acts_is_proved_idle_through_the_arithmetic_behind_it() {
    let fixture = Fixture::new(
        "VAR_INPUT lever : DINT (0..100); load : DINT (0..50000); END_VAR VAR_OUTPUT force : DINT; END_VAR",
        "force := LIMIT(0, lever, 100) * (40000 + load) / 100000;",
        "",
    );
    let (equivalent, _) = kill(&fixture);
    // Each still gives `lever` from 0 to 100.
    for change in ["LIMIT(0, lever, 100) to LIMIT(lever, 0, 100)", "0 to -1", "100 to 101"] {
        assert!(equivalent.iter().any(|it| it == change), "{equivalent:?}");
    }
}

#[test]
fn a_variable_from_far_away_gets_a_test_though_no_score_counts_it() {
    let fixture = Fixture::new(
        "VAR_INPUT a, b, c, d, e, f : BOOL; END_VAR VAR_OUTPUT q, r : BOOL; END_VAR",
        "q := a; r := b OR c OR d OR e OR f;",
        "",
    );
    let (bench, budget) = (fixture.bench(), Budget::unlimited());
    let row = |on| vec![crate::smt::program::Step { scans: 1, cells: vec![Some(Value::Bool(on)); 6] }];
    let (suite, none) = (vec![row(false), row(true)], Mutants::new(&bench, Vec::new(), &budget).unwrap());
    let left = |suite: &[Test]| {
        let further = mutate::further(bench.subject, &bench.original, usize::MAX);
        let left = Mutants::surviving(&bench, further, suite, &budget).unwrap().list;
        left.into_iter().map(|mutant| mutant.edit.description).collect_vec()
    };
    assert!(left(&suite).contains(&"a to f".to_owned()), "{:?}", left(&suite));
    let more = Pursuit::new(&bench, &none).further(&suite, 0, &budget).unwrap();
    assert!(!left(&[suite, more].concat()).contains(&"a to f".to_owned()));
}

#[test]
fn every_step_lasts_as_long_as_the_rig_needs() {
    let fixture = Fixture::new(
        "VAR_INPUT on : BOOL; END_VAR VAR_OUTPUT late : BOOL; END_VAR VAR t : TON; END_VAR",
        "t(IN := on, PT := T#2s); late := t.Q;",
        "",
    );
    let bench = Bench { least_scans: 3, ..fixture.bench() };
    let listed = mutate::list(bench.subject, &bench.original, mutate::BREADTH);
    let (_, tests) = pursue(&bench, &Mutants::new(&bench, listed, &Budget::unlimited()).unwrap());
    assert_eq!(tests.iter().flatten().map(|step| step.scans).min().map(|least| least >= 3), Some(true));
}

#[test]
fn a_guessed_range_bounds_no_proof() {
    for (ty, limit) in [("REAL", "1500.0"), ("TIME", "T#5m")] {
        let variables = format!("VAR_INPUT a, b : {ty}; END_VAR VAR_OUTPUT q : BOOL; END_VAR");
        let fixture = Fixture::new(&variables, &format!("q := a > {limit} AND b > a;"), "");
        let (equivalent, _) = kill(&fixture);
        assert!(!equivalent.iter().any(|change| change.contains("left out")), "{equivalent:?}");
    }
}

#[test]
fn the_elements_that_the_logic_names_are_driven_and_others_leave_goals_open() {
    let variables =
        "VAR_INPUT u : ARRAY[1..20] OF BOOL; i : INT (4..5); END_VAR VAR_OUTPUT q : BOOL; END_VAR";
    let (equivalent, _) = kill(&Fixture::new(variables, "q := u[1] OR (u[4] AND u[5]);", ""));
    assert_eq!(equivalent, [""; 0]);

    let fixture = Fixture::new(variables, "IF u[i] THEN q := TRUE; END_IF;", "");
    let bench = fixture.bench();
    let (ends, _) =
        pursue(&bench, &Probes::new(Probes::compile(&bench).unwrap(), &Budget::unlimited()).unwrap());
    assert!(ends.contains(&End::Open("no test drives all that the logic reads of `u`".into())), "{ends:?}");
    assert!(!ends.contains(&End::Unreachable));
}

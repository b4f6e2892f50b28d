//! Whole programs, scan by scan, as terms, in Z3 and on the simulator.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::super::circuit::{Answer, Circuit};
use super::super::corpus::simulate;
use super::super::effort::Effort;
use super::super::function::number_of;
use super::super::range::Range;
use super::super::term::{Substitution, Term};
use super::super::{Inputs, Prover, Step, Test, Verdict, differs};
use super::{CYCLE, block, compiled, seeds};
use crate::budget::Budget;
use crate::compile::random::{Features, RandomProgram};
use crate::iec::semantics::{CounterLimit, FallingEdge, TimerExpiry};
use crate::iec::{Class, Semantics, Value};
use crate::ir::{Binary, Kind, Op, Program, Relation};
use crate::smt::{Session, session};

fn any_cells(program: &Program) -> Inputs {
    Inputs { optional: (0..program.inputs.len()).collect(), ..Inputs::default() }
}

fn random_test(random: &mut RandomProgram, steps: usize, holds: &[u64]) -> Test {
    random.test(steps, holds).into_iter().map(|(scans, cells)| Step { scans, cells }).collect()
}

/// Each step is one scan. Returns how many scans were compared.
fn check(session: &Session, program: &Program, tests: &[Test], with_z3: bool, case: &str) -> usize {
    let (inputs, budget, mut compared) = (any_cells(program), Budget::unlimited(), 0);
    let Prover { mut terms, system, row, .. } = Prover::new(session, program, &inputs, CYCLE).unwrap();
    let effort = Effort::new(&budget);
    let mut circuit = Circuit::new(&effort);
    for (test, outcome) in tests.iter().zip(simulate(program, CYCLE.into(), tests, &budget).unwrap()) {
        let mut numbers = system.states.iter().map(|state| state.initial).collect_vec();
        for (scan, step) in test.iter().enumerate() {
            let place = format!("scan {scan} of {test:?}\n{case}");
            let mut given = system.states.iter().map(|state| state.variable).zip(numbers).collect_vec();
            for (port, input, cell) in itertools::izip!(&row.ports, &program.inputs, &step.cells) {
                given.push((port.given, cell.is_some().into()));
                let value = cell.clone().unwrap_or_else(|| input.ty.default_value());
                given.push((port.value, number_of(input.ty.base().into(), &value, &mut terms.texts)));
            }
            for &(variable, number) in &given {
                let range = terms.range(variable);
                assert!(Range::only(number).within(range) && number % range.stride == 0, "{number}, {place}");
            }
            let mut known: Substitution =
                given.iter().map(|&(it, number)| (it, terms.constant_like(it, number))).collect();
            let after = system.substituted(&mut terms, &mut known);
            if after.roots[1] == Term::TRUE {
                break;
            }
            let fails = outcome.steps == scan;
            assert_eq!(after.roots[0] == Term::TRUE, fails, "the run-time error, {place}");
            for (at, output) in program.outputs.iter().enumerate().filter(|_| !fails) {
                let expected = number_of(
                    program[output.value].kind,
                    &outcome.value(program, scan, at),
                    &mut terms.texts,
                );
                assert_eq!(terms.known(after.roots[2 + at]), Some(expected), "output {at}, {place}");
            }
            if with_z3 && !fails {
                let mut facts =
                    given.iter().map(|&(variable, number)| terms.is(variable, number)).collect_vec();
                let results = system.roots.iter().chain(system.states.iter().map(|state| &state.next));
                let wrong = results.map(|result| terms.differ(*result, known[result])).collect_vec();
                circuit.include(&terms, wrong.iter().copied());
                assert!(matches!(circuit.check(&terms, &facts), Ok(Answer::Possible(_))), "{place}");
                facts.push(terms.any(wrong));
                assert!(matches!(circuit.check(&terms, &facts), Ok(Answer::Impossible(_))), "{place}");
            }
            compared += 1;
            if fails {
                break;
            }
            numbers = after.states.iter().map(|state| terms.known(state.next).unwrap()).collect();
        }
    }
    compared
}

#[test]
fn random_programs_agree_with_the_simulator() {
    let scans = session(&Budget::unlimited(), |session| {
        let scans = seeds(8).map(|seed| {
            // Z3 does not know the text functions, and is slow at reals and open loops.
            let with_z3 = seed % 4 == 0;
            let plain =
                Features { reals: false, texts: false, open_loops: false, statements: 4, ..Features::ALL };
            let mut random = RandomProgram::new(
                seed,
                if with_z3 { plain } else { Features { statements: 6, ..Features::ALL } },
            );
            let tests = (0..2).map(|_| random_test(&mut random, 12, &[1])).collect_vec();
            check(session, &random.program, &tests, with_z3, &format!("seed {seed}\n{}", random.source))
        });
        scans.collect_vec()
    });
    assert!(scans.iter().sum::<usize>() > 4 * scans.len(), "{scans:?}");
}

#[test]
fn each_standard_block_agrees_with_the_simulator() {
    const BLOCKS: [[&str; 3]; 8] = [
        ["SR", "S1 R", "Q1"],
        ["RS", "S R1", "Q1"],
        ["SEMA", "CLAIM RELEASE", "BUSY"],
        ["R_TRIG F_TRIG", "CLK", "Q"],
        ["RTC", "IN PDT", "Q CDT"],
        ["TON TOF TP TON_LTIME", "IN PT", "Q ET"],
        ["CTU CTU_ULINT", "CU R PV", "Q CV"],
        ["CTUD CTUD_UDINT", "CU CD R LD PV", "QU QD CV"],
    ];
    let other = Semantics {
        falling_edge: FallingEdge::SilentAtStart,
        timer_expiry: TimerExpiry::SameCall,
        counter_limit: CounterLimit::Preset,
        ..Semantics::default()
    };
    let blocks = BLOCKS.into_iter().chain([["CTD CTD_DINT", "CD LD PV", "Q CV"]]);
    let blocks = blocks
        .flat_map(|[names, inputs, outputs]| names.split(' ').map(move |name| (name, [inputs, outputs])));
    let check_block = |session: &Session, (name, pins): (&str, [&str; 2]), semantics| {
        let paths = pins.map(|pins| pins.split(' ').map(|pin| format!("it.{pin}")).join(" "));
        let program = compiled(&block(&format!("it : {name};"), "it();"), semantics, [&paths[0], &paths[1]]);
        let random = &mut ChaCha8Rng::seed_from_u64(0);
        let mut cell = |input: &crate::ir::Input| {
            let value = match input.ty.base().class() {
                Class::Bool => Value::Bool(random.random()),
                Class::Duration | Class::DateAndTime => Value::Time(random.random_range(-1..8) * CYCLE / 2),
                _ => Value::Int(random.random_range(0..4)),
            };
            random.random::<bool>().then_some(value)
        };
        let test = (0..24)
            .map(|_| Step { scans: 1, cells: program.inputs.iter().map(&mut cell).collect() })
            .collect();
        assert_eq!(check(session, &program, &[test], true, name), 24);
    };
    session(&Budget::unlimited(), |session| {
        blocks
            .cartesian_product([Semantics::default(), other])
            .for_each(|(it, semantics)| check_block(session, it, semantics));
    });
}

/// With one operator changed.
fn mutant(program: &Program, random: &mut ChaCha8Rng) -> Program {
    let mut mutant = program.clone();
    while mutant == *program {
        match &mut mutant.code[random.random_range(0..program.code.len())].op {
            Op::Compare { relation, .. } => {
                *relation = *[Relation::Lt, Relation::Le, Relation::Ne].choose(random).unwrap()
            }
            Op::Binary { op, to, .. } if program[*to].kind == Kind::Bool => {
                *op = *[Binary::And, Binary::Or, Binary::Xor].choose(random).unwrap();
            }
            Op::Binary { op: op @ Binary::Add, .. } => *op = Binary::Sub,
            _ => {}
        }
    }
    mutant
}

#[test]
fn no_test_tells_apart_programs_that_are_proved_equal() {
    let (budget, features) = (
        Budget::unlimited(),
        Features { reals: false, texts: false, open_loops: false, statements: 3, ..Features::ALL },
    );
    let proofs = |seed| {
        let mut random = RandomProgram::new(seed, features);
        let tests = (0..64).map(|_| random_test(&mut random, 10, &[1, 1, 2, 8])).collect_vec();
        let (program, choices) = (&random.program, &mut ChaCha8Rng::seed_from_u64(seed));
        let (inputs, outcomes) =
            (any_cells(program), simulate(program, CYCLE.into(), &tests, &budget).unwrap());
        session(&budget, |session| {
            let mut prover = Prover::new(session, program, &inputs, CYCLE).unwrap();
            let mutants = (0..5).map(|_| mutant(program, choices));
            let equal =
                mutants.filter(|mutant| prover.compare(mutant).unwrap() == Verdict::Never).collect_vec();
            for mutant in &equal {
                for (first, second) in
                    outcomes.iter().zip(simulate(mutant, CYCLE.into(), &tests, &budget).unwrap())
                {
                    let differs =
                        |step| differs(program.outputs.len(), [(program, first), (mutant, &second)], step);
                    assert!(
                        first.steps == second.steps && !(0..first.steps).any(differs),
                        "seed {seed}\n{}",
                        random.source
                    );
                }
            }
            equal.len()
        })
    };
    assert!(seeds(2).map(proofs).sum::<usize>() > 0);
}

//! Two runs of one test side by side, and what must hold between them after every scan.

use itertools::Itertools;

use super::link::Linker;
use crate::budget::{Budget, Stop};
use crate::compile::{Request, monitored};
use crate::diagnostic::Diagnostic;
use crate::goal::Bench;
use crate::iec::{Class, MILLISECOND, Scalar, Value};
use crate::ir::{Binary, ElementId, Input, Kind, Op, Output, Patch, Program, Relation, Slot};
use crate::model::Tolerance;
use crate::sim::{self, Failure, Outcome, Plan};
use crate::smt::program::Test;

pub enum Judge {
    /// The outputs agree, each within its tolerance, and a run-time error stops both runs or neither.
    Same(Vec<Option<Tolerance>>),
    /// Stands in for the first run. Its further inputs are the last outputs of the second run, and its last
    /// output says that all is well. A run-time error only ends the test.
    Expect(Program),
}

pub struct Pair {
    /// They have the same inputs, and outputs of the same types.
    pub sides: [Program; 2],
    /// Programs over the same inputs. A test counts only while all their outputs are TRUE.
    guards: Vec<Program>,
    pub cycle: i64,
    /// The guards, the second run, the first, and a trap for when they part.
    joint: Program,
    /// Where the elements of each side start in `joint`.
    starts: [ElementId; 2],
    pub wants_same: bool,
}

/// How a test ends.
pub struct Ending {
    /// Of both runs after the last scan, unless one failed.
    pub outputs: Vec<[Value; 2]>,
    /// The run that met a run-time error.
    pub failure: Option<(usize, Failure)>,
}

impl Pair {
    pub fn new(sides: [Program; 2], mut guards: Vec<Program>, judge: &Judge, cycle: i64) -> Self {
        // A run-time error of a guard would hide the same error of one run.
        guards.iter_mut().for_each(|guard| guard.code.retain(|it| !matches!(it.op, Op::Trap { .. })));
        let mut linker = guarded(&sides[0], &guards);
        let (mut inputs, second_start) = (linker.inputs(), linker.next_element());
        let seconds = linker.embed(&sides[1], &inputs);
        let starts = [linker.next_element(), second_start];
        let parted = match judge {
            Judge::Same(tolerances) => {
                let firsts = linker.embed(&sides[0], &inputs);
                let outputs = itertools::izip!(&firsts, &seconds, tolerances);
                let differ =
                    outputs.map(|(first, second, it)| differ(&mut linker, first, second, *it)).collect();
                linker.any(differ)
            }
            Judge::Expect(program) => {
                let others = &seconds[seconds.len() - (program.inputs.len() - inputs.len())..];
                let input = |it: &Output| Input { ty: it.ty.clone(), value: it.value, given: Slot::TRUE };
                inputs.extend(others.iter().map(input));
                let holds = linker.embed(program, &inputs).last().map_or(Slot::TRUE, |it| it.value);
                linker.not(holds)
            }
        };
        let element = linker.next_element();
        linker.end_if(parted);
        let mut joint = linker.finish(Vec::new());
        joint.elements.push(joint.elements[0].clone());
        joint.code.last_mut().into_iter().for_each(|trap| trap.element = element);
        Self { sides, guards, cycle, joint, starts, wants_same: matches!(judge, Judge::Same(_)) }
    }

    /// Whether the two are the very same code.
    pub fn is_trivial(&self) -> bool {
        self.wants_same && is_same_code(&self.sides[0], &self.sides[1])
    }

    /// Each run behind the guards, which stop both alike.
    pub fn guarded_sides(&self) -> [Program; 2] {
        self.sides.each_ref().map(|side| {
            let mut linker = guarded(side, &self.guards);
            let outputs = linker.embed(side, &linker.inputs());
            linker.finish(outputs)
        })
    }

    /// Both runs as one program, whose one probe is observed when they part.
    pub fn probed(&self) -> Program {
        let mut patch = Patch::extending(self.joint.clone());
        if let Some(Op::Trap { when, .. }) = patch.program.code.pop().map(|last| last.op) {
            let probe = patch.probe();
            patch.push(Op::Observe { probe, when, bits: Box::default() });
        }
        patch.finish()
    }

    pub fn size(&self) -> usize {
        self.joint.code.len()
    }

    /// For each test: after how many scans the runs part, if they do within `allowance` scans of all lanes.
    pub fn parting(&self, tests: &[Test], allowance: u64, budget: &Budget) -> Result<Vec<Option<u64>>, Stop> {
        let outcomes = simulate(&self.joint, self.cycle, tests, allowance, budget)?;
        let of_test = |(test, outcome): (&Test, Outcome)| {
            let Some(Failure { element, scan, .. }) = outcome.failure else { return Ok(None) };
            let has_parted = match element {
                _ if element.index() + 1 == self.joint.elements.len() => true,
                _ if !self.wants_same || element < self.starts[1] => false,
                // The second run has come through this scan already.
                _ if element >= self.starts[0] => true,
                _ => {
                    let test = test[..=outcome.steps].to_vec();
                    let first = simulate(&self.sides[0], self.cycle, &[test], allowance, budget)?.remove(0);
                    first.failure.map_or(first.steps > outcome.steps, |failure| failure.scan > scan)
                }
            };
            Ok(has_parted.then_some(scan + 1))
        };
        tests.iter().zip(outcomes).map(of_test).collect()
    }

    /// Runs each side on its own. The test has been run before, so this ends, and needs no budget.
    pub fn ending(&self, test: &Test) -> Ending {
        let outcomes = self.sides.each_ref().map(|side| replay(side, self.cycle, test));
        let failure = outcomes.iter().enumerate().find_map(|(side, it)| Some((side, it.failure?)));
        let last = test.len().checked_sub(1).filter(|_| failure.is_none());
        let values =
            |(step, output)| [0, 1].map(|side| outcomes[side].value(&self.sides[side], step, output));
        let outputs = last.into_iter().cartesian_product(0..self.sides[0].outputs.len()).map(values);
        Ending { outputs: outputs.collect(), failure }
    }
}

/// A guard for the model's assumptions, if it has any.
pub fn assumed(bench: &Bench<'_>) -> Result<Option<Program>, Vec<Diagnostic>> {
    let subject = bench.subject;
    let claims = subject.settings.requirements.assumptions.iter().map(|it| &it.claim).collect_vec();
    if claims.is_empty() {
        return Ok(None);
    }
    let request = Request { watched: Vec::new(), ..bench.request.clone() };
    let (mut program, monitors) = monitored(&subject.project, subject.pou, &request, &claims, &[])?;
    // The logic is needed only if the assumptions look at what it does.
    let (judging, logic) = program.code.split_at(monitors.logic.start);
    let mut is_read = vec![judging.iter().any(|it| matches!(it.op, Op::Load { .. })); program.slots.len()];
    judging.iter().for_each(|it| it.op.each_operand(|slot| is_read[slot.index()] = true));
    let is_seen =
        |op: &Op| matches!(op, Op::Store { .. }) || op.target().is_some_and(|to| is_read[to.index()]);
    if !logic.iter().any(|it| is_seen(&it.op)) {
        program.code.truncate(monitors.logic.start);
    }
    program.outputs =
        monitors.assumptions.iter().map(|it| Output { ty: Scalar::BOOL, value: it.holds }).collect();
    Ok(Some(program))
}

pub fn is_same_code(first: &Program, second: &Program) -> bool {
    (&first.slots, &first.texts, &first.inputs, &first.outputs)
        == (&second.slots, &second.texts, &second.inputs, &second.outputs)
        && first.code.iter().map(|it| &it.op).eq(second.code.iter().map(|it| &it.op))
}

fn guarded(like: &Program, guards: &[Program]) -> Linker {
    let mut linker = Linker::new(like);
    for guard in guards {
        for admitted in linker.embed(guard, &linker.inputs()) {
            let refused = linker.not(admitted.value);
            linker.end_if(refused);
        }
    }
    linker
}

/// As `run` judges a cell, with the first as the expected value.
fn differ(linker: &mut Linker, first: &Output, second: &Output, tolerance: Option<Tolerance>) -> Slot {
    let unequal = linker.differ(first.value, second.value);
    let class = first.ty.base().class();
    let Some(Tolerance { absolute, relative }) =
        tolerance.or((class == Class::Real).then(Tolerance::default))
    else {
        return unequal;
    };
    let is_time = class != Class::Real && !first.ty.base().is_integral();
    let absolute = if is_time { absolute * MILLISECOND as f64 } else { absolute };
    let [expected, actual] = [first, second].map(|it| linker.convert(it.value, Kind::Lreal));
    let [absolute, relative, greatest] =
        [absolute, relative, f64::MAX].map(|it| linker.value(Kind::Lreal, &Value::Real(it)));
    let gap = linker.binary(Binary::Sub, expected, actual);
    let [gap, size] = [gap, expected].map(|it| linker.magnitude(it));
    let share = linker.binary(Binary::Mul, size, relative);
    let near = [absolute, share].map(|bound| linker.compare(Relation::Le, gap, bound));
    let near = vec![linker.any(near.into()), linker.compare(Relation::Le, gap, greatest)];
    let no_numbers = [expected, actual].map(|it| linker.compare(Relation::Ne, it, it));
    let alike = vec![linker.all(near), linker.all(no_numbers.into())];
    let alike = linker.any(alike);
    let unlike = linker.not(alike);
    linker.all(vec![unequal, unlike])
}

/// On this thread alone. A test that `allowance` cuts short has fewer steps, and no failure.
pub fn simulate(
    program: &Program,
    cycle: i64,
    tests: &[Test],
    mut allowance: u64,
    budget: &Budget,
) -> Result<Vec<Outcome>, Stop> {
    budget.check()?;
    let mut plan = Plan::new(program, cycle);
    for test in tests {
        plan.start_test();
        test.iter().for_each(|step| plan.add_step(step.scans, step.cells.iter().map(Option::as_ref)));
    }
    sim::run_within(&plan, budget, &mut allowance)
}

/// For a test that is known to end, and whose result is wanted even after a stop.
pub fn replay(program: &Program, cycle: i64, test: &Test) -> Outcome {
    let outcomes = simulate(program, cycle, std::slice::from_ref(test), u64::MAX, &Budget::unlimited());
    outcomes.into_iter().flatten().next().unwrap_or_default()
}

//! The outputs that an edit can reach, and the tests of a suite that reach the edit.

use itertools::Itertools;

use super::changes::Touched;
use super::interface::Shared;
use crate::budget::{Budget, Stop};
use crate::compile::Request;
use crate::diagnostic::Diagnostic;
use crate::goal::{self, Bench};
use crate::harness::{Binding, Port, Subject, Tolerances};
use crate::iec::Scalar;
use crate::ir::{Element, ElementId, Indexed, Instruction, Op, Patch, ProbeId, Program, Slot};
use crate::sim::Outcome;
use crate::slice::{self, Regions};
use crate::smt;
use crate::suite::{Role, Suite, Test};

/// With an instruction for each element that a value passes, unless that is too large.
fn traced(subject: &Subject, request: &Request) -> Result<Program, Vec<Diagnostic>> {
    slice::traced(subject, request).map_or_else(|| subject.compile(request), Ok)
}

/// Those of `outputs` to which some chain of values and decisions leads from a touched element.
pub fn outputs<'a>(
    subject: &Subject,
    outputs: &'a [Port],
    touched: &Touched,
) -> Result<Vec<&'a Port>, Vec<Diagnostic>> {
    let program = traced(subject, &subject.request(&[], outputs))?;
    let reached = reached(&program, |element| touched.holds(element));
    Ok(outputs.iter().zip(reached).filter_map(|(port, is_reached)| is_reached.then_some(port)).collect())
}

/// For each output of a program: whether it depends on an element that `is_start`.
pub fn reached(program: &Program, is_start: impl Fn(&Element) -> bool) -> Vec<bool> {
    let spread = Spread::new(program, |_, element| is_start(element), &[]);
    program.outputs.iter().map(|output| spread.slots[output.value.index()]).collect()
}

/// All that some chain of values and decisions leads to.
pub struct Spread {
    pub slots: Vec<bool>,
    pub elements: Vec<bool>,
}

impl Spread {
    /// From the elements that `is_start`, and from some slots.
    pub fn new(program: &Program, is_start: impl Fn(ElementId, &Element) -> bool, start: &[Slot]) -> Self {
        let regions = Regions::new(program);
        let mut elements =
            (0..).zip(&program.elements).map(|(at, it)| is_start(ElementId(at), it)).collect_vec();
        let mut decided = program.code.iter().map(|it| elements[it.element.index()]).collect_vec();
        let (mut slots, mut done) = (vec![false; program.slots.len()], vec![false; program.code.len()]);
        start.iter().for_each(|slot| slots[slot.index()] = true);
        let extent = |array: Indexed| array.base.index()..array.base.index() + array.extent as usize;
        let mut has_spread = true;
        while std::mem::take(&mut has_spread) {
            for (at, Instruction { op, element }) in program.code.iter().enumerate() {
                let mut is_reached = decided[at];
                op.each_operand(|slot| is_reached |= slots[slot.index()]);
                is_reached |=
                    matches!(*op, Op::Load { from, .. } if !done[at] && slots[extent(from)].contains(&true));
                if !is_reached || std::mem::replace(&mut done[at], true) {
                    continue;
                }
                (has_spread, elements[element.index()]) = (true, true);
                match *op {
                    Op::Jump { .. } => decided[regions.of(at)].fill(true),
                    Op::Store { to, .. } => slots[extent(to)].fill(true),
                    _ => op.target().into_iter().for_each(|to| slots[to.index()] = true),
                }
            }
        }
        Self { slots, elements }
    }
}

/// The tests of the user's suite that write only what the bench drives, and what the new version lacks.
pub fn stimuli(bench: &Bench<'_>, suite: &Suite) -> Result<Vec<smt::program::Test>, Vec<Diagnostic>> {
    let mut suite = suite.clone();
    suite.retain_columns(|column| match column.role {
        Role::Input => bench.subject.port(&column.name).is_ok(),
        role => !matches!(role, Role::Expect | Role::Note),
    });
    goal::stimuli(bench, &suite)
}

/// What a test of the user's suite has to do with the edits.
pub struct Picked {
    pub test: Test,
    /// It runs a touched element, in either version.
    pub reaches: bool,
    /// At the end of some step, the versions' outputs differ, or only one has met a run-time error.
    pub differs: bool,
}

/// A suite, bound to both versions. Each takes the columns that it knows.
pub struct Picker([(Binding, Program); 2], Tolerances);

impl Picker {
    pub fn new(
        subjects: [&Subject; 2],
        touched: &[Touched; 2],
        shared: &Shared,
        suite: &Suite,
    ) -> Result<Self, Vec<Diagnostic>> {
        let bind = |side: usize| {
            let (subject, mut suite) = (subjects[side], suite.clone());
            suite.retain_columns(|column| match column.role {
                // One that neither knows is left for the binding to refuse.
                Role::Input => {
                    subject.port(&column.name).is_ok() || subjects[1 - side].port(&column.name).is_err()
                }
                role => role != Role::Expect,
            });
            let binding = Binding::new(subject, &suite, &mut Vec::new())?;
            let program = traced(subject, &subject.request(&binding.inputs, &shared.watched(side)))?;
            Ok::<_, Vec<Diagnostic>>((binding, probed(program, &touched[side])))
        };
        let new = bind(1)?;
        Ok(Self([bind(0)?, new], Tolerances::new(subjects[1], &shared.watched(1))))
    }

    pub fn run(&self, budget: &Budget) -> Result<Vec<Picked>, Stop> {
        let Self(sides, tolerances) = self;
        let run = |(binding, program): &(Binding, Program)| match binding.run(program, budget) {
            (outcomes, None) => Ok(outcomes),
            (_, Some(stop)) => Err(stop),
        };
        let agree = |outcomes: [&Outcome; 2], (step, output): (usize, usize)| {
            let values = [0, 1].map(|side| outcomes[side].value(&sides[side].1, step, output));
            match sides.each_ref().map(|side| &side.1.outputs[output].ty) {
                [old @ Scalar::Enum(_), new @ Scalar::Enum(_)] => {
                    old.format(&values[0]).eq_ignore_ascii_case(&new.format(&values[1]))
                }
                _ => tolerances.agree(output, &values[0], &values[1]),
            }
        };
        let pick = |(test, old, new): (&Test, Outcome, Outcome)| {
            let mut cells = (0..old.steps).cartesian_product(0..sides[0].1.outputs.len());
            let differs = old.steps != new.steps || !cells.all(|cell| agree([&old, &new], cell));
            let reaches = differs || [&old, &new].iter().any(|it| it.seen.shows(ProbeId(0), &[]));
            Picked { test: test.clone(), reaches, differs }
        };
        Ok(itertools::izip!(&sides[1].0.tests, run(&sides[0])?, run(&sides[1])?).map(pick).collect())
    }
}

/// With one probe, which is observed wherever a touched element runs.
fn probed(mut program: Program, touched: &Touched) -> Program {
    let elements = program.elements.iter().map(|element| touched.holds(element)).collect_vec();
    let code = std::mem::take(&mut program.code);
    let mut patch = Patch::extending(program);
    let probe = patch.probe();
    for instruction in code {
        if elements[instruction.element.index()] && !matches!(instruction.op, Op::Label(_)) {
            patch.push(Op::Observe { probe, when: Slot::TRUE, bits: Box::default() });
        }
        patch.program.code.push(instruction);
    }
    patch.finish()
}

//! The tests to run, as numbers that slots can hold, and what came of each.

use std::ops::Range;
use std::sync::Arc;

use super::Seen;
use super::inputs::Packing;
use crate::iec::Value;
use crate::ir::text::Texts;
use crate::ir::{self, ElementId, Fault, Kind, Program};

/// How many times in all the loops of one scan may repeat before they count as endless.
const LOOP_LIMIT: u32 = 1_000_000;

/// Tests for one program. Each step has a cell for each of the program's inputs.
#[derive(Clone, Debug)]
pub struct Plan<'p> {
    pub(super) program: &'p Program,
    /// Nanoseconds from one scan to the next.
    pub(super) cycle: i64,
    pub(super) loop_limit: u32,
    /// The first step of each test.
    starts: Vec<usize>,
    pub(super) holds: Vec<u64>,
    pub(super) packing: Packing,
    /// The packed inputs of step after step.
    pub(super) words: Vec<u64>,
    /// The program's texts, then those of the cells.
    pub(super) texts: Texts,
}

impl<'p> Plan<'p> {
    pub fn new(program: &'p Program, cycle: i64) -> Self {
        let texts = Texts::new(&program.texts);
        Self {
            program,
            cycle,
            loop_limit: LOOP_LIMIT,
            starts: Vec::new(),
            holds: Vec::new(),
            packing: Packing::new(program),
            words: Vec::new(),
            texts,
        }
    }

    /// The same tests for another program with the same inputs. `None` if they have to be added anew.
    pub fn for_program<'q>(&self, program: &'q Program) -> Option<Plan<'q>> {
        let kinds = |it: &Program| Vec::from_iter(it.inputs.iter().map(|input| it[input.value].kind));
        let own = kinds(self.program);
        (own == kinds(program) && !own.contains(&Kind::Text)).then(|| Plan {
            starts: self.starts.clone(),
            holds: self.holds.clone(),
            words: self.words.clone(),
            loop_limit: self.loop_limit,
            ..Plan::new(program, self.cycle)
        })
    }

    /// The steps added from now on belong to a new test.
    pub fn start_test(&mut self) {
        self.starts.push(self.holds.len());
    }

    /// `cells` has one entry for each input, of that input's type. `None` writes nothing.
    pub fn add_step<'v>(&mut self, scans: u64, cells: impl IntoIterator<Item = Option<&'v Value>>) {
        self.holds.push(scans);
        let (start, texts) = (self.words.len(), &mut self.texts);
        self.words.resize(start + self.packing.size(), 0);
        let held =
            cells.into_iter().map(|cell| cell.map(|value| ir::encode(value, |text| texts.intern(text))));
        self.packing.pack(self.program, held, &mut self.words[start..]);
    }

    pub(super) fn test_count(&self) -> usize {
        self.starts.len()
    }

    pub(super) fn steps(&self, test: usize) -> Range<usize> {
        self.starts[test]..self.starts.get(test + 1).copied().unwrap_or(self.holds.len())
    }
}

/// What one test showed. Without a failure, fewer steps than planned means that the budget ended.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// The steps that ran to their end.
    pub steps: usize,
    /// The run-time error that ended the test, within the step after those.
    pub failure: Option<Failure>,
    pub seen: Seen,
    /// The program's outputs after each step.
    pub(super) readings: Vec<i64>,
    /// What the readings of text outputs index.
    pub(super) texts: Vec<Arc<str>>,
}

impl Outcome {
    /// How many steps at the start of two runs have outputs that are surely the same. Both have `outputs`.
    pub fn steps_alike(&self, other: &Self, outputs: usize) -> usize {
        let alike = self.readings.iter().zip(&other.readings).take_while(|(own, its)| own == its).count();
        if self.texts == other.texts { alike.checked_div(outputs).unwrap_or(0) } else { 0 }
    }

    /// An output after one of the steps that ran.
    pub fn value(&self, program: &Program, step: usize, output: usize) -> Value {
        ir::decode(
            self.readings[step * program.outputs.len() + output],
            &program.outputs[output].ty,
            &self.texts,
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure {
    pub fault: Fault,
    pub element: ElementId,
    /// From 0, within the test.
    pub scan: u64,
}

//! Rows of the model as cells for the program, and the rows that a test can go on with.
//!
//! Invariant: every row that is offered is valid, together with what the test's first step wrote once.

use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::cover::Level;
use crate::coverage::Reader;
use crate::iec::Value;
use crate::model::{Drive, Space};

pub struct Row {
    pub levels: Vec<Level>,
    /// By input.
    pub cells: Vec<Option<Value>>,
}

/// A variable that a test drives: one parameter, or the bits of a word.
pub struct Input {
    pub parameters: Range<usize>,
    /// It is written before the first scan of a test, and then left alone.
    pub is_set_once: bool,
}

pub struct Rows<'a> {
    space: &'a Space,
    pub inputs: Vec<Input>,
}

impl<'a> Rows<'a> {
    pub fn new(reader: Reader<'a>) -> Self {
        let (space, mut start) = (reader.space, 0);
        let words =
            reader.model.parameters.chunk_by(|_, next| next.bit.as_ref().is_some_and(|bit| bit.index > 0));
        let input = |parameters: &[crate::model::Parameter]| {
            let first = &parameters[0];
            let is_written = || reader.is_output(first.bit.as_ref().map_or(&first.name, |bit| &bit.word));
            let drive = parameters.iter().find_map(|parameter| parameter.drive);
            start += parameters.len();
            let is_set_once = drive.map_or_else(is_written, |drive| drive == Drive::Once);
            Input { parameters: start - parameters.len()..start, is_set_once }
        };
        Self { space, inputs: words.map(input).collect() }
    }

    /// For each input, the values that it is held at.
    pub fn values(&self) -> Vec<Vec<Value>> {
        let values = |input: &Input| match &self.space.columns[input.parameters.clone()] {
            _ if input.is_set_once => Vec::new(),
            [only] => only.values.iter().map(|entry| entry.value.clone()).collect(),
            _ => [0, 3].map(Value::Int).into(),
        };
        self.inputs.iter().map(values).collect()
    }

    /// `value` gives that of each parameter.
    pub fn cells<'v>(&self, value: impl Fn(usize) -> Option<&'v Value>) -> Vec<Option<Value>> {
        let cell = |input: &Input| match self.space.columns[input.parameters.start].bit {
            None => value(input.parameters.start).cloned(),
            Some(_) => {
                let with = |word: i128, bit| Some(word << 1 | i128::from(*value(bit)? == Value::Bool(true)));
                input.parameters.clone().rev().try_fold(0, with).map(Value::Int)
            }
        };
        self.inputs.iter().map(cell).collect()
    }

    pub fn row(&self, levels: Vec<Level>) -> Rc<Row> {
        let cells = self.cells(|at| Some(&self.space.columns[at].values[usize::from(levels[at])].value));
        Rc::new(Row { levels, cells })
    }

    /// The row as a later step of a test that starts with `first`.
    pub fn after(&self, first: &Row, row: &Rc<Row>) -> Option<Rc<Row>> {
        let mut levels = row.levels.clone();
        for Input { parameters, .. } in self.inputs.iter().filter(|input| input.is_set_once) {
            levels[parameters.clone()].copy_from_slice(&first.levels[parameters.clone()]);
        }
        if levels == row.levels {
            return Some(row.clone());
        }
        self.space.validity.allows(&levels).then(|| self.row(levels))
    }

    /// Rows that differ in one value. Each parameter has a turn before any has a second.
    pub fn neighbours(&self, row: &Row, most: usize, random: &mut ChaCha8Rng) -> Vec<Rc<Row>> {
        let columns =
            self.inputs.iter().filter(|input| !input.is_set_once).flat_map(|it| it.parameters.clone());
        let mut changes = Vec::new();
        for column in columns.filter(|column| self.space.held_out.binary_search(column).is_err()) {
            let levels = 0..self.space.columns[column].values.len() as Level;
            let mut levels = levels.filter(|&level| level != row.levels[column]).collect_vec();
            levels.shuffle(random);
            changes.extend(levels.into_iter().enumerate().map(|(turn, level)| (turn, column, level)));
        }
        changes.shuffle(random);
        changes.sort_by_key(|change| change.0);
        let changed = |(_, column, level): (usize, usize, Level)| {
            let mut levels = row.levels.clone();
            levels[column] = level;
            self.space.validity.allows_at(&levels, column).then(|| self.row(levels))
        };
        changes.into_iter().filter_map(changed).take(most).collect()
    }
}

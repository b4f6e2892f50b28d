//! Rows for a word that the logic compares as a number. Its bits, taken a few at a time, would miss the edges.

use crate::cover::{FREE, Level};
use crate::coverage::Reader;
use crate::iec::Value;

const MAX_ROWS_PER_WORD: usize = 32;

/// Adds a seed row for each value at an edge, unless a seed has it or the model rules it out.
pub fn add_edges(reader: Reader, seeds: &mut Vec<Vec<Level>>) {
    let columns = &reader.space.columns;
    for (first, parameter) in reader.model.parameters.iter().enumerate() {
        let Some(bit) = &parameter.bit else { continue };
        let word = first..first + bit.ty.bits() as usize;
        for entry in parameter.logic.edges.iter().flat_map(|edge| &edge.values).take(MAX_ROWS_PER_WORD) {
            let Value::Int(number) = entry.value else { continue };
            let level = |column: usize| {
                let wanted = Value::Bool(number >> (column - first) & 1 == 1);
                columns[column].values.iter().position(|entry| entry.is(&wanted)).map(|level| level as Level)
            };
            let Some(levels) = word.clone().map(level).collect::<Option<Vec<_>>>() else { continue };
            let mut row = vec![FREE; columns.len()];
            row[word.clone()].copy_from_slice(&levels);
            if !seeds.iter().any(|seed| seed[word.clone()] == levels) && reader.space.validity.allows(&row) {
                seeds.push(row);
            }
        }
    }
}

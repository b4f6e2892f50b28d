//! The two file formats of NIST's ACTS, which share one language for constraints.

mod condition;
mod dialect;
pub mod text;
pub mod write;
pub mod xml;

use itertools::Itertools;

use super::names::Names;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::model::{Placed, Seed};

/// A cell of a test set that may hold any value.
const DONT_CARE: &str = "*";

/// What a relation with no name of its own is called.
fn relation_label(index: usize) -> String {
    format!("R{}", index + 1)
}

/// Its cells are in the order of the parameters and under their names, however the header had them.
fn seed(
    columns: &[&str],
    values: Vec<Placed<String>>,
    span: Span,
    names: &Names,
) -> Result<Seed, Diagnostic> {
    if values.len() != columns.len() {
        let message = format!("this test has {} values for {} columns", values.len(), columns.len());
        let help = format!("give one value for each column, or `{DONT_CARE}` where any will do");
        return Err(Diagnostic::error(Code::BadModel, message).at(span).help(help));
    }
    let cells = columns.iter().zip(values).filter(|(_, cell)| !matches!(cell.value.as_str(), "" | DONT_CARE));
    let cells =
        cells.map(|(&name, cell)| (names.find(name).map_or(name, |known| &known.name).to_owned(), cell));
    let cells = cells.sorted_by_cached_key(|(name, _)| names.position(name).unwrap_or(usize::MAX));
    Ok(Seed { cells: cells.collect(), site: span.into() })
}

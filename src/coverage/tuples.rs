//! The t-way coverage of any rows.

use super::row::{Reader, Row, Standing};
use super::verdict::Verdict;
use crate::budget::Budget;
use crate::cover::measure::{Coverage, measure};
use crate::cover::{Array, FREE};
use crate::diagnostic::{Diagnostic, Severity};
use crate::model::Unresolved;

pub struct Tuples {
    pub coverage: Coverage,
    /// Rows, from 0, that break a constraint or leave the model.
    pub invalid_rows: Vec<usize>,
    pub negative_rows: usize,
    /// Cells of valid rows that hold a good value, but not one of those that the tuples are made of.
    pub unpicked_cells: usize,
}

/// Lists at most `missing_limit` of the missing tuples. Each invalid row gets a warning.
pub fn tuples(
    reader: Reader,
    rows: &[Row],
    missing_limit: usize,
    budget: &Budget,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Tuples, Unresolved> {
    let space = reader.space;
    let blank = vec![FREE; space.columns.len()];
    let mut array = Array::new(blank.len());
    let (mut invalid_rows, mut negative_rows, mut unpicked_cells) = (Vec::new(), 0, 0);
    for (index, row) in rows.iter().enumerate() {
        budget.check()?;
        let verdict = reader.verdict(row, budget)?;
        if verdict == Verdict::Valid {
            array.push(&row.levels);
            unpicked_cells += row.unlisted.iter().filter(|cell| cell.standing == Standing::Unpicked).count();
        } else {
            array.push(&blank);
            negative_rows += usize::from(verdict == Verdict::Negative);
            if let Some(objection) = reader.objection(row, index + 1, verdict) {
                invalid_rows.push(index);
                warnings.push(objection.with_severity(Severity::Warning));
            }
        }
    }
    let coverage = measure(&space.problem, &space.validity, &array, missing_limit, budget)?;
    Ok(Tuples { coverage, invalid_rows, negative_rows, unpicked_cells })
}

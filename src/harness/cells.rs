//! One column of a suite, as values. It is a copy, so the suite may be changed afterwards.

use crate::diagnostic::Diagnostic;
use crate::iec::{Scalar, Value};
use crate::suite::{Suite, TextId};

pub struct Cells {
    /// By text. `None` is an empty cell.
    values: Vec<Option<Value>>,
    /// By row.
    texts: Vec<TextId>,
}

/// What to do with a cell that is no value of its variable's type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Misfit {
    Refuse,
    /// Take it if it is a value of the elementary type beneath a subrange or an enumeration.
    Widen,
    /// Take it as empty, unless it can be widened.
    Skip,
}

impl Cells {
    pub fn read(
        suite: &Suite,
        column: usize,
        ty: &Scalar,
        misfit: impl Fn(usize) -> Misfit,
    ) -> Result<Self, Diagnostic> {
        let cells = &suite.columns()[column];
        let wide = match ty {
            Scalar::Subrange { .. } | Scalar::Enum(_) => ty.base().into(),
            _ => ty.clone(),
        };
        let read = |text| match suite.parse(text, ty) {
            Ok(value) => (value, None),
            Err(refusal) => (suite.parse(text, &wide).ok().flatten(), Some(refusal)),
        };
        let (values, refusals): (Vec<_>, Vec<_>) = cells.texts().map(read).unzip();
        let texts: Vec<TextId> = (0..suite.len()).map(|row| cells.id(row)).collect();
        for (row, text) in texts.iter().enumerate() {
            let Some(refusal) = &refusals[text.index()] else { continue };
            match (misfit(row), &values[text.index()]) {
                (Misfit::Skip, _) | (Misfit::Widen, Some(_)) => {}
                _ => return Err(suite.bad_cell(row, column, refusal)),
            }
        }
        Ok(Self { values, texts })
    }

    pub fn get(&self, row: usize) -> Option<&Value> {
        self.values[self.texts[row].index()].as_ref()
    }
}

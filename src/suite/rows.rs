//! Keeps some of a suite's rows.

use super::Suite;

impl Suite {
    /// `rows` ascend. Tests keep their ids, also those that had only the number of their row.
    pub fn with_rows(&self, rows: &[usize]) -> Self {
        let mut part = Self { notation: self.notation, ..Self::default() };
        part.add_rows(rows.len());
        if self.find(super::Role::TestId, "").is_none() {
            let ids = part.add_column(super::Role::TestId, "");
            rows.iter()
                .enumerate()
                .for_each(|(at, row)| part.column_mut(ids).set(at, &(row + 1).to_string()));
        }
        for column in &self.columns {
            let copy = part.add_column(column.role, &column.name);
            rows.iter().enumerate().for_each(|(at, &row)| part.column_mut(copy).set(at, column.text(row)));
        }
        part
    }
}

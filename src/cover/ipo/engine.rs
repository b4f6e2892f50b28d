//! The frame that all IPO variants share: a first product, then column after column, first across the
//! rows that exist and then down into free cells and new rows.
//!
//! Invariant: at every moment, each row can be completed to a valid one.

use super::cpu::Cpu;
use super::horizontal::Growth;
use super::meter::{Meter, QUESTION};
use super::rows::Rows;
use super::table::{Shape, Table};
use super::{plan, vertical};
use crate::budget::{Budget, Stop};
use crate::cover::validity::Validity;
use crate::cover::{FREE, Level, Problem};

/// Gives the new column a value in the rows where it is `FREE`.
pub type Strategy = fn(&mut Growth) -> Result<(), Stop>;

pub struct Engine<'a> {
    pub cpu: Cpu,
    pub problem: &'a Problem,
    pub validity: &'a Validity,
    pub meter: Meter<'a>,
    pub rows: Rows,
}

impl<'a> Engine<'a> {
    pub fn new(cpu: Cpu, problem: &'a Problem, validity: &'a Validity, budget: &'a Budget) -> Self {
        let rows = Rows::new(problem.sizes.len(), &problem.seeds, budget);
        Self { cpu, problem, validity, meter: Meter::new(budget), rows }
    }

    /// Covers every valid tuple. Cells that nothing needs stay `FREE`.
    pub fn grow(&mut self, strategy: Strategy) -> Result<(), Stop> {
        let order = plan::order(&self.problem.sizes, &self.rows.array);
        let (given, mut done) = (self.rows.len(), 0);
        if given == 0 {
            done = self.problem.strength.min(order.len());
            self.push_product(&order[..done])?;
        }
        let mut tables = Vec::new();
        for index in done..order.len() {
            self.meter.budget.report("adding parameters", index as u64, order.len() as u64);
            self.add_column(&order[..=index], given, &mut tables, strategy)?;
        }
        self.meter.budget.report("adding parameters", order.len() as u64, order.len() as u64);
        Ok(())
    }

    /// Counts with the first column fastest, and shifts each further column by the digit before it. So every
    /// column varies from the first rows on, which makes arrays smaller.
    fn push_product(&mut self, columns: &[usize]) -> Result<(), Stop> {
        let sizes = &self.problem.sizes;
        let constrained = columns.iter().any(|&column| self.validity.group_of(column).is_some());
        if !constrained {
            self.rows
                .make_room(columns.iter().map(|&column| sizes[column]).fold(1, usize::saturating_mul))?;
        }
        let (mut row, mut digits) = (vec![FREE; sizes.len()], vec![0u32; columns.len()]);
        loop {
            self.meter.spend(row.len() + if constrained { QUESTION } else { 8 })?;
            let mut shift = 0;
            for (&column, &digit) in columns.iter().zip(&digits) {
                row[column] = ((digit + shift) % sizes[column] as u32) as Level;
                shift = digit;
            }
            if !constrained || self.validity.allows(&row) {
                self.rows.push(&row)?;
            }
            let Some(carry) = (0..columns.len()).find(|&at| digits[at] as usize + 1 < sizes[columns[at]])
            else {
                return Ok(());
            };
            digits[carry] += 1;
            digits[..carry].fill(0);
        }
    }

    /// Adds the last of `columns` to the others. Only the first `given` rows can hold a value of it.
    fn add_column(
        &mut self,
        columns: &[usize],
        given: usize,
        tables: &mut Vec<Table>,
        strategy: Strategy,
    ) -> Result<(), Stop> {
        let Some((&column, old)) = columns.split_last() else { return Ok(()) };
        let sizes = &self.problem.sizes;
        let demands = plan::demands(self.problem, old, column);
        tables.truncate(demands.len());
        while tables.len() < demands.len() {
            tables.push(Table::new(self.meter.budget)?);
        }
        for (table, demand) in tables.iter_mut().zip(demands) {
            self.meter.spend(64 * old.len())?;
            let shape = Shape::cheapest(sizes, &demand, self.rows.len() as u64);
            table.reset(sizes, demand, shape, &mut self.meter)?;
        }
        let is_large = tables.iter().any(Table::is_large);
        let mut growth = Growth::new(self, tables, column);
        let mut across = || growth.count_given(given).and_then(|()| strategy(&mut growth));
        // From within the pool a row is shared out without waking a thread.
        if is_large { rayon::scope(|_| across()) } else { across() }?;
        vertical::grow(self, tables, columns)
    }
}

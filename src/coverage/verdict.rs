//! What a model says to a row, which may lack values or hold some that the model does not list.
//!
//! Invariant: the constraints are judged on the row's own values, never on the nearest listed ones.

use super::row::{Reader, Row, Standing};
use crate::budget::Budget;
use crate::cover::validity::Validity;
use crate::cover::{FREE, Formula, Level, Problem};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Entry, Site, Source, Unresolved};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Valid,
    /// It holds one of the model's invalid values.
    Negative,
    /// The value of this parameter is not in the model.
    Outside(usize),
    /// It breaks the constraint at this site, or else several together.
    Forbidden(Site),
}

/// One parameter with one value, as its value 0.
type Pin = (usize, Entry);

impl Reader<'_> {
    pub fn verdict(&self, row: &Row, budget: &Budget) -> Result<Verdict, Unresolved> {
        let with = |wanted: fn(Standing) -> bool| row.unlisted.iter().find(|other| wanted(other.standing));
        if let Some(outside) = with(|standing| standing == Standing::Outside) {
            return Ok(Verdict::Outside(outside.parameter));
        }
        if with(|standing| matches!(standing, Standing::Invalid(_))).is_some() {
            return Ok(Verdict::Negative);
        }
        if self.model.constraints.is_empty() {
            return Ok(Verdict::Valid);
        }
        let (pins, levels) = self.pins(row);
        if row.is_complete() {
            let own = if pins.is_empty() { None } else { Some(self.formulas(&pins)?) };
            let mut formulas = own.as_ref().unwrap_or(&self.space.problem.constraints).iter();
            let broken = formulas.position(|formula| !formula.holds(&levels));
            return Ok(broken
                .map_or(Verdict::Valid, |at| Verdict::Forbidden(self.model.constraints[at].condition.site)));
        }
        let own = if pins.is_empty() { None } else { Some(self.pinned(&pins, budget)?.1) };
        let validity = own.as_ref().unwrap_or(&self.space.validity);
        let verdict = if validity.allows(&levels) { Verdict::Valid } else { Verdict::Forbidden(Site(None)) };
        validity.stopped().map_or(Ok(verdict), |stop| Err(stop.into()))
    }

    /// Gives the empty cells their base values, or as few others as the constraints need. If no values would
    /// do, the row stays as it is.
    pub fn fill(&self, row: &mut Row, budget: &Budget) -> Result<(), Unresolved> {
        if row.is_complete() {
            return Ok(());
        }
        let (pins, mut levels) = self.pins(row);
        let (problem, validity) = self.pinned(&pins, budget)?;
        if validity.complete(&mut levels, &problem.base) {
            pins.iter().for_each(|&(parameter, _)| levels[parameter] = FREE);
            row.levels = levels;
        }
        validity.stopped().map_or(Ok(()), |stop| Err(stop.into()))
    }

    /// The model's problem, but each of these parameters has only the given value.
    pub fn pinned(&self, pins: &[Pin], budget: &Budget) -> Result<(Problem, Validity), Unresolved> {
        let mut problem = Problem { constraints: self.formulas(pins)?, ..self.space.problem.clone() };
        for &(parameter, _) in pins {
            (problem.sizes[parameter], problem.base[parameter]) = (1, 0);
        }
        let validity = Validity::new(&problem.sizes, &problem.constraints, budget)?;
        Ok((problem, validity))
    }

    fn formulas(&self, pins: &[Pin]) -> Result<Vec<Formula>, Vec<Diagnostic>> {
        let mut values: Vec<&[Entry]> = self.space.columns.iter().map(|column| &column.values[..]).collect();
        pins.iter().for_each(|(parameter, entry)| values[*parameter] = std::slice::from_ref(entry));
        self.model.formulas(&values)
    }

    /// The row's unlisted values, and its levels once those are pinned.
    fn pins(&self, row: &Row) -> (Vec<Pin>, Vec<Level>) {
        let (mut pins, mut levels) = (Vec::new(), row.levels.clone());
        for cell in &row.unlisted {
            levels[cell.parameter] = 0;
            pins.push((
                cell.parameter,
                self.space.columns[cell.parameter].ty.entry(cell.value.clone(), Source::User),
            ));
        }
        (pins, levels)
    }

    /// Says what is wrong with a row, if anything is. `number` counts from 1.
    pub fn objection(&self, row: &Row, number: usize, verdict: Verdict) -> Option<Diagnostic> {
        let error = |message: String| row.site.mark(Diagnostic::error(Code::ForbiddenRow, message));
        Some(match verdict {
            Verdict::Valid | Verdict::Negative => return None,
            Verdict::Outside(parameter) => {
                let name = &self.space.columns[parameter].name;
                error(format!("row {number} gives `{name}` a value that the model does not have"))
                    .help("correct the cell, or add the value to the model, as an invalid one if it is a negative test")
            }
            Verdict::Forbidden(site) => {
                let what =
                    if site.0.is_some() { "breaks a constraint" } else { "cannot meet the constraints" };
                site.explain(error(format!("row {number} {what}")), "this constraint")
                    .help("correct or remove the row")
            }
        })
    }
}

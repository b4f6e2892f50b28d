//! Rows for negative tests. Each holds one invalid value, so that no fault can hide behind another.
//!
//! At strength t, an invalid value meets every valid combination of t - 1 other parameters.

use super::given::Given;
use super::sheet::Sheet;
use crate::budget::{Budget, Stop};
use crate::cover::generate::{Algorithm, Options, generate};
use crate::cover::validity::Validity;
use crate::cover::{Array, Level, Problem};
use crate::coverage::{Reader, Standing};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::Unresolved;

/// Gives what ended the work early, if anything did.
pub fn append(
    sheet: &mut Sheet,
    reader: Reader,
    given: &[Given],
    options: &Options,
    budget: &Budget,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Option<Stop>, Vec<Diagnostic>> {
    let mut memory = Vec::new();
    for (parameter, column) in reader.space.columns.iter().enumerate() {
        for (index, entry) in column.invalid.iter().enumerate() {
            let (mut problem, validity) = match reader.pinned(&[(parameter, entry.clone())], budget) {
                Ok((problem, validity)) if validity.is_satisfiable() => (problem, validity),
                Ok(_) => {
                    let message =
                        format!("the constraints allow no row in which `{}` is {}", column.name, entry.text);
                    let warning = Diagnostic::warning(Code::ImpossibleValue, message)
                        .help("it gets no negative test; loosen the constraints on it, or remove the value");
                    warnings.push(entry.site.mark(warning));
                    continue;
                }
                Err(Unresolved::Stopped(stop)) => return Ok(Some(stop)),
                Err(Unresolved::Refused(errors)) => return Err(errors),
            };
            problem.seeds = seeds(given, parameter, index).filter(|seed| validity.allows(seed)).collect();
            let (array, stop) = rows(&mut problem, &validity, parameter, options, budget);
            match budget.reserve(array.len() as u64 * sheet.bytes_per_row()) {
                Ok(reservation) => memory.push(reservation),
                Err(stop) => return Ok(Some(stop)),
            }
            sheet.append_negative(&array, problem.seeds.len(), parameter, entry);
            if stop.is_some() {
                return Ok(stop);
            }
        }
    }
    Ok(None)
}

/// The given rows that are negative tests of this very value.
fn seeds(given: &[Given], parameter: usize, index: usize) -> impl Iterator<Item = Vec<Level>> {
    given.iter().filter_map(move |Given { row, .. }| {
        let [only] = &row.unlisted[..] else { return None };
        (only.parameter == parameter && only.standing == Standing::Invalid(index) && row.is_complete()).then(
            || {
                let mut levels = row.levels.clone();
                levels[parameter] = 0;
                levels
            },
        )
    })
}

/// The seeds come first.
fn rows(
    problem: &mut Problem,
    validity: &Validity,
    parameter: usize,
    options: &Options,
    budget: &Budget,
) -> (Array, Option<Stop>) {
    problem.groups.retain(|group| group.strength > 1 && group.columns.contains(&parameter));
    problem.groups.iter_mut().for_each(|group| group.strength -= 1);
    if options.algorithm == Algorithm::BaseChoice || (problem.strength == 1 && problem.groups.is_empty()) {
        let mut array = Array::new(problem.sizes.len());
        problem.seeds.iter().for_each(|seed| array.push(seed));
        let mut row = vec![crate::cover::FREE; problem.sizes.len()];
        if array.is_empty() && validity.complete(&mut row, &problem.base) {
            array.push(&row);
        }
        return (array, validity.stopped());
    }
    problem.strength = (problem.strength - 1).max(1);
    let outcome = generate(problem, validity, &Options { shrink: None, ..*options }, budget);
    (outcome.array, outcome.stop)
}

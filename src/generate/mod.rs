//! A model to a suite: the rows that were given, then rows that cover the tuples, then negative tests.
//!
//! Invariants: a given row keeps its place, id, notes and values; every new row is valid, except for the
//! one invalid value of a negative test; and all of this holds too when the budget ends the work.

pub mod baseline;
pub mod extension;
mod given;
pub mod holds;
mod negative;
mod sheet;
pub mod timed;
mod weights;
mod words;

use crate::budget::{Budget, Stop};
use crate::cover::generate::{Algorithm, Options, generate};
use crate::cover::measure::{Share, order_by_coverage, share};
use crate::cover::{Array, Level, Problem};
use crate::coverage::Reader;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Space, Unresolved};
use crate::suite::Suite;

pub struct Job<'a> {
    pub reader: Reader<'a>,
    pub options: Options,
    /// The suite to extend, which may have no rows and no columns.
    pub given: Suite,
    /// A program's suite has `test-id` and `hold-scans` columns.
    pub for_program: bool,
}

pub struct Generated {
    pub suite: Suite,
    /// Of the extended suite and of the model.
    pub given_rows: usize,
    pub negative_rows: usize,
    /// No suite that covers the tuples has fewer rows.
    pub lower_bound: u64,
    pub method: String,
    pub stop: Option<Stop>,
    /// Can be so after a stop, if that came while shrinking, ordering or adding negative rows.
    pub covers_all: bool,
    /// How much is covered, if that can be told.
    pub share: Option<Share>,
}

pub fn t_way(job: Job, budget: &Budget, warnings: &mut Vec<Diagnostic>) -> Result<Generated, Unresolved> {
    let (reader, space) = (job.reader, job.reader.space);
    let (mut sheet, mut given) = given::read(job.given, reader, job.for_program, budget, warnings)?;
    let mut seeds: Vec<_> = given.iter().filter(|it| it.is_seed).map(|it| it.row.levels.clone()).collect();
    let given_seeds = seeds.len();
    if job.options.algorithm != Algorithm::BaseChoice {
        words::add_edges(reader, &mut seeds);
    }
    let problem = Problem { seeds, ..space.problem.clone() };

    let outcome =
        generate(&problem, &space.validity, &Options { order_by_coverage: false, ..job.options }, budget);
    let (mut array, mut stop, mut covers_all) = (outcome.array, outcome.stop, outcome.complete);
    warnings.extend(outcome.replaced_base.map(|used| forbidden_base(space, &used)));
    if stop.is_none() {
        stop = arrange(space, &problem, &mut array, &job.options, budget).err();
    }
    let room = usize::try_from(budget.free_bytes() / sheet.bytes_per_row()).unwrap_or(usize::MAX);
    let room = room.max(given_seeds);
    if array.len() > room {
        array.retain(|index, _| index < room);
        (stop, covers_all) = (stop.or(Some(Stop::MemoryLimit)), false);
    }
    let _memory = budget.reserve(array.len() as u64 * sheet.bytes_per_row()).ok();

    for (given, filled) in given.iter_mut().filter(|given| given.is_seed).zip(array.rows()) {
        given.row.levels.copy_from_slice(filled);
    }
    given.iter().enumerate().for_each(|(index, given)| sheet.respell(index, &given.row, given.is_open));
    sheet.append(&array, given_seeds);

    let valid_rows = sheet.len();
    if stop.is_none() {
        stop = negative::append(&mut sheet, reader, &given, &job.options, budget, warnings)?;
    }
    Ok(Generated {
        given_rows: given.len(),
        negative_rows: sheet.len() - valid_rows,
        lower_bound: outcome.lower_bound,
        method: outcome.method,
        covers_all,
        share: if covers_all {
            Some(Share { fraction: 1.0, estimated: false })
        } else {
            share(&problem, &space.validity, &array)
        },
        stop,
        suite: sheet.finish(),
    })
}

/// Weights go first, since they change which row is the first to hold a tuple.
fn arrange(
    space: &Space,
    problem: &Problem,
    array: &mut Array,
    options: &Options,
    budget: &Budget,
) -> Result<(), Stop> {
    let _memory = budget.reserve((array.len() * array.width() * size_of::<Level>()) as u64)?;
    if options.algorithm != Algorithm::BaseChoice {
        weights::apply(space, problem, array, budget)?;
    }
    if options.order_by_coverage {
        *array = order_by_coverage(problem, array, budget)?;
    }
    Ok(())
}

fn forbidden_base(space: &Space, used: &[Level]) -> Diagnostic {
    let changed =
        itertools::izip!(&space.columns, &space.problem.base, used).filter(|(_, base, used)| base != used);
    let changed = changed
        .map(|(column, _, &used)| format!("`{}` = {}", column.name, column.values[usize::from(used)].text));
    let message =
        format!("the constraints forbid the base row, so it was given {}", itertools::join(changed, ", "));
    Diagnostic::warning(Code::ForbiddenBase, message)
        .help("set base values that fit the constraints in the model")
}

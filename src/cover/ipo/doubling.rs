//! IPOG-D: covers every second column with IPOG, and derives each column between from its *twin*.
//!
//! A tuple with no pair of twins is covered by the doubled array, and one with a single pair by shifted
//! copies of an array of the next lower strength. At strength 4 an array over pairs of values covers those
//! with two. IPOG adds whatever else is missing: above strength 4, for groups, and after the repair of rows
//! that break a constraint.

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::engine::Engine;
use super::meter::{Meter, QUESTION};
use super::rows::Rows;
use super::{horizontal, plan};
use crate::budget::{Budget, Stop};
use crate::cover::validity::Validity;
use crate::cover::{Array, FREE, Level, MAX_LEVELS, Problem};

/// What a row costs in a hash set, with its slack.
const SEEN_BYTES: u64 = 40;

pub fn grow(engine: &mut Engine) -> Result<(), Stop> {
    let Problem { sizes, strength, groups, seeds, .. } = engine.problem;
    let order = plan::by_falling_size(sizes);
    if order.len() <= *strength {
        return engine.grow(horizontal::in_order);
    }
    let twins = order.as_chunks::<2>().0;
    push_shifted(engine, &order, *strength, 0..1)?;
    if *strength >= 2 {
        push_shifted(engine, &order, strength - 1, 1..sizes[order[1]])?;
    }
    let paired = *strength == 4 && sizes[order[0]] * sizes[order[1]] <= MAX_LEVELS;
    if paired {
        push_pairs(engine, twins)?;
    }
    if (*strength < 4 || paired) && groups.is_empty() && seeds.is_empty() && engine.validity.is_trivial() {
        return Ok(());
    }
    engine.rows.needed[seeds.len()..].fill(false);
    engine.grow(horizontal::in_order)?;
    let rows = &mut engine.rows;
    rows.array.retain(|index, _| rows.needed[index]);
    rows.needed.retain(|&needed| needed);
    Ok(())
}

/// Repair and filling can make two rows equal. Seeds stay in any case.
pub fn drop_repeats(array: &mut Array, seeds: usize, budget: &Budget) {
    let Ok(_booking) = budget.reserve(array.len() as u64 * SEEN_BYTES) else { return };
    let (mut meter, mut seen) =
        (Meter::new(budget), FxHashSet::with_capacity_and_hasher(array.len(), FxBuildHasher));
    let in_time = array.rows().take_while(|row| meter.spend(64 + row.len()).is_ok());
    let repeats: Vec<bool> = in_time.map(|row| !seen.insert(row)).collect();
    array.retain(|index, _| index < seeds || repeats.get(index) != Some(&true));
}

/// For each shift, an array over the even columns, with each twin that much further on.
fn push_shifted(
    engine: &mut Engine,
    order: &[usize],
    strength: usize,
    shifts: std::ops::Range<usize>,
) -> Result<(), Stop> {
    let sizes = &engine.problem.sizes;
    let half = cover(engine, order.iter().step_by(2).map(|&column| sizes[column]).collect(), strength)?;
    engine.rows.make_room(half.len().saturating_mul(shifts.len()).saturating_add(engine.rows.len()))?;
    let mut row = vec![FREE; sizes.len()];
    for shift in shifts {
        for source in half.array.rows() {
            row.fill(FREE);
            for (pair, &value) in order.chunks(2).zip(source).filter(|(_, value)| **value != FREE) {
                row[pair[0]] = value;
                if let Some(&twin) = pair.get(1) {
                    row[twin] = ((usize::from(value) + shift) % sizes[twin]) as Level;
                }
            }
            push_repaired(engine, &row)?;
        }
    }
    Ok(())
}

/// An array of strength 2 in which each pair of twins counts as one column.
fn push_pairs(engine: &mut Engine, twins: &[[usize; 2]]) -> Result<(), Stop> {
    let sizes = &engine.problem.sizes;
    let pairs = cover(engine, twins.iter().map(|&[left, right]| sizes[left] * sizes[right]).collect(), 2)?;
    let mut row = vec![FREE; sizes.len()];
    for source in pairs.array.rows() {
        row.fill(FREE);
        for (&[left, right], &value) in twins.iter().zip(source).filter(|(_, value)| **value != FREE) {
            (row[left], row[right]) = (value % sizes[left] as Level, value / sizes[left] as Level);
        }
        push_repaired(engine, &row)?;
    }
    Ok(())
}

fn cover(engine: &Engine, sizes: Vec<usize>, strength: usize) -> Result<Rows, Stop> {
    let problem = Problem { strength: strength.min(sizes.len()), sizes, ..Problem::default() };
    let validity = Validity::new(&problem.sizes, &[], engine.meter.budget)?;
    let mut inner = Engine::new(engine.cpu, &problem, &validity, engine.meter.budget);
    inner.grow(horizontal::in_order)?;
    Ok(inner.rows)
}

/// Adds `wanted`, less each cell that the constraints forbid beside those before it.
fn push_repaired(engine: &mut Engine, wanted: &[Level]) -> Result<(), Stop> {
    let validity = engine.validity;
    engine.meter.spend(4 * wanted.len() + if validity.is_trivial() { 0 } else { QUESTION })?;
    if validity.allows(wanted) {
        return engine.rows.push(wanted);
    }
    let row = engine.rows.push_free()?;
    for (column, &value) in wanted.iter().enumerate() {
        row[column] = value;
        if !validity.allows_at(row, column) {
            row[column] = FREE;
        }
        engine.meter.spend(QUESTION)?;
    }
    Ok(())
}

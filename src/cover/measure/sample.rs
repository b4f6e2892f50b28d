//! The share of tuples covered, told quickly: counted where that is cheap, else from a seeded sample.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{demands, is_repeat, measure, set_count, tuple_count};
use crate::budget::Budget;
use crate::cover::validity::Validity;
use crate::cover::{Array, FREE, Group, Level, Problem};

/// About a tenth of a second.
const WORK: u64 = 30_000_000;
const SAMPLES: usize = 20_000;
const MIN_SAMPLES: usize = 100;
/// Drawing a tuple and asking whether it is valid, in the units of `WORK`.
const DRAW_WORK: u64 = 200;
/// The rows in which a tuple is sought for one unit of `WORK`.
const ROWS_PER_WORK: usize = 64;
/// The most words in one set of rows, and in all of them together.
const BATCH_WORDS: usize = 64;
const INDEX_WORDS: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    /// From 0 to 1.
    pub fraction: f64,
    /// Whether it comes from a sample.
    pub estimated: bool,
}

/// For rows that are all valid. It takes no budget, since it is asked when that has run out.
/// `None` if no valid tuple was found.
pub fn share(problem: &Problem, validity: &Validity, rows: &Array) -> Option<Share> {
    let demands = demands(problem);
    let work = demands.iter().map(|Group { columns, strength }| {
        let tuples = tuple_count(columns.iter().map(|&column| problem.sizes[column]), *strength);
        set_count(columns.len(), *strength).saturating_mul(rows.len() as u64 + 64).saturating_add(tuples)
    });
    if work.fold(0, u64::saturating_add) > WORK {
        return estimate(problem, validity, rows);
    }
    let coverage = measure(problem, validity, rows, 0, &Budget::unlimited()).ok()?;
    (coverage.valid > 0)
        .then(|| Share { fraction: coverage.covered as f64 / coverage.valid as f64, estimated: false })
}

pub fn estimate(problem: &Problem, validity: &Validity, rows: &Array) -> Option<Share> {
    let demands = demands(problem);
    let urns: Vec<Urn> = demands.iter().map(|demand| Urn::new(demand, &problem.sizes)).collect();
    let total: f64 = urns.iter().map(Urn::tuples).sum();
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut blank = vec![FREE; problem.sizes.len()];
    let (mut tuples, mut work) = (Vec::new(), 0);
    while tuples.len() < SAMPLES && work < if tuples.len() < MIN_SAMPLES { 3 * WORK } else { WORK } {
        let mut ticket = random.random::<f64>() * total;
        let passed = urns.iter().take_while(|urn| {
            ticket -= urn.tuples();
            ticket >= 0.0
        });
        let index = passed.count().min(urns.len().checked_sub(1)?);
        let set = urns[index].draw(&mut random);
        set.iter().for_each(|&column| blank[column] = random.random_range(0..problem.sizes[column]) as Level);
        work += DRAW_WORK;
        if !is_repeat(&demands[..index], &set) && set.iter().all(|&column| validity.allows_at(&blank, column))
        {
            tuples.push(set.iter().map(|&column| (column, blank[column])).collect());
            work += (rows.len() / ROWS_PER_WORK) as u64;
        }
        set.iter().for_each(|&column| blank[column] = FREE);
    }
    let valid = tuples.len();
    drop_covered(&mut tuples, &problem.sizes, rows);
    let known = valid > 0 && validity.is_satisfiable() && validity.stopped().is_none();
    known.then(|| Share { fraction: (valid - tuples.len()) as f64 / valid as f64, estimated: true })
}

/// Takes the rows in batches, with a set of the rows that hold each value.
fn drop_covered(tuples: &mut Vec<Vec<(usize, Level)>>, sizes: &[usize], rows: &Array) {
    let starts: Vec<usize> =
        sizes.iter().scan(0, |sum, size| Some(std::mem::replace(sum, *sum + size))).collect();
    let values: usize = sizes.iter().sum();
    let words = (INDEX_WORDS / values.max(1)).clamp(1, BATCH_WORDS);
    let start = |column: usize, value: Level| (starts[column] + usize::from(value)) * words;
    let mut holders = vec![0u64; values * words];
    for first in (0..rows.len()).step_by(64 * words) {
        let toggle = |holders: &mut [u64]| {
            for (at, row) in (first..rows.len()).take(64 * words).enumerate() {
                for (column, &value) in rows.row(row).iter().enumerate().filter(|&(_, &value)| value != FREE)
                {
                    holders[start(column, value) + at / 64] ^= 1 << (at % 64);
                }
            }
        };
        toggle(&mut holders);
        tuples.retain(|tuple| {
            let mut common = [u64::MAX; BATCH_WORDS];
            for &(column, value) in tuple {
                let held = &holders[start(column, value)..][..words];
                common.iter_mut().zip(held).for_each(|(common, held)| *common &= held);
            }
            common[..words].iter().all(|&word| word == 0)
        });
        toggle(&mut holders);
    }
}

/// Draws column sets, each as often as it has tuples.
struct Urn<'a> {
    columns: &'a [usize],
    /// `tuples[n][at]` counts the tuples of `n` columns from `columns[at..]`.
    tuples: Vec<Vec<f64>>,
}

impl<'a> Urn<'a> {
    fn new(Group { columns, strength }: &'a Group, sizes: &[usize]) -> Self {
        let mut tuples = vec![vec![1.0; columns.len() + 1]];
        for shorter in 0..*strength {
            let mut counts = vec![0.0; columns.len() + 1];
            for at in (0..columns.len()).rev() {
                counts[at] = counts[at + 1] + sizes[columns[at]] as f64 * tuples[shorter][at + 1];
            }
            tuples.push(counts);
        }
        Self { columns, tuples }
    }

    fn tuples(&self) -> f64 {
        self.tuples[self.tuples.len() - 1][0]
    }

    fn draw(&self, random: &mut ChaCha8Rng) -> Vec<usize> {
        let mut from = 0;
        let next = |counts: &Vec<f64>| {
            let ticket = random.random::<f64>() * counts[from];
            from += counts[from..].partition_point(|&count| count > ticket).max(1);
            self.columns[from - 1]
        };
        self.tuples[1..].iter().rev().map(next).collect()
    }
}

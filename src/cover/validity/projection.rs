//! Counts the valid tuples of column sets. Many sets share their part in a group, so counts are kept.

use rustc_hash::FxHashMap;

use super::{GroupId, Validity};
use crate::budget::{Budget, Stop};
use crate::cover::{FREE, Level};

/// When more counts than this are kept, they are forgotten.
const MAX_KEPT: usize = 1 << 16;

pub struct Projections<'a> {
    validity: &'a Validity,
    /// By some columns of one group: their valid tuples.
    kept: FxHashMap<Vec<usize>, u128>,
    row: Vec<Level>,
    key: Vec<usize>,
}

impl<'a> Projections<'a> {
    pub fn new(validity: &'a Validity) -> Self {
        Self { validity, kept: FxHashMap::default(), row: vec![FREE; validity.sizes.len()], key: Vec::new() }
    }

    /// The number of tuples of `columns` that are in some valid row.
    pub fn count(&mut self, columns: &[usize], budget: &Budget) -> Result<u128, Stop> {
        let validity = self.validity;
        let free = columns.iter().filter(|&&column| validity.group_of[column].is_none());
        let mut count: u128 = free.map(|&column| validity.sizes[column] as u128).product();
        for group in groups(validity, columns) {
            count *= self.part(columns, group, budget)?;
        }
        Ok(count * u128::from(validity.satisfiable))
    }

    /// The tuples that a count of `columns` may have to look at.
    pub fn cost(&self, columns: &[usize]) -> u64 {
        let validity = self.validity;
        let tuples = |group| {
            let inside = columns.iter().filter(|&&column| validity.group_of[column] == Some(group));
            inside.map(|&column| validity.sizes[column] as u64).fold(1, u64::saturating_mul)
        };
        groups(validity, columns).map(tuples).fold(0, u64::saturating_add)
    }

    fn part(&mut self, columns: &[usize], group: GroupId, budget: &Budget) -> Result<u128, Stop> {
        let validity = self.validity;
        self.key.clear();
        self.key.extend(columns.iter().filter(|&&column| validity.group_of[column] == Some(group)));
        if let Some(&count) = self.kept.get(&self.key) {
            return Ok(count);
        }
        if self.kept.len() >= MAX_KEPT {
            self.kept.clear();
        }
        let count = count_from(validity, &self.key, &mut self.row, budget);
        self.key.iter().for_each(|&column| self.row[column] = FREE);
        self.kept.insert(self.key.clone(), count?);
        count
    }
}

/// The tuples of `columns` that fit what `row` holds already.
fn count_from(
    validity: &Validity,
    columns: &[usize],
    row: &mut [Level],
    budget: &Budget,
) -> Result<u128, Stop> {
    let mut allowed = vec![false; validity.sizes[columns[0]]];
    validity.allowed_values(row, columns[0], &mut allowed);
    let values = (0..allowed.len()).filter(|&value| allowed[value]);
    if columns.len() == 1 {
        return Ok(values.count() as u128);
    }
    let mut count = 0;
    for value in values {
        budget.check()?;
        row[columns[0]] = value as Level;
        count += count_from(validity, &columns[1..], row, budget)?;
    }
    row[columns[0]] = FREE;
    Ok(count)
}

/// Each group that has one of `columns`, once.
fn groups(validity: &Validity, columns: &[usize]) -> impl Iterator<Item = GroupId> {
    columns.iter().enumerate().filter_map(|(place, &column)| {
        let is_new =
            |&group: &GroupId| columns[..place].iter().all(|&other| validity.group_of[other] != Some(group));
        validity.group_of[column].filter(is_new)
    })
}

//! Chooses the change that closes a gap.

use rand::RngExt;

use super::Search;
use super::grid::members;
use super::ledger::Gap;
use super::table::MAX_WEIGHT;
use crate::cover::{FREE, Level};

/// The steps for which a changed cell rests. With fewer the search goes round in circles.
pub const TENURE: std::ops::Range<u64> = 3..6;
/// Once in so many steps a gap is forced into a row, however far that is from it.
const STEPS_PER_LEAP: u32 = 1000;
const FORCED_ROWS: usize = 32;
/// The forbidden moves of one step for which further changes are sought that would allow them.
const REPAIRS: usize = 8;

#[derive(Default)]
pub struct Scratch {
    moves: Vec<Move>,
    /// The gaps that have the cell in question.
    related: Vec<Gap>,
    row: Vec<Level>,
    changes: Vec<(usize, Level)>,
    best_changes: Vec<(usize, Level)>,
}

#[derive(Clone, Copy)]
struct Move {
    score: i64,
    changed_at: u64,
    row: usize,
    column: usize,
    value: Level,
}

impl Search<'_> {
    pub(super) fn close_a_gap(&mut self) {
        self.step += 1;
        let mut scratch = std::mem::take(&mut self.scratch);
        scratch.moves.clear();
        let gap = self.ledger.gaps[self.random.random_range(0..self.ledger.gaps.len())];
        let mut best = None;
        if !self.random.random_ratio(1, STEPS_PER_LEAP) {
            self.list_moves(gap, &mut scratch);
            best = self.best_move(gap, &mut scratch);
        }
        let best = best.or_else(|| self.force(gap, &mut scratch));
        if let Some((_, row)) = best {
            self.apply(row, &mut scratch);
        }
        // Weight on every level move would drown the true losses; on none, the search stays on plateaus.
        if best.is_none_or(|(score, _)| score < 0 || score == 0 && self.random.random_ratio(1, 4))
            && !self.ledger.gaps.is_empty()
        {
            let at = self.random.random_range(0..self.ledger.gaps.len());
            self.ledger.gaps[at].weight = MAX_WEIGHT.min(self.ledger.gaps[at].weight + 1);
        }
        self.scratch = scratch;
    }

    fn apply(&mut self, row: usize, Scratch { best_changes: changes, row: blank, .. }: &mut Scratch) {
        changes.iter().for_each(|&(column, value)| self.change(row, column, value));
        if changes.len() == 1 || self.validity.is_trivial() {
            return;
        }
        // Between two changes the row may have held forbidden tuples, which now look like gaps.
        blank.fill(FREE);
        self.ledger.gaps.retain(|gap| {
            if !changes.iter().any(|&(column, value)| gap.has(column, value)) {
                return true;
            }
            gap.cells().for_each(|(column, value)| blank[column] = value);
            let valid = gap.cells().all(|(column, _)| self.validity.allows_at(blank, column));
            gap.cells().for_each(|(column, _)| blank[column] = FREE);
            valid
        });
    }

    fn is_given(&self, row: usize, column: usize) -> bool {
        self.problem.seeds.get(row).is_some_and(|seed| seed[column] != FREE)
    }

    /// Adds the changes of one cell that would cover `gap`.
    fn list_moves(&mut self, gap: Gap, scratch: &mut Scratch) {
        let tenure = self.random.random_range(TENURE);
        let grid = &self.grid;
        for index in 0..grid.words {
            let (mut none_off, mut one_off) = (grid.alive[index], 0);
            for (column, value) in gap.cells() {
                let holders = grid.holders(column, value)[index];
                one_off = one_off & holders | none_off & !holders;
                none_off &= holders;
            }
            for row in members(index, one_off) {
                let cells = grid.rows.row(row);
                let Some((column, value)) = gap.cells().find(|&(column, value)| cells[column] != value)
                else {
                    continue;
                };
                let changed_at = self.changed_at[row * cells.len() + column];
                if changed_at + tenure <= self.step && !self.is_given(row, column) {
                    scratch.moves.push(Move {
                        score: -self.ledger.loss(row, column),
                        changed_at,
                        row,
                        column,
                        value,
                    });
                }
            }
        }
        let mut work = 60 + 10 * grid.words + 20 * scratch.moves.len();
        for (column, value) in gap.cells() {
            scratch.related.clear();
            scratch.related.extend(self.ledger.gaps.iter().filter(|other| other.has(column, value)));
            work += 3 * self.ledger.gaps.len();
            for candidate in scratch.moves.iter_mut().filter(|candidate| candidate.column == column) {
                let closed =
                    scratch.related.iter().filter(|other| other.fits(grid.rows.row(candidate.row), column));
                candidate.score += closed.map(|other| i64::from(other.weight)).sum::<i64>();
                work += 5 * scratch.related.len();
            }
        }
        self.ledger.work += work as u64;
    }

    /// The score and row of the best move, once constraints have had their say; its changes are in
    /// `best_changes`. Of equal moves it takes that of the cell which has rested longest.
    fn best_move(&mut self, gap: Gap, scratch: &mut Scratch) -> Option<(i64, usize)> {
        let mut best: Option<(i64, usize)> = None;
        let mut repairs = REPAIRS;
        loop {
            let rank =
                |&at: &usize| (scratch.moves[at].score, std::cmp::Reverse(scratch.moves[at].changed_at));
            let Some(next) = (0..scratch.moves.len()).max_by_key(rank) else { return best };
            let Move { score, row, column, value, .. } = scratch.moves.swap_remove(next);
            if best.is_some_and(|(best, _)| best >= score) {
                return best;
            }
            let old = std::mem::replace(&mut self.grid.rows.row_mut(row)[column], value);
            let valid = self.validity.allows_at(self.grid.rows.row(row), column);
            self.grid.rows.row_mut(row)[column] = old;
            self.ledger.work += 20 + 2 * scratch.moves.len() as u64 + self.validity.work_at(column) / 4;
            if valid {
                scratch.best_changes.clear();
                scratch.best_changes.push((column, value));
                return Some((score, row));
            }
            if repairs > 0 {
                repairs -= 1;
                self.try_in_row(gap, row, &mut best, scratch);
            }
        }
    }

    /// Like `best_move`, among a few rows that may need several changes.
    fn force(&mut self, gap: Gap, scratch: &mut Scratch) -> Option<(i64, usize)> {
        let count = self.grid.rows.len();
        let (start, mut best, mut tried) = (self.random.random_range(0..count), None, 0);
        for row in (start..count).chain(0..start) {
            if self.grid.is_alive(row) {
                self.try_in_row(gap, row, &mut best, scratch);
                tried += 1;
            }
            if tried >= FORCED_ROWS {
                break;
            }
        }
        best
    }

    /// Scores writing `gap` into a row, with whatever else the constraints then ask for.
    fn try_in_row(&mut self, gap: Gap, row: usize, best: &mut Option<(i64, usize)>, scratch: &mut Scratch) {
        let (cells, validity) = (self.grid.rows.row(row), self.validity);
        self.ledger.work += 40 + cells.len() as u64 / 4;
        scratch.changes.clear();
        scratch.changes.extend(gap.cells().filter(|&(column, value)| cells[column] != value));
        if scratch.changes.iter().any(|&(column, _)| self.is_given(row, column)) {
            return;
        }
        scratch.row.clear();
        scratch.row.extend(cells);
        gap.cells().for_each(|(column, value)| scratch.row[column] = value);
        for (column, _) in gap.cells() {
            let broken = |_: &_| !validity.allows_at(&scratch.row, column);
            let Some(group) = validity.group_of(column).filter(broken) else { continue };
            let movable =
                |&&other: &&usize| !self.is_given(row, other) && gap.cells().all(|cell| cell.0 != other);
            let movable = || validity.columns_of(group).iter().filter(movable);
            movable().for_each(|&other| scratch.row[other] = FREE);
            let done = validity.complete_group(group, &mut scratch.row, cells);
            let changed = movable().filter(|&&other| scratch.row[other] != cells[other]);
            scratch.changes.extend(changed.map(|&other| (other, scratch.row[other])));
            self.ledger.work += 4 * validity.work_at(column);
            if !done {
                return;
            }
        }
        let closed = self.ledger.gaps.iter().filter(|other| other.fits(&scratch.row, usize::MAX));
        let score = closed.map(|other| i64::from(other.weight)).sum::<i64>()
            - scratch.changes.iter().map(|&(column, _)| self.ledger.loss(row, column)).sum::<i64>();
        self.ledger.work += 4 * self.ledger.gaps.len() as u64;
        if best.is_none_or(|(best, _)| score > best) {
            *best = Some((score, row));
            std::mem::swap(&mut scratch.changes, &mut scratch.best_changes);
        }
    }
}

//! Picks values for the wide ranges of one cluster, each with the values that its valid row needs.
//!
//! They are the ends that the constraints leave, both sides of each comparison, each tested bit set and
//! clear, and each comparison under a mask true and false. Only values that a seed row or a listed value
//! needs may exceed the limit.
//!
//! Invariant: the solver is asked only whether a row exists, or for the least or greatest value in one.
//! Those answers are unique, so the picks do not depend on the solver's version or on its luck.

use std::collections::BTreeSet;

use super::Question;
use crate::budget::Stop;
use crate::cover::{Arithmetic, Formula, Relation, Term};
use crate::model::Source;
use crate::model::lower::logic::{all, any, not, xor};
use crate::model::ranges::Cluster;
use crate::model::reduce::{Gaps, Picks};
use crate::smt::{self, Answer, Row, Session, Solver, Theory, Variable};

/// The most places at which one side of one comparison is tested for one parameter. `x MOD 2 = 0` has no end of them.
const EDGES_PER_SIDE: usize = 4;

/// So many of the latest rows are tried with a new value before the solver is asked.
const ROWS_TRIED: usize = 32;

#[derive(Default)]
pub struct Outcome {
    /// The least and greatest step of each column that a valid row holds.
    pub ends: Vec<(usize, [i128; 2])>,
    /// The columns whose limit left out an edge.
    pub cut_short: BTreeSet<usize>,
    pub gave_up: bool,
}

/// How much room a value may take.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    /// Without it there is no valid row for something that the model asks for.
    Vital,
    Edge,
    Spare,
}

pub struct Search<'a, 'm> {
    solver: Solver<'a>,
    question: &'a Question,
    cluster: &'a Cluster,
    /// The wide ranges, by ascending column.
    ranges: Vec<(usize, &'a mut Picks<'m>)>,
    /// Valid rows of picked values.
    rows: Vec<Row>,
    outcome: Outcome,
}

impl<'a, 'm> Search<'a, 'm> {
    pub fn new(
        session: &'a Session,
        question: &'a Question,
        cluster: &'a Cluster,
        picks: &'a mut [Option<Picks<'m>>],
    ) -> Self {
        let formulas = || cluster.constraints.iter().map(|&index| &question.formulas[index]);
        let theory = Theory::fitting(formulas(), &question.variables);
        let solver = session.solver(&question.variables, &cluster.columns, theory);
        formulas().for_each(|formula| solver.require(formula));
        let ranges = (picks.iter_mut().enumerate())
            .filter(|(column, _)| cluster.columns.binary_search(column).is_ok())
            .filter_map(|(column, picks)| Some((column, picks.as_mut().filter(|picks| picks.is_wide())?)))
            .collect();
        Self { solver, question, cluster, ranges, rows: Vec::new(), outcome: Outcome::default() }
    }

    pub fn is_impossible(&mut self) -> Result<bool, Stop> {
        Ok(matches!(self.solver.solve(&[])?, Answer::Impossible))
    }

    /// Picks in order of importance, since a limit may end it at any point.
    pub fn run(mut self, seeds: &[Vec<(usize, i128)>]) -> Result<Outcome, Stop> {
        self.base_row()?;
        for seed in seeds.iter().filter(|seed| !seed.is_empty()) {
            self.adopt(seed, Vec::new(), Need::Vital)?;
        }
        self.support_listed_values()?;
        for range in 0..self.ranges.len() {
            self.offer(range, self.ranges[range].1.base(), Need::Edge)?;
            self.ends(range)?;
        }
        let question = self.question;
        for &index in &self.cluster.constraints {
            self.all_edges(&question.formulas[index])?;
        }
        (0..self.ranges.len()).try_for_each(|range| self.neighbours(range))?;
        (0..self.ranges.len()).try_for_each(|range| self.between(range))?;
        Ok(Outcome { gave_up: self.solver.gave_up(), ..self.outcome })
    }

    /// A first row, with as many base values as go together.
    fn base_row(&mut self) -> Result<(), Stop> {
        let (mut cells, mut facts) = (Vec::new(), Vec::new());
        for range in 0..self.ranges.len() {
            let (column, base) = (self.ranges[range].0, self.ranges[range].1.base());
            facts.push(self.is(column, base));
            match self.row(&facts)? {
                Some(_) => cells.push((column, base)),
                None => facts.truncate(cells.len()),
            }
        }
        self.adopt(&cells, Vec::new(), Need::Vital).map(drop)
    }

    fn support_listed_values(&mut self) -> Result<(), Stop> {
        for &column in &self.cluster.columns {
            let Variable::Listed(count) = self.question.variables[column] else { continue };
            for level in 0..count as i128 {
                self.adopt(&[(column, level)], Vec::new(), Need::Vital)?;
            }
        }
        Ok(())
    }

    fn ends(&mut self, range: usize) -> Result<(), Stop> {
        let grid = self.ranges[range].1.grid;
        let (Some(low), Some(high)) =
            (self.first(range, grid.low, true)?, self.first(range, grid.high, false)?)
        else {
            return Ok(());
        };
        self.outcome.ends.push((self.ranges[range].0, [low, high]));
        self.offer(range, low, Need::Edge)?;
        self.offer(range, high, Need::Edge).map(drop)
    }

    fn all_edges(&mut self, formula: &Formula) -> Result<(), Stop> {
        let parts: Vec<&Formula> = match formula {
            Formula::Const(_) | Formula::In { .. } => return Ok(()),
            Formula::Compare(..) if self.tests_bits(formula) => return self.both_ways(formula.clone()),
            Formula::Compare(..) => {
                for range in self.ranges_in(formula) {
                    self.edges(formula, range, false)?;
                    self.edges(formula, range, true)?;
                }
                return Ok(());
            }
            Formula::Not(inner) => vec![inner],
            Formula::Xor(left, right) => vec![left, right],
            Formula::And(parts) | Formula::Or(parts) => {
                // A comparison under a mask arrives as a run of bits, among whatever else is joined with it.
                let bits = parts.iter().filter(|part| self.tests_bits(part)).cloned();
                self.both_ways(if matches!(formula, Formula::And(_)) { all(bits) } else { any(bits) })?;
                parts.iter().collect()
            }
        };
        parts.into_iter().try_for_each(|part| self.all_edges(part))
    }

    /// Whether it is about single bits of ranges, and nothing else.
    fn tests_bits(&self, formula: &Formula) -> bool {
        let variables = &self.question.variables;
        let mut only_bits = formula.columns().len() == self.ranges_in(formula).len();
        smt::comparisons(formula, &mut |_, [left, right]| {
            only_bits &= smt::bit_of(left, variables).is_some() && matches!(right, Term::Const(_));
        });
        only_bits
    }

    fn ranges_in(&self, formula: &Formula) -> Vec<usize> {
        formula.columns().into_iter().filter_map(|column| self.range_of(column)).collect()
    }

    fn range_of(&self, column: usize) -> Option<usize> {
        self.ranges.binary_search_by_key(&column, |(column, _)| *column).ok()
    }

    /// A bit has no edges worth the name, so it is enough that it is seen set and clear.
    fn both_ways(&mut self, formula: Formula) -> Result<(), Stop> {
        if !matches!(formula, Formula::Const(_)) {
            self.adopt(&[], vec![formula.clone()], Need::Edge)?;
            self.adopt(&[], vec![not(formula)], Need::Edge)?;
        }
        Ok(())
    }

    /// Picks values at which one step up, or down, changes the outcome of a comparison. It prefers those
    /// at which that happens beside the values that the comparison's other ranges already have.
    fn edges(&mut self, comparison: &Formula, range: usize, step_up: bool) -> Result<(), Stop> {
        let (column, grid) = (self.ranges[range].0, self.ranges[range].1.grid);
        let changes = xor(comparison.clone(), shifted(comparison, column, if step_up { 1 } else { -1 }));
        let at_edge = vec![changes, not(self.is(column, if step_up { grid.high } else { grid.low }))];
        let mut facts = at_edge.clone();
        let others = self.ranges_in(comparison).into_iter().filter(|&other| other != range);
        facts.extend(others.map(|other| self.is_picked(other)));
        let mut found = Vec::new();
        while found.len() < EDGES_PER_SIDE
            && let Some(step) = self.extreme(&facts, range, found.len() % 2 == 1)?
        {
            found.push(step);
            facts.push(not(self.is(column, step)));
        }
        if found.is_empty() && facts.len() > at_edge.len() {
            found.extend(self.extreme(&at_edge, range, false)?);
        }
        for step in found {
            let held = grid.held(step, !step_up);
            self.adopt(
                &[(column, held)],
                if held == step { at_edge.clone() } else { Vec::new() },
                Need::Edge,
            )?;
        }
        Ok(())
    }

    fn neighbours(&mut self, range: usize) -> Result<(), Stop> {
        let (column, grid) = (self.ranges[range].0, self.ranges[range].1.grid);
        let Some(&(_, [low, high])) = self.outcome.ends.iter().find(|(of, _)| *of == column) else {
            return Ok(());
        };
        for (from, upwards) in [(low + 1, true), (high - 1, false)] {
            if low < high
                && let Some(step) = self.first(range, from, upwards)?
            {
                self.offer(range, grid.held(step, upwards), Need::Spare)?;
            }
        }
        self.offer(range, 0, Need::Spare).map(drop)
    }

    fn between(&mut self, range: usize) -> Result<(), Stop> {
        let mut gaps = Gaps::between(self.ranges[range].1.steps.keys().copied());
        while self.ranges[range].1.steps.len() < self.ranges[range].1.target
            && let Some(gap) = gaps.widest()
        {
            let step = match self.first(range, gap.middle(), true)?.filter(|&step| step < gap.above) {
                None => self.first(range, gap.middle(), false)?.filter(|&step| step > gap.below),
                found => found,
            };
            if let Some(step) = step
                && self.offer(range, step, Need::Spare)?
            {
                gaps.split(gap, step);
            }
        }
        Ok(())
    }

    /// Picks one value, if a valid row holds it and there is room.
    fn offer(&mut self, range: usize, step: i128, need: Need) -> Result<bool, Stop> {
        let (column, picks) = &self.ranges[range];
        if picks.steps.contains_key(&step) {
            return Ok(true);
        } else if !(picks.grid.low..=picks.grid.high).contains(&step) {
            return Ok(false);
        }
        let (grid, source) = (picks.grid, picks.source());
        let adopted = self.adopt(&[(*column, step)], Vec::new(), need)?;
        if adopted && (need == Need::Spare || step == grid.low || step == grid.high) {
            self.ranges[range].1.steps.insert(step, source);
        }
        Ok(adopted)
    }

    /// Makes sure of a valid row of picked values that has these cells and facts, picking as few new
    /// values as it can. False if there is no such row, or no room for its values.
    fn adopt(&mut self, cells: &[(usize, i128)], mut facts: Vec<Formula>, need: Need) -> Result<bool, Stop> {
        facts.extend(cells.iter().map(|&(column, number)| self.is(column, number)));
        let is_given = |range: &usize| cells.iter().any(|&(column, _)| column == self.ranges[*range].0);
        let free: Vec<usize> = (0..self.ranges.len()).filter(|range| !is_given(range)).collect();
        let row = match self.changed_row(cells, &facts) {
            Some(row) => Some(row),
            None => self.completed_row(facts, &free)?,
        };
        let Some(row) = row else { return Ok(false) };
        let is_full = |(column, picks): &&(usize, &mut Picks)| {
            !picks.steps.contains_key(&row[column]) && picks.steps.len() >= picks.ceiling
        };
        if let Some((column, _)) = self.ranges.iter().find(is_full).filter(|_| need != Need::Vital) {
            self.outcome.cut_short.extend((need == Need::Edge).then_some(*column));
            return Ok(false);
        }
        for (column, picks) in &mut self.ranges {
            picks.steps.entry(row[column]).or_insert(Source::Constraint);
        }
        self.rows.push(row);
        Ok(true)
    }

    /// A known row with these cells put in, if that leaves it valid. It saves most questions.
    fn changed_row(&self, cells: &[(usize, i128)], facts: &[Formula]) -> Option<Row> {
        let Question { variables, formulas } = self.question;
        let constraints = self.cluster.constraints.iter().map(|&index| &formulas[index]);
        let known = self.rows.iter().take(1).chain(self.rows.iter().rev().take(ROWS_TRIED));
        let mut changed = known.cloned().map(|mut row| {
            row.extend(cells.iter().copied());
            row
        });
        changed
            .find(|row| facts.iter().chain(constraints.clone()).all(|fact| smt::holds(fact, variables, row)))
    }

    /// A valid row in which the `free` ranges have picked values where they can, and else their least.
    fn completed_row(&mut self, mut facts: Vec<Formula>, free: &[usize]) -> Result<Option<Row>, Stop> {
        if self.row(&facts)?.is_none() {
            return Ok(None);
        }
        let (mut lacking, mut row) = (Vec::new(), None);
        self.keep_picked(&mut facts, free, &mut lacking, &mut row)?;
        if lacking.is_empty() && row.is_some() {
            return Ok(row);
        }
        for range in lacking {
            let Some(step) = self.extreme(&facts, range, false)? else { return Ok(None) };
            facts.push(self.is(self.ranges[range].0, step));
        }
        self.row(&facts)
    }

    /// Adds to the facts, from the first range on, that it has a picked value. If it cannot, it is `lacking`.
    fn keep_picked(
        &mut self,
        facts: &mut Vec<Formula>,
        ranges: &[usize],
        lacking: &mut Vec<usize>,
        row: &mut Option<Row>,
    ) -> Result<(), Stop> {
        let given = facts.len();
        facts.extend(ranges.iter().map(|&range| self.is_picked(range)));
        if let Some(found) = self.row(facts)? {
            *row = Some(found);
            return Ok(());
        }
        facts.truncate(given);
        if ranges.len() <= 1 {
            lacking.extend(ranges);
            return Ok(());
        }
        let (first, second) = ranges.split_at(ranges.len() / 2);
        self.keep_picked(facts, first, lacking, row)?;
        self.keep_picked(facts, second, lacking, row)
    }

    /// The first step from this one of the grid on, going up or down, that a valid row holds.
    fn first(&mut self, range: usize, from: i128, upwards: bool) -> Result<Option<i128>, Stop> {
        let column = self.ranges[range].0;
        if self.changed_row(&[(column, from)], &[]).is_some() || self.row(&[self.is(column, from)])?.is_some()
        {
            return Ok(Some(from));
        }
        let beyond = self.compared(column, if upwards { Relation::Gt } else { Relation::Lt }, from);
        self.extreme(&[beyond], range, !upwards)
    }

    /// The least or greatest step of a range in a valid row that has these facts.
    fn extreme(&mut self, facts: &[Formula], range: usize, greatest: bool) -> Result<Option<i128>, Stop> {
        self.solver.extreme(facts, self.ranges[range].0, greatest)
    }

    fn row(&mut self, facts: &[Formula]) -> Result<Option<Row>, Stop> {
        Ok(self.solver.solve(facts)?.into_row())
    }

    fn is_picked(&self, range: usize) -> Formula {
        let (column, picks) = &self.ranges[range];
        any(picks.steps.keys().map(|&step| self.is(*column, step)))
    }

    fn is(&self, column: usize, number: i128) -> Formula {
        self.compared(column, Relation::Eq, number)
    }

    /// Compares the step of a range, or the level of a listed value.
    fn compared(&self, column: usize, relation: Relation, number: i128) -> Formula {
        match self.question.variables[column] {
            Variable::Listed(count) => Formula::In {
                column,
                allowed: (0..count as i128).map(|level| relation.holds(level, number)).collect(),
            },
            Variable::Range(low, high) => Formula::Compare(
                relation,
                Term::Lookup { column, values: vec![low, high] },
                Term::Const(number),
            ),
        }
    }
}

/// The comparison as it would be with `by` added to a range.
fn shifted(comparison: &Formula, column: usize, by: i128) -> Formula {
    fn shift(term: &Term, moved: usize, by: i128) -> Term {
        match term {
            Term::Lookup { column, .. } if *column == moved => {
                Term::Binary(Arithmetic::Add, term.clone().into(), Term::Const(by).into())
            }
            Term::Binary(operator, left, right) => {
                Term::Binary(*operator, shift(left, moved, by).into(), shift(right, moved, by).into())
            }
            _ => term.clone(),
        }
    }
    match comparison {
        Formula::Compare(relation, left, right) => {
            Formula::Compare(*relation, shift(left, column, by), shift(right, column, by))
        }
        _ => comparison.clone(),
    }
}

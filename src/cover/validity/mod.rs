//! Which partial rows the constraints allow.
//!
//! Columns that constraints link form a group. Each group becomes a decision diagram, or a SAT instance
//! where the diagram would be too large.
//!
//! Invariant: every answer is exact and depends on the question alone, unless [`Validity::stopped`] says so.

mod builder;
mod circuit;
mod diagram;
mod order;
mod projection;
mod sat;
mod sum;
#[cfg(test)]
pub mod tests;

use petgraph::unionfind::UnionFind;

use super::{FREE, Formula, Level};
use crate::budget::{Budget, Stop};
use diagram::Diagram;
pub use projection::Projections;
use sat::Sat;

/// Columns that constraints link, directly or through a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GroupId(u32);

pub struct Validity {
    sizes: Vec<usize>,
    group_of: Vec<Option<GroupId>>,
    groups: Vec<Linked>,
    /// For each column in a group, the values that some valid row holds.
    alive: Vec<Vec<bool>>,
    satisfiable: bool,
}

struct Linked {
    columns: Vec<usize>,
    engine: Engine,
}

enum Engine {
    Diagram(Diagram),
    Sat(Box<Sat>),
}

/// A formula that must come out as `wanted`.
struct Rule<'a> {
    formula: &'a Formula,
    wanted: bool,
    columns: Vec<usize>,
}

impl Validity {
    pub fn new(sizes: &[usize], constraints: &[Formula], budget: &Budget) -> Result<Self, Stop> {
        Self::with_node_limit(sizes, constraints, builder::MAX_STEPS, budget)
    }

    fn with_node_limit(
        sizes: &[usize],
        constraints: &[Formula],
        max_steps: usize,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut rules = Vec::new();
        constraints.iter().for_each(|formula| split(formula, true, &mut rules));
        let (constant, rules): (Vec<_>, Vec<_>) = rules.into_iter().partition(|rule| rule.columns.is_empty());
        let mut validity = Self {
            sizes: sizes.to_vec(),
            group_of: vec![None; sizes.len()],
            groups: Vec::new(),
            alive: vec![Vec::new(); sizes.len()],
            satisfiable: constant.iter().all(|rule| rule.formula.holds(&[]) == rule.wanted),
        };
        let blank = vec![FREE; sizes.len()];
        for (columns, rules) in link(sizes.len(), rules) {
            let engine = match builder::build(sizes, &columns, &rules, max_steps, budget)? {
                Some(diagram) => Engine::Diagram(diagram),
                None => Engine::Sat(Box::new(Sat::new(sizes, &columns, &rules, budget)?)),
            };
            validity.satisfiable &= engine.allows(&blank);
            for &column in &columns {
                validity.group_of[column] = Some(GroupId(validity.groups.len() as u32));
                validity.alive[column] = vec![false; sizes[column]];
                engine.allowed_values(&blank, column, &mut validity.alive[column]);
            }
            validity.groups.push(Linked { columns, engine });
        }
        validity.stopped().map_or(Ok(validity), Err)
    }

    /// Whether any row is valid.
    pub fn is_satisfiable(&self) -> bool {
        self.satisfiable
    }

    /// Whether there is nothing to check.
    pub fn is_trivial(&self) -> bool {
        self.satisfiable && self.groups.is_empty()
    }

    /// Set once the budget has cut a question short. That question was answered with "no", so work
    /// that relied on it has only valid rows, but may have skipped valid tuples.
    pub fn stopped(&self) -> Option<Stop> {
        self.groups.iter().find_map(|group| match &group.engine {
            Engine::Diagram(_) => None,
            Engine::Sat(sat) => sat.stopped(),
        })
    }

    /// `None` for a column that no constraint names.
    pub fn group_of(&self, column: usize) -> Option<GroupId> {
        self.group_of[column]
    }

    /// Ascending.
    pub fn columns_of(&self, group: GroupId) -> &[usize] {
        &self.groups[group.0 as usize].columns
    }

    /// Whether some valid row holds this value.
    pub fn is_alive(&self, column: usize, value: Level) -> bool {
        self.satisfiable && self.alive[column].get(usize::from(value)).is_none_or(|&alive| alive)
    }

    /// Whether the `FREE` cells can be filled so that the row is valid.
    pub fn allows(&self, row: &[Level]) -> bool {
        self.satisfiable && self.groups.iter().all(|group| group.engine.allows(row))
    }

    /// Like [`Self::allows`], but looks only at the group of `column`: enough after a change to that cell.
    pub fn allows_at(&self, row: &[Level], column: usize) -> bool {
        self.engine_of(column).is_none_or(|engine| engine.allows(row))
    }

    /// Sets `allowed[value]` to what [`Self::allows_at`] would say with that value in `row[column]`.
    pub fn allowed_values(&self, row: &[Level], column: usize, allowed: &mut [bool]) {
        let allowed = &mut allowed[..self.sizes[column]];
        match self.engine_of(column) {
            Some(engine) => engine.allowed_values(row, column, allowed),
            None => allowed.fill(true),
        }
    }

    /// Fills the `FREE` cells so that the row is valid and as few of them as possible differ from
    /// `preferred`, which has no `FREE` cell. If it cannot, it returns false and the row is of no use.
    pub fn complete(&self, row: &mut [Level], preferred: &[Level]) -> bool {
        let mut groups = (0..self.groups.len() as u32).map(GroupId);
        let done = self.satisfiable && groups.all(|group| self.complete_group(group, row, preferred));
        for (cell, &value) in row.iter_mut().zip(preferred).filter(|(cell, _)| **cell == FREE) {
            *cell = value;
        }
        done
    }

    /// Like [`Self::complete`], for the cells of one group.
    pub fn complete_group(&self, group: GroupId, row: &mut [Level], preferred: &[Level]) -> bool {
        let Linked { columns, engine } = &self.groups[group.0 as usize];
        let done = match engine {
            Engine::Diagram(diagram) => diagram.complete(row, preferred),
            Engine::Sat(sat) => sat.complete(row, preferred),
        };
        for &column in columns {
            if row[column] == FREE {
                row[column] = preferred[column];
            }
        }
        done
    }

    /// What one question about the group of `column` costs, in steps of a few nanoseconds.
    pub fn work_at(&self, column: usize) -> u64 {
        self.group_of[column].map_or(0, |group| match &self.groups[group.0 as usize] {
            Linked { columns, engine: Engine::Diagram(diagram) } => {
                (4 * columns.len() + diagram.edges.len() / 16) as u64
            }
            Linked { engine: Engine::Sat(sat), .. } => sat.work(),
        })
    }

    fn engine_of(&self, column: usize) -> Option<&Engine> {
        self.group_of[column].map(|group| &self.groups[group.0 as usize].engine)
    }
}

impl Engine {
    fn allows(&self, row: &[Level]) -> bool {
        match self {
            Self::Diagram(diagram) => diagram.allows(row),
            Self::Sat(sat) => sat.allows(row),
        }
    }

    fn allowed_values(&self, row: &[Level], column: usize, allowed: &mut [bool]) {
        match self {
            Self::Diagram(diagram) => diagram.allowed_values(row, column, allowed),
            Self::Sat(sat) => sat.allowed_values(row, column, allowed),
        }
    }
}

/// Takes conjunctions apart, so that their parts can fall into different groups.
fn split<'a>(formula: &'a Formula, wanted: bool, rules: &mut Vec<Rule<'a>>) {
    match (formula, wanted) {
        (Formula::Not(inner), _) => split(inner, !wanted, rules),
        (Formula::And(parts), true) | (Formula::Or(parts), false) => {
            parts.iter().for_each(|part| split(part, wanted, rules));
        }
        _ => rules.push(Rule { formula, wanted, columns: formula.columns() }),
    }
}

/// The columns and the rules of each group.
fn link(width: usize, rules: Vec<Rule<'_>>) -> Vec<(Vec<usize>, Vec<Rule<'_>>)> {
    let mut sets = UnionFind::new(width);
    for pair in rules.iter().flat_map(|rule| rule.columns.windows(2)) {
        sets.union(pair[0], pair[1]);
    }
    let mut groups: Vec<(Vec<usize>, Vec<Rule>)> = (0..width).map(|_| Default::default()).collect();
    for column in 0..width {
        groups[sets.find_mut(column)].0.push(column);
    }
    for rule in rules {
        groups[sets.find_mut(rule.columns[0])].1.push(rule);
    }
    groups.retain(|(_, rules)| !rules.is_empty());
    groups
}

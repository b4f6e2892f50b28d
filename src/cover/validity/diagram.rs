//! Answers questions about one group from its multi-valued decision diagram.
//!
//! Invariant: the diagram is reduced, so every node but `NEVER` has a path to `ALWAYS`.

use std::cell::RefCell;

use crate::budget::Reservation;
use crate::cover::{FREE, Level};

pub const NEVER: u32 = 0;
pub const ALWAYS: u32 = 1;
const NO_WAY: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
pub struct Node {
    pub column: u32,
    /// The place of the column in the order. Terminals lie below all columns.
    pub depth: u32,
    /// `edges[by_value..distinct]` holds the child of each value.
    pub by_value: u32,
    /// `edges[distinct..end]` holds each child but `NEVER` once.
    pub distinct: u32,
    pub end: u32,
    /// `sets[sets.0..sets.1]` holds those children again, as bits.
    pub sets: (u32, u32),
}

pub struct Diagram {
    pub nodes: Vec<Node>,
    pub edges: Vec<u32>,
    /// A word of a set of nodes, with its index. Nodes are numbered by depth, so siblings share words.
    pub sets: Vec<(u32, u64)>,
    pub root: u32,
    /// Each column with its depth, by ascending column.
    pub depths: Vec<(usize, u32)>,
    pub _memory: Reservation,
}

/// What one question has found out about each node. Starting a new round forgets it all.
#[derive(Default)]
struct Notes {
    round: u64,
    entries: Vec<(u64, u32)>,
    /// The nodes that need no second look, so that a parent can pass over 64 of them at once.
    closed: Vec<u64>,
}

thread_local! {
    static NOTES: RefCell<Notes> = RefCell::default();
}

impl Notes {
    fn get(&self, node: u32) -> Option<u32> {
        let (round, note) = self.entries[node as usize];
        (round == self.round).then_some(note)
    }

    fn set(&mut self, node: u32, note: u32) {
        self.entries[node as usize] = (self.round, note);
    }

    fn is_closed(&self, node: u32) -> bool {
        self.closed[node as usize / 64] >> (node % 64) & 1 == 1
    }

    fn close(&mut self, node: u32) {
        self.closed[node as usize / 64] |= 1 << (node % 64);
    }
}

impl Diagram {
    pub fn allows(&self, row: &[Level]) -> bool {
        let mut at = self.root;
        // Most questions are settled by the first path tried, which needs no notes.
        let mut first_choice = None;
        while at > ALWAYS {
            let node = self.nodes[at as usize];
            let value = row[node.column as usize];
            let edge = if value == FREE {
                first_choice = first_choice.or(Some(at));
                node.distinct
            } else {
                node.by_value + u32::from(value)
            };
            at = self.edges[edge as usize];
        }
        at == ALWAYS || first_choice.is_some_and(|at| self.with_notes(|notes| self.leads_on(at, row, notes)))
    }

    pub fn allowed_values(&self, row: &[Level], column: usize, allowed: &mut [bool]) {
        let depth = self.depths[self.depths.partition_point(|&(other, _)| other < column)].1;
        allowed.fill(false);
        self.with_notes(|notes| self.collect(self.root, depth, row, allowed, notes));
    }

    /// Leaves `FREE` the cells whose value does not matter.
    pub fn complete(&self, row: &mut [Level], preferred: &[Level]) -> bool {
        self.with_notes(|notes| {
            let mut changes = self.changes(self.root, row, preferred, notes);
            if changes == NO_WAY {
                return false;
            }
            let mut at = self.root;
            while at > ALWAYS {
                let node = self.nodes[at as usize];
                let (column, children) = (node.column as usize, self.by_value(node));
                if row[column] == FREE {
                    let first = usize::from(preferred[column]);
                    let fits = |&value: &usize| {
                        let rest = self.changes(children[value], row, preferred, notes);
                        rest.saturating_add(u32::from(value != first)) == changes
                    };
                    let value = (first..children.len()).chain(0..first).find(fits).unwrap_or(first);
                    changes -= u32::from(value != first);
                    row[column] = value as Level;
                }
                at = children[usize::from(row[column])];
            }
            true
        })
    }

    fn with_notes<T>(&self, ask: impl FnOnce(&mut Notes) -> T) -> T {
        NOTES.with_borrow_mut(|notes| {
            notes.round += 1;
            if notes.entries.len() < self.nodes.len() {
                notes.entries.resize(self.nodes.len(), (0, 0));
            }
            notes.closed.clear();
            notes.closed.resize(self.nodes.len().div_ceil(64), 0);
            notes.close(NEVER);
            ask(notes)
        })
    }

    fn by_value(&self, node: Node) -> &[u32] {
        &self.edges[node.by_value as usize..node.distinct as usize]
    }

    /// The children that the row leaves open.
    fn open(&self, node: Node, row: &[Level]) -> &[u32] {
        match row[node.column as usize] {
            FREE => &self.edges[node.distinct as usize..node.end as usize],
            value => &self.edges[node.by_value as usize + usize::from(value)..][..1],
        }
    }

    /// Whether `test` holds for a child that the row leaves open and that is not closed.
    #[inline]
    fn any_child(
        &self,
        node: Node,
        row: &[Level],
        notes: &mut Notes,
        mut test: impl FnMut(u32, &mut Notes) -> bool,
    ) -> bool {
        let value = row[node.column as usize];
        if value != FREE {
            let child = self.edges[node.by_value as usize + usize::from(value)];
            return !notes.is_closed(child) && test(child, notes);
        }
        for &(word, mut children) in &self.sets[node.sets.0 as usize..node.sets.1 as usize] {
            loop {
                children &= !notes.closed[word as usize];
                if children == 0 {
                    break;
                }
                if test(64 * word + children.trailing_zeros(), notes) {
                    return true;
                }
                children &= children - 1;
            }
        }
        false
    }

    fn leads_on(&self, at: u32, row: &[Level], notes: &mut Notes) -> bool {
        if notes.is_closed(at) {
            return false;
        }
        if at == ALWAYS || notes.get(at).is_some() {
            return true;
        }
        let found = self
            .any_child(self.nodes[at as usize], row, notes, |child, notes| self.leads_on(child, row, notes));
        if found {
            notes.set(at, 0)
        } else {
            notes.close(at)
        }
        found
    }

    /// Adds the values at `depth` that lie on a path through `at`. True once all values are allowed.
    fn collect(&self, at: u32, depth: u32, row: &[Level], allowed: &mut [bool], notes: &mut Notes) -> bool {
        let node = self.nodes[at as usize];
        if node.depth > depth {
            let all = self.leads_on(at, row, notes);
            if all {
                allowed.fill(true);
            }
            return all;
        }
        notes.close(at);
        if node.depth < depth {
            return self
                .any_child(node, row, notes, |child, notes| self.collect(child, depth, row, allowed, notes));
        }
        let mut all = true;
        for (allowed, &child) in allowed.iter_mut().zip(self.by_value(node)) {
            *allowed = *allowed || self.leads_on(child, row, notes);
            all &= *allowed;
        }
        all
    }

    /// The fewest `FREE` cells from `at` down that must differ from `preferred`.
    fn changes(&self, at: u32, row: &[Level], preferred: &[Level], notes: &mut Notes) -> u32 {
        if at <= ALWAYS {
            return if at == ALWAYS { 0 } else { NO_WAY };
        }
        if let Some(note) = notes.get(at) {
            return note;
        }
        let node = self.nodes[at as usize];
        let cell = row[node.column as usize];
        let first = if cell == FREE { preferred[node.column as usize] } else { cell };
        let mut best = self.changes(self.by_value(node)[usize::from(first)], row, preferred, notes);
        for &child in self.open(node, row) {
            if best <= 1 {
                break;
            }
            best = best.min(self.changes(child, row, preferred, notes).saturating_add(1));
        }
        notes.set(at, best);
        best
    }
}

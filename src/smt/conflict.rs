//! Finds a smallest set of formulas that cannot all hold.
//!
//! A conflict must hold one formula of every set whose removal ends all conflicts. So the smallest set
//! that meets all such sets found so far is either a smallest conflict, or shows the way to a further set.

use z3::ast::Bool;

use super::{Answer, Session, Solver, Theory, Variable};
use crate::budget::Stop;
use crate::cover::Formula;

/// Beyond these, a conflict from which nothing can be left out has to do.
const MAX_QUESTIONS: usize = 20_000;
const MAX_BRANCHES: usize = 2_000_000;

impl Session {
    /// Indices of formulas, ascending. `None` if they can all hold, or if that is too hard to tell.
    pub fn smallest_conflict(
        &self,
        variables: &[Variable],
        formulas: &[Formula],
    ) -> Result<Option<Vec<usize>>, Stop> {
        let solver =
            self.solver(variables, &Vec::from_iter(0..variables.len()), Theory::fitting(formulas, variables));
        let switches: Vec<Bool> = formulas.iter().map(|_| Bool::fresh_const("holds")).collect();
        for (switch, formula) in switches.iter().zip(formulas) {
            solver.z3.assert(switch.implies(solver.encoder.formula(formula)));
        }
        let mut search = Search { solver, switches, questions: 0 };
        let all = Vec::from_iter(0..formulas.len());
        if !search.conflicts(&all)? {
            return Ok(None);
        }
        let mut irreducible = Vec::new();
        search.reduce(&mut irreducible, &all)?;
        irreducible.sort_unstable();
        Ok(Some(search.smaller_than(irreducible.len())?.unwrap_or(irreducible)))
    }
}

struct Search<'a> {
    solver: Solver<'a>,
    switches: Vec<Bool>,
    questions: usize,
}

impl Search<'_> {
    fn conflicts(&mut self, chosen: &[usize]) -> Result<bool, Stop> {
        self.questions += 1;
        let assumptions: Vec<Bool> = chosen.iter().map(|&index| self.switches[index].clone()).collect();
        Ok(self.solver.check(&assumptions)? == Answer::Impossible)
    }

    /// Adds to `needed` as few of the `candidates` as make it conflict. With all of them it does.
    fn reduce(&mut self, needed: &mut Vec<usize>, mut candidates: &[usize]) -> Result<(), Stop> {
        while !candidates.is_empty() && !self.conflicts(needed)? {
            let (mut too_few, mut enough) = (0, candidates.len());
            while enough - too_few > 1 {
                let middle = too_few.midpoint(enough);
                *(if self.conflicts(&[needed, &candidates[..middle]].concat())? {
                    &mut enough
                } else {
                    &mut too_few
                }) = middle;
            }
            needed.push(candidates[too_few]);
            candidates = &candidates[..too_few];
        }
        Ok(())
    }

    fn smaller_than(&mut self, size: usize) -> Result<Option<Vec<usize>>, Stop> {
        let (mut corrections, mut branches, mut tried_size) = (Vec::new(), 0, 0);
        while tried_size < size
            && self.questions < MAX_QUESTIONS
            && branches < MAX_BRANCHES
            && !self.solver.gave_up()
        {
            let mut chosen = Vec::new();
            if !meet_all(&corrections, &mut chosen, tried_size, &mut branches) {
                tried_size += 1;
            } else if self.conflicts(&chosen)? {
                chosen.sort_unstable();
                return Ok(Some(chosen));
            } else {
                let others = Vec::from_iter((0..self.switches.len()).filter(|index| !chosen.contains(index)));
                let mut correction = Vec::new();
                self.grow(&mut chosen, &others, &mut correction)?;
                corrections.push(correction);
            }
        }
        Ok(None)
    }

    /// Adds the `candidates` to `holding` as long as it has no conflict, and the others to `left_out`.
    fn grow(
        &mut self,
        holding: &mut Vec<usize>,
        candidates: &[usize],
        left_out: &mut Vec<usize>,
    ) -> Result<(), Stop> {
        if !self.conflicts(&[holding, candidates].concat())? {
            holding.extend(candidates);
        } else if candidates.len() <= 1 {
            left_out.extend(candidates);
        } else {
            let (first, second) = candidates.split_at(candidates.len() / 2);
            self.grow(holding, first, left_out)?;
            self.grow(holding, second, left_out)?;
        }
        Ok(())
    }
}

/// Extends `chosen` to at most `size` members, so that it has one of each set.
fn meet_all(sets: &[Vec<usize>], chosen: &mut Vec<usize>, size: usize, branches: &mut usize) -> bool {
    *branches += 1;
    let missed = sets.iter().filter(|set| !set.iter().any(|member| chosen.contains(member)));
    let Some(set) = missed.min_by_key(|set| set.len()) else { return true };
    chosen.len() < size
        && *branches < MAX_BRANCHES
        && set.iter().any(|&member| {
            chosen.push(member);
            let met = meet_all(sets, chosen, size, branches);
            chosen.truncate(chosen.len() - usize::from(!met));
            met
        })
}

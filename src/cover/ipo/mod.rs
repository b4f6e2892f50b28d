//! The in-parameter-order generators and base choice: a problem goes in, a covering array comes out.
//!
//! Invariants: every row of a result is full and valid, also when the budget ended the work. The rows
//! depend on the problem alone, never on the CPU or the thread count.

mod base_choice;
mod bounds;
mod count;
mod cpu;
mod doubling;
mod engine;
mod estimate;
mod estimated;
mod finish;
mod horizontal;
mod indexed;
mod meter;
mod plan;
mod rows;
mod sliced;
mod table;
#[cfg(test)]
mod tests;
mod vertical;

use super::validity::Validity;
use super::{Array, Level, Problem};
use crate::budget::{Budget, Reservation, Stop};
use cpu::Cpu;
use engine::Engine;
pub use estimate::{estimate_memory, strength_that_fits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// Rows in order each take the value that covers most.
    Ipog,
    /// The best pair of a row and a value goes first.
    IpogF,
    /// Like `IpogF`, on estimated gains.
    IpogF2,
    /// Covers half of the columns and doubles them.
    IpogD,
    /// One base row, then each other value in turn. Ignores strengths.
    BaseChoice,
}

#[derive(Debug)]
pub struct Built {
    /// Opens with the seeds. Empty if no row is valid. A seed keeps its `FREE` cells only if the budget
    /// ended before a solver could fill them.
    pub array: Array,
    /// Why the array may lack tuples.
    pub stop: Option<Stop>,
    /// The nearest valid row, which base choice used because the constraints forbid the base row.
    pub replaced_base: Option<Vec<Level>>,
    /// Keeps the memory of `array` booked.
    pub booking: Option<Reservation>,
}

/// `validity` must have been made from the sizes and constraints of `problem`.
pub fn build(problem: &Problem, validity: &Validity, variant: Variant, budget: &Budget) -> Built {
    build_on(Cpu::best(), problem, validity, variant, budget)
}

fn build_on(cpu: Cpu, problem: &Problem, validity: &Validity, variant: Variant, budget: &Budget) -> Built {
    if !validity.is_satisfiable() {
        let array = Array::new(problem.sizes.len());
        return Built { array, stop: None, replaced_base: None, booking: None };
    }
    let mut engine = Engine::new(cpu, problem, validity, budget);
    let outcome = match variant {
        Variant::Ipog => engine.grow(horizontal::in_order),
        Variant::IpogF => engine.grow(horizontal::best_first),
        Variant::IpogF2 => engine.grow(estimated::best_first),
        Variant::IpogD => doubling::grow(&mut engine),
        Variant::BaseChoice => return base_choice::build(problem, validity, budget),
    };
    let mut built = finish::finish(engine, outcome.err());
    if variant == Variant::IpogD && !validity.is_trivial() {
        doubling::drop_repeats(&mut built.array, problem.seeds.len(), budget);
    }
    built
}

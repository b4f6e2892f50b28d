//! Runs a program's tests, up to 64 at a time: each slot is a row with one lane for each test.
//!
//! Invariant: a test's outcome does not depend on the tests beside it, the thread count or the CPU.

mod decode;
mod drift;
mod driver;
mod flow;
mod follow;
mod inputs;
mod machine;
mod observe;
mod plan;
mod rows;
mod state;
#[cfg(test)]
mod tests;

pub use driver::{run, run_within};
pub use follow::{Follower, Guide};
pub use observe::{Pattern, Seen};
pub use plan::{Failure, Outcome, Plan};

/// A set of lanes, one bit each.
type Lanes = u64;

/// The lanes of a set, ascending.
fn each(mut lanes: Lanes) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

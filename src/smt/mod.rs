//! Questions for Z3. No other module names the `z3` crate.
//!
//! Invariants: effort is counted in Z3's own steps, so a question has the same answer on any machine;
//! the budget can still end it at once. Only calls that Z3 4.8.12 has are made.

mod conflict;
mod encode;
mod number;
pub mod program;
mod solver;
#[cfg(test)]
mod tests;
mod variable;

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

pub use number::Theory;
pub use solver::{Answer, Solver};
pub use variable::{Row, Variable, bit_of, comparisons, holds};

use crate::budget::Budget;

/// Z3 recurses over deep terms.
const STACK_BYTES: usize = 64 << 20;

/// How long an ended budget may go unnoticed.
const WATCH_INTERVAL: Duration = Duration::from_millis(20);

/// A Z3 context. Starting one costs more than most whole suites, so ask all questions in one.
pub struct Session {
    budget: Budget,
}

/// Runs `work` with a context of its own, so that earlier questions cannot change its answers.
pub fn session<T: Send>(budget: &Budget, work: impl FnOnce(&Session) -> T + Send) -> T {
    // The bindings keep one context for each thread.
    let mut work = Some(work);
    let mut run = || work.take().map(|work| watched(budget, work));
    let result = std::thread::scope(|scope| {
        let worker =
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &mut run).ok()?;
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    result.or_else(run).expect("the work runs on this thread if no other could be started")
}

/// Interrupts Z3 when the budget ends.
fn watched<T>(budget: &Budget, work: impl FnOnce(&Session) -> T) -> T {
    let context = z3::Context::thread_local();
    let handle = context.handle();
    std::thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        let watch = move || {
            while done.recv_timeout(WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if budget.check().is_err() {
                    handle.interrupt();
                }
            }
        };
        // Without a watcher, each question still ends at its limit of steps.
        drop(std::thread::Builder::new().spawn_scoped(scope, watch));
        work(&Session { budget: budget.clone() })
    })
}

/// That of the library in use, such as `4.8.12.0`.
pub fn version() -> String {
    z3::full_version().trim_start_matches("Z3 ").to_owned()
}

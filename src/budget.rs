//! The time and memory that a job may use, its cancellation, and how far it has got.
//!
//! Work polls the budget and stops by itself, so that it can still hand back a valid partial result.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Why work ended before it was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Stop {
    TimeLimit,
    MemoryLimit,
    Interrupted,
}

/// What a job is doing, for a progress bar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub stage: &'static str,
    pub done: u64,
    pub total: u64,
}

/// Clones share one account of memory, one interrupt flag and one progress record.
#[derive(Clone, Debug)]
pub struct Budget {
    deadline: Option<Instant>,
    shared: Arc<Shared>,
}

#[derive(Debug, Default)]
struct Shared {
    free_bytes: AtomicU64,
    interrupted: AtomicBool,
    progress: Mutex<Progress>,
}

impl Budget {
    /// A budget whose clock starts now.
    pub fn new(time: Duration, memory_bytes: u64) -> Self {
        let shared = Shared { free_bytes: memory_bytes.into(), ..Shared::default() };
        Self { deadline: Instant::now().checked_add(time), shared: Arc::new(shared) }
    }

    pub fn unlimited() -> Self {
        Self::new(Duration::MAX, u64::MAX)
    }

    /// The same budget, ending `time` from now at the latest.
    pub fn within(&self, time: Duration) -> Self {
        let deadline = [self.deadline, Instant::now().checked_add(time)].into_iter().flatten().min();
        Self { deadline, shared: Arc::clone(&self.shared) }
    }

    /// Reads the clock, so call it about once a millisecond and not in an innermost loop.
    pub fn check(&self) -> Result<(), Stop> {
        if self.shared.interrupted.load(Relaxed) {
            Err(Stop::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::TimeLimit)
        } else {
            Ok(())
        }
    }

    pub fn time_left(&self) -> Duration {
        self.deadline.map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn interrupt(&self) {
        self.shared.interrupted.store(true, Relaxed);
    }

    pub fn free_bytes(&self) -> u64 {
        self.shared.free_bytes.load(Relaxed)
    }

    /// Books memory before it is allocated. Dropping the reservation gives it back.
    pub fn reserve(&self, bytes: u64) -> Result<Reservation, Stop> {
        let mut reservation = Reservation { bytes: 0, shared: Arc::clone(&self.shared) };
        reservation.resize(bytes)?;
        Ok(reservation)
    }

    pub fn report(&self, stage: &'static str, done: u64, total: u64) {
        *self.shared.progress.lock().unwrap_or_else(PoisonError::into_inner) =
            Progress { stage, done, total };
    }

    pub fn progress(&self) -> Progress {
        *self.shared.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Memory booked against a [`Budget`].
#[derive(Debug)]
#[must_use = "the memory is given back when this is dropped"]
pub struct Reservation {
    bytes: u64,
    shared: Arc<Shared>,
}

impl Reservation {
    /// Changes the amount booked. On failure the old amount stays.
    pub fn resize(&mut self, bytes: u64) -> Result<(), Stop> {
        let rebook = |free: u64| free.saturating_add(self.bytes).checked_sub(bytes);
        self.shared.free_bytes.fetch_update(Relaxed, Relaxed, rebook).map_err(|_| Stop::MemoryLimit)?;
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.shared.free_bytes.fetch_add(self.bytes, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_is_booked_until_the_reservation_is_dropped() {
        let budget = Budget::new(Duration::MAX, 100);
        let mut first = budget.reserve(60).unwrap();
        assert_eq!(budget.reserve(41).unwrap_err(), Stop::MemoryLimit);
        assert_eq!(first.resize(101), Err(Stop::MemoryLimit));
        assert_eq!(budget.free_bytes(), 40);
        drop(first);
        assert_eq!(budget.free_bytes(), 100);
    }

    #[test]
    fn a_shorter_budget_ends_alone_but_shares_the_interrupt() {
        let budget = Budget::unlimited();
        let short = budget.within(Duration::ZERO);
        assert_eq!((budget.check(), short.check()), (Ok(()), Err(Stop::TimeLimit)));
        short.interrupt();
        assert_eq!(budget.check(), Err(Stop::Interrupted));
    }
}

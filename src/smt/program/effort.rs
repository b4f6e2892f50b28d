//! How many of Z3's steps a question may take, over all the solvers that work on it.

use std::cell::Cell;

use z3::StatisticsValue;

use crate::budget::Budget;

/// For one question, unless the caller allows another number. Some millions are a second.
const USUAL_STEPS: u64 = 24_000_000;

/// For one call of Z3, so that a hard search leaves something for a proof.
const MOST_STEPS_AT_ONCE: u64 = 3_000_000;

pub struct Effort<'a> {
    pub budget: &'a Budget,
    pub allowance: u64,
    /// Z3's own count when it was last read. It runs on through a session.
    counted: Cell<Option<u64>>,
    spent: Cell<u64>,
    spent_before_question: Cell<u64>,
}

impl<'a> Effort<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        let (counted, spent, spent_before_question) = Default::default();
        Self { budget, allowance: USUAL_STEPS, counted, spent, spent_before_question }
    }

    pub fn start_question(&self) {
        self.spent_before_question.set(self.spent());
    }

    /// On all questions.
    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub fn is_used_up(&self) -> bool {
        self.spent() - self.spent_before_question.get() >= self.allowance
    }

    pub fn steps_at_once(&self) -> u32 {
        (self.allowance / 3).clamp(1, MOST_STEPS_AT_ONCE) as u32
    }

    pub fn charge(&self, steps: u64) {
        self.spent.set(self.spent() + steps);
    }

    /// Charges what Z3 has done since this was last called.
    pub fn read(&self, solver: &z3::Solver) {
        let count = match solver.get_statistics().value("rlimit count") {
            Some(StatisticsValue::UInt(count)) => count.into(),
            Some(StatisticsValue::Double(count)) => count as u64,
            None => return,
        };
        self.charge(self.counted.replace(Some(count)).map_or(0, |before| count.saturating_sub(before)));
    }
}

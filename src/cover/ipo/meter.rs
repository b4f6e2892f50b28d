//! Counts work, so that inner loops can obey the budget without reading the clock each time.

use crate::budget::{Budget, Stop};

/// Steps between two looks at the budget. A step takes a nanosecond or a few.
const PERIOD: usize = 1 << 18;

/// What one question about the constraints counts as.
pub const QUESTION: usize = 2_000;

pub struct Meter<'a> {
    pub budget: &'a Budget,
    credit: usize,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, credit: 0 }
    }

    #[inline(always)]
    pub fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        if steps < self.credit {
            self.credit -= steps;
            return Ok(());
        }
        self.credit = PERIOD;
        self.budget.check()
    }
}

//! A job of a study: the t-way rows of one POU by one algorithm, timed.

use std::time::Instant;

use itertools::Itertools;

use super::{Job, Step};
use crate::batch::study;
use crate::cli::input::Input;
use crate::generate;
use crate::report::batch::{Attempt, Measured};
use crate::suite::Suite;

impl Job<'_> {
    /// Each strength in turn, with the full limits, until one meets a limit.
    pub fn study(&mut self, mut input: Input) -> Step {
        let options = self.cover_options()?;
        let strengths =
            study::strengths(&self.order.row, &self.child.options).skip(self.order.row.attempts.len());
        for strength in strengths.collect_vec() {
            self.hand_over(false);
            input.space.set_strength(strength);
            self.order.row.attempts.push(Attempt { strength, done: None });
            let job =
                generate::Job { reader: input.reader(), options, given: Suite::default(), for_program: true };
            let (budget, start) = (self.child.limits.budget(), Instant::now());
            let generated = generate::t_way(job, &budget, &mut self.session.diagnostics)?;
            let time_ns = u64::try_from(start.elapsed().as_nanos()).unwrap_or(u64::MAX);
            generated.stop.map_or(Ok(()), Err)?;
            self.draft(&format!(".t{strength}.csv"), |out| generated.suite.write(out))?;
            self.order.row.attempts.pop();
            let done = Some(Measured { rows: generated.suite.len(), time_ns });
            self.order.row.attempts.push(Attempt { strength, done });
        }
        Ok(())
    }
}

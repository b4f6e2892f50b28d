//! Searches for the value that a constant should have, however far off it is.
//!
//! A limit, a preset or a gain acts one way: too small a change leaves a failure as it was, and too large a one
//! breaks something else. So the value is bracketed and then bisected. A code or a mask does not, and is guessed.

use itertools::Itertools;

use super::trial::{Mend, Trial, Tried};
use crate::budget::Stop;
use crate::iec::{Class, Literal, Value};

const MOST_BISECTIONS: usize = 24;
const MOST_GUESSES: usize = 24;

/// Beyond this, not every whole number is an `f64`.
const GREATEST_WHOLE: f64 = (1u64 << 53) as f64;

/// The values of the sampled failing rows, and then the program's own `literals`.
pub fn hints(trial: &Trial<'_>, literals: Vec<Value>) -> Vec<Value> {
    let job = trial.job;
    let of_rows = trial.samples.iter().flat_map(|miss| {
        let row = job.binding.tests[miss.test].steps[miss.step].row;
        miss.output
            .and_then(|output| job.oracle.expected(row, output))
            .into_iter()
            .chain(job.binding.stimulus(row).flatten())
    });
    of_rows.cloned().chain(literals).collect()
}

/// The number in a value of the same sort as `like`.
fn number(value: &Value, like: &Value) -> Option<f64> {
    match (value, like) {
        (&Value::Int(int), Value::Int(_) | Value::Real(_)) => Some(int as f64),
        (&Value::Real(real), Value::Real(_)) => Some(real),
        (&Value::Time(time), Value::Time(_)) => Some(time as f64),
        _ => None,
    }
}

/// The number with the fewest digits in the middle half of a range, as a multiple of `grain` if there is one.
fn round_between(a: f64, b: f64, grain: Option<f64>) -> Option<f64> {
    let (middle, reach) = (a.midpoint(b), (a - b).abs() / 4.0);
    let rounded = (0..7).filter_map(|digits| format!("{middle:.digits$e}").parse::<f64>().ok());
    let near = rounded.chain([middle]).find(|it| (it - middle).abs() <= reach)?;
    Some(grain.map_or(near, |grain| (near / grain).round() * grain))
        .filter(|&it| a.min(b) < it && it < a.max(b))
}

struct Search<'a> {
    literal: &'a Literal,
    attempt: &'a mut dyn FnMut(Value) -> Result<Tried, Stop>,
    tried: Vec<(f64, Tried)>,
}

impl Search<'_> {
    fn value(&self, number: f64) -> Option<Value> {
        let is_whole = number.fract() == 0.0 && number.abs() < GREATEST_WHOLE;
        let fits = |(least, greatest)| (least..=greatest).contains(&(number as i128));
        match self.literal.value {
            Value::Real(_) => number.is_finite().then_some(Value::Real(number)),
            Value::Time(_) => (is_whole && number >= 0.0).then_some(Value::Time(number as i64)),
            _ => (is_whole && self.literal.ty.and_then(|ty| ty.range()).is_none_or(fits))
                .then_some(Value::Int(number as i128)),
        }
    }

    fn is_done(&self) -> bool {
        self.tried.last().is_some_and(|(_, tried)| tried.mend.as_ref().is_some_and(Mend::is_whole))
    }

    fn goes_far_enough(&mut self, number: f64) -> Result<bool, Stop> {
        if let Some((_, tried)) = self.tried.iter().find(|(other, _)| *other == number) {
            return Ok(tried.goes_far_enough);
        }
        let Some(value) = self.value(number).filter(|it| !self.is_done() && *it != self.literal.value) else {
            return Ok(false);
        };
        let tried = (self.attempt)(value)?;
        let far_enough = tried.goes_far_enough;
        self.tried.push((number, tried));
        Ok(far_enough)
    }

    /// Walks away from `short` along `stops`, and bisects the first stretch that ends far enough.
    fn walk(
        &mut self,
        mut short: f64,
        stops: impl Iterator<Item = f64>,
        grain: Option<f64>,
    ) -> Result<(), Stop> {
        for mut past in stops.map(|stop| grain.map_or(stop, |grain| (stop / grain).round() * grain)) {
            if !self.goes_far_enough(past)? {
                short = past;
                continue;
            }
            for _ in 0..MOST_BISECTIONS {
                let Some(middle) = round_between(short, past, grain) else { break };
                *(if self.goes_far_enough(middle)? { &mut past } else { &mut short }) = middle;
            }
            break;
        }
        Ok(())
    }
}

/// All that was tried. It ends with the first whole mend.
pub fn search(
    literal: &Literal,
    cycle: i64,
    hints: &[Value],
    attempt: &mut dyn FnMut(Value) -> Result<Tried, Stop>,
) -> Result<Vec<Tried>, Stop> {
    let Some(own) = number(&literal.value, &literal.value) else { return Ok(Vec::new()) };
    let grain = match literal.value {
        Value::Real(_) => None,
        Value::Time(_) if literal.ty.is_some_and(|ty| ty.class() != Class::Duration) => return Ok(Vec::new()),
        Value::Time(_) => Some(cycle as f64),
        _ => Some(1.0),
    };
    let mut search = Search { literal, attempt, tried: Vec::new() };
    let size = if own == 0.0 { grain.unwrap_or(1.0) } else { own.abs() };
    search.walk(own, [0.5, 1.0, 2.0, 9.0, 99.0, 999.0].into_iter().map(|it| own + it * size), grain)?;
    search.walk(own, [0.5, 0.9, 1.0, 2.0, 11.0, 101.0].into_iter().map(|it| own - it * size), grain)?;

    let mut guesses = hints
        .iter()
        .filter_map(|hint| number(hint, &literal.value))
        .unique_by(|it| it.to_bits())
        .take(MOST_GUESSES)
        .collect_vec();
    if let Value::Int(mask @ 0..) = literal.value {
        let bits = 0..literal.ty.map_or(16, |ty| ty.bits());
        guesses.extend(bits.clone().map(|bit| (mask ^ 1 << bit) as f64));
        if mask.count_ones() == 1 {
            guesses.extend(bits.map(|bit| (1u64 << bit) as f64));
        }
    }
    guesses.into_iter().try_for_each(|guess| search.goes_far_enough(guess).map(drop))?;
    Ok(search.tried.into_iter().map(|(_, tried)| tried).collect())
}

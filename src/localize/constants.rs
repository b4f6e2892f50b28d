//! Searches for the value that a constant should have, however far off it is.
//!
//! A limit, a preset or a gain acts one way: too small a change leaves a failure as it was, and too large a one
//! breaks something else. So the value is bracketed and then bisected. A code or a mask does not, and is guessed.

use itertools::Itertools;

use super::Miss;
use super::trial::{Trial, Tried};
use crate::budget::Stop;
use crate::iec::{Class, Literal, Value};

const MOST_BISECTIONS: usize = 24;
const MOST_GUESSES: usize = 24;

/// A bisection that meets this many [`Side::Both`] is at the wrong constant.
const MOST_CONFLICTS: usize = 4;

/// Beyond this, not every whole number is an `f64`.
const GREATEST_WHOLE: f64 = (1u64 << 53) as f64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Bracket,
    Guess,
}

/// Where a value lies, seen from the constant's own.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Short,
    Past,
    /// It mends some failures and leaves others, yet breaks something.
    Both,
}

fn row(trial: &Trial<'_>, miss: &Miss) -> usize {
    trial.job.binding.tests[miss.test].steps[miss.step].row
}

/// What the sampled failing cells expect.
pub fn expected(trial: &Trial<'_>) -> Vec<Value> {
    let of = |miss: &Miss| trial.job.oracle.expected(row(trial, miss), miss.output?).cloned();
    trial.samples.iter().filter_map(of).collect()
}

/// The inputs of the sampled failing rows, and then the program's own `literals`.
pub fn hints(trial: &Trial<'_>, literals: Vec<Value>) -> Vec<Value> {
    let inputs = trial.samples.iter().flat_map(|miss| trial.job.binding.stimulus(row(trial, miss)).flatten());
    inputs.cloned().chain(literals).collect()
}

/// A REAL as it is written, without the digits that it gains as an `f64`.
fn as_written(real: f64) -> f64 {
    let single = Some(real as f32).filter(|&it| f64::from(it) == real);
    single.and_then(|it| it.to_string().parse().ok()).unwrap_or(real)
}

fn with_digits(number: f64, decimals: usize) -> f64 {
    format!("{number:.decimals$e}").parse().unwrap_or(number)
}

/// The number in a value of the same sort as `like`.
fn number(value: &Value, like: &Value) -> Option<f64> {
    match (value, like) {
        (&Value::Int(int), Value::Int(_) | Value::Real(_)) => Some(int as f64),
        (&Value::Real(real), Value::Real(_)) => Some(as_written(real)),
        (&Value::Time(time), Value::Time(_)) => Some(time as f64),
        _ => None,
    }
}

/// The number with the fewest digits in the middle half of a range, as a multiple of `grain` if there is one.
fn round_between(a: f64, b: f64, grain: Option<f64>) -> Option<f64> {
    let (middle, reach) = (a.midpoint(b), (a - b).abs() / 4.0);
    let rounded = (0..7).map(|decimals| with_digits(middle, decimals));
    let near = rounded.chain(grain.map(|_| middle)).find(|it| (it - middle).abs() <= reach)?;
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
        self.tried.last().is_some_and(|(_, tried)| tried.settles)
    }

    fn side(&mut self, number: f64) -> Result<Side, Stop> {
        let side = |tried: &Tried| match &tried.mend {
            _ if tried.goes_far_enough => Side::Past,
            Some(mend) if mend.broken > 0 => Side::Both,
            _ => Side::Short,
        };
        if let Some((_, tried)) = self.tried.iter().find(|(other, _)| *other == number) {
            return Ok(side(tried));
        }
        let Some(value) = self.value(number).filter(|it| !self.is_done() && *it != self.literal.value) else {
            return Ok(Side::Short);
        };
        let tried = (self.attempt)(value)?;
        let found = side(&tried);
        self.tried.push((number, tried));
        Ok(found)
    }

    /// Walks away from `short` along `stops`, and bisects the first stretch that ends past the right value.
    /// [`Side::Both`] is taken for `doubt`.
    fn walk(&mut self, mut short: f64, stops: [f64; 6], grain: Option<f64>, doubt: Side) -> Result<(), Stop> {
        let is_past = |side| side == Side::Past || side == Side::Both && doubt == Side::Past;
        for mut past in stops.map(|it| grain.map_or(with_digits(it, 6), |grain| (it / grain).round() * grain))
        {
            if !is_past(self.side(past)?) {
                short = past;
                continue;
            }
            let mut conflicts = 0;
            for _ in 0..MOST_BISECTIONS {
                let middle = round_between(short, past, grain).filter(|_| conflicts < MOST_CONFLICTS);
                let Some(middle) = middle else { break };
                let side = self.side(middle)?;
                conflicts += usize::from(side == Side::Both);
                *(if is_past(side) { &mut past } else { &mut short }) = middle;
            }
            break;
        }
        Ok(())
    }

    fn bracket(&mut self, own: f64, grain: Option<f64>) -> Result<(), Stop> {
        let size = if own == 0.0 { grain.unwrap_or(1.0) } else { own.abs() };
        let up = [0.5, 1.0, 2.0, 9.0, 99.0, 999.0].map(|it| own + it * size);
        let down = [0.5, 0.9, 1.0, 2.0, 11.0, 101.0].map(|it| own - it * size);
        [up, down].into_iter().try_for_each(|stops| self.walk(own, stops, grain, Side::Short))?;
        // With latches and timers, a value that goes too far can bring a failure back.
        if self.tried.iter().flat_map(|(_, tried)| &tried.mend).any(|mend| mend.mended.len() > mend.broken) {
            [up, down].into_iter().try_for_each(|stops| self.walk(own, stops, grain, Side::Past))?;
        }
        Ok(())
    }
}

/// All that was tried, `hints` first. It ends with the first value that settles the wanted failures.
pub fn search(
    method: Method,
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
    let numbers = hints.iter().filter_map(|hint| number(hint, &literal.value)).filter(|&it| it != own);
    let mut guesses = numbers.unique_by(|it| it.to_bits()).take(MOST_GUESSES).collect_vec();
    if let (Method::Guess, Value::Int(mask @ 0..)) = (method, &literal.value) {
        let bits = 0..literal.ty.map_or(16, |ty| ty.bits());
        guesses.extend(bits.clone().map(|bit| (mask ^ 1 << bit) as f64));
        if mask.count_ones() == 1 {
            guesses.extend(bits.map(|bit| (1u64 << bit) as f64));
        }
    }
    let mut search = Search { literal, attempt, tried: Vec::new() };
    guesses.into_iter().try_for_each(|guess| search.side(guess).map(drop))?;
    if method == Method::Bracket {
        search.bracket(own, grain)?;
    }
    Ok(search.tried.into_iter().map(|(_, tried)| tried).collect())
}

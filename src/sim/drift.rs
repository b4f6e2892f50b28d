//! Skips the scans of a long hold in which timers and counts only run on.
//!
//! Two scans suggest a slope for each integer slot. A third is watched, instruction by instruction, to prove
//! that a scan turns the state `s + n·slope` into `s + (n+1)·slope` for every `n` up to a horizon: the first
//! point at which a comparison could turn or a number wrap. The skip is therefore exact, never an estimate.
//!
//! A value that follows no such line is `wild`. That does no harm as long as nothing is decided by it and
//! each scan works it out anew, since a real scan always follows the skip.

use super::rows::test;
use super::state::State;
use super::{Lanes, each};
use crate::ir::{Binary, Kind, Op, Program, Slot, Unary, meaning};

/// How a slot changes from scan to scan, as sets of lanes. In any other lane it is steady.
#[derive(Clone, Copy, Debug, Default)]
struct Motion {
    sloped: Lanes,
    wild: Lanes,
    /// The wild lanes that depend on a wild value from an earlier scan.
    stale: Lanes,
}

impl Motion {
    fn moving(self) -> Lanes {
        self.sloped | self.wild
    }
}

/// The same for one lane.
#[derive(Clone, Copy, Debug)]
enum Course {
    Slope(i64),
    Wild { stale: bool },
}

pub struct Drift<'a, const N: usize> {
    /// The slots that last from one scan to the next.
    variables: &'a [(Slot, Kind)],
    /// The state before the last scan.
    before: State<N>,
    /// Slopes count only in sloped lanes.
    slopes: State<N>,
    motions: Vec<Motion>,
    assumed_slopes: State<N>,
    assumed: Vec<Motion>,
    /// For how many scans after the watched one each lane is sure to take the same decisions.
    horizons: [u64; N],
}

impl<'a, const N: usize> Drift<'a, N> {
    /// How many copies of the state it holds.
    pub const COPIES: u64 = 3;

    pub fn new(variables: &'a [(Slot, Kind)], state: &State<N>) -> Self {
        let motions = vec![Motion::default(); state.bits.len()];
        let (before, slopes, assumed_slopes) = (state.clone(), state.clone(), state.clone());
        Self {
            variables,
            before,
            slopes,
            assumed: motions.clone(),
            motions,
            assumed_slopes,
            horizons: [0; N],
        }
    }

    /// Call before a plain scan.
    pub fn remember(&mut self, state: &State<N>) {
        self.before.bits.copy_from_slice(&state.bits);
        for (slot, _) in self.variables.iter().copied().filter(|&(_, kind)| kind != Kind::Bool) {
            *self.before.row_mut(slot) = *state.row(slot);
        }
    }

    /// Call after that scan, and before the watched one.
    pub fn assume(&mut self, state: &State<N>) {
        for (slot, kind) in self.variables.iter().copied() {
            let changed = self.changed(slot, kind, state);
            // What was wild when last watched is likely to be wild again.
            let wild = if matches!(kind, Kind::Int(_)) {
                changed & self.motions[slot.index()].wild
            } else {
                changed
            };
            let motion = Motion { sloped: changed & !wild, wild, stale: wild };
            for lane in each(motion.sloped) {
                let slope = state.row(slot)[lane].wrapping_sub(self.before.row(slot)[lane]);
                self.slopes.row_mut(slot)[lane] = slope;
                self.assumed_slopes.row_mut(slot)[lane] = slope;
            }
            (self.motions[slot.index()], self.assumed[slot.index()]) = (motion, motion);
        }
        self.horizons = [u64::MAX; N];
        self.remember(state);
    }

    /// Call after the watched scan. Moves each lane on by fewer than `left[lane]` scans, and says how many.
    pub fn skip(&mut self, state: &mut State<N>, lanes: Lanes, left: &[u64; N]) -> [u64; N] {
        let proved = self
            .variables
            .iter()
            .copied()
            .fold(lanes, |lanes, (slot, kind)| lanes & !self.broken(slot, kind, state));
        let mut skipped = [0; N];
        each(proved).for_each(|lane| skipped[lane] = self.horizons[lane].min(left[lane]).saturating_sub(1));
        for (slot, _) in self.variables.iter().copied() {
            for lane in each(proved & self.assumed[slot.index()].sloped) {
                let distance = self.assumed_slopes.row(slot)[lane].wrapping_mul(skipped[lane] as i64);
                state.row_mut(slot)[lane] = state.row(slot)[lane].wrapping_add(distance);
            }
        }
        skipped
    }

    /// Whether the watched scan has left any value that follows no line.
    pub fn has_wild(&self) -> bool {
        self.motions.iter().any(|motion| motion.wild != 0)
    }

    fn changed(&self, slot: Slot, kind: Kind, state: &State<N>) -> Lanes {
        match kind {
            Kind::Bool => state.bits[slot.index()] ^ self.before.bits[slot.index()],
            _ => test(state.row(slot), self.before.row(slot), |now, before| now != before),
        }
    }

    /// The lanes in which the watched scan did not bear out what was assumed of a slot.
    fn broken(&self, slot: Slot, kind: Kind, state: &State<N>) -> Lanes {
        let (assumed, found) = (self.assumed[slot.index()], self.motions[slot.index()]);
        let unsteady = !assumed.moving() & (found.moving() | self.changed(slot, kind, state));
        let bent = each(assumed.sloped & found.sloped).filter(|&lane| {
            let slope = self.assumed_slopes.row(slot)[lane];
            self.slopes.row(slot)[lane] != slope
                || self.before.row(slot)[lane].checked_add(slope) != Some(state.row(slot)[lane])
        });
        bent.fold(found.stale | unsteady | (assumed.sloped & !found.sloped), |lanes, lane| lanes | 1 << lane)
    }

    /// Call before each instruction of the watched scan.
    #[inline(never)]
    pub fn follow(&mut self, program: &Program, op: &Op, state: &State<N>, lanes: Lanes) {
        let mut moving = if matches!(op, Op::Load { .. } | Op::Store { .. }) { lanes } else { 0 };
        op.each_operand(|slot| moving |= self.motions[slot.index()].moving() & lanes);
        if let Some(to) = op.target() {
            self.settle(to, lanes & !moving);
        }
        for lane in each(moving) {
            self.follow_lane(program, op, state, lane);
        }
    }

    fn follow_lane(&mut self, program: &Program, op: &Op, state: &State<N>, lane: usize) {
        let get = |slot: Slot| state.get(slot, program[slot].kind, lane);
        let is_steady = |slot: Slot| matches!(self.course(slot, lane), Course::Slope(0));
        let (to, course) = match *op {
            Op::Copy { to, from } => (to, self.course(from, lane)),
            Op::Select { to, when, then, otherwise } if is_steady(when) => {
                (to, self.course(if get(when) != 0 { then } else { otherwise }, lane))
            }
            Op::Load { to, from } if is_steady(from.offset) => {
                (to, self.course(from.slot(get(from.offset)), lane))
            }
            Op::Store { to, from } if is_steady(to.offset) => {
                (to.slot(get(to.offset)), self.course(from, lane))
            }
            _ => match op.target().filter(|_| !matches!(op, Op::Load { .. })) {
                Some(to) => (to, self.computed(program, op, state, lane)),
                None => return self.horizons[lane] = 0,
            },
        };
        self.settle(to, 1 << lane);
        let motion = &mut self.motions[to.index()];
        match course {
            Course::Slope(0) => {}
            Course::Slope(slope) => {
                motion.sloped |= 1 << lane;
                self.slopes.row_mut(to)[lane] = slope;
            }
            Course::Wild { stale } => {
                motion.wild |= 1 << lane;
                motion.stale |= Lanes::from(stale) << lane;
            }
        }
    }

    fn computed(&mut self, program: &Program, op: &Op, state: &State<N>, lane: usize) -> Course {
        let (mut wild, mut stale) = (0, 0);
        op.each_operand(|slot| {
            wild |= self.motions[slot.index()].wild >> lane & 1;
            stale |= self.motions[slot.index()].stale >> lane & 1;
        });
        match self.line(program, op, state, lane).filter(|_| wild == 0) {
            Some((slope, horizon)) => {
                self.horizons[lane] = self.horizons[lane].min(u64::try_from(horizon).unwrap_or(u64::MAX));
                Course::Slope(slope)
            }
            None => Course::Wild { stale: stale != 0 },
        }
    }

    /// The slope of a result whose operands follow lines, and for how many more scans it keeps to it.
    fn line(&self, program: &Program, op: &Op, state: &State<N>, lane: usize) -> Option<(i64, u128)> {
        let line_of = |slot: Slot| match (program[slot].kind, self.course(slot, lane)) {
            (Kind::Int(int), Course::Slope(slope)) => {
                Some((int.widen(state.row(slot)[lane]), i128::from(slope)))
            }
            _ => None,
        };
        let kind = program[op.target()?].kind;
        let mut horizon = u128::MAX;
        let (value, slope) = match *op {
            Op::Compare { left, right, .. } => {
                let ((a, da), (b, db)) = (line_of(left)?, line_of(right)?);
                return Some((0, keeps_sign(a - b, da - db)));
            }
            Op::Convert { from, .. } => line_of(from).map(|(a, da)| (a as i64, da))?,
            Op::Unary { op: Unary::Neg, from, .. } => line_of(from).map(|(a, da)| (-a as i64, -da))?,
            Op::Binary { op, left, right, .. } => {
                let ((a, da), (b, db)) = (line_of(left)?, line_of(right)?);
                let slope = match op {
                    Binary::Add => da + db,
                    Binary::Sub => da - db,
                    Binary::Mul if da == 0 || db == 0 => a * db + b * da,
                    Binary::Div if db == 0 && b != 0 && da % b == 0 => {
                        horizon = keeps_sign(a, da);
                        da / b
                    }
                    _ => return None,
                };
                (meaning::binary(op, kind, a as i64, b as i64), slope)
            }
            _ => return None,
        };
        let Kind::Int(int) = kind else { return None };
        let (value, (least, greatest)) = (int.widen(int.wrap(value)), int.range());
        let room = if slope > 0 { greatest - value } else { value - least };
        Some((
            slope.try_into().ok()?,
            horizon.min(room.unsigned_abs().checked_div(slope.unsigned_abs()).unwrap_or(u128::MAX)),
        ))
    }

    fn course(&self, slot: Slot, lane: usize) -> Course {
        let (motion, has) = (self.motions[slot.index()], |lanes: Lanes| lanes >> lane & 1 != 0);
        if has(motion.wild) {
            Course::Wild { stale: has(motion.stale) }
        } else {
            Course::Slope(if has(motion.sloped) { self.slopes.row(slot)[lane] } else { 0 })
        }
    }

    fn settle(&mut self, slot: Slot, lanes: Lanes) {
        let motion = &mut self.motions[slot.index()];
        *motion = Motion {
            sloped: motion.sloped & !lanes,
            wild: motion.wild & !lanes,
            stale: motion.stale & !lanes,
        };
    }
}

/// For how many steps of `slope` a number stays positive, zero or negative, as it is now.
fn keeps_sign(value: i128, slope: i128) -> u128 {
    if slope == 0 || value.signum() == slope.signum() {
        u128::MAX
    } else {
        value.unsigned_abs().saturating_sub(1) / slope.unsigned_abs()
    }
}

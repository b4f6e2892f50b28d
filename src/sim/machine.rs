//! Runs one scan in many lanes.
//!
//! Lanes that part at a jump wait at its target, and the earliest code with a lane in it always runs first,
//! so they join again as soon as they can. Each lane sees just what it would see alone.

use super::decode::{Action, Code, Gate, Listing, Pass, Step, Target};
use super::drift::Drift;
use super::follow::Follower;
use super::observe::Observer;
use super::rows::{self, Row};
use super::state::{State, merge_bits};
use super::{Lanes, Plan, each};
use crate::budget::{Budget, Stop};
use crate::ir::{Fault, Op, Program, Slot, meaning};

/// How many instructions run between two looks at the budget.
const WORK_PER_POLL: usize = 1 << 16;

pub struct Machine<'a, const N: usize> {
    program: &'a Program,
    code: &'a Code,
    budget: &'a Budget,
    cycle: i64,
    pub state: State<N>,
    /// The lanes that hold a test. A fault takes its lanes out.
    pub alive: Lanes,
    /// Whether any lane has had new inputs since the last scan.
    pub has_new_inputs: bool,
    /// Each fault since this was last emptied, with its lanes and its position in the code.
    pub faults: Vec<(Lanes, Fault, usize)>,
    pub observer: Observer,
    /// The work of the loops' repeats since this was last taken from, in instructions.
    pub looped: u64,
    /// By step, and for the end of the scan.
    waiting: Vec<Lanes>,
    repeats: Repeats,
    work_since_poll: usize,
}

impl<'a, const N: usize> Machine<'a, N> {
    pub fn new(plan: &Plan<'a>, code: &'a Code, budget: &'a Budget) -> Self {
        let program = plan.program;
        Self {
            program,
            code,
            budget,
            cycle: plan.cycle,
            state: State::new(program, plan.texts.clone()),
            alive: 0,
            has_new_inputs: true,
            faults: Vec::new(),
            observer: Observer::new(program, N),
            looped: 0,
            waiting: Vec::new(),
            repeats: Repeats::new(plan.loop_limit),
            work_since_poll: 0,
        }
    }

    /// Gives these lanes a cold start.
    pub fn reset(&mut self, lanes: Lanes) {
        let written = if self.alive == 0 { Lanes::MAX } else { lanes };
        for &(slot, kind) in &self.code.flow.variables {
            self.state.fill(slot, kind, self.program[slot].initial, written);
        }
        self.alive |= lanes;
    }

    /// Runs the code once in every lane that is alive, then advances the clock.
    pub fn scan(&mut self, drift: Option<&mut Drift<'_, N>>) -> Result<(), Stop> {
        let pass = match (&drift, std::mem::take(&mut self.has_new_inputs)) {
            (Some(_), _) => Pass::Watched,
            (None, true) => Pass::Full,
            (None, false) => Pass::Held,
        };
        self.pass(pass, drift, None)
    }

    /// The same, and shows `follower` each instruction as the first lane sees it.
    pub fn followed_scan(
        &mut self,
        drift: Option<&mut Drift<'_, N>>,
        follower: &mut dyn Follower,
    ) -> Result<(), Stop> {
        self.pass(Pass::Watched, drift, Some(follower))
    }

    fn pass(
        &mut self,
        pass: Pass,
        drift: Option<&mut Drift<'_, N>>,
        follower: Option<&mut dyn Follower>,
    ) -> Result<(), Stop> {
        let listing = self.code.listing(self.program, pass);
        self.poll(self.program.code.len())?;
        self.repeats.clear();
        self.waiting.resize(self.waiting.len().max(listing.steps.len() + 1), 0);
        self.steps(listing, drift, follower)?;
        self.waiting[listing.steps.len()] = 0;
        let cycle = self.cycle;
        self.state.row_mut(Slot::CLOCK).iter_mut().for_each(|clock| *clock = clock.wrapping_add(cycle));
        Ok(())
    }

    fn steps(
        &mut self,
        listing: &Listing,
        mut drift: Option<&mut Drift<'_, N>>,
        mut follower: Option<&mut dyn Follower>,
    ) -> Result<(), Stop> {
        let (mut lanes, mut next) = (self.alive, 0);
        loop {
            let (bits, rows) = self.state.parts();
            let rare =
                common_steps(listing, bits, rows, &mut self.waiting, self.alive, &mut lanes, &mut next);
            match rare {
                None => return Ok(()),
                Some(Action::Backward { when, is, target, at }) => {
                    let taken = lanes & truth(&self.state.bits, when, is);
                    let gates = listing.steps[next - 1].gates[1] - listing.steps[target as usize].gates[0];
                    let work = gates as usize + next - target as usize;
                    self.poll(work)?;
                    self.looped += work as u64;
                    self.waiting[next] |= lanes & !taken;
                    let endless = self.repeats.add(taken);
                    (lanes, next) = (taken & !self.fail(endless, at), target as usize);
                }
                Some(Action::Trap { when, at }) => {
                    lanes &= !self.fail(lanes & self.state.bits[when.index()], at)
                }
                Some(Action::LaneByLane { at }) => self.lane_by_lane(at as usize, lanes),
                Some(Action::Observe { at }) => {
                    if let Op::Observe { probe, when, ref bits } = self.program.code[at as usize].op {
                        let state = &self.state.bits;
                        self.observer.observe(
                            probe,
                            bits,
                            state,
                            lanes & state[when.index()],
                            self.budget,
                        )?;
                    }
                }
                Some(Action::Follow { at }) => {
                    if let Some(follower) = follower.as_mut().filter(|_| lanes & 1 != 0) {
                        follower.instruction(at as usize, &|slot| {
                            self.state.get(slot, self.program[slot].kind, 0)
                        });
                    }
                    if let Some(drift) = &mut drift {
                        drift.follow(self.program, &self.program.code[at as usize].op, &self.state, lanes);
                    }
                }
                Some(_) => {}
            }
        }
    }

    fn poll(&mut self, work: usize) -> Result<(), Stop> {
        self.work_since_poll += work + 1;
        if self.work_since_poll < WORK_PER_POLL {
            return Ok(());
        }
        self.work_since_poll = 0;
        self.budget.check()
    }

    /// Ends the tests in these lanes, and gives the lanes back.
    fn fail(&mut self, lanes: Lanes, at: u32) -> Lanes {
        if lanes != 0 {
            let fault = match self.program.code[at as usize].op {
                Op::Trap { fault, .. } => fault,
                _ => Fault::EndlessLoop,
            };
            self.faults.push((lanes, fault, at as usize));
            self.alive &= !lanes;
        }
        lanes
    }

    #[inline(never)]
    fn lane_by_lane(&mut self, at: usize, lanes: Lanes) {
        let (program, state) = (self.program, &mut self.state);
        let kind = |slot: Slot| program[slot].kind;
        let op = &program.code[at].op;
        for lane in each(lanes) {
            let get = |slot: Slot| state.get(slot, kind(slot), lane);
            let (to, value) = match *op {
                Op::Convert { to, from } => (to, meaning::convert(kind(from), kind(to), get(from))),
                Op::Unary { op, to, from } => (to, meaning::unary(op, kind(to), get(from))),
                Op::Binary { op, to, left, right } => {
                    (to, meaning::binary(op, kind(to), get(left), get(right)))
                }
                Op::Compare { relation, to, left, right } => {
                    (to, meaning::compare(relation, kind(left), get(left), get(right)).into())
                }
                Op::Load { to, from } => (to, get(from.slot(get(from.offset)))),
                Op::Store { to, from } => (to.slot(get(to.offset)), get(from)),
                Op::Text { function, to, ref arguments } => {
                    let held: [i64; 4] =
                        std::array::from_fn(|at| arguments.get(at).map_or(0, |&slot| get(slot)));
                    (to, state.texts.apply(function, |at| held[at]))
                }
                Op::Copy { .. }
                | Op::Select { .. }
                | Op::Jump { .. }
                | Op::Label(_)
                | Op::Trap { .. }
                | Op::Observe { .. } => {
                    return;
                }
            };
            state.set(to, kind(to), lane, value);
        }
    }
}

#[inline(always)]
fn truth(bits: &[Lanes], when: Slot, is: bool) -> Lanes {
    bits[when.index()] ^ Lanes::from(is).wrapping_sub(1)
}

/// Runs steps from `next` on, up to the end of the scan or an action that needs more than the state.
#[inline(always)]
fn common_steps<const N: usize>(
    listing: &Listing,
    bits: &mut [Lanes],
    rows: &mut [Row<N>],
    waiting: &mut [Lanes],
    alive: Lanes,
    lanes: &mut Lanes,
    next: &mut usize,
) -> Option<Action> {
    loop {
        let Step { gates: [first, end], action } = listing.steps.get(*next)?;
        *lanes |= std::mem::take(&mut waiting[*next]);
        *next += 1;
        if *lanes == 0 {
            *next += waiting[*next..listing.steps.len()].iter().position(|&lanes| lanes != 0)?;
            continue;
        }
        for &Gate { to, operands: [a, b, c, d] } in &listing.gates[*first as usize..*end as usize] {
            let value = bits[a.index()] ^ (bits[b.index()] & (bits[c.index()] ^ bits[d.index()]));
            merge_bits(&mut bits[to.index()], value, *lanes);
        }
        // What an empty lane holds is of no account, and a plain store is cheaper than a merge.
        let idle = |to: Target| if to.is_scratch { 0 } else { alive & !*lanes };
        match *action {
            Action::Nothing => {}
            Action::Move { to, from, when } => {
                let written = bits[when.index()] & !idle(to);
                if written & alive != 0
                    && let Ok([to, from]) = rows.get_disjoint_mut([to.slot.index(), from.index()])
                {
                    if alive & !written == 0 { *to = *from } else { rows::merge(written, to, from) }
                }
            }
            Action::Select { to, when, then, otherwise } => {
                let when = bits[when.index()];
                write(rows, to.slot, idle(to), [then, otherwise], |to, a, b| rows::select(when, to, a, b));
            }
            Action::Compute { to, how, left, right } => {
                write(rows, to.slot, idle(to), [left, right], |to, a, b| rows::compute(how, to, a, b));
            }
            Action::Compare { to, how, left, right } => {
                let holds = rows::compare(how, &rows[left.index()], &rows[right.index()]);
                merge_bits(&mut bits[to.index()], holds, *lanes);
            }
            Action::Count { to, from } => {
                let ones = bits[from.index()];
                write(rows, to.slot, idle(to), [from; 2], |to, _, _| {
                    rows::select(ones, to, &[1; N], &[0; N])
                });
            }
            Action::Forward { when, is, target } => {
                let taken = *lanes & truth(bits, when, is);
                if taken == alive {
                    *next = target as usize;
                } else {
                    waiting[target as usize] |= taken;
                    *lanes &= !taken;
                }
            }
            Action::Trap { when, .. } if *lanes & bits[when.index()] == 0 => {}
            Action::Backward { when, is, .. } if *lanes & truth(bits, when, is) == 0 => {}
            rare => return Some(rare),
        }
    }
}

/// Has `make` fill a row from two others, and puts that in all lanes of `to` but the idle ones.
#[inline(always)]
fn write<const N: usize>(
    rows: &mut [Row<N>],
    to: Slot,
    idle: Lanes,
    [left, right]: [Slot; 2],
    make: impl FnOnce(&mut Row<N>, &Row<N>, &Row<N>),
) {
    if N == 1 {
        let (left, right) = (rows[left.index()], rows[right.index()]);
        return make(&mut rows[to.index()], &left, &right);
    }
    let spare = rows.len() - 1;
    let made_at = if idle == 0 && to != left && to != right { to.index() } else { spare };
    let (before, rest) = rows.split_at_mut(made_at);
    let (made, after) = rest.split_at_mut(1);
    let row = |slot: Slot| before.get(slot.index()).unwrap_or_else(|| &after[slot.index() - made_at - 1]);
    make(&mut made[0], row(left), row(right));
    if made_at == spare {
        rows::merge(!idle, &mut before[to.index()], &made[0]);
    }
}

/// How often each lane has gone back in this scan, as a binary counter with a set of lanes for each digit.
struct Repeats {
    digits: Vec<Lanes>,
    /// The count starts so high that it overflows just past the limit.
    start: u64,
    is_used: bool,
}

impl Repeats {
    fn new(limit: u32) -> Self {
        let width = u32::BITS - limit.leading_zeros();
        Self { digits: vec![0; width as usize], start: (1 << width) - 1 - u64::from(limit), is_used: true }
    }

    fn clear(&mut self) {
        if std::mem::take(&mut self.is_used) {
            for (place, digit) in self.digits.iter_mut().enumerate() {
                *digit = (self.start >> place & 1).wrapping_neg();
            }
        }
    }

    /// Counts one more for these lanes, and gives those that have passed the limit.
    fn add(&mut self, mut carry: Lanes) -> Lanes {
        self.is_used = true;
        for digit in &mut self.digits {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
            if carry == 0 {
                break;
            }
        }
        carry
    }
}

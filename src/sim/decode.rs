//! Instructions to steps, with kinds and jump targets worked out before the first scan.
//!
//! Choosing what to do next costs more than a BOOL operation on all lanes, so every such operation takes one
//! form, and a step has a whole run of them before its one action.

use super::flow::Flow;
use super::rows::{Arithmetic, Comparison};
use crate::ir::{Binary, Kind, Op, Program, Slot};

/// `to = a ^ (b & (c ^ d))`
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub to: Slot,
    pub operands: [Slot; 4],
}

/// A row that is written.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub slot: Slot,
    /// Whether idle lanes may be overwritten too.
    pub is_scratch: bool,
}

/// `at` is a position in the program's code, and `target` one among the steps.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    Nothing,
    /// Only where `when` is TRUE.
    Move {
        to: Target,
        from: Slot,
        when: Slot,
    },
    Select {
        to: Target,
        when: Slot,
        then: Slot,
        otherwise: Slot,
    },
    Compute {
        to: Target,
        how: Arithmetic,
        left: Slot,
        right: Slot,
    },
    Compare {
        to: Slot,
        how: Comparison,
        left: Slot,
        right: Slot,
    },
    /// A BOOL as 0 or 1.
    Count {
        to: Target,
        from: Slot,
    },
    /// Lanes in which `when` has the value `is` wait at `target`.
    Forward {
        when: Slot,
        is: bool,
        target: u32,
    },
    /// Such lanes go back to `target`, and the others wait at the next step.
    Backward {
        when: Slot,
        is: bool,
        target: u32,
        at: u32,
    },
    Trap {
        when: Slot,
        at: u32,
    },
    /// Too rare, or too irregular, to gain from a row operation.
    LaneByLane {
        at: u32,
    },
    Observe {
        at: u32,
    },
    /// Shows the instruction that comes next to the analysis of a long hold.
    Follow {
        at: u32,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// Its range among the gates.
    pub gates: [u32; 2],
    pub action: Action,
}

/// One scan.
#[derive(Debug, Default)]
pub struct Listing {
    pub gates: Vec<Gate>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// For a scan with new inputs in any lane.
    Full,
    /// Leaves out what depends on the inputs alone.
    Held,
    /// Every instruction as it stands, with an `Action::Follow` before it.
    Watched,
}

#[derive(Debug)]
pub struct Code {
    pub flow: Flow,
    full: Listing,
    held: Listing,
    watched: std::sync::OnceLock<Listing>,
}

impl Code {
    pub fn new(program: &Program) -> Self {
        let flow = Flow::new(program);
        let [full, held] = [Pass::Full, Pass::Held].map(|pass| Listing::new(program, &flow, pass));
        Self { flow, full, held, watched: Default::default() }
    }

    pub fn listing(&self, program: &Program, pass: Pass) -> &Listing {
        match pass {
            Pass::Full => &self.full,
            Pass::Held => &self.held,
            Pass::Watched => self.watched.get_or_init(|| Listing::new(program, &self.flow, pass)),
        }
    }
}

impl Listing {
    fn new(program: &Program, flow: &Flow, pass: Pass) -> Self {
        let mut listing = Self::default();
        // By position in the code: the step at which a label's lanes go on.
        let mut landings = vec![0; program.code.len()];
        let mut code = (0u32..).zip(program.code.iter().map(|instruction| &instruction.op)).peekable();
        while let Some((at, op)) = code.next() {
            let is_settled = flow.settled[at as usize];
            match (op, pass) {
                (Op::Label(label), _) => {
                    if flow.labels.contains_key(label) {
                        listing.flush();
                        landings[at as usize] = listing.steps.len() as u32;
                    }
                    continue;
                }
                (_, Pass::Held) if is_settled => continue,
                (_, Pass::Watched) => listing.act(Action::Follow { at }),
                _ => {}
            }
            let mut lowered = lower(program, flow, op, at, op.target());
            // A value that is only copied is written straight to where it goes.
            if let Some(&(_, &Op::Copy { to, from })) = code.peek()
                && op.target() == Some(from)
                && flow.is_scratch(from)
                && flow.is_read_once(from)
                && !is_settled
                && pass != Pass::Watched
                && !matches!(lowered, Lowered::Action(Action::LaneByLane { .. }))
            {
                lowered = lower(program, flow, op, at, Some(to));
                code.next();
            }
            match lowered {
                Lowered::Gate(gate) => listing.gates.push(gate),
                Lowered::Action(action) => listing.act(action),
            }
        }
        listing.flush();
        for step in &mut listing.steps {
            if let Action::Forward { target, .. } | Action::Backward { target, .. } = &mut step.action {
                *target = landings[*target as usize];
            }
        }
        listing
    }

    fn loose_gates(&self) -> [u32; 2] {
        [self.steps.last().map_or(0, |step| step.gates[1]), self.gates.len() as u32]
    }

    fn act(&mut self, action: Action) {
        self.steps.push(Step { gates: self.loose_gates(), action });
    }

    /// Ends the run of gates, since lanes may join here.
    fn flush(&mut self) {
        let [start, end] = self.loose_gates();
        if start < end {
            self.act(Action::Nothing);
        }
    }
}

enum Lowered {
    Gate(Gate),
    Action(Action),
}

/// `to` stands in for the instruction's own target. A jump's target is still its label's position.
fn lower(program: &Program, flow: &Flow, op: &Op, at: u32, to: Option<Slot>) -> Lowered {
    let action = match (op, to) {
        (&Op::Jump { when, is, target }, _) => match flow.labels[&target] as u32 {
            target if target < at => Action::Backward { when, is, target, at },
            target => Action::Forward { when, is, target },
        },
        (&Op::Trap { when, .. }, _) => Action::Trap { when, at },
        (_, None) if matches!(op, Op::Observe { .. }) => Action::Observe { at },
        (_, Some(to)) if let Some(operands) = gate(op).filter(|_| program[to].kind == Kind::Bool) => {
            return Lowered::Gate(Gate { to, operands });
        }
        (_, to) => (to
            .and_then(|slot| row_action(program, op, Target { slot, is_scratch: flow.is_scratch(slot) })))
        .unwrap_or(Action::LaneByLane { at }),
    };
    Lowered::Action(action)
}

/// For an instruction whose target is a BOOL.
fn gate(op: &Op) -> Option<[Slot; 4]> {
    const NO: Slot = Slot::FALSE;
    const YES: Slot = Slot::TRUE;
    Some(match *op {
        Op::Copy { from, .. } => [from, NO, NO, NO],
        Op::Unary { from, .. } => [from, YES, YES, NO],
        Op::Binary { op: Binary::And, left, right, .. } => [NO, left, right, NO],
        Op::Binary { op: Binary::Or, left, right, .. } => [left, right, left, YES],
        Op::Binary { op: Binary::Xor, left, right, .. } => [left, YES, right, NO],
        Op::Select { when, then, otherwise, .. } => [otherwise, when, then, otherwise],
        _ => return None,
    })
}

fn row_action(program: &Program, op: &Op, to: Target) -> Option<Action> {
    let kind = program[to.slot].kind;
    let compute = |how: Option<Arithmetic>, left, right| Some(Action::Compute { to, how: how?, left, right });
    match *op {
        Op::Compare { relation, left, right, .. } => Some(Action::Compare {
            to: to.slot,
            how: Comparison::new(relation, program[left].kind)?,
            left,
            right,
        }),
        _ if kind == Kind::Bool => None,
        Op::Copy { from, .. } => Some(Action::Move { to, from, when: Slot::TRUE }),
        Op::Select { when, then, otherwise, .. } if otherwise == to.slot => {
            Some(Action::Move { to, from: then, when })
        }
        Op::Select { when, then, otherwise, .. } => Some(Action::Select { to, when, then, otherwise }),
        Op::Convert { from, .. } if matches!((program[from].kind, kind), (Kind::Bool, Kind::Int(_))) => {
            Some(Action::Count { to, from })
        }
        Op::Convert { from, .. } => compute(Arithmetic::convert(program[from].kind, kind), from, from),
        Op::Unary { op, from, .. } => compute(Arithmetic::unary(op, kind), from, from),
        Op::Binary { op, left, right, .. } => compute(Arithmetic::binary(op, kind), left, right),
        _ => None,
    }
}

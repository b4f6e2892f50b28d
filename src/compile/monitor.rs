//! Assumptions and properties, lowered into the scan, so that the simulator and the solver give them one meaning.
//!
//! The conditions that must arise for a property not to be empty are the left side of each `=>`, both
//! branches of an `IF` and the trigger of `WITHIN`, unless they stand inside an operator other than `AND`. So
//! `NOT a OR b` is never empty.
//!
//! Invariants: a monitor writes only slots of its own and holds no trap, so the program does just what it does
//! without it. Every word for time is worked out in every scan, whatever stands around it.

use std::ops::Range;

use super::typing::Operand;
use super::{Compiler, Lowered, error};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::iec::{Elementary, Scalar};
use crate::ir::{Binary, Fault, Instruction, Kind, Op, Patch, Program, Relation, Slot};
use crate::syntax::{Argument, BinaryOp, Call, Expr, ExprKind, Node};

/// The function that `a => b` and `IF a THEN b ELSE c` are read as.
pub const IMPLICATION: &str = "IF__";

/// What was added to a program, and where.
#[derive(Clone, Debug, Default)]
pub struct Monitors {
    /// Judged once the inputs are written, before the logic runs.
    pub assumptions: Vec<Monitor>,
    /// Judged after the logic has run.
    pub properties: Vec<Monitor>,
    /// The code of the logic.
    pub logic: Range<usize>,
    /// Empty unless probes were asked for.
    pub wraps: Vec<Wrap>,
}

#[derive(Clone, Debug)]
pub struct Monitor {
    pub holds: Slot,
    /// What must be TRUE in some scan for all of it to be put to the test, each as it was written.
    pub conditions: Vec<(Slot, String)>,
    /// The slots that it reads, in order.
    pub reads: Vec<Slot>,
}

impl Monitor {
    /// The slots of its conditions. One that has none is put to the test in every scan.
    pub fn triggers(&self) -> impl Iterator<Item = Slot> {
        self.conditions
            .iter()
            .map(|condition| condition.0)
            .chain(self.conditions.is_empty().then_some(Slot::TRUE))
    }
}

/// An operation of the user's, on integers, whose result may not fit.
#[derive(Clone, Copy, Debug)]
pub struct Wrap {
    /// One instruction writes it.
    pub result: Slot,
    pub from: Elementary,
    pub to: Elementary,
}

/// The requirements to lower, and what has come of them.
#[derive(Default)]
pub(super) struct Monitoring<'p> {
    pub assumptions: &'p [&'p Expr],
    pub properties: &'p [&'p Expr],
    pub lowered: Monitors,
    is_open: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Word {
    Implies,
    Previous,
    Rises,
    Falls,
    Held,
    Recently,
    Since,
    Within,
}

/// Each with the names of its arguments.
const WORDS: [(&str, Word, &[&str]); 7] = [
    ("PREVIOUS", Word::Previous, &["value"]),
    ("RISES", Word::Rises, &["condition"]),
    ("FALLS", Word::Falls, &["condition"]),
    ("HELD", Word::Held, &["condition", "time"]),
    ("RECENTLY", Word::Recently, &["condition", "time"]),
    ("SINCE", Word::Since, &["condition", "start"]),
    ("WITHIN", Word::Within, &["response", "time", "trigger"]),
];

/// The word that a call stands for, with its arguments.
fn word_of(call: &Call) -> Lowered<Option<(Word, Vec<&Expr>)>> {
    let ExprKind::Name(name) = &call.callee.kind else { return Ok(None) };
    let arguments = call.arguments.iter().map(|argument| match argument {
        Argument::Positional(value) => Some(value),
        _ => None,
    });
    let arguments: Option<Vec<&Expr>> = arguments.collect();
    if name.is(IMPLICATION) {
        return Ok(arguments.filter(|it| matches!(it.len(), 2 | 3)).map(|it| (Word::Implies, it)));
    }
    let Some(&(name, word, pins)) = WORDS.iter().find(|word| name.is(word.0)) else { return Ok(None) };
    let arguments = arguments.filter(|arguments| arguments.len() == pins.len()).ok_or_else(|| {
        error(Code::BadCall, format!("these are not the arguments of `{name}`"), call.callee.span)
            .help(format!("write `{name}({})`", pins.join(", ")))
    })?;
    Ok(Some((word, arguments)))
}

/// A word for time that a short circuit could skip would lose scans.
fn refuse_short_circuits(expr: &Expr) -> Lowered {
    let mut found = None;
    Node::Expr(expr).walk(&mut |node| {
        if let Node::Expr(Expr { kind: ExprKind::Binary(BinaryOp::AndThen | BinaryOp::OrElse, ..), span }) =
            node
        {
            found = Some(*span);
        }
    });
    found.map_or(Ok(()), |span| {
        Err(error(Code::BadRequirement, "a requirement cannot hold `AND_THEN` or `OR_ELSE`", span)
            .help("write `AND` or `OR`; to guard a division or an index, write `guard => claim`"))
    })
}

/// Names in a requirement are not declared by adding a file.
fn reworded(problem: Diagnostic) -> Diagnostic {
    let is_guess = problem.help.as_ref().is_some_and(|help| help.starts_with("did you mean"));
    match problem.code {
        Code::UnknownName if !is_guess => problem.help("`plctest inspect` lists the variables"),
        Code::UnknownPou => {
            let (words, name) =
                (WORDS.map(|word| word.0), problem.message.split('`').nth(1).map(str::to_owned));
            let listed = problem.help(format!("a requirement can call functions, and {}", words.join(", ")));
            listed.suggest(&name.unwrap_or_default(), words)
        }
        _ => problem,
    }
}

impl Monitors {
    /// Makes a scan that breaks an assumption end its test, as a run-time error would. Positions in the code move.
    pub fn enforce(&self, program: &mut Program) {
        let rest = program.code.split_off(self.logic.start);
        let mut patch = Patch::extending(std::mem::take(program));
        for assumption in &self.assumptions {
            let when = patch.not(assumption.holds);
            patch.push(Op::Trap { when, fault: Fault::OutsideSubrange });
        }
        *program = patch.finish();
        program.code.extend(rest);
    }
}

impl Compiler<'_> {
    /// Puts the logic of a scan between the assumptions and the properties.
    pub(super) fn monitor_around(&mut self, logic: &mut Vec<Instruction>) {
        let assumptions = self.monitors(self.monitoring.assumptions);
        let start = self.emit.code.len();
        self.emit.code.append(logic);
        let logic = start..self.emit.code.len();
        let properties = self.monitors(self.monitoring.properties);
        let wraps = std::mem::take(&mut self.monitoring.lowered.wraps);
        self.monitoring.lowered = Monitors { assumptions, properties, logic, wraps };
    }

    /// Whether the text being lowered is a requirement's own, not that of a function which it calls.
    pub(super) fn is_monitoring(&self) -> bool {
        self.monitoring.is_open && self.callers.is_empty()
    }

    /// Call right after `result` was worked out from `operand`.
    pub(super) fn note_wrap(&mut self, operand: Slot, result: Slot, from: Elementary, to: Elementary) {
        let is_new =
            result != operand && self.emit.code.last().is_some_and(|it| it.op.target() == Some(result));
        if self.is_probed() && is_new && to.is_integral() {
            self.monitoring.lowered.wraps.push(Wrap { result, from, to });
        }
    }

    fn monitors(&mut self, claims: &[&Expr]) -> Vec<Monitor> {
        self.monitoring.is_open = true;
        let mut monitors = Vec::new();
        for claim in claims {
            let lowered = self.monitor(claim).map(|monitor| monitors.push(monitor));
            self.report(lowered.map_err(reworded));
        }
        self.monitoring.is_open = false;
        monitors
    }

    fn monitor(&mut self, claim: &Expr) -> Lowered<Monitor> {
        refuse_short_circuits(claim)?;
        let (start, own, mut conditions) = (self.emit.code.len(), self.emit.next_slot(), Vec::new());
        let holds = self.defined_claim(claim, Slot::TRUE, &mut conditions)?;
        let holds = self.emit.snapshot(holds);
        let mut reads = Vec::new();
        for Instruction { op, .. } in &self.emit.code[start..] {
            let written = if let Op::Store { to, .. } = op { Some(to.base) } else { op.target() };
            if written.is_some_and(|slot| slot < own) {
                return Err(error(
                    Code::BadRequirement,
                    "a requirement must not change a variable",
                    claim.span,
                )
                .help("compare with `=`, and read the outputs of a block without calling it"));
            }
            op.each_operand(|slot| reads.push(slot));
        }
        Ok(Monitor { holds, conditions, reads })
    }

    /// As [`Self::claim`], but FALSE where it would meet a run-time error.
    fn defined_claim(&mut self, claim: &Expr, given: Slot, found: &mut Vec<(Slot, String)>) -> Lowered<Slot> {
        let start = self.emit.code.len();
        let holds = self.claim(claim, given, found)?;
        if !self.emit.code[start..].iter().any(|it| matches!(it.op, Op::Trap { .. })) {
            return Ok(holds);
        }
        let failed = self.emit.variable(Kind::Bool, 0);
        for instruction in &mut self.emit.code[start..] {
            if let Op::Trap { when, .. } = instruction.op {
                instruction.op = Op::Binary { op: Binary::Or, to: failed, left: failed, right: when };
            }
        }
        let op = Op::Copy { to: failed, from: Slot::FALSE };
        self.emit.code.insert(start, Instruction { op, element: self.emit.element });
        Ok(self.emit.and_not(holds, failed))
    }

    /// Something that must hold whenever `given` does. Its conditions are added to `found`.
    fn claim(&mut self, claim: &Expr, given: Slot, found: &mut Vec<(Slot, String)>) -> Lowered<Slot> {
        self.nested(claim.span, |this| match &claim.kind {
            ExprKind::Binary(BinaryOp::And, left, right) => {
                let (left, right) = (this.claim(left, given, found)?, this.claim(right, given, found)?);
                Ok(this.emit.and(left, right))
            }
            ExprKind::Call(call) => match word_of(call)? {
                Some((Word::Implies, parts)) => this.implication(&parts, given, found),
                Some((Word::Within, parts)) => this.response(&parts, given, found),
                _ => this.condition(claim),
            },
            _ => this.condition(claim),
        })
    }

    fn note_condition(&mut self, arises: Slot, text: String, found: &mut Vec<(Slot, String)>) {
        found.push((self.emit.snapshot(arises), text.replace(IMPLICATION, "IF")));
    }

    fn implication(
        &mut self,
        parts: &[&Expr],
        given: Slot,
        found: &mut Vec<(Slot, String)>,
    ) -> Lowered<Slot> {
        let when = self.condition(parts[0])?;
        let sides = [(when, parts[0].to_string()), (self.emit.not(when), format!("NOT ({})", parts[0]))];
        let mut holds = Slot::TRUE;
        for ((applies, text), claim) in sides.into_iter().zip(&parts[1..]) {
            let arises = self.emit.and(given, applies);
            self.note_condition(arises, text, found);
            let kept = self.defined_claim(claim, arises, found)?;
            let broken = self.emit.and_not(applies, kept);
            holds = self.emit.and_not(holds, broken);
        }
        Ok(holds)
    }

    /// `WITHIN(response, time, trigger)`. The oldest trigger that waits is the first to be late.
    fn response(&mut self, parts: &[&Expr], given: Slot, found: &mut Vec<(Slot, String)>) -> Lowered<Slot> {
        let (response, time, trigger) =
            (self.condition(parts[0])?, self.time(parts[1])?, self.condition(parts[2])?);
        let waits = self.emit.variable(Kind::Bool, 0);
        let starts = self.emit.and_not(trigger, waits);
        let age = self.time_since(starts);
        let emit = &mut self.emit;
        let (is_due, is_past) =
            (emit.compare(Relation::Le, time, age), emit.compare(Relation::Lt, time, age));
        let (is_open, is_missed) = (emit.or(waits, trigger), emit.and_not(is_due, response));
        let (is_open, is_late) = (emit.snapshot(is_open), emit.or(is_past, is_missed));
        let (is_over, late) = (emit.or(response, is_due), emit.and(is_open, is_late));
        let (still_waits, is_decided) = (emit.and_not(is_open, is_over), emit.and(is_open, is_over));
        emit.copy(waits, still_waits);
        let arises = emit.and(given, is_decided);
        self.note_condition(arises, parts[2].to_string(), found);
        Ok(self.emit.not(late))
    }

    /// The value of a word for time or of an implication, if the call is one within a requirement.
    pub(super) fn word(&mut self, call: &Call, hint: Option<&Scalar>) -> Lowered<Option<Operand>> {
        if !self.is_monitoring() {
            return Ok(None);
        }
        let Some((word, parts)) = word_of(call)? else { return Ok(None) };
        let truth = match word {
            Word::Previous => {
                let value = self.value(parts[0], hint)?;
                return Ok(Some(Operand { slot: self.previous(value.slot), ..value }));
            }
            Word::Implies => self.implication(&parts, Slot::TRUE, &mut Vec::new())?,
            Word::Within => self.response(&parts, Slot::TRUE, &mut Vec::new())?,
            Word::Rises | Word::Falls => {
                let now = self.condition(parts[0])?;
                let before = self.previous(now);
                let (high, low) = if word == Word::Rises { (now, before) } else { (before, now) };
                self.emit.and_not(high, low)
            }
            Word::Held => {
                let (now, time) = (self.condition(parts[0])?, self.time(parts[1])?);
                let (starts, _) = self.edges(now);
                let age = self.time_since(starts);
                let is_long = self.emit.compare(Relation::Le, time, age);
                self.emit.and(now, is_long)
            }
            Word::Recently => self.recently(parts[0], parts[1])?,
            Word::Since => {
                let (lasts, start) = (self.condition(parts[0])?, self.condition(parts[1])?);
                let holds = self.emit.variable(Kind::Bool, 0);
                let goes_on = self.emit.and(holds, lasts);
                let now = self.emit.or(start, goes_on);
                self.emit.copy(holds, now);
                holds
            }
        };
        Ok(Some(Operand::truth(truth)))
    }

    /// As a TOF: the time starts in the first scan without the condition.
    fn recently(&mut self, condition: &Expr, time: &Expr) -> Lowered<Slot> {
        let (now, time) = (self.condition(condition)?, self.time(time)?);
        let (_, ends) = self.edges(now);
        let (age, holds) = (self.time_since(ends), self.emit.variable(Kind::Bool, 0));
        let is_short = self.emit.compare(Relation::Lt, age, time);
        let lingers = self.emit.and(holds, is_short);
        let either = self.emit.or(now, lingers);
        self.emit.copy(holds, either);
        Ok(holds)
    }

    /// Whether a BOOL has risen and whether it has fallen, if it was FALSE before the first scan.
    fn edges(&mut self, now: Slot) -> (Slot, Slot) {
        let before = self.delayed(now, 0);
        (self.emit.and_not(now, before), self.emit.and_not(before, now))
    }

    /// Before the first scan a variable has its initial value.
    fn previous(&mut self, now: Slot) -> Slot {
        self.delayed(now, self.emit.slots[now.index()].initial)
    }

    fn delayed(&mut self, now: Slot, initial: i64) -> Slot {
        let memory = self.emit.variable(self.emit.kind(now), initial);
        let before = self.emit.snapshot(memory);
        self.emit.copy(memory, now);
        before
    }

    fn time_since(&mut self, starts: Slot) -> Slot {
        let started = self.emit.variable(self.emit.kind(Slot::CLOCK), 0);
        self.emit.copy_if(starts, started, Slot::CLOCK);
        self.emit.binary(Binary::Sub, Slot::CLOCK, started)
    }

    fn time(&mut self, expr: &Expr) -> Lowered<Slot> {
        let (ty, span): (Scalar, Span) = (Elementary::Time.into(), expr.span);
        let value = self.value(expr, Some(&ty))?;
        let time = self.coerce(&value, &ty, span).map_err(|it| it.help("write a time such as `T#200ms`"))?;
        match self.emit.known(time) {
            Some(..0) => Err(error(Code::BadValue, "this time is negative", span)),
            _ => Ok(time),
        }
    }
}

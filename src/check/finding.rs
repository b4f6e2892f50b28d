//! What `check` has to say: faults, and how each property has ended.

use schemars::JsonSchema;
use serde::Serialize;

use crate::diagnostic::{Severity, Span};
use crate::ir::{Element, Fault};
use crate::smt::program::Test;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    BrokenProperty,
    BrokenRelation,
    EmptyProperty,
    DivisionByZero,
    IndexOutOfRange,
    SelectorOutOfRange,
    OutsideSubrange,
    BadConversion,
    EndlessLoop,
    Overflow,
    LossyConversion,
    ConstantOutput,
    UnreachableStep,
    StuckStep,
    DeadLogic,
    BlockOrder,
    RuntimeChoice,
    CycleTime,
}

impl Kind {
    pub fn is_run_time_error(self) -> bool {
        (Self::DivisionByZero..=Self::EndlessLoop).contains(&self)
    }

    /// Whether it says that something never happens.
    pub fn is_dead(self) -> bool {
        (Self::ConstantOutput..=Self::DeadLogic).contains(&self)
    }
}

impl From<Fault> for Kind {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::DivisionByZero => Self::DivisionByZero,
            Fault::IndexOutOfRange => Self::IndexOutOfRange,
            Fault::SelectorOutOfRange => Self::SelectorOutOfRange,
            Fault::OutsideSubrange => Self::OutsideSubrange,
            Fault::BadConversion => Self::BadConversion,
            Fault::EndlessLoop => Self::EndlessLoop,
        }
    }
}

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub kind: Kind,
    pub severity: Severity,
    /// The part of the program that it is about. Without one it is about the whole POU.
    pub element: Option<Element>,
    /// Where the model states what it is about.
    pub site: Option<Span>,
    /// Tells it from others of its kind at its element. It goes into the id, so it holds no id and no value
    /// that a search found. At a declaration it is the variable's path.
    pub key: String,
    pub message: String,
    /// Why it is only a note, or what else bears on it.
    pub remark: Option<&'static str>,
    pub witness: Option<Witness>,
    /// Of a relation that changes inputs: the test that the witness is compared with.
    pub second_run: Option<Witness>,
    /// The numbers of the inputs behind a run-time error. Empty if they are not known.
    pub cause: Vec<usize>,
    /// Whether none of those inputs has a stated range, so that stating one may settle several errors.
    pub lacks_ranges: bool,
    /// Of something that never happens.
    pub descent: Option<Descent>,
}

/// How a finding lies among the others of things that never happen, which go by numbers.
#[derive(Clone, Debug)]
pub struct Descent {
    pub own: usize,
    /// Those that it depends on, and itself. So a cause has fewer than its effects, unless they feed back.
    pub upstream: Vec<usize>,
    pub clue: Clue,
}

/// How near a finding comes to a cause, the nearest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Clue {
    Step,
    Condition,
    Case,
    Output,
    /// An output that nothing writes.
    Unwritten,
    /// A timer that never expires, or a variable that is only read here. The reason lies elsewhere.
    Symptom,
}

impl Descent {
    fn repeats(&self, earlier: &Self) -> Option<&'static str> {
        if self.upstream.contains(&earlier.own) {
            Some("it depends on an earlier finding, which may be why")
        } else if self.upstream.iter().any(|it| earlier.upstream.contains(it)) {
            Some("it depends on the same dead logic as an earlier finding")
        } else {
            match [self.clue, earlier.clue] {
                [Clue::Unwritten, Clue::Unwritten] => {
                    Some("an earlier finding is about another output that nothing writes")
                }
                [Clue::Symptom, Clue::Symptom] => {
                    Some("an earlier finding is about another variable or timer, and may have the same cause")
                }
                _ => None,
            }
        }
    }
}

impl Finding {
    pub fn new(kind: Kind, severity: Severity, key: impl Into<String>, message: impl Into<String>) -> Self {
        let (key, message) = (key.into(), message.into());
        Self {
            kind,
            severity,
            element: None,
            site: None,
            key,
            message,
            remark: None,
            witness: None,
            second_run: None,
            cause: Vec::new(),
            lacks_ranges: false,
            descent: None,
        }
    }

    /// Why mending the earlier finding is likely to settle this one too.
    pub fn repeats(&self, earlier: &Self) -> Option<&'static str> {
        let shared = self.cause.iter().filter(|it| earlier.cause.contains(it)).count();
        let is_alike = self.lacks_ranges && earlier.lacks_ranges && self.kind == earlier.kind;
        let is_within = shared > 0 && (is_alike || shared == self.cause.len());
        let inherited =
            self.descent.as_ref().zip(earlier.descent.as_ref()).and_then(|(own, other)| own.repeats(other));
        let is_hazard = |kind| (Kind::DivisionByZero..=Kind::LossyConversion).contains(&kind);
        let [test, earlier_test] = [self, earlier].map(|it| it.witness.as_ref().map(|witness| &witness.test));
        match (earlier.kind, self.kind) {
            _ if inherited.is_some() => inherited,
            (Kind::DeadLogic, Kind::DeadLogic) if self.message.starts_with('`') => {
                (self.message == earlier.message).then_some("an earlier finding says the same")
            }
            (Kind::CycleTime, Kind::CycleTime) => Some("an earlier finding says that the cycle matters"),
            (Kind::Overflow, Kind::CycleTime) if self.element == earlier.element => {
                Some("an earlier finding is about the same count")
            }
            (one, other) if !is_hazard(one) || !is_hazard(other) => None,
            (one, other) if one == other && self.element == earlier.element => {
                Some("an earlier finding of this kind is at the same place")
            }
            (one, other) if one == other && test == earlier_test => {
                Some("the witness of an earlier finding shows it too")
            }
            (one, other) if one != other && !self.lacks_ranges => None,
            _ => is_within.then_some("an earlier run-time error comes from the same inputs"),
        }
    }

    pub fn demote(&mut self, why: &'static str) {
        if self.severity != Severity::Note {
            (self.severity, self.remark) = (Severity::Note, Some(why));
        }
    }
}

/// A test whose last scan shows a finding on the simulator.
#[derive(Clone, Debug)]
pub struct Witness {
    pub test: Test,
    /// The `expect:` cells of its last row, by the variable's path.
    pub expected: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// For any number of scans.
    Proved,
    /// It held as far as the search went.
    Bounded,
    Broken,
    /// No test puts it to the test.
    Empty,
    /// The work ended first.
    NotChecked,
}

/// How a property has ended.
#[derive(Clone, Debug)]
pub struct Judged {
    pub name: String,
    pub site: Option<Span>,
    pub verdict: Verdict,
    /// The bound, or what else there is to know, in words.
    pub detail: String,
}

/// A fault that was neither found nor ruled out.
#[derive(Clone, Debug)]
pub struct Undecided {
    pub kind: Kind,
    pub element: Element,
    pub message: String,
    pub reason: String,
}

//! How the goals of `generate --goal` have ended.

use schemars::JsonSchema;
use serde::Serialize;

use super::element::Element;

#[derive(Serialize, JsonSchema)]
pub struct Goals {
    /// `coverage` or `mutants`.
    pub kind: &'static str,
    /// The sum of the next three.
    pub goals: usize,
    /// Covered, or killed, by a test of the suite.
    pub met: usize,
    /// Proved to be out of reach, or equivalent, within the ranges and constraints of the model.
    pub unreachable: usize,
    pub open: usize,
    /// Whether the program has more data paths than were taken as goals.
    pub partial: bool,
    /// The version of Z3, which may have found some of the tests.
    pub solver: String,
    /// The goals that are unreachable or open.
    pub unmet: Vec<Unmet>,
}

#[derive(Serialize, JsonSchema)]
pub struct Unmet {
    #[serde(flatten)]
    pub element: Element,
    /// The edit, or what no test does.
    pub message: String,
    /// Why it is open. Null if it is proved to be unreachable.
    pub reason: Option<String>,
}

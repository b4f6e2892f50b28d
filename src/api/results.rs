//! The verdicts of a run, and the ranking of suspects.

use super::{Place, Problem};
use crate::{harness, report};

/// What came of a suite.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// In the order of the suite.
    pub tests: Vec<Test>,
    /// Such as inputs that have no column, and blocks that were stubbed.
    pub warnings: Vec<Problem>,
}

/// What came of one test.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Test {
    /// Its `test-id`, or else the number of its row.
    pub id: String,
    /// Whether it passed.
    pub verdict: Verdict,
    /// A sentence for each failed cell, broken property and run-time error. The wording may change.
    pub failures: Vec<String>,
}

/// How a test ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// All its steps ran, and all that it checks held.
    Passed,
    /// A cell differs, or a property is broken.
    Failed,
    /// A run-time error ended it.
    Error,
    /// It checked nothing.
    Unchecked,
}

/// The elements that may cause a suite's failures.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ranking {
    /// Every element, the most suspect first. Empty if no cell fails and there is no run-time error.
    pub suspects: Vec<Suspect>,
    /// As for a run.
    pub warnings: Vec<Problem>,
}

/// A block, a statement or the like.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Suspect {
    /// The POU that holds it.
    pub pou: String,
    /// Its worksheet, action or transition, unless it is in the main body.
    pub body: Option<String>,
    /// Of an element of a diagram.
    pub local_id: Option<u64>,
    /// Of a statement or an instruction, within its body.
    pub line: Option<u32>,
    /// Where it is in its file.
    pub place: Place,
    /// Falls with the rank, and is equal only for ties.
    pub score: f64,
    /// An edit after which every test passes, such as `GT to GE`.
    pub mend: Option<String>,
}

impl Run {
    pub(super) fn new(tests: &[report::run::Test], warnings: Vec<Problem>) -> Self {
        let own = |test: &report::run::Test| Test {
            id: test.id.clone(),
            verdict: match test.verdict {
                harness::Verdict::Passed => Verdict::Passed,
                harness::Verdict::Failed => Verdict::Failed,
                harness::Verdict::Error => Verdict::Error,
                harness::Verdict::Unchecked | harness::Verdict::NotRun | harness::Verdict::Inconclusive => {
                    Verdict::Unchecked
                }
            },
            failures: (test.failures.iter().map(ToString::to_string))
                .chain(test.broken_properties.iter().map(ToString::to_string))
                .chain(test.error.as_ref().map(ToString::to_string))
                .collect(),
        };
        Self { tests: tests.iter().map(own).collect(), warnings }
    }

    /// Whether `plctest run` would exit with 0: a test passed, and none failed or met a run-time error.
    pub fn passed(&self) -> bool {
        let any = |verdict| self.tests.iter().any(|test| test.verdict == verdict);
        any(Verdict::Passed) && !any(Verdict::Failed) && !any(Verdict::Error)
    }
}

impl Ranking {
    pub(super) fn new(
        ranking: impl Iterator<Item = report::localize::Suspect>,
        warnings: Vec<Problem>,
    ) -> Self {
        let own = |suspect: report::localize::Suspect| Suspect {
            place: Place::of(&suspect.element.place),
            pou: suspect.element.pou,
            body: suspect.element.body,
            local_id: suspect.element.local_id,
            line: suspect.element.line,
            score: suspect.score,
            mend: suspect.mend.filter(|mend| mend.failed_tests == 0).map(|mend| mend.change),
        };
        Self { suspects: ranking.map(own).collect(), warnings }
    }
}

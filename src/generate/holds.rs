//! Makes the steps of a new suite long enough for the rig.
//!
//! Invariant: a test that expects anything, or that a person has reviewed, keeps its timing.

use crate::diagnostic::{Code, Diagnostic};
use crate::harness::Subject;
use crate::model::Site;
use crate::suite::{Role, Suite};

/// Call it before the expected values are recorded. The warning is for the tests that stay too quick.
pub fn lengthen(subject: &Subject, suite: &mut Suite) -> Option<Diagnostic> {
    let least = subject.settings.rig.least_scans(subject.cycle);
    let tests = (least > 1).then(|| suite.tests().ok())??;
    let holds = suite.find_or_add(Role::HoldScans, "");
    let mut kept = None;
    for test in tests {
        let expected = || suite.columns().iter().filter(|column| column.role == Role::Expect);
        let is_fixed = |row| suite.is_reviewed(row) || expected().any(|column| !column.text(row).is_empty());
        let is_fixed = test.steps.iter().any(|step| is_fixed(step.row));
        for step in test.steps.iter().filter(|step| step.hold_scans < least) {
            if is_fixed {
                kept = kept.or(Some((test.id.clone(), step.row)));
            } else {
                suite.column_mut(holds).set(step.row, &least.to_string());
            }
        }
    }
    kept.map(|(id, row)| {
        let message = format!("test `{id}` has a step of fewer than the {least} scans that the rig needs");
        let warning = Diagnostic::warning(Code::BeyondRig, message)
            .help("tests with expected values are kept as they are; `export` lengthens such steps");
        Site(suite.row_span(row)).mark(warning)
    })
}

//! Fills the empty `expect:` cells of a new suite with what the program does.
//!
//! Invariant: no expected value that was given is changed, and nothing here costs the user the suite.

use crate::budget::{Budget, Stop};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::harness::Subject;
use crate::model::Site;
use crate::run::{Fill, Job, Recorded};
use crate::suite::Suite;

/// `None` if the suite cannot be run, which a warning explains.
pub fn fill(
    subject: &Subject,
    suite: &mut Suite,
    budget: &Budget,
    warnings: &mut Vec<Diagnostic>,
) -> Option<(Recorded, Option<Stop>)> {
    let (mut columns, mut notices) = (0..suite.columns().len(), Vec::new());
    let job = match Job::new(subject, suite, Some(Fill::Empty), &mut notices) {
        Ok(job) => job,
        Err(errors) => {
            suite.retain_columns(|_| columns.next().is_some());
            warnings.extend(errors.first().map(|first| cannot_run(subject, first)));
            return None;
        }
    };
    warnings.append(&mut notices);
    let (outcomes, stop) = job.simulate(budget);
    let (mut contradicted, mut first) = (0, None);
    for (test, outcome) in job.binding.tests.iter().zip(&outcomes) {
        if let Some(failure) = outcome.failure {
            let error = job.describe(test, outcome, failure).with_severity(Severity::Warning);
            warnings.push(error.help("nothing is recorded from this step on, and `run` fails the test"));
        }
        for mismatch in job.oracle.mismatches(&job.program, test, outcome) {
            contradicted += 1;
            let column = &suite.columns()[job.binding.output_columns[mismatch.output]];
            first = first.or(column.cell_span(test.steps[mismatch.step].row));
        }
    }
    if contradicted > 0 {
        let message = format!("the program does not meet {contradicted} of the given expected values");
        let warning = Diagnostic::warning(Code::Contradicted, message)
            .help("they are kept; `run` lists them, and `run --record` replaces those that are not reviewed");
        warnings.push(Site(first).mark(warning));
    }
    Some((job.record(&outcomes, suite), stop))
}

fn cannot_run(subject: &Subject, cause: &Diagnostic) -> Diagnostic {
    let name = &subject.project[subject.pou].name;
    let (what, help) = match cause.code {
        Code::UnknownColumn | Code::BadCell | Code::BadSuite => {
            ("the given rows".to_owned(), "mend the suite, then fill its cells with `run --record`")
        }
        _ => (format!("`{name}`"), "`plctest inspect` lists all that keeps it from running"),
    };
    let way_out = cause.help.as_ref().filter(|_| matches!(cause.code, Code::UnknownType | Code::UnknownPou));
    let help = way_out.map_or(help.to_owned(), |way_out| format!("{way_out}; {help}"));
    let message = format!("no expected values are recorded, since {what} cannot run: {}", cause.message);
    Site(cause.span()).mark(Diagnostic::warning(Code::NotRunnable, message).help(help))
}

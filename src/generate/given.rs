//! The rows that a suite must keep: those of the suite to extend, then the model's own.
//!
//! A row with a value that the model does not list is kept, but new rows do not build on it.

use super::sheet::Sheet;
use crate::budget::Budget;
use crate::coverage::{Layout, Names, Reader, Row, Verdict};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::model::Unresolved;
use crate::suite::{Role, Suite};

pub struct Given {
    pub row: Row,
    /// Whether its empty cells may be filled. That would change a test that has steps or expected values.
    pub is_open: bool,
    /// Whether the generator builds on it. It does not on a row with a value that it cannot count.
    pub is_seed: bool,
}

pub fn read<'a>(
    suite: Suite,
    reader: Reader<'a>,
    for_program: bool,
    budget: &Budget,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(Sheet<'a>, Vec<Given>), Unresolved> {
    let columns = &reader.space.columns;
    let layout = Layout::new(&suite, reader, warnings)?;
    let rows = reader.suite(&suite, &layout)?;
    let given = |(row, is_open)| Given { row, is_open, is_seed: false };
    let mut given: Vec<Given> = rows.into_iter().zip(open_rows(&suite)?).map(given).collect();
    let extended = given.len();
    let mut sheet = Sheet::new(suite, layout, columns, for_program);

    let names = Names::new(columns);
    for seed in &reader.model.seeds {
        let row = reader.seed(seed, &names)?;
        // A suite that was made from this model holds its rows already.
        if !given[..extended].iter().any(|given| given.row.includes(&row)) {
            let expected =
                seed.cells.iter().filter(|(name, cell)| names.find(name).is_none() && cell.value != "*");
            sheet.append_blank(expected.map(|(name, cell)| (name.as_str(), cell.value.as_str())));
            given.push(Given { row, is_open: true, is_seed: false });
        }
    }

    let mut errors = Vec::new();
    let mut uncounted = Vec::new();
    for (index, given) in given.iter_mut().enumerate() {
        budget.check()?;
        let verdict = reader.verdict(&given.row, budget)?;
        let is_plain = verdict == Verdict::Valid && given.row.unlisted.is_empty();
        given.is_seed = is_plain && (given.is_open || given.row.is_complete());
        if given.is_open && !given.is_seed && !matches!(verdict, Verdict::Forbidden(_)) {
            reader.fill(&mut given.row, budget)?;
        }
        let number = if index < extended { index + 1 } else { index + 1 - extended };
        match (reader.objection(&given.row, number, verdict), verdict) {
            (Some(error), Verdict::Forbidden(_)) => errors.push(error),
            (Some(error), _) => warnings.push(error.with_severity(Severity::Warning)),
            (None, Verdict::Valid) if !given.is_seed => uncounted.push(given.row.site),
            (None, _) => {}
        }
    }
    if let Some(first) = uncounted.first() {
        let message = format!(
            "new rows do not build on {} of the given rows, which lack a value or hold one that the model does not list",
            uncounted.len()
        );
        let note = Diagnostic::note(Code::BadCell, message)
            .help("they are kept; list their values in the model to have them count");
        warnings.push(first.mark(note));
    }
    if errors.is_empty() { Ok((sheet, given)) } else { Err(errors.into()) }
}

fn open_rows(suite: &Suite) -> Result<Vec<bool>, Diagnostic> {
    let expected: Vec<_> = suite.columns().iter().filter(|column| column.role == Role::Expect).collect();
    let mut open = vec![false; suite.len()];
    for test in suite.tests()? {
        if let [step] = test.steps[..] {
            open[step.row] = !suite.is_reviewed(step.row)
                && expected.iter().all(|column| column.text(step.row).is_empty());
        }
    }
    Ok(open)
}

//! Witnesses as the rows of a suite.

use super::finding::Witness;
use crate::goal::{self, Bench};
use crate::suite::{Role, Suite};

const NOTE: &str = "finding";

/// A test for each witness, under the id of its finding and with its message as a note.
pub fn suite<'a>(
    bench: &Bench<'_>,
    witnesses: impl IntoIterator<Item = (&'a str, &'a str, &'a Witness)>,
) -> Suite {
    let mut suite = Suite::default();
    goal::append(bench, &mut suite, &[]);
    let (ids, mut notes) = (suite.find_or_add(Role::TestId, ""), Vec::new());
    for (id, message, Witness { test, expected }) in witnesses {
        let first = suite.len();
        goal::append(bench, &mut suite, std::slice::from_ref(test));
        (first..suite.len()).for_each(|row| suite.column_mut(ids).set(row, id));
        let last = suite.len().saturating_sub(1);
        let echo = expected.is_empty().then(|| echo(bench, test)).flatten();
        for (path, cell) in expected.iter().chain(&echo) {
            let column = suite.find_or_add(Role::Expect, path);
            suite.column_mut(column).set(last, cell);
        }
        notes.push((last, message));
    }
    let column = suite.add_column(Role::Note, NOTE);
    notes.into_iter().for_each(|(row, message)| suite.column_mut(column).set(row, message));
    suite
}

/// A cell for a test that only has to run to its end: an input that keeps the value which it was given. Failing
/// that, an output at its initial value.
fn echo(bench: &Bench<'_>, test: &crate::smt::program::Test) -> Option<(String, String)> {
    let cells = bench.inputs.iter().zip(&test.last()?.cells).enumerate();
    let mut kept = cells.filter(|(at, _)| !bench.allowed.optional.contains(at));
    kept.find_map(|(_, (port, cell))| Some((port.path.clone(), port.ty.format(cell.as_ref()?)))).or_else(
        || {
            let (program, port) =
                (&bench.original, bench.subject.output_ports(&mut Vec::new()).into_iter().next()?);
            let initial =
                crate::ir::decode(program[program.outputs[0].value].initial, &port.ty, &program.texts);
            Some((port.path, port.ty.format(&initial)))
        },
    )
}

//! What keeps a proof about two versions from holding for them as they run in a plant.

use itertools::Itertools;

use super::interface::Shared;
use super::search::{Effort, End, Search};
use crate::budget::Stop;
use crate::harness::{Port, Subject, scope};
use crate::smt::program::Test;

const NAMES_SHOWN: usize = 4;

/// Call when `search` has ended in a proof. Each gap is worded to follow "every test, but".
pub fn of(
    search: &Search<'_>,
    shared: &Shared,
    old: &Subject,
    has_edits: bool,
    seed: u64,
) -> Result<Vec<String>, Stop> {
    let new = search.bench.subject;
    let partial = [old, new].into_iter().flat_map(Subject::partly_driven).unique().collect_vec();
    let globals = scope::shared_outputs(new).collect_vec();
    let is_global = |[before, after]: &[&Port; 2]| {
        before.ty == after.ty
            && after.lineage().any(|it| globals.iter().any(|own| own == it))
            && !new.drives(after)
    };
    let exposed = shared.compared().filter(is_global).collect_vec();
    // What is no output cannot be written in both versions at once.
    let is_compared = |port: &Port| exposed.iter().any(|[_, after]| after.path == port.path);
    let has_flags = has_edits && !scope::read_back(new).ports.iter().all(is_compared);
    let needs_them_alone =
        has_flags || (!exposed.is_empty() && !holds_if_written(search, shared, old, &exposed, seed)?);
    let versions = [old, new].into_iter().zip(&search.pair.sides).filter(|_| has_edits);
    let uncalled =
        versions.flat_map(|(subject, program)| scope::uncalled(subject, program)).unique().collect_vec();
    let some = |names: &[String]| scope::some(names, NAMES_SHOWN);
    let gaps = [
        (!uncalled.is_empty()).then(|| format!("with no call of {}", some(&uncalled))),
        (!partial.is_empty()).then(|| format!("with parts of {} at their initial values", some(&partial))),
        shared.has_unread_outputs.then(|| "without the outputs that are not recorded".to_owned()),
        needs_them_alone.then(|| {
            format!(
                "only if nothing else writes {}; `add-inputs` in the model lets tests do so",
                some(&globals)
            )
        }),
    ];
    Ok(gaps.into_iter().flatten().collect())
}

/// Whether the versions are still equal if something else writes these outputs between scans.
fn holds_if_written(
    search: &Search<'_>,
    shared: &Shared,
    old: &Subject,
    outputs: &[[&Port; 2]],
    seed: u64,
) -> Result<bool, Stop> {
    let Ok(pair) = &shared.pair(old, search.bench, outputs) else { return Ok(false) };
    let (mut allowed, all) = (search.allowed.clone(), search.bench.inputs.len() + outputs.len());
    allowed.optional.extend(search.bench.inputs.len()..all);
    let complete = &|mut test: Test| {
        test.iter_mut().for_each(|step| step.cells.resize(all, None));
        test
    };
    let open = Search { pair, allowed: &allowed, complete, effort: Effort::PROOF, ..*search };
    Ok(matches!(open.run(&[], seed)?, End::Proved))
}

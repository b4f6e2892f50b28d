//! The tables of a batch as text cells, which the terminal and the index page both show.

use itertools::Itertools;

use super::{figure_names, or_empty, percent};
use crate::report::batch::{Batch, Group, Row, Size, Spread, Totals};

pub struct Table {
    pub title: String,
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// `12 ok, 1 finding`
pub fn tally(totals: &Totals) -> String {
    let counts = [
        (totals.ok, "ok"),
        (totals.finding, "with a finding"),
        (totals.bad_input, "with bad input"),
        (totals.crashed, "crashed"),
        (totals.out_of_budget, "out of budget"),
        (totals.unfinished, "unfinished"),
        (totals.not_runnable, "not runnable"),
        (totals.skipped, "skipped"),
    ];
    counts.iter().filter(|(count, _)| *count > 0).map(|(count, label)| format!("{count} {label}")).join(", ")
}

/// The headings of a row's figures: those that any of `rows` has, of the `wanted` criteria.
pub fn figure_headings(rows: &[Row], wanted: impl Fn(&str) -> bool) -> Vec<&'static str> {
    let criteria = figure_names().filter(|name| wanted(name));
    let all =
        ["algorithm", "parameters", "t", "suites", "rows", "failed", "findings"].into_iter().chain(criteria);
    all.filter(|heading| rows.iter().any(|row| !figure(row, heading).is_empty())).collect()
}

pub fn figure(row: &Row, heading: &str) -> String {
    match heading {
        "algorithm" => or_empty(row.algorithm.as_ref()),
        "parameters" => or_empty(row.parameters),
        "t" => or_empty(row.strength),
        "suites" => {
            or_empty(row.algorithm.as_ref().map(|_| row.attempts.iter().flat_map(|it| it.done).count()))
        }
        "rows" => or_empty(row.rows),
        "failed" => or_empty(row.failed_tests.filter(|&failed| failed > 0)),
        "findings" => or_empty(row.findings),
        criterion => or_empty(row.covered(criterion).map(|covered| format!("{}%", percent(covered)))),
    }
}

/// What a reader must know of a row, beside its figures.
pub fn remark(row: &Row) -> String {
    let stubs = (!row.stubs.is_empty()).then(|| format!("stubbed: {}", row.stubs.join(", ")));
    let cycle = row.cycle_ns.filter(|_| row.cycle_is_assumed && row.tests.is_some());
    let cycle = cycle.map(|cycle| format!("cycle of {} assumed", crate::iec::format_duration(cycle)));
    let untested = [
        (
            row.never_called.len(),
            ["action or method is", "actions or methods are"],
            "never called, so not tested",
        ),
        (
            row.shared_globals.len(),
            ["shared variable is", "shared variables are"],
            "read, but never set by a test",
        ),
    ];
    let untested = untested.into_iter().filter(|it| it.0 > 0);
    let untested =
        untested.map(|(many, nouns, what)| format!("{many} {} {what}", nouns[usize::from(many > 1)]));
    row.message.iter().map(ToString::to_string).chain(untested).chain(stubs).chain(cycle).join("; ")
}

/// Empty unless it is a study. The tables by size come last.
pub fn study(batch: &Batch, by_size: bool) -> Vec<Table> {
    let Some(groups) = &batch.study else { return Vec::new() };
    let [medium, large] = batch.options.sizes;
    let sizes = Size::ALL.map(|size| (size.label().to_owned(), None, Some(size)));
    let strengths = groups.iter().filter_map(|group| group.strength).sorted().dedup();
    let strengths = strengths.map(|strength| (format!("t = {strength}"), Some(strength), None));
    let limit =
        humantime::format_duration(std::time::Duration::from_millis(batch.options.program_time_limit_ms));
    let done = format!("Suites done within {limit}");
    let mut tables = vec![
        completed(format!("{done}, by strength"), groups, strengths.collect()),
        completed(
            format!("{done}, by size (medium from {medium} parameters, large from {large})"),
            groups,
            sizes.into(),
        ),
    ];
    let sizes = [None].into_iter().chain(Size::ALL.map(Some).into_iter().filter(|_| by_size));
    tables.extend(sizes.map(|size| costs(groups, size)));
    tables.retain(|table| !table.rows.is_empty());
    tables
}

type Column = (String, Option<usize>, Option<Size>);

fn completed(title: String, groups: &[Group], mut columns: Vec<Column>) -> Table {
    columns.push(("all".to_owned(), None, None));
    let row = |algorithm: &String| {
        let cell = |&(_, strength, size): &Column| {
            let found =
                groups.iter().find(|it| (&it.algorithm, it.strength, it.size) == (algorithm, strength, size));
            found.map_or("-".to_owned(), |it| match (strength, size) {
                (None, None) => {
                    format!(
                        "{}/{} ({}%)",
                        it.done,
                        it.possible,
                        percent(100.0 * it.done as f64 / it.possible as f64)
                    )
                }
                _ => format!("{}/{}", it.done, it.possible),
            })
        };
        [algorithm.clone()].into_iter().chain(columns.iter().map(cell)).collect()
    };
    let rows = groups.iter().map(|group| &group.algorithm).dedup().map(row).collect();
    let headings = ["algorithm".to_owned()].into_iter().chain(columns.into_iter().map(|column| column.0));
    Table { title, headings: headings.collect(), rows }
}

fn costs(groups: &[Group], size: Option<Size>) -> Table {
    let spread = |spread: Option<Spread>, decimals: usize| {
        let values = spread.map(|it| [it.mean, it.median, it.min, it.max]);
        let spell = |value: f64| format!("{value:.decimals$}").trim_end_matches(".0").to_owned();
        values.map_or(["-"; 4].map(str::to_owned), |values| values.map(spell))
    };
    let row = |group: &Group| {
        let about = [or_empty(group.strength), group.algorithm.clone(), group.compared.to_string()];
        about.into_iter().chain(spread(group.time_ms, 2)).chain(spread(group.rows, 1)).collect()
    };
    let members = groups.iter().filter(|group| group.size == size && group.strength.is_some());
    let pous = or_empty(size.map(|size| format!("{} ", size.label())));
    Table {
        title: format!("Time and rows, over the {pous}POUs that every algorithm finished at that strength"),
        headings: "t,algorithm,POUs,mean ms,median,min,max,mean rows,median,min,max"
            .split(',')
            .map(Into::into)
            .collect(),
        rows: members.sorted_by_key(|group| group.strength).map(row).collect(),
    }
}

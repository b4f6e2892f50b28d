//! A headline with labelled lines under it.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::words::{count, number};
use crate::iec::format_duration;
use crate::report::generate::{Cycle, CycleSource};
use crate::report::model::InputSpace;
use crate::report::overrides::Overrides;
use crate::report::requirements::PropertyTally;
use crate::run::Recorded;

/// Of the ranges that were reduced and of the values that were removed. JSON has them all.
const CHANGES_SHOWN: usize = 12;
const SIZES_SHOWN: usize = 6;

pub struct Summary {
    headline: String,
    lines: Vec<(&'static str, String)>,
}

impl Summary {
    pub fn new(headline: String) -> Self {
        Self { headline, lines: Vec::new() }
    }

    pub fn line(&mut self, label: &'static str, text: impl Display) {
        self.lines.push((label, text.to_string()));
    }

    /// Only the first has the label.
    pub fn lines(&mut self, mut label: &'static str, texts: impl IntoIterator<Item = impl Display>) {
        texts.into_iter().for_each(|text| self.line(std::mem::take(&mut label), text));
    }

    pub fn space(&mut self, space: &InputSpace) {
        if let Some(pou) = &space.pou {
            self.line("POU", pou);
        }
        self.overrides(&space.overrides);
        self.line("parameters", sizes(space));
        if !space.held_out.is_empty() {
            self.line("not combined", super::words::some(&space.held_out, CHANGES_SHOWN));
        }
        if space.constraints > 0 {
            self.line("constraints", number(space.constraints));
        }
        self.changes("ranges", &space.reductions);
        self.changes("removed", &space.removals);
        if let Some(version) = &space.solver {
            self.line("solver", format!("Z3 {version}"));
        }
    }

    pub fn cycle(&mut self, cycle: Cycle) {
        let source = match cycle.source {
            CycleSource::Flag => "from `--cycle`",
            CycleSource::Model => "from the model",
            CycleSource::Task => "from the task",
            CycleSource::Assumed => "assumed",
        };
        self.line("cycle", format!("{}, {source}", format_duration(cycle.nanoseconds)));
    }

    pub fn overrides(&mut self, overrides: &Overrides) {
        overrides.listed().into_iter().for_each(|(label, texts)| self.lines(label, texts));
    }

    pub fn properties(&mut self, tallies: &[PropertyTally]) {
        let named = |words: &str, has: fn(&PropertyTally) -> bool| {
            let names = tallies.iter().filter(|it| has(it)).map(|it| &it.name).collect_vec();
            (!names.is_empty()).then(|| {
                format!("{} {words}: {}", number(names.len()), super::words::some(names, CHANGES_SHOWN))
            })
        };
        let lines = [
            named("held in every scan", |it| it.broken == 0 && !it.empty),
            named("broken", |it| it.broken > 0),
            named("empty, since no test makes the condition arise", |it| it.broken == 0 && it.empty),
        ];
        self.lines("properties", lines.into_iter().flatten());
    }

    /// `destination` goes on a sentence.
    pub fn recorded(&mut self, recorded: &Recorded, destination: &str) {
        let cells = count(recorded.cells, "expected value");
        self.line(
            "recorded",
            format!("{cells}{destination}: a baseline of what the program does, not a requirement"),
        );
        let details = [
            ("changed", recorded.changed_cells, "value", "that the program no longer gives"),
            ("reviewed", recorded.reviewed_rows, "row", "left alone"),
            ("not filled", recorded.unreached_rows, "row", "that did not run to the end"),
        ];
        for (label, many, noun, rest) in details.into_iter().filter(|detail| detail.1 > 0) {
            self.line(label, format!("{} {rest}", count(many, noun)));
        }
    }

    fn changes(&mut self, label: &'static str, changes: &[impl Display]) {
        self.lines(label, changes.iter().take(CHANGES_SHOWN));
        if changes.len() > CHANGES_SHOWN {
            self.line(
                "",
                format!("and {} more; `--json` lists them all", number(changes.len() - CHANGES_SHOWN)),
            );
        }
    }
}

/// `3-way tuples`, with the groups that ask for more.
pub fn tuples(space: &InputSpace) -> String {
    match space.groups.iter().map(|group| group.strength).max() {
        None => format!("{}-way tuples", space.strength),
        Some(most) => {
            format!(
                "tuples ({}-way, and up to {most}-way in {})",
                space.strength,
                count(space.groups.len(), "group")
            )
        }
    }
}

/// `10 (1 with 7 values, 9 with 2)`
fn sizes(space: &InputSpace) -> String {
    let sizes = space.parameters.iter().map(|parameter| parameter.values.len());
    let kinds = sizes.sorted_unstable().rev().dedup_with_count().collect_vec();
    let all = number(space.parameters.len());
    match kinds[..] {
        [] => all,
        [(1, size)] => format!("{all}, with {}", count(size, "value")),
        [(_, size)] => format!("{all}, with {} each", count(size, "value")),
        [(_, most), .., (_, least)] if kinds.len() > SIZES_SHOWN => {
            format!("{all}, with {least} to {} each", count(most, "value"))
        }
        [(many, most), ref rest @ ..] => {
            let rest =
                rest.iter().map(|(many, size)| format!("{} with {}", number(many), number(size))).join(", ");
            format!("{all} ({} with {}, {rest})", number(many), count(most, "value"))
        }
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.lines.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        writeln!(f, "{}", self.headline)?;
        self.lines.iter().try_for_each(|(label, text)| writeln!(f, "  {label:width$}  {text}"))
    }
}

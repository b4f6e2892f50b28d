//! The result of `diff` in words.

use itertools::Itertools;

use crate::cli::limits::Limits;
use crate::cli::summary::Summary;
use crate::cli::words::{self, count, number};
use crate::diff::changes::Kind;
use crate::iec::format_duration;
use crate::report::diff::{Cell, Change, Comparison, Difference, SignalChange, Step, Verdict};

/// The JSON has them all.
const CHANGES_SHOWN: usize = 100;
const NAMES_SHOWN: usize = 12;
const CHARACTERS_SHOWN: usize = 300;

pub fn listing(report: &Comparison) -> String {
    let section = |title: &str, lines: Vec<String>| {
        let more = lines.len().saturating_sub(CHANGES_SHOWN);
        let rest = (more > 0).then(|| format!("  and {} more; `--json` lists them all\n", number(more)));
        (!lines.is_empty())
            .then(|| format!("{title}\n{}", lines.into_iter().take(CHANGES_SHOWN).chain(rest).join("")))
    };
    let sections = [
        section("Interface", report.interface.iter().map(signal).collect()),
        section("Logic", report.changes.iter().map(change).collect()),
        report.difference.as_ref().map(difference),
    ];
    sections.into_iter().flatten().map(|section| section + "\n").collect()
}

fn signal(it: &SignalChange) -> String {
    let types = [&it.old_type, &it.new_type].into_iter().flatten().dedup().join(" to ");
    let remark = match (it.compared, it.direction) {
        (true, _) => "",
        (false, "input") => "; it keeps its initial value",
        (false, _) => "; it is not compared",
    };
    format!("  {} {} {} : {types}{remark}\n", words::name_of(it.kind), it.direction, it.name)
}

fn change(it: &Change) -> String {
    let place = it.new.as_ref().or(it.old.as_ref()).map(|spot| spot.element.to_string()).unwrap_or_default();
    let versions = [("-", &it.old), ("+", &it.new)].into_iter().filter_map(|(sign, spot)| {
        let text = &spot.as_ref()?.text;
        let dots = if text.chars().count() > CHARACTERS_SHOWN { "..." } else { "" };
        Some(format!("    {sign} {text:.CHARACTERS_SHOWN$}{dots}\n"))
    });
    let version = if it.kind == Kind::Removed { " of the old version" } else { "" };
    format!("  {} {place}{version}\n{}", words::name_of(it.kind), versions.format(""))
}

/// Each step names only the inputs that change, and the first of many only those that are set.
fn difference(it: &Difference) -> String {
    let step = |(at, step): (usize, &Step)| {
        let before = at.checked_sub(1).map_or(&[][..], |before| &it.steps[before].inputs);
        let is_brief = at == 0 && step.inputs.len() > NAMES_SHOWN;
        let is_shown = |cell: &&Cell| {
            !(before.contains(cell) || is_brief && ["FALSE", "0", "0.0"].contains(&&*cell.value))
        };
        let mut cells =
            step.inputs.iter().filter(is_shown).map(|it| format!("{} = {}", it.name, it.value)).collect_vec();
        cells.extend((is_brief && cells.len() < step.inputs.len()).then(|| "the rest FALSE or 0".to_owned()));
        [format!("step {}", at + 1), count(step.hold_scans, "scan"), cells.join(", ")]
    };
    let mut text = format!(
        "Shortest test found\n{}",
        words::table(&it.steps.iter().enumerate().map(step).collect_vec())
    );
    for output in it.outputs.iter().take(NAMES_SHOWN) {
        text += &format!(
            "  then {} is {} in the old version, and {} in the new\n",
            output.name, output.old, output.new
        );
    }
    if let Some(error) = &it.error {
        text += &format!(
            "  then only the {} version stops, at {}: {}\n",
            error.version, error.element, error.fault
        );
    }
    text
}

pub fn summary(report: &Comparison, limits: &Limits) -> String {
    let part = if report.interface.iter().any(|signal| !signal.compared) {
        " on the inputs and outputs that they share"
    } else if report.interface.iter().any(|signal| signal.direction == "input") {
        " on the values that both can take"
    } else {
        ""
    };
    let verdict = match (report.verdict, &report.bound, &report.difference) {
        (Verdict::ProvedEqual, ..) => format!("Proved equal{part}, for any number of scans"),
        (_, Some(bound), _) => {
            format!("No difference found{part}, which is no proof. Searched: {}", bound.text)
        }
        (.., Some(difference)) => {
            let scans = difference.steps.iter().fold(0u64, |sum, step| sum.saturating_add(step.hold_scans));
            format!("Different, after {} in {}", count(scans, "scan"), count(difference.steps.len(), "step"))
        }
        _ => "Nothing is known of their behaviour".to_owned(),
    };
    let stop = report.stopped.map_or(String::new(), |stop| format!("Stopped by {}. ", limits.describe(stop)));
    let mut summary = Summary::new(stop + &verdict);
    summary.line("POU", [&report.old.pou, &report.new.pou].into_iter().dedup().join(" against "));
    summary.cycle(report.cycle);
    if let Some((old, new)) =
        report.old.task_interval_ns.zip(report.new.task_interval_ns).filter(|(old, new)| old != new)
    {
        let [old, new] = [old, new].map(format_duration);
        summary.line(
            "task",
            format!("changed from {old} to {new}; the verdict is for both versions at one cycle"),
        );
    }
    summary.overrides(&report.overrides);
    let (signals, edits) = (report.interface.len(), report.changes.len());
    summary.line("changes", format!("{} in the interface, {} in the logic", number(signals), number(edits)));
    if signals + edits > 0 {
        let outputs = words::some(&report.reachable_outputs, NAMES_SHOWN);
        summary.line("can reach", if outputs.is_empty() { "no output" } else { &outputs });
    }
    if report.verdict != Verdict::Different {
        summary.line("compared", count(report.compared_outputs.len(), "output"));
        summary
            .lines("within", (!report.within.is_empty()).then(|| words::some(&report.within, NAMES_SHOWN)));
    }
    if let Some(it) = &report.picked {
        let place = it.output.as_ref().map_or(String::new(), |path| format!(", written to {path}"));
        let share = format!(
            "{} of {} in {} reach the changes{place}",
            number(it.reaching.len()),
            count(it.tests, "test"),
            it.suite
        );
        summary.lines(
            "picked",
            [share]
                .into_iter()
                .chain((!it.reaching.is_empty()).then(|| words::some(&it.reaching, NAMES_SHOWN))),
        );
        summary
            .lines("differ in", (!it.differing.is_empty()).then(|| words::some(&it.differing, NAMES_SHOWN)));
    }
    if let Some(it) = &report.written {
        let what = format!("{} with {} to {}", count(it.tests, "test"), count(it.rows, "row"), it.output);
        summary.line("wrote", format!("{what}; the expected values are the old version's"));
    }
    summary.line("solver", format!("Z3 {}", report.solver));
    summary.to_string()
}

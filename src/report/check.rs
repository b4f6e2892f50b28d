//! What `check` found, and how each property has ended.

use std::fmt;
use std::io::{self, Write};

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::element::Element;
use super::generate::Cycle;
use super::junit::{self, Case, Heading, Problem};
use super::overrides::Overrides;
use crate::budget::Stop;
use crate::check::{self, Checked, Kind, Verdict};
use crate::diagnostic::{Diagnostic, Place, Severity, Sources};
use crate::goal::Bench;
use crate::justify::Ledger;
use crate::suite::Suite;

/// A witness spells out so many inputs, even at their base values.
const FEW_INPUTS: usize = 6;

#[derive(Serialize, JsonSchema)]
pub struct Check {
    /// The program, as the command line names it.
    pub input: String,
    pub pou: String,
    pub cycle: Cycle,
    pub overrides: Overrides,
    pub totals: Totals,
    /// The gravest first. Those that are justified are among them.
    pub findings: Vec<Finding>,
    /// The model's properties, then its relations.
    pub properties: Vec<Property>,
    /// The built-in comparisons of two runs that apply to the program.
    pub oracles: Vec<Property>,
    /// The names of the model's assumptions.
    pub assumptions: Vec<String>,
    /// The inputs whose range or list nobody has stated, and whose type does not give one. Proofs hold only within it.
    pub guessed_ranges: Vec<String>,
    /// What else every proof keeps to: stated ranges, constraints, and globals that nothing else writes.
    pub within: Vec<String>,
    /// The inputs of which some part is never driven. With any, nothing counts as proved.
    pub partly_driven: Vec<String>,
    /// Faults that were neither found nor ruled out.
    pub undecided: Vec<Undecided>,
    /// The version of Z3, if it was asked.
    pub solver: Option<String>,
    /// The suite of witnesses that was written.
    pub output: Option<String>,
    /// Null if the work was finished.
    pub stopped: Option<Stop>,
}

#[derive(Clone, Copy, Default, Serialize, JsonSchema)]
pub struct Totals {
    /// Findings that are not justified, by severity. Errors and warnings make the exit status 1.
    pub errors: usize,
    pub warnings: usize,
    pub notes: usize,
    pub justified: usize,
    /// Run-time errors, overflows and lossy conversions that were proved impossible.
    pub ruled_out: usize,
    pub undecided: usize,
    pub simulated_tests: usize,
    pub simulated_scans: u64,
}

#[derive(Serialize, JsonSchema)]
pub struct Finding {
    /// Its key under `[justifications]` in the model, and the id of its witness.
    pub id: String,
    /// Such as `division-by-zero`. More kinds may be added.
    #[schemars(with = "String")]
    pub kind: Kind,
    pub severity: Severity,
    pub message: String,
    /// Why it has this severity, or what else bears on it.
    pub remark: Option<&'static str>,
    /// Null if it is about no one element.
    pub element: Option<Element>,
    /// In the model for what the model states, and else in the program.
    pub place: Place,
    /// Null if it rests on a proof.
    pub witness: Option<Witness>,
    /// The model's reason for accepting it.
    pub justification: Option<String>,
    #[serde(skip)]
    pub span: crate::diagnostic::Span,
}

/// A test that starts cold, and shows the finding in its last scan.
#[derive(Serialize, JsonSchema)]
pub struct Witness {
    pub scans: u64,
    pub steps: Vec<Step>,
}

#[derive(Serialize, JsonSchema)]
pub struct Step {
    pub hold_scans: u64,
    /// Those that differ from the step before. The first step has all, or of more than six those off their base values.
    pub inputs: Vec<Cell>,
}

#[derive(Serialize, JsonSchema)]
pub struct Cell {
    pub variable: String,
    /// As a suite spells it.
    pub value: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Property {
    pub name: String,
    pub verdict: Verdict,
    /// The bound, the scan or the condition, in words.
    pub detail: String,
    pub place: Option<Place>,
}

#[derive(Serialize, JsonSchema)]
pub struct Undecided {
    #[schemars(with = "String")]
    pub kind: Kind,
    /// The finding that it would be.
    pub message: String,
    pub element: Element,
    pub reason: String,
}

/// A report, with what goes beside it.
pub struct Examined {
    pub report: Check,
    /// A test for each finding that has a witness and is not justified.
    pub witnesses: Suite,
    /// Of justifications that have lapsed.
    pub warnings: Vec<Diagnostic>,
}

/// Only a finding that counts makes a note of another, so a justification never hides a second fault.
fn demote_repeats(findings: &mut [(Finding, &check::Finding)]) {
    let mut counting = Vec::<&check::Finding>::new();
    for (finding, found) in findings.iter_mut().filter(|it| it.0.is_shown(false)) {
        let why = counting.iter().find_map(|earlier| found.repeats(earlier));
        if why.is_some() {
            (finding.severity, finding.remark) = (Severity::Note, why);
        }
        // What follows from dead logic that is a repeat is one too.
        counting.extend((why.is_none() || found.kind.is_dead()).then_some(*found));
    }
    findings.sort_by_key(|it| std::cmp::Reverse(it.0.severity));
}

impl Examined {
    /// Notes get a test only `with_notes`.
    pub fn new(
        checked: &Checked,
        bench: &Bench<'_>,
        input: String,
        cycle: Cycle,
        with_notes: bool,
        sources: &Sources,
    ) -> Self {
        let (subject, mut ledger) = (bench.subject, Ledger::new(bench.subject));
        let element = |element| Element::new(element, &subject.project, sources);
        let finding = |it: &check::Finding| {
            let id = ledger.id(&it.kind.to_string(), it.element.as_slice(), &it.key);
            let span = it
                .site
                .or(it.element.as_ref().map(|it| it.span))
                .unwrap_or(subject.project[subject.pou].name.span);
            Finding {
                justification: ledger.reason(&id),
                id,
                kind: it.kind,
                severity: it.severity,
                message: it.message.clone(),
                remark: it.remark,
                element: it.element.as_ref().map(|it| Element::new(it, &subject.project, sources)),
                place: sources.place(span),
                witness: it.witness.as_ref().map(|witness| Witness::new(&witness.test, bench)),
                span,
            }
        };
        let mut findings = checked.findings.iter().map(finding).zip(&checked.findings).collect_vec();
        demote_repeats(&mut findings);
        let (findings, found): (Vec<_>, Vec<_>) = findings.into_iter().unzip();
        let tests = findings.iter().zip(found).filter(|(it, _)| it.is_shown(with_notes));
        let runs = tests.flat_map(|(it, own)| {
            let runs = [(it.id.clone(), &own.witness), (format!("{}-other", it.id), &own.second_run)];
            runs.into_iter().filter_map(|(id, run)| Some((id, it.message.as_str(), run.as_ref()?)))
        });
        let runs = runs.collect_vec();
        let witnesses = check::witness::suite(bench, runs.iter().map(|it| (it.0.as_str(), it.1, it.2)));
        let with = |severity| {
            findings.iter().filter(|it| it.severity == severity && it.justification.is_none()).count()
        };
        let property = |it: &check::Judged| Property {
            name: it.name.clone(),
            verdict: it.verdict,
            detail: it.detail.clone(),
            place: it.site.map(|span| sources.place(span)),
        };
        let undecided = checked.undecided.iter().map(|it| Undecided {
            kind: it.kind,
            message: it.message.clone(),
            element: element(&it.element),
            reason: it.reason.clone(),
        });
        let report = Check {
            input,
            pou: subject.project[subject.pou].name.to_string(),
            cycle,
            overrides: Overrides::new(&subject.settings),
            totals: Totals {
                errors: with(Severity::Error),
                warnings: with(Severity::Warning),
                notes: with(Severity::Note),
                justified: findings.iter().filter(|it| it.justification.is_some()).count(),
                ruled_out: checked.ruled_out,
                undecided: checked.undecided.len(),
                simulated_tests: checked.effort.tests,
                simulated_scans: checked.effort.scans,
            },
            findings,
            properties: checked.properties.iter().map(property).collect(),
            oracles: checked.oracles.iter().map(property).collect(),
            assumptions: subject
                .settings
                .requirements
                .assumptions
                .iter()
                .map(|it| it.name.value.clone())
                .collect(),
            guessed_ranges: checked.guessed.clone(),
            within: checked.within.clone(),
            partly_driven: checked.partly_driven.clone(),
            undecided: undecided.collect(),
            solver: checked.effort.has_asked_solver.then(crate::smt::version),
            output: None,
            stopped: checked.stop,
        };
        // Work that was cut short may just not have got to the finding.
        Self {
            report,
            witnesses,
            warnings: if checked.stop.is_none() { ledger.lapsed(None) } else { Vec::new() },
        }
    }
}

impl Finding {
    pub fn is_shown(&self, with_notes: bool) -> bool {
        self.justification.is_none() && (with_notes || self.severity > Severity::Note)
    }
}

impl Witness {
    fn new(test: &crate::smt::program::Test, bench: &Bench<'_>) -> Self {
        let mut before = bench.cells(&bench.space.problem.base);
        if before.len() <= FEW_INPUTS {
            before.fill(None);
        }
        let step = |step: &crate::smt::program::Step| {
            let cells = itertools::izip!(&bench.inputs, &step.cells, &mut before);
            let changed = cells.filter_map(|(port, cell, before)| {
                let value =
                    cell.as_ref().filter(|&value| before.replace(value.clone()).as_ref() != Some(value))?;
                Some(Cell { variable: port.path.clone(), value: port.ty.format(value) })
            });
            Step { hold_scans: step.scans, inputs: changed.collect() }
        };
        let steps = test.iter().map(step).collect_vec();
        Self { scans: steps.iter().map(|step| step.hold_scans).sum(), steps }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let inputs = self.inputs.iter().map(|cell| format!("{} = {}", cell.variable, cell.value)).join(", ");
        let inputs = if inputs.is_empty() { "base values" } else { &inputs };
        write!(f, "{inputs} for {} scan{}", self.hold_scans, if self.hold_scans == 1 { "" } else { "s" })
    }
}

impl Verdict {
    pub fn word(self) -> &'static str {
        match self {
            Self::Proved => "proved",
            Self::Bounded => "holds",
            Self::Broken => "BROKEN",
            Self::Empty => "EMPTY",
            Self::NotChecked => "not checked",
        }
    }
}

impl Check {
    /// A case for the search as a whole, for each property that has no finding, and for each finding that is no note.
    pub fn write_junit(&self, out: &mut dyn Write) -> io::Result<()> {
        let case = |name: &str, problem| Case { name: name.to_owned(), problem };
        let problem = |tag, kind: &str, message: &str, lines| {
            Some(Problem { tag, kind: Some(kind.to_owned()), message: message.to_owned(), lines })
        };
        let unfinished = || problem("error", "not-run", "the work ended first", Vec::new());
        let properties = self.properties.iter().filter_map(|it| match it.verdict {
            Verdict::Proved => Some(case(&format!("{}: proved", it.name), None)),
            Verdict::Bounded => Some(case(&format!("{}: holds up to a bound", it.name), None)),
            Verdict::NotChecked => Some(case(&it.name, unfinished())),
            Verdict::Broken | Verdict::Empty => None,
        });
        let findings = self.findings.iter().filter(|it| it.severity > Severity::Note).map(|it| {
            let steps = it.witness.iter().flat_map(|witness| &witness.steps).map(ToString::to_string);
            let lines = std::iter::once(it.place.to_string()).chain(steps).collect();
            let (tag, message) =
                it.justification.as_ref().map_or(("failure", &it.message), |reason| ("skipped", reason));
            case(&it.id, problem(tag, &it.kind.to_string(), message, lines))
        });
        let search = std::iter::once_with(|| case("search", self.stopped.and_then(|_| unfinished())));
        let files = &[("program", self.input.as_str())];
        let heading = Heading { pou: &self.pou, files, cycle: self.cycle, overrides: &self.overrides };
        junit::write_cases(&heading, search.chain(properties).chain(findings), out)
    }
}

//! The result of `plctest localize`.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::element::Element;
use super::generate::Cycle;
use super::overrides::Overrides;
use crate::budget::Stop;
use crate::diagnostic::Sources;
use crate::localize::{self, Entry, Evidence, Findings, Reach, Spectrum};
use crate::mutate::Operator;
use crate::run::Job;

/// Of each group's ranking.
const SUSPECTS_OF_A_GROUP: usize = 10;

#[derive(Serialize, JsonSchema)]
pub struct Localization {
    pub input: String,
    pub pou: String,
    pub suite: String,
    pub cycle: Cycle,
    pub overrides: Overrides,
    /// Its name, or its text.
    pub formula: String,
    /// Whether it was converted to its maximal form.
    pub maximal: bool,
    /// With `slices` a check is one cell or one run-time error; with `execution` it is a whole test.
    pub spectra: Reach,
    pub passed_tests: usize,
    /// With those that a run-time error ended.
    pub failed_tests: usize,
    pub edits_tried: usize,
    /// Whether the search for mends had spent its effort with edits still untried.
    pub search_cut_short: bool,
    /// Every element, the most suspect first. Empty if no test fails.
    pub ranking: Vec<Suspect>,
    /// The failures, parted by their likely cause.
    pub groups: Vec<Group>,
    /// What would tell the first suspects apart.
    pub tie_break: Option<TieBreak>,
    pub stopped: Option<Stop>,
}

#[derive(Serialize, JsonSchema)]
pub struct Suspect {
    #[serde(flatten)]
    pub element: Element,
    /// From 1. Tied entries share that of the first.
    pub rank: usize,
    /// How many entries have this rank.
    pub tied: usize,
    /// Falls with the rank, and is equal only for ties. It is `formula_score` if that alone decides the order,
    /// and else the share of the entries that do not rank above this one.
    pub score: f64,
    /// What placed it: an edit that mends all failures, one that mends some, or the formula alone.
    pub evidence: Evidence,
    /// Infinity is given as the greatest number, and what is no number as the least.
    pub formula_score: f64,
    #[serde(flatten)]
    pub spectrum: Spectrum,
    pub mend: Option<Mend>,
}

/// An edit of one element. The user's file is never changed.
#[derive(Serialize, JsonSchema)]
pub struct Mend {
    pub operator: Operator,
    /// Such as `GT to GE`.
    pub change: String,
    /// The failed cells and run-time errors that it sets right.
    pub mended: usize,
    /// Those that it causes.
    pub broken: usize,
    /// The tests of the whole suite that then fail.
    pub failed_tests: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct Group {
    pub tests: Vec<String>,
    /// Those with a failed cell.
    pub outputs: Vec<String>,
    /// The fewest inputs that each test has at its first failure, and that as few passing steps as possible have.
    pub shared_inputs: Vec<Setting>,
    /// How many passing steps have them too.
    pub passing_steps: usize,
    /// The first ten suspects for these failures alone.
    pub ranking: Vec<Suspect>,
}

#[derive(Serialize, JsonSchema)]
pub struct Setting {
    pub name: String,
    /// As in a suite.
    pub value: String,
}

#[derive(Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum TieBreak {
    /// A new test, at whose end two mends disagree.
    Test {
        /// Its steps, as rows of the suite, from 1 and without the header.
        rows: Vec<usize>,
        output: String,
        outcomes: Vec<Prediction>,
    },
    /// If what `element` yields is wrong by this step, the fault is in one of `behind`. Otherwise it is not.
    Signal {
        element: Element,
        test: String,
        /// From 1.
        step: usize,
        behind: Vec<Element>,
    },
}

/// The value that the output should have if the fault is in this element.
#[derive(Serialize, JsonSchema)]
pub struct Prediction {
    #[serde(flatten)]
    pub element: Element,
    pub value: String,
}

/// Gives the findings their names.
pub struct Namer<'a> {
    pub job: &'a Job<'a>,
    pub findings: &'a Findings,
    pub sources: &'a Sources,
}

impl Namer<'_> {
    fn element(&self, element: usize) -> Element {
        Element::new(&self.findings.elements[element], &self.job.subject.project, self.sources)
    }

    pub fn suspect(&self, entry: &Entry) -> Suspect {
        let mend = entry.mend.as_ref().map(|mend| Mend {
            operator: mend.mutant.edit.operator,
            change: mend.mutant.edit.description.clone(),
            mended: mend.mended.len(),
            broken: mend.broken,
            failed_tests: mend.failed_tests,
        });
        let &Entry { rank, tied, score, formula_score, spectrum, .. } = entry;
        let (element, evidence) = (self.element(entry.element), entry.evidence());
        Suspect { element, rank, tied, score, evidence, formula_score, spectrum, mend }
    }

    pub fn group(&self, group: &localize::Group) -> Group {
        let (binding, misses) = (&self.job.binding, group.misses.iter());
        let setting = |(input, value): &(usize, _)| {
            let port = &binding.inputs[*input];
            Setting { name: port.path.clone(), value: port.ty.format(value) }
        };
        let outputs = misses.clone().filter_map(|miss| miss.output).sorted().dedup();
        let reached = group.ranking.iter().filter(|entry| entry.spectrum.ef > 0 || entry.mend.is_some());
        Group {
            tests: misses.map(|miss| miss.test).dedup().map(|test| binding.tests[test].id.clone()).collect(),
            outputs: outputs.map(|output| binding.outputs[output].path.clone()).collect(),
            shared_inputs: group.shared.iter().map(setting).collect(),
            passing_steps: group.passing_steps,
            ranking: reached.take(SUSPECTS_OF_A_GROUP).map(|entry| self.suspect(entry)).collect(),
        }
    }

    pub fn tie_break(&self, proposal: &localize::TieBreak) -> TieBreak {
        let binding = &self.job.binding;
        match proposal {
            localize::TieBreak::Test { steps, output, outcomes } => {
                let port = &binding.outputs[*output];
                let predict = |(element, value): &(usize, _)| Prediction {
                    element: self.element(*element),
                    value: port.ty.format(value),
                };
                TieBreak::Test {
                    rows: steps.iter().map(|step| step.row + 1).collect(),
                    output: port.path.clone(),
                    outcomes: outcomes.iter().map(predict).collect(),
                }
            }
            localize::TieBreak::Signal { element, miss, behind } => TieBreak::Signal {
                element: self.element(*element),
                test: binding.tests[miss.test].id.clone(),
                step: miss.step + 1,
                behind: behind.iter().map(|&element| self.element(element)).collect(),
            },
        }
    }

    /// One row for each element.
    pub fn write_spectra(&self, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(["pou", "body", "local_id", "line", "ef", "ep", "nf", "np"])?;
        for (element, it) in self.findings.spectra.iter().enumerate() {
            let Element { pou, body, local_id, line, .. } = self.element(element);
            csv.serialize((pou, body, local_id, line, it.ef, it.ep, it.nf, it.np))?;
        }
        csv.flush()
    }
}

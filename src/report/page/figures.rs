//! The model, and the results of each command, cut down to what a page shows.

use itertools::Itertools;
use serde::Serialize;

use super::first;
use crate::budget::{Budget, Stop};
use crate::compile::Request;
use crate::coverage;
use crate::diagnostic::Sources;
use crate::harness::{Binding, Subject};
use crate::justify::Ledger;
use crate::model::{self, Entry, Source, Space};
use crate::report::check::Check;
use crate::report::coverage::{Assignment, TWay};
use crate::report::element::Element;
use crate::report::generate::Generation;
use crate::report::goal::Goals;
use crate::report::localize::{Localization, Suspect};
use crate::report::mutate::{Mutant, Mutation, Verdict};
use crate::report::structure::{self, Probed};

const MOST_VALUES: usize = 200;
const CURVE_POINTS: usize = 400;
/// Of each criterion.
const MOST_GAPS: usize = 300;
const LONGEST_PATH: usize = 100;
const MOST_MUTANTS: usize = 3_000;
const MOST_SUSPECTS: usize = 1_000;
const MOST_FINDINGS: usize = 1_000;

#[derive(Serialize)]
pub struct Model {
    strength: usize,
    parameters: Vec<Parameter>,
    constraints: Vec<String>,
    /// What became of its ranges, and of values that no row can hold.
    remarks: Vec<String>,
}

#[derive(Serialize)]
struct Parameter {
    name: String,
    #[serde(rename = "type")]
    ty: String,
    /// The first of them.
    values: Vec<(String, Source)>,
    count: usize,
    base: String,
    invalid: Vec<(String, Source)>,
    is_combined: bool,
    unit: Option<String>,
    comment: Option<String>,
}

impl Model {
    pub fn new(model: &model::Model, space: &Space) -> Self {
        let listed = |entries: &[Entry]| {
            entries.iter().take(MOST_VALUES).map(|it| (it.text.clone(), it.source.clone())).collect()
        };
        let parameters =
            space.columns.iter().zip(&model.parameters).enumerate().map(|(at, (column, stated))| Parameter {
                name: column.name.clone(),
                ty: column.ty.to_string(),
                values: listed(&column.values),
                count: column.values.len(),
                base: column.values[usize::from(space.problem.base[at])].text.clone(),
                invalid: listed(&column.invalid),
                is_combined: space.held_out.binary_search(&at).is_err(),
                unit: stated.unit.clone(),
                comment: stated.comment.clone(),
            });
        let remarks = space.reductions.iter().map(ToString::to_string);
        Self {
            strength: space.strength,
            parameters: parameters.collect(),
            constraints: model.constraints.iter().map(|it| model::spell(&it.condition)).collect(),
            remarks: remarks.chain(space.removals.iter().map(ToString::to_string)).collect(),
        }
    }
}

pub fn stated(requirements: &[model::Requirement]) -> Vec<[&str; 2]> {
    requirements.iter().map(|it| [it.name.value.as_str(), &it.text]).collect()
}

#[derive(Serialize)]
pub struct Curve<'a> {
    tuples: u128,
    covered: u64,
    percent: f64,
    missing: &'a [Vec<Assignment>],
    invalid_rows: usize,
    /// A number of rows, and the tuples that they cover.
    points: Vec<(usize, u64)>,
}

impl<'a> Curve<'a> {
    pub fn new(t_way: &'a TWay) -> Self {
        let rows = t_way.curve.len();
        let picked =
            (1..=CURVE_POINTS).map(|point| (rows * point).div_ceil(CURVE_POINTS)).filter(|&row| row > 0);
        Self {
            tuples: t_way.tuples,
            covered: t_way.covered,
            percent: t_way.percent,
            missing: &t_way.missing_tuples[..t_way.missing_tuples.len().min(MOST_GAPS)],
            invalid_rows: t_way.invalid_rows.len(),
            points: picked.dedup().map(|row| (row, t_way.curve[row - 1])).collect(),
        }
    }
}

#[derive(Serialize)]
pub struct Criterion {
    name: &'static str,
    goals: u128,
    covered: u128,
    impossible: u128,
    justified: u128,
    percent: Option<f64>,
    exact: bool,
    /// The first of them.
    gaps: Vec<Gap>,
    justified_goals: Vec<Gap>,
}

#[derive(Serialize)]
struct Gap {
    message: String,
    element: Element,
    /// The `localId` of each element on a data path.
    via: Vec<u64>,
    /// The model's, for accepting it.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl Gap {
    fn new(gap: &structure::Gap) -> Self {
        Self {
            message: gap.message.clone(),
            element: gap.element.clone(),
            via: gap.path.iter().filter_map(|point| point.local_id).dedup().take(LONGEST_PATH).collect(),
            reason: gap.justification.clone(),
        }
    }
}

/// The criteria that have any goal. `None` if the budget has ended.
pub fn structure(
    subject: &Subject,
    binding: &Binding,
    sources: &Sources,
    budget: &Budget,
) -> Option<Vec<Criterion>> {
    let program = subject.compile(&Request { probes: true, ..binding.request.clone() }).ok()?;
    let (outcomes, None) = binding.run(&program, budget) else { return None };
    let probed = Probed { program: &program, project: &subject.project, sources };
    let structure = probed.structure(&outcomes, MOST_GAPS, Some(&mut Ledger::new(subject)), budget).ok()?;
    let criteria = coverage::Criterion::ALL.into_iter().map(|criterion| {
        let figure = &structure[criterion];
        Criterion {
            name: criterion.name(),
            goals: figure.goals,
            covered: figure.covered,
            impossible: figure.impossible,
            justified: figure.justified,
            percent: figure.percent,
            exact: figure.exact,
            gaps: figure.gaps.iter().map(Gap::new).collect(),
            justified_goals: figure.justified_goals.iter().map(Gap::new).collect(),
        }
    });
    Some(criteria.filter(|it| it.goals > 0 || it.impossible + it.justified > 0).collect())
}

#[derive(Serialize)]
pub struct Making<'a> {
    algorithm: &'a str,
    rows: usize,
    lower_bound: u64,
    goals: &'a Option<Goals>,
    stopped: Option<Stop>,
}

impl<'a> Making<'a> {
    pub fn new(Generation { algorithm, rows, lower_bound, goals, stopped, .. }: &'a Generation) -> Self {
        Self { algorithm, rows: *rows, lower_bound: *lower_bound, goals, stopped: *stopped }
    }
}

#[derive(Serialize)]
pub struct Score<'a> {
    killed: usize,
    equivalent: usize,
    survived: usize,
    justified: usize,
    not_run: usize,
    score: Option<f64>,
    /// Those that were not killed.
    mutants: Vec<&'a Mutant>,
}

impl<'a> Score<'a> {
    pub fn new(mutation: &'a Mutation, left_out: &mut Vec<String>) -> Self {
        let &Mutation { killed, equivalent, survived, justified, not_run, score, .. } = mutation;
        let living = mutation.details.iter().filter(|it| it.verdict != Verdict::Killed);
        let living = living.sorted_by_key(|it| it.verdict != Verdict::Survived).collect_vec();
        let mutants = first(&living, MOST_MUTANTS, "mutants that were not killed", left_out).to_vec();
        Self { killed, equivalent, survived, justified, not_run, score, mutants }
    }
}

#[derive(Serialize)]
pub struct Ranking<'a> {
    formula: &'a str,
    suspects: &'a [Suspect],
    stopped: Option<Stop>,
}

impl<'a> Ranking<'a> {
    pub fn new(localization: &'a Localization, left_out: &mut Vec<String>) -> Self {
        let suspects = first(&localization.ranking, MOST_SUSPECTS, "ranked elements", left_out);
        Self { formula: &localization.formula, suspects, stopped: localization.stopped }
    }
}

/// The JSON of `check`, with the first of its findings.
pub fn findings(check: &Check, left_out: &mut Vec<String>) -> Option<serde_json::Value> {
    let mut document = serde_json::to_value(check).ok()?;
    for (list, what) in [("findings", "findings"), ("undecided", "undecided faults")] {
        let items = document[list].as_array_mut()?;
        items.truncate(first(items, MOST_FINDINGS, what, left_out).len());
    }
    Some(document)
}

//! Gives every parameter its values. Wide ranges that constraints name are searched with the solver.
//!
//! Invariant: each value that the solver picks is in a valid row made of picked values only, and so is
//! each listed value that any valid row holds.

mod search;

use search::Search;

use super::lower::{self, Values};
use super::names::{Named, Names};
use super::ranges::{Cluster, Ranges};
use super::reduce::Picks;
use super::space::Unresolved;
use super::{Domain, Entry, Model, Placed, conflict};
use crate::budget::Budget;
use crate::cover::{Formula, MAX_LEVELS};
use crate::diagnostic::{Code, Diagnostic};
use crate::smt::{self, Variable};

pub struct Trimmed {
    /// For each parameter.
    pub values: Vec<Vec<Entry>>,
    /// For each parameter, the ends that the constraints leave of its range, if they move one.
    pub narrowed: Vec<Option<[String; 2]>>,
    pub solver: Option<String>,
    pub warnings: Vec<Diagnostic>,
}

/// The constraints over whole ranges, for the solver.
pub struct Question {
    pub variables: Vec<Variable>,
    pub formulas: Vec<Formula>,
}

impl Question {
    pub fn new(
        model: &Model,
        names: &Names,
        domains: &[&Domain],
        ranges: &Ranges,
    ) -> Result<Self, Vec<Diagnostic>> {
        let listed: Vec<_> =
            domains.iter().zip(&ranges.picks).map(|(domain, picks)| entries(domain, picks)).collect();
        let values: Vec<Values> = (listed.iter().zip(&ranges.picks))
            .map(|(entries, picks)| match picks {
                Some(picks) if picks.is_wide() => Values::Range(picks.grid),
                _ => Values::Listed(entries),
            })
            .collect();
        let variable = |values: &Values| match values {
            Values::Listed(entries) => Variable::Listed(entries.len()),
            Values::Range(grid) => Variable::Range(grid.low, grid.high),
        };
        let formulas = lower::lower(model, names, &values)?.formulas;
        Ok(Self { variables: values.iter().map(variable).collect(), formulas })
    }
}

pub fn pick(
    model: &Model,
    names: &Names,
    domains: &[&Domain],
    ranges: &mut Ranges,
    budget: &Budget,
) -> Result<Trimmed, Unresolved> {
    let mut searched = vec![false; domains.len()];
    for &column in ranges.clusters.iter().flat_map(|cluster| &cluster.columns) {
        searched[column] = ranges.picks[column].as_ref().is_some_and(Picks::is_wide);
    }
    for (picks, _) in ranges.picks.iter_mut().zip(&searched).filter(|(_, searched)| !**searched) {
        picks.iter_mut().for_each(Picks::fill_around_edges);
    }
    let mut trimmed = Trimmed {
        values: Vec::new(),
        narrowed: vec![None; domains.len()],
        solver: None,
        warnings: Vec::new(),
    };
    if searched.contains(&true) {
        let question = Question::new(model, names, domains, ranges)?;
        let Ranges { picks, clusters } = ranges;
        let wanted = clusters.iter().filter(|cluster| cluster.columns.iter().any(|&column| searched[column]));
        smt::session(budget, |session| {
            wanted
                .into_iter()
                .try_for_each(|cluster| trim(model, names, &question, cluster, picks, session, &mut trimmed))
        })?;
        trimmed.solver = Some(smt::version());
        for (picks, _) in picks.iter_mut().zip(&searched).filter(|(_, searched)| **searched) {
            picks.iter_mut().for_each(Picks::add_edges_in_steps);
        }
    }
    for (index, (domain, picks)) in domains.iter().zip(&ranges.picks).enumerate() {
        let values = match picks {
            Some(picks) if searched[index] => picks.entries(),
            _ => entries(domain, picks),
        };
        if values.len() > MAX_LEVELS {
            let parameter = &model.parameters[index];
            let message = format!("`{}` needs more than {MAX_LEVELS} values", parameter.name);
            let error = Diagnostic::error(Code::LimitExceeded, message)
                .help("lower `max-values`, or give fewer seed rows");
            return Err(vec![parameter.site.mark(error)].into());
        }
        trimmed.warnings.extend(picks.as_ref().filter(|_| !searched[index]).and_then(Picks::missed_edge));
        trimmed.values.push(values);
    }
    Ok(trimmed)
}

fn entries(domain: &Domain, picks: &Option<Picks>) -> Vec<Entry> {
    match (domain, picks) {
        (Domain::Listed(entries), _) => entries.clone(),
        (_, picks) => picks.as_ref().map(Picks::exact_entries).unwrap_or_default(),
    }
}

fn trim(
    model: &Model,
    names: &Names,
    question: &Question,
    cluster: &Cluster,
    picks: &mut [Option<Picks>],
    session: &smt::Session,
    trimmed: &mut Trimmed,
) -> Result<(), Unresolved> {
    let seeds = seeds(model, names, cluster, picks);
    let mut search = Search::new(session, question, cluster, picks);
    if search.is_impossible()? {
        return Err(conflict::smallest(model, question, session));
    }
    let outcome = search.run(&seeds)?;
    for &column in &cluster.columns {
        let Some(picks) = picks[column].as_mut().filter(|picks| picks.is_wide()) else { continue };
        let Picks { parameter, grid, ceiling, .. } = *picks;
        let name = &parameter.name;
        let mut warn = |code, message, help| {
            trimmed.warnings.push(parameter.site.mark(Diagnostic::warning(code, message).help(help)));
        };
        if outcome.gave_up {
            picks.target = ceiling.min(picks.steps.len() + picks.target);
            picks.fill();
            let message = format!(
                "the constraints on `{name}` are too hard to solve, so its values may miss their edges"
            );
            warn(Code::SolverGaveUp, message, "list its `values` yourself, or narrow its `range`");
        } else if picks.steps.len() > ceiling {
            let message = format!("`{name}` gets {} values, above its limit of {ceiling}", picks.steps.len());
            warn(
                Code::ManyValues,
                message,
                "with fewer, values of other parameters would be in no valid row",
            );
        } else if outcome.cut_short.contains(&column) {
            let message = format!(
                "the limit of {ceiling} values leaves out edges that the constraints have on `{name}`"
            );
            warn(Code::LimitExceeded, message, "raise its `max-values`");
        }
        let ends = outcome
            .ends
            .iter()
            .find(|(of, ends)| !outcome.gave_up && *of == column && *ends != [grid.low, grid.high]);
        trimmed.narrowed[column] =
            ends.map(|(_, ends)| ends.map(|end| grid.entry(&parameter.ty, end, picks.source()).text));
    }
    Ok(())
}

/// For each seed row, the steps and levels that it gives to parameters of the cluster.
fn seeds(
    model: &Model,
    names: &Names,
    cluster: &Cluster,
    picks: &[Option<Picks>],
) -> Vec<Vec<(usize, i128)>> {
    let cell = |(name, cell): &(String, Placed<String>)| {
        let Named::Parameter(column) = names.find(name)? else { return None };
        cluster.columns.binary_search(&column).ok()?;
        let parameter = &model.parameters[column];
        let value = parameter.ty.parse(&cell.value).ok()?.value;
        let number = match &picks[column] {
            Some(picks) if picks.is_wide() => picks.grid.step(&value),
            picks => entries(&parameter.effective_domain(), picks)
                .iter()
                .position(|entry| entry.is(&value))? as i128,
        };
        Some((column, number))
    };
    model.seeds.iter().map(|seed| seed.cells.iter().filter_map(cell).collect()).collect()
}

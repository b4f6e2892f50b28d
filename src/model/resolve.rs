//! From a model to its [`Space`]: checks it, reduces its ranges, and drops the values that no valid row holds.
//!
//! Z3 starts only for a wide range that a constraint names, or to explain a conflict.

use std::borrow::Cow;

use super::lower::{self, Values};
use super::names::Names;
use super::ranges::Ranges;
use super::space::{Column, Reduction, Removal, Space, Unresolved};
use super::{Domain, Entry, Model, Parameter, check, conflict, trim};
use crate::budget::Budget;
use crate::cover::validity::Validity;
use crate::cover::{Formula, Group, Level, Problem, Term};
use crate::diagnostic::{Code, Diagnostic};
use crate::iec::Value;

const DEFAULT_STRENGTH: usize = 2;

pub fn resolve(model: &Model, budget: &Budget) -> Result<Space, Unresolved> {
    let names = Names::new(&model.parameters);
    let mut warnings = check::parameters(model, &names)?;
    let mut groups = check::groups(model, &names)?;
    check::seeds(model, &names)?;
    let domains: Vec<Cow<Domain>> = model.parameters.iter().map(Parameter::effective_domain).collect();
    let domains: Vec<&Domain> = domains.iter().map(Cow::as_ref).collect();

    let mut ranges = Ranges::of(model, &domains, &names);
    let trimmed = trim::pick(model, &names, &domains, &mut ranges, budget)?;
    let mut columns: Vec<Column> = model.parameters.iter().zip(trimmed.values).map(column).collect();
    warnings.extend(trimmed.warnings);

    let lowered = lower::lower(model, &names, &listed(&columns))?;
    warnings.extend(lowered.warnings);
    let mut constraints = lowered.formulas;
    let mut validity = Validity::new(&sizes(&columns), &constraints, budget)?;
    if !validity.is_satisfiable() {
        return Err(conflict::explain(model, &names, &domains, &ranges, budget));
    }

    let mut removals = Vec::new();
    if let Some(alive) = alive(&columns, &validity) {
        for (index, column) in columns.iter_mut().enumerate() {
            let dead = column.values.iter().zip(&alive[index]).filter(|(_, alive)| !**alive);
            let values: Vec<String> = dead.map(|(entry, _)| entry.text.clone()).collect();
            keep(&mut column.values, &alive[index]);
            if !values.is_empty() && !ranges.picks[index].as_ref().is_some_and(|picks| picks.is_wide()) {
                removals.push(Removal { parameter: column.name.clone(), values });
            }
        }
        constraints.iter_mut().for_each(|formula| narrow(formula, &alive));
        validity = Validity::new(&sizes(&columns), &constraints, budget)?;
    }

    let mut base = Vec::with_capacity(columns.len());
    for (index, (parameter, column)) in model.parameters.iter().zip(&columns).enumerate() {
        let of_range = || ranges.picks[index].as_ref().map(|picks| picks.grid.value(picks.base()));
        let wanted = parameter.base.first().map(|base| base.value.clone()).or_else(of_range);
        base.push(wanted.map_or(0, |wanted| base_level(parameter, column, &wanted, &mut warnings)));
    }
    let reductions = itertools::izip!(&ranges.picks, &domains, &columns, trimmed.narrowed)
        .filter(|(picks, ..)| picks.as_ref().is_some_and(|picks| picks.is_wide()))
        .filter_map(|(_, domain, column, narrowed)| reduction(domain, column, narrowed))
        .collect();
    let strength =
        model.strength.as_ref().map_or(DEFAULT_STRENGTH, |strength| strength.value).min(columns.len());
    let is_combined = |parameter: &Parameter| parameter.combine.unwrap_or(!parameter.logic.is_idle);
    let (combined, mut held_out): (Vec<_>, Vec<_>) =
        (0..columns.len()).partition(|&column| is_combined(&model.parameters[column]));
    if combined.is_empty() {
        held_out.clear();
    } else if !held_out.is_empty() {
        groups.push(Group { columns: combined, strength: 1 });
    }
    let problem =
        Problem { sizes: sizes(&columns), strength: 1, groups, constraints, seeds: Vec::new(), base };
    let solver = trimmed.solver;
    let mut space =
        Space { columns, strength, held_out, problem, validity, reductions, removals, solver, warnings };
    space.set_strength(strength);
    Ok(space)
}

fn column((parameter, values): (&Parameter, Vec<Entry>)) -> Column {
    let Parameter { name, ty, bit, invalid, .. } = parameter;
    Column { name: name.clone(), ty: ty.clone(), bit: bit.clone(), values, invalid: invalid.clone() }
}

fn listed(columns: &[Column]) -> Vec<Values<'_>> {
    columns.iter().map(|column| Values::Listed(&column.values)).collect()
}

fn sizes(columns: &[Column]) -> Vec<usize> {
    columns.iter().map(|column| column.values.len()).collect()
}

/// For each value, whether a valid row holds it. `None` if that is so for all.
fn alive(columns: &[Column], validity: &Validity) -> Option<Vec<Vec<bool>>> {
    let flags = |index: usize| {
        (0..columns[index].values.len()).map(move |level| validity.is_alive(index, level as Level))
    };
    (0..columns.len())
        .any(|index| flags(index).any(|alive| !alive))
        .then(|| (0..columns.len()).map(|index| flags(index).collect()).collect())
}

fn keep<T>(items: &mut Vec<T>, alive: &[bool]) {
    let mut alive = alive.iter();
    items.retain(|_| alive.next() == Some(&true));
}

/// Takes the dead values out of a formula's tables.
fn narrow(formula: &mut Formula, alive: &[Vec<bool>]) {
    fn narrow_term(term: &mut Term, alive: &[Vec<bool>]) {
        match term {
            Term::Const(_) => {}
            Term::Lookup { column, values } => keep(values, &alive[*column]),
            Term::Binary(_, left, right) => {
                [left, right].into_iter().for_each(|term| narrow_term(term, alive))
            }
        }
    }
    match formula {
        Formula::Const(_) => {}
        Formula::In { column, allowed } => keep(allowed, &alive[*column]),
        Formula::Not(inner) => narrow(inner, alive),
        Formula::And(parts) | Formula::Or(parts) => parts.iter_mut().for_each(|part| narrow(part, alive)),
        Formula::Xor(left, right) => [left, right].into_iter().for_each(|part| narrow(part, alive)),
        Formula::Compare(_, left, right) => {
            [left, right].into_iter().for_each(|term| narrow_term(term, alive))
        }
    }
}

/// Where the base value is gone, the next value above it stands in, or else the last.
fn base_level(
    parameter: &Parameter,
    column: &Column,
    wanted: &Value,
    warnings: &mut Vec<Diagnostic>,
) -> Level {
    if let Some(level) = column.values.iter().position(|entry| entry.is(wanted)) {
        return level as Level;
    }
    let level =
        column.values.iter().position(|entry| entry.value > *wanted).unwrap_or(column.values.len() - 1);
    if let Some(base) = parameter.base.first() {
        let message = format!(
            "no valid row holds the base value `{}` of `{}`, so `{}` stands in for it",
            base.text, parameter.name, column.values[level].text
        );
        let warning = Diagnostic::warning(Code::ForbiddenBase, message)
            .help("set `base` to a value that the constraints allow");
        warnings.push(base.site.or(parameter.site).mark(warning));
    }
    level as Level
}

fn reduction(domain: &Domain, column: &Column, narrowed: Option<[String; 2]>) -> Option<Reduction> {
    let Domain::Range(ends) = domain else { return None };
    Some(Reduction {
        parameter: column.name.clone(),
        range: ends.each_ref().map(|end| end.text.clone()),
        narrowed,
        values: column.values.iter().map(|entry| entry.text.clone()).collect(),
    })
}

//! The values that two versions are compared on: all that a type holds, unless somebody has stated otherwise.

use itertools::Itertools;

use crate::iec::{Class, DAY, Elementary, Value};
use crate::model::{Domain, Entry, Model, Parameter, Source, Type};
use crate::smt::program::Inputs;

/// About the most that 32 bits of milliseconds hold.
const LONGEST_TIME: i64 = 49 * DAY;

fn entries(domain: &Domain) -> &[Entry] {
    match domain {
        Domain::Unstated => &[],
        Domain::Listed(entries) => entries,
        Domain::Range(ends) => &**ends,
    }
}

fn is_stated(parameter: &Parameter) -> bool {
    entries(&parameter.domain).iter().any(|entry| !matches!(entry.source, Source::Type | Source::Logic))
}

/// Gives the new version's inputs what the old one's comments and logic say about them.
pub fn adopt(new: &mut Model, old: &Model) {
    for parameter in &mut new.parameters {
        let is_same =
            |it: &&Parameter| it.name.eq_ignore_ascii_case(&parameter.name) && it.ty == parameter.ty;
        let Some(former) = old.parameters.iter().find(is_same) else { continue };
        let is_derived =
            entries(&parameter.domain).iter().all(|it| !matches!(it.source, Source::User | Source::Sheet));
        if is_derived && is_stated(former) && !is_stated(parameter) {
            parameter.domain = former.domain.clone();
            parameter.base = former.base.clone();
        } else if is_derived && (is_stated(former) || !is_stated(parameter)) {
            entries(&former.domain).iter().for_each(|entry| parameter.domain.include(entry));
        }
        let (logic, domain) = (&mut parameter.logic, &parameter.domain);
        let known = logic.edges.iter().flat_map(|edge| &edge.values).map(|it| it.value.clone()).collect_vec();
        let edges =
            former.logic.edges.iter().filter(|it| !it.values.iter().all(|it| known.contains(&it.value)));
        logic.edges.extend(edges.cloned());
        logic.edges.retain(|edge| edge.values.iter().all(|entry| domain.contains(&entry.value)));
        logic.is_idle &= former.logic.is_idle;
        logic.is_discrete &= former.logic.is_discrete;
    }
}

/// For the solver, which then goes beyond the values that are only plausible ones for a REAL, a TIME or a text.
pub fn widened(allowed: &Inputs, model: &Model) -> Inputs {
    let mut allowed = allowed.clone();
    widen(&mut allowed, model);
    for (at, (column, parameter)) in allowed.columns.iter_mut().zip(&model.parameters).enumerate() {
        let is_text = matches!(&parameter.ty, Type::Iec(ty) if ty.base().class() == Class::Text);
        if is_text && !is_stated(parameter) && allowed.constraints.iter().all(|it| !it.columns.contains(&at))
        {
            column.input = None;
        }
    }
    allowed
}

/// The same for ranges alone, so that walks can still draw every input.
pub fn widen(allowed: &mut Inputs, model: &Model) {
    for (column, parameter) in allowed.columns.iter_mut().zip(&model.parameters) {
        let (Type::Iec(ty), false) = (&parameter.ty, is_stated(parameter)) else { continue };
        let greatest = if ty.base() == Elementary::Real { f32::MAX.into() } else { f64::MAX };
        let ends = match ty.base().class() {
            Class::Real => [-greatest, greatest].map(Value::Real),
            Class::Duration => [0, LONGEST_TIME].map(Value::Time),
            _ => continue,
        };
        if let Some(range) = &mut column.range {
            let [low, high] = ends;
            range[0] = if low < range[0] { low } else { range[0].clone() };
            range[1] = if high > range[1] { high } else { range[1].clone() };
        }
    }
}

/// What keeps the inputs to fewer values than their types have, in words.
pub fn limits(model: &Model) -> Vec<String> {
    let spelt = |parameter: &Parameter| {
        let mut texts = entries(&parameter.domain).iter().map(|entry| &entry.text);
        let values = texts.join(if matches!(parameter.domain, Domain::Range(_)) { ".." } else { ", " });
        format!("{}: {values}", parameter.name)
    };
    let is_whole = |parameter: &Parameter| match &parameter.ty {
        Type::Iec(ty) if ty.range().is_some() || ty.base().is_integral() || ty.base() == Elementary::Bool => {
            let whole = Domain::of(ty);
            std::mem::discriminant(&whole) == std::mem::discriminant(&parameter.domain)
                && entries(&whole).iter().all(|entry| parameter.domain.contains(&entry.value))
        }
        _ => false,
    };
    let counts = [
        (model.constraints.len(), "constraint"),
        (model.program.requirements.assumptions.len(), "assumption"),
    ];
    let counts = counts.into_iter().filter(|it| it.0 > 0);
    let counts = counts.map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
    let removed = model.program.remove_inputs.iter().map(|it| format!("{}: its initial value", it.value));
    let stated = model.parameters.iter().filter(|it| is_stated(it) && !is_whole(it));
    counts.chain(removed).chain(stated.map(spelt)).collect()
}

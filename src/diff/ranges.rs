//! The values that two versions are compared on: all that a type holds, unless somebody has stated otherwise.

use itertools::Itertools;

use crate::iec::Elementary;
use crate::model::{Domain, Model, Parameter, Source, Type};

/// Gives the new version's inputs what the old one's comments and logic say about them.
pub fn adopt(new: &mut Model, old: &Model) {
    for parameter in &mut new.parameters {
        let is_same =
            |it: &&Parameter| it.name.eq_ignore_ascii_case(&parameter.name) && it.ty == parameter.ty;
        let Some(former) = old.parameters.iter().find(is_same) else { continue };
        let is_derived =
            parameter.domain.entries().iter().all(|it| !matches!(it.source, Source::User | Source::Sheet));
        if is_derived && former.is_stated() && !parameter.is_stated() {
            parameter.domain = former.domain.clone();
            parameter.base = former.base.clone();
        } else if is_derived && (former.is_stated() || !parameter.is_stated()) {
            former.domain.entries().iter().for_each(|entry| parameter.domain.include(entry));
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

/// What keeps the inputs to fewer values than their types have, in words.
pub fn limits(model: &Model) -> Vec<String> {
    let spelt = |parameter: &Parameter| {
        let mut texts = parameter.domain.entries().iter().map(|entry| &entry.text);
        let values = texts.join(if matches!(parameter.domain, Domain::Range(_)) { ".." } else { ", " });
        format!("{}: {values}", parameter.name)
    };
    let is_whole = |parameter: &Parameter| match &parameter.ty {
        Type::Iec(ty) if ty.range().is_some() || ty.base().is_integral() || ty.base() == Elementary::Bool => {
            let whole = Domain::of(ty);
            std::mem::discriminant(&whole) == std::mem::discriminant(&parameter.domain)
                && whole.entries().iter().all(|entry| parameter.domain.contains(&entry.value))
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
    let stated = model.parameters.iter().filter(|it| it.is_stated() && !is_whole(it));
    counts.chain(removed).chain(stated.map(spelt)).collect()
}

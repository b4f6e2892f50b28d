//! Finds the ranges of a model, their steps, and which of them constraints link.

use petgraph::unionfind::UnionFind;

use super::decimal::is_single;
use super::grid::{Fineness, Grid};
use super::names::Names;
use super::reduce::Picks;
use super::{Domain, ExprKind, Model};

/// Parameters that constraints link, directly or through a chain, and those constraints.
#[derive(Default)]
pub struct Cluster {
    pub columns: Vec<usize>,
    pub constraints: Vec<usize>,
}

pub struct Ranges<'a> {
    /// For each parameter. Nothing is picked yet.
    pub picks: Vec<Option<Picks<'a>>>,
    pub clusters: Vec<Cluster>,
}

impl<'a> Ranges<'a> {
    pub fn of(model: &'a Model, domains: &[&'a Domain], names: &Names) -> Self {
        let has_range = domains.iter().any(|domain| matches!(domain, Domain::Range(_)));
        let clusters = if has_range { clusters(model, names) } else { Vec::new() };
        let mut finenesses = vec![Fineness::ANY; domains.len()];
        for cluster in &clusters {
            let fineness = fineness(model, domains, cluster);
            cluster.columns.iter().for_each(|&column| finenesses[column] = fineness);
        }
        let picks = itertools::izip!(&model.parameters, domains, finenesses).map(
            |(parameter, domain, mut fineness)| {
                let Domain::Range(ends) = domain else { return None };
                parameter
                    .base
                    .iter()
                    .for_each(|base| fineness.include(&base.value, is_single(&parameter.ty)));
                Some(Picks::new(model, parameter, ends, Grid::new(&parameter.ty, ends, fineness)?))
            },
        );
        let mut picks: Vec<_> = picks.collect();
        for (name, cell) in model.seeds.iter().filter(|_| has_range).flat_map(|seed| &seed.cells) {
            if let Some(column) = names.find(name).map(|named| named.indices().start)
                && let Some(picks) = &mut picks[column]
                && let Ok(entry) = picks.parameter.ty.parse(&cell.value)
                && domains[column].contains(&entry.value)
            {
                picks.seeded.push(entry.at(cell.site));
            }
        }
        Self { picks, clusters }
    }
}

fn clusters(model: &Model, names: &Names) -> Vec<Cluster> {
    let mut sets = UnionFind::new(model.parameters.len());
    let mut anchors = Vec::new();
    for constraint in &model.constraints {
        let mut anchor = None;
        for column in names.columns_in(&constraint.condition) {
            sets.union(*anchor.get_or_insert(column), column);
        }
        anchors.push(anchor);
    }
    let mut clusters: Vec<Cluster> = model.parameters.iter().map(|_| Cluster::default()).collect();
    for column in 0..clusters.len() {
        clusters[sets.find_mut(column)].columns.push(column);
    }
    for (index, anchor) in anchors.into_iter().enumerate() {
        anchor.into_iter().for_each(|column| clusters[sets.find_mut(column)].constraints.push(index));
    }
    clusters.retain(|cluster| !cluster.constraints.is_empty());
    clusters
}

/// Steps must hit every number that the constraints or their parameters spell out.
fn fineness(model: &Model, domains: &[&Domain], cluster: &Cluster) -> Fineness {
    let mut fineness = Fineness::WHOLE;
    for &index in &cluster.constraints {
        model.constraints[index].condition.walk(&mut |expr| {
            if let ExprKind::Literal(literal) = &expr.kind {
                fineness.include(&literal.value, false);
                fineness.reach(&literal.value);
            }
        });
    }
    for &column in &cluster.columns {
        let parameter = &model.parameters[column];
        let stated = match domains[column] {
            Domain::Listed(entries) => entries.as_slice(),
            Domain::Range(ends) => ends.as_slice(),
            Domain::Unstated => &[],
        };
        stated
            .iter()
            .chain(&parameter.base)
            .for_each(|entry| fineness.include(&entry.value, is_single(&parameter.ty)));
    }
    fineness
}

//! The steps and transitions of a chart, with its divergences, convergences and jumps worked out.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::compile::diagram::graph::Graph;
use crate::compile::{Lowered, error};
use crate::diagnostic::Code;
use crate::syntax::{Association, ElementKind, Ident, Input};

pub struct Step<'p> {
    /// Its position among the diagram's elements.
    pub at: usize,
    pub name: &'p Ident,
    pub initial: bool,
    /// Each with the position of the element that holds it.
    pub actions: Vec<(usize, &'p Association)>,
}

/// Steps are known by their position in [`Topology::steps`].
pub struct Transition {
    pub at: usize,
    pub from: Vec<usize>,
    pub to: Vec<usize>,
}

pub struct Topology<'p> {
    pub steps: Vec<Step<'p>>,
    /// Of two that leave one step, the earlier wins.
    pub transitions: Vec<Transition>,
    /// The steps as a depth-first walk from the initial ones meets them.
    pub walk: Vec<usize>,
}

impl<'p> Topology<'p> {
    pub fn new(graph: &Graph<'p>) -> Lowered<Self> {
        let (mut steps, mut transitions) = (Vec::new(), Vec::new());
        let (mut step_at, mut transition_at) = (FxHashMap::default(), FxHashMap::default());
        let mut by_name = FxHashMap::default();
        for (at, element) in graph.elements.iter().enumerate() {
            match &element.kind {
                ElementKind::Step { name, initial, .. } => {
                    if by_name.insert(&name.name, steps.len()).is_some() {
                        return Err(error(
                            Code::DuplicateName,
                            format!("two steps are named `{name}`"),
                            name.span,
                        ));
                    }
                    step_at.insert(at, steps.len());
                    steps.push(Step { at, name, initial: *initial, actions: Vec::new() });
                }
                ElementKind::Transition { .. } => {
                    transition_at.insert(at, transitions.len());
                    transitions.push(Transition { at, from: Vec::new(), to: Vec::new() });
                }
                _ => {}
            }
        }
        for (at, element) in graph.elements.iter().enumerate() {
            let before = |input, known, what| predecessors(graph, input, known, what);
            match &element.kind {
                ElementKind::Transition { input, .. } => {
                    transitions[transition_at[&at]].from = before(input, &step_at, "step")?
                }
                ElementKind::Step { name: target, input, .. } | ElementKind::JumpStep { target, input } => {
                    let unknown =
                        || error(Code::UnknownName, format!("no step is named `{target}`"), target.span);
                    let step = *by_name.get(&target.name).ok_or_else(unknown)?;
                    before(input, &transition_at, "transition")?
                        .into_iter()
                        .for_each(|from| transitions[from].to.push(step));
                }
                ElementKind::Actions { actions, input } => {
                    for step in before(input, &step_at, "step")? {
                        steps[step].actions.extend(actions.iter().map(|action| (at, action)));
                    }
                }
                _ => {}
            }
        }
        if let Some(loose) = transitions.iter().find(|it| it.from.is_empty() || it.to.is_empty()) {
            let message = "this transition needs a step before it and a step after it";
            return Err(error(Code::BadWiring, message, graph.elements[loose.at].span));
        }
        if let Some(first) = steps.first().filter(|_| steps.iter().all(|step| !step.initial)) {
            return Err(error(Code::BadWiring, "this chart has no initial step", first.name.span));
        }
        let walk = depth_first(&steps, &transitions);
        transitions.sort_by(|a, b| {
            let rank = |transition: &Transition| match graph.elements[transition.at].kind {
                ElementKind::Transition { priority, .. } => priority.unwrap_or(i64::MAX),
                _ => i64::MAX,
            };
            let left = |transition: &Transition| graph.elements[transition.at].frame.corner.x;
            rank(a).cmp(&rank(b)).then(left(a).total_cmp(&left(b)))
        });
        Ok(Self { steps, transitions, walk })
    }

    /// The names of the steps before a transition, and of those after it.
    pub fn ends_of(&self, transition: &Transition) -> [String; 2] {
        [&transition.from, &transition.to]
            .map(|steps| steps.iter().map(|&step| self.steps[step].name).join(", "))
    }
}

/// What leads to an input through junctions and connectors, which must all be among `known`.
fn predecessors<'p>(
    graph: &Graph<'p>,
    input: &'p Input,
    known: &FxHashMap<usize, usize>,
    what: &str,
) -> Lowered<Vec<usize>> {
    let (mut pending, mut seen, mut found) = (vec![input], FxHashSet::default(), Vec::new());
    while let Some(input) = pending.pop() {
        for wire in &input.wires {
            let at = graph.source(wire)?;
            match (&graph.elements[at].kind, known.get(&at)) {
                _ if !seen.insert(at) => {}
                (_, Some(&number)) => found.push(number),
                (ElementKind::Junction { input, .. } | ElementKind::Connector { input, .. }, _) => {
                    pending.push(input)
                }
                // CODESYS draws a branch that ends in a jump on to the convergence.
                (ElementKind::JumpStep { .. }, _) => {}
                (ElementKind::Unreadable(problem), _) => return Err(problem.clone()),
                _ => {
                    return Err(error(
                        Code::BadWiring,
                        format!("this link must come from a {what}"),
                        wire.span,
                    ));
                }
            }
        }
    }
    Ok(found)
}

fn depth_first(steps: &[Step<'_>], transitions: &[Transition]) -> Vec<usize> {
    let mut successors = vec![Vec::new(); steps.len()];
    for transition in transitions {
        transition.from.iter().for_each(|&from| successors[from].extend(&transition.to));
    }
    let mut pending: Vec<usize> = (0..steps.len()).rev().collect();
    pending.sort_by_key(|&step| steps[step].initial);
    let (mut walk, mut seen) = (Vec::new(), vec![false; steps.len()]);
    while let Some(step) = pending.pop() {
        if !std::mem::replace(&mut seen[step], true) {
            walk.push(step);
            pending.extend(successors[step].iter().rev());
        }
    }
    walk
}

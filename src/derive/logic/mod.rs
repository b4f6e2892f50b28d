//! What the compiled logic says about the inputs: where their edges are, which of them matter, and how long
//! its timers run.
//!
//! A word that is split into bits keeps them, and each number at one of its edges gets a row. No input is
//! taken out of the combinations if none reaches an output, or if an output is too large to be recorded.
//!
//! Invariant: values that the user lists are never changed. A POU that cannot be compiled keeps its model.

mod axis;
mod curve;
mod edges;
mod graph;
mod reach;
#[cfg(test)]
pub mod tests;
mod timing;
mod unroll;

use itertools::Itertools;
use rustc_hash::FxHashSet;
pub use timing::Timing;

use crate::diagnostic::{Code, Diagnostic};
use crate::harness::Subject;
use crate::iec::{Class, DAY, Literal, Scalar, Value};
use crate::ir::{self, Kind, Locator, Program};
use crate::model::{Domain, Edge, Model, Parameter, Source, Type};
use axis::Axis;
use curve::Followed;
use edges::{Extent, Found, Search};
use graph::Node;
use reach::Reach;
use unroll::{Comparison, Unrolled};

/// In terms worked out, for all inputs together.
const MAX_WORK: usize = 40_000_000;
/// How far the edges of a REAL or a TIME are looked for, if nothing states its range.
const FARTHEST_REAL: f64 = 1e12;
const FARTHEST_TIME: i64 = 24 * DAY;
const EDGES_NAMED: usize = 6;

/// The POU with all its inputs driven, in the order of [`Subject::inputs`], and all its outputs watched. The
/// flag says whether no output had to be left out.
pub fn compile(subject: &Subject) -> Option<(Program, bool)> {
    let inputs: Vec<_> = subject.inputs.iter().map(|name| subject.port(name).ok()).collect::<Option<_>>()?;
    let mut left_out = Vec::new();
    let outputs = subject.output_ports(&mut left_out);
    let program = subject.compile(&subject.request(&inputs, &outputs)).ok()?;
    Some((program, left_out.is_empty()))
}

/// Gives each parameter what the logic says about it. The warnings name the edges that lists miss.
pub fn refine(subject: &Subject, model: &mut Model) -> Vec<Diagnostic> {
    let Some((program, has_all_outputs)) = compile(subject) else { return Vec::new() };
    let Some(unrolled) = Unrolled::of(&program, |_| true) else {
        let name = &subject.project[subject.pou].name;
        let message = format!("the logic of `{name}` is too large to take values from");
        let note = Diagnostic::note(Code::LimitExceeded, message).at(name.span);
        return vec![note.help("list the values that matter in the model")];
    };
    let (graph, reach) = (&unrolled.graph, Reach::of(&unrolled, program.inputs.len()));
    let comparisons = that_matter(&unrolled, &reach);
    let is_stateful = graph.spread(|node| matches!(node, Node::State(_) | Node::Clock), Node::operands);
    let same_word = |_: &Parameter, next: &Parameter| next.bit.as_ref().is_some_and(|bit| bit.index > 0);
    let mut inputs = model.parameters.chunk_by_mut(same_word).collect_vec();
    if inputs.len() != program.inputs.len() {
        return Vec::new();
    }
    let settings = inputs.iter().map(|parameters| settings(parameters)).collect_vec();
    // Logic that no input reaches is a shell, and says nothing about them.
    let is_telling = has_all_outputs && (0..inputs.len()).any(|input| reach.bits_of(input) != 0);
    let describer = Describer { subject, program: &program };
    let (mut work, mut warnings) = (0, Vec::new());
    for (input, parameters) in inputs.iter_mut().enumerate() {
        for parameter in parameters.iter_mut() {
            let bits = parameter.bit.as_ref().map_or(-1, |bit| 1 << bit.index);
            parameter.logic.is_idle = is_telling && reach.bits_of(input) & bits == 0;
        }
        let scalar = &program.inputs[input].ty;
        let Some(parameter) = parameters.first_mut().filter(|_| reach.bits_of(input) != 0) else { continue };
        if let Some(extent) = extent(parameter, scalar, settings[input][0]).filter(|_| work < MAX_WORK) {
            work += graph.len();
            let followed = &Followed::new(&program, graph, input, &is_stateful);
            let search =
                Search { followed, extent, settings: &settings, work: &mut work, max_work: MAX_WORK };
            let edges = search.run(&comparisons);
            parameter.logic.is_discrete = has_all_outputs && !edges.is_open && !reach.is_quantity(input);
            let found = edges.found.iter().filter(|found| parameter.bit.is_none() || found.is_fixed);
            parameter.logic.edges =
                found.filter_map(|found| describer.edge(found, extent.axis, scalar)).collect();
        } else if Kind::from(scalar.base()) == Kind::Text {
            parameter.logic.edges = describer.texts(&unrolled, &comparisons, input);
        }
        if parameter.bit.is_none() {
            make_room(parameter);
            warnings.extend(missed_edges(parameter));
        }
    }
    warnings
}

/// The comparisons of both scans that can change an output.
fn that_matter(unrolled: &Unrolled, reach: &Reach) -> Vec<Comparison> {
    let all = unrolled.comparisons.iter().copied();
    let live: FxHashSet<usize> = all.clone().filter(|it| reach.matters(it.result)).map(|it| it.at).collect();
    all.filter(|it| if it.is_second { live.contains(&it.at) } else { reach.matters(it.result) }).collect()
}

/// What an input's slot holds at its base value, and then at its ends.
fn settings(parameters: &[Parameter]) -> Vec<i64> {
    let held = |value: &Value| ir::encode(value, |_| 0);
    let values = |parameter: &Parameter| {
        let ends = match parameter.effective_domain().as_ref() {
            Domain::Range(ends) => vec![held(&ends[0].value), held(&ends[1].value)],
            Domain::Listed(entries) => {
                entries.first().into_iter().chain(entries.last()).map(|it| held(&it.value)).collect()
            }
            Domain::Unstated => vec![0],
        };
        parameter.base.iter().take(1).map(|base| held(&base.value)).chain(ends).unique().collect_vec()
    };
    match parameters {
        [only] => values(only),
        bits => vec![bits.iter().rev().fold(0, |word, bit| word << 1 | values(bit)[0])],
    }
}

/// Whether its range is only a plausible one, which gives way to the logic.
fn is_guessed(parameter: &Parameter) -> bool {
    let Domain::Range(ends) = &parameter.domain else { return false };
    ends.iter().all(|end| end.source == Source::Type && end.site.0.is_none())
}

fn extent(parameter: &Parameter, scalar: &Scalar, base: i64) -> Option<Extent> {
    let axis = Axis::of(scalar.base())?;
    let stated = match &parameter.domain {
        Domain::Range(ends) => Some(ends.each_ref().map(|end| axis.point(&end.value))),
        _ => None,
    };
    let widest = match scalar.base().class() {
        Class::Real => [-FARTHEST_REAL, FARTHEST_REAL].map(|end| axis.near(end)),
        Class::Duration => [0, axis.point(&Value::Time(FARTHEST_TIME))],
        _ => {
            match Domain::of(&if scalar.range().is_some() { scalar.clone() } else { scalar.base().into() }) {
                Domain::Range(ends) => ends.each_ref().map(|end| axis.point(&end.value)),
                _ => return None,
            }
        }
    };
    let [low, high] = match stated {
        Some([low, high]) if is_guessed(parameter) => [low.min(widest[0]), high.max(widest[1])],
        stated => stated.unwrap_or(widest),
    };
    Some(Extent { axis, low, high, base: axis.point(&ir::decode(base, scalar, &[])) })
}

/// Values that came from the type alone give way to the edges.
fn make_room(parameter: &mut Parameter) {
    let is_open = match &parameter.domain {
        Domain::Listed(entries) => entries.iter().all(|it| it.source == Source::Type && it.site.0.is_none()),
        _ => is_guessed(parameter),
    };
    for entry in parameter.logic.edges.iter().flat_map(|edge| &edge.values).filter(|_| is_open) {
        parameter.domain.include(entry);
    }
}

fn missed_edges(parameter: &Parameter) -> Option<Diagnostic> {
    let Domain::Listed(_) = parameter.domain else { return None };
    let lacks = |edge: &&Edge| edge.needed.iter().any(|entry| !parameter.domain.contains(&entry.value));
    let missed = parameter.logic.edges.iter().filter(lacks).collect_vec();
    let needed = |edge: &Edge| edge.needed.iter().map(|entry| &entry.text).join(" and ");
    let mut named =
        missed.iter().take(EDGES_NAMED).map(|edge| format!("{} at {}", needed(edge), edge.place)).join("; ");
    if missed.len() > EDGES_NAMED {
        named += &format!("; and {} more", missed.len() - EDGES_NAMED);
    }
    let what = if missed.len() == 1 { "an edge" } else { "edges" };
    let message = format!("the values of `{}` miss {what} of the logic: {named}", parameter.name);
    let warning = Diagnostic::warning(Code::MissedEdge, message)
        .help("add those to its `values`, or give it a `range`, whose edges are found for you");
    let site = missed.first()?.site;
    Some(match parameter.site.0 {
        Some(span) => site.explain(warning.at(span), "the edge is here"),
        None => site.mark(warning),
    })
}

struct Describer<'a> {
    subject: &'a Subject,
    program: &'a Program,
}

impl Describer<'_> {
    fn edge(&self, found: &Found, axis: Axis, scalar: &Scalar) -> Option<Edge> {
        let values = |points: &[i128]| points.iter().map(|&point| axis.value(point)).collect_vec();
        let needed = if found.is_fixed { values(&found.deciding) } else { Vec::new() };
        let mut edge = self.placed(found.at, values(&found.points), needed, scalar);
        if axis.is_real() {
            // Nobody lists the very next REAL, so the round one of the two is enough.
            edge.needed.sort_by_key(|entry| entry.text.len());
            edge.needed.truncate(1);
        }
        (!edge.values.is_empty()).then_some(edge)
    }

    /// The texts that an input is compared with.
    fn texts(&self, unrolled: &Unrolled, comparisons: &[Comparison], input: usize) -> Vec<Edge> {
        let (graph, scalar) = (&unrolled.graph, &self.program.inputs[input].ty);
        let text = |comparison: &Comparison| match comparison.operands.map(|id| &graph[id]) {
            [&Node::Input(one), &Node::Const(held)] | [&Node::Const(held), &Node::Input(one)]
                if one == input =>
            {
                Some((held, comparison.at))
            }
            _ => None,
        };
        let edge = |(held, at)| {
            let values = vec![ir::decode(held, scalar, &self.program.texts)];
            self.placed(at, values.clone(), values, scalar)
        };
        let edges = comparisons.iter().filter_map(text).unique_by(|found| found.0).map(edge);
        edges.filter(|edge| !edge.values.is_empty()).collect()
    }

    fn placed(&self, at: usize, values: Vec<Value>, needed: Vec<Value>, scalar: &Scalar) -> Edge {
        let ty = Type::Iec(scalar.clone());
        let entries = |values: Vec<Value>| {
            let admitted = |value| scalar.admit(&Literal { ty: Some(scalar.base()), value }).ok();
            values.into_iter().filter_map(admitted).map(|value| ty.entry(value, Source::Logic)).collect()
        };
        let element = &self.program[self.program.code[at].element];
        let pou = &self.subject.project[element.pou].name;
        let unit = element.body.as_ref().map_or_else(|| pou.to_string(), |body| format!("{pou}.{body}"));
        let place = match element.locator {
            Locator::Declaration => format!("the declarations of {unit}"),
            Locator::LocalId(id) => format!("block {} of {unit}", id.0),
            Locator::Line(line) => format!("line {line} of {unit}"),
        };
        Edge { values: entries(values), needed: entries(needed), place, site: element.span.into() }
    }
}

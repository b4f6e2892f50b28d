//! The causes of each value in a test: which element wrote it, from what, and when that last changed.
//!
//! Invariant: a trace holds just the values that the simulator has, in every scan, the skipped ones included.

mod chain;
mod labels;
mod recorder;
mod things;
mod trace;
mod words;

use itertools::Itertools;

use crate::budget::{Budget, Stop};
use crate::compile::atlas::{self, Atlas};
use crate::diagnostic::{Diagnostic, Sources};
use crate::harness::{Binding, Port, Subject};
use crate::iec::{Scalar, Value};
use crate::ir::{self, Locator, Program, Slot};
use crate::sim::Guide;
pub use chain::{Chain, Story};
use labels::Labels;
pub use recorder::Bounds;
use recorder::Recorder;
pub use things::{Role, ThingId, Things};
pub use trace::{Act, Action, ActionId, Event, Stretch, Tables, Trace, When};

/// A stretch and its causes, in vectors with room to grow.
pub const BYTES_PER_STRETCH: u64 = 200;

/// A program, prepared for tracing.
pub struct Explainer {
    pub program: Program,
    pub atlas: Atlas,
    pub things: Things,
    /// The suite's inputs, its checked outputs, the other outputs, and what else was asked for.
    pub ports: Vec<(Port, ThingId)>,
    labels: Labels,
    /// The slots that are read after each scan.
    readings: Vec<(Slot, ThingId)>,
    /// What a run-time error is an event of.
    failure: ThingId,
    cycle: i64,
}

impl Explainer {
    pub fn new(
        subject: &Subject,
        binding: &Binding,
        asked: &[Port],
        sources: &Sources,
    ) -> Result<Self, Vec<Diagnostic>> {
        let outputs = subject.output_ports(&mut Vec::new());
        let read = binding.outputs.iter().chain(&outputs).chain(asked);
        let ports =
            binding.inputs.iter().chain(read.clone()).unique_by(|port| &port.path).cloned().collect_vec();
        let (program, atlas) =
            atlas::mapped(&subject.project, subject.pou, &subject.request(&binding.inputs, &ports))?;
        let labels = Labels::new(&subject.project, atlas.scopes.iter().map(|scope| scope.pou), sources);
        let mut things = Things::new(&program, &atlas, &subject.project, &labels);
        let (is_read, mut readings) = (read.map(|port| port.path.as_str()).counts(), Vec::new());
        let place = |(port, output): (Port, &ir::Output)| {
            let known = things.of_slot[output.value.index()].filter(|&it| things[it].name == port.path);
            let thing =
                known.unwrap_or_else(|| things.add(port.path.clone(), port.ty.clone(), Role::Variable));
            if known.is_none() || is_read.contains_key(port.path.as_str()) {
                readings.push((output.value, thing));
            }
            (port, thing)
        };
        let ports = ports.into_iter().zip(&program.outputs).map(place).collect();
        let failure = things.add("run-time error".to_owned(), Scalar::BOOL, Role::Result);
        Ok(Self { program, atlas, things, ports, labels, readings, failure, cycle: binding.cycle })
    }

    /// `guide` leads through the binding's plan for [`Self::program`]. What the test uses is taken off `bounds`.
    pub fn record(
        &self,
        guide: &Guide<'_>,
        test: usize,
        tables: &mut Tables,
        bounds: &mut Bounds,
        budget: &Budget,
    ) -> Result<Trace, Stop> {
        let mut recorder = Recorder::new(self, tables, *bounds);
        guide.lead(test, &mut recorder, budget)?;
        *bounds = recorder.bounds;
        Ok(recorder.trace)
    }

    pub fn thing_of(&self, port: &Port) -> Option<ThingId> {
        self.ports.iter().find(|(known, _)| known.path == port.path).map(|&(_, thing)| thing)
    }

    /// Sorts the actions of one scan as they ran.
    pub fn order(&self, action: &Action) -> impl Ord + use<> {
        let start = self.things.sites[action.at as usize].loop_start.unwrap_or(action.at);
        (action.act != Act::Initial, start, action.pass, action.at)
    }

    /// The element that acts, and its scope. Nothing for what the test does, or for an initial value.
    pub fn element(&self, action: &Action) -> Option<(ir::ElementId, usize)> {
        let (at, acts) = (action.at as usize, matches!(action.act, Act::Write | Act::Keep | Act::Error));
        let element = self.program.code[at].element;
        (acts && self.program[element].locator != Locator::Declaration)
            .then(|| (element, self.things.sites[at].scope))
    }

    /// Such as `TON Standstill`, or the text of a statement.
    pub fn label(&self, element: ir::ElementId) -> &str {
        self.labels.of(&self.program[element]).map_or("", |label| label.text.trim())
    }

    /// What a trace holds for a thing.
    pub fn decode(&self, thing: ThingId, held: i64, tables: &Tables) -> Value {
        match &self.things[thing].ty {
            ty if ir::Kind::from(ty.base()) == ir::Kind::Text => {
                Value::Text(tables.texts.get_index(held as usize).map_or(String::new(), ToString::to_string))
            }
            ty => ir::decode(held, ty, &[]),
        }
    }

    /// As a suite spells it.
    pub fn spell(&self, thing: ThingId, held: i64, tables: &Tables) -> String {
        self.things[thing].ty.format(&self.decode(thing, held, tables))
    }
}

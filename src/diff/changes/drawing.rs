//! A diagram without its layout and its ids. Variable boxes and connectors become part of the pins that they feed.

use itertools::Itertools;

use super::text;
use crate::compile::{Graph, pin_of};
use crate::syntax::{
    Action, Block, Body, Condition, Diagram, Edge, ElementKind, Input, Logic, Modifiers, Storage, Wire,
};

/// Connectors may be wired in a loop.
const MOST_CONNECTORS: usize = 8;

/// The order of their inputs makes no difference worth listing.
const SYMMETRIC: [&str; 7] = ["AND", "OR", "XOR", "ADD", "MUL", "MIN", "MAX"];

pub struct Shape {
    /// Its position in the diagram, then those of the boxes that are part of it.
    pub elements: Vec<usize>,
    pub head: String,
    /// Names it whatever else changes: an instance, a target or a step.
    pub anchor: Option<String>,
    pub pins: Vec<Pin>,
    /// How a pin that it feeds names it.
    name: String,
}

pub struct Pin {
    /// Empty if its place among the other such pins does not count.
    pub name: String,
    marks: String,
    pub feeds: Vec<Feed>,
}

pub struct Feed {
    /// Among the shapes.
    pub source: Option<usize>,
    /// The source's pin, or else an expression.
    text: String,
}

struct Reader<'a> {
    graph: Graph<'a>,
    /// By position in the diagram.
    shapes: Vec<Option<usize>>,
}

pub fn shapes(diagram: &Diagram) -> Vec<Shape> {
    let Ok(graph) = Graph::new(diagram) else { return Vec::new() };
    let heads = diagram.elements.iter().map(|element| head(&element.kind)).collect_vec();
    let mut numbers = 0..;
    let reader =
        Reader { graph, shapes: heads.iter().map(|it| it.as_ref().and_then(|_| numbers.next())).collect() };
    let shape = |(at, head): (usize, Option<Head>)| {
        let (Head { text, name, is_anchor }, kind) = (head?, &diagram.elements[at].kind);
        let mut elements = vec![at];
        let pin = |(position, input): (usize, &Input)| Pin {
            name: if let ElementKind::Block(block) = kind {
                pin_name(block, position)
            } else {
                String::new()
            },
            marks: marks(&input.modifiers),
            feeds: reader.feeds(input, &mut elements, 0),
        };
        let pins = kind.inputs().into_iter().enumerate().map(pin);
        let pins = pins.filter(|pin| !pin.feeds.is_empty() || !pin.marks.is_empty()).collect();
        Some(Shape { elements, head: text, anchor: is_anchor.then(|| text::folded(&name)), pins, name })
    };
    heads.into_iter().enumerate().filter_map(shape).collect()
}

fn pin_name(block: &Block, position: usize) -> String {
    let Some(pin) = block.inputs.iter().chain(&block.in_outs).nth(position) else { return String::new() };
    match pin.name.name.as_str() {
        _ if !pin.name.name.is("EN") && SYMMETRIC.iter().any(|it| block.type_name.name.is(it)) => {
            String::new()
        }
        "" => format!("IN{}", position + 1),
        name => name.to_owned(),
    }
}

impl Reader<'_> {
    fn feeds(&self, input: &Input, boxes: &mut Vec<usize>, depth: usize) -> Vec<Feed> {
        let value = input.value.iter().map(|value| Feed { source: None, text: value.to_string() });
        value.chain(input.wires.iter().flat_map(|wire| self.feed(wire, boxes, depth))).collect()
    }

    fn feed(&self, wire: &Wire, boxes: &mut Vec<usize>, depth: usize) -> Vec<Feed> {
        let plain = |text: String| vec![Feed { source: None, text }];
        let Ok(at) = self.graph.source(wire) else { return plain("?".into()) };
        match &self.graph.elements[at].kind {
            ElementKind::LeftRail => plain("the rail".into()),
            ElementKind::Read { value, modifiers } => {
                boxes.push(at);
                plain(format!("{}{value}", marks(modifiers)))
            }
            ElementKind::Connector { input, .. } if self.shapes[at].is_none() && depth < MOST_CONNECTORS => {
                self.feeds(input, boxes, depth + 1)
            }
            ElementKind::Block(block) => {
                let mut pins =
                    block.outputs.iter().map(|pin| &pin.name).chain(block.in_outs.iter().map(|it| &it.name));
                let pin = pin_of(block, wire).ok().and_then(|position| pins.nth(position));
                let is_result = block.instance.is_none() && block.outputs.len() == 1;
                let text = pin.filter(|_| !is_result).map_or(String::new(), |pin| format!(".{pin}"));
                vec![Feed { source: self.shapes[at], text }]
            }
            _ => vec![Feed { source: self.shapes[at], text: String::new() }],
        }
    }
}

impl Shape {
    /// Its inputs, whatever the order of those that may be swapped. `source` names the shapes that feed it.
    pub fn wiring(&self, source: impl Fn(usize) -> String) -> String {
        text::folded(&self.pins.iter().map(|pin| pin.spelt(&source, true)).sorted().join(", "))
    }

    pub fn spelt(&self, shapes: &[Self]) -> String {
        let mut pins = self.pins.iter().map(|pin| pin.spelt(&|source| shapes[source].name.clone(), false));
        if self.pins.is_empty() { self.head.clone() } else { format!("{} ({})", self.head, pins.join(", ")) }
    }
}

impl Pin {
    fn spelt(&self, source: &impl Fn(usize) -> String, is_sorted: bool) -> String {
        let feed = |feed: &Feed| feed.source.map(source).unwrap_or_default() + &feed.text;
        let mut feeds = self.feeds.iter().map(feed).collect_vec();
        if is_sorted {
            feeds.sort();
        }
        let sign = if self.name.is_empty() { "" } else { " := " };
        format!("{}{sign}{}{}", self.name, self.marks, feeds.join(" | "))
    }
}

fn marks(modifiers: &Modifiers) -> String {
    let marks = [
        (modifiers.storage == Some(Storage::Set), "set by "),
        (modifiers.storage == Some(Storage::Reset), "reset by "),
        (modifiers.edge == Some(Edge::Rising), "rising "),
        (modifiers.edge == Some(Edge::Falling), "falling "),
        (modifiers.negated, "NOT "),
    ];
    marks.into_iter().filter_map(|(is_set, mark)| is_set.then_some(mark)).collect()
}

struct Head {
    text: String,
    name: String,
    is_anchor: bool,
}

/// `None` for an element that is no logic of its own.
fn head(kind: &ElementKind) -> Option<Head> {
    let anchored = |text: String| Head { name: text.clone(), text, is_anchor: true };
    let loose = |text: String, name: &str| Head { text, name: name.to_owned(), is_anchor: false };
    Some(match kind {
        ElementKind::Block(block) => {
            let outputs =
                block.outputs.iter().filter(|it| it.target.is_some() || it.modifiers != Modifiers::default());
            let output = |it: &crate::syntax::OutputPin| {
                let target = it.target.as_ref().map_or(String::new(), |target| format!(" => {target}"));
                format!(" [{}{}{target}]", marks(&it.modifiers), it.name)
            };
            let text = format!("{}{}", block.type_name, outputs.map(output).join(""));
            match &block.instance {
                Some(instance) => {
                    Head { text: format!("{instance} : {text}"), ..anchored(instance.to_string()) }
                }
                None => loose(text, &format!("{}(...)", block.type_name)),
            }
        }
        ElementKind::Write { target, coil, .. } => {
            anchored(format!("{} {target}", if *coil { "coil" } else { "output" }))
        }
        ElementKind::ReadWrite { target, output, .. } => {
            Head { text: format!("variable {}{target}", marks(output)), ..anchored(target.to_string()) }
        }
        ElementKind::Contact { value, modifiers, .. } => {
            Head { is_anchor: false, ..anchored(format!("contact {}{value}", marks(modifiers))) }
        }
        ElementKind::Connector { name, input } if input.modifiers != Modifiers::default() => {
            anchored(format!("connector {name}"))
        }
        ElementKind::Execute { statements, .. } => {
            loose(format!("execute {}", joined(text::of_statements(statements))), "execute")
        }
        ElementKind::Label(name) => anchored(format!("label {name}")),
        ElementKind::Jump { label, .. } => anchored(format!("jump to {label}")),
        ElementKind::Return(_) => anchored("return".into()),
        ElementKind::Step { name, initial: false, .. } => anchored(format!("step {name}")),
        ElementKind::Step { name, .. } => {
            Head { text: format!("initial step {name}"), ..anchored(format!("step {name}")) }
        }
        ElementKind::Transition { condition, negated, priority, .. } => {
            let condition = match condition {
                Condition::Expression(value) => value.to_string(),
                Condition::Named(name) => name.to_string(),
                Condition::Wired(_) => "its wire".into(),
                Condition::Inline(body) => inline(body),
            };
            let priority = priority.map_or(String::new(), |priority| format!(" of priority {priority}"));
            let not = if *negated { "NOT " } else { "" };
            loose(format!("transition{priority} on {not}{condition}"), "a transition")
        }
        ElementKind::Junction { simultaneous: true, .. } => loose("simultaneous branch".into(), "a branch"),
        ElementKind::Junction { .. } => loose("branch".into(), "a branch"),
        ElementKind::JumpStep { target, .. } => loose(format!("jump to step {target}"), "a jump"),
        ElementKind::Actions { actions, .. } => {
            let mut actions = actions.iter().map(|it| {
                let action = match &it.action {
                    Action::Named(name) => name.to_string(),
                    Action::Inline(body) => inline(body),
                };
                let duration = it.duration.as_ref().map_or(String::new(), |duration| format!(" {duration}"));
                format!("{}{duration} {action}", format!("{:?}", it.qualifier).to_uppercase())
            });
            loose(format!("actions {}", actions.join(", ")), "actions")
        }
        ElementKind::Unreadable(_) => loose("an unreadable element".into(), "?"),
        ElementKind::Read { .. }
        | ElementKind::LeftRail
        | ElementKind::RightRail(_)
        | ElementKind::Connector { .. }
        | ElementKind::Continuation(_)
        | ElementKind::Comment(_) => return None,
    })
}

fn joined(lines: Vec<text::Line>) -> String {
    lines.into_iter().map(|line| line.text).join(" ")
}

/// A body within an element of a chart.
fn inline(body: &Body) -> String {
    match &body.logic {
        Logic::Statements(statements) => joined(text::of_statements(statements)),
        Logic::Instructions(instructions) => joined(text::of_instructions(instructions)),
        Logic::Diagram(diagram) => {
            let shapes = shapes(diagram);
            shapes.iter().map(|shape| shape.spelt(&shapes)).sorted().join("; ")
        }
        Logic::Unreadable(_) => "?".into(),
    }
}

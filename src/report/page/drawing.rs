//! The POUs that a page shows: diagrams as shapes and wires, text as listings. The script lays them out.

use indexmap::IndexSet;
use itertools::Itertools;
use serde::Serialize;

use crate::compile::pin_of;
use crate::diagnostic::{Sources, Span};
use crate::harness::Subject;
use crate::project::{Origin, PouId, Project, Type};
use crate::syntax::{
    self, Action, Condition, Edge, ElementKind, Input, Language, LocalId, Logic, Modifiers, Node, Point,
    PouKind, Section, Storage,
};

#[derive(Serialize)]
pub struct Pou {
    name: String,
    kind: PouKind,
    is_stub: bool,
    comment: Option<String>,
    variables: Vec<Variable>,
    /// Its main bodies, then its actions, transitions and methods.
    bodies: Vec<Body>,
}

#[derive(Serialize)]
struct Variable {
    name: String,
    section: Section,
    #[serde(rename = "type")]
    ty: String,
    comment: Option<String>,
}

#[derive(Serialize)]
struct Body {
    name: Option<String>,
    is_main: bool,
    language: Option<Language>,
    /// A body has one of these two.
    text: Option<String>,
    shapes: Option<Vec<Shape>>,
    /// The number of the first line of `text`.
    line: usize,
}

#[derive(Default, Serialize)]
struct Shape {
    id: u64,
    kind: &'static str,
    text: String,
    /// Left, top, width and height.
    frame: [f64; 4],
    network: u64,
    inputs: Vec<Pin>,
    outputs: Vec<Pin>,
    /// A block's instance, or the name of a transition.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// The POU that a block calls, if the page shows it.
    #[serde(skip_serializing_if = "Option::is_none")]
    callee: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<&'static str>,
    /// Qualifier and text.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    actions: Vec<[String; 2]>,
    /// For a shape that holds statements: the line and column of its start and of its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    extent: Option<[[usize; 2]; 2]>,
}

#[derive(Default, Serialize)]
struct Pin {
    #[serde(skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    offset: Option<[f64; 2]>,
    /// What is written at the pin in place of a wire.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    wires: Vec<Wire>,
}

#[derive(Serialize)]
struct Wire {
    source: u64,
    /// Among the outputs of its source.
    output: usize,
    /// From the input back to the source.
    path: Vec<[f64; 2]>,
}

/// The POU under test, and all that it uses but the standard's.
pub fn pous(subject: &Subject, sources: &Sources) -> Vec<Pou> {
    let (project, mut found, mut done) = (&subject.project, IndexSet::from([subject.pou]), 0);
    while let Some(&pou) = found.get_index(done) {
        done += 1;
        let mut used = Vec::new();
        project[pou].walk(&mut |node| match node {
            Node::Element(syntax::Element { kind: ElementKind::Block(block), .. }) => {
                used.push(block.type_name.clone())
            }
            Node::Call(call) => used.extend(call.callee.dotted_name()),
            Node::Instruction(syntax::Instruction {
                kind: syntax::InstructionKind::Function { name, .. },
                ..
            }) => {
                used.push(name.clone());
            }
            _ => {}
        });
        let called = used.iter().filter_map(|name| project.find_pou(name).ok().flatten());
        let held =
            project[pou].variables.iter().flat_map(|it| instances(&project.declared(Some(pou), it).ty, 0));
        found.extend(called.chain(held).filter(|&it| project.origin(it) != Origin::Standard));
    }
    found.iter().map(|&pou| Drawer { project, sources }.pou(pou)).collect()
}

fn instances(ty: &Type, depth: usize) -> Vec<PouId> {
    match ty {
        Type::Instance(pou) => vec![*pou],
        Type::Array(array) => instances(&array.element.ty, depth),
        Type::Struct(it) if depth < 3 => {
            it.fields.iter().flat_map(|it| instances(&it.declared.ty, depth + 1)).collect()
        }
        _ => Vec::new(),
    }
}

fn pair(point: Point) -> [f64; 2] {
    [point.x, point.y].map(|it| if it.is_finite() { it } else { 0.0 })
}

fn marks(modifiers: &Modifiers) -> Vec<&'static str> {
    let edge = modifiers.edge.map(|edge| if edge == Edge::Rising { "rising" } else { "falling" });
    let storage = modifiers.storage.map(|storage| if storage == Storage::Set { "set" } else { "reset" });
    [modifiers.negated.then_some("negated"), edge, storage].into_iter().flatten().collect()
}

struct Drawer<'a> {
    project: &'a Project,
    sources: &'a Sources,
}

type Blocks<'a> = rustc_hash::FxHashMap<LocalId, &'a syntax::Block>;

impl Drawer<'_> {
    fn pou(&self, id: PouId) -> Pou {
        let (pou, is_stub) = (&self.project[id], self.project.origin(id) == Origin::Stub);
        let main = pou.bodies.iter().map(|body| Body { is_main: true, ..self.body(body) });
        let parts = pou.actions.iter().chain(&pou.transitions).map(|body| self.body(body));
        let methods = pou.methods.iter().flat_map(|method| {
            let name = |body: &syntax::Body| body.name.as_ref().unwrap_or(&method.name.name).to_string();
            method.bodies.iter().map(move |body| Body { name: Some(name(body)), ..self.body(body) })
        });
        let variable = |it: &syntax::Variable| Variable {
            name: it.name.to_string(),
            section: it.section,
            ty: it.ty.to_string(),
            comment: it.comment.clone(),
        };
        Pou {
            name: pou.name.to_string(),
            kind: pou.kind,
            is_stub,
            comment: pou.comment.clone(),
            variables: pou.variables.iter().map(variable).collect(),
            bodies: if is_stub { Vec::new() } else { main.chain(parts).chain(methods).collect() },
        }
    }

    fn body(&self, body: &syntax::Body) -> Body {
        let (name, language) = (body.name.as_ref().map(ToString::to_string), body.language);
        let mut drawn = Body { name, is_main: false, language, text: None, shapes: None, line: 1 };
        match (&body.logic, &body.text) {
            (Logic::Diagram(diagram), _) => {
                let blocks = diagram.elements.iter().filter_map(|it| match &it.kind {
                    ElementKind::Block(block) => Some((it.id, block)),
                    _ => None,
                });
                let blocks: Blocks<'_> = blocks.collect();
                drawn.shapes = Some(diagram.elements.iter().map(|it| self.shape(it, &blocks)).collect());
            }
            (_, Some(excerpt)) => drawn.text = Some(excerpt.text().to_owned()),
            (logic, None) if self.is_xml(body.span) => {
                let problems =
                    if let Logic::Unreadable(problems) = logic { problems.as_slice() } else { &[] };
                drawn.text =
                    Some(problems.iter().map(|it| format!("(* Not read: {} *)", it.message)).join("\n"));
            }
            (_, None) => {
                let file = &self.sources[body.span.file];
                let (line, start) = file.line_at((body.span.start as usize).min(file.text.len()));
                let rest = file.text.get(body.span.end as usize..).unwrap_or_default();
                let end = body.span.end as usize + rest.find('\n').unwrap_or(rest.len());
                (drawn.line, drawn.text) =
                    (line, Some(file.text.get(start..end).unwrap_or_default().to_owned()));
            }
        }
        drawn
    }

    fn is_xml(&self, span: Span) -> bool {
        self.sources[span.file].text.trim_start().starts_with('<')
    }

    fn inline(&self, body: &syntax::Body) -> String {
        self.body(body).text.map_or_else(|| "(a diagram)".to_owned(), |text| text.trim().to_owned())
    }

    /// Statements as the file has them.
    fn statements(&self, statements: &[syntax::Statement]) -> String {
        let Some(span) = statements.first().zip(statements.last()).map(|(a, b)| a.span.to(b.span)) else {
            return String::new();
        };
        let text = self.sources[span.file].text.get(span.range()).unwrap_or_default();
        quick_xml::escape::unescape(text).map_or_else(|_| text.to_owned(), Into::into)
    }

    fn shape(&self, element: &syntax::Element, blocks: &Blocks<'_>) -> Shape {
        let (kind, text) = self.caption(&element.kind);
        let ([left, top], size) =
            (pair(element.frame.corner), Point { x: element.frame.width, y: element.frame.height });
        let mut shape = Shape {
            id: element.id.0,
            kind,
            text,
            frame: [left, top, pair(size)[0], pair(size)[1]],
            network: element.network,
            inputs: element.kind.inputs().into_iter().map(|input| pin(input, blocks)).collect(),
            ..Shape::default()
        };
        let extent = || {
            let end = Span { start: element.span.end, ..element.span };
            Some([element.span, end].map(|span| self.sources.place(span)).map(|it| [it.line, it.column]))
        };
        match &element.kind {
            ElementKind::Block(block) => self.add_pins(&mut shape, block),
            ElementKind::Read { modifiers, .. }
            | ElementKind::Contact { modifiers, .. }
            | ElementKind::ReadWrite { output: modifiers, .. } => shape.marks = marks(modifiers),
            ElementKind::Step { initial: true, .. } => shape.marks.push("initial"),
            ElementKind::Junction { simultaneous: true, .. } => shape.marks.push("simultaneous"),
            ElementKind::Execute { .. } => shape.extent = extent(),
            ElementKind::Transition { name, negated, .. } => {
                (shape.name, shape.extent) = (name.as_ref().map(ToString::to_string), extent());
                shape.marks.extend(negated.then_some("negated"));
            }
            ElementKind::Actions { actions, .. } => {
                shape.extent = extent();
                shape.actions = actions.iter().map(|it| self.association(it)).collect();
            }
            _ => {}
        }
        shape
    }

    fn association(&self, association: &syntax::Association) -> [String; 2] {
        let qualifier = format!("{:?}", association.qualifier).to_uppercase();
        let qualifier = std::iter::once(qualifier)
            .chain(association.duration.as_ref().map(ToString::to_string))
            .join(" ");
        match &association.action {
            Action::Named(name) => [qualifier, name.to_string()],
            Action::Inline(body) => [qualifier, self.inline(body)],
        }
    }

    fn add_pins(&self, shape: &mut Shape, block: &syntax::Block) {
        for (pin, source) in shape.inputs.iter_mut().zip(block.inputs.iter().chain(&block.in_outs)) {
            (pin.name, pin.offset) = (source.name.to_string(), source.offset.map(pair));
        }
        let outputs = block.outputs.iter().map(|it| Pin {
            name: it.name.to_string(),
            offset: it.offset.map(pair),
            text: it.target.as_ref().map(ToString::to_string),
            marks: marks(&it.modifiers),
            wires: Vec::new(),
        });
        let in_outs = block.in_outs.iter().map(|it| Pin {
            name: it.name.to_string(),
            offset: it.offset.map(pair),
            marks: vec!["in-out"],
            ..Pin::default()
        });
        shape.outputs = outputs.chain(in_outs).collect();
        shape.name = block.instance.as_ref().map(ToString::to_string);
        let callee = self.project.find_pou(&block.type_name).ok().flatten();
        shape.callee = callee
            .filter(|&it| self.project.origin(it) != Origin::Standard)
            .map(|it| self.project[it].name.to_string());
    }

    fn caption(&self, kind: &ElementKind) -> (&'static str, String) {
        match kind {
            ElementKind::Block(block) => ("block", block.type_name.to_string()),
            ElementKind::Read { value, .. } => ("read", value.to_string()),
            ElementKind::Write { target, coil, .. } => {
                (if *coil { "coil" } else { "write" }, target.to_string())
            }
            ElementKind::ReadWrite { target, .. } => ("read-write", target.to_string()),
            ElementKind::Contact { value, .. } => ("contact", value.to_string()),
            ElementKind::LeftRail => ("left-rail", String::new()),
            ElementKind::RightRail(_) => ("right-rail", String::new()),
            ElementKind::Connector { name, .. } => ("connector", name.to_string()),
            ElementKind::Continuation(name) => ("continuation", name.to_string()),
            ElementKind::Execute { statements, .. } => ("execute", self.statements(statements)),
            ElementKind::Label(name) => ("label", name.to_string()),
            ElementKind::Jump { label, .. } => ("jump", label.to_string()),
            ElementKind::Return(_) => ("return", "RETURN".to_owned()),
            ElementKind::Comment(text) => ("comment", text.clone()),
            ElementKind::Step { name, .. } => ("step", name.to_string()),
            ElementKind::Transition { condition, .. } => {
                let text = match condition {
                    Condition::Expression(expr) => expr.to_string(),
                    Condition::Named(name) => name.to_string(),
                    Condition::Wired(input) => {
                        input.value.as_ref().map(ToString::to_string).unwrap_or_default()
                    }
                    Condition::Inline(body) => self.inline(body),
                };
                ("transition", text)
            }
            ElementKind::Junction { .. } => ("junction", String::new()),
            ElementKind::JumpStep { target, .. } => ("jump-step", target.to_string()),
            ElementKind::Actions { .. } => ("actions", String::new()),
            ElementKind::Unreadable(problem) => ("unreadable", problem.message.clone()),
        }
    }
}

fn pin(input: &Input, blocks: &Blocks<'_>) -> Pin {
    let wire = |wire: &syntax::Wire| Wire {
        source: wire.source.0,
        output: blocks.get(&wire.source).and_then(|block| pin_of(block, wire).ok()).unwrap_or(0),
        path: wire.path.iter().copied().map(pair).collect(),
    };
    Pin {
        text: input.value.as_ref().map(ToString::to_string),
        marks: marks(&input.modifiers),
        wires: input.wires.iter().map(wire).collect(),
        ..Pin::default()
    }
}

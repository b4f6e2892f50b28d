//! Networks, rungs and charts to one diagram.
//!
//! The file numbers output points, anew in each network, and not elements. So the elements get ids in
//! document order, from 1, and each wire is looked up in the network that holds it.

use rustc_hash::FxHashMap;

use super::objects;
use crate::diagnostic::{Code, Diagnostic};
use crate::plcopen::attributes::{child_point, comment, content, number, word};
use crate::plcopen::wiring::{element, wired_to, wires_mut};
use crate::syntax::{Diagram, Element, ElementKind, Frame, LocalId, Name, Point};
use crate::xml::Node;

/// An output point of the network being read.
struct Source {
    element: LocalId,
    pin: Option<Name>,
    /// That of a branch of a selection.
    priority: Option<i64>,
    /// Whether another element has a point with the same id.
    shared: bool,
}

type Scope = FxHashMap<u64, Source>;

#[derive(Default)]
struct Builder {
    elements: Vec<Element>,
    network: u64,
}

pub fn read(body: Node) -> Diagram {
    let mut builder = Builder::default();
    let (mut networks, loose): (Vec<Node>, Vec<Node>) =
        content(body).partition(|node| matches!(node.name(), "Network" | "Rung"));
    builder.objects(&loose, Point::default());
    networks.sort_by_key(|&network| number::<u64>(network, "evaluationOrder").ok().flatten());
    for network in networks {
        builder.network += 1;
        let origin =
            number::<u64>(network, "evaluationOrder").and_then(|_| child_point(network, "RelPosition"));
        let origin = origin.unwrap_or_else(|problem| {
            builder.push(ElementKind::Unreadable(problem), network, Point::default());
            None
        });
        let origin = origin.unwrap_or_default();
        let heading =
            [word(network, "label").map(ElementKind::Label), comment(network).map(ElementKind::Comment)];
        for kind in heading.into_iter().flatten() {
            builder.push(kind, network, origin);
        }
        builder.objects(&content(network).collect::<Vec<_>>(), origin);
    }
    Diagram { elements: builder.elements }
}

impl Builder {
    fn push(&mut self, kind: ElementKind, node: Node, corner: Point) -> usize {
        let id = LocalId(self.elements.len() as u64 + 1);
        let frame = Frame { corner, ..Frame::default() };
        self.elements.push(Element { network: self.network, frame, ..element(id, kind, node.span()) });
        self.elements.len() - 1
    }

    /// Adds the objects of one scope, and returns its output points.
    fn objects(&mut self, nodes: &[Node], origin: Point) -> Scope {
        let mut scope = Scope::default();
        let mut added = Vec::new();
        for &node in nodes {
            let read = frame(node, origin).and_then(|frame| Ok((objects::read(node)?, frame)));
            let (kind, frame) =
                read.unwrap_or_else(|problem| (ElementKind::Unreadable(problem), Frame::default()));
            let index = self.push(kind, node, frame.corner);
            self.elements[index].frame = frame;
            declare_points(node, self.elements[index].id, &mut scope);
            added.push((index, node));
        }
        for (index, node) in added {
            let corner = self.elements[index].frame.corner;
            let predicate =
                objects::graphical_predicate(node).and_then(|node| node.child("GraphicalExpression"));
            let inner = predicate.map(|network| {
                let offset = child_point(network, "RelPosition").ok().flatten().unwrap_or_default();
                self.objects(&content(network).collect::<Vec<_>>(), shifted(offset, corner))
            });
            let condition =
                objects::graphical_predicate(node).and_then(|node| node.child("ConnectionPointIn"));
            let linked = self.link(index, &scope, inner.as_ref().zip(condition));
            if let Err(problem) = linked.and_then(|()| self.feed_back(node, &scope)) {
                self.elements[index].kind = ElementKind::Unreadable(problem);
            }
        }
        scope
    }

    /// Turns the point ids in an element's wires into elements and pins. The wires of a transition's
    /// `condition` point look in the scope of its own drawing first.
    fn link(
        &mut self,
        index: usize,
        scope: &Scope,
        condition: Option<(&Scope, Node)>,
    ) -> Result<(), Diagnostic> {
        let Element { kind, frame, .. } = &mut self.elements[index];
        let mut branch_priority = None;
        for wire in wires_mut(kind) {
            let own = condition.filter(|(_, point)| point.children().any(|child| child.span() == wire.span));
            let source =
                own.and_then(|(inner, _)| inner.get(&wire.source.0)).or_else(|| scope.get(&wire.source.0));
            let source = sole(source, wire.source.0).map_err(|problem| problem.at(wire.span))?;
            (wire.source, wire.pin) = (source.element, source.pin.clone());
            wire.path.iter_mut().for_each(|point| *point = shifted(*point, frame.corner));
            branch_priority = branch_priority.or(source.priority);
        }
        if let ElementKind::Transition { priority, .. } = kind {
            *priority = branch_priority;
        }
        Ok(())
    }

    /// A feedback connection reads a variable, which its source then writes for the next scan.
    fn feed_back(&mut self, object: Node, scope: &Scope) -> Result<(), Diagnostic> {
        let points = [object]
            .into_iter()
            .chain(pins(object))
            .flat_map(|node| node.children_named("ConnectionPointIn"));
        for connection in points.flat_map(|point| point.children_named("FeedbackConnection")) {
            let (id, target) = objects::feedback(connection)?;
            let source = sole(scope.get(&id), id).map_err(|problem| problem.at(connection.span()))?;
            let mut input = wired_to(source.element, connection.span());
            input.wires[0].pin = source.pin.clone();
            let corner = self.elements[source.element.0 as usize - 1].frame.corner;
            self.push(ElementKind::Write { target, input, coil: false }, connection, corner);
        }
        Ok(())
    }
}

fn sole(source: Option<&Source>, id: u64) -> Result<&Source, Diagnostic> {
    source.filter(|source| !source.shared).ok_or_else(|| {
        let how_many = if source.is_some() {
            "several outputs of this network have"
        } else {
            "no output of this network has"
        };
        Diagnostic::error(
            Code::UnknownSource,
            format!("a wire comes from point {id}, but {how_many} that id"),
        )
        .help("reconnect the input in your editor, then export again")
    })
}

fn pins(object: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    object.children().filter(|list| list.name().ends_with("Variables")).flat_map(content)
}

fn declare_points(object: Node, element: LocalId, scope: &mut Scope) {
    let owners = pins(object).map(|pin| (pin, Some(word(pin, "parameterName").unwrap_or_default())));
    for (owner, pin) in [(object, None)].into_iter().chain(owners) {
        for point in owner.children().filter(|point| point.name().starts_with("ConnectionPointOut")) {
            let Ok(Some(id)) = number(point, "connectionPointOutId") else { continue };
            let priority = number(point, "priority").ok().flatten();
            let source =
                scope.entry(id).or_insert(Source { element, pin: pin.clone(), priority, shared: false });
            source.shared |= source.element != element || source.pin != pin;
        }
    }
}

fn frame(node: Node, origin: Point) -> Result<Frame, Diagnostic> {
    let size = child_point(node, "Size")?.unwrap_or_default();
    let corner = shifted(child_point(node, "RelPosition")?.unwrap_or_default(), origin);
    Ok(Frame { corner, width: size.x, height: size.y })
}

fn shifted(point: Point, by: Point) -> Point {
    Point { x: point.x + by.x, y: point.y + by.y }
}

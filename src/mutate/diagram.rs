//! Slips in the blocks, wires, contacts, coils and steps of a diagram.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::scope::Scope;
use super::{Change, Edit, Operator, family, mend, text};
use crate::compile::{Function, Operation};
use crate::iec::{Class, Elementary, Value};
use crate::project::Type;
use crate::syntax::{
    BinaryOp, Block, Diagram, Edge, Element, ElementKind, Expr, ExprKind, Input, LocalId, Modifiers, Name,
    Qualifier, Storage, Wire,
};

/// How many blocks back the type of a wire is looked for.
const LONGEST_TRAIL: usize = 8;

const MOST_LOOSE_ENDS: usize = 4;

/// The [`Edit::sign`] of a negation at the start of a signal's only wire. It is more often drawn at the end.
const SAME_AS_AT_THE_PIN: f64 = 0.7;

/// Signals of one sort can be taken for each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sort {
    Integer,
    Of(Class),
}

const TRUTH: Option<Sort> = Some(Sort::Of(Class::Bool));

impl From<Elementary> for Sort {
    fn from(ty: Elementary) -> Self {
        if ty.is_integral() { Self::Integer } else { Self::Of(ty.class()) }
    }
}

struct Wiring<'a> {
    scope: &'a Scope<'a>,
    elements: &'a [Element],
    positions: FxHashMap<LocalId, usize>,
    /// By element: those that it feeds, once for each wire.
    consumers: Vec<Vec<usize>>,
    /// One wire from each output that yields more than a literal, with its source's position and its sort.
    signals: Vec<(&'a Wire, usize, Sort)>,
    /// In a search for mends: a wire from each output that feeds nothing.
    loose_ends: Vec<(Wire, usize)>,
}

/// Each edit with the position of its element.
pub fn of_diagram(scope: &Scope<'_>, diagram: &Diagram) -> Vec<(usize, Edit)> {
    let wiring = Wiring::new(scope, &diagram.elements);
    let mut edits = Vec::new();
    for (at, element) in diagram.elements.iter().enumerate().filter(|(_, it)| scope.covers(it.span)) {
        let mut editor = Editor { at, kind: &element.kind, edits: Vec::new() };
        wiring.edit(&mut editor);
        edits.extend(editor.edits.into_iter().map(|edit| (at, edit)));
    }
    edits
}

/// The boxes that feed an `AND`, an `OR` or an `XOR`, so that a number in them is a mask.
pub fn masks(diagram: &Diagram) -> impl Iterator<Item = LocalId> {
    let is_logic = |it: &&Element| matches!(&it.kind, ElementKind::Block(block) if family::is_logic(&block.type_name.name));
    let inputs = diagram.elements.iter().filter(is_logic).flat_map(|element| element.kind.inputs());
    inputs.flat_map(|input| &input.wires).map(|wire| wire.source)
}

/// Collects the edits of one element.
struct Editor<'a> {
    at: usize,
    kind: &'a ElementKind,
    edits: Vec<Edit>,
}

impl Editor<'_> {
    fn add(
        &mut self,
        operator: Operator,
        description: impl Into<String>,
        change: impl FnOnce(&mut ElementKind),
    ) {
        let mut kind = self.kind.clone();
        change(&mut kind);
        self.edits.push(Edit::new(operator, description, Change::Element(self.at, Box::new(kind))));
    }

    /// Sets the [`Edit::sign`] of the edits from this position on.
    fn sign_from(&mut self, first: usize, sign: f64) {
        self.edits[first..].iter_mut().for_each(|edit| edit.sign = sign);
    }

    fn add_to_block(&mut self, operator: Operator, description: String, change: impl FnOnce(&mut Block)) {
        self.add(operator, description, |kind| {
            if let ElementKind::Block(block) = kind {
                change(block);
            }
        });
    }

    /// `pick` finds the modifiers in a copy of the element. `which` names their pin, with a space before it.
    fn modifiers(
        &mut self,
        old: Modifiers,
        which: &str,
        pick: impl Fn(&mut ElementKind) -> Option<&mut Modifiers>,
    ) {
        let mut set = |operator, what: &str, new: Modifiers| {
            self.add(operator, format!("{what}{which}"), |kind| {
                pick(kind).into_iter().for_each(|it| *it = new)
            });
            if old.negated && !new.negated {
                self.sign_from(self.edits.len() - 1, mend::TELLING);
            }
        };
        let what = if old.negated { "negation removed" } else { "negation added" };
        set(Operator::Negation, what, Modifiers { negated: !old.negated, ..old });
        if let Some(edge) = old.edge {
            let other = if edge == Edge::Rising { Edge::Falling } else { Edge::Rising };
            set(Operator::Edge, "edge reversed", Modifiers { edge: Some(other), ..old });
            set(Operator::Edge, "edge removed", Modifiers { edge: None, ..old });
        }
        if let Some(storage) = old.storage {
            let (other, what) = match storage {
                Storage::Set => (Storage::Reset, "set to reset"),
                Storage::Reset => (Storage::Set, "reset to set"),
            };
            set(Operator::Latch, what, Modifiers { storage: Some(other), ..old });
            set(Operator::Latch, "latch removed", Modifiers { storage: None, ..old });
        }
    }
}

/// The input that carries a signal into an element, or into the pin at `position` of a block.
fn input_mut(kind: &mut ElementKind, position: usize) -> Option<&mut Input> {
    match kind {
        ElementKind::Block(block) => block.inputs.get_mut(position).map(|pin| &mut pin.input),
        ElementKind::Write { input, .. }
        | ElementKind::ReadWrite { input, .. }
        | ElementKind::Contact { input, .. }
        | ElementKind::Jump { input, .. }
        | ElementKind::Return(input) => Some(input),
        _ => None,
    }
}

impl<'a> Wiring<'a> {
    fn new(scope: &'a Scope<'a>, elements: &'a [Element]) -> Self {
        let positions: FxHashMap<_, _> = elements.iter().enumerate().map(|(at, it)| (it.id, at)).collect();
        let mut wiring = Self {
            scope,
            elements,
            positions,
            consumers: vec![Vec::new(); elements.len()],
            signals: Vec::new(),
            loose_ends: Vec::new(),
        };
        let mut seen = FxHashSet::default();
        for (consumer, element) in elements.iter().enumerate() {
            for wire in element.kind.inputs().into_iter().flat_map(|input| &input.wires) {
                let Some(at) = wiring.source(wire) else { continue };
                wiring.consumers[at].push(consumer);
                let is_fixed = matches!(
                    &elements[at].kind,
                    ElementKind::LeftRail
                        | ElementKind::Read { value: Expr { kind: ExprKind::Literal(_), .. }, .. }
                );
                if let Some(sort) =
                    wiring.sort_of(wire, LONGEST_TRAIL).filter(|_| !is_fixed || scope.is_far())
                    && seen.insert(wiring.origin(wire))
                {
                    wiring.signals.push((wire, at, sort));
                }
            }
        }
        if scope.focus.is_some() {
            wiring.loose_ends = wiring.find_loose_ends();
        }
        wiring
    }

    /// A wire that was moved to the wrong source most often leaves the right one unused.
    fn find_loose_ends(&self) -> Vec<(Wire, usize)> {
        let mut ends = Vec::new();
        for (at, element) in self.elements.iter().enumerate() {
            let is_unused = self.consumers[at].is_empty();
            let pins = match &element.kind {
                ElementKind::Read { .. } | ElementKind::Contact { .. } if is_unused => vec![None],
                ElementKind::Block(block) if is_unused || self.scope.is_far() && block.outputs.len() > 1 => {
                    let inputs = self.consumers[at].iter().flat_map(|&it| self.elements[it].kind.inputs());
                    let wires = inputs.flat_map(|input| &input.wires).filter(|it| it.source == element.id);
                    let wired = wires.filter_map(|wire| wire.pin.as_ref()).collect_vec();
                    let pins =
                        block.outputs.iter().filter(|pin| pin.target.is_none()).map(|pin| &pin.name.name);
                    pins.filter(|pin| !pin.is("ENO") && !wired.contains(pin)).cloned().map(Some).collect()
                }
                _ => continue,
            };
            let wire = |pin| (Wire { source: element.id, pin, path: Vec::new(), span: element.span }, at);
            ends.extend(pins.into_iter().map(wire));
        }
        ends
    }

    /// For a continuation, its connector.
    fn source(&self, wire: &Wire) -> Option<usize> {
        let at = *self.positions.get(&wire.source)?;
        let ElementKind::Continuation(wanted) = &self.elements[at].kind else { return Some(at) };
        self.elements
            .iter()
            .position(|it| matches!(&it.kind, ElementKind::Connector { name, .. } if name == wanted))
    }

    /// Equal for two wires that carry one signal, also from two boxes of one variable.
    fn origin(&self, wire: &Wire) -> Name {
        match self.source(wire).map(|at| &self.elements[at]) {
            Some(Element { kind: ElementKind::Read { value, .. }, .. }) => value.to_string().into(),
            Some(Element { kind: ElementKind::Block(block), id, .. }) => match &wire.pin {
                Some(pin) if block.outputs.len() > 1 => format!("{pin} of block {}", id.0).into(),
                _ => format!("block {}", id.0).into(),
            },
            source => format!("element {}", source.map_or(wire.source, |it| it.id).0).into(),
        }
    }

    fn sort_of_expr(&self, expr: &Expr) -> Option<Sort> {
        match &expr.kind {
            ExprKind::Literal(literal) => literal.ty.map(Sort::from).or(match literal.value {
                Value::Real(_) => Some(Sort::Of(Class::Real)),
                _ => Some(Sort::Integer),
            }),
            _ => self.scope.scalar(expr).map(|ty| ty.base().into()),
        }
    }

    fn sort_of_input(&self, input: &Input, trail: usize) -> Option<Sort> {
        match (input.wires.first(), &input.value) {
            (Some(wire), _) => self.sort_of(wire, trail.checked_sub(1)?),
            (None, value) => self.sort_of_expr(value.as_ref()?),
        }
    }

    fn sort_of(&self, wire: &Wire, trail: usize) -> Option<Sort> {
        match &self.elements[self.source(wire)?].kind {
            ElementKind::Read { value: it, .. } | ElementKind::ReadWrite { target: it, .. } => {
                self.sort_of_expr(it)
            }
            ElementKind::LeftRail | ElementKind::Contact { .. } | ElementKind::Write { coil: true, .. } => {
                TRUTH
            }
            ElementKind::Connector { input, .. } => self.sort_of_input(input, trail),
            ElementKind::Block(block) => self.sort_of_output(block, wire.pin.as_ref(), trail),
            _ => None,
        }
    }

    fn sort_of_output(&self, block: &Block, pin: Option<&Name>, trail: usize) -> Option<Sort> {
        let (project, pin) = (self.scope.project, pin.or(block.outputs.last().map(|pin| &pin.name.name))?);
        if pin.is("ENO") {
            return TRUTH;
        }
        if let Ok(Some(pou)) = project.find_pou(&block.type_name) {
            let declared = match project.variable(pou, pin) {
                Some(output) => project.declared(Some(pou), output),
                None => project.resolve_type(Some(pou), project[pou].result.as_ref()?),
            };
            return if let Type::Scalar(ty) = declared.ty { Some(ty.base().into()) } else { None };
        }
        let mut values = block.inputs.iter().filter(|pin| !pin.name.name.is("EN"));
        let like = match Function::named(block.type_name.name.as_str())?.operation {
            Operation::Operator(
                BinaryOp::Gt | BinaryOp::Ge | BinaryOp::Lt | BinaryOp::Le | BinaryOp::Eq | BinaryOp::Ne,
            ) => {
                return TRUTH;
            }
            Operation::Convert(to) => return Some(to.into()),
            Operation::Trunc(_) => return Some(Sort::Integer),
            Operation::Sel | Operation::Mux | Operation::Limit => values.nth(1),
            _ => values.next(),
        };
        self.sort_of_input(&like?.input, trail).or_else(|| self.sort_of_input(&values.next()?.input, 2))
    }

    fn edit(&self, editor: &mut Editor<'_>) {
        let fans_out = self.consumers[editor.at].len() > 1;
        match editor.kind {
            ElementKind::Block(block) => self.edit_block(editor, block),
            ElementKind::Read { value, modifiers } => {
                let is_truth = self.sort_of_expr(value) == TRUTH;
                let (first, is_own) =
                    (editor.edits.len(), *modifiers != Modifiers::default() || fans_out && is_truth);
                if is_own || is_truth && self.scope.is_far() {
                    editor.modifiers(*modifiers, "", |kind| match kind {
                        ElementKind::Read { modifiers, .. } => Some(modifiers),
                        _ => None,
                    });
                }
                if !is_own {
                    editor.sign_from(first, SAME_AS_AT_THE_PIN);
                }
            }
            ElementKind::Contact { modifiers, input, .. } => {
                editor.modifiers(*modifiers, "", |kind| match kind {
                    ElementKind::Contact { modifiers, .. } => Some(modifiers),
                    _ => None,
                });
                self.edit_wires(editor, input, 0, "");
            }
            ElementKind::Write { input, .. }
            | ElementKind::ReadWrite { input, .. }
            | ElementKind::Jump { input, .. }
            | ElementKind::Return(input) => self.edit_input(editor, input, 0, ""),
            ElementKind::Transition { .. } => editor.add(Operator::Negation, "condition negated", |kind| {
                if let ElementKind::Transition { negated, .. } = kind {
                    *negated = !*negated;
                }
            }),
            ElementKind::Actions { actions, .. } => {
                for (position, association) in actions.iter().enumerate() {
                    edit_qualifier(editor, position, association.qualifier);
                }
            }
            _ => {}
        }
    }

    fn edit_block(&self, editor: &mut Editor<'_>, block: &Block) {
        let (name, is_standard) = (&block.type_name.name, self.scope.is_standard(&block.type_name));
        let instance = block.instance.as_ref().filter(|instance| self.scope.declared(instance).is_some());
        let retyped = instance.into_iter().flat_map(|instance| text::kin_of_instance(self.scope, instance));
        let renamed = family::kin_of(name).into_iter().filter(|_| is_standard && instance.is_none());
        let kin = retyped
            .map(|(operator, _, retype)| (operator, retype.1.clone(), Some(retype)))
            .chain(renamed.map(|(operator, other)| (operator, other, None)));
        for (operator, other, retype) in kin {
            editor.add_to_block(operator, format!("{name} to {other}"), |block| {
                block
                    .inputs
                    .iter_mut()
                    .for_each(|pin| pin.name.name = family::pin_in(&other, &pin.name.name));
                block.type_name.name = other.clone();
            });
            editor.edits.last_mut().into_iter().for_each(|edit| edit.retype.clone_from(&retype));
            if operator == Operator::Negation {
                editor.sign_from(editor.edits.len() - 1, mend::TELLING);
            }
        }
        for (position, pin) in block.inputs.iter().enumerate() {
            self.edit_input(
                editor,
                &pin.input,
                position,
                &format!(" at {}", pin_label(&pin.name.name, position)),
            );
        }
        for (position, pin) in block.outputs.iter().enumerate() {
            let is_truth = self.sort_of_output(block, Some(&pin.name.name), LONGEST_TRAIL) == TRUTH;
            let fans_out = self.consumers[editor.at].len() > 1 && !pin.name.name.is("ENO");
            let is_own =
                pin.modifiers != Modifiers::default() || is_truth && (fans_out || pin.target.is_some());
            let first = editor.edits.len();
            if is_own || is_truth && self.scope.is_far() && !pin.name.name.is("ENO") {
                editor.modifiers(
                    pin.modifiers,
                    &format!(" at {}", pin_label(&pin.name.name, position)),
                    |kind| match kind {
                        ElementKind::Block(block) => Some(&mut block.outputs[position].modifiers),
                        _ => None,
                    },
                );
            }
            if !is_own {
                editor.sign_from(first, SAME_AS_AT_THE_PIN);
            }
        }
        let values = block.inputs.iter().enumerate().filter(|(_, pin)| !pin.name.name.is("EN"));
        let sorts = values
            .filter_map(|(position, pin)| Some((position, self.sort_of_input(&pin.input, LONGEST_TRAIL)?)));
        for ((first, sort), (second, other)) in sorts.tuple_windows() {
            if sort == other && !(is_standard && family::commutes(name)) {
                let [a, b] =
                    [first, second].map(|position| pin_label(&block.inputs[position].name.name, position));
                editor.add_to_block(Operator::Swap, format!("{a} and {b} swapped"), |block| {
                    let (head, tail) = block.inputs.split_at_mut(second);
                    std::mem::swap(&mut head[first].input, &mut tail[0].input);
                });
            }
        }
    }

    fn edit_input(&self, editor: &mut Editor<'_>, input: &Input, position: usize, which: &str) {
        if input.modifiers != Modifiers::default() || self.sort_of_input(input, LONGEST_TRAIL) == TRUTH {
            editor.modifiers(input.modifiers, which, |kind| {
                input_mut(kind, position).map(|it| &mut it.modifiers)
            });
        }
        self.edit_wires(editor, input, position, which);
    }

    fn edit_wires(&self, editor: &mut Editor<'_>, input: &Input, position: usize, which: &str) {
        for (index, wire) in input.wires.iter().enumerate() {
            let old = self.origin(wire);
            if input.wires.len() > 1 {
                editor.add(Operator::Wire, format!("wire from {old} left out{which}"), |kind| {
                    input_mut(kind, position).into_iter().for_each(|input| drop(input.wires.remove(index)));
                });
            }
            let loose = self.loose_ends_for(wire, editor.at).into_iter().map(|other| {
                let is_unused = self.source(other).is_some_and(|at| self.consumers[at].is_empty());
                (other, if is_unused { 2.0 * mend::TELLING } else { 1.0 })
            });
            for (other, sign) in
                loose.chain(self.signals_near(wire, editor.at).into_iter().map(|other| (other, 1.0)))
            {
                let new = Wire { span: wire.span, ..other.clone() };
                editor.add(
                    Operator::Wire,
                    format!("wire from {old} to one from {}{which}", self.origin(other)),
                    |kind| {
                        input_mut(kind, position)
                            .into_iter()
                            .for_each(|input| input.wires[index] = new.clone());
                    },
                );
                editor.sign_from(editor.edits.len() - 1, sign);
            }
        }
        // Only contacts run side by side, and one that feeds nothing has lost its branch.
        let branches = self
            .loose_ends
            .iter()
            .filter(|(_, at)| matches!(self.elements[*at].kind, ElementKind::Contact { .. }));
        let consumer = editor.at;
        for (other, _) in branches.filter(|(_, at)| *at != consumer).take(MOST_LOOSE_ENDS) {
            editor.add(Operator::Wire, format!("wire from {} added{which}", self.origin(other)), |kind| {
                input_mut(kind, position).into_iter().for_each(|input| input.wires.push(other.clone()));
            });
            editor.sign_from(editor.edits.len() - 1, mend::TELLING);
        }
    }

    /// Those that the compiler may take in place of a wire, the nearest to its consumer first.
    fn loose_ends_for(&self, wire: &Wire, consumer: usize) -> Vec<&Wire> {
        let is_truth = |wire| self.sort_of(wire, LONGEST_TRAIL).map(|sort| Some(sort) == TRUTH);
        let ends = self.loose_ends.iter().filter(|(end, at)| {
            *at != consumer && is_truth(end).zip(is_truth(wire)).is_none_or(|(end, own)| end == own)
        });
        let nearest = ends.sorted_by_key(|(_, at)| at.abs_diff(consumer));
        nearest.map(|(end, _)| end).take(MOST_LOOSE_ENDS.max(self.scope.breadth)).collect()
    }

    /// Other signals of the same sort that close no loop, those nearest to the wire's source first.
    fn signals_near(&self, wire: &Wire, consumer: usize) -> Vec<&'a Wire> {
        let (Some(from), Some(sort)) = (self.source(wire), self.sort_of(wire, LONGEST_TRAIL)) else {
            return Vec::new();
        };
        let (mut downstream, mut pending) = (FxHashSet::default(), vec![consumer]);
        while let Some(at) = pending.pop() {
            if downstream.insert(at) {
                pending.extend(&self.consumers[at]);
            }
        }
        let distance = |at: usize| {
            let (here, there) = (self.elements[from].frame.corner, self.elements[at].frame.corner);
            (((here.x - there.x).abs() + (here.y - there.y).abs()) as u64, at.abs_diff(from), at)
        };
        let alike = self.signals.iter().filter(|&&(_, at, other)| other == sort && !downstream.contains(&at));
        let (own, nearest) = (self.origin(wire), alike.sorted_by_key(|&&(_, at, _)| distance(at)));
        nearest
            .map(|&(other, ..)| other)
            .filter(|other| self.origin(other) != own)
            .take(self.scope.breadth)
            .collect()
    }
}

fn pin_label(name: &Name, position: usize) -> String {
    if name.as_str().is_empty() { format!("pin {}", position + 1) } else { name.to_string() }
}

fn edit_qualifier(editor: &mut Editor<'_>, position: usize, old: Qualifier) {
    use Qualifier::*;
    let kin: &[Qualifier] = match old {
        N => &[S, P],
        S => &[N, R],
        R => &[S],
        P => &[N],
        P1 => &[P0],
        P0 => &[P1],
        L => &[D, Sl],
        D => &[L, Ds],
        Sd => &[Ds, Sl],
        Ds => &[Sd, D],
        Sl => &[L, Sd],
    };
    for &new in kin {
        let qualifiers = format!("{old:?} to {new:?}").to_ascii_uppercase().replace("TO", "to");
        editor.add(Operator::Qualifier, format!("{qualifiers} in action {}", position + 1), |kind| {
            if let ElementKind::Actions { actions, .. } = kind {
                actions[position].qualifier = new;
            }
        });
    }
}

//! What the CODESYS family keeps in its vendor data, or means by convention.

use rustc_hash::{FxHashMap, FxHashSet};

use super::diagram::{Layout, SpareIds};
use crate::diagnostic::{Code, Diagnostic};
use crate::iec::Elementary;
use crate::plcopen::attributes::{flag, number, trimmed_text, unsupported, vendor, vendor_data, word};
use crate::plcopen::wiring::{element, inputs_mut, wired_to, wires_mut};
use crate::plcopen::{interval, text};
use crate::syntax::{
    Action, Association, Condition, Element, ElementKind, Ident, LocalId, Logic, Modifiers, Pou, Qualifier,
    Section, TypeKind, TypeSpec, Variable,
};
use crate::xml::Node;

/// In FBD, an element's id divided by this is the number of its network.
const IDS_PER_NETWORK: u64 = 10_000_000_000;

/// The keys of a step's entry, main and exit actions, in the order in which they run.
const STEP_ACTIONS: [(&str, Qualifier); 3] = [
    ("a6b08bd8-b696-47e3-9cbf-7408b61c9ff8", Qualifier::P1),
    ("700a583f-b4d4-43e4-8c14-629c7cd3bec8", Qualifier::N),
    ("a2621e18-7de3-4ea6-ae6d-89e9e0b7befd", Qualifier::P0),
];

/// The settings of a step that do nothing of their own: name, comment, symbol export, initial, duplication.
const IDLE_SETTINGS: [&str; 5] = [
    "38391c6d-6d4a-42f8-8ee7-9f45e5adafa8",
    "7d894980-aeea-405c-a0f6-e2b26429c58f",
    "bc882c11-1e91-4dd8-a6b8-2075724ed18b",
    "6844a48e-46c2-4cc8-a185-a478f3b99cc0",
    "62e1754b-7629-4e63-9cec-10ae0c536f1f",
];

pub fn task_interval(settings: Node) -> Option<i64> {
    let value = word(settings, "Interval")?;
    interval::parse(value.as_str())
        .or_else(|| interval::parse(&format!("{value}{}", word(settings, "IntervalUnit")?)))
}

/// Declares `SFCInit` and `SFCReset` where the chart's settings do so in place of the user.
pub fn declare_chart_flags(pou: &mut Pou, node: Node) {
    let owners = [node].into_iter().chain(node.children_named("actions").flat_map(Node::children));
    let flags =
        owners.filter_map(|owner| vendor(owner, "SFCSettings")?.child("Flags")).flat_map(Node::children);
    for setting in flags.filter(|setting| matches!(setting.name(), "Init" | "Reset")) {
        let name = Ident::new(format!("SFC{}", setting.name()), setting.span());
        let is_set = |attribute| flag(setting, attribute) == Ok(true);
        if is_set("Use") && is_set("Declare") && pou.variable(&name.name).is_none() {
            let ty = TypeSpec { kind: TypeKind::Elementary(Elementary::Bool), span: setting.span() };
            pou.variables.push(Variable::new(name, Section::Local, ty));
        }
    }
}

/// The runtime calls `FB_init` by itself, so no call in any body would show that it was left out.
pub fn refuse_start_up_code(pou: &mut Pou) {
    let does_work = |method: &Pou| {
        method
            .bodies
            .iter()
            .any(|body| !matches!(&body.logic, Logic::Statements(statements) if statements.is_empty()))
    };
    if let Some(method) =
        pou.methods.iter().find(|method| method.name.name.is("FB_init") && does_work(method))
    {
        let message = format!("`{}` is set up by an `FB_init` method, which is not simulated", pou.name);
        let help = "give the variables initial values in their declarations instead";
        pou.problems.push(Diagnostic::error(Code::Unsupported, message).at(method.name.span).help(help));
    }
}

/// A step's own actions, as an action block that hangs on it.
pub fn step_actions(step: Node, id: LocalId, spare: &mut SpareIds) -> Option<Element> {
    let kind = match own_actions(vendor(step, "attributes")?) {
        Ok(actions) if actions.is_empty() => return None,
        Ok(actions) => ElementKind::Actions { actions, input: wired_to(id, step.span()) },
        Err(problem) => ElementKind::Unreadable(problem),
    };
    Some(element(spare.take(), kind, step.span()))
}

fn own_actions(settings: Node) -> Result<Vec<Association>, Diagnostic> {
    let mut actions = Vec::new();
    for setting in settings.children() {
        let Some(value) = trimmed_text(setting) else { continue };
        let key = word(setting, "guid").unwrap_or_default();
        if let Some(rank) = STEP_ACTIONS.iter().position(|(guid, _)| key.is(guid)) {
            let named = text::expression(&setting.text())?.map(Action::Named);
            let (qualifier, span) = (STEP_ACTIONS[rank].1, setting.span());
            actions
                .extend(named.map(|action| (rank, Association { qualifier, duration: None, action, span })));
        } else if !IDLE_SETTINGS.iter().any(|guid| key.is(guid)) && !matches!(value.as_str(), "FALSE" | "0") {
            let message =
                format!("the step setting `{value}`, such as a least or greatest time, is not supported");
            return Err(unsupported(setting, message));
        }
    }
    actions.sort_by_key(|&(rank, _)| rank);
    Ok(actions.into_iter().map(|(_, action)| action).collect())
}

fn is_title(node: Node) -> bool {
    vendor(node, "ElementType").and_then(trimmed_text).is_some_and(|kind| kind == "networktitle")
}

pub fn vendor_element(node: Node) -> Result<Option<ElementKind>, Diagnostic> {
    let text = node.child("alternativeText").and_then(trimmed_text);
    let is_page = |data: Node| data.attribute("name").is_some_and(|name| name.ends_with("/cfcpage"));
    if is_title(node) {
        Ok(text.map(ElementKind::Comment))
    } else if vendor_data(node).any(|data| matches!(data.name(), "fbdattributes" | "ParallelBranch"))
        || node.children_named("addData").flat_map(Node::children).any(is_page)
    {
        Ok(None)
    } else {
        Err(unsupported(
            node,
            format!("the vendor's own element `{}` is not known", text.unwrap_or_default()),
        ))
    }
}

/// Turns the conventions of a whole diagram into what they mean.
pub fn tidy(elements: &mut Vec<Element>, sheet: Node, layout: Layout) {
    open_empty_pins(elements, sheet);
    inline_conditions(elements);
    match layout {
        Layout::Networks => {
            elements.iter_mut().for_each(|element| element.network = element.id.0 / IDS_PER_NETWORK)
        }
        Layout::Rungs => {
            refuse_short_circuits(elements, sheet);
            number_rungs(elements, sheet);
        }
        Layout::Free => {}
    }
}

fn id_of(node: Node, attribute: &str) -> Option<LocalId> {
    number(node, attribute).ok().flatten().map(LocalId)
}

/// Drops the wires from the empty boxes that stand at open pins.
fn open_empty_pins(elements: &mut [Element], sheet: Node) {
    let mut empty: FxHashSet<LocalId> =
        sheet.children_named("inVariable").filter_map(|node| id_of(node, "localId")).collect();
    for element in elements.iter() {
        empty.remove(&element.id);
    }
    for input in elements.iter_mut().flat_map(|element| inputs_mut(&mut element.kind)) {
        input.wires.retain(|wire| !empty.contains(&wire.source));
    }
}

/// A transition's condition is exported as a box, though it may name one of the POU's transitions.
fn inline_conditions(elements: &mut Vec<Element>) {
    let boxes: FxHashMap<LocalId, usize> = elements
        .iter()
        .enumerate()
        .filter(|(_, element)| matches!(element.kind, ElementKind::Read { modifiers, .. } if modifiers == Modifiers::default()))
        .map(|(index, element)| (element.id, index))
        .collect();
    let mut moved = FxHashSet::default();
    for index in 0..elements.len() {
        if let ElementKind::Transition { condition: Condition::Wired(input), .. } = &elements[index].kind
            && let [wire] = &input.wires[..]
            && let Some(ElementKind::Read { value, .. }) =
                boxes.get(&wire.source).map(|&at| &elements[at].kind)
        {
            moved.insert(wire.source);
            let value = text::named_condition(value.clone());
            if let ElementKind::Transition { condition, .. } = &mut elements[index].kind {
                *condition = value;
            }
        }
    }
    for wire in elements.iter_mut().flat_map(|element| wires_mut(&mut element.kind)) {
        moved.remove(&wire.source);
    }
    elements.retain(|element| !moved.contains(&element.id));
}

/// A rung starts at its title, or at the comment and label just before that.
fn number_rungs(elements: &mut [Element], sheet: Node) {
    let mut rungs = FxHashMap::default();
    let mut heading = Vec::new();
    let mut rung = 0;
    for node in sheet.children() {
        heading.extend(id_of(node, "localId"));
        if !matches!(node.name(), "comment" | "label") {
            rung += u64::from(is_title(node));
            rungs.extend(heading.drain(..).map(|id| (id, rung)));
        }
    }
    for element in elements {
        element.network = rungs.get(&element.id).copied().unwrap_or(rung);
    }
}

/// Parallel branches are ORed, but in short-circuit mode a block in one of them is not always called.
fn refuse_short_circuits(elements: &mut [Element], sheet: Node) {
    let indices: FxHashMap<LocalId, usize> =
        elements.iter().enumerate().map(|(index, element)| (element.id, index)).collect();
    let branches = sheet.children_named("vendorElement").filter_map(|node| vendor(node, "ParallelBranch"));
    for branch in branches.filter(|&branch| word(branch, "mode").is_none_or(|mode| !mode.is("seq"))) {
        let sources = |part| {
            branch
                .children_named(part)
                .flat_map(Node::descendants)
                .filter_map(|node| id_of(node, "refLocalId"))
        };
        let mut seen: FxHashSet<LocalId> = sources("BranchInput").collect();
        let mut pending: Vec<LocalId> = sources("BranchTrees").collect();
        while let Some(id) = pending.pop() {
            let Some(&index) = indices.get(&id).filter(|_| seen.insert(id)) else { continue };
            let kind = &mut elements[index].kind;
            if matches!(kind, ElementKind::Block(_) | ElementKind::Execute { .. }) {
                let message = "a block in a branch with short-circuit evaluation is not supported";
                let problem = unsupported(branch, message).help("switch the branch to normal evaluation");
                *kind = ElementKind::Unreadable(problem);
            }
            pending.extend(wires_mut(kind).map(|wire| wire.source));
        }
    }
}

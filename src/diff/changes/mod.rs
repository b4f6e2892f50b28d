//! What was edited between two versions of a POU and of all that it uses, apart from layout, ids and comments.
//!
//! No verdict rests on this list. Index 0 is the old version throughout, and 1 the new.

mod declarations;
mod drawing;
mod matching;
mod text;

use itertools::{EitherOrBoth, Itertools};
use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::Serialize;

use super::turns::turns;
use crate::diagnostic::Span;
use crate::harness::Subject;
use crate::interface;
use crate::ir::{Element, Locator};
use crate::project::{PouId, Type};
use crate::slice;
use crate::syntax::{Body, Diagram, Logic, Name, Pou, Variable};
use matching::Matching;
use text::{folded, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "ChangeKind")]
pub enum Kind {
    Added,
    Removed,
    Changed,
    Reordered,
}

impl Kind {
    /// Of something that the old and the new version have, or lack.
    pub fn of(is_present: [bool; 2]) -> Self {
        match is_present {
            [false, _] => Self::Added,
            [_, false] => Self::Removed,
            _ => Self::Changed,
        }
    }
}

pub struct Change {
    pub kind: Kind,
    pub versions: [Option<Spot>; 2],
}

#[derive(Clone)]
pub struct Spot {
    pub element: Element,
    pub text: String,
    /// The variable boxes that count as part of it.
    boxes: Vec<Element>,
}

/// The elements of one version that an edit bears on.
#[derive(Default)]
pub struct Touched {
    keys: FxHashSet<slice::Key>,
    /// Of elements of diagrams, which may have statements within them.
    spans: Vec<Span>,
}

impl Touched {
    fn add(&mut self, spot: &Spot) {
        for element in [&spot.element].into_iter().chain(&spot.boxes) {
            let is_new = element.locator != Locator::Declaration && self.keys.insert(slice::key(element));
            self.spans
                .extend((is_new && matches!(element.locator, Locator::LocalId(_))).then_some(element.span));
        }
    }

    pub fn holds(&self, element: &Element) -> bool {
        let Span { file, start, end } = element.span;
        let is_within = |outer: &Span| outer.file == file && outer.start <= start && end <= outer.end;
        self.keys.contains(&slice::key(element))
            || (matches!(element.locator, Locator::Line(_)) && self.spans.iter().any(is_within))
    }
}

pub struct Changes<'a> {
    subjects: [&'a Subject; 2],
    /// Every statement and shape of each version.
    spots: [Vec<Spot>; 2],
    pub list: Vec<Change>,
    pub touched: [Touched; 2],
}

/// A body, and the name that its elements go by.
#[derive(Clone, Copy)]
struct Part<'a> {
    pou: PouId,
    name: Option<&'a Name>,
    body: &'a Body,
}

impl<'a> Changes<'a> {
    /// `is_listed` says of a variable of the POU that its change is in the list of the interface.
    pub fn new(subjects: [&'a Subject; 2], is_listed: impl Fn(&str) -> bool) -> Self {
        let pous = subjects.map(|it| {
            [it.pou].into_iter().chain(interface::reached(&it.project, it.pou)).unique().collect_vec()
        });
        let spots = [0, 1].map(|side| {
            let parts = pous[side].iter().flat_map(|&pou| parts(pou, &subjects[side].project[pou]));
            parts.flat_map(Part::spots).collect()
        });
        let mut this = Self { subjects, spots, list: Vec::new(), touched: Default::default() };
        let name = |side: usize, &pou: &PouId| {
            Some(subjects[side].project[pou].name.name.clone()).filter(|_| pou != subjects[side].pou)
        };
        for pair in paired(pous, name) {
            match pair {
                [Some(old), Some(new)] => {
                    this.pou([old, new], &|name| new == subjects[1].pou && is_listed(name))
                }
                _ => this.whole_pou(pair),
            }
        }
        this.globals();
        this
    }

    fn add(&mut self, versions: [Option<Spot>; 2]) {
        let kind = Kind::of(versions.each_ref().map(Option::is_some));
        for (side, spot) in versions.iter().enumerate().filter_map(|(side, it)| Some((side, it.as_ref()?))) {
            self.touched[side].add(spot);
            if kind != Kind::Changed && spot.element.locator != Locator::Declaration {
                self.touch_callees(side, spot);
            }
        }
        self.list.push(Change { kind, versions });
    }

    fn touch(&mut self, side: usize, is_meant: impl Fn(&Spot) -> bool) {
        self.spots[side].iter().filter(|spot| is_meant(spot)).for_each(|spot| self.touched[side].add(spot));
    }

    /// A call that comes or goes takes all that it runs with it.
    fn touch_callees(&mut self, side: usize, call: &Spot) {
        let (project, caller) = (&self.subjects[side].project, call.element.pou);
        let Some(name) = words(&call.text).find(|&word| word != "CAL").map(Name::from) else { return };
        let instance = project[caller].variable(&name).map(|it| project.declared(Some(caller), it).ty);
        self.touch(side, |Spot { element, .. }| {
            instance == Some(Type::Instance(element.pou))
                || (element.pou != caller && project[element.pou].name.name == name)
                || (element.pou == caller && element.body.as_ref() == Some(&name))
        });
    }

    fn whole_pou(&mut self, pous: [Option<PouId>; 2]) {
        let spot = |side: usize| {
            let name = &self.subjects[side].project[pous[side]?].name;
            Some(Spot::declared(pous[side]?, None, name.span, format!("POU {name}")))
        };
        self.add([spot(0), spot(1)]);
        (0..2).for_each(|side| self.touch(side, |spot| Some(spot.element.pou) == pous[side]));
    }

    fn pou(&mut self, ids: [PouId; 2], is_listed: &dyn Fn(&str) -> bool) {
        let pous = [0, 1].map(|side| &self.subjects[side].project[ids[side]]);
        let variables = pous.map(|pou| {
            let own = pou.variables.iter().map(|variable| (None, variable));
            let of_method = |method: &'a Pou| method.variables.iter().map(|it| (Some(&method.name.name), it));
            own.chain(pou.methods.iter().flat_map(of_method)).collect_vec()
        });
        for pair in paired(variables, |_, (method, variable)| (*method, variable.name.name.clone())) {
            let variables = pair.map(|it| it.map(|it| it.1));
            let is_listed = variables.iter().flatten().any(|it| is_listed(it.name.name.as_str()));
            self.variable(variables, Some(ids), is_listed);
        }
        // A lone main body is the same one whatever its worksheet is called.
        let key = |side: usize, part: &Part<'a>| {
            part.name.filter(|_| !matches!(&pous[side].bodies[..], [only] if std::ptr::eq(only, part.body)))
        };
        for pair in paired([0, 1].map(|side| parts(ids[side], pous[side])), key) {
            self.body(pair);
        }
    }

    /// Those that the logic names.
    fn globals(&mut self) {
        let globals = [0, 1].map(|side| {
            let named: FxHashSet<Name> =
                self.spots[side].iter().flat_map(|it| words(&it.text)).map(Name::from).collect();
            let project = &self.subjects[side].project;
            let all = project.globals().map(|global| &project[global].variable);
            all.filter(|variable| named.contains(&variable.name.name)).collect_vec()
        });
        for pair in paired(globals, |_, variable| variable.name.name.clone()) {
            if pair.iter().all(Option::is_some) {
                self.variable(pair, None, false);
            }
        }
    }

    fn variable(&mut self, variables: [Option<&Variable>; 2], scopes: Option<[PouId; 2]>, is_listed: bool) {
        let spots = [0, 1].map(|side| {
            let (subject, scope, variable) =
                (self.subjects[side], scopes.map(|it| it[side]), variables[side]?);
            let text = declarations::spelt(&subject.project, scope, variable);
            Some(Spot::declared(scope.unwrap_or(subject.pou), None, variable.name.span, text))
        });
        if spots.iter().map(|spot| spot.as_ref().map(|it| folded(&it.text))).all_equal() {
            return;
        }
        for (side, variable) in variables.iter().enumerate().filter_map(|(side, it)| Some((side, (*it)?))) {
            self.touch(side, |spot| {
                scopes.is_none_or(|scopes| scopes[side] == spot.element.pou)
                    && words(&spot.text).any(|word| variable.name.name.is(word))
            });
        }
        if !is_listed {
            self.add(spots);
        }
    }

    fn body(&mut self, parts: [Option<Part<'a>>; 2]) {
        if let [Some(old), Some(new)] = parts {
            match (&old.body.logic, &new.body.logic) {
                (Logic::Diagram(first), Logic::Diagram(second)) if old.body.language == new.body.language => {
                    return self.diagram([old, new], [first, second]);
                }
                (Logic::Statements(_), Logic::Statements(_))
                | (Logic::Instructions(_), Logic::Instructions(_)) => {
                    return self.lines([old.spots(), new.spots()]);
                }
                _ => {}
            }
        }
        self.add(parts.map(|part| {
            let Part { pou, name, body } = part?;
            let language =
                body.language.map_or("an unknown language".into(), |it| format!("{it:?}").to_uppercase());
            Some(Spot::declared(pou, name.cloned(), body.span, format!("a body in {language}")))
        }));
        for (side, part) in parts.into_iter().enumerate() {
            part.into_iter().flat_map(Part::spots).for_each(|spot| self.touched[side].add(&spot));
        }
    }

    fn lines(&mut self, spots: [Vec<Spot>; 2]) {
        let [olds, news] =
            spots.each_ref().map(|spots| spots.iter().map(|it| folded(&it.text)).collect_vec());
        for edit in similar::capture_diff_slices(similar::Algorithm::Patience, &olds, &news) {
            let (tag, olds, news) = edit.as_tag_tuple();
            for pair in olds.zip_longest(news).filter(|_| tag != similar::DiffTag::Equal) {
                let (old, new) = EitherOrBoth::left_and_right(pair);
                self.add([old.map(|at| spots[0][at].clone()), new.map(|at| spots[1][at].clone())]);
            }
        }
    }

    fn diagram(&mut self, parts: [Part<'a>; 2], diagrams: [&Diagram; 2]) {
        let (shapes, spots) = (diagrams.map(drawing::shapes), parts.map(Part::spots));
        let matching = Matching::new([&shapes[0], &shapes[1]]);
        let spot = |side: usize, at: usize| spots[side][at].clone();
        for (new, &old) in matching.partners[1].iter().enumerate() {
            if old.is_none_or(|old| !matching.is_unchanged(old, new)) {
                self.add([old.map(|old| spot(0, old)), Some(spot(1, new))]);
            }
        }
        matching.partners[0]
            .iter()
            .positions(Option::is_none)
            .for_each(|old| self.add([Some(spot(0, old)), None]));

        // Moving a box is only layout, unless it passes one with which it shares a variable.
        let [olds, news] =
            [0, 1].map(|side| turns(diagrams[side], self.subjects[side].settings.semantics.block_order));
        let shape_of = |side: usize, at: usize| shapes[side].iter().position(|shape| shape.elements[0] == at);
        let ranked = news.iter().filter_map(|turn| {
            let new = shape_of(1, turn.at)?;
            let old = matching.partners[1][new]?;
            Some((turn, [old, new], olds.iter().position(|it| it.at == shapes[0][old].elements[0])?))
        });
        let ranked = ranked.collect_vec();
        for (position, &(turn, [old, new], rank)) in ranked.iter().enumerate() {
            let mut passed =
                ranked[position + 1..].iter().filter(|it| it.2 < rank && turn.conflict(it.0).is_some());
            let Some(&(_, others, _)) = passed.next() else { continue };
            let versions = [(0, old, "after"), (1, new, "before")].map(|(side, at, order)| {
                [at, others[side]].into_iter().for_each(|at| self.touched[side].add(&spots[side][at]));
                let text =
                    format!("{} runs {order} {}", shapes[side][at].head, shapes[side][others[side]].head);
                Some(Spot { text, ..spot(side, at) })
            });
            self.list.push(Change { kind: Kind::Reordered, versions });
        }
    }
}

impl Spot {
    fn declared(pou: PouId, body: Option<Name>, span: Span, text: String) -> Self {
        Self { element: Element { pou, body, locator: Locator::Declaration, span }, text, boxes: Vec::new() }
    }
}

fn parts(id: PouId, pou: &Pou) -> Vec<Part<'_>> {
    let own =
        pou.bodies.iter().chain(&pou.actions).chain(&pou.transitions).map(|body| (body.name.as_ref(), body));
    let methods = pou.methods.iter().flat_map(|it| it.bodies.iter().map(|body| (Some(&it.name.name), body)));
    own.chain(methods).map(|(name, body)| Part { pou: id, name, body }).collect()
}

impl Part<'_> {
    /// One for each line, or for each shape.
    fn spots(self) -> Vec<Spot> {
        let element = |locator, span| Element { pou: self.pou, body: self.name.cloned(), locator, span };
        let lines = match &self.body.logic {
            Logic::Statements(statements) => text::of_statements(statements),
            Logic::Instructions(instructions) => text::of_instructions(instructions),
            Logic::Unreadable(_) => Vec::new(),
            Logic::Diagram(diagram) => {
                let shapes = drawing::shapes(diagram);
                let drawn = |&at: &usize| {
                    element(Locator::LocalId(diagram.elements[at].id), diagram.elements[at].span)
                };
                let spot = |shape: &drawing::Shape| Spot {
                    element: drawn(&shape.elements[0]),
                    text: shape.spelt(&shapes),
                    boxes: shape.elements[1..].iter().map(drawn).collect(),
                };
                return shapes.iter().map(spot).collect();
            }
        };
        let spot = |it: text::Line| Spot {
            element: element(Locator::Line(it.number), it.span),
            text: it.text,
            boxes: Vec::new(),
        };
        lines.into_iter().map(spot).collect()
    }
}

/// Each new item with the first old one of its key, and then the old ones that are left.
fn paired<T, K: Eq + std::hash::Hash>(
    items: [Vec<T>; 2],
    key: impl Fn(usize, &T) -> K,
) -> Vec<[Option<T>; 2]> {
    let [olds, news] = items;
    let mut positions = olds.iter().enumerate().rev().map(|(at, old)| (key(0, old), at)).into_group_map();
    let mut olds = olds.into_iter().map(Some).collect_vec();
    let pair = |new: T| [positions.get_mut(&key(1, &new)).and_then(|it| olds[it.pop()?].take()), Some(new)];
    let mut pairs = news.into_iter().map(pair).collect_vec();
    pairs.extend(olds.into_iter().flatten().map(|old| [Some(old), None]));
    pairs
}

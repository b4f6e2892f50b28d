//! Finds which shape of one diagram has become which of another, with no help from ids or positions.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;

use super::drawing::Shape;
use super::text::folded;

/// How far upstream two shapes are compared, to be taken as alike.
const DEPTH: usize = 48;

pub struct Matching<'a> {
    shapes: [&'a [Shape]; 2],
    /// Shapes of one class are alike, and so is all that feeds them.
    classes: [Vec<usize>; 2],
    /// By side and shape: its match on the other side.
    pub partners: [Vec<Option<usize>>; 2],
}

/// What the element at a side and a position is matched by.
type Key<'k, M> = &'k dyn Fn(&M, usize, usize) -> Option<String>;

impl<'a> Matching<'a> {
    pub fn new(shapes: [&'a [Shape]; 2]) -> Self {
        let partners = shapes.map(|shapes| vec![None; shapes.len()]);
        let mut this = Self { shapes, classes: classes(shapes), partners };
        let class = |this: &Self, side: usize, at: usize| Some(this.classes[side][at].to_string());
        let anchor = |this: &Self, side: usize, at: usize| this.shapes[side][at].anchor.clone();
        let head = |this: &Self, side: usize, at: usize| Some(folded(&this.shapes[side][at].head));
        let inputs = |this: &Self, side: usize, at: usize| Some(this.wiring(side, at));
        let whole = |this: &Self, side, at| Some(head(this, side, at)? + &this.wiring(side, at));
        let keys: [(Key<Self>, bool); 8] = [
            (&class, false),
            (&anchor, false),
            (&class, true),
            (&whole, true),
            (&anchor, true),
            (&inputs, false),
            (&whole, true),
            (&head, false),
        ];
        for (key, takes_several) in keys {
            this.join_by(key, takes_several);
        }
        this
    }

    /// Whether two matched shapes do the same with the same inputs.
    pub fn is_unchanged(&self, old: usize, new: usize) -> bool {
        let heads = [&self.shapes[0][old].head, &self.shapes[1][new].head].map(|head| folded(head));
        self.classes[0][old] == self.classes[1][new]
            || (heads[0] == heads[1] && self.wiring(0, old) == self.wiring(1, new))
    }

    /// A source goes by the class of its old self, so that two that are alike may stand in for each other.
    fn wiring(&self, side: usize, at: usize) -> String {
        self.shapes[side][at].wiring(|source| {
            let old = if side == 0 { Some(source) } else { self.partners[1][source] };
            format!("#{}", old.map_or(self.classes[side][source], |old| self.classes[0][old]))
        })
    }

    fn unmatched(&self, side: usize) -> impl Iterator<Item = usize> {
        self.partners[side].iter().positions(Option::is_none)
    }

    /// Matches the shapes that have the same key, and then what feeds them.
    fn join_by(&mut self, key: &dyn Fn(&Self, usize, usize) -> Option<String>, takes_several: bool) {
        let mut groups = IndexMap::<String, [Vec<usize>; 2]>::new();
        for side in 0..2 {
            for (at, key) in self.unmatched(side).filter_map(|at| Some((at, key(self, side, at)?))) {
                groups.entry(key).or_default()[side].push(at);
            }
        }
        let groups =
            groups.into_values().filter(|[olds, news]| takes_several || (olds.len(), news.len()) == (1, 1));
        let mut open = groups.flat_map(|[olds, news]| olds.into_iter().zip(news)).collect_vec();
        open.iter().for_each(|&(old, new)| self.join(old, new));
        while let Some((old, new)) = open.pop() {
            for pin in &self.shapes[0][old].pins {
                for source in pin.feeds.iter().filter_map(|feed| feed.source) {
                    if let Some(partner) = self.counterpart(source, new, &pin.name) {
                        self.join(source, partner);
                        open.push((source, partner));
                    }
                }
            }
        }
    }

    /// For an old shape with no match: the likeliest of those that feed the same pin of `consumer`.
    fn counterpart(&self, old: usize, consumer: usize, pin: &str) -> Option<usize> {
        self.partners[0][old].is_none().then_some(())?;
        let pins = self.shapes[1][consumer].pins.iter().filter(|it| it.name.eq_ignore_ascii_case(pin));
        let sources = pins.flat_map(|pin| &pin.feeds).filter_map(|feed| feed.source);
        let likeness = |new: usize| {
            let is_same_head = self.shapes[0][old].head.eq_ignore_ascii_case(&self.shapes[1][new].head);
            [
                self.classes[0][old] == self.classes[1][new],
                is_same_head,
                self.wiring(0, old) == self.wiring(1, new),
            ]
        };
        // One that lives on elsewhere, unchanged, was rewired and not edited.
        let lives_on = || self.unmatched(1).any(|new| self.classes[1][new] == self.classes[0][old]);
        let best =
            sources.filter(|&new| self.partners[1][new].is_none()).rev().max_by_key(|&new| likeness(new))?;
        (likeness(best)[0] || !lives_on()).then_some(best)
    }

    fn join(&mut self, old: usize, new: usize) {
        (self.partners[0][old], self.partners[1][new]) = (Some(new), Some(old));
    }
}

/// Splits the shapes of both sides by their heads, and then again and again by the classes that feed them.
fn classes(shapes: [&[Shape]; 2]) -> [Vec<usize>; 2] {
    let (mut classes, mut count) = (shapes.map(|shapes| vec![0; shapes.len()]), 0);
    for _ in 0..DEPTH {
        let mut known = IndexSet::new();
        classes = [0, 1].map(|side| {
            let key =
                |it: &Shape| (folded(&it.head), it.wiring(|source| format!("#{}", classes[side][source])));
            shapes[side].iter().map(|shape| known.insert_full(key(shape)).0).collect()
        });
        if std::mem::replace(&mut count, known.len()) == count {
            break;
        }
    }
    classes
}

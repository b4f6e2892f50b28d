//! Truths and exact whole numbers as a graph in which equal terms are one, simplified as they are built.
//!
//! Two programs built here share all that they have in common, so most of a comparison never reaches Z3.
//! Invariants: a term comes after its operands, and its value is within its range.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::function::Function;
use super::range::Range;
use crate::ir::text::Texts;
use crate::ir::{Binary, IntKind};

/// Proofs hold while the clock is at most this many nanoseconds, which is 73 years.
pub const LAST_CLOCK: i128 = 1 << 61;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(u32);

impl Term {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);
    pub const ZERO: Self = Self(2);
    pub const CLOCK: Self = Self(3);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Truth(bool),
    Number(i128),
    /// Its own position, which makes it unlike any other.
    Variable(usize),
    Not([Term; 1]),
    And([Term; 2]),
    Xor([Term; 2]),
    /// A condition, then the value if it holds, then the value if not.
    Choice([Term; 3]),
    AtMost([Term; 2]),
    Equal([Term; 2]),
    Exact(Binary, [Term; 2]),
    Wrap(IntKind, [Term; 1]),
    Call(Function, Box<[Term]>),
}

impl Node {
    pub fn operands(&self) -> &[Term] {
        match self {
            Self::Truth(_) | Self::Number(_) | Self::Variable(_) => &[],
            Self::Not(operands) | Self::Wrap(_, operands) => operands,
            Self::And(operands)
            | Self::Xor(operands)
            | Self::AtMost(operands)
            | Self::Equal(operands)
            | Self::Exact(_, operands) => operands,
            Self::Choice(operands) => operands,
            Self::Call(_, operands) => operands,
        }
    }

    /// With truths as 0 and 1. `None` for a variable, and for a function of texts.
    pub fn value(&self, of: impl Fn(Term) -> i128) -> Option<i128> {
        Some(match *self {
            Self::Truth(truth) => truth.into(),
            Self::Number(number) => number,
            Self::Variable(_) => return None,
            Self::Not([inner]) => of(inner) ^ 1,
            Self::And([left, right]) => of(left) & of(right),
            Self::Xor([left, right]) => of(left) ^ of(right),
            Self::Choice([when, then, otherwise]) => of(if of(when) != 0 { then } else { otherwise }),
            Self::AtMost([left, right]) => (of(left) <= of(right)).into(),
            Self::Equal([left, right]) => (of(left) == of(right)).into(),
            Self::Exact(op, [left, right]) => exact(op, of(left), of(right)),
            Self::Wrap(kind, [inner]) => kind.widen(kind.wrap(of(inner) as i64)),
            Self::Call(function, ref operands) => return function.value(|at| of(operands[at])),
        })
    }
}

/// Arithmetic that never wraps, and logic on the bits of two's complement. Zero divides to zero.
pub fn exact(op: Binary, left: i128, right: i128) -> i128 {
    match op {
        Binary::Add => left.saturating_add(right),
        Binary::Sub => left.saturating_sub(right),
        Binary::Mul => left.saturating_mul(right),
        Binary::Div => left.checked_div(right).unwrap_or(0),
        Binary::Rem => left.checked_rem(right).unwrap_or(0),
        Binary::And => left & right,
        Binary::Or => left | right,
        _ => left ^ right,
    }
}

pub type Substitution = FxHashMap<Term, Term>;

pub struct Terms {
    /// A truth has no range.
    nodes: IndexMap<Node, Option<Range>, FxBuildHasher>,
    /// A text is its index here, whichever program it comes from.
    pub texts: Texts,
    /// Nanoseconds from one scan to the next, above zero.
    pub cycle: i128,
}

impl std::ops::Index<Term> for Terms {
    type Output = Node;

    fn index(&self, term: Term) -> &Node {
        self.nodes.get_index(term.index()).expect("no term is used after it is forgotten").0
    }
}

impl Terms {
    pub fn new(cycle: i64) -> Self {
        let cycle = i128::from(cycle).clamp(1, LAST_CLOCK);
        let mut terms = Self { nodes: IndexMap::default(), texts: Texts::default(), cycle };
        let fixed = [
            terms.add(Node::Truth(false), None),
            terms.add(Node::Truth(true), None),
            terms.number(0),
            terms.variable(Some(Range::multiples(0, LAST_CLOCK, cycle))),
        ];
        debug_assert_eq!(fixed, [Term::FALSE, Term::TRUE, Term::ZERO, Term::CLOCK]);
        terms
    }

    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    /// Forgets all terms but the first `count`.
    pub fn truncate(&mut self, count: usize) {
        self.nodes.truncate(count);
    }

    pub fn is_truth(&self, term: Term) -> bool {
        self.nodes[term.index()].is_none()
    }

    pub fn range(&self, term: Term) -> Range {
        match term {
            Term::FALSE => Range::only(0),
            Term::TRUE => Range::only(1),
            _ => self.nodes[term.index()].unwrap_or(Range::TRUTH),
        }
    }

    pub fn known(&self, term: Term) -> Option<i128> {
        let range = self.range(term);
        (range.low == range.high).then_some(range.low)
    }

    fn add(&mut self, node: Node, range: Option<Range>) -> Term {
        match range {
            Some(Range { low, high, .. }) if low == high && !matches!(node, Node::Number(_)) => {
                self.number(low)
            }
            _ => Term(self.nodes.insert_full(node, range).0 as u32),
        }
    }

    pub fn truth(truth: bool) -> Term {
        if truth { Term::TRUE } else { Term::FALSE }
    }

    pub fn number(&mut self, number: i128) -> Term {
        self.add(Node::Number(number), Some(Range::only(number)))
    }

    /// A constant that is a truth if `model` is one.
    pub fn constant_like(&mut self, model: Term, value: i128) -> Term {
        if self.is_truth(model) { Self::truth(value != 0) } else { self.number(value) }
    }

    /// A new one. Without a range it is a truth.
    pub fn variable(&mut self, range: Option<Range>) -> Term {
        self.add(Node::Variable(self.count()), range)
    }

    pub fn variable_like(&mut self, model: Term, range: Range) -> Term {
        match self.is_truth(model) {
            _ if range.low == range.high => self.constant_like(model, range.low),
            true => self.variable(None),
            false => self.variable(Some(range)),
        }
    }

    pub fn not(&mut self, inner: Term) -> Term {
        match self[inner] {
            Node::Truth(truth) => Self::truth(!truth),
            Node::Not([twice]) => twice,
            _ => self.add(Node::Not([inner]), None),
        }
    }

    pub fn are_opposite(&self, left: Term, right: Term) -> bool {
        self[left.max(right)] == Node::Not([left.min(right)])
    }

    pub fn and(&mut self, left: Term, right: Term) -> Term {
        let (first, second) = (left.min(right), left.max(right));
        match first {
            Term::FALSE => Term::FALSE,
            _ if first == Term::TRUE || first == second => second,
            _ if self.are_opposite(first, second) => Term::FALSE,
            _ if matches!(self[second], Node::And(parts) if parts.contains(&first)) => second,
            _ => self.add(Node::And([first, second]), None),
        }
    }

    pub fn and_not(&mut self, left: Term, right: Term) -> Term {
        let right = self.not(right);
        self.and(left, right)
    }

    pub fn or(&mut self, left: Term, right: Term) -> Term {
        let left = self.not(left);
        let neither = self.and_not(left, right);
        self.not(neither)
    }

    pub fn all(&mut self, parts: impl IntoIterator<Item = Term>) -> Term {
        parts.into_iter().fold(Term::TRUE, |all, part| self.and(all, part))
    }

    pub fn any(&mut self, parts: impl IntoIterator<Item = Term>) -> Term {
        parts.into_iter().fold(Term::FALSE, |any, part| self.or(any, part))
    }

    pub fn xor(&mut self, left: Term, right: Term) -> Term {
        let (first, second) = (left.min(right), left.max(right));
        match first {
            _ if first == second => Term::FALSE,
            Term::FALSE => second,
            Term::TRUE => self.not(second),
            _ => self.add(Node::Xor([first, second]), None),
        }
    }

    pub fn choice(&mut self, when: Term, then: Term, otherwise: Term) -> Term {
        match (&self[when], &self[then], &self[otherwise]) {
            _ if then == otherwise => then,
            (&Node::Truth(truth), ..) => [otherwise, then][usize::from(truth)],
            (&Node::Not([inner]), ..) => self.choice(inner, otherwise, then),
            (_, &Node::Choice([same, inner, _]), _) if same == when => self.choice(when, inner, otherwise),
            (_, _, &Node::Choice([same, _, inner])) if same == when => self.choice(when, then, inner),
            (_, Node::Truth(true), _) => self.or(when, otherwise),
            (_, Node::Truth(false), _) => self.and_not(otherwise, when),
            (_, _, Node::Truth(false)) => self.and(when, then),
            (_, _, Node::Truth(true)) => {
                let unless = self.not(when);
                self.or(unless, then)
            }
            _ if self.is_truth(then) => self.add(Node::Choice([when, then, otherwise]), None),
            _ => match self.age(then).zip(self.age(otherwise)) {
                Some((then, otherwise)) => {
                    let age = self.choice(when, then, otherwise);
                    self.exact(Binary::Sub, Term::CLOCK, age)
                }
                None => {
                    let range = self.arm(when, true, then).join(self.arm(when, false, otherwise));
                    let range = Range::multiples(range.low, range.high, range.stride.max(1));
                    self.add(Node::Choice([when, then, otherwise]), Some(range))
                }
            },
        }
    }

    /// The range of `arm` where `when` has the value `holds`, which is what bounds a MIN or a LIMIT.
    fn arm(&self, when: Term, holds: bool, arm: Term) -> Range {
        let mut range = self.range(arm);
        if let Node::AtMost([left, right]) = self[when] {
            let (lesser, greater, gap) = if holds { (left, right, 0) } else { (right, left, 1) };
            if arm == lesser {
                range.high = range.high.min(self.range(greater).high - gap);
            } else if arm == greater {
                range.low = range.low.max(self.range(lesser).low + gap);
            }
        }
        range
    }

    /// How long before now a point in time is, if its form shows that. Working on ages cancels the clock.
    pub fn age(&self, term: Term) -> Option<Term> {
        match self[term] {
            Node::Exact(Binary::Sub, [Term::CLOCK, age]) => Some(age),
            _ => (term == Term::CLOCK).then_some(Term::ZERO),
        }
    }

    pub fn at_most(&mut self, left: Term, right: Term) -> Term {
        let (lesser, greater) = (self.range(left), self.range(right));
        if left == right || lesser.high <= greater.low {
            Term::TRUE
        } else if lesser.low > greater.high {
            Term::FALSE
        } else if let Some((left, right)) = self.age(left).zip(self.age(right)) {
            self.at_most(right, left)
        } else if let Some(bound) = self.known(left) {
            let below = self.number(bound - 1);
            self.less(below, right)
        } else if let Some(bound) = self.known(right) {
            let bound = self.number(bound - bound.rem_euclid(lesser.stride));
            self.add(Node::AtMost([left, bound]), None)
        } else {
            self.add(Node::AtMost([left, right]), None)
        }
    }

    pub fn less(&mut self, left: Term, right: Term) -> Term {
        let at_most = self.at_most(right, left);
        self.not(at_most)
    }

    /// Of two truths, or of two numbers.
    pub fn equal(&mut self, left: Term, right: Term) -> Term {
        let (first, second) = (self.range(left), self.range(right));
        if self.is_truth(left) {
            let differ = self.xor(left, right);
            self.not(differ)
        } else if left == right {
            Term::TRUE
        } else if first.high <= second.low {
            self.at_most(right, left)
        } else if second.high <= first.low {
            self.at_most(left, right)
        } else if let Some((left, right)) = self.age(left).zip(self.age(right)) {
            self.equal(left, right)
        } else {
            self.add(Node::Equal([left.min(right), left.max(right)]), None)
        }
    }

    pub fn differ(&mut self, left: Term, right: Term) -> Term {
        let equal = self.equal(left, right);
        self.not(equal)
    }

    pub fn is(&mut self, term: Term, value: i128) -> Term {
        let value = self.constant_like(term, value);
        self.equal(term, value)
    }

    /// See [`exact`].
    pub fn exact(&mut self, op: Binary, left: Term, right: Term) -> Term {
        use Binary::{Add, And, Div, Mul, Or, Rem, Sub, Xor};
        match (op, self.known(left), self.known(right)) {
            (_, Some(left), Some(right)) => return self.number(exact(op, left, right)),
            (Add | Sub | Or | Xor, _, Some(0)) | (Mul | Div, _, Some(1)) => return left,
            (Add | Or | Xor, Some(0), _) | (Mul, Some(1), _) => return right,
            (Div | Rem, _, Some(0)) => return Term::ZERO,
            (Sub | Xor, ..) if left == right => return Term::ZERO,
            (And | Or, ..) if left == right => return left,
            _ => {}
        }
        let age = match (op, self.age(left), self.age(right)) {
            (Sub, Some(left), Some(right)) => return self.exact(Sub, right, left),
            (Sub, Some(age), None) if left != Term::CLOCK => self.exact(Add, age, right),
            (Add, Some(age), None) => self.exact(Sub, age, right),
            (Add, None, Some(age)) => self.exact(Sub, age, left),
            _ => {
                let is_ordered = matches!(op, Sub | Div | Rem) || left < right;
                let range = self.range(left).apply(op, self.range(right));
                return self.add(
                    Node::Exact(op, if is_ordered { [left, right] } else { [right, left] }),
                    Some(range),
                );
            }
        };
        self.exact(Sub, Term::CLOCK, age)
    }

    pub fn exact_with(&mut self, op: Binary, left: Term, right: i128) -> Term {
        let right = self.number(right);
        self.exact(op, left, right)
    }

    /// Keeps the low bits.
    pub fn wrap(&mut self, kind: IntKind, inner: Term) -> Term {
        match self[inner] {
            _ if self.range(inner).within(kind.into()) => inner,
            Node::Number(number) => self.number(kind.widen(kind.wrap(number as i64))),
            Node::Wrap(wider, [inner]) if wider.bits >= kind.bits => self.wrap(kind, inner),
            _ => self.add(Node::Wrap(kind, [inner]), Some(kind.into())),
        }
    }

    pub fn bit(&mut self, number: Term, index: u32) -> Term {
        let masked = self.exact_with(Binary::And, number, 1 << index);
        self.differ(masked, Term::ZERO)
    }

    pub fn call(&mut self, function: Function, operands: &[Term]) -> Term {
        match operands.iter().map(|&operand| self.known(operand)).collect::<Option<Vec<_>>>() {
            Some(known) => {
                let value = function.value_among(&mut self.texts, &known);
                self.number(value)
            }
            None => {
                let range = function.range(|at| self.range(operands[at]));
                self.add(Node::Call(function, operands.into()), Some(range))
            }
        }
    }

    /// The roots and all that they are made of, ascending. It neither lists nor enters what is `done`.
    pub fn cone(&self, roots: impl IntoIterator<Item = Term>, done: impl Fn(Term) -> bool) -> Vec<Term> {
        let (mut seen, mut cone, mut open) = (FxHashSet::default(), Vec::new(), Vec::from_iter(roots));
        while let Some(term) = open.pop() {
            if !done(term) && seen.insert(term) {
                cone.push(term);
                open.extend(self[term].operands());
            }
        }
        cone.sort_unstable();
        cone
    }

    /// The numbers that `term` chooses among.
    pub fn arms(&self, term: Term) -> Vec<Term> {
        let (mut seen, mut arms, mut open) = (FxHashSet::default(), Vec::new(), vec![term]);
        while let Some(term) = open.pop() {
            match self[term] {
                _ if !seen.insert(term) => {}
                Node::Choice([_, then, otherwise]) => open.extend([then, otherwise]),
                _ => arms.push(term),
            }
        }
        arms
    }

    /// Builds `root` anew with these replacements, and adds all that it built to them.
    pub fn substitute(&mut self, root: Term, replaced: &mut Substitution) -> Term {
        for term in self.cone([root], |term| replaced.contains_key(&term)) {
            let node = self[term].clone();
            let new = |operand: Term| replaced[&operand];
            let rebuilt = match node {
                Node::Truth(_) | Node::Number(_) | Node::Variable(_) => term,
                _ if node.operands().iter().all(|&operand| new(operand) == operand) => term,
                Node::Not([inner]) => self.not(new(inner)),
                Node::And([left, right]) => self.and(new(left), new(right)),
                Node::Xor([left, right]) => self.xor(new(left), new(right)),
                Node::Choice([when, then, otherwise]) => self.choice(new(when), new(then), new(otherwise)),
                Node::AtMost([left, right]) => self.at_most(new(left), new(right)),
                Node::Equal([left, right]) => self.equal(new(left), new(right)),
                Node::Exact(op, [left, right]) => self.exact(op, new(left), new(right)),
                Node::Wrap(kind, [inner]) => self.wrap(kind, new(inner)),
                Node::Call(function, operands) => {
                    self.call(function, &Vec::from_iter(operands.iter().map(|&operand| new(operand))))
                }
            };
            replaced.insert(term, rebuilt);
        }
        replaced[&root]
    }
}

/// A value for each term of some cone. Any other term reads as zero.
#[derive(Clone, Debug, Default)]
pub struct Values(Vec<i128>);

impl Values {
    pub fn get(&self, term: Term) -> i128 {
        self.0.get(term.index()).copied().unwrap_or(0)
    }

    pub fn holds(&self, term: Term) -> bool {
        self.get(term) != 0
    }

    pub fn set(&mut self, term: Term, value: i128) {
        self.0.resize(self.0.len().max(term.index() + 1), 0);
        self.0[term.index()] = value;
    }

    /// Works out a term from its operands, if that can be done.
    pub fn derive(&mut self, terms: &Terms, term: Term) {
        if let Some(value) = terms[term].value(|operand| self.get(operand)) {
            self.set(term, value);
        }
    }
}

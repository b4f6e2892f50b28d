//! Runs one scan on terms, from any state.
//!
//! As in the simulator, paths part at a jump and the earliest code with a path in it runs first. A path that
//! repeats too often is dropped, and `beyond` says when that happens. Nothing else is left out.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::function::{Function, full_range, number};
use super::inputs::Port;
use super::term::{Term, Terms};
use crate::budget::{Budget, Stop};
use crate::ir::{Indexed, Kind, Op, ProbeId, Program, Slot};

/// How often in all the loops of a scan may repeat. It is far below the simulator's limit.
const MOST_REPEATS: usize = 10_000;

/// How many conditions may pile up on a path that repeats, which bounds a loop whose end is not known.
const MOST_CONDITIONS: usize = 128;

/// No loop repeats once the scan has made this many terms since the first repeat.
const MOST_REPEATED_TERMS: usize = 10_000;

/// A scan that makes more is given up as a whole.
const MOST_TERMS: usize = 200_000;

/// Paths share their slots in chunks of this many, until one writes to a chunk.
const CHUNK: usize = 64;

pub struct Scan {
    /// By slot. Each that keeps a value from scan to scan starts as a variable.
    pub start: Vec<Term>,
    pub end: Vec<Term>,
    /// A run-time error ends the scan.
    pub fails: Term,
    /// The scan takes a path that was dropped, so the other terms say nothing.
    pub beyond: Term,
    /// Each visit to a probe: when it is observed, and its bits.
    pub observed: Vec<(ProbeId, Term, Vec<Term>)>,
    /// Each visit to a comparison: its position, when it runs, and its two sides.
    pub compared: Vec<(usize, [Term; 3])>,
}

#[derive(Clone)]
struct Path {
    /// All hold on this path.
    conditions: Vec<Term>,
    chunks: Vec<Rc<Vec<Term>>>,
}

impl Path {
    fn get(&self, slot: Slot) -> Term {
        self.chunks[slot.index() / CHUNK][slot.index() % CHUNK]
    }

    fn set(&mut self, slot: Slot, term: Term) {
        Rc::make_mut(&mut self.chunks[slot.index() / CHUNK])[slot.index() % CHUNK] = term;
    }

    fn taken(&self, terms: &mut Terms) -> Term {
        terms.all(self.conditions.iter().copied())
    }

    fn only_if(mut self, condition: Term) -> Option<Self> {
        self.conditions.extend((condition != Term::TRUE).then_some(condition));
        (condition != Term::FALSE).then_some(self)
    }

    /// No scan takes both paths.
    fn merge(mut self, other: Self, terms: &mut Terms) -> Self {
        let shared =
            self.conditions.iter().zip(&other.conditions).take_while(|(own, other)| own == other).count();
        let own = terms.all(self.conditions.drain(shared..));
        let others = terms.all(other.conditions[shared..].iter().copied());
        let either = terms.or(own, others);
        self.conditions.extend((either != Term::TRUE).then_some(either));
        for (chunk, other) in self.chunks.iter_mut().zip(&other.chunks) {
            if !Rc::ptr_eq(chunk, other) {
                let pairs = chunk.iter().zip(other.iter());
                *chunk = Rc::new(pairs.map(|(&term, &other)| terms.choice(others, other, term)).collect());
            }
        }
        self
    }
}

impl Scan {
    pub fn new(terms: &mut Terms, program: &Program, ports: &[Port], budget: &Budget) -> Result<Self, Stop> {
        let start = start(terms, program, ports);
        let chunks = start.chunks(CHUNK).map(|chunk| Rc::new(chunk.to_vec())).collect();
        let (fails, beyond, observed, compared) = (Term::FALSE, Term::FALSE, Vec::new(), Vec::new());
        let mut scan = Self { end: start.clone(), start, fails, beyond, observed, compared };
        let labels = program.code.iter().enumerate().filter_map(|(at, instruction)| match instruction.op {
            Op::Label(label) => Some((label, at)),
            _ => None,
        });
        let labels: FxHashMap<_, _> = labels.collect();

        let mut waiting = BTreeMap::from([(0, vec![Path { conditions: Vec::new(), chunks }])]);
        let (mut repeats, mut most_repeated, most_terms) = (0, None, terms.count() + MOST_TERMS);
        while let Some((first, paths)) = waiting.pop_first() {
            budget.check()?;
            // The last to arrive parted last, so its conditions cancel first.
            let Some(mut path) = paths.into_iter().rev().reduce(|path, other| path.merge(other, terms))
            else {
                continue;
            };
            for at in first.. {
                let Some(instruction) = program.code.get(at) else {
                    scan.end = path.chunks.iter().flat_map(|chunk| chunk.iter().copied()).collect();
                    break;
                };
                match instruction.op {
                    _ if terms.count() > most_terms => return Ok(Self::unknown(scan.start)),
                    _ if at > first && waiting.contains_key(&at) => waiting.entry(at).or_default().push(path),
                    Op::Jump { when, is, target } => {
                        let (jumps, target) = (terms.is(path.get(when), is.into()), labels[&target]);
                        if let Some(path) = path.clone().only_if(jumps) {
                            repeats += usize::from(target < at);
                            if target < at
                                && (repeats > MOST_REPEATS
                                    || path.conditions.len() > MOST_CONDITIONS
                                    || terms.count()
                                        > *most_repeated.get_or_insert(terms.count() + MOST_REPEATED_TERMS))
                            {
                                let taken = path.taken(terms);
                                scan.beyond = terms.or(scan.beyond, taken);
                            } else {
                                waiting.entry(target).or_default().push(path);
                            }
                        }
                        waiting.entry(at + 1).or_default().extend(path.only_if(terms.not(jumps)));
                    }
                    _ => {
                        scan.execute(terms, program, at, &mut path);
                        continue;
                    }
                }
                break;
            }
        }
        Ok(scan)
    }

    fn unknown(start: Vec<Term>) -> Self {
        let (observed, compared) = Default::default();
        Self { end: start.clone(), start, fails: Term::FALSE, beyond: Term::TRUE, observed, compared }
    }

    fn execute(&mut self, terms: &mut Terms, program: &Program, at: usize, path: &mut Path) {
        let kind = |slot: Slot| program[slot].kind;
        let (to, result) = match program.code[at].op {
            Op::Copy { to, from } => (to, path.get(from)),
            Op::Convert { to, from } => (to, terms.convert(kind(from), kind(to), path.get(from))),
            Op::Unary { op, to, from } => (to, terms.unary(op, kind(to), path.get(from))),
            Op::Binary { op, to, left, right } => {
                (to, terms.binary(op, kind(to), path.get(left), path.get(right)))
            }
            Op::Compare { relation, to, left, right } => {
                self.compared.push((at, [path.taken(terms), path.get(left), path.get(right)]));
                (to, terms.compare(relation, kind(left), path.get(left), path.get(right)))
            }
            Op::Select { to, when, then, otherwise } => {
                (to, terms.choice(path.get(when), path.get(then), path.get(otherwise)))
            }
            Op::Text { function, to, ref arguments } => {
                let arguments = Vec::from_iter(arguments.iter().map(|&slot| terms.counted(path.get(slot))));
                let result = terms.call(Function::Text(function, kind(to)), &arguments);
                (to, if kind(to) == Kind::Bool { terms.differ(result, Term::ZERO) } else { result })
            }
            Op::Load { to, from } => {
                let picks = picks(terms, program, from, path.get(from.offset), kind(to)).into_iter();
                let picks = picks.map(|(when, slot)| (when, path.get(slot)));
                let loaded = picks.reduce(|(_, other), (when, term)| (when, terms.choice(when, term, other)));
                (to, loaded.map_or(path.get(to), |(_, term)| term))
            }
            Op::Store { to, from } => {
                let stored = path.get(from);
                for (when, slot) in picks(terms, program, to, path.get(to.offset), kind(from)) {
                    path.set(slot, terms.choice(when, stored, path.get(slot)));
                }
                return;
            }
            Op::Trap { when, .. } => {
                let taken = path.taken(terms);
                let fails = terms.and(taken, path.get(when));
                return self.fails = terms.or(self.fails, fails);
            }
            Op::Observe { probe, when, ref bits } => {
                let parts = [path.taken(terms), path.get(when), terms.not(self.fails)];
                let bits = bits.iter().map(|&bit| path.get(bit)).collect();
                return self.observed.push((probe, terms.all(parts), bits));
            }
            Op::Jump { .. } | Op::Label(_) => return,
        };
        path.set(to, result);
    }
}

/// The slots that an index can pick, and when. A trap has ended any scan that would pick one of another kind.
fn picks(
    terms: &mut Terms,
    program: &Program,
    indexed: Indexed,
    offset: Term,
    kind: Kind,
) -> Vec<(Term, Slot)> {
    let (range, last) = (terms.range(offset), i128::from(indexed.extent) - 1);
    let pick = |at: i128| {
        let (slot, number) = (indexed.slot(at as i64), terms.number(at));
        (program[slot].kind == kind).then_some(())?;
        let when = match at {
            _ if last == 0 => Term::TRUE,
            0 => terms.at_most(offset, number),
            _ if at == last => terms.at_most(number, offset),
            _ if at % range.stride.max(1) != 0 => Term::FALSE,
            _ => terms.equal(offset, number),
        };
        (when != Term::FALSE).then_some((when, slot))
    };
    (range.low.clamp(0, last)..=range.high.clamp(0, last)).filter_map(pick).collect()
}

/// The number that a slot holds when a test starts.
pub fn initial(terms: &mut Terms, program: &Program, slot: Slot) -> i128 {
    let info = program[slot];
    match info.kind {
        Kind::Text => terms.texts.intern(&program.texts[info.initial as usize]).into(),
        kind => number(kind, info.initial),
    }
}

fn start(terms: &mut Terms, program: &Program, ports: &[Port]) -> Vec<Term> {
    let mut written = vec![false; program.slots.len()];
    for instruction in &program.code {
        match instruction.op {
            Op::Store { to, .. } => written[to.base.index()..][..to.extent as usize].fill(true),
            ref op => op.target().into_iter().for_each(|to| written[to.index()] = true),
        }
    }
    let term = |(slot, written): (Slot, bool)| match (program[slot].kind, written) {
        (Kind::Bool, true) => terms.variable(None),
        (kind, true) => terms.variable(Some(full_range(kind))),
        (Kind::Bool, false) => Terms::truth(program[slot].initial != 0),
        (_, false) => {
            let number = initial(terms, program, slot);
            terms.number(number)
        }
    };
    let mut start: Vec<Term> = (0..).map(Slot).zip(written).map(term).collect();
    start[Slot::CLOCK.index()] = Term::CLOCK;
    for (input, port) in program.inputs.iter().zip(ports) {
        (start[input.value.index()], start[input.given.index()]) = (port.value, port.given);
    }
    start
}

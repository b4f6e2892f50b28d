//! The things that a causal diagram has a line for, and what each instruction does to them.

use std::ops::Range;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;

use super::labels::{Labels, shortened};
use crate::compile::atlas::{Atlas, Timer, is_timer};
use crate::iec::Scalar;
use crate::ir::{ElementId, Label, Op, Program, Slot};
use crate::project::{Origin, Project};
use crate::slice::Regions;

/// A write through an index into a longer array is not held against each element when it is passed over.
const LONGEST_KEPT_ARRAY: u32 = 64;
/// Of the things that one instruction reads.
const MOST_READS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct ThingId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Variable,
    /// A literal in a box, or a declared constant.
    Constant,
    /// What a function block, a contact, a line of IL or a transition yields.
    Result,
    Condition,
    /// It has values to show, but is the cause of nothing: a wire from a variable, or a standard block's input.
    Tap,
}

pub struct Thing {
    pub name: String,
    pub ty: Scalar,
    pub role: Role,
    /// The scope, element and pin that it leaves.
    pub source: Option<(usize, ElementId, Option<String>)>,
    /// For the `Q` or `ET` of a timer: its `ET` and its `PT`.
    pub timer: Option<[ThingId; 2]>,
}

/// One instruction.
#[derive(Clone, Copy, Default)]
pub struct Site {
    /// Of its element.
    pub scope: usize,
    pub in_timer: bool,
    /// It writes what the test drives.
    pub drives: bool,
    /// Of a jump that the user wrote a condition for.
    pub condition: Option<ThingId>,
    /// Where the outermost loop around it starts.
    pub loop_start: Option<u32>,
}

/// A write that a jump may pass over.
pub struct Write {
    at: usize,
    pub slots: Range<u32>,
    pub constant: Option<i64>,
}

pub struct Things {
    pub list: Vec<Thing>,
    pub of_slot: Vec<Option<ThingId>>,
    pub sites: Vec<Site>,
    pub targets: FxHashMap<Label, usize>,
    pub regions: Regions,
    /// By the slots `started` and `was_high`.
    pub timers: FxHashMap<Slot, Timer>,
    /// By position: the things that an instruction reads, whether or not they decide.
    pub reads: FxHashMap<usize, Vec<ThingId>>,
    writes: Vec<Write>,
}

impl std::ops::Index<ThingId> for Things {
    type Output = Thing;

    fn index(&self, id: ThingId) -> &Thing {
        &self.list[id.0 as usize]
    }
}

impl Things {
    pub fn new(program: &Program, atlas: &Atlas, project: &Project, labels: &Labels) -> Self {
        let placed = program.code.iter().enumerate().filter_map(|(at, it)| match it.op {
            Op::Label(label) => Some((label, at)),
            _ => None,
        });
        let mut things = Self {
            list: Vec::new(),
            of_slot: vec![None; program.slots.len()],
            sites: sites(program, atlas, project),
            targets: placed.collect(),
            regions: Regions::new(program),
            timers: atlas.timers.iter().flat_map(|&it| [(it.started, it), (it.was_high, it)]).collect(),
            reads: FxHashMap::default(),
            writes: Vec::new(),
        };
        let constants = constants(program, atlas);
        things.add_variables(program, atlas);
        things.add_signals(atlas, &constants);
        things.add_conditions(program, atlas, project, labels);
        things.find_loops(program);
        things.find_writes(program, atlas, &constants);
        things.find_reads(program, atlas);
        things
    }

    pub fn add(&mut self, name: String, ty: Scalar, role: Role) -> ThingId {
        self.list.push(Thing { name, ty, role, source: None, timer: None });
        ThingId(self.list.len() as u32 - 1)
    }

    /// The thing in a slot, unless that only passes causes on.
    pub fn cause_in(&self, slot: Slot) -> Option<ThingId> {
        self.of_slot[slot.index()].filter(|&thing| self[thing].role != Role::Tap)
    }

    pub fn writes_in(&self, code: Range<usize>) -> &[Write] {
        let [first, end] = [code.start, code.end].map(|at| self.writes.partition_point(|it| it.at < at));
        &self.writes[first..end]
    }

    fn add_variables(&mut self, program: &Program, atlas: &Atlas) {
        for (&slot, variable) in &atlas.variables {
            let role = match () {
                () if variable.is_pin => Role::Tap,
                () if program[slot].constant => Role::Constant,
                () => Role::Variable,
            };
            let thing = self.add(variable.path.clone(), variable.ty.clone(), role);
            self.of_slot[slot.index()] = Some(thing);
        }
        for timer in &atlas.timers {
            let parts = [timer.output, timer.elapsed, timer.preset].map(|slot| self.of_slot[slot.index()]);
            if let [Some(output), Some(elapsed), Some(preset)] = parts {
                self.list[output.0 as usize].timer = Some([elapsed, preset]);
                self.list[elapsed.0 as usize].timer = Some([elapsed, preset]);
            }
        }
    }

    fn add_signals(&mut self, atlas: &Atlas, constants: &[Option<i64>]) {
        let mut known = IndexMap::<_, ThingId, FxBuildHasher>::default();
        for (&slot, signal) in &atlas.signals {
            let source = (signal.scope, signal.element, signal.pin.clone());
            let key = (source.clone(), signal.name.clone(), signal.ty.base());
            let thing = *known.entry(key).or_insert_with(|| {
                let (name, role) = match &signal.name {
                    None => (String::new(), Role::Tap),
                    Some(name) if constants[slot.index()].is_some() => (shortened(name), Role::Constant),
                    Some(name) => (within(atlas, signal.scope, &shortened(name)), Role::Result),
                };
                let thing = self.add(name, signal.ty.clone(), role);
                self.list[thing.0 as usize].source = Some(source);
                thing
            });
            self.of_slot[slot.index()] = Some(thing);
        }
    }

    /// Of several jumps in one condition, as with `AND_THEN`, the last one decides.
    fn add_conditions(&mut self, program: &Program, atlas: &Atlas, project: &Project, labels: &Labels) {
        let jumps = program.code.iter().enumerate().filter_map(|(at, it)| match it.op {
            Op::Jump { when, .. } if !program[when].constant => Some((at, it.element)),
            _ => None,
        });
        let (jumps, mut known) = (jumps.collect_vec(), FxHashMap::default());
        for &(at, element) in jumps.chunk_by(|a, b| a.1 == b.1).filter_map(<[_]>::last) {
            let scope = self.sites[at].scope;
            if let Some(label) = labels.of(&program[element]).filter(|label| label.decides)
                && project.origin(atlas.scopes[scope].pou) != Origin::Standard
            {
                let name = within(atlas, scope, &format!("({})", label.text));
                let add = || self.add(name, Scalar::BOOL, Role::Condition);
                self.sites[at].condition = Some(*known.entry((scope, element)).or_insert_with(add));
            }
        }
    }

    fn find_loops(&mut self, program: &Program) {
        let mut start = usize::MAX;
        let mut spans: Vec<Range<usize>> = Vec::new();
        for (at, instruction) in program.code.iter().enumerate().rev() {
            if let Op::Jump { target, .. } = instruction.op
                && self.targets[&target] < at
            {
                let end = if start <= at { spans.pop().map_or(at + 1, |span| span.end) } else { at + 1 };
                start = start.min(self.targets[&target]);
                spans.push(start..end);
            }
        }
        for span in spans {
            self.sites[span.clone()].iter_mut().for_each(|site| site.loop_start = Some(span.start as u32));
        }
    }

    fn find_writes(&mut self, program: &Program, atlas: &Atlas, constants: &[Option<i64>]) {
        let matters = |slot: Slot| {
            !atlas.temporary[slot.index()] || self.regions.lasting.binary_search(&slot.index()).is_ok()
        };
        let write = |(at, op): (usize, &Op)| {
            let (slots, from) = match *op {
                Op::Store { to, from } if to.extent <= LONGEST_KEPT_ARRAY => {
                    (to.base.0..to.base.0 + to.extent, Some(from))
                }
                Op::Copy { to, from } if matters(to) => (to.0..to.0 + 1, Some(from)),
                _ => op.target().filter(|&to| matters(to)).map(|to| (to.0..to.0 + 1, None))?,
            };
            Some(Write { at, slots, constant: from.and_then(|from| constants[from.index()]) })
        };
        self.writes = program.code.iter().map(|it| &it.op).enumerate().filter_map(write).collect();
    }

    fn find_reads(&mut self, program: &Program, atlas: &Atlas) {
        let mut behind: FxHashMap<Slot, Vec<ThingId>> = FxHashMap::default();
        for (at, instruction) in program.code.iter().enumerate() {
            let mut slots = Vec::new();
            instruction.op.each_operand(|slot| slots.push(slot));
            let target = instruction.op.target();
            slots.extend(target.and_then(|to| self.timers.get(&to)).map(|timer| timer.preset));
            let read = slots.into_iter().flat_map(|slot| match self.cause_in(slot) {
                Some(thing) => vec![thing],
                None => behind.get(&slot).cloned().unwrap_or_default(),
            });
            let read = read.sorted().dedup().take(MOST_READS).collect_vec();
            let passes_on = target.filter(|&to| self.cause_in(to).is_none());
            if passes_on.is_none_or(|to| !atlas.temporary[to.index()]) && !read.is_empty() {
                self.reads.insert(at, read.clone());
            }
            behind.extend(passes_on.map(|to| (to, read)));
        }
    }
}

fn within(atlas: &Atlas, scope: usize, name: &str) -> String {
    match atlas.scopes[scope].path.as_str() {
        "" => name.to_owned(),
        path => format!("{path}.{name}"),
    }
}

/// By slot: its value, if it is a constant or only ever a copy of one.
fn constants(program: &Program, atlas: &Atlas) -> Vec<Option<i64>> {
    let mut values = program.slots.iter().map(|slot| slot.constant.then_some(slot.initial)).collect_vec();
    for instruction in &program.code {
        if let Op::Copy { to, from } = instruction.op
            && atlas.temporary[to.index()]
        {
            values[to.index()] = values[from.index()];
        }
    }
    values
}

fn sites(program: &Program, atlas: &Atlas, project: &Project) -> Vec<Site> {
    let mut driven = vec![false; program.slots.len()];
    program.inputs.iter().for_each(|input| driven[input.value.index()] = true);
    let timers = atlas.scopes.iter().map(|scope| is_timer(project, scope.pou)).collect_vec();
    let mut open = vec![0];
    let site = |instruction: &crate::ir::Instruction| {
        if let Op::Label(label) = instruction.op
            && let Some(&scope) = atlas.entries.get(&label)
        {
            open.truncate(open.iter().position(|&outer| outer == scope).unwrap_or(open.len()));
            open.push(scope);
        }
        let mut drives = false;
        instruction.op.each_operand(|slot| drives |= driven[slot.index()]);
        if let Some(to) = instruction.op.target().filter(|to| atlas.temporary[to.index()]) {
            driven[to.index()] = drives;
        }
        let pou = program[instruction.element].pou;
        let scope = open.iter().rev().copied().find(|&scope| atlas.scopes[scope].pou == pou).unwrap_or(0);
        Site { scope, in_timer: open.last().is_some_and(|&scope| timers[scope]), drives, ..Site::default() }
    };
    program.code.iter().map(site).collect()
}

//! The inputs of a relation's second run. Each that is raised or varied is a further input of the pair.

use std::hash::BuildHasher;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxBuildHasher;

use crate::cover::{Formula, Term};
use crate::diagnostic::{Code, Diagnostic};
use crate::diff::link::Linker;
use crate::goal::Bench;
use crate::harness::{Port, Subject};
use crate::iec::{Class, Value};
use crate::ir::{Input, Program, Relation as Comparison};
use crate::model::{Placed, Relation};
use crate::smt::program::{Column, Constraint, Inputs, Step, Test};

/// How often other values are drawn for a step, before it keeps those of the first run.
const DRAWS: usize = 8;

type Cells = Vec<Option<Value>>;

pub struct SecondRun<'a> {
    bench: &'a Bench<'a>,
    /// For each of its inputs and outputs: the one of the first run whose place it takes.
    sources: Vec<usize>,
    pub outputs: Vec<usize>,
    /// The inputs that have values of their own, and whether each is raised.
    free: Vec<(usize, bool)>,
}

/// The scalars of a variable, by position.
fn within(ports: &[Port], name: &Placed<String>, subject: &Subject) -> Vec<usize> {
    let path = subject.interface.find(&subject.project, &name.value).map_or(name.value.clone(), |it| it.path);
    ports.iter().positions(|port| port.lineage().any(|it| it.eq_ignore_ascii_case(&path))).collect()
}

fn refusal(name: &Placed<String>, message: String, help: &str) -> Diagnostic {
    name.site.mark(Diagnostic::error(Code::BadRequirement, message).help(help))
}

fn unknown<'p>(name: &Placed<String>, what: &str, ports: impl IntoIterator<Item = &'p Port>) -> Diagnostic {
    refusal(
        name,
        format!("`{}` is not {what} of the program", name.value),
        "name a whole variable, or a field or an element of one",
    )
    .suggest(&name.value, ports.into_iter().map(|port| port.path.as_str()))
}

impl<'a> SecondRun<'a> {
    pub fn new(bench: &'a Bench<'a>, outputs: &[Port], relation: &Relation) -> Result<Self, Diagnostic> {
        let (subject, lists) = (bench.subject, [&bench.inputs[..], outputs]);
        let mut orders = lists.map(|ports| (0..ports.len()).collect_vec());
        for names @ [first, second] in &relation.swap {
            let found = names.each_ref().map(|name| lists.map(|ports| within(ports, name, subject)));
            if let Some(at) = found.iter().position(|lists| lists.iter().all(Vec::is_empty)) {
                return Err(unknown(&names[at], "an input or an output", lists.into_iter().flatten()));
            }
            if found[0][0].is_empty() && relation.expect.is_some() {
                let message =
                    format!("`{}` is an output, and `expect` alone says what the outputs do", first.value);
                return Err(refusal(first, message, "compare them there, as in `OTHER(Left) = Right`"));
            }
            for (ports, order, ones, others) in itertools::izip!(lists, &mut orders, &found[0], &found[1]) {
                if !ones.iter().map(|&at| &ports[at].ty).eq(others.iter().map(|&at| &ports[at].ty)) {
                    let message = format!("`{}` and `{}` cannot change places", first.value, second.value);
                    return Err(refusal(second, message, "swap two inputs, or two outputs, of one type"));
                }
                if ones == others && !ones.is_empty() || ones.iter().chain(others).any(|&at| order[at] != at)
                {
                    return Err(refusal(
                        second,
                        "a variable is swapped twice".into(),
                        "name each variable once",
                    ));
                }
                ones.iter().zip(others).for_each(|(&one, &other)| order.swap(one, other));
            }
        }
        let ([sources, outputs], mut free) = (orders, Vec::<(usize, bool)>::new());
        let raised = relation.raise.iter().map(|name| (name, true));
        for (name, is_raised) in raised.chain(relation.vary.iter().map(|name| (name, false))) {
            let inputs = within(&bench.inputs, name, subject);
            inputs.first().ok_or_else(|| unknown(name, "an input", &bench.inputs))?;
            if is_raised && inputs.iter().any(|&at| bench.inputs[at].ty.base().class() == Class::Text) {
                return Err(refusal(
                    name,
                    format!("`{}` is text, which cannot be raised", name.value),
                    "use `vary`",
                ));
            }
            if inputs.iter().any(|&at| sources[at] != at || free.iter().any(|it| it.0 == at)) {
                return Err(refusal(
                    name,
                    format!("`{}` is changed twice", name.value),
                    "name each input once",
                ));
            }
            free.extend(inputs.into_iter().map(|input| (input, is_raised)));
        }
        Ok(Self { bench, sources, outputs, free })
    }

    pub fn has_other_inputs(&self) -> bool {
        !self.free.is_empty() || self.sources.iter().enumerate().any(|(at, &source)| at != source)
    }

    /// It has the pair's inputs.
    pub fn linker(&self) -> Linker {
        let mut linker = Linker::new(&self.bench.original);
        self.free.iter().for_each(|&(input, _)| drop(linker.add_input(&self.bench.inputs[input].ty)));
        linker
    }

    /// A program for the bench's inputs, as one of the pair's runs.
    pub fn wired(&self, side: usize, program: &Program) -> Program {
        let mut linker = self.linker();
        let all = linker.inputs();
        let (own, further) = all.split_at(self.sources.len());
        let mut inputs = own.to_vec();
        if side == 1 {
            inputs = self.sources.iter().map(|&source| own[source].clone()).collect();
            self.free
                .iter()
                .zip(further)
                .for_each(|(&(at, _), it)| inputs[at] = Input { given: own[at].given, ..it.clone() });
        }
        let outputs = linker.embed(program, &inputs);
        linker.finish(outputs)
    }

    /// Admits the scans in which no raised input is lower.
    pub fn guard(&self) -> Program {
        let mut linker = self.linker();
        let inputs = linker.inputs();
        let raised = self.free.iter().zip(&inputs[self.sources.len()..]).filter(|it| it.0.1);
        let fact = |(&(at, _), other): (&(usize, bool), &Input)| {
            let [own, other] = [&inputs[at], other].map(|it| match it.ty.base().class() {
                Class::Bool => linker.convert(it.value, crate::diff::link::LONG),
                _ => it.value,
            });
            linker.compare(Comparison::Le, own, other)
        };
        let facts = raised.map(fact).collect();
        linker.admitting(facts)
    }

    /// The ranges and constraints of both runs. Where a swap makes that hard to say, it allows too much.
    pub fn allowed(&self, first: &Inputs) -> Inputs {
        let mut allowed = first.clone();
        let (mut moved, count) = ((0..allowed.columns.len()).collect_vec(), allowed.columns.len());
        for (at, column) in first.columns.iter().enumerate() {
            let Some(further) = self.free.iter().position(|it| Some(it.0) == column.input) else { continue };
            moved[at] = allowed.columns.len();
            allowed.columns.push(Column { input: Some(self.sources.len() + further), ..column.clone() });
        }
        let is_swapped =
            |&at: &usize| allowed.columns[at].input.is_some_and(|input| self.sources[input] != input);
        let touched = first.constraints.iter().filter(|it| it.columns.iter().any(|&at| moved[at] >= count));
        let copies = touched.filter(|it| !it.columns.iter().any(is_swapped)).map(|it| Constraint {
            columns: it.columns.iter().map(|&at| moved[at]).collect(),
            listed: renamed(&it.listed, &moved),
            ranged: it.ranged.as_ref().map(|formula| renamed(formula, &moved)),
        });
        let copies = copies.collect_vec();
        allowed.constraints.extend(copies);
        allowed
    }

    fn cells(&self, cells: &[Option<Value>]) -> Cells {
        let mut second = self.sources.iter().map(|&source| cells[source].clone()).collect_vec();
        for (&(at, _), cell) in self.free.iter().zip(&cells[self.sources.len()..]) {
            second[at] = second[at].take().and(cell.clone());
        }
        second
    }

    /// A test of the pair, as each run sees it.
    pub fn tests(&self, test: &Test) -> [Test; 2] {
        let first =
            |step: &Step| Step { scans: step.scans, cells: step.cells[..self.sources.len()].to_vec() };
        let second = |step: &Step| Step { scans: step.scans, cells: self.cells(&step.cells) };
        [test.iter().map(first).collect(), test.iter().map(second).collect()]
    }

    /// Up to the first step whose second run may not keep to the model.
    pub fn valid_steps(&self, test: &Test) -> usize {
        test.iter().take_while(|step| self.bench.admits(&step.cells, &self.cells(&step.cells))).count()
    }

    /// Draws the further cells. Half of the steps try to keep those of the step before.
    pub fn complete(&self, mut test: Test) -> Test {
        let digest = FxBuildHasher.hash_one(Vec::from_iter(test.iter().map(|it| self.bench.row(&it.cells))));
        let (mut random, mut before) = (ChaCha8Rng::seed_from_u64(digest), None::<Cells>);
        let sizes = &self.bench.space.problem.sizes;
        for step in test.iter_mut().filter(|_| !self.free.is_empty()) {
            let with = |further: &Cells| {
                let cell = |(&(at, is_raised), drawn): (&(usize, bool), &Option<Value>)| match &step.cells[at]
                {
                    own @ Some(_) if is_raised && drawn < own => own.clone(),
                    _ => drawn.clone(),
                };
                step.cells.iter().cloned().chain(self.free.iter().zip(further).map(cell)).collect_vec()
            };
            let pick = |cells: &Cells| self.free.iter().map(|it| cells[it.0].clone()).collect_vec();
            let kept = before.take().filter(|_| random.random_bool(0.5));
            let drawn = std::iter::repeat_with(|| {
                pick(
                    &self
                        .bench
                        .cells(&sizes.iter().map(|&size| random.random_range(0..size) as _).collect_vec()),
                )
            });
            let mut tries = kept.into_iter().chain(drawn.take(DRAWS)).map(|further| with(&further));
            let cells = tries.find(|cells| self.bench.admits(&step.cells, &self.cells(cells)));
            step.cells = cells.unwrap_or_else(|| with(&pick(&step.cells)));
            before = Some(step.cells[self.sources.len()..].to_vec());
        }
        test
    }
}

/// The same formula over other columns.
fn renamed(formula: &Formula, moved: &[usize]) -> Formula {
    fn term(it: &Term, moved: &[usize]) -> Term {
        match it {
            Term::Const(_) => it.clone(),
            Term::Lookup { column, values } => {
                Term::Lookup { column: moved[*column], values: values.clone() }
            }
            Term::Binary(op, left, right) => {
                Term::Binary(*op, term(left, moved).into(), term(right, moved).into())
            }
        }
    }
    let inner = |it: &Formula| renamed(it, moved);
    match formula {
        Formula::Const(_) => formula.clone(),
        Formula::In { column, allowed } => Formula::In { column: moved[*column], allowed: allowed.clone() },
        Formula::Not(it) => Formula::Not(inner(it).into()),
        Formula::And(parts) => Formula::And(parts.iter().map(inner).collect()),
        Formula::Or(parts) => Formula::Or(parts.iter().map(inner).collect()),
        Formula::Xor(left, right) => Formula::Xor(inner(left).into(), inner(right).into()),
        Formula::Compare(relation, left, right) => {
            Formula::Compare(*relation, term(left, moved), term(right, moved))
        }
    }
}

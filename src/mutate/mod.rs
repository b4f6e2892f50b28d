//! Mutants: the user's program with one likely slip in it, at a known place.
//!
//! Invariants: a mutant is an edit of the source, compiled like any program, so it is one that the user could
//! have written; and the list depends only on the program and its cycle.

mod constant;
mod diagram;
mod family;
pub mod mend;
mod scope;
pub mod score;
pub mod site;
#[cfg(test)]
mod tests;
mod text;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::Serialize;

use crate::budget::{Budget, Stop};
use crate::compile::{Request, compile};
use crate::harness::Subject;
use crate::ir::{Element, Locator, Program};
use crate::project::{Origin, PouId, Project};
use crate::syntax::{ElementKind, Expr, InstructionKind, Name, Pou, StatementKind, TypeKind};
use scope::Scope;
use site::{Role, Site};

/// How many other variables or wires each is swapped for, when a suite is scored.
pub const BREADTH: usize = 2;

/// The same for the further mutants that a generated suite is also aimed at, as far as there is time.
const FURTHER_BREADTHS: [usize; 6] = [4, 6, 10, 16, 32, 100];

/// The threads of the pool have too little for the deepest programs. Only the pages that are used cost memory.
const STACK_BYTES: usize = 64 << 20;

/// The kind of a slip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Operator {
    Arithmetic,
    Comparison,
    Logic,
    Selection,
    Latch,
    Edge,
    Counter,
    Timer,
    Conversion,
    Numeric,
    Negation,
    Swap,
    Constant,
    Wire,
    Variable,
    Omission,
    Qualifier,
}

#[derive(Clone, Debug)]
pub struct Mutant {
    pub element: Element,
    pub edit: Edit,
    /// Among the sites of its POU.
    site: usize,
}

#[derive(Clone, Debug)]
pub struct Edit {
    pub operator: Operator,
    /// Such as `GT to GE`.
    pub description: String,
    /// How much the program itself speaks for this edit as a mend. 1 is neither for nor against.
    sign: f64,
    change: Change,
    /// An instance of the POU, and the block that it becomes.
    retype: Option<(Name, Name)>,
}

/// What takes the place of a site.
#[derive(Clone, Debug)]
enum Change {
    Expr(Expr),
    Statement(StatementKind),
    Instruction(InstructionKind),
    /// Of the element at this position in a diagram.
    Element(usize, Box<ElementKind>),
}

impl Edit {
    fn new(operator: Operator, description: impl Into<String>, change: Change) -> Self {
        Self { operator, description: description.into(), sign: 1.0, change, retype: None }
    }
}

/// The edits of all the user's logic that `original` runs, apart from that of libraries. The compiler may still
/// refuse one, which is then no mutant.
pub fn list(subject: &Subject, original: &Program, breadth: usize) -> Vec<Mutant> {
    let project = &subject.project;
    let compiled: FxHashSet<_> = original.elements.iter().map(|it| (it.pou, it.locator, it.span)).collect();
    let pous = original.elements.iter().map(|element| element.pou).unique();
    let own = pous.filter(|&pou| pou == subject.pou || project.origin(pou) == Origin::Program);
    let mut mutants: Vec<Mutant> =
        own.flat_map(|pou| of_pou(&Scope::new(project, pou, subject.cycle, breadth))).collect();
    mutants.retain(|Mutant { element, .. }| compiled.contains(&(element.pou, element.locator, element.span)));
    mutants
        .sort_by_key(|Mutant { element, .. }| (element.pou != subject.pou, element.pou, element.span.start));
    mutants
}

/// Those that swap in wires and variables from further away than a score counts: from as far as keeps them to `most`.
pub fn further(subject: &Subject, original: &Program, most: usize) -> Vec<Mutant> {
    let key = |mutant: &Mutant| (mutant.element.clone(), mutant.site, mutant.edit.description.clone());
    let scored: FxHashSet<_> = list(subject, original, BREADTH).iter().map(key).collect();
    let mut further = Vec::new();
    for breadth in FURTHER_BREADTHS {
        let mut wider = list(subject, original, breadth);
        wider.retain(|mutant| !scored.contains(&key(mutant)));
        if wider.len() == further.len() || wider.len() > most && !further.is_empty() {
            break;
        }
        further = wider;
    }
    further
}

fn of_pou(scope: &Scope<'_>) -> Vec<Mutant> {
    let (mut mutants, mut masks, mut sites) = (Vec::new(), FxHashSet::default(), 0..);
    site::visit(&mut scope.project[scope.pou].clone(), &mut |visited, holder| {
        let site = sites.next().unwrap_or_default();
        let mutant = |locator, span, edit| Mutant {
            element: Element { pou: scope.pou, body: holder.body.clone(), locator, span },
            edit,
            site,
        };
        let edits = match visited {
            Site::Expr(..) | Site::Statement(_) | Site::Instruction(_) if !scope.covers(holder.span) => {
                return;
            }
            Site::Expr(expr, role) => {
                let is_mask = matches!(holder.locator, Locator::LocalId(id) if masks.contains(&id));
                let is_number = scope.scalar(expr) != Some(crate::iec::Scalar::BOOL);
                text::of_expr(
                    scope,
                    expr,
                    if role == Role::Marked && is_mask && is_number { Role::Mask } else { role },
                )
            }
            Site::Statement(statement) => text::of_statement(scope, &statement.kind),
            Site::Instruction(line) => text::of_instruction(scope, &line.kind),
            Site::Diagram(drawn) => {
                masks = diagram::masks(drawn).collect();
                let edits = diagram::of_diagram(scope, drawn)
                    .into_iter()
                    .map(|(at, edit)| (&drawn.elements[at], edit));
                return mutants
                    .extend(edits.map(|(it, edit)| mutant(Locator::LocalId(it.id), it.span, edit)));
            }
        };
        mutants.extend(edits.into_iter().map(|edit| mutant(holder.locator, holder.span, edit)));
    });
    mutants
}

impl Mutant {
    /// Tells apart two edits of one element that read the same.
    pub fn site(&self) -> usize {
        self.site
    }

    /// Gives the POU as it was.
    pub fn apply(&self, project: &mut Project) -> Pou {
        project.replace(self.element.pou, self.applied_to(&project[self.element.pou]))
    }

    fn applied_to(&self, original: &Pou) -> Pou {
        let (mut pou, mut sites) = (original.clone(), 0..);
        site::visit(&mut pou, &mut |site, _| match (site, &self.edit.change) {
            _ if sites.next() != Some(self.site) => {}
            (Site::Expr(expr, _), Change::Expr(new)) => expr.clone_from(new),
            (Site::Statement(statement), Change::Statement(new)) => statement.kind.clone_from(new),
            (Site::Instruction(line), Change::Instruction(new)) => line.kind.clone_from(new),
            (Site::Diagram(drawn), Change::Element(at, new)) => drawn.elements[*at].kind.clone_from(new),
            _ => {}
        });
        if let Some((instance, block)) = &self.edit.retype
            && let Some(variable) = pou.variables.iter_mut().find(|variable| variable.name.name == *instance)
        {
            variable.ty.kind = TypeKind::Named(block.clone());
        }
        pou
    }

    /// `project` is left as it was.
    fn compile(&self, project: &mut Project, top: PouId, request: &Request) -> Option<Program> {
        let original = self.apply(project);
        let program = compile(project, top, request).ok();
        project.replace(self.element.pou, original);
        program
    }
}

/// What `work` makes of each mutant's program, on all cores. `None` for an edit that does not compile.
pub fn with_each<T: Send>(
    subject: &Subject,
    request: &Request,
    mutants: &[Mutant],
    budget: &Budget,
    work: impl Fn(Program) -> T + Sync,
) -> Vec<Result<Option<T>, Stop>> {
    let (share, done) = (mutants.len().div_ceil(4 * rayon::current_num_threads()).max(1), AtomicU64::new(0));
    let of_share = |share: &[Mutant]| {
        let mut project = subject.project.clone();
        let one = |mutant: &Mutant| {
            budget.report("mutants", done.fetch_add(1, Relaxed), mutants.len() as u64);
            budget.check().map(|()| mutant.compile(&mut project, subject.pou, request).map(&work))
        };
        share.iter().map(one).collect_vec()
    };
    mutants.par_chunks(share).flat_map_iter(|share| stacker::grow(STACK_BYTES, || of_share(share))).collect()
}

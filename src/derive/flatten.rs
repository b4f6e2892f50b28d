//! Takes inputs apart into scalars, and those into parameters.
//!
//! Invariant: the work is bounded whatever the types, and all that is left out is named in a notice.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::comment::{self, Reading};
use super::values::Leaf;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::iec::{Scalar, Value};
use crate::model::Parameter;
use crate::project::{ArrayType, Declared, Initial, Project, Type};

/// An array is taken whole if it has no more elements, and gives no more parameters, than these.
#[derive(Clone, Copy)]
pub struct WholeArray {
    elements: u64,
    parameters: u64,
}

impl WholeArray {
    pub const FOR_SUITES: Self = Self { elements: 16, parameters: 256 };
    pub const FOR_PROOFS: Self = Self { elements: 1_000, parameters: 2_048 };
}

/// The most scalars, bits, structures and arrays that are visited for one model.
const MAX_PARTS: usize = 20_000;

/// A variable, or a part of one.
#[derive(Clone)]
pub struct Part<'a> {
    pub path: String,
    pub declared: Declared,
    pub comment: Option<&'a str>,
    /// The name in its declaration.
    pub span: Span,
    /// The array of which it is an element, and whose comment it has.
    pub array: Option<&'a ArrayType>,
}

/// A path in the form in which paths are compared.
pub fn key(path: &str) -> String {
    path.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_lowercase()).collect()
}

pub struct Flattener<'a> {
    project: &'a Project,
    /// The keys of the paths that the user's model names. Such an element of a long array is taken.
    wanted: BTreeSet<String>,
    /// The keys of the paths that the logic reads. Such elements are taken too, unless they are many.
    read: BTreeSet<String>,
    /// The keys of the paths that are left out, or that have been taken already.
    passed_over: FxHashSet<String>,
    whole: WholeArray,
    parts: usize,
    noticed: FxHashSet<(Code, Span)>,
    pub parameters: Vec<Parameter>,
    pub notices: Vec<Diagnostic>,
}

impl<'a> Flattener<'a> {
    pub fn new(
        project: &'a Project,
        [wanted, read]: [BTreeSet<String>; 2],
        removed: FxHashSet<String>,
        whole: WholeArray,
    ) -> Self {
        let (parameters, notices) = (Vec::new(), Vec::new());
        Self {
            project,
            wanted,
            read,
            passed_over: removed,
            whole,
            parts: 0,
            noticed: FxHashSet::default(),
            parameters,
            notices,
        }
    }

    pub fn add(&mut self, part: &Part) {
        if self.is_full() || self.passed_over.contains(&key(&part.path)) {
            return;
        }
        self.parts += 1;
        if self.is_full() {
            let message = format!(
                "the inputs are too many for one model: `{}` and all after it are left out",
                part.path
            );
            return self.notices.push(
                Diagnostic::warning(Code::InputLeftOut, message)
                    .at(part.span)
                    .help("take large inputs out with `remove-inputs` in the model"),
            );
        }
        match &part.declared.ty {
            Type::Scalar(scalar) => self.add_scalar(part, scalar),
            Type::Array(array) => self.add_array(part, array),
            Type::Struct(structure) => structure.fields.iter().for_each(|field| {
                self.add(&Part {
                    path: format!("{}.{}", part.path, field.name),
                    declared: part.declared.part(&field.name.name, &field.declared),
                    comment: field.comment.as_deref(),
                    span: field.name.span,
                    array: None,
                });
            }),
            Type::Instance(_) => {
                let block = self.project.type_name(&part.declared.ty);
                let message =
                    format!("`{}` is left out of the inputs: `{block}` is a function block", part.path);
                self.notice(part, Diagnostic::note(Code::InputLeftOut, message));
            }
            Type::Unusable(problem) => {
                let message = format!("`{}` is left out of the inputs: {}", part.path, problem.message);
                self.notice(part, because(Diagnostic::warning(Code::InputLeftOut, message), problem));
            }
        }
    }

    fn is_full(&self) -> bool {
        self.parts >= MAX_PARTS
    }

    /// Once for each declaration, however many elements share it.
    fn notice(&mut self, part: &Part, notice: Diagnostic) {
        if self.noticed.insert((notice.code, part.span)) {
            self.notices.push(notice.at(part.span));
        }
    }

    fn add_scalar(&mut self, part: &Part, scalar: &Scalar) {
        self.passed_over.insert(key(&part.path));
        let initial = part.declared.value(scalar).unwrap_or_else(|problem| {
            let message =
                format!("the initial value of `{}` cannot be its base value: {}", part.path, problem.message);
            self.notice(part, Diagnostic::warning(problem.code, message).help("set `base` in the model"));
            scalar.default_value()
        });
        let is_initial_stated = matches!(part.declared.initial, Initial::Value(_));
        let reading = self.reading(part, scalar, is_initial_stated.then_some(&initial));
        let leaf = Leaf { path: &part.path, scalar, initial, is_initial_stated, comment: part.comment };
        let parameters = leaf.parameters(reading);
        self.parts = (self.parts + parameters.len() - 1).min(MAX_PARTS - 1);
        self.parameters.extend(parameters);
    }

    fn reading(&mut self, part: &Part, scalar: &Scalar, initial: Option<&Value>) -> Option<Reading> {
        let reason = match (comment::read(part.comment?, scalar), initial) {
            (Ok(Some(reading)), _) if part.array.is_some_and(|array| names_indices(&reading, array)) => {
                return None;
            }
            (Ok(Some(Reading::Range([low, high]))), Some(initial)) if !(&low..=&high).contains(&initial) => {
                let [initial, low, high] = [initial, &low, &high].map(|value| scalar.format(value));
                format!("its initial value {initial} is outside {low}..{high}")
            }
            (Ok(reading), _) => return reading,
            (Err(reason), _) => reason,
        };
        if !self.wanted.contains(&key(&part.path)) {
            let message = format!("the values in the comment of `{}` are not used: {reason}", part.path);
            self.notice(
                part,
                Diagnostic::warning(Code::IgnoredComment, message).help("give its values in the model"),
            );
        }
        None
    }

    fn add_array(&mut self, part: &Part, array: &ArrayType) {
        let path = |position| format!("{}[{}]", part.path, array.indices(position).iter().join(","));
        let add_element = |this: &mut Self, position| {
            let declared = part.declared.element(array, position);
            this.add(&Part { path: path(position), declared, array: Some(array), ..*part });
        };
        let (count, before) = (array.element_count(), self.parameters.len());
        add_element(self, 0);
        let each = (self.parameters.len() - before) as u64;
        if count <= 3 || (count <= self.whole.elements && count * each <= self.whole.parameters) {
            return (1..count).for_each(|position| add_element(self, position));
        }
        let middle = array.dimensions.iter().map(|&(low, high)| low.midpoint(high)).collect_vec();
        let mut positions = positions_named(&self.wanted, &part.path, array);
        let read = positions_named(&self.read, &part.path, array);
        if read.len() as u64 * each <= self.whole.parameters {
            positions.extend(read);
        }
        positions.extend([0, array.position(&middle).unwrap_or(count / 2), count - 1]);
        positions.iter().skip(1).for_each(|&position| add_element(self, position));
        if self.parameters.len() > before && (positions.len() as u64) < count {
            let taken = match positions.len() {
                ..=6 => positions.iter().map(|&position| format!("`{}`", path(position))).join(", "),
                many => format!("{many} of them"),
            };
            let message = format!("`{}` has {count} elements, and the model takes only {taken}", part.path);
            let help =
                "the others keep their initial values; name any of them under `add-inputs` in the model";
            self.notice(part, Diagnostic::note(Code::LongArray, message).help(help));
        }
    }
}

fn positions_named(names: &BTreeSet<String>, path: &str, array: &ArrayType) -> BTreeSet<u64> {
    let prefix = key(path) + "[";
    let rests = names.range(prefix.clone()..).map_while(|name| name.strip_prefix(&prefix));
    let position = |rest: &str| {
        let indices: Result<Vec<i64>, _> = rest.split_once(']')?.0.split(',').map(str::parse).collect();
        array.position(&indices.ok()?)
    };
    rests.filter_map(position).collect()
}

/// Gives a notice the way out that its cause has.
fn because(notice: Diagnostic, cause: &Diagnostic) -> Diagnostic {
    match &cause.help {
        Some(help) => notice.help(help),
        None => notice,
    }
}

/// On an array, `1: left, 2: right` may just as well say what each element is.
fn names_indices(reading: &Reading, array: &ArrayType) -> bool {
    let values = match reading {
        Reading::Range(ends) => ends.as_slice(),
        Reading::Values(values) => values,
        Reading::Bits(_) => return false,
    };
    let [Value::Int(first), .., Value::Int(last)] = values else { return false };
    array.dimensions.iter().any(|&(low, high)| *first == i128::from(low) && *last <= i128::from(high))
}

//! Finds the parameters of a model by name: as spelt, or else ignoring letter case and blanks.

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{Expr, ExprKind, Parameter, Site};
use crate::diagnostic::{Code, Diagnostic};

/// What a name stands for, as indices of parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Named {
    Parameter(usize),
    /// The bits of a word, from bit 0 up.
    Word(Range<usize>),
}

impl Named {
    pub fn indices(&self) -> Range<usize> {
        match self {
            Self::Parameter(index) => *index..index + 1,
            Self::Word(bits) => bits.clone(),
        }
    }
}

pub struct Names<'a> {
    parameters: &'a [Parameter],
    exact: FxHashMap<&'a str, Named>,
    /// `None` where several names fold into one.
    folded: OnceLock<FxHashMap<String, Option<Named>>>,
}

impl<'a> Names<'a> {
    /// Of two parameters with one name, the first is found.
    pub fn new(parameters: &'a [Parameter]) -> Self {
        let mut exact = FxHashMap::default();
        exact.reserve(parameters.len());
        for (index, parameter) in parameters.iter().enumerate() {
            exact.entry(parameter.name.as_str()).or_insert(Named::Parameter(index));
            if let Some(bit) = parameter.bit.as_ref().filter(|bit| bit.index == 0) {
                let end = parameters.len().min(index + bit.ty.bits() as usize);
                exact.entry(bit.word.as_str()).or_insert(Named::Word(index..end));
            }
        }
        Self { parameters, exact, folded: OnceLock::new() }
    }

    /// The parameters that an expression names, in order and with repeats.
    pub fn columns_in(&self, expr: &Expr) -> Vec<usize> {
        let mut columns = Vec::new();
        expr.walk(&mut |expr| {
            let ExprKind::Name(name) = &expr.kind else { return };
            let of_bit = || self.find_bit(name).map(|(column, _)| column..column + 1);
            columns.extend(self.find(name).map(|named| named.indices()).or_else(of_bit).unwrap_or_default());
        });
        columns
    }

    pub fn find(&self, name: &str) -> Option<Named> {
        self.exact.get(name).or_else(|| self.folded().get(&fold(name))?.as_ref()).cloned()
    }

    /// A bit of a parameter that is one number, such as `Status.3`.
    pub fn find_bit(&self, name: &str) -> Option<(usize, u32)> {
        let (word, bit) = name.rsplit_once('.')?;
        match self.find(word)? {
            Named::Parameter(index) => Some((index, bit.parse().ok()?)),
            Named::Word(_) => None,
        }
    }

    pub fn unknown(&self, name: &str, site: Site) -> Diagnostic {
        let known = self.parameters.iter().flat_map(|parameter| {
            parameter.bit.iter().map(|bit| bit.word.as_str()).chain([parameter.name.as_str()])
        });
        let message = format!("the model has no parameter `{name}`");
        let error =
            Diagnostic::error(Code::UnknownName, message).help("`plctest model` lists the parameters");
        site.mark(error.suggest(name, known))
    }

    fn folded(&self) -> &FxHashMap<String, Option<Named>> {
        self.folded.get_or_init(|| {
            let mut folded = FxHashMap::default();
            for (name, named) in &self.exact {
                folded.entry(fold(name)).and_modify(|clash| *clash = None).or_insert(Some(named.clone()));
            }
            folded
        })
    }
}

fn fold(name: &str) -> String {
    name.to_lowercase().replace(' ', "")
}

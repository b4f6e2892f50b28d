//! Puts a constraint into the words of another tool.
//!
//! A comparison that the tool lacks is spelt out as the combinations of values for which it holds. The
//! model itself judges each combination, so the meaning cannot drift.

use std::cell::{OnceCell, RefCell};

use indexmap::IndexMap;
use itertools::Itertools;

use super::Format;
use super::names::{Names, all_values};
use super::target::refusal;
use crate::cover::{Formula, Level};
use crate::diagnostic::Diagnostic;
use crate::model::{Constraint, Entry, Expr, ExprKind, Model, Parameter, Site};

/// For one comparison; enough for a sum of the bits of a WORD.
const MAX_COMBINATIONS: usize = 1 << 16;
const MAX_LENGTH: usize = 1 << 20;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Phrase {
    pub text: String,
    needs_parentheses: bool,
}

impl Phrase {
    pub fn simple(text: String) -> Self {
        Self { text, needs_parentheses: false }
    }

    pub fn joined(parts: impl IntoIterator<Item = Self>, operator: &str) -> Self {
        parts.into_iter().exactly_one().unwrap_or_else(|parts| {
            let operand =
                |part: Self| if part.needs_parentheses { format!("({})", part.text) } else { part.text };
            Self { text: parts.map(operand).join(operator), needs_parentheses: true }
        })
    }
}

/// One tool's language. The operators come with their spaces.
pub trait Dialect {
    const AND: &str;
    const OR: &str;
    const NOT: &str;
    const IMPLIES: Option<&str>;

    /// A condition with no logical operator at its root, if the tool has it with the same meaning.
    fn own(&self, condition: &Expr, names: &Names) -> Option<String>;

    /// That the parameter has one of the values, or none of them. The error says what cannot be said.
    fn choice(&self, parameter: &Parameter, values: &[&Entry], is_one_of: bool) -> Result<Phrase, String>;
}

pub struct Translator<'a, D> {
    dialect: D,
    format: Format,
    names: &'a Names<'a>,
    judge: OnceCell<RefCell<Judge>>,
}

#[derive(PartialEq, Eq, Hash)]
enum Outcome {
    Always(bool),
    When(Phrase),
}

impl<'a, D: Dialect> Translator<'a, D> {
    pub fn new(dialect: D, format: Format, names: &'a Names<'a>) -> Self {
        Self { dialect, format, names, judge: OnceCell::new() }
    }

    pub fn phrase(&self, condition: &Expr) -> Result<Phrase, Diagnostic> {
        let all = |parts: &[Expr]| parts.iter().map(|part| self.phrase(part)).collect::<Result<Vec<_>, _>>();
        let phrase = match &condition.kind {
            ExprKind::Not(inner) => Self::not(&self.phrase(inner)?),
            ExprKind::And(parts) => Phrase::joined(all(parts)?, D::AND),
            ExprKind::Or(parts) => Phrase::joined(all(parts)?, D::OR),
            ExprKind::Implies(left, right) => Self::implies(self.phrase(left)?, self.phrase(right)?),
            ExprKind::Xor(left, right) => {
                let right = self.phrase(right)?;
                Self::either(self.phrase(left)?, Self::not(&right), right)
            }
            ExprKind::IfElse(parts) => {
                Self::either(self.phrase(&parts[0])?, self.phrase(&parts[1])?, self.phrase(&parts[2])?)
            }
            _ => match self.dialect.own(condition, self.names) {
                Some(text) => Phrase::simple(text),
                None => self.spell_out(condition)?,
            },
        };
        if phrase.text.len() > MAX_LENGTH { Err(self.too_large(condition.site)) } else { Ok(phrase) }
    }

    fn not(inner: &Phrase) -> Phrase {
        Phrase::simple(format!("{}({})", D::NOT, inner.text))
    }

    fn implies(condition: Phrase, then: Phrase) -> Phrase {
        match D::IMPLIES {
            Some(operator) => Phrase::joined([condition, then], operator),
            None => Phrase::joined([Self::not(&condition), then], D::OR),
        }
    }

    fn either(condition: Phrase, then: Phrase, otherwise: Phrase) -> Phrase {
        let otherwise = Phrase::joined([condition.clone(), otherwise], D::OR);
        Phrase::joined([Self::implies(condition, then), otherwise], D::AND)
    }

    fn too_large(&self, site: Site) -> Diagnostic {
        let what = "this condition, and it has too many cases to list";
        refusal(self.format, what, site, "give its parameters fewer values")
    }

    fn spell_out(&self, condition: &Expr) -> Result<Phrase, Diagnostic> {
        let mut judge = self.judge.get_or_init(|| Judge::new(self.names.parameters).into()).borrow_mut();
        let formula = judge.formula(condition).ok_or_else(|| {
            let what = "this condition, which cannot be worked out for every value";
            refusal(self.format, what, condition.site, "remove the invalid values of its parameters")
        })?;
        let truth = match self.outcome(&formula, condition.site)? {
            Outcome::When(phrase) => return Ok(phrase),
            Outcome::Always(truth) => truth,
        };
        // Neither tool has a word for a condition that is always true, or never.
        let both_ways = |parameter| {
            let first = [all_values(parameter).next()?];
            let said = [true, false].map(|is_one_of| self.dialect.choice(parameter, &first, is_one_of).ok());
            said.into_iter().collect::<Option<Vec<Phrase>>>()
        };
        let mut named = Vec::new();
        condition.walk(&mut |part| named.extend(self.names.named(part)));
        let both = named.into_iter().chain(self.names.parameters).find_map(both_ways).ok_or_else(|| {
            refusal(self.format, "a condition that depends on no parameter", condition.site, "remove it")
        })?;
        Ok(Phrase::joined(both, if truth { D::OR } else { D::AND }))
    }

    fn outcome(&self, formula: &Formula, site: Site) -> Result<Outcome, Diagnostic> {
        let all = |parts: &[Formula]| parts.iter().map(|part| self.outcome(part, site)).try_collect();
        let outcome = match formula {
            Formula::Not(inner) if !matches!(**inner, Formula::In { .. }) => {
                Self::opposite(self.outcome(inner, site)?)
            }
            Formula::And(parts) => Self::junction(all(parts)?, true),
            Formula::Or(parts) => Self::junction(all(parts)?, false),
            Formula::Xor(left, right) => match (self.outcome(left, site)?, self.outcome(right, site)?) {
                (Outcome::Always(false), other) | (other, Outcome::Always(false)) => other,
                (Outcome::Always(true), other) | (other, Outcome::Always(true)) => Self::opposite(other),
                (Outcome::When(left), Outcome::When(right)) => {
                    Outcome::When(Self::either(left, Self::not(&right), right))
                }
            },
            Formula::Const(_) | Formula::In { .. } | Formula::Not(_) | Formula::Compare(..) => {
                let (parameters, columns) = (self.names.parameters, formula.columns());
                let mut sizes = columns.iter().map(|&column| all_values(&parameters[column]).count().max(2));
                if sizes.try_fold(1, usize::checked_mul).is_none_or(|count| count > MAX_COMBINATIONS) {
                    return Err(self.too_large(site));
                }
                self.cases(formula, &columns, &mut vec![0; parameters.len()])?
            }
        };
        match &outcome {
            Outcome::When(phrase) if phrase.text.len() > MAX_LENGTH => Err(self.too_large(site)),
            _ => Ok(outcome),
        }
    }

    fn opposite(outcome: Outcome) -> Outcome {
        match outcome {
            Outcome::Always(truth) => Outcome::Always(!truth),
            Outcome::When(phrase) => Outcome::When(Self::not(&phrase)),
        }
    }

    fn junction(parts: Vec<Outcome>, needs_all: bool) -> Outcome {
        let mut phrases = Vec::new();
        for part in parts {
            match part {
                Outcome::When(phrase) => phrases.push(phrase),
                Outcome::Always(truth) if truth == needs_all => {}
                decisive => return decisive,
            }
        }
        if phrases.is_empty() {
            return Outcome::Always(needs_all);
        }
        Outcome::When(Phrase::joined(phrases, if needs_all { D::AND } else { D::OR }))
    }

    /// When the formula holds, given the values in `row` of all its columns but the `open` ones.
    fn cases(&self, formula: &Formula, open: &[usize], row: &mut [Level]) -> Result<Outcome, Diagnostic> {
        let Some((&column, open)) = open.split_first() else {
            return Ok(Outcome::Always(formula.holds(row)));
        };
        let parameter = &self.names.parameters[column];
        let mut by_outcome = IndexMap::<Outcome, Vec<&Entry>>::new();
        for (level, entry) in (0..=Level::MAX).zip(all_values(parameter)) {
            row[column] = level;
            by_outcome.entry(self.cases(formula, open, row)?).or_default().push(entry);
        }
        if by_outcome.len() <= 1 {
            return Ok(by_outcome.into_keys().next().unwrap_or(Outcome::Always(false)));
        }
        let choice = |values: &[&Entry], is_one_of| {
            let refuse = |what: String| refusal(self.format, &what, parameter.site, "rename it");
            self.dialect.choice(parameter, values, is_one_of).map_err(refuse)
        };
        if let (Some(holds), Some(fails), 2) = (
            by_outcome.get(&Outcome::Always(true)),
            by_outcome.get(&Outcome::Always(false)),
            by_outcome.len(),
        ) && fails.len() < holds.len()
        {
            return choice(fails, false).map(Outcome::When);
        }
        let mut cases = Vec::new();
        for (outcome, values) in by_outcome {
            match outcome {
                Outcome::Always(false) => {}
                Outcome::Always(true) => cases.push(choice(&values, true)?),
                Outcome::When(rest) => cases.push(Phrase::joined([choice(&values, true)?, rest], D::AND)),
            }
        }
        Ok(Outcome::When(Phrase::joined(cases, D::OR)))
    }
}

/// The model's parameters, to which one condition at a time is put.
struct Judge {
    model: Model,
    values: Vec<Vec<Entry>>,
}

impl Judge {
    fn new(parameters: &[Parameter]) -> Self {
        let values = parameters.iter().map(|parameter| all_values(parameter).cloned().collect()).collect();
        Self { model: Model { parameters: parameters.to_vec(), ..Model::default() }, values }
    }

    fn formula(&mut self, condition: &Expr) -> Option<Formula> {
        self.model.constraints = vec![Constraint { condition: condition.clone() }];
        let values: Vec<&[Entry]> = self.values.iter().map(Vec::as_slice).collect();
        self.model.formulas(&values).ok()?.pop()
    }
}

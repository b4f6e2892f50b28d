//! Comparisons. Those of listed values with a constant or with each other need no arithmetic, so they
//! hold for text, and for numbers of any size.

use std::cmp::Ordering;

use super::logic::{not, xor};
use super::number::{Fault, common_kind};
use super::operand::{Operand, comparable, kind_of, literal_kind, number_in, stated};
use super::{Lowerer, Lowering, refuse, word};
use crate::cover::{Formula, Level, Relation, Term};
use crate::diagnostic::{Code, Diagnostic};
use crate::iec::{Literal, Scalar, Value};
use crate::model::parameter::spelt;
use crate::model::{Domain, Expr, ExprKind, Parameter, Site, Type};

impl<'a> Lowerer<'a> {
    pub(super) fn compare(
        &mut self,
        relation: Relation,
        left: &'a Expr,
        right: &'a Expr,
    ) -> Lowering<Formula> {
        let operands = [self.operand(left)?, self.operand(right)?];
        self.relate(relation, operands, [left, right])
    }

    fn relate(
        &mut self,
        relation: Relation,
        [left, right]: [Operand<'a>; 2],
        exprs: [&'a Expr; 2],
    ) -> Lowering<Formula> {
        let sites = exprs.map(|expr| expr.site);
        let right = self.as_member(right, exprs[1], &left);
        let left = self.as_member(left, exprs[0], &right);
        let direct = match (&left, &right) {
            (&Operand::Column(first), &Operand::Column(second)) => self.ranked(relation, [first, second]),
            (&Operand::Column(column), constant) => self.against(column, relation, constant, sites[1])?,
            (constant, &Operand::Column(column)) => {
                self.against(column, mirrored(relation), constant, sites[0])?
            }
            _ => None,
        };
        if let Some(formula) = direct {
            return Ok(formula);
        }
        let is_bits = |operand: &Operand| matches!(operand, Operand::Word(_));
        let fits_bits = |operand: &Operand| self.is_word(operand) || operand.unsigned().is_some();
        if (is_bits(&left) || is_bits(&right)) && fits_bits(&left) && fits_bits(&right) {
            return Ok(word::compare(
                relation,
                self.as_word(left, sites[0])?,
                self.as_word(right, sites[1])?,
            ));
        }
        if self.is_condition(&left) && self.is_condition(&right) && is_equality(relation) {
            let differ = xor(self.as_condition(left, sites[0])?, self.as_condition(right, sites[1])?);
            return Ok(if relation == Relation::Eq { not(differ) } else { differ });
        }
        let mismatch = || self.mismatch([&left, &right], sites);
        let number = |operand, site| {
            self.as_number(operand, site)
                .map_err(|error| if error.code == Code::TypeMismatch { mismatch() } else { error })
        };
        match number(&left, sites[0])?.compare(relation, &number(&right, sites[1])?) {
            Ok(formula) => Ok(self.tabulated(formula)),
            Err(Fault::Mismatch) => Err(mismatch()),
            Err(fault) => Err(refuse(fault, span_of(sites))),
        }
    }

    fn mismatch(&self, operands: [&Operand; 2], sites: [Site; 2]) -> Diagnostic {
        for (operand, site) in operands.into_iter().zip(sites) {
            if let Operand::Label(name) = operand {
                return self.names.unknown(name, site);
            }
        }
        let [left, right] = operands.map(|operand| self.describe(operand));
        span_of(sites)
            .mark(Diagnostic::error(
                Code::TypeMismatch,
                format!("cannot compare {left} with {right} in this way"),
            ))
            .help("both sides must be numbers, times or text, or be Booleans that are equal or not")
    }

    /// In `Mode = Brake`, `Brake` is the value of `Mode`'s enumeration even if a parameter has that name.
    fn as_member(&self, operand: Operand<'a>, expr: &'a Expr, other: &Operand) -> Operand<'a> {
        if let (Operand::Column(own), Operand::Column(other), ExprKind::Name(name)) =
            (&operand, other, &expr.kind)
            && let ty @ Type::Iec(Scalar::Enum(enumeration)) = &self.parameters[*other].ty
            && self.parameters[*own].ty != *ty
            && enumeration.number_of(name).is_some()
        {
            return Operand::Label(name);
        }
        operand
    }

    /// Compares listed values with a constant. `None` if they are not listed, or it is none of their kind.
    fn against(
        &mut self,
        column: usize,
        relation: Relation,
        constant: &Operand,
        site: Site,
    ) -> Lowering<Option<Formula>> {
        let parameter = &self.parameters[column];
        if self.listed(column).is_none() {
            return Ok(None);
        }
        let wanted = match constant {
            Operand::Label(name) if is_enumeration(&parameter.ty) => Some(member(parameter, name, site)?),
            Operand::Literal(literal) => admit(parameter, literal, relation, site)?,
            _ => None,
        };
        let Some(wanted) = wanted else { return Ok(None) };
        let formula = match &wanted {
            Value::Text(text) if is_equality(relation) => self
                .table(column, |entry| matches!(&entry.value, Value::Text(own) if relation.holds(own, text))),
            _ => {
                let (as_number, fold) = (!matches!(wanted, Value::Text(_)), ignores_case(parameter));
                self.table(column, |entry| {
                    holds(relation, order(&comparable(&parameter.ty, entry, as_number), &wanted, fold))
                })
            }
        };
        let is_stated =
            |entry| order(&comparable(&parameter.ty, entry, true), &wanted, false) == Some(Ordering::Equal);
        if is_equality(relation)
            && matches!(wanted, Value::Int(_) | Value::Real(_) | Value::Time(_))
            && matches!(parameter.domain, Domain::Listed(_))
            && !stated(parameter).any(is_stated)
        {
            let message =
                format!("{} is not among the values of `{}`", self.describe(constant), parameter.name);
            let warning = Diagnostic::warning(Code::BadValue, message);
            self.warnings.push(site.mark(warning.help("add it to the values, or mend the constraint")));
        }
        Ok(Some(formula))
    }

    /// Compares two lists by the places that their values have in a common order.
    fn ranked(&self, relation: Relation, columns: [usize; 2]) -> Option<Formula> {
        let [first, second] = columns.map(|column| &self.parameters[column]);
        let as_number = match (kind_of(first), kind_of(second)) {
            (Some(left), Some(right)) => common_kind(left, right).map(|_| true)?,
            _ if is_text(&first.ty) && is_text(&second.ty) => false,
            _ => return None,
        };
        let fold = ignores_case(first) && ignores_case(second);
        let [left, right] = columns.map(|column| {
            let values = self
                .listed(column)?
                .iter()
                .map(|entry| comparable(&self.parameters[column].ty, entry, as_number));
            Some(values.collect::<Vec<_>>())
        });
        let (left, right) = (left?, right?);
        let mut sorted: Vec<&Value> = left.iter().chain(&right).collect();
        sorted.iter().try_for_each(|value| order(value, sorted[0], fold).map(drop))?;
        sorted.sort_by(|left, right| order(left, right, fold).unwrap_or(Ordering::Equal));
        let rank = |value: &Value| {
            sorted.partition_point(|other| order(other, value, fold) == Some(Ordering::Less)) as i128
        };
        let lookup =
            |column, values: &[Value]| Term::Lookup { column, values: values.iter().map(rank).collect() };
        Some(Formula::Compare(relation, lookup(columns[0], &left), lookup(columns[1], &right)))
    }

    /// Arithmetic on one listed parameter becomes a table.
    fn tabulated(&self, formula: Formula) -> Formula {
        let [column] = formula.columns()[..] else { return formula };
        let Some(entries) = self.listed(column) else { return formula };
        let mut row = vec![0; column + 1];
        let allowed = (0..entries.len()).map(|level| {
            row[column] = level as Level;
            formula.holds(&row)
        });
        Formula::In { column, allowed: allowed.collect() }
    }

    pub(super) fn like(&mut self, subject: &'a Expr, pattern: &str) -> Lowering<Formula> {
        let operand = self.operand(subject)?;
        let Operand::Column(column) = operand else {
            return Err(self.misplaced(&operand, "a parameter", subject.site));
        };
        let parameter = &self.parameters[column];
        if !is_text(&parameter.ty) && !is_enumeration(&parameter.ty) {
            return Err(self.misplaced(&operand, "a parameter whose values are names or text", subject.site));
        }
        let fold = ignores_case(parameter);
        let chars = |text: &str| {
            if fold { text.to_lowercase().chars().collect() } else { Vec::from_iter(text.chars()) }
        };
        let pattern = chars(pattern);
        Ok(self.table(column, |entry| {
            matches_pattern(
                &chars(if let Value::Text(text) = &entry.value { text } else { &entry.text }),
                &pattern,
            )
        }))
    }
}

/// A literal as a value that those of a parameter can be compared with.
fn admit(
    parameter: &Parameter,
    literal: &Literal,
    relation: Relation,
    site: Site,
) -> Lowering<Option<Value>> {
    let ty = &parameter.ty;
    let is_boolean = *ty == Type::Boolean || *ty == Type::Iec(Scalar::BOOL);
    Ok(match (&literal.value, ty) {
        _ if is_boolean && !is_equality(relation) => None,
        (Value::Bool(_), _) if is_boolean => Some(literal.value.clone()),
        (&Value::Int(bit @ (0 | 1)), Type::Iec(_)) if is_boolean => Some(Value::Bool(bit == 1)),
        (Value::Text(text), Type::Boolean) => ty.parse(text).ok().map(|entry| entry.value),
        (Value::Text(text), Type::Integer | Type::Number) => number_in(text),
        (Value::Text(text), Type::Enum) if !is_equality(relation) => {
            kind_of(parameter).and_then(|_| number_in(text)).or_else(|| Some(literal.value.clone()))
        }
        (Value::Text(text), _) if is_enumeration(ty) => Some(member(parameter, text, site)?),
        (Value::Text(_), _) => is_text(ty).then(|| literal.value.clone()),
        (value, _) => match kind_of(parameter).zip(literal_kind(literal)) {
            Some((own, other)) => common_kind(own, other).map(|_| value.clone()),
            None if *ty == Type::Enum && is_equality(relation) && literal.ty.is_none() => {
                Some(member(parameter, &ty.entry(value.clone(), Default::default()).text, site)?)
            }
            None => None,
        },
    })
}

/// The value of an enumeration that has this name.
fn member(parameter: &Parameter, name: &str, site: Site) -> Lowering<Value> {
    let (found, known): (_, Vec<&str>) = match &parameter.ty {
        Type::Iec(scalar @ Scalar::Enum(enumeration)) => {
            (scalar.parse(name).ok(), enumeration.values.iter().map(|value| value.0.as_str()).collect())
        }
        _ => match spelt(stated(parameter), name) {
            Some((_, entry)) => return Ok(entry.value.clone()),
            None => (None, stated(parameter).map(|entry| entry.text.as_str()).collect()),
        },
    };
    found.ok_or_else(|| {
        let more = if known.len() > 12 { ", and more" } else { "" };
        let help = format!("its values are {}{more}", known[..known.len().min(12)].join(", "));
        let message = format!("`{name}` is not a value of `{}`", parameter.name);
        site.mark(Diagnostic::error(Code::BadValue, message).help(help).suggest(name, known))
    })
}

fn is_enumeration(ty: &Type) -> bool {
    matches!(ty, Type::Enum | Type::Iec(Scalar::Enum(_)))
}

fn is_text(ty: &Type) -> bool {
    matches!(ty, Type::Enum | Type::Iec(Scalar::Text { .. }))
}

/// Names are compared without regard to letter case, unless only that tells two of them apart.
fn ignores_case(parameter: &Parameter) -> bool {
    match parameter.ty {
        Type::Enum => {
            itertools::Itertools::all_unique(&mut stated(parameter).map(|entry| entry.text.to_lowercase()))
        }
        _ => is_enumeration(&parameter.ty),
    }
}

/// `None` for NaN, and for values of different kinds.
fn order(left: &Value, right: &Value, fold: bool) -> Option<Ordering> {
    match (left, right) {
        (&Value::Int(whole), &Value::Real(real)) => {
            Some((whole as f64).partial_cmp(&real)?.then(whole.cmp(&(real as i128))))
        }
        (Value::Real(_), Value::Int(_)) => order(right, left, fold).map(Ordering::reverse),
        (Value::Text(left), Value::Text(right)) if fold => {
            Some(left.to_lowercase().cmp(&right.to_lowercase()))
        }
        _ if std::mem::discriminant(left) == std::mem::discriminant(right) => left.partial_cmp(right),
        _ => None,
    }
}

fn holds(relation: Relation, order: Option<Ordering>) -> bool {
    order.map_or(relation == Relation::Ne, |order| relation.holds(order, Ordering::Equal))
}

fn is_equality(relation: Relation) -> bool {
    matches!(relation, Relation::Eq | Relation::Ne)
}

fn mirrored(relation: Relation) -> Relation {
    match relation {
        Relation::Lt => Relation::Gt,
        Relation::Le => Relation::Ge,
        Relation::Gt => Relation::Lt,
        Relation::Ge => Relation::Le,
        Relation::Eq | Relation::Ne => relation,
    }
}

fn span_of([left, right]: [Site; 2]) -> Site {
    Site(left.0.zip(right.0).map(|(left, right)| left.to(right))).or(left).or(right)
}

/// `*` stands for any text and `?` for any character.
fn matches_pattern(text: &[char], pattern: &[char]) -> bool {
    let (mut at, mut next, mut last_star) = (0, 0, None);
    while at < text.len() {
        match (pattern.get(next), last_star) {
            (Some('*'), _) => (next, last_star) = (next + 1, Some((at, next + 1))),
            (Some(&wanted), _) if wanted == '?' || wanted == text[at] => (at, next) = (at + 1, next + 1),
            (_, Some((from, after))) => (at, next, last_star) = (from + 1, after, Some((from + 1, after))),
            (_, None) => return false,
        }
    }
    pattern[next..].iter().all(|&rest| rest == '*')
}

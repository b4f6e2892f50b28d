//! Works out the expressions in declarations: bounds, lengths and initial values.

use std::sync::Arc;

use super::resolve::Resolver;
use super::{Declared, Initial, PouId, Project, Type};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::iec::{Class, Elementary, Enumeration, Literal, Scalar, Value};
use crate::syntax::{Argument, BinaryOp, Expr, ExprKind, Ident, Name, PouKind, Section, UnaryOp, Variable};

impl Project {
    /// The enumeration value that `Value`, `Type#Value` or `Type.Value` stands for within the POU `scope`.
    /// Variables are not considered, so look for those first. `expected` settles a name that several share.
    pub fn enum_value(
        &self,
        scope: Option<PouId>,
        expr: &Expr,
        expected: Option<&Scalar>,
    ) -> Result<Option<(Arc<Enumeration>, i128)>, Diagnostic> {
        Resolver::new(self).enum_value(scope, expr, expected)
    }
}

impl Expr {
    /// `a.b.c` as one name, if the expression is nothing more.
    pub fn dotted_name(&self) -> Option<Ident> {
        match &self.kind {
            ExprKind::Name(name) => Some(Ident::new(name.clone(), self.span)),
            ExprKind::Member(of, member) => {
                Some(Ident::new(format!("{}.{member}", of.dotted_name()?), self.span))
            }
            _ => None,
        }
    }
}

/// The number of a value of `enumeration` that is written without its type.
pub(super) fn value_of(expr: &Expr, enumeration: &Enumeration) -> Option<i128> {
    match &expr.kind {
        ExprKind::Name(name) => enumeration.number_of(name.as_str()),
        _ => None,
    }
}

fn not_constant(span: Span) -> Diagnostic {
    Diagnostic::error(Code::NotConstant, "this value cannot be worked out before the program runs")
        .at(span)
        .help("use literals, constants and plain arithmetic here")
}

impl Resolver<'_> {
    pub fn whole_number<T: TryFrom<i128>>(
        &mut self,
        scope: Option<PouId>,
        expr: &Expr,
        what: &str,
    ) -> Result<T, Diagnostic> {
        match self.evaluate(scope, expr, None)?.value {
            Value::Int(number) => T::try_from(number).ok(),
            _ => None,
        }
        .ok_or_else(|| {
            Diagnostic::error(Code::BadValue, format!("this is not valid as {what}")).at(expr.span)
        })
    }

    pub fn initial_value(
        &mut self,
        scope: Option<PouId>,
        ty: &Type,
        expr: &Expr,
    ) -> Result<Initial, Diagnostic> {
        let Type::Scalar(scalar) = ty else {
            let source = self.designated(scope, expr)?.filter(|source| source.ty == *ty);
            return source.map(|source| source.initial).ok_or_else(|| not_constant(expr.span));
        };
        let mut literal = self.evaluate(scope, expr, Some(scalar))?;
        // Compilers take these: `16#FFFF` for an INT, `-1` for a WORD, and text that is too long.
        match (&mut literal.value, scalar) {
            (Value::Int(number), Scalar::Elementary(ty))
                if ty.is_integral() && number.unsigned_abs() >> ty.bits() == 0 =>
            {
                *number = ty.wrap(*number);
            }
            (Value::Text(text), Scalar::Text { capacity, .. }) => {
                *text = text.chars().take(*capacity as usize).collect()
            }
            _ => {}
        }
        scalar
            .admit(&literal)
            .map(Initial::Value)
            .map_err(|why| Diagnostic::error(Code::BadValue, why).at(expr.span))
    }

    fn enum_value(
        &mut self,
        scope: Option<PouId>,
        expr: &Expr,
        expected: Option<&Scalar>,
    ) -> Result<Option<(Arc<Enumeration>, i128)>, Diagnostic> {
        let (ty, name) = match &expr.kind {
            ExprKind::Name(name) => (None, name),
            ExprKind::EnumValue { ty, value } => (Some(Ident::new(ty.clone(), expr.span)), value),
            ExprKind::Member(of, member) if let Some(ty) = of.dotted_name() => (Some(ty), &member.name),
            _ => return Ok(None),
        };
        let within = |scalar: &Scalar| match scalar {
            Scalar::Enum(enumeration) => {
                enumeration.number_of(name.as_str()).map(|n| (Arc::clone(enumeration), n))
            }
            _ => None,
        };
        let owner = match ty {
            Some(ty) => self.named(&ty).ok(),
            None if let Some(found) = expected.and_then(within) => return Ok(Some(found)),
            None => self.owner_of(scope, &Ident::new(name.clone(), expr.span))?,
        };
        Ok(match owner.map(|owner| owner.ty) {
            Some(Type::Scalar(scalar)) => within(&scalar),
            _ => None,
        })
    }

    /// The enumeration that has a value of this name: one declared with a variable of the POU, or a named one.
    fn owner_of(&mut self, scope: Option<PouId>, name: &Ident) -> Result<Option<Declared>, Diagnostic> {
        let project = self.project;
        let declares = |variable: &&Variable| match &variable.ty.kind {
            crate::syntax::TypeKind::Enum { values, .. } => {
                values.iter().any(|value| value.name.name == name.name)
            }
            _ => false,
        };
        if let Some(variable) = scope.and_then(|pou| project[pou].variables.iter().find(declares)) {
            return Ok(Some(self.variable(scope, variable)));
        }
        Ok(project.enum_names.find(name, |_| true)?.map(|index| self.type_declaration(index)))
    }

    /// The variable, or part of one, that an expression names, if its first value is known here.
    fn designated(&mut self, scope: Option<PouId>, expr: &Expr) -> Result<Option<Declared>, Diagnostic> {
        let project = self.project;
        match &expr.kind {
            ExprKind::Name(name) => match scope.and_then(|pou| Some((pou, project[pou].variable(name)?))) {
                Some((_, local)) if local.section == Section::External => {
                    self.global(scope, None, &local.name)
                }
                Some((pou, local)) if project[pou].kind == PouKind::Function && !is_fixed(local) => {
                    Err(not_constant(expr.span))
                }
                Some((_, local)) => Ok(Some(self.variable(scope, local))),
                None => self.global(scope, None, &Ident::new(name.clone(), expr.span)),
            },
            ExprKind::Member(of, member) => match (self.designated(scope, of)?, &of.kind) {
                (Some(outer), _) => Ok(self.member(&outer, &member.name)),
                (None, ExprKind::Name(list)) => self.global(scope, Some(list), member),
                (None, _) => Ok(None),
            },
            ExprKind::Index(of, indices) => {
                let Some(outer @ Declared { ty: Type::Array(array), .. }) = &self.designated(scope, of)?
                else {
                    return Ok(None);
                };
                let indices: Vec<i64> = indices
                    .iter()
                    .map(|index| self.whole_number(scope, index, "an index"))
                    .collect::<Result<_, _>>()?;
                Ok(array.position(&indices).map(|position| outer.element(array, position)))
            }
            _ => Ok(None),
        }
    }

    fn global(
        &mut self,
        scope: Option<PouId>,
        list: Option<&Name>,
        name: &Ident,
    ) -> Result<Option<Declared>, Diagnostic> {
        let project = self.project;
        let global = project.find_global(list, name)?;
        // What a global holds when a function is called is not what it started with.
        let is_known =
            |variable| is_fixed(variable) || scope.is_none_or(|pou| project[pou].kind != PouKind::Function);
        match global.map(|id| &project[id].variable) {
            Some(variable) if !is_known(variable) => Err(not_constant(name.span)),
            found => Ok(found.map(|variable| self.variable(None, variable))),
        }
    }

    fn evaluate(
        &mut self,
        scope: Option<PouId>,
        expr: &Expr,
        expected: Option<&Scalar>,
    ) -> Result<Literal, Diagnostic> {
        let result = match &expr.kind {
            ExprKind::Literal(literal) => Some(literal.clone()),
            ExprKind::Unary(operator, operand) => unary(*operator, self.evaluate(scope, operand, expected)?),
            ExprKind::Binary(operator, left, right) => binary(
                *operator,
                self.evaluate(scope, left, expected)?,
                self.evaluate(scope, right, expected)?,
            ),
            ExprKind::Call(call) => match (&call.callee.kind, call.arguments.as_slice()) {
                (ExprKind::Name(name), [Argument::Positional(value)]) => {
                    widened(name, &self.evaluate(scope, value, None)?)
                }
                _ => None,
            },
            _ => return self.named_value(scope, expr, expected),
        };
        result.ok_or_else(|| not_constant(expr.span))
    }

    fn named_value(
        &mut self,
        scope: Option<PouId>,
        expr: &Expr,
        expected: Option<&Scalar>,
    ) -> Result<Literal, Diagnostic> {
        if let Some(Scalar::Enum(enumeration)) = expected
            && let Some(number) = value_of(expr, enumeration)
        {
            return Ok(Literal { ty: None, value: Value::Int(number) });
        }
        match self.designated(scope, expr)? {
            Some(ref declared @ Declared { ty: Type::Scalar(ref scalar), .. }) => {
                Ok(Literal { ty: Some(scalar.base()), value: declared.value(scalar)? })
            }
            Some(Declared { ty: Type::Unusable(problem), .. }) => Err(problem),
            Some(_) => Err(not_constant(expr.span)),
            None => match (self.enum_value(scope, expr, expected)?, expr.dotted_name()) {
                (Some((_, number)), _) => Ok(Literal { ty: None, value: Value::Int(number) }),
                (None, Some(name)) => Err(Diagnostic::error(
                    Code::UnknownName,
                    format!("the constant `{name}` is not declared"),
                )
                .at(expr.span)
                .help("add the file that declares it with --lib")),
                (None, None) => Err(not_constant(expr.span)),
            },
        }
    }
}

fn is_fixed(variable: &Variable) -> bool {
    variable.constant && variable.section != Section::Input
}

/// `INT_TO_REAL(5)` and its kin, where no value changes.
fn widened(function: &Name, argument: &Literal) -> Option<Literal> {
    let name = function.as_str().to_ascii_uppercase();
    let ty = Elementary::from_name(name.split_once("TO_")?.1)?;
    Some(Literal { ty: Some(ty), value: Scalar::from(ty).admit(argument).ok()? })
}

fn unary(operator: UnaryOp, operand: Literal) -> Option<Literal> {
    let value = match (operator, operand.value) {
        (UnaryOp::Not, Value::Bool(truth)) => Value::Bool(!truth),
        (UnaryOp::Not, Value::Int(number)) => Value::Int(operand.ty.map_or(!number, |ty| ty.wrap(!number))),
        (UnaryOp::Neg, Value::Int(number)) => Value::Int(number.checked_neg()?),
        (UnaryOp::Neg, Value::Real(real)) => Value::Real(-real),
        (UnaryOp::Neg, Value::Time(time)) => Value::Time(time.checked_neg()?),
        _ => return None,
    };
    Some(Literal { ty: operand.ty, value })
}

fn binary(operator: BinaryOp, left: Literal, right: Literal) -> Option<Literal> {
    let real = |value: &Value| match *value {
        Value::Int(number) => Some(number as f64),
        Value::Real(real) => Some(real),
        _ => None,
    };
    let duration = |number: Option<i128>| {
        let ty = [left.ty, right.ty].into_iter().flatten().find(|ty| ty.class() == Class::Duration)?;
        Some(Literal { ty: Some(ty), value: Value::Time(number?.try_into().ok()?) })
    };
    let value = match (operator, &left.value, &right.value) {
        (_, &Value::Bool(a), &Value::Bool(b)) => Value::Bool(integers(operator, a.into(), b.into())? != 0),
        (BinaryOp::Add | BinaryOp::Sub, &Value::Time(a), &Value::Time(b)) if left.ty == right.ty => {
            return duration(integers(operator, a.into(), b.into()));
        }
        (BinaryOp::Mul | BinaryOp::Div, &Value::Time(time), &Value::Int(number))
        | (BinaryOp::Mul, &Value::Int(number), &Value::Time(time)) => {
            return duration(integers(operator, time.into(), number));
        }
        (_, &Value::Int(a), &Value::Int(b)) => Value::Int(integers(operator, a, b)?),
        (_, a, b) => Value::Real(reals(operator, real(a)?, real(b)?).filter(|real| real.is_finite())?),
    };
    Some(Literal { ty: None, value })
}

fn integers(operator: BinaryOp, a: i128, b: i128) -> Option<i128> {
    match operator {
        BinaryOp::Add => a.checked_add(b),
        BinaryOp::Sub => a.checked_sub(b),
        BinaryOp::Mul => a.checked_mul(b),
        BinaryOp::Div => a.checked_div(b),
        BinaryOp::Mod => a.checked_rem(b),
        BinaryOp::Pow => a.checked_pow(b.try_into().ok()?),
        BinaryOp::And => Some(a & b),
        BinaryOp::Or => Some(a | b),
        BinaryOp::Xor => Some(a ^ b),
        _ => None,
    }
}

fn reals(operator: BinaryOp, a: f64, b: f64) -> Option<f64> {
    match operator {
        BinaryOp::Add => Some(a + b),
        BinaryOp::Sub => Some(a - b),
        BinaryOp::Mul => Some(a * b),
        BinaryOp::Div => Some(a / b),
        BinaryOp::Pow => Some(libm::pow(a, b)),
        _ => None,
    }
}

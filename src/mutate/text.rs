//! Slips in expressions, in the statements of ST and in the lines of IL.

use super::scope::Scope;
use super::site::Role;
use super::{Change, Edit, Operator, constant, family, mend};
use crate::iec::Scalar;
use crate::project::{Origin, Type};
use crate::syntax::{
    Argument, AssignMode, BinaryOp, Call, Expr, ExprKind, Ident, InstructionKind, Name, StatementKind,
    UnaryOp, When,
};

/// A longer expression is named by its operator alone.
const LONGEST_QUOTE: usize = 60;

fn quoted(expr: &Expr) -> String {
    let text = expr.to_string();
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

pub fn of_expr(scope: &Scope<'_>, expr: &Expr, role: Role) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut replace = |operator, kind: ExprKind| {
        let new = Expr { kind, span: expr.span };
        let description = match (&expr.kind, &new.kind) {
            (&ExprKind::Binary(old, ..), &ExprKind::Binary(other, ..)) if old != other => {
                format!("{old} to {other} in {}", quoted(expr))
            }
            _ => format!("{} to {}", quoted(expr), quoted(&new)),
        };
        let sign = match (operator, &expr.kind, &new.kind) {
            (Operator::Negation, ExprKind::Unary(..), _) => mend::TELLING,
            (Operator::Constant, _, ExprKind::Literal(new)) => {
                scope.literal(expr).map_or(1.0, |old| mend::roundness(&old.value, &new.value))
            }
            _ => 1.0,
        };
        edits.push(Edit { sign, ..Edit::new(operator, description, Change::Expr(new)) });
    };
    for other in scope.look_alikes(expr, role) {
        replace(Operator::Variable, other.kind.clone());
    }
    if role != Role::Target {
        values_near(scope, expr, role).into_iter().for_each(|kind| replace(Operator::Constant, kind));
    }
    let is_logic = matches!(expr.kind, ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..));
    let is_truth = role == Role::Condition
        || is_logic && scope.is_far() && role != Role::Negated
        || matches!(role, Role::Value | Role::Mask) && scope.scalar(expr) == Some(Scalar::BOOL);
    match &expr.kind {
        ExprKind::Unary(_, operand) => replace(Operator::Negation, operand.kind.clone()),
        _ if is_truth => replace(Operator::Negation, ExprKind::Unary(UnaryOp::Not, Box::new(expr.clone()))),
        _ => {}
    }
    match &expr.kind {
        ExprKind::Binary(operator, left, right) => {
            for (kind, other) in family::kin_of_operator(*operator) {
                replace(kind, ExprKind::Binary(other, left.clone(), right.clone()));
            }
            if matches!(operator, BinaryOp::Sub | BinaryOp::Div | BinaryOp::Mod | BinaryOp::Pow) {
                replace(Operator::Swap, ExprKind::Binary(*operator, right.clone(), left.clone()));
            }
        }
        &ExprKind::Part { ref of, bits, index } => {
            let around =
                (1..=scope.reach() as u32).flat_map(|by| [index.checked_add(by), index.checked_sub(by)]);
            for index in around.flatten().filter(|&other| other < 64) {
                replace(Operator::Constant, ExprKind::Part { of: of.clone(), bits, index });
            }
        }
        ExprKind::Call(call) => {
            of_function(scope, call)
                .into_iter()
                .for_each(|(kind, call)| replace(kind, ExprKind::Call(Box::new(call))));
        }
        _ => {}
    }
    edits
}

/// Other values for a literal, a setting or the value of an enumeration.
fn values_near(scope: &Scope<'_>, expr: &Expr, role: Role) -> Vec<ExprKind> {
    let literal = match scope.literal(expr) {
        Some(literal) => literal,
        _ if scope.declared(expr).is_some() => return Vec::new(),
        _ => {
            let Ok(Some((enumeration, number))) = scope.project.enum_value(Some(scope.pou), expr, None)
            else {
                return Vec::new();
            };
            let at = enumeration.values.iter().position(|value| value.1 == number).unwrap_or(0);
            let distances = 1..=scope.reach();
            let around = distances
                .flat_map(|by| [at + by, at.wrapping_sub(by)])
                .filter_map(|other| enumeration.values.get(other));
            let spelt = |(name, _): &(String, i128)| match enumeration.name.as_str() {
                "" => ExprKind::Name(name.as_str().into()),
                ty => ExprKind::EnumValue { ty: ty.into(), value: name.as_str().into() },
            };
            return around.map(spelt).collect();
        }
    };
    constant::slips(&literal, role == Role::Mask, scope.cycle).into_iter().map(ExprKind::Literal).collect()
}

fn of_function(scope: &Scope<'_>, call: &Call) -> Vec<(Operator, Call)> {
    let Some(name) = call.callee.dotted_name() else { return Vec::new() };
    let is_standard = scope.is_standard(&name);
    let kin = family::kin_of(&name.name).into_iter().filter(|_| is_standard);
    let renamed = |(operator, other)| {
        (operator, Call { callee: Expr { kind: ExprKind::Name(other), span: name.span }, ..call.clone() })
    };
    let mut calls: Vec<_> = kin.map(renamed).collect();
    if !(is_standard && family::commutes(&name.name)) {
        calls.extend(swaps(call).map(|call| (Operator::Swap, call)));
    }
    calls
}

/// The call with each two neighbouring inputs swapped.
fn swaps(call: &Call) -> impl Iterator<Item = Call> {
    (1..call.arguments.len()).filter_map(|second| {
        let mut swapped = call.clone();
        match &mut swapped.arguments[second - 1..=second] {
            [
                Argument::Positional(left) | Argument::Input { value: left, .. },
                Argument::Positional(right) | Argument::Input { value: right, .. },
            ] => std::mem::swap(left, right),
            _ => return None,
        }
        Some(swapped)
    })
}

/// The instance that an expression names, and the kin of the standard block that it is.
pub fn kin_of_instance(scope: &Scope<'_>, instance: &Expr) -> Vec<(Operator, String, (Name, Name))> {
    let (project, declared) = (scope.project, scope.declared(instance).map(|declared| declared.ty));
    let (ExprKind::Name(name), Some(Type::Instance(pou))) = (&instance.kind, declared) else {
        return Vec::new();
    };
    let own = &project[pou].name.name;
    let kin = family::kin_of(own).into_iter().filter(|_| project.origin(pou) == Origin::Standard);
    kin.map(|(operator, other)| (operator, format!("{own} to {other}"), (name.clone(), other))).collect()
}

/// Slips in the call of an instance, which `wrap` puts back into its statement or line.
fn of_block_call(scope: &Scope<'_>, call: &Call, wrap: impl Fn(Call) -> Change) -> Vec<Edit> {
    let retyped = kin_of_instance(scope, &call.callee).into_iter().map(|(operator, description, retype)| {
        let mut call = call.clone();
        for argument in &mut call.arguments {
            if let Argument::Input { pin, .. } = argument {
                pin.name = family::pin_in(&retype.1, &pin.name);
            }
        }
        Edit { retype: Some(retype), ..Edit::new(operator, description, wrap(call)) }
    });
    let swapped =
        swaps(call).map(|new| Edit::new(Operator::Swap, format!("inputs swapped: {new}"), wrap(new)));
    retyped.chain(swapped).collect()
}

pub fn of_statement(scope: &Scope<'_>, kind: &StatementKind) -> Vec<Edit> {
    let nothing = Change::Statement(StatementKind::If { branches: Vec::new(), otherwise: Vec::new() });
    let left_out = |what: String| Edit::new(Operator::Omission, format!("{what} left out"), nothing);
    match kind {
        StatementKind::Assign { target, mode, value } => {
            let opposite = match mode {
                AssignMode::Set => Some((AssignMode::Reset, "S= to R=")),
                AssignMode::Reset => Some((AssignMode::Set, "R= to S=")),
                _ => None,
            };
            let opposite = opposite.map(|(mode, description)| {
                let assign = StatementKind::Assign { target: target.clone(), mode, value: value.clone() };
                Edit::new(Operator::Latch, description, Change::Statement(assign))
            });
            opposite.into_iter().chain([left_out(format!("assignment to {}", quoted(target)))]).collect()
        }
        StatementKind::Call(call) => {
            of_block_call(scope, call, |call| Change::Statement(StatementKind::Call(call)))
        }
        StatementKind::Exit => vec![left_out("EXIT".into())],
        StatementKind::Continue => vec![left_out("CONTINUE".into())],
        StatementKind::Return => vec![left_out("RETURN".into())],
        _ => Vec::new(),
    }
}

pub fn of_instruction(scope: &Scope<'_>, kind: &InstructionKind) -> Vec<Edit> {
    use InstructionKind::*;
    let edit =
        |operator, description: &str, kind| Edit::new(operator, description, Change::Instruction(kind));
    let (mut edits, mut toggled) = (Vec::new(), kind.clone());
    match &mut toggled {
        Load { negated, operand: it }
        | Store { negated, target: it }
        | Apply { negated, operand: it, .. }
            if *negated || scope.scalar(it) == Some(Scalar::BOOL) =>
        {
            *negated = !*negated;
        }
        Nested { negated, operator: BinaryOp::And | BinaryOp::Or | BinaryOp::Xor, .. } => {
            *negated = !*negated
        }
        Call { when, .. } | Jump { when, .. } | Return { when } if *when != When::Always => {
            *when = if *when == When::IfTrue { When::IfFalse } else { When::IfTrue };
        }
        _ => {}
    }
    if toggled != *kind {
        edits.push(edit(Operator::Negation, "the modifier N added or removed", toggled));
    }
    match kind {
        Apply { operator, .. } | Nested { operator, .. } => {
            for (family, other) in family::kin_of_operator(*operator) {
                let mut changed = kind.clone();
                if let Apply { operator, .. } | Nested { operator, .. } = &mut changed {
                    *operator = other;
                }
                edits.push(edit(family, &format!("{operator} to {other}"), changed));
            }
        }
        Set(target) => edits.push(edit(Operator::Latch, "S to R", Reset(target.clone()))),
        Reset(target) => edits.push(edit(Operator::Latch, "R to S", Set(target.clone()))),
        Function { name, operands } if scope.is_standard(name) => {
            edits.extend(family::kin_of(&name.name).into_iter().map(|(operator, other)| {
                let description = format!("{name} to {other}");
                edit(
                    operator,
                    &description,
                    Function { name: Ident::new(other, name.span), operands: operands.clone() },
                )
            }));
        }
        &Call { when, ref call } => {
            edits.extend(of_block_call(scope, call, |call| Change::Instruction(Call { when, call })))
        }
        _ => {}
    }
    edits
}

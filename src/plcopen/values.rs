//! Initial values, bounds and type names, which TC6 and IEC 61131-10 spell alike but for their capitals.

use super::attributes::{content, ident, missing, unknown};
use super::text::{attribute_expression, required_expression};
use crate::diagnostic::Diagnostic;
use crate::iec::Elementary;
use crate::st;
use crate::syntax::{Bounds, Excerpt, Initializer, Repeated, TypeKind, TypeSpec};
use crate::xml::Node;

/// The value inside `holder`. `None` where it is left empty.
pub fn initializer(holder: Node) -> Result<Option<Initializer>, Diagnostic> {
    let Some(node) = content(holder).next() else {
        return parse_initializer(&holder.text());
    };
    match node.name() {
        "simpleValue" | "SimpleValue" => {
            parse_initializer(&node.attribute_excerpt("value").unwrap_or_else(|| node.text()))
        }
        "arrayValue" | "ArrayValue" => {
            let repeated = |item| {
                Ok(Repeated {
                    count: attribute_expression(item, "repetitionValue")?,
                    value: initializer(item)?,
                })
            };
            Ok(Some(Initializer::Array(content(node).map(repeated).collect::<Result<_, Diagnostic>>()?)))
        }
        "structValue" | "StructValue" => {
            let mut fields = Vec::new();
            for item in content(node) {
                let name = ident(item, "member")?;
                fields.extend(initializer(item)?.map(|value| (name, value)));
            }
            Ok(Some(Initializer::Struct(fields)))
        }
        _ => Err(unknown(node)),
    }
}

fn parse_initializer(text: &Excerpt) -> Result<Option<Initializer>, Diagnostic> {
    if text.text().trim().is_empty() { Ok(None) } else { st::parse_initializer(text).map(Some) }
}

pub fn bounds(node: Node) -> Result<Bounds, Diagnostic> {
    Ok(Bounds { low: required_expression(node, "lower")?, high: required_expression(node, "upper")? })
}

/// A type given as text: a name, or a whole specification such as `REFERENCE TO X` or `STRING(20)`.
pub fn named_type(text: &Excerpt) -> Result<TypeSpec, Diagnostic> {
    let name = text.text().trim();
    if name.is_empty() || !name.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '.'))
    {
        return st::parse_type(text);
    }
    let kind = Elementary::from_name(name).map_or_else(|| TypeKind::Named(name.into()), elementary);
    Ok(TypeSpec { kind, span: text.span(0..text.text().len()) })
}

pub fn elementary(ty: Elementary) -> TypeKind {
    match ty {
        Elementary::String | Elementary::Wstring => {
            TypeKind::String { wide: ty == Elementary::Wstring, length: None }
        }
        _ => TypeKind::Elementary(ty),
    }
}

/// The base type of a subrange or an enumeration.
pub fn integer_base(ty: &TypeSpec, node: Node) -> Result<Elementary, Diagnostic> {
    match ty.kind {
        TypeKind::Elementary(base) if base.is_integral() => Ok(base),
        _ => Err(missing(node, "integer base type")),
    }
}

/// Keeps a declaration whose type or value could not be read. Its type is then missing, so that nothing
/// that uses it can run from a wrong start.
pub fn or_missing(
    declared: Result<(TypeSpec, Option<Initializer>), Diagnostic>,
    node: Node,
    problems: &mut Vec<Diagnostic>,
) -> (TypeSpec, Option<Initializer>) {
    declared.unwrap_or_else(|problem| {
        problems.push(problem);
        (TypeSpec { kind: TypeKind::Missing, span: node.span() }, None)
    })
}

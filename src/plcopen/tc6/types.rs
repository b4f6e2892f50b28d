//! Type declarations and lists of variables.

use super::Dialect;
use crate::diagnostic::Diagnostic;
use crate::iec::{Elementary, Literal};
use crate::plcopen::attributes::{
    comment, content, edge, flag, ident, missing, only, required_child, trimmed_text, unknown, vendor, word,
};
use crate::plcopen::text::attribute_expression;
use crate::plcopen::values::{bounds, elementary, initializer, integer_base, named_type, or_missing};
use crate::syntax::{
    EnumValue, Expr, ExprKind, Ident, Initializer, Name, Section, TypeDeclaration, TypeKind, TypeSpec,
    Variable,
};
use crate::xml::Node;

/// A `<dataType>`, or CODESYS's `<union>`.
pub fn declaration(node: Node, dialect: Dialect, problems: &mut Vec<Diagnostic>) -> Option<TypeDeclaration> {
    let name = ident(node, "name").map_err(|problem| problems.push(problem)).ok()?;
    let declared = match node.name() {
        "union" => fields(node, dialect)
            .map(|fields| (TypeSpec { kind: TypeKind::Union(fields), span: node.span() }, None)),
        _ => typed_value(node, "baseType", dialect),
    };
    let (mut ty, initial) = or_missing(declared, node, problems);
    match &mut ty.kind {
        TypeKind::Struct { extends, .. } => *extends = base_name(node),
        TypeKind::Enum { values, .. } => document_values(node, values),
        _ => {}
    }
    Some(TypeDeclaration { name, ty, initial, comment: comment(node) })
}

/// What a CODESYS structure, block or interface extends.
pub fn base_name(node: Node) -> Option<Ident> {
    let base = vendor(node, "Inheritance").or(node.child("Inheritance"))?.child("Extends")?;
    Some(Ident::new(trimmed_text(base)?, base.span()))
}

fn document_values(node: Node, values: &mut [EnumValue]) {
    let entries = vendor(node, "EnumValueDocumentation").into_iter().flat_map(Node::children);
    let mut comments: rustc_hash::FxHashMap<Name, String> = entries
        .filter_map(|entry| Some((trimmed_text(entry.child("Name")?)?.into(), comment(entry)?)))
        .collect();
    for value in values {
        value.comment = comments.remove(&value.name.name).or(value.comment.take());
    }
}

pub fn variables(
    list: Node,
    section: Section,
    dialect: Dialect,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Variable> {
    let mut note = |problem| problems.push(problem);
    only(list, &["variable"]).unwrap_or_else(&mut note);
    let constant = flag(list, "constant").map_err(&mut note).unwrap_or_default();
    let mut variables = Vec::new();
    for node in list.children_named("variable") {
        let name = match ident(node, "name") {
            Ok(name) => name,
            // KW keeps an empty group alive with a nameless variable.
            Err(_) if node.attribute("group").is_some() => continue,
            Err(problem) => {
                problems.push(problem);
                continue;
            }
        };
        let (ty, initial) = or_missing(typed_value(node, "type", dialect), node, problems);
        let group = word(node, "group").or_else(|| word(list, "group"));
        variables.push(Variable {
            initial,
            address: word(node, "address").map(|address| address.as_str().to_ascii_uppercase().into()),
            constant,
            parameter: section == Section::Local && group.is_some_and(|group| group.is("Parameters")),
            edge: edge(node, "edge").map_err(|problem| problems.push(problem)).unwrap_or_default(),
            comment: comment(node),
            ..Variable::new(name, section, ty)
        });
    }
    variables
}

fn typed_value(
    node: Node,
    child: &str,
    dialect: Dialect,
) -> Result<(TypeSpec, Option<Initializer>), Diagnostic> {
    let ty = type_in(required_child(node, child)?, dialect)?;
    let Some(value) = node.child("initialValue") else { return Ok((ty, None)) };
    let initial = match ty.kind {
        TypeKind::String { wide, .. } if dialect != Dialect::Codesys => unquoted_text(value, wide),
        _ => None,
    };
    Ok((ty, initial.map_or_else(|| initializer(value), |initial| Ok(Some(initial)))?))
}

/// Beremiz stores the initial value of a string as it was typed, with or without quotes.
fn unquoted_text(holder: Node, wide: bool) -> Option<Initializer> {
    let node = holder.child("simpleValue")?;
    let text = node.attribute("value").filter(|text| !text.trim_end().ends_with(['\'', '"']))?;
    let quote = if wide { '"' } else { '\'' };
    let literal = Literal::parse(&format!("{quote}{text}{quote}")).ok()?;
    Some(Initializer::Value(Expr { kind: ExprKind::Literal(literal), span: node.attribute_span("value") }))
}

/// The type inside a `<type>`, `<baseType>` or `<returnType>`.
pub fn type_in(holder: Node, dialect: Dialect) -> Result<TypeSpec, Diagnostic> {
    let Some(node) = content(holder).next() else {
        return trimmed_text(holder).map_or(Err(missing(holder, "type")), |_| named_type(&holder.text()));
    };
    let base = || type_in(required_child(node, "baseType")?, dialect);
    let kind = match node.name() {
        "derived" => {
            return named_type(&node.attribute_excerpt("name").ok_or_else(|| missing(node, "name"))?);
        }
        "null" => TypeKind::Missing,
        "pointer" => TypeKind::Pointer(Box::new(base()?)),
        "struct" => TypeKind::Struct { extends: None, fields: fields(node, dialect)? },
        "array" => {
            required_child(node, "dimension")?;
            let fixed =
                node.children_named("dimension").filter(|one| one.attribute("lower").as_deref() != Some("*"));
            TypeKind::Array {
                dimensions: fixed.map(bounds).collect::<Result<_, _>>()?,
                element: Box::new(base()?),
            }
        }
        "subrangeSigned" | "subrangeUnsigned" => TypeKind::Subrange {
            base: integer_base(&base()?, node)?,
            bounds: Box::new(bounds(required_child(node, "range")?)?),
        },
        "enum" => TypeKind::Enum {
            base: node.child("baseType").map(|_| integer_base(&base()?, node)).transpose()?,
            values: content(required_child(node, "values")?).map(enum_value).collect::<Result<_, _>>()?,
        },
        name if name.starts_with("ANY") => TypeKind::Named(name.into()),
        name => match elementary(Elementary::from_name(name).ok_or_else(|| unknown(node))?) {
            TypeKind::String { wide, .. } => {
                TypeKind::String { wide, length: attribute_expression(node, "length")?.map(Box::new) }
            }
            kind => kind,
        },
    };
    Ok(TypeSpec { kind, span: node.span() })
}

fn fields(node: Node, dialect: Dialect) -> Result<Vec<Variable>, Diagnostic> {
    let mut problems = Vec::new();
    let fields = variables(node, Section::Local, dialect, &mut problems);
    problems.into_iter().next().map_or(Ok(fields), Err)
}

fn enum_value(node: Node) -> Result<EnumValue, Diagnostic> {
    Ok(EnumValue {
        name: ident(node, "name")?,
        number: attribute_expression(node, "value")?,
        comment: comment(node),
    })
}

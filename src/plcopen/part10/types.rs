//! Type declarations and variables.

use super::xsi_type;
use crate::diagnostic::Diagnostic;
use crate::plcopen::attributes::{
    comment, content, edge, flag, ident, missing, required_child, unknown, unsupported, word,
};
use crate::plcopen::text::attribute_expression;
use crate::plcopen::values::{bounds, initializer, integer_base, named_type, or_missing};
use crate::syntax::{EnumValue, Initializer, Name, Section, TypeDeclaration, TypeKind, TypeSpec, Variable};
use crate::xml::Node;

pub fn declaration(node: Node, problems: &mut Vec<Diagnostic>) -> Option<TypeDeclaration> {
    let name = ident(node, "name").map_err(|problem| problems.push(problem)).ok()?;
    let declared =
        required_child(node, "UserDefinedTypeSpec").and_then(|spec| Ok((specified(spec)?, initial(spec)?)));
    let (ty, initial) = or_missing(declared, node, problems);
    Some(TypeDeclaration { name, ty, initial, comment: comment(node) })
}

pub fn variables(list: Node, section: Section, problems: &mut Vec<Diagnostic>) -> Vec<Variable> {
    let constant = flag(list, "constant").map_err(|problem| problems.push(problem)).unwrap_or_default();
    let nodes = content(list).filter(|node| node.name() != "UsingDirective");
    nodes.filter_map(|node| Some(Variable { constant, ..variable(node, section, problems)? })).collect()
}

pub fn variable(node: Node, section: Section, problems: &mut Vec<Diagnostic>) -> Option<Variable> {
    let name =
        if matches!(node.name(), "Variable" | "Member") { ident(node, "name") } else { Err(unknown(node)) };
    let name = name.map_err(|problem| problems.push(problem)).ok()?;
    let declared = required_child(node, "Type").and_then(|ty| Ok((type_in(ty)?, initial(node)?)));
    let (ty, initial) = or_missing(declared, node, problems);
    Some(Variable {
        initial,
        address: node.child("Address").map(address),
        edge: edge(node, "edgeDetection").map_err(|problem| problems.push(problem)).unwrap_or_default(),
        comment: comment(node),
        ..Variable::new(name, section, ty)
    })
}

fn initial(owner: Node) -> Result<Option<Initializer>, Diagnostic> {
    owner.child("InitialValue").map_or(Ok(None), initializer)
}

fn address(node: Node) -> Name {
    let part = |attribute| word(node, attribute).unwrap_or_default();
    let text = match word(node, "address").filter(|_| flag(node, "notYetFixed") != Ok(true)) {
        Some(whole) if whole.as_str().starts_with('%') => whole.to_string(),
        Some(number) => format!("%{}{}{number}", part("location"), part("size")),
        None => format!("%{}*", part("location")),
    };
    text.to_ascii_uppercase().into()
}

/// The type that a `TypeRef` names or defines.
pub fn type_in(holder: Node) -> Result<TypeSpec, Diagnostic> {
    match content(holder).next() {
        None => named_type(&holder.text()),
        Some(node) if node.name() == "TypeName" => named_type(&node.text()),
        Some(node) if node.name() == "InstantlyDefinedType" => specified(node),
        Some(node) => Err(unknown(node)),
    }
}

fn specified(node: Node) -> Result<TypeSpec, Diagnostic> {
    let base = || type_in(required_child(node, "BaseType")?);
    let kind = match xsi_type(node).as_str() {
        "DirectlyDerivedTypeSpec" => return base(),
        "ReferenceTypeSpec" => TypeKind::Pointer(Box::new(type_in(required_child(node, "ReferenceTo")?)?)),
        "SubrangeTypeSpec" => TypeKind::Subrange {
            base: integer_base(&base()?, node)?,
            bounds: Box::new(bounds(required_child(node, "Range")?)?),
        },
        "ArrayTypeSpec" => {
            required_child(node, "DimensionSpec")?;
            let mut specs: Vec<Node> = node.children_named("DimensionSpec").collect();
            specs.sort_by_key(|spec| {
                spec.attribute("dimensionNumber").and_then(|text| text.parse::<u32>().ok())
            });
            let ranges = specs.into_iter().filter_map(|spec| spec.child("IndexRange"));
            TypeKind::Array {
                dimensions: ranges.map(bounds).collect::<Result<_, _>>()?,
                element: Box::new(base()?),
            }
        }
        "EnumTypeSpec" | "EnumTypeWithNamedValueSpec" => TypeKind::Enum {
            base: node.child("BaseType").map(|_| integer_base(&base()?, node)).transpose()?,
            values: node.children_named("Enumerator").map(enum_value).collect::<Result<_, _>>()?,
        },
        "StructTypeSpec" => {
            let mut problems = Vec::new();
            let fields = variables(node, Section::Local, &mut problems);
            match problems.into_iter().next() {
                Some(problem) => return Err(problem),
                None if flag(node, "overlap")? => TypeKind::Union(fields),
                None => TypeKind::Struct { extends: None, fields },
            }
        }
        "" => return Err(missing(node, "xsi:type")),
        other => return Err(unsupported(node, format!("`{other}` is not a known kind of type"))),
    };
    Ok(TypeSpec { kind, span: node.span() })
}

fn enum_value(node: Node) -> Result<EnumValue, Diagnostic> {
    Ok(EnumValue {
        name: ident(node, "name")?,
        number: attribute_expression(node, "value")?,
        comment: comment(node),
    })
}

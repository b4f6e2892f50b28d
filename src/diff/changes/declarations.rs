//! A variable's declaration as text, with its types and constants worked out.

use itertools::Itertools;

use crate::iec::{Elementary, Scalar};
use crate::project::{Declared, Initial, PouId, Project, Type};
use crate::syntax::{Edge, Section, Variable};

/// Structures can nest to an exponential size. Beyond this many bytes, the rest is left out.
const LONGEST: usize = 20_000;

/// `scope` is `None` for a global.
pub fn spelt(project: &Project, scope: Option<PouId>, variable: &Variable) -> String {
    let section = match variable.section {
        Section::Input => "VAR_INPUT",
        Section::Output => "VAR_OUTPUT",
        Section::InOut => "VAR_IN_OUT",
        Section::Local => "VAR",
        Section::Temp => "VAR_TEMP",
        Section::Static => "VAR_STAT",
        Section::External => "VAR_EXTERNAL",
        Section::Global => "VAR_GLOBAL",
    };
    let constant = if variable.constant { " CONSTANT" } else { "" };
    let address = variable.address.as_ref().map_or(String::new(), |address| format!(" AT {address}"));
    let mut text = format!("{section}{constant} {}{address} : ", variable.name);
    declared(project, &project.declared(scope, variable), &mut text);
    text + variable.edge.map_or("", |edge| if edge == Edge::Rising { " R_EDGE" } else { " F_EDGE" })
}

fn declared(project: &Project, it: &Declared, text: &mut String) {
    match &it.ty {
        _ if text.len() > LONGEST => return,
        Type::Scalar(Scalar::Enum(members)) => {
            let mut members = members.values.iter().map(|(name, number)| format!("{name} := {number}"));
            *text += &format!("({})", members.join(", "));
        }
        Type::Array(array) => {
            let mut bounds = array.dimensions.iter().map(|(low, high)| format!("{low}..{high}"));
            *text += &format!("ARRAY[{}] OF ", bounds.join(", "));
            declared(project, &array.element, text);
        }
        Type::Struct(structure) => {
            *text += "STRUCT ";
            for field in &structure.fields {
                *text += &format!("{} : ", field.name);
                declared(project, &field.declared, text);
                *text += "; ";
            }
            *text += "END_STRUCT";
        }
        ty => *text += &project.type_name(ty),
    }
    let is_default = matches!((&it.ty, &it.initial), (Type::Scalar(ty), Initial::Value(value)) if *value == ty.default_value());
    if !is_default && it.initial != Initial::Unstated {
        *text += &format!(" := {}", initial(&it.initial, &it.ty));
    }
}

fn initial(value: &Initial, ty: &Type) -> String {
    match (value, ty) {
        (Initial::Value(value), Type::Scalar(ty)) => ty.format(value),
        (Initial::Value(value), _) => Scalar::from(Elementary::Lreal).format(value),
        (Initial::Elements(runs), _) => {
            let element = if let Type::Array(array) = ty { &array.element.ty } else { ty };
            let starts = [0].into_iter().chain(runs.iter().map(|run| run.0));
            let mut runs =
                runs.iter().zip(starts).map(|((end, value), start)| match end.saturating_sub(start) {
                    1 => initial(value, element),
                    count => format!("{count}({})", initial(value, element)),
                });
            format!("[{}]", runs.join(", "))
        }
        (Initial::Fields(fields), _) => {
            format!(
                "({})",
                fields.iter().map(|(name, value)| format!("{name} := {}", initial(value, ty))).join(", ")
            )
        }
        (Initial::Unstated | Initial::Invalid(_), _) => String::new(),
    }
}

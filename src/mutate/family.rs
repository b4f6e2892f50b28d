//! The operators and blocks that are easily taken for each other.

use super::Operator;
use crate::iec::{Class, Elementary};
use crate::syntax::{BinaryOp, Name};

const FAMILIES: [(Operator, &[&str]); 14] = [
    (Operator::Arithmetic, &["ADD", "SUB", "MUL", "DIV", "MOD"]),
    (Operator::Comparison, &["GT", "GE", "LT", "LE", "EQ", "NE"]),
    (Operator::Logic, &["AND", "OR", "XOR"]),
    (Operator::Selection, &["MIN", "MAX"]),
    (Operator::Latch, &["SR", "RS"]),
    (Operator::Edge, &["R_TRIG", "F_TRIG"]),
    (Operator::Counter, &["CTU", "CTD"]),
    (Operator::Timer, &["TON", "TOF", "TP"]),
    (Operator::Timer, &["LTON", "LTOF", "LTP"]),
    (Operator::Numeric, &["SHL", "SHR"]),
    (Operator::Numeric, &["ROL", "ROR"]),
    (Operator::Numeric, &["SIN", "COS", "TAN"]),
    (Operator::Numeric, &["ASIN", "ACOS", "ATAN"]),
    (Operator::Numeric, &["SQRT", "LN", "LOG", "EXP"]),
];

/// Leaving one of these out is a slip, but putting one in for a `MOVE` is not.
const OMISSIONS: [(Operator, &str); 2] = [(Operator::Negation, "NOT"), (Operator::Numeric, "ABS")];

/// For a block, the name of its pin that does the job of another pin of its family.
const PINS: [(&str, &[&str], &str); 8] = [
    ("SR", &["S", "SET"], "S1"),
    ("SR", &["R1", "RESET1"], "R"),
    ("RS", &["S1", "SET1"], "S"),
    ("RS", &["R", "RESET"], "R1"),
    ("CTU", &["CD"], "CU"),
    ("CTU", &["LD", "LOAD"], "R"),
    ("CTD", &["CU"], "CD"),
    ("CTD", &["R", "RESET"], "LD"),
];

/// What follows `stem` in a name such as `AND2_BOOL`.
fn after<'a>(name: &'a str, stem: &str) -> Option<&'a str> {
    name.strip_prefix(stem).filter(|rest| !rest.starts_with(|c: char| c.is_ascii_alphabetic()))
}

fn plain(name: &Name) -> String {
    name.as_str().rsplit('.').next().unwrap_or_default().to_ascii_uppercase()
}

/// The others of the family of a standard function or block, with the same typed ending.
pub fn kin_of(name: &Name) -> Vec<(Operator, Name)> {
    let name = plain(name);
    let mut kin = Vec::new();
    for (operator, family) in FAMILIES {
        if let Some((own, ending)) = family.iter().find_map(|stem| Some((stem, after(&name, stem)?))) {
            kin.extend(
                family
                    .iter()
                    .filter(|&stem| stem != own)
                    .map(|stem| (operator, format!("{stem}{ending}").into())),
            );
        }
    }
    kin.extend(
        OMISSIONS.iter().filter(|(_, stem)| after(&name, stem).is_some()).map(|it| (it.0, "MOVE".into())),
    );
    if let Some((from, to)) = name.rsplit_once("TO_")
        && let Some(to) = Elementary::from_name(to).filter(|to| to.is_integral())
    {
        if Elementary::from_name(from.trim_end_matches('_')).is_some_and(|from| from.class() == Class::Real) {
            kin.push((Operator::Conversion, format!("TRUNC_{to}").into()));
        }
        kin.extend(narrower(to).map(|narrow| (Operator::Conversion, format!("{from}TO_{narrow}").into())));
    }
    kin
}

fn narrower(ty: Elementary) -> Option<Elementary> {
    use Elementary::*;
    let all = [Sint, Int, Dint, Usint, Uint, Udint, Byte, Word, Dword];
    all.into_iter().find(|other| other.class() == ty.class() && other.bits() * 2 == ty.bits())
}

/// The name that a pin has in `block`, which takes the place of another of its family.
pub fn pin_in(block: &Name, pin: &Name) -> Name {
    let block = plain(block);
    let renamed =
        PINS.iter().find(|(stem, old, _)| after(&block, stem).is_some() && old.iter().any(|old| pin.is(old)));
    renamed.map_or_else(|| pin.clone(), |&(.., new)| new.into())
}

/// Whether swapping the inputs of a standard function changes nothing.
pub fn commutes(name: &Name) -> bool {
    let name = plain(name);
    ["ADD", "MUL", "AND", "OR", "XOR", "EQ", "NE", "MIN", "MAX"]
        .iter()
        .any(|stem| after(&name, stem).is_some())
}

pub fn is_logic(name: &Name) -> bool {
    kin_of(name).iter().any(|&(operator, _)| operator == Operator::Logic)
}

/// The others of an operator's family.
pub fn kin_of_operator(operator: BinaryOp) -> impl Iterator<Item = (Operator, BinaryOp)> {
    use BinaryOp::*;
    let (kind, family): (_, &[BinaryOp]) = match operator {
        Add | Sub | Mul | Div | Mod | Pow => (Operator::Arithmetic, &[Add, Sub, Mul, Div, Mod]),
        Gt | Ge | Lt | Le | Eq | Ne => (Operator::Comparison, &[Gt, Ge, Lt, Le, Eq, Ne]),
        And | Or | Xor => (Operator::Logic, &[And, Or, Xor]),
        AndThen | OrElse => (Operator::Logic, &[AndThen, OrElse]),
    };
    family.iter().filter(move |&&other| other != operator).map(move |&other| (kind, other))
}

//! The names of the standard's functions, with vendors' typed spellings, and the pins of each.

use crate::iec::Elementary;
use crate::ir::text::TextFunction;
use crate::ir::{Binary, Math};
use crate::syntax::BinaryOp;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Function {
    pub operation: Operation,
    /// The type of its values, where its name tells: `SEL_REAL`, `INT_TO_REAL`.
    pub ty: Option<Elementary>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Operator(BinaryOp),
    Not,
    Neg,
    Abs,
    Move,
    Math(Math),
    Atan2,
    Shift(Binary),
    Sel,
    Mux,
    Max,
    Min,
    Limit,
    Text(TextFunction),
    Convert(Elementary),
    Trunc(Option<Elementary>),
    FromBcd(Elementary),
    ToBcd(Option<Elementary>),
    IsValid,
    IsValidBcd,
    ConcatDateTod(Elementary),
    /// CODESYS's `TIME()` and `LTIME()`.
    Clock(Elementary),
}

const OPERATIONS: &[(&str, Operation)] = {
    use Operation::*;
    &[
        ("ADD", Operator(BinaryOp::Add)),
        ("SUB", Operator(BinaryOp::Sub)),
        ("MUL", Operator(BinaryOp::Mul)),
        ("MULTIME", Operator(BinaryOp::Mul)),
        ("DIV", Operator(BinaryOp::Div)),
        ("DIVTIME", Operator(BinaryOp::Div)),
        ("MOD", Operator(BinaryOp::Mod)),
        ("EXPT", Operator(BinaryOp::Pow)),
        ("AND", Operator(BinaryOp::And)),
        ("OR", Operator(BinaryOp::Or)),
        ("XOR", Operator(BinaryOp::Xor)),
        ("GT", Operator(BinaryOp::Gt)),
        ("GE", Operator(BinaryOp::Ge)),
        ("EQ", Operator(BinaryOp::Eq)),
        ("LE", Operator(BinaryOp::Le)),
        ("LT", Operator(BinaryOp::Lt)),
        ("NE", Operator(BinaryOp::Ne)),
        ("NOT", Not),
        ("NEG", Neg),
        ("ABS", Abs),
        ("MOVE", Move),
        ("SQRT", Math(crate::ir::Math::Sqrt)),
        ("LN", Math(crate::ir::Math::Ln)),
        ("LOG", Math(crate::ir::Math::Log)),
        ("EXP", Math(crate::ir::Math::Exp)),
        ("SIN", Math(crate::ir::Math::Sin)),
        ("COS", Math(crate::ir::Math::Cos)),
        ("TAN", Math(crate::ir::Math::Tan)),
        ("ASIN", Math(crate::ir::Math::Asin)),
        ("ACOS", Math(crate::ir::Math::Acos)),
        ("ATAN", Math(crate::ir::Math::Atan)),
        ("ATAN2", Atan2),
        ("SHL", Shift(Binary::Shl)),
        ("SHR", Shift(Binary::Shr)),
        ("ROL", Shift(Binary::Rol)),
        ("ROR", Shift(Binary::Ror)),
        ("SEL", Sel),
        ("MUX", Mux),
        ("MAX", Max),
        ("MIN", Min),
        ("LIMIT", Limit),
        ("LEN", Text(TextFunction::Len)),
        ("LEFT", Text(TextFunction::Left)),
        ("RIGHT", Text(TextFunction::Right)),
        ("MID", Text(TextFunction::Mid)),
        ("CONCAT", Text(TextFunction::Concat)),
        ("INSERT", Text(TextFunction::Insert)),
        ("DELETE", Text(TextFunction::Delete)),
        ("REPLACE", Text(TextFunction::Replace)),
        ("FIND", Text(TextFunction::Find)),
        ("TRUNC", Trunc(None)),
        ("TO_BCD", ToBcd(None)),
        ("IS_VALID", IsValid),
        ("IS_VALID_BCD", IsValidBcd),
        ("CONCAT_DATE_TOD", ConcatDateTod(Elementary::Dt)),
        ("CONCAT_DATE_LTOD", ConcatDateTod(Elementary::Ldt)),
        ("TIME", Clock(Elementary::Time)),
        ("LTIME", Clock(Elementary::Ltime)),
    ]
};

fn operation_named(name: &str) -> Option<Operation> {
    OPERATIONS.iter().find(|(known, _)| *known == name).map(|&(_, operation)| operation)
}

impl Function {
    /// In any letter case, and with any library's name before it.
    pub fn named(name: &str) -> Option<Self> {
        Self::in_standard(name).or_else(|| Self::typed(&name.rsplit('.').next()?.to_ascii_uppercase()))
    }

    /// The same without the typed spellings, which give way to a function that the project defines.
    pub fn in_standard(name: &str) -> Option<Self> {
        let name = name.rsplit('.').next()?.to_ascii_uppercase();
        operation_named(&name)
            .map(|operation| Self { operation, ty: None })
            .or_else(|| Self::conversion(&name))
    }

    /// `INT_TO_REAL`, `TO_INT`, `WORD_BCD_TO_INT`, `INT_TO_BCD_WORD`, `REAL_TRUNC_INT` and their kin.
    fn conversion(name: &str) -> Option<Self> {
        let padded = format!("_{name}");
        let ty = |name: &str| Elementary::from_name(name);
        let (from, operation) = if let Some((from, to)) = padded.split_once("_TO_") {
            match (from.strip_suffix("_BCD"), to.strip_prefix("BCD")) {
                (Some(from), _) => (from, Operation::FromBcd(ty(to)?)),
                (None, Some("")) => (from, Operation::ToBcd(None)),
                (None, Some(to)) => (from, Operation::ToBcd(Some(ty(to.strip_prefix('_')?)?))),
                (None, None) => (from, Operation::Convert(ty(to)?)),
            }
        } else {
            let (from, to) = padded.split_once("_TRUNC_")?;
            (from, Operation::Trunc(Some(ty(to)?)))
        };
        let ty = match from.strip_prefix('_') {
            None | Some("ANY") => None,
            Some(from) => Some(ty(from)?),
        };
        Some(Self { operation, ty })
    }

    /// `SEL_REAL`, `AND2_BOOL`, `ADD_TOD_TIME`.
    fn typed(name: &str) -> Option<Self> {
        let mut parts = name.split('_');
        let stem = parts.next()?;
        let types = parts.map(Elementary::from_name).collect::<Option<Vec<_>>>()?;
        let counted = || {
            operation_named(stem.trim_end_matches(|c: char| c.is_ascii_digit()))
                .filter(|it| it.is_extensible())
        };
        let operation = operation_named(stem).or_else(counted).filter(|_| matches!(types.len(), 1 | 2))?;
        let mixes_types = match operation {
            Operation::Operator(BinaryOp::Pow) => true,
            Operation::Operator(BinaryOp::Mul | BinaryOp::Div) => {
                types[0].class() == crate::iec::Class::Duration
            }
            // These are other functions of the standard or of vendors, such as `CONCAT_DATE`.
            Operation::Text(_) | Operation::Clock(_) if types[0].class() != crate::iec::Class::Text => {
                return None;
            }
            _ => types.len() == 2,
        };
        Some(Self { operation, ty: Some(types[0]).filter(|_| !mixes_types) })
    }
}

/// As the standard spells it.
impl std::fmt::Display for Function {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let from = self.ty.map_or(String::new(), |ty| format!("{ty}_"));
        match self.operation {
            Operation::Convert(to) => write!(f, "{from}TO_{to}"),
            Operation::Trunc(Some(to)) => write!(f, "{from}TRUNC_{to}"),
            Operation::FromBcd(to) => write!(f, "{from}BCD_TO_{to}"),
            Operation::ToBcd(Some(to)) => write!(f, "{from}TO_BCD_{to}"),
            operation => f.write_str(OPERATIONS.iter().find(|it| it.1 == operation).map_or("", |it| it.0)),
        }
    }
}

impl Operation {
    /// Whether it takes any number of values after its first pins.
    pub fn is_extensible(self) -> bool {
        match self {
            Self::Operator(operator) => !matches!(
                operator,
                BinaryOp::Sub | BinaryOp::Div | BinaryOp::Mod | BinaryOp::Pow | BinaryOp::Ne
            ),
            Self::Mux | Self::Max | Self::Min | Self::Text(TextFunction::Concat) => true,
            _ => false,
        }
    }

    /// The pins that every call has.
    pub fn pins(self) -> &'static [&'static str] {
        use TextFunction::*;
        match self {
            Self::Operator(_)
            | Self::Max
            | Self::Min
            | Self::ConcatDateTod(_)
            | Self::Text(Concat | Find) => &["IN1", "IN2"],
            Self::Atan2 => &["Y", "X"],
            Self::Shift(_) => &["IN", "N"],
            Self::Sel => &["G", "IN0", "IN1"],
            Self::Mux => &["K", "IN0", "IN1"],
            Self::Limit => &["MN", "IN", "MX"],
            Self::Text(Left | Right) => &["IN", "L"],
            Self::Text(Mid | Delete) => &["IN", "L", "P"],
            Self::Text(Insert) => &["IN1", "IN2", "P"],
            Self::Text(Replace) => &["IN1", "IN2", "L", "P"],
            Self::Clock(_) => &[],
            _ => &["IN"],
        }
    }

    /// The position of the pin with this name. CODESYS's names for the pins of string functions count too.
    pub fn position_of(self, pin: &str) -> Option<usize> {
        let pin = pin.to_ascii_uppercase();
        let pin = match (self, pin.as_str()) {
            (Self::Text(_), "STR") => "IN",
            (Self::Text(_), "STR1") => "IN1",
            (Self::Text(_), "STR2") => "IN2",
            (Self::Text(_), "SIZE" | "LEN") => "L",
            (Self::Text(_), "POS") => "P",
            (_, pin) => pin,
        };
        self.pins().iter().position(|known| *known == pin).or_else(|| {
            let number: u8 = pin.strip_prefix("IN").filter(|_| self.is_extensible())?.parse().ok()?;
            if self == Self::Mux { Some(usize::from(number) + 1) } else { usize::from(number).checked_sub(1) }
        })
    }

    /// Whether the pin at a position takes a value of the function's own type, unlike a selector or a count.
    pub fn takes_value_at(self, position: usize) -> bool {
        match self {
            Self::Sel | Self::Mux => position > 0,
            _ => !matches!(self.pins().get(position), Some(&("N" | "L" | "P"))),
        }
    }
}

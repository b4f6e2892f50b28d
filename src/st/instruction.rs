//! Instruction List. Line breaks matter only where an operand is optional, since some exports lose them.

use super::lexer::{Kind, is_one_of};
use super::parser::{Parsed, Parser};
use crate::syntax::{BinaryOp, Call, Expr, ExprKind, Ident, Instruction, InstructionKind, When};

/// The inputs of the standard function blocks that are operators too.
const DRIVEN_PINS: &[&str] = &["S1", "R1", "CLK", "CU", "CD", "PV", "IN", "PT"];

/// No ST statement starts with one of these and an operand.
const FIRST_OPERATORS: &[&str] = &["LD", "LDN", "ST", "STN", "CAL", "CALC", "CALCN", "JMPC", "JMPCN"];

fn binary_operator(word: &str) -> Option<(BinaryOp, bool)> {
    let operator = match word {
        "AND" | "ANDN" | "&" | "&N" => BinaryOp::And,
        "OR" | "ORN" => BinaryOp::Or,
        "XOR" | "XORN" => BinaryOp::Xor,
        "ADD" => BinaryOp::Add,
        "SUB" => BinaryOp::Sub,
        "MUL" => BinaryOp::Mul,
        "DIV" => BinaryOp::Div,
        "MOD" => BinaryOp::Mod,
        "GT" => BinaryOp::Gt,
        "GE" => BinaryOp::Ge,
        "EQ" => BinaryOp::Eq,
        "NE" => BinaryOp::Ne,
        "LE" => BinaryOp::Le,
        "LT" => BinaryOp::Lt,
        _ => return None,
    };
    Some((operator, word.ends_with('N')))
}

/// What the rest of `JMPCN` after `JMP` says, for an operator with that stem.
fn condition_of(word: &str, stem: &str) -> Option<When> {
    match word.strip_prefix(stem)? {
        "" => Some(When::Always),
        "C" => Some(When::IfTrue),
        "CN" | "NC" => Some(When::IfFalse),
        _ => None,
    }
}

impl Parser<'_> {
    /// Whether the body that starts here is IL: a telltale operator comes before any `;` or compound statement.
    pub fn at_instructions(&self) -> bool {
        for distance in 0.. {
            let (token, next) = (self.ahead(distance), self.ahead(distance + 1));
            let word = self.text_ahead(distance);
            if matches!(token.kind, Kind::Semicolon | Kind::Structural | Kind::End)
                || is_one_of(word, &["IF", "CASE", "FOR", "WHILE", "REPEAT"])
            {
                break;
            }
            let starts_line = distance == 0 || self.ahead(distance - 1).line < token.line;
            if (starts_line || self.kind_ahead(distance - 1) == Kind::Colon)
                && is_one_of(word, FIRST_OPERATORS)
                && matches!(
                    next.kind,
                    Kind::Word | Kind::Literal | Kind::Qualified | Kind::Address | Kind::Minus
                )
                && self.kind_ahead(distance + 2) != Kind::Equal
            {
                return true;
            }
        }
        false
    }

    pub fn instructions(&mut self) -> Parsed<Vec<Instruction>> {
        let mut instructions = Vec::new();
        loop {
            self.skip_semicolons();
            if self.at_boundary() || self.at(Kind::Close) {
                return Ok(instructions);
            }
            let (start, line) = (self.span(), self.line());
            let kind = self.instruction()?;
            instructions.push(Instruction { kind, span: self.span_from(start), line });
        }
    }

    fn instruction(&mut self) -> Parsed<InstructionKind> {
        if !matches!(self.kind(), Kind::Word | Kind::Reserved | Kind::Ampersand) {
            return Err(self.unexpected("an instruction"));
        }
        let mut name = if self.at(Kind::Word) { self.dotted_ident("a name")? } else { self.take_ident() };
        if self.eat(Kind::Colon) {
            return Ok(InstructionKind::Label(name));
        }
        if name.name.is("&") && self.previous().end == self.ahead(0).start && self.eat_word("N") {
            name.name = "&N".into();
        }
        let word = name.name.as_str().to_ascii_uppercase();
        if let Some(when) = condition_of(&word, "JMP") {
            return Ok(InstructionKind::Jump { when, label: self.ident("a label")? });
        }
        if let Some(when) = condition_of(&word, "RET") {
            return Ok(InstructionKind::Return { when });
        }
        if let Some(when) = condition_of(&word, "CAL") {
            let callee = self.operand()?;
            let arguments = if self.at(Kind::Open) { self.nested(Self::arguments)? } else { Vec::new() };
            return Ok(InstructionKind::Call { when, call: Call { callee, arguments } });
        }
        if self.at(Kind::Open) && matches!(self.kind_ahead(2), Kind::Assign | Kind::Arrow) {
            return self.formal_function(name);
        }
        if let Some((operator, negated)) = binary_operator(&word) {
            return self.operation(name, operator, negated);
        }
        Ok(match word.as_str() {
            "LD" | "LDN" => InstructionKind::Load { operand: self.il_operand()?, negated: word == "LDN" },
            "ST" | "STN" => InstructionKind::Store { target: self.il_operand()?, negated: word == "STN" },
            "S" => InstructionKind::Set(self.il_operand()?),
            "R" => InstructionKind::Reset(self.il_operand()?),
            "NOT" if !self.at_operand() => InstructionKind::Not,
            _ if DRIVEN_PINS.contains(&word.as_str()) => {
                InstructionKind::Drive { pin: name, instance: self.il_operand()? }
            }
            _ if self.at(Kind::Open) => self.formal_function(name)?,
            _ if self.at_operand() => InstructionKind::Function { name, operands: self.list(Self::operand)? },
            _ => InstructionKind::Function { name, operands: Vec::new() },
        })
    }

    fn at_operand(&self) -> bool {
        !self.starts_line() && !self.at_boundary() && !matches!(self.kind(), Kind::Close | Kind::Semicolon)
    }

    /// An operator at the start of the next line is not taken for the operand that this line lacks.
    fn il_operand(&mut self) -> Parsed<Expr> {
        if self.starts_line() && self.at_any(FIRST_OPERATORS) {
            return Err(self.unexpected("an operand"));
        }
        self.operand()
    }

    fn formal_function(&mut self, name: Ident) -> Parsed<InstructionKind> {
        let callee = Expr { kind: ExprKind::Name(name.name), span: name.span };
        Ok(InstructionKind::FormalFunction(Call { callee, arguments: self.nested(Self::arguments)? }))
    }

    fn operation(&mut self, name: Ident, operator: BinaryOp, negated: bool) -> Parsed<InstructionKind> {
        let opened = self.span();
        if self.eat(Kind::Open) {
            let inner = self.nested(Self::deferred_instructions)?;
            self.expect_closing(")", opened)?;
            return Ok(InstructionKind::Nested { operator, negated, inner });
        }
        let operand = self.il_operand()?;
        if negated || !self.eat(Kind::Comma) {
            return Ok(InstructionKind::Apply { operator, negated, operand });
        }
        let operands = std::iter::once(operand).chain(self.list(Self::operand)?).collect();
        let name = if name.name.is("&") { Ident::new("AND", name.span) } else { name };
        Ok(InstructionKind::Function { name, operands })
    }

    fn deferred_instructions(&mut self) -> Parsed<Vec<Instruction>> {
        let mut inner = Vec::new();
        let is_load = self.at_any(&["LD", "LDN"]) && self.ahead(1).line == self.line();
        if self.at_operand() && !is_load {
            let (line, operand) = (self.line(), self.operand()?);
            let span = operand.span;
            inner.push(Instruction { kind: InstructionKind::Load { operand, negated: false }, span, line });
        }
        inner.extend(self.instructions()?);
        Ok(inner)
    }
}

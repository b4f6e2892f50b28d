//! Expressions, with the precedence of IEC 61131-3: the unary operators bind tightest, then `**`, and
//! every binary operator groups from the left.

use super::lexer::Kind;
use super::parser::{Parsed, Parser};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::iec::{Elementary, Literal, Value};
use crate::syntax::{Argument, BinaryOp, Call, Expr, ExprKind, UnaryOp};

/// Each operator with its spelling and precedence.
const OPERATORS: [(BinaryOp, &str, u8); 18] = [
    (BinaryOp::Or, "OR", 1),
    (BinaryOp::OrElse, "OR_ELSE", 1),
    (BinaryOp::Xor, "XOR", 2),
    (BinaryOp::And, "AND", 3),
    (BinaryOp::And, "&", 3),
    (BinaryOp::AndThen, "AND_THEN", 3),
    (BinaryOp::Eq, "=", 4),
    (BinaryOp::Ne, "<>", 4),
    (BinaryOp::Lt, "<", 5),
    (BinaryOp::Le, "<=", 5),
    (BinaryOp::Gt, ">", 5),
    (BinaryOp::Ge, ">=", 5),
    (BinaryOp::Add, "+", 6),
    (BinaryOp::Sub, "-", 6),
    (BinaryOp::Mul, "*", 7),
    (BinaryOp::Div, "/", 7),
    (BinaryOp::Mod, "MOD", 7),
    (BinaryOp::Pow, "**", 8),
];

pub fn spelling_and_precedence(operator: BinaryOp) -> (&'static str, u8) {
    OPERATORS.iter().find(|row| row.0 == operator).map_or(("", 0), |row| (row.1, row.2))
}

impl Parser<'_> {
    pub fn expression(&mut self) -> Parsed<Expr> {
        self.binary(0)
    }

    /// An expression where CODESYS also allows `a := b`.
    pub fn assignable_expression(&mut self) -> Parsed<Expr> {
        self.chain(|parser| {
            let target = parser.expression()?;
            if !is_place(&target) || !parser.eat(Kind::Assign) {
                return Ok(target);
            }
            parser.sink()?;
            let value = parser.nested(Self::assignable_expression)?;
            let span = target.span.to(value.span);
            Ok(Expr { kind: ExprKind::Assign(Box::new(target), Box::new(value)), span })
        })
    }

    fn binary(&mut self, above: u8) -> Parsed<Expr> {
        self.chain(|parser| {
            let start = parser.span();
            let mut left = parser.unary()?;
            while let Some(&(operator, _, precedence)) = OPERATORS.iter().find(|row| parser.at_word(row.1))
                && precedence > above
            {
                parser.sink()?;
                parser.advance();
                let right = parser.nested(|parser| parser.binary(precedence))?;
                left = parser.expr(ExprKind::Binary(operator, Box::new(left), Box::new(right)), start);
            }
            Ok(left)
        })
    }

    fn expr(&self, kind: ExprKind, start: Span) -> Expr {
        Expr { kind, span: self.span_from(start) }
    }

    fn unary(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let operator = match self.kind() {
            Kind::Plus | Kind::Minus if self.at_signed_number() => return self.operand(),
            Kind::Plus => None,
            Kind::Minus => Some(UnaryOp::Neg),
            Kind::Reserved if self.at_word("NOT") && !self.at_formal_call() => Some(UnaryOp::Not),
            _ => return self.postfix(true),
        };
        self.advance();
        let operand = self.nested(Self::unary)?;
        Ok(match operator {
            Some(operator) => self.expr(ExprKind::Unary(operator, Box::new(operand)), start),
            None => operand,
        })
    }

    /// `NOT(IN := x)` is a call, not the negation of an assignment.
    fn at_formal_call(&self) -> bool {
        self.kind_ahead(1) == Kind::Open
            && self.kind_ahead(3) == Kind::Assign
            && super::lexer::is_one_of(self.text_ahead(2), &["IN", "IN1", "EN"])
    }

    fn at_signed_number(&self) -> bool {
        matches!(self.kind(), Kind::Plus | Kind::Minus)
            && self.text_ahead(1).starts_with(|c: char| c.is_ascii_digit())
    }

    /// A variable or a literal, as IL takes them: a bracket after it is not a call.
    pub fn operand(&mut self) -> Parsed<Expr> {
        if !self.at_signed_number() {
            return self.postfix(false);
        }
        let (start, sign) = (self.span(), self.text());
        self.advance();
        self.literal(&format!("{sign}{}", self.text()), start)
    }

    pub fn postfix(&mut self, with_calls: bool) -> Parsed<Expr> {
        self.chain(|parser| {
            let start = parser.span();
            let mut expr = parser.primary()?;
            loop {
                let suffix = parser.kind();
                let applies = match suffix {
                    Kind::Open => with_calls && is_place(&expr),
                    Kind::Dot | Kind::OpenSquare | Kind::Caret => !matches!(expr.kind, ExprKind::Literal(_)),
                    _ => false,
                };
                if !applies {
                    return Ok(expr);
                }
                parser.sink()?;
                let kind = match suffix {
                    Kind::Dot => parser.selection(expr, start)?,
                    Kind::OpenSquare => ExprKind::Index(Box::new(expr), parser.nested(Self::indices)?),
                    Kind::Open => {
                        let arguments = parser.nested(Self::arguments)?;
                        ExprKind::Call(Box::new(Call { callee: expr, arguments }))
                    }
                    _ => {
                        parser.advance();
                        ExprKind::Deref(Box::new(expr))
                    }
                };
                expr = parser.expr(kind, start);
            }
        })
    }

    fn indices(&mut self) -> Parsed<Vec<Expr>> {
        let opened = self.span();
        self.advance();
        let indices = self.list(Self::assignable_expression)?;
        self.expect_closing("]", opened)?;
        Ok(indices)
    }

    /// The dot and what follows it.
    fn selection(&mut self, of: Expr, start: Span) -> Parsed<ExprKind> {
        self.advance();
        let text = self.text();
        if matches!(self.kind(), Kind::Word | Kind::Reserved) {
            return Ok(ExprKind::Member(Box::new(of), self.take_ident()));
        }
        if let (Kind::Qualified, Some((ty, value))) = (self.kind(), text.split_once('#')) {
            self.advance();
            return Ok(ExprKind::EnumValue { ty: format!("{of}.{ty}").into(), value: value.into() });
        }
        let (bits, numbers) = match text.as_bytes() {
            [b'%', b'X' | b'x', ..] => (1, &text[2..]),
            [b'%', b'B' | b'b', ..] => (8, &text[2..]),
            [b'%', b'W' | b'w', ..] => (16, &text[2..]),
            [b'%', b'D' | b'd', ..] => (32, &text[2..]),
            [b'%', b'L' | b'l', ..] => (64, &text[2..]),
            _ => (1, text),
        };
        let number = |digits: &str| digits.parse().map_err(|_| self.unexpected("a name or a bit number"));
        // In `w.3.1` the two numbers arrive as one token.
        let (index, bit) = match numbers.split_once('.') {
            Some((index, bit)) => (number(index)?, Some(number(bit)?)),
            None => (number(numbers)?, None),
        };
        self.advance();
        let part = ExprKind::Part { of: Box::new(of), bits, index };
        let Some(index) = bit else { return Ok(part) };
        self.sink()?;
        Ok(ExprKind::Part { of: Box::new(self.expr(part, start)), bits: 1, index })
    }

    fn primary(&mut self) -> Parsed<Expr> {
        let (start, text) = (self.span(), self.text());
        let kind = match self.kind() {
            Kind::Word => ExprKind::Name(text.into()),
            Kind::Reserved
                if self.kind_ahead(1) == Kind::Open && self.at_any(&["AND", "OR", "XOR", "MOD", "NOT"]) =>
            {
                ExprKind::Name(text.into())
            }
            Kind::Literal => return self.literal(text, start),
            Kind::Qualified => match text.split_once('#') {
                Some((ty, value)) if Elementary::from_name(ty) != Some(Elementary::Bool) => {
                    ExprKind::EnumValue { ty: ty.into(), value: value.into() }
                }
                _ => return self.literal(text, start),
            },
            Kind::Address => ExprKind::Address(text.to_ascii_uppercase().into()),
            // CODESYS: a leading dot names a global that a local may hide.
            Kind::Dot if self.kind_ahead(1) == Kind::Word => {
                return Err(Diagnostic::error(
                    Code::Unsupported,
                    "a name with a leading dot is not supported",
                )
                .at(start)
                .help("name the global by its list, as in `GVL.x`"));
            }
            Kind::Open => {
                self.advance();
                let inner = self.nested(Self::assignable_expression)?;
                self.expect_closing(")", start)?;
                return Ok(inner);
            }
            _ => return Err(self.unexpected("a value")),
        };
        self.advance();
        Ok(Expr { kind, span: start })
    }

    fn literal(&mut self, text: &str, start: Span) -> Parsed<Expr> {
        self.advance();
        let span = self.span_from(start);
        match Literal::parse(text) {
            Ok(literal) => Ok(Expr { kind: ExprKind::Literal(literal), span }),
            Err(message) => Err(Diagnostic::error(Code::BadLiteral, message).at(span)),
        }
    }

    /// From the opening bracket of a call to the closing one.
    pub fn arguments(&mut self) -> Parsed<Vec<Argument>> {
        let opened = self.span();
        self.expect("(")?;
        let mut arguments = Vec::new();
        while !self.at(Kind::Close) {
            arguments.extend(self.argument()?);
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        self.expect_closing(")", opened)?;
        Ok(arguments)
    }

    fn argument(&mut self) -> Parsed<Option<Argument>> {
        // CODESYS's `__NEW` and `SIZEOF` take a type, which is kept as a name.
        if self.at_word("POINTER") && self.text_ahead(1).eq_ignore_ascii_case("TO") {
            let ty = self.type_spec()?;
            let name = Expr { kind: ExprKind::Name(ty.to_string().into()), span: ty.span };
            return Ok(Some(Argument::Positional(name)));
        }
        let negated = self.kind_ahead(2) == Kind::Arrow && self.eat_word("NOT");
        let binding = self.kind_ahead(1);
        if !matches!(self.kind(), Kind::Word | Kind::Reserved)
            || !matches!(binding, Kind::Assign | Kind::Arrow)
        {
            return Ok(Some(Argument::Positional(self.expression()?)));
        }
        let pin = self.take_ident();
        self.advance();
        Ok(match (self.kind(), binding) {
            (Kind::Comma | Kind::Close, _) => None,
            (_, Kind::Assign) => Some(Argument::Input { pin, value: self.assignable_expression()? }),
            _ => Some(Argument::Output { pin, target: self.expression()?, negated }),
        })
    }
}

/// Whether it names something, and so may be assigned to or called.
pub fn is_place(expr: &Expr) -> bool {
    use ExprKind::{Address, Deref, Index, Member, Name, Part};
    matches!(expr.kind, Name(_) | Address(_) | Member(..) | Part { .. } | Index(..) | Deref(_))
}

pub fn whole_number(expr: &Expr) -> Option<i128> {
    match expr.kind {
        ExprKind::Literal(Literal { value: Value::Int(number), .. }) => Some(number),
        _ => None,
    }
}

//! One ACTS constraint, from text to tree.
//!
//! From the loosest binding: `=>` (to the right), `||`, `&&`, `!`, comparisons, `+ -`, `* / %`, a sign.

use std::ops::Range;

use logos::Logos;

use crate::cover::{Arithmetic, Relation};
use crate::diagnostic::{Diagnostic, Span};
use crate::iec::{Literal, Value};
use crate::model::foreign::names::{Names, all_values};
use crate::model::foreign::tree::{self, Junction, Tree};
use crate::model::{Constraint, ExprKind, Type};

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"[ \t\r\n\u{a0}]+")]
enum Token {
    #[regex(r"[A-Za-z_\u{c0}-\u{1fff}\u{3040}-\u{d7ff}][A-Za-z0-9_.\u{c0}-\u{1fff}\u{3040}-\u{d7ff}]*")]
    Name,
    #[regex(r"[0-9]+(\.[0-9]+)?")]
    Number,
    #[regex(r#""[^"]*""#)]
    Text,
    #[token("=>")]
    Implies,
    #[token("||")]
    Or,
    #[token("&&")]
    And,
    #[token("!")]
    #[token("~")]
    Not,
    #[token("=", |_| Relation::Eq)]
    #[token("==", |_| Relation::Eq)]
    #[token("!=", |_| Relation::Ne)]
    #[token("<", |_| Relation::Lt)]
    #[token("<=", |_| Relation::Le)]
    #[token(">", |_| Relation::Gt)]
    #[token(">=", |_| Relation::Ge)]
    Compare(Relation),
    #[token("+", |_| Arithmetic::Add)]
    #[token("-", |_| Arithmetic::Sub)]
    #[token("*", |_| Arithmetic::Mul)]
    #[token("/", |_| Arithmetic::Div)]
    #[token("%", |_| Arithmetic::Rem)]
    Arithmetic(Arithmetic),
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    Unknown,
    End,
}

const COMPARISON: u8 = 4;
const SIGN: u8 = 7;

impl Token {
    /// How tightly it binds between two operands.
    fn binding(self) -> Option<u8> {
        Some(match self {
            Self::Implies => 1,
            Self::Or => 2,
            Self::And => 3,
            Self::Compare(_) => COMPARISON,
            Self::Arithmetic(Arithmetic::Add | Arithmetic::Sub) => 5,
            Self::Arithmetic(_) => 6,
            _ => return None,
        })
    }
}

/// `place` turns a range of `text` into a place in the file.
pub fn parse(
    text: &str,
    place: &dyn Fn(Range<usize>) -> Span,
    names: &Names,
) -> Result<Constraint, Diagnostic> {
    let mut parser = Parser { lexer: Token::lexer(text), token: Token::End, place, names };
    parser.advance();
    let tree = parser.expression(0, 0)?;
    if parser.token != Token::End {
        return Err(parser.unexpected("an operator or the end of the constraint"));
    }
    Ok(Constraint { condition: tree.into_expr() })
}

/// Whether a constraint can name a parameter that is spelt so.
pub fn is_name(text: &str) -> bool {
    names_in(text).next() == Some(text) && truth(text).is_none()
}

pub fn names_in(text: &str) -> impl Iterator<Item = &str> {
    Token::lexer(text).spanned().filter(|(token, _)| *token == Ok(Token::Name)).map(|(_, range)| &text[range])
}

struct Parser<'a> {
    lexer: logos::Lexer<'a, Token>,
    token: Token,
    place: &'a dyn Fn(Range<usize>) -> Span,
    names: &'a Names<'a>,
}

impl Parser<'_> {
    fn span(&self) -> Span {
        (self.place)(self.lexer.span())
    }

    /// Gives the place of the token that it leaves.
    fn advance(&mut self) -> Span {
        let span = self.span();
        self.token = self.lexer.next().map_or(Token::End, |token| token.unwrap_or(Token::Unknown));
        span
    }

    fn unexpected(&self, expected: &str) -> Diagnostic {
        tree::unexpected(self.lexer.slice(), self.span(), expected).help(
            "a constraint is one line such as `Mode = \"Fast\" => Speed > 10`, with `&&`, `||`, `!` and `!=`",
        )
    }

    /// Takes the operators that bind at least as tightly as `loosest`.
    fn expression(&mut self, loosest: u8, nesting: usize) -> Result<Tree, Diagnostic> {
        let nesting = tree::deeper(nesting, self.span())?;
        let mut left = self.operand(nesting)?;
        while let Some(binding) = self.token.binding().filter(|&binding| binding >= loosest) {
            let operator = self.token;
            self.advance();
            let right = self.expression(binding + u8::from(operator != Token::Implies), nesting)?;
            left = self.combine(left, operator, right)?;
        }
        Ok(left)
    }

    fn operand(&mut self, nesting: usize) -> Result<Tree, Diagnostic> {
        let prefix = self.token;
        let loosest = match prefix {
            Token::Open => 0,
            Token::Not => COMPARISON,
            Token::Arithmetic(Arithmetic::Sub) => SIGN,
            _ => return self.leaf(),
        };
        let start = self.advance();
        let inner = self.expression(loosest, nesting)?;
        self.enclose(prefix, start, inner)
    }

    fn enclose(&mut self, prefix: Token, start: Span, mut inner: Tree) -> Result<Tree, Diagnostic> {
        let span = start.to(inner.span);
        match (prefix, &mut inner.kind) {
            (Token::Open, _) if self.token != Token::Close => return Err(self.unexpected("`)`")),
            (Token::Open, _) => inner.span = start.to(self.advance()),
            (Token::Not, _) => return Tree::over([inner], span, |[inner]| ExprKind::Not(inner.into())),
            (_, ExprKind::Literal(Literal { value: Value::Int(number), .. })) => {
                return Ok(Tree::literal(Value::Int(-*number), span));
            }
            (_, ExprKind::Literal(Literal { value: Value::Real(number), .. })) => {
                return Ok(Tree::literal(Value::Real(-*number), span));
            }
            _ => return Tree::over([inner], span, |[inner]| ExprKind::Negate(inner.into())),
        }
        Ok(inner)
    }

    fn leaf(&mut self) -> Result<Tree, Diagnostic> {
        let text = self.lexer.slice();
        let value = match self.token {
            Token::Name => match truth(text) {
                Some(truth) => Some(Value::Bool(truth)),
                None => return Ok(Tree::flat(ExprKind::Name(text.to_owned()), self.advance())),
            },
            Token::Number => tree::number(text),
            Token::Text => Some(Value::Text(text.trim_matches('"').to_owned())),
            _ => None,
        };
        let value = value.ok_or_else(|| self.unexpected("a parameter or a value"))?;
        Ok(Tree::literal(value, self.advance()))
    }

    fn combine(&self, mut left: Tree, operator: Token, mut right: Tree) -> Result<Tree, Diagnostic> {
        let span = left.span.to(right.span);
        match operator {
            Token::And => left.join(Junction::And, right),
            Token::Or => left.join(Junction::Or, right),
            Token::Compare(_) if matches!(self.token, Token::Compare(_)) => {
                Err(self.unexpected("`&&` or `||` between two comparisons"))
            }
            Token::Compare(relation) => {
                self.adapt(&left.kind, &mut right.kind);
                self.adapt(&right.kind, &mut left.kind);
                Tree::over([left, right], span, |[a, b]| ExprKind::Compare(relation, a.into(), b.into()))
            }
            Token::Arithmetic(operator) => {
                Tree::over([left, right], span, |[a, b]| ExprKind::Arithmetic(operator, a.into(), b.into()))
            }
            _ => Tree::over([left, right], span, |[a, b]| ExprKind::Implies(a.into(), b.into())),
        }
    }

    /// Files are loose about quotes: `Open = "true"` for a Boolean, `Gear = 1` for the enum `1, 2, R`.
    fn adapt(&self, subject: &ExprKind, other: &mut ExprKind) {
        let (ExprKind::Name(name), ExprKind::Literal(Literal { value, .. })) = (subject, other) else {
            return;
        };
        let Some(parameter) = self.names.find(name) else { return };
        let texts = || all_values(parameter).map(|entry| entry.text.as_str());
        let spelt = |text: &str| Value::Text(text.to_owned());
        let adapted = match (&parameter.ty, &*value) {
            (Type::Boolean, Value::Text(text)) => truth(text).map(Value::Bool),
            (Type::Enum, Value::Bool(wanted)) => texts().find(|text| truth(text) == Some(*wanted)).map(spelt),
            (Type::Enum, Value::Int(_) | Value::Real(_)) if texts().any(|t| tree::number(t).is_none()) => {
                texts().find(|text| tree::number(text).as_ref() == Some(value)).map(spelt)
            }
            _ => None,
        };
        if let Some(adapted) = adapted {
            *value = adapted;
        }
    }
}

fn truth(text: &str) -> Option<bool> {
    [("true", true), ("false", false)]
        .into_iter()
        .find_map(|(word, truth)| text.eq_ignore_ascii_case(word).then_some(truth))
}

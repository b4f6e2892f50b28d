//! PICT's constraints, from text to trees. Each ends with `;`. `NOT` binds tighter than `AND`, and that
//! tighter than `OR`.

use logos::Logos;

use crate::cover::Relation;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::iec::{Literal, Value};
use crate::model::foreign::Problems;
use crate::model::foreign::names::{Names, all_values};
use crate::model::foreign::piece::Piece;
use crate::model::foreign::tree::{self, Junction, Tree};
use crate::model::{Constraint, Entry, Expr, ExprKind, Parameter};

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"[\x00-\x20\u{a0}]+")]
#[logos(skip(r"#[^\r\n]*", allow_greedy = true))]
enum Token {
    #[token("if", ignore(case))]
    If,
    #[token("then", ignore(case))]
    Then,
    #[token("else", ignore(case))]
    Else,
    #[token("and", ignore(case))]
    And,
    #[token("or", ignore(case))]
    Or,
    #[token("not", ignore(case))]
    Not,
    #[token("in", ignore(case))]
    In,
    #[token("like", ignore(case))]
    Like,
    #[regex(r"(?i:is(negative|positive))[ \t\r\n]*\([^);]*\)")]
    Validity,
    #[regex(r"\[([^\]\\\r\n]|\\[^\r\n])*\]")]
    Name,
    #[regex(r#""([^"\\\r\n]|\\[^\r\n])*""#)]
    Text,
    #[regex(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")]
    Number,
    #[token("=", |_| Relation::Eq)]
    #[token("<>", |_| Relation::Ne)]
    #[token("<", |_| Relation::Lt)]
    #[token("<=", |_| Relation::Le)]
    #[token(">", |_| Relation::Gt)]
    #[token(">=", |_| Relation::Ge)]
    Compare(Relation),
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[token("{")]
    OpenSet,
    #[token("}")]
    CloseSet,
    #[token(",")]
    Comma,
    #[token(";")]
    Semicolon,
    Unknown,
    End,
}

/// After an error, goes on with the next constraint.
pub fn parse(text: Piece, names: &Names, problems: &mut Problems) -> Vec<Constraint> {
    let mut parser = Parser { lexer: Token::lexer(text.text), token: Token::End, text, names };
    parser.advance();
    let mut constraints = Vec::new();
    while parser.token != Token::End {
        constraints.extend(problems.keep(parser.constraint()));
        while !matches!(parser.token, Token::Semicolon | Token::End) {
            parser.advance();
        }
        parser.advance();
    }
    constraints
}

struct Parser<'a> {
    lexer: logos::Lexer<'a, Token>,
    token: Token,
    text: Piece<'a>,
    names: &'a Names<'a>,
}

impl Parser<'_> {
    fn span(&self) -> Span {
        self.text.span_of(self.lexer.span())
    }

    /// Gives the place of the token that it leaves.
    fn advance(&mut self) -> Span {
        let span = self.span();
        self.token = self.lexer.next().map_or(Token::End, |token| token.unwrap_or(Token::Unknown));
        span
    }

    fn take(&mut self, token: Token) -> Option<Span> {
        (self.token == token).then(|| self.advance())
    }

    fn expect(&mut self, token: Token, expected: &str) -> Result<Span, Diagnostic> {
        self.take(token).ok_or_else(|| self.unexpected(expected))
    }

    fn unexpected(&self, expected: &str) -> Diagnostic {
        let start = self.lexer.span().start;
        let rest = self.text.text.get(start..).unwrap_or_default();
        let word = rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len());
        let found = if word > 0 { &rest[..word] } else { self.lexer.slice() };
        tree::unexpected(found, self.text.span_of(start..start + found.len()), expected).help(
            "constraints come last, and read `IF [Mode] = \"Fast\" THEN [Speed] > 10;` or `[A] <> [B];`",
        )
    }

    /// Stops at the constraint's `;`.
    fn constraint(&mut self) -> Result<Constraint, Diagnostic> {
        let tree = match self.take(Token::If) {
            None => self.predicate(0)?,
            Some(start) => {
                let condition = self.predicate(0)?;
                self.expect(Token::Then, "`THEN`")?;
                let then = self.predicate(0)?;
                if self.take(Token::Else).is_some() {
                    let otherwise = self.predicate(0)?;
                    let span = start.to(otherwise.span);
                    Tree::over([condition, then, otherwise], span, |parts| ExprKind::IfElse(parts.into()))?
                } else {
                    let span = start.to(then.span);
                    Tree::over([condition, then], span, |[a, b]| ExprKind::Implies(a.into(), b.into()))?
                }
            }
        };
        if self.token != Token::Semicolon {
            return Err(self.unexpected("`;`").secondary(tree.span, "after this constraint"));
        }
        Ok(Constraint { condition: tree.into_expr() })
    }

    fn predicate(&mut self, nesting: usize) -> Result<Tree, Diagnostic> {
        let mut tree = self.conjunction(nesting)?;
        while self.take(Token::Or).is_some() {
            tree = tree.join(Junction::Or, self.conjunction(nesting)?)?;
        }
        Ok(tree)
    }

    fn conjunction(&mut self, nesting: usize) -> Result<Tree, Diagnostic> {
        let mut tree = self.clause(nesting)?;
        while self.take(Token::And).is_some() {
            tree = tree.join(Junction::And, self.clause(nesting)?)?;
        }
        Ok(tree)
    }

    fn clause(&mut self, nesting: usize) -> Result<Tree, Diagnostic> {
        let nesting = tree::deeper(nesting, self.span())?;
        if let Some(start) = self.take(Token::Not) {
            negated(self.clause(nesting)?, start)
        } else if let Some(start) = self.take(Token::Open) {
            let mut inner = self.predicate(nesting)?;
            inner.span = start.to(self.expect(Token::Close, "`)`")?);
            Ok(inner)
        } else if self.token == Token::Validity {
            self.validity()
        } else {
            self.term()
        }
    }

    fn term(&mut self) -> Result<Tree, Diagnostic> {
        let start = self.span();
        let subject = Box::new(self.name()?);
        if let Token::Compare(relation) = self.token {
            self.advance();
            let span = start.to(self.span());
            let other = if self.token == Token::Name { self.name()? } else { self.value(&subject)? };
            return match (relation, self.spellings(&subject, &other)) {
                (Relation::Eq, Some(all)) => Ok(Tree::flat(ExprKind::In(subject, all), span)),
                (Relation::Ne, Some(all)) => negated(Tree::flat(ExprKind::In(subject, all), span), start),
                _ => Ok(Tree::flat(ExprKind::Compare(relation, subject, other.into()), span)),
            };
        }
        let is_negated = self.take(Token::Not).is_some();
        let tree = if self.take(Token::Like).is_some() {
            let pattern = unescaped(self.lexer.slice());
            let end = self.expect(Token::Text, "a pattern in double quotes")?;
            Tree::flat(ExprKind::Like(subject, pattern), start.to(end))
        } else {
            self.expect(Token::In, "a comparison, `IN` or `LIKE`")?;
            self.expect(Token::OpenSet, "`{`")?;
            let mut set = Vec::new();
            while set.is_empty() || self.take(Token::Comma).is_some() {
                let value = self.value(&subject)?;
                set.extend(self.spellings(&subject, &value).unwrap_or(vec![value]));
            }
            Tree::flat(ExprKind::In(subject, set), start.to(self.expect(Token::CloseSet, "`,` or `}`")?))
        };
        if is_negated { negated(tree, start) } else { Ok(tree) }
    }

    /// A name in brackets is always a parameter, never a value, so it is looked up here.
    fn name(&mut self) -> Result<Expr, Diagnostic> {
        let name = unescaped(self.lexer.slice());
        let span = self.expect(Token::Name, "a parameter in square brackets")?;
        Ok(Expr::new(ExprKind::Name(self.parameter(&name, span)?.name.clone()), span))
    }

    fn parameter(&self, name: &str, span: Span) -> Result<&Parameter, Diagnostic> {
        self.names.find(name.trim()).ok_or_else(|| {
            Diagnostic::error(Code::UnknownName, format!("the model has no parameter `{name}`"))
                .at(span)
                .help("define it above the constraints, or remove this constraint")
                .suggest(name, self.names.parameters.iter().map(|known| known.name.as_str()))
        })
    }

    fn value(&mut self, subject: &Expr) -> Result<Expr, Diagnostic> {
        let value = match self.token {
            Token::Text => Some(Value::Text(unescaped(self.lexer.slice()))),
            Token::Number => tree::number(self.lexer.slice()),
            _ => None,
        };
        let value = value.ok_or_else(|| self.unexpected("a number, or text in double quotes"))?;
        if let (Value::Text(text), Some(parameter)) = (&value, self.names.named(subject))
            && let Some(entry) = aliased(parameter, text)
        {
            let message = format!("`{text}` is an alias, which a constraint of PICT never matches");
            let help = format!("write the value's first name, `{}`", entry.text);
            return Err(Diagnostic::error(Code::BadValue, message).at(self.span()).help(help));
        }
        Ok(Expr::literal(value, self.advance()))
    }

    /// The values that a text stands for, if there are several that differ only in letter case.
    fn spellings(&self, subject: &Expr, value: &Expr) -> Option<Vec<Expr>> {
        let (ExprKind::Name(name), ExprKind::Literal(Literal { value: Value::Text(text), .. })) =
            (&subject.kind, &value.kind)
        else {
            return None;
        };
        let same = all_values(self.names.find(name)?).filter(|entry| same_letters(&entry.text, text));
        let same: Vec<Expr> = same.map(|entry| Expr::literal(entry.value.clone(), value.site)).collect();
        (same.len() > 1).then_some(same)
    }

    /// `IsNegative(Name)` and `IsPositive(Name)`; with no name, they ask about the whole row.
    fn validity(&mut self) -> Result<Tree, Diagnostic> {
        let (function, name) = self.lexer.slice().split_once('(').unwrap_or_default();
        let name = name.trim_end_matches(')').trim();
        let span = self.advance();
        let asked = match name {
            "" => self.names.parameters,
            _ => std::slice::from_ref(self.parameter(name, span)?),
        };
        let mut tests = asked.iter().filter(|parameter| !parameter.invalid.is_empty()).map(|parameter| {
            let subject = Expr::new(ExprKind::Name(parameter.name.clone()), span);
            let invalid = parameter.invalid.iter().map(|entry| Expr::literal(entry.value.clone(), span));
            Tree::flat(ExprKind::In(subject.into(), invalid.collect()), span)
        });
        let first = tests.next().unwrap_or_else(|| Tree::literal(Value::Bool(false), span));
        let any = tests.try_fold(first, |any, test| any.join(Junction::Or, test))?;
        if function.trim().eq_ignore_ascii_case("IsPositive") { negated(any, span) } else { Ok(any) }
    }
}

fn negated(inner: Tree, start: Span) -> Result<Tree, Diagnostic> {
    let span = start.to(inner.span);
    Tree::over([inner], span, |[inner]| ExprKind::Not(inner.into()))
}

/// The value that has this text as an alias, unless some value has it as its first name.
pub fn aliased<'a>(parameter: &'a Parameter, text: &str) -> Option<&'a Entry> {
    all_values(parameter)
        .find(|entry| entry.aliases.iter().any(|alias| same_letters(alias, text)))
        .filter(|_| !all_values(parameter).any(|entry| same_letters(&entry.text, text)))
}

pub fn same_letters(left: &str, right: &str) -> bool {
    left.chars().flat_map(char::to_lowercase).eq(right.chars().flat_map(char::to_lowercase))
}

/// Drops the first and last character, and the `\` before `\`, `"` and `]`.
fn unescaped(token: &str) -> String {
    let mut inner = token.chars();
    inner.next();
    inner.next_back();
    let mut inner = inner.peekable();
    let mut text = String::with_capacity(token.len());
    while let Some(c) = inner.next() {
        text.push(inner.next_if(|next| c == '\\' && matches!(next, '\\' | '"' | ']')).unwrap_or(c));
    }
    text
}

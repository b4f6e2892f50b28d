//! The cursor over tokens that every rule shares, with its messages and its bound on nesting.

use super::lexer::{Comment, Kind, Lexed, Token, is_one_of, lex};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::{Excerpt, Ident, MAX_NESTING};

pub type Parsed<T> = Result<T, Diagnostic>;

/// Words that open a declaration when a name follows them.
const OPENERS: &[&str] = &[
    "PROGRAM",
    "FUNCTION",
    "CLASS",
    "INTERFACE",
    "METHOD",
    "PROPERTY",
    "PROPERTY_GET",
    "PROPERTY_SET",
    "ACTION",
    "ACTIONS",
    "TYPE",
    "CONFIGURATION",
    "NAMESPACE",
];

pub struct Parser<'a> {
    source: &'a Excerpt,
    lexed: Lexed,
    position: usize,
    depth: usize,
    /// The depth of the deepest node of the chain that is being built.
    deepest: usize,
    /// Faults that a rule has recovered from.
    problems: Vec<Diagnostic>,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a Excerpt) -> Self {
        Self { source, lexed: lex(source.text()), position: 0, depth: 0, deepest: 0, problems: Vec::new() }
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn token_at(&self, position: usize) -> Token {
        self.lexed.tokens[position.min(self.lexed.tokens.len() - 1)]
    }

    pub fn ahead(&self, distance: usize) -> Token {
        self.token_at(self.position + distance)
    }

    pub fn previous(&self) -> Token {
        self.token_at(self.position.saturating_sub(1))
    }

    pub fn comments(&self) -> &[Comment] {
        &self.lexed.comments
    }

    pub fn kind_ahead(&self, distance: usize) -> Kind {
        self.ahead(distance).kind
    }

    pub fn kind(&self) -> Kind {
        self.kind_ahead(0)
    }

    pub fn line(&self) -> u32 {
        self.ahead(0).line
    }

    pub fn slice(&self, range: std::ops::Range<usize>) -> &'a str {
        self.source.text().get(range).unwrap_or_default()
    }

    pub fn text_ahead(&self, distance: usize) -> &'a str {
        let token = self.ahead(distance);
        self.slice(token.start..token.end)
    }

    pub fn text(&self) -> &'a str {
        self.text_ahead(0)
    }

    pub fn span(&self) -> Span {
        let token = self.ahead(0);
        self.source.span(token.start..token.end)
    }

    /// From `start` to the last token that was taken.
    pub fn span_from(&self, start: Span) -> Span {
        let last = self.previous();
        start.to(self.source.span(last.start..last.end))
    }

    pub fn starts_line(&self) -> bool {
        self.position == 0 || self.previous().line < self.line()
    }

    pub fn is_marked_external(&self) -> bool {
        self.lexed.external.binary_search(&self.position).is_ok()
    }

    pub fn advance(&mut self) {
        self.position += usize::from(!self.at(Kind::End));
    }

    pub fn at(&self, kind: Kind) -> bool {
        self.kind() == kind
    }

    pub fn at_word(&self, word: &str) -> bool {
        self.text().eq_ignore_ascii_case(word)
    }

    pub fn at_any(&self, words: &[&str]) -> bool {
        is_one_of(self.text(), words)
    }

    pub fn eat(&mut self, kind: Kind) -> bool {
        let found = self.at(kind);
        self.position += usize::from(found);
        found
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        let found = self.at_word(word);
        self.position += usize::from(found);
        found
    }

    /// Takes a keyword or a punctuation mark.
    pub fn expect(&mut self, spelling: &str) -> Parsed<()> {
        if self.eat_word(spelling) { Ok(()) } else { Err(self.unexpected(&format!("`{spelling}`"))) }
    }

    /// Takes the keyword or bracket that closes what was opened at `opened`.
    pub fn expect_closing(&mut self, spelling: &str, opened: Span) -> Parsed<()> {
        self.expect(spelling).map_err(|problem| match problem.code {
            Code::Syntax => problem.secondary(opened, "to close this"),
            _ => problem,
        })
    }

    /// A missing `;` is shown where it belongs, not on the next line.
    pub fn expect_semicolon(&mut self) -> Parsed<()> {
        if self.starts_line() && matches!(self.kind(), Kind::Word | Kind::Reserved | Kind::Structural) {
            let last = self.previous();
            let message = format!("expected `;` after `{}`", self.slice(last.start..last.end));
            return Err(Diagnostic::error(Code::Syntax, message).at(self.source.span(last.start..last.end)));
        }
        self.expect(";")
    }

    pub fn skip_semicolons(&mut self) {
        while self.eat(Kind::Semicolon) {}
    }

    pub fn skip_until(&mut self, stop: impl Fn(&Self) -> bool) {
        while !self.at(Kind::End) && !stop(self) {
            self.advance();
        }
    }

    /// Takes the token as a name, whatever it is.
    pub fn take_ident(&mut self) -> Ident {
        let ident = Ident::new(self.text(), self.span());
        self.advance();
        ident
    }

    pub fn ident(&mut self, what: &str) -> Parsed<Ident> {
        if self.at(Kind::Word) { Ok(self.take_ident()) } else { Err(self.unexpected(what)) }
    }

    /// `Library.Type`, as one name.
    pub fn dotted_ident(&mut self, what: &str) -> Parsed<Ident> {
        let first = self.ident(what)?;
        let mut name = first.name.to_string();
        while self.eat(Kind::Dot) {
            name.extend([".", self.ident(what)?.name.as_str()]);
        }
        Ok(Ident::new(name, self.span_from(first.span)))
    }

    /// One item or more, between commas.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(Kind::Comma) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Whether a declaration starts or ends here, so that no body can go on.
    pub fn at_boundary(&self) -> bool {
        match self.kind() {
            Kind::End | Kind::Structural => true,
            Kind::Word => {
                self.kind_ahead(1) == Kind::Word
                    && self.at_any(OPENERS)
                    && (self.starts_line() || self.ahead(1).line == self.line())
                    && !is_one_of(self.text_ahead(1), &["OF", "DO", "TO", "BY", "AT"])
                    && self.kind_ahead(2) != Kind::Equal
            }
            _ => false,
        }
    }

    pub fn unexpected(&self, expected: &str) -> Diagnostic {
        let text = self.text();
        let syntax = |message: &str| Diagnostic::error(Code::Syntax, message);
        let problem = match (self.kind(), text.chars().next()) {
            (Kind::Conditional, _) => {
                Diagnostic::error(Code::Unsupported, "conditional compilation is not supported")
                    .help("keep the branch that your build uses, and remove the other and the pragmas")
            }
            (Kind::Invalid, Some('(' | '/')) => syntax("this comment is never closed"),
            (Kind::Invalid, Some('{')) => syntax("this `{` is never closed"),
            (Kind::Invalid, Some('\'' | '"')) => {
                syntax("this string is not closed on its line").help("inside a string, write a quote as `$'`")
            }
            (Kind::End, _) => syntax(&format!("expected {expected}, found the end of the text")),
            (Kind::Foreign, _) => syntax(&format!("expected {expected}, found code in braces")),
            _ => {
                let shown: String = text.chars().take(40).filter(|c| !c.is_control()).collect();
                syntax(&format!("expected {expected}, found `{shown}`"))
            }
        };
        let start = self.ahead(0).start;
        problem.at(self.source.span(start..start + text.find(['\r', '\n']).unwrap_or(text.len())))
    }

    /// Runs a rule that must use up the text.
    pub fn whole<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>, more: &str) -> Parsed<T> {
        let result = rule(self)?;
        if self.at(Kind::End) { Ok(result) } else { Err(self.unexpected(more)) }
    }

    /// Notes a fault to go on after it, or gives it back when going on is of no use.
    pub fn recover(&mut self, problem: Diagnostic) -> Parsed<()> {
        const MOST_PROBLEMS: usize = 10;
        if problem.code == Code::Unsupported || self.problems.len() + 1 >= MOST_PROBLEMS {
            return Err(problem);
        }
        self.problems.push(problem);
        Ok(())
    }

    /// Runs a rule that may recover from faults, and fails with all of them if there were any.
    pub fn collect_problems<T>(
        &mut self,
        rule: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Result<T, Vec<Diagnostic>> {
        let result = rule(self);
        let mut problems = std::mem::take(&mut self.problems);
        match result {
            Ok(value) if problems.is_empty() => return Ok(value),
            Err(last) if problems.last().map(Diagnostic::span) != Some(last.span()) => problems.push(last),
            _ => {}
        }
        Err(problems)
    }

    /// Runs a rule one level further down the tree.
    pub fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        let result = self.check_depth(self.depth).and_then(|()| rule(self));
        self.depth -= 1;
        result
    }

    /// Runs a rule that builds a tree from its leaf up, such as `a + b + c`, calling [`Self::sink`].
    pub fn chain<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        let result = rule(self);
        self.deepest = self.deepest.max(outer);
        result
    }

    /// Puts what the chain has built so far under a new node.
    pub fn sink(&mut self) -> Parsed<()> {
        self.deepest += 1;
        self.check_depth(self.deepest)
    }

    fn check_depth(&self, depth: usize) -> Parsed<()> {
        if depth <= MAX_NESTING {
            return Ok(());
        }
        Err(Diagnostic::error(
            Code::LimitExceeded,
            format!("this is nested more than {MAX_NESTING} levels deep"),
        )
        .at(self.span())
        .help("split it up, with variables for the parts"))
    }
}

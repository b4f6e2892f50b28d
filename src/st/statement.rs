//! The statements of Structured Text. After a fault in a simple statement, reading goes on at the next.

use super::expression::is_place;
use super::lexer::Kind;
use super::parser::{Parsed, Parser};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::{AssignMode, Branch, CaseArm, CaseLabel, ExprKind, ForLoop, Statement, StatementKind};

const OPENERS: &[&str] = &["IF", "CASE", "FOR", "WHILE", "REPEAT"];
const CLOSERS: &[&str] =
    &["ELSIF", "ELSE", "END_IF", "END_CASE", "END_FOR", "END_WHILE", "UNTIL", "END_REPEAT"];

impl Parser<'_> {
    pub fn statements(&mut self) -> Parsed<Vec<Statement>> {
        self.statements_until(|_| false)
    }

    fn statements_until(&mut self, stop: fn(&Self) -> bool) -> Parsed<Vec<Statement>> {
        let mut statements = Vec::new();
        loop {
            self.skip_semicolons();
            if self.at_boundary() || self.at_keyword(CLOSERS) || stop(self) {
                return Ok(statements);
            }
            let (start, line, position) = (self.span(), self.line(), self.position());
            let kind = if self.at_keyword(OPENERS) {
                self.nested(Self::compound_statement)?
            } else {
                match self.simple_statement() {
                    Ok(kind) => kind,
                    Err(problem) => {
                        self.recover(problem)?;
                        self.skip_statement(position);
                        continue;
                    }
                }
            };
            statements.push(Statement { kind, span: self.span_from(start), line });
        }
    }

    fn at_keyword(&self, words: &[&str]) -> bool {
        self.at(Kind::Reserved) && self.at_any(words)
    }

    fn skip_statement(&mut self, start: usize) {
        if self.position() == start {
            self.advance();
        }
        self.skip_until(|parser| {
            parser.at(Kind::Semicolon)
                || parser.at_boundary()
                || parser.at_keyword(OPENERS)
                || parser.at_keyword(CLOSERS)
        });
    }

    fn simple_statement(&mut self) -> Parsed<StatementKind> {
        if self.eat(Kind::Foreign) {
            return Ok(StatementKind::Foreign);
        }
        if self.at(Kind::Word) && self.kind_ahead(1) == Kind::Colon {
            let label = self.take_ident();
            self.advance();
            return Ok(StatementKind::Label(label));
        }
        if self.at_any(&["__TRY", "__CATCH", "__FINALLY", "__ENDTRY"]) {
            return Err(
                Diagnostic::error(Code::Unsupported, "exception handling is not supported").at(self.span())
            );
        }
        let stands_alone = matches!(self.kind_ahead(1), Kind::Semicolon | Kind::End | Kind::Reserved);
        let kind = if stands_alone && self.eat_word("EXIT") {
            StatementKind::Exit
        } else if stands_alone && self.eat_word("CONTINUE") {
            StatementKind::Continue
        } else if stands_alone && self.eat_word("RETURN") {
            StatementKind::Return
        } else if self.kind_ahead(1) == Kind::Open && self.at_word("RETURN") {
            self.nested(Self::conditional_return)?
        } else if self.kind_ahead(1) == Kind::Word
            && self.kind_ahead(2) != Kind::Equal
            && self.eat_word("JMP")
        {
            StatementKind::Jump(self.take_ident())
        } else {
            self.assignment_or_call()?
        };
        // Editors write a body of one statement, such as an inline action, without its `;`.
        if !self.at(Kind::End) {
            self.expect_semicolon()?;
        }
        Ok(kind)
    }

    /// CODESYS's `RETURN(condition)`.
    fn conditional_return(&mut self) -> Parsed<StatementKind> {
        let line = self.line();
        let body = vec![Statement { kind: StatementKind::Return, span: self.take_ident().span, line }];
        let branches = vec![Branch { condition: self.expression()?, line, body }];
        Ok(StatementKind::If { branches, otherwise: Vec::new() })
    }

    fn assignment_or_call(&mut self) -> Parsed<StatementKind> {
        if !matches!(self.kind(), Kind::Word | Kind::Address | Kind::Open | Kind::Dot) {
            return Err(self.unexpected("a statement"));
        }
        let target = self.postfix(true)?;
        if let Some(mode) = self.assign_mode() {
            if !is_place(&target) {
                return Err(
                    Diagnostic::error(Code::Syntax, "only a variable can be assigned to").at(target.span)
                );
            }
            return Ok(StatementKind::Assign { target, mode, value: self.assignable_expression()? });
        }
        match target.kind {
            ExprKind::Call(call) => Ok(StatementKind::Call(*call)),
            _ if self.at(Kind::Semicolon) => Ok(StatementKind::Evaluate(target)),
            _ if self.at(Kind::Equal) => {
                Err(self.unexpected("`:=`").help("`=` compares; write `:=` to assign"))
            }
            ExprKind::Name(name) => Err(self
                .unexpected(&format!("`:=` or `(` after `{name}`"))
                .suggest(name.as_str(), CLOSERS.iter().copied().filter(|_| name.as_str().len() > 3))),
            _ => Err(self.unexpected("`:=` or `(`")),
        }
    }

    fn assign_mode(&mut self) -> Option<AssignMode> {
        let modes = [("S", AssignMode::Set), ("R", AssignMode::Reset), ("REF", AssignMode::Reference)];
        let mode = match (self.kind(), self.kind_ahead(1)) {
            (Kind::Assign, _) => AssignMode::Value,
            (Kind::AssignAttempt, _) => AssignMode::Reference,
            (Kind::Word, Kind::Word) if self.at_word("ACCESS") => AssignMode::Reference,
            (Kind::Word, Kind::Equal) => modes.into_iter().find(|(word, _)| self.eat_word(word))?.1,
            _ => return None,
        };
        self.advance();
        Some(mode)
    }

    fn compound_statement(&mut self) -> Parsed<StatementKind> {
        let opened = self.span();
        if self.eat_word("IF") {
            self.if_statement(opened)
        } else if self.eat_word("CASE") {
            self.case_statement(opened)
        } else if self.eat_word("FOR") {
            self.for_statement(opened)
        } else if self.eat_word("WHILE") {
            let branch = self.branch("DO")?;
            self.expect_closing("END_WHILE", opened)?;
            Ok(StatementKind::While(branch))
        } else {
            self.expect("REPEAT")?;
            let body = self.statements()?;
            self.expect_closing("UNTIL", opened)?;
            let (line, condition) = (self.line(), self.assignable_expression()?);
            self.skip_semicolons();
            self.expect_closing("END_REPEAT", opened)?;
            Ok(StatementKind::Repeat(Branch { condition, line, body }))
        }
    }

    fn branch(&mut self, keyword: &str) -> Parsed<Branch> {
        let (line, condition) = (self.line(), self.assignable_expression()?);
        self.expect(keyword)?;
        Ok(Branch { condition, line, body: self.statements()? })
    }

    fn otherwise(&mut self) -> Parsed<Vec<Statement>> {
        if !self.eat_word("ELSE") {
            return Ok(Vec::new());
        }
        self.eat(Kind::Colon);
        self.statements()
    }

    fn if_statement(&mut self, opened: Span) -> Parsed<StatementKind> {
        let mut branches = vec![self.branch("THEN")?];
        while self.eat_word("ELSIF") {
            branches.push(self.branch("THEN")?);
        }
        let otherwise = self.otherwise()?;
        self.expect_closing("END_IF", opened)?;
        Ok(StatementKind::If { branches, otherwise })
    }

    fn case_statement(&mut self, opened: Span) -> Parsed<StatementKind> {
        let selector = self.expression()?;
        self.expect("OF")?;
        self.skip_semicolons();
        let mut arms = Vec::new();
        while !self.at_boundary() && !self.at_keyword(CLOSERS) {
            let (line, labels) = (self.line(), self.list(Self::case_label)?);
            self.expect(":")?;
            arms.push(CaseArm { labels, line, body: self.statements_until(Self::at_case_labels)? });
        }
        let otherwise = self.otherwise()?;
        self.expect_closing("END_CASE", opened)?;
        Ok(StatementKind::Case { selector, arms, otherwise })
    }

    fn case_label(&mut self) -> Parsed<CaseLabel> {
        let low = self.expression()?;
        let high = if self.eat(Kind::DotDot) { Some(self.expression()?) } else { None };
        Ok(CaseLabel { low, high })
    }

    fn at_case_labels(&self) -> bool {
        use Kind::{Assign, Colon, End, Foreign, Reserved, Semicolon, Structural};
        let mut kinds = (0..).map(|distance| self.kind_ahead(distance));
        kinds.find(|kind| matches!(kind, Colon | Semicolon | Assign | Reserved | Structural | Foreign | End))
            == Some(Colon)
    }

    fn for_statement(&mut self, opened: Span) -> Parsed<StatementKind> {
        let counter = self.postfix(false)?;
        self.expect(":=")?;
        let from = self.expression()?;
        self.expect("TO")?;
        let to = self.expression()?;
        let step = if self.eat_word("BY") { Some(self.expression()?) } else { None };
        self.expect("DO")?;
        let body = self.statements()?;
        self.expect_closing("END_FOR", opened)?;
        Ok(StatementKind::For(Box::new(ForLoop { counter, from, to, step, body })))
    }
}

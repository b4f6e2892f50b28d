//! One POU: its header, variables, body and members. A fault stays on the part that holds it.

use super::lexer::Kind;
use super::parser::{Parsed, Parser};
use super::unit::Form;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Body, Ident, Language, Logic, Name, Pou, PouKind};

const KINDS: [(&str, PouKind, &str); 9] = [
    ("PROGRAM", PouKind::Program, "END_PROGRAM"),
    ("FUNCTION_BLOCK", PouKind::FunctionBlock, "END_FUNCTION_BLOCK"),
    ("FUNCTION", PouKind::Function, "END_FUNCTION"),
    ("CLASS", PouKind::FunctionBlock, "END_CLASS"),
    ("INTERFACE", PouKind::Interface, "END_INTERFACE"),
    ("METHOD", PouKind::Method, "END_METHOD"),
    ("PROPERTY", PouKind::Method, "END_PROPERTY"),
    ("PROPERTY_GET", PouKind::Method, "END_PROPERTY"),
    ("PROPERTY_SET", PouKind::Method, "END_PROPERTY"),
];

const MODIFIERS: &[&str] = &["PUBLIC", "PRIVATE", "PROTECTED", "INTERNAL", "FINAL", "ABSTRACT", "OVERRIDE"];

impl Parser<'_> {
    /// The kind of the POU that starts here, and its closing keyword.
    pub fn pou_start(&self) -> Option<(PouKind, &'static str)> {
        KINDS.iter().find(|row| self.at_word(row.0)).map(|row| (row.1, row.2))
    }

    /// The POU, or a property's accessors. It fails only if there is no name to report a fault under.
    pub fn pou(&mut self, kind: PouKind, closing: &str, form: Form) -> Parsed<Vec<Pou>> {
        let (first, opened, is_property) = (self.position(), self.span(), self.at_word("PROPERTY"));
        let mut has_code = form == Form::Complete && kind != PouKind::Interface && !self.is_marked_external();
        self.advance();
        while self.at_any(MODIFIERS) && self.kind_ahead(1) == Kind::Word && self.ahead(1).line == self.line()
        {
            has_code &= !(kind == PouKind::Method && self.at_word("ABSTRACT"));
            self.advance();
        }
        let mut pou = Pou::new(self.ident("a name")?, kind);
        if let Err(problem) = self.pou_header(&mut pou) {
            pou.problems.push(problem);
            self.skip_until(Self::at_boundary);
        }
        pou.comment = self.comment_of(first);
        let mut accessors = if is_property { self.accessors(&pou, form) } else { Vec::new() };
        self.pou_contents(&mut pou, form);
        if has_code && pou.bodies.is_empty() && !is_property {
            let (logic, span) = (Logic::Statements(Vec::new()), pou.name.span);
            pou.bodies.push(Body { name: None, language: Some(Language::St), logic, text: None, span });
        }
        if let Err(problem) = self.expect_closing(closing, opened)
            && form == Form::Complete
        {
            pou.problems.push(problem);
        }
        if accessors.is_empty() || !pou.problems.is_empty() || !pou.bodies.is_empty() {
            accessors.push(pou);
        }
        Ok(accessors)
    }

    fn pou_header(&mut self, pou: &mut Pou) -> Parsed<()> {
        if self.eat(Kind::Colon) {
            pou.result = Some(self.type_spec()?).filter(|ty| !ty.to_string().eq_ignore_ascii_case("VOID"));
        }
        while self.kind_ahead(1) == Kind::Word && self.at_any(&["EXTENDS", "IMPLEMENTS", "USING"]) {
            let extends = self.take_ident().name.is("EXTENDS");
            let names = self.list(|parser| parser.dotted_ident("a name"))?;
            if extends {
                pou.extends = names.into_iter().next();
            }
            self.eat(Kind::Semicolon);
        }
        self.eat(Kind::Semicolon);
        Ok(())
    }

    fn accessors(&mut self, property: &Pou, form: Form) -> Vec<Pou> {
        let mut accessors = Vec::new();
        while self.at_any(&["GET", "SET"]) {
            let (opened, closing) = (self.span(), if self.at_word("GET") { "END_GET" } else { "END_SET" });
            self.advance();
            let mut accessor = property.clone();
            self.pou_contents(&mut accessor, form);
            accessor.problems.extend(self.expect_closing(closing, opened).err());
            accessors.push(accessor);
        }
        accessors
    }

    fn pou_contents(&mut self, pou: &mut Pou, form: Form) {
        let has_members = pou.kind != PouKind::Method;
        loop {
            self.skip_semicolons();
            let is_global_list = self.at_word("VAR_GLOBAL") && pou.kind != PouKind::Program;
            if !is_global_list && self.variable_list(&mut pou.variables, &mut pou.problems) {
                continue;
            }
            if self.at_chart() {
                let chart = self.chart(&mut pou.actions);
                pou.bodies.push(chart);
            } else if !self.at_boundary() {
                if self.kind_ahead(1) != Kind::Assign {
                    self.eat_word("BEGIN");
                }
                let body = self.body(None);
                pou.bodies.push(body);
            } else if has_members && self.at_word("ACTION") {
                match self.action() {
                    Ok((_, action)) => pou.actions.push(action),
                    Err(problem) => pou.problems.push(problem),
                }
            } else if let Some((PouKind::Method, closing)) = self.pou_start().filter(|_| has_members) {
                let form = if pou.kind == PouKind::Interface { Form::Declarations } else { form };
                match self.pou(PouKind::Method, closing, form) {
                    Ok(methods) => pou.methods.extend(methods),
                    Err(problem) => pou.problems.push(problem),
                }
            } else if self.at(Kind::Structural) && !is_global_list && !self.at_pou_edge() {
                pou.problems.push(self.unexpected("a statement"));
                self.advance();
            } else {
                return;
            }
        }
    }

    fn at_pou_edge(&self) -> bool {
        self.at_any(&["FUNCTION_BLOCK", "END_GET", "END_SET", "END_NAMESPACE"])
            || KINDS.iter().any(|row| self.at_word(row.2))
    }

    /// ST or IL, up to the next boundary.
    pub fn body(&mut self, name: Option<Name>) -> Body {
        let start = self.span();
        let language = if self.at_instructions() { Language::Il } else { Language::St };
        let logic = self.collect_problems(|parser| {
            let logic = match language {
                Language::Il => Logic::Instructions(parser.instructions()?),
                _ => Logic::Statements(parser.statements()?),
            };
            if parser.at_boundary() { Ok(logic) } else { Err(parser.unexpected("a statement")) }
        });
        self.skip_until(Self::at_boundary);
        let logic = logic.unwrap_or_else(Logic::Unreadable);
        Body { name, language: Some(language), logic, text: None, span: self.span_from(start) }
    }

    /// `ACTION name: .. END_ACTION`, with the POU that `ACTION Pou.name` names.
    pub fn action(&mut self) -> Parsed<(Option<Ident>, Body)> {
        let opened = self.span();
        self.advance();
        let mut name = self.ident("the name of the action")?;
        let mut owner = None;
        if self.eat(Kind::Dot) {
            owner = Some(std::mem::replace(&mut name, self.ident("the name of the action")?));
        }
        self.eat(Kind::Colon);
        if self.at_chart() {
            return Err(Diagnostic::error(
                Code::Unsupported,
                "a textual chart inside an action is not supported",
            )
            .at(self.span()));
        }
        let mut body = self.body(Some(name.name));
        if let Err(problem) = self.expect_closing("END_ACTION", opened)
            && !matches!(body.logic, Logic::Unreadable(_))
        {
            body.logic = Logic::Unreadable(vec![problem]);
        }
        Ok((owner, body))
    }
}

//! Lists of variables. A declaration that cannot be read costs only itself, and its names are kept.

use super::lexer::Kind;
use super::parser::{Parsed, Parser};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Edge, Ident, Name, Section, TypeKind, TypeSpec, Variable};

const SECTIONS: [(&str, Section); 9] = [
    ("VAR", Section::Local),
    ("VAR_INPUT", Section::Input),
    ("VAR_OUTPUT", Section::Output),
    ("VAR_IN_OUT", Section::InOut),
    ("VAR_TEMP", Section::Temp),
    ("VAR_STAT", Section::Static),
    ("VAR_INST", Section::Static),
    ("VAR_EXTERNAL", Section::External),
    ("VAR_GLOBAL", Section::Global),
];

const QUALIFIERS: &[&str] =
    &["CONSTANT", "RETAIN", "NON_RETAIN", "PERSISTENT", "PUBLIC", "PRIVATE", "PROTECTED", "INTERNAL"];

impl Parser<'_> {
    /// Reads one list, from `VAR..` to `END_VAR`, if one starts here.
    pub fn variable_list(&mut self, variables: &mut Vec<Variable>, problems: &mut Vec<Diagnostic>) -> bool {
        let opened = self.span();
        if self.at_word("VAR_CONFIG") {
            let message = "the addresses and initial values in VAR_CONFIG are not applied";
            problems.push(Diagnostic::warning(Code::Unsupported, message).at(opened));
        } else if self.at_word("VAR_INST") {
            problems.push(Diagnostic::error(Code::Unsupported, "VAR_INST is not supported").at(opened));
        }
        // Access paths are for communication, and have no bearing on a scan.
        if self.eat_word("VAR_CONFIG") || self.eat_word("VAR_ACCESS") {
            self.skip_until(Self::at_boundary);
        } else if let Some((_, section)) = SECTIONS.into_iter().find(|(word, _)| self.eat_word(word)) {
            self.variable_declarations(section, variables, problems);
        } else {
            return false;
        }
        problems.extend(self.expect_closing("END_VAR", opened).err());
        self.skip_semicolons();
        true
    }

    fn variable_declarations(
        &mut self,
        section: Section,
        variables: &mut Vec<Variable>,
        problems: &mut Vec<Diagnostic>,
    ) {
        let (first, mut constant) = (variables.len(), false);
        while self.at_any(QUALIFIERS) && !matches!(self.kind_ahead(1), Kind::Colon | Kind::Comma) {
            constant |= self.at_word("CONSTANT");
            self.advance();
        }
        loop {
            self.skip_semicolons();
            if self.at_boundary() {
                break;
            }
            let start = self.position();
            if let Err(problem) = self.variable_declaration(section, variables) {
                problems.push(problem);
                self.skip_until(|parser| {
                    let at_next = parser.starts_line() && parser.kind_ahead(1) == Kind::Colon;
                    parser.position() > start
                        && (at_next || parser.at(Kind::Semicolon) || parser.at_boundary())
                });
            }
        }
        variables[first..].iter_mut().for_each(|variable| variable.constant = constant);
    }

    /// `a, b AT %IX0.0 : BOOL := TRUE;`. After a fault, the variables hold as much as was read.
    pub fn variable_declaration(&mut self, section: Section, variables: &mut Vec<Variable>) -> Parsed<()> {
        let first = self.position();
        let names = if self.at_word("AT") && self.kind_ahead(1) == Kind::Address {
            vec![Ident::new(self.text_ahead(1).to_ascii_uppercase(), self.span())]
        } else {
            self.list(|parser| parser.ident("the name of a variable"))?
        };
        if !self.at_word("AT") && !self.at(Kind::Colon) {
            return Err(self.unexpected("`:` and a type"));
        }
        let missing = TypeSpec { kind: TypeKind::Missing, span: names[0].span };
        let mut variable = Variable::new(names[0].clone(), section, missing);
        let result = self.variable_details(&mut variable);
        variable.comment = self.comment_of(first);
        variables.extend(names.into_iter().map(|name| Variable { name, ..variable.clone() }));
        result
    }

    fn variable_details(&mut self, variable: &mut Variable) -> Parsed<()> {
        if self.eat_word("AT") {
            if !self.at(Kind::Address) {
                return Err(self.unexpected("an address such as `%IX0.1`"));
            }
            variable.address = Some(Name::from(self.text().to_ascii_uppercase()));
            self.advance();
        }
        self.expect(":")?;
        variable.ty = self.type_spec()?;
        if matches!(variable.ty.kind, TypeKind::Named(_)) && self.eat(Kind::Open) && !self.eat(Kind::Close) {
            return Err(Diagnostic::error(Code::Unsupported, "arguments after a type are not supported")
                .at(self.span())
                .help("to set the inputs of an instance, write `:= (Input := value)`"));
        }
        let edges = [("R_EDGE", Edge::Rising), ("F_EDGE", Edge::Falling)];
        variable.edge = edges.into_iter().find(|(word, _)| self.eat_word(word)).map(|(_, edge)| edge);
        if self.eat(Kind::Assign) || (self.eat_word("REF") && self.eat(Kind::Equal)) {
            variable.initial = Some(self.declared_initializer()?);
        }
        if self.previous().kind == Kind::Structural || self.at(Kind::Structural) {
            self.eat(Kind::Semicolon);
            return Ok(());
        }
        self.expect_semicolon()
    }
}

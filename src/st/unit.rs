//! The top level of a file. After a fault, reading goes on at the next declaration.
//!
//! Namespaces are flattened: what they declare keeps its plain name.

use rustc_hash::FxHashMap;

use super::lexer::Kind;
use super::parser::{Parsed, Parser};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Body, GlobalList, Ident, Name, PouKind, TypeDeclaration, TypeKind, TypeSpec, Unit};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Complete,
    /// A POU may lack its body and its closing keyword.
    Declarations,
}

#[derive(Default)]
struct Reading {
    unit: Unit,
    list_name: Option<Name>,
    /// The POU that the open `ACTIONS` block names.
    action_owner: Option<Ident>,
    /// Actions that name their POU, which may come later in the file.
    owned_actions: Vec<(Ident, Body)>,
}

impl Parser<'_> {
    pub fn unit(&mut self, form: Form, list_name: Option<Name>) -> Unit {
        let mut reading = Reading { list_name, ..Reading::default() };
        loop {
            self.skip_semicolons();
            if self.at(Kind::End) {
                return reading.finish();
            }
            let start = self.position();
            if let Err(problem) = self.top_level_item(&mut reading, form) {
                reading.unit.problems.push(problem);
                self.skip_until(|parser| parser.position() > start && parser.at_top_level_item());
            }
        }
    }

    fn at_top_level_item(&self) -> bool {
        let is_member = self.at_word("ACTION") || matches!(self.pou_start(), Some((PouKind::Method, _)));
        self.at_any(&["FUNCTION_BLOCK", "VAR_GLOBAL"])
            || (self.at(Kind::Word) && self.at_boundary() && !is_member)
    }

    fn top_level_item(&mut self, reading: &mut Reading, form: Form) -> Parsed<()> {
        let unit = &mut reading.unit;
        if let Some((kind, closing)) = self.pou_start() {
            let pous = self.pou(kind, closing, form)?;
            // Exports put the methods of a POU after its end.
            match unit.pous.last_mut() {
                Some(owner) if kind == PouKind::Method && owner.kind != kind => owner.methods.extend(pous),
                _ => unit.pous.extend(pous),
            }
        } else if self.at_word("TYPE") {
            self.type_declarations(unit)?;
        } else if self.at_word("CONFIGURATION") {
            self.configuration(unit)?;
        } else if self.at_word("ACTION") {
            self.detached_action(reading)?;
        } else if self.eat_word("ACTIONS") {
            reading.action_owner =
                (self.at(Kind::Word) && !self.at_word("ACTION")).then(|| self.take_ident());
        } else if self.eat_word("END_ACTIONS") {
            reading.action_owner = None;
        } else if self.eat_word("NAMESPACE") || self.eat_word("USING") {
            self.eat_word("INTERNAL");
            self.list(|parser| parser.dotted_ident("the name of a namespace"))?;
        } else if !self.eat_word("END_NAMESPACE") && !self.global_list(unit, reading.list_name.as_ref()) {
            let keywords = ["PROGRAM", "FUNCTION_BLOCK", "FUNCTION", "TYPE", "VAR_GLOBAL", "CONFIGURATION"];
            let problem = self.unexpected("a declaration such as `PROGRAM`, `FUNCTION_BLOCK` or `TYPE`");
            return Err(problem.suggest(self.text(), keywords));
        }
        Ok(())
    }

    fn detached_action(&mut self, reading: &mut Reading) -> Parsed<()> {
        let opened = self.span();
        let (owner, action) = self.action()?;
        match (owner.or_else(|| reading.action_owner.clone()), reading.unit.pous.last_mut()) {
            (Some(owner), _) => reading.owned_actions.push((owner, action)),
            (None, Some(last)) => last.actions.push(action),
            (None, None) => {
                return Err(Diagnostic::error(Code::Syntax, "this action belongs to no POU")
                    .at(opened)
                    .help("put it inside its POU, or after it"));
            }
        }
        Ok(())
    }

    pub fn global_list(&mut self, unit: &mut Unit, name: Option<&Name>) -> bool {
        let mut variables = Vec::new();
        let found = self.at_any(&["VAR_GLOBAL", "VAR_CONFIG", "VAR_ACCESS"])
            && self.variable_list(&mut variables, &mut unit.problems);
        if !variables.is_empty() {
            unit.globals.push(GlobalList { name: name.cloned(), variables });
        }
        found
    }

    fn type_declarations(&mut self, unit: &mut Unit) -> Parsed<()> {
        let opened = self.span();
        self.advance();
        while !self.at_boundary() {
            if self.kind_ahead(1) == Kind::Word && self.at_any(&["PUBLIC", "INTERNAL"]) {
                self.advance();
            }
            let (first, name) = (self.position(), self.ident("the name of a type")?);
            let ty = TypeSpec { kind: TypeKind::Missing, span: name.span };
            let mut declaration = TypeDeclaration { name, ty, initial: None, comment: None };
            let result = self.type_definition(&mut declaration);
            declaration.comment = self.comment_of(first);
            unit.types.push(declaration);
            if let Err(problem) = result {
                unit.problems.push(problem);
                self.skip_type_definition(first);
            }
            self.skip_semicolons();
        }
        self.expect_closing("END_TYPE", opened)
    }

    /// The type stays `Missing` unless its initial value can be read too.
    fn type_definition(&mut self, declaration: &mut TypeDeclaration) -> Parsed<()> {
        let base =
            if self.eat_word("EXTENDS") { Some(self.dotted_ident("the name of a structure")?) } else { None };
        self.expect(":")?;
        if base.is_some() && !self.at_word("STRUCT") {
            return Err(self.unexpected("`STRUCT`"));
        }
        let mut ty = self.type_spec()?;
        if let TypeKind::Struct { extends, .. } = &mut ty.kind {
            *extends = base;
        }
        if self.eat(Kind::Assign) {
            declaration.initial = Some(self.declared_initializer()?);
        }
        if self.previous().kind != Kind::Structural && !self.at(Kind::Structural) {
            self.expect_semicolon()?;
        }
        declaration.ty = ty;
        Ok(())
    }

    /// Passes the rest of a faulty definition, so that its fields are not taken for types.
    fn skip_type_definition(&mut self, first: usize) {
        let has_fields = (first..=self.position())
            .map(|at| self.token_at(at))
            .any(|token| super::lexer::is_one_of(self.slice(token.start..token.end), &["STRUCT", "UNION"]));
        self.skip_until(|parser| parser.at_boundary() || (!has_fields && parser.at(Kind::Semicolon)));
        while self.eat_word("END_STRUCT") || self.eat_word("END_UNION") {}
    }
}

impl Reading {
    fn finish(mut self) -> Unit {
        let pous = self.unit.pous.iter().enumerate();
        let by_name: FxHashMap<Name, usize> =
            pous.map(|(index, pou)| (pou.name.name.clone(), index)).collect();
        for (owner, action) in self.owned_actions {
            match by_name.get(&owner.name) {
                Some(&index) => self.unit.pous[index].actions.push(action),
                None => self.unit.problems.push(
                    Diagnostic::error(
                        Code::UnknownPou,
                        format!("this file has no POU `{owner}` for the action"),
                    )
                    .at(owner.span),
                ),
            }
        }
        self.unit
    }
}

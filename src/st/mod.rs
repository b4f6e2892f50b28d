//! Reads the textual languages into `syntax`: declarations, ST, IL and textual SFC.
//!
//! These extensions are read: `//` and nested comments, pragmas, no `;` after `END_IF`, bit access (`w.3`,
//! `w.%X3`, `w.X3`), `S=` and `R=`, `AND_THEN`, jumps, methods, pointers and references.
//!
//! Invariants: text that is not understood becomes a diagnostic, never an empty body, and no tree is
//! deeper than `MAX_NESTING`. A word is reserved only where it must be, so `Step` or `Type` can be a name.

mod chart;
mod comments;
mod configuration;
mod display;
mod expression;
mod instruction;
mod lexer;
mod parser;
mod pou;
mod statement;
#[cfg(test)]
mod tests;
mod types;
mod unit;
mod variables;

use crate::diagnostic::{Diagnostic, SourceFile};
use crate::syntax::{Excerpt, Expr, Initializer, Instruction, Name, Statement, TypeSpec, Unit};
use lexer::Kind;
use parser::Parser;
use unit::Form;

/// A whole `.st` file. Its lists of globals take the file's name, as in CODESYS.
pub fn parse_unit(file: &SourceFile) -> Unit {
    let list_name = file.path.file_stem().and_then(|stem| stem.to_str()).map(Name::from);
    Parser::new(&Excerpt::new(file.id, 0, &file.text)).unit(Form::Complete, list_name)
}

/// Like [`parse_unit`], but a POU may lack its body and its closing keyword.
pub fn parse_declarations(text: &Excerpt) -> Unit {
    Parser::new(text).unit(Form::Declarations, None)
}

pub fn parse_statements(text: &Excerpt) -> Result<Vec<Statement>, Vec<Diagnostic>> {
    Parser::new(text).collect_problems(|parser| parser.whole(Parser::statements, "a statement"))
}

pub fn parse_instructions(text: &Excerpt) -> Result<Vec<Instruction>, Vec<Diagnostic>> {
    Parser::new(text).collect_problems(|parser| parser.whole(Parser::instructions, "an instruction"))
}

pub fn parse_expression(text: &Excerpt) -> Result<Expr, Diagnostic> {
    Parser::new(text).whole(Parser::expression, "an operator")
}

/// The condition of a transition: `:= e;`, `name := e;`, `e;` or `e`.
pub fn parse_condition(text: &Excerpt) -> Result<Expr, Diagnostic> {
    let condition = |parser: &mut Parser| {
        if parser.at(Kind::Word) && parser.kind_ahead(1) == Kind::Assign {
            parser.advance();
        }
        parser.eat(Kind::Assign);
        let condition = parser.expression()?;
        parser.skip_semicolons();
        Ok(condition)
    };
    Parser::new(text).whole(condition, "the end of the condition")
}

pub fn parse_type(text: &Excerpt) -> Result<TypeSpec, Diagnostic> {
    Parser::new(text).whole(Parser::type_spec, "the end of the type")
}

pub fn parse_initializer(text: &Excerpt) -> Result<Initializer, Diagnostic> {
    Parser::new(text).whole(Parser::declared_initializer, "the end of the initial value")
}

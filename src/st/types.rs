//! Types and initial values, as declarations spell them.

use super::lexer::{Kind, is_one_of};
use super::parser::{Parsed, Parser};
use crate::iec::Elementary;
use crate::syntax::{Bounds, EnumValue, Initializer, Repeated, Section, TypeKind, TypeSpec, Variable};

impl Parser<'_> {
    pub fn type_spec(&mut self) -> Parsed<TypeSpec> {
        let start = self.span();
        let kind = self.nested(Self::type_kind)?;
        Ok(TypeSpec { kind, span: self.span_from(start) })
    }

    fn type_kind(&mut self) -> Parsed<TypeKind> {
        if self.at(Kind::Open) {
            let values = self.enum_values()?;
            return Ok(TypeKind::Enum { base: self.integral_type(), values });
        }
        if self.eat_word("STRUCT") {
            return Ok(TypeKind::Struct { extends: None, fields: self.fields("END_STRUCT")? });
        }
        if self.eat_word("UNION") {
            return Ok(TypeKind::Union(self.fields("END_UNION")?));
        }
        if self.kind_ahead(1) == Kind::OpenSquare && self.eat_word("ARRAY") {
            return self.array_type();
        }
        if self.eat_word("REF_TO") || self.eat_word_and_to("POINTER") {
            return Ok(TypeKind::Pointer(Box::new(self.type_spec()?)));
        }
        if self.eat_word_and_to("REFERENCE") {
            return Ok(TypeKind::Reference(Box::new(self.type_spec()?)));
        }
        let name = self.dotted_ident("a type")?.name;
        match Elementary::from_name(name.as_str()) {
            Some(Elementary::String) => self.string_type(false),
            Some(Elementary::Wstring) => self.string_type(true),
            Some(base) if base.is_integral() && self.at(Kind::Open) => self.restricted_type(base),
            Some(elementary) => Ok(TypeKind::Elementary(elementary)),
            None => Ok(TypeKind::Named(name)),
        }
    }

    fn eat_word_and_to(&mut self, word: &str) -> bool {
        self.text_ahead(1).eq_ignore_ascii_case("TO") && self.eat_word(word) && self.eat_word("TO")
    }

    fn integral_type(&mut self) -> Option<Elementary> {
        let base = Elementary::from_name(self.text()).filter(|base| base.is_integral())?;
        self.advance();
        Some(base)
    }

    fn string_type(&mut self, wide: bool) -> Parsed<TypeKind> {
        let opened = self.span();
        let closing = match self.kind() {
            Kind::Open => ")",
            Kind::OpenSquare => "]",
            _ => return Ok(TypeKind::String { wide, length: None }),
        };
        self.advance();
        let length = Some(Box::new(self.expression()?));
        self.expect_closing(closing, opened)?;
        Ok(TypeKind::String { wide, length })
    }

    /// `INT (0..9)` or `INT (Off := 0, On := 1)`, from the bracket.
    fn restricted_type(&mut self, base: Elementary) -> Parsed<TypeKind> {
        if matches!(self.kind_ahead(2), Kind::Assign | Kind::Comma | Kind::Close) {
            return Ok(TypeKind::Enum { base: Some(base), values: self.enum_values()? });
        }
        let opened = self.span();
        self.advance();
        let bounds = Box::new(self.bounds()?);
        self.expect_closing(")", opened)?;
        Ok(TypeKind::Subrange { base, bounds })
    }

    fn bounds(&mut self) -> Parsed<Bounds> {
        let low = self.expression()?;
        self.expect("..")?;
        Ok(Bounds { low, high: self.expression()? })
    }

    fn array_type(&mut self) -> Parsed<TypeKind> {
        let opened = self.span();
        self.advance();
        let dimensions = if self.at(Kind::Star) {
            self.list(|parser| parser.expect("*"))?;
            Vec::new()
        } else {
            self.list(Self::bounds)?
        };
        self.expect_closing("]", opened)?;
        self.expect("OF")?;
        Ok(TypeKind::Array { dimensions, element: Box::new(self.type_spec()?) })
    }

    fn enum_values(&mut self) -> Parsed<Vec<EnumValue>> {
        let opened = self.span();
        self.advance();
        let mut values = Vec::new();
        loop {
            let first = self.position();
            let name = self.ident("the name of a value")?;
            let number = if self.eat(Kind::Assign) { Some(self.expression()?) } else { None };
            let comment_before_comma = self.comment_of(first);
            let has_more = self.eat(Kind::Comma);
            values.push(EnumValue { name, number, comment: self.comment_of(first).or(comment_before_comma) });
            if !has_more || self.at(Kind::Close) {
                self.expect_closing(")", opened)?;
                return Ok(values);
            }
        }
    }

    fn fields(&mut self, closing: &str) -> Parsed<Vec<Variable>> {
        let mut fields = Vec::new();
        loop {
            self.skip_semicolons();
            if self.at_boundary() {
                self.expect(closing)?;
                return Ok(fields);
            }
            self.variable_declaration(Section::Local, &mut fields)?;
        }
    }

    /// All that may follow the `:=` of a declaration. CODESYS 2 writes an array's values without brackets.
    pub fn declared_initializer(&mut self) -> Parsed<Initializer> {
        let mut items = self.list(Self::repeated)?;
        if let [Repeated { count: None, value }] = items.as_mut_slice()
            && let Some(only) = value.take()
        {
            return Ok(only);
        }
        Ok(Initializer::Array(items))
    }

    fn initializer(&mut self) -> Parsed<Initializer> {
        let opened = self.span();
        if self.eat(Kind::OpenSquare) {
            let mut items = Vec::new();
            while !self.at(Kind::CloseSquare) {
                items.push(self.nested(Self::repeated)?);
                if !self.eat(Kind::Comma) {
                    break;
                }
            }
            self.expect_closing("]", opened)?;
            return Ok(Initializer::Array(items));
        }
        if self.kind_ahead(1) == Kind::Open {
            self.eat_word("STRUCT");
        }
        let has_fields = self.kind_ahead(1) == Kind::Close || self.kind_ahead(2) == Kind::Assign;
        if !has_fields || !self.eat(Kind::Open) {
            return self.expression().map(Initializer::Value);
        }
        let mut fields = Vec::new();
        while !self.at(Kind::Close) {
            let name = self.ident("the name of a field")?;
            self.expect(":=")?;
            fields.push((name, self.nested(Self::initializer)?));
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        self.expect_closing(")", opened)?;
        Ok(Initializer::Struct(fields))
    }

    fn repeated(&mut self) -> Parsed<Repeated> {
        if !self.at_repetition() {
            return Ok(Repeated { count: None, value: Some(self.initializer()?) });
        }
        let count = Some(self.operand()?);
        let opened = self.span();
        self.advance();
        let value = if self.at(Kind::Close) { None } else { Some(self.nested(Self::initializer)?) };
        self.expect_closing(")", opened)?;
        Ok(Repeated { count, value })
    }

    /// `3(0)`, or `Count(0)` between square brackets where `Count` is no function that makes a constant.
    fn at_repetition(&self) -> bool {
        const FUNCTIONS: &[&str] = &[
            "STRUCT", "ADR", "REF", "SIZEOF", "ABS", "SQRT", "MIN", "MAX", "LIMIT", "SEL", "SHL", "SHR",
            "EXPT", "TRUNC", "LEN", "CONCAT",
        ];
        match (self.kind(), self.kind_ahead(1)) {
            (Kind::Literal, Kind::Open) => true,
            (Kind::Word, Kind::Open) => {
                let word = self.text().to_ascii_uppercase();
                self.position() > 0
                    && matches!(self.previous().kind, Kind::OpenSquare | Kind::Comma)
                    && !(word.starts_with("TO_") || word.contains("_TO_") || is_one_of(&word, FUNCTIONS))
            }
            _ => false,
        }
    }
}

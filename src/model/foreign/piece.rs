//! Slices of a file that keep their place while they are cut and trimmed.

use crate::diagnostic::{Code, Diagnostic, FileId, SourceFile, Span};
use crate::model::{Entry, Placed, Type};

#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub text: &'a str,
    start: usize,
    file: FileId,
}

impl<'a> Piece<'a> {
    pub fn whole(file: &'a SourceFile) -> Self {
        Self { text: &file.text, start: 0, file: file.id }
    }

    pub fn span(self) -> Span {
        self.span_of(0..self.text.len())
    }

    pub fn span_of(self, range: std::ops::Range<usize>) -> Span {
        Span::new(self.file, self.start + range.start..self.start + range.end)
    }

    /// `part` is a slice of this piece's text. It is trimmed.
    pub fn part(self, part: &'a str) -> Self {
        let text = part.trim();
        Self { text, start: self.start + (text.as_ptr().addr() - self.text.as_ptr().addr()), ..self }
    }

    /// From the start of `part` to the end of this piece.
    pub fn tail_from(self, part: Self) -> Self {
        self.part(&self.text[part.start - self.start..])
    }

    /// The lines that are not blank.
    pub fn lines(self) -> impl Iterator<Item = Self> {
        self.text.split(['\n', '\r']).map(move |line| self.part(line)).filter(|line| !line.text.is_empty())
    }

    pub fn split(self, separator: char) -> impl Iterator<Item = Self> {
        self.text.split(separator).map(move |part| self.part(part))
    }

    pub fn split_once(self, separator: char) -> Option<(Self, Self)> {
        self.text.split_once(separator).map(|(left, right)| (self.part(left), self.part(right)))
    }

    /// What stands between an opening and a closing character at its ends.
    pub fn inside(self, open: char, close: char) -> Option<Self> {
        Some(self.part(self.text.strip_prefix(open)?.strip_suffix(close)?))
    }

    /// Cuts `name (detail)` in two.
    pub fn split_parentheses(self) -> Option<(Self, Self)> {
        let (name, detail) = self.text.strip_suffix(')')?.rsplit_once('(')?;
        Some((self.part(name), self.part(detail)))
    }

    pub fn placed(self) -> Placed<String> {
        Placed::new(self.text, self.span())
    }

    pub fn entry(self, ty: &Type) -> Result<Entry, Diagnostic> {
        entry(ty, self.text, self.span())
    }

    pub fn error(self, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::BadModel, message).at(self.span()).help(help)
    }
}

pub fn entry(ty: &Type, text: &str, span: Span) -> Result<Entry, Diagnostic> {
    ty.parse(text).map(|entry| entry.at(span)).map_err(|message| {
        Diagnostic::error(Code::BadValue, message)
            .at(span)
            .help("correct the value, or give the parameter the type `enum`")
    })
}

pub fn strength(text: &str, span: Span) -> Result<usize, Diagnostic> {
    text.trim().parse().ok().filter(|&strength| strength > 0).ok_or_else(|| {
        Diagnostic::error(Code::BadStrength, format!("`{text}` is not a strength"))
            .at(span)
            .help("write how many parameters are combined, such as 3")
    })
}

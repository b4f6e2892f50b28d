//! Builds a [`Document`] from the events of `quick-xml`, or says where the file stops being XML.

use std::ops::Range;

use quick_xml::Reader;
use quick_xml::errors::{Error, IllFormedError};
use quick_xml::escape::unescape;
use quick_xml::events::Event;
use quick_xml::events::attributes::{AttrError, Attributes};

use super::{Attribute, Document, Item, ItemKind, MAX_DEPTH};
use crate::diagnostic::{Code, Diagnostic, SourceFile};

/// Bounds the search for a repeated attribute, which is quadratic.
const MAX_ATTRIBUTES: usize = 256;

pub fn parse(file: &SourceFile) -> Result<Document<'_>, Diagnostic> {
    let document = Document { file, items: Vec::new(), attributes: Vec::new() };
    let mut builder = Builder { document, open: Vec::new() };
    // The reader would skip a byte order mark without counting it.
    let text = file.text.trim_start_matches('\u{feff}');
    let at = |position: u64| file.text.len() - text.len() + position as usize;
    let mut reader = Reader::from_str(text);
    loop {
        let start = at(reader.buffer_position());
        let event =
            reader.read_event().map_err(|error| builder.refuse(&error, at(reader.error_position())))?;
        let range = start..at(reader.buffer_position());
        match event {
            Event::Start(tag) => builder.open(range, tag.name().0.len(), tag.len())?,
            Event::Empty(tag) => {
                builder.open(range, tag.name().0.len(), tag.len())?;
                builder.close();
            }
            Event::End(_) => builder.close(),
            Event::Text(_) => builder.text(ItemKind::Text, range)?,
            Event::CData(_) => {
                builder.text(ItemKind::Text, start + "<![CDATA[".len()..range.end - "]]>".len())?
            }
            Event::GeneralRef(_) => {
                let character = builder.expand(range.clone())?.unwrap_or(' ');
                builder.text(ItemKind::Reference(character), range)?;
            }
            Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_) => {}
            Event::Eof => return builder.finish(),
        }
    }
}

struct Builder<'a> {
    document: Document<'a>,
    /// The elements that are not closed yet, outermost first.
    open: Vec<usize>,
}

impl<'a> Builder<'a> {
    fn open(&mut self, tag: Range<usize>, name_length: usize, length: usize) -> Result<(), Diagnostic> {
        let file = self.document.file;
        if self.open.is_empty() && !self.document.items.is_empty() {
            return Err(self
                .broken("there is a second root element", tag)
                .help("keep each export in a file of its own, and name their folder"));
        }
        if self.open.len() == MAX_DEPTH {
            return Err(self.too_much(format!("elements are nested more than {MAX_DEPTH} deep"), tag));
        }
        let start = tag.start + 1;
        let content = &file.text[start..start + length];
        if !content.starts_with(|first: char| first.is_alphabetic() || first == '_') {
            return Err(self
                .broken("`<` starts no element", tag.start..start)
                .help("in text, write it as `&lt;`"));
        }
        let first = self.document.attributes.len();
        for attribute in Attributes::new(content, name_length) {
            let attribute = attribute.map_err(|error| self.bad_attribute(&error, start))?;
            let offset = attribute.value.as_ptr().addr() - file.text.as_ptr().addr();
            let value = offset..offset + attribute.value.len();
            if attribute.value.contains('&') {
                self.expand(value.clone())?;
            }
            if self.document.attributes.len() - first == MAX_ATTRIBUTES {
                return Err(
                    self.too_much(format!("an element has more than {MAX_ATTRIBUTES} attributes"), tag)
                );
            }
            let name = attribute.key.0;
            let name = if name.starts_with("xmlns:") { name } else { local(name) };
            self.document.attributes.push(Attribute { name, raw: &file.text[value], offset });
        }
        let attributes = first..self.document.attributes.len();
        self.open.push(self.document.items.len());
        self.push(ItemKind::Element { name: local(&content[..name_length]), attributes }, tag);
        Ok(())
    }

    fn close(&mut self) {
        if let Some(index) = self.open.pop() {
            self.document.items[index].end = self.document.items.len();
        }
    }

    fn push(&mut self, kind: ItemKind<'a>, range: Range<usize>) {
        let end = self.document.items.len() + 1;
        self.document.items.push(Item { kind, range, end });
    }

    fn text(&mut self, kind: ItemKind<'a>, range: Range<usize>) -> Result<(), Diagnostic> {
        if !self.open.is_empty() {
            self.push(kind, range);
            return Ok(());
        }
        match self.document.file.text[range.clone()].trim_start().len() {
            0 => Ok(()),
            rest => Err(self.broken_at("there is text outside the root element", range.end - rest)),
        }
    }

    /// Checks the references in a piece of the file, and yields its first character once they are expanded.
    fn expand(&self, range: Range<usize>) -> Result<Option<char>, Diagnostic> {
        match unescape(&self.document.file.text[range.clone()]) {
            Ok(text) => Ok(text.chars().next()),
            Err(_) => Err(self
                .broken(
                    "this reference is not one of XML's own, and other entities are never expanded",
                    range,
                )
                .help("write the text itself in its place, and `&` as `&amp;`")),
        }
    }

    fn finish(self) -> Result<Document<'a>, Diagnostic> {
        let end = self.document.file.text.trim_end().len();
        match self.innermost() {
            Some(node) => Err(self
                .broken(&format!("the file ends inside `<{}>`", node.name()), end..end)
                .secondary(node.span(), "opened here")
                .help("the file seems to be cut short: copy or export it again")),
            None if self.document.items.is_empty() => Err(self.broken("the file holds no element", 0..0)),
            None => Ok(self.document),
        }
    }

    fn innermost(&self) -> Option<super::Node<'_>> {
        self.open.last().map(|&index| super::Node { document: &self.document, index })
    }

    fn refuse(&self, error: &Error, offset: usize) -> Diagnostic {
        match (error, self.innermost()) {
            (Error::IllFormed(IllFormedError::MismatchedEndTag { expected, found }), Some(node)) => self
                .broken_at(&format!("expected `</{expected}>`, but found `</{found}>`"), offset)
                .secondary(node.span(), "opened here"),
            (Error::IllFormed(IllFormedError::UnclosedReference), _) => {
                self.broken_at("`&` starts no reference", offset).help("in text, write it as `&amp;`")
            }
            (Error::IllFormed(error), _) => self.broken_at(&error.to_string(), offset),
            (Error::Syntax(error), _) => self.broken_at(&error.to_string(), offset),
            (error, _) => self.broken_at(&error.to_string(), offset),
        }
    }

    fn bad_attribute(&self, error: &AttrError, tag: usize) -> Diagnostic {
        let (what, offset) = match *error {
            AttrError::Duplicated(offset, _) => ("an attribute is given twice", offset),
            AttrError::ExpectedName(offset)
            | AttrError::ExpectedEq(offset)
            | AttrError::ExpectedValue(offset)
            | AttrError::UnquotedValue(offset)
            | AttrError::ExpectedQuote(offset, _) => {
                ("an attribute is not of the form `name=\"value\"`", offset)
            }
        };
        self.broken_at(what, tag + offset)
    }

    fn broken_at(&self, what: &str, offset: usize) -> Diagnostic {
        let text = &self.document.file.text;
        let start = (0..=offset.min(text.len())).rev().find(|&at| text.is_char_boundary(at)).unwrap_or(0);
        self.broken(what, start..start + text[start..].chars().next().map_or(0, char::len_utf8))
    }

    fn broken(&self, what: &str, range: Range<usize>) -> Diagnostic {
        Diagnostic::error(Code::BrokenXml, format!("broken XML: {what}"))
            .at(self.document.file.span(range))
            .help("export the file again, or mend it at this place")
    }

    fn too_much(&self, message: String, range: Range<usize>) -> Diagnostic {
        Diagnostic::error(Code::LimitExceeded, message)
            .at(self.document.file.span(range))
            .help("no export is built like this: check that it is the right file")
    }
}

fn local(name: &str) -> &str {
    name.bytes().position(|byte| byte == b':').map_or(name, |colon| &name[colon + 1..])
}

//! An XML file as a tree of elements that know their place in it.
//!
//! Names are local: prefixes are dropped, whether declared or not. No schema or DTD is consulted, nothing is
//! fetched, and only the predefined and numeric references are expanded. The depth is bounded, so callers
//! may recurse.

mod parse;
#[cfg(test)]
mod tests;
mod text;

use std::borrow::Cow;
use std::ops::Range;

use crate::diagnostic::{Diagnostic, SourceFile, Span};

const MAX_DEPTH: usize = 200;

pub struct Document<'a> {
    file: &'a SourceFile,
    /// In document order, so the root is first and the descendants of an element follow it.
    items: Vec<Item<'a>>,
    attributes: Vec<Attribute<'a>>,
}

struct Item<'a> {
    kind: ItemKind<'a>,
    /// In the file. For an element, its start tag.
    range: Range<usize>,
    /// The index of the first item that is not inside this one.
    end: usize,
}

enum ItemKind<'a> {
    Element { name: &'a str, attributes: Range<usize> },
    Text,
    Reference(char),
}

struct Attribute<'a> {
    name: &'a str,
    /// With its references not yet expanded.
    raw: &'a str,
    offset: usize,
}

impl<'a> Document<'a> {
    /// Fails at the first place where the file is not well-formed.
    pub fn parse(file: &'a SourceFile) -> Result<Self, Diagnostic> {
        parse::parse(file)
    }

    pub fn root(&self) -> Node<'_> {
        Node { document: self, index: 0 }
    }
}

/// An element of a [`Document`].
#[derive(Clone, Copy)]
pub struct Node<'a> {
    document: &'a Document<'a>,
    index: usize,
}

impl<'a> Node<'a> {
    fn item(self) -> &'a Item<'a> {
        &self.document.items[self.index]
    }

    pub fn name(self) -> &'a str {
        match self.item().kind {
            ItemKind::Element { name, .. } => name,
            ItemKind::Text | ItemKind::Reference(_) => "",
        }
    }

    /// The start tag.
    pub fn span(self) -> Span {
        self.document.file.span(self.item().range.clone())
    }

    fn is_element(&self) -> bool {
        matches!(self.item().kind, ItemKind::Element { .. })
    }

    /// The elements and the pieces of text directly inside.
    fn contents(self) -> impl Iterator<Item = Node<'a>> {
        let at = move |index| (index < self.item().end).then_some(Node { index, ..self });
        std::iter::successors(at(self.index + 1), move |node| at(node.item().end))
    }

    pub fn children(self) -> impl Iterator<Item = Node<'a>> {
        self.contents().filter(Node::is_element)
    }

    pub fn children_named(self, name: &str) -> impl Iterator<Item = Node<'a>> {
        self.children().filter(move |child| child.name() == name)
    }

    /// The first child of that name.
    pub fn child(self, name: &str) -> Option<Node<'a>> {
        self.children_named(name).next()
    }

    /// All elements inside, at any depth, in document order.
    pub fn descendants(self) -> impl Iterator<Item = Node<'a>> {
        (self.index + 1..self.item().end).map(move |index| Node { index, ..self }).filter(Node::is_element)
    }

    fn raw_attribute(self, name: &str) -> Option<&'a Attribute<'a>> {
        let ItemKind::Element { attributes, .. } = &self.item().kind else { return None };
        self.document.attributes[attributes.clone()].iter().find(|attribute| attribute.name == name)
    }

    pub fn attribute(self, name: &str) -> Option<Cow<'a, str>> {
        let raw = self.raw_attribute(name)?.raw;
        Some(quick_xml::escape::unescape(raw).unwrap_or(Cow::Borrowed(raw)))
    }

    /// The place of an attribute's value, or of the start tag if there is no such attribute.
    pub fn attribute_span(self, name: &str) -> Span {
        self.raw_attribute(name).map_or(self.span(), |attribute| {
            self.document.file.span(attribute.offset..attribute.offset + attribute.raw.len())
        })
    }
}

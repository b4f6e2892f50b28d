//! The text of elements and attributes, as excerpts that can still name their place in the file.

use super::{ItemKind, Node};
use crate::syntax::Excerpt;

impl Node<'_> {
    /// All text inside the element, untrimmed. XHTML's `<br/>` and paragraphs become line breaks.
    pub fn text(self) -> Excerpt {
        let mut excerpt = Excerpt::new(self.document.file.id, self.item().range.end, "");
        self.append_text(&mut excerpt);
        excerpt
    }

    fn append_text(self, excerpt: &mut Excerpt) {
        let source = &self.document.file.text;
        let text_of = |node: Node| &source[node.item().range.clone()];
        // White space around block elements only lays out the file, and would shift the line numbers.
        let only_blocks = self.children().next().is_some()
            && self.contents().all(|node| match node.item().kind {
                ItemKind::Element { name, .. } => is_block(name) || is_aside(name),
                ItemKind::Text => text_of(node).trim_ascii().is_empty(),
                ItemKind::Reference(_) => false,
            });
        let mut previous = "";
        for node in self.contents() {
            let start = node.item().range.start;
            match node.item().kind {
                ItemKind::Text if only_blocks => continue,
                ItemKind::Text => {
                    let whole = text_of(node);
                    let piece = match previous {
                        "br" => whole.strip_prefix("\r\n").or(whole.strip_prefix('\n')).unwrap_or(whole),
                        _ => whole,
                    };
                    if is_block(previous) {
                        end_line(excerpt, start);
                    }
                    excerpt.push(start + whole.len() - piece.len(), piece);
                }
                ItemKind::Reference(character) => {
                    if is_block(previous) {
                        end_line(excerpt, start);
                    }
                    excerpt.push(start, character.encode_utf8(&mut [0; 4]));
                }
                ItemKind::Element { name: "br", .. } => excerpt.push(start, "\n"),
                ItemKind::Element { name, .. } if is_aside(name) => continue,
                ItemKind::Element { name, .. } => {
                    if is_block(name) || is_block(previous) {
                        end_line(excerpt, start);
                    }
                    node.append_text(excerpt);
                }
            }
            previous = node.name();
        }
    }

    /// The first element inside that [`Self::text`] would pass over or flatten, though it may mean something.
    pub fn foreign_markup(self) -> Option<Self> {
        self.children().filter(|child| !is_aside(child.name())).find_map(|child| {
            if is_block(child.name()) || is_inline(child.name()) {
                child.foreign_markup()
            } else {
                Some(child)
            }
        })
    }

    /// Whether there is text directly inside, between the elements.
    pub fn has_loose_text(self) -> bool {
        let source = &self.document.file.text;
        self.contents().any(|node| !node.is_element() && !source[node.item().range.clone()].trim().is_empty())
    }

    /// An attribute's value, for text that is parsed further.
    pub fn attribute_excerpt(self, name: &str) -> Option<Excerpt> {
        let attribute = self.raw_attribute(name)?;
        let mut excerpt = Excerpt::new(self.document.file.id, attribute.offset, "");
        let mut offset = attribute.offset;
        for piece in attribute.raw.split_inclusive(';') {
            let (plain, reference) = piece.split_at(piece.find('&').unwrap_or(piece.len()));
            excerpt.push(offset, plain);
            if !reference.is_empty() {
                excerpt
                    .push(offset + plain.len(), &quick_xml::escape::unescape(reference).unwrap_or_default());
            }
            offset += piece.len();
        }
        Some(excerpt)
    }
}

fn is_block(name: &str) -> bool {
    matches!(
        name,
        "xhtml" | "html" | "body" | "div" | "p" | "pre" | "ul" | "ol" | "li" | "table" | "tbody" | "tr"
    )
}

fn is_inline(name: &str) -> bool {
    matches!(name, "br" | "span" | "font" | "code" | "tt" | "b" | "i" | "u" | "em" | "strong" | "a" | "td")
}

/// What stands beside a text and is no part of it.
fn is_aside(name: &str) -> bool {
    matches!(name, "head" | "addData" | "AddData" | "documentation" | "Documentation")
}

fn end_line(excerpt: &mut Excerpt, offset: usize) {
    if !excerpt.text().is_empty() && !excerpt.text().ends_with('\n') {
        excerpt.push(offset, "\n");
    }
}

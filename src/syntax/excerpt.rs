//! Program text lifted out of a file, which can still say where each of its bytes came from.
//!
//! Text in XML has entities and `<br/>` tags in it, so its offsets drift from those of the file.

use std::ops::Range;

use crate::diagnostic::{FileId, Span};

#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt {
    text: String,
    file: FileId,
    /// Pairs of an offset in `text` and the file offset that it stands for, ascending.
    anchors: Vec<(usize, usize)>,
}

impl Excerpt {
    /// Text that stands unchanged in the file, from `offset` on.
    pub fn new(file: FileId, offset: usize, text: &str) -> Self {
        Self { text: text.to_owned(), file, anchors: vec![(0, offset)] }
    }

    /// Appends a piece that comes from `offset` in the file.
    pub fn push(&mut self, offset: usize, piece: &str) {
        self.anchors.push((self.text.len(), offset));
        self.text.push_str(piece);
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The place in the file of a range of [`Self::text`].
    pub fn span(&self, range: Range<usize>) -> Span {
        let in_file = |offset: usize| {
            let (anchor, origin) = self.anchors[self.anchors.partition_point(|&(at, _)| at <= offset) - 1];
            origin + (offset - anchor)
        };
        let start = in_file(range.start);
        let end = if range.is_empty() { start } else { in_file(range.end - 1) + 1 };
        Span::new(self.file, start..end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_skip_over_entities() {
        // <p>a &lt; b</p>
        let mut excerpt = Excerpt::new(FileId::default(), 3, "a ");
        excerpt.push(5, "<");
        excerpt.push(9, " b");
        assert_eq!(excerpt.text(), "a < b");
        assert_eq!(excerpt.span(4..5).range(), 10..11);
        assert_eq!(excerpt.span(0..5).range(), 3..11);
    }
}

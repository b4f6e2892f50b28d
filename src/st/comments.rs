//! Finds the comment that belongs to a declaration.

use itertools::Itertools;

use super::lexer::Comment;
use super::parser::Parser;

impl Parser<'_> {
    /// For the tokens from `first` to the last one taken: the comments that trail them on their line,
    /// else those just above. A comment that trails something else is never taken.
    pub fn comment_of(&self, first: usize) -> Option<String> {
        self.join(self.trailing_comments(first)).or_else(|| self.join(self.leading_comments(first)))
    }

    fn trailing_comments(&self, first: usize) -> &[Comment] {
        let (start, last) = (self.token_at(first), self.previous());
        // Inside a declaration of several lines, the comments are about its parts.
        let from = if start.line == last.line { start.start } else { last.end };
        let comments = self.comments_from(from);
        let is_last = self.ahead(0).start <= last.start || self.ahead(0).start == self.ahead(0).end;
        let count = comments.partition_point(|comment| {
            comment.first_line <= last.line && (is_last || comment.range.start < self.ahead(0).start)
        });
        &comments[..count]
    }

    fn leading_comments(&self, first: usize) -> &[Comment] {
        let start = self.token_at(first);
        let taken_line = first.checked_sub(1).map_or(0, |before| self.token_at(before).line);
        let before = &self.comments()[..self.comments().len() - self.comments_from(start.start).len()];
        let mut line = start.line;
        let adjoining = before.iter().rev().take_while(|comment| {
            let adjoins = comment.first_line > taken_line && comment.last_line.saturating_add(1) >= line;
            line = comment.first_line;
            adjoins
        });
        &before[before.len() - adjoining.count()..]
    }

    fn comments_from(&self, offset: usize) -> &[Comment] {
        &self.comments()[self.comments().partition_point(|comment| comment.range.start < offset)..]
    }

    fn join(&self, comments: &[Comment]) -> Option<String> {
        let texts = comments.iter().map(|comment| without_marks(self.slice(comment.range.clone())));
        let text = texts.flat_map(str::lines).map(str::trim).filter(|line| !line.is_empty()).join("\n");
        (!text.is_empty()).then_some(text)
    }
}

fn without_marks(comment: &str) -> &str {
    if comment.starts_with("//") {
        comment.trim_start_matches('/')
    } else {
        comment.get(2..comment.len().saturating_sub(2)).unwrap_or_default().trim_matches('*')
    }
}

//! Rewrites what constraints add to ST as plain ST, so that one parser reads both.
//!
//! `a => b` and `IF a THEN b ELSE c` become calls, and a name in backticks becomes a plain one.
//! Invariant: each byte of the result points at the place in the file that it stands for.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Origins, refusal};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::Excerpt;

/// The function that both forms of implication become.
pub const IF: &str = crate::compile::IMPLICATION;

const HELP: &str = "a constraint is an ST expression, such as `Door.Open AND Speed > 5 => Brake`";

pub struct Rewritten {
    pub excerpt: Excerpt,
    /// By their offset in the file.
    quoted_names: BTreeMap<u32, String>,
}

impl Rewritten {
    /// The call that an implication becomes starts at the same place as its first name, so the place alone is not enough.
    pub fn as_written<'a>(&'a self, name: &'a str, span: Span) -> &'a str {
        self.quoted_names.get(&span.start).filter(|_| name == PLAIN_NAME).map_or(name, String::as_str)
    }

    pub fn first_quoted_name(&self, origins: &Origins) -> Option<Span> {
        self.quoted_names
            .keys()
            .next()
            .map(|&start| Span::new(origins.file, start as usize..start as usize + 1))
    }

    /// An error of the ST parser, as one of a constraint.
    pub fn reworded(&self, error: Diagnostic) -> Diagnostic {
        let code = if error.code == Code::Syntax { Code::BadConstraint } else { error.code };
        let message = error.message.replace(IF, "IF").replace(PLAIN_NAME, "a name in backticks");
        let reworded = Diagnostic::error(code, message).help(error.help.as_deref().unwrap_or(HELP));
        error.span().into_iter().fold(reworded, Diagnostic::at)
    }
}

const PLAIN_NAME: &str = "q__";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Bracket,
    Condition,
    Then,
    Else,
    Consequence,
}

enum Piece {
    Kept(Range<usize>),
    /// Stands for the text at this offset.
    Added(&'static str, usize),
}

struct Rewriter<'a> {
    text: &'a str,
    origins: &'a Origins,
    pieces: Vec<Piece>,
    /// What is open, innermost last, each with the empty piece where its present operand starts.
    open: Vec<(Part, usize)>,
    /// The last character of the last token of the present operand, if it has one.
    last: Option<usize>,
}

pub fn rewrite(text: &str, origins: &Origins) -> Result<Rewritten, Diagnostic> {
    let mut rewriter = Rewriter { text, origins, pieces: Vec::new(), open: Vec::new(), last: None };
    let mut quoted_names = BTreeMap::new();
    rewriter.begin(Part::Bracket, 0);
    let mut at = 0;
    while at < text.len() {
        let (length, is_blank) = token(&text[at..]);
        let range = at..at + length;
        match text[range.clone()].strip_prefix('`') {
            _ if is_blank => rewriter.pieces.push(Piece::Added(" ", at)),
            Some(rest) => {
                let unclosed =
                    || refusal("this name has no end", origins.span(range.clone())).help("add a backtick");
                let name = rest.strip_suffix('`').ok_or_else(unclosed)?.replace("``", "`");
                quoted_names.insert(origins.span(range.clone()).start, name);
                rewriter.add(" ", at);
                rewriter.add(&PLAIN_NAME[..2], at);
                rewriter.add(&PLAIN_NAME[2..], range.end - 1);
                rewriter.add(" ", range.end - 1);
                rewriter.last = Some(range.end - 1);
            }
            None => rewriter.take(range)?,
        }
        at += length;
    }
    rewriter.close_while(|part| part != Part::Bracket, at..at)?;
    Ok(Rewritten { excerpt: rewriter.excerpt(), quoted_names })
}

/// The length of the token that `text` starts with, and whether it is a blank or a comment.
fn token(text: &str) -> (usize, bool) {
    let until = |end: &str| text[2..].find(end).map(|at| (2 + at + end.len(), true));
    let run = |test: fn(char) -> bool| text.find(|c| !test(c)).unwrap_or(text.len());
    let is_word = |c: char| c.is_alphanumeric() || "_.#".contains(c);
    match text.as_bytes() {
        [b'(', b'*', ..] => until("*)").unwrap_or((text.len(), false)),
        [b'/', b'*', ..] => until("*/").unwrap_or((text.len(), false)),
        [b'/', b'/', ..] => until("\n").unwrap_or((text.len(), true)),
        [b'=', b'>', ..] => (2, false),
        &[quote @ (b'\'' | b'"' | b'`'), ..] => (quoted(text.as_bytes(), quote), false),
        _ if text.starts_with(char::is_whitespace) => (run(char::is_whitespace), true),
        _ if text.starts_with(is_word) => (run(is_word), false),
        _ => (text.chars().next().map_or(1, char::len_utf8), false),
    }
}

fn quoted(text: &[u8], quote: u8) -> usize {
    let escape = if quote == b'`' { quote } else { b'$' };
    let mut at = 1;
    while let Some(&byte) = text.get(at) {
        if byte == escape && text.get(at + 1).is_some_and(|&next| next == quote || next == escape) {
            at += 1;
        } else if byte == quote {
            return at + 1;
        }
        at += 1;
    }
    text.len()
}

impl Rewriter<'_> {
    fn take(&mut self, range: Range<usize>) -> Result<(), Diagnostic> {
        let is_finished = |part| matches!(part, Part::Consequence | Part::Else);
        match self.text[range.clone()].to_ascii_uppercase().as_str() {
            "(" | "[" => {
                self.pieces.push(Piece::Kept(range.clone()));
                self.begin(Part::Bracket, range.end);
            }
            "," => {
                self.close_while(|part| part != Part::Bracket, range.clone())?;
                self.go_on(Part::Bracket, Part::Bracket, range)?;
            }
            ")" | "]" => {
                self.close_while(|part| part != Part::Bracket, range.clone())?;
                self.open.truncate((self.open.len() - 1).max(1));
                self.keep(range);
            }
            word if word == "=>" || (word == "IMPLIES" && self.expect_operand(range.clone()).is_ok()) => {
                self.expect_operand(range.clone())?;
                if let Some(Piece::Added(start, _)) =
                    self.open.last().map(|&(_, start)| &mut self.pieces[start])
                {
                    *start = "IF__(";
                }
                self.add(",", range.start);
                self.begin(Part::Consequence, range.end);
            }
            "IF" => {
                self.add("IF__(", range.start);
                self.begin(Part::Condition, range.end);
            }
            "THEN" => {
                self.close_while(|part| is_finished(part) || part == Part::Then, range.clone())?;
                self.go_on(Part::Condition, Part::Then, range)?;
            }
            "ELSE" => {
                self.close_while(is_finished, range.clone())?;
                self.go_on(Part::Then, Part::Else, range)?;
            }
            "END_IF" => {
                self.close_while(|part| part == Part::Consequence, range.clone())?;
                if !matches!(self.open.last(), Some((Part::Then | Part::Else, _))) {
                    return Err(self.misplaced(range));
                }
                self.close(range)?;
            }
            _ => self.keep(range),
        }
        Ok(())
    }

    fn keep(&mut self, range: Range<usize>) {
        self.last = Some(range.end - 1);
        self.pieces.push(Piece::Kept(range));
    }

    fn add(&mut self, text: &'static str, at: usize) {
        self.pieces.push(Piece::Added(text, at));
    }

    fn begin(&mut self, part: Part, after: usize) {
        self.open.push((part, self.pieces.len()));
        self.add("", self.text.len() - self.text[after..].trim_start().len());
        self.last = None;
    }

    /// Ends an operand, and starts the next of the same call.
    fn go_on(&mut self, from: Part, to: Part, range: Range<usize>) -> Result<(), Diagnostic> {
        self.expect_operand(range.clone())?;
        if self.open.pop_if(|(part, _)| *part == from).is_none() {
            return Err(self.misplaced(range));
        }
        self.add(",", range.start);
        self.begin(to, range.end);
        Ok(())
    }

    fn close_while(&mut self, test: impl Fn(Part) -> bool, next: Range<usize>) -> Result<(), Diagnostic> {
        while self.open.last().is_some_and(|&(part, _)| test(part)) {
            self.close(next.clone())?;
        }
        Ok(())
    }

    fn close(&mut self, next: Range<usize>) -> Result<(), Diagnostic> {
        let last = self.expect_operand(next.clone())?;
        if let Some((Part::Condition, _)) = self.open.pop() {
            return Err(refusal("expected `THEN` here", self.origins.span(next)).help("write `IF a THEN b`"));
        }
        self.add(")", last);
        Ok(())
    }

    /// The parser would otherwise complain of a comma or a bracket that the user never wrote.
    fn expect_operand(&self, next: Range<usize>) -> Result<usize, Diagnostic> {
        let is_operand_end = |&last: &usize| {
            let before = self.text.get(..=last).unwrap_or_default();
            let word =
                before.rsplit(|c: char| !c.is_alphanumeric() && !"_.".contains(c)).next().unwrap_or("");
            !before.ends_with(['=', '<', '>', '+', '-', '*', '/', '&'])
                && !["AND", "OR", "XOR", "NOT", "MOD"]
                    .iter()
                    .any(|operator| operator.eq_ignore_ascii_case(word))
        };
        let missing = || refusal("a value is missing here", self.origins.span(next)).help(HELP);
        self.last.filter(is_operand_end).ok_or_else(missing)
    }

    fn misplaced(&self, range: Range<usize>) -> Diagnostic {
        let message = format!("this `{}` belongs to no `IF`", &self.text[range.clone()]);
        refusal(message, self.origins.span(range))
            .help("write `IF a THEN b ELSE c`; the `ELSE` may be left out")
    }

    fn excerpt(&self) -> Excerpt {
        let mut excerpt = Excerpt::new(self.origins.file, self.origins.of(0), "");
        let mut push = |c: char, at| excerpt.push(self.origins.of(at), c.encode_utf8(&mut [0; 4]));
        for piece in &self.pieces {
            match piece {
                Piece::Kept(range) => {
                    self.text[range.clone()].char_indices().for_each(|(at, c)| push(c, range.start + at));
                }
                Piece::Added(text, at) => text.chars().for_each(|c| push(c, *at)),
            }
        }
        excerpt.push(self.origins.of(self.text.len()), "");
        excerpt
    }
}

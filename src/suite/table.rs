//! Reads a table of text as people and spreadsheets save it: any usual separator and line end, padded
//! cells, blank rows, and comments or a title above the header.
//!
//! Invariant: no cell is dropped or moved to another column in silence. The `csv` crate cannot serve here,
//! since it gives no place for a cell and lets an open quote swallow the rest of the file.

use std::borrow::Cow;
use std::cmp::Reverse;

use itertools::Itertools;

use crate::diagnostic::{Code, Diagnostic, SourceFile, Span};

const SEPARATORS: [u8; 4] = *b",;\t|";

/// How many lines of title, not counting comments and blank ones, may stand above the header.
const MAX_TITLE_LINES: usize = 64;

#[derive(Clone, Debug)]
pub struct Cell<'a> {
    /// Without padding and quotes.
    pub text: Cow<'a, str>,
    pub span: Span,
}

pub struct Table<'a> {
    /// The cells that have a heading.
    pub header: Vec<Cell<'a>>,
    /// Whether a row may leave out its last cells, which then count as empty.
    pub short_rows: bool,
    /// For each column of the file, whether it has a heading.
    named: Vec<bool>,
    lines: Lines<'a>,
}

impl<'a> Table<'a> {
    /// The header is the early line with the most cells that `is_heading` knows, or else the first line.
    pub fn open(
        file: &'a SourceFile,
        is_heading: impl Fn(&str) -> bool,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let (starts, declared) = early_lines(&file.text, &is_heading);
        let separators = declared.as_ref().map_or(&SEPARATORS[..], std::slice::from_ref);
        let candidates = itertools::iproduct!(&starts, separators);
        let best = candidates.map(|(&at, &separator)| Lines { file, at, separator }).min_by_key(|lines| {
            let cells = lines.peek();
            let known = cells.iter().map(|cell| &*cell.text).filter(|text| is_heading(text)).unique().count();
            (Reverse(known), lines.at, Reverse(cells.len()))
        });
        let Some(mut lines) = best else {
            return Err(Diagnostic::error(
                Code::BadSuite,
                format!("`{}` has no header", file.path.display()),
            )
            .help("start it with a line that names the columns"));
        };
        let titles = starts.iter().take_while(|&&start| start < lines.at);
        let titles: Vec<_> = titles.map(|&at| Lines { at, ..lines }.peek()).collect();
        let mut header = Vec::new();
        lines.read(&mut header)?;
        let named = header.iter().map(|cell| !cell.text.is_empty()).collect();
        header.retain(|cell| !cell.text.is_empty());
        for title in titles {
            warnings.extend(skip_title(&title, header.len())?);
        }
        Ok(Self { header, short_rows: false, named, lines })
    }

    pub fn separator(&self) -> u8 {
        self.lines.separator
    }

    /// Puts the next row in `cells`, one for each heading, and gives its place. `None` after the last.
    pub fn next_row(&mut self, cells: &mut Vec<Cell<'a>>) -> Result<Option<Span>, Diagnostic> {
        let width = self.named.iter().rposition(|&named| named).map_or(0, |last| last + 1);
        while self.lines.read(cells)? {
            let is_comment = cells.len() < width && cells[0].text.starts_with('#');
            let Some(span) = extent(cells).filter(|_| !is_comment) else { continue };
            let is_named = |column: usize| self.named.get(column) == Some(&true);
            if let Some(stray) = (0..cells.len()).find(|&at| !is_named(at) && !cells[at].text.is_empty()) {
                return Err(Diagnostic::error(
                    Code::BadSuite,
                    "this cell is in a column that has no heading",
                )
                .at(cells[stray].span)
                .help("give the column a heading; if a value holds the separator, put it in double quotes"));
            }
            if cells.len() < width && self.short_rows {
                cells.resize(width, Cell { text: "".into(), span: Span { start: span.end, ..span } });
            } else if cells.len() < width {
                let message = format!("this row ends after {} of the header's {width} cells", cells.len());
                return Err(Diagnostic::error(Code::BadSuite, message)
                    .at(span)
                    .help("keep the separators of empty cells, and check that the file was not cut short"));
            }
            let mut named = self.named.iter();
            cells.retain(|_| named.next() == Some(&true));
            return Ok(Some(span));
        }
        Ok(None)
    }
}

/// A heading in lower case, without its blanks and punctuation.
pub fn bare_heading(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether a column of a signal sheet or a map is only for people to read.
pub fn is_remark(heading: &str) -> bool {
    let word = bare_heading(heading);
    let singular = word.strip_suffix('s').unwrap_or(&word);
    ["unit", "type", "comment", "remark", "description"].contains(&singular) || word.starts_with("note")
}

/// `Speed` for `Speed [km/h]`.
pub fn without_unit(heading: &str) -> &str {
    let opening =
        heading.rfind(" [").or_else(|| heading.rfind(" (")).filter(|_| heading.ends_with([']', ')']));
    heading[..opening.unwrap_or(heading.len())].trim_end()
}

/// The whole of a row, unless it is blank.
pub fn extent(cells: &[Cell]) -> Option<Span> {
    let (first, last) = cells.first().zip(cells.last())?;
    cells.iter().any(|cell| !cell.text.is_empty()).then(|| first.span.to(last.span))
}

/// Where the lines start that could be the header, and the separator that a `sep=` line declares.
fn early_lines(text: &str, is_heading: impl Fn(&str) -> bool) -> (Vec<usize>, Option<u8>) {
    let (mut starts, mut declared, mut at) = (Vec::new(), None, 0);
    let is_separator = |c: char| u8::try_from(c).is_ok_and(|c| SEPARATORS.contains(&c));
    for line in text.split_inclusive(['\n', '\r']) {
        let bare = line.trim_start_matches(|c| is_padding(c) || is_separator(c) || c == '"').trim_end();
        let first = bare.split(is_separator).next().unwrap_or(bare).trim_end_matches('"');
        if let [b's', b'e', b'p', b'=', separator] = *line.trim_end_matches(['\n', '\r']).as_bytes() {
            declared = Some(separator);
        } else if !bare.is_empty() && (!bare.starts_with('#') || is_heading(first)) {
            starts.push(at);
        }
        if starts.len() > MAX_TITLE_LINES {
            break;
        }
        at += line.len();
    }
    (starts, declared)
}

/// A line above the header is a title, unless it is full enough to be a row that sorting moved there.
fn skip_title(cells: &[Cell], width: usize) -> Result<Option<Diagnostic>, Diagnostic> {
    let Some(span) = extent(cells) else { return Ok(None) };
    let filled = cells.iter().filter(|cell| !cell.text.is_empty()).count();
    if cells.len() >= width && filled * 2 > width {
        return Err(Diagnostic::error(Code::BadSuite, "this line is above the header, but looks like a row")
            .at(span)
            .help("move it below the header; if it is a title, start it with `#`"));
    }
    let note = Diagnostic::note(Code::BadSuite, "this line above the header was taken for a title");
    Ok(Some(note.at(span).help("start it with `#` to say that it is one")))
}

fn is_padding(c: char) -> bool {
    (c.is_whitespace() && c != '\n' && c != '\r') || c == '\u{feff}' || c == '\u{200b}'
}

#[derive(Clone, Copy)]
struct Lines<'a> {
    file: &'a SourceFile,
    at: usize,
    /// ASCII, so that the text can be cut at it.
    separator: u8,
}

impl<'a> Lines<'a> {
    /// The cells of the next line, as far as they can be read.
    fn peek(mut self) -> Vec<Cell<'a>> {
        let mut cells = Vec::new();
        self.read(&mut cells).ok();
        cells
    }

    /// Reads at least one cell, or gives `false` at the end of the file.
    fn read(&mut self, cells: &mut Vec<Cell<'a>>) -> Result<bool, Diagnostic> {
        cells.clear();
        let bytes = self.file.text.as_bytes();
        if self.at >= bytes.len() {
            return Ok(false);
        }
        loop {
            cells.push(self.cell()?);
            let end = bytes.get(self.at);
            self.at += 1;
            if end != Some(&self.separator) {
                return Ok(true);
            }
        }
    }

    /// The next separator or line end.
    fn end_from(&self, start: usize) -> usize {
        let rest = &self.file.text.as_bytes()[start..];
        let ends = |&byte: &u8| byte == self.separator || byte == b'\n' || byte == b'\r';
        start + rest.iter().position(ends).unwrap_or(rest.len())
    }

    fn cell(&mut self) -> Result<Cell<'a>, Diagnostic> {
        let end = self.end_from(self.at);
        let text = self.file.text[self.at..end].trim_start_matches(is_padding);
        let start = end - text.len();
        if text.starts_with('"') {
            return self.quoted(start);
        }
        self.at = end;
        let text = text.trim_end_matches(is_padding);
        Ok(Cell { text: text.into(), span: self.file.span(start..start + text.len()) })
    }

    fn quoted(&mut self, open: usize) -> Result<Cell<'a>, Diagnostic> {
        let text = self.file.text.as_str();
        let unclosed = || {
            Diagnostic::error(Code::BadSuite, "this quote is not closed at the end of its cell")
                .at(self.file.span(open..open + 1))
                .help("end the cell with `\"`, and write a quote inside it as `\"\"`")
        };
        let mut after = open + 1;
        loop {
            after += text[after..].find('"').ok_or_else(unclosed)? + 1;
            if !text[after..].starts_with('"') {
                break;
            }
            after += 1;
        }
        let end = self.end_from(after);
        if !text[after..end].chars().all(is_padding) {
            return Err(unclosed());
        }
        self.at = end;
        let inner = text[open + 1..after - 1].trim_matches(is_padding);
        let inner = if inner.contains('"') { inner.replace("\"\"", "\"").into() } else { inner.into() };
        Ok(Cell { text: inner, span: self.file.span(open..after) })
    }
}

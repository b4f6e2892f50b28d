//! Splits text into tokens and comments.
//!
//! Lexing never fails: what cannot be read becomes a token that no rule of the parser accepts.

use std::ops::Range;

use logos::Logos;

/// Which kinds of comment have turned out not to nest in this text.
#[derive(Default)]
pub struct FlatComments {
    round: bool,
    slashed: bool,
}

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(extras = FlatComments)]
#[logos(skip r"[\s\u{FEFF}\u{200B}\x1A]+")]
#[logos(subpattern word = r"[A-Za-z_[^\x00-\x7F\s\u{FEFF}\u{200B}]][0-9A-Za-z_[^\x00-\x7F\s\u{FEFF}\u{200B}]]*")]
#[logos(subpattern digits = r"[0-9][0-9_]*")]
#[logos(subpattern number = r"(?&digits)(\.(?&digits))?([eE][+-]?[0-9]+)?|[0-9]+#[0-9A-Za-z_]+")]
#[logos(subpattern text = r#"'([^'$\r\n]|\$[^\r\n])*'|"([^"$\r\n]|\$[^\r\n])*""#)]
#[logos(subpattern day = r"[0-9]+-[0-9]+-[0-9]+")]
#[logos(subpattern clock = r"[0-9]+:[0-9]+(:[0-9]+(\.[0-9]+)?)?")]
pub enum Kind {
    /// A name, or a keyword that is one only in its place.
    #[regex("(?&word)")]
    Word,
    /// A keyword that is never a name.
    Reserved,
    /// A reserved word that opens or closes a declaration, and so ends any body.
    Structural,
    #[regex("(?&number)|(?&text)")]
    #[regex("(?&word)#([+-]?(?&number)|(?&text))")]
    #[regex(r"(?&word)#[+-]?((?&digits)(\.(?&digits))?[dhmsunDHMSUN]+_?)+", priority = 1)]
    #[regex("(?&word)#((?&day)|(?&clock)|(?&day)-(?&clock))")]
    Literal,
    /// `Mode#Shunt`, and also `BOOL#TRUE`.
    #[regex("(?&word)#(?&word)")]
    Qualified,
    #[regex(r"%[A-Za-z]+(\*|[0-9]+(\.[0-9]+)*)")]
    Address,

    #[token(":=")]
    Assign,
    #[token("?=")]
    AssignAttempt,
    #[token("=>")]
    Arrow,
    #[token(":")]
    Colon,
    #[token(";")]
    Semicolon,
    #[token(",")]
    Comma,
    #[token(".")]
    Dot,
    #[token("..")]
    DotDot,
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[token("[")]
    OpenSquare,
    #[token("]")]
    CloseSquare,
    #[token("^")]
    Caret,
    #[token("+")]
    Plus,
    #[token("-")]
    Minus,
    #[token("*")]
    Star,
    #[token("**")]
    Power,
    #[token("/")]
    Slash,
    #[token("&")]
    Ampersand,
    #[token("=")]
    Equal,
    #[token("<>")]
    NotEqual,
    #[token("<")]
    Less,
    #[token("<=")]
    LessOrEqual,
    #[token(">")]
    Greater,
    #[token(">=")]
    GreaterOrEqual,

    #[token("(*", |lexer| block_comment(lexer, "(*", "*)"))]
    #[token("/*", |lexer| block_comment(lexer, "/*", "*/"))]
    #[token("//", line_comment)]
    Comment,
    #[token("{", braces)]
    Braces,
    /// C code in braces.
    Foreign,
    /// `{IF ..}`, `{ELSE}` and their kin.
    Conditional,
    Invalid,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub start: usize,
    pub end: usize,
    pub line: u32,
}

pub struct Comment {
    pub range: Range<usize>,
    pub first_line: u32,
    pub last_line: u32,
}

#[derive(Default)]
pub struct Lexed {
    /// The last is `End`.
    pub tokens: Vec<Token>,
    pub comments: Vec<Comment>,
    /// The tokens that follow an `{external}`, ascending.
    pub external: Vec<usize>,
}

pub fn lex(text: &str) -> Lexed {
    let mut lexed = Lexed::default();
    let (mut line, mut counted) = (1u32, 0);
    let mut line_at = |offset: usize| {
        let breaks = text.as_bytes()[counted..offset].iter().filter(|&&byte| byte == b'\n').count();
        line = line.saturating_add(u32::try_from(breaks).unwrap_or(u32::MAX));
        counted = offset;
        line
    };
    for (kind, range) in Kind::lexer(text).spanned() {
        let (start, end, line) = (range.start, range.end, line_at(range.start));
        let spelling = text.get(start..end).unwrap_or_default();
        let kind = match kind {
            Ok(Kind::Word) => word_kind(spelling),
            Ok(Kind::Comment) => {
                lexed.comments.push(Comment { range, first_line: line, last_line: line_at(end) });
                continue;
            }
            Ok(Kind::Braces) => match meaning_of_braces(spelling) {
                Some(kind) => kind,
                None => {
                    if spelling.eq_ignore_ascii_case("{external}") {
                        lexed.external.push(lexed.tokens.len());
                    }
                    continue;
                }
            },
            Ok(kind) => kind,
            Err(()) => Kind::Invalid,
        };
        lexed.tokens.push(Token { kind, start, end, line });
    }
    let end = lexed.tokens.last().map_or(0, |token| token.end);
    lexed.tokens.push(Token { kind: Kind::End, start: end, end, line: line_at(text.len()) });
    lexed
}

pub fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn word_kind(word: &str) -> Kind {
    let mut buffer = [0; 20];
    let Some(upper) = buffer.get_mut(..word.len()) else { return Kind::Word };
    upper.copy_from_slice(word.as_bytes());
    upper.make_ascii_uppercase();
    match &*upper {
        b"TRUE" | b"FALSE" => Kind::Literal,
        b"IF" | b"THEN" | b"ELSIF" | b"ELSE" | b"END_IF" | b"CASE" | b"END_CASE" | b"FOR" | b"END_FOR"
        | b"WHILE" | b"END_WHILE" | b"REPEAT" | b"UNTIL" | b"END_REPEAT" | b"AND" | b"AND_THEN" | b"OR"
        | b"OR_ELSE" | b"XOR" | b"NOT" | b"MOD" => Kind::Reserved,
        b"VAR" | b"VAR_INPUT" | b"VAR_OUTPUT" | b"VAR_IN_OUT" | b"VAR_TEMP" | b"VAR_STAT" | b"VAR_INST"
        | b"VAR_EXTERNAL" | b"VAR_GLOBAL" | b"VAR_CONFIG" | b"VAR_ACCESS" | b"END_VAR" => Kind::Structural,
        b"FUNCTION_BLOCK"
        | b"END_FUNCTION_BLOCK"
        | b"END_FUNCTION"
        | b"END_PROGRAM"
        | b"END_METHOD"
        | b"END_PROPERTY"
        | b"END_GET"
        | b"END_SET"
        | b"END_INTERFACE"
        | b"END_CLASS"
        | b"END_ACTION"
        | b"END_ACTIONS"
        | b"END_TRANSITION"
        | b"END_TYPE"
        | b"END_STRUCT"
        | b"END_UNION"
        | b"END_NAMESPACE"
        | b"END_CONFIGURATION"
        | b"END_RESOURCE" => Kind::Structural,
        _ => Kind::Word,
    }
}

fn line_comment(lexer: &mut logos::Lexer<Kind>) {
    let rest = lexer.remainder();
    lexer.bump(rest.find(['\r', '\n']).unwrap_or(rest.len()));
}

/// Comments nest, unless that leaves one open: then the text comes from a tool in which they do not.
fn block_comment(lexer: &mut logos::Lexer<Kind>, open: &str, close: &str) -> bool {
    let rest = lexer.remainder();
    let flat = if open == "(*" { &mut lexer.extras.round } else { &mut lexer.extras.slashed };
    let nested = if *flat { None } else { nested_length(rest.as_bytes(), open.as_bytes(), close.as_bytes()) };
    *flat = nested.is_none();
    let length = nested.or_else(|| rest.find(close).map(|at| at + close.len()));
    lexer.bump(length.unwrap_or(rest.len()));
    length.is_some()
}

fn nested_length(text: &[u8], open: &[u8], close: &[u8]) -> Option<usize> {
    let (mut depth, mut at) = (1usize, 0);
    while depth > 0 {
        match text.get(at..at + 2)? {
            pair if pair == close => (depth, at) = (depth - 1, at + 2),
            // In `(*)` the star belongs to the closing mark.
            pair if pair == open && text.get(at + 1..at + 3) != Some(close) => {
                (depth, at) = (depth + 1, at + 2)
            }
            _ => at += 1,
        }
    }
    Some(at)
}

fn braces(lexer: &mut logos::Lexer<Kind>) -> bool {
    let rest = lexer.remainder();
    let length = if rest.starts_with('{') {
        rest.find("}}").map(|at| at + 2)
    } else if is_one_of(first_word(rest), PRAGMAS) {
        pragma_length(rest)
    } else {
        rest.find('}').map(|at| at + 1)
    };
    lexer.bump(length.unwrap_or(rest.len()));
    length.is_some()
}

/// Up to the first `}` outside quotes. A quote that its line does not close is an apostrophe.
fn pragma_length(text: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        at += text[at..].find(['}', '\''])? + 1;
        if text[..at].ends_with('}') {
            return Some(at);
        }
        let rest = &text[at..];
        if let Some(end) = rest.find(['\'', '\n'])
            && rest[end..].starts_with('\'')
            && rest[end + 1..].trim_start().starts_with(['}', ':'])
        {
            at += end + 1;
        }
    }
}

const PRAGMAS: &[&str] =
    &["attribute", "info", "warning", "text", "region", "endregion", "flag", "library", "define", "undefine"];

fn first_word(text: &str) -> &str {
    text.trim_start().split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or_default()
}

/// `None` for a pragma, which has no bearing on what the program does.
fn meaning_of_braces(braces: &str) -> Option<Kind> {
    let inner = braces.get(1..braces.len().saturating_sub(1)).unwrap_or_default().trim();
    let word = first_word(inner);
    let rest = inner[word.len()..].trim_start();
    let is_c = inner.contains(';') || (word == "if" && rest.starts_with('('));
    if is_one_of(word, &["IF", "ELSIF", "ELSE", "END_IF"]) && !is_c {
        return Some(Kind::Conditional);
    }
    let is_pragma = (is_one_of(word, PRAGMAS) && !rest.starts_with(['=', '(', '.', '[', '+', '-']))
        || rest.starts_with(":=")
        || rest.starts_with('\'')
        || !inner.contains([';', '(', '#', '=', '{', '+']);
    (!is_pragma).then_some(Kind::Foreign)
}

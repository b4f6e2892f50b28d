//! String literals and their `$` escapes.

use std::fmt::Write;

/// The text between the quotes of `'a$'b'` or `"a$"b"`.
pub fn unquote(literal: &str) -> Option<String> {
    let quote = literal.chars().next().filter(|c| matches!(c, '\'' | '"'))?;
    let mut chars = literal[1..].strip_suffix(quote)?.chars();
    let mut text = String::new();
    while let Some(c) = chars.next() {
        text.push(match c {
            '$' => escaped(&mut chars, if quote == '"' { 4 } else { 2 })?,
            _ if c == quote => return None,
            _ => c,
        });
    }
    Some(text)
}

fn escaped(chars: &mut std::str::Chars<'_>, hex_digits: usize) -> Option<char> {
    Some(match chars.next()?.to_ascii_uppercase() {
        same @ ('$' | '\'' | '"') => same,
        'L' | 'N' => '\n',
        'P' => '\x0c',
        'R' => '\r',
        'T' => '\t',
        first => {
            let mut code = first.to_digit(16)?;
            for _ in 1..hex_digits {
                code = code * 16 + chars.next()?.to_digit(16)?;
            }
            char::from_u32(code)?
        }
    })
}

pub fn quote(text: &str, wide: bool) -> String {
    let (quote, digits) = if wide { ('"', 4) } else { ('\'', 2) };
    let mut literal = String::from(quote);
    for c in text.chars() {
        match c {
            _ if c == '$' || c == quote => literal.extend(['$', c]),
            _ if c.is_control() => drop(write!(literal, "${:0digits$X}", u32::from(c))),
            _ => literal.push(c),
        }
    }
    literal.push(quote);
    literal
}

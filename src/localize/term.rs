//! A formula as a tree: its value, its text, and the reading of that text.
//!
//! Invariant: the text of a term reads back as a term with the same values.

use std::fmt;

use super::formula::over;
use crate::diagnostic::{Code, Diagnostic, SourceFile};

pub const COUNTS: [&str; 4] = ["ef", "ep", "nf", "np"];

/// Bounds the depth of the tree, and with it the stack.
const MOST_PARTS: usize = 1_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// Never negative.
    Number(f64),
    /// A position in [`COUNTS`].
    Count(usize),
    Apply(Operation, Vec<Term>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Add,
    Sub,
    Mul,
    Over,
    Power,
    Minus,
    /// 1 for a divisor of 0.
    Div,
    /// Of the absolute value.
    Root,
    Sqrt,
    Abs,
    Min,
    Max,
}

use Operation::*;

const FUNCTIONS: [(&str, Operation); 6] =
    [("div", Div), ("root", Root), ("sqrt", Sqrt), ("abs", Abs), ("min", Min), ("max", Max)];

/// With how tightly each binds.
const SIGNS: [(char, Operation, u8); 5] =
    [('+', Add, 1), ('-', Sub, 1), ('*', Mul, 2), ('/', Over, 2), ('^', Power, 4)];
const MINUS_BINDS: u8 = 3;

impl Operation {
    pub fn arity(self) -> usize {
        if matches!(self, Minus | Root | Sqrt | Abs) { 1 } else { 2 }
    }

    /// One of one operand ignores `b`.
    #[inline]
    pub fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Add => a + b,
            Sub => a - b,
            Mul => a * b,
            Over => over(a, b),
            Power => libm::pow(a, b),
            Minus => -a,
            Div if b == 0.0 => 1.0,
            Div => a / b,
            Root => a.abs().sqrt(),
            Sqrt => a.sqrt(),
            Abs => a.abs(),
            Min => a.min(b),
            Max => a.max(b),
        }
    }
}

impl Term {
    pub fn value(&self, counts: &[f64; 4]) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Count(at) => counts[*at],
            Self::Apply(operation, operands) => {
                operation.apply(operands[0].value(counts), operands.get(1).map_or(0.0, |it| it.value(counts)))
            }
        }
    }

    /// The whole of `file` is the formula.
    pub fn parse(file: &SourceFile) -> Result<Self, Diagnostic> {
        let mut reader = Reader { file, at: 0, parts: 0 };
        let term = reader.term(0)?;
        if reader.rest().is_empty() { Ok(term) } else { Err(reader.expected("an operator such as `+`")) }
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, least: u8) -> fmt::Result {
        let (operation, operands) = match self {
            Self::Number(number) => return write!(f, "{number}"),
            Self::Count(at) => return f.write_str(COUNTS[*at]),
            Self::Apply(operation, operands) => (*operation, operands),
        };
        if let Some((name, _)) = FUNCTIONS.iter().find(|it| it.1 == operation) {
            return write!(f, "{name}({})", itertools::join(operands, ", "));
        }
        let sign = SIGNS.iter().find(|it| it.1 == operation);
        let binds = sign.map_or(MINUS_BINDS, |it| it.2);
        if binds < least {
            return write!(f, "({self})");
        }
        let Some((sign, ..)) = sign else {
            f.write_str("-")?;
            return operands[0].write(f, binds);
        };
        operands[0].write(f, binds + u8::from(operation == Power))?;
        write!(f, " {sign} ")?;
        operands[1].write(f, binds + 1)
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}

struct Reader<'a> {
    file: &'a SourceFile,
    at: usize,
    parts: usize,
}

impl<'a> Reader<'a> {
    /// Skips spaces.
    fn rest(&mut self) -> &'a str {
        let rest = self.file.text[self.at..].trim_start();
        self.at = self.file.text.len() - rest.len();
        rest
    }

    fn eat(&mut self, sign: char) -> bool {
        let found = self.rest().starts_with(sign);
        self.at += usize::from(found);
        found
    }

    fn error(&self, message: String, length: usize) -> Diagnostic {
        Diagnostic::error(Code::BadFormula, message).at(self.file.span(self.at..self.at + length)).help(
            "name a formula, such as `ochiai`, or write one with ef, ep, nf, np, + - * / ^, \
             sqrt, abs, min, max, div and root",
        )
    }

    fn expected(&mut self, what: &str) -> Diagnostic {
        let length = self.rest().chars().next().map_or(0, char::len_utf8);
        self.error(format!("the formula needs {what} here"), length)
    }

    fn expect(&mut self, sign: char) -> Result<(), Diagnostic> {
        if self.eat(sign) { Ok(()) } else { Err(self.expected(&format!("`{sign}`"))) }
    }

    /// Takes the operators that bind at least this tightly.
    fn term(&mut self, least: u8) -> Result<Term, Diagnostic> {
        self.parts += 1;
        if self.parts > MOST_PARTS {
            return Err(self.error(format!("the formula has more than {MOST_PARTS} parts"), 0));
        }
        let mut left = self.operand()?;
        while let Some(&(_, operation, binds)) = SIGNS.iter().find(|it| it.2 >= least && self.eat(it.0)) {
            left = Term::Apply(operation, vec![left, self.term(binds + u8::from(operation != Power))?]);
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Term, Diagnostic> {
        if self.eat('-') {
            return Ok(Term::Apply(Minus, vec![self.term(MINUS_BINDS)?]));
        }
        if self.eat('(') {
            let inner = self.term(0)?;
            return self.expect(')').map(|()| inner);
        }
        let word =
            self.rest().split(|c: char| !c.is_alphanumeric() && c != '.' && c != '_').next().unwrap_or("");
        if word.is_empty() {
            return Err(self.expected("a count, a number or `(`"));
        }
        let count = COUNTS.iter().position(|name| name.eq_ignore_ascii_case(word)).map(Term::Count);
        if let Some(leaf) = count.or(word.parse().ok().filter(|it: &f64| it.is_finite()).map(Term::Number)) {
            self.at += word.len();
            return Ok(leaf);
        }
        let Some(&(_, operation)) = FUNCTIONS.iter().find(|it| it.0.eq_ignore_ascii_case(word)) else {
            let names = super::Formula::names().filter(|_| self.at == 0).chain(FUNCTIONS.map(|it| it.0));
            return Err(self
                .error(format!("`{word}` means nothing in a formula"), word.len())
                .suggest(word, names));
        };
        self.at += word.len();
        let operands = ['(', ','].into_iter().take(operation.arity());
        let operands =
            operands.map(|sign| self.expect(sign).and_then(|()| self.term(0))).collect::<Result<_, _>>()?;
        self.expect(')').map(|()| Term::Apply(operation, operands))
    }
}

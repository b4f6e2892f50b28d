//! Statements and instructions as lines of tidy text, so that comments and spacing do not count.

use itertools::Itertools;

use crate::diagnostic::Span;
use crate::syntax::{AssignMode, Branch, Instruction, InstructionKind, Statement, StatementKind, When};

pub struct Line {
    pub text: String,
    /// A line that only closes or parts a statement has the place of its head.
    pub number: u32,
    pub span: Span,
}

pub fn of_statements(statements: &[Statement]) -> Vec<Line> {
    statements.iter().flat_map(of_statement).collect()
}

fn of_statement(statement: &Statement) -> Vec<Line> {
    let line =
        |text: &str| vec![Line { text: text.to_owned(), number: statement.line, span: statement.span }];
    let head = |opening: &str, branch: &Branch, closing: &str| {
        let text = format!("{opening} {} {closing}", branch.condition);
        vec![Line { text, number: branch.line, span: branch.condition.span }]
    };
    let rest = |otherwise: &[Statement], end: &str| {
        let parting = if otherwise.is_empty() { Vec::new() } else { line("ELSE") };
        [parting, of_statements(otherwise), line(end)]
    };
    let parts: Vec<Vec<Line>> = match &statement.kind {
        StatementKind::If { branches, otherwise } => {
            let branch = |(at, branch): (usize, &Branch)| {
                [head(if at == 0 { "IF" } else { "ELSIF" }, branch, "THEN"), of_statements(&branch.body)]
            };
            branches.iter().enumerate().flat_map(branch).chain(rest(otherwise, "END_IF")).collect()
        }
        StatementKind::Case { selector, arms, otherwise } => {
            let arms = arms.iter().flat_map(|arm| {
                let mut labels = arm.labels.iter().map(|it| [&it.low].into_iter().chain(&it.high).join(".."));
                let span = arm.labels.first().map_or(statement.span, |label| label.low.span);
                [
                    vec![Line { text: labels.join(", ") + ":", number: arm.line, span }],
                    of_statements(&arm.body),
                ]
            });
            [line(&format!("CASE {selector} OF"))]
                .into_iter()
                .chain(arms)
                .chain(rest(otherwise, "END_CASE"))
                .collect()
        }
        StatementKind::For(it) => {
            let step = it.step.as_ref().map_or(String::new(), |step| format!(" BY {step}"));
            let head = format!("FOR {} := {} TO {}{step} DO", it.counter, it.from, it.to);
            vec![line(&head), of_statements(&it.body), line("END_FOR")]
        }
        StatementKind::While(it) => vec![head("WHILE", it, "DO"), of_statements(&it.body), line("END_WHILE")],
        StatementKind::Repeat(it) => {
            vec![line("REPEAT"), of_statements(&it.body), head("UNTIL", it, "END_REPEAT")]
        }
        StatementKind::Assign { target, mode, value } => {
            let sign = match mode {
                AssignMode::Value => ":=",
                AssignMode::Set => "S=",
                AssignMode::Reset => "R=",
                AssignMode::Reference => "REF=",
            };
            return line(&format!("{target} {sign} {value};"));
        }
        StatementKind::Call(call) => return line(&format!("{call};")),
        StatementKind::Evaluate(value) => return line(&format!("{value};")),
        StatementKind::Exit => return line("EXIT;"),
        StatementKind::Continue => return line("CONTINUE;"),
        StatementKind::Return => return line("RETURN;"),
        StatementKind::Label(name) => return line(&format!("{name}:")),
        StatementKind::Jump(name) => return line(&format!("JMP {name};")),
        StatementKind::Foreign => return line("{ C }"),
    };
    parts.into_iter().flatten().collect()
}

pub fn of_instructions(instructions: &[Instruction]) -> Vec<Line> {
    instructions.iter().flat_map(of_instruction).collect()
}

fn of_instruction(instruction: &Instruction) -> Vec<Line> {
    let line = |text: String| Line { text, number: instruction.line, span: instruction.span };
    let not = |negated: &bool| if *negated { "N" } else { "" };
    let only = |when: &When| match when {
        When::Always => "",
        When::IfTrue => "C",
        When::IfFalse => "CN",
    };
    vec![line(match &instruction.kind {
        InstructionKind::Nested { operator, negated, inner } => {
            let opening = line(format!("{operator}{}(", not(negated)));
            return [opening].into_iter().chain(of_instructions(inner)).chain([line(")".into())]).collect();
        }
        InstructionKind::Label(name) => format!("{name}:"),
        InstructionKind::Load { operand, negated } => format!("LD{} {operand}", not(negated)),
        InstructionKind::Store { target, negated } => format!("ST{} {target}", not(negated)),
        InstructionKind::Set(target) => format!("S {target}"),
        InstructionKind::Reset(target) => format!("R {target}"),
        InstructionKind::Not => "NOT".into(),
        InstructionKind::Apply { operator, negated, operand } => {
            format!("{operator}{} {operand}", not(negated))
        }
        InstructionKind::Function { name, operands } => format!("{name} {}", operands.iter().join(", ")),
        InstructionKind::FormalFunction(call) => call.to_string(),
        InstructionKind::Drive { pin, instance } => format!("{pin} {instance}"),
        InstructionKind::Call { when, call } => format!("CAL{} {call}", only(when)),
        InstructionKind::Jump { when, label } => format!("JMP{} {label}", only(when)),
        InstructionKind::Return { when } => format!("RET{}", only(when)),
    })]
}

/// Letter case counts only within quotes.
pub fn folded(text: &str) -> String {
    let mut quote = None;
    let fold = |c: char| {
        quote = match (quote, c) {
            (None, '\'' | '"') => Some(c),
            (Some(open), _) if open == c => None,
            _ => quote,
        };
        if quote.is_some() { c } else { c.to_ascii_lowercase() }
    };
    text.chars().map(fold).collect()
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

//! A few words for each element of a program, as its author wrote it.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::diagnostic::{Sources, Span};
use crate::ir::{Element, Locator};
use crate::project::{PouId, Project};
use crate::syntax::{
    Action, AssignMode, Branch, Condition, ElementKind, Instruction, InstructionKind, Node, Statement,
    StatementKind, Storage,
};

const LONGEST: usize = 70;

#[derive(Default)]
pub struct Labels(FxHashMap<(Span, Locator), Label>);

pub struct Label {
    pub text: String,
    /// Whether it is a condition, which chooses the code that runs.
    pub decides: bool,
}

pub fn shortened(text: &str) -> String {
    let text = text.split_whitespace().join(" ");
    text.char_indices().nth(LONGEST).map_or(text.clone(), |(end, _)| format!("{}...", &text[..end]))
}

impl Labels {
    pub fn new(project: &Project, pous: impl Iterator<Item = PouId>, sources: &Sources) -> Self {
        let mut labels = Self::default();
        for pou in pous.unique() {
            project[pou].walk(&mut |node| match node {
                Node::Statement(statement) => labels.statement(statement),
                Node::Instruction(line) => labels.instruction(line, sources),
                Node::Element(it) => labels.add(it.span, Locator::LocalId(it.id), &drawn(&it.kind), false),
                Node::Body(_) | Node::Call(_) | Node::Expr(_) => {}
            });
        }
        labels
    }

    pub fn of(&self, element: &Element) -> Option<&Label> {
        self.0.get(&(element.span, element.locator))
    }

    fn add(&mut self, span: Span, locator: Locator, text: &str, decides: bool) {
        self.0.insert((span, locator), Label { text: shortened(text), decides });
    }

    fn branch(&mut self, branch: &Branch) {
        self.add(branch.condition.span, Locator::Line(branch.line), &branch.condition.to_string(), true);
    }

    fn instruction(&mut self, line: &Instruction, sources: &Sources) {
        let text = sources[line.span.file].text.get(line.span.range()).unwrap_or_default();
        let decides = matches!(line.kind, InstructionKind::Jump { .. } | InstructionKind::Return { .. });
        self.add(line.span, Locator::Line(line.line), text, decides);
    }

    fn statement(&mut self, statement: &Statement) {
        let text = match &statement.kind {
            StatementKind::Assign { target, mode: AssignMode::Set, value } => format!("{target} S= {value}"),
            StatementKind::Assign { target, mode: AssignMode::Reset, value } => {
                format!("{target} R= {value}")
            }
            StatementKind::Assign { target, value, .. } => format!("{target} := {value}"),
            StatementKind::Call(call) => call.to_string(),
            StatementKind::Evaluate(value) => value.to_string(),
            StatementKind::If { branches, .. } => {
                branches.iter().for_each(|branch| self.branch(branch));
                "IF".to_owned()
            }
            StatementKind::While(branch) | StatementKind::Repeat(branch) => {
                self.branch(branch);
                "loop".to_owned()
            }
            StatementKind::Case { selector, arms, .. } => {
                for arm in arms {
                    let Some(first) = arm.labels.first() else { continue };
                    let mut cases = arm.labels.iter().map(|label| match &label.high {
                        Some(high) => format!("{}..{high}", label.low),
                        None => label.low.to_string(),
                    });
                    let text = format!("{selector} = {}", cases.join(", "));
                    self.add(first.low.span, Locator::Line(arm.line), &text, true);
                }
                format!("CASE {selector}")
            }
            StatementKind::For(it) => format!("FOR {} := {} TO {}", it.counter, it.from, it.to),
            StatementKind::Exit => "EXIT".to_owned(),
            StatementKind::Continue => "CONTINUE".to_owned(),
            StatementKind::Return => "RETURN".to_owned(),
            StatementKind::Jump(label) => format!("JMP {label}"),
            StatementKind::Label(_) | StatementKind::Foreign => return,
        };
        self.add(statement.span, Locator::Line(statement.line), &text, false);
    }
}

fn drawn(kind: &ElementKind) -> String {
    match kind {
        ElementKind::Block(block) => match &block.instance {
            Some(instance) => format!("{} {instance}", block.type_name),
            None => block.type_name.to_string(),
        },
        ElementKind::Read { value, .. } => format!("input box {value}"),
        ElementKind::Write { target, input, coil } => {
            let storage = match input.modifiers.storage {
                Some(Storage::Set) => "set ",
                Some(Storage::Reset) => "reset ",
                None => "",
            };
            format!("{storage}{} {target}", if *coil { "coil" } else { "output box" })
        }
        ElementKind::ReadWrite { target, .. } => format!("variable box {target}"),
        ElementKind::Contact { value, .. } => format!("contact {value}"),
        ElementKind::Connector { name, .. } | ElementKind::Continuation(name) => format!("connector {name}"),
        ElementKind::Execute { .. } => "EXECUTE".to_owned(),
        ElementKind::Jump { label, .. } => format!("jump to {label}"),
        ElementKind::Return(_) => "RETURN".to_owned(),
        ElementKind::Step { name, .. } => format!("step {name}"),
        ElementKind::Transition { condition: Condition::Expression(it), .. } => format!("transition {it}"),
        ElementKind::Transition { condition: Condition::Named(it), .. } => format!("transition {it}"),
        ElementKind::Transition { .. } => "transition".to_owned(),
        ElementKind::Actions { actions, .. } => {
            let named = actions.iter().filter_map(|it| match &it.action {
                Action::Named(name) => Some(name),
                Action::Inline(_) => None,
            });
            format!("actions {}", named.format(", "))
        }
        _ => String::new(),
    }
}

//! Configurations and resources, of which only the globals and the tasks matter to a test.

use rustc_hash::FxHashMap;

use super::lexer::Kind;
use super::parser::{Parsed, Parser};
use crate::diagnostic::{Code, Diagnostic};
use crate::iec::{Literal, Value};
use crate::syntax::{Argument, Expr, ExprKind, Name, Task, Unit};

impl Parser<'_> {
    pub fn configuration(&mut self, unit: &mut Unit) -> Parsed<()> {
        let opened = self.span();
        self.advance();
        self.ident("the name of the configuration")?;
        let mut tasks = FxHashMap::default();
        loop {
            self.skip_semicolons();
            if self.global_list(unit, None) || self.eat_word("END_RESOURCE") {
                continue;
            }
            let result = if self.eat_word("RESOURCE") {
                self.resource_header()
            } else if self.eat_word("TASK") {
                self.task().map(|task| {
                    tasks.insert(task.name.clone(), unit.tasks.len());
                    unit.tasks.push(task);
                })
            } else if self.at_word("PROGRAM") && self.is_program_instance() {
                self.program_instance(&tasks, unit)
            } else {
                return self.expect_closing("END_CONFIGURATION", opened);
            };
            if let Err(problem) = result {
                unit.problems.push(problem);
                self.skip_until(|parser| parser.at(Kind::Semicolon) || parser.at_boundary());
            }
        }
    }

    fn resource_header(&mut self) -> Parsed<()> {
        self.ident("the name of the resource")?;
        if self.eat_word("ON") {
            self.dotted_ident("the type of the resource")?;
        }
        Ok(())
    }

    fn task(&mut self) -> Parsed<Task> {
        let name = self.ident("the name of the task")?.name;
        let interval = self.arguments()?.into_iter().find_map(|argument| match argument {
            Argument::Input { pin, value: Expr { kind: ExprKind::Literal(literal), .. } } => match literal {
                Literal { value: Value::Time(interval @ 1..), .. } if pin.name.is("INTERVAL") => {
                    Some(interval)
                }
                _ => None,
            },
            _ => None,
        });
        Ok(Task { name, interval, pous: Vec::new() })
    }

    /// Tells `PROGRAM Main WITH Fast : Door;` from a program that follows a configuration with no end.
    fn is_program_instance(&self) -> bool {
        (2..=3)
            .any(|at| self.kind_ahead(at) == Kind::Colon || self.text_ahead(at).eq_ignore_ascii_case("WITH"))
    }

    fn program_instance(&mut self, tasks: &FxHashMap<Name, usize>, unit: &mut Unit) -> Parsed<()> {
        self.advance();
        if self.at_any(&["RETAIN", "NON_RETAIN"]) {
            self.advance();
        }
        self.ident("the name of the instance")?;
        let task = if self.eat_word("WITH") { Some(self.ident("the name of a task")?) } else { None };
        self.expect(":")?;
        let program = self.dotted_ident("the name of a program")?;
        // A test drives the program's own variables, whatever they are connected to here.
        if self.at(Kind::Open) {
            self.skip_until(|parser| parser.at(Kind::Semicolon) || parser.at_boundary());
        }
        if let Some(task) = task {
            let &index = tasks.get(&task.name).ok_or_else(|| {
                Diagnostic::error(Code::UnknownName, format!("there is no task `{task}`")).at(task.span)
            })?;
            unit.tasks[index].pous.push(program.name);
        }
        Ok(())
    }
}

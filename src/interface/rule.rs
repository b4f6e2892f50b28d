//! Sorts the variables of a POU, and those that its logic uses, into inputs and outputs.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::located::{Area, MAX_VISITS, Search, area};
use super::scope::{lineage, variables};
use super::signal::{bare_address, global_path, part, path, result, signal};
use super::usage::{Root, Survey, Usage};
use super::{Interface, Reason, Signal, Undriven};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::project::{Declared, Origin, PouId, Project, Type};
use crate::syntax::{Name, Section, Variable};

pub fn apply(project: &Project, top: PouId, survey: &Survey) -> Interface {
    let qualified = survey.usages.iter().filter_map(|(root, usage)| match root {
        Root::Global(id) => Some((*id, usage.qualified)),
        _ => None,
    });
    let interface = Interface {
        pou: top,
        qualified: qualified.collect(),
        inputs: Vec::new(),
        outputs: Vec::new(),
        undriven: Vec::new(),
        reads: Vec::new(),
        notices: Vec::new(),
    };
    let mut rule = Rule { project, top, survey, search: Search::new(project), interface };
    rule.own_variables();
    rule.interface.outputs.extend(result(project, top));
    rule.shared_variables();
    rule.stand_ins();
    rule.undriven();
    rule.finish()
}

struct Rule<'p> {
    project: &'p Project,
    top: PouId,
    survey: &'p Survey,
    search: Search<'p>,
    interface: Interface,
}

impl<'p> Rule<'p> {
    /// The POU's variables that are no settings, with how they are used.
    fn candidates(&self) -> Vec<(&'p Variable, Declared, Option<&'p Usage>)> {
        let (project, survey) = (self.project, self.survey);
        let signals = variables(project, self.top).filter(|(_, _, one)| !one.constant && !one.parameter);
        let usage = |owner, index| survey.usages.get(&Root::Variable(owner, index));
        signals
            .map(|(owner, index, one)| (one, project.declared(Some(owner), one), usage(owner, index)))
            .collect()
    }

    fn own_variables(&mut self) {
        for (variable, declared, usage) in self.candidates() {
            usage.iter().for_each(|usage| self.note_reads(variable.name.name.as_str(), usage));
            let signal = |reason| signal(variable.name.to_string(), variable, declared.clone(), reason);
            let located = area(variable.address.as_ref()).filter(|_| variable.section != Section::External);
            let (input, output) = match variable.section {
                Section::Input => (Some(Reason::Declared), None),
                Section::Output => (None, Some(Reason::Declared)),
                Section::InOut => (Some(Reason::InOut), Some(Reason::InOut)),
                _ => (None, None),
            };
            let at = |area| (located == Some(area)).then_some(Reason::Located);
            let (input, output) = (input.or(at(Area::Input)), output.or(at(Area::Output)));
            input.into_iter().for_each(|reason| self.add(Area::Input, signal(reason)));
            output.into_iter().for_each(|reason| self.add(Area::Output, signal(reason)));
            if variable.section != Section::External && located.is_none() {
                self.add_located(variable.name.name.as_str(), &declared);
            }
        }
    }

    fn note_reads(&mut self, root: &str, usage: &Usage) {
        self.interface.reads.extend(usage.reads.keys().map(|steps| path(root, steps)));
    }

    fn add(&mut self, area: Area, signal: Signal) {
        match (area, is_instance(&signal.declared.ty)) {
            (Area::Input, false) => self.interface.inputs.push(signal),
            (Area::Output, false) => self.interface.outputs.push(signal),
            (Area::Input, true) => self.interface.notices.push(
                Diagnostic::note(
                    Code::InputLeftOut,
                    format!("`{}` is an instance of a function block, so it is not an input", signal.path),
                )
                .at(signal.name.span)
                .help("to drive one of its variables, add that variable's path to the model"),
            ),
            (Area::Output, true) => {}
        }
    }

    fn add_located(&mut self, path: &str, declared: &Declared) {
        for (area, signal) in self.search.inside(path, declared) {
            self.add(area, signal);
        }
    }

    fn shared_variables(&mut self) {
        let (project, survey) = (self.project, self.survey);
        let own = lineage(project, self.top);
        let mut shared: Vec<(Signal, Option<Area>, &Usage)> = Vec::new();
        for (root, usage) in &survey.usages {
            let (path, variable, declared) = match *root {
                Root::Global(id) => (
                    global_path(project, self.top, id, usage.qualified),
                    &project[id].variable,
                    project.declared_global(id),
                ),
                Root::Variable(owner, index) => {
                    let variable = &project[owner].variables[index];
                    let path = match variable.section {
                        Section::External => variable.name.to_string(),
                        Section::Global
                            if own.contains(&owner) && area(variable.address.as_ref()).is_none() =>
                        {
                            variable.name.to_string()
                        }
                        _ if usage.qualified && !own.contains(&owner) => {
                            format!("{}.{}", project[owner].name, variable.name)
                        }
                        _ => continue,
                    };
                    (path, variable, project.declared(Some(owner), variable))
                }
                Root::Address(ref address) => {
                    let first_use = usage.reads.values().chain(usage.writes.values()).next();
                    shared.push((
                        bare_address(address, first_use.copied().unwrap_or_default()),
                        area(Some(address)),
                        usage,
                    ));
                    continue;
                }
                Root::Undeclared(..) => continue,
            };
            // What a called program does to its own variables is its inner state.
            let is_inner_state = matches!(*root, Root::Variable(..))
                && usage.qualified
                && usage.is_changed()
                && !usage.written_qualified;
            let is_of_stub = match *root {
                Root::Global(id) => project[id].is_of_stub(),
                Root::Variable(owner, _) => {
                    project.origin(owner) == Origin::Stub && variable.section == Section::Output
                }
                _ => false,
            };
            if !variable.constant && !variable.parameter && !is_inner_state {
                shared.push((
                    signal(path, variable, declared, if is_of_stub { Reason::Stub } else { Reason::Shared }),
                    area(variable.address.as_ref()),
                    usage,
                ));
            }
        }
        let position =
            |signal: &Signal| project[self.top].variable(&signal.name.name).map(|one| one.name.span);
        shared.sort_by_cached_key(|(signal, ..)| {
            position(signal).map_or((true, Span::default()), |at| (false, at))
        });
        for (signal, located, usage) in shared {
            self.add_shared(signal, located, usage);
        }
        for &program in &survey.programs {
            self.add_located(project[program].name.name.as_str(), &Type::Instance(program).into());
        }
    }

    fn add_shared(&mut self, mut whole: Signal, located: Option<Area>, usage: &Usage) {
        self.note_reads(&whole.path, usage);
        if located.is_some() {
            whole.reason = Reason::Located;
        }
        if is_instance(&whole.declared.ty) || usage.is_changed() {
            self.add_located(&whole.path, &whole.declared);
        }
        if is_instance(&whole.declared.ty) && usage.is_changed() {
            let written =
                usage.writes.keys().filter_map(|steps| part(self.project, &whole, steps)).collect_vec();
            return written.into_iter().for_each(|part| self.add(Area::Output, part));
        }
        if !usage.is_changed() || located == Some(Area::Input) {
            self.add(Area::Input, whole.clone());
        } else {
            // Structures often hold commands and states side by side.
            let read = usage
                .only_read()
                .into_iter()
                .filter_map(|(steps, _)| part(self.project, &whole, steps))
                .collect_vec();
            read.into_iter().for_each(|part| self.add(Area::Input, part));
        }
        if !usage.writes.is_empty() {
            self.add(Area::Output, whole);
        }
    }

    fn stand_ins(&mut self) {
        let needs_inputs = self.interface.inputs.iter().all(|input| input.reason == Reason::Stub);
        let needs_outputs = self.interface.outputs.is_empty();
        for (variable, declared, usage) in self.candidates() {
            let is_local =
                matches!(variable.section, Section::Local | Section::Static) && !is_instance(&declared.ty);
            let area = match usage.filter(|_| is_local) {
                Some(usage) if needs_inputs && !usage.is_changed() => Area::Input,
                Some(usage) if needs_outputs && !usage.writes.is_empty() => Area::Output,
                _ => continue,
            };
            self.add(area, signal(variable.name.to_string(), variable, declared, Reason::StandIn));
        }
    }

    fn undriven(&mut self) {
        let own = lineage(self.project, self.top);
        let mut named = FxHashSet::<Name>::default();
        let driven: FxHashSet<Name> =
            self.interface.inputs.iter().map(|input| input.path.as_str().into()).collect();
        for (root, usage) in &self.survey.usages {
            let (name, declared_at) = match *root {
                Root::Undeclared(_, ref name) => (name, None),
                Root::Variable(pou, index) if own.contains(&pou) => {
                    let variable = &self.project[pou].variables[index];
                    let is_inner = matches!(
                        variable.section,
                        Section::Local | Section::Temp | Section::Static | Section::Output
                    );
                    if !is_inner || variable.constant || variable.parameter {
                        continue;
                    }
                    (&variable.name.name, Some(variable.name.span))
                }
                _ => continue,
            };
            let mut parts = usage.only_read();
            parts.retain(|(steps, _)| {
                (0..=steps.len())
                    .all(|length| !driven.contains(&path(name.as_str(), &steps[..length]).into()))
            });
            if declared_at.is_some() && !usage.is_changed() && parts.len() > 1 {
                parts = vec![(&[], parts[0].1)];
            }
            let undriven =
                |(steps, read_at)| Undriven { path: path(name.as_str(), steps), read_at, declared_at };
            let found = parts.into_iter().map(undriven);
            self.interface.undriven.extend(found.filter(|one| named.insert(one.path.as_str().into())));
        }
    }

    fn finish(mut self) -> Interface {
        let name = &self.project[self.top].name;
        if let Some((span, cause)) = &self.survey.gap {
            let message =
                format!("part of the logic of `{name}` cannot be read, so inputs and outputs may be missing");
            let help = "check both lists in the model, and add what this part reads and writes";
            self.interface
                .notices
                .push(Diagnostic::warning(Code::InputLeftOut, message).primary(*span, cause).help(help));
        }
        if self.search.cut_short {
            let message = format!(
                "the instances of `{name}` are too deep, or hold over {MAX_VISITS} parts: some %I and %Q are left out"
            );
            let help = "test the blocks that it holds one by one, with --pou";
            self.interface
                .notices
                .push(Diagnostic::warning(Code::LimitExceeded, message).at(name.span).help(help));
        }
        for signals in [&mut self.interface.inputs, &mut self.interface.outputs] {
            drop_repeats(signals);
        }
        self.interface
    }
}

/// Drops each signal that another one equals or holds, such as a `%I` field of an input.
fn drop_repeats(signals: &mut Vec<Signal>) {
    let all: FxHashSet<Name> = signals.iter().map(|signal| signal.path.as_str().into()).collect();
    let mut seen = FxHashSet::<Name>::default();
    signals.retain(|Signal { path, .. }| {
        let mut holders = path.match_indices(['.', '[']).map(|(end, _)| &path[..end]);
        (path.starts_with('%') || !holders.any(|holder| all.contains(&holder.into())))
            && seen.insert(path.as_str().into())
    });
}

pub fn is_instance(mut ty: &Type) -> bool {
    while let Type::Array(array) = ty {
        ty = &array.element.ty;
    }
    matches!(ty, Type::Instance(_))
}

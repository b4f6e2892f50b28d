//! What every writer needs: the checks that hold for all three formats, and the refusal of the rest.

use itertools::Itertools;

use super::names::{Names, valid_values};
use super::{Format, Problems};
use crate::diagnostic::{Code, Diagnostic};
use crate::iec::{Semantics, format_duration};
use crate::model::{Domain, Entry, Group, Model, Parameter, Site};

/// What both tools use unless their command line says otherwise.
const DEFAULT_STRENGTH: usize = 2;

pub struct Target<'a> {
    pub format: Format,
    pub model: &'a Model,
    pub names: Names<'a>,
    pub problems: Problems,
}

/// A group whose members are all parameters.
pub struct Members<'a> {
    pub name: Option<&'a str>,
    pub parameters: Vec<&'a Parameter>,
    pub strength: Option<usize>,
}

pub fn refusal(format: Format, what: &str, site: Site, way_out: &str) -> Diagnostic {
    let error = Diagnostic::error(Code::CannotExpress, format!("{format} cannot say {what}"));
    site.mark(error).help(format!("{way_out}, or use `--format toml`"))
}

impl<'a> Target<'a> {
    pub fn new(model: &'a Model, format: Format) -> Self {
        let names = Names::new(&model.parameters);
        let mut target = Self { format, model, names, problems: Problems::default() };
        for parameter in model.parameters.iter().filter(|known| !matches!(known.domain, Domain::Listed(_))) {
            let what = format!("that `{}` has a range of values", parameter.name);
            target.refuse(&what, parameter.site, "list the values");
        }
        let program = &model.program;
        let lists =
            [&program.add_inputs, &program.remove_inputs, &program.add_outputs, &program.remove_outputs];
        let settings = lists.into_iter().flatten().chain(&program.stubs);
        let settings = settings.chain(program.declarations.iter().map(|declaration| &declaration.name));
        for setting in settings.chain(program.tolerances.iter().map(|(name, _)| name)) {
            let what = format!("how the program's `{}` is treated", setting.value);
            target.refuse(&what, setting.site, "remove this setting");
        }
        if program.tolerance.is_some() {
            target.refuse("a tolerance", Site::default(), "remove this setting");
        }
        if program.rig != crate::model::Rig::default() {
            target.refuse("what the rig can do", Site::default(), "remove the `[rig]` table");
        }
        if program.semantics != Semantics::default() {
            target.refuse("how the runtime behaves", Site::default(), "remove the `[semantics]` table");
        }
        target
    }

    pub fn refuse(&mut self, what: &str, site: Site, way_out: &str) {
        self.problems.add(refusal(self.format, what, site, way_out));
    }

    /// Where the model came from. It does not change the input space, so a comment can hold it.
    pub fn origin(&self) -> Vec<String> {
        let program = &self.model.program;
        let pou = program.pou.iter().map(|pou| format!("POU: {}", pou.value));
        pou.chain(program.cycle.iter().map(|cycle| format!("Cycle: {}", format_duration(cycle.value))))
            .collect()
    }

    pub fn strength(&self) -> usize {
        self.model.strength.as_ref().map_or(DEFAULT_STRENGTH, |strength| strength.value)
    }

    /// Only ACTS XML can state the model's strength. Elsewhere a group of all parameters raises it.
    pub fn groups(&mut self) -> Vec<Members<'a>> {
        let model = self.model;
        let mut groups: Vec<Members> = model.groups.iter().map(|group| self.members(group)).collect();
        match &model.strength {
            Some(strength) if self.format != Format::ActsXml && strength.value > DEFAULT_STRENGTH => {
                let parameters = model.parameters.iter().collect();
                groups.push(Members { name: None, parameters, strength: Some(strength.value) });
            }
            Some(strength) if self.format != Format::ActsXml && strength.value < DEFAULT_STRENGTH => {
                self.refuse(
                    "a strength of 1",
                    strength.site,
                    "give the strength on the command line instead",
                );
            }
            _ => {}
        }
        groups
    }

    fn members(&mut self, group: &'a Group) -> Members<'a> {
        let mut parameters = Vec::new();
        for member in &group.parameters {
            let before = parameters.len();
            match self.names.find(&member.value) {
                Some(parameter) => parameters.push(parameter),
                None => parameters.extend(self.names.bits_of(&member.value)),
            }
            if parameters.len() == before {
                self.refuse(&format!("the group member `{}`", member.value), member.site, "name a parameter");
            }
        }
        Members { name: group.name.as_deref(), parameters, strength: group.strength }
    }

    pub fn finish(self, text: String) -> Result<String, Vec<Diagnostic>> {
        self.problems.or(text)
    }
}

/// A model that names no base value means its first, so this order says as much as naming it.
pub fn base_first(parameter: &Parameter) -> impl Iterator<Item = &Entry> {
    valid_values(parameter).iter().sorted_by_key(|entry| !is_base(parameter, entry))
}

pub fn is_base(parameter: &Parameter, entry: &Entry) -> bool {
    parameter.base.iter().any(|base| base.is(&entry.value))
}

/// Whether a reader that trims it and cuts at line ends and at `reserved` gets the same text back.
pub fn is_plain(text: &str, reserved: &[char]) -> bool {
    text.trim() == text && !text.contains(reserved) && !text.contains(char::is_control)
}

pub fn one_line(text: &str) -> String {
    text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()).join(" ")
}

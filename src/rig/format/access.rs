//! How ST from outside a POU calls it, and names its variables and their values.

use itertools::Itertools;

use super::Format;
use crate::diagnostic::Diagnostic;
use crate::harness::{Port, Subject};
use crate::iec::{Class, Elementary, Scalar, Value};
use crate::interface::{self, Reason};
use crate::model::Site;
use crate::project::{Initial, Type};
use crate::rig::Setup;
use crate::syntax::{PouKind, Section, Variable};

pub struct Access<'a> {
    format: Format,
    subject: &'a Subject,
    /// In lower case: the names from outside that the harness uses, and so must not declare.
    taken: Vec<String>,
    /// The declarations of the globals that the tests use.
    pub externals: Vec<String>,
    /// By input, and by output.
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
}

impl<'a> Access<'a> {
    pub fn new(format: Format, setup: &'a Setup) -> Result<Self, Diagnostic> {
        let (subject, binding) = (setup.subject, &setup.job.binding);
        if let Some(stub) = subject.settings.stubs.first() {
            let help = "on the PLC the real block runs; add it with `--lib`, and export without the stub";
            return Err(stub.site.mark(format.refusal(&format!("the stub of `{}`", stub.value), help)));
        }
        let pou = &subject.project[subject.pou];
        let roots = setup.inputs.iter().chain(&binding.outputs).map(root).unique();
        let is_global = |root: &&str| {
            !pou.name.name.is(root)
                && pou.variable(&(*root).into()).is_none_or(|it| it.section == Section::External)
        };
        let globals = roots.filter(is_global).collect_vec();
        let external = |root: &&str| {
            let signal = subject.interface.find(&subject.project, root).filter(|_| !root.starts_with('%'))?;
            Some(format!("{root} : {};", subject.project.type_name(&signal.declared.ty)))
        };
        let mut access = Self {
            format,
            subject,
            taken: globals.iter().chain([&pou.name.name.as_str()]).map(|name| name.to_lowercase()).collect(),
            externals: globals.iter().filter_map(external).collect(),
            inputs: Vec::new(),
            outputs: Vec::new(),
        };
        let is_unknown =
            |it: &&Variable| matches!(subject.project.declared(Some(subject.pou), it).ty, Type::Unusable(_));
        if let Some(variable) = access.arguments().find(is_unknown) {
            let what = format!("a variable for `{}`, whose type is not known", variable.name);
            return Err(format.refusal(&what, "add the type with `--lib`, or use another format"));
        }
        let name = |port: &Port, column: Option<&usize>, writes: bool| {
            access.path(port, writes).ok_or_else(|| {
                let what = format!("a column for `{}`, which code outside the POU cannot reach", port.path);
                let error = format.refusal(&what, "leave it out of the suite");
                Site(column.and_then(|&column| setup.suite.columns()[column].span)).mark(error)
            })
        };
        let inputs =
            setup.inputs.iter().enumerate().map(|(at, port)| name(port, setup.input_columns.get(at), true));
        let outputs =
            binding.outputs.iter().zip(&binding.output_columns).map(|(it, at)| name(it, Some(at), false));
        (access.inputs, access.outputs) = (inputs.try_collect()?, outputs.try_collect()?);
        Ok(access)
    }

    /// A name of the harness's own, which hides none that it uses.
    pub fn own(&self, name: &str) -> String {
        let mut name = name.to_owned();
        while self.taken.contains(&name.to_lowercase()) {
            name.insert_str(0, "test_");
        }
        name
    }

    fn kind(&self) -> PouKind {
        self.subject.project[self.subject.pou].kind
    }

    /// Whether each test can have a cold copy of all that the POU remembers.
    pub fn is_self_contained(&self) -> bool {
        let Subject { project, pou, interface, .. } = self.subject;
        let is_shared = |pou| {
            let pou: &crate::syntax::Pou = &project[pou];
            pou.kind == PouKind::Program || pou.variables.iter().any(|it| it.section == Section::Static)
        };
        !interface::reached(project, *pou).into_iter().chain([*pou]).any(is_shared)
            && !interface
                .outputs
                .iter()
                .any(|output| matches!(output.reason, Reason::Shared | Reason::Located))
    }

    /// The variables that a call must be given.
    fn arguments(&self) -> impl Iterator<Item = &Variable> {
        let is_function = self.kind() == PouKind::Function;
        self.subject.project[self.subject.pou].variables.iter().filter(move |variable| {
            match variable.section {
                Section::Input | Section::Output => is_function,
                section => section == Section::InOut,
            }
        })
    }

    fn argument(&self, name: &str) -> String {
        self.own(&format!("dut_{}", name.trim_start_matches('_')))
    }

    /// The instance, the program, or the function's result.
    fn holder(&self) -> String {
        match self.kind() {
            PouKind::Program => self.subject.project[self.subject.pou].name.to_string(),
            _ => self.own("dut"),
        }
    }

    fn path(&self, port: &Port, writes: bool) -> Option<String> {
        let Subject { project, pou, interface, .. } = self.subject;
        let (pou, root) = (&project[*pou], root(port));
        let (rest, within) = (&port.path[root.len()..], format!("{}.{}", self.holder(), port.path));
        match pou.variable(&root.into()) {
            _ if self.arguments().any(|it| it.name.name.is(root)) => Some(self.argument(root) + rest),
            Some(variable) if variable.section == Section::External => Some(port.path.clone()),
            Some(variable) => {
                let is_open = !writes || variable.section == Section::Input || variable.address.is_some();
                (is_open && pou.kind != PouKind::Function && variable.section != Section::Temp)
                    .then_some(within)
            }
            None if pou.result.is_some() && pou.name.name.is(root) => Some(self.holder() + rest),
            None if port.lineage().any(|path| interface.find(project, path).is_some()) => {
                Some(port.path.clone())
            }
            None => Some(within),
        }
    }

    /// What one test declares.
    pub fn declarations(&self) -> Vec<String> {
        let (project, id) = (&self.subject.project, self.subject.pou);
        let ty = match &project[id].result {
            Some(result) => Some(project.type_name(&project.resolve_type(Some(id), result).ty)),
            None => (self.kind() == PouKind::FunctionBlock).then(|| project[id].name.to_string()),
        };
        let argument = |variable: &Variable| {
            let declared = project.declared(Some(id), variable);
            let initial = match (&declared.ty, &declared.initial) {
                (Type::Scalar(ty), Initial::Value(value)) => self.literal(ty, value),
                _ => None,
            };
            let initial = initial.map_or(String::new(), |initial| format!(" := {initial}"));
            format!(
                "{} : {}{initial};",
                self.argument(variable.name.name.as_str()),
                project.type_name(&declared.ty)
            )
        };
        ty.map(|ty| format!("{} : {ty};", self.holder()))
            .into_iter()
            .chain(self.arguments().map(argument))
            .collect()
    }

    pub fn call(&self) -> String {
        let pou = &self.subject.project[self.subject.pou];
        let argument = |variable: &Variable| {
            let arrow = if variable.section == Section::Output { "=>" } else { ":=" };
            format!("{} {arrow} {}", variable.name, self.argument(variable.name.name.as_str()))
        };
        let arguments = self.arguments().map(argument).join(", ");
        match (pou.kind, &pou.result) {
            (PouKind::Function, Some(_)) => format!("{} := {}({arguments});", self.holder(), pou.name),
            (PouKind::Function, None) => format!("{}({arguments});", pou.name),
            _ => format!("{}({arguments});", self.holder()),
        }
    }

    /// `None` for a value that no literal of the type spells.
    pub fn literal(&self, ty: &Scalar, value: &Value) -> Option<String> {
        let text = ty.format(value);
        ty.parse(&text).ok().filter(|_| !matches!(value, Value::Real(real) if !real.is_finite()))?;
        Some(match (ty, ty.base()) {
            (Scalar::Enum(enumeration), _) if !enumeration.name.is_empty() => {
                format!("{}{}{text}", enumeration.name, if self.format == Format::Tcunit { '.' } else { '#' })
            }
            (_, base @ (Elementary::Ltime | Elementary::Ldate | Elementary::Ltod | Elementary::Ldt)) => {
                format!("{base}#{}", text.split_once('#')?.1)
            }
            (_, base) if base.class() == Class::Bits => format!("16#{:X}", text.parse::<u64>().ok()?),
            _ => text,
        })
    }
}

fn root(port: &Port) -> &str {
    port.lineage().last().unwrap_or(&port.path)
}

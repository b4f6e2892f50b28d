//! The scalars that a test can write and read, by the names that a suite gives them.

use itertools::Itertools;

use super::Subject;
use crate::diagnostic::{Code, Diagnostic};
use crate::iec::{Elementary, Scalar};
use crate::interface::Signal;
use crate::project::Type;
use crate::st;
use crate::syntax::{Element, ElementKind, Excerpt, Expr, ExprKind, Name, Node};

/// Of one array that is an output. A spreadsheet has room for 16,384 columns.
const MAX_ELEMENTS: u64 = 1_000;
/// The most scalars, structures and arrays that are visited for all outputs.
const MAX_PARTS: usize = 10_000;

#[derive(Clone, Debug)]
pub struct Port {
    /// Spelt as in the program, so that two names of one variable have the same path.
    pub path: String,
    pub ty: Scalar,
    pub(super) expr: Expr,
    /// The flags of a step are the chart's own.
    pub(super) is_writable: bool,
}

impl Port {
    /// Its path, then those of the words, arrays and structures around it, from the innermost.
    pub fn lineage(&self) -> impl Iterator<Item = &str> {
        let path = self.path.as_str();
        // The dots of an address part nothing.
        let holders = path.rmatch_indices(['.', '[']).filter(|_| !path.starts_with('%'));
        std::iter::once(path).chain(holders.map(|(end, _)| &path[..end]))
    }
}

impl Subject {
    /// The scalar that a name stands for. The error has no place.
    pub fn port(&self, name: &str) -> Result<Port, Diagnostic> {
        let port = match self.find(name) {
            Some(signal) => self.port_at(&signal.path, self.scalar(&signal)?),
            None => self.part_of_word(name).or_else(|| self.step_flag(name)),
        };
        port.ok_or_else(|| self.unknown(name))
    }

    /// Every scalar of the outputs. What is left out is named in `notices`.
    pub fn output_ports(&self, notices: &mut Vec<Diagnostic>) -> Vec<Port> {
        self.observable(self.scalars(&self.outputs, notices))
    }

    pub fn drives(&self, port: &Port) -> bool {
        port.lineage().any(|path| self.inputs.iter().any(|input| input == path))
    }

    pub(super) fn scalars(&self, signals: &[Signal], notices: &mut Vec<Diagnostic>) -> Vec<Port> {
        let mut outputs = Outputs { subject: self, ports: Vec::new(), parts: 0, notices: Vec::new() };
        for output in signals {
            outputs.add(output, output.path.clone(), &output.declared.ty);
        }
        notices.extend(outputs.notices.into_iter().unique_by(Diagnostic::span));
        outputs.ports
    }

    pub(super) fn find(&self, name: &str) -> Option<Signal> {
        // Any address is a variable to the compiler, so a slip in one would check a constant FALSE.
        let used = || self.interface.inputs.iter().chain(&self.interface.outputs).chain(&self.outputs);
        let is_used = |path: &String| used().map(|signal| &signal.path).chain(&self.inputs).contains(path);
        self.interface.find(&self.project, name).filter(|it| !it.path.starts_with('%') || is_used(&it.path))
    }

    fn port_at(&self, path: &str, ty: Scalar) -> Option<Port> {
        Some(Port { path: path.to_owned(), ty, expr: self.parse(path)?, is_writable: true })
    }

    /// Names are looked up from the file of their span.
    fn parse(&self, path: &str) -> Option<Expr> {
        let home = self.project[self.pou].name.span;
        st::parse_expression(&Excerpt::new(home.file, home.start as usize, path)).ok()
    }

    fn scalar(&self, signal: &Signal) -> Result<Scalar, Diagnostic> {
        let (path, ty) = (&signal.path, &signal.declared.ty);
        let (what, example) = match ty {
            Type::Scalar(scalar) => return Ok(scalar.clone()),
            Type::Unusable(problem) => {
                let message = format!("`{path}` cannot be a column: {}", problem.message);
                return Err(Diagnostic::error(Code::UnknownColumn, message));
            }
            Type::Array(array) => ("an array", format!("[{}]", array.indices(0).iter().join(","))),
            Type::Struct(structure) => (
                "a structure",
                format!(".{}", structure.fields.first().map_or("NAME", |field| field.name.name.as_str())),
            ),
            Type::Instance(_) => ("an instance of a function block", ".NAME".to_owned()),
        };
        Err(Diagnostic::error(Code::UnknownColumn, format!("`{path}` is {what}, and a cell holds one value"))
            .help(format!("give each part a column of its own, such as `{path}{example}`")))
    }

    /// `Status.3`.
    fn part_of_word(&self, name: &str) -> Option<Port> {
        let ExprKind::Part { bits: 1, index, .. } = self.parse(name)?.kind else { return None };
        let word = self.find(name.rsplit_once('.')?.0)?;
        let Type::Scalar(Scalar::Elementary(ty)) = word.declared.ty else { return None };
        self.port_at(&format!("{}.{index}", word.path), Scalar::BOOL)
            .filter(|_| ty.is_integral() && index < ty.bits())
    }

    /// `Rising.X` or `Rising.T`, for a step of the POU's own chart.
    fn step_flag(&self, name: &str) -> Option<Port> {
        let (step, flag) = name.split_once('.')?;
        let (step, flag) = (Name::from(step), flag.to_ascii_uppercase());
        let ty = match flag.as_str() {
            "X" => Scalar::BOOL,
            "T" => Elementary::Time.into(),
            _ => return None,
        };
        let mut path = None;
        self.project[self.pou].walk(&mut |node| {
            if let Node::Element(Element { kind: ElementKind::Step { name, .. }, .. }) = node
                && name.name == step
            {
                path = Some(format!("{name}.{flag}"));
            }
        });
        Some(Port { is_writable: false, ..self.port_at(&path?, ty)? })
    }

    fn unknown(&self, name: &str) -> Diagnostic {
        let pou = &self.project[self.pou];
        let error =
            Diagnostic::error(Code::UnknownColumn, format!("`{name}` is not a variable of `{}`", pou.name));
        if pou.variable(&name.into()).is_some_and(|variable| variable.constant) {
            return error.help("it is a constant, which a test can neither set nor check");
        }
        let outputs = self.outputs.iter().map(|output| output.path.as_str());
        let own = pou.variables.iter().map(|variable| variable.name.name.as_str());
        error
            .help("`plctest inspect` lists the variables; a column of your own is named `note:NAME`")
            .suggest(name, self.inputs.iter().map(String::as_str).chain(outputs).chain(own))
    }
}

struct Outputs<'a> {
    subject: &'a Subject,
    ports: Vec<Port>,
    parts: usize,
    notices: Vec<Diagnostic>,
}

impl Outputs<'_> {
    fn add(&mut self, output: &Signal, path: String, ty: &Type) {
        self.parts += 1;
        if self.parts > MAX_PARTS {
            if self.parts == MAX_PARTS + 1 {
                self.leave_out(output, format!("the outputs are too many: `{path}` and all after it"));
            }
            return;
        }
        match ty {
            Type::Scalar(ty) => match self.subject.port_at(&path, ty.clone()) {
                Some(port) => self.ports.push(port),
                None => self.leave_out(output, format!("`{path}` cannot be spelt in a suite, so its values")),
            },
            Type::Struct(structure) => {
                for field in &structure.fields {
                    self.add(output, format!("{path}.{}", field.name), &field.declared.ty);
                }
            }
            Type::Array(array) => {
                for position in 0..array.element_count().min(MAX_ELEMENTS) {
                    let indices = array.indices(position).iter().join(",");
                    self.add(output, format!("{path}[{indices}]"), &array.element.ty);
                }
                if array.element_count() > MAX_ELEMENTS && self.parts <= MAX_PARTS {
                    self.leave_out(
                        output,
                        format!("the elements of `{path}` after the first {MAX_ELEMENTS}"),
                    );
                }
            }
            Type::Instance(_) => self.leave_out(output, format!("the variables of the instance `{path}`")),
            Type::Unusable(problem) => {
                self.leave_out(output, format!("{}, so the values of `{path}`", problem.message));
            }
        }
    }

    /// `what` is a plural.
    fn leave_out(&mut self, output: &Signal, what: String) {
        let warning = Diagnostic::warning(Code::OutputLeftOut, format!("{what} are not recorded"));
        let help = "choose what to record with `add-outputs` and `remove-outputs` in the model";
        self.notices.push(warning.at(output.name.span).help(help));
    }
}

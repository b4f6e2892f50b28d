//! Binds a suite to a program, drives it, and judges its cells.
//!
//! The three are kept apart. A [`Binding`] and an [`Oracle`] are made once, and then serve every program that
//! was compiled for the binding's request, such as a mutant or one with probes.

mod binding;
mod cells;
mod oracle;
mod port;
mod requirements;
mod rig;
pub mod scope;
mod tolerance;
mod undriven;

pub use binding::Binding;
pub use oracle::{Mismatch, Oracle, Verdict};
pub use port::Port;
pub use requirements::{Breach, Watch, Watched};
pub use tolerance::Tolerances;

use itertools::Itertools;

use crate::compile::{Request, compile};
use crate::diagnostic::Diagnostic;
use crate::interface::{Interface, Signal};
use crate::ir::Program;
use crate::model;
use crate::project::{PouId, Project};

/// A POU, with all that decides how it runs.
pub struct Subject {
    /// With the model's declarations and stubs in it.
    pub project: Project,
    pub pou: PouId,
    pub interface: Interface,
    /// The paths of the scalars that a whole suite drives.
    pub inputs: Vec<String>,
    pub outputs: Vec<Signal>,
    pub settings: model::Program,
    /// In nanoseconds.
    pub cycle: i64,
}

impl Subject {
    pub fn new(
        project: Project,
        pou: PouId,
        interface: Interface,
        outputs: Vec<Signal>,
        model: &model::Model,
        cycle: i64,
    ) -> Self {
        let columns = model.parameters.iter().map(|it| it.bit.as_ref().map_or(&it.name, |bit| &bit.word));
        let inputs = columns.dedup().cloned().collect();
        Self { project, pou, interface, inputs, outputs, settings: model.program.clone(), cycle }
    }

    pub fn request(&self, driven: &[Port], watched: &[Port]) -> Request {
        let paths = |ports: &[Port]| ports.iter().map(|port| port.expr.clone()).collect();
        Request {
            semantics: self.settings.semantics,
            driven: paths(driven),
            watched: paths(watched),
            ..Request::default()
        }
    }

    pub fn compile(&self, request: &Request) -> Result<Program, Vec<Diagnostic>> {
        compile(&self.project, self.pou, request)
    }

    /// What keeps it from running, whatever the suite.
    pub fn blockers(&self) -> Vec<Diagnostic> {
        self.compile(&self.request(&[], &[])).err().unwrap_or_default()
    }
}

#[cfg(test)]
impl Subject {
    /// `Main`, with its model.
    pub fn of(mut project: Project, edited: Option<&model::Model>, cycle: i64) -> (Self, model::Model) {
        let pou = project.select(Some("Main")).unwrap();
        let derived = crate::derive::model(&mut project, pou, edited).unwrap();
        (Self::new(project, pou, derived.interface, derived.outputs, &derived.model, cycle), derived.model)
    }
}

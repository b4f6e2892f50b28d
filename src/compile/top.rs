//! The POU under test: the variables that stand in for its caller's, and those that a test drives and reads.

use rustc_hash::FxHashSet;

use super::layout::Shared;
use super::place::{Place, Term};
use super::{Compiler, Lowered, Request, error, unsupported};
use crate::diagnostic::Code;
use crate::iec::Scalar;
use crate::ir::{Input, Kind, Output, Slot};
use crate::project::Type;
use crate::syntax::{Expr, PouKind, Section};

impl Compiler<'_> {
    pub(super) fn top(&mut self, request: &Request) -> Lowered {
        let (unit, declaration) = (self.frame.unit, self.emit.element);
        self.set_up()?;
        let mut outside = self.frame.clone();
        let mut code = std::mem::take(&mut self.emit.code);

        if self.frame.is_function() {
            // A function may change its inputs, and its next call must not see that.
            for variable in unit.variables.iter().filter(|variable| variable.section == Section::Input) {
                if let Some(passed) = self.frame.locals.get(&variable.name.name).cloned()
                    && self.size(&passed.ty)? > 0
                {
                    let copy = self.allocate(&passed.ty.clone().into(), false, variable.name.span)?;
                    self.write(&copy, &Term::Place(passed), variable.name.span)?;
                    self.frame.locals.insert(variable.name.name.clone(), copy);
                }
            }
        }
        (self.probes.wanted, self.emit.traces) = (request.probes, request.traces);
        let lowered = self.main_bodies();
        (self.probes.wanted, self.emit.traces) = (false, false);
        self.report(lowered);

        // The inputs are set first, but are named last, when every variable of the program is known.
        outside.sees_externals = true;
        (self.frame, self.emit.element) = (outside, declaration);
        std::mem::swap(&mut code, &mut self.emit.code);
        for path in &request.driven {
            let driven = self.drive(path);
            self.report(driven);
        }
        self.monitor_around(&mut code);
        for path in &request.watched {
            let watched =
                self.value(path, None).map(|it| self.emit.outputs.push(Output { ty: it.ty, value: it.slot }));
            self.report(watched);
        }
        Ok(())
    }

    fn set_up(&mut self) -> Lowered {
        let (project, pou, unit) = (self.project, self.frame.pou, self.frame.unit);
        if unit.kind == PouKind::Interface {
            return Err(unsupported("interfaces", unit.name.span));
        }
        let is_function = self.frame.is_function();
        let mut passed = FxHashSet::default();
        for variable in &unit.variables {
            if variable.section == Section::InOut || (is_function && variable.section == Section::Input) {
                let place =
                    self.allocate(&project.declared(Some(pou), variable), false, variable.name.span)?;
                self.frame.locals.insert(variable.name.name.clone(), place);
                passed.insert(&variable.name.name);
            }
        }
        let eno = self.emit.variable(Kind::Bool, 1);
        self.emit.copy(eno, Slot::TRUE);
        self.frame.eno = Some(eno);
        if is_function {
            return self.start_function(&passed);
        }
        let instance =
            self.shared(Shared::Program(pou), &Type::Instance(pou).into(), false, unit.name.span)?;
        self.frame.instance = Some(instance);
        self.reset_temporaries()
    }

    fn drive(&mut self, path: &Expr) -> Lowered {
        let place: Place = self.target(path)?;
        let old = self.read(&Term::Place(place.clone()), path.span)?;
        if place.offset.is_some() {
            return Err(error(
                Code::NotConstant,
                "the index of a driven variable must be a constant",
                path.span,
            ));
        }
        let ty: Scalar = old.ty;
        let (value, given) = (self.emit.variable(ty.base().into(), 0), self.emit.variable(Kind::Bool, 0));
        if place.shift.is_some() {
            let new = self.emit.select(given, value, old.slot);
            self.write_slot(&place, new);
        } else {
            self.emit.copy_if(given, place.base, value);
        }
        self.emit.inputs.push(Input { ty, value, given });
        Ok(())
    }
}

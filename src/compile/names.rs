//! Finds the variable that a name stands for: in the call, its instance, the globals, then the programs.

use super::layout::{Shared, fixed_address, never_changes};
use super::place::{Place, Term, same_layout};
use super::typing::Operand;
use super::{Compiler, Identity, Lowered, error, unsupported};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::iec::Elementary;
use crate::iec::semantics::{CounterLimit, FallingEdge, TimerExpiry};
use crate::ir::Slot;
use crate::project::{Declared, GlobalId, Origin, PouId, Type};
use crate::syntax::{Expr, ExprKind, Ident, Name, PouKind, Section, Variable};

impl<'p> Compiler<'p> {
    pub(super) fn named(&mut self, name: &Ident) -> Lowered<Option<Term>> {
        if let Some(place) = self.in_frame(name)? {
            return Ok(Some(Term::Place(place)));
        }
        if let Some(built_in) = self.built_in(&name.name) {
            return Ok(Some(built_in));
        }
        let place = match self.project.find_global(None, name)? {
            Some(global) => Some(self.global(global)?),
            None if self.frame.sees_externals => {
                self.storage.shared.get(&Shared::External(name.name.clone())).cloned()
            }
            None => None,
        };
        Ok(place.map(Term::Place))
    }

    fn in_frame(&mut self, name: &Ident) -> Lowered<Option<Place>> {
        if let Some(place) = self.frame.locals.get(&name.name) {
            return Ok(Some(place.clone()));
        }
        if self.frame.is_function()
            && let Some(variable) = self.frame.unit.variable(&name.name)
        {
            return self.elsewhere(self.frame.pou, variable, name.span).map(Some);
        }
        match self.frame.instance.clone() {
            Some(instance) => self.in_instance(&instance, self.frame.pou, name),
            None => Ok(None),
        }
    }

    fn built_in(&mut self, name: &Name) -> Option<Term> {
        if name.is("ENO") {
            return self
                .frame
                .eno
                .map(|slot| Term::Place(Place::new(Type::Scalar(Elementary::Bool.into()), slot)));
        }
        let is_standard = self.project.origin(self.frame.pou) == Origin::Standard;
        let truth = match name.as_str() {
            _ if name.is("EN") => true,
            _ if !is_standard => return None,
            "__CLOCK" => return Some(Term::Value(Operand::new(Slot::CLOCK, Elementary::Time))),
            "__FALLS_AT_START" => self.semantics.falling_edge == FallingEdge::FiresAtStart,
            "__EXPIRES_AT_START" => self.semantics.timer_expiry == TimerExpiry::SameCall,
            "__STOPS_AT_PRESET" => self.semantics.counter_limit == CounterLimit::Preset,
            _ => return None,
        };
        Some(Term::Value(Operand::truth(if truth { Slot::TRUE } else { Slot::FALSE })))
    }

    /// `List.global`, `Program.variable` or `Action.Q`.
    pub(super) fn qualified(&mut self, of: &Expr, member: &Ident) -> Lowered<Option<Place>> {
        let owner = match &of.kind {
            ExprKind::Name(name) => Ident::new(name.clone(), of.span),
            ExprKind::Member(_, name) => name.clone(),
            _ => return Ok(None),
        };
        if self.project.is_global_list(&owner.name)
            && let Some(global) = self.project.find_global(Some(&owner.name), member)?
        {
            return self.global(global).map(Some);
        }
        if let Some(action) = self.project[self.frame.pou].action(&owner.name)
            && (member.name.is("Q") || member.name.is("X"))
        {
            let flag =
                Place::new(Type::Scalar(Elementary::Bool.into()), self.action_flag(action, member.span)?);
            return Ok(Some(Place { read_only: true, ..flag }));
        }
        match self.program_named(&owner)? {
            Some(program) => self.member(&program, member).map(Some),
            None => Ok(None),
        }
    }

    /// A program has one instance, which goes by its name.
    pub(super) fn program_named(&mut self, name: &Ident) -> Lowered<Option<Place>> {
        let found = self.project.find_pou(name)?.filter(|&pou| self.project[pou].kind == PouKind::Program);
        found
            .map(|pou| self.shared(Shared::Program(pou), &Type::Instance(pou).into(), false, name.span))
            .transpose()
    }

    pub(super) fn member(&mut self, of: &Place, name: &Ident) -> Lowered<Place> {
        let project = self.project;
        let known: Vec<&str> = match &of.ty {
            Type::Struct(structure) => {
                if let Some(at) = structure.fields.iter().position(|field| field.name.name == name.name) {
                    let offset = self.field_offsets(&of.ty, structure)?[at];
                    return Ok(of.inner(structure.fields[at].declared.ty.clone(), offset));
                }
                structure.fields.iter().map(|field| field.name.name.as_str()).collect()
            }
            Type::Instance(pou) => {
                if let Some(place) = self.in_instance(of, *pou, name)? {
                    return Ok(place);
                }
                if name.name.is("ENO") && of.offset.is_none() {
                    return self.eno_of(of, *pou);
                }
                if project[*pou].methods.iter().any(|method| method.name.name == name.name) {
                    return Err(unsupported("properties", name.span));
                }
                if let Some(base) = &project[*pou].extends {
                    return Err(unsupported("blocks that extend others", base.span));
                }
                project[*pou].variables.iter().map(|variable| variable.name.name.as_str()).collect()
            }
            Type::Unusable(problem) => return Err(problem.clone()),
            _ => match self.lettered_part(of, name)? {
                Some(part) => return Ok(part),
                None => Vec::new(),
            },
        };
        let message = format!("{} has no `{name}`", project.type_name(&of.ty));
        Err(error(Code::UnknownName, message, name.span).suggest(name.name.as_str(), known))
    }

    /// KW's `w.X3` and `w.B0`, and CODESYS's `w.Ready`, where `Ready` is a constant.
    fn lettered_part(&mut self, of: &Place, name: &Ident) -> Lowered<Option<Place>> {
        if !of.scalar().is_some_and(|ty| ty.base().is_integral()) {
            return Ok(None);
        }
        let lettered = name.name.as_str().split_at_checked(1).and_then(|(letter, index)| {
            let at = "XBWD".find(&letter.to_ascii_uppercase())?;
            Some(([1, 8, 16, 32][at], index.parse().ok()?))
        });
        let part = match (lettered, self.named(name)?) {
            (Some(part), _) => Some(part),
            (None, Some(Term::Place(place))) if place.scalar().is_some_and(|ty| ty.base().is_integral()) => {
                self.emit.known(place.base).and_then(|index| Some((1, index.try_into().ok()?)))
            }
            _ => None,
        };
        part.map(|(bits, index)| self.part(of, bits, index, name.span)).transpose()
    }

    fn in_instance(&mut self, instance: &Place, pou: PouId, name: &Ident) -> Lowered<Option<Place>> {
        let (project, layout) = (self.project, self.instance_layout(pou)?);
        let alias = || layout.variables.get(&project.variable(pou, &name.name)?.name.name);
        let Some(&(position, offset)) = layout.variables.get(&name.name).or_else(alias) else {
            return self.step_named(instance, pou, name);
        };
        let variable = &project[pou].variables[position];
        Ok(Some(match offset {
            Some(offset) => Place {
                read_only: never_changes(variable),
                ..instance.inner(project.declared(Some(pou), variable).ty, offset)
            },
            None => self.elsewhere(pou, variable, name.span)?,
        }))
    }

    /// A variable that neither an instance nor a call holds.
    fn elsewhere(&mut self, pou: PouId, variable: &'p Variable, used_at: Span) -> Lowered<Place> {
        let (declared, name) = (self.project.declared(Some(pou), variable), &variable.name);
        match (variable.section, fixed_address(variable)) {
            (Section::External, _) => {
                let place = self.external(variable, &declared)?;
                Ok(Place { read_only: place.read_only || variable.constant, ..place })
            }
            (_, Some(address)) => self.located(address, &declared, name.span),
            (Section::InOut, _) => {
                let message = format!("the VAR_IN_OUT `{name}` stands for no variable here");
                Err(error(Code::BadCall, message, used_at)
                    .help("give it a variable in every call of its block"))
            }
            _ => self.shared(Shared::Static(Identity::of(variable)), &declared, variable.constant, name.span),
        }
    }

    fn external(&mut self, variable: &Variable, declared: &Declared) -> Lowered<Place> {
        let (project, name) = (self.project, &variable.name);
        let owner = self.callers.iter().rev().find_map(|caller| {
            let global = project[caller.pou].variable(&name.name).filter(|it| it.section == Section::Global);
            global.and(caller.instance.clone())
        });
        let place = match (owner, project.find_global(None, name)?, fixed_address(variable)) {
            (Some(owner), ..) => self.member(&owner, name)?,
            (None, Some(global), _) => self.global(global)?,
            (None, None, Some(address)) => self.located(address, declared, name.span)?,
            (None, None, None) => {
                self.shared(Shared::External(name.name.clone()), declared, false, name.span)?
            }
        };
        if matches!(declared.ty, Type::Unusable(_)) || same_layout(&place.ty, &declared.ty) {
            return Ok(place);
        }
        let problem = self.mismatch(&declared.ty, &place.ty, variable.ty.span);
        Err(problem.help(format!("an external must have the type that `{name}` has everywhere else")))
    }

    fn global(&mut self, global: GlobalId) -> Lowered<Place> {
        let (variable, declared) = (&self.project[global].variable, self.project.declared_global(global));
        match fixed_address(variable) {
            Some(address) => self.located(address, &declared, variable.name.span),
            None => self.shared(Shared::Global(global), &declared, variable.constant, variable.name.span),
        }
    }

    /// Variables at one address are one variable.
    fn located(&mut self, address: &Name, declared: &Declared, span: Span) -> Lowered<Place> {
        let place = self.shared(Shared::Located(spelt_in_full(address)), declared, false, span)?;
        if !same_layout(&place.ty, &declared.ty) {
            let problem = self.mismatch(&declared.ty, &place.ty, span);
            return Err(problem.help(format!("all variables at {address} must have one type")));
        }
        Ok(Place { ty: declared.ty.clone(), ..place })
    }

    /// `%IX0.1`, which has the type of a variable that is declared there, or else that of its size.
    pub(super) fn at_address(&mut self, address: &Name, span: Span) -> Lowered<Place> {
        if let Some(place) = self.storage.shared.get(&Shared::Located(spelt_in_full(address))) {
            return Ok(place.clone());
        }
        let (project, pou) = (self.project, self.frame.pou);
        let is_there = |variable: &&Variable| variable.address.as_ref() == Some(address);
        let local = project[pou].variables.iter().find(is_there).map(|it| project.declared(Some(pou), it));
        let global = || project.globals().find(|&id| is_there(&&project[id].variable));
        let by_size = match address.as_str().as_bytes().get(2) {
            Some(b'B') => Elementary::Byte,
            Some(b'W') => Elementary::Word,
            Some(b'D') => Elementary::Dword,
            Some(b'L') => Elementary::Lword,
            _ => Elementary::Bool,
        };
        let declared = local.or_else(|| global().map(|id| project.declared_global(id)));
        self.located(address, &declared.unwrap_or(Type::Scalar(by_size.into()).into()), span)
    }

    pub(super) fn undeclared(&self, expr: &Expr) -> Diagnostic {
        let project = self.project;
        let name = match (&expr.kind, expr.dotted_name()) {
            (ExprKind::EnumValue { ty, value }, _) => format!("{ty}#{value}"),
            (_, Some(name)) => name.to_string(),
            _ => return error(Code::UnknownName, "this is not declared", expr.span),
        };
        let pou = &project[self.frame.pou];
        if pou.methods.iter().any(|method| method.name.name.is(&name)) {
            return unsupported("properties", expr.span);
        }
        let globals = project.globals().map(|id| &project[id].variable);
        let known =
            self.frame.unit.variables.iter().chain(globals).map(|variable| variable.name.name.as_str());
        error(Code::UnknownName, format!("`{name}` is not declared"), expr.span)
            .help("add the file that declares it with --lib, or declare it in the model")
            .suggest(&name, known)
    }
}

/// `%Q0.01` as `%QX0.1`.
pub(super) fn spelt_in_full(address: &Name) -> Name {
    let text = address.as_str();
    let (area, numbers) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len()));
    let numbers =
        numbers.split('.').map(|number| number.parse::<u64>().map_or(number.to_owned(), |it| it.to_string()));
    format!("{area}{}{}", if area.len() == 2 { "X" } else { "" }, itertools::join(numbers, ".")).into()
}

//! A block in a diagram: its call, and what leaves each of its pins.

use super::{Network, Signal};
use crate::compile::invoke::{Actual, Called, Callee, Source};
use crate::compile::library::Function;
use crate::compile::place::Term;
use crate::compile::typing::Operand;
use crate::compile::{Compiler, Identity, Lowered, error};
use crate::diagnostic::Code;
use crate::ir::Slot;
use crate::project::Type;
use crate::syntax::{Block, Expr, ExprKind, Ident, OutputPin, Wire};

/// The position of the pin that a wire leaves, among the block's outputs and then its VAR_IN_OUT pins.
pub fn pin_of(block: &Block, wire: &Wire) -> Lowered<usize> {
    let names = || block.outputs.iter().map(|pin| &pin.name).chain(block.in_outs.iter().map(|pin| &pin.name));
    let wanted = wire.pin.as_ref().filter(|pin| !pin.as_str().is_empty());
    if let Some(position) = wanted.and_then(|wanted| names().position(|name| name.name == *wanted)) {
        return Ok(position);
    }
    let mut others = block.outputs.iter().enumerate().filter(|(_, pin)| !pin.name.name.is("ENO"));
    match (others.next(), others.next(), wanted) {
        // Editors do not agree with themselves on the name of a function's result.
        (Some((position, _)), None, wanted)
            if wanted.is_none_or(|wanted| block.instance.is_none() && !wanted.is("ENO")) =>
        {
            Ok(position)
        }
        (None, None, None) if names().count() == 1 => Ok(0),
        (.., Some(wanted)) => {
            Err(error(Code::BadWiring, format!("`{}` has no output `{wanted}`", block.type_name), wire.span))
        }
        _ => Err(error(
            Code::BadWiring,
            format!("this wire names no output of `{}`", block.type_name),
            wire.span,
        )),
    }
}

/// `a.b` as an expression.
fn path_of(name: &Ident) -> Expr {
    let mut parts = name.name.as_str().split('.').take(crate::syntax::MAX_NESTING);
    let first = Expr { kind: ExprKind::Name(parts.next().unwrap_or_default().into()), span: name.span };
    parts.fold(first, |of, part| Expr {
        kind: ExprKind::Member(Box::new(of), Ident::new(part, name.span)),
        span: name.span,
    })
}

impl<'p> Compiler<'p> {
    pub(super) fn drawn_call(
        &mut self,
        network: &mut Network<'p>,
        at: usize,
        block: &'p Block,
    ) -> Lowered<Vec<Signal<'p>>> {
        let callee = self.callee_of(block);
        let (mut actuals, mut wired) = (Vec::new(), Ok(()));
        for pin in block.inputs.iter().chain(&block.in_outs) {
            match self.input(network, &pin.input, pin.name.span) {
                Ok(Signal { source, .. }) => {
                    actuals.push(Actual { pin: Some(&pin.name), source, drawn: true, span: pin.name.span });
                }
                Err(problem) => {
                    self.report(Err(problem.clone()));
                    wired = Err(problem);
                }
            }
        }
        let (callee, ()) = (callee?, wired?);
        let called = self.invoke(&callee, actuals, None, block.type_name.span)?;
        let live = if called.gated { called.eno } else { Slot::TRUE };
        let mut signals = Vec::new();
        for (position, pin) in block.outputs.iter().enumerate() {
            // Editors also draw outputs that only their own runtime has.
            let term = match self.drawn_output(&called, block, pin) {
                Err(_)
                    if pin.target.is_none()
                        && !network.graph.leaves(at, |wire| pin_of(block, wire) == Ok(position)) =>
                {
                    signals.push(Source::Open.into());
                    continue;
                }
                term => term?,
            };
            if let Some(memory) = network.fed_back.get(&Identity::of(pin)) {
                self.feed_back(pin, &term, *memory)?;
            }
            let signal = Signal {
                source: Source::Term(term),
                live: if pin.name.name.is("ENO") { Slot::TRUE } else { live },
            };
            let signal = match &pin.target {
                Some(target) if pin.modifiers.storage.is_some() => {
                    self.output_box(target, &pin.modifiers, &signal, false, pin.name.span)?
                }
                target => {
                    let signal = self.modified_signal(signal, &pin.modifiers, pin.name.span)?;
                    if let Some(target) = target {
                        self.output_box(target, &PLAIN, &signal, false, pin.name.span)?;
                    }
                    signal
                }
            };
            signals.push(signal);
        }
        for pin in &block.in_outs {
            let source = called.variables.get(&pin.name.name).cloned().map(Term::Place);
            signals.push(source.map_or(Source::Open, Source::Term).into());
        }
        self.trace_block(block, &called, &signals);
        Ok(signals)
    }

    fn callee_of(&mut self, block: &'p Block) -> Lowered<Callee<'p>> {
        let name = &block.type_name;
        let Some(instance) = &block.instance else {
            // An instance may be named like a function, such as `Lt`.
            if Function::in_standard(name.name.as_str()).is_some()
                && let Some(callee) = self.callee_named(name)?
            {
                return Ok(callee);
            }
            return self.callee(&path_of(name));
        };
        let Some(Term::Place(place)) = self.designator(instance)? else {
            // Some editors name each call of a function, or repeat a program's name.
            return self.callee(&path_of(name)).map_err(|problem| match problem.code {
                Code::BadCall => self.undeclared(instance),
                _ => problem,
            });
        };
        let Type::Instance(pou) = place.ty else {
            return Err(self.not_a(&place.ty, &format!("an instance of `{name}`"), instance.span));
        };
        let last = name.name.as_str().rsplit('.').next().unwrap_or_default();
        let declared = &self.project[pou].name;
        if declared
            .name
            .as_str()
            .rsplit('.')
            .next()
            .is_some_and(|declared| declared.eq_ignore_ascii_case(last))
        {
            return Ok(Callee::Block(pou, place));
        }
        self.part_of(pou, &place, &last.into()).ok_or_else(|| {
            error(
                Code::TypeMismatch,
                format!("this block is a `{name}`, but its instance is a `{declared}`"),
                name.span,
            )
        })
    }

    fn drawn_output(&mut self, called: &Called, block: &Block, pin: &OutputPin) -> Lowered<Term> {
        let is_named =
            |pin: &&OutputPin| pin.name.name.is("ENO") || called.variables.contains_key(&pin.name.name);
        match &called.result {
            Some(result)
                if !is_named(&pin) && block.outputs.iter().filter(|pin| !is_named(pin)).count() == 1 =>
            {
                Ok(result.clone())
            }
            _ => self.output(called, &pin.name),
        }
    }

    /// What a wire carries from a block that has not yet run in this scan.
    pub(super) fn last_scans_value(
        &mut self,
        network: &mut Network<'p>,
        block: &'p Block,
        wire: &Wire,
    ) -> Lowered<Signal<'p>> {
        let Some(pin) = block.outputs.get(pin_of(block, wire)?) else {
            return Err(error(
                Code::BadWiring,
                "this wire leaves a VAR_IN_OUT pin before its block runs",
                wire.span,
            ));
        };
        if pin.modifiers.edge.is_some() {
            return Err(crate::compile::unsupported(
                "edges on the outputs of a loop of wires",
                pin.name.span,
            ));
        }
        let term = match self.callee_of(block)? {
            Callee::Block(_, instance) => Term::Place(self.member(&instance, &pin.name)?),
            _ => {
                let Some(ty) = self.fed_back.get(&Identity::of(pin)).cloned() else {
                    network.fed_back.insert(Identity::of(pin), None);
                    return Ok(Source::Open.into());
                };
                let memory = self.memory((Identity::of(pin), "last"), &ty, ty.default_value(), wire.span)?;
                network.fed_back.insert(Identity::of(pin), Some(memory));
                Term::Value(Operand::new(memory, ty))
            }
        };
        self.modified_signal(Source::Term(term).into(), &pin.modifiers, pin.name.span)
    }

    /// Keeps a function's output for the next scan, or learns its type if that was not known.
    fn feed_back(&mut self, pin: &OutputPin, term: &Term, memory: Option<Slot>) -> Lowered {
        let value = self.read(term, pin.name.span)?;
        let ty = self.fed_back.entry(Identity::of(pin)).or_insert_with(|| value.ty.clone()).clone();
        if let Some(memory) = memory {
            if value.plain.is_none() && value.ty.base() != ty.base() {
                let message = "the type of this output is not clear, since a loop of wires feeds it back";
                return Err(
                    error(Code::TypeMismatch, message, pin.name.span).help("feed it back through a variable")
                );
            }
            let slot = self.coerce(&value, &ty, pin.name.span)?;
            self.emit.copy(memory, slot);
        }
        Ok(())
    }
}

static PLAIN: crate::syntax::Modifiers =
    crate::syntax::Modifiers { negated: false, edge: None, storage: None };

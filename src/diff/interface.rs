//! What two versions share of their inputs and outputs, and both as programs over just that.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::link::{LONG, Linker};
use super::pair::{Judge, Pair, assumed};
use crate::diagnostic::{Code, Diagnostic};
use crate::goal::Bench;
use crate::harness::{Port, Subject, Tolerances};
use crate::iec::{Class, Elementary, Enumeration, Scalar, Value};
use crate::ir::{Binary, Input, Kind, Output, Program, Relation, Slot};
use crate::smt::program::Test;

/// Keeps a number that names no member of an enumeration apart from all members.
const UNNAMED: i128 = 1 << 40;

/// An input or an output, in the old version and in the new. It is in one at least.
pub struct Signal {
    pub ports: [Option<Port>; 2],
    /// A type that holds the values of both, if they can be compared.
    common: Option<Scalar>,
}

pub struct Shared {
    /// Those of the new version come first, in its order.
    pub inputs: Vec<Signal>,
    pub outputs: Vec<Signal>,
    /// Some part of an output is too large or too odd to be read.
    pub has_unread_outputs: bool,
}

impl Signal {
    pub fn path(&self) -> &str {
        self.ports.iter().flatten().last().map_or("", |port| &port.path)
    }

    /// Its ports, if it is compared.
    pub fn both(&self) -> Option<[&Port; 2]> {
        self.common.as_ref()?;
        Some([self.ports[0].as_ref()?, self.ports[1].as_ref()?])
    }

    pub fn is_changed(&self) -> bool {
        self.both().is_none_or(|[old, new]| old.ty != new.ty)
    }
}

impl Shared {
    pub fn new(
        old: &Subject,
        new: &Bench<'_>,
        notices: &mut Vec<Diagnostic>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut old_inputs = old.inputs.iter().map(|name| old.port(name)).collect::<Result<Vec<_>, _>>()?;
        // The model may name more elements of a long array than are driven by default.
        let whole = FxHashSet::from_iter(old.interface.inputs.iter().map(|input| input.path.as_str()));
        let parts = new.inputs.iter().filter_map(|port| old.port(&port.path).ok());
        old_inputs.extend(parts.filter(|port| port.lineage().skip(1).any(|path| whole.contains(path))));
        let known = notices.len();
        let [old_outputs, new_outputs] = [old, new.subject].map(|subject| subject.output_ports(notices));
        let names = [old, new.subject].map(|it| Some(&it.project[it.pou]).filter(|pou| pou.result.is_some()));
        let results = names.map(|pou| pou.map(|pou| pou.name.to_string()));
        let mut shared = Self {
            inputs: matched([old_inputs, new.inputs.clone()], &[None, None]),
            outputs: matched([old_outputs, new_outputs], &results),
            has_unread_outputs: notices.len() > known,
        };
        // No test could write such an input, and then anything would be proved.
        for input in &mut shared.inputs {
            if input.both().and_then(common_values).is_some_and(|spans| spans.is_empty()) {
                input.common = None;
            }
        }
        if shared.compared().next().is_some() {
            return Ok(shared);
        }
        let [old_name, new_name] = [old, new.subject].map(|it| &it.project[it.pou].name);
        let error = Diagnostic::error(Code::NothingChecked, "the two versions share no output, so nothing can be compared")
            .primary(new_name.span, "the new one")
            .secondary(old_name.span, "the old one")
            .help("choose the POUs with `--pou` and `--old-pou`, or name variables under `add-outputs` in the model");
        Err(error.into())
    }

    /// The outputs of a pair.
    pub fn compared(&self) -> impl Iterator<Item = [&Port; 2]> {
        self.outputs.iter().filter_map(Signal::both)
    }

    /// Of one version.
    pub fn watched(&self, side: usize) -> Vec<Port> {
        self.compared().map(|ports| ports[side].clone()).collect()
    }

    /// Both take the bench's inputs, and leave alone those that they do not share. Then they take `further`, each of
    /// which has one type in both.
    pub fn pair(
        &self,
        old: &Subject,
        new: &Bench<'_>,
        further: &[[&Port; 2]],
    ) -> Result<Pair, Vec<Diagnostic>> {
        let sides =
            [self.side(0, old, &new.original, further)?, self.side(1, new.subject, &new.original, further)?];
        let guards = assumed(new)?.into_iter().chain([self.fitting(&new.original)]).collect();
        let watched = self.watched(1);
        let tolerances = Tolerances::new(new.subject, &watched);
        let judge = Judge::Same((0..watched.len()).map(|output| tolerances.of(output)).collect());
        Ok(Pair::new(sides, guards, &judge, new.subject.cycle))
    }

    /// The same test, with no cell for an input that is left alone.
    pub fn only_shared(&self, test: &Test) -> Test {
        let mut test = test.clone();
        let cells = test.iter_mut().flat_map(|step| step.cells.iter_mut().zip(&self.inputs));
        cells.filter(|(_, signal)| signal.common.is_none()).for_each(|(cell, _)| *cell = None);
        test
    }

    fn driven(&self, linker: &Linker) -> Vec<([&Port; 2], Input)> {
        self.inputs.iter().zip(linker.inputs()).filter_map(|(it, input)| Some((it.both()?, input))).collect()
    }

    fn side(
        &self,
        side: usize,
        subject: &Subject,
        like: &Program,
        further: &[[&Port; 2]],
    ) -> Result<Program, Vec<Diagnostic>> {
        let mut linker = Linker::new(like);
        let (mut driven, mut inputs) = (Vec::new(), Vec::new());
        for (ports, input) in self.driven(&linker) {
            let ty = ports[side].ty.clone();
            inputs.push(Input { value: recast(&mut linker, input.value, &input.ty, &ty), ty, ..input });
            driven.push(ports[side].clone());
        }
        for ports in further {
            inputs.push(linker.add_input(&ports[side].ty));
            driven.push(ports[side].clone());
        }
        let own = subject.compile(&subject.request(&driven, &self.watched(side)))?;
        let outputs = linker.embed(&own, &inputs);
        let types = self.outputs.iter().filter_map(|signal| signal.common.as_ref());
        let common = |(output, ty): (&Output, &Scalar)| Output {
            value: recast(&mut linker, output.value, &output.ty, ty),
            ty: ty.clone(),
        };
        let outputs = outputs.iter().zip(types).map(common).collect();
        Ok(linker.finish(outputs))
    }

    /// Its output says that the old version's types can hold the inputs.
    fn fitting(&self, like: &Program) -> Program {
        let mut linker = Linker::new(like);
        let mut facts = Vec::new();
        for (ports @ [_, new], input) in self.driven(&linker) {
            let Some(spans) = common_values(ports) else { continue };
            let mut cases = vec![linker.not(input.given)];
            for (low, high) in spans {
                let [low, high] = [low, high].map(|end| linker.value(new.ty.base().into(), &Value::Int(end)));
                let ends = [(low, input.value), (input.value, high)];
                let within = ends.map(|(lesser, greater)| linker.compare(Relation::Le, lesser, greater));
                cases.push(linker.all(within.into()));
            }
            facts.push(linker.any(cases));
        }
        linker.admitting(facts)
    }
}

/// The spans of the new version's numbers that the old one has too. `None` if the types are the same, or have no range.
fn common_values([old, new]: [&Port; 2]) -> Option<Vec<(i128, i128)>> {
    match (&old.ty, &new.ty) {
        (old, new) if old == new => None,
        (Scalar::Enum(old), Scalar::Enum(new)) => {
            let kept = new.values.iter().filter(|(name, _)| old.number_of(name).is_some());
            Some(kept.map(|&(_, number)| (number, number)).collect())
        }
        (old, new) => {
            let (old, new) = old.range().zip(new.range())?;
            Some(Vec::from_iter(Some((old.0.max(new.0), old.1.min(new.1))).filter(|(low, high)| low <= high)))
        }
    }
}

/// The result of a function matches that of the other, whatever their names.
fn matched(ports: [Vec<Port>; 2], results: &[Option<String>; 2]) -> Vec<Signal> {
    let key = |side: usize, port: &Port| {
        let result = results[side].as_deref().filter(|&name| port.lineage().any(|path| path == name));
        let is_both = results.iter().all(Option::is_some);
        port.path[result.filter(|_| is_both).map_or(0, str::len)..].to_ascii_lowercase()
    };
    let [olds, news] = ports;
    let olds = olds.into_iter().unique_by(|port| key(0, port)).collect_vec();
    let positions = FxHashMap::from_iter(olds.iter().enumerate().map(|(at, port)| (key(0, port), at)));
    let mut olds = olds.into_iter().map(Some).collect_vec();
    let signal = |new: Port| {
        let old = positions.get(&key(1, &new)).and_then(|&at| olds[at].take());
        Signal { common: old.as_ref().and_then(|old| common(&old.ty, &new.ty)), ports: [old, Some(new)] }
    };
    let mut signals = news.into_iter().map(signal).collect_vec();
    signals.extend(olds.into_iter().flatten().map(|old| Signal { ports: [Some(old), None], common: None }));
    signals
}

fn common(old: &Scalar, new: &Scalar) -> Option<Scalar> {
    let fits_long = |ty: &Scalar| ty.base().range().is_some_and(|range| range.1 <= i64::MAX.into());
    match (old, new) {
        _ if old == new => Some(new.clone()),
        (Scalar::Enum(old), Scalar::Enum(new)) => {
            let names = new.values.iter().chain(&old.values).map(|member| member.0.clone());
            let values = names.unique_by(|name| name.to_ascii_lowercase()).zip(0..).collect();
            Some(Scalar::Enum(Arc::new(Enumeration {
                name: new.name.clone(),
                base: Elementary::Lint,
                values,
            })))
        }
        _ if old.base() == new.base() => Some(new.base().into()),
        _ if fits_long(old) && fits_long(new) => Some(Elementary::Lint.into()),
        _ if old.base().class() != new.base().class() || old.base().is_integral() => None,
        _ if new.base().class() == Class::Real => Some(Elementary::Lreal.into()),
        _ => Some(new.base().into()),
    }
}

/// Members of enumerations keep their names, and numbers their values.
fn recast(linker: &mut Linker, value: Slot, from: &Scalar, to: &Scalar) -> Slot {
    let kind = Kind::from(to.base());
    let (Scalar::Enum(own), Scalar::Enum(other), false) = (from, to, from == to) else {
        return linker.convert(value, kind);
    };
    let (number, offset) = (linker.convert(value, LONG), linker.value(LONG, &Value::Int(UNNAMED)));
    let mut result = linker.binary(Binary::Add, number, offset);
    for (name, own) in &own.values {
        let Some(other) = other.number_of(name) else { continue };
        let [own, other] = [*own, other].map(|it| linker.value(LONG, &Value::Int(it)));
        let is_member = linker.compare(Relation::Eq, number, own);
        result = linker.select(is_member, other, result);
    }
    linker.convert(result, kind)
}

/// The cell of a variable of type `ty` that is nearest to a value of the wider type `of`.
pub fn nearest_cell(value: &Value, of: &Scalar, ty: &Scalar) -> Option<String> {
    let text = match (value, ty.range()) {
        (&Value::Int(number), Some((low, high))) => number.clamp(low, high).to_string(),
        _ => of.format(value),
    };
    ty.parse(&text).ok().map(|value| ty.format(&value))
}

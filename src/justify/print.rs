//! Fingerprints of a POU's logic.
//!
//! That of an element takes in the element, all that feeds it by a wire or through a variable, the conditions
//! under which those run, the declarations that they name, and the POUs that they call.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use sha2::{Digest, Sha256};

use super::unit::{self, Unit};
use crate::diagnostic::Span;
use crate::project::{Origin, PouId, Project, Type};
use crate::syntax::{Ident, Initializer, LocalId, Name, Variable};

/// Prints are added up where their order must not count.
pub type Print = u128;

pub fn print(text: impl AsRef<[u8]>) -> Print {
    Sha256::digest(text).iter().take(16).fold(0, |print, &byte| print << 8 | Print::from(byte))
}

fn sum(prints: impl IntoIterator<Item = Print>) -> Print {
    prints.into_iter().fold(0, Print::wrapping_add)
}

pub struct Prints {
    units: Vec<Unit>,
    /// By unit: its text, with that of its sources.
    own: Vec<Print>,
    /// By unit: also what it feeds, and its rank among those that are still alike.
    identities: Vec<Print>,
    writers: FxHashMap<Name, Vec<usize>>,
    /// What each name stands for.
    meanings: FxHashMap<Name, Print>,
    /// What has been worked out: the logic behind a unit, and the print of a span.
    known: FxHashMap<usize, Print>,
    places: FxHashMap<(Span, Option<LocalId>), Print>,
}

impl Prints {
    /// `of_callee` gives the print of a whole POU.
    pub fn new(project: &Project, pou: PouId, of_callee: &mut dyn FnMut(PouId) -> Print) -> Self {
        let units = unit::units(&project[pou]);
        let mut own = units.iter().map(|unit| print(&unit.text)).collect_vec();
        for _ in 0..2 {
            let fed = |(at, unit): (usize, &Unit)| {
                let sources =
                    unit.sources.iter().map(|(source, way)| print(format!("{way} {}", own[*source])));
                print(format!("{} {}", own[at], sum(sources)))
            };
            own = units.iter().enumerate().map(fed).collect();
        }
        let mut consumers: Vec<Print> = vec![0; units.len()];
        let mut writers = FxHashMap::<Name, Vec<usize>>::default();
        for (at, unit) in units.iter().enumerate() {
            for (source, way) in unit.sources.iter().filter(|_| unit.id.is_some()) {
                consumers[*source] = sum([consumers[*source], print(format!("{way} {}", unit.text))]);
            }
            unit.writes.iter().for_each(|name| writers.entry(name.clone()).or_default().push(at));
        }
        let mut ranks = FxHashMap::<String, usize>::default();
        let identity = |(unit, own, consumers): (&Unit, &Print, Print)| {
            let body = unit.body.as_ref().map_or("", Name::as_str).to_uppercase();
            let alike = format!("{body} {own} {consumers}");
            print(format!(
                "{alike} {}",
                ranks.entry(alike.clone()).and_modify(|rank| *rank += 1).or_default()
            ))
        };
        let identities = itertools::izip!(&units, &own, consumers).map(identity).collect();
        let names = units.iter().flat_map(|unit| unit.reads.iter().chain(&unit.writes));
        let names = names.chain(project[pou].variables.iter().map(|it| &it.name.name)).unique();
        let meanings = names.map(|name| (name.clone(), meaning(project, pou, name, of_callee))).collect();
        Self {
            units,
            own,
            identities,
            writers,
            meanings,
            known: FxHashMap::default(),
            places: FxHashMap::default(),
        }
    }

    pub fn whole(&self) -> Print {
        let is_logic = |(_, unit): &(usize, &Unit)| !unit.text.is_empty();
        self.behind(self.units.iter().enumerate().filter(is_logic).map(|it| it.0).collect(), None)
    }

    pub fn declares(&self, name: &str) -> bool {
        self.meanings.contains_key(&name.into())
    }

    /// Of the logic that writes a variable.
    pub fn of_variable(&self, name: &Name) -> Print {
        self.behind(Vec::new(), Some(name))
    }

    /// Of the innermost unit that holds a span, and of the part of it that the span is.
    pub fn at(&mut self, span: Span, id: Option<(LocalId, &Option<Name>)>) -> Option<Print> {
        let place = (span, id.map(|id| id.0));
        if let Some(&known) = self.places.get(&place) {
            return Some(known);
        }
        let holds = |unit: &Unit| {
            unit.span.file == span.file && unit.span.start <= span.start && span.end <= unit.span.end
        };
        let is_named = |unit: &Unit| id.is_none_or(|(id, _)| unit.id == Some(id));
        let innermost = self.units.iter().positions(|unit| holds(unit) && is_named(unit));
        let at =
            innermost.min_by_key(|&at| self.units[at].span.range().len()).or_else(|| self.with_id(id?))?;
        let part = self.units[at].parts.iter().position(|&part| part == span).map_or(0, |part| part + 1);
        if !self.known.contains_key(&at) {
            self.known.insert(at, self.behind(vec![at], None));
        }
        let found = print(format!("{} {} {part}", self.identities[at], self.known[&at]));
        Some(*self.places.entry(place).or_insert(found))
    }

    /// What stands for an element's id in a text.
    pub fn identity(&self, id: (LocalId, &Option<Name>)) -> Option<Print> {
        self.with_id(id).map(|at| self.identities[at])
    }

    fn with_id(&self, (id, body): (LocalId, &Option<Name>)) -> Option<usize> {
        self.units.iter().position(|unit| unit.id == Some(id) && unit.body == *body)
    }

    fn behind(&self, mut open: Vec<usize>, name: Option<&Name>) -> Print {
        let (mut units, mut read, mut named) =
            (FxHashSet::default(), FxHashSet::default(), FxHashSet::default());
        let writers = |name: &Name| self.writers.get(name).into_iter().flatten().copied();
        named.extend(name);
        open.extend(name.into_iter().flat_map(writers));
        while let Some(at) = open.pop() {
            if units.insert(at) {
                let unit = &self.units[at];
                open.extend(unit.sources.iter().map(|source| source.0));
                open.extend(unit.reads.iter().filter(|&name| read.insert(name)).flat_map(writers));
                named.extend(unit.reads.iter().chain(&unit.writes));
            }
        }
        sum(units
            .iter()
            .map(|&at| self.own[at])
            .chain(named.iter().filter_map(|name| self.meanings.get(name).copied())))
    }
}

fn meaning(project: &Project, pou: PouId, name: &Name, of_callee: &mut dyn FnMut(PouId) -> Print) -> Print {
    let ident = Ident::new(name.clone(), project[pou].name.span);
    let own = project.variable(pou, name).map(|it| (it, project.declared(Some(pou), it).ty));
    let global = project.find_global(None, &ident).ok().flatten();
    let global = global.map(|id| (&project[id].variable, project.declared_global(id).ty));
    let is_external = own.as_ref().is_none_or(|it| it.0.section == crate::syntax::Section::External);
    let (declaration, callee) = match if is_external { global.or(own) } else { own } {
        Some((variable, Type::Instance(block))) => (declared(variable), Some(block)),
        Some((variable, _)) => (declared(variable), None),
        None => (String::new(), project.find_pou(&ident).ok().flatten()),
    };
    let callee = callee.filter(|&callee| callee != pou && project.origin(callee) != Origin::Standard);
    print(format!("{} {}", declaration.to_uppercase(), callee.map_or(0, of_callee)))
}

fn declared(variable: &Variable) -> String {
    format!(
        "{} : {} := {}",
        variable.name,
        variable.ty,
        variable.initial.as_ref().map(initial).unwrap_or_default()
    )
}

fn initial(initializer: &Initializer) -> String {
    match initializer {
        Initializer::Value(value) => value.to_string(),
        Initializer::Struct(fields) => {
            fields.iter().map(|(name, it)| format!("{name} := ({})", initial(it))).join(", ")
        }
        Initializer::Array(items) => {
            let item = |it: &crate::syntax::Repeated| {
                format!("{}({})", it.count.iter().join(""), it.value.iter().map(initial).join(""))
            };
            items.iter().map(item).join(", ")
        }
    }
}

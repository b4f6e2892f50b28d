//! Joins all tests into one run, with the reset steps between them, and finds the state that outlives those.
//!
//! With no reset steps, a chain in which any check would change is refused.
//!
//! Invariant: the chain is simulated as the one run that it is, and keeps only the checks that it leaves alone.

use itertools::Itertools;

use super::retime::Prover;
use super::schedule::{Reason, Run, Step};
use super::{Schedule, Setup};
use crate::budget::{Budget, Stop};
use crate::diagnostic::{Code, Diagnostic};
use crate::harness::{Port, Subject, Tolerances};
use crate::model::Unresolved;
use crate::project::{Declared, Origin, PouId, Type};
use crate::syntax::{Element, ElementKind, Node, Section};

/// Of the variables and their parts that are looked at for state.
const MAX_PARTS: usize = 4_000;
const MAX_ELEMENTS: u64 = 256;
const MAX_DEPTH: usize = 32;

impl Schedule {
    pub fn chained(&self, setup: &Setup, budget: &Budget) -> Result<Self, Unresolved> {
        let mut steps: Vec<Step> = Vec::new();
        for run in &self.runs {
            steps.extend(setup.reset.iter().filter(|_| !steps.is_empty()).cloned().collect_vec());
            steps.extend(run.filled(&setup.initial, |input| setup.copies[input].is_none()).steps);
        }
        let (run, holds) = (Run { steps: steps.clone() }, steps.iter().map(|step| step.scans).collect());
        let trial = Prover::new(setup, self, budget).try_out(vec![(&run, holds)])?.swap_remove(0);
        let id = |test: usize| &setup.job.binding.tests[test].id;
        if let Some((test, _)) = steps[trial.reached..].iter().find_map(|step| step.origin) {
            let message = format!("in a chain, a run-time error comes before the end of test `{}`", id(test));
            let help = "have the reset clear the state that leads to it, or write a file for each test";
            return Err(Diagnostic::error(Code::SurvivingState, message).help(help).into());
        }
        if let Some((cell, ..)) = trial.flaws.first().filter(|_| setup.reset.is_empty()) {
            let message = format!(
                "test `{}` needs a cold start, and the model does not say how to reset the program",
                id(cell.test)
            );
            let help =
                "describe the reset in `[[rig.reset]]`, or leave out `--chain` for a file for each test";
            return Err(Diagnostic::error(Code::SurvivingState, message).help(help).into());
        }
        let mut chained = self.clone();
        (chained.runs, chained.is_chained) = (vec![run], true);
        let is_flawed = |cell| trial.flaws.binary_search_by_key(&cell, |flaw| flaw.0).is_ok();
        chained.drop_checks(|cell| is_flawed(cell).then_some(Reason::SurvivingState));
        Ok(chained)
    }
}

/// The variables that differ from a cold start after the first scan of a chained test, each with the first
/// such test.
pub fn surviving_state(
    setup: &Setup,
    chain: &Schedule,
    budget: &Budget,
) -> Result<Vec<(String, usize)>, Stop> {
    let (subject, steps) = (setup.subject, || chain.steps());
    let compile =
        |ports: Vec<Port>| Some((subject.compile(&subject.request(&setup.inputs, &ports)).ok()?, ports));
    let (program, ports) =
        compile(state(subject)).unwrap_or_else(|| (setup.program.clone(), setup.watched.clone()));
    let (mut parts, mut firsts) = (Vec::new(), Vec::new());
    for step in steps() {
        let is_first = matches!(step.origin, Some((_, 0)));
        firsts.extend(step.origin.filter(|_| is_first).map(|(test, _)| (test, parts.len())));
        let holds = [u64::from(is_first), step.scans - u64::from(is_first)];
        parts.extend(holds.into_iter().filter(|&scans| scans > 0).map(|scans| (scans, &*step.cells)));
    }
    let cold = setup.simulate(&program, setup.cycle, firsts.iter().map(|first| [parts[first.1]]), budget)?;
    let warm = setup.simulate(&program, setup.cycle, [parts], budget)?.swap_remove(0);
    let tolerances = Tolerances::new(subject, &ports);
    let survivor = |(index, port): (usize, Port)| {
        let mut starts =
            firsts.iter().zip(&cold).filter(|(first, cold)| first.1 < warm.steps && cold.steps > 0);
        let (first, _) = starts.find(|(first, cold)| {
            !tolerances.agree(index, &cold.value(&program, 0, index), &warm.value(&program, first.1, index))
        })?;
        Some((port.path, first.0))
    };
    Ok(ports.into_iter().enumerate().filter_map(survivor).collect())
}

/// Every scalar that a scan can leave behind. Of a standard block, only its outputs.
fn state(subject: &Subject) -> Vec<Port> {
    let mut search = Search { subject, paths: Vec::new(), parts: 0 };
    let own = subject.project[subject.pou].variables.iter().filter(|it| !it.constant);
    for variable in own.filter(|it| !matches!(it.section, Section::Input | Section::Temp)) {
        search.add(variable.name.to_string(), &subject.project.declared(Some(subject.pou), variable), 0);
    }
    subject.interface.outputs.iter().for_each(|output| search.add(output.path.clone(), &output.declared, 0));
    subject.project[subject.pou].walk(&mut |node| {
        if let Node::Element(Element { kind: ElementKind::Step { name, .. }, .. }) = node {
            search.paths.push(format!("{name}.X"));
        }
    });
    let ports = search.paths.iter().filter_map(|path| subject.port(path).ok());
    ports.unique_by(|port| port.path.clone()).collect()
}

struct Search<'a> {
    subject: &'a Subject,
    paths: Vec<String>,
    parts: usize,
}

impl Search<'_> {
    fn add(&mut self, path: String, declared: &Declared, depth: usize) {
        self.parts += 1;
        match &declared.ty {
            _ if self.parts > MAX_PARTS || depth > MAX_DEPTH => {}
            Type::Scalar(_) => self.paths.push(path),
            Type::Struct(structure) => structure.fields.iter().for_each(|field| {
                self.add(format!("{path}.{}", field.name), &field.declared, depth + 1);
            }),
            Type::Array(array) => (0..array.element_count().min(MAX_ELEMENTS)).for_each(|position| {
                self.add(
                    format!("{path}[{}]", array.indices(position).iter().join(",")),
                    &array.element,
                    depth + 1,
                );
            }),
            &Type::Instance(pou) => self.add_instance(&path, declared, pou, depth),
            Type::Unusable(_) => {}
        }
    }

    fn add_instance(&mut self, path: &str, instance: &Declared, pou: PouId, depth: usize) {
        let project = &self.subject.project;
        let is_kept = |section| match section {
            Section::Local | Section::Static => project.origin(pou) != Origin::Standard,
            section => section == Section::Output,
        };
        for variable in project[pou].variables.iter().filter(|it| !it.constant && is_kept(it.section)) {
            if let Some(member) = project.member(instance, &variable.name.name) {
                self.add(format!("{path}.{}", variable.name), &member, depth + 1);
            }
        }
    }
}

//! Seeds faults of several kinds into programs, and measures how each way of ranking finds them.

use std::fmt::Write;
use std::path::Path;
use std::time::Instant;

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::evolve::cases::Standing;
use super::evolve::{self, Case, Figures};
use super::spectra::Spectra;
use super::{Formula, Options, Reach, Run, localize};
use crate::budget::Budget;
use crate::diagnostic::Sources;
use crate::harness::Subject;
use crate::iec::{self, Value};
use crate::ir::{Element, Locator};
use crate::mutate::{self, Mutant, Operator, mend};
use crate::project::Project;
use crate::run::Job;
use crate::slice::{Slicer, key};
use crate::suite::Suite;
use crate::syntax::{ElementKind, Logic};
use crate::{derive, files};

/// How many faults are tried for each that is wanted, since a suite does not show them all.
const TRIES: usize = 6;

/// With fewer elements, any ranking would have most faults in its first five.
const LEAST_ELEMENTS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Mutant,
    TwoEdits,
    MissingBlock,
    FarConstant,
    FarWire,
}

const KINDS: [Kind; 5] = [Kind::Mutant, Kind::TwoEdits, Kind::MissingBlock, Kind::FarConstant, Kind::FarWire];

struct Fault {
    kind: Kind,
    pou: String,
    /// Which of the files that were added it is in.
    file: usize,
    slices: Case,
    execution: Case,
    reranked: Standing,
    seconds: f64,
}

#[derive(Default)]
pub struct Study {
    files: Vec<std::path::PathBuf>,
    faults: Vec<Fault>,
}

impl Study {
    /// Seeds up to `most` of the mutants, and a third as many of each other kind. `None` if the POU is too small, or
    /// the suite does not pass on it.
    pub fn add(&mut self, program: &Path, pou: &str, cycle: &str, suite: &Path, most: usize) -> Option<()> {
        let mut sources = Sources::default();
        let mut project = Project::load(program, &[], &mut sources).ok()?;
        let id = project.select(Some(pou)).ok()?;
        let derived = derive::describe(&mut project, id, None).ok()?;
        let mut subject = Subject::new(
            project,
            id,
            derived.interface,
            derived.outputs,
            &derived.model,
            iec::parse_duration(cycle)?,
        );
        let names = subject.inputs.iter().map(String::as_str).collect_vec();
        let mut suite =
            Suite::read(&*files::read(suite, &mut sources).ok()?, &names, &mut Vec::new()).ok()?;
        let job = Job::new(&subject, &mut suite, None, &mut Vec::new()).ok()?;
        let elements = Slicer::new(&crate::slice::traced(&subject, &job.binding.request)?).elements.len();
        if elements < LEAST_ELEMENTS
            || !Run::new(&job, &job.program, &Budget::unlimited()).ok()?.misses.is_empty()
        {
            return None;
        }
        let (mutants, project) =
            (mutate::list(&subject, &job.program, mutate::BREADTH), subject.project.clone());
        if !self.files.iter().any(|file| file == program) {
            self.files.push(program.to_owned());
        }
        let file = self.files.iter().position(|file| file == program)?;
        let mut random = ChaCha8Rng::seed_from_u64(self.faults.len() as u64);
        for kind in KINDS {
            let (wanted, mut seen) = (if kind == Kind::Mutant { most } else { most.div_ceil(3) }, Vec::new());
            let known = self.faults.len();
            for _ in 0..wanted * TRIES {
                if self.faults.len() - known == wanted {
                    break;
                }
                subject.project = project.clone();
                let Some(faulty) = seed(kind, &mut subject, &mutants, &mut random) else { continue };
                if !seen.contains(&subject.project[faulty.pou]) {
                    seen.push(subject.project[faulty.pou].clone());
                    self.faults.extend(measure(&subject, &mut suite, &faulty, kind, file));
                }
            }
        }
        Some(())
    }

    /// In Markdown: the table of the formulae, then the re-ranking by kind of fault, then its slowest cases.
    pub fn report(&self) -> Result<String, std::fmt::Error> {
        let mut text = String::new();
        let mut row = |name: &str, standing: &dyn Fn(&Fault) -> Standing| {
            let sides = [true, false]
                .map(|own| self.faults.iter().filter(move |it| (it.kind == Kind::Mutant) == own));
            writeln!(
                text,
                "| {name} | {} |",
                sides.map(|side| cells(Figures::of(side.map(standing)))).join(" | ")
            )
        };
        for formula in Formula::known() {
            row(&format!("`{formula}`"), &|it| it.slices.standing(&formula))?;
        }
        let evolved = [0, 1].map(|half| {
            let others = self.faults.iter().filter(|it| it.file % 2 != half && it.kind == Kind::Mutant);
            evolve::evolve(&others.map(|it| it.slices.clone()).collect_vec(), 100, 0, &Budget::unlimited())
                .formula
        });
        row("Evolved", &|it| it.slices.standing(&evolved[it.file % 2]))?;
        row("The default on execution spectra", &|it| it.execution.standing(&Formula::default()))?;
        row("The default, re-ranked", &|it| it.reranked)?;
        writeln!(text, "\nEvolved: {}\n", evolved.iter().join("  and  "))?;
        for kind in KINDS {
            let ranked = self.faults.iter().filter(|it| it.kind == kind).map(|it| it.reranked).collect_vec();
            writeln!(text, "{kind:?}, {} faults: {}", ranked.len(), cells(Figures::of(ranked)))?;
        }
        let pous = self.faults.chunk_by(|a, b| (a.file, &a.pou) == (b.file, &b.pou)).collect_vec();
        writeln!(text, "\n{} POUs in {} files", pous.len(), self.files.len())?;
        for faults in pous {
            let (pou, elements) = (&faults[0].pou, faults[0].reranked.elements);
            let seconds = faults.iter().map(|it| it.seconds).sorted_by(f64::total_cmp).collect_vec();
            let (median, longest) = (seconds[seconds.len() / 2], seconds[seconds.len() - 1]);
            let figures = cells(Figures::of(faults.iter().map(|it| it.reranked)));
            writeln!(text, "{pou}, {elements} elements: {figures}; {median:.2} s, at most {longest:.2} s")?;
        }
        Ok(text)
    }
}

fn cells(figures: Figures) -> String {
    let [first, three, five] = [figures.top_1, figures.top_3, figures.top_5].map(|share| share * 100.0);
    format!("{:.1} | {first:.0} | {three:.0} | {five:.0}", figures.expense * 100.0)
}

/// Changes the subject's project, and gives the element that is then at fault.
fn seed(kind: Kind, subject: &mut Subject, mutants: &[Mutant], random: &mut ChaCha8Rng) -> Option<Element> {
    let mutant = mutants.choose(random)?;
    let place = [mutant.element.clone()];
    let last = match kind {
        Kind::Mutant => mutant.clone(),
        Kind::TwoEdits => {
            mutant.apply(&mut subject.project);
            let mut others = mend::edits(subject, &place, mend::Reach::Near);
            others.retain(|it| it.edit.operator != mutant.edit.operator);
            others.choose(random)?.clone()
        }
        Kind::MissingBlock => return bypass(&mut subject.project, mutants, random),
        Kind::FarConstant => {
            let places = mutants.iter().map(|it| it.element.clone()).dedup().collect_vec();
            let (constants, factor) =
                (mend::constants(subject, &places).0, *[0.15, 0.35, 2.7, 7.0].choose(random)?);
            let constant = constants.choose(random)?;
            constant.with(match constant.literal.value {
                Value::Int(number) => Value::Int((number as f64 * factor) as i128 + 7),
                Value::Real(number) => Value::Real(number * factor + 7.0),
                Value::Time(time) => Value::Time((time as f64 * factor) as i64),
                _ => return None,
            })
        }
        Kind::FarWire => {
            let mut wires = mend::edits(subject, &place, mend::Reach::Far);
            wires.retain(|it| matches!(it.edit.operator, Operator::Wire | Operator::Variable));
            wires.choose(random)?.clone()
        }
    };
    last.apply(&mut subject.project);
    Some(last.element)
}

/// Takes out a block that feeds one pin, and wires one of its inputs to that pin, whose element is then at fault.
fn bypass(project: &mut Project, mutants: &[Mutant], random: &mut ChaCha8Rng) -> Option<Element> {
    let mut places = mutants.iter().map(|it| &it.element).dedup().collect_vec();
    places.shuffle(random);
    places.into_iter().find_map(|place| {
        let mut pou = project[place.pou].clone();
        let Logic::Diagram(diagram) = &mut pou.bodies.first_mut()?.logic else { return None };
        let at = diagram
            .elements
            .iter()
            .position(|it| it.span == place.span && Locator::LocalId(it.id) == place.locator)?;
        let gone = diagram.elements.remove(at);
        let ElementKind::Block(block) = &gone.kind else { return None };
        let wires = block
            .inputs
            .iter()
            .filter(|pin| !pin.name.name.is("EN"))
            .filter_map(|pin| pin.input.wires.first());
        let through = wires.collect_vec().choose(random).copied()?;
        let is_fed = |it: &&mut crate::syntax::Element| {
            it.kind.inputs().iter().flat_map(|it| &it.wires).any(|it| it.source == gone.id)
        };
        let consumer = diagram.elements.iter_mut().filter(is_fed).exactly_one().ok()?;
        let inputs = match &mut consumer.kind {
            ElementKind::Block(block) => block.inputs.iter_mut().map(|pin| &mut pin.input).collect(),
            ElementKind::Write { input, .. } => vec![input],
            _ => return None,
        };
        inputs
            .into_iter()
            .flat_map(|it| &mut it.wires)
            .filter(|it| it.source == gone.id)
            .for_each(|it| it.clone_from(through));
        let faulty = Element { locator: Locator::LocalId(consumer.id), span: consumer.span, ..place.clone() };
        project.replace(place.pou, pou);
        Some(faulty)
    })
}

/// `None` if the program does not compile, loops endlessly or passes its suite.
fn measure(subject: &Subject, suite: &mut Suite, faulty: &Element, kind: Kind, file: usize) -> Option<Fault> {
    let (budget, start) = (Budget::unlimited(), Instant::now());
    let job = Job::new(subject, suite, None, &mut Vec::new()).ok()?;
    let run = Run::new(&job, &job.program, &budget)
        .ok()
        .filter(|it| !it.misses.is_empty() && !it.loops_endlessly())?;
    let findings = localize(&job, &run, &Options::default(), &budget).ok()?;
    let seconds = start.elapsed().as_secs_f64();
    let traced = crate::slice::traced(subject, &job.binding.request)?;
    let mut ran = Spectra::gather(&job, &run, &Slicer::new(&traced), Reach::Execution, &budget).ok()?.all();
    // A statement that was left out is in no ranking. It counts as one more element, which nothing reaches.
    let (mut spectra, count) = (findings.spectra, findings.elements.len());
    let at = findings.elements.iter().position(|it| key(it) == key(faulty)).unwrap_or(count);
    for spectra in [&mut spectra, &mut ran].into_iter().filter(|_| at == count) {
        let any = *spectra.first()?;
        spectra.push(super::Spectrum { ef: 0, ep: 0, nf: any.ef + any.nf, np: any.ep + any.np });
    }
    let entry = findings.ranking.iter().find(|entry| entry.element == at);
    let (ahead, tied) = entry.map_or((count, 1), |entry| (entry.rank - 1, entry.tied));
    let (pou, reranked) =
        (subject.project[subject.pou].name.to_string(), Standing::new(ahead, tied, spectra.len()));
    Some(Fault {
        kind,
        pou,
        file,
        slices: Case::new(&spectra, at),
        execution: Case::new(&ran, at),
        reranked,
        seconds,
    })
}

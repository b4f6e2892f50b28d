//! The traces of as many tests as fit, those that fail first. Tests share what is alike in them.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use serde::Serialize;

use super::suite::fails;
use super::{Effort, Page};
use crate::budget::Budget;
use crate::explain::{
    Act, ActionId, BYTES_PER_STRETCH, Bounds, Explainer, Role, Story, Stretch, Tables, ThingId, Trace, When,
};
use crate::harness::{Binding, Subject};
use crate::iec::Class;
use crate::ir::ElementId;
use crate::report::element::Element;
use crate::report::explain::Question;
use crate::report::run;
use crate::sim::Guide;

/// What the traces may add to the file.
const MOST_BYTES: usize = 5 << 20;
/// A stretch with its share of the values and causes, as JSON.
const BYTES_PER_WRITTEN_STRETCH: usize = 30;
const BYTES_PER_ACTION: usize = 110;
/// Of one test.
const MOST_STRETCHES: usize = 60_000;
/// How many instructions are followed: in one test that fails, and in all that do.
const WORK_ON_FAILURES: [u64; 2] = [20_000_000, 60_000_000];
/// Likewise for the others.
const WORK_ON_PASSES: [u64; 2] = [2_000_000, 8_000_000];
const BRIEF_WORK_ON_PASSES: [u64; 2] = [50_000, 100_000];
/// The failures of further tests get no sentence.
const MOST_EXPLAINED_TESTS: usize = 200;
const SENTENCES_OF_A_TEST: usize = 5;

type Set<T> = IndexSet<T, FxBuildHasher>;

#[derive(Serialize)]
pub struct Traces {
    scopes: Vec<Scope>,
    elements: Vec<Actor>,
    things: Vec<Thing>,
    actions: Vec<Action>,
    /// The suite's inputs, then the outputs.
    ports: Vec<usize>,
    /// Pairs of an action and its scan, where -1 is the scan of the effect and -2 the one before.
    causes: Vec<Vec<i64>>,
    values: Set<String>,
    /// An action, and for each stretch: its first and last scan, value, slope and causes. With no slope, the value
    /// is a position in `values`.
    tracks: Set<Vec<i64>>,
    /// The most telling first.
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Scope {
    path: String,
    pou: String,
    /// Pairs of a scope and an element.
    callers: Vec<[usize; 2]>,
}

#[derive(Serialize)]
struct Actor {
    #[serde(flatten)]
    element: Element,
    label: String,
}

#[derive(Serialize)]
struct Thing {
    name: String,
    #[serde(rename = "type")]
    ty: String,
    role: Role,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_time: bool,
    /// The scope, element and pin that it leaves.
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<(usize, usize, Option<String>)>,
}

#[derive(Serialize)]
struct Action {
    thing: usize,
    act: Act,
    /// Its place in a scan.
    order: usize,
    /// Its element and scope, and the pass of its loop.
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<[usize; 3]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reads: Vec<usize>,
}

#[derive(Serialize)]
struct Test {
    /// In the suite.
    position: usize,
    /// How many are traced.
    scans: u64,
    tracks: Vec<usize>,
    /// For its first failures, or for what was asked.
    why: Vec<Sentence>,
}

#[derive(Serialize)]
struct Sentence {
    action: ActionId,
    scan: u64,
    text: String,
}

pub struct Tracer<'a> {
    pub page: &'a Page<'a>,
    pub subject: &'a Subject,
    pub binding: &'a Binding,
    /// For each test, or none.
    pub verdicts: &'a [run::Test],
    pub budget: &'a Budget,
}

/// The tests that are traced so far.
#[derive(Default)]
struct Packer {
    tables: Tables,
    causes: Set<u32>,
    values: Set<String>,
    tracks: Set<Vec<i64>>,
    tests: Vec<Test>,
    bytes: usize,
}

impl Tracer<'_> {
    /// `tests` are positions in the suite.
    pub fn trace(&self, tests: &[usize], left_out: &mut Vec<String>) -> Option<Traces> {
        let questions =
            tests.iter().take(MOST_EXPLAINED_TESTS).map(|&test| self.questions(test)).collect_vec();
        let asked = questions
            .iter()
            .flatten()
            .filter_map(|it| it.port.clone())
            .unique_by(|it| it.path.clone())
            .collect_vec();
        let memory = self.budget.reserve(MOST_STRETCHES as u64 * BYTES_PER_STRETCH / 4);
        let (Ok(explainer), Ok(_memory)) =
            (Explainer::new(self.subject, self.binding, &asked, self.page.sources), memory)
        else {
            left_out.push("All traces, since the program is too large for them.".to_owned());
            return None;
        };
        let plan = self.binding.plan(&explainer.program);
        let (guide, mut packer, mut cut) = (Guide::new(&plan), Packer::default(), 0);
        let passes = if self.page.effort == Effort::Brief { BRIEF_WORK_ON_PASSES } else { WORK_ON_PASSES };
        let mut work = [passes, WORK_ON_FAILURES];
        let failing = tests.iter().filter(|&&test| self.fails(test)).count();
        for (turn, &position) in tests.iter().enumerate() {
            let is_asked = self.page.focus() == Some(&self.binding.tests[position].id);
            let [each, all] = &mut work[usize::from(is_asked || self.fails(position))];
            let room =
                MOST_BYTES.saturating_sub(packer.bytes + packer.tables.actions.len() * BYTES_PER_ACTION);
            if *all == 0 || room == 0 {
                continue;
            }
            // One long test must not take the room of all others that fail.
            let share = MOST_STRETCHES / failing.clamp(1, 4);
            let (scans, stretches) = (u64::MAX, share + 2 * explainer.things.list.len());
            let mut bounds = Bounds { scans, instructions: *each, stretches };
            let Ok(trace) = explainer.record(&guide, position, &mut packer.tables, &mut bounds, self.budget)
            else {
                break;
            };
            *all = all.saturating_sub(*each - bounds.instructions);
            let planned: u64 = self.binding.tests[position].steps.iter().map(|step| step.hold_scans).sum();
            cut += usize::from(trace.scans < planned && trace.error.is_none());
            let story = Story::new(&explainer, &packer.tables, &trace);
            let why = questions.get(turn).map_or(Vec::new(), |questions| sentences(&story, questions));
            packer.add(&explainer, &trace, position, why);
        }
        let traced_failing = packer.tests.iter().filter(|test| self.fails(test.position)).count();
        if let missing @ 1.. = self.binding.tests.len() - packer.tests.len() {
            let failing = self.verdicts.iter().filter(|it| fails(it)).count() - traced_failing;
            left_out.push(format!(
                "The traces of {missing} of the {} tests, of which {failing} fail. `plctest explain --test ID --html FILE` traces any test.",
                self.binding.tests.len()
            ));
        }
        if cut > 0 {
            left_out.push(format!("The later scans of {cut} of the traces, which are too long."));
        }
        Some(packer.finish(&explainer, self))
    }

    fn fails(&self, test: usize) -> bool {
        self.verdicts.get(test).is_some_and(fails)
    }

    /// What was asked about a test, and then its first failures.
    fn questions(&self, test: usize) -> Vec<Question> {
        let (subject, test, result) = (self.subject, &self.binding.tests[test], self.verdicts.get(test));
        let asked = self
            .page
            .explanations
            .filter(|it| it.test == test.id)
            .into_iter()
            .flat_map(|it| &it.explanations);
        let asked = asked
            .map(|it| Question::new(it.variable.as_ref().and_then(|name| subject.port(name).ok()), it.scan));
        let mut failures =
            result.filter(|it| fails(it)).map_or(Vec::new(), |it| Question::all_of(it, test, subject));
        let error = failures.pop_if(|last| last.port.is_none());
        asked.chain(failures.into_iter().take(SENTENCES_OF_A_TEST)).chain(error).collect()
    }
}

fn sentences(story: &Story<'_>, questions: &[Question]) -> Vec<Sentence> {
    let events = questions.iter().filter_map(|question| question.event(story)).unique();
    events
        .map(|it| Sentence { action: it.action, scan: it.scan, text: story.sentence(&story.chain(it)) })
        .collect()
}

impl Packer {
    fn add(&mut self, explainer: &Explainer, trace: &Trace, position: usize, why: Vec<Sentence>) {
        let mut tracks = Vec::new();
        for (action, stretches) in (0..).map(ActionId).zip(&trace.tracks).filter(|(_, it)| !it.is_empty()) {
            let (thing, mut numbers) = (self.tables[action].thing, vec![action.0.into()]);
            for &Stretch { first, last, mut value, slope, causes } in stretches {
                if slope == 0 {
                    let text = explainer.spell(thing, value, &self.tables);
                    let length = text.len();
                    let (index, is_new) = self.values.insert_full(text);
                    (value, self.bytes) = (index as i64, self.bytes + usize::from(is_new) * (length + 3));
                }
                let (index, is_new) = self.causes.insert_full(causes);
                self.bytes += usize::from(is_new) * (self.tables.causes[causes as usize].len() * 9 + 3);
                numbers.extend([first as i64, last as i64, value, slope, index as i64]);
            }
            let (index, is_new) = self.tracks.insert_full(numbers);
            self.bytes += 6 + usize::from(is_new) * stretches.len() * BYTES_PER_WRITTEN_STRETCH;
            tracks.push(index);
        }
        self.bytes += why.iter().map(|it| it.text.len() + 40).sum::<usize>();
        self.tests.push(Test { position, scans: trace.scans, tracks, why });
    }

    fn finish(self, explainer: &Explainer, tracer: &Tracer<'_>) -> Traces {
        let (project, tables) = (&tracer.subject.project, &self.tables);
        let mut elements = Set::<ElementId>::default();
        let ports = explainer.ports.iter().map(|&(_, thing)| thing);
        let things: Set<ThingId> = ports.clone().chain(tables.actions.iter().map(|it| it.thing)).collect();
        let mut orders = vec![0; tables.actions.len()];
        let in_order = (0..orders.len()).sorted_by_key(|&action| explainer.order(&tables.actions[action]));
        in_order.enumerate().for_each(|(order, action)| orders[action] = order);
        let actions = tables.actions.iter().zip(orders).map(|(action, order)| {
            let by = explainer
                .element(action)
                .map(|(id, scope)| [elements.insert_full(id).0, scope, action.pass as usize]);
            let reads = explainer.things.reads.get(&(action.at as usize)).filter(|_| by.is_some());
            let reads = reads.into_iter().flatten().filter_map(|thing| things.get_index_of(thing)).collect();
            Action {
                thing: things.get_index_of(&action.thing).unwrap_or(0),
                act: action.act,
                order,
                by,
                reads,
            }
        });
        let actions = actions.collect();
        let listed = things.iter().map(|&id| &explainer.things[id]).map(|thing| Thing {
            name: thing.name.clone(),
            ty: thing.ty.to_string(),
            role: thing.role,
            is_time: thing.ty.base().class() == Class::Duration,
            source: thing
                .source
                .clone()
                .map(|(scope, element, pin)| (scope, elements.insert_full(element).0, pin)),
        });
        let listed = listed.collect();
        let scopes = explainer.atlas.scopes.iter().map(|scope| Scope {
            path: scope.path.clone(),
            pou: project[scope.pou].name.to_string(),
            callers: scope
                .callers
                .iter()
                .map(|&(scope, element)| [scope, elements.insert_full(element).0])
                .collect(),
        });
        let scopes = scopes.collect();
        let actor = |&id: &ElementId| Actor {
            element: Element::new(&explainer.program[id], project, tracer.page.sources),
            label: explainer.label(id).to_owned(),
        };
        let cause = |&(action, when): &(ActionId, When)| match when {
            When::Now => [action.0.into(), -1],
            When::Before => [action.0.into(), -2],
            When::At(scan) => [action.0.into(), scan as i64],
        };
        Traces {
            scopes,
            elements: elements.iter().map(actor).collect(),
            things: listed,
            actions,
            ports: ports.filter_map(|thing| things.get_index_of(&thing)).collect(),
            causes: self
                .causes
                .iter()
                .map(|&it| tables.causes[it as usize].iter().flat_map(cause).collect())
                .collect(),
            values: self.values,
            tracks: self.tracks,
            tests: self.tests,
        }
    }
}

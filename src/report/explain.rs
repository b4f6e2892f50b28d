//! The result of `plctest explain`.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::element::Element;
use super::generate::Cycle;
use super::overrides::Overrides;
use super::run;
use crate::diagnostic::Sources;
use crate::explain::{Act, Event, Story};
use crate::harness::{Port, Subject, Verdict};
use crate::project::Project;
use crate::suite;
use crate::syntax::Node;

#[derive(Serialize, JsonSchema)]
pub struct Explanations {
    /// The program, as the command line names it.
    pub input: String,
    pub pou: String,
    pub suite: String,
    pub cycle: Cycle,
    pub overrides: Overrides,
    /// The id of the test.
    pub test: String,
    pub verdict: Verdict,
    pub explanations: Vec<Explanation>,
    /// How many further values there are to explain. `--variable` and `--step` pick them.
    pub left_out: usize,
    /// Always null: work that is ended early leaves no explanation, and is an error.
    pub stopped: Option<crate::budget::Stop>,
}

/// Why one variable has its value after one scan, or why a run-time error came about.
#[derive(Serialize, JsonSchema)]
pub struct Explanation {
    /// Of the test, from 1.
    pub step: usize,
    /// Of the test, from 0.
    pub scan: u64,
    /// Null for a run-time error.
    pub variable: Option<String>,
    /// What the suite expects, if the check fails.
    pub expected: Option<String>,
    /// The name of the broken property that speaks of the variable.
    pub property: Option<String>,
    /// The chain in one sentence.
    pub summary: String,
    /// The first is the value itself. Each of the others is a cause of one before it.
    pub chain: Vec<Link>,
    /// False if the chain has too many links to list them all.
    pub complete: bool,
}

/// One event.
#[derive(Serialize, JsonSchema)]
pub struct Link {
    /// A variable; or the result of a block, as `AND#7`; or a condition, in brackets.
    pub name: String,
    /// As a suite spells it.
    pub value: String,
    pub scan: u64,
    /// The first scan from which it has had this value.
    pub since: u64,
    pub kind: Act,
    /// The event in words.
    pub text: String,
    /// What acted. Null for an input, an initial value and a reading.
    pub element: Option<Element>,
    /// The path of the instance or call that the element acted in. Empty for the POU under test.
    pub instance: String,
    /// The positions in `chain`, from 0, of the events that decided this one.
    pub causes: Vec<usize>,
}

/// A value to explain. With no port, it is the test's run-time error.
#[derive(Clone)]
pub struct Question {
    pub port: Option<Port>,
    pub scan: u64,
    expected: Option<String>,
    property: Option<String>,
}

/// The scan after the end of each step.
pub fn step_ends(test: &suite::Test) -> Vec<u64> {
    let ends = test.steps.iter().scan(0, |scans, step| {
        *scans += step.hold_scans;
        Some(*scans)
    });
    ends.collect()
}

/// The variables that a property of the model names.
fn named_by(property: &str, subject: &Subject) -> Vec<Port> {
    let mut names = Vec::new();
    for stated in subject.settings.requirements.properties.iter().filter(|it| it.name.value == property) {
        Node::Expr(&stated.claim).walk(&mut |node| {
            if let Node::Expr(expr) = node {
                names.push(expr.to_string());
            }
        });
    }
    names.iter().filter_map(|name| subject.port(name).ok()).unique_by(|port| port.path.clone()).collect()
}

impl Question {
    pub fn new(port: Option<Port>, scan: u64) -> Self {
        Self { port, scan, expected: None, property: None }
    }

    /// A test's failed cells, the variables of its broken properties, and then its run-time error.
    pub fn all_of(result: &run::Test, test: &suite::Test, subject: &Subject) -> Vec<Self> {
        let (ends, mut ports) = (step_ends(test), FxHashMap::default());
        // A rig's log counts its own scans, so the step says which one is meant.
        let cells = result.failures.iter().filter_map(|it| {
            let port =
                ports.entry(&it.variable).or_insert_with(|| subject.port(&it.variable).ok()).clone()?;
            let scan = ends.get(it.moment.step - 1)? - 1;
            Some(Self { expected: Some(it.expected.clone()), ..Self::new(Some(port), scan) })
        });
        let properties = result.broken_properties.iter().flat_map(|it| {
            let about =
                |port| Self { property: Some(it.name.clone()), ..Self::new(Some(port), it.moment.scan) };
            named_by(&it.name, subject).into_iter().map(about)
        });
        cells
            .chain(properties)
            .chain(result.error.as_ref().map(|it| Self::new(None, it.moment.scan)))
            .collect()
    }

    pub fn event(&self, story: &Story<'_>) -> Option<Event> {
        match &self.port {
            _ if self.scan >= story.trace.scans => None,
            Some(port) => story.last_event(story.explainer.thing_of(port)?, self.scan),
            None => Some(story.trace.error?.0),
        }
    }
}

impl Explanation {
    /// `step` counts from 0.
    pub fn new(
        story: &Story<'_>,
        question: &Question,
        step: usize,
        project: &Project,
        sources: &Sources,
    ) -> Option<Self> {
        let event = question.event(story)?;
        let (explainer, chain) = (story.explainer, story.chain(event));
        let links = chain.links.iter().map(|link| {
            let acting = explainer.element(&link.action);
            Link {
                name: explainer.things[link.action.thing].name.clone(),
                value: story.value(link),
                scan: link.event.scan,
                since: link.since,
                kind: link.action.act,
                text: story.phrase(link),
                element: acting
                    .map(|(element, _)| Element::new(&explainer.program[element], project, sources)),
                instance: acting
                    .map_or(String::new(), |(_, scope)| explainer.atlas.scopes[scope].path.clone()),
                causes: link.causes.clone(),
            }
        });
        Some(Self {
            step: step + 1,
            scan: event.scan,
            variable: question.port.as_ref().map(|port| port.path.clone()),
            expected: question.expected.clone(),
            property: question.property.clone(),
            summary: story.sentence(&chain),
            chain: links.collect(),
            complete: !chain.is_cut,
        })
    }

    /// For each link a number that it shares with those that say the same, for the same causes, of another scan.
    pub fn likeness(&self) -> Vec<usize> {
        let own = |link: &Link| (link.text.clone(), link.element.as_ref().map(ToString::to_string));
        let mut classes = numbered(self.chain.iter().map(own));
        loop {
            let with_causes = |(link, &class): (&Link, &usize)| {
                (class, link.causes.iter().map(|&cause| classes[cause]).collect_vec())
            };
            let finer = numbered(self.chain.iter().zip(&classes).map(with_causes));
            if finer == classes {
                return classes;
            }
            classes = finer;
        }
    }
}

/// Equal items get one number.
fn numbered<T: Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> Vec<usize> {
    let mut known = indexmap::IndexSet::new();
    items.map(|item| known.insert_full(item).0).collect()
}

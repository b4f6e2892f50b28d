//! The result of `plctest explain`.

use schemars::JsonSchema;
use serde::Serialize;

use super::element::Element;
use super::generate::Cycle;
use super::overrides::Overrides;
use crate::diagnostic::Sources;
use crate::explain::{Act, Event, Story};
use crate::harness::Verdict;
use crate::project::Project;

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

impl Explanation {
    /// `step` counts from 0.
    pub fn new(story: &Story<'_>, event: Event, step: usize, project: &Project, sources: &Sources) -> Self {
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
        let action = story.tables[event.action];
        Self {
            step: step + 1,
            scan: event.scan,
            variable: (action.act != Act::Error).then(|| explainer.things[action.thing].name.clone()),
            expected: None,
            summary: story.sentence(&chain),
            chain: links.collect(),
            complete: !chain.is_cut,
        }
    }
}

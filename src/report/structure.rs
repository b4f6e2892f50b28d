//! What a suite reaches in the logic, with each gap at its element.

use std::fmt;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;

use super::element::Element;
use crate::budget::{Budget, Stop};
use crate::coverage::{Criterion, Goal, Hop, Sightings, Tally};
use crate::diagnostic::Sources;
use crate::ir::probe::{Aim, Part, Point, Probe};
use crate::ir::{self, Locator, Program};
use crate::justify::{GAP, Ledger};
use crate::project::Project;
use crate::sim::Outcome;

/// Of a longer path, only so many points at each end are put in words.
const POINTS_AT_EACH_END: usize = 8;

/// Justifications are looked for among so many missing goals of a criterion.
const MOST_JUSTIFIABLE: usize = 10_000;

/// The structural criteria, which `docs/coverage.md` defines.
#[derive(Serialize, JsonSchema)]
pub struct Structure {
    pub tests: usize,
    /// How many of them a run-time error ended. They count up to that point.
    pub errors: usize,
    pub statements: Figure,
    pub decisions: Figure,
    /// Masking MC/DC.
    pub mcdc: Figure,
    /// Basic coverage of the data paths of FBD and LD.
    pub bc: Figure,
    /// Input condition coverage.
    pub icc: Figure,
    /// Complex condition coverage.
    pub ccc: Figure,
    pub steps: Figure,
    pub transitions: Figure,
    pub timers: Figure,
}

#[derive(Serialize, JsonSchema)]
pub struct Figure {
    /// Those that are covered and those that are missing.
    pub goals: u128,
    pub covered: u128,
    pub missing: u128,
    /// Further goals that the program's constants rule out. They are not in `goals`.
    pub impossible: u128,
    /// Further goals that are missing, and for which the model gives a reason. They are not in `goals` either.
    pub justified: u128,
    /// From 0 to 100. Null if there is no goal.
    pub percent: Option<f64>,
    /// False if the paths were too many to count in full. More may then be covered than `covered` says.
    pub exact: bool,
    /// The first of the missing goals, up to `--gaps`.
    pub gaps: Vec<Gap>,
    /// Likewise.
    pub impossible_goals: Vec<Gap>,
    /// All of them.
    pub justified_goals: Vec<Gap>,
}

/// A goal that is not met. A data path is placed at its start.
#[derive(Serialize, JsonSchema)]
pub struct Gap {
    /// Its key under `[justifications]` in the model. Null for a goal that is impossible.
    pub id: Option<String>,
    /// The model's reason for accepting it.
    pub justification: Option<String>,
    /// What no test does, in words.
    pub message: String,
    #[serde(flatten)]
    pub element: Element,
    /// Of a data path, from its start to its end. Otherwise empty.
    pub path: Vec<Waypoint>,
}

#[derive(Serialize, JsonSchema)]
pub struct Waypoint {
    pub name: String,
    pub local_id: Option<u64>,
    /// The input of a block by which the path enters it.
    pub pin: Option<String>,
    /// What the wire that leaves it must carry. Null for any value.
    pub value: Option<bool>,
}

impl Criterion {
    /// As `--fail-under` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Statements => "statements",
            Self::Decisions => "decisions",
            Self::Mcdc => "mcdc",
            Self::Bc => "bc",
            Self::Icc => "icc",
            Self::Ccc => "ccc",
            Self::Steps => "steps",
            Self::Transitions => "transitions",
            Self::Timers => "timers",
        }
    }
}

impl std::ops::Index<Criterion> for Structure {
    type Output = Figure;

    fn index(&self, criterion: Criterion) -> &Figure {
        match criterion {
            Criterion::Statements => &self.statements,
            Criterion::Decisions => &self.decisions,
            Criterion::Mcdc => &self.mcdc,
            Criterion::Bc => &self.bc,
            Criterion::Icc => &self.icc,
            Criterion::Ccc => &self.ccc,
            Criterion::Steps => &self.steps,
            Criterion::Transitions => &self.transitions,
            Criterion::Timers => &self.timers,
        }
    }
}

/// A program with probes, and the source that it was compiled from.
pub struct Probed<'a> {
    pub program: &'a Program,
    pub project: &'a Project,
    pub sources: &'a Sources,
}

impl Probed<'_> {
    /// Lists up to `gaps` goals of each kind. Without a ledger they have no ids, and none is justified.
    pub fn structure(
        &self,
        outcomes: &[Outcome],
        gaps: usize,
        mut ledger: Option<&mut Ledger<'_>>,
        budget: &Budget,
    ) -> Result<Structure, Stop> {
        let sightings = Sightings::new(self.program, outcomes.iter().map(|outcome| &outcome.seen));
        let is_justifying = ledger.as_ref().is_some_and(|ledger| ledger.has_any(GAP));
        let listed = if is_justifying { gaps.max(MOST_JUSTIFIABLE) } else { gaps };
        let mut figure = |criterion| {
            sightings
                .tally(criterion, listed, budget)
                .map(|tally| self.figure(&tally, gaps, ledger.as_deref_mut()))
        };
        Ok(Structure {
            tests: outcomes.len(),
            errors: outcomes.iter().filter(|outcome| outcome.failure.is_some()).count(),
            statements: figure(Criterion::Statements)?,
            decisions: figure(Criterion::Decisions)?,
            mcdc: figure(Criterion::Mcdc)?,
            bc: figure(Criterion::Bc)?,
            icc: figure(Criterion::Icc)?,
            ccc: figure(Criterion::Ccc)?,
            steps: figure(Criterion::Steps)?,
            transitions: figure(Criterion::Transitions)?,
            timers: figure(Criterion::Timers)?,
        })
    }

    fn figure(&self, tally: &Tally, listed: usize, mut ledger: Option<&mut Ledger<'_>>) -> Figure {
        let &Tally { covered, missing, impossible, .. } = tally;
        let with_id = |goal: &Goal| {
            let id = ledger.as_mut().map(|ledger| self.id(goal, ledger));
            let justification = id.as_ref().zip(ledger.as_mut()).and_then(|(id, ledger)| ledger.reason(id));
            (id, justification)
        };
        let (mut gaps, mut justified_goals) = (Vec::new(), Vec::new());
        for (goal, (id, justification)) in
            tally.missing_goals.iter().zip(tally.missing_goals.iter().map(with_id))
        {
            match justification {
                Some(_) => justified_goals.push(Gap { id, justification, ..self.gap(goal) }),
                None => gaps.extend((gaps.len() < listed).then(|| Gap { id, ..self.gap(goal) })),
            }
        }
        let justified = justified_goals.len() as u128;
        let missing = missing.saturating_sub(justified);
        let percent = 100.0 * covered as f64 / (covered as f64 + missing as f64);
        Figure {
            goals: covered.saturating_add(missing),
            covered,
            missing,
            impossible,
            justified,
            percent: match (covered, missing) {
                (0, 0) => None,
                (_, 0) => Some(100.0),
                _ => Some(percent.min(100f64.next_down())),
            },
            exact: !tally.inexact,
            gaps,
            impossible_goals: tally.impossible_goals.iter().take(listed).map(|goal| self.gap(goal)).collect(),
            justified_goals,
        }
    }

    /// A path that two criteria ask for has one id.
    fn id(&self, goal: &Goal, ledger: &mut Ledger<'_>) -> String {
        let (parts, key) = match &self.program.probes[goal.probe.index()] {
            Probe::Mark(part, aim) => (vec![part], unmet(&part.name, *aim)),
            Probe::Network(points) => {
                let path = goal.route.iter().map(|&hop| self.waypoint(points, hop));
                let mut key = path.map(|it| {
                    format!("{} {} {}", it.name, it.pin.unwrap_or_default(), it.value.map_or("", truth))
                });
                (goal.route.iter().map(|hop| &points[hop.point].part).collect(), key.join(", "))
            }
        };
        ledger.shared_id(GAP, &parts.into_iter().map(|part| self.element(part)).collect_vec(), &key)
    }

    fn element(&self, part: &Part) -> ir::Element {
        ir::Element { span: part.span, ..self.program[part.element].clone() }
    }

    pub fn gap(&self, goal: &Goal) -> Gap {
        let (part, message, path) = match &self.program.probes[goal.probe.index()] {
            Probe::Mark(part, aim) => (part, unmet(&part.name, *aim), Vec::new()),
            Probe::Network(points) => {
                let path = goal.route.iter().map(|&hop| self.waypoint(points, hop)).collect_vec();
                (&points[goal.route.first().map_or(0, |hop| hop.point)].part, blocked(&path), path)
            }
        };
        let element = Element::new(&self.element(part), self.project, self.sources);
        Gap { id: None, justification: None, message, element, path }
    }

    fn waypoint(&self, points: &[Point], Hop { point, link, value }: Hop) -> Waypoint {
        let Point { part, links, .. } = &points[point];
        let pin = link.map(|link| links[link].pin.to_string()).filter(|pin| !pin.is_empty());
        Waypoint { name: part.name.to_string(), local_id: self.local_id(part), pin, value }
    }

    fn local_id(&self, part: &Part) -> Option<u64> {
        if let Locator::LocalId(id) = self.program[part.element].locator { Some(id.0) } else { None }
    }
}

fn truth(value: bool) -> &'static str {
    if value { "TRUE" } else { "FALSE" }
}

fn unmet(name: &str, aim: Aim) -> String {
    match aim {
        Aim::Runs => "this statement never runs".to_owned(),
        Aim::Decision(value) => format!("`{name}` is never {}", truth(value)),
        Aim::Chosen => format!("the case `{name}` is never chosen"),
        Aim::Unmatched => format!("`{name}` never misses all the cases"),
        Aim::Condition(value) => format!("`{name}` never decides by being {}", truth(value)),
        Aim::Active => format!("`{name}` is never active"),
        Aim::Fires => format!("`{name}` never fires"),
        Aim::Expires => format!("`{name}` never expires"),
        Aim::CutShort => format!("`{name}` is never cut short"),
        Aim::OutlastsInput => format!("the pulse of `{name}` never outlasts its input"),
    }
}

fn blocked(path: &[Waypoint]) -> String {
    let mut points = path.iter().map(ToString::to_string).collect_vec();
    if points.len() > 2 * POINTS_AT_EACH_END + 1 {
        points.splice(POINTS_AT_EACH_END..points.len() - POINTS_AT_EACH_END, ["...".to_owned()]);
    }
    let wire = path.iter().find_map(|point| Some(format!(" with {} {}", point.label(), truth(point.value?))));
    format!("{} never gets through{}", points.join(" -> "), wire.unwrap_or_default())
}

impl Waypoint {
    fn label(&self) -> String {
        self.local_id.map_or_else(|| self.name.clone(), |id| format!("{}#{id}", self.name))
    }
}

impl fmt::Display for Waypoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pin.iter().try_for_each(|pin| write!(f, "({pin}) "))?;
        f.write_str(&self.label())
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, in {}", self.message, self.element.pou)?;
        self.element.body.iter().try_for_each(|body| write!(f, ".{body}"))?;
        self.element.line.iter().try_for_each(|line| write!(f, ", line {line}"))?;
        self.element
            .local_id
            .filter(|_| self.path.is_empty())
            .iter()
            .try_for_each(|id| write!(f, " at localId {id}"))?;
        write!(f, " ({})", self.element.place)?;
        self.id.iter().try_for_each(|id| write!(f, " [{id}]"))?;
        self.justification.iter().try_for_each(|reason| write!(f, ": {reason}"))
    }
}

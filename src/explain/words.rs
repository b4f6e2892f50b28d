//! Puts a chain of causes in plain words: a phrase for each link, and one sentence for the whole.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::chain::Link;
use super::{Act, Chain, Role, Story};
use crate::iec::{MILLISECOND, SECOND, Value};

/// How many grounds a sentence names, and how many each of its clauses within those.
const GROUNDS: [usize; 3] = [3, 2, 1];
const FROM_THE_START: &str = " from the start";

/// What a sentence would rather name comes later.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Constant,
    Initial,
    /// It changed in this scan.
    Change(u64),
    /// A timer that is running, or has just run out.
    Timer,
}

fn duration(nanoseconds: i64) -> String {
    match nanoseconds {
        _ if nanoseconds >= 120 * SECOND && nanoseconds % (60 * SECOND) == 0 => {
            format!("{} min", nanoseconds / (60 * SECOND))
        }
        1..SECOND => format!("{} ms", nanoseconds as f64 / MILLISECOND as f64),
        _ => format!("{} s", nanoseconds as f64 / SECOND as f64),
    }
}

impl Story<'_> {
    fn name(&self, link: &Link) -> &str {
        &self.explainer.things[link.action.thing].name
    }

    pub fn value(&self, link: &Link) -> String {
        self.explainer.spell(link.action.thing, link.value, self.tables)
    }

    /// `Speed fell to 0 in scan 22`.
    fn change(&self, link: &Link) -> String {
        let decode = |held| self.explainer.decode(link.action.thing, held, self.tables);
        let is_named = matches!(self.explainer.things[link.action.thing].ty, crate::iec::Scalar::Enum(_));
        let verb = match (link.before.map(decode), decode(link.value)) {
            (Some(before), now @ (Value::Int(_) | Value::Real(_) | Value::Time(_)))
                if !is_named && before > now =>
            {
                "fell to"
            }
            (Some(before), now @ (Value::Int(_) | Value::Real(_) | Value::Time(_)))
                if !is_named && before < now =>
            {
                "rose to"
            }
            _ => "became",
        };
        format!("{} {verb} {} in scan {}", self.name(link), self.value(link), link.since)
    }

    /// For the `ET` of a timer.
    fn timing(&self, link: &Link) -> Option<String> {
        let [elapsed, preset] = self.explainer.things[link.action.thing].timer?;
        let name = self.name(link).rsplit_once('.')?.0;
        let preset = self
            .level(preset, link.event.scan)
            .filter(|_| elapsed == link.action.thing && link.action.act == Act::Write)?;
        Some(match link.value {
            0 if link.since < link.event.scan && link.causes.len() < 2 => return None,
            run if run < preset => format!("timer {name} has run {} of {}", duration(run), duration(preset)),
            _ => format!("timer {name} ran out its {} in scan {}", duration(preset), link.since),
        })
    }

    /// One link, without its causes.
    pub fn phrase(&self, link: &Link) -> String {
        let (name, value) = (self.name(link), self.value(link));
        let slope = self.trace.stretch(link.event).filter(|it| it.slope != 0 && it.first < link.event.scan);
        match (link.action.act, self.explainer.things[link.action.thing].role) {
            (Act::Error, _) => self.trace.error.map_or(String::new(), |(_, fault)| fault.to_string()),
            (_, Role::Constant)
                if name.starts_with(|it: char| it.is_alphabetic())
                    && !name.contains('#')
                    && !name.eq_ignore_ascii_case(&value) =>
            {
                format!("{name} is the constant {value}")
            }
            (_, Role::Constant) => format!("the constant {name}"),
            (Act::Initial, _) => format!("{name} starts as {value}"),
            (Act::Input, _) if link.since > 0 => format!("input {}", self.change(link)),
            (Act::Input, _) => format!("input {name} is {value}"),
            (Act::Keep, _) => format!("{name} stays {value}, since a write of it does not run"),
            _ if let Some(timing) = self.timing(link) => timing,
            _ if let Some(ramp) = slope => {
                format!("{name} is {value}, and has changed evenly since scan {}", ramp.first)
            }
            _ if link.since > 0 && link.since < link.event.scan => {
                format!("{name} is {value} since scan {}", link.since)
            }
            _ => format!("{name} is {value}"),
        }
    }

    pub fn sentence(&self, chain: &Chain) -> String {
        let Some(root) = chain.links.first() else { return String::new() };
        let (name, value, scan) = (self.name(root), self.value(root), root.event.scan);
        let opening = match root.action.act {
            Act::Error => format!("Scan {scan} ends in a run-time error ({})", self.phrase(root)),
            _ => format!("{name} is {value} in scan {scan}"),
        };
        let grounds = match root.action.act {
            Act::Input => "the test sets it".to_owned(),
            Act::Initial => "that is its initial value".to_owned(),
            _ if self.timing(root).is_some() => self.ground(chain, 0, 0),
            _ => self.grounds(chain, 0, &root.causes, 0),
        };
        match (grounds.is_empty(), root.action.act) {
            (true, Act::Error) => format!("{opening}."),
            (true, _) => format!("{opening} because the program writes that constant."),
            (false, _) => format!("{opening} because {grounds}."),
        }
    }

    /// Whether a sentence stops at this link, which is a cause of something in scan `scan`.
    fn weight(&self, link: &Link, scan: u64) -> Option<Weight> {
        match (link.action.act, self.explainer.things[link.action.thing].role) {
            (_, Role::Constant) => Some(Weight::Constant),
            (Act::Initial, _) => Some(Weight::Initial),
            (Act::Input, _) => Some(Weight::Change(link.since)),
            _ if self.timing(link).is_some() => Some(match link.since {
                since if since == link.event.scan => Weight::Timer,
                since => Weight::Change(since),
            }),
            (Act::Write, Role::Variable)
                if link.event.scan < scan && link.since > 0 && link.since == link.event.scan =>
            {
                Some(Weight::Change(link.since))
            }
            _ => None,
        }
    }

    /// The weightiest of the inputs, timers and memories behind some causes of the link `effect`.
    fn grounds(&self, chain: &Chain, effect: usize, causes: &[usize], depth: usize) -> String {
        let Some(&most) = GROUNDS.get(depth) else { return String::new() };
        let scan = chain.links[effect].event.scan;
        let mut pending = causes.iter().rev().map(|&cause| (cause, scan)).collect_vec();
        let (mut seen, mut found) = (FxHashSet::from_iter([effect]), Vec::new());
        while let Some((at, scan)) = pending.pop() {
            let link = &chain.links[at];
            match self.weight(link, scan) {
                _ if !seen.insert(at) => {}
                Some(weight) => found.push((weight, at)),
                None => pending.extend(link.causes.iter().rev().map(|&cause| (cause, link.event.scan))),
            }
        }
        found.sort_by_key(|&(weight, _)| Reverse(weight));
        let least = found.first().map_or(Weight::Constant, |&(weight, _)| weight.min(Weight::Change(0)));
        // A clause says what set something off, so what was so from the start is no news in it.
        let least = if depth > 0 && found.first().is_some_and(|it| it.0 > Weight::Change(0)) {
            Weight::Change(1)
        } else {
            least
        };
        let found = found.iter().filter(|&&(weight, _)| weight >= least).map(|&(_, at)| at);
        let found = found.unique_by(|&at| chain.links[at].action.thing).collect_vec();
        // Only the first clause goes on to say what lies behind it.
        let clause = |(position, &at): (usize, &usize)| {
            self.ground(
                chain,
                at,
                if position == 0 && (depth == 0 || found.len() == 1) { depth } else { GROUNDS.len() },
            )
        };
        let mut clauses = found.iter().take(most).enumerate().map(clause).collect_vec();
        // Once is enough for a run of plain clauses.
        for at in 1..clauses.len() {
            if clauses[at - 1..=at].iter().all(|it| it.ends_with(FROM_THE_START) && !it.contains(", ")) {
                clauses[at - 1] = clauses[at - 1].trim_end_matches(FROM_THE_START).to_owned();
            }
        }
        let others = if found.len() > most && depth == 0 { ", among other causes" } else { "" };
        match clauses.as_slice() {
            [first, rest @ ..] if first.contains(", ") && !rest.is_empty() => {
                format!("{first}; and because {}{others}", rest.join(" and "))
            }
            [rest @ .., last] if !rest.is_empty() => format!("{} and {last}{others}", rest.join(", ")),
            _ => clauses.concat(),
        }
    }

    fn ground(&self, chain: &Chain, at: usize, depth: usize) -> String {
        let (link, now) = (&chain.links[at], chain.links[0].event.scan);
        let (name, value) = (self.name(link), self.value(link));
        let followed_by =
            |clause: String, word: &str, causes: &[usize]| match self.grounds(chain, at, causes, depth + 1) {
                grounds if grounds.is_empty() => clause,
                grounds => format!("{clause}, {word} {grounds}"),
            };
        let has_lasted = || self.since(link.action.thing, link.value, now + 1).0 == 0;
        match link.action.act {
            _ if self.explainer.things[link.action.thing].role == Role::Constant => {
                self.phrase(link).replace(
                    "the constant",
                    if link.action.act == Act::Initial { "the constant" } else { "of the constant" },
                )
            }
            Act::Initial => self.phrase(link),
            Act::Input if link.since > 0 => self.change(link),
            Act::Input if now == 0 => format!("{name} is {value}"),
            Act::Input if has_lasted() => format!("{name} has been {value}{FROM_THE_START}"),
            Act::Input => format!("{name} was {value}{FROM_THE_START}"),
            _ if let Some(timing) = self.timing(link) => {
                let start =
                    link.causes.iter().copied().min_set_by_key(|&cause| chain.links[cause].event.scan);
                followed_by(timing, "since", &start)
            }
            _ => followed_by(self.change(link), "when", &link.causes),
        }
    }
}

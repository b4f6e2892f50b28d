//! `--fail-under`: the least share that each figure must reach.
//!
//! Invariant: a figure that was asked for and could not be measured never passes.

use itertools::Itertools;

use super::{structure, words};
use crate::coverage::Criterion;
use crate::report::structure::Structure;

const T_WAY: &str = "t-way";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Scope {
    /// Every figure that has no threshold of its own.
    All,
    TWay,
    Structural(Criterion),
}

#[derive(Clone, Copy, Debug)]
pub struct Threshold {
    scope: Scope,
    percent: f64,
}

impl std::str::FromStr for Threshold {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (scope, percent) = match text.split_once('=') {
            None => (Scope::All, text),
            Some((name, percent)) if name.eq_ignore_ascii_case(T_WAY) => (Scope::TWay, percent),
            Some((name, percent)) => {
                let criterion = Criterion::ALL.into_iter().find(|it| name.eq_ignore_ascii_case(it.name()));
                let names = || Criterion::ALL.map(Criterion::name).join(", ");
                let criterion = criterion.ok_or_else(|| format!("the figures are {T_WAY}, {}", names()))?;
                (Scope::Structural(criterion), percent)
            }
        };
        Ok(Self { scope, percent: parse_percent(percent)? })
    }
}

pub fn parse_percent(text: &str) -> Result<f64, String> {
    let percent = text.trim_end_matches('%').parse().ok().filter(|it| (0.0..=100.0).contains(it));
    percent.ok_or_else(|| "expected a percentage from 0 to 100".to_owned())
}

pub struct Thresholds<'a>(pub &'a [Threshold]);

impl Thresholds<'_> {
    pub fn t_way(&self) -> Option<f64> {
        self.least(Scope::TWay)
    }

    /// For a POU with no inputs.
    pub fn finding_without_tuples(&self) -> Option<String> {
        let unmeasured = "Failed: t-way coverage cannot be measured, since there are no inputs\n";
        self.own(Scope::TWay).filter(|&least| least > 0.0).map(|_| unmeasured.to_owned())
    }

    /// The first structural figure that is asked for by name.
    pub fn named_criterion(&self) -> Option<Criterion> {
        Criterion::ALL.into_iter().find(|&criterion| self.own(Scope::Structural(criterion)).is_some())
    }

    /// What falls short in a program's structure, in words. It is `None` if it could not be measured.
    pub fn findings(&self, structure: Option<&Structure>) -> Vec<String> {
        let asked =
            Criterion::ALL.into_iter().filter_map(|it| Some((it, self.least(Scope::Structural(it))?)));
        let asked = asked.filter(|&(_, least)| least > 0.0).collect_vec();
        let Some(structure) = structure else {
            let unmeasured = "Failed: structural coverage could not be measured; \
                              `--fail-under t-way=PERCENT` judges the tuples alone";
            return asked.first().map(|_| unmeasured.to_owned()).into_iter().collect();
        };
        let low = |(criterion, least): (Criterion, f64)| {
            let figure = &structure[criterion];
            if figure.goals + figure.justified == 0 && self.own(Scope::Structural(criterion)).is_some() {
                let label = structure::label(criterion);
                return Some(format!(
                    "Failed: coverage of {label} cannot be measured, since no scan has such a goal"
                ));
            }
            let percent = words::percent(structure[criterion].percent.filter(|&it| it < least)? / 100.0);
            Some(format!(
                "Failed: coverage of {} is {percent}, which is under {least}%",
                structure::label(criterion)
            ))
        };
        asked.into_iter().filter_map(low).collect()
    }

    fn own(&self, scope: Scope) -> Option<f64> {
        self.0.iter().filter(|it| it.scope == scope).map(|it| it.percent).reduce(f64::max)
    }

    fn least(&self, scope: Scope) -> Option<f64> {
        self.own(scope).or(self.own(Scope::All))
    }
}

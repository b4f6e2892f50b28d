//! The relations that the model states.

use itertools::Itertools;

use super::inputs::SecondRun;
use super::{Oracles, judged, replace};
use crate::budget::Stop;
use crate::check::Checked;
use crate::check::finding::{Finding, Judged, Kind, Verdict, Witness};
use crate::compile::{Request, compile, monitored};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::diff::pair::{Judge, Pair};
use crate::diff::search::{Effort, End, Search};
use crate::iec::Scalar;
use crate::ir::{Output, Program, Slot};
use crate::model::Relation;
use crate::smt::program::Test;
use crate::st;
use crate::syntax::{Argument, Excerpt, Expr, ExprKind, Ident, Section, Variable};

const OTHER: &str = "OTHER";

pub struct Stated<'a> {
    relation: &'a Relation,
    second: SecondRun<'a>,
    /// What `expect` reads of the second run. Both runs have these as further outputs.
    others: Vec<Expr>,
    pair: Pair,
    /// Each parts when a condition of the relation arises, and has the words for when none does.
    triggers: Vec<(Pair, String)>,
}

impl<'a> Stated<'a> {
    pub fn new(oracles: &Oracles<'a>, relation: &'a Relation) -> Result<Self, Vec<Diagnostic>> {
        let (bench, subject) = (oracles.bench, oracles.bench.subject);
        let second = SecondRun::new(bench, &oracles.outputs, relation)?;
        let (mut claim, mut others) = (relation.expect.as_ref().map(|it| it.claim.clone()), Vec::new());
        if let Some(claim) = &mut claim {
            take_others(claim, &mut others)?;
            if others.is_empty() {
                let error = Diagnostic::error(Code::BadRequirement, "this says nothing of the second run");
                return Err(error.at(claim.span).help("write `OTHER(x)` for the value of `x` there").into());
            }
        } else if oracles.outputs.is_empty() {
            let error = Diagnostic::error(
                Code::NothingChecked,
                "the program has no outputs for this relation to compare",
            );
            return Err(relation.name.site.mark(error.help("say what to compare with `expect`")).into());
        }
        let request =
            Request { watched: [&bench.request.watched[..], &others].concat(), ..bench.request.clone() };
        let first = subject.compile(&request)?;
        let mut changed =
            compile(&replace::apply(subject, relation)?, subject.pou, &request).map_err(|errors| {
                let explained =
                    |error| relation.name.site.explain(error, "in the second run of this relation");
                errors.into_iter().map(explained).collect_vec()
            })?;
        let further = changed.outputs.split_off(second.outputs.len());
        changed.outputs =
            second.outputs.iter().map(|&at| changed.outputs[at].clone()).chain(further).collect();
        let (judge, conditions) = match &claim {
            Some(claim) => judging(oracles, &second, claim, &changed.outputs[second.outputs.len()..])?,
            None => (oracles.same_outputs(), Vec::new()),
        };
        let sides = if second.has_other_inputs() { 0..2 } else { 0..1 };
        let assumed =
            oracles.guard.iter().cartesian_product(sides).map(|(guard, side)| second.wired(side, guard));
        let guards = assumed.chain([second.guard()]).collect_vec();
        let runs = [second.wired(0, &first), second.wired(1, &changed)];
        let pair = |judge: &Judge| Pair::new(runs.clone(), guards.clone(), judge, subject.cycle);
        let completes = Judge::Expect(with_output(runs[0].clone(), Slot::FALSE));
        let completes =
            (pair(&completes), "no test was found whose second run keeps to the model".to_owned());
        let trigger = |(judge, text): (Judge, String)| {
            let text = others.iter().enumerate().rev().fold(text, |text, (number, other)| {
                text.replace(&stand_in(number), &format!("{OTHER}({other})"))
            });
            (pair(&judge), format!("no test was found in which its condition `{text}` arises"))
        };
        let triggers = [completes].into_iter().chain(conditions.into_iter().map(trigger)).collect();
        Ok(Self { relation, second, pair: pair(&judge), triggers, others })
    }

    /// Its end is listed with those of the properties.
    pub fn check(&self, oracles: &Oracles<'_>, checked: &mut Checked) {
        let (name, site) = (&self.relation.name.value, self.relation.name.site.0);
        let end = self.search(oracles, &self.pair).ok();
        let unmet = if matches!(end, Some(End::Parted(_))) { Ok(None) } else { self.unmet(oracles) };
        let (verdict, detail) = match (unmet, judged(name, end.as_slice())) {
            (Err(_), _) | (_, None) => (Verdict::NotChecked, "the work ended first".to_owned()),
            (Ok(Some(detail)), _) => {
                let message = format!("the relation `{name}` is empty: {detail}");
                checked.findings.push(Finding {
                    site,
                    ..Finding::new(Kind::EmptyProperty, Severity::Warning, name, message)
                });
                (Verdict::Empty, detail.to_owned())
            }
            (Ok(None), Some(judged)) => (judged.verdict, judged.detail),
        };
        checked.properties.push(Judged { name: name.clone(), site, verdict, detail });
        if let Some(End::Parted(test)) = &end {
            checked.findings.push(Finding { site, ..self.finding(oracles, test) });
        }
    }

    fn search(&self, oracles: &Oracles<'_>, pair: &Pair) -> Result<End, Stop> {
        let search = Search {
            allowed: &self.second.allowed(oracles.allowed),
            complete: &|test| self.second.complete(test),
            valid_steps: &|test| self.second.valid_steps(test),
            effort: Effort::USUAL,
            ..Search::new(pair, oracles.bench, oracles.budget)
        };
        search.run(&[], oracles.seed)
    }

    /// Why nothing puts it to the test.
    fn unmet(&self, oracles: &Oracles<'_>) -> Result<Option<&str>, Stop> {
        for (pair, words) in &self.triggers {
            if !matches!(self.search(oracles, pair)?, End::Parted(_)) {
                return Ok(Some(words));
            }
        }
        Ok(None)
    }

    fn finding(&self, oracles: &Oracles<'_>, test: &Test) -> Finding {
        let ([first, second], ports) = (self.second.tests(test), &oracles.outputs);
        let (mut parted, ending) = (oracles.parted(&self.pair, test), self.pair.ending(test));
        let spelt =
            |at: usize, side: usize| self.pair.sides[side].outputs[at].ty.format(&ending.outputs[at][side]);
        let values = |at: usize, own: &str, other: &str| {
            let other = if other == own { String::new() } else { format!("`{other}` is ") };
            format!("`{own}` is {} in the first run, and {other}{} in the second", spelt(at, 0), spelt(at, 1))
        };
        if ending.failure.is_none() {
            let names = self.others.iter().map(ToString::to_string).collect_vec();
            let read = names.iter().enumerate().map(|(at, name)| values(ports.len() + at, name, name));
            let compared = parted.outputs.iter().filter(|_| names.is_empty()).take(super::OUTPUTS_NAMED);
            let compared =
                compared.map(|&at| values(at, &ports[at].path, &ports[self.second.outputs[at]].path));
            parted.effect = read.chain(compared).join("; ");
            let is_read =
                |path: &str| names.is_empty() || names.iter().any(|name| name.eq_ignore_ascii_case(path));
            parted.witness.expected.retain(|(path, _)| is_read(path));
        }
        let last_cells = first
            .last()
            .zip(second.last())
            .map(|(own, other)| itertools::izip!(&oracles.bench.inputs, &own.cells, &other.cells));
        let changed = last_cells.into_iter().flatten().filter(|(_, own, other)| own != other);
        let changed = changed.filter_map(|(port, _, cell)| {
            Some(format!("{} = {}", port.path, port.ty.format(cell.as_ref()?)))
        });
        let changed = Some(changed.format(", ").to_string()).filter(|it| !it.is_empty());
        let changed = changed.map_or(String::new(), |inputs| format!(", which ends with {inputs}"));
        let name = &self.relation.name.value;
        let message = format!("the relation `{name}` is broken: {}{changed}", parted.effect);
        let key = format!(
            "{name}: {}",
            self.relation.expect.as_ref().map_or(String::new(), |it| it.claim.to_string())
        );
        Finding {
            second_run: (first != second).then(|| Witness { test: second, expected: Vec::new() }),
            witness: Some(Witness { test: first, expected: parted.witness.expected }),
            ..Finding::new(Kind::BrokenRelation, Severity::Error, key, message)
        }
    }
}

/// No IEC name starts like this.
fn stand_in(number: usize) -> String {
    format!("__other{number}")
}

/// Puts a variable in the place of each `OTHER(x)`, and adds `x` to `others`.
fn take_others(expr: &mut Expr, others: &mut Vec<Expr>) -> Result<(), Diagnostic> {
    let parts: Vec<&mut Expr> = match &mut expr.kind {
        ExprKind::Call(call) if call.callee.kind == ExprKind::Name(OTHER.into()) => {
            let [Argument::Positional(inner)] = &call.arguments[..] else {
                return Err(Diagnostic::error(Code::BadCall, "`OTHER` takes one value")
                    .at(expr.span)
                    .help("write `OTHER(x)`"));
            };
            let known = others.iter().position(|other| other.to_string() == inner.to_string());
            others.extend(known.is_none().then(|| inner.clone()));
            expr.kind = ExprKind::Name(stand_in(known.unwrap_or(others.len() - 1)).into());
            return Ok(());
        }
        ExprKind::Call(call) => (call.arguments.iter_mut())
            .map(
                |(Argument::Positional(value)
                 | Argument::Input { value, .. }
                 | Argument::Output { target: value, .. })| value,
            )
            .collect(),
        ExprKind::Member(inner, _)
        | ExprKind::Part { of: inner, .. }
        | ExprKind::Deref(inner)
        | ExprKind::Unary(_, inner) => vec![inner],
        ExprKind::Index(of, indices) => indices.iter_mut().chain([&mut **of]).collect(),
        ExprKind::Binary(_, left, right) | ExprKind::Assign(left, right) => vec![left, right],
        ExprKind::Literal(_) | ExprKind::Name(_) | ExprKind::EnumValue { .. } | ExprKind::Address(_) => {
            Vec::new()
        }
    };
    parts.into_iter().try_for_each(|part| take_others(part, others))
}

fn with_output(program: Program, value: Slot) -> Program {
    Program { outputs: vec![Output { ty: Scalar::BOOL, value }], ..program }
}

/// A judge of the claim, and for each of its conditions one that expects it never to arise.
type Judges = (Judge, Vec<(Judge, String)>);

/// Each is the first run, with an input for each of `others`.
fn judging(
    oracles: &Oracles<'_>,
    second: &SecondRun<'_>,
    claim: &Expr,
    others: &[Output],
) -> Result<Judges, Vec<Diagnostic>> {
    let (bench, subject) = (oracles.bench, oracles.bench.subject);
    let (mut project, span) = (subject.project.clone(), subject.project[subject.pou].name.span);
    let mut request = Request { watched: Vec::new(), ..bench.request.clone() };
    for (number, Output { ty, .. }) in others.iter().enumerate() {
        let ty = if let Scalar::Subrange { base, .. } = ty { base.to_string() } else { ty.to_string() };
        let (name, ty) = (
            Ident::new(stand_in(number), span),
            st::parse_type(&Excerpt::new(span.file, span.start as usize, &ty))?,
        );
        request.driven.push(Expr { kind: ExprKind::Name(name.name.clone()), span });
        project.declare(subject.pou, Variable::new(name, Section::Input, ty));
    }
    let (program, monitors) = monitored(&project, subject.pou, &request, &[], &[claim])?;
    let judge = |truth: Slot, wanted: bool| {
        let mut linker = second.linker();
        let mut inputs = linker.inputs()[..bench.inputs.len()].to_vec();
        inputs.extend(others.iter().map(|other| linker.add_input(&other.ty)));
        let truth = linker.embed(&with_output(program.clone(), truth), &inputs)[0].value;
        let is_well = if wanted { truth } else { linker.not(truth) };
        Judge::Expect(linker.admitting(vec![is_well]))
    };
    let monitor = &monitors.properties[0];
    let conditions = monitor.conditions.iter().map(|(arises, text)| (judge(*arises, false), text.clone()));
    Ok((judge(monitor.holds, true), conditions.collect()))
}

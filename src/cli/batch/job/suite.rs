//! The usual job: a POU's model, its suite, the verdicts and coverage of that, and its page.
//!
//! Invariant: the suite is handed over before any later step, which may yet fail or hang.

use itertools::Itertools;

use super::{Job, Step, choice, refuse_broken_text, write_draft};
use crate::batch::summary::percent;
use crate::budget::Stop;
use crate::cli::coverage::DEFAULT_GAPS;
use crate::cli::goal::Goal;
use crate::cli::input::{Input, Program};
use crate::cli::session::Session;
use crate::cli::words::{count, number};
use crate::cli::{check, coverage, generate, structure};
use crate::coverage::Criterion;
use crate::diagnostic::{Code, Diagnostic};
use crate::harness::{Verdict, scope};
use crate::report::batch::{Covered, Message, State};
use crate::report::check::{Check, Examined, Finding};
use crate::report::coverage::Coverage;
use crate::report::page::{Effort, Page};
use crate::report::run::Judge;
use crate::report::{Document, Status, requirements};
use crate::suite::{Role, Suite};
use crate::{derive, model, run};

const FINDINGS_IN_A_ROW: usize = 20;

impl Job<'_> {
    pub fn test(&mut self, mut input: Input) -> Step {
        let model = model::to_toml(&input.loaded.model, Some(&input.space));
        self.draft(".toml", |out| out.write_all(model.as_bytes()))?;
        let given = match &self.order.task.suite {
            Some(name) => {
                input.read_suite(name.as_ref(), &self.child.limits, &self.budget, &mut self.session)?
            }
            None => Suite::default(),
        };
        let program = input.program()?;
        let must_run = self.child.options.check
            || given.columns().iter().any(|column| column.role == Role::Expect)
            || !program.subject.settings.requirements.properties.is_empty();
        let blockers = program.subject.blockers();
        let is_runnable = blockers.is_empty();
        self.order.row.shared_globals = scope::read_back(&program.subject).names;
        self.order.row.never_called = scope::never_called(&program.subject);
        let (mut suite, stop) = self.generate(&input, given, is_runnable)?;
        stop.map_or(Ok(()), Err)?;

        let judged = match blockers.first() {
            Some(_) if must_run => Err(blockers.into()),
            Some(blocker) => {
                self.mark(State::NotRunnable, blocker);
                refuse_broken_text(&blockers)
            }
            None => self.judge(program, &mut suite),
        };
        self.settle(judged);
        let coverage = self.measure(&input, &suite);
        let coverage = self.settle(coverage);
        let checked = (self.child.options.check && is_runnable).then(|| self.check());
        let checked = checked.and_then(|checked| self.settle(checked));
        self.page(&input, &suite, coverage.as_ref(), checked.as_ref())
    }

    fn generate(&mut self, input: &Input, given: Suite, is_runnable: bool) -> Step<(Suite, Option<Stop>)> {
        let (options, goal) = (self.cover_options()?, choice(&self.child.options.goal)?);
        let (limits, budget, session) = (&self.child.limits, &self.budget, &mut self.session);
        let (suite, report) = match goal {
            Goal::Coverage | Goal::Mutants if is_runnable => {
                generate::directed(goal, input, &given, options, limits, budget, session)?
            }
            _ => {
                generate::t_way(input, given, options, !self.child.options.one_row, limits, budget, session)?
            }
        };
        self.draft(".csv", |out| suite.write(out))?;
        (self.order.row.strength, self.order.row.rows) = (Some(report.space.strength), Some(report.rows));
        let stop = report.stopped;
        self.generation = Some(report);
        self.hand_over(false);
        Ok((suite, stop))
    }

    /// What was recorded just now cannot differ. A given value can, and any test can break a property or end in an error.
    fn judge(&mut self, program: &Program, suite: &mut Suite) -> Step {
        let job = run::Job::maybe_without_cells(&program.subject, suite, None, &mut Vec::new())?;
        let (outcomes, stop) = job.simulate(&self.budget);
        let (tests, totals, cut_short) =
            Judge { job: &job, suite, sources: &self.session.sources }.all(&outcomes, &self.budget);
        let stated = &program.subject.settings.requirements;
        self.session.diagnostics.extend(requirements::broken_assumptions(stated, &tests));
        let failed = totals.failed + totals.errors;
        (self.order.row.tests, self.order.row.failed_tests) = (Some(totals.tests), Some(failed));
        if let Some(test) = tests.iter().find(|test| matches!(test.verdict, Verdict::Failed | Verdict::Error))
        {
            let reasons = (test.failures.iter().map(ToString::to_string))
                .chain(test.broken_properties.iter().map(ToString::to_string))
                .chain(test.error.iter().map(ToString::to_string));
            let (failed, all) = (number(failed), count(totals.tests, "test"));
            let message =
                format!("{failed} of {all} failed, first `{}`: {}", test.id, reasons.take(1).format(""));
            let error = Diagnostic::error(Code::FailedTest, message).help("its page shows each failure");
            self.mark(State::Finding, &error);
        } else if totals.unchecked == totals.tests {
            let note = Diagnostic::note(Code::NothingChecked, "it has no output that a test could check");
            self.mark(State::NotRunnable, &note.at(program.name.span));
        }
        stop.or(cut_short).map_or(Ok(()), |stop| Err(stop.into()))
    }

    fn measure(&mut self, input: &Input, suite: &Suite) -> Step<Coverage> {
        // Making the suite has drawn the same warnings.
        let mut session = Session::silent();
        session.sources = self.session.sources.clone();
        let (program, limits, budget) = (input.program()?, &self.child.limits, &self.budget);
        let rows = coverage::rows(input, suite, &mut session)?;
        let measurement = coverage::measure(input, &rows, DEFAULT_GAPS, limits, budget, &mut session)?;
        let structure = structure::measure(program, suite, DEFAULT_GAPS, budget, &mut session)?;
        let figures = structure.iter().flat_map(|structure| {
            Criterion::ALL
                .into_iter()
                .filter_map(|criterion| Some((criterion.name(), structure[criterion].percent?)))
        });
        let figures = [("t-way", measurement.t_way.percent)].into_iter().chain(figures);
        // A longer fraction might not be read back from the record as it was written.
        let covered = |(name, exact): (&str, f64)| Covered { name: name.to_owned(), percent: percent(exact) };
        self.order.row.coverage = figures.map(covered).collect();
        let suite = format!("{}.csv", self.order.task.path);
        let report = Coverage { measurement, suite, cycle: Some(program.cycle), structure, stopped: None };
        self.draft_json(
            ".coverage.json",
            &Document::new(Status::Ok, &session.diagnostics, &session.sources, Some(&report)),
        )?;
        Ok(report)
    }

    /// As `check` loads it, with the inputs that a suite leaves out.
    fn load_whole(&mut self) -> Step<Input> {
        // The same files are read in the same order, so spans hold in either session. The warnings are known.
        let session = std::mem::replace(&mut self.session, Session::silent());
        let input = self.read(derive::whole).and_then(|loaded| {
            Ok(loaded.resolve(None, &self.child.limits, &self.budget, &mut self.session)?)
        });
        self.session = session;
        input
    }

    pub fn check(&mut self) -> Step<Check> {
        self.hand_over(false);
        let input = self.load_whole()?;
        let Examined { mut report, witnesses, warnings } =
            check::examine(&input, false, self.child.options.seed, &self.budget, &self.session.sources)?;
        if !witnesses.is_empty() {
            self.draft(".check.csv", |out| witnesses.write(out))?;
            report.output = Some(format!("{}.check.csv", self.order.task.path));
        }
        let findings = report.totals.errors + report.totals.warnings;
        self.order.row.findings = Some(findings);
        let message = |finding: &Finding| {
            let error = Diagnostic::error(Code::Finding, &finding.message);
            let (code, place) = (finding.kind.to_string(), Some(finding.place.clone()));
            Message { code, place, ..Message::placeless(&error) }
        };
        let shown = report.findings.iter().filter(|finding| finding.is_shown(false));
        self.order.row.first_findings = shown.take(FINDINGS_IN_A_ROW).map(message).collect();
        if let Some(mut first) = self.order.row.first_findings.first().cloned() {
            if findings > 1 {
                first.text += &format!(" (and {})", count(findings - 1, "more finding"));
            }
            first.help = Some("its page and its `.check.json` list them all".to_owned());
            self.order.row.mark(State::Finding, first);
        }
        report.stopped.into_iter().for_each(|stop| self.stop(stop));
        let status =
            report.stopped.map_or(if findings > 0 { Status::Finding } else { Status::Ok }, Status::from);
        self.draft_json(
            ".check.json",
            &Document::new(status, &warnings, &self.session.sources, Some(&report)),
        )?;
        self.session.diagnostics.extend(warnings);
        Ok(report)
    }

    fn page(
        &mut self,
        input: &Input,
        suite: &Suite,
        coverage: Option<&Coverage>,
        check: Option<&Check>,
    ) -> Step {
        let (program, Session { sources, diagnostics, .. }) = (input.program()?, &self.session);
        let page = Page {
            program: Some((&program.subject, program.cycle)),
            model: Some((&input.loaded.model, &input.space)),
            suite: Some(suite),
            t_way: coverage.map(|coverage| &coverage.measurement.t_way),
            generation: self.generation.as_ref(),
            check,
            effort: Effort::Brief,
            ..Page::new("batch", self.flags(), sources, diagnostics)
        };
        write_draft(&self.order, ".html", |out| page.write(out, &self.budget))?;
        self.drafts.push(".html".to_owned());
        // The page has then left something out.
        Ok(self.budget.check()?)
    }

    /// Those that bear on the suite, and none that names this machine.
    fn flags(&self) -> Vec<String> {
        let options = &self.child.options;
        let flags = [
            Some("batch".to_owned()),
            options.strengths.first().map(|strength| format!("-t {strength}")),
            options.algorithms.first().map(|algorithm| format!("--algorithm {algorithm}")),
            Some(format!("--goal {} --seed {}", options.goal, options.seed)),
            options.shrink_ms.map(|time| format!("--shrink {time}ms")),
        ];
        let switches =
            [("--order", options.order), ("--one-row", options.one_row), ("--check", options.check)];
        let switches = switches.into_iter().filter(|switch| switch.1).map(|switch| switch.0.to_owned());
        let flags = flags.into_iter().flatten().chain(switches).join(" ");
        flags.split(' ').map(str::to_owned).collect()
    }
}

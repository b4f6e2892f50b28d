//! Tests as Structured Text that calls the POU once a scan: a plain harness, or TcUnit suites.
//!
//! Invariant: each test starts cold. It has an instance of its own, or else a file of its own.

use itertools::Itertools;

use super::access::Access;
use super::{File, Format};
use crate::diagnostic::Diagnostic;
use crate::iec::{Class, Elementary, MILLISECOND, Scalar, Value, format_duration, format_real};
use crate::rig::Setup;
use crate::rig::schedule::{Check, Run, Step};

/// TcUnit's default limits.
const TESTS_PER_SUITE: usize = 100;
const ASSERTS_PER_SUITE: usize = 1_000;
const SUITES: usize = 1_000;
const MESSAGE_LENGTH: usize = 254;

/// A run with its name.
type Named<'a> = (String, &'a Run);

struct Writer<'a> {
    format: Format,
    setup: &'a Setup<'a>,
    access: Access<'a>,
    stems: Vec<String>,
}

pub(super) fn files(format: Format, setup: &Setup, runs: Vec<Named>) -> Result<Vec<File>, Diagnostic> {
    let writer = Writer { format, setup, access: Access::new(format, setup)?, stems: setup.stems() };
    let is_together = writer.access.is_self_contained();
    let file = |runs: &[Named]| {
        let stem = if is_together { setup.pou_name() } else { runs[0].0.clone() };
        let (pou, cycle) = (setup.pou_name(), format_duration(setup.cycle));
        let mut lines =
            vec![format!("(* Tests of {pou}. Run Run_{stem} from a cold start, in a task of {cycle}. *)")];
        lines.extend(if format == Format::St {
            writer.plain(&stem, runs)
        } else {
            writer.tcunit(&stem, runs)
        }?);
        let tests = runs.iter().flat_map(|(_, run)| run.tests()).collect();
        Ok(File { name: format!("Run_{stem}.st"), tests, bytes: (lines.join("\n") + "\n").into_bytes() })
    };
    runs.chunks(if is_together { runs.len().max(1) } else { 1 }).map(file).collect()
}

/// Nothing if `inner` is empty.
fn block(open: impl Into<String>, inner: impl IntoIterator<Item = String>, close: &str) -> Vec<String> {
    let inner = inner.into_iter().map(|line| format!("    {line}")).collect_vec();
    let close = (!close.is_empty()).then(|| close.to_owned());
    if inner.is_empty() { inner } else { [open.into()].into_iter().chain(inner).chain(close).collect() }
}

impl Writer<'_> {
    /// A block for each test, and a program that runs one after the other.
    fn plain(&self, stem: &str, runs: &[Named]) -> Result<Vec<String>, Diagnostic> {
        let [done, failures, first, scan] =
            ["done", "failures", "first_failure", "scan"].map(|it| self.access.own(it));
        let results = [format!("{failures} : UDINT;"), format!("{first} : STRING[{MESSAGE_LENGTH}];")];
        let mut lines = Vec::new();
        for (name, run) in runs {
            lines.push(format!("\nFUNCTION_BLOCK Test_{name}"));
            lines.extend(block("VAR_IN_OUT", results.clone(), "END_VAR"));
            lines.extend(block("VAR_OUTPUT", [format!("{done} : BOOL;")], "END_VAR"));
            lines.extend(block("VAR_EXTERNAL", self.access.externals.clone(), "END_VAR"));
            lines.extend(block("VAR", self.declarations(), "END_VAR"));
            lines.extend(self.scan(run)?);
            lines.extend([format!("{done} := {scan} = {};", run.scans()), "END_FUNCTION_BLOCK".to_owned()]);
        }
        let outputs = [format!("{done} : BOOL;"), "passed : BOOL;".to_owned()].into_iter().chain(results);
        let instances = (1..).zip(runs).map(|(number, (name, _))| format!("test{number} : Test_{name};"));
        let cases = (1..=runs.len()).flat_map(|number| {
            let call = format!("test{number}({failures} := {failures}, {first} := {first});");
            block(
                format!("{number}:"),
                [call, format!("IF test{number}.{done} THEN current := current + 1; END_IF;")],
                "",
            )
        });
        lines.push(format!("\nPROGRAM Run_{stem}"));
        lines.extend(block("VAR_OUTPUT", outputs, "END_VAR"));
        lines.extend(block(
            "VAR",
            ["current : UDINT := 1;".to_owned()].into_iter().chain(instances),
            "END_VAR",
        ));
        lines.extend(block("CASE current OF", cases, "END_CASE;"));
        lines.push(format!("{done} := current > {};", runs.len()));
        lines.extend([format!("passed := {done} AND {failures} = 0;"), "END_PROGRAM".to_owned()]);
        Ok(lines)
    }

    /// A method for each test, in as many suites as TcUnit's limits need.
    fn tcunit(&self, stem: &str, runs: &[Named]) -> Result<Vec<String>, Diagnostic> {
        let (mut lines, suites, scan) = (Vec::new(), self.suites(runs)?, self.access.own("scan"));
        for (number, suite) in (1..).zip(&suites) {
            lines.push(format!("\nFUNCTION_BLOCK Suite{number}_{stem} EXTENDS TcUnit.FB_TestSuite"));
            for (name, run) in *suite {
                let end = run.scans();
                let finish = format!("IF {scan} = {end} THEN TEST_FINISHED(); END_IF;");
                lines.push(format!("\nMETHOD Test_{name}"));
                lines.extend(block("VAR_INST", self.declarations(), "END_VAR"));
                lines.push(format!("TEST('{name}');"));
                lines.extend(block(
                    format!("IF {scan} < {end} THEN"),
                    self.scan(run)?.into_iter().chain([finish]),
                    "END_IF;",
                ));
                lines.push("END_METHOD".to_owned());
            }
            lines.push(String::new());
            lines.extend(suite.iter().map(|(name, _)| format!("Test_{name}();")));
            lines.push("END_FUNCTION_BLOCK".to_owned());
        }
        lines.push(format!("\nPROGRAM Run_{stem}"));
        lines.extend(block(
            "VAR",
            (1..=suites.len()).map(|it| format!("suite{it} : Suite{it}_{stem};")),
            "END_VAR",
        ));
        let start = if suites.len() > 1 { "TcUnit.RUN_IN_SEQUENCE();" } else { "TcUnit.RUN();" };
        lines.extend([start, "END_PROGRAM"].map(String::from));
        Ok(lines)
    }

    fn suites<'r>(&self, mut runs: &'r [Named<'r>]) -> Result<Vec<&'r [Named<'r>]>, Diagnostic> {
        let mut suites = Vec::new();
        while let Some((name, first)) = runs.first() {
            let totals = runs.iter().take(TESTS_PER_SUITE).scan(0, |total, (_, run)| {
                *total += run.checks().count();
                Some(*total)
            });
            let count = totals.take_while(|&total| total <= ASSERTS_PER_SUITE).count();
            if count == 0 {
                let what = format!(
                    "the {} checks of `{name}`: a suite has {ASSERTS_PER_SUITE}",
                    first.checks().count()
                );
                return Err(self
                    .format
                    .refusal(&what, "split the test, leave out `--chain`, or use `--format st`"));
            }
            suites.extend(runs.split_off(..count));
        }
        if suites.len() > SUITES {
            let what = format!("{} suites: its limit is {SUITES}", suites.len());
            return Err(self.format.refusal(&what, "export the tests in parts, or use `--format st`"));
        }
        Ok(suites)
    }

    fn declarations(&self) -> Vec<String> {
        [self.access.declarations(), vec![format!("{} : UDINT;", self.access.own("scan"))]].concat()
    }

    /// One scan of a run: its inputs, the call, and its checks.
    fn scan(&self, run: &Run) -> Result<Vec<String>, Diagnostic> {
        if u32::try_from(run.scans()).is_err() {
            return Err(self.format.refusal("a test of more scans than a UDINT counts", "shorten its holds"));
        }
        let (mut writes, mut checks) = (Vec::new(), Vec::new());
        for (start, step) in run.timed() {
            let last = start + step.scans - 1;
            let write = |(input, cell): (usize, &Option<Value>)| {
                let column = self.setup.input_columns.get(input).copied();
                let value = self.literal(&self.setup.inputs[input].ty, cell.as_ref()?, step, column);
                Some(value.map(|value| format!("{} := {value};", self.access.inputs[input])))
            };
            let label = if start == last { format!("{last}:") } else { format!("{start}..{last}:") };
            let written: Vec<String> = step.cells.iter().enumerate().filter_map(write).try_collect()?;
            let checked: Vec<Vec<String>> =
                step.checks.iter().map(|check| self.check(step, check)).try_collect()?;
            writes.extend(block(label, written, ""));
            checks.extend(block(format!("{last}:"), checked.concat(), ""));
        }
        let scan = self.access.own("scan");
        let [writes, checks] =
            [writes, checks].map(|cases| block(format!("CASE {scan} OF"), cases, "END_CASE;"));
        Ok([writes, vec![self.access.call()], checks, vec![format!("{scan} := {scan} + 1;")]].concat())
    }

    fn literal(
        &self,
        ty: &Scalar,
        value: &Value,
        step: &Step,
        column: Option<usize>,
    ) -> Result<String, Diagnostic> {
        self.access.literal(ty, value).ok_or_else(|| {
            let what = format!("{}, which is no literal of {ty}", ty.format(value));
            self.setup.site(step, column).mark(self.format.refusal(&what, "leave it out of the suite"))
        })
    }

    fn check(&self, step: &Step, Check { cell, expected, .. }: &Check) -> Result<Vec<String>, Diagnostic> {
        let (port, actual) = (&self.setup.watched[cell.output], &self.access.outputs[cell.output]);
        let (ty, column) = (&port.ty, Some(self.setup.job.binding.output_columns[cell.output]));
        let literal = |value: &Value| self.literal(ty, value, step, column);
        let (value, bound) = (literal(expected)?, self.setup.bound(cell.output, expected));
        let message = format!("{}, step {}: {}", self.stems[cell.test], cell.step + 1, port.path);
        let message = Value::Text(message.chars().take(MESSAGE_LENGTH).collect());
        let message = Scalar::from(Elementary::String).format(&message);
        let (is_real, delta) = (ty.base().class() == Class::Real, format_real(bound, ty.base()));
        let ends = ends(ty, expected, bound);
        let condition = match &ends {
            Some([low, high]) => format!("{actual} >= {} AND {actual} <= {}", literal(low)?, literal(high)?),
            None if is_real => format!("ABS({actual} - ({value})) <= {delta}"),
            None => format!("{actual} = {value}"),
        };
        Ok(match assertion(ty).filter(|_| ends.is_none()) {
            _ if self.format == Format::St => {
                let [failures, first] = ["failures", "first_failure"].map(|name| self.access.own(name));
                let count = [
                    format!("IF {failures} = 0 THEN {first} := {message}; END_IF;"),
                    format!("{failures} := {failures} + 1;"),
                ];
                block(format!("IF NOT ({condition}) THEN"), count, "END_IF;")
            }
            Some(name) => {
                let delta = if is_real { format!(" Delta := {delta},") } else { String::new() };
                vec![format!(
                    "AssertEquals_{name}(Expected := {value}, Actual := {actual},{delta} Message := {message});"
                )]
            }
            None => vec![format!("AssertTrue(Condition := {condition}, Message := {message});")],
        })
    }
}

/// The least and the greatest value that pass, for an integer or a time that has a tolerance.
fn ends(ty: &Scalar, expected: &Value, bound: f64) -> Option<[Value; 2]> {
    match *expected {
        Value::Int(number) if bound >= 1.0 => {
            let ((low, high), bound) = (ty.range()?, bound as i128);
            Some(
                [number.saturating_sub(bound).max(low), number.saturating_add(bound).min(high)]
                    .map(Value::Int),
            )
        }
        Value::Time(time) if bound > 0.0 => {
            // Many PLCs have no time below zero, and none finer than a millisecond.
            let bound = (bound as i64).saturating_mul(MILLISECOND);
            Some([time.saturating_sub(bound).max(time.min(0)), time.saturating_add(bound)].map(Value::Time))
        }
        _ => None,
    }
}

/// What follows `AssertEquals_`, if TcUnit has one for the type.
fn assertion(ty: &Scalar) -> Option<&'static str> {
    match (ty, ty.base()) {
        (Scalar::Enum(_), _) | (_, Elementary::Ldate | Elementary::Ltod | Elementary::Ldt) => None,
        (_, Elementary::Tod) => Some("TIME_OF_DAY"),
        (_, Elementary::Dt) => Some("DATE_AND_TIME"),
        (_, base) => Some(base.name()),
    }
}

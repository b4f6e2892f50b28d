//! A suite, its program and its rig, bound together.
//!
//! Invariant: the rig can drive every input, in every step of the suite and of the reset.

use itertools::Itertools;

use super::schedule::Step;
use crate::budget::{Budget, Stop};
use crate::compile::Request;
use crate::diagnostic::{Code, Diagnostic};
use crate::harness::{Port, Subject, Tolerances};
use crate::iec::Value;
use crate::ir::Program;
use crate::model::{Placed, Rig, Site};
use crate::run::Job;
use crate::sim::{self, Outcome, Plan};
use crate::suite::{Role, Suite};

/// About four years, in nanoseconds. Sums of a few such times cannot overflow.
const LONGEST: u64 = 1 << 57;

pub struct Setup<'a> {
    pub job: &'a Job<'a>,
    pub suite: &'a Suite,
    pub subject: &'a Subject,
    pub rig: &'a Rig,
    /// In nanoseconds.
    pub cycle: i64,
    /// Those of the suite, then those that only the reset writes.
    pub(super) inputs: Vec<Port>,
    pub(super) initial: Vec<Value>,
    /// The suite's column for each input that has one.
    pub(super) input_columns: Vec<usize>,
    /// The outputs of the suite, then the inputs that the program may write.
    pub(super) watched: Vec<Port>,
    /// By input: its place among `watched`, if the program may write it.
    pub(super) copies: Vec<Option<usize>>,
    pub(super) tolerances: Tolerances,
    pub(super) request: Request,
    pub(super) program: Program,
    pub(super) reset: Vec<Step>,
}

impl<'a> Setup<'a> {
    pub fn new(job: &'a Job<'a>, suite: &'a Suite) -> Result<Self, Vec<Diagnostic>> {
        let (subject, binding) = (job.subject, &job.binding);
        let (rig, mut inputs) = (&subject.settings.rig, binding.inputs.clone());
        let reset = reset_cells(subject, &mut inputs)?;
        let mut watched = binding.outputs.clone();
        let copy = |input: &Port| {
            subject.may_write(input).then(|| {
                watched.push(input.clone());
                watched.len() - 1
            })
        };
        let copies = inputs.iter().map(copy).collect();
        let request = subject.request(&inputs, &watched);
        let mut setup = Self {
            job,
            suite,
            subject,
            rig,
            cycle: subject.cycle,
            initial: inputs.iter().map(|input| subject.initial(input)).collect(),
            input_columns: suite.columns().iter().positions(|column| column.role == Role::Input).collect(),
            tolerances: Tolerances::new(subject, &watched),
            program: subject.compile(&request)?,
            reset: Vec::new(),
            inputs,
            watched,
            copies,
            request,
        };
        let mut held = setup.initial.clone();
        for (step, cells) in rig.reset.iter().zip(reset) {
            for (input, bit, value) in cells {
                held[input] = match (bit, &held[input]) {
                    (Some(bit), Value::Int(word)) => {
                        let word = word & !(1 << bit) | i128::from(value == Value::Bool(true)) << bit;
                        Value::Int(setup.inputs[input].ty.base().wrap(word))
                    }
                    _ => value,
                };
            }
            let scans = step.scans(setup.cycle).max(rig.least_scans(setup.cycle));
            let cells = held.iter().cloned().map(Some).collect();
            setup.reset.push(Step { origin: None, scans, cells, checks: Vec::new() });
        }
        let errors = (0..binding.inputs.len()).filter_map(|input| setup.undriven(input));
        let errors = errors.chain(setup.overlong()).collect_vec();
        if errors.is_empty() { Ok(setup) } else { Err(errors) }
    }

    /// A word is fine if the bits that the rig cannot drive stay as they start.
    fn undriven(&self, input: usize) -> Option<Diagnostic> {
        let (port, column) = (&self.inputs[input], self.input_columns[input]);
        if self.rig.drives(&port.path) {
            return None;
        }
        let help = "`generate` with this model keeps within the rig; or add it to `drive` under `[rig]`";
        let (driven, fixed): (Vec<u32>, Vec<u32>) =
            (0..port.width()).partition(|bit| self.rig.drives(&format!("{}.{bit}", port.path)));
        let (false, Value::Int(initial)) = (driven.is_empty(), &self.initial[input]) else {
            let error = Diagnostic::error(Code::BeyondRig, format!("the rig cannot drive `{}`", port.path));
            return Some(Site(self.suite.columns()[column].span).mark(error.help(help)));
        };
        (0..self.suite.len()).find_map(|row| {
            let Value::Int(word) = self.job.binding.stimulus(row).nth(input)?? else { return None };
            let bit = fixed.iter().find(|&bit| (word ^ initial) >> bit & 1 == 1)?;
            let message = format!("the rig cannot drive `{}.{bit}`, which this value changes", port.path);
            let cell = self.suite.columns()[column].cell_span(row);
            Some(Site(cell).mark(Diagnostic::error(Code::BeyondRig, message).help(help)))
        })
    }

    /// With room for every step to grow, and for a reset before it.
    fn overlong(&self) -> Option<Diagnostic> {
        let reset = self.reset.iter().fold(0u64, |sum, step| sum.saturating_add(step.scans));
        let added = reset.saturating_add(self.rig.least_scans(self.cycle).saturating_mul(32));
        let scans = added.saturating_mul(self.suite.len() as u64).saturating_add(self.suite.scans());
        (scans.saturating_mul(self.cycle.unsigned_abs()) > LONGEST).then(|| {
            Diagnostic::error(Code::LimitExceeded, "this suite would keep a rig busy for years")
                .help("check `hold-scans`, the cycle, and the times under `[rig]`")
        })
    }

    /// The time at which a scan starts, in nanoseconds.
    pub fn time(&self, scan: u64) -> i64 {
        scan as i64 * self.cycle
    }

    /// Runs each list of scans and cells from a cold start.
    pub(super) fn simulate<'s>(
        &self,
        program: &Program,
        cycle: i64,
        runs: impl IntoIterator<Item = impl IntoIterator<Item = (u64, &'s [Option<Value>])>>,
        budget: &Budget,
    ) -> Result<Vec<Outcome>, Stop> {
        const LUMP: u64 = 1 << 10;
        let (mut plan, mut steps, mut memory) = (Plan::new(program, cycle), 0u64, budget.reserve(0)?);
        for run in runs {
            plan.start_test();
            for (scans, cells) in run {
                if steps.is_multiple_of(LUMP) {
                    budget.check()?;
                    memory.resize((steps + LUMP) * self.job.binding.bytes_per_step())?;
                }
                plan.add_step(scans, cells.iter().map(Option::as_ref));
                steps += 1;
            }
        }
        let (outcomes, stop) = sim::run(&plan, budget);
        stop.map_or(Ok(outcomes), Err)
    }
}

/// An input, perhaps one bit of it, and its value.
type ResetCell = (usize, Option<u32>, Value);

/// For each step of the reset. A variable that the suite has no column for is added to `inputs`.
fn reset_cells(subject: &Subject, inputs: &mut Vec<Port>) -> Result<Vec<Vec<ResetCell>>, Diagnostic> {
    let rig = &subject.settings.rig;
    let mut cell = |(name, text): &(Placed<String>, Placed<String>)| {
        let port = subject.port(&name.value).map_err(|error| name.site.mark(error))?;
        let refusal = |why: &str, help: &str| {
            let message = format!("the reset sets `{}`, but {why}", port.path);
            name.site.mark(Diagnostic::error(Code::BeyondRig, message).help(help))
        };
        if !rig.drives(&port.path) {
            return Err(refusal("the rig cannot drive it", "add it to `drive`, or reset in another way"));
        }
        if inputs.iter().any(|input| input.bit().is_some_and(|(word, _)| word == port.path)) {
            return Err(refusal("it is also driven by bit", "set its bits one by one"));
        }
        let value = port.ty.parse(&text.value).map_err(|why| {
            text.site.mark(Diagnostic::error(Code::BadValue, why).help("give a value of the variable's type"))
        })?;
        let position = |path: &str| inputs.iter().position(|input| input.path == path);
        let in_word = port.bit().and_then(|(word, bit)| Some((position(word)?, Some(bit))));
        let (input, bit) = in_word.unwrap_or_else(|| (position(&port.path).unwrap_or(inputs.len()), None));
        if input == inputs.len() {
            inputs.push(port);
        }
        Ok((input, bit, value))
    };
    rig.reset.iter().map(|step| step.set.iter().map(&mut cell).collect()).collect()
}

//! A run as a Value Change Dump (IEEE 1364), for a waveform viewer.
//!
//! Times are real numbers of milliseconds. Enumerations, strings and dates use GTKWave's extension for
//! strings, with `_` for white space. `Axle[2]` is named `Axle(2)`. A test with a run-time error ends before
//! the scan that failed.
//!
//! Invariants: the tests follow each other on one time axis, and a value stands at the time of the scan that
//! left it. What was written before a limit ended the work is a valid file.

use std::io::{self, Write};

use vcd::{IdCode, TimescaleUnit, VarType, Writer};

use super::run::Run;
use crate::budget::{Budget, Stop};
use crate::iec::{Class, Scalar, Value};
use crate::run::Waves;
use crate::sim::Outcome;
use crate::suite::Test;

const SCANS_BETWEEN_CHECKS: usize = 1 << 10;
const UNITS: [(i64, TimescaleUnit); 2] = [(1_000_000, TimescaleUnit::MS), (1_000, TimescaleUnit::US)];

struct Dump<'a, 'w> {
    vcd: Writer<&'w mut dyn Write>,
    waves: &'a Waves<'a>,
    test: IdCode,
    step: IdCode,
    /// With the value that each was last given.
    signals: Vec<(IdCode, Option<Value>)>,
    /// In the unit of the file.
    now: u64,
    cycle: u64,
}

/// Says why it ended early, if it did.
pub fn write(run: &Run, waves: &Waves, budget: &Budget, out: &mut dyn Write) -> io::Result<Option<Stop>> {
    let mut vcd = Writer::new(out);
    for (label, texts) in run.overrides.listed() {
        texts.iter().try_for_each(|text| vcd.comment(&format!("{label}: {}", text.replace('$', "_"))))?;
    }
    let cycle = waves.binding.cycle;
    let (tick, unit) =
        UNITS.into_iter().find(|(tick, _)| cycle % tick == 0).unwrap_or((1, TimescaleUnit::NS));
    vcd.timescale(1, unit)?;
    vcd.add_module("suite")?;
    let test = vcd.add_var(VarType::String, 1, "test", None)?;
    let step = vcd.add_var(VarType::Integer, 32, "step", None)?;
    vcd.add_module(&word(&run.pou))?;
    let mut signals = Vec::new();
    for port in &waves.signals {
        let (kind, width) = shape(&port.ty);
        // A viewer takes brackets for the bits of a vector.
        let name = word(&port.path).replace('[', "(").replace(']', ")");
        signals.push((vcd.add_var(kind, width, &name, None)?, None));
    }
    vcd.upscope()?;
    vcd.upscope()?;
    vcd.enddefinitions()?;

    let mut dump = Dump { vcd, waves, test, step, signals, now: 0, cycle: (cycle / tick) as u64 };
    let stop = waves.each(budget, |test, scans| dump.test(test, scans, budget))?;
    dump.vcd.timestamp(dump.now)?;
    Ok(stop)
}

impl Dump<'_, '_> {
    fn test(&mut self, test: &Test, scans: &Outcome, budget: &Budget) -> io::Result<Option<Stop>> {
        let mut steps = test.steps.iter().zip(1..);
        let mut next_step = 0;
        for scan in 0..scans.steps {
            if scan.is_multiple_of(SCANS_BETWEEN_CHECKS)
                && let Err(stop) = budget.check()
            {
                return Ok(Some(stop));
            }
            let mut is_stamped = scan as u64 == next_step;
            if is_stamped && let Some((step, number)) = steps.next() {
                self.vcd.timestamp(self.now)?;
                if scan == 0 {
                    self.vcd.change_string(self.test, &word(&test.id))?;
                }
                self.vcd.change_vector(self.step, bits(number, 32))?;
                next_step += step.hold_scans;
            }
            for (index, (id, last)) in self.signals.iter_mut().enumerate() {
                let value = scans.value(&self.waves.program, scan, index);
                if last.as_ref() != Some(&value) {
                    if !std::mem::replace(&mut is_stamped, true) {
                        self.vcd.timestamp(self.now)?;
                    }
                    change(&mut self.vcd, *id, &self.waves.signals[index].ty, &value)?;
                    *last = Some(value);
                }
            }
            self.now = self.now.saturating_add(self.cycle);
        }
        Ok(None)
    }
}

fn shape(ty: &Scalar) -> (VarType, u32) {
    match (ty, ty.base().class()) {
        (Scalar::Enum(_), _) => (VarType::String, 1),
        (_, Class::Bool) => (VarType::Wire, 1),
        (_, Class::Signed) => (VarType::Integer, ty.base().bits()),
        (_, Class::Unsigned | Class::Bits) => (VarType::Wire, ty.base().bits()),
        (_, Class::Real | Class::Duration) => (VarType::Real, 64),
        _ => (VarType::String, 1),
    }
}

fn change(vcd: &mut Writer<&mut dyn Write>, id: IdCode, ty: &Scalar, value: &Value) -> io::Result<()> {
    match (shape(ty), value) {
        ((VarType::String, _), _) | (_, Value::Text(_)) => vcd.change_string(id, &word(&ty.format(value))),
        (_, Value::Bool(truth)) => vcd.change_scalar(id, *truth),
        ((_, width), Value::Int(number)) => vcd.change_vector(id, bits(*number, width)),
        (_, Value::Real(real)) => crate::rig::format::vcd::change_real(vcd, id, *real),
        (_, Value::Time(nanoseconds)) => vcd.change_real(id, *nanoseconds as f64 / 1e6),
    }
}

/// In two's complement, from the highest, without leading zeros.
fn bits(number: i128, width: u32) -> impl Iterator<Item = vcd::Value> {
    let is_set = move |bit: u32| number >> bit & 1 == 1;
    (0..width).rev().skip_while(move |&bit| bit > 0 && !is_set(bit)).map(move |bit| is_set(bit).into())
}

/// White space ends a name or a string, and a backslash starts an escape.
fn word(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() || c.is_control() || c == '\\', "_")
}

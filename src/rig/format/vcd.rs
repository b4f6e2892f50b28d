//! One run as a Value Change Dump: its stimuli, what is expected of it, and when that is checked.

use std::io::{self, Write};

use itertools::Itertools;
use vcd::{IdCode, SimulationCommand, TimescaleUnit, VarType, Writer};

use super::series::{Column, Series};
use super::{File, Format};
use crate::diagnostic::Diagnostic;
use crate::iec::{Class, MILLISECOND};
use crate::rig::map::Sample;
use crate::rig::names::{EXPECTED_SCOPE, vcd_word};
use crate::rig::wave::Wave;

type Dump = Writer<Vec<u8>>;

pub(super) fn file(series: &Series) -> Result<File, Diagnostic> {
    let names = |columns: &[Column]| columns.iter().map(|it| vcd_word(&it.channel.name)).duplicates().next();
    if let Some(name) = names(&series.inputs).or_else(|| names(&series.outputs)) {
        return Err(Format::Vcd.refusal(&format!("two signals as `{name}`"), "rename one in a `--map`"));
    }
    let mut dump = Writer::new(Vec::new());
    // Memory takes every write.
    write(series, &mut dump).ok();
    Ok(series.file(".vcd", std::mem::take(dump.writer())))
}

fn write(series: &Series, dump: &mut Dump) -> io::Result<()> {
    let (setup, ids) = (series.setup, series.ids());
    let (tick, unit) = if setup.cycle % MILLISECOND == 0 {
        (MILLISECOND, TimescaleUnit::MS)
    } else {
        (1, TimescaleUnit::NS)
    };
    dump.timescale(1, unit)?;
    dump.add_module(&setup.pou_name())?;
    let mut codes: Vec<IdCode> = series.inputs.iter().map(|column| declare(dump, column)).try_collect()?;
    dump.add_module(EXPECTED_SCOPE)?;
    for column in &series.outputs {
        codes.push(declare(dump, column)?);
    }
    dump.upscope()?;
    dump.upscope()?;
    dump.add_module("suite")?;
    let (test, check) = (dump.add_var(VarType::String, 1, "test", None)?, dump.add_wire(1, "check")?);
    dump.upscope()?;
    dump.enddefinitions()?;

    let checks = series.run.timed().flat_map(|(start, step)| {
        [(setup.time(start), false), (setup.time(start + step.scans - 1), !step.checks.is_empty())]
    });
    let checks: Wave<bool> = checks.collect();
    for time in series.times(series.all()).into_iter().merge(checks.0.iter().map(|it| it.0)).dedup() {
        dump.timestamp((time / tick) as u64)?;
        if time == 0 {
            dump.begin(SimulationCommand::Dumpvars)?;
        }
        if let Some(id) = ids.change_at(time) {
            dump.change_string(test, &vcd_word(if id.is_empty() { "(reset)" } else { id }))?;
        }
        checks.change_at(time).map(|&is_checked| dump.change_scalar(check, is_checked)).transpose()?;
        for (column, &code) in series.all().zip(&codes) {
            column
                .wave
                .change_at(time)
                .map(|sample| change(dump, code, column, sample.as_ref()))
                .transpose()?;
        }
        if time == 0 {
            dump.end()?;
        }
    }
    Ok(())
}

fn declare(dump: &mut Dump, column: &Column) -> io::Result<IdCode> {
    let (kind, width) = match column.ty().class() {
        Class::Text => (VarType::String, 1),
        Class::Real => (VarType::Real, 64),
        Class::Signed => (VarType::Integer, column.ty().bits()),
        _ => (VarType::Wire, column.ty().bits()),
    };
    dump.add_var(kind, width, &vcd_word(&column.channel.name), None)
}

/// With an exponent where plain digits would be more than readers take.
pub fn change_real(dump: &mut Writer<impl Write>, code: IdCode, real: f64) -> io::Result<()> {
    if real == 0.0 || (1e-5..1e16).contains(&real.abs()) {
        dump.change_real(code, real)
    } else {
        writeln!(dump.writer(), "r{real:e} {code}")
    }
}

fn change(dump: &mut Dump, code: IdCode, column: &Column, sample: Option<&Sample>) -> io::Result<()> {
    match (column.ty().class(), sample) {
        (_, Some(Sample::Text(text))) => dump.change_string(code, &format!("'{text}'")),
        (Class::Text, _) => dump.change_string(code, "z"),
        (Class::Real, _) => change_real(dump, code, sample.and_then(Sample::number).unwrap_or(f64::NAN)),
        (Class::Bool, Some(sample)) => dump.change_scalar(code, *sample == Sample::Whole(1)),
        (Class::Bool, None) => dump.change_scalar(code, vcd::Value::Z),
        (_, Some(Sample::Whole(number))) => {
            dump.change_vector(code, (0..column.ty().bits()).rev().map(|bit| (number >> bit & 1 == 1).into()))
        }
        _ => dump.change_vector(code, [vcd::Value::Z]),
    }
}

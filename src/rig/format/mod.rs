//! A schedule as the files of a rig, each written to its documented layout.
//!
//! Invariant: what a format cannot hold is refused. Nothing is rounded, cut or left out to fit.

mod access;
mod harness;
mod series;
mod simulink;
mod tables;
pub mod vcd;

use schemars::JsonSchema;
use serde::Serialize;

use super::wave::Traces;
use super::wiring::Wiring;
use super::{Map, Schedule, Setup};
use crate::budget::Budget;
use crate::diagnostic::{Code, Diagnostic};
use crate::iec::{MILLISECOND, SECOND};
use crate::model::Unresolved;
use series::Series;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    Veristand,
    Canoe,
    Simulink,
    SimulinkXlsx,
    Fmi,
    Vcd,
    Tcunit,
    St,
    Csv,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum TimeUnit {
    #[default]
    S,
    Ms,
    Us,
    Ns,
}

/// The choices of plain CSV.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub delimiter: u8,
    pub has_decimal_comma: bool,
    pub time_unit: TimeUnit,
}

pub struct File {
    /// From the folder of the export, with `/` between its parts.
    pub name: String,
    pub tests: Vec<usize>,
    pub bytes: Vec<u8>,
}

impl TimeUnit {
    pub fn nanoseconds(self) -> i64 {
        [SECOND, MILLISECOND, 1_000, 1][self as usize]
    }

    pub fn symbol(self) -> &'static str {
        ["s", "ms", "us", "ns"][self as usize]
    }

    /// Exactly, with at least so many decimals.
    pub fn spell(self, time: i64, decimals: usize) -> String {
        let (unit, size) = (self.nanoseconds().unsigned_abs(), time.unsigned_abs());
        let fraction = format!("{:01$}", size % unit, unit.ilog10() as usize);
        let fraction = format!("{:0<decimals$}", fraction.trim_end_matches('0'));
        let (sign, point) = (if time < 0 { "-" } else { "" }, if fraction.is_empty() { "" } else { "." });
        format!("{sign}{}{point}{fraction}", size / unit)
    }
}

impl Format {
    /// Whether it is ST that calls the POU itself, and so has no use for a signal map.
    pub fn is_code(self) -> bool {
        matches!(self, Self::Tcunit | Self::St)
    }

    /// Whether it has no empty cell, so that the simulator's values stand between the checks.
    pub fn fills_between_checks(self) -> bool {
        !matches!(self, Self::Canoe | Self::Csv) && !self.is_code()
    }

    /// Whether the target gives verdicts itself, and so would pass a suite that checks nothing.
    pub fn judges(self) -> bool {
        self == Self::Veristand || self.is_code()
    }

    fn title(self) -> &'static str {
        match self {
            Self::Veristand => "VeriStand",
            Self::Canoe => "CANoe",
            Self::Simulink | Self::SimulinkXlsx => "Simulink",
            Self::Fmi => "FMI",
            Self::Vcd => "VCD",
            Self::Tcunit => "TcUnit",
            Self::St => "an ST harness",
            Self::Csv => "CSV",
        }
    }

    fn refusal(self, what: &str, help: &str) -> Diagnostic {
        Diagnostic::error(Code::CannotExpress, format!("{} cannot hold {what}", self.title())).help(help)
    }

    pub fn render(
        self,
        setup: &Setup,
        schedule: &Schedule,
        map: &Map,
        dialect: Dialect,
        budget: &Budget,
    ) -> Result<Vec<File>, Unresolved> {
        let stems = if schedule.is_chained { Vec::new() } else { setup.stems() };
        let stem = |run: &super::schedule::Run| {
            run.tests().next().and_then(|test| stems.get(test).cloned()).unwrap_or_else(|| setup.pou_name())
        };
        if self.is_code() {
            return Ok(harness::files(
                self,
                setup,
                schedule.runs.iter().map(|run| (stem(run), run)).collect(),
            )?);
        }
        let wiring = Wiring::new(setup, schedule, map)?;
        let traces = self.fills_between_checks().then(|| Traces::new(setup, schedule, budget)).transpose()?;
        let (mut files, mut workbook) = (Vec::new(), Vec::new());
        let (mut memory, mut bytes) = (budget.reserve(0)?, 0);
        for (index, run) in schedule.runs.iter().enumerate() {
            let simulated = traces.as_ref().map(|traces| &traces.runs[index][..]);
            let series = Series::new(self, setup, &wiring, run, stem(run), simulated)?;
            bytes += series.bytes();
            budget.check().and_then(|()| memory.resize(bytes))?;
            match self {
                Self::Veristand => files.push(tables::veristand(&series, schedule)),
                Self::Canoe => files.push(tables::canoe(&series)),
                Self::Simulink => files.extend(simulink::csv(&series)),
                Self::Fmi => files.extend(tables::fmi(&series)?),
                Self::Vcd => files.push(vcd::file(&series)?),
                Self::Csv => files.push(tables::plain(&series, dialect)),
                Self::SimulinkXlsx | Self::Tcunit | Self::St => workbook.push(series),
            }
        }
        if !workbook.is_empty() {
            files.push(simulink::workbook(setup, &workbook)?);
        }
        Ok(files)
    }
}

//! Reads a log that is a Value Change Dump.
//!
//! Invariant: the values at its last time stamp count for nothing, since the file may have been cut there.

use std::io::{Chain, Read};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use vcd::{Command, IdCode, Parser, SimulationCommand, VarType};

use super::recording::{self, LATEST, Reader, Recording};
use crate::diagnostic::{Code, Diagnostic, SourceFile};
use crate::iec::{Class, SECOND, Value};
use crate::model::{Site, Unresolved};
use crate::rig::map::{Channel, Sample};
use crate::rig::names::{EXPECTED_SCOPE, vcd_word};
use crate::suite::Notation;

const COMMANDS_BETWEEN_CHECKS: usize = 1 << 14;

struct Variable {
    /// With its scopes, in lower case.
    path: String,
    name: String,
    code: IdCode,
    kind: VarType,
    width: u32,
}

/// The parser, and where it is in the file.
struct Dump<'a> {
    file: &'a SourceFile,
    parser: Parser<Chain<&'a [u8], &'a [u8]>>,
}

impl Dump<'_> {
    fn error(&mut self, message: impl Into<String>, help: &str) -> Diagnostic {
        let text = &self.file.text;
        let read =
            text[..text.floor_char_boundary(text.len() - self.parser.reader().get_ref().0.len())].trim_end();
        let word = read.rsplit(char::is_whitespace).next().unwrap_or(read);
        Diagnostic::error(Code::BadLog, message)
            .at(self.file.span(read.len() - word.len()..read.len()))
            .help(help)
    }

    fn next(&mut self) -> Result<Option<Command>, Diagnostic> {
        self.parser.next().transpose().map_err(|error| {
            self.error(format!("this is not valid VCD: {error}"), "check that the file was not cut short")
        })
    }

    /// The variables, and the nanoseconds of a tick as a fraction.
    fn header(&mut self) -> Result<(Vec<Variable>, [i128; 2]), Diagnostic> {
        let (mut variables, mut scopes, mut tick) = (Vec::new(), Vec::new(), None);
        loop {
            match self.next()? {
                Some(Command::Timescale(count, unit)) => {
                    tick = Some([i128::from(count) * i128::from(SECOND), unit.divisor().into()]);
                }
                Some(Command::ScopeDef(_, name)) => scopes.push(name),
                Some(Command::Upscope) => drop(scopes.pop()),
                Some(Command::VarDef(..)) if scopes.iter().any(|scope| scope == EXPECTED_SCOPE) => {}
                Some(Command::VarDef(kind, width, code, mut name, index)) => {
                    if let Some(vcd::ReferenceIndex::BitSelect(bit)) = index {
                        name += &format!("[{bit}]");
                    } else if let Some((bare, _)) = name.rsplit_once('[').filter(|it| it.1.contains(':')) {
                        name.truncate(bare.len());
                    }
                    let path = vcd_word(&scopes.iter().chain([&name]).join(".")).to_lowercase();
                    variables.push(Variable { path, name, code, kind, width });
                }
                Some(Command::Enddefinitions) => break,
                Some(_) => {}
                None => return Err(self.error("this VCD file ends within its header", "log the run again")),
            }
        }
        let tick =
            tick.ok_or_else(|| self.error("this VCD file has no time scale", "add `$timescale 1 ms $end`"))?;
        Ok((variables, tick))
    }
}

impl Reader<'_> {
    pub(super) fn vcd(&mut self, file: &SourceFile) -> Result<Recording, Unresolved> {
        // The parser needs white space after the last word.
        let mut dump = Dump { file, parser: Parser::new(Read::chain(file.text.as_bytes(), &b"\n"[..])) };
        let signals = &self.bench.probes.signals;
        let (variables, [tick, per]) = dump.header()?;
        let found: Vec<_> =
            signals.iter().map(|signal| find(&variables, &signal.name, file)).try_collect()?;
        let mut readers = FxHashMap::<IdCode, Vec<(usize, &Variable)>>::default();
        for (signal, variable) in found.iter().enumerate() {
            variable
                .iter()
                .for_each(|variable| readers.entry(variable.code).or_default().push((signal, variable)));
        }
        let mark = variables.iter().find(|it| it.path == "suite.test").map(|variable| variable.code);
        let others = variables.iter().filter(|it| !readers.contains_key(&it.code)).map(|it| it.name.clone());
        let mut recording =
            Recording::new(&file.path, Site(None), others.collect(), found.iter().map(Option::is_some));
        let (mut start, mut now) = (None, 0);
        for count in 0usize.. {
            if count.is_multiple_of(COMMANDS_BETWEEN_CHECKS) {
                self.bench.budget.check()?;
            }
            let Some(command) = dump.next()? else { break };
            let code = match &command {
                &Command::Timestamp(ticks) => {
                    let time =
                        i128::from(ticks).checked_mul(tick).and_then(|time| i64::try_from(time / per).ok());
                    let time = time.filter(|time| (now..LATEST).contains(time));
                    now = time
                        .ok_or_else(|| dump.error("this time is out of order", "log one run in each file"))?;
                    continue;
                }
                Command::Begin(SimulationCommand::Dumpoff) => {
                    recording.close(0, now);
                    continue;
                }
                Command::ChangeString(code, id) if Some(*code) == mark => {
                    recording.marks.set(now, id.clone());
                    continue;
                }
                Command::ChangeScalar(code, _)
                | Command::ChangeVector(code, _)
                | Command::ChangeReal(code, _)
                | Command::ChangeString(code, _) => code,
                _ => continue,
            };
            start = start.or(Some(now));
            for &(signal, variable) in readers.get(code).into_iter().flatten() {
                let value = value(signals[signal], variable, &command).map_err(|why| {
                    dump.error(format!("signal `{}`: {why}", variable.name), "correct the value")
                })?;
                recording.waves[signal].set(now, value);
            }
        }
        recording.close(start.unwrap_or(now), now);
        Ok(recording)
    }
}

/// The variable whose path ends with a signal's name. One whose own name it is goes first.
fn find<'v>(
    variables: &'v [Variable],
    name: &str,
    file: &SourceFile,
) -> Result<Option<&'v Variable>, Diagnostic> {
    let wanted = vcd_word(name).to_lowercase();
    let ends_with = |it: &&Variable| {
        it.path.strip_suffix(&wanted).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    };
    let all = variables.iter().filter(ends_with).unique_by(|it| it.code);
    // `Door.Speed` is not the signal `Speed`, and what a file says of its suite is no signal unless none other fits.
    let all = all.filter(|it| it.name.len() <= wanted.len() && it.path != "suite.test");
    match all.min_set_by_key(|it| (it.name.len() != wanted.len(), it.path.starts_with("suite.")))[..] {
        [] => Ok(None),
        [only] => Ok(Some(only)),
        [first, second, ..] => {
            let message = format!(
                "in `{}`, `{name}` may be `{}` or `{}`",
                file.path.display(),
                first.path,
                second.path
            );
            Err(Diagnostic::error(Code::BadLog, message).help("give the signal with its scopes in a `--map`"))
        }
    }
}

fn value(channel: &Channel, variable: &Variable, change: &Command) -> Result<Option<Value>, String> {
    let bits = match change {
        Command::ChangeReal(_, real) => return Ok(channel.value(Sample::Real(*real))),
        Command::ChangeString(_, text) => return recording::value(channel, text, Notation::default()),
        Command::ChangeScalar(_, bit) => vec![*bit],
        Command::ChangeVector(_, bits) => bits.iter().collect(),
        _ => return Ok(None),
    };
    let number = bits.into_iter().try_fold(0i128, |number, bit| match bit {
        vcd::Value::V0 | vcd::Value::V1 => Some(number.checked_mul(2)? + i128::from(bit == vcd::Value::V1)),
        _ => None,
    });
    // A wire has no sign of its own, so it takes the variable's if it is as wide.
    let (ty, width) = (channel.ty.base(), variable.width);
    let is_signed = match ty.is_integral() && ty.bits() == width && !channel.is_scaled() {
        true => ty.class() == Class::Signed,
        false => variable.kind == VarType::Integer && (2..=64).contains(&width),
    };
    let signed =
        |number: i128| if is_signed && number >> (width - 1) == 1 { number - (1 << width) } else { number };
    Ok(number.and_then(|number| channel.value(Sample::Whole(signed(number)))))
}

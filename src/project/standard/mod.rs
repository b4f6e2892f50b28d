//! The standard function blocks and calendar functions. They are written once, in ST, and compiled like the user's own.

use crate::diagnostic::Sources;
use crate::iec::Elementary::{Dint, Int, Lint, Udint, Uint, Ulint};
use crate::st;
use crate::syntax::{Name, Unit};

const BASIC: &str = include_str!("basic.st");
const TIMERS: &str = include_str!("timers.st");
const CALENDAR: &str = include_str!("calendar.st");
const TIME_OF_DAY: &str = include_str!("time_of_day.st");
const COUNTERS: &str = include_str!("counters.st");

/// All of them, with a copy of the timers and counters for each type that they come in.
pub fn blocks(sources: &mut Sources) -> Unit {
    let timers = |kind, ty| TIMERS.replace("_KIND", kind).replace("DURATION", ty);
    let mut text =
        BASIC.to_owned() + &timers("", "TIME") + &timers("_TIME", "TIME") + &timers("_LTIME", "LTIME");
    text += &timers("", "LTIME").replace("FUNCTION_BLOCK T", "FUNCTION_BLOCK LT");
    text += CALENDAR;
    text += &TIME_OF_DAY.replace("LONG_", "");
    text += &TIME_OF_DAY.replace("LONG_", "L");
    let typed = [Int, Dint, Lint, Uint, Udint, Ulint].map(|ty| (format!("_{ty}"), ty));
    for (kind, ty) in std::iter::once((String::new(), Int)).chain(typed) {
        let (least, greatest) = ty.range().unwrap_or_default();
        text += &COUNTERS
            .replace("_KIND", &kind)
            .replace("NUMBER", ty.name())
            .replace("LEAST", &format!("{ty}#{least}"))
            .replace("GREATEST", &format!("{ty}#{greatest}"));
    }
    st::parse_unit(&sources.add("<standard library>", text))
}

/// The standard's name for a pin that CODESYS and KW spell out.
pub fn pin_name(name: &Name) -> Option<Name> {
    let aliases = [("SET", "S"), ("SET1", "S1"), ("RESET", "R"), ("RESET1", "R1"), ("LOAD", "LD")];
    aliases.into_iter().find(|(alias, _)| name.is(alias)).map(|(_, standard)| standard.into())
}

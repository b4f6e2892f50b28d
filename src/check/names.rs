//! What the name of an input or of a POU suggests. It is only ever a reason for a note.

use itertools::Itertools;

use crate::harness::Port;
use crate::iec::Class;

/// In small letters: `Task3Sim` has `task` and `sim`.
fn words(name: &str) -> Vec<String> {
    let letters = name.chars().collect_vec();
    let words = letters
        .chunk_by(|a, b| a.is_alphabetic() && b.is_alphabetic() && (a.is_uppercase() || b.is_lowercase()));
    words.map(|word| String::from_iter(word).to_lowercase()).collect()
}

pub fn is_a_simulation(pou: &str) -> bool {
    words(pou).iter().any(|word| ["sim", "simu"].contains(&word.as_str()) || word.starts_with("simulat"))
}

fn is_an_amount(input: &Port) -> bool {
    matches!(input.ty.base().class(), Class::Real | Class::Duration) || input.ty.base().is_integral()
}

/// Whether it tells a POU how often it is called, or gives it its pulses.
pub fn sets_the_pace(input: &Port) -> bool {
    let name = input.path.to_ascii_lowercase();
    if is_an_amount(input) {
        name == "dt" || ["cycle", "scan", "sampl", "task"].iter().any(|word| name.contains(word))
    } else {
        words(&input.path).iter().any(|word| ["clk", "clock", "tick"].contains(&word.as_str()))
    }
}

/// Whether it is the time between two calls. A count of samples or of cycles is none, and may well be zero.
pub fn is_a_period(input: &Port) -> bool {
    let words = words(&input.path);
    let has_any = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
    let is_a_time = input.ty.base().class() == Class::Duration || has_any(&["ms", "time", "period"]);
    is_an_amount(input)
        && (has_any(&["dt"]) || (is_a_time && has_any(&["cycle", "scan", "sample", "sampling", "task"])))
}

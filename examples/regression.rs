//! Records a suite on one version of a program, runs it on another, and points at what has changed.
//!
//!     cargo run --example regression -- old/door.xml new/door.xml

use std::process::ExitCode;

use plctest::{Error, GenerateOptions, Goal, LoadOptions, Program};

fn main() -> ExitCode {
    let paths: Vec<String> = std::env::args().skip(1).collect();
    let [old, new] = paths.as_slice() else {
        eprintln!("usage: regression OLD NEW");
        return ExitCode::from(2);
    };
    match compare(old, new) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}

fn compare(old: &str, new: &str) -> Result<bool, Error> {
    let options = LoadOptions::new();
    let suite = Program::load(old, &options)?.generate(&GenerateOptions::new().goal(Goal::Mutants))?;
    let program = Program::load(new, &options)?;
    let run = program.run(&suite)?;
    for test in &run.tests {
        test.failures.iter().for_each(|failure| println!("test {}, {failure}", test.id));
    }
    for suspect in program.localize(&suite)?.suspects.iter().take(3) {
        println!("look at {}: {}", suspect.place, suspect.mend.as_deref().unwrap_or("no mend is known"));
    }
    Ok(run.passed())
}

//! The Rust API, which must agree with the command line.

use std::time::Duration;

use plctest::{Algorithm, Error, GenerateOptions, Goal, LoadOptions, Program, Suite, Verdict};

use crate::support::Folder;

const SUITE: &str =
    "Open,Speed,Status,expect:Lamp\nTRUE,2,1,TRUE\nTRUE,3,1,FALSE\nFALSE,2,1,FALSE\nTRUE,9,1,FALSE\n";

fn door(folder: &Folder, options: LoadOptions) -> Result<Program, Error> {
    Program::load(folder.path().join("door.st"), &options)
}

fn code<T: std::fmt::Debug>(result: Result<T, Error>) -> String {
    result.unwrap_err().problems()[0].code().to_owned()
}

#[test]
fn a_suite_is_that_of_the_command() {
    let folder = Folder::new().with("m.toml", "[parameters.Speed]\nvalues = [0, 2, 3]\n");
    let options =
        LoadOptions::new().pou("Door").model(folder.path().join("m.toml")).cycle(Duration::from_millis(20));
    let program = door(&folder, options).unwrap();
    assert_eq!((program.name(), program.warnings().len()), ("Door", 0));
    for (options, flags) in [
        (GenerateOptions::new(), ""),
        (GenerateOptions::new().strength(3).algorithm(Algorithm::IpogF), "-t 3 --algorithm ipog-f"),
        (GenerateOptions::new().goal(Goal::Mutants).seed(7), "--goal mutants --seed 7"),
    ] {
        let printed = folder.run(&format!("generate door.st --model m.toml --cycle 20ms {flags}"), 0).stdout;
        let suite = program.generate(&options).unwrap();
        assert_eq!(suite.csv(), printed);
        assert!(program.run(&suite).unwrap().passed());
    }
    let folder = folder.with("written.toml", program.model().unwrap());
    assert_eq!(
        folder.run("generate door.st --model written.toml", 0).stdout,
        program.generate(&GenerateOptions::new()).unwrap().csv()
    );
}

#[test]
fn a_fault_fails_a_test_and_is_ranked_first() {
    let folder = Folder::new();
    let faulty = folder.read("door.st").replace("Speed < 3", "Speed <= 3");
    let folder = folder.with("door.st", faulty);
    let path = folder.path().join("door.csv");
    Suite::from_csv(SUITE).write(&path).unwrap();
    let (program, suite) = (door(&folder, LoadOptions::new()).unwrap(), Suite::read(path).unwrap());
    assert_eq!(program.warnings()[0].code(), "assumed-cycle");

    let run = program.run(&suite).unwrap();
    let verdicts: Vec<_> = run.tests.iter().map(|test| test.verdict).collect();
    assert_eq!(verdicts, [Verdict::Passed, Verdict::Failed, Verdict::Passed, Verdict::Passed]);
    assert!(!run.passed() && run.tests[1].failures[0].contains("Lamp is TRUE, expected FALSE"));

    let first = &program.localize(&suite).unwrap().suspects[0];
    assert_eq!((first.pou.as_str(), first.place.line, first.mend.is_some()), ("Door", 10, true));
}

#[test]
fn bad_input_and_limits_are_errors() {
    let folder = Folder::new();
    assert_eq!(code(door(&folder, LoadOptions::new().pou("Horn"))), "unknown-pou");
    assert_eq!(code(door(&folder, LoadOptions::new().cycle(Duration::ZERO))), "bad-option");
    assert_eq!(code(door(&folder, LoadOptions::new().memory_limit(1))), "bad-option");
    let program = door(&folder, LoadOptions::new()).unwrap();
    assert_eq!(code(program.generate(&GenerateOptions::new().strength(0))), "bad-strength");
    assert_eq!(code(program.run(&Suite::from_csv("Open\nTRUE\n"))), "nothing-checked");
    let error = program.run(&Suite::from_csv(SUITE.replace(",9,", ",fast,"))).unwrap_err();
    assert_eq!(error.problems()[0].place().unwrap().to_string(), "<suite>:5:6");

    let hurried = door(&folder, LoadOptions::new().time_limit(Duration::ZERO)).unwrap();
    assert_eq!(code(hurried.generate(&GenerateOptions::new())), "out-of-budget");
    assert_eq!(code(hurried.run(&Suite::from_csv(SUITE))), "out-of-budget");
}

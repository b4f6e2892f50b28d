//! Prints the figures of `docs/localizing.md`: `cargo bench --features internals --bench localizing`.
//!
//! The samples run with the suites in the folder `PLCTEST_SUITES`, each named after its program, or else with
//! their own. The corpus programs in `PLCTEST_REFERENCE` run with their reference traces.
//!
//! Each sample gives 15 mutants that its suite kills, and a third as many faults of each other kind. Each
//! corpus POU of ten elements or more adds three mutants and one fault of each other kind.

use std::error::Error;
use std::path::{Path, PathBuf};

use plctest::internals::Study;

const SAMPLES: [(&str, &str, &str); 10] = [
    ("brake.xml", "BrakeControl", "50ms"),
    ("climate.xml", "ClimateControl", "100ms"),
    ("compressor.xml", "AirCompressor", "100ms"),
    ("door.xml", "DoorControl", "100ms"),
    ("fire.xml", "FireProtection", "100ms"),
    ("overspeed.st", "OverspeedProtection", "50ms"),
    ("pantograph.xml", "Pantograph", "100ms"),
    ("sanding.xml", "Sanding", "20ms"),
    ("traction.xml", "TractionInterlock", "50ms"),
    ("vigilance.xml", "Vigilance", "100ms"),
];

const MUTANTS_OF_A_SAMPLE: usize = 15;
const MUTANTS_OF_A_CORPUS_POU: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("plc-samples");
    let suites = std::env::var_os("PLCTEST_SUITES").map_or(samples.clone(), PathBuf::from);
    let mut study = Study::default();
    for (file, pou, cycle) in SAMPLES {
        let suite = suites.join(file).with_extension("csv");
        study
            .add(&samples.join(file), pou, cycle, &suite, MUTANTS_OF_A_SAMPLE)
            .ok_or_else(|| format!("{} does not pass on {file}", suite.display()))?;
    }
    match std::env::var_os("PLCTEST_REFERENCE").map(PathBuf::from) {
        None => eprintln!("PLCTEST_REFERENCE is not set, so only the samples are measured"),
        Some(root) => {
            for row in csv::Reader::from_path(root.join("traces/INDEX.csv"))?.deserialize() {
                let (trace, program, pou, _language, cycle): (String, String, String, String, String) = row?;
                if trace.starts_with("traces/corpus/") {
                    study.add(&root.join(program), &pou, &cycle, &root.join(trace), MUTANTS_OF_A_CORPUS_POU);
                }
            }
        }
    }
    print!("{}", study.report()?);
    Ok(())
}

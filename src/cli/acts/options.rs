//! The words after `java` in a call of ACTS, as checked settings.
//!
//! Invariant: an option that would change the result is honoured or refused, never ignored.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::cli::limits::{self, Limits};
use crate::cover::generate::Algorithm;
use crate::diagnostic::{Code, Diagnostic};

const PROPERTIES: [&str; 10] =
    ["algo", "doi", "output", "mode", "chandler", "check", "progress", "debug", "randstar", "combine"];

pub struct Options {
    pub model: PathBuf,
    pub output: PathBuf,
    /// `None` only measures the model's test set.
    pub algorithm: Option<Algorithm>,
    pub degree: Degree,
    pub extend: bool,
    pub constraints: bool,
    pub check: bool,
    pub limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Degree {
    Uniform(usize),
    /// The model's relations.
    Mixed,
    /// Every combination of all parameters.
    All,
}

impl Options {
    pub fn parse(words: &[String], limits: &Limits) -> Result<Self, Diagnostic> {
        let mut options = Self {
            model: PathBuf::new(),
            output: "output.txt".into(),
            algorithm: Some(Algorithm::Ipog),
            degree: Degree::Uniform(2),
            extend: false,
            constraints: true,
            check: false,
            limits: limits.clone(),
        };
        let (mut paths, mut csv) = (Vec::new(), false);
        let mut words = words.iter().map(String::as_str);
        while let Some(word) = words.next() {
            if let Some(property) = word.strip_prefix("-D") {
                let (key, value) = property.split_once('=').unwrap_or((property, ""));
                options.set(key, value)?;
                csv |= key == "output";
            } else if word == "-jar" {
                words.next();
            } else if word.starts_with('-') {
                options.set_for_jvm(word)?;
            } else {
                paths.push(word);
            }
        }
        // ACTS 2 wants one of these words before its files.
        if let ["cmd" | "ActsConsoleManager", _, ..] = paths[..] {
            paths.remove(0);
        }
        match paths[..] {
            [model] => options.model = model.into(),
            [model, output] => (options.model, options.output) = (model.into(), output.into()),
            _ => {
                return Err(refusal("expected a model and an output file")
                    .help("for example: plctest acts -Ddoi=3 -Doutput=csv model.txt suite.csv"));
            }
        }
        if !csv && options.algorithm.is_some() {
            return Err(refusal("ACTS would write its NIST layout, which plctest does not")
                .help("add `-Doutput=csv`"));
        }
        Ok(options)
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), Diagnostic> {
        let cannot = |help: &str| Err(refusal(format!("cannot honour `-D{key}={value}`")).help(help));
        match (key, value.to_ascii_lowercase().as_str()) {
            ("algo", "ipog") => self.algorithm = Some(Algorithm::Ipog),
            ("algo", "ipof") => self.algorithm = Some(Algorithm::IpogF),
            ("algo", "ipof2") => self.algorithm = Some(Algorithm::IpogF2),
            ("algo", "ipog_d") => self.algorithm = Some(Algorithm::IpogD),
            ("algo", "basechoice") => self.algorithm = Some(Algorithm::BaseChoice),
            ("algo", "null") => self.algorithm = None,
            ("algo", _) => return cannot("use ipog, ipof, ipof2, ipog_d, basechoice or null"),
            ("doi", degree) => {
                let degree = match degree.parse() {
                    Ok(strength) => Degree::Uniform(strength),
                    Err(_) if degree == "-1" => Degree::Mixed,
                    Err(_) => return cannot("use 1 to 6, or -1 for the model's relations"),
                };
                if self.degree != Degree::All {
                    self.degree = degree;
                }
            }
            ("combine", "all") => self.degree = Degree::All,
            ("combine", _) => return cannot("its only value is all"),
            ("output", "csv") => {}
            ("output", _) => return cannot("plctest writes only `-Doutput=csv`, which Excel opens too"),
            ("mode", mode @ ("scratch" | "extend")) => self.extend = mode == "extend",
            ("mode", _) => return cannot("use scratch or extend"),
            ("chandler", handler @ ("no" | "solver" | "forbiddentuples")) => {
                self.constraints = handler != "no"
            }
            ("chandler", _) => return cannot("use no, solver or forbiddentuples"),
            ("check", switch @ ("on" | "off")) => self.check = switch == "on",
            ("progress" | "debug", "on" | "off") | ("randstar", "on") => {}
            ("randstar", "off") => return cannot("plctest fills every cell, so leave the option out"),
            ("check" | "progress" | "debug" | "randstar", _) => return cannot("use on or off"),
            _ if key.starts_with("java.") || key == "file.encoding" => {}
            _ => {
                return Err(refusal(format!("ACTS has no option `-D{key}`"))
                    .help("`plctest acts --help` lists them")
                    .suggest(key, PROPERTIES));
            }
        }
        Ok(())
    }

    fn set_for_jvm(&mut self, word: &str) -> Result<(), Diagnostic> {
        let bad = |why: String| refusal(format!("cannot honour `{word}`")).help(why);
        if let Some(size) = word.strip_prefix("-Xmx") {
            let bytes = jvm_size(size).ok_or_else(|| bad("write a size such as -Xmx8g".into()))?;
            self.limits.memory_limit = limits::check_memory(bytes).map_err(bad)?;
        } else if let Some(count) = word.strip_prefix("-XX:ActiveProcessorCount=") {
            self.limits.jobs =
                Some(count.parse::<NonZeroUsize>().map_err(|_| bad("write a number from 1 up".into()))?);
        } else if word.starts_with("--") {
            return Err(bad("put plctest's own options before those of ACTS".into()));
        } else if !["-Xms", "-Xmn", "-Xss", "-XX:", "-server", "-client", "-d64"]
            .iter()
            .any(|tuning| word.starts_with(tuning))
        {
            return Err(bad("leave it out; `plctest acts --help` lists the options".into()));
        }
        Ok(())
    }
}

/// Bytes, or a number with k, m, g or t, which are powers of 1024.
fn jvm_size(text: &str) -> Option<u64> {
    let digits = text.trim_end_matches(char::is_alphabetic);
    let unit =
        ["", "k", "m", "g", "t"].iter().position(|unit| text[digits.len()..].eq_ignore_ascii_case(unit))?;
    digits.parse::<u64>().ok()?.checked_mul(1 << (10 * unit))
}

fn refusal(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::BadOption, message)
}

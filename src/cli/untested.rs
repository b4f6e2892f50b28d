//! The warnings on logic that no test of a POU can run, however good the suite is.

use super::words::{self, number};
use crate::diagnostic::{Code, Diagnostic};
use crate::harness::{Subject, scope};
use crate::model::Site;

const NAMES_SHOWN: usize = 12;

pub fn warnings(subject: &Subject) -> Vec<Diagnostic> {
    shared_globals(subject).into_iter().chain(never_called(subject)).collect()
}

fn listed(names: &[String]) -> String {
    words::some(names.iter().map(|name| format!("`{name}`")), NAMES_SHOWN)
}

fn shared_globals(subject: &Subject) -> Option<Diagnostic> {
    let (pou, names) = (&subject.project[subject.pou].name, scope::read_back(subject).names);
    let declared = subject.interface.find(&subject.project, names.first()?);
    let message = format!(
        "`{pou}` reads {} that others may write too, but no test sets {}: {}",
        words::count(names.len(), "variable"),
        if names.len() == 1 { "it" } else { "them" },
        listed(&names)
    );
    let help = "name those that an HMI or another POU also writes under `add-inputs` in the model; \
                until then, the logic that waits for them is not tested";
    let warning = Diagnostic::warning(Code::SharedGlobal, message).help(help);
    Some(Site(declared.map(|signal| signal.name.span)).mark(warning))
}

fn never_called(subject: &Subject) -> Option<Diagnostic> {
    let (pou, names) = (&subject.project[subject.pou].name, scope::never_called(subject));
    let (noun, verb) = match names.len() {
        0 => return None,
        1 => ("action or method", "is"),
        _ => ("actions or methods", "are"),
    };
    let message = format!(
        "{} {noun} of `{pou}` {verb} never called by its body, and so not tested: {}",
        number(names.len()),
        listed(&names)
    );
    let help = "no figure counts this logic; test the POU that calls it, with `--pou`";
    Some(Diagnostic::warning(Code::NeverCalled, message).at(pou.span).help(help))
}

//! `plctest inspect`: the POUs of a program, their variables, and what keeps each from running.

use std::path::PathBuf;

use super::input::ProgramFlags;
use super::session::{Finished, Outcome, Session};
use super::words::{self, count};
use crate::project::Project;
use crate::report::Status;
use crate::report::inspect::{Inspection, Pou};
use crate::syntax::Section;

/// List the POUs of a program, and the variables of one
#[derive(clap::Args)]
#[command(after_help = "Example:\n  plctest inspect door.xml --pou DoorControl")]
pub struct Flags {
    /// A PLCopen XML export, a .st file, or a folder of them
    program: PathBuf,
    #[command(flatten)]
    flags: ProgramFlags,
}

pub fn run(Flags { program, flags }: &Flags, session: &mut Session) -> Outcome<Inspection> {
    let project = Project::load(program, &flags.lib, &mut session.sources)?;
    session.warn_of(&project);
    let ids = match &flags.pou {
        Some(name) => vec![project.select(Some(name))?],
        None => project.pous().collect(),
    };
    let pous: Vec<Pou> = ids.into_iter().map(|id| Pou::new(&project, id, &session.sources)).collect();
    session.print(|| match &pous[..] {
        [] => String::new(),
        [only] => details(only),
        all => overview(all),
    })?;
    let runnable = pous.iter().filter(|pou| pou.runnable).count();
    let hint = if pous.len() > 1 { "; `--pou NAME` shows the variables and all blockers of one" } else { "" };
    let summary = format!("{}, {runnable} runnable{hint}\n", count(pous.len(), "POU"));
    Ok(Finished { status: Status::Ok, summary, report: Inspection { pous } })
}

fn overview(pous: &[Pou]) -> String {
    let line = |pou: &Pou| {
        let in_section =
            |section| pou.variables.iter().filter(|variable| variable.section == section).count().to_string();
        [
            pou.name.clone(),
            words::name_of(pou.kind),
            words::name_of(pou.language),
            in_section(Section::Input),
            in_section(Section::Output),
            in_section(Section::InOut),
            pou.blockers.first().map_or("yes".to_owned(), |blocker| format!("no: {}", blocker.message)),
        ]
    };
    let heading = ["POU", "Kind", "Language", "In", "Out", "In-out", "Runnable"].map(String::from);
    words::table(&std::iter::once(heading).chain(pous.iter().map(line)).collect::<Vec<_>>())
}

fn details(pou: &Pou) -> String {
    let result = pou.result.as_ref().map_or(String::new(), |ty| format!(" : {ty}"));
    let language = pou.language.map_or(String::new(), |language| format!(" in {}", words::name_of(language)));
    let mut text =
        format!("{}{result}, {}{language}, at {}\n", pou.name, words::name_of(pou.kind), pou.place);
    let lines: Vec<_> = pou
        .variables
        .iter()
        .map(|variable| {
            let constant = if variable.constant { " constant" } else { "" };
            let address = variable.address.as_ref().map_or(String::new(), |address| format!(" AT {address}"));
            let comment =
                variable.comment.as_deref().and_then(|comment| comment.lines().next()).unwrap_or("");
            let section = words::name_of(variable.section);
            [
                format!("{section}{constant}"),
                format!("{}{address}", variable.name),
                variable.ty.clone(),
                comment.to_owned(),
            ]
        })
        .collect();
    text += &words::table(&lines);
    for blocker in &pou.blockers {
        let place = blocker.places.first().map_or(String::new(), |label| format!(" ({})", label.place));
        text += &format!("Cannot run: {}{place}\n", blocker.message);
    }
    text
}

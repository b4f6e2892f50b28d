//! `plctest inspect`: the POUs of a program, their variables, and what keeps each from running.

use std::path::PathBuf;

use super::input::ProgramFlags;
use super::session::{Finished, Outcome, Session};
use super::summary::Summary;
use super::words::{self, count};
use crate::derive;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Placed, Site};
use crate::project::{PouId, Project};
use crate::report::Status;
use crate::report::inspect::{Inspection, Pou};
use crate::report::overrides::Overrides;
use crate::syntax::Section;

/// List the POUs of a program, and the variables of one
#[derive(clap::Args)]
#[command(after_help = "Example:\n  plctest inspect door.xml --pou DoorControl")]
pub struct Flags {
    /// A PLCopen XML export, a .st file, or a folder of them
    program: PathBuf,
    #[command(flatten)]
    flags: ProgramFlags,
    /// A block type or function that is not run, to see what can run without it; may be repeated
    #[arg(long, value_name = "NAME")]
    stub: Vec<String>,
}

pub fn run(Flags { program, flags, stub }: &Flags, session: &mut Session) -> Outcome<Inspection> {
    let project = Project::load(program, &flags.lib, &mut session.sources)?;
    session.warn_of(&project);
    let ids = match &flags.pou {
        Some(name) => vec![project.select(Some(name))?],
        None => project.pous().collect(),
    };
    let pous = described(&project, &ids, stub, session)?;
    session.print(|| match &pous[..] {
        [] => String::new(),
        [only] => details(only),
        all => overview(all),
    })?;
    let runnable = pous.iter().filter(|pou| pou.runnable).count();
    let hint = if pous.len() > 1 { "; `--pou NAME` shows the variables and all blockers of one" } else { "" };
    let mut summary = Summary::new(format!("{}, {runnable} runnable{hint}", count(pous.len(), "POU")));
    let overrides = Overrides { stubs: stub.clone(), ..Overrides::default() };
    summary.overrides(&overrides);
    Ok(Finished { status: Status::Ok, summary: summary.to_string(), report: Inspection { overrides, pous } })
}

fn described(
    project: &Project,
    ids: &[PouId],
    stubs: &[String],
    session: &mut Session,
) -> Result<Vec<Pou>, Vec<Diagnostic>> {
    let names: Vec<_> = stubs.iter().map(|name| Placed::new(name, Site(None))).collect();
    let (mut pous, mut is_used) = (Vec::new(), vec![false; names.len()]);
    for &id in ids {
        let stubbed = (!names.is_empty()).then(|| derive::stubbed(project, id, &names)).transpose()?;
        stubbed.iter().flat_map(|it| &it.1).for_each(|&at| is_used[at] = true);
        pous.push(Pou::new(project, stubbed.as_ref().map_or(project, |it| &it.0), id, &session.sources));
    }
    for (name, _) in stubs.iter().zip(is_used).filter(|(_, is_used)| !is_used) {
        let warning =
            Diagnostic::warning(Code::IgnoredOption, format!("`{name}` is stubbed, but not used here"));
        session.diagnostics.push(warning.help("name the type of a block, not its instance"));
    }
    Ok(pous)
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

//! `plctest completions` and `plctest man`: what shells and `man` need, from the definition of the flags.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::CommandFactory;
use clap_complete::{Generator, Shell};
use clap_mangen::Man;

use super::Cli;
use super::session::{Finished, Outcome, Session};
use crate::report::{Status, Written};

/// Write the script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  plctest completions bash -o ~/.local/share/bash-completion/completions/plctest"
)]
pub struct Completions {
    /// The shell
    shell: Shell,
    /// Where to write the script [default: stdout]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// Write the manual page, with the flags of every command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  plctest man -o plctest.1")]
pub struct Page {
    /// Where to write the page [default: stdout]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn completions(flags: &Completions, session: &mut Session) -> Outcome<Written> {
    session.check_output(flags.output.as_deref())?;
    let command = definition();
    finish(session.write(flags.output.as_deref(), |out| flags.shell.try_generate(&command, out))?)
}

pub fn page(flags: &Page, session: &mut Session) -> Outcome<Written> {
    session.check_output(flags.output.as_deref())?;
    finish(session.write(flags.output.as_deref(), write_page)?)
}

fn definition() -> clap::Command {
    let mut command = Cli::command().bin_name("plctest").disable_help_subcommand(true);
    command.build();
    command
}

/// One page, so that it is one file to install. Each command is a section, which holds its help.
fn write_page(out: &mut dyn Write) -> io::Result<()> {
    let mut command = definition();
    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    page.render_extra_section(out)?;
    command.get_subcommands_mut().try_for_each(|command| {
        let mut section = clap_mangen::roff::Roff::new();
        section.control("SH", [command.get_name().to_uppercase().as_str()]).control("nf", []);
        for line in command.clone().term_width(72).render_help().to_string().lines() {
            section.text([clap_mangen::roff::roman(line)]);
        }
        out.write_all(section.control("fi", []).to_roff().as_bytes())
    })
}

fn finish(report: Written) -> Outcome<Written> {
    Ok(Finished { status: Status::Ok, summary: String::new(), report })
}

//! `plctest model`: the input-space model of a program, or a model in another format.

use std::path::PathBuf;

use super::input::InputFlags;
use super::limits::Limits;
use super::session::{Finished, Outcome, Session};
use super::summary::Summary;
use crate::derive;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{self, foreign, sheet};
use crate::report::Status;
use crate::report::model::Modelling;

/// Write the editable input-space model of a program, or convert a model
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  plctest model door.xml -o door.toml
  plctest generate door.xml --model door.toml -o door.csv")]
pub struct Flags {
    /// Where to write the model [default: stdout]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format to write; a sheet is a blank signal sheet, for `--signals`
    #[arg(long, value_enum, default_value_t = Format::Toml)]
    format: Format,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Toml,
    Acts,
    ActsXml,
    Pict,
    Sheet,
    SheetXlsx,
}

pub fn run(flags: &Flags, session: &mut Session) -> Outcome<Modelling> {
    if matches!(flags.format, Format::SheetXlsx) && flags.output.is_none() {
        let error = Diagnostic::error(Code::BadOption, "a workbook is not text, so it needs a file");
        return Err(error.help("add `-o signals.xlsx`, or use `--format sheet` for CSV").into());
    }
    let budget = flags.limits.start();
    let loaded = flags.input.load_by(derive::proposal, &flags.limits, &budget, session)?;
    session.check_output(flags.output.as_deref())?;
    let input = loaded.resolve(None, &flags.limits, &budget, session)?;
    let (model, space) = (&input.loaded.model, &input.space);
    let in_format = |format| foreign::write(&space.listed(model), format).map(|text| Ok(text.into_bytes()));
    let bytes = match flags.format {
        Format::Toml => Ok(model::to_toml(model, Some(space)).into_bytes()),
        Format::Acts => in_format(foreign::Format::Acts)?,
        Format::ActsXml => in_format(foreign::Format::ActsXml)?,
        Format::Pict => in_format(foreign::Format::Pict)?,
        Format::Sheet => sheet::to_csv(&sheet::blank(model)),
        Format::SheetXlsx => sheet::to_xlsx(&sheet::blank(model)),
    };
    let written = session.write(flags.output.as_deref(), |out| out.write_all(&bytes?))?;
    let report = Modelling { space: input.report(), written };
    let mut summary = Summary::new(format!("Wrote the model{}", super::words::destination(&report.written)));
    summary.space(&report.space);
    Ok(Finished { status: Status::Ok, summary: summary.to_string(), report })
}

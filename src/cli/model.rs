//! `plctest model`: the input-space model of a program, or a model in another format.

use std::path::{Path, PathBuf};

use super::input::InputFlags;
use super::limits::Limits;
use super::session::{Finished, Outcome, Session};
use super::summary::Summary;
use super::{overwrite, update};
use crate::derive;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{foreign, seal, sheet};
use crate::report::Status;
use crate::report::model::Modelling;

/// Write the editable input-space model of a program, or convert a model
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  plctest model door.xml -o door.toml
  plctest generate door.xml --model door.toml -o door.csv
  plctest model door.xml --update door.toml --rename Speed=TrainSpeed")]
pub struct Flags {
    /// Where to write the model [default: stdout]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format to write; a sheet is a blank signal sheet, for `--signals`
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Toml)]
    format: Format,
    /// Bring this edited model up to date with the program, in place unless `-o` is given
    #[arg(long, value_name = "MODEL", conflicts_with_all = ["format", "model", "signals", "cycle"])]
    update: Option<PathBuf>,
    /// A variable that has another name in the model to update; may be repeated
    #[arg(long, value_name = "OLD=NEW", requires = "update", value_parser = update::parse_rename)]
    rename: Vec<(String, String)>,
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
    if let Some(path) = &flags.update {
        let (input, text, updated) =
            update::updated(&flags.input, (path, &flags.rename), &flags.limits, &budget, session)?;
        let is_other = |output: &&Path| output.canonicalize().ok() != path.canonicalize().ok();
        if let Some(other) = flags.output.as_deref().filter(is_other) {
            session.check_place(Some(other))?;
            overwrite::check_for_model(other, text.as_bytes())?;
        }
        input.warn_of_untested(session);
        let written =
            session.write(flags.output.as_deref().or(Some(path)), |out| out.write_all(text.as_bytes()))?;
        return Ok(finished(Modelling {
            space: input.report(),
            written,
            updated: Some(updated),
            stopped: None,
        }));
    }
    let loaded = flags.input.load_by(derive::proposal, &flags.limits, &budget, session)?;
    session.check_place(flags.output.as_deref())?;
    let input = loaded.resolve(None, &flags.limits, &budget, session)?;
    input.warn_of_untested(session);
    let (model, space) = (&input.loaded.model, &input.space);
    let in_format = |format| foreign::write(&space.listed(model), format).map(|text| Ok(text.into_bytes()));
    let bytes = match flags.format {
        Format::Toml => {
            Ok(seal::sealed(&update::written(&flags.input, &input, &flags.limits, &budget, session)?)
                .into_bytes())
        }
        Format::Acts => in_format(foreign::Format::Acts)?,
        Format::ActsXml => in_format(foreign::Format::ActsXml)?,
        Format::Pict => in_format(foreign::Format::Pict)?,
        Format::Sheet => sheet::to_csv(&sheet::blank(model)),
        Format::SheetXlsx => sheet::to_xlsx(&sheet::blank(model)),
    };
    if let (Some(path), Ok(bytes)) = (&flags.output, &bytes) {
        match flags.format {
            Format::Sheet | Format::SheetXlsx => overwrite::check_for_sheet(path, bytes)?,
            _ => overwrite::check_for_model(path, bytes)?,
        }
    }
    let written = session.write(flags.output.as_deref(), |out| out.write_all(&bytes?))?;
    Ok(finished(Modelling { space: input.report(), written, updated: None, stopped: None }))
}

fn finished(report: Modelling) -> Finished<Modelling> {
    let mut summary = Summary::new(format!("Wrote the model{}", super::words::destination(&report.written)));
    report.updated.iter().for_each(|updated| update::summarise(updated, &mut summary));
    summary.space(&report.space);
    Finished { status: Status::Ok, summary: summary.to_string(), report }
}

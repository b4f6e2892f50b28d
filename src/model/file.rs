//! Tells the format of a model file by its content, and reads it.

use super::{Model, foreign, toml};
use crate::diagnostic::{Code, Diagnostic, SourceFile};

enum Format {
    Toml,
    Foreign(foreign::Format),
}

fn detect(file: &SourceFile) -> Option<Format> {
    // ACTS has headings in square brackets too. The name only serves to give a broken file the right error.
    let is_named_toml = file.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    match foreign::detect(&file.text) {
        Some(_) if toml::is_toml(&file.text) && toml::is_well_formed(&file.text) => Some(Format::Toml),
        Some(format) => Some(Format::Foreign(format)),
        None => (is_named_toml || toml::is_toml(&file.text)).then_some(Format::Toml),
    }
}

pub fn is_model(file: &SourceFile) -> bool {
    detect(file).is_some()
}

/// A model that may be laid over a program's, and so need not be complete.
pub fn read(file: &SourceFile) -> Result<Model, Vec<Diagnostic>> {
    match detect(file) {
        Some(Format::Toml) => toml::read(file),
        Some(Format::Foreign(format)) => foreign::read(file, format),
        None => Err(Diagnostic::error(Code::NotAModel, "this file is not a model")
            .at(file.span(0..0))
            .help("give one in TOML, ACTS or PICT; `plctest model PROGRAM` writes one to start from")
            .into()),
    }
}

/// A model that is used without a program.
pub fn read_alone(file: &SourceFile) -> Result<Model, Vec<Diagnostic>> {
    let model = read(file)?;
    if model.parameters.is_empty() {
        let help =
            "add a `[parameters.NAME]` table for each, or name the program and pass this file with `--model`";
        let error = Diagnostic::error(Code::BadModel, "this model has no parameters");
        return Err(error.at(file.span(0..0)).help(help).into());
    }
    Ok(model)
}

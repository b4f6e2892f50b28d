//! `plctest batch`.

use super::session::{Outcome, Session};
use crate::diagnostic::{Code, Diagnostic};

#[derive(clap::Args)]
pub struct Flags {}

pub fn run(_: &Flags, _: &mut Session) -> Outcome<()> {
    Err(Diagnostic::error(Code::Unsupported, "`batch` is not built yet").into())
}

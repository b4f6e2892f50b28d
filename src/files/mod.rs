//! Reads users' files in whatever encoding they have, and writes files whole or not at all.

mod read;
mod workbook;
mod write;

pub use read::read;
pub use workbook::workbook;
pub use write::{check_writable, make_folder, write};

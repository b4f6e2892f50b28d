//! PLCopen XML to `syntax`: every version of TC6 as vendors write it, and IEC 61131-10.
//!
//! Nothing is validated against a schema. Invariant: logic is never skipped. What is not understood stays in
//! the result as a diagnostic on the element, body or POU that holds it, and costs nothing else.

mod attributes;
#[cfg(test)]
mod conformance;
mod interval;
mod part10;
mod tc6;
#[cfg(test)]
mod tests;
mod text;
mod values;
mod wiring;

use crate::diagnostic::{Code, Diagnostic, SourceFile};
use crate::syntax::Unit;
use crate::xml::{Document, Node};

/// Fails only where the file as a whole is broken XML, or not PLCopen.
pub fn read(file: &SourceFile) -> Result<Unit, Diagnostic> {
    let document = Document::parse(file)?;
    let root = document.root();
    let has_any = |names: &[&str]| root.children().any(|child| names.contains(&child.name()));
    match root.name() {
        "project" if has_any(&["types", "instances", "fileHeader", "addData"]) => Ok(tc6::read(root)),
        "pou" | "pous" | "types" | "dataType" | "dataTypes" => Ok(tc6::read(root)),
        "Project" if has_any(&["Types", "Instances", "FileHeader"]) => Ok(part10::read(root, file)),
        _ => Err(not_plcopen(root)),
    }
}

fn not_plcopen(root: Node) -> Diagnostic {
    let help = match root.name() {
        "TcPlcObject" => "this is TwinCAT's own format: choose `Export PLCopenXML` on the PLC project",
        "System" => "this looks like an ACTS model, which holds no program",
        _ => "export the project as PLCopen XML (TC6) or as IEC 61131-10 XML",
    };
    Diagnostic::error(Code::NotAProgram, "this XML file is not a PLCopen export")
        .primary(root.span(), "expected a `<project>` with `<types>`, or a `<pou>`")
        .help(help)
}

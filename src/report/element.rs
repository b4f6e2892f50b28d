//! Names a block, a statement or the like.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use crate::diagnostic::{Place, Sources};
use crate::ir::{self, Locator};
use crate::project::Project;

#[derive(Clone, Serialize, JsonSchema)]
pub struct Element {
    /// The POU that holds the element.
    pub pou: String,
    /// Its worksheet, action or transition. Null for the main body.
    pub body: Option<String>,
    /// Of an element of a diagram.
    pub local_id: Option<u64>,
    /// Of a statement or an instruction.
    pub line: Option<u32>,
    pub place: Place,
}

impl Element {
    pub fn new(element: &ir::Element, project: &Project, sources: &Sources) -> Self {
        Self {
            pou: project[element.pou].name.to_string(),
            body: element.body.as_ref().map(ToString::to_string),
            local_id: if let Locator::LocalId(id) = element.locator { Some(id.0) } else { None },
            line: if let Locator::Line(line) = element.locator { Some(line) } else { None },
            place: sources.place(element.span),
        }
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.pou)?;
        self.body.iter().try_for_each(|body| write!(f, ".{body}"))?;
        match (self.local_id, self.line) {
            (Some(id), _) => write!(f, ", block {id}"),
            (_, Some(line)) => write!(f, ", line {line}"),
            _ => Ok(()),
        }
    }
}

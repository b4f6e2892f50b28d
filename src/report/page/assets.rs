//! Joins the page's style, script and data into one file.
//!
//! The script is the JavaScript modules in `web`, typed by JSDoc and embedded as they are, so building needs
//! no Node.js. `scripts/test-browser` checks their types, lints them, and runs `tests/browser` in Chromium.

use std::io::{self, Write};

use serde::Serialize;

const SHELL: &str = include_str!("web/page.html");
const STYLES: [&str; 2] = [include_str!("web/page.css"), include_str!("web/drawings.css")];

/// ES modules, which become one by losing their imports. So no two may declare the same name.
macro_rules! scripts {
    ($($name:literal)*) => { &[$(include_str!(concat!("web/", $name, ".js"))),*] };
}
const SCRIPTS: &[&str] = scripts!(
    "data" "dom" "trace" "places" "state" "proofs" "findings" "boxes" "placed" "networks" "charts" "shapes"
    "live" "diagram" "listing" "program" "checks" "waves" "events" "bands" "causal" "workbench"
    "overview" "tables" "printed" "main"
);

pub fn write(title: &str, data: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    for (position, part) in SHELL.split("%%").enumerate() {
        match part {
            _ if position % 2 == 0 => out.write_all(part.as_bytes())?,
            "title" => out.write_all(quick_xml::escape::escape(title).as_bytes())?,
            "style" => STYLES.iter().try_for_each(|style| out.write_all(style.as_bytes()))?,
            "data" => out.write_all(serde_json::to_string(data)?.replace('<', "\\u003c").as_bytes())?,
            _ => SCRIPTS.iter().try_for_each(|script| write_script(script, out))?,
        }
    }
    Ok(())
}

/// Leaves out imports, comments on lines of their own, and indentation.
fn write_script(script: &str, out: &mut dyn Write) -> io::Result<()> {
    let is_comment = |line: &str| {
        ["//", "* ", "*/"].iter().any(|start| line.starts_with(start))
            || line == "*"
            || (line.starts_with("/**") && line.find("*/").is_none_or(|end| end + 2 == line.len()))
    };
    let lines = script
        .lines()
        .map(str::trim)
        .filter(|it| !it.is_empty() && !it.starts_with("import ") && !is_comment(it));
    { lines }.try_for_each(|line| writeln!(out, "{}", line.strip_prefix("export ").unwrap_or(line)))
}

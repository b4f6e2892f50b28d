//! Holds the manual to the command line: each command in it parses, and each link leads somewhere.

use std::path::{Path, PathBuf};

use clap::{CommandFactory, Parser};
use itertools::Itertools;

use super::Cli;

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.chain(["README.md", "plc-samples/README.md"].map(|name| root.join(name)));
    let pages = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// Up to a comment or a redirection. What is quoted is one word.
fn words(line: &str) -> Vec<&str> {
    let parts = line.split(['\'', '"']).enumerate();
    let words =
        parts.flat_map(|(at, part)| if at % 2 == 0 { part.split_whitespace().collect() } else { vec![part] });
    words.take_while(|word| !["#", ">", "|", "&", "&&"].contains(word)).collect()
}

#[test]
fn each_command_of_the_manual_and_of_the_help_parses() {
    let definition = Cli::command();
    let examples = definition.get_subcommands().filter_map(|command| command.get_after_help());
    let texts = pages().into_iter().map(|(_, text)| text).chain(examples.map(ToString::to_string)).join("\n");
    let in_code =
        texts.split("```").enumerate().filter(|(at, text)| at % 2 == 1 || text.contains("Example:\n"));
    let lines = in_code.flat_map(|(_, text)| text.rsplit("Example:\n  ").flat_map(str::lines)).map(str::trim);
    let commands = lines.map(words).filter(|words| {
        words.first() == Some(&"plctest")
            && words.get(1).is_some_and(|it| definition.find_subcommand(it).is_some())
    });
    let parsed = commands.inspect(|words| {
        Cli::try_parse_from(words).unwrap_or_else(|error| panic!("{}\n{error}", words.join(" ")));
    });
    assert!(parsed.count() > 50);
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let kept = heading.trim_start_matches('#').trim().replace(' ', "-").to_lowercase();
        kept.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    let mut broken = Vec::new();
    for (page, text) in pages() {
        let links = text.split("](").skip(1).filter_map(|rest| rest.split_once(')'));
        for (link, _) in links.filter(|(link, _)| !link.contains("://")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading =
                |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == wanted);
            if !(wanted.is_empty() && target.exists()
                || std::fs::read_to_string(target).is_ok_and(has_heading))
            {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

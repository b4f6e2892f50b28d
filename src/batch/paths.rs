//! Where each POU's results go.
//!
//! Invariants: a path is valid on every system and stays inside the folder; no two are equal, even where letter
//! case is ignored; and it has no dot, so that none is another's file.

use itertools::Itertools;

use super::digest;

pub const PROGRAMS: &str = "programs";

/// Leaves room for the suffixes within the 255 bytes that a name may have.
const MAX_PART_BYTES: usize = 100;

/// For each file, POU name and place in the file. Those that would clash all get a mark of their own.
pub fn assign(pous: &[(&str, &str, usize)]) -> Vec<String> {
    let plain = pous.iter().map(|&(file, pou, _)| plain(file, pou)).collect_vec();
    let fold = |path: &String| path.to_uppercase().to_lowercase();
    let counts = plain.iter().map(fold).counts();
    let unique = |(path, pou): (String, _)| match counts[&fold(&path)] {
        1 => path,
        _ => format!("{path}~{}", &digest::of_value(pou)[..10]),
    };
    plain.into_iter().zip(pous).map(unique).collect()
}

fn plain(file: &str, pou: &str) -> String {
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    format!("{PROGRAMS}/{}", stem.split('/').chain([pou]).map(part).format("/"))
}

fn is_plain(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-')
}

fn part(name: &str) -> String {
    let mut part = name.replace(|c| !is_plain(c), "_");
    part.truncate(part.floor_char_boundary(MAX_PART_BYTES));
    let lower = part.to_ascii_lowercase();
    let is_port = |prefix| lower.strip_prefix(prefix).is_some_and(|rest| rest.chars().count() == 1);
    let is_device = ["con", "prn", "aux", "nul"].contains(&lower.as_str())
        || (lower.ends_with(char::is_numeric) && (is_port("com") || is_port("lpt")));
    if part.is_empty() || is_device { part + "_" } else { part }
}

/// For a path from a stored file, which anyone may have written.
pub fn is_safe(path: &str) -> bool {
    let is_part = |part: &str| !part.starts_with('.') && is_suffix(part);
    path.split_once('/').is_some_and(|(top, rest)| top == PROGRAMS && rest.split('/').all(is_part))
}

pub fn is_suffix(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| is_plain(c) || matches!(c, '.' | '~'))
}

/// Without the algorithm of a study, and any suffix.
pub fn of_pou(path: &str) -> &str {
    path.split_once('.').map_or(path, |(pou, _)| pou)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unsafe_name_is_made_plain() {
        let paths = assign(&[("car 1/door.v2.xml", "../Tür", 0), ("aux.st", "COM1", 0), ("a.st", "", 0)]);
        assert_eq!(paths, ["programs/car_1/door_v2/___Tür", "programs/aux_/COM1_", "programs/a/_"]);
        assert!(paths.iter().all(|path| is_safe(path)));
        assert!(
            !["programs/../x", "/programs/x", "programs//x", "programs/a\\b", "x"].into_iter().any(is_safe)
        );
    }

    #[test]
    fn names_that_differ_only_in_case_get_paths_that_differ_in_more() {
        let paths =
            assign(&[("a.st", "Door", 0), ("a.st", "Door", 1), ("A.xml", "DOOR", 0), ("b.st", "Door", 0)]);
        assert!(paths.iter().map(|path| path.to_lowercase()).all_unique());
        assert_eq!(paths[3], "programs/b/Door");
    }
}

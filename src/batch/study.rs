//! The study: which suites it asks for, and its figures by algorithm, strength and size.
//!
//! Invariant: algorithms are compared only on suites that all of them finished, so that one which gives up on the
//! hard programs does not look quick.

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use crate::report::batch::{Group, Measured, Options, Row, Size, Spread};

/// A suite that the model and the algorithm allow.
pub struct Cell<'a> {
    pub row: &'a Row,
    pub algorithm: &'a str,
    pub strength: usize,
    pub size: Size,
    pub is_tried: bool,
    /// It was done, but under a higher time limit, and took longer than the present one.
    pub is_late: bool,
    pub done: Option<Measured>,
    /// The same for the rows of one POU.
    pub pou: usize,
}

/// Those to try for a row, in order, until one meets a limit. None while its parameters are not known.
pub fn strengths<'a>(row: &Row, options: &'a Options) -> impl Iterator<Item = usize> + use<'a> {
    let (wanted, least): (&[usize], _) = match row.algorithm.as_deref() {
        None => (&[], 1),
        Some("base-choice") => (&[1], 1),
        Some("ipog-f2" | "ipog-d") => (&options.strengths, 2),
        Some(_) => (&options.strengths, 1),
    };
    let allowed = least..=row.parameters.unwrap_or(0);
    wanted.iter().copied().filter(move |strength| allowed.contains(strength))
}

pub fn cells<'a>(rows: &'a [Row], options: &Options) -> Vec<Cell<'a>> {
    let mut pous = FxHashMap::default();
    let mut cells = Vec::new();
    for row in rows {
        let (Some(algorithm), Some(parameters)) = (&row.algorithm, row.parameters) else { continue };
        // The path, unlike the name, is a POU's own.
        let (key, new) = (row.files.first().map(|file| super::paths::of_pou(file)), pous.len());
        let pou = *pous.entry((&row.file, &row.pou, key)).or_insert(new);
        let size = Size::ALL[options.sizes.iter().filter(|&&least| parameters >= least).count()];
        cells.extend(strengths(row, options).map(|strength| {
            let attempt = row.attempts.iter().find(|attempt| attempt.strength == strength);
            let (is_tried, done) = (attempt.is_some(), attempt.and_then(|attempt| attempt.done));
            let is_late =
                done.is_some_and(|it| it.time_ns.div_ceil(1_000_000) > options.program_time_limit_ms);
            Cell { row, algorithm, strength, size, is_tried, is_late, done: done.filter(|_| !is_late), pou }
        }));
    }
    cells
}

pub fn groups(cells: &[Cell], options: &Options) -> Vec<Group> {
    let mut all_done = FxHashMap::default();
    for cell in cells {
        *all_done.entry((cell.pou, cell.strength)).or_insert(true) &= cell.done.is_some();
    }
    let strengths = cells.iter().map(|cell| Some(cell.strength)).chain([None]).sorted().dedup().collect_vec();
    let sizes = [None].into_iter().chain(Size::ALL.map(Some));
    let group = |(algorithm, &strength, size): (&String, &Option<usize>, Option<Size>)| {
        let is_member = |cell: &&Cell| {
            cell.algorithm == algorithm
                && strength.is_none_or(|strength| strength == cell.strength)
                && size.is_none_or(|size| size == cell.size)
        };
        let members = cells.iter().filter(is_member).collect_vec();
        let compared = members.iter().filter(|cell| all_done[&(cell.pou, cell.strength)]);
        let compared = compared.filter_map(|cell| cell.done).collect_vec();
        (!members.is_empty()).then(|| Group {
            algorithm: algorithm.clone(),
            strength,
            size,
            possible: members.len(),
            done: members.iter().filter(|cell| cell.done.is_some()).count(),
            compared: compared.len(),
            time_ms: spread(compared.iter().map(|it| it.milliseconds())),
            rows: spread(compared.iter().map(|it| it.rows as f64)),
        })
    };
    iproduct!(&options.algorithms, &strengths, sizes).filter_map(group).collect()
}

pub fn spread(values: impl Iterator<Item = f64>) -> Option<Spread> {
    let values = values.sorted_by(f64::total_cmp).collect_vec();
    let (&min, &max, count) = (values.first()?, values.last()?, values.len());
    let median = f64::midpoint(values[(count - 1) / 2], values[count / 2]);
    Some(Spread { mean: values.iter().sum::<f64>() / count as f64, median, min, max })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::batch::Attempt;

    fn row(pou: &str, algorithm: &str, parameters: usize, rows: &[Option<usize>]) -> Row {
        let attempt = |(index, rows): (usize, &Option<usize>)| Attempt {
            strength: index + 2,
            done: rows.map(|rows| Measured { rows, time_ns: 1_000_000 }),
        };
        Row {
            pou: Some(pou.to_owned()),
            algorithm: Some(algorithm.to_owned()),
            parameters: Some(parameters),
            attempts: rows.iter().enumerate().map(attempt).collect(),
            ..Row::default()
        }
    }

    #[test]
    fn only_suites_that_every_algorithm_finished_are_compared() {
        let algorithms = vec!["ipog".to_owned(), "ipog-d".to_owned()];
        let (strengths, sizes) = (vec![2, 3, 4], [7, 20]);
        let options =
            Options { algorithms, strengths, sizes, program_time_limit_ms: 1, ..Options::default() };
        let rows = [
            row("A", "ipog", 3, &[Some(4), Some(8)]),
            row("A", "ipog-d", 3, &[Some(6), Some(8)]),
            row("B", "ipog", 7, &[Some(10), Some(30), Some(90)]),
            row("B", "ipog-d", 7, &[Some(12), None]),
        ];
        let groups = groups(&cells(&rows, &options), &options);
        let figures = |algorithm, strength, size| {
            let it = groups
                .iter()
                .find(|it| (&*it.algorithm, it.strength, it.size) == (algorithm, strength, size));
            it.map(|it| (it.possible, it.done, it.compared, it.rows.map(|rows| rows.median)))
        };
        assert_eq!(figures("ipog", Some(2), None), Some((2, 2, 2, Some(7.0))));
        assert_eq!(figures("ipog", Some(3), None), Some((2, 2, 1, Some(8.0))));
        assert_eq!(figures("ipog-d", None, Some(Size::Medium)), Some((3, 1, 1, Some(12.0))));
        assert_eq!(figures("ipog", Some(4), Some(Size::Small)), None);
    }
}

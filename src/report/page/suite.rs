//! A suite with its verdicts. The counts are of all its rows, also where only some are shown.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::Value;

use crate::harness::Verdict;
use crate::report::run;
use crate::suite::{self, Role, Suite};

const MOST_CELLS: usize = 400_000;
const MOST_TESTS: usize = 5_000;
/// Of one test, and of all together.
const MOST_FAILURES: [usize; 2] = [50, 5_000];
const MOST_REQUIREMENTS: usize = 2_000;
const TESTS_OF_A_REQUIREMENT: usize = 20;

#[derive(Serialize)]
pub struct Table {
    rows: usize,
    test_count: usize,
    columns: Vec<Column>,
    /// In the order of the suite.
    tests: Vec<Test>,
    /// The expected values in reviewed rows.
    reviewed: Cells,
    /// Those in all other rows.
    recorded: Cells,
    requirements: Vec<Requirement>,
    /// For each test that is shown, the most telling first: its position in the suite.
    #[serde(skip)]
    pub by_interest: Vec<usize>,
}

#[derive(Serialize)]
struct Column {
    /// `""`, `expect:` or `note:`.
    prefix: &'static str,
    name: String,
    texts: IndexSet<String>,
    /// A position in `texts` for each step of each test that is shown.
    cells: Vec<usize>,
}

#[derive(Serialize)]
struct Test {
    id: String,
    /// In the suite.
    position: usize,
    /// For each step: its row from 1, its scans, and whether it is reviewed.
    steps: Vec<(usize, u64, bool)>,
    /// A `run::Test`, with its first failures.
    result: Option<Value>,
}

#[derive(Default, Serialize)]
struct Cells {
    cells: usize,
    failed: usize,
}

#[derive(Default, Serialize)]
struct Requirement {
    name: String,
    /// Of the rows that name it.
    reviewed: Cells,
    recorded: Cells,
    /// How many of its tests have each verdict.
    verdicts: IndexMap<String, usize>,
    /// How many pass with cells that were not checked, which a rig cannot show.
    partly_checked: usize,
    /// The first of them, those that fail before the others.
    tests: Vec<String>,
}

/// An inconclusive test counts too, since it is not known to pass.
pub fn fails(result: &run::Test) -> bool {
    matches!(result.verdict, Verdict::Failed | Verdict::Error | Verdict::Inconclusive)
}

impl Table {
    /// `results` has an entry for each test, or none. `focus` is the id of a test that must be shown.
    pub fn new(
        suite: &Suite,
        results: &[run::Test],
        focus: Option<&str>,
        left_out: &mut Vec<String>,
    ) -> Self {
        let tests = suite.tests().unwrap_or_default();
        let interest = |&at: &usize| (focus != Some(&tests[at].id), !results.get(at).is_some_and(fails));
        let all = (0..tests.len()).sorted_by_key(interest).collect_vec();
        let mut cells = 0;
        let fits = |&at: &usize| {
            cells += tests[at].steps.len() * suite.columns().len();
            cells <= MOST_CELLS || at == all[0]
        };
        let by_interest = all.iter().copied().take_while(fits).take(MOST_TESTS).collect_vec();
        if let Some(rest @ [_, ..]) = all.get(by_interest.len()..) {
            let failing = rest.iter().filter(|&&at| results.get(at).is_some_and(fails)).count();
            left_out.push(format!(
                "The rows of {} of the {} tests, of which {failing} fail. The counts take them in.",
                rest.len(),
                tests.len()
            ));
        }
        let shown = by_interest.iter().copied().sorted().collect_vec();
        let rows = shown.iter().flat_map(|&at| &tests[at].steps).map(|step| step.row).collect_vec();
        let has_cells = |column: &&suite::Column| column.role.holds_values() || column.role == Role::Note;
        let mut table = Self {
            rows: suite.len(),
            test_count: tests.len(),
            columns: suite.columns().iter().filter(has_cells).map(|it| Column::new(it, &rows)).collect(),
            tests: Vec::new(),
            reviewed: Cells::default(),
            recorded: Cells::default(),
            requirements: Vec::new(),
            by_interest,
        };
        let (mut room, mut unlisted) = (MOST_FAILURES[1], 0);
        for &position in &shown {
            let (test, most) = (&tests[position], MOST_FAILURES[0].min(room).max(1));
            let result = results.get(position).and_then(|result| {
                let listed = result.failures.len().min(most);
                (room, unlisted) = (room.saturating_sub(listed), unlisted + result.failures.len() - listed);
                let mut value = serde_json::to_value(result).ok()?;
                value["failures"].as_array_mut()?.truncate(listed);
                Some(value)
            });
            let steps =
                test.steps.iter().map(|it| (it.row + 1, it.hold_scans, suite.is_reviewed(it.row))).collect();
            table.tests.push(Test { id: test.id.clone(), position, steps, result });
        }
        if unlisted > 0 {
            left_out.push(format!("{unlisted} failed checks that follow the first ones of their tests."));
        }
        table.count(suite, all.iter().map(|&at| (&tests[at], results.get(at))));
        let kept = super::first(&table.requirements, MOST_REQUIREMENTS, "requirements", left_out).len();
        table.requirements.truncate(kept);
        table
    }

    fn count<'a>(
        &mut self,
        suite: &Suite,
        tests: impl Iterator<Item = (&'a suite::Test, Option<&'a run::Test>)>,
    ) {
        let expected = suite.columns().iter().filter(|column| column.role == Role::Expect).collect_vec();
        let note = suite.find(Role::Note, "requirement").map(|column| &suite.columns()[column]);
        let mut requirements = IndexMap::<&str, Requirement>::new();
        for (test, result) in tests {
            let failed = result.into_iter().flat_map(|it| &it.failures).map(|it| it.moment.row - 1).counts();
            let cells_in = |row| expected.iter().filter(|column| !column.text(row).is_empty()).count();
            let all_cells: usize = test.steps.iter().map(|step| cells_in(step.row)).sum();
            let is_partly_checked =
                result.is_some_and(|it| it.verdict == Verdict::Passed && it.checked_cells < all_cells);
            let mut named = FxHashSet::default();
            for row in test.steps.iter().map(|step| step.row) {
                let (cells, is_reviewed) = (cells_in(row), suite.is_reviewed(row));
                let add = |reviewed: &mut Cells, recorded: &mut Cells| {
                    let sum = if is_reviewed { reviewed } else { recorded };
                    (sum.cells, sum.failed) =
                        (sum.cells + cells, sum.failed + failed.get(&row).unwrap_or(&0));
                };
                add(&mut self.reviewed, &mut self.recorded);
                let names = note.into_iter().flat_map(|note| note.text(row).split([',', ';'])).map(str::trim);
                for name in names.filter(|name| !name.is_empty()).unique() {
                    let requirement = requirements.entry(name).or_default();
                    add(&mut requirement.reviewed, &mut requirement.recorded);
                    if named.insert(name) {
                        requirement.add(test, result);
                        requirement.partly_checked += usize::from(is_partly_checked);
                    }
                }
            }
        }
        let named = requirements.into_iter().map(|(name, it)| Requirement { name: name.to_owned(), ..it });
        self.requirements = named.collect();
    }
}

impl Requirement {
    fn add(&mut self, test: &suite::Test, result: Option<&run::Test>) {
        let verdict =
            serde_json::to_value(result.map_or(Verdict::NotRun, |it| it.verdict)).unwrap_or_default();
        *self.verdicts.entry(verdict.as_str().unwrap_or_default().to_owned()).or_default() += 1;
        if self.tests.len() < TESTS_OF_A_REQUIREMENT {
            self.tests.push(test.id.clone());
        }
    }
}

impl Column {
    fn new(column: &suite::Column, rows: &[usize]) -> Self {
        let mut texts = IndexSet::new();
        let cells = rows.iter().map(|&row| texts.insert_full(column.text(row)).0).collect();
        let texts = texts.into_iter().map(str::to_owned).collect();
        Self { prefix: column.role.prefix(), name: column.name.clone(), texts, cells }
    }
}

//! A table to a suite: gives each column its role, and refuses a table whose tests are unclear.

use rustc_hash::{FxHashMap, FxHashSet};

use super::table::{self, Table};
use super::{Column, Notation, Role, Suite, Test};
use crate::diagnostic::{Code, Diagnostic, SourceFile};

/// Far above real use.
const MAX_COLUMNS: usize = 100_000;

impl Suite {
    /// `names` are the inputs that the caller knows. They help to find the header below a title, and two of
    /// them may differ only in letter case. Other headings are kept, for the caller to judge.
    pub fn read(
        file: &SourceFile,
        names: &[&str],
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let folded: FxHashSet<String> = names.iter().map(|name| name.to_lowercase()).collect();
        let is_name = |heading: &str| folded.contains(&heading.to_lowercase());
        let is_heading = |heading: &str| is_name(heading) || split(heading).0 != Role::Input;
        let mut table = Table::open(file, is_heading, warnings)?;
        let mut suite = Self { header_span: table::extent(&table.header), ..Self::default() };
        for cell in &table.header {
            if suite.columns.len() == MAX_COLUMNS {
                let message = format!("this suite has more than the limit of {MAX_COLUMNS} columns");
                return Err(Diagnostic::error(Code::LimitExceeded, message).at(cell.span));
            }
            let (role, name) =
                if is_name(&cell.text) { (Role::Input, &*cell.text) } else { split(&cell.text) };
            let index = suite.add_column(role, name);
            suite.columns[index].span = Some(cell.span);
        }
        refuse_repeats(&suite.columns, names)?;
        // PICT's seed files have them. Elsewhere they mean a damaged file, and checks that would be lost.
        table.short_rows =
            table.separator() == b'\t' && suite.columns.iter().all(|column| column.role == Role::Input);
        let mut cells = Vec::new();
        while let Some(span) = table.next_row(&mut cells)? {
            suite
                .columns
                .iter_mut()
                .zip(&cells)
                .for_each(|(column, cell)| column.push(&cell.text, cell.span));
            suite.row_spans.push(span);
            suite.len += 1;
        }
        suite.settle_numbers(table.separator());
        let tests = suite.tests()?;
        warnings.extend(suite.scattered_test(&tests));
        warnings.extend(suite.ids_alike(&tests));
        Ok(suite)
    }

    /// Commands add cells with a decimal point, which must not be taken for the file's mark for thousands.
    fn settle_numbers(&mut self, separator: u8) {
        let texts =
            || self.columns.iter().filter(|column| column.role.may_hold_numbers()).flat_map(Column::texts);
        let notation = Notation::of(separator, texts());
        let is_settled = notation.has_decimal_point() || texts().all(|text| notation.plain(text).is_ok());
        self.notation = if is_settled { notation.with_decimal_point() } else { notation };
        self.has_plain_source = separator == b',';
        if notation.groups_thousands() && !(self.may_hold_names() && notation.has_decimal_point()) {
            for column in self.columns.iter_mut().filter(|column| column.role.may_hold_numbers()) {
                column.respell(|text| notation.plain(text).unwrap_or(text.into()).into_owned());
            }
        }
    }

    /// Whether it may be the suite of a model with no program, in which `0,5` can be the name of a value.
    pub(super) fn may_hold_names(&self) -> bool {
        self.has_plain_source && self.columns.iter().all(|it| matches!(it.role, Role::Input | Role::Note))
    }

    /// `Open` below `open` starts a new test, from cold.
    fn ids_alike(&self, tests: &[Test]) -> Option<Diagnostic> {
        let is_alike = |pair: &&[Test]| pair[0].id.eq_ignore_ascii_case(&pair[1].id);
        let [first, second] = tests.windows(2).find(is_alike)? else { return None };
        let message =
            format!("`{}` and `{}` are two tests, whose ids differ only in letter case", first.id, second.id);
        let warning = Diagnostic::warning(Code::BadSuite, message).at(self.row_span(second.steps[0].row)?);
        Some(warning.help("if they are one test, spell its id alike in each step"))
    }

    /// Two suites pasted together may use the same ids, which joins tests that were meant to be apart.
    fn scattered_test(&self, tests: &[Test]) -> Option<Diagnostic> {
        tests.iter().find_map(|test| {
            let gap = test.steps.windows(2).find(|pair| pair[0].row + 1 != pair[1].row)?;
            let message = format!("the steps of test `{}` are not next to each other", test.id);
            let warning = Diagnostic::warning(Code::BadSuite, message)
                .primary(self.row_span(gap[1].row)?, "this row goes on")
                .secondary(self.row_span(gap[0].row)?, "from this one");
            Some(warning.help("if they are different tests, give them different ids"))
        })
    }
}

fn split(heading: &str) -> (Role, &str) {
    let (word, name) = heading.split_once(':').map_or((heading, None), |(word, name)| (word, Some(name)));
    match (word.trim().to_lowercase().replace([' ', '\u{2010}', '\u{2013}'], "-").as_str(), name) {
        ("test-id", None) => (Role::TestId, ""),
        ("hold-scans", None) => (Role::HoldScans, ""),
        ("expect", Some(name)) => (Role::Expect, name.trim()),
        ("note", Some(name)) => (Role::Note, name.trim()),
        _ => (Role::Input, heading),
    }
}

fn refuse_repeats(columns: &[Column], names: &[&str]) -> Result<(), Diagnostic> {
    let mut seen = FxHashMap::<_, Vec<&Column>>::default();
    for column in columns {
        let alike = seen.entry((column.role, column.name.to_lowercase())).or_default();
        let is_known = |column: &Column| names.contains(&column.name.as_str());
        let first =
            alike.iter().find(|other| other.name == column.name || !is_known(other) || !is_known(column));
        if let Some((first, second)) = first.and_then(|first| first.span).zip(column.span) {
            return Err(Diagnostic::error(
                Code::BadSuite,
                format!("two columns are named `{}`", column.heading()),
            )
            .at(second)
            .secondary(first, "the first")
            .help("remove or rename one of them"));
        }
        alike.push(column);
    }
    Ok(())
}

//! A workbook keeps a date or a time as a number of days. Only its style tells it from other numbers.

use chrono::{NaiveDate, TimeDelta};
use rustc_hash::FxHashMap;

use crate::xml::Node;

const MILLISECONDS_A_DAY: f64 = 86_400_000.0;

#[derive(Default)]
pub struct Dates {
    /// By style.
    is_date: Vec<bool>,
    /// Whether days count from 1904, as on old Macs.
    from_1904: bool,
}

impl Dates {
    pub fn new(styles: Node, from_1904: bool) -> Self {
        let list = |name| styles.child(name).into_iter().flat_map(|list| list.children());
        let id = |node: Node| node.attribute("numFmtId")?.parse::<u32>().ok();
        let own: FxHashMap<u32, bool> = list("numFmts")
            .filter_map(|format| Some((id(format)?, shows_date(&format.attribute("formatCode")?))))
            .collect();
        let is_date =
            |id| own.get(&id).copied().unwrap_or(matches!(id, 14..=22 | 27..=36 | 45..=47 | 50..=58));
        Self { is_date: list("cellXfs").map(|style| id(style).is_some_and(is_date)).collect(), from_1904 }
    }

    /// `12:00:01.500` or `2024-03-14 12:00:01.500`, if the cell shows its number as such.
    pub fn text(&self, cell: Node, days: f64) -> Option<String> {
        let style = cell.attribute("s").map_or(Some(0), |style| style.parse().ok())?;
        self.is_date.get::<usize>(style).filter(|&&is_date| is_date)?;
        let (year, month, day) = if self.from_1904 { (1904, 1, 1) } else { (1899, 12, 30) };
        let time = TimeDelta::try_milliseconds((days * MILLISECONDS_A_DAY).round() as i64)?;
        let moment =
            NaiveDate::from_ymd_opt(year, month, day)?.and_hms_opt(0, 0, 0)?.checked_add_signed(time)?;
        Some(if time.num_days() == 0 && days >= 0.0 { moment.time().to_string() } else { moment.to_string() })
    }
}

/// Text in quotes, escaped letters, and a colour or a currency in brackets say nothing.
fn shows_date(format: &str) -> bool {
    let mut chars = format.chars();
    while let Some(c) = chars.next() {
        match c.to_ascii_lowercase() {
            '"' => drop(chars.find(|&c| c == '"')),
            '[' => drop(chars.find(|&c| c == ']')),
            '\\' | '_' | '*' => drop(chars.next()),
            'y' | 'm' | 'd' | 'h' | 's' => return true,
            _ => {}
        }
    }
    false
}

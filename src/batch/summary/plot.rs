//! The study's plot, as SVG: mean rows and mean time against strength, with a line for each algorithm.
//!
//! Invariant: every point is the mean over the same POUs, so the lines show the strength and not who dropped out.

use std::fmt::Write;

use itertools::Itertools;
use quick_xml::escape::escape;

use crate::batch::study::{self, Cell};
use crate::report::batch::{Measured, Options};

/// Told apart with any colour vision, and by their dashes in print.
const STYLES: [(&str, &str); 6] = [
    ("#0072b2", "none"),
    ("#d55e00", "7 3"),
    ("#009e73", "2 3"),
    ("#cc79a7", "9 3 2 3"),
    ("#555555", "none"),
    ("#e69f00", "4 4"),
];
const WIDTH: f64 = 340.0;
const HEIGHT: f64 = 240.0;

type Line = Vec<(usize, f64)>;

pub fn svg(cells: &[Cell], options: &Options) -> String {
    let cells = comparable(cells);
    let pous = cells.iter().map(|cell| cell.pou).unique().count();
    let lines = |measure: fn(Measured) -> f64| {
        let line = |algorithm: &String| {
            let own = cells.iter().filter(|cell| cell.algorithm == algorithm);
            let values = own.filter_map(|cell| Some((cell.strength, measure(cell.done?)))).into_group_map();
            let means = values
                .into_iter()
                .filter_map(|(t, values)| Some((t, study::spread(values.into_iter())?.mean)));
            means.sorted_by_key(|&(strength, _)| strength).collect()
        };
        options.algorithms.iter().map(line).collect_vec()
    };
    let mut svg = String::from(concat!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 880 370" width="880" role="img" "#,
        r#"font-family="sans-serif" font-size="12"><title>Rows and time by strength</title>"#,
        r##"<rect width="880" height="370" fill="#fff"/>"##,
    ));
    let over = format!("over {pous} POU{}", if pous == 1 { "" } else { "s" });
    panel(&mut svg, 70.0, &format!("Mean rows, {over}"), &lines(|done| done.rows as f64));
    let milliseconds = lines(|done| done.milliseconds().max(0.001));
    panel(&mut svg, 510.0, &format!("Mean milliseconds, {over}"), &milliseconds);
    for (index, (algorithm, (colour, dashes))) in options.algorithms.iter().zip(STYLES).enumerate() {
        let (x, name) = (70 + 130 * index, escape(algorithm));
        _ = write!(
            svg,
            r#"<path d="M{x} 350h28" stroke="{colour}" stroke-dasharray="{dashes}" stroke-width="2"/>"#
        );
        _ = write!(svg, r#"<text x="{}" y="354">{name}</text>"#, x + 34);
    }
    svg + "</svg>\n"
}

/// Up to the highest strength at which some POU has every suite done, the suites of those POUs.
fn comparable<'a>(cells: &'a [Cell]) -> Vec<&'a Cell<'a>> {
    let by_pou = cells.iter().into_group_map_by(|cell| cell.pou);
    let reach = |own: &[&Cell]| {
        let failed = own.iter().filter(|cell| cell.done.is_none()).map(|cell| cell.strength).min();
        own.iter().map(|cell| cell.strength).filter(|&t| failed.is_none_or(|failed| t < failed)).max()
    };
    let top = by_pou.values().filter_map(|own| reach(own)).max();
    cells.iter().filter(|cell| Some(cell.strength) <= top && reach(&by_pou[&cell.pou]) == top).collect()
}

fn panel(svg: &mut String, left: f64, title: &str, lines: &[Line]) {
    _ = write!(svg, r#"<g transform="translate({left} 45)"><text y="-20" font-weight="bold">{title}</text>"#);
    let points = || lines.iter().flatten();
    let strengths = points().map(|point| point.0).minmax().into_option();
    let powers = points().map(|point| point.1.max(1e-3).log10()).minmax().into_option();
    if let Some(((first, last), (low, high))) = strengths.zip(powers) {
        let (low, high) = (low.floor(), high.ceil().max(low.floor() + 1.0));
        let x = |strength: usize| WIDTH * ((strength - first) as f64 + 0.3) / ((last - first) as f64 + 0.6);
        let y = |value: f64| HEIGHT * (high - value.max(1e-3).log10()) / (high - low);
        for power in low as i32..=high as i32 {
            let (value, decimals) = (10f64.powi(power), power.min(0).unsigned_abs() as usize);
            _ = write!(svg, r##"<path d="M0 {:.1}h{WIDTH}" stroke="#ddd"/>"##, y(value));
            _ = write!(
                svg,
                r#"<text x="-6" y="{:.1}" text-anchor="end">{value:.decimals$}</text>"#,
                y(value) + 4.0
            );
        }
        for t in first..=last {
            _ = write!(
                svg,
                r#"<text x="{:.1}" y="{}" text-anchor="middle">t = {t}</text>"#,
                x(t),
                HEIGHT + 20.0
            );
        }
        for (line, (colour, dashes)) in lines.iter().zip(STYLES) {
            let places = line.iter().map(|&(t, value)| format!("{:.1},{:.1}", x(t), y(value))).join(" ");
            let style =
                format!(r#"fill="none" stroke="{colour}" stroke-dasharray="{dashes}" stroke-width="2""#);
            _ = write!(svg, r#"<polyline points="{places}" {style}/>"#);
            for &(t, value) in line {
                _ = write!(svg, r#"<circle cx="{:.1}" cy="{:.1}" r="3" fill="{colour}"/>"#, x(t), y(value));
            }
        }
    }
    svg.push_str("</g>");
}

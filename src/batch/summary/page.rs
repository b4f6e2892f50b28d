//! The index page: one file with no script, which lists the worst rows first and links to each one's results.

use std::cmp::Reverse;
use std::io::{self, Write};

use askama::Template;
use itertools::Itertools;

use super::tables::{self, Table};
use crate::diagnostic::Diagnostic;
use crate::report::batch::{Batch, Row};

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>plctest batch</title>
<style>
:root { color-scheme: light dark }
body { font: 14px/1.45 system-ui, sans-serif; margin: 2em }
h2 { font-size: 1.1em; margin-top: 2em }
table { border-collapse: collapse }
th, td { padding: .3em .7em; text-align: left; vertical-align: top; border-bottom: 1px solid #8884 }
thead th { position: sticky; top: 0; background: Canvas }
.figure { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
.status { font-weight: 600; white-space: nowrap }
.ok { color: light-dark(#146c2e, #6dd58c) }
.finding, .bad-input, .crashed { color: light-dark(#b3261e, #f2b8b5) }
.unfinished, .out-of-budget, .not-runnable { color: light-dark(#8a5a00, #f5c451) }
.remark { min-width: 20em; overflow-wrap: anywhere }
svg { max-width: 100% }
</style>
<h1>{{ tables::tally(batch.totals) }}{% if batch.programs.is_empty() %}No jobs{% endif %}</h1>
{%- for error in errors %}
<p class="status bad-input">{{ error.message }}</p>
{%- endfor %}
<p>{% if let Some(shard) = batch.shard %}Shard {{ shard }} only. {% endif %}Made by plctest {{ version }}.
Recorded values are a baseline of what each program does, not a requirement.
<a href="summary.csv">summary.csv</a> <a href="summary.json">summary.json</a> <a href="junit.xml">junit.xml</a>
{%- if plot.is_some() %} <a href="study.csv">study.csv</a>{% endif %}</p>
{%- if let Some(plot) = plot %}
{{ plot|safe }}
{%- endif %}
{%- for table in study %}
<h2>{{ table.title }}</h2>
<table><thead><tr>{% for heading in table.headings %}<th class="figure">{{ heading }}{% endfor %}<tbody>
{%- for row in table.rows %}
<tr>{% for cell in row %}<td class="figure">{{ cell }}{% endfor %}
{%- endfor %}
</table>
{%- endfor %}
<h2>Programs, the worst first</h2>
<table><thead><tr><th>status<th>POU<th>file
{%- for heading in headings %}<th class="figure">{{ heading }}{% endfor %}<th>results<th>remark<tbody>
{%- for row in rows %}
<tr><td class="status {{ row.status.label() }}">{{ row.status.label() }}<td>
{%- if let Some(pou) = row.pou %}
{%- if let Some(report) = row.report %}<a href="{{ report }}">{{ pou }}</a>{% else %}{{ pou }}{% endif %}
{%- endif %}<td>{{ row.file }}
{%- for heading in headings %}<td class="figure">{{ tables::figure(row, heading) }}{% endfor %}<td>
{%- for (label, path) in links(row) %}<a href="{{ path }}">{{ label }}</a> {% endfor -%}
<td class="remark">{{ tables::remark(row) }}
{%- if let Some(message) = row.message %}{% if let Some(help) = message.help %}<br><i>{{ help }}</i>{% endif %}{% endif %}
{%- endfor %}
</table>
</html>
"#
)]
struct Index<'a> {
    batch: &'a Batch,
    errors: &'a [Diagnostic],
    version: &'a str,
    plot: Option<&'a str>,
    study: Vec<Table>,
    headings: Vec<&'a str>,
    rows: Vec<&'a Row>,
}

impl Index<'_> {
    fn links<'a>(&self, row: &'a Row) -> Vec<(&'a str, &'a str)> {
        let link = |path: &'a String| match path.rsplit('.').next_tuple()? {
            ("csv", strength) if row.algorithm.is_some() => Some((strength, path.as_str())),
            ("csv", "check") => Some(("witnesses", path.as_str())),
            ("csv", _) => Some(("suite", path.as_str())),
            ("toml", _) => Some(("model", path.as_str())),
            _ => None,
        };
        row.files.iter().filter_map(link).collect()
    }
}

pub fn write(
    batch: &Batch,
    errors: &[Diagnostic],
    plot: Option<&str>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let index = Index {
        batch,
        errors,
        version: env!("CARGO_PKG_VERSION"),
        plot,
        study: tables::study(batch, true),
        headings: tables::figure_headings(&batch.programs, |_| true),
        rows: batch.programs.iter().sorted_by_key(|row| Reverse(row.status)).collect(),
    };
    index.write_into(out)
}

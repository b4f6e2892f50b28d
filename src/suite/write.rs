//! A suite to canonical CSV: UTF-8, commas, line feeds, the header first, and columns ordered by role.

use std::io::{self, Write};

use super::{Column, Notation, Suite, value};

/// Most cells are copied as one block of this size, which is much quicker than a copy of any length.
const BLOCK: usize = 16;
const BUFFER: usize = 1 << 16;

impl Suite {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut columns: Vec<&Column> = self.columns.iter().collect();
        columns.sort_by_key(|column| column.role);
        let mut header = csv::Writer::from_writer(&mut *out);
        header.write_record(columns.iter().map(|column| column.heading()))?;
        header.flush()?;
        drop(header);

        let ends = (1..=columns.len()).map(|count| if count == columns.len() { b'\n' } else { b',' });
        let notation = if self.may_hold_names() { Notation::default() } else { self.notation };
        let fields: Vec<Fields> =
            columns.iter().zip(ends).map(|(column, end)| Fields::of(column, end, notation)).collect();
        let longest_row: usize = fields.iter().map(|fields| fields.longest).sum();
        let mut buffer = vec![0; BUFFER + longest_row + BLOCK];
        let mut used = 0;
        for row in 0..self.len {
            for (column, fields) in columns.iter().zip(&fields) {
                let (start, length) = fields.places[column.id(row).index()];
                if length <= BLOCK {
                    buffer[used..][..BLOCK].copy_from_slice(&fields.bytes[start..][..BLOCK]);
                } else {
                    buffer[used..][..length].copy_from_slice(&fields.bytes[start..][..length]);
                }
                used += length;
            }
            if used >= BUFFER {
                out.write_all(&buffer[..std::mem::take(&mut used)])?;
            }
        }
        out.write_all(&buffer[..used])
    }
}

/// Each text of a column as it stands in the file, with the separator or line end that follows it.
struct Fields {
    bytes: Vec<u8>,
    /// Start and length in `bytes`.
    places: Vec<(usize, usize)>,
    longest: usize,
}

impl Fields {
    fn of(column: &Column, end: u8, notation: Notation) -> Self {
        let mut fields = Self { bytes: Vec::new(), places: Vec::new(), longest: 0 };
        for text in column.texts() {
            let start = fields.bytes.len();
            let may_be_number =
                notation.has_decimal_comma() && column.role.may_hold_numbers() && text.contains(',');
            let text =
                may_be_number.then(|| value::with_point(text, notation)).flatten().unwrap_or(text.into());
            if text.contains([',', '"', '\n', '\r']) {
                fields.bytes.extend(format!("\"{}\"", text.replace('"', "\"\"")).bytes());
            } else {
                fields.bytes.extend(text.bytes());
            }
            fields.bytes.push(end);
            let length = fields.bytes.len() - start;
            fields.places.push((start, length));
            fields.longest = fields.longest.max(length);
        }
        fields.bytes.extend([0; BLOCK]);
        fields
    }
}

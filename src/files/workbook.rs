//! Worksheets to the bytes of an Excel file.
//!
//! Invariant: the bytes hold no clock, so the same cells give the same file.

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook, Worksheet, XlsxError};

pub fn workbook(
    sheets: impl IntoIterator<Item = Result<Worksheet, XlsxError>>,
) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    workbook
        .set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(1980, 1, 1)?));
    for sheet in sheets {
        workbook.push_worksheet(sheet?);
    }
    workbook.save_to_buffer()
}

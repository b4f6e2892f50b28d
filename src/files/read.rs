//! A file's bytes to text: by its byte order mark, else its XML declaration, else UTF-8, else Windows-1252.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use sha2::{Digest, Sha256};

use crate::diagnostic::{Code, Diagnostic, SourceFile, Sources};

const MAX_FILE_BYTES: u64 = 1 << 30;
/// Of `.xlsx` and `.ods` files, and of `.xls` files.
const WORKBOOK_STARTS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// Reads and decodes a file, and adds it to `sources`.
pub fn read(path: &Path, sources: &mut Sources) -> Result<Arc<SourceFile>, Diagnostic> {
    let shown = path.display();
    let bytes = read_bytes(path).map_err(|error| {
        Diagnostic::error(Code::CannotRead, format!("cannot read `{shown}`: {error}"))
            .help("check the path, and that it names a file that you may read")
    })?;
    let bytes = bytes.ok_or_else(|| {
        Diagnostic::error(Code::LimitExceeded, format!("`{shown}` is larger than the limit of 1 GiB"))
            .help("split it into smaller files")
    })?;
    if WORKBOOK_STARTS.iter().any(|start| bytes.starts_with(start)) {
        let message = format!("`{shown}` is a workbook or an archive, and not text");
        let help = "save a table as CSV, and export a program as PLCopen XML";
        return Err(Diagnostic::error(Code::BadEncoding, message).help(help));
    }
    let digest = Sha256::digest(&bytes).into();
    let text = decode(bytes).ok_or_else(|| {
        Diagnostic::error(Code::BadEncoding, format!("`{shown}` is not text, or its encoding is damaged"))
            .help("export or save it as text, in UTF-8")
    })?;
    let file = sources.add(path, text);
    file.set_digest(digest);
    Ok(file)
}

/// `None` for a file over the limit. A pipe states no length, so the reading is bounded too.
fn read_bytes(path: &Path) -> std::io::Result<Option<Vec<u8>>> {
    let file = std::fs::File::open(path)?;
    let length = file.metadata()?.len();
    if length > MAX_FILE_BYTES {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= MAX_FILE_BYTES).then_some(bytes))
}

fn decode(bytes: Vec<u8>) -> Option<String> {
    let strictly = |encoding: &'static Encoding, bytes: &[u8]| {
        encoding.decode_without_bom_handling_and_without_replacement(bytes).map(String::from)
    };
    let text = match (Encoding::for_bom(&bytes), bytes.as_slice()) {
        (Some((encoding, length)), _) => strictly(encoding, &bytes[length..])?,
        (None, [1..=127, 0, ..]) => strictly(UTF_16LE, &bytes)?,
        (None, [0, 1..=127, ..]) => strictly(UTF_16BE, &bytes)?,
        // Editors save as UTF-8 and leave the declaration alone, and other encodings are seldom valid UTF-8.
        (None, _) => match String::from_utf8(bytes) {
            Ok(text) => text,
            Err(error) => strictly(declared(error.as_bytes()).unwrap_or(WINDOWS_1252), error.as_bytes())?,
        },
    };
    // A tool that does not know the byte order mark keeps it as text, and may add its own.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\x1a']);
    (!text.contains('\0')).then(|| with_line_feeds(text))
}

/// Old Macs end lines with a carriage return alone, and a second conversion for Windows doubles it.
fn with_line_feeds(text: &str) -> String {
    match text.split('\r').skip(1).all(|rest| rest.starts_with('\n')) {
        true => text.to_owned(),
        false => text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"),
    }
}

/// The legacy encoding that an XML declaration names.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
    let (declaration, _) = head.trim_start().strip_prefix("<?xml")?.split_once("?>")?;
    let label = declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    Encoding::for_label(label.as_bytes()).filter(|encoding| encoding.output_encoding() != UTF_8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let cases: [&[u8]; 7] = [
            b"\xef\xbb\xbf\xef\xbb\xbfT\xc3\xbcr",
            b"T\xc3\xbcr",
            b"\xef\xbb\xbfT\xc3\xbcr",
            b"T\xfcr",
            b"\xff\xfeT\0\xfc\0r\0",
            b"T\0\xfc\0r\0",
            b"\0T\0\xfc\0r",
        ];
        for bytes in cases {
            assert_eq!(decode(bytes.to_vec()).as_deref(), Some("Tür"));
        }
    }

    #[test]
    fn a_declared_encoding_is_used() {
        let text = decode(b"<?xml version='1.0' encoding='windows-1251'?>\xc4".to_vec()).unwrap();
        assert!(text.ends_with('Д'));
    }

    #[test]
    fn a_lone_carriage_return_ends_a_line() {
        assert_eq!(decode(b"LD a\rST b\r".to_vec()).as_deref(), Some("LD a\nST b\n"));
        assert_eq!(decode(b"a\rb\r\nc\r\r\nd".to_vec()).as_deref(), Some("a\nb\nc\nd"));
    }

    #[test]
    fn a_binary_file_is_not_text() {
        assert_eq!(decode(b"PK\x03\x04\0\0\x08".to_vec()), None);
    }
}

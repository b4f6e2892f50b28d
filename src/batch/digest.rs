//! SHA-256 in hex, by which a batch knows that a file is the same. It trusts no file's date for that.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use serde::Serialize;
use sha2::{Digest, Sha256};

pub fn of_file(path: &Path) -> io::Result<String> {
    let (mut reader, mut hasher) = (BufReader::with_capacity(1 << 16, File::open(path)?), Sha256::new());
    loop {
        let length = reader.fill_buf().inspect(|bytes| hasher.update(bytes))?.len();
        if length == 0 {
            return Ok(hex(&hasher.finalize()));
        }
        reader.consume(length);
    }
}

pub fn of_value(value: &impl Serialize) -> String {
    hex(&Sha256::digest(serde_json::to_vec(value).unwrap_or_default()))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

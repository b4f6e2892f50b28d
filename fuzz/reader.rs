//! Fuzzes the reader that `PLCTEST_READER` names. `scripts/fuzz` runs it.

#![no_main]

use std::sync::LazyLock;

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("PLCTEST_READER").unwrap_or_default());

libfuzzer_sys::fuzz_target!(|text: &str| {
    plctest::internals::feed(&READER, text);
});

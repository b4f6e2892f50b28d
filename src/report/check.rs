//! The JSON of `check`.

//! The JSON of `export`.

//! The JSON of `diff`.

//! The JSON of `batch`.

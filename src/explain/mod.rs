//! The chain of causes behind a value.

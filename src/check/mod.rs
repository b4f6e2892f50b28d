//! Faults that need no expected values.

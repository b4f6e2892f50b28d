//! The model format of Microsoft's PICT, with its default separators and without regard to letter case.

mod condition;
pub mod read;
pub mod write;

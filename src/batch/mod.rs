//! Many programs at once.

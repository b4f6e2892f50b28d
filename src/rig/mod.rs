//! The way to a rig and back.

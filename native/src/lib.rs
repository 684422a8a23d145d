//! The `veritab` command line.

pub mod inputs;

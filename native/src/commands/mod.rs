//! One file for each subcommand.

pub mod table;
pub mod train;

/// How a command ended, as its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Done = 0,
    BadInput = 2,
}

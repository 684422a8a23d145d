//! One file for each subcommand.

pub mod completions;
pub mod eval;
pub mod export;
pub mod predict;
pub mod table;
pub mod train;
pub mod triage;
pub mod verify;

/// How a command ended, as its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Done = 0,
    /// `verify --strict` met a statement that no program shows to be entailed.
    NotShown = 1,
    BadInput = 2,
}

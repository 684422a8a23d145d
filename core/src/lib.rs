//! Checks statements against a table and shows the working.
//!
//! Read a [`Table`], give it to a [`Verifier`] with some statements, and get a [`Finding`] for each.

mod analysis;
pub mod dataset;
mod explain;
mod finding;
mod link;
pub mod model;
mod program;
mod search;
mod sentences;
pub mod sheet;
pub mod table;
pub mod value;
mod verifier;
mod words;

pub use finding::{Finding, Probabilities, Verdict};
pub use model::ModelFiles;
pub use sentences::sentences;
pub use table::{Format, Position, ReadError, Table};
pub use verifier::{Cpu, MAX_STATEMENT_CHARS, Verifier, VerifyError};

//! Checks statements against a table and shows the working.
//!
//! Read a [`Table`], give it to a [`Verifier`] with some statements, and get a [`Finding`] for each.

mod analysis;
pub mod dataset;
pub mod encoder;
mod explain;
mod finding;
mod link;
pub mod meaning;
pub mod model;
mod pipeline;
mod program;
mod search;
mod sentences;
pub mod sheet;
pub mod siamese;
pub mod store;
pub mod table;
pub mod tapas;
pub mod triage;
pub mod value;
mod verifier;
mod words;

pub use finding::{Clause, Correction, Finding, Gap, Probabilities, Verdict};
pub use pipeline::Pipeline;
pub use sentences::sentences;
pub use store::ModelFiles;
pub use table::{Format, Position, ReadError, Table};
pub use verifier::{Cpu, MAX_STATEMENT_CHARS, Verifier, VerifyError};

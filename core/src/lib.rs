#![doc = include_str!("../README.md")]

mod analysis;
mod cores;
pub mod dataset;
mod explain;
mod finding;
mod link;
mod pipeline;
mod program;
mod search;
mod sentences;
pub mod sheet;
pub mod table;
pub mod triage;
mod verifier;
mod words;

// Public only for the trainer and the wasm bindings. They may change in any version.
#[doc(hidden)]
pub mod encoder;
#[doc(hidden)]
pub mod meaning;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod siamese;
#[doc(hidden)]
pub mod store;
#[doc(hidden)]
pub mod tapas;
#[doc(hidden)]
pub mod value;

pub use finding::{Clause, Correction, Finding, Gap, Probabilities, Verdict};
pub use meaning::Reader;
pub use pipeline::Pipeline;
pub use sentences::sentences;
pub use store::ModelFiles;
pub use table::{Format, Position, ReadError, Table};
pub use verifier::{Cpu, MAX_STATEMENT_CHARS, Verifier, VerifyError};

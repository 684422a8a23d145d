//! Checks statements against a table and shows the working.

pub mod dataset;
mod finding;
mod sentences;
pub mod sheet;
pub mod table;
pub mod value;

pub use finding::{Finding, Probabilities, Verdict};
pub use sentences::sentences;
pub use table::{Format, Position, ReadError, Table};

//! The recipes, and the one loop that trains them.

pub mod programs;
mod ranges;
mod run;
pub mod siamese;
pub mod store;
pub mod tapas;
pub mod triage;
mod tuning;

//! The recipes, and the one loop that trains them. The files here that no folder holds are mostly `lite`'s.

mod corpus;
mod fit;
mod loss;
mod ranges;
mod run;
pub mod siamese;
pub mod store;
pub mod tapas;
mod tuning;
mod unknowns;
mod validation;
mod vocabulary;

pub use fit::Training;

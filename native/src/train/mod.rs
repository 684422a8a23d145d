//! Trains the `lite` model: builds examples, fits the network, calibrates it and stores it.

mod corpus;
mod fit;
mod loss;
mod store;
mod unknowns;
mod validation;
mod vocabulary;

pub use corpus::Source;
pub use fit::Training;

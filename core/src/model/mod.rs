//! The `lite` network, what it is shown, and how it is stored. Public so that a trainer can build one.

mod batch;
mod example;
mod features;
mod files;
mod network;
mod reading_features;
mod roles;
mod word_features;

pub use batch::Batch;
pub use example::{Candidate, Example};
pub use features::{Feature, Keys, Vocabularies};
pub use files::{Manifest, Model};
pub use network::{Judgement, Network, Sizes};

pub use crate::program::Truth;

//! The network of `lite` and `base`, what it is shown, and how it is stored. Public so that a trainer can build one.

mod batch;
mod cells;
mod committee;
mod example;
mod features;
mod files;
mod lesson;
mod logic;
mod network;
mod reading_features;
mod roles;
mod word_features;

pub use batch::Batch;
pub use cells::{CellFacts, CellScorer};
pub use committee::Committee;
pub use example::{Candidate, Example};
pub use features::{Feature, Keys, Vocabularies};
pub use files::{Manifest, Model};
pub use lesson::Lesson;
pub use network::{Judgement, Network, Sizes};

pub use crate::program::Truth;

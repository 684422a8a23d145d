//! One transformer encoder for BERT, MiniLM, DistilBERT and TAPAS, with its tokenizer and its checkpoint reader.
//!
//! ```no_run
//! # use veritab_core::Cpu;
//! # use veritab_core::encoder::{Checkpoint, CheckpointFiles, SentenceEncoder};
//! # fn embed(files: &CheckpointFiles) -> Result<(), veritab_core::VerifyError> {
//! let Checkpoint { config, tokenizer, mut tensors, .. } = Checkpoint::read(files)?;
//! let device = Default::default();
//! let network = tensors.fill(SentenceEncoder::<Cpu>::new(&config, 0.0, &device), &device)?;
//! let vectors = network.embed(&[&tokenizer.sentence("North sold the most.", 128)?]);
//! # Ok(()) }
//! ```

mod batch;
mod block;
mod checkpoint;
mod config;
mod names;
mod network;
mod sentences;
mod steps;
mod tokenizer;

pub(crate) use batch::read_back;
pub use batch::{Sequence, TOKEN_TYPES};
pub use checkpoint::{Checkpoint, CheckpointFiles};
pub use config::Config;
pub use network::Encoder;
pub use sentences::SentenceEncoder;
pub use tokenizer::Tokenizer;

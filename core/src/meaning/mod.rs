//! What a pretrained encoder adds to `base`: each word in its context, and the table's word that is nearest in meaning.

mod context;
mod kin;
mod stored;

use std::sync::{Arc, Mutex, PoisonError};

use burn::prelude::Backend;
use rustc_hash::{FxHashMap, FxHashSet};

pub use stored::{bundle, store_encoder};

use crate::encoder::{Checkpoint, SentenceEncoder, Tokenizer, read_back};
use crate::link::{Index, Meaning, Sentence};
use crate::{ModelFiles, VerifyError};

/// The vectors of this many words are remembered from one table to the next.
const REMEMBERED_WORDS: usize = 30_000;
const TOKENS_PER_WORD: usize = 12;

type Vectors = FxHashMap<String, Arc<[f32]>>;

/// The frozen encoder that `base` and triage share. Clones share its weights and what it remembers.
#[derive(Clone)]
pub struct Reader<B: Backend> {
    #[doc(hidden)]
    pub tokenizer: Tokenizer,
    #[doc(hidden)]
    pub network: SentenceEncoder<B>,
    #[doc(hidden)]
    pub width: usize,
    remembered: Arc<Mutex<Vectors>>,
}

impl<B: Backend> Reader<B> {
    /// Takes any stored model that holds an encoder.
    pub fn load(files: ModelFiles, device: &B::Device) -> Result<Self, VerifyError> {
        Reader::from_checkpoint(&mut Checkpoint::stored(files)?, device)
    }

    /// Leaves the tensors that are not the encoder's.
    pub(crate) fn from_checkpoint(checkpoint: &mut Checkpoint, device: &B::Device) -> Result<Self, VerifyError> {
        let Checkpoint { config, tokenizer, tensors, .. } = checkpoint;
        let network = tensors.fill(SentenceEncoder::new(config, 0.0, device), device)?;
        Ok(Reader { tokenizer: tokenizer.clone(), network, width: config.width, remembered: Arc::default() })
    }

    /// Gives each sentence its [`Meaning`].
    pub(crate) async fn read(&self, index: &Index<'_>, sentences: Vec<&mut Sentence<'_>>) -> Result<(), VerifyError> {
        let seen: Vec<&Sentence> = sentences.iter().map(|sentence| &**sentence).collect();
        let contexts = context::of(self, &seen).await?;
        let names = kin::names(index, &self.tokenizer);
        let unlinked = seen.iter().flat_map(|sentence| {
            sentence.words.iter().filter(|word| kin::is_unlinked(index, word)).map(|word| word.text.as_str())
        });
        let vectors = self.vectors(names.iter().map(|name| name.text).chain(unlinked).collect()).await?;
        for (sentence, context) in sentences.into_iter().zip(contexts) {
            let (kin, affinity) = kin::find(index, &names, sentence, &vectors);
            sentence.meaning = Meaning { context, kin, affinity };
        }
        Ok(())
    }

    /// A vector of length one for each word, read on its own.
    async fn vectors(&self, words: FxHashSet<&str>) -> Result<Vectors, VerifyError> {
        let remembered = || self.remembered.lock().unwrap_or_else(PoisonError::into_inner);
        let recall = |word: &&str| Some(((*word).to_owned(), remembered().get(*word)?.clone()));
        let mut vectors: Vectors = words.iter().filter_map(recall).collect();
        let new: Vec<&str> = words.into_iter().filter(|word| !vectors.contains_key(*word)).collect();
        if new.is_empty() {
            return Ok(vectors);
        }
        let sequences = new.iter().map(|word| self.tokenizer.sentence(word, TOKENS_PER_WORD));
        let sequences = sequences.collect::<Result<Vec<_>, _>>()?;
        let numbers = read_back(self.network.directions(&sequences.iter().collect::<Vec<_>>())).await?;
        let mut remembered = remembered();
        if remembered.len() > REMEMBERED_WORDS {
            remembered.clear();
        }
        for (word, vector) in new.into_iter().zip(numbers.chunks(self.width).map(Arc::<[f32]>::from)) {
            remembered.insert(word.to_owned(), vector.clone());
            vectors.insert(word.to_owned(), vector);
        }
        Ok(vectors)
    }
}

//! BERT's WordPiece tokenizer, built from a `vocab.txt`.

use std::sync::Arc;

use serde_json::{Map, Value, json};
use tokenizers::EncodeOptions;

use super::{Config, Sequence};
use crate::VerifyError;
use crate::store::{Tensors, fault};

/// The tensor that holds `vocab.txt`, so that a model is two files whatever its recipe.
const VOCABULARY: &str = "vocabulary";

/// Text is always text: a `[SEP]` in a statement is three ordinary tokens. Clones share the vocabulary.
#[derive(Clone)]
pub struct Tokenizer {
    pieces: Arc<tokenizers::Tokenizer>,
    vocabulary: Arc<str>,
    continues_word: Arc<[bool]>,
    pub(crate) start: u32,
    pub(crate) separator: u32,
    /// Stands for a table cell that says nothing.
    pub(crate) empty: u32,
}

impl Tokenizer {
    pub fn new(vocabulary: &[u8], config: &Config) -> Result<Tokenizer, VerifyError> {
        let vocabulary = str::from_utf8(vocabulary).map_err(|_| fault("its vocabulary is not UTF-8"))?;
        let tokens: Vec<&str> = vocabulary.lines().collect();
        if tokens.len() > config.words {
            return Err(fault(format!("its vocabulary has {} tokens, but {} vectors", tokens.len(), config.words)));
        }
        let find = |wanted: &str| tokens.iter().position(|&token| token == wanted).map(|id| id as u32);
        let need = |wanted: &str| find(wanted).ok_or_else(|| fault(format!("its vocabulary has no {wanted}")));
        let (start, separator, unknown) = (need("[CLS]")?, need("[SEP]")?, need("[UNK]")?);
        // Transformers adds a missing [EMPTY] at the end. With no vector there, TAPAS's own place for it serves.
        let added = (tokens.len() < config.words).then_some(tokens.len() as u32);
        let empty = find("[EMPTY]").or(added).or(find("[unused0]")).unwrap_or(unknown);
        let ids: Map<String, Value> = (0..).zip(&tokens).map(|(id, &token)| (token.to_owned(), json!(id))).collect();
        let description = json!({
            "version": "2.0",
            "normalizer": {
                "type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true,
                "strip_accents": config.strip_accents, "lowercase": config.lowercase,
            },
            "pre_tokenizer": {"type": "BertPreTokenizer"},
            "model": {
                "type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
                "max_input_chars_per_word": 100, "vocab": ids,
            },
        });
        Ok(Tokenizer {
            pieces: tokenizers::from_json(&description.to_string()).map_err(fault)?.into(),
            vocabulary: vocabulary.into(),
            continues_word: tokens.iter().map(|token| token.starts_with("##")).collect(),
            start,
            separator,
            empty,
        })
    }

    pub fn stored_in(tensors: &Tensors, config: &Config) -> Result<Tokenizer, VerifyError> {
        Tokenizer::new(tensors.bytes(VOCABULARY)?, config)
    }

    pub fn store_in(&self, tensors: &mut Tensors) {
        tensors.put_bytes(VOCABULARY, self.vocabulary.as_bytes().to_vec());
    }

    /// The ids of a text's tokens, with nothing added.
    pub fn ids(&self, text: &str) -> Result<Vec<u32>, VerifyError> {
        let mut tokens = Vec::new();
        self.pieces.encode_into(text, &EncodeOptions::no_specials(), &mut tokens).map_err(fault)?;
        Ok(tokens.into_iter().map(|token| token.id()).collect())
    }

    /// `[CLS] text [SEP]`, cut to at most `window` tokens.
    pub fn sentence(&self, text: &str, window: usize) -> Result<Sequence, VerifyError> {
        let mut ids = self.ids(text)?;
        ids.truncate(window.saturating_sub(2));
        Ok(Sequence { ids: [&[self.start], &ids[..], &[self.separator]].concat(), types: Vec::new() })
    }

    pub(crate) fn continues_word(&self, id: u32) -> bool {
        self.continues_word.get(id as usize) == Some(&true)
    }
}

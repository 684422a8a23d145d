//! A vector for each word of a statement, as the encoder reads it among the others.

use std::ops::Range;
use std::sync::Arc;

use burn::prelude::Backend;
use half::f16;

use super::Reader;
use crate::VerifyError;
use crate::encoder::{Sequence, Tokenizer, read_back};
use crate::link::Sentence;

/// A word's job in its sentence is settled in the first blocks, so the rest are not worth their time.
const BLOCKS: usize = 3;
/// Three tokens for each of the most words that a statement can have still fit BERT's window.
const TOKENS_PER_WORD: usize = 3;
/// Statements of a similar length go through the encoder this many at a time.
const PER_PASS: usize = 8;

/// For each sentence, its words' vectors one after another.
pub async fn of<B: Backend>(reader: &Reader<B>, sentences: &[&Sentence<'_>]) -> Result<Vec<Arc<[f16]>>, VerifyError> {
    let encoded = sentences.iter().map(|sentence| encode(&reader.tokenizer, sentence));
    let encoded = encoded.collect::<Result<Vec<_>, _>>()?;
    let mut order: Vec<usize> = (0..sentences.len()).collect();
    order.sort_by_key(|&at| encoded[at].0.ids.len());
    let (width, mut contexts) = (reader.width, vec![Arc::default(); sentences.len()]);
    for pass in order.chunks(PER_PASS) {
        let sequences: Vec<&Sequence> = pass.iter().map(|&at| &encoded[at].0).collect();
        let numbers = read_back(reader.network.encoder.tokens_after(BLOCKS, &sequences).flatten(0, 1)).await?;
        for (&at, tokens) in pass.iter().zip(numbers.chunks(numbers.len() / pass.len())) {
            let mean = |word: &Range<usize>, place: usize| {
                word.clone().map(|token| tokens[token * width + place]).sum::<f32>() / word.len().max(1) as f32
            };
            let vector = |word| (0..width).map(move |place| f16::from_f32(mean(word, place)));
            contexts[at] = encoded[at].1.iter().flat_map(vector).collect();
        }
    }
    Ok(contexts)
}

/// The tokens of a sentence, and which of them each word has.
fn encode(tokenizer: &Tokenizer, sentence: &Sentence) -> Result<(Sequence, Vec<Range<usize>>), VerifyError> {
    let (mut ids, mut words) = (vec![tokenizer.start], Vec::new());
    let comma = tokenizer.ids(",")?;
    for word in &sentence.words {
        let mut tokens = tokenizer.ids(&sentence.text[word.bytes.clone()])?;
        tokens.truncate(TOKENS_PER_WORD - usize::from(word.after_comma));
        ids.extend(comma.iter().filter(|_| word.after_comma));
        words.push(ids.len()..ids.len() + tokens.len());
        ids.extend(tokens);
    }
    ids.push(tokenizer.separator);
    Ok((Sequence { ids, types: Vec::new() }, words))
}

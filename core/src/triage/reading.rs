//! One pass of the encoder over each question.

use burn::prelude::*;

use super::{Question, form};
use crate::VerifyError;
use crate::encoder::{Sequence, Tokenizer, read_back};
use crate::meaning::Reader;
use crate::table::tidy;

/// The most tokens of a question that are read, besides the two that frame it.
const WINDOW: usize = 158;
/// A longer question loses its middle, since the asking often comes last.
const KEPT_AT_END: usize = 48;
/// How much more a token counts when it is in the subject or in a sentence that asks.
const EMPHASIS: f32 = 3.0;

/// All that any method needs of a question. [`super::Input`] describes the parts.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub(super) tokens: Vec<u32>,
    pub(super) sentence: Vec<f32>,
    pub(super) words: Vec<f32>,
    pub(super) layers: Vec<f32>,
    pub(super) second_sentence: Vec<f32>,
    pub(super) form: Vec<f32>,
    /// In lower case, without stray spaces.
    pub category: String,
}

/// Takes at least one question.
pub async fn read<B: Backend>(
    reader: &Reader<B>,
    second: Option<&Reader<B>>,
    questions: &[Question],
) -> Result<Vec<Reading>, VerifyError> {
    let texts = tokenize(&reader.tokenizer, questions)?;
    let sequences: Vec<&Sequence> = texts.iter().map(|text| &text.sequence).collect();
    let vectors = Tensor::cat(vec![reader.network.mean_word_vectors(&sequences), pool(reader, &texts)], 1);
    let vectors = read_back(vectors).await?;
    let reading = |((question, text), vectors): ((&Question, &Tokens), &[f32])| {
        let (words, rest) = vectors.split_at(reader.width);
        let (sentence, layers) = rest.split_at(reader.width);
        let length = sentence.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::EPSILON);
        Reading {
            tokens: text.sequence.ids.clone(),
            sentence: sentence.iter().map(|value| value / length).collect(),
            words: words.to_vec(),
            layers: layers.to_vec(),
            second_sentence: Vec::new(),
            form: form::of(&question.text()),
            category: tidy(&question.category).to_lowercase(),
        }
    };
    let mut readings: Vec<Reading> =
        questions.iter().zip(&texts).zip(vectors.chunks(vectors.len() / questions.len())).map(reading).collect();
    if let Some(second) = second {
        let texts = tokenize(&second.tokenizer, questions)?;
        let sequences: Vec<&Sequence> = texts.iter().map(|text| &text.sequence).collect();
        let vectors = read_back(second.network.directions(&sequences)).await?;
        for (reading, vector) in readings.iter_mut().zip(vectors.chunks(second.width)) {
            reading.second_sentence = vector.to_vec();
        }
    }
    Ok(readings)
}

/// For each text, the last block's plain mean, then every block's weighted mean.
fn pool<B: Backend>(reader: &Reader<B>, texts: &[Tokens]) -> Tensor<B, 2> {
    let sequences: Vec<&Sequence> = texts.iter().map(|text| &text.sequence).collect();
    reader.network.in_passes(&sequences, |places| {
        let pass: Vec<&Sequence> = places.iter().map(|&at| sequences[at]).collect();
        let blocks = reader.network.encoder.tokens_by_block(&pass);
        let last = blocks.last().expect("a checked configuration has a block").clone();
        let [count, length, _] = last.dims();
        let shares = |weigh: fn(f32) -> f32| {
            let mut shares = vec![0.0; count * length];
            for (shares, &at) in shares.chunks_mut(length).zip(places) {
                let weights = texts[at].weights.iter().map(|&weight| weigh(weight));
                let sum: f32 = weights.clone().sum();
                shares.iter_mut().zip(weights).for_each(|(share, weight)| *share = weight / sum);
            }
            Tensor::<B, 3>::from_data(TensorData::new(shares, [count, 1, length]), &last.device())
        };
        let (even, weighted) = (shares(|_| 1.0), shares(|weight| weight));
        let layers = blocks.into_iter().map(|tokens| weighted.clone().matmul(tokens));
        Tensor::cat([even.matmul(last)].into_iter().chain(layers).collect(), 2).flatten(0, 1)
    })
}

struct Tokens {
    sequence: Sequence,
    weights: Vec<f32>,
}

fn tokenize(tokenizer: &Tokenizer, questions: &[Question]) -> Result<Vec<Tokens>, VerifyError> {
    let (asks, stops) = (tokenizer.ids("?")?, tokenizer.ids(". !")?);
    let tokens = |question: &Question| {
        let (subject, body) = (tokenizer.ids(&tidy(&question.subject))?, tokenizer.ids(&tidy(&question.body))?);
        let body_weights = weigh_sentences(&body, &asks, &stops);
        let mut tokens: Vec<(u32, f32)> =
            subject.into_iter().map(|id| (id, EMPHASIS)).chain(body.into_iter().zip(body_weights)).collect();
        if tokens.len() > WINDOW {
            tokens.drain(WINDOW - KEPT_AT_END..tokens.len() - KEPT_AT_END);
        }
        let framed = [(tokenizer.start, EMPHASIS)].into_iter().chain(tokens).chain([(tokenizer.separator, 1.0)]);
        let (ids, weights) = framed.unzip();
        Ok(Tokens { sequence: Sequence { ids, types: Vec::new() }, weights })
    };
    questions.iter().map(tokens).collect()
}

/// Emphasises the sentences that end in one of `asks`.
fn weigh_sentences(ids: &[u32], asks: &[u32], stops: &[u32]) -> Vec<f32> {
    let sentences = ids.split_inclusive(|id| asks.contains(id) || stops.contains(id));
    let weight = |sentence: &[u32]| if sentence.last().is_some_and(|id| asks.contains(id)) { EMPHASIS } else { 1.0 };
    sentences.flat_map(|sentence| std::iter::repeat_n(weight(sentence), sentence.len())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_sentence_that_asks_is_emphasised() {
        let (ask, stop) = (1, 2);
        let weights = weigh_sentences(&[7, stop, 8, 9, ask, 7], &[ask], &[stop]);
        assert_eq!(weights, [1.0, 1.0, EMPHASIS, EMPHASIS, EMPHASIS, 1.0]);
    }
}

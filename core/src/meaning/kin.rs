//! Finds the table's word that is nearest in meaning to each word that the table lacks.

use super::Vectors;
use crate::encoder::Tokenizer;
use crate::link::{Index, Kin, Phrase, Place, Sentence, Word};
use crate::words::{self, Cue, Stem};

/// Headings come first, so a long table loses only row labels.
const MOST_NAMES: usize = 200;
/// A word is taken for one of the table's when it is this near, and this much nearer than to any other. "South" is
/// near "North", but as near to "East".
const NEAR: f32 = 0.55;
const CLEAR_LEAD: f32 = 0.1;

/// A word of a heading or a row label.
pub struct Name<'i> {
    pub text: &'i str,
    stem: Stem,
    phrases: &'i [u32],
}

pub fn names<'i>(index: &'i Index, tokenizer: &Tokenizer) -> Vec<Name<'i>> {
    let vocabulary = &index.vocabulary;
    let name = |(text, stem): &'i (String, Stem)| {
        let phrases = vocabulary.postings.get(stem)?;
        let is_worth_reading = match vocabulary.phrases[*phrases.first()? as usize].place {
            Place::Header | Place::Section => true,
            // A label that takes several tokens is mostly a proper name, which means nothing to the encoder.
            Place::Column(column) => index.is_label(column) && tokenizer.ids(text).is_ok_and(|ids| ids.len() == 1),
        };
        is_worth_reading.then_some(Name { text, stem: *stem, phrases })
    };
    vocabulary.spellings.iter().take(10 * MOST_NAMES).filter_map(name).take(MOST_NAMES).collect()
}

pub fn is_unlinked(index: &Index, word: &Word) -> bool {
    let has_content = word.text.len() >= 3 && !words::is_figure(&word.text) && !word.cues.has(Cue::Stop);
    has_content && !index.vocabulary.postings.contains_key(&word.stem)
}

/// Each word's kin, and for each column how near its heading is to any unlinked word.
pub fn find(index: &Index, names: &[Name], sentence: &Sentence, vectors: &Vectors) -> (Vec<Option<Kin>>, Vec<f32>) {
    let mut affinity = vec![0.0_f32; index.sheet.columns.len()];
    let phrases = |name: &Name<'_>| -> Vec<&Phrase> {
        name.phrases.iter().take(16).map(|&id| &index.vocabulary.phrases[id as usize]).collect()
    };
    let of_word = |(at, word): (usize, &Word)| {
        let vector = vectors.get(&word.text).filter(|_| is_unlinked(index, word))?;
        let cosine = |name: &Name| vectors[name.text].iter().zip(vector.iter()).map(|(a, b)| a * b).sum::<f32>();
        let cosines: Vec<(&Name, f32)> = names.iter().map(|name| (name, cosine(name))).collect();
        for &(name, cosine) in &cosines {
            let headings = phrases(name).into_iter().filter(|phrase| phrase.place == Place::Header);
            for &column in headings.flat_map(|heading| &heading.lines) {
                affinity[column as usize] = affinity[column as usize].max(cosine);
            }
        }
        let &(nearest, cosine) = cosines.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let is_rival = |&(other, near): &(&Name, f32)| other.phrases != nearest.phrases && near > cosine - CLEAR_LEAD;
        let is_proper = at > 0 && sentence.text[word.bytes.clone()].starts_with(char::is_uppercase);
        let stands_for = cosine >= NEAR && word.cues.is_plain() && !is_proper && !cosines.iter().any(is_rival);
        Some(Kin { stem: stands_for.then_some(nearest.stem), cosine })
    };
    let kin = sentence.words.iter().enumerate().map(of_word).collect();
    (kin, affinity)
}

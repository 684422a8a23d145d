//! The abbreviations that a caption or a legend spells out: `Hb, haemoglobin;` and `haemoglobin (Hb)`.

use super::vocabulary::Vocabulary;
use super::{Sentence, Span};
use crate::words::{self, Cue, Stem};

const LONGEST_ABBREVIATION: usize = 8;
const MOST_WORDS: usize = 6;
const MOST_ENTRIES: usize = 100;

/// Each expansion's stems, with the phrases that have its abbreviation.
#[derive(Default)]
pub struct Glossary(Vec<(Vec<Stem>, Vec<u32>)>);

fn content(text: &str) -> Vec<Stem> {
    words::stems(text).filter(|&stem| !words::cues_of(stem).has(Cue::Stop)).collect()
}

impl Glossary {
    pub fn new(texts: [&str; 2], vocabulary: &Vocabulary) -> Glossary {
        let entry = |(short, long): (&str, &str)| {
            let is_short = short.len() <= LONGEST_ABBREVIATION && short.contains(char::is_uppercase);
            let (stem, expansion) = (words::stems(short).next().filter(|_| is_short)?, content(long));
            let phrases = vocabulary.postings.get(&stem).filter(|_| (1..=MOST_WORDS).contains(&expansion.len()))?;
            Some((expansion, phrases.iter().copied().take(MOST_ENTRIES).collect()))
        };
        let pairs = texts.into_iter().flat_map(|text| listed(text).chain(bracketed(text)));
        Glossary(pairs.filter_map(entry).take(MOST_ENTRIES).collect())
    }

    /// The words that spell an abbreviation out, with each phrase that they name.
    pub fn find(&self, sentence: &Sentence) -> Vec<(Span, u32)> {
        let content: Vec<usize> = (sentence.all() - sentence.cued(&[Cue::Stop])).iter().collect();
        let mut found = Vec::new();
        for (expansion, phrases) in &self.0 {
            for window in content.windows(expansion.len()) {
                if window.iter().map(|&at| &sentence.words[at].stem).eq(expansion) {
                    found.extend(phrases.iter().map(|&phrase| (window.iter().copied().collect(), phrase)));
                }
            }
        }
        found
    }
}

/// `Abbreviations: Hb, haemoglobin; WBC = white blood cells.`
fn listed(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split([';', '.']).flat_map(|entries| {
        let parts = || entries.split([',', ':', '=']).map(str::trim);
        let opens_alike = |(short, long): &(&str, &str)| initial(short) == initial(long) && long.len() > short.len();
        parts().zip(parts().skip(1)).filter(opens_alike)
    })
}

/// The expansion is taken to start at the nearest word with the abbreviation's first letter.
fn bracketed(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split(')').filter_map(|piece| {
        let (before, short) = piece.rsplit_once('(')?;
        let starts: Vec<usize> = words::split(before).map(|word| word.start).collect();
        let start = starts.into_iter().rev().take(MOST_WORDS).find(|&at| initial(&before[at..]) == initial(short))?;
        Some((short, &before[start..]))
    })
}

fn initial(text: &str) -> Option<char> {
    text.chars().next().map(|letter| letter.to_ascii_lowercase())
}

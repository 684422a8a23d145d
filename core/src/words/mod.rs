//! Words as the linker compares them: split, folded and stemmed the same way in statements and in cells.

mod lexicon;

use std::ops::Range;

use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub use lexicon::{Cue, Cues, cues_of, synonyms_of};

/// A word reduced to its stem, as a hash. Trained models store these, so the hash must never change.
pub type Stem = u64;

/// FNV-1a, which is the same on every platform.
pub const fn hash(text: &str) -> u64 {
    let (bytes, mut state, mut at) = (text.as_bytes(), 0xcbf2_9ce4_8422_2325_u64, 0);
    while at < bytes.len() {
        state = (state ^ bytes[at] as u64).wrapping_mul(0x100_0000_01b3);
        at += 1;
    }
    state
}

/// The byte ranges of runs of letters, of figures, and of the few signs that carry meaning.
/// Letters and digits part, so that `CO2` and `CO 2` are the same two words.
pub fn split(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let is_sign = |c: char| matches!(c, '%' | '<' | '>' | '&' | ';' | '≤' | '≥');
        let start = at + text[at..].find(|c: char| c.is_alphanumeric() || is_sign(c))?;
        let rest = &text[start..];
        let first = rest.chars().next()?;
        at = start
            + match first {
                '0'..='9' => figure_length(rest.as_bytes()),
                _ if first.is_alphabetic() => letters_length(rest),
                _ => first.len_utf8(),
            };
        Some(start..at)
    })
}

fn figure_length(bytes: &[u8]) -> usize {
    let digits = |from: usize| bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut end = digits(0);
    loop {
        match (bytes.get(end), (end < bytes.len()).then(|| digits(end + 1))) {
            (Some(b'.'), Some(count @ 1..)) | (Some(b','), Some(count @ 3)) => end += 1 + count,
            _ => return end,
        }
    }
}

/// A contracted "not" is a word of its own: `didn't` is `did` and `n't`.
fn letters_length(text: &str) -> usize {
    let end = text.find(|c: char| !c.is_alphabetic() && !is_combining_mark(c)).unwrap_or(text.len());
    let ending = ["'t", "’t"].into_iter().find(|ending| text[end..].starts_with(ending));
    match ending {
        Some(ending) if text[..end].eq_ignore_ascii_case("n") => end + ending.len(),
        Some(_) if text[..end].ends_with(['n', 'N']) => end - 1,
        _ => end,
    }
}

/// Lower case, without accents, apostrophes or thousands separators.
pub fn fold(word: &str) -> String {
    if word == "&" {
        return "and".to_owned();
    }
    let kept = |c: &char| !is_combining_mark(*c) && !matches!(c, ',' | '\'' | '’');
    if word.is_ascii() {
        return word.chars().filter(kept).map(|c| c.to_ascii_lowercase()).collect();
    }
    word.nfkd().filter(kept).flat_map(char::to_lowercase).collect()
}

/// The stem of a folded word.
pub fn stem(word: &str) -> Stem {
    regular_stem(lexicon::regular_form(word))
}

/// The operator that a mistyped word was meant to be: `diffrent`, `coulmn`. Any other word is kept.
pub fn respelt(word: &str) -> &str {
    const OFTEN_MISTYPED: &str = "different highest lowest maximum minimum column columns table greater average \
        unique percentage increase increased decrease decreased largest smallest negative positive";
    let is_slip = |right: &&str| {
        // A short word with one letter changed or added is mostly another word: "tablet", "lowers".
        let is_near = right.len() >= 7 || word.bytes().all(|letter| right.as_bytes().contains(&letter));
        word.len() >= 5
            && is_near
            && word.as_bytes()[0] == right.as_bytes()[0]
            && strsim::osa_distance(word, right) == 1
    };
    let is_known = |_: &&str| cues_of(stem(word)) != Cues::default();
    OFTEN_MISTYPED.split(' ').find(is_slip).filter(|right| !is_known(right)).unwrap_or(word)
}

pub fn stems(text: &str) -> impl Iterator<Item = Stem> {
    split(text).map(|word| stem(&fold(&text[word])))
}

fn regular_stem(word: &str) -> Stem {
    if word.len() < 4 || is_figure(word) {
        return hash(word);
    }
    hash(&Stemmer::create(Algorithm::English).stem(word))
}

pub fn is_figure(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> Vec<String> {
        split(text).map(|span| fold(&text[span])).collect()
    }

    #[test]
    fn letters_figures_and_signs_part() {
        assert_eq!(
            words("CO2 didn't top 1,204.5% in Zürich, 3,4."),
            ["co", "2", "did", "nt", "top", "1204.5", "%", "in", "zurich", "3", "4"]
        );
    }

    #[test]
    fn forms_of_a_word_share_a_stem() {
        assert_eq!(stem("won"), stem("wins"));
        assert_eq!(stem("increasing"), stem("increased"));
        assert_ne!(stem("higher"), stem("highest"));
    }
}

//! A statement as words, cues, numbers and dates, before any table is looked at.

use std::ops::Range;

use super::{MAX_WORDS, Span};
use crate::sheet::Sheet;
use crate::value::Literal;
use crate::words::{self, Cue, Cues, Stem};

pub struct Word {
    pub bytes: Range<usize>,
    pub text: String,
    pub stem: Stem,
    pub cues: Cues,
    pub after_comma: bool,
}

pub struct Sentence<'s> {
    pub text: &'s str,
    pub words: Vec<Word>,
    pub literals: Vec<(Span, Literal)>,
}

impl<'s> Sentence<'s> {
    /// `None` when there are too many words: reading only some of them could pass a false statement.
    pub fn new(sheet: &Sheet, text: &'s str) -> Option<Sentence<'s>> {
        let mut words: Vec<Word> = Vec::new();
        for bytes in words::split(text) {
            let folded = words::fold(&text[bytes.clone()]);
            let stem = words::stem(&folded);
            let after_comma = words.last().is_some_and(|last| text[last.bytes.end..bytes.start].contains(','));
            words.push(Word { bytes, text: folded, stem, cues: words::cues_of(stem), after_comma });
        }
        if words.len() > MAX_WORDS {
            return None;
        }
        guess_unlisted_degrees(&mut words);
        let span_of = |bytes: Range<usize>| -> Span {
            (0..words.len())
                .filter(|&at| words[at].bytes.start < bytes.end && bytes.start < words[at].bytes.end)
                .collect()
        };
        let literals = sheet.scan(text).into_iter().map(|(bytes, literal)| (span_of(bytes), literal));
        let literals = literals.filter(|(span, _)| !span.is_empty()).collect();
        Some(Sentence { text, words, literals })
    }

    pub fn all(&self) -> Span {
        Span::of(0..self.words.len())
    }

    pub fn matching(&self, wanted: impl Fn(&Word) -> bool) -> Span {
        (0..self.words.len()).filter(|&at| wanted(&self.words[at])).collect()
    }

    pub fn cued(&self, cues: &[Cue]) -> Span {
        self.matching(|word| word.cues.any(cues))
    }

    pub fn spelled(&self, texts: &[&str]) -> Span {
        self.matching(|word| texts.contains(&word.text.as_str()))
    }

    /// The word at a place, or nothing past either end. Callers step back with `wrapping_sub`.
    pub fn word(&self, at: usize) -> &str {
        self.words.get(at).map_or("", |word| &word.text)
    }

    pub fn cues(&self, at: usize) -> Cues {
        self.words.get(at).map_or(Cues::default(), |word| word.cues)
    }

    pub fn literal_words(&self) -> Span {
        self.literals.iter().map(|(span, _)| *span).collect()
    }

    /// The statement's own text from the first to the last word of a span.
    pub fn quote(&self, span: Span) -> &'s str {
        match span.is_empty() {
            true => "",
            false => &self.text[self.words[span.start()].bytes.start..self.words[span.end() - 1].bytes.end],
        }
    }

    /// The same, with the currency sign or minus that comes before a figure.
    pub fn quote_figure(&self, span: Span) -> &'s str {
        let Some(first) = self.words.get(span.start()) else { return "" };
        let start = self.text[..first.bytes.start].trim_end_matches(['$', '£', '€', '¥', '₹', '.', '-', '−']).len();
        &self.text[start..self.words[span.end() - 1].bytes.end]
    }

    /// The text between two spans, trimmed.
    pub fn gap(&self, first: Span, second: Span) -> &'s str {
        self.text
            .get(self.words[first.end() - 1].bytes.end..self.words[second.start()].bytes.start)
            .map_or("", str::trim)
    }
}

/// "the sweetest" and "sweeter than" are degrees, though no list says which way they point.
fn guess_unlisted_degrees(words: &mut [Word]) {
    for at in 0..words.len() {
        if words[at].cues != Cues::default() || words[at].text.len() < 6 {
            continue;
        }
        let than_follows = words[at + 1..].iter().take(3).any(|word| word.text == "than");
        if words[at].text.ends_with("est") && at > 0 && matches!(words[at - 1].text.as_str(), "the" | "s" | "second") {
            words[at].cues = words[at].cues.with(Cue::Best);
        } else if words[at].text.ends_with("er") && than_follows {
            let listed = words.iter().any(|word| word.cues.any(&[Cue::More, Cue::Less, Cue::Better, Cue::Worse]));
            words[at].cues = if listed { words[at].cues } else { words[at].cues.with(Cue::Better) };
        }
    }
}

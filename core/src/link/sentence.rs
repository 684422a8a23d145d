//! A statement as words, cues, numbers and dates, before any table is looked at.

use std::ops::Range;
use std::sync::Arc;

use super::{MAX_WORDS, Span};
use crate::sheet::Sheet;
use crate::value::{Literal, Unit};
use crate::words::{self, Cue, Cues, Stem};

pub struct Word {
    pub bytes: Range<usize>,
    pub text: String,
    pub stem: Stem,
    pub cues: Cues,
    pub after_comma: bool,
}

/// What an encoder made of a statement. It is empty for `lite`.
#[derive(Default)]
pub struct Meaning {
    /// The words' vectors, one after another.
    pub context: Arc<[half::f16]>,
    /// For each word that the table lacks.
    pub kin: Vec<Option<Kin>>,
    /// For each column, how near its heading is to any of those words.
    pub affinity: Vec<f32>,
}

#[derive(Clone, Copy)]
pub struct Kin {
    /// The table's word that this one stands for, if any does.
    pub stem: Option<Stem>,
    /// With the nearest of the table's words.
    pub cosine: f32,
}

pub struct Sentence<'s> {
    pub text: &'s str,
    pub words: Vec<Word>,
    pub literals: Vec<(Span, Literal)>,
    pub meaning: Meaning,
    unit_words: Span,
}

impl<'s> Sentence<'s> {
    /// `None` when there are too many words: reading only some of them could pass a false statement.
    pub fn new(sheet: &Sheet, text: &'s str) -> Option<Sentence<'s>> {
        let mut words: Vec<Word> = Vec::new();
        for bytes in words::split(text) {
            let folded = words::fold(&text[bytes.clone()]);
            let stem = words::stem(words::respelt(&folded));
            let after_comma = words.last().is_some_and(|last| text[last.bytes.end..bytes.start].contains(','));
            words.push(Word { bytes, text: folded, stem, cues: words::cues_of(stem), after_comma });
        }
        if words.len() > MAX_WORDS {
            return None;
        }
        guess_unlisted_degrees(&mut words);
        settle_idioms(&mut words);
        let literals = super::literals::find(sheet, text, &words);
        let unit_of = |(span, literal): &(Span, Literal)| match literal {
            Literal::Number(number) if !matches!(number.unit, Unit::None | Unit::Ordinal) || number.scale != 1.0 => {
                *span - Span::at(span.start())
            }
            _ => Span::EMPTY,
        };
        let unit_words = literals.iter().map(unit_of).collect();
        Some(Sentence { text, words, literals, meaning: Meaning::default(), unit_words })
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

    pub fn kin(&self, at: usize) -> Option<Kin> {
        self.meaning.kin.get(at).copied().flatten()
    }

    /// The words that give figures their unit or scale.
    pub fn unit_words(&self) -> Span {
        self.unit_words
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
        if !words[at].cues.is_plain() || words[at].text.len() < 6 {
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

/// Words that lose their usual hint beside another: nothing rises in "make up", and "at least" ranks nothing.
fn settle_idioms(words: &mut [Word]) {
    const BEFORE_UP: [&str; 11] = ["make", "take", "add", "set", "ring", "sum", "pick", "sign", "end", "rack", "chalk"];
    if let Some(first) = words.first_mut().filter(|first| first.text == "most") {
        first.cues = Cues::of(&[Cue::Majority]);
    }
    for at in 1..words.len() {
        let before = &words[at - 1];
        let follows = |verbs: &[&str]| verbs.iter().any(|verb| words::stem(verb) == before.stem);
        let soon = |at: usize, reach, wanted: &dyn Fn(&Word) -> bool| words[at + 1..].iter().take(reach).any(wanted);
        match words[at].text.as_str() {
            "up" if follows(&BEFORE_UP) => {
                if before.cues.has(Cue::Sum) {
                    words[at - 1].cues = Cues::of(&[Cue::Sum]);
                }
                words[at].cues = Cues::of(&[Cue::Filler]);
            }
            "up" if before.stem == words::stem("runner") => words[at].cues = Cues::of(&[Cue::Best]),
            "as" if is_equative(words, at) => words[at].cues = words[at].cues.with(Cue::Same),
            "only" if before.text == "not" => {
                words[at - 1].cues = Cues::of(&[Cue::Stop]);
                words[at].cues = Cues::of(&[Cue::Stop]);
            }
            "most" if matches!(before.text.as_str(), "in" | "for" | "that") || words[at].after_comma => {
                words[at].cues = Cues::of(&[Cue::Majority]);
            }
            "went" | "gone" | "goes" if soon(at, 1, &|word| word.text == "from") => {
                words[at].cues = Cues::of(&[Cue::Change])
            }
            "recorded" | "records" | "recording" => words[at].cues = words[at].cues.without(Cue::Best),
            "won" | "win" | "wins" if soon(at, 4, &|word| word.text == "by") => {
                words[at].cues = words[at].cues.with(Cue::Better)
            }
            "lost" if soon(at, 4, &|word| word.text == "by") => words[at].cues = words[at].cues.with(Cue::Worse),
            // "won 31 seats" and "led to" rank nothing.
            "won" | "win" | "wins" if soon(at, 1, &|word| words::is_figure(&word.text)) => {
                words[at].cues = Cues::of(&[Cue::Filler])
            }
            "led" | "leads" | "lead" if soon(at, 1, &|word| word.text == "to") => {
                words[at].cues = Cues::of(&[Cue::Cause])
            }
            "between" if soon(at, 1, &|word| word.text != "them") => words[at].cues = Cues::of(&[Cue::Stop]),
            "least" | "most" if before.text == "at" => words[at].cues = Cues::of(&[Cue::Stop]),
            _ => {}
        }
    }
}

/// The first "as" of "won as many as they lost", but not of "twice as many as".
fn is_equative(words: &[Word], at: usize) -> bool {
    let scaled = matches!(words[at - 1].text.as_str(), "twice" | "times" | "half" | "third" | "quarter" | "least");
    let degree = words.get(at + 1).is_some_and(|next| matches!(next.text.as_str(), "many" | "much" | "often"));
    !scaled && degree && words[at + 1..].iter().take(4).any(|word| word.text == "as")
}

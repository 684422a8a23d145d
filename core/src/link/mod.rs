//! Ties a statement's words to the table's headers, cells and caption, and to quantities.

mod duties;
mod glossary;
mod index;
mod indexed;
mod literals;
mod mention;
mod operand;
mod profile;
mod proportion;
mod sentence;
mod span;
mod stars;
mod vocabulary;
mod years;

use std::sync::Arc;

pub use duties::Duties;
pub use index::{Index, Lines, lines_where};
pub use indexed::with_index;
pub use mention::{Likeness, Mention};
pub use profile::{Profile, affirms, is_code};
pub use sentence::{Kin, Meaning, Sentence, Word};
pub use span::{MAX_WORDS, Span};
pub use stars::{Stars, stars_in};
pub use vocabulary::{Phrase, Place};

use crate::program::Operand;
use crate::words::{self, Cue, Stem};

/// A statement with all that its words may refer to.
pub struct Links<'s> {
    pub sentence: Sentence<'s>,
    pub mentions: Vec<Mention>,
    pub operands: Vec<Arc<Operand>>,
    /// Words that the caption or a title row has.
    pub in_title: Span,
    /// Runs of words that repeat the title, as "the 200 metres final" does. They mostly set the scene.
    pub scene: Span,
    pub in_notes: Span,
    /// Words that stand anywhere in the grid, whether or not they name something.
    pub in_grid: Span,
    /// Words that carry meaning, and that neither the table nor any operator accounts for.
    pub strangers: Span,
    pub duties: Duties,
}

impl<'s> Links<'s> {
    /// The words that name a header or a cell.
    pub fn named(&self) -> Span {
        self.mentions.iter().map(|mention| mention.span).collect()
    }

    /// Whether a word that the table lacks stands where the rest of a name should: "diastolic" for `Systolic pressure`.
    pub fn is_contradicted(&self, mention: &Mention) -> bool {
        let is_partial = mention.recall < 1.0 || mention.likeness == Likeness::Initials;
        is_partial && self.strangers.has(mention.span.start().wrapping_sub(1))
    }

    pub fn new(index: &Index, sentence: Sentence<'s>) -> Links<'s> {
        let vocabulary = &index.vocabulary;
        let mentions = mention::find(index, &sentence);
        let operands = operand::find(&sentence);
        let known = |has: &dyn Fn(&Stem) -> bool| {
            sentence.matching(|word| {
                !word.cues.has(Cue::Stop) && (has(&word.stem) || words::synonyms_of(word.stem).iter().any(has))
            })
        };
        let in_title = known(&|stem| vocabulary.title.contains(stem));
        let repeats_title = |&at: &usize| {
            let pair = [&sentence.words[at - 1], &sentence.words[at]];
            pair.iter().all(|word| !word.cues.has(Cue::Stop))
                && vocabulary.title_pairs.contains(&pair.map(|word| word.stem))
        };
        let scene = (1..sentence.words.len()).filter(repeats_title).map(|at| Span::of(at - 1..at + 1)).collect();
        let in_notes = known(&|stem| vocabulary.notes.contains(stem));
        let in_grid = sentence.matching(|word| vocabulary.postings.contains_key(&word.stem));
        let sure = mentions.iter().filter(|found| found.likeness != Likeness::Meaning);
        let used: Span = sure.map(|found| found.span).chain(operands.iter().map(|found| found.trace.own)).collect();
        let meaningful = sentence.matching(|word| word.cues.carries_meaning());
        let strangers = meaningful - used - in_title - in_notes - in_grid;
        let duties = Duties::new(index, &sentence, &mentions, &operands, in_title, scene);
        let operands = operands.into_iter().map(Arc::new).collect();
        Links { sentence, mentions, operands, in_title, scene, in_notes, in_grid, strangers, duties }
    }
}

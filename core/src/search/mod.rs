//! Proposes the programs that a statement's words and links allow, within a fixed budget.
//!
//! Pieces are built from the words up (picks, scopes, series), and put together wherever their types agree and
//! they need no word twice. The beam keeps those that account for the most. Nothing here runs a program, so
//! whether a reading is true never decides whether it is proposed.

mod assemble;
mod clauses;
mod comparisons;
mod contrasts;
mod degrees;
mod frames;
mod growth;
mod misreadings;
mod picks;
mod relatives;
mod scopes;
mod templates;
pub mod typing;
mod weights;

use std::sync::Arc;

use crate::link::{Index, Links, Sentence, Span};
use crate::program::{Operand, Pick, Reading, Trace};
use crate::words::Cue;

/// The most readings that the ranker sees for one statement.
pub const BUDGET: usize = 32;

/// What the search may use for a whole statement, or for one clause of it.
struct Stock<'a> {
    index: &'a Index<'a>,
    links: &'a Links<'a>,
    sentence: &'a Sentence<'a>,
    /// The clause's own words. Picks may come from outside them: a later clause often shares the subject.
    words: Span,
    /// What it is worth to account for each word.
    weights: Vec<f32>,
    picks: Vec<Arc<Pick>>,
}

impl Stock<'_> {
    fn score(&self, trace: Trace) -> f32 {
        trace.covered.iter().map(|word| self.weights[word]).sum::<f32>() + trace.bias
    }

    /// The first few words of the clause that are in any of these classes.
    fn cues(&self, cues: &[Cue]) -> impl Iterator<Item = Span> + use<> {
        (self.sentence.cued(cues) & self.words).iter().take(4).map(Span::at)
    }

    fn operands(&self) -> impl Iterator<Item = &Arc<Operand>> {
        self.links.operands.iter().filter(|operand| operand.figure.within(self.words)).take(24)
    }

    /// An operand's trace when it is taken as a claimed value, which a name or one end of a range seldom is.
    fn as_value(&self, operand: &Operand) -> Trace {
        let is_end_of = |range: &Arc<Operand>| {
            let is_between = self.sentence.word(range.trace.own.start()) == "between";
            is_between && range.figure != operand.figure && operand.figure.within(range.figure)
        };
        let serves_otherwise =
            operand.figure.overlaps(self.links.duties.naming) || self.links.operands.iter().any(is_end_of);
        let is_in_name = operand.figure.overlaps(self.links.duties.in_names);
        operand.trace.biased(-0.9 * f32::from(serves_otherwise) - 0.8 * f32::from(is_in_name))
    }

    /// The picks that the clause itself names.
    fn own_picks(&self) -> impl Iterator<Item = &Arc<Pick>> {
        self.picks.iter().filter(|pick| !pick.span().is_empty() && pick.span().within(self.words))
    }
}

/// The likeliest readings of a statement, by the search's own score.
pub fn readings(index: &Index, links: &Links) -> Vec<Reading> {
    let sentence = &links.sentence;
    let mut stock =
        Stock { index, links, sentence, words: sentence.all(), weights: weights::of(links), picks: Vec::new() };
    stock.picks = picks::all(&stock);
    let mut readings = assemble::best(&stock, BUDGET);
    readings.extend(clauses::conjunctions(&stock));
    // A reading that skips a denial says the opposite of the statement.
    let denials = sentence.spelled(&["not", "nt", "never"]) & links.duties.operators;
    insist_on(&mut readings, denials, Span::EMPTY);
    // In "North sold the most, at $1.9bn" the figure is an aside, and checking it alone would miss the claim.
    insist_on(&mut readings, before_an_aside(links), links.duties.figures);
    keep_best(&mut readings, BUDGET);
    readings
}

/// Drops the readings that skip some words, provided that one accounts for them and for those `beside` too.
fn insist_on(readings: &mut Vec<Reading>, words: Span, beside: Span) {
    if readings.iter().any(|reading| (words | beside).within(reading.trace.covered)) {
        readings.retain(|reading| words.within(reading.trace.covered));
    }
}

/// The superlatives that come before a comma and a figure, as in ", at 5" or ", with 5".
fn before_an_aside(links: &Links) -> Span {
    let sentence = &links.sentence;
    let opens_aside = |&at: &usize| sentence.words[at].after_comma && links.duties.figures.has(at + 1);
    let aside = sentence.spelled(&["at", "with"]).iter().find(opens_aside).unwrap_or(0);
    (sentence.cued(&[Cue::Most, Cue::Least]) & links.duties.operators & Span::of(0..aside)) - links.named()
}

fn keep_best(readings: &mut Vec<Reading>, count: usize) {
    readings.sort_by(|a, b| b.prior.total_cmp(&a.prior));
    readings.truncate(count);
}

//! Keeps a statement from passing with confidence when part of it went unchecked.

use super::names::Writer;
use crate::analysis::Run;
use crate::link::{Likeness, Links, Mention, Span};
use crate::program::Condition;
use crate::words::{self, Cue};

/// With no program, "entailed" needs this much.
const GUESS: f32 = 0.6;
/// The most that "entailed" gets with no program, or with one that leaves out a figure or a denial.
const UNSHOWN: f32 = 0.7;
/// The most that it gets when the program leaves out a name or an operator, or links a word by meaning alone.
const LOOSELY_SHOWN: f32 = 0.88;

/// Figures and denials that a reading leaves out. A date that could be either of two days is among them.
fn left_out(links: &Links, run: &Run) -> Span {
    let (sentence, duties) = (&links.sentence, &links.duties);
    let unread = sentence.matching(|word| words::is_figure(&word.text)) - sentence.literal_words() - links.in_grid;
    ((unread - links.in_title) | duties.figures | (duties.operators & sentence.cued(&[Cue::Not])))
        - run.reading.trace.covered
}

fn linked_by_meaning(run: &Run) -> impl Iterator<Item = &Mention> {
    mentions(run).filter(|mention| mention.likeness == Likeness::Meaning)
}

fn mentions(run: &Run) -> impl Iterator<Item = &Mention> {
    run.reading.checks.iter().flat_map(|check| check.picks()).filter_map(|pick| match &pick.condition {
        Condition::Named(mention) => Some(mention),
        _ => None,
    })
}

/// Nothing ties the statement to the table or to an operator, as with one in another language.
pub fn has_no_foothold(links: &Links) -> bool {
    let operators = links.sentence.matching(|word| !word.cues.is_plain() && !word.cues.has(Cue::Stop));
    links.mentions.is_empty()
        && (operators | links.in_title | links.in_notes | links.sentence.literal_words()).is_empty()
}

pub fn unchecked(links: &Links, run: &Run) -> Option<String> {
    let words = left_out(links, run);
    (!words.is_empty()).then(|| {
        format!("The calculation leaves out {}, which was not checked.", super::names::quoted(&links.sentence, words))
    })
}

/// Says which words were linked by meaning alone.
pub fn loose_links(writer: &Writer, run: &Run) -> Option<String> {
    let mention = linked_by_meaning(run).next()?;
    Some(format!("\"{}\" is taken to mean {}.", writer.sentence.quote(mention.span), writer.text(mention.cell)))
}

/// A weak "entailed" with no program is wrong more often than right, so it becomes unknown.
pub fn unless_a_guess([entailed, refuted, unknown]: [f32; 3]) -> [f32; 3] {
    let kept = if entailed < GUESS { 0.5 } else { 1.0 };
    [entailed * kept, refuted * kept, unknown + (entailed + refuted) * (1.0 - kept)]
}

pub fn capped([entailed, refuted, unknown]: [f32; 3], links: &Links, winner: Option<&Run>) -> [f32; 3] {
    let ceiling = match winner {
        Some(run) if left_out(links, run).is_empty() => {
            let covered = run.reading.trace.covered;
            let is_whole = links.duties.all().within(covered) && (links.strangers - covered).len() < 2;
            let is_loose =
                mentions(run).any(|mention| mention.likeness == Likeness::Meaning || links.is_contradicted(mention));
            if is_whole && !is_loose { 1.0 } else { LOOSELY_SHOWN }
        }
        _ => UNSHOWN,
    };
    let excess = (entailed - ceiling).max(0.0);
    [entailed - excess, refuted + excess / 2.0, unknown + excess / 2.0]
}

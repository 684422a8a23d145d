//! Keeps a statement from passing with confidence when part of it went unchecked.

use std::sync::Arc;

use super::names::Writer;
use crate::analysis::Run;
use crate::link::{Likeness, Links, Mention, Span};
use crate::program::{Axis, Check, Condition, Fold, Series, Truth};
use crate::value::Unit;
use crate::words::{self, Cue};

/// With no program, "entailed" needs this much.
const GUESS: f32 = 0.6;
/// The most that "entailed" gets with no program, or with one that leaves out a figure or an operator.
const UNSHOWN: f32 = 0.7;
/// The most that it gets when the program leaves out a name, or links a word by meaning alone.
const LOOSELY_SHOWN: f32 = 0.88;

/// Figures and operators that a reading leaves out. A date that could be either of two days is among them.
fn left_out(links: &Links, run: &Run) -> Span {
    let (sentence, duties) = (&links.sentence, &links.duties);
    let unread = sentence.matching(|word| words::is_figure(&word.text)) - sentence.literal_words() - links.in_grid;
    ((unread - links.in_title) | duties.figures | claiming_operators(links)) - run.reading.trace.covered
}

/// Without those that belong to a name, and those that only round off a phrase, as in "the most common" and "3 times".
fn claiming_operators(links: &Links) -> Span {
    let (sentence, operators) = (&links.sentence, links.duties.operators);
    let follows = |before: Span| operators.iter().filter(|at| before.has(at.wrapping_sub(1))).map(Span::at).collect();
    let (after_operator, after_figure): (Span, Span) = (follows(operators), follows(sentence.literal_words()));
    let trailing = after_operator | (after_figure & sentence.spelled(&["times"]));
    (operators - links.named() - trailing) | (operators & sentence.cued(&[Cue::Not]))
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

/// "North has the highest revenue" may mean North's best row or all its rows. Says so when the two disagree.
pub fn unless_added_up(writer: &Writer, run: &Run) -> Option<String> {
    let index = writer.index;
    run.checks().find_map(|(check, outcome)| {
        let (name, column) = check.ranked_group(index)?;
        let Series::Fold { fold, cue, of } = &*check.series else { return None };
        let measures = of.lines(index, &check.scopes, Axis::Column);
        let adds_up = measures.is_subset(&index.numeric)
            && measures.ones().all(|column| matches!(index.profiles[column].unit, Unit::None | Unit::Currency(_)));
        if !adds_up || measures.count_ones(..) > 1 || name.span().start() > cue.start() {
            return None;
        }
        let of = Arc::new(Series::Groups { column, fold: Fold::Sum, of: of.clone() });
        let totals = Check { series: Arc::new(Series::Fold { fold: *fold, cue: *cue, of }), ..check.clone() };
        let other = totals.run(index);
        (other.truth != outcome.truth && other.truth != Truth::Undefined)
            .then(|| format!("Added up, the answer is the opposite. {}", super::working::of(writer, &totals, &other)))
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

/// `shown` is the reading that backs "entailed" with no reservation, if one does.
pub fn capped([entailed, refuted, unknown]: [f32; 3], links: &Links, shown: Option<&Run>) -> [f32; 3] {
    let ceiling = match shown {
        Some(run) => {
            let covered = run.reading.trace.covered;
            let is_whole = links.duties.all().within(covered) && (links.strangers - covered).len() < 2;
            let is_loose =
                mentions(run).any(|mention| mention.likeness == Likeness::Meaning || links.is_contradicted(mention));
            if is_whole && !is_loose { 1.0 } else { LOOSELY_SHOWN }
        }
        None => UNSHOWN,
    };
    let excess = (entailed - ceiling).max(0.0);
    [entailed - excess, refuted + excess / 2.0, unknown + excess / 2.0]
}

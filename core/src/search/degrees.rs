//! Which way the statement's superlatives and comparatives point.

use std::sync::Arc;

use super::Stock;
use crate::link::Span;
use crate::program::{Axis, Direction, End, Pick, Trace};
use crate::value::{Literal, Unit};
use crate::words::Cue;

pub struct Superlative {
    pub end: End,
    pub place: usize,
    pub trace: Trace,
    /// "first" and "latest" are about order in time or in the table.
    pub of_order: bool,
}

pub struct Comparative {
    pub direction: Direction,
    pub trace: Trace,
    pub sense: Sense,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sense {
    /// "higher than"
    Degree,
    /// "rose"
    Movement,
    /// "before"
    Order,
}

/// Whether a word points the other way in this table is for the ranker to learn, so where it might, both are offered.
fn both_ways(stock: &Stock, cue: Span) -> Option<f32> {
    let word = &stock.sentence.words[cue.start()];
    let of_height = ["high", "low", "above", "below", "rose", "climb", "fell", "drop"]
        .iter()
        .any(|start| word.text.starts_with(start));
    let of_merit = word.cues.any(&[Cue::Best, Cue::Worst, Cue::Better, Cue::Worse])
        || word.text.starts_with("improv")
        || word.text.starts_with("wors");
    (of_merit.then_some(-0.2)).or((of_height && stock.index.has_ranks).then_some(-0.7))
}

pub fn superlatives(stock: &Stock) -> Vec<Superlative> {
    let sentence = stock.sentence;
    let ordinals = || {
        sentence.literals.iter().filter_map(|(span, literal)| match literal {
            Literal::Number(number) if number.unit == Unit::Ordinal && span.within(stock.words) => {
                Some((*span, number.figure as usize))
            }
            _ => None,
        })
    };
    let mut found = Vec::new();
    let mut add = |end: End, place, span, bias, flip: Option<f32>, of_order| {
        found.push(Superlative { end, place, trace: Trace::of(span, bias), of_order });
        found.extend(flip.map(|flip| Superlative {
            end: end.opposite(),
            place,
            trace: Trace::of(span, bias + flip),
            of_order,
        }));
    };
    for cue in stock.cues(&[Cue::Most, Cue::Least, Cue::Best, Cue::Worst, Cue::First, Cue::Last]) {
        let (at, cues) = (cue.start(), sentence.cues(cue.start()));
        if sentence.word(at) == "most" && sentence.word(at + 1).starts_with("recent") {
            continue;
        }
        let cue = if sentence.word(at.wrapping_sub(1)) == "most" { cue | Span::at(at - 1) } else { cue };
        let end = if cues.any(&[Cue::Least, Cue::Worst]) || (cues.has(Cue::First) && !cues.has(Cue::Best)) {
            End::Low
        } else {
            End::High
        };
        let ordinal = ordinals().find(|(span, _)| matches!(span.offset_to(cue), Some(1..=2)));
        let runner_up = (sentence.word(at) == "up").then(|| (Span::at(at - 1), 2));
        let (span, place) = ordinal.or(runner_up).map_or((cue, 1), |(span, place)| (span | cue, place));
        let of_order = cues.any(&[Cue::First, Cue::Last]);
        // "ranked first" and "came last" are about merit, and "the most efficient" may be the lowest figure.
        let merit = (of_order.then_some(-0.5))
            .or((sentence.cues(at + 1).is_plain() && matches!(sentence.word(at), "most" | "least")).then_some(-1.2));
        add(end, place, span, 0.0, both_ways(stock, Span::at(at)).or(merit), of_order);
    }
    for (span, place) in
        ordinals().filter(|(span, place)| *place > 1 && !span.overlaps(stock.links.duties.naming)).take(2)
    {
        add(End::High, place, span, -0.5, Some(-0.2), true);
    }
    // "more than any other" is "the most".
    if let Some(others) =
        (sentence.spelled(&["any", "other", "others", "anyone", "else", "rest"]) & stock.words).iter().last()
    {
        for comparative in
            comparatives(stock).iter().filter(|found| found.sense != Sense::Movement && found.trace.own.end() <= others)
        {
            let end = if comparative.direction == Direction::Down { End::Low } else { End::High };
            let span =
                comparative.trace.own | (sentence.spelled(&["than", "any", "all", "every", "other"]) & stock.words);
            add(end, 1, span, comparative.trace.bias, None, comparative.sense == Sense::Order);
        }
    }
    found
}

pub fn comparatives(stock: &Stock) -> Vec<Comparative> {
    let kinds: [(&[Cue], Direction, Sense); 7] = [
        (&[Cue::More, Cue::Better], Direction::Up, Sense::Degree),
        (&[Cue::Less, Cue::Worse], Direction::Down, Sense::Degree),
        (&[Cue::Rise], Direction::Up, Sense::Movement),
        (&[Cue::Fall], Direction::Down, Sense::Movement),
        (&[Cue::Later], Direction::Up, Sense::Order),
        (&[Cue::Earlier], Direction::Down, Sense::Order),
        (&[Cue::Change], Direction::Either, Sense::Movement),
    ];
    let mut found = Vec::new();
    for (cues, direction, sense) in kinds {
        // "over budget" compares, where "over 5" is a test of a figure.
        let place = [Cue::Over, Cue::Under][usize::from(direction == Direction::Down)];
        let before_column = |cue: &Span| {
            let follows =
                |pick: &Arc<Pick>| pick.axis == Axis::Column && matches!(cue.offset_to(pick.span()), Some(1..=2));
            sense == Sense::Degree && !stock.sentence.cues(cue.start()).any(cues) && stock.own_picks().any(follows)
        };
        for cue in stock.cues(cues).chain(stock.cues(&[place]).filter(before_column)) {
            found.push(Comparative { direction, trace: Trace::of(cue, 0.0), sense });
            if let Some(bias) = both_ways(stock, cue).filter(|_| sense != Sense::Order) {
                found.push(Comparative { direction: direction.opposite(), trace: Trace::of(cue, bias), sense });
            }
        }
    }
    found
}

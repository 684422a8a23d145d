//! The two sides that a statement may be comparing.

use std::sync::Arc;

use super::{Stock, picks};
use crate::link::Span;
use crate::program::{Axis, Condition, Dimension, End, Pick, Shift, Trace};
use crate::words::Cue;

pub struct Contrast {
    /// The side that the statement names first, or the later period.
    pub value: Arc<Pick>,
    pub base: Arc<Pick>,
    pub trace: Trace,
    pub order: Order,
}

/// Why the sides are this way round.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// "A is higher than B"
    Spoken,
    /// "rose between A and B"
    Temporal,
    /// Both of those agree.
    Both,
}

pub fn all(stock: &Stock) -> Vec<Contrast> {
    let mut found = spoken(stock);
    found.extend(through_time(stock));
    found.sort_by(|a, b| stock.score(b.trace).total_cmp(&stock.score(a.trace)));
    found.truncate(10);
    found
}

fn spoken(stock: &Stock) -> Vec<Contrast> {
    let (index, sentence) = (stock.index, stock.sentence);
    let comparable = |pick: &&Arc<Pick>| {
        picks::is_particular(pick)
            || matches!(
                pick.condition,
                Condition::Either(_) | Condition::Edge(_) | Condition::Extreme { .. } | Condition::During(_)
            )
    };
    let sides: Vec<&Arc<Pick>> = stock.picks.iter().filter(comparable).filter(|pick| !pick.span().is_empty()).collect();
    let mut found = Vec::new();
    for &first in &sides {
        for &second in
            sides.iter().filter(|second| second.axis == first.axis && first.span().end() <= second.span().start())
        {
            let alike = first.dimension() == second.dimension() || first.axis == Axis::Column;
            let apart = first.lines.is_disjoint(&second.lines)
                || (first.lines.is_subset(&second.lines) && !alike && second.dimension() == Dimension::Section);
            let Some(trace) = first.trace.join(second.trace).filter(|_| apart && second.span().within(stock.words))
            else {
                continue;
            };
            let gap = first.span().up_to(second.span());
            let than = sentence.cued(&[Cue::Than]) & gap;
            let trace = Trace { covered: trace.covered | than, ..trace }.biased(if alike { 0.0 } else { -0.5 });
            let place = |pick: &Pick| pick.lines.minimum().map(|line| index.order(pick.axis, line));
            let timed = first.dimension() == Dimension::Time && second.dimension() == Dimension::Time;
            let from_to = gap.overlaps(sentence.spelled(&["to", "and"]))
                && sentence.spelled(&["from", "between"]).start() < first.span().start();
            let backwards = than.is_empty() && if timed { place(first) < place(second) } else { from_to };
            let mut add = |value: &Arc<Pick>, base: &Arc<Pick>, order| {
                found.push(Contrast { value: value.clone(), base: base.clone(), trace, order })
            };
            add(first, second, if backwards { Order::Spoken } else { Order::Both });
            if backwards {
                add(second, first, Order::Temporal);
            }
        }
    }
    found
}

/// One side or both go unsaid: "rose in 2024", "has risen since 2020", "rose".
fn through_time(stock: &Stock) -> Vec<Contrast> {
    let (index, sentence) = (stock.index, stock.sentence);
    let unsaid = Trace::of(Span::EMPTY, 0.0);
    let earlier = sentence.cued(&[Cue::Previous, Cue::Than]) | sentence.spelled(&["same", "last", "ago"]);
    let mut found = Vec::new();
    let mut add = |value: Arc<Pick>, base: Arc<Pick>, trace: Trace| {
        let trace = Trace { covered: trace.covered | earlier, ..trace };
        found.extend((value.lines != base.lines).then_some(Contrast { value, base, trace, order: Order::Both }));
    };
    for pick in
        stock.picks.iter().filter(|pick| !pick.span().is_empty() && (picks::is_particular(pick) || pick.is_list()))
    {
        let timed = pick.dimension() == Dimension::Time;
        let stepwise = pick.axis == Axis::Row
            && pick.lines.count_ones(..) == 1
            && sentence.cued(&[Cue::Previous]).overlaps(stock.words);
        if !timed && !stepwise {
            continue;
        }
        let shifted = |shift| Arc::new(picks::shifted(index, pick, shift, unsaid));
        let (previous, year_earlier) = (shifted(Shift::Previous), shifted(Shift::YearEarlier));
        if !year_earlier.lines.is_clear() && year_earlier.lines != previous.lines {
            // "on the same quarter of 2023" names the year that the shift already gives.
            let year = stock.picks.iter().find(|other| {
                other.axis == pick.axis
                    && other.dimension() == Dimension::Time
                    && year_earlier.lines.is_subset(&other.lines)
            });
            add(
                pick.clone(),
                year_earlier,
                year.and_then(|year| pick.trace.join(year.trace)).unwrap_or(pick.trace).biased(-0.3),
            );
        }
        add(pick.clone(), previous, pick.trace.biased(-0.2));
        let opener = Span::of(pick.span().start().saturating_sub(2)..pick.span().start());
        if timed
            && opener.overlaps(sentence.spelled(&["since", "from", "than", "on", "with", "over", "versus", "against"]))
        {
            add(Arc::new(picks::edge(index, pick.axis, End::High, unsaid)), pick.clone(), pick.trace.biased(-0.1));
        }
    }
    for axis in Axis::BOTH {
        let pair_of_columns = axis == Axis::Column && index.body[1].count_ones(..) <= 3;
        if !index.periods[axis as usize].is_empty()
            || pair_of_columns
            || (axis == Axis::Row && index.periods[1].is_empty())
        {
            let edge = |end| Arc::new(picks::edge(index, axis, end, unsaid));
            let bias = if index.periods[axis as usize].is_empty() { -0.9 } else { -0.4 };
            add(edge(End::High), edge(End::Low), unsaid.biased(bias));
        }
    }
    found
}

//! The two sides that a statement may be comparing.

use std::sync::Arc;

use super::{Stock, picks, relatives};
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
    found.extend(crossed(&found));
    found.extend(through_time(stock));
    found.extend(with_neighbour(stock));
    found.extend(with_the_rest(stock));
    found.sort_by(|a, b| stock.score(b.trace).total_cmp(&stock.score(a.trace)));
    found.truncate(12);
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
            let is_label =
                |pick: &Pick| pick.axis == Axis::Column && pick.lines.ones().all(|column| index.is_label(column));
            if is_label(first) != is_label(second) {
                continue;
            }
            // The figures of "from 1.74 to 1.43" are the values compared, and seldom the names of their rows.
            let by_value = |pick: &Pick| matches!(pick.condition, Condition::Passes { column, .. } if index.numeric.contains(column));
            let trace = trace.biased(-0.4 * f32::from(u8::from(by_value(first)) + u8::from(by_value(second))));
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
            } else if let Some(marker) = marker_before(stock, first).filter(|_| than.is_empty()) {
                // "Compared with placebo, the high dose…"
                let trace = Trace { covered: trace.covered | marker, ..trace };
                found.push(Contrast { value: second.clone(), base: first.clone(), trace, order: Order::Both });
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
        let is_range = matches!(&pick.condition, Condition::During(operand) if operand.test.relation().is_none());
        let timed = pick.dimension() == Dimension::Time && !is_range;
        let stepwise = pick.axis == Axis::Row
            && pick.lines.count_ones(..) == 1
            && sentence.cued(&[Cue::Previous]).overlaps(stock.words);
        if !timed && !stepwise {
            continue;
        }
        let shifted = |shift| Arc::new(relatives::shifted(index, pick, shift, unsaid));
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
        // The months of a year, each moved back by one, are not the year before.
        if pick.is_list() || previous.lines.is_disjoint(&pick.lines) {
            add(pick.clone(), previous, pick.trace.biased(-0.2));
        }
        let opener = Span::of(pick.span().start().saturating_sub(2)..pick.span().start());
        if timed
            && opener.overlaps(sentence.spelled(&["since", "from", "than", "on", "with", "over", "versus", "against"]))
        {
            add(Arc::new(relatives::edge(index, pick.axis, End::High, unsaid)), pick.clone(), pick.trace.biased(-0.1));
        }
    }
    for axis in Axis::BOTH {
        let pair_of_columns = axis == Axis::Column && index.body[1].count_ones(..) <= 3;
        if !index.periods[axis as usize].is_empty()
            || pair_of_columns
            || (axis == Axis::Row && index.periods[1].is_empty())
        {
            let edge = |end| Arc::new(relatives::edge(index, axis, end, unsaid));
            let bias = if index.periods[axis as usize].is_empty() { -0.9 } else { -0.4 };
            let (last, first) = (edge(End::High), edge(End::Low));
            let mut bases = vec![first];
            for shift in
                [Shift::Previous, Shift::YearEarlier].into_iter().filter(|_| !index.periods[axis as usize].is_empty())
            {
                let base = relatives::shifted(index, &last, shift, unsaid);
                if !base.lines.is_clear() && bases.iter().all(|other| other.lines != base.lines) {
                    bases.push(Arc::new(base));
                }
            }
            for (place, base) in bases.into_iter().enumerate() {
                add(last.clone(), base, unsaid.biased(bias - 0.05 * place as f32));
            }
        }
    }
    found
}

/// Two contrasts at once: "a large tea costs more than a small coffee".
fn crossed(spoken: &[Contrast]) -> Vec<Contrast> {
    let side = |a: &Arc<Pick>, b: &Arc<Pick>| {
        let mut lines = a.lines.clone();
        lines.intersect_with(b.lines_on(a.axis).unwrap_or(&a.lines));
        let trace = a.trace.join(b.trace).filter(|_| !lines.is_clear() && a.span().distance(b.span()) <= 4)?;
        Some(Arc::new(Pick { axis: a.axis, condition: Condition::Crossed(a.clone(), b.clone()), lines, trace }))
    };
    let cross = |a: &Contrast, b: &Contrast| {
        let comes_first = (a.value.axis as u8, a.value.span().start()) < (b.value.axis as u8, b.value.span().start());
        let trace = a.trace.join(b.trace).filter(|_| comes_first && a.value.dimension() != b.value.dimension())?;
        let (value, base) = (side(&a.value, &b.value)?, side(&a.base, &b.base)?);
        (value.span().end() <= base.span().start()).then(|| Contrast {
            value,
            base,
            trace: trace.biased(-0.3),
            order: Order::Both,
        })
    };
    let in_order = || spoken.iter().filter(|found| found.order != Order::Temporal).take(24);
    in_order().flat_map(|a| in_order().filter_map(move |b| cross(a, b))).collect()
}

/// A column against a like one beside it that goes unnamed: "came in under budget".
fn with_neighbour(stock: &Stock) -> Vec<Contrast> {
    let index = stock.index;
    let unnamed = |column| Arc::new(picks::unnamed_column(index, column, 0.0));
    let alike = |a: usize, b: usize| {
        let undated = |column| index.numeric.contains(column) && index.period(Axis::Column, column).is_none();
        undated(a) && undated(b) && index.sheet.runs_down() && index.profiles[a].resembles(&index.profiles[b])
    };
    let mut found = Vec::new();
    for pick in stock.own_picks().filter(|pick| pick.axis == Axis::Column && pick.lines.count_ones(..) == 1) {
        let column = pick.lines.minimum().unwrap_or(0);

        for other in [column + 1, column.wrapping_sub(1)].into_iter().filter(|&other| alike(column, other)) {
            let (value, base, trace) = match marker_before(stock, pick) {
                None => (pick.clone(), unnamed(other), pick.trace.biased(-1.0)),
                Some(marker) => (
                    unnamed(other),
                    pick.clone(),
                    Trace { covered: pick.trace.covered | marker, ..pick.trace.biased(-0.5) },
                ),
            };
            found.push(Contrast { value, base, trace, order: Order::Both });
        }
    }
    let first_pair = index.numeric.ones().find(|&column| alike(column, column + 1) && index.body[1].count_ones(..) > 2);
    found.extend(first_pair.map(|column| Contrast {
        value: unnamed(column + 1),
        base: unnamed(column),
        trace: Trace::of(Span::EMPTY, -1.0),
        order: Order::Both,
    }));
    found
}

/// The words that make a pick the thing compared against: "than", "above the", "beat".
fn marker_before(stock: &Stock, pick: &Pick) -> Option<Span> {
    let lead = Span::of(pick.span().start().saturating_sub(3)..pick.span().start());
    Some(lead & stock.sentence.cued(&[Cue::Than, Cue::Over, Cue::Under, Cue::Better]))
        .filter(|marker| !marker.is_empty())
}

/// One line and all the others: "three regions beat the national figure", "costs are higher in the north".
fn with_the_rest(stock: &Stock) -> Vec<Contrast> {
    let single = stock.own_picks().filter(|pick| picks::is_particular(pick) && pick.lines.count_ones(..) == 1);
    let says_than = stock.sentence.cued(&[Cue::Than]).overlaps(stock.words);
    let contrast = |pick: &Arc<Pick>| {
        let rest = || Arc::new(relatives::others(stock.index, pick, Trace::default()));
        let covered = pick.trace.covered | (stock.sentence.cued(&[Cue::Other]) & stock.words);
        let (value, base, trace) = match marker_before(stock, pick) {
            // "fewer than 500 units"
            Some(marker) if marker.up_to(pick.span()).overlaps(stock.sentence.literal_words()) => return None,
            Some(marker) => (rest(), pick.clone(), Trace { covered: covered | marker, ..pick.trace.biased(-0.5) }),
            None if says_than || pick.dimension() == Dimension::Time => return None,
            None => (pick.clone(), rest(), Trace { covered, ..pick.trace.biased(-0.8) }),
        };
        let order = if Arc::ptr_eq(&base, pick) { Order::Both } else { Order::Spoken };
        Some(Contrast { value, base, trace, order })
    };
    single.filter_map(contrast).take(3).collect()
}

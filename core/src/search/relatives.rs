//! Selections that go by place or by another selection: the last line, the one before, all the others.

use std::sync::Arc;

use super::Stock;
use super::picks::is_particular;
use crate::link::{Index, Lines};
use crate::program::{Axis, Condition, End, Pick, Shift, Trace};
use crate::words::Cue;

/// Lines given by another pick: "not in Leeds", "the game after the final".
pub fn all(stock: &Stock, picks: &[Arc<Pick>]) -> Vec<Pick> {
    let index = stock.index;
    let mut found = Vec::new();
    for cue in stock.cues(&[Cue::Not, Cue::Other, Cue::Previous, Cue::Next]) {
        let after = |pick: &&Arc<Pick>| {
            pick.axis == Axis::Row && is_particular(pick) && matches!(cue.offset_to(pick.span()), Some(1..=4))
        };
        let Some(pick) = picks.iter().filter(after).min_by_key(|pick| pick.span().start()) else { continue };
        let (cues, trace) = (stock.sentence.cues(cue.start()), pick.trace.merge(Trace::of(cue, -0.5)));
        if cues.any(&[Cue::Not, Cue::Other]) {
            found.push(others(index, pick, trace));
        } else if !matches!(pick.condition, Condition::During(_)) {
            let shifts =
                if cues.has(Cue::Next) { [Shift::AllAfter, Shift::Next] } else { [Shift::AllBefore, Shift::Previous] };
            found.extend(shifts.map(|shift| shifted(index, pick, shift, trace)));
        }
    }
    found
}

/// The lines that have a place in time or, on an axis that has no periods, all data lines.
fn ordered<'a>(index: &'a Index, axis: Axis) -> impl Iterator<Item = usize> + 'a {
    let timeless = index.periods[axis as usize].is_empty();
    index.body[axis as usize].ones().filter(move |&line| timeless || index.period(axis, line).is_some())
}

fn lines_of(index: &Index, axis: Axis, wanted: impl Fn(usize) -> bool) -> Lines {
    let mut lines = Lines::with_capacity(index.count(axis));
    lines.extend(ordered(index, axis).filter(|&line| wanted(line)));
    lines
}

pub fn edge(index: &Index, axis: Axis, end: End, trace: Trace) -> Pick {
    edges(index, axis, end, 1, trace)
}

/// The first or last `count` periods, or lines.
pub fn edges(index: &Index, axis: Axis, end: End, count: usize, trace: Trace) -> Pick {
    // The latest year is not the one of a target.
    let is_planned = |line| axis == Axis::Column && index.planned.contains(line);
    let actual = || ordered(index, axis).filter(|&line| !is_planned(line));
    let from_end = |line| index.order(axis, line) * if end == End::High { -1 } else { 1 };
    let next = |cut_off: &i64| actual().map(from_end).filter(|order| order > cut_off).min();
    let cut_off = std::iter::successors(Some(i64::MIN), next).take(count + 1).last().unwrap_or(i64::MIN);
    Pick {
        axis,
        condition: Condition::Edge(end),
        lines: lines_of(index, axis, |line| from_end(line) <= cut_off && !is_planned(line)),
        trace,
    }
}

/// The data lines that a pick leaves out.
pub fn others(index: &Index, pick: &Arc<Pick>, trace: Trace) -> Pick {
    let mut lines = index.body[pick.axis as usize].clone();
    lines.difference_with(&pick.lines);
    Pick { axis: pick.axis, condition: Condition::Except(pick.clone()), lines, trace }
}

pub fn shifted(index: &Index, from: &Arc<Pick>, shift: Shift, trace: Trace) -> Pick {
    let axis = from.axis;
    let order = |line| index.order(axis, line);
    let mut all: Vec<i64> = ordered(index, axis).map(order).collect();
    let mut own: Vec<i64> = from.lines.ones().map(order).collect();
    for orders in [&mut all, &mut own] {
        orders.sort_unstable();
        orders.dedup();
    }
    let owns = |order: Option<&i64>| order.is_some_and(|order| own.binary_search(order).is_ok());
    let lines = lines_of(index, axis, |line| {
        let place = || all.partition_point(|&other| other < order(line));
        match shift {
            Shift::Previous => owns(all.get(place() + 1)),
            Shift::Next => owns(all.get(place().wrapping_sub(1))),
            Shift::AllBefore => own.first().is_some_and(|&first| order(line) < first),
            Shift::AllAfter => own.last().is_some_and(|&last| order(line) > last),
            Shift::YearEarlier => index.period(axis, line).is_some_and(|date| {
                date.year.is_some_and(|year| {
                    owns(Some(&i64::from(crate::value::Date { year: Some(year + 1), ..date }.span().0)))
                })
            }),
        }
    });
    Pick { axis, condition: Condition::Shifted { from: from.clone(), shift }, lines, trace }
}

//! Every selection of rows or columns that the statement's words allow.

use std::sync::Arc;

use super::{Stock, degrees};
use crate::link::{Index, Likeness, Lines, Mention, Place, Span, lines_where};
use crate::program::{Axis, Condition, End, Operand, OperandKind, Part, Pick, Relation, Shift, Test, Trace};
use crate::sheet::ColumnKind;
use crate::words::Cue;

const MOST_PER_AXIS: [usize; 2] = [22, 12];

pub fn all(stock: &Stock) -> Vec<Arc<Pick>> {
    let mut picks: Vec<Pick> = stock.links.mentions.iter().map(|mention| named(stock, mention)).collect();
    for operand in stock.operands() {
        picks.extend(during(stock, operand));
        picks.extend(passing(stock, operand));
    }
    picks.extend(extremes(stock));
    let mut picks = strongest(stock, picks.into_iter().map(Arc::new).collect());
    let derived: Vec<Pick> = lists(stock, &picks).into_iter().chain(relatives(stock, &picks)).collect();
    picks.extend(derived.into_iter().map(Arc::new));
    let mut picks = strongest(stock, picks);
    picks.extend(unspoken(stock).into_iter().map(Arc::new));
    picks
}

fn strongest(stock: &Stock, mut picks: Vec<Arc<Pick>>) -> Vec<Arc<Pick>> {
    picks.sort_by(|a, b| stock.score(b.trace).total_cmp(&stock.score(a.trace)));
    let mut room = MOST_PER_AXIS;
    picks.retain(|pick| room[pick.axis as usize].checked_sub(1).map(|left| room[pick.axis as usize] = left).is_some());
    picks
}

fn headings<'a>(stock: &'a Stock) -> impl Iterator<Item = &'a Mention> {
    stock.links.mentions.iter().filter(|mention| mention.place == Place::Header)
}

/// Also covers the nearest words that name the column being read: "opponent" in "the opponent was Leeds".
fn with_heading(stock: &Stock, column: usize, trace: Trace) -> Trace {
    let naming = headings(stock).filter(|heading| heading.lines.contains(column) && !heading.span.overlaps(trace.own));
    let nearest = naming.map(|heading| heading.span).min_by_key(|span| span.distance(trace.own));
    Trace { covered: trace.covered | nearest.unwrap_or_default(), ..trace }
}

fn named(stock: &Stock, mention: &Mention) -> Pick {
    let doubt = 0.4 * (1.0 - mention.recall)
        + 0.15 * f32::from(mention.widened)
        + 0.1 * f32::from(mention.likeness != Likeness::Same);
    let mut trace = Trace::of(mention.span, -doubt);
    // "deepest" names the depth and asks for its maximum, and "highest points" may do both for "High points".
    let degree = stock.sentence.cued(&[
        Cue::Most,
        Cue::Least,
        Cue::Best,
        Cue::Worst,
        Cue::More,
        Cue::Less,
        Cue::Better,
        Cue::Worse,
    ]);
    if mention.likeness != Likeness::Same && mention.span.overlaps(degree) {
        trace = Trace { own: mention.span - degree, ..trace.biased(0.7) };
    }
    if let Place::Column(column) = mention.place {
        trace = with_heading(stock, column, trace);
    }
    Pick {
        axis: mention.place.axis(),
        lines: mention.lines.clone(),
        condition: Condition::Named(mention.clone()),
        trace,
    }
}

fn during(stock: &Stock, operand: &Arc<Operand>) -> Vec<Pick> {
    let (index, Some(test)) = (stock.index, operand.test.on_dates()) else { return Vec::new() };
    let pick = |axis: Axis| {
        let answer = |line| test.on_date(index.period(axis, line)?);
        (0..index.count(axis)).find_map(answer)?;
        let lines = lines_where(index.count(axis), |line| answer(line) == Some(true));
        let trace = operand.trace.biased(if lines.is_clear() { -0.4 } else { 0.0 });
        let trace =
            index.calendar.filter(|_| axis == Axis::Row).map_or(trace, |column| with_heading(stock, column, trace));
        Some(Pick { axis, condition: Condition::During(operand.clone()), lines, trace })
    };
    Axis::BOTH.into_iter().filter_map(pick).collect()
}

/// Tests a figure against the columns named near it, and those that hold it.
fn passing(stock: &Stock, operand: &Arc<Operand>) -> Vec<Pick> {
    let (index, test) = (stock.index, &operand.test);
    if !matches!(operand.kind, OperandKind::Written | OperandKind::Implied) {
        return Vec::new();
    }
    let is_date = test.on_dates().is_some();
    let exact = matches!(test, Test::Figures(_)) || test.relation() == Some(Relation::Equal);
    let mut found: Vec<Pick> = Vec::new();
    for column in index.reachable[1].ones().filter(|&column| !(is_date && index.calendar == Some(column))) {
        let naming =
            headings(stock).filter(|heading| heading.lines.contains(column) && heading.lines.count_ones(..) <= 3);
        let distance = naming.map(|heading| heading.span.distance(operand.trace.own | operand.figure)).min();
        let near = distance.is_some_and(|distance| distance <= 4) && index.profiles[column].measurable;
        let dated = is_date && index.sheet.columns[column].kind == ColumnKind::Date;
        let findable = operand.kind == OperandKind::Written && (exact || dated);
        if !near && !findable {
            continue;
        }
        let passes = |row| {
            let at = [row, column];
            test.on_cell(index.sheet.value(at), index.sheet.table.text(at), index.sheet.value(at).numbers.first())
                == Some(true)
        };
        let lines = lines_where(index.count(Axis::Row), |row| index.body[0].contains(row) && passes(row));
        if near || !lines.is_clear() {
            let far = distance.map_or(0.6, |distance| 0.1 * distance.min(7).saturating_sub(2) as f32);
            let bias = -0.15 - far - if lines.is_clear() { 0.3 } else { 0.0 };
            let trace = with_heading(stock, column, operand.trace.biased(bias));
            found.push(Pick {
                axis: Axis::Row,
                condition: Condition::Passes { column, operand: operand.clone() },
                lines,
                trace,
            });
        }
    }
    found.sort_by(|a, b| stock.score(b.trace).total_cmp(&stock.score(a.trace)));
    found.truncate(3);
    found
}

/// "the deepest well", "the last game".
fn extremes(stock: &Stock) -> Vec<Pick> {
    let index = stock.index;
    let mut found = Vec::new();
    for superlative in degrees::superlatives(stock).iter().filter(|found| found.place == 1) {
        let (end, trace) = (superlative.end, superlative.trace.biased(-0.5));
        if superlative.of_order {
            let axes = Axis::BOTH.into_iter().filter(|&axis| axis == Axis::Row || !index.periods[1].is_empty());
            found.extend(axes.filter(|_| superlative.trace.bias == 0.0).map(|axis| edge(index, axis, end, trace)));
            continue;
        }
        let single = headings(stock)
            .filter(|heading| heading.lines.count_ones(..) == 1 && heading.lines.is_subset(&index.measurable));
        let near = single
            .filter(|heading| heading.span.distance(trace.own) <= 4)
            .min_by_key(|heading| heading.span.distance(trace.own));
        if let Some(column) = near.and_then(|heading| heading.lines.minimum()) {
            let size = |row| Part::First.of(index, [row, column]).map(|number| number.amount());
            let extreme =
                index.body[0].ones().filter_map(size).reduce(if end == End::High { f64::max } else { f64::min });
            let lines = lines_where(index.count(Axis::Row), |row| {
                index.body[0].contains(row) && extreme.is_some() && size(row) == extreme
            });
            let trace =
                Trace { covered: trace.covered | near.map(|heading| heading.span).unwrap_or_default(), ..trace };
            found.push(Pick { axis: Axis::Row, condition: Condition::Extreme { column, end }, lines, trace });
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
    let orders = ordered(index, axis).map(|line| index.order(axis, line));
    let order = if end == End::High { orders.max() } else { orders.min() };
    Pick {
        axis,
        condition: Condition::Edge(end),
        lines: lines_of(index, axis, |line| Some(index.order(axis, line)) == order),
        trace,
    }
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
        let place = all.partition_point(|&other| other < order(line));
        match shift {
            Shift::Previous => owns(all.get(place + 1)),
            Shift::Next => owns(all.get(place.wrapping_sub(1))),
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

/// Whether a pick names particular lines, so that it can be listed with or set against another.
pub fn is_particular(pick: &Pick) -> bool {
    match &pick.condition {
        Condition::Named(_) => !pick.span().is_empty(),
        Condition::Passes { operand, .. } | Condition::During(operand) => {
            operand.kind == OperandKind::Written && matches!(operand.test.relation(), Some(Relation::Equal) | None)
        }
        _ => false,
    }
}

/// "North and South", "2022, 2023 and 2024".
fn lists(stock: &Stock, picks: &[Arc<Pick>]) -> Vec<Pick> {
    let mut members: Vec<&Arc<Pick>> = picks.iter().filter(|pick| is_particular(pick)).collect();
    members.sort_by_key(|pick| pick.span().start());
    let follows = |a: &Pick, b: &Pick| {
        a.axis == b.axis
            && a.dimension() == b.dimension()
            && a.span().end() <= b.span().start()
            && a.lines.is_disjoint(&b.lines)
    };
    let mut found = Vec::new();
    for first in &members {
        let (mut list, mut trace, mut lines) = (vec![Arc::clone(first)], first.trace, first.lines.clone());
        while let Some(next) =
            members.iter().find(|next| follows(&list[list.len() - 1], next) && lines.is_disjoint(&next.lines))
        {
            let gap = list[list.len() - 1].span().up_to(next.span());
            let listed = gap.len() <= 4
                && (gap.is_empty() || gap.overlaps(stock.sentence.spelled(&["and", "or", "nor", "plus"])));
            if !listed && (list.len() > 1 || stock.cues(&[Cue::Same, Cue::Different]).next().is_none()) {
                break;
            }
            trace = trace.merge(next.trace).biased(-0.1);
            lines.union_with(&next.lines);
            list.push(Arc::clone(next));
            found.push(Pick {
                axis: first.axis,
                condition: Condition::Either(list.clone()),
                lines: lines.clone(),
                trace,
            });
        }
    }
    found
}

/// Lines given by another pick: "not in Leeds", "the game after the final".
fn relatives(stock: &Stock, picks: &[Arc<Pick>]) -> Vec<Pick> {
    let index = stock.index;
    let mut found = Vec::new();
    for cue in stock.cues(&[Cue::Not, Cue::Other, Cue::Previous, Cue::Next]) {
        let after = |pick: &&Arc<Pick>| {
            pick.axis == Axis::Row && is_particular(pick) && matches!(cue.offset_to(pick.span()), Some(1..=4))
        };
        let Some(pick) = picks.iter().filter(after).min_by_key(|pick| pick.span().start()) else { continue };
        let (cues, trace) = (stock.sentence.cues(cue.start()), pick.trace.merge(Trace::of(cue, -0.5)));
        if cues.any(&[Cue::Not, Cue::Other]) {
            let lines =
                lines_where(index.count(Axis::Row), |row| index.body[0].contains(row) && !pick.lines.contains(row));
            found.push(Pick { axis: Axis::Row, condition: Condition::Except(pick.clone()), lines, trace });
        } else if !matches!(pick.condition, Condition::During(_)) {
            let shifts =
                if cues.has(Cue::Next) { [Shift::AllAfter, Shift::Next] } else { [Shift::AllBefore, Shift::Previous] };
            found.extend(shifts.map(|shift| shifted(index, pick, shift, trace)));
        }
    }
    found
}

pub fn total(index: &Index, axis: Axis, bias: f32) -> Option<Pick> {
    let mut lines = Lines::with_capacity(index.count(axis));
    // Subtotals come before the grand total.
    lines.insert(index.totals[axis as usize].maximum()?);
    Some(Pick { axis, condition: Condition::Total, lines, trace: Trace::of(Span::EMPTY, bias) })
}

/// What people leave unsaid: the total, the latest period, the one column that matters.
fn unspoken(stock: &Stock) -> Vec<Pick> {
    let index = stock.index;
    let mut found: Vec<Pick> = Axis::BOTH.into_iter().filter_map(|axis| total(index, axis, -0.2)).collect();
    let timed = Axis::BOTH.into_iter().filter(|&axis| {
        !index.periods[axis as usize].is_empty()
            && (axis == Axis::Column || index.is_label(index.calendar.unwrap_or(0)))
    });
    found.extend(
        timed.map(|axis| {
            edge(index, axis, End::High, Trace::of(Span::EMPTY, if axis == Axis::Row { -0.7 } else { -0.3 }))
        }),
    );
    let mut columns = index.measurable.clone();
    columns.intersect_with(&index.reachable[1]);
    let count = columns.count_ones(..);
    let unnamed = columns.ones().filter(|&column| {
        index.period(Axis::Column, column).is_none()
            && index.numeric.count_ones(..) + usize::from(!index.numeric.contains(column)) > 1
    });
    found.extend(unnamed.take(8).map(|column| Pick {
        axis: Axis::Column,
        condition: Condition::Unnamed(column),
        lines: lines_where(index.count(Axis::Column), |other| other == column),
        trace: Trace::of(
            Span::EMPTY,
            -0.3 - 0.05 * count.min(8) as f32 - if index.numeric.contains(column) { 0.0 } else { 0.3 },
        ),
    }));
    found
}

//! Every selection of rows or columns that the statement's words allow.

use std::sync::Arc;

use super::relatives::{self, edge, edges};
use super::{Stock, degrees};
use crate::link::{Index, Likeness, Lines, Mention, Place, Span, affirms, lines_where};
use crate::program::{Axis, Condition, Dimension, End, Operand, OperandKind, Part, Pick, Relation, Test, Trace};
use crate::sheet::{ColumnKind, Orientation};
use crate::value::{Date, Literal, Unit};
use crate::words::{self, Cue};

const MOST_PER_AXIS: [usize; 2] = [22, 12];

pub fn all(stock: &Stock) -> Vec<Arc<Pick>> {
    let mut picks: Vec<Pick> = stock.links.mentions.iter().map(|mention| named(stock, mention)).collect();
    for operand in stock.operands() {
        picks.extend(during(stock, operand));
        picks.extend(passing(stock, operand));
    }
    picks.extend(extremes(stock));
    picks.extend(affirming(stock));
    let mut picks = strongest(stock, picks.into_iter().map(Arc::new).collect());
    let derived: Vec<Pick> = lists(stock, &picks).into_iter().chain(relatives::all(stock, &picks)).collect();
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
fn with_heading(stock: &Stock, column: usize, mut trace: Trace) -> Trace {
    let own = trace.own;
    for header in &stock.index.sheet.columns[column].headers {
        let naming = headings(stock).filter(|heading| {
            heading.lines.contains(column)
                && heading.cell[0] == header[0]
                && !heading.span.overlaps(own - stock.sentence.unit_words())
        });
        trace.covered |= naming.map(|heading| heading.span).min_by_key(|span| span.distance(own)).unwrap_or_default();
    }
    trace
}

/// Other words that name the same lines again, or lines that include them.
fn echoes(stock: &Stock, mention: &Mention) -> Span {
    let same_level = |other: &Mention| mention.place != Place::Header || other.cell[0] == mention.cell[0];
    let repeats =
        |other: &&Mention| other.place == mention.place && same_level(other) && mention.lines.is_subset(&other.lines);
    stock.links.mentions.iter().filter(repeats).map(|other| other.span).collect::<Span>() - stock.links.duties.operators
}

fn named(stock: &Stock, mention: &Mention) -> Pick {
    let doubt = 0.4 * (1.0 - mention.recall)
        + 0.15 * f32::from(mention.widened)
        + 0.1 * f32::from(mention.likeness != Likeness::Same)
        + 0.2 * f32::from(mention.likeness == Likeness::Meaning);
    // The "years" of "25 years" belongs to the figure, though it also points to "Warranty (years)".
    let own = mention.span - stock.sentence.unit_words();
    let is_answer = affirms(stock.index.sheet.table.text(mention.cell)).is_some() && mention.place != Place::Header;
    let bias = if own.is_empty() { 0.1 - doubt / 2.0 } else { -doubt } - if is_answer { 0.7 } else { 0.0 };
    let mut trace = Trace { own, covered: mention.span | echoes(stock, mention), bias };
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
        trace = Trace { own: own - degree, ..trace.biased(0.7) };
    } else if mention.place == Place::Header && mention.span.within(stock.sentence.cued(&[Cue::Rise, Cue::Fall])) {
        trace = trace.biased(-0.2);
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
    let (index, Some(mut test)) = (stock.index, operand.test.on_dates()) else { return Vec::new() };
    // Under the caption "Year to 31 March", March 2024 is the line for 2024.
    let by_year = index.periods.iter().flatten().flatten().all(|period| period.months.is_none());
    if let Test::Date(_, date @ Date { year: Some(_), .. }) = &mut test
        && by_year
        && (operand.figure - stock.sentence.matching(|word| words::is_figure(&word.text))).within(stock.links.in_title)
    {
        *date = Date { year: date.year, ..Date::default() };
    }
    let pick = |axis: Axis| {
        let answer = |line| test.on_date(index.period(axis, line)?);
        (0..index.count(axis)).find_map(answer)?;
        let mut lines = lines_where(index.count(axis), |line| answer(line) == Some(true));
        // Under the caption "Results, 2025", a column with no date of its own is for 2025.
        if lines.is_clear() && axis == Axis::Column && operand.figure.within(stock.links.in_title) {
            lines.extend(index.body[1].ones().filter(|&column| index.period(axis, column).is_none()));
        }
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
    let is_key_value = index.sheet.orientation == Orientation::KeyValue;
    if is_key_value || !matches!(operand.kind, OperandKind::Written | OperandKind::Implied) {
        return Vec::new();
    }
    let is_date = test.on_dates().is_some();
    let is_movement =
        operand.kind == OperandKind::Implied && stock.sentence.cued(&[Cue::Rise, Cue::Fall]).overlaps(operand.figure);
    // "two of the plots" counts them, even if some cell says 2.
    let counts = !words::is_figure(stock.sentence.word(operand.figure.start()))
        && stock.sentence.word(operand.figure.end()) == "of";
    let exact = matches!(test, Test::Figures(_)) || test.relation() == Some(Relation::Equal);
    let mut tested = Vec::new();
    for column in index.reachable[1].ones().filter(|&column| !(is_date && index.calendar == Some(column))) {
        let naming = headings(stock).filter(|heading| {
            let apart = operand.kind == OperandKind::Implied
                || !heading.span.overlaps(operand.figure - stock.sentence.unit_words());
            apart && heading.lines.contains(column) && heading.lines.count_ones(..) <= 3
        });
        let reach = if operand.kind == OperandKind::Implied { 2 } else { 4 };
        let distance = naming.map(|heading| heading.span.distance(operand.trace.own | operand.figure)).min();
        let near = distance.is_some_and(|distance| distance <= reach)
            && index.profiles[column].measurable
            && !(is_movement && index.profiles[column].lowest > 0.0);
        let dated = is_date && index.sheet.columns[column].kind == ColumnKind::Date;
        let is_place = test.number().is_some_and(|number| number.unit == Unit::Ordinal);
        let holds_places = column == 0 || index.has_ranks || index.profiles[column].unit == Unit::Ordinal;
        let findable = operand.kind == OperandKind::Written
            && (dated || (exact && (index.sheet.runs_down() || index.is_label(column)) && (holds_places || !is_place)));
        if counts
            || !(near || findable)
            || super::misreadings::belongs_elsewhere(index, stock.links, operand, Axis::Column, |line| line == column)
        {
            continue;
        }
        tested.push((column, near, distance, dated, Lines::with_capacity(index.count(Axis::Row))));
    }
    // Row by row, as the values lie in memory.
    for row in index.body[0].ones() {
        for (column, .., lines) in &mut tested {
            let (value, text) = (index.sheet.value([row, *column]), index.sheet.table.text([row, *column]));
            lines.set(row, test.on_cell(value, text, value.first()) == Some(true));
        }
    }
    let mut found: Vec<Pick> = Vec::new();
    for (column, near, distance, dated, lines) in tested {
        if (near && !operand.figure.overlaps(stock.links.duties.naming)) || !lines.is_clear() {
            let far = distance.map_or(0.6, |distance| 0.1 * distance.min(7).saturating_sub(2) as f32);
            let bias = -0.15 - far - if lines.is_clear() { 0.3 } else { 0.0 };
            let bias = bias - if index.sheet.runs_down() { 0.0 } else { 0.5 };
            let trace = if dated { operand.trace } else { stock.as_value(operand) };
            let trace = with_heading(stock, column, trace.biased(bias));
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

/// "the plans with roaming": the rows that say yes in a named column.
fn affirming(stock: &Stock) -> Vec<Pick> {
    let index = stock.index;
    let pick = |heading: &Mention| {
        let column =
            heading.lines.minimum().filter(|&column| index.profiles[column].yes_or_no && index.sheet.runs_down())?;
        let says_yes =
            |row| index.body[0].contains(row) && affirms(index.sheet.table.text([row, column])) == Some(true);
        let trace = Trace::of(heading.span, -0.3);
        let operand = Arc::new(Operand { test: Test::Yes, kind: OperandKind::Implied, figure: heading.span, trace });
        let lines = lines_where(index.count(Axis::Row), says_yes);
        Some(Pick { axis: Axis::Row, condition: Condition::Passes { column, operand }, lines, trace })
    };
    headings(stock).filter_map(pick).collect()
}

/// "the deepest well", "the last game", "the first three months".
fn extremes(stock: &Stock) -> Vec<Pick> {
    let index = stock.index;
    let mut found = Vec::new();
    for superlative in degrees::superlatives(stock).iter().filter(|found| found.place == 1) {
        let cue = superlative.trace.own;
        let several = stock.sentence.literals.iter().find_map(|&(span, literal)| match literal {
            Literal::Number(number)
                if span.distance(cue) == 1 && number.step == 1.0 && number.unit != Unit::Ordinal =>
            {
                (2.0..=12.0).contains(&number.figure).then_some((span, number.figure as usize))
            }
            _ => None,
        });
        let counts = [(Span::EMPTY, 1)].into_iter().chain(several);
        for (span, count) in counts {
            let (end, trace) = (superlative.end, superlative.trace.merge(Trace::of(span, -0.5)));
            if superlative.of_order {
                let axes = Axis::BOTH.into_iter().filter(|&axis| axis == Axis::Row || !index.periods[1].is_empty());
                found.extend(
                    axes.filter(|_| superlative.trace.bias == 0.0).map(|axis| edges(index, axis, end, count, trace)),
                );
            } else {
                found.extend(leaders(stock, end, count, trace));
            }
        }
    }
    found
}

/// The rows with the highest or lowest values of the column that is named nearby, or of the one that must be meant.
fn leaders(stock: &Stock, end: End, count: usize, trace: Trace) -> Option<Pick> {
    let index = stock.index;
    let single = headings(stock)
        .filter(|heading| heading.lines.count_ones(..) == 1 && heading.lines.is_subset(&index.measurable));
    let near = single
        .filter(|heading| heading.span.distance(trace.own) <= 4 && !heading.span.within(stock.links.duties.idle))
        .min_by_key(|heading| heading.span.distance(trace.own));
    let dated = || {
        let periods = stock.operands().flat_map(|operand| during(stock, operand));
        periods.filter(|pick| pick.axis == Axis::Column).find_map(|pick| pick.lines.minimum())
    };
    let unnamed = || {
        let latest = index.main_series.as_ref().and_then(Lines::maximum);
        (count > 1 || index.numeric.count_ones(..) == 1).then(|| dated().or(latest).or(index.numeric.minimum()))?
    };
    let column = near.and_then(|heading| heading.lines.minimum()).or_else(unnamed)?;
    let sign = if end == End::High { -1.0 } else { 1.0 };
    let size = |row| Part::First.of(index, [row, column]).map(|number| sign * number.amount());
    let mut sizes: Vec<f64> = index.body[0].ones().filter_map(size).collect();
    let cut_off = (count <= sizes.len()).then(|| *sizes.select_nth_unstable_by(count - 1, f64::total_cmp).1)?;
    let lines = lines_where(index.count(Axis::Row), |row| {
        index.body[0].contains(row) && size(row).is_some_and(|size| size <= cut_off)
    });
    let trace = Trace { covered: trace.covered | near.map(|heading| heading.span).unwrap_or_default(), ..trace };
    Some(Pick { axis: Axis::Row, condition: Condition::Extreme { column, end }, lines, trace })
}

/// Whether a pick names particular lines, so that it can be listed with or set against another.
pub fn is_particular(pick: &Pick) -> bool {
    match &pick.condition {
        Condition::Named(_) => !pick.span().is_empty(),
        Condition::Passes { operand, .. } | Condition::During(operand) => {
            operand.test == Test::Yes
                || (operand.kind == OperandKind::Written
                    && matches!(operand.test.relation(), Some(Relation::Equal) | None))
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
    // "between 2020 and 2024" takes in the years between.
    let opens_range = |pick: &Pick| {
        pick.dimension() == Dimension::Time && stock.sentence.word(pick.span().start().wrapping_sub(1)) == "between"
    };
    for first in members.iter().filter(|first| !opens_range(first)) {
        let (mut list, mut trace, mut lines) = (vec![Arc::clone(first)], first.trace, first.lines.clone());
        while let Some(next) =
            members.iter().find(|next| follows(&list[list.len() - 1], next) && lines.is_disjoint(&next.lines))
        {
            let gap = list[list.len() - 1].span().up_to(next.span());
            let after_comma = stock.sentence.words[list[list.len() - 1].span().end()].after_comma;
            let listed = gap.len() <= 4
                && ((after_comma && gap.len() <= 1)
                    || gap.overlaps(stock.sentence.spelled(&["and", "or", "nor", "plus"])));
            let named = stock.links.named();
            if !listed && (list.len() > 1 || stock.cues(&[Cue::Same, Cue::Different]).all(|cue| cue.within(named))) {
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
    let rivals = if index.main_series.is_none() { &index.families[..] } else { &[] };
    let in_series = |column| index.main_series.iter().chain(rivals).any(|lines| lines.contains(column));
    let alternatives = |column| index.numeric.count_ones(..) + usize::from(!index.numeric.contains(column));
    let bias = -0.3 - 0.05 * count.min(8) as f32;
    let unnamed = columns.ones().filter(|&column| !in_series(column) && alternatives(column) > 1);
    found.extend(
        unnamed
            .take(8)
            .map(|column| unnamed_column(index, column, bias - if index.numeric.contains(column) { 0.0 } else { 0.3 })),
    );
    found.extend(
        rivals.iter().take(4).filter_map(|family| {
            Some(Pick { lines: family.clone(), ..unnamed_column(index, family.minimum()?, bias) })
        }),
    );
    found
}

pub fn unnamed_column(index: &Index, column: usize, bias: f32) -> Pick {
    let lines = lines_where(index.count(Axis::Column), |other| other == column);
    Pick { axis: Axis::Column, condition: Condition::Unnamed(column), lines, trace: Trace::of(Span::EMPTY, bias) }
}

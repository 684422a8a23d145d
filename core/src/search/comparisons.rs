//! Series that set one value against another: differences, changes, ratios and shares.

use std::sync::Arc;

use super::contrasts::{self, Contrast, Order};
use super::degrees::{self, Sense};
use super::templates::{Template, cells, lines, unsaid};
use super::{Stock, picks, relatives};
use crate::link::Span;
use crate::program::{
    Arithmetic, Axis, Condition, Direction, End, Fold, Listing, OperandKind, Part, Pick, Series, Trace,
};
use crate::value::Unit;
use crate::words::Cue;

/// What each side of a contrast may stand for: its cells, their total or mean, or how many rows it has.
fn sides(stock: &Stock, contrast: &Contrast, numbers: &[Template]) -> Vec<([Arc<Series>; 2], Trace)> {
    let both = |side: &dyn Fn(&Arc<Pick>) -> Option<Template>| {
        let (value, base) = (side(&contrast.value)?, side(&contrast.base)?);
        Some(([value.series, base.series], contrast.trace.join(value.trace)?))
    };
    let part = |of: &Template| match *of.series {
        Series::Cells { part, .. } => both(&|pick| Some(cells(part, Some(pick), of.trace.bias))),
        _ => None,
    };
    let mut found: Vec<_> = numbers.iter().filter_map(part).collect();
    let several = contrast.value.lines.count_ones(..) + contrast.base.lines.count_ones(..) > 2;
    let mut folds = vec![(Fold::Sum, unsaid(if several { -0.3 } else { -0.6 }))];
    folds.extend(stock.cues(&[Cue::Sum]).filter(|_| several).take(1).map(|cue| (Fold::Sum, Trace::of(cue, -0.1))));
    folds.extend(stock.cues(&[Cue::Mean]).take(1).map(|cue| (Fold::Mean, Trace::of(cue, -0.1))));
    found.extend(
        folds.iter().filter_map(|(fold, cue)| both(&|pick| cells(Part::First, Some(pick), 0.0).folded(*fold, *cue))),
    );
    if several && contrast.value.axis == Axis::Row && contrast.value.lines_on(Axis::Column).is_none() {
        found.extend(both(&|pick| lines(Listing::Rows, Some(pick), 0.0).folded(Fold::Count, unsaid(-0.2))));
    }
    found
}

fn says(stock: &Stock, wanted: impl Fn(OperandKind, Unit) -> bool) -> bool {
    stock.operands().any(|operand| operand.test.number().is_some_and(|number| wanted(operand.kind, number.unit)))
}

/// Pairs and steps, best first.
pub fn all(stock: &Stock, numbers: &[Template]) -> Vec<Template> {
    let comparatives = degrees::comparatives(stock);
    let in_percent = says(stock, |_, unit| unit == Unit::Percent);
    let mut operators: Vec<(Arithmetic, Trace, Option<Sense>)> = Vec::new();
    for comparative in &comparatives {
        let (direction, trace, sense) = (comparative.direction, comparative.trace, Some(comparative.sense));
        operators.push((Arithmetic::Difference(direction), trace, sense));
        // "grew fastest" is about the rate.
        let rate = in_percent || (comparative.sense == Sense::Movement && !degrees::superlatives(stock).is_empty());
        operators.extend((rate && comparative.sense != Sense::Order).then_some((
            Arithmetic::PercentChange(direction),
            trace,
            sense,
        )));
    }
    operators.extend(
        stock
            .cues(&[Cue::Same, Cue::Different])
            .map(|cue| (Arithmetic::Difference(Direction::Either), Trace::of(cue, -0.1), None)),
    );
    // "three times higher" and "half as much" need no cue beside the figure.
    let degree = Trace { covered: comparatives.iter().map(|found| found.trace.own).collect(), ..unsaid(0.0) };
    let ratio = says(stock, |kind, _| kind == OperandKind::Multiple)
        || stock.sentence.spelled(&["ratio"]).overlaps(stock.words);
    let per = stock.sentence.spelled(&["per", "every"]) & stock.words;
    operators.extend(ratio.then_some((Arithmetic::Ratio, degree, None)));
    operators.extend((!ratio && !per.is_empty()).then_some((Arithmetic::Ratio, Trace::of(per, -0.5), None)));
    operators.extend(in_percent.then_some((Arithmetic::Share, unsaid(-0.1), None)));
    let mut found = leads(stock);
    if operators.is_empty() {
        return found;
    }
    let contrasts = contrasts::all(stock);
    found.extend(super::growth::compared(stock, &contrasts, &comparatives));
    for contrast in contrasts {
        let order = [&contrast.value, &contrast.base].map(|pick| {
            lines(if pick.axis == Axis::Row { Listing::Rows } else { Listing::DataColumns }, Some(pick), 0.0).series
        });
        let (sides, order) = (sides(stock, &contrast, numbers), (order, contrast.trace));
        for &(arithmetic, cue, sense) in &operators {
            let fits = match (contrast.order, sense) {
                _ if arithmetic == Arithmetic::Ratio && !ratio => {
                    per.overlaps(contrast.value.span().up_to(contrast.base.span()))
                }
                _ if arithmetic == Arithmetic::Share && matches!(contrast.value.condition, Condition::Except(_)) => {
                    false
                }
                (Order::Spoken, Some(Sense::Movement)) | (Order::Temporal, Some(Sense::Order)) => false,
                (Order::Temporal, Some(Sense::Degree)) => !stock.sentence.spelled(&["from"]).is_empty(),
                (Order::Temporal, None) => arithmetic == Arithmetic::Ratio,
                _ => true,
            };
            // "a fifth of the pupils are in the sixth form" names the whole first.
            let names_whole_first = arithmetic == Arithmetic::Share
                && contrast.order == Order::Both
                && (stock.sentence.spelled(&["of", "in"]).iter())
                    .any(|word| matches!(Span::at(word).offset_to(contrast.value.span()), Some(1..=4)));
            let in_order = (sense == Some(Sense::Order)).then_some(&order);
            for ([value, base], trace) in sides.iter().chain(in_order).filter(|_| fits) {
                let Some(trace) = trace.join(cue) else { continue };
                let pair = |value: &Arc<Series>, base: &Arc<Series>| {
                    Template::new(
                        Series::Pair { arithmetic, cue: cue.covered, value: value.clone(), base: base.clone() },
                        trace,
                    )
                };
                found.push(pair(value, base));
                found.extend(names_whole_first.then(|| pair(base, value)));
            }
        }
    }
    for &(arithmetic, cue, sense) in
        operators.iter().filter(|(_, _, sense)| matches!(sense, Some(Sense::Movement | Sense::Degree)))
    {
        let is_movement = sense == Some(Sense::Movement);
        let in_turn =
            |cue: Span| stock.sentence.cues(cue.end()).has(Cue::Time) || stock.sentence.word(cue.start()).len() > 6;
        if is_movement || stock.cues(&[Cue::Steady]).any(in_turn) {
            let whole =
                numbers.iter().filter(|of| matches!(*of.series, Series::Cells { part: Part::First | Part::Size, .. }));
            // "year after year" and "on the month before" say no more than the steps do.
            let refrain = stock.sentence.cued(&[Cue::Previous, Cue::Next, Cue::Than]) & stock.words;
            let trace = Trace { covered: cue.covered | refrain, ..cue.biased(if is_movement { -0.3 } else { -0.7 }) };
            found.extend(
                whole.map(|of| Template::new(Series::Steps { arithmetic, cue: cue.own, of: of.series.clone() }, trace)),
            );
        }
        if !is_movement {
            found.extend(against_mean(stock, arithmetic, cue));
        }
    }
    found.sort_by(|a, b| stock.score(b.trace).total_cmp(&stock.score(a.trace)));
    found.truncate(40);
    found
}

/// "North is above the average", "three regions are below average".
fn against_mean(stock: &Stock, arithmetic: Arithmetic, cue: Trace) -> Vec<Template> {
    let means = stock.cues(&[Cue::Mean]).filter(|mean| mean.start() > cue.own.start());
    let Some(mean) =
        means.filter_map(|mean| cells(Part::First, None, -0.2).folded(Fold::Mean, Trace::of(mean, 0.0))).next()
    else {
        return Vec::new();
    };
    let subjects = stock.own_picks().filter(|pick| pick.axis == Axis::Row && picks::is_particular(pick)).take(2);
    let pair = |within: Option<&Arc<Pick>>| {
        let trace = mean.trace.join(cue)?.join(within.map_or(unsaid(0.0), |pick| pick.trace))?;
        let value = cells(Part::First, within, 0.0).series;
        Some(Template::new(Series::Pair { arithmetic, cue: cue.own, value, base: mean.series.clone() }, trace))
    };
    subjects.map(Some).chain([None]).filter_map(pair).collect()
}

/// "won by 440 votes", "five points clear": a row against the best of the rest.
fn leads(stock: &Stock) -> Vec<Template> {
    let words = ["won", "wins", "lead", "leads", "led", "margin", "majority", "clear", "ahead", "rival", "runner"];
    let cue = stock.sentence.spelled(&words) & stock.words;
    let by_how_much = stock.sentence.spelled(&["by", "margin", "majority", "lead", "clear", "ahead"]);
    let is_one =
        |pick: &&Arc<Pick>| pick.axis == Axis::Row && picks::is_particular(pick) && pick.lines.count_ones(..) == 1;
    let subject = stock.own_picks().filter(is_one).min_by_key(|pick| pick.span().start());
    let Some(subject) = subject.filter(|_| !cue.is_empty() && !by_how_much.is_empty() && says(stock, |_, _| true))
    else {
        return Vec::new();
    };
    let rest = cells(Part::First, Some(&Arc::new(relatives::others(stock.index, subject, unsaid(0.0)))), 0.0);
    let lead = |(end, direction, bias)| {
        let base = rest.folded(Fold::Rank(end, 1), unsaid(0.0))?.series;
        let value = cells(Part::First, Some(subject), 0.0).series;
        let trace = subject.trace.join(Trace::of(cue, bias))?;
        Some(Template::new(Series::Pair { arithmetic: Arithmetic::Difference(direction), cue, value, base }, trace))
    };
    [(End::High, Direction::Up, -0.5), (End::Low, Direction::Down, -0.9)].into_iter().filter_map(lead).collect()
}

/// The lines that may be the whole that a part belongs to; `None` stands for the sum of all lines.
fn wholes(stock: &Stock, part: &Pick) -> Vec<(Option<Pick>, f32)> {
    let index = stock.index;
    let mut found = vec![(picks::total(index, part.axis, 0.0), 0.0)];
    match (part.axis, index.sheet.runs_down()) {
        // Accounts open with the revenue that a margin is taken of.
        (Axis::Row, false) if index.periods[0].is_empty() => {
            found.push((Some(relatives::edge(index, Axis::Row, End::Low, unsaid(0.0))), -0.3))
        }
        (Axis::Column, true) => {
            let own =
                part.lines.minimum().map(|column| &index.profiles[column]).filter(|own| own.unit != Unit::Percent);
            let larger = index.numeric.ones().filter(|&column| {
                own.is_some_and(|own| {
                    own.unit == index.profiles[column].unit && own.highest < index.profiles[column].highest
                })
            });
            found.extend(larger.take(2).map(|column| (Some(picks::unnamed_column(index, column, 0.0)), -0.4)));
        }
        _ => {}
    }
    found
}

/// A part against a whole that the statement does not name.
pub fn shares(stock: &Stock, has_samples: bool) -> Vec<Template> {
    if !says(stock, |_, unit| unit == Unit::Percent) {
        return Vec::new();
    }
    let sum = |of, within| cells(of, within, 0.0).folded(Fold::Sum, unsaid(0.0)).map(|sum| sum.series);
    let cue = (stock.sentence.cued(&[Cue::Share, Cue::Sum]) | stock.sentence.spelled(&["up", "margin"])) & stock.words;
    let cue = cue - stock.sentence.spelled(&["of"]);
    let is_part = |pick: &&Arc<Pick>| {
        let by_rank =
            matches!(pick.condition, Condition::Extreme { .. } | Condition::Edge(_)) && !pick.span().is_empty();
        picks::is_particular(pick) || pick.is_list() || by_rank
    };
    let mut found = Vec::new();
    for part in stock.picks.iter().filter(is_part).take(6) {
        let value = |of| {
            if part.lines.count_ones(..) > 1 { sum(of, Some(part)) } else { Some(cells(of, Some(part), 0.0).series) }
        };
        let mut add = |value: Option<Arc<Series>>, base: Option<Arc<Series>>, bias: f32| {
            let trace = Trace { covered: part.trace.covered | cue, ..part.trace.biased(bias - 0.3) };
            found.extend(value.zip(base).map(|(value, base)| {
                Template::new(Series::Pair { arithmetic: Arithmetic::Share, cue: Span::EMPTY, value, base }, trace)
            }));
        };
        for (whole, bias) in wholes(stock, part) {
            let base = whole.map(|whole| cells(Part::First, Some(&Arc::new(whole)), 0.0).series);
            add(value(Part::First), base.or_else(|| sum(Part::First, None)), bias);
        }
        if has_samples && part.axis == Axis::Column {
            add(value(Part::SampleSize), sum(Part::SampleSize, None), 0.0);
        }
    }
    found
}

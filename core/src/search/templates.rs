//! The series that the statement's cues allow, built up from the plain cells. Their scope is still open.

use std::sync::Arc;

use super::contrasts::{self, Contrast, Order};
use super::degrees::{self, Sense};
use super::{Stock, picks};
use crate::link::Span;
use crate::program::{Arithmetic, Axis, Condition, Direction, Fold, Listing, OperandKind, Part, Pick, Series, Trace};
use crate::value::Unit;
use crate::words::Cue;

#[derive(Clone)]
pub struct Template {
    pub series: Arc<Series>,
    pub trace: Trace,
}

impl Template {
    fn new(series: Series, trace: Trace) -> Template {
        Template { series: Arc::new(series), trace }
    }

    fn folded(&self, fold: Fold, cue: Trace) -> Option<Template> {
        let trace = self.trace.join(cue)?;
        Some(Template::new(Series::Fold { fold, cue: cue.own, of: self.series.clone() }, trace))
    }
}

fn unsaid(bias: f32) -> Trace {
    Trace::of(Span::EMPTY, bias)
}

fn cells(part: Part, within: Option<&Arc<Pick>>, bias: f32) -> Template {
    Template::new(Series::Cells { part, within: within.cloned() }, unsaid(bias))
}

fn lines(listing: Listing, within: Option<&Arc<Pick>>, bias: f32) -> Template {
    Template::new(Series::Lines { listing, within: within.cloned() }, unsaid(bias))
}

pub fn all(stock: &Stock) -> Vec<Template> {
    let index = stock.index;
    let mut numbers = vec![cells(Part::First, None, 0.0)];
    numbers.extend(index.profiles.iter().any(|column| column.compound).then(|| cells(Part::Second, None, -0.6)));
    numbers.extend(index.profiles.iter().any(|column| column.dashed).then(|| cells(Part::Margin, None, -0.7)));
    let changes = comparisons(stock, &numbers);
    let mut found =
        vec![cells(Part::Text, None, 0.0), lines(Listing::Rows, None, 0.0), lines(Listing::DataColumns, None, -0.3)];
    found.extend(
        [Listing::AllColumns, Listing::Sections, Listing::ColumnGroups].map(|listing| lines(listing, None, -0.5)),
    );
    found.extend(ranks(stock, &numbers, &changes));
    found.extend(summaries(stock, &numbers));
    found.extend(shares(stock));
    found.extend(numbers);
    found.extend(changes);
    found
}

fn summaries(stock: &Stock, numbers: &[Template]) -> Vec<Template> {
    let mut folds = vec![(Fold::Sum, unsaid(-0.4))];
    for (cue, fold) in [(Cue::Sum, Fold::Sum), (Cue::Mean, Fold::Mean), (Cue::Median, Fold::Median)] {
        folds.extend(stock.cues(&[cue]).map(|span| (fold, Trace::of(span, 0.0))));
    }
    // "the gap between the highest and the lowest"
    let ends = stock.sentence.cued(&[Cue::Most, Cue::Least, Cue::Best, Cue::Worst]) & stock.words;
    let ends = if ends.len() == 2 { ends } else { Span::EMPTY };
    folds.extend(stock.cues(&[Cue::Range, Cue::Change]).map(|cue| (Fold::Spread, Trace::of(cue | ends, -0.4))));
    let mut found: Vec<_> =
        numbers.iter().flat_map(|of| folds.iter().filter_map(|(fold, cue)| of.folded(*fold, *cue))).collect();
    let texts = cells(Part::Text, None, 0.0);
    found.extend(texts.folded(Fold::Distinct, unsaid(-0.2)));
    found.extend(
        stock.cues(&[Cue::Same, Cue::Different]).filter_map(|cue| texts.folded(Fold::Distinct, Trace::of(cue, 0.0))),
    );
    found.extend(stock.cues(&[Cue::Different]).filter_map(|cue| texts.folded(Fold::Repeats, Trace::of(cue, 0.0))));
    found
}

fn ranks(stock: &Stock, numbers: &[Template], changes: &[Template]) -> Vec<Template> {
    let mut rankable = numbers.to_vec();
    rankable
        .extend(changes.iter().take(6).map(|change| Template { trace: change.trace.biased(-0.2), ..change.clone() }));
    let mut columns: Vec<usize> = stock
        .own_picks()
        .filter(|pick| matches!(pick.condition, Condition::Named(_)))
        .filter(|pick| pick.lines.count_ones(..) > 1)
        .filter_map(|pick| pick.column())
        .collect();
    columns.dedup();
    for &column in columns.iter().take(2) {
        let grouped = |fold, of: Template| Template::new(Series::Groups { column, fold, of: of.series }, of.trace);
        rankable.extend([
            grouped(Fold::Count, lines(Listing::Rows, None, -0.2)),
            grouped(Fold::Sum, cells(Part::First, None, -0.6)),
        ]);
    }
    let mut in_order = vec![lines(Listing::Rows, None, 0.0)];
    in_order.extend((!stock.index.periods[1].is_empty()).then(|| lines(Listing::DataColumns, None, 0.0)));
    let mut found = Vec::new();
    for superlative in degrees::superlatives(stock) {
        let ordered = in_order.iter().filter(|_| superlative.of_order);
        found.extend(
            rankable
                .iter()
                .chain(ordered)
                .filter_map(|of| of.folded(Fold::Rank(superlative.end, superlative.place), superlative.trace)),
        );
    }
    found
}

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
    folds.extend(stock.cues(&[Cue::Mean]).take(1).map(|cue| (Fold::Mean, Trace::of(cue, -0.1))));
    found.extend(
        folds.iter().filter_map(|(fold, cue)| both(&|pick| cells(Part::First, Some(pick), 0.0).folded(*fold, *cue))),
    );
    if several && contrast.value.axis == Axis::Row {
        found.extend(both(&|pick| lines(Listing::Rows, Some(pick), 0.0).folded(Fold::Count, unsaid(-0.2))));
    }
    found
}

fn says(stock: &Stock, wanted: impl Fn(OperandKind, Unit) -> bool) -> bool {
    stock.operands().any(|operand| operand.test.number().is_some_and(|number| wanted(operand.kind, number.unit)))
}

/// Pairs and steps, best first.
fn comparisons(stock: &Stock, numbers: &[Template]) -> Vec<Template> {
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
    operators.extend(ratio.then_some((Arithmetic::Ratio, degree, None)));
    operators.extend(in_percent.then_some((Arithmetic::Share, unsaid(-0.1), None)));
    if operators.is_empty() {
        return Vec::new();
    }
    let mut found = Vec::new();
    for contrast in contrasts::all(stock) {
        let order = [&contrast.value, &contrast.base].map(|pick| {
            lines(if pick.axis == Axis::Row { Listing::Rows } else { Listing::DataColumns }, Some(pick), 0.0).series
        });
        let (sides, order) = (sides(stock, &contrast, numbers), (order, contrast.trace));
        for &(arithmetic, cue, sense) in &operators {
            let fits = match (contrast.order, sense) {
                (Order::Spoken, Some(Sense::Movement)) | (Order::Temporal, Some(Sense::Degree | Sense::Order)) => false,
                (Order::Temporal, None) => arithmetic == Arithmetic::Ratio,
                _ => true,
            };
            let in_order = (sense == Some(Sense::Order)).then_some(&order);
            for ([value, base], trace) in sides.iter().chain(in_order).filter(|_| fits) {
                let pair = || Series::Pair { arithmetic, cue: cue.covered, value: value.clone(), base: base.clone() };
                found.extend(trace.join(cue).map(|trace| Template::new(pair(), trace)));
            }
        }
    }
    for &(arithmetic, cue, sense) in
        operators.iter().filter(|(_, _, sense)| matches!(sense, Some(Sense::Movement | Sense::Degree)))
    {
        let of = numbers[0].series.clone();
        if sense == Some(Sense::Movement) {
            found.push(Template::new(Series::Steps { arithmetic, cue: cue.own, of }, cue.biased(-0.3)));
        } else {
            found.extend(against_mean(stock, arithmetic, cue));
        }
    }
    found.sort_by(|a, b| stock.score(b.trace).total_cmp(&stock.score(a.trace)));
    found.truncate(32);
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

/// A part against the whole: the table's total, or else the sum of its lines.
fn shares(stock: &Stock) -> Vec<Template> {
    if !says(stock, |_, unit| unit == Unit::Percent) {
        return Vec::new();
    }
    let sum = |within: Option<&Arc<Pick>>| {
        cells(Part::First, within, 0.0).folded(Fold::Sum, unsaid(0.0)).map(|sum| sum.series)
    };
    let cue = (stock.sentence.cued(&[Cue::Share, Cue::Sum]) | stock.sentence.spelled(&["up"])) & stock.words;
    let share = |part: &Arc<Pick>| {
        let total = picks::total(stock.index, part.axis, 0.0).map(Arc::new);
        let base = if total.is_some() { cells(Part::First, total.as_ref(), 0.0).series } else { sum(None)? };
        let value =
            if part.lines.count_ones(..) > 1 { sum(Some(part))? } else { cells(Part::First, Some(part), 0.0).series };
        let trace =
            Trace { covered: part.trace.covered | (cue - stock.sentence.spelled(&["of"])), ..part.trace.biased(-0.3) };
        Some(Template::new(Series::Pair { arithmetic: Arithmetic::Share, cue: Span::EMPTY, value, base }, trace))
    };
    stock.picks.iter().filter(|pick| picks::is_particular(pick) || pick.is_list()).take(6).filter_map(share).collect()
}

//! The series that the statement's cues allow, built up from the plain cells. Their scope is still open.

use std::sync::Arc;

use super::{Stock, comparisons, degrees};
use crate::link::{Profile, Span};
use crate::program::{Axis, Condition, Fold, Listing, Part, Pick, Series, Trace};
use crate::words::Cue;

#[derive(Clone)]
pub struct Template {
    pub series: Arc<Series>,
    pub trace: Trace,
}

impl Template {
    pub fn new(series: Series, trace: Trace) -> Template {
        Template { series: Arc::new(series), trace }
    }

    pub fn folded(&self, fold: Fold, cue: Trace) -> Option<Template> {
        let trace = self.trace.join(cue)?;
        Some(Template::new(Series::Fold { fold, cue: cue.own, of: self.series.clone() }, trace))
    }
}

pub fn unsaid(bias: f32) -> Trace {
    Trace::of(Span::EMPTY, bias)
}

pub fn cells(part: Part, within: Option<&Arc<Pick>>, bias: f32) -> Template {
    Template::new(Series::Cells { part, within: within.cloned() }, unsaid(bias))
}

pub fn lines(listing: Listing, within: Option<&Arc<Pick>>, bias: f32) -> Template {
    Template::new(Series::Lines { listing, within: within.cloned() }, unsaid(bias))
}

pub fn all(stock: &Stock) -> Vec<Template> {
    let index = stock.index;
    let mut numbers = vec![cells(Part::First, None, 0.0)];
    let has = |wanted: fn(&Profile) -> bool| index.measures().iter().any(wanted);
    let of_spread = stock.sentence.spelled(&[
        "sd",
        "se",
        "deviation",
        "error",
        "%",
        "percent",
        "share",
        "proportion",
        "percentage",
        "rate",
    ]);
    let second = if of_spread.is_empty() && !has(|line| line.dashed) { -1.1 } else { -0.6 };
    numbers.extend(has(|line| line.compound).then(|| cells(Part::Second, None, second)));
    numbers.extend(has(|line| line.dashed).then(|| cells(Part::Margin, None, -0.7)));
    numbers.extend(has(|line| line.deducted).then(|| cells(Part::Size, None, 0.0)));
    let has_samples = stock.index.body[1].ones().any(|column| stock.index.sample_size(column).is_some());
    numbers.extend(has_samples.then(|| cells(Part::SampleSize, None, -0.1)));
    let changes = comparisons::all(stock, &numbers);
    let mut found =
        vec![cells(Part::Text, None, 0.0), lines(Listing::Rows, None, 0.0), lines(Listing::DataColumns, None, -0.3)];
    found.extend(
        [Listing::AllColumns, Listing::Sections, Listing::ColumnGroups].map(|listing| lines(listing, None, -0.5)),
    );
    found.extend(ranks(stock, &numbers, &changes));
    found.extend(summaries(stock, &numbers));
    found.extend(comparisons::shares(stock, has_samples));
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
        .extend(changes.iter().take(8).map(|change| Template { trace: change.trace.biased(-0.2), ..change.clone() }));
    let names = stock.own_picks().filter(|pick| matches!(pick.condition, Condition::Named(_)));
    let mut columns: Vec<(usize, bool)> =
        names.filter_map(|pick| Some((pick.column()?, pick.lines.count_ones(..) > 1))).collect();
    columns.retain(|&(column, is_on_many_rows)| is_on_many_rows || stock.index.grouping.contains(column));
    columns.sort_by_key(|&(_, is_on_many_rows)| !is_on_many_rows);
    columns.dedup_by_key(|(column, _)| *column);
    for &(column, is_on_many_rows) in columns.iter().take(2) {
        let grouped = |fold, of: Template| Template::new(Series::Groups { column, fold, of: of.series }, of.trace);
        if is_on_many_rows {
            rankable.push(grouped(Fold::Count, lines(Listing::Rows, None, -0.2)));
            rankable.push(grouped(Fold::Sum, cells(Part::First, None, -0.6)));
        }
        for (cue, fold) in [(Cue::Sum, Fold::Sum), (Cue::Mean, Fold::Mean)] {
            let said = |cue| Template { trace: Trace::of(cue, 0.0), ..cells(Part::First, None, 0.0) };
            rankable.extend(stock.cues(&[cue]).take(1).map(|cue| grouped(fold, said(cue))));
        }
    }
    let mut in_order = vec![lines(Listing::Rows, None, 0.0)];
    in_order.extend((!stock.index.periods[1].is_empty()).then(|| lines(Listing::DataColumns, None, 0.0)));
    let mut found = Vec::new();
    for superlative in degrees::superlatives(stock) {
        if superlative.place == 1 {
            let each = superlative.trace.biased(-0.3);
            found.extend(
                Axis::BOTH.into_iter().filter_map(|axis| numbers[0].folded(Fold::Winners(superlative.end, axis), each)),
            );
        }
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

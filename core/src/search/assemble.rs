//! Puts frames and scopes together into whole checks, best first.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::frames::{self, Criteria, Quantified};
use super::templates::{self, Template};
use super::{Stock, keep_best, scopes, typing};
use crate::link::{Index, Span};
use crate::program::{
    Arithmetic, Axis, Check, Condition, Criterion, Fold, Operand, Part, Pick, Quantifier, Reading, Scope, Series, Trace,
};
use crate::words::Cue;

/// How many scopes are tried for a frame on each axis, and how many of the results are kept.
const SCOPES_TRIED: [usize; 2] = [4, 6];
const KEPT_PER_FRAME: usize = 4;
/// Readings that score this much less than the best are not worth the ranker's time.
const MARGIN: f32 = 3.0;

struct Frame<'f> {
    template: &'f Template,
    criteria: &'f Criteria,
    quantified: &'f Quantified,
    negation: Span,
    trace: Trace,
    /// The score if the best scopes that are still free turn out to fit.
    promise: f32,
}

fn free(scopes: &[Arc<Scope>], trace: Trace) -> impl Iterator<Item = &Arc<Scope>> {
    scopes.iter().filter(move |scope| !scope.span().overlaps(trace.own))
}

pub fn best(stock: &Stock, count: usize) -> Vec<Reading> {
    let scopes = Axis::BOTH.map(|axis| scopes::all(stock, axis));
    let templates = templates::all(stock);
    let criteria: Vec<_> = templates.iter().map(|template| frames::criteria(stock, template)).collect();
    let quantifiers = frames::quantifiers(stock);
    let negations: Vec<Span> = [Span::EMPTY].into_iter().chain(stock.cues(&[Cue::Not]).take(2)).collect();
    let mut frames = Vec::new();
    for (template, criteria) in templates.iter().zip(&criteria) {
        for (criteria, tested) in criteria {
            for quantified in quantifiers.iter().filter(|found| frames::agrees(found, &template.series, criteria)) {
                for &negation in &negations {
                    let parts = [*tested, quantified.trace, Trace::of(negation, 0.0)];
                    let Some(trace) = parts.into_iter().try_fold(template.trace, Trace::join) else { continue };
                    let axes = &scopes[open_axes(&template.series)];
                    let filled = axes.iter().fold(trace, |all, scopes| {
                        free(scopes, trace).next().map_or(all, |scope| all.merge(scope.trace))
                    });
                    frames.push(Frame {
                        template,
                        criteria,
                        quantified,
                        negation,
                        trace,
                        promise: stock.score(filled),
                    });
                }
            }
        }
    }
    frames.sort_by(|a, b| b.promise.total_cmp(&a.promise));
    let mut readings: Vec<Reading> = Vec::new();
    let mut look_ups = FxHashMap::<u64, usize>::default();
    let mut scores: Vec<f32> = Vec::new();
    // One word that hints at an operator must not fill the beam with it, since the hint may be false.
    let (mut frames_tried, mut kept) = ([0; KINDS], [0; KINDS]);
    let most_of_a_kind = count / 2 + 1;
    let has_room = |frame: &&Frame| {
        let tried = &mut frames_tried[kind(frame)];
        *tried += 1;
        *tried <= count * 2
    };
    for frame in frames.iter().filter(has_room).take(count * 6) {
        if kept[kind(frame)] >= most_of_a_kind {
            continue;
        }
        let floor = scores
            .get(count - 1)
            .copied()
            .into_iter()
            .chain(scores.first().map(|best| best - MARGIN))
            .fold(f32::MIN, f32::max);
        if frame.promise + 0.3 < floor {
            break;
        }
        for reading in complete(stock, frame, &scopes, floor) {
            let twin = conditions_key(stock.index, &reading.checks[0])
                .map(|key| *look_ups.entry(key).or_insert(readings.len()));
            match twin.and_then(|twin| readings.get_mut(twin)) {
                Some(twin) if twin.prior < reading.prior => *twin = reading,
                Some(_) => {}
                None => {
                    kept[kind(frame)] += 1;
                    scores.insert(scores.partition_point(|&score| score > reading.prior), reading.prior);
                    readings.push(reading);
                }
            }
        }
    }
    keep_best(&mut readings, count);
    readings
}

const KINDS: usize = 7;

fn kind(frame: &Frame) -> usize {
    match (&*frame.template.series, &frame.quantified.quantifier) {
        (Series::Fold { fold: Fold::Rank(..) | Fold::Winners(..), .. }, _) => 0,
        (Series::Fold { .. } | Series::Groups { .. }, _) => 1,
        (Series::Pair { arithmetic: Arithmetic::Difference(_), .. }, _) => 2,
        (Series::Pair { .. }, _) => 3,
        (Series::Steps { .. }, _) => 4,
        (_, Quantifier::Some) => 5,
        _ => 6,
    }
}

/// A list of rows has no use for columns, nor a list of columns for rows.
fn open_axes(series: &Series) -> std::ops::Range<usize> {
    match series.source() {
        Series::Lines { listing, .. } => listing.axis() as usize..listing.axis() as usize + 1,
        _ => 0..2,
    }
}

fn complete(stock: &Stock, frame: &Frame, scopes: &[Vec<Arc<Scope>>; 2], floor: f32) -> Vec<Reading> {
    let open = open_axes(&frame.template.series);
    let tried = |axis: usize| {
        free(&scopes[axis], frame.trace)
            .filter(move |scope| open.contains(&axis) || scope.picks.is_empty())
            .take(SCOPES_TRIED[axis])
    };
    let (rows, columns): (Vec<_>, Vec<_>) = (tried.clone()(0).collect(), tried(1).collect());
    let mut options: Vec<_> = (rows.iter().flat_map(|rows| columns.iter().map(move |columns| [*rows, *columns])))
        .filter_map(|scopes| {
            let trace = frame.trace.join(scopes[0].trace)?.join(scopes[1].trace)?.biased(closeness(frame, scopes[1]));
            Some((stock.score(trace), trace, scopes))
        })
        .filter(|(score, ..)| score + 0.3 >= floor)
        .collect();
    options.sort_by(|a, b| b.0.total_cmp(&a.0));
    let reading = |(score, trace, scopes): (f32, Trace, [&Arc<Scope>; 2])| {
        let check = Check {
            words: stock.words,
            negation: frame.negation,
            quantifier: frame.quantified.quantifier.clone(),
            cue: frame.quantified.cue,
            series: frame.template.series.clone(),
            criteria: frame.criteria.clone(),
            scopes: scopes.map(Arc::clone),
        };
        let mut bias = typing::plausibility(stock.index, stock.links, &check)? + emphasis(&check);
        if typing::is_bare(&check) {
            // That a name is in the table settles no clause, and nothing that says more than the name.
            let named = stock.links.named() - stock.links.in_title - stock.links.duties.idle;
            if stock.words != stock.sentence.all() || !(stock.links.duties.all() | named).within(trace.covered) {
                return None;
            }
            bias -= 0.4;
        }
        Some(Reading { checks: vec![check], trace: trace.biased(bias), prior: score + bias })
    };
    options.into_iter().filter_map(reading).take(KEPT_PER_FRAME).collect()
}

/// The column that is meant tends to be named beside its figure or its operator.
fn closeness(frame: &Frame, columns: &Scope) -> f32 {
    let mut anchors = Span::EMPTY;
    frame.template.series.visit(&mut |series| anchors |= series.cue());
    if let Some(Criterion::Value(operand)) = frame.criteria.first() {
        anchors |= operand.trace.covered;
    }
    match anchors.iter().map(|word| Span::at(word).distance(columns.trace.covered)).min() {
        Some(distance) if !columns.trace.covered.is_empty() => -0.06 * distance.clamp(2, 8) as f32 + 0.12,
        _ => 0.0,
    }
}

/// Of look-ups that mean the same, the one that tests what is said last explains itself best.
fn emphasis(check: &Check) -> f32 {
    match check.criteria.first() {
        Some(Criterion::Among(pick)) => 0.001 * pick.span().start() as f32,
        Some(Criterion::Value(operand)) => 0.001 * operand.figure.end() as f32,
        _ => 0.0,
    }
}

/// Look-ups and counts are the same whichever of their conditions is the test, and then have the same key.
fn conditions_key(index: &Index, check: &Check) -> Option<u64> {
    let mix = |parts: [usize; 2]| {
        std::hash::BuildHasher::hash_one(&std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default(), parts)
    };
    let address = |operand: &Arc<Operand>| Arc::as_ptr(operand) as usize;
    let of_pick = |pick: &Arc<Pick>| match &pick.condition {
        Condition::Passes { column, operand } => mix([*column, address(operand)]),
        Condition::During(operand) if pick.axis == Axis::Row => mix([index.calendar.unwrap_or(0), address(operand)]),
        _ => mix([usize::MAX, Arc::as_ptr(pick) as usize]),
    };
    let count = match &check.quantifier {
        Quantifier::Some => 0,
        Quantifier::Count(count) => address(count),
        _ => return None,
    };
    let tested = match (&*check.series, &check.criteria[..]) {
        (Series::Lines { listing: crate::program::Listing::Rows, .. }, []) => 0,
        (Series::Lines { .. }, [Criterion::Among(pick)]) => of_pick(pick),
        (Series::Cells { part: Part::First, .. }, [Criterion::Value(operand)]) => {
            let columns = check.series.lines(index, &check.scopes, Axis::Column);
            mix([columns.minimum().filter(|_| columns.count_ones(..) == 1)?, address(operand)])
        }
        _ => return None,
    };
    Some(
        check.scopes[0]
            .picks
            .iter()
            .fold(tested ^ mix([check.negation.start(), count]), |key, pick| key ^ of_pick(pick)),
    )
}

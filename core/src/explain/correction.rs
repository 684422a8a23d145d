//! For a wrong figure: the right one, and the slip that may have led to it.

use super::names::{Writer, figure, scale_word};
use crate::Correction;
use crate::link::Span;
use crate::program::{
    Arithmetic, Axis, Check, Criterion, Direction, Fit, Fold, Item, Operand, OperandKind, Outcome, Part, Quantifier,
    Relation, Series, Test, Truth, in_terms_of,
};
use crate::value::{Bound, Number, Unit};
use crate::words;

/// A figure that a check claims, and the one value that it should have had.
struct Miss<'c> {
    operand: &'c Operand,
    claim: Number,
    actual: Number,
    item: Option<&'c Item>,
}

fn miss<'c>(check: &'c Check, outcome: &'c Outcome) -> Option<Miss<'c>> {
    let (operand, actual, item) = match (&check.quantifier, &outcome.worked.items[..]) {
        (Quantifier::Count(count), _) => (count, Number::bare(outcome.passing as f64), None),
        (Quantifier::Some, [item]) => {
            let is_only_fault = check.criteria.iter().all(|criterion| match criterion {
                Criterion::Value(_) => true,
                Criterion::Among(pick) => pick.holds(item),
                Criterion::Side(..) => false,
            });
            (check.operand().filter(|_| is_only_fault)?, item.number?, Some(item))
        }
        _ => return None,
    };
    let Test::Number(Relation::Equal | Relation::About, claim) = operand.test else { return None };
    let is_written = matches!(operand.kind, OperandKind::Written | OperandKind::Negated) && claim.unit != Unit::Ordinal;
    let is_wrong = outcome.truth == Truth::False && check.negation.is_empty() && actual.bound == Bound::Exact;
    (is_written && is_wrong).then_some(Miss { operand, claim, actual, item })
}

/// The power of ten by which the claim is off, when its digits are right.
fn wrong_scale(Miss { claim, actual, .. }: &Miss) -> Option<f64> {
    let value = in_terms_of(claim, actual)?;
    let factor = 10_f64.powf((claim.figure / value).log10().round());
    let has_digits = (claim.figure / claim.step).abs() >= 10.0;
    (factor != 1.0 && has_digits && (value * factor - claim.figure).abs() <= claim.step / 2.0).then_some(factor)
}

pub fn of(writer: &Writer, check: &Check, outcome: &Outcome) -> Option<Correction> {
    let (miss, sentence) = (miss(check, outcome)?, writer.sentence);
    let (claim, span) = (miss.claim, miss.operand.figure);
    let value = in_terms_of(&claim, &miss.actual)?;
    let is_date = miss.item.is_some_and(|item| item.is_cell && writer.index.sheet.value(item.at).date.is_some());
    // No other figure mends "rose" when it fell.
    if value * claim.figure < 0.0 || (is_date && miss.actual.unit != Unit::None) {
        return None;
    }
    let digits = |size: f64, step: f64| {
        let text = figure(&Number::plain(size.abs(), step));
        if is_date { text.replace(',', "") } else { text }
    };
    let (first, scale) = (sentence.word(span.start()), scale_word(miss.actual.scale));
    let (replaced, right) =
        if wrong_scale(&miss).is_some() && claim.scale != 1.0 && !scale.is_empty() && span.len() == 2 {
            (span, digits(miss.actual.figure, claim.step) + scale)
        } else {
            // Keeps two significant digits at least, so that 0.4 does not become 0.
            let step =
                if value == 0.0 { claim.step } else { claim.step.min(10_f64.powf(value.abs().log10().floor() - 1.0)) };
            let is_one_word = words::is_figure(first) || span.len() == 1;
            (Some(Span::at(span.start())).filter(|_| is_one_word)?, digits(value, step))
        };
    let bytes = sentence.words[replaced.start()].bytes.start..sentence.words[replaced.end() - 1].bytes.end;
    let written = sentence.text[bytes.clone()].to_owned();
    // A time such as 2:41.5 or a decimal comma cannot be mended a word at a time.
    let is_whole_figure = first.parse::<f64>().map_or(claim.scale == 1.0, |said| said == claim.figure.abs());
    let statement = format!("{}{right}{}", &sentence.text[..bytes.start], &sentence.text[bytes.end..]);
    (is_whole_figure && written != right).then_some(Correction { written, right, statement })
}

pub fn slip(writer: &Writer, check: &Check, outcome: &Outcome) -> Option<String> {
    let miss = miss(check, outcome)?;
    let (item, said) = (miss.item?, writer.sentence.quote_figure(miss.operand.figure));
    let is_claimed =
        |number: Option<Number>| number.is_some_and(|number| miss.operand.test.fit(&number) <= Fit::Rounded);
    let other_meaning = match &*check.series {
        Series::Cells { part: Part::First, .. } | Series::Fold { fold: Fold::Rank(..), .. } if item.is_cell => {
            let along = |axis: Axis| {
                writer.index.reachable[axis as usize].ones().map(move |line| {
                    let mut at = item.at;
                    at[axis as usize] = line;
                    at
                })
            };
            let holds = |at: &_| {
                Part::First.of(writer.index, *at).is_some_and(|held| miss.operand.test.fit(&held) == Fit::Exact)
            };
            let holders: Vec<_> = along(Axis::Column).chain(along(Axis::Row)).filter(holds).take(2).collect();
            (holders.len() == 1).then(|| writer.place(holders[0]))
        }
        Series::Pair { arithmetic, .. } if arithmetic.direction().is_some() => {
            let [value, base] = [0, 1].map(|side| outcome.worked.inputs[side].paired(0).number);
            let (value, base, either) = (value?, base?, Direction::Either);
            let in_points = Arithmetic::Difference(either).apply(&value, &base).filter(|_| value.unit == Unit::Percent);
            let meanings = [
                (in_points, "the change in percentage points, not in percent"),
                (Arithmetic::PercentChange(either).apply(&value, &base), "the change in percent"),
                (Arithmetic::PercentChange(either).apply(&base, &value), "the change as a share of the other figure"),
            ];
            let is_rate = matches!(miss.claim.unit, Unit::Percent | Unit::Points) && miss.actual.figure > 0.0;
            meanings.into_iter().find(|(number, _)| is_rate && is_claimed(*number)).map(|(_, name)| name.to_owned())
        }
        _ => None,
    };
    let off_scale = wrong_scale(&miss).map(|factor| {
        let (times, way) = if factor > 1.0 { (factor, "large") } else { (1.0 / factor, "small") };
        format!("The digits are right, but {said} is {} times too {way}.", figure(&Number::bare(times.round())))
    });
    let swapped = || has_swapped_digits(&miss).then(|| "Two digits may have been swapped.".to_owned());
    other_meaning.map(|meaning| format!("{said} is {meaning}.")).or(off_scale).or_else(swapped)
}

fn has_swapped_digits(Miss { claim, actual, .. }: &Miss) -> bool {
    let digits = |figure: f64| format!("{:.0}", (figure / claim.step).abs()).into_bytes();
    let (said, right) = (digits(claim.figure), digits(in_terms_of(claim, actual).unwrap_or(0.0)));
    (1..said.len()).any(|at| {
        let mut swapped = said.clone();
        swapped.swap(at - 1, at);
        swapped == right && swapped != said
    })
}

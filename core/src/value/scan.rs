//! Walks a text and collects its numbers and dates. Prose and cells share this scanner.

use std::ops::Range;

use super::cursor::{Cursor, DASHES, is_letter};
use super::date::{NumericDate, date, month_number};
use super::number::{number, year};
use super::{Bound, Literal, Notation, Number, Unit, words};

pub(super) type Found = (Range<usize>, Literal);

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub notation: Notation,
    pub in_cell: bool,
}

/// Words after which `- 5` is a negative number.
#[rustfmt::skip]
const BEFORE_A_VALUE: [&str; 24] = [
    "of", "is", "was", "be", "are", "were", "at", "than", "a", "with", "had", "has", "have", "scored", "score", "to", "and",
    "from", "between", "par", "being", "shot", "below", "above",
];
/// Words whose hyphen does not make a name of the figure after it.
const PREFIXES: [&str; 8] = ["top", "bottom", "under", "over", "mid", "pre", "post", "sub"];

pub(crate) fn scan_prose(text: &str, notation: Notation) -> Vec<Found> {
    let lower = text.to_ascii_lowercase();
    literals(Cursor::new(&lower, text), Style { notation, in_cell: false })
}

pub(super) fn literals(mut at: Cursor<'_>, style: Style) -> Vec<Found> {
    let mut found: Vec<Found> = Vec::new();
    while let Some(next) = at.peek() {
        if next.is_whitespace() {
            at = at.spaces();
            continue;
        }
        let last_end = found.last().map(|(range, _)| range.end);
        at = match literal(at, style, last_end) {
            Ok((literal, end)) => {
                found.push((at.at..end.at, literal));
                end
            }
            Err(Some(end)) => end,
            Err(None) if is_letter(next) && !style.in_cell => past_name(at),
            Err(None) if is_letter(next) => at.word().1,
            Err(None) if at.at_digit() => at.digits().1,
            Err(None) => at.skip(next.len_utf8()),
        };
    }
    share_suffixes(&mut found, at.before());
    found
}

/// The literal that starts here. Otherwise, perhaps, the end of something that only looks like one.
fn literal(
    start: Cursor<'_>,
    style: Style,
    last_end: Option<usize>,
) -> Result<(Literal, Cursor<'_>), Option<Cursor<'_>>> {
    let touches_word = start.before().ends_with(char::is_alphanumeric);
    if touches_word && (start.at_letter() || start.peek() == Some('.')) {
        return Err(None);
    }
    if start.at_letter() && !may_open_a_literal(start) {
        return Err(None);
    }
    if let Some((date, end)) = date(start, style) {
        // A year alone would match days that the writer did not mean.
        let is_unsettled = date.months.is_none() && NumericDate::read(start).is_some();
        return if is_unsettled && !style.in_cell { Err(Some(end)) } else { Ok((Literal::Date(date), end)) };
    }
    let (number, end) = number(start, style, !touches_word && may_be_sign(start, last_end)).ok_or(None)?;
    let is_name = match end.word().0 {
        "" => end.eat(".").is_some_and(Cursor::at_digit),
        "x" | "s" | "p" => false,
        suffix => suffix == "ers" || (suffix.len() == 1 && number.step == 1.0),
    };
    if is_name && !style.in_cell {
        return Err(Some(past_name(end)));
    }
    Ok((Literal::Number(Number { bound: bound(start), ..number }), end))
}

/// A quick look that spares most words the full set of readers.
fn may_open_a_literal(start: Cursor<'_>) -> bool {
    let word = start.word().0;
    word.len() <= 3
        || words::small(word).is_some()
        || month_number(word).is_some()
        || matches!(word, "half" | "minus" | "negative" | "quarter" | "last" | "final" | "fiscal" | "financial")
}

fn may_be_sign(start: Cursor<'_>, last_end: Option<usize>) -> bool {
    let before = start.before().trim_end();
    let follows_a_value = last_end == Some(before.len()) || before.ends_with(|c: char| c.is_ascii_digit());
    let Some(after) = start.eat_any(&DASHES) else { return !follows_a_value };
    let glued = after.spaces().at == after.at;
    let is_true_minus = start.peek() == Some('−');
    if follows_a_value {
        return is_true_minus && glued && before.len() < start.at;
    }
    if before.ends_with("+/") || before.ends_with("+ /") || start.before().ends_with([')', '+']) {
        return false;
    }
    let opens =
        before.is_empty() || before.ends_with(['(', '[', '=', '<', '>', ',', ';', ':']) || before.ends_with(DASHES);
    glued || opens || is_true_minus || BEFORE_A_VALUE.contains(&start.previous_word())
}

fn bound(start: Cursor<'_>) -> Bound {
    let before = start.before().trim_end();
    match before.strip_suffix('=').unwrap_or(before).chars().next_back() {
        Some('<' | '≤' | '⩽' | '＜') => Bound::Below,
        Some('>' | '≥' | '⩾' | '＞') => Bound::Above,
        _ => Bound::Exact,
    }
}

/// Steps over a word with the digits that are part of it: `HbA1c`, `MW-3`, `PM2.5`.
fn past_name(start: Cursor<'_>) -> Cursor<'_> {
    let mut end = start;
    loop {
        end = end.take_while(|c| is_letter(c) || c.is_ascii_digit() || c == '_').1;
        let after_digit = end.before().ends_with(|c: char| c.is_ascii_digit());
        let joint =
            if after_digit { end.eat(".") } else { end.eat("-").filter(|_| !PREFIXES.contains(&end.previous_word())) };
        match joint.filter(|next| next.at_digit()) {
            Some(next) => end = next,
            None => return end,
        }
    }
}

/// In `5–10 kg` and `from 4.4 to 4.8 billion`, the first figure takes the scale and unit of the second.
fn share_suffixes(found: &mut [Found], text: &str) {
    for index in (1..found.len()).rev() {
        let [(left, Literal::Number(first)), (right, Literal::Number(second))] = &mut found[index - 1..=index] else {
            continue;
        };
        let gap = text[left.end..right.start].trim();
        let is_range = matches!(gap, "to" | "±" | "+/-") || (!gap.is_empty() && gap.trim_matches(DASHES).is_empty());
        let lead = text[..left.start].trim_end();
        let is_pair = gap == "and" && lead.ends_with("between");
        let is_year = left.len() == 4 && year(first).is_some_and(|year| year >= 1800) && second.figure < 1000.0;
        let is_clock = text[right.clone()].contains(':');
        let is_other_kind = second.unit == Unit::Ordinal || ![Unit::None, second.unit].contains(&first.unit);
        // `rose by 3 to 45%` is no range.
        if !(is_range || is_pair) || is_year || is_clock || lead.ends_with(" by") {
            continue;
        }
        if gap != "to" && is_range && second.unit == Unit::None && matches!(first.unit, Unit::Currency(_)) {
            second.unit = first.unit;
        } else if is_other_kind {
            continue;
        }
        let comparable = gap == "±" || (0.05..=20.0).contains(&(first.figure / second.figure).abs());
        if first.scale == 1.0 && comparable {
            first.scale = second.scale;
        }
        first.unit = second.unit;
    }
}

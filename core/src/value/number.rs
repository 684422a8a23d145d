//! A figure with what surrounds it: sign, currency, scale and unit.

use super::cursor::{Cursor, DASHES};
use super::scan::Style;
use super::{Dimension, Number, Unit, digits, duration, money, unit, words};

/// Reads the number that starts here. `signed` says whether a dash here may be a minus.
pub(super) fn number(start: Cursor<'_>, style: Style, signed: bool) -> Option<(Number, Cursor<'_>)> {
    let (mut negative, mut at) = if signed { sign(start) } else { (false, start) };
    let currency = money::currency(at);
    if let Some((_, after)) = currency {
        let (minus, after) = sign(after.spaces());
        (negative, at) = (negative || minus, after);
    }
    // Accounts put a loss in brackets: `$(148.2)`.
    let bracket = currency.and_then(|_| at.eat("("));
    at = bracket.map_or(at, Cursor::spaces);

    let (mut number, mut end) = match duration::clock(at, style.notation.decimal_comma) {
        Some(time) if currency.is_none() => time,
        _ => {
            let (mut number, mut end) = digits::figure(at, style.notation.decimal_comma, !style.in_cell)
                .or_else(|| words::spelled(at).filter(|_| at.at == start.at))?;
            if let Some(closed) = bracket.and_then(|_| end.spaces().eat(")")) {
                (negative, end) = (true, closed);
            }
            if let Some((sign, _)) = currency {
                number.unit = Unit::Currency(sign);
            }
            let is_year = end.at - start.at == 4 && year(&number).is_some();
            with_suffixes(number, end, is_year)
        }
    };
    if negative && number.figure != 0.0 {
        number.figure = -number.figure;
    }
    if let Some(closed) = bracket.filter(|_| !negative).and_then(|_| end.eat(")")) {
        (number.figure, end) = (-number.figure, closed);
    }
    Some((number, end))
}

/// The year that a number written with four digits may be.
pub(super) fn year(number: &Number) -> Option<i16> {
    let plain = number.step == 1.0 && number.scale == 1.0 && number.unit == Unit::None;
    (plain && (1000.0..=2100.0).contains(&number.figure)).then_some(number.figure as i16)
}

fn sign(start: Cursor<'_>) -> (bool, Cursor<'_>) {
    match start.eat_any(&DASHES).or(start.eat_word(&["minus", "negative"])) {
        Some(after) => (true, after.spaces()),
        None => (false, start.eat("+").map_or(start, Cursor::spaces)),
    }
}

pub(super) fn ordinal_suffix(start: Cursor<'_>) -> Option<Cursor<'_>> {
    let (word, end) = start.word();
    matches!(word, "st" | "nd" | "rd" | "th").then_some(end).or(start.eat_word(&["th"]))
}

/// Adds the scale and unit that follow a figure.
pub(super) fn with_suffixes(mut number: Number, mut end: Cursor<'_>, is_year: bool) -> (Number, Cursor<'_>) {
    if number.unit == Unit::Ordinal || end.peek().is_none() {
        return (number, end);
    }
    if let Some(end) = ordinal_suffix(end).filter(|_| number.step == 1.0 && number.unit == Unit::None) {
        return (Number { unit: Unit::Ordinal, ..number }, end);
    }
    if let Some((scale, after)) = money::scale(end, number.unit != Unit::None, number.step < 1.0) {
        (number.scale, end) = (scale, after);
    }
    // In `2019 $40` the sign belongs to the next figure.
    let currency = money::trailing_currency(end.spaces()).filter(|(_, after)| !after.spaces().at_digit());
    if let Some((sign, end)) = currency.filter(|_| !(is_year && end.next_word() == "euro")) {
        return (Number { unit: Unit::Currency(sign), ..number }, end);
    }
    if number.unit != Unit::None {
        return (number, end);
    }
    let start = end.eat("-").unwrap_or(end.spaces());
    if let Some((unit, scale, end)) = percent(start) {
        return (Number { unit, scale: number.scale * scale, ..number }, end);
    }
    let Some((unit, after)) = unit::measure(start, false) else { return (number, end) };
    let is_time = matches!(unit, Unit::Measure { dimension: Dimension::Time, .. });
    let glued = start.at == end.at;
    let is_other_word = match start.written(after) {
        // A decade, `2 second places`, a molar strength and a phone network.
        "s" | "S" => glued && number.step == 1.0 && number.figure % 10.0 == 0.0 && number.figure >= 60.0,
        "second" => end.peek() != Some('-') && number.figure != 1.0,
        "M" | "G" => true,
        _ => false,
    };
    if is_other_word || (is_year && is_time && number.figure >= 1800.0 && !start.written(after).ends_with('s')) {
        return (number, end);
    }
    let (number, after) = duration::with_smaller_parts(Number { unit, ..number }, after);
    if after.at_digit() { (Number { unit: Unit::None, ..number }, end) } else { (number, after) }
}

/// Percent or points, with the scale that basis points carry.
pub(super) fn percent(start: Cursor<'_>) -> Option<(Unit, f64, Cursor<'_>)> {
    const POINTS: [&str; 4] = ["point", "points", "pt", "pts"];
    let (word, after) = start.word();
    let end = match word {
        "" => start.eat_any(&['%', '％'])?,
        "wt" | "vol" | "mol" => after.maybe(&['.']).spaces().eat("%")?,
        "percent" | "pct" | "percentage" | "pc" => after,
        "per" => after.joint().eat_word(&["cent"])?,
        "pp" | "ppts" => return Some((Unit::Points, 1.0, after)),
        "p" => return Some((Unit::Points, 1.0, after.eat(".p.")?)),
        "bps" => return Some((Unit::Points, 0.01, after)),
        "basis" => return Some((Unit::Points, 0.01, after.joint().eat_word(&POINTS)?)),
        _ => return None,
    };
    Some(end.joint().eat_word(&POINTS).map_or((Unit::Percent, 1.0, end), |end| (Unit::Points, 1.0, end)))
}

//! Clock times, durations and other measures written in parts.

use super::cursor::Cursor;
use super::digits::{figure, shift};
use super::unit::measure;
use super::{Dimension, Number, Unit};

fn seconds(figure: f64, step: f64) -> Number {
    Number { unit: Unit::SECONDS, ..Number::plain(figure, step) }
}

/// `2:41.5`, `1:02:03` or `7:30 pm`, in seconds. Two parts are minutes and seconds unless `am` or `pm` follows.
pub(super) fn clock(start: Cursor<'_>, decimal_comma: bool) -> Option<(Number, Cursor<'_>)> {
    let (first, mut end) = start.integer(1, 3)?;
    let (mut total, mut parts) = (first, 1);
    while parts < 3
        && let Some((part @ 0..60, after)) = end.eat(":").and_then(|part| part.integer(2, 2))
    {
        (total, parts, end) = (total * 60 + part, parts + 1, after);
    }
    if let Some((afternoon, end)) = meridiem(end).filter(|_| (1..=12).contains(&first)) {
        let step = 60u32.pow(3 - parts);
        let since_midnight = total * step % 43_200 + if afternoon { 43_200 } else { 0 };
        return Some((seconds(since_midnight.into(), step.min(60).into()), end));
    }
    if parts == 1 {
        // Motor racing writes `1'23.456`.
        let (part, after) = end.eat_any(&['\'', '′'])?.integer(2, 2).filter(|&(part, _)| part < 60)?;
        after.eat(".").filter(|fraction| fraction.at_digit())?;
        (total, end) = (total * 60 + part, after);
    }
    let mark = end.eat(".").or(end.eat(",").filter(|_| decimal_comma));
    let (fraction, after) = mark.and_then(|fraction| fraction.integer(1, 6)).unwrap_or((0, end));
    let places = (after.at - end.at).saturating_sub(1) as i32;
    let figure = shift(shift(total.into(), places) + f64::from(fraction), -places);
    Some((seconds(figure, shift(1.0, -places)), after))
}

fn meridiem(start: Cursor<'_>) -> Option<(bool, Cursor<'_>)> {
    let start = start.spaces();
    let after = start.eat_any(&['a', 'p'])?;
    let end = after.eat(".m.").or(after.maybe(&['.']).eat("m")).filter(|end| !end.at_letter())?;
    Some((start.peek() == Some('p'), end))
}

/// Adds the smaller parts of `1h 5m`, `3 hours and 10 minutes` or `6 ft 2 in` to the first. Times come out in seconds.
pub(super) fn with_smaller_parts(mut whole: Number, mut end: Cursor<'_>) -> (Number, Cursor<'_>) {
    const MINUTES: Unit = Unit::Measure { dimension: Dimension::Time, factor: 60.0 };
    // In `1m 15s` the `m` is not metres.
    let seconds_follow = figure(end.spaces(), false, false).is_some_and(|(_, after)| after.word().0 == "s");
    if end.previous_word() == "m" && seconds_follow {
        whole.unit = MINUTES;
    }
    let mut last = whole.unit;
    while whole.step >= 1.0 && whole.scale == 1.0 && matches!(last, Unit::Measure { .. }) {
        let joined = end.eat_word(&["and"]);
        let Some((part, after)) = figure(joined.unwrap_or(end).spaces(), false, false) else { break };
        let is_time = last.factor_to(MINUTES).is_some();
        let minutes = after.eat_word(&["m"]).or(after.spaces().eat_any(&['\'', '′'])).filter(|_| is_time);
        let Some((unit, after)) = minutes.map(|after| (MINUTES, after)).or(measure(after.spaces(), true)) else {
            break;
        };
        let Some(ratio) = last.factor_to(unit) else { break };
        let is_next_part = [60.0, 24.0, 12.0, 16.0].contains(&ratio.round()) && part.figure < ratio;
        // `between 1 hour and 30 minutes` names two times.
        if !is_next_part || joined.is_some() && end.before().rsplit(' ').take(4).any(|word| word == "between") {
            break;
        }
        let target = if is_time && unit.factor_to(MINUTES) <= Some(60.0) { Unit::SECONDS } else { unit };
        let factor = |unit: Unit| unit.factor_to(target).unwrap_or(1.0);
        let figure = whole.figure * factor(whole.unit).round() + part.figure * factor(unit);
        whole = Number { figure, step: part.step * factor(unit), unit: target, ..whole };
        (last, end) = (unit, after);
    }
    (whole, end)
}

//! Numbers written as words.

use super::cursor::Cursor;
use super::{Number, Unit};

/// The value of a number word below a hundred, and whether it is an ordinal.
pub(super) fn small(word: &str) -> Option<(u32, bool)> {
    #[rustfmt::skip]
    let cardinal = match word {
        "zero" => 0, "one" => 1, "two" => 2, "three" => 3, "four" => 4, "five" => 5, "six" => 6, "seven" => 7,
        "eight" => 8, "nine" => 9, "ten" => 10, "eleven" => 11, "twelve" => 12, "thirteen" => 13, "fourteen" => 14,
        "fifteen" => 15, "sixteen" => 16, "seventeen" => 17, "eighteen" => 18, "nineteen" => 19, "twenty" => 20,
        "thirty" => 30, "forty" => 40, "fifty" => 50, "sixty" => 60, "seventy" => 70, "eighty" => 80, "ninety" => 90,
        _ => return ordinal(word).map(|place| (place, true)),
    };
    Some((cardinal, false))
}

#[rustfmt::skip]
fn ordinal(word: &str) -> Option<u32> {
    Some(match word {
        "first" => 1, "second" => 2, "third" => 3, "fourth" => 4, "fifth" => 5, "sixth" => 6, "seventh" => 7,
        "eighth" => 8, "ninth" => 9, "tenth" => 10, "eleventh" => 11, "twelfth" => 12, "thirteenth" => 13,
        "fourteenth" => 14, "fifteenth" => 15, "sixteenth" => 16, "seventeenth" => 17, "eighteenth" => 18,
        "nineteenth" => 19, "twentieth" => 20, "thirtieth" => 30, "fortieth" => 40, "fiftieth" => 50,
        "sixtieth" => 60, "seventieth" => 70, "eightieth" => 80, "ninetieth" => 90, "hundredth" => 100,
        _ => return None,
    })
}

/// `seven`, `twenty-one`, `twenty-first`.
pub(super) fn below_hundred(start: Cursor<'_>) -> Option<(u32, bool, Cursor<'_>)> {
    let (word, end) = start.word();
    let (value, is_ordinal) = small(word)?;
    if value >= 20 && !is_ordinal {
        let (word, after) = end.joint().word();
        if let Some((ones @ 1..=9, is_ordinal)) = small(word) {
            return Some((value + ones, is_ordinal, after));
        }
    }
    Some((value, is_ordinal, end))
}

/// A number in words. A closing scale word, as in `two million`, is left for the caller.
pub(super) fn spelled(start: Cursor<'_>) -> Option<(Number, Cursor<'_>)> {
    const LARGE: [&str; 4] = ["thousand", "million", "billion", "trillion"];
    let (first, after) = start.word();
    if first == "half" {
        let end = after.eat_word(&["a"])?;
        if let Some(end) = end.eat_word(&["dozen"]) {
            return Some((Number::plain(6.0, 1.0), end));
        }
        return end.eat_word(&LARGE).map(|_| (Number::plain(0.5, 0.1), end));
    }
    let (mut value, is_ordinal, mut end) = if first == "a" {
        after.eat_word(&LARGE).or(after.eat_word(&["hundred", "dozen"]))?;
        (1, false, after)
    } else {
        below_hundred(start)?
    };
    if is_ordinal {
        let is_a_unit = first == "second" && start.previous_word() == "per";
        return (!is_a_unit).then_some((Number { unit: Unit::Ordinal, ..Number::plain(value.into(), 1.0) }, end));
    }
    if let Some(after) = end.eat_word(&["dozen"]) {
        return Some((Number::plain(f64::from(value * 12), 1.0), after));
    }
    (value, end) = hundreds(value, end);
    if let Some((rest, after)) = end.eat_word(&["thousand"]).and_then(remainder) {
        let (rest, after) = hundreds(rest, after);
        if after.eat_word(&LARGE).is_none() {
            (value, end) = (value * 1000 + rest, after);
        }
    }
    let half = ["and", "a", "half"].iter().try_fold(end, |at, word| at.joint().eat_word(&[word]));
    Some(match half {
        Some(end) => (Number::plain(f64::from(value) + 0.5, 0.1), end),
        None => (Number::plain(value.into(), 1.0), end),
    })
}

fn hundreds(value: u32, start: Cursor<'_>) -> (u32, Cursor<'_>) {
    let Some(end) = start.eat_word(&["hundred"]) else { return (value, start) };
    let rest = remainder(end).filter(|(_, after)| after.next_word() != "hundred");
    rest.map_or((value * 100, end), |(rest, end)| (value * 100 + rest, end))
}

/// The `and five` of `two hundred and five`.
fn remainder(start: Cursor<'_>) -> Option<(u32, Cursor<'_>)> {
    let (value, is_ordinal, end) = below_hundred(start.eat_word(&["and"]).unwrap_or(start).spaces())?;
    (!is_ordinal).then_some((value, end))
}

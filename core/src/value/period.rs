//! Quarters, halves and fiscal years.

use super::cursor::Cursor;
use super::date::{following_year, full_year, short_year};
use super::number::ordinal_suffix;
use super::{Date, words};

type Months = (u8, u8);

/// `Q1 2023`, `2023 Q1`, `1Q23`, `first half of 2024`, `FY24`.
pub(super) fn period(start: Cursor<'_>) -> Option<(Date, Cursor<'_>)> {
    let date = |year, months| Date { year, months, day: None };
    let fiscal = fiscal_year(start);
    if let Some((year, after)) = fiscal.or(full_year(start)) {
        let after_year = after.eat("'s").unwrap_or(after).maybe(&[':', '/']).joint();
        // In `in 2023 Q1 2024 was forecast` the quarter has its own year.
        return match part_of_year(after_year).filter(|(_, end)| full_year(end.spaces()).is_none()) {
            Some((months, end)) => Some((date(Some(year), Some(months)), end)),
            None => fiscal.map(|_| (date(Some(year), None), after)),
        };
    }
    let (months, end) = part_of_year(start)?;
    let is_code = end.at - start.at == 2;
    let year = following_year(end)
        .or_else(|| fiscal_year(end.eat_word(&["of"]).unwrap_or(end).joint()))
        .or_else(|| short_year(end.maybe(&['-', '/'])).filter(|(_, end)| is_code && !end.runs_on()));
    match year {
        Some((year, end)) => Some((date(Some(year), Some(months)), end)),
        None => {
            // Without a year, `1H` is an hour, a `first half` is as likely of a match, and `H1N1` is a name.
            let is_half = months.1 - months.0 == 5;
            let is_other = (is_half && start.peek() != Some('h')) || (is_code && end.runs_on());
            (!is_other).then_some((date(None, Some(months)), end))
        }
    }
}

fn fiscal_year(start: Cursor<'_>) -> Option<(i16, Cursor<'_>)> {
    let (word, after) = start.word();
    match word {
        "fy" => full_year(after.joint()).or(short_year(after.joint().maybe(&['\'', '’']))),
        "fiscal" => full_year(after.eat_word(&["year"]).unwrap_or(after).spaces()),
        "financial" => full_year(after.eat_word(&["year"])?.spaces()),
        _ => None,
    }
}

fn part_of_year(start: Cursor<'_>) -> Option<(Months, Cursor<'_>)> {
    let (word, after) = start.word();
    let (place, name, end) = match word {
        "q" | "h" => after.integer(1, 1).map(|(place, end)| (Some(place), word, end))?,
        "quarter" => {
            after.spaces().integer(1, 1).filter(|(_, end)| !end.runs_on()).map(|(n, end)| (Some(n), word, end))?
        }
        _ => {
            let (place, after) = match word {
                "" => start.integer(1, 1).map(|(place, end)| (Some(place), end))?,
                "last" | "final" => (None, after),
                _ => (Some(words::small(word).filter(|found| found.1)?.0), after),
            };
            let is_code = word.is_empty() && ordinal_suffix(after).is_none();
            let (name, end) =
                if is_code { after.word() } else { ordinal_suffix(after).unwrap_or(after).joint().word() };
            if is_code != (name.len() == 1) || (place.is_none() && following_year(end).is_none()) {
                return None;
            }
            (place, name, end)
        }
    };
    let length = match name {
        "q" | "quarter" | "qtr" if !end.joint().rest().starts_with("final") => 3,
        "h" | "half" => 6,
        _ => return None,
    };
    let last = place.map_or(12, |place| place * length);
    (1..=12).contains(&last).then(|| (((last + 1 - length) as u8, last as u8), end))
}

//! Days and months, in digits or by name.

use super::cursor::{Cursor, DASHES};
use super::number::ordinal_suffix;
use super::scan::Style;
use super::{Date, period, words};

type Found<'a> = Option<(Date, Cursor<'a>)>;

/// Reads the date that starts here. A bare year is not one.
pub(super) fn date(start: Cursor<'_>, style: Style) -> Found<'_> {
    if !start.at_digit() {
        return month_first(start, style).or_else(|| period::period(start)).or_else(|| day_first(start));
    }
    // Only a mark or a word after the first digits can make a date of them.
    let next = start.digits().1.spaces();
    if !next.at_letter() && next.eat_any(&['/', '.', ':', '\'']).or(next.eat_any(&DASHES)).is_none() {
        return None;
    }
    year_first(start, style)
        .or_else(|| numeric(start, style))
        .or_else(|| day_first(start))
        .or_else(|| period::period(start))
}

pub(super) fn days_in(month: u8, year: Option<i16>) -> u8 {
    match month {
        2 if year.is_none_or(|year| year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)) => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

fn checked(year: Option<i16>, month: u32, day: Option<u32>) -> Option<Date> {
    let month = u8::try_from(month).ok().filter(|month| (1..=12).contains(month))?;
    let valid = day.is_none_or(|day| (1..=days_in(month, year).into()).contains(&day));
    valid.then_some(Date { year, months: Some((month, month)), day: day.map(|day| day as u8) })
}

pub(super) fn full_year(start: Cursor<'_>) -> Option<(i16, Cursor<'_>)> {
    start.integer(4, 4).filter(|(year, _)| (1000..=2200).contains(year)).map(|(year, end)| (year as i16, end))
}

/// Two digits, as a year from 1950 to 2049.
pub(super) fn short_year(start: Cursor<'_>) -> Option<(i16, Cursor<'_>)> {
    start.integer(2, 2).map(|(year, end)| (year as i16 + if year < 50 { 2000 } else { 1900 }, end))
}

/// The year after a month, day or quarter: `, 2024`, ` of 2024`, `-2024`, ` '24`.
pub(super) fn following_year(start: Cursor<'_>) -> Option<(i16, Cursor<'_>)> {
    let at = start.eat_word(&["of", "in"]).unwrap_or(start.spaces().maybe(&[',', '/', '-'])).spaces();
    let found = full_year(at).or_else(|| short_year(at.eat_any(&['\'', '’'])?))?;
    let is_amount = found.1.runs_on() && found.1.peek() != Some(',');
    (!is_amount).then_some(found)
}

/// A mark between the parts of a date, and the start of the next part.
fn separator(start: Cursor<'_>) -> Option<(char, Cursor<'_>)> {
    let at = start.spaces();
    let mark = at.eat("/").map(|end| ('/', end.spaces())).or(at.eat_any(&DASHES).map(|end| ('-', end.spaces())));
    mark.or(start.eat(".").map(|end| ('.', end)))
}

/// `2024-04-08`, `2024-04`, `2024 Apr 8`.
fn year_first(start: Cursor<'_>, style: Style) -> Found<'_> {
    let (year, after) = full_year(start)?;
    let iso = || {
        let (mark, at) = separator(after)?;
        let (month, at) = at.integer(1, 2)?;
        let (day, end) = separator(at).filter(|(second, _)| *second == mark)?.1.integer(1, 2)?;
        Some((checked(Some(year), month, Some(day))?, end))
    };
    let named = || {
        let (month, end) = month(after.joint()).filter(|_| style.in_cell || after.peek() == Some('-'))?;
        let day = day(end.joint()).filter(|(_, end)| !end.runs_on());
        Some((checked(Some(year), month, day.map(|day| day.0))?, day.map_or(end, |day| day.1)))
    };
    iso().or_else(|| year_month(start, style.notation.year_months)).or_else(named)
}

/// `2024-03`. Unless months are `expected`, what could be a run of years, such as `2010-11`, is not one.
pub(super) fn year_month(start: Cursor<'_>, expected: bool) -> Found<'_> {
    let (year, after) = full_year(start)?;
    let (month, end) = after.eat_any(&['-', '/', 'm', 'M'])?.integer(2, 2)?;
    let could_be_years = (1..=12).contains(&((month as i16 - year).rem_euclid(100))) && !after.at_letter();
    if (could_be_years && !expected) || end.runs_on() || end.eat_any(&['-', '/']).is_some() {
        return None;
    }
    Some((checked(Some(year), month, None)?, end))
}

/// A day and a month in an order yet to be settled, then a year.
pub(super) struct NumericDate<'a> {
    parts: [u32; 2],
    year: i16,
    pub dotted: bool,
    /// `12-11-24`.
    pub could_be_a_record: bool,
    /// A part has a leading zero, which a count would not.
    pub padded: bool,
    pub end: Cursor<'a>,
}

impl<'a> NumericDate<'a> {
    pub fn read(start: Cursor<'a>) -> Option<Self> {
        let (first, at) = start.integer(1, 2)?;
        let (mark, middle) = separator(at)?;
        let (second, at) = middle.integer(1, 2)?;
        let (_, at) = separator(at).filter(|(second, _)| *second == mark)?;
        let (year, end) = full_year(at).or(short_year(at))?;
        let short = end.at - at.at == 2;
        let goes_on = separator(end).is_some_and(|(third, next)| third == mark && mark != '-' && next.at_digit());
        if goes_on || (short && mark == '.' && end.at - start.at != 8) {
            return None;
        }
        let padded = [start, middle, at].iter().any(|part| part.eat("0").is_some_and(Cursor::at_digit));
        let could_be_a_record = short && mark == '-';
        let date = NumericDate { parts: [first, second], year, dotted: mark == '.', could_be_a_record, padded, end };
        date.as_date(true).or(date.as_date(false)).map(|_| date)
    }

    pub fn as_date(&self, day_first: bool) -> Option<Date> {
        let [first, second] = self.parts;
        let (day, month) = if day_first { (first, second) } else { (second, first) };
        checked(Some(self.year), month, Some(day))
    }
}

/// `13/04/2024` or `04/2024`. Where the order is unknown, only the year is kept.
fn numeric(start: Cursor<'_>, style: Style) -> Found<'_> {
    let Some(date) = NumericDate::read(start) else {
        let (month, after) = start.integer(2, 2).or(start.integer(1, 1).filter(|_| style.in_cell))?;
        let (year, end) =
            full_year(after.eat("/")?).filter(|&(year, _)| (1900..2100).contains(&year) && year != 2000)?;
        return Some((checked(Some(year), month, None)?, end));
    };
    if date.could_be_a_record && !date.padded && !style.notation.dashed_dates {
        return None;
    }
    let day_first = style.notation.day_first.or(date.dotted.then_some(true));
    let settled = match (date.as_date(true), date.as_date(false)) {
        (Some(one), Some(other)) if one != other => day_first.and_then(|order| date.as_date(order)),
        (one, other) => one.or(other),
    };
    Some((settled.unwrap_or(Date { year: Some(date.year), ..Date::default() }), date.end))
}

#[rustfmt::skip]
pub(super) fn month_number(word: &str) -> Option<u32> {
    Some(match word {
        "january" | "jan" => 1, "february" | "feb" => 2, "march" | "mar" => 3, "april" | "apr" => 4, "may" => 5,
        "june" | "jun" => 6, "july" | "jul" => 7, "august" | "aug" => 8, "september" | "sept" | "sep" => 9,
        "october" | "oct" => 10, "november" | "nov" => 11, "december" | "dec" => 12,
        _ => return None,
    })
}

/// A month's name, with the point of an abbreviation if a figure follows.
fn month(start: Cursor<'_>) -> Option<(u32, Cursor<'_>)> {
    let (word, end) = start.word();
    let month = month_number(word)?;
    if word == "may" && matches!(end.next_word(), "be" | "have" | "not" | "also" | "well" | "vary" | "differ") {
        return None;
    }
    let is_short = (word.len() == 3 && word != "may") || word == "sept";
    Some((month, end.spaces().eat(".").filter(|after| is_short && after.spaces().at_digit()).unwrap_or(end)))
}

/// `3`, `3rd` or `third`.
fn day(start: Cursor<'_>) -> Option<(u32, Cursor<'_>)> {
    let in_digits = start.integer(1, 2).map(|(day, end)| (day, ordinal_suffix(end).unwrap_or(end)));
    in_digits.or_else(|| words::below_hundred(start).filter(|found| found.1).map(|(day, _, end)| (day, end)))
}

/// `14 Sept 2011`, `3rd of May`, `14-Sep-11`.
fn day_first(start: Cursor<'_>) -> Found<'_> {
    let (day, after) = day(start)?;
    let is_ordinal = !after.before().ends_with(|c: char| c.is_ascii_digit());
    let of = after.eat_word(&["day"]).unwrap_or(after).eat_word(&["of"]).filter(|_| is_ordinal);
    if !start.at_digit() && of.is_none() {
        return None;
    }
    let at = of.unwrap_or(after).maybe(&['.', '/']).joint();
    let (month, end) = month(at)?;
    let is_joined = after.written(at) != " " && of.is_none();
    let short = || short_year(end.maybe(&['/']).joint()).filter(|(_, end)| is_joined && !end.runs_on());
    let year = following_year(end).or_else(short);
    // In `week 3 May 12`, the day is the second figure.
    let day_follows = end.spaces().integer(1, 2).is_some_and(|(_, end)| following_year(end).is_some());
    if year.is_none() && day_follows {
        return None;
    }
    Some((checked(year.map(|year| year.0), month, Some(day))?, year.map_or(end, |year| year.1)))
}

/// `September 30, 2007`, `Feb. 3`, `March 2024`, `Mar-24`, `March`.
fn month_first(start: Cursor<'_>, style: Style) -> Found<'_> {
    let (month, after) = month(start)?;
    let with_day = || {
        let at = after.eat_word(&["the"]).unwrap_or(after).joint();
        let (day, end) = day(at).filter(|_| at.at_digit())?;
        if let Some((year, end)) = following_year(end) {
            return Some((checked(Some(year), month, Some(day))?, end));
        }
        // `In March 12 people left`.
        let next = end.next_word();
        let counts = start.previous_word() == "in" && (next == "people" || (next.len() > 3 && next.ends_with('s')));
        let is_year = after.peek() == Some('-') && short_year(at).is_some();
        checked(None, month, Some(day)).filter(|_| !end.runs_on() && !counts && !is_year).map(|date| (date, end))
    };
    let with_year = || {
        let (year, end) = following_year(after).or_else(|| short_year(after.eat("-")?))?;
        Some((checked(Some(year), month, None)?, end))
    };
    let alone = || Some((checked(None, month, None).filter(|_| is_likely_month(start, style))?, start.word().1));
    with_day().or_else(with_year).or_else(alone)
}

/// Whether a month's name with no day or year is the month, rather than a verb or somebody's name.
fn is_likely_month(start: Cursor<'_>, style: Style) -> bool {
    #[rustfmt::skip]
    const LEADS: [&str; 23] = [
        "in", "of", "during", "since", "until", "till", "from", "to", "by", "before", "after", "between", "through", "for",
        "than", "early", "late", "mid", "last", "on", "and", "or", "with",
    ];
    let (word, end) = start.word();
    let (previous, next) = (start.previous_word(), end.next_word());
    let in_company = |word: &str| word.is_empty() || month_number(word).is_some() || matches!(word, "to" | "and");
    // An annual percentage rate.
    if word == "apr" && start.before().trim_end().ends_with('%') {
        return false;
    }
    if style.in_cell {
        return in_company(previous) && in_company(next);
    }
    let is_subject = in_company(next) || matches!(next, "had" | "has" | "was" | "is" | "saw" | "recorded" | "brought");
    let is_capital = start.written(end).starts_with('M') && !start.written(end).ends_with(['Y', 'R']);
    match word {
        "may" if matches!(previous, "and" | "or") => is_subject || is_capital || matches!(next, "of" | "were" | "both"),
        "may" | "mar" | "jan" | "jun" => {
            LEADS.contains(&previous)
                || (is_subject && matches!(previous, "" | "was" | "is" | "be"))
                || (is_capital && (previous == "the" || previous.is_empty()))
        }
        "march" => is_capital || !matches!(previous, "a" | "they" | "we" | "will" | "long" | "protest"),
        _ => true,
    }
}

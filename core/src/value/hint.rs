//! The unit and scale that a header, row label or title gives to bare figures.

use super::cursor::{Cursor, is_letter};
use super::{Dimension, Unit, digits, money, number, unit};

/// Labels after which `(m)` is millions.
#[rustfmt::skip]
const AMOUNTS: [&str; 14] = [
    "revenue", "revenues", "sales", "profit", "income", "cost", "costs", "budget", "spending", "gdp", "turnover", "assets",
    "debt", "audience",
];
/// Labels after which `(s)` is seconds rather than a plural.
const TIMES: [&str; 9] = ["time", "duration", "latency", "runtime", "delay", "period", "interval", "gap", "t"];
/// Labels under which `17:20` is a time of day.
const TIMETABLE: [&str; 10] =
    ["departs", "departure", "arrives", "arrival", "kickoff", "opens", "closes", "sunrise", "sunset", "timeslot"];
const COUNTS: [&str; 8] = ["n", "no", "number", "count", "counts", "frequency", "freq", "cases"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Hint {
    pub unit: Option<Unit>,
    pub scale: Option<f64>,
    /// `n (%)`: the first number is a count, and the one in brackets a percent.
    pub count_and_percent: bool,
    /// `h:mm`: a time in two parts is hours and minutes.
    pub hours_and_minutes: bool,
}

impl Hint {
    /// Reads a header or row label.
    pub fn of_label(label: &str) -> Hint {
        Hint::read(label, true)
    }

    /// Reads a title or a note, where a word such as `percentage` may be about only part of the table.
    pub fn of_title(title: &str) -> Hint {
        Hint::read(title, false)
    }

    /// Reads a cell that holds nothing but a unit or scale: `kg`, `(%)`, `£'000`.
    pub fn of_unit_cell(cell: &str) -> Option<Hint> {
        let lower = cell.to_ascii_lowercase();
        let (hint, end) = phrase(Cursor::new(&lower, cell).maybe(&['(', '[']).spaces(), true)?;
        end.spaces().maybe(&[')', ']']).rest().is_empty().then_some(hint)
    }

    fn read(text: &str, is_label: bool) -> Hint {
        let lower = text.to_ascii_lowercase();
        let has_word = |words: &[&str]| lower.split(|c| !is_letter(c)).any(|word| words.contains(&word));
        let mut hint = Hint::default();
        let mut at = Cursor::new(&lower, text);
        // Each of these is asked at most once, to keep the work linear.
        let mut in_millions = None;
        let mut is_timed = None;
        let mut is_change = None;
        let mut disagree = false;
        while let Some(next) = at.peek() {
            if next.is_whitespace() {
                at = at.spaces();
                continue;
            }
            let before = at.before().trim_end();
            let in_brackets = before.ends_with(['(', '[']);
            let set_apart = in_brackets || before.ends_with([',', ';']) || at.previous_word() == "in";
            // In `95% CI` and `per million`, the unit is not that of the figures.
            let is_part_of_name = (before.ends_with(|c: char| c.is_ascii_digit()) && !ends_with_year(before))
                || before.ends_with('/')
                || at.previous_word() == "per";
            let found = phrase(at, in_brackets).filter(|_| !is_part_of_name);
            let Some((mut found, end)) = found else {
                if in_brackets
                    && at.eat_word(&["pts", "points"]).is_some()
                    && *is_change.get_or_insert_with(|| has_word(&["change", "swing"]))
                {
                    hint.unit.get_or_insert(Unit::Points);
                }
                at = match next {
                    '0'..='9' => at.digits().1,
                    _ if is_letter(next) => at.word().1,
                    _ => at.skip(next.len_utf8()),
                };
                continue;
            };
            let closes = matches!(end.spaces().peek(), None | Some(')' | ']' | ',' | ';' | '(' | '.' | ':'));
            let written = &lower[at.at..end.at];
            if written == "m" && *in_millions.get_or_insert_with(|| has_word(&AMOUNTS) || has_word(&money::COUNTED)) {
                found = Hint { scale: Some(1e6), ..Hint::default() };
            }
            let counts = match found.unit {
                Some(Unit::Measure { .. }) if written == "s" => {
                    closes && *is_timed.get_or_insert_with(|| has_word(&TIMES))
                }
                // In brackets these letters are more often a symbol for the quantity.
                Some(Unit::Measure { .. }) if matches!(written, "d" | "y" | "t" | "j") => false,
                Some(Unit::Measure { dimension, .. }) if found.scale.is_none() => {
                    let is_ratio = matches!(dimension, Dimension::Ratio { .. } | Dimension::Speed) && is_label;
                    closes && (set_apart || is_ratio) && !before.is_empty()
                }
                Some(Unit::Percent | Unit::Points) => is_label || (set_apart && (closes || end.next_word() == "of")),
                Some(Unit::Currency(_)) if end.spaces().at_digit() => false,
                _ if written == "m" => in_brackets && closes,
                // `Million Dollar Baby` is a name.
                _ if money::scale_word(at.word().0).is_some() && !at.word().0.ends_with('s') => {
                    set_apart || (is_label && (closes || found.unit.is_some()))
                }
                _ => is_label || set_apart || found.scale.is_some(),
            };
            disagree |= counts && hint.unit.is_some() && found.unit.is_some() && hint.unit != found.unit;
            if counts {
                hint.unit = hint.unit.or(found.unit);
                hint.scale = hint.scale.or(found.scale);
            }
            at = end;
        }
        // A title with several units is about several columns.
        if disagree && !is_label && hint.scale.is_none() {
            hint.unit = None;
        }
        if hint.unit == Some(Unit::Percent) || lower.contains("(%)") {
            hint.count_and_percent = has_word(&COUNTS);
        }
        hint.hours_and_minutes =
            (lower.contains("h:mm") && !lower.contains("h:mm:ss")) || (is_label && has_word(&TIMETABLE));
        hint
    }
}

fn ends_with_year(text: &str) -> bool {
    text.len() - text.trim_end_matches(|c: char| c.is_ascii_digit()).len() == 4
}

/// A scale, a unit or both, in either order: `€m`, `millions of dollars`, `'000 tonnes`, `mg/L`.
fn phrase(start: Cursor<'_>, expected: bool) -> Option<(Hint, Cursor<'_>)> {
    let hint = |unit, scale| Hint { unit, scale, ..Hint::default() };
    if let Some((unit, scale, end)) = number::percent(start).filter(|_| !matches!(start.word().0, "pc" | "bps")) {
        let is_pages = start.word().0 == "pp" && !expected;
        return (!is_pages).then_some((hint(Some(unit), (scale != 1.0).then_some(scale)), end));
    }
    let currency = if expected { money::trailing_currency(start) } else { money::currency(start) };
    if let Some((sign, after)) = currency {
        let scale = scale(after.eat_word(&["in"]).unwrap_or(after).spaces(), true);
        return Some((
            hint(Some(Unit::Currency(sign)), scale.map(|scale| scale.0)),
            scale.map_or(after, |scale| scale.1),
        ));
    }
    let before_money = money::trailing_currency(start.word().1.spaces()).is_some();
    if let Some((scale, after)) = scale(start, before_money) {
        let at = after.eat_word(&["of"]).unwrap_or(after).spaces();
        let money = money::trailing_currency(at).map(|(sign, end)| (Unit::Currency(sign), end));
        let unit = money.or_else(|| unit::measure(at, false));
        return Some((hint(unit.map(|unit| unit.0), Some(scale)), unit.map_or(after, |unit| unit.1)));
    }
    if let Some(end) = start.eat_word(&["dollars", "euros"]) {
        return Some((hint(money::trailing_currency(start).map(|(sign, _)| Unit::Currency(sign)), None), end));
    }
    unit::measure(start, expected).map(|(unit, end)| (hint(Some(unit), None), end))
}

/// `millions`, `'000`, `000s`, `× 1,000`, `× 10³`.
fn scale(start: Cursor<'_>, is_money: bool) -> Option<(f64, Cursor<'_>)> {
    let (word, end) = start.word();
    let is_element = matches!(word, "mn" | "tn") && !is_money && !start.before().ends_with('(');
    let by_word = if is_money { money::money_scale(word) } else { money::scale_word(word) };
    if let Some(scale) = by_word.filter(|_| !is_element && !matches!(start.written(end), "Mn" | "TN")) {
        return Some((scale, end));
    }
    let opens = is_money || start.at == 0 || start.before().ends_with(['(', '[', ' ']);
    let zeros = start.maybe(&['\'', '’', '‘']).eat("000").filter(|end| opens && !end.at_digit());
    let thousands = || {
        let end = start.eat("1,000").or(start.eat("1000")).filter(|end| !end.runs_on() || end.word().0 == "s")?;
        (!end.at_digit() && (end.peek() == Some('s') || start.previous_word() == "in")).then_some(end)
    };
    if let Some(end) = zeros.or_else(thousands) {
        return Some((1e3, end.maybe(&['\'', '’']).maybe(&['s'])));
    }
    let after = start.eat_any(&['×', 'x']).filter(|_| start.before().trim_end().ends_with(['(', '[']))?.spaces();
    let power = after.eat("10").and_then(|ten| digits::raised(ten, true));
    let (scale, end) = power
        .map(|(power, end)| (digits::shift(1.0, power), end))
        .or(after.eat("1000").or(after.eat("1,000")).map(|end| (1e3, end)))?;
    // In `(× 10⁹/L)` the power is part of the unit, and people quote the figure without it.
    matches!(end.spaces().peek(), Some(')' | ']')).then_some((scale, end))
}

//! Reads a whole cell: its literals, and what the text between them makes of them.

use smallvec::SmallVec;

use super::cursor::{Cursor, DASHES, is_letter};
use super::number::{with_suffixes, year};
use super::scan::{Found, Style, literals};
use super::{Bound, Date, Literal, Notation, Number, Shape, Unit, Value, digits, money};

#[rustfmt::skip]
const MISSING: [&str; 22] = [
    "n/a", "n / a", "na", "n.a.", "n.a", "nd", "n.d.", "n.d", "n/d", "nr", "n.r.", "nan", "null", "tba", "tbd", "#n/a",
    "#div/0!", "#value!", "#ref!", "not available", "not applicable", "no data",
];
const FOOTNOTE_MARKS: [char; 9] = ['*', '†', '‡', '§', '¶', '⁎', '∗', '#', '^'];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

impl Value {
    pub(crate) fn of(shape: Shape) -> Value {
        Value { shape, numbers: SmallVec::new(), date: None }
    }

    /// Reads a cell by itself, with nothing known of its column.
    pub fn parse(cell: &str) -> Value {
        let mut clues = super::Clues::default();
        clues.observe(cell.trim());
        Value::read(cell.trim(), clues.settle(&clues))
    }

    pub(crate) fn read(cell: &str, notation: Notation) -> Value {
        let cell = without_footnotes(cell);
        if cell.is_empty() {
            return Value::of(Shape::Missing);
        }
        if let Some(number) = plain(cell, notation) {
            let date = year(&number).filter(|_| cell.len() == 4).map(in_year);
            return Value { shape: Shape::Single, numbers: SmallVec::from_buf([number]), date };
        }
        let lower = cell.to_ascii_lowercase();
        if is_missing(&lower) {
            return Value::of(Shape::Missing);
        }
        let start = Cursor::new(&lower, cell);
        let style = Style { notation, in_cell: true };
        let found = literals(start, style);
        if let Some(loss) = in_brackets(start, &found) {
            return Value { shape: Shape::Single, numbers: SmallVec::from_buf([loss]), date: None };
        }
        let mut value = Value::of(shape(&lower, &found));
        let mut bare_year = None;
        for (range, literal) in &found {
            match *literal {
                Literal::Number(number) => {
                    // Among words, `S2000` and `1197 AM` are names.
                    let stands_alone = !lower[..range.start].ends_with(is_letter) && range.len() == 4;
                    let is_likely = |&year: &i16| stands_alone && (value.shape != Shape::Text || year >= 1500);
                    bare_year = bare_year.or(year(&number).filter(is_likely));
                    value.numbers.push(number);
                }
                Literal::Date(date) => {
                    bare_year = bare_year.or(date.year);
                    value.date.get_or_insert(date);
                }
            }
        }
        // The year of `3 May – 5 June 2024` stands at the end.
        value.date = value.date.map(|date| Date { year: date.year.or(bare_year), ..date }).or(bare_year.map(in_year));
        if value.shape == Shape::Single && lower.ends_with('+') {
            value.numbers[0].bound = Bound::Above;
        }
        value
    }
}

/// Most cells are only a figure, perhaps with a sign, and need no scanning.
fn plain(cell: &str, notation: Notation) -> Option<Number> {
    let unsigned = Cursor::new(cell, cell).maybe(&['-']);
    let start = unsigned.maybe(&['$', '€', '£']);
    let (mut number, end) = digits::figure(start, notation.decimal_comma, false)?;
    number.unit = match (unsigned.written(start).chars().next(), end.rest()) {
        (None, "") => Unit::None,
        (None, "%") => Unit::Percent,
        (Some(sign), "") => Unit::Currency(sign),
        _ => return None,
    };
    if unsigned.at > 0 && number.figure != 0.0 {
        number.figure = -number.figure;
    }
    Some(number)
}

/// Dashes, dots or `n/a`. Accounts may keep the currency sign beside a dash.
fn is_missing(cell: &str) -> bool {
    let marks = cell.trim_matches(['$', '€', '£']);
    let is_mark = |c: char| DASHES.contains(&c) || ".…?_ ·:/".contains(c);
    (!marks.is_empty() && marks.chars().all(is_mark)) || MISSING.contains(&cell)
}

fn in_year(year: i16) -> Date {
    Date { year: Some(year), ..Date::default() }
}

/// Drops closing marks such as `*` and `[3]`, unless they are the whole cell.
fn without_footnotes(mut cell: &str) -> &str {
    loop {
        let unmarked = cell.trim_end_matches(FOOTNOTE_MARKS).trim_end();
        let reference = unmarked.strip_suffix(']').and_then(|open| open.rsplit_once('['));
        let is_reference = |inside: &str| {
            (inside.len() <= 3 && inside.chars().all(char::is_alphanumeric)) || inside.starts_with("note ")
        };
        let shorter = reference.filter(|(_, inside)| is_reference(inside.trim())).map_or(unmarked, |(kept, _)| kept);
        if shorter.is_empty() || shorter.len() == cell.len() {
            return cell;
        }
        cell = shorter;
    }
}

/// The negative number that accounts write as `(112.4)`, `($5m)` or `(3.2)%`.
fn in_brackets(start: Cursor<'_>, found: &[Found]) -> Option<Number> {
    let [(range, Literal::Number(number))] = found else { return None };
    if start.eat("(")?.spaces().at != range.start {
        return None;
    }
    let (number, end) = with_suffixes(*number, start.skip(range.end).spaces().eat(")")?, false);
    let is_signed = start.skip(range.start).eat("+").is_some() || number.figure <= 0.0;
    is_footnote(end.rest()).then_some(if is_signed { number } else { Number { figure: -number.figure, ..number } })
}

fn shape(text: &str, found: &[Found]) -> Shape {
    let Some((range, first)) = found.first() else { return Shape::Text };
    if found.iter().any(|(_, literal)| matches!(literal, Literal::Date(_))) {
        return if is_only_dates(text, found) { Shape::Date } else { Shape::Text };
    }
    let Literal::Number(number) = first else { return Shape::Text };
    if is_interval(text, found) {
        return Shape::Dashed;
    }
    if !is_qualifier(&text[..range.start]) {
        return Shape::Text;
    }
    let gap = text[range.end..found.get(1).map_or(text.len(), |(next, _)| next.start)].trim();
    let is_spelled = !text[range.clone()].contains(|c: char| c.is_numeric());
    let is_year = range.len() == 4 && year(number).is_some();
    if is_spelled && !(gap.is_empty() && found.len() == 1) {
        return Shape::Text;
    }
    if found.len() == 1 {
        let is_count = number.unit != Unit::Ordinal && !is_year;
        let is_apart = text[range.end..].starts_with([' ', '/']) || !gap.starts_with(is_letter) || number.step < 1.0;
        let is_one_word = !gap.contains(' ') && gap.starts_with(|c| is_letter(c) || c == '/');
        let is_aside = gap.starts_with(['(', '[']) && gap.ends_with([')', ']']);
        let is_rate =
            gap.starts_with("per ") || gap.starts_with('/') || (number.unit == Unit::Percent && gap.starts_with("of "));
        let is_single =
            (is_apart && (is_footnote(gap) || (is_count && (is_one_word || is_rate)))) || is_aside || gap == "x";
        return if is_single { Shape::Single } else { Shape::Text };
    }
    let last_end = found.last().map_or(0, |(range, _)| range.end);
    let is_dash = gap == "to" || (gap.chars().count() == 1 && gap.starts_with(DASHES)) || (is_year && gap == "/");
    if is_dash {
        let tail = text[last_end..].split('(').next().unwrap_or("");
        return if tail.split_whitespace().count() <= 1 { Shape::Dashed } else { Shape::Text };
    }
    let qualified = gap.split_once(['(', '[', '±']).is_some_and(|(unit, _)| !unit.trim().contains(' '));
    if qualified || gap.starts_with('/') || matches!(gap, "+/-" | "+/−" | "+ / -" | "of" | "out of") {
        Shape::Qualified
    } else {
        Shape::Text
    }
}

/// `[1.2, 2.0]` or `(3–5)`. Whole numbers with a comma between them are more likely references.
fn is_interval(text: &str, found: &[Found]) -> bool {
    let [(left, Literal::Number(low)), (right, Literal::Number(_))] = found else { return false };
    let gap = text[left.end..right.start].trim();
    let is_joined = gap == "to" || gap.starts_with(DASHES) || (matches!(gap, "," | ";") && low.step < 1.0);
    is_joined && matches!((text[..left.start].trim(), text[right.end..].trim()), ("(", ")") | ("[", "]"))
}

/// What may stand before a number without making words of it: `<`, `approx.`, `p =`, the `T` of a tied place.
fn is_qualifier(lead: &str) -> bool {
    let is_mark = |c: char| "<>≤≥⩽⩾＜＞=~≈∼#±*.↑↓▲▼ ".contains(c);
    let word = lead.trim_matches(is_mark);
    let is_relation = lead.contains(['=', '<', '>']);
    match word {
        "" | "t" | "t-" | "about" | "approx" | "approximately" | "ca" | "circa" | "rs" => true,
        "p" | "n" => is_relation,
        "c" => lead.contains('.'),
        _ => money::currency(Cursor::new(word, word)).is_some_and(|(_, end)| end.rest().is_empty()),
    }
}

/// Marks, or the letters that key a footnote or a significance group: `a`, `ab`, `a,b`.
fn is_footnote(tail: &str) -> bool {
    let is_key = |part: &str| part.len() <= 1 || part.bytes().all(|letter| (b'a'..=b'f').contains(&letter));
    tail.split(|c| !is_letter(c)).all(is_key) && !tail.contains(DASHES)
}

/// Whether all that stands beside the dates is a weekday, a time, the rest of a range or an aside in brackets.
fn is_only_dates(text: &str, found: &[Found]) -> bool {
    let mut from = 0;
    let mut has_date = false;
    let ends = found.iter().map(|(range, literal)| (range.clone(), matches!(literal, Literal::Date(_))));
    for (range, is_date) in ends.chain([(text.len()..text.len(), false)]) {
        let gap = &text[from..range.start];
        let (plain, aside) = gap.split_once('(').map_or((gap, false), |(plain, _)| (plain, true));
        let is_filler = |word: &str| {
            (word.len() >= 3 && WEEKDAYS.iter().any(|day| day.starts_with(word)))
                || matches!(word, "" | "to" | "and" | "at" | "the" | "present" | "utc" | "gmt")
                || (has_date && word.len() == 1)
        };
        if !plain.split(|c| !is_letter(c)).all(is_filler) {
            return false;
        }
        if aside {
            return has_date;
        }
        has_date |= is_date;
        from = range.end;
    }
    true
}

//! A statement's numbers and dates, with those that take several words to say put together.

use std::ops::Range;

use super::sentence::Word;
use super::{Span, years};
use crate::sheet::Sheet;
use crate::value::{Date, Literal, Number, Unit};
use crate::words::Cue;

pub fn find(sheet: &Sheet, text: &str, words: &[Word]) -> Vec<(Span, Literal)> {
    let span_of = |bytes: Range<usize>| -> Span {
        (0..words.len()).filter(|&at| words[at].bytes.start < bytes.end && bytes.start < words[at].bytes.end).collect()
    };
    let scanned = sheet.scan(text).into_iter().map(|(bytes, literal)| (span_of(bytes), literal));
    let mut literals: Vec<_> = scanned.filter(|(span, _)| !span.is_empty()).collect();
    join_seasons(sheet, text, words, &mut literals);
    complete_quarters(words, &mut literals);
    literals
}

/// `2023/24` is one period, known by its first year.
fn join_seasons(sheet: &Sheet, text: &str, words: &[Word], literals: &mut Vec<(Span, Literal)>) {
    for (at, pair) in words.windows(2).enumerate() {
        let Some(year) = years::parse(&pair[0].text).filter(|&year| years::ends_season(year, &pair[1].text)) else {
            continue;
        };
        let (span, written) = (Span::of(at..at + 2), &text[pair[0].bytes.start..pair[1].bytes.end]);
        let is_season = match text[pair[0].bytes.end..pair[1].bytes.start].trim() {
            "/" => true,
            "-" | "–" => pair[1].text.len() == 2 || names_a_line(sheet, written),
            _ => false,
        };
        if is_season && literals.iter().all(|(other, _)| other.within(span) || !other.overlaps(span)) {
            literals.retain(|(other, _)| !other.overlaps(span));
            let place = literals.partition_point(|(other, _)| other.start() < at);
            literals.insert(place, (span, Literal::Number(Number::bare(f64::from(year)))));
        }
    }
}

fn names_a_line(sheet: &Sheet, text: &str) -> bool {
    let headers = sheet.columns.iter().flat_map(|column| column.headers.iter().copied());
    headers.chain((0..sheet.rows.len().min(200)).map(|row| [row, 0])).any(|cell| sheet.table.text(cell) == text)
}

/// "in the first quarter than in the second", "the first and second quarters of 2023".
fn complete_quarters(words: &[Word], literals: &mut Vec<(Span, Literal)>) {
    let word = |at: usize| words.get(at).map_or("", |word| word.text.as_str());
    let written_out = literals.iter().find_map(|(_, literal)| match literal {
        Literal::Date(date) if date.months.is_some_and(|(first, last)| last - first == 2) => Some(*date),
        _ => None,
    });
    let mut taken = Span::EMPTY;
    for (span, literal) in literals.iter_mut() {
        let Literal::Number(Number { unit: Unit::Ordinal, figure: place @ 1.0..=4.0, .. }) = *literal else { continue };
        let stands_alone = words.get(span.end()).is_none_or(|next| next.after_comma || next.cues.has(Cue::Stop));
        let plural = [span.end(), span.end() + 2].into_iter().find(|&at| word(at) == "quarters");
        let year = match (plural, written_out) {
            (Some(at), _) if at == span.end() || word(span.end()) == "and" => {
                let year = years::parse(word(at + 2)).filter(|_| word(at + 1) == "of");
                if at == span.end() {
                    taken = Span::of(at..at + if year.is_some() { 3 } else { 1 });
                    *span |= taken;
                }
                year
            }
            (_, Some(other)) if stands_alone && word(span.start().wrapping_sub(1)) == "the" => other.year,
            _ => continue,
        };
        *literal = Literal::Date(Date { year, months: Some((place as u8 * 3 - 2, place as u8 * 3)), day: None });
    }
    literals.retain(|(span, _)| !span.within(taken));
}

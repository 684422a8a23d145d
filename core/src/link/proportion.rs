//! Fractions and multiples in words: "two thirds", "one in five", "doubled", "three times".

use super::{Sentence, Span};
use crate::program::OperandKind;
use crate::value::{Literal, Number, Unit};
use crate::words::Cue;

const PARTS: [(&str, f64); 9] = [
    ("half", 2.0),
    ("third", 3.0),
    ("quarter", 4.0),
    ("fifth", 5.0),
    ("sixth", 6.0),
    ("seventh", 7.0),
    ("eighth", 8.0),
    ("ninth", 9.0),
    ("tenth", 10.0),
];

const MULTIPLES: [(&str, f64); 6] =
    [("twice", 2.0), ("doubl", 2.0), ("tripl", 3.0), ("trebl", 3.0), ("quadrupl", 4.0), ("halv", 0.5)];

/// What may stand before "fold", from two up.
const COUNTS: [&str; 9] = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// A fraction is a round way to speak, so it holds within 1.5 points, or within 5% of itself when that is less.
fn fraction(top: f64, bottom: f64) -> Number {
    let figure = 100.0 * top / bottom;
    Number { step: (figure * 0.1).min(3.0), unit: Unit::Percent, ..Number::bare(figure) }
}

/// A whole multiple holds within 4%.
fn multiple(figure: f64, step: f64) -> Number {
    Number { step: if step < 1.0 { step } else { figure * 0.08 }, ..Number::bare(figure) }
}

pub fn find(sentence: &Sentence) -> Vec<(Span, Number, OperandKind)> {
    let numbers = || {
        sentence.literals.iter().filter_map(|(span, literal)| match literal {
            Literal::Number(number) if number.unit == Unit::None && number.figure > 0.0 => Some((*span, *number)),
            _ => None,
        })
    };
    let mut found = Vec::new();
    for (at, word) in sentence.words.iter().enumerate() {
        let (here, text) = (Span::at(at), word.text.as_str());
        let before = numbers().find(|(span, _)| span.end() == at);
        if let Some(&(_, bottom)) = PARTS.iter().find(|(name, _)| *name == text.trim_end_matches('s')) {
            let counts_periods = |span: Span| {
                let lead = sentence.word(span.start().wrapping_sub(1));
                matches!(lead, "all" | "the" | "first" | "last" | "these" | "for")
                    || sentence.cues(at + 1).has(Cue::Time)
            };
            match before {
                Some((span, _)) if text == "quarters" && counts_periods(span) => {}
                _ if text == "half" && matches!(sentence.word(at.wrapping_sub(1)), "first" | "second" | "the") => {}
                _ if text == "half" && matches!(sentence.word(at + 1), "time" | "year") => {}
                Some((span, top)) if top.figure < bottom => {
                    found.push((span | here, fraction(top.figure, bottom), OperandKind::Fraction))
                }
                _ if text == "half" || matches!(sentence.word(at.wrapping_sub(1)), "a" | "an") => {
                    found.push((here, fraction(1.0, bottom), OperandKind::Fraction));
                }
                _ => {}
            }
        } else if let Some(&(_, figure)) = MULTIPLES.iter().find(|(start, _)| text.starts_with(start)) {
            let of_digits = ["digit", "figure"].iter().any(|next| sentence.word(at + 1).starts_with(next));
            found.extend((!of_digits).then_some((here, multiple(figure, 1.0), OperandKind::Multiple)));
        } else if let Some(count) =
            text.strip_suffix("fold").and_then(|count| COUNTS.iter().position(|name| *name == count))
        {
            found.push((here, multiple(count as f64 + 2.0, 1.0), OperandKind::Multiple));
        } else if let Some((span, number)) = before {
            let next = at + 1 + usize::from(matches!(sentence.word(at + 1), "of" | "every"));
            match (text, numbers().find(|(span, _)| span.start() == next)) {
                ("times" | "fold" | "x", _) => {
                    found.push((span | here, multiple(number.figure, number.step), OperandKind::Multiple))
                }
                ("in" | "out", Some((last, whole))) if number.figure < whole.figure && whole.figure <= 100.0 => {
                    found.push((
                        Span::of(span.start()..last.end()),
                        fraction(number.figure, whole.figure),
                        OperandKind::Fraction,
                    ));
                }
                _ => {}
            }
        }
    }
    found
}

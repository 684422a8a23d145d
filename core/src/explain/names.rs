//! Names for cells, selections and numbers, in the table's own words.

use crate::Position;
use crate::link::{Index, Place, Sentence, Span};
use crate::program::{Axis, Condition, End, Item, Operand, OperandKind, Pick, Relation, Shift, Test};
use crate::sheet::Orientation;
use crate::value::{Number, Unit};

/// Lists stop after this many entries.
pub const LISTED: usize = 4;

pub struct Writer<'a> {
    pub index: &'a Index<'a>,
    pub sentence: &'a Sentence<'a>,
}

impl Writer<'_> {
    pub fn line(&self, axis: Axis, line: usize) -> String {
        if axis == Axis::Row { self.index.sheet.row_name(line) } else { self.index.sheet.column_name(line) }
    }

    pub fn row_word(&self) -> &str {
        self.index.sheet.table.row_word()
    }

    pub fn text(&self, at: Position) -> &str {
        Some(self.index.sheet.table.text(at)).filter(|text| !text.is_empty()).unwrap_or("blank")
    }

    pub fn place(&self, [row, column]: Position) -> String {
        let sheet = &self.index.sheet;
        match sheet.orientation {
            Orientation::KeyValue => sheet.row_name(row),
            _ if self.index.is_label(column) => sheet.column_name(column),
            Orientation::Across => format!("{} for {}", sheet.row_name(row), sheet.column_name(column)),
            Orientation::Down => format!("{} for {}", sheet.column_name(column), sheet.row_name(row)),
        }
    }

    pub fn value(&self, item: &Item) -> String {
        match item.number {
            _ if item.is_cell => self.text(item.at).to_owned(),
            Some(number) => figure(&number),
            None => "missing".to_owned(),
        }
    }

    /// What a statement claims of a value, as it would follow "is".
    pub fn claim(&self, operand: &Operand) -> String {
        let quoted = self.sentence.quote_figure(operand.trace.own);
        match (&operand.test, operand.kind) {
            (Test::Blank, _) => "blank".to_owned(),
            (Test::Text(text), _) => text.clone(),
            (Test::Starred(stars), _) => format!("marked {}", "*".repeat(*stars)),
            (Test::Yes, _) => "yes".to_owned(),
            (Test::Number(relation, number), OperandKind::Implied | OperandKind::Negated) => {
                format!("{}{}", lead(*relation), figure(number))
            }
            (Test::Number(relation, _), _) if operand.trace.own.len() > operand.figure.len() => {
                format!("{}{}", lead(*relation), self.sentence.quote_figure(operand.figure))
            }
            _ => quoted.to_owned(),
        }
    }

    /// A pick as a condition, as it would follow "where".
    pub fn condition(&self, pick: &Pick) -> String {
        match (pick.column().filter(|_| self.index.sheet.orientation != Orientation::KeyValue), &pick.condition) {
            (_, Condition::Shifted { .. } | Condition::Edge(_) | Condition::Total) => {
                format!("the line is {}", self.choice(pick))
            }
            (Some(column), _) => format!("{} is {}", self.line(Axis::Column, column), self.choice(pick)),
            (None, Condition::During(_)) => format!("the date is {}", self.choice(pick)),
            _ => format!("it says {}", self.choice(pick)),
        }
    }

    /// What a pick chooses, in few words.
    pub fn choice(&self, pick: &Pick) -> String {
        let first_line = || pick.lines.minimum().map_or_else(String::new, |line| self.line(pick.axis, line));
        match &pick.condition {
            Condition::Named(mention)
                if mention.recall < 1.0 && mention.lines.count_ones(..) > 1 && mention.place != Place::Section =>
            {
                self.sentence.quote(mention.span).to_owned()
            }
            Condition::Named(mention) => self.text(mention.cell).to_owned(),
            Condition::Passes { operand, .. } => self.claim(operand),
            Condition::During(operand) => self.sentence.quote(operand.trace.own).to_owned(),
            Condition::Extreme { end, .. } if pick.lines.count_ones(..) > 1 => {
                format!("among the {} {}", pick.lines.count_ones(..), superlative(*end, 1))
            }
            Condition::Extreme { end, .. } => format!("the {}", superlative(*end, 1)),
            Condition::Edge(_) => {
                list(pick.lines.ones().map(|line| self.line(pick.axis, line)), pick.lines.count_ones(..))
            }
            Condition::Shifted { .. } if pick.lines.count_ones(..) == 1 => first_line(),
            Condition::Shifted { from, shift } => {
                let way = match shift {
                    Shift::Previous => "the one before",
                    Shift::Next => "the one after",
                    Shift::YearEarlier => "a year before",
                    Shift::AllBefore => "before",
                    Shift::AllAfter => "after",
                };
                format!("{way} {}", self.choice(from))
            }
            Condition::Total | Condition::Unnamed(_) => first_line(),
            Condition::Either(picks) => picks.iter().map(|pick| self.choice(pick)).collect::<Vec<_>>().join(" or "),
            Condition::Crossed(first, second) => format!("{}, {}", self.choice(first), self.choice(second)),
            Condition::Except(pick) => format!("not {}", self.choice(pick)),
        }
    }
}

fn lead(relation: Relation) -> &'static str {
    ["", "about ", "nearly ", "just over ", "above ", "at least ", "below ", "at most ", "an interval that includes "]
        [relation as usize]
}

pub fn superlative(end: End, place: usize) -> String {
    format!("{}{}", nth(place), if end == End::High { "highest" } else { "lowest" })
}

/// Nothing for the first place; otherwise "2nd ", "11th ".
pub fn nth(place: usize) -> String {
    match (place, place % 10, place % 100) {
        (1, ..) => String::new(),
        (_, last @ 1..=3, ..11 | 14..) => format!("{place}{} ", ["st", "nd", "rd"][last - 1]),
        _ => format!("{place}th "),
    }
}

/// The first few entries, and how many more there are.
pub fn list(entries: impl Iterator<Item = String>, count: usize) -> String {
    let shown: Vec<String> = entries.take(LISTED).collect();
    let more = if count > shown.len() { format!(" and {} more", count - shown.len()) } else { String::new() };
    shown.join(", ") + &more
}

/// Each run of adjacent words, in quotation marks.
pub fn quoted(sentence: &Sentence, words: Span) -> String {
    let words: Vec<usize> = words.iter().collect();
    let runs = || words.chunk_by(|a, b| a + 1 == *b);
    list(runs().map(|run| format!("\"{}\"", sentence.quote(run.iter().copied().collect()))), runs().count())
}

pub fn scale_word(scale: f64) -> &'static str {
    let words = [(1e3, " thousand"), (1e6, " million"), (1e9, " billion"), (1e12, " trillion")];
    words.into_iter().find(|(size, _)| *size == scale).map_or("", |(_, word)| word)
}

/// A computed number, to its step, with thousands separators and its unit.
pub fn figure(number: &Number) -> String {
    let scale = scale_word(number.scale);
    let size = if scale.is_empty() { number.amount() } else { number.figure };
    let places = (-(number.step * if scale.is_empty() { number.scale } else { 1.0 }).log10() - 1e-9)
        .ceil()
        .clamp(0.0, 12.0) as usize;
    let digits = format!("{:.places$}", size.abs());
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let fraction = if number.unit == Unit::Percent { fraction } else { fraction.trim_end_matches('0') };
    let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    let digits = format!("{}{}{fraction}{scale}", groups.join(","), if fraction.is_empty() { "" } else { "." });
    let sign = if size < 0.0 { "-" } else { "" };
    match number.unit {
        Unit::None | Unit::Ordinal | Unit::Currency('¤') => format!("{sign}{digits}"),
        Unit::Currency(currency) => format!("{sign}{currency}{digits}"),
        Unit::Percent => format!("{sign}{digits}%"),
        Unit::Points => format!("{sign}{digits} points"),
        Unit::Measure { .. } => format!("{sign}{digits} {}", number.unit.symbol()),
    }
}

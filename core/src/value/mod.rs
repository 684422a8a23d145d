//! Typed values: numbers with their precision, scale and unit, and dates.

mod cell;
mod cursor;
mod date;
mod digits;
mod duration;
mod hint;
mod money;
mod notation;
mod number;
mod period;
mod scan;
#[cfg(test)]
pub(crate) mod tests;
mod unit;
mod words;

use std::ops::Range;

use smallvec::SmallVec;

pub(crate) use hint::Hint;
pub(crate) use notation::{Clues, Notation};
pub(crate) use scan::scan_prose;

/// A number as someone wrote it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    /// The figure with its sign, before any scale: 4.8 in `$4.8bn`, -112.4 in `(112.4)`. Seconds for `2:41.5`.
    pub figure: f64,
    /// The place value of the figure's last written digit: 0.1 in `4.8`, 1 in `1,200`, 1e-6 in `2.5e-5`.
    pub step: f64,
    /// 1e9 in `$4.8bn`, or what the header, row label or caption says. Otherwise 1.
    pub scale: f64,
    pub unit: Unit,
    pub bound: Bound,
}

impl Number {
    /// An exact figure with no scale or unit.
    pub const fn plain(figure: f64, step: f64) -> Number {
        Number { figure, step, scale: 1.0, unit: Unit::None, bound: Bound::Exact }
    }

    /// The figure times its scale.
    pub fn amount(&self) -> f64 {
        self.figure * self.scale
    }
}

/// Whether a figure is the value itself or only a limit on it, as in `<0.001`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    Below,
    Above,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    None,
    Percent,
    /// Percentage points. Basis points are points with a scale of 0.01.
    Points,
    /// A currency by its usual sign, or `¤` for one without.
    Currency(char),
    /// Multiplying by `factor` gives the base unit of the dimension.
    Measure {
        dimension: Dimension,
        factor: f32,
    },
    /// `3rd`, `third`.
    Ordinal,
}

/// What a unit measures. Units convert only within one dimension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    Length,
    Mass,
    Time,
    Area,
    Volume,
    Speed,
    Energy,
    Power,
    Data,
    Pressure,
    Frequency,
    Voltage,
    Force,
    Substance,
    /// The two temperature scales differ by more than a factor, so they do not convert.
    Celsius,
    Fahrenheit,
    /// One of the dimensions above per another, as in `mg/L`, each by its place in this list. `per` is the unit that the
    /// bottom was written in: it names the ratio, and does not affect what it converts to.
    Ratio {
        top: u8,
        bottom: u8,
        per: u8,
    },
}

/// A day, month, quarter, half or year. Parts that were not written are `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Date {
    pub year: Option<i16>,
    /// The first and last month, from 1: the same for a month or a day, `(4, 6)` for a second quarter.
    pub months: Option<(u8, u8)>,
    pub day: Option<u8>,
}

impl Date {
    /// The first and last day, as `yyyymmdd` keys. A missing year counts as 0.
    pub fn span(self) -> (i32, i32) {
        let (first_month, last_month) = self.months.unwrap_or((1, 12));
        let key =
            |month: u8, day: u8| i32::from(self.year.unwrap_or(0)) * 10_000 + i32::from(month) * 100 + i32::from(day);
        let last_day = self.day.unwrap_or(date::days_in(last_month, self.year));
        (key(first_month, self.day.unwrap_or(1)), key(last_month, last_day))
    }
}

/// A number or a date inside a longer text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Literal {
    Number(Number),
    Date(Date),
}

/// Finds the numbers and dates in prose, in order and without overlap, each with its byte range.
///
/// `03/04/2024` could be either of two days, so it is left out. [`crate::sheet::Sheet::scan`] reads it as its table would.
pub fn scan(text: &str) -> Vec<(Range<usize>, Literal)> {
    scan_prose(text, Notation::default())
}

/// How the numbers of a cell relate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Blank, `n/a`, a dash.
    Missing,
    /// Words, which may hold numbers: `eric gordon (24)`, `w 106 - 103`, `MW-3`.
    Text,
    /// One number, perhaps with a unit or a footnote mark.
    Single,
    /// A number followed by others that qualify it: `12 ± 3`, `45 (12%)`, `1.6 (1.2–2.0)`.
    Qualified,
    /// Numbers joined by dashes: a range or a score.
    Dashed,
    Date,
}

/// What a cell says.
#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    pub shape: Shape,
    /// Every number in the cell that is not part of its date, in order. A bare year is both a number and a date.
    pub numbers: SmallVec<[Number; 1]>,
    /// The first date in the cell.
    pub date: Option<Date>,
}

impl Value {
    /// The cell's main number.
    pub fn first(&self) -> Option<&Number> {
        self.numbers.first()
    }

    /// Whether the cell is one number, with or without others that qualify it.
    pub fn is_number(&self) -> bool {
        matches!(self.shape, Shape::Single | Shape::Qualified)
    }
}

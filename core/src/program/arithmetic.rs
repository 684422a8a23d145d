//! The operators that make new numbers.

use super::Axis;
use crate::value::{Bound, Number, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    High,
    Low,
}

/// Reduces a series to one value, or to the items that tie for a rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    /// The n-th from one end, counted from 1.
    Rank(End, usize),
    /// The highest or lowest item of each line of an axis.
    Winners(End, Axis),
    Sum,
    Mean,
    Median,
    Spread,
    Count,
    Distinct,
    /// How many items repeat an earlier one.
    Repeats,
}

/// Combines two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Difference(Direction),
    PercentChange(Direction),
    Ratio,
    Share,
}

/// The way a statement says that a value moved: a fall of 5 is `Down` by 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Either,
}

impl End {
    pub fn opposite(self) -> End {
        if self == End::High { End::Low } else { End::High }
    }
}

impl Direction {
    pub fn opposite(self) -> Direction {
        match self {
            Direction::Up => Direction::Down,
            Direction::Down => Direction::Up,
            Direction::Either => Direction::Either,
        }
    }

    pub fn of(self, change: f64) -> f64 {
        match self {
            Direction::Up => change,
            Direction::Down => -change,
            Direction::Either => change.abs(),
        }
    }
}

impl Number {
    /// A figure with no unit, good to the nearest one.
    pub(crate) fn bare(figure: f64) -> Number {
        Number::plain(figure, 1.0)
    }

    /// The same amount in another number's unit and scale, or `None` when the units do not convert.
    pub(crate) fn like(&self, other: &Number) -> Option<Number> {
        if self.unit == other.unit && self.scale == other.scale {
            return Some(*self);
        }
        let factor = self.unit.factor_to(other.unit)? * self.scale / other.scale;
        Some(Number { figure: self.figure * factor, step: self.step * factor, bound: self.bound, ..*other })
    }

    /// Sums and differences of decimals are whole multiples of their finest step, which removes binary error.
    fn on_step(self) -> Number {
        let places = 10_f64.powf((-self.step.log10() - 1e-9).ceil().max(0.0));
        let figure = (self.figure * places).round() / places;
        let only_noise = (figure - self.figure).abs() < self.step * 1e-3;
        Number { figure: if only_noise { figure } else { self.figure }, ..self }
    }

    /// A quotient has no last digit; this one says how finely to show it.
    fn quotient(self, figure: f64) -> Number {
        Number { figure, step: self.step / 100.0, bound: Bound::Exact, ..self }
    }
}

/// `None` when there is nothing to add, the units do not convert, or a value is only a limit.
pub fn sum(numbers: &[Number]) -> Option<Number> {
    let add = |total: Number, next: &Number| {
        let next = next.like(&total).filter(|next| next.bound == Bound::Exact && total.bound == Bound::Exact)?;
        Some(Number { figure: total.figure + next.figure, step: total.step.min(next.step), ..total })
    };
    let (first, rest) = numbers.split_first()?;
    rest.iter().try_fold(*first, add).map(Number::on_step)
}

pub fn mean(numbers: &[Number]) -> Option<Number> {
    sum(numbers).map(|total| total.quotient(total.figure / numbers.len() as f64))
}

impl Arithmetic {
    pub fn direction(self) -> Option<Direction> {
        match self {
            Arithmetic::Difference(direction) | Arithmetic::PercentChange(direction) => Some(direction),
            _ => None,
        }
    }

    /// How `value` stands to `base`.
    pub fn apply(self, value: &Number, base: &Number) -> Option<Number> {
        let base = base.like(value)?;
        let (a, b) = (value.figure, base.figure);
        let percent = |figure| Number { step: 0.1, unit: Unit::Percent, ..Number::bare(figure) };
        let result = match self {
            Arithmetic::Difference(direction) => {
                let unit = if value.unit == Unit::Percent { Unit::Points } else { value.unit };
                let step = value.step.min(base.step);
                Number { figure: direction.of(a - b), step, unit, bound: Bound::Exact, ..*value }.on_step()
            }
            Arithmetic::PercentChange(direction) => percent(direction.of((a - b) / b.abs() * 100.0)),
            Arithmetic::Ratio => Number::bare(1.0).quotient(a / b),
            Arithmetic::Share => percent(a / b * 100.0),
        };
        result.figure.is_finite().then_some(result)
    }
}

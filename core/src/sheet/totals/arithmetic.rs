//! Whether a line is the sum or the mean of others.

use super::cue::Cue;
use crate::value::{Number, Unit};

/// With no word to go by, the sums must agree in this many significant digits, or they may be chance.
const CONVINCING_DIGITS: usize = 3;

/// The figures that a total would cover.
#[derive(Clone, Copy, Default)]
pub(super) struct Parts {
    count: usize,
    sum: f64,
    /// How far rounding may have moved the sum.
    slack: f64,
    least: f64,
    most: f64,
}

impl Parts {
    pub fn add(&mut self, number: &Number) {
        let amount = number.amount();
        (self.least, self.most) =
            if self.count == 0 { (amount, amount) } else { (self.least.min(amount), self.most.max(amount)) };
        self.count += 1;
        self.sum += amount;
        self.slack += rounding(number);
    }

    fn sum_to(&self, total: &Number) -> bool {
        let slack = (self.slack + rounding(total)).min(self.sum.abs() * 0.01) + self.sum.abs() * 1e-9;
        self.count > 1 && self.sum != 0.0 && (self.sum - total.amount()).abs() <= slack
    }

    fn average_to(&self, total: &Number) -> bool {
        let mean = self.sum / self.count as f64;
        self.count > 1 && self.least < self.most && (mean - total.amount()).abs() <= total.step * total.scale * 0.6
    }

    fn surround(&self, total: &Number) -> bool {
        (self.least..=self.most).contains(&total.amount())
    }
}

/// Small whole numbers are counts, and exact.
fn rounding(number: &Number) -> f64 {
    let is_count = number.step == 1.0 && number.scale == 1.0 && number.unit == Unit::None;
    if is_count { 0.0 } else { number.step * number.scale / 2.0 }
}

/// How a line compares with the parts that it may total, place by place.
#[derive(Default)]
pub(super) struct Agreement {
    pub compared: usize,
    pub sums: usize,
    pub averages: usize,
    /// Neither the sum nor, as a rate would be, within the range of the parts.
    pub conflicts: usize,
    digits: usize,
    fewest_parts: usize,
}

impl Agreement {
    pub fn of<'a>(pairs: impl Iterator<Item = (Parts, Option<&'a Number>)>) -> Agreement {
        let mut agreement = Agreement { fewest_parts: usize::MAX, ..Agreement::default() };
        for (parts, total) in pairs {
            let Some(total) = total.filter(|_| parts.count > 1) else { continue };
            agreement.compared += 1;
            agreement.averages += usize::from(parts.average_to(total));
            if parts.sum_to(total) {
                agreement.sums += 1;
                agreement.fewest_parts = agreement.fewest_parts.min(parts.count);
                // One digit can agree by chance in every column of a medal table.
                let digits = ((total.figure / total.step).abs().round() as u64).to_string().trim_end_matches('0').len();
                agreement.digits += if digits > 1 { digits } else { usize::from(total.figure.abs() >= 100.0) };
            } else if !parts.surround(total) {
                agreement.conflicts += 1;
            }
        }
        agreement
    }

    /// For a row with no label.
    pub fn is_subtotal(&self) -> bool {
        self.conflicts == 0 && self.sums * 2 > self.compared
    }

    pub fn confirms(&self, cue: Cue) -> bool {
        let adds_up = self.sums > 0 && self.sums >= self.conflicts;
        match cue {
            Cue::Total | Cue::Named => adds_up,
            Cue::Average => adds_up || self.averages * 2 > self.compared,
            Cue::Whole => adds_up || (self.averages > 1 && self.averages * 2 > self.compared),
            Cue::None => {
                self.conflicts == 0
                    && self.sums * 2 >= self.compared
                    && self.digits >= CONVINCING_DIGITS
                    && self.fewest_parts > 2
            }
        }
    }
}

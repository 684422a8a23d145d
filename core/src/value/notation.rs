//! Settles how a table writes decimals and dates, from the cells that can be read only one way.

use std::ops::AddAssign;

use super::cursor::Cursor;
use super::date::NumericDate;
use super::digits::{grouped, run_of_digits};

/// The conventions that one cell cannot show by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notation {
    pub decimal_comma: bool,
    /// Whether `03/04/2024` is in April, if that is known.
    pub day_first: Option<bool>,
    /// `2010-11` is a month, not a season.
    pub year_months: bool,
    /// `12-11-24` is a date, not a record of wins, draws and losses.
    pub dashed_dates: bool,
}

/// How many cells speak for each convention.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clues {
    commas: usize,
    points: usize,
    /// Cells such as `1,2,3`, beside which `1,2` is no decimal.
    lists: usize,
    day_first: usize,
    month_first: usize,
    /// Dates that read both ways.
    either_order: usize,
    year_months: usize,
    dashed_dates: usize,
}

impl Clues {
    pub fn observe(&mut self, cell: &str) {
        // A currency or a weekday may come first. Figures deeper in a text are no guide.
        let Some(start) = cell.bytes().take(8).position(|b| b.is_ascii_digit()) else { return };
        let cursor = Cursor::new(cell, cell).skip(start);
        if let Some(date) = NumericDate::read(cursor) {
            return self.observe_date(&date);
        }
        if super::date::year_month(cursor, false).is_some() {
            self.year_months += 1;
        }
        let (run, end) = run_of_digits(cursor);
        let in_a_name = cursor.previous_word().len() > 3
            || cursor.before().ends_with(['[', '(']) && start > 1
            || end.eat("-").is_some_and(Cursor::at_letter);
        if in_a_name || !run.contains(['.', ',']) {
            return;
        }
        match (grouped(run, ',', '.'), grouped(run, '.', ',')) {
            (true, false) => self.points += 1,
            (false, true) => self.commas += 1,
            (false, false) if !run.contains('.') => self.lists += 1,
            _ => {}
        }
    }

    fn observe_date(&mut self, date: &NumericDate) {
        if date.could_be_a_record {
            if !date.padded {
                return;
            }
            self.dashed_dates += 1;
        }
        match (date.as_date(true), date.as_date(false)) {
            (Some(_), None) => self.day_first += 1,
            (None, Some(_)) => self.month_first += 1,
            // Nobody writes the month first with points.
            (Some(_), Some(_)) if date.dotted => self.day_first += 1,
            (one, other) if one != other => self.either_order += 1,
            _ => {}
        }
    }

    /// The notation of a column with these clues. Where it has none, the whole table's decide.
    pub fn settle(&self, table: &Clues) -> Notation {
        let decimal_comma = if self.commas + self.points + self.lists > 0 {
            self.commas > self.points && self.lists == 0
        } else {
            table.commas > table.points && table.lists == 0
        };
        let dates = if self.day_first + self.month_first > 0 { self } else { table };
        let day_first = ((dates.day_first > 0) != (dates.month_first > 0)).then_some(dates.day_first > 0);
        Notation { decimal_comma, day_first, year_months: self.year_months > 0, dashed_dates: self.dashed_dates > 0 }
    }

    pub fn shows_decimal_mark(&self) -> bool {
        (self.commas > 0) != (self.points > 0)
    }

    pub fn has_dates_in_either_order(&self) -> bool {
        self.either_order > 0
    }
}

impl AddAssign for Clues {
    fn add_assign(&mut self, column: Clues) {
        // A column of lists says nothing about decimals elsewhere.
        if column.lists == 0 {
            self.commas += column.commas;
        }
        self.points += column.points;
        self.day_first += column.day_first;
        self.month_first += column.month_first;
        self.year_months += column.year_months;
    }
}

//! A table once it is understood: what each row and column is for, and what each cell says.

mod body;
mod brackets;
mod columns;
mod doubts;
mod grid;
mod head;
mod names;
mod outline;
mod sideways;
mod stacked;
#[cfg(test)]
mod stated_tests;
#[cfg(test)]
mod tests;
mod totals;
mod units;
mod vocabulary;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub(crate) use doubts::comma_warning;
pub use outline::{ColumnOutline, Outline, RowsByRole};
pub(crate) use stacked::unstack;

use crate::value::{Literal, Notation, Value, scan_prose};
use crate::{Position, Table};

/// An understood table. Rows and columns keep the numbers they have in the grid.
pub struct Sheet<'t> {
    pub table: &'t Table,
    /// The caption and any title rows.
    pub title: String,
    /// The legend and any note rows.
    pub notes: String,
    pub rows: Vec<Row>,
    pub columns: Vec<Column>,
    pub orientation: Orientation,
    values: Vec<Value>,
    notation: Notation,
    /// Whether figures such as `2.5` or `1.234,5` show which mark is the decimal one, and all agree.
    shows_decimal_mark: bool,
    /// Columns with dates such as `03/04/2024`, where nothing shows whether the day or the month comes first.
    unsettled_dates: Vec<usize>,
    /// For each row, whether another row has the same labels.
    repeated_labels: Vec<bool>,
    is_sideways: bool,
    /// The title or a note says that lower is better.
    pub(crate) prefers_less: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Orientation {
    /// Each row is a record and each column a measure.
    Down,
    /// Each column is a record, such as a year or a trial arm, and each row a measure.
    Across,
    /// Each row is a key and its value.
    KeyValue,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub role: RowRole,
    /// The cell that names the section this row is in.
    pub section: Option<Position>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RowRole {
    Title,
    Header,
    Section,
    Data,
    /// A total, subtotal or average of other rows.
    Total,
    Note,
    Blank,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub role: ColumnRole,
    /// The cells above this column that name it, from the top, without blanks or repeats.
    pub headers: Vec<Position>,
    pub kind: ColumnKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ColumnRole {
    /// Names the rows.
    Label,
    Data,
    /// A total or average of other columns.
    Total,
    Blank,
}

/// What most of a column's cells are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ColumnKind {
    Text,
    Number,
    /// Dates, periods or years.
    Date,
}

impl<'t> Sheet<'t> {
    /// Understands a table, in time proportional to its size.
    pub fn new(table: &'t Table) -> Sheet<'t> {
        let mut sheet = Sheet::with_values(table);
        body::set_aside_stated(&mut sheet);
        let body_start = head::find_titles_and_headers(&mut sheet);
        body::find_sections_and_notes(&mut sheet, body_start);
        columns::find_kinds_and_labels(&mut sheet);
        sheet.is_sideways = sideways::detect(&sheet);
        brackets::restore_signs(&mut sheet);
        units::apply(&mut sheet);
        totals::find(&mut sheet);
        body::assign_sections(&mut sheet);
        sheet.repeated_labels = names::repeated_labels(&sheet);
        let prose = [&sheet.title, &sheet.notes].map(|text| text.to_lowercase());
        let says = |phrase| prose.iter().any(|text| text.contains(phrase));
        sheet.prefers_less = ["lower is better", "smaller is better", "lower the better"].into_iter().any(says);
        sheet
    }

    /// Like [`crate::value::scan`], but reads `1,234` and `03/04/2024` as this table writes them.
    #[doc(hidden)]
    pub fn scan(&self, text: &str) -> Vec<(Range<usize>, Literal)> {
        let decimal_comma = self.notation.decimal_comma && self.foreign_figure(text).is_none();
        scan_prose(text, Notation { decimal_comma, ..self.notation })
    }

    pub(crate) fn runs_down(&self) -> bool {
        self.orientation == Orientation::Down
    }

    /// What a cell says, with the unit and scale of its headers, row label or title. Header cells have values too.
    #[doc(hidden)]
    pub fn value(&self, [row, column]: Position) -> &Value {
        &self.values[row * self.columns.len() + column]
    }
}

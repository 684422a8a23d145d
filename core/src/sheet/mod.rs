//! A table once it is understood: what each row and column is for, and what each cell says.

use crate::value::Value;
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnRole {
    /// Names the rows.
    Label,
    Data,
    /// A total or average of other columns.
    Total,
    Blank,
}

/// What most of a column's cells are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnKind {
    Text,
    Number,
    /// Dates, periods or years.
    Date,
}

impl<'t> Sheet<'t> {
    /// What a cell says, with the unit and scale of its headers, row label or title. Header cells have values too.
    pub fn value(&self, [row, column]: Position) -> &Value {
        &self.values[row * self.columns.len() + column]
    }
}

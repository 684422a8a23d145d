//! Reads every cell's value, and answers the questions about rows that the later steps share.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Column, ColumnKind, ColumnRole, Orientation, Row, RowRole, Sheet};
use crate::cores::{self, CORES};
use crate::table::Span;
use crate::value::{Clues, Notation, Shape, Value};
use crate::{Position, Table};

/// A position under a span repeats its cell's value. This many numbers bound the cost of that.
const NUMBERS_UNDER_A_SPAN: usize = 4;
const LONGEST_LABEL: usize = 300;

/// What a cell looks like, for telling headers from data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    Missing,
    Words,
    Figure,
    Year,
    Date,
}

impl<'t> Sheet<'t> {
    /// A sheet in which every row and column that holds anything is data.
    pub(super) fn with_values(table: &'t Table) -> Sheet<'t> {
        let (height, width) = (table.height(), table.width());
        let mut rows = vec![Row { role: RowRole::Blank, section: None }; height];
        let mut columns = vec![Column { role: ColumnRole::Blank, headers: Vec::new(), kind: ColumnKind::Text }; width];
        let mut clues = vec![Clues::default(); width];
        let positions = || (0..height).flat_map(|row| (0..width).map(move |column| [row, column]));
        for position @ [row, column] in positions().filter(|&position| !table.text(position).is_empty()) {
            rows[row].role = RowRole::Data;
            if table.origin(position) == position {
                columns[column].role = ColumnRole::Data;
                clues[column].observe(table.text(position));
            }
        }
        let mut all = Clues::default();
        clues.iter().for_each(|&column| all += column);
        let notations: Vec<Notation> = clues.iter().map(|column| column.settle(&all)).collect();

        let values = read_values(table, &notations);
        let is_unsettled =
            |&column: &usize| clues[column].has_dates_in_either_order() && notations[column].day_first.is_none();
        Sheet {
            table,
            title: table.caption.clone(),
            notes: table.notes.clone(),
            rows,
            columns,
            orientation: Orientation::Down,
            values,
            notation: all.settle(&all),
            shows_decimal_mark: all.shows_decimal_mark(),
            unsettled_dates: (0..width).filter(is_unsettled).collect(),
            repeated_labels: Vec::new(),
            is_sideways: false,
            prefers_less: false,
        }
    }

    /// The start of a cell's text, which is enough of a label. It bounds the work on a long cell that spans many lines.
    pub(super) fn label(&self, position: Position) -> &'t str {
        let text = self.table.text(position);
        &text[..text.floor_char_boundary(LONGEST_LABEL)]
    }

    pub(super) fn value_mut(&mut self, [row, column]: Position) -> &mut Value {
        &mut self.values[row * self.columns.len() + column]
    }

    pub(super) fn look(&self, position: Position) -> Look {
        let value = self.value(position);
        let starts_with_year =
            || Some(value.first().map(|n| n.figure)) == value.date.map(|date| date.year.map(f64::from));
        match value.shape {
            Shape::Missing => Look::Missing,
            Shape::Text => Look::Words,
            Shape::Date => Look::Date,
            _ if starts_with_year() => Look::Year,
            _ => Look::Figure,
        }
    }

    /// The role that the user has given a row.
    pub(super) fn stated_role(&self, row: usize) -> Option<RowRole> {
        self.table.stated.rows.get(&row).copied()
    }

    pub(super) fn rows_with(&self, role: RowRole) -> Vec<usize> {
        (0..self.rows.len()).filter(|&row| self.rows[row].role == role).collect()
    }

    pub(super) fn columns_with(&self, role: ColumnRole) -> Vec<usize> {
        (0..self.columns.len()).filter(|&column| self.columns[column].role == role).collect()
    }

    /// The columns that hold anything.
    pub(super) fn live_columns(&self) -> Vec<usize> {
        (0..self.columns.len()).filter(|&column| self.columns[column].role != ColumnRole::Blank).collect()
    }

    /// A row's only cell, if it has just one. The cell may span columns, or be repeated as an expanded span is.
    pub(super) fn banner(&self, row: usize) -> Option<Banner> {
        let mut filled =
            (0..self.columns.len()).map(|column| [row, column]).filter(|&at| !self.table.text(at).is_empty());
        let position = filled.next()?;
        let (origin, text) = (self.table.origin(position), self.table.text(position));
        let (mut width, mut spans) = (1, true);
        for other in filled {
            let is_same_cell = self.table.origin(other) == origin;
            if !is_same_cell && (self.table.text(other) != text || self.look(other) != Look::Words) {
                return None;
            }
            (width, spans) = (width + 1, spans && is_same_cell);
        }
        // Two equal cells are likelier a coincidence than a span.
        (origin[0] == row && (spans || width > 2)).then_some(Banner { position, is_wide: width > 1 })
    }
}

fn read_values(table: &Table, notations: &[Notation]) -> Vec<Value> {
    let width = table.width();
    let mut values = vec![Value::of(Shape::Missing); table.height() * width];
    let rows_each = table.height().div_ceil(CORES);
    let parts = values.chunks_mut((rows_each * width).max(1)).enumerate().collect();
    cores::each(cores::is_large(table), parts, |(part, values)| read_rows(table, notations, part * rows_each, values));
    for &Span { origin: [top, left], rows, columns } in table.spans() {
        let value = &values[top * width + left];
        let covering = Value { numbers: value.numbers.iter().take(NUMBERS_UNDER_A_SPAN).copied().collect(), ..*value };
        let covered = (top..top + rows).flat_map(|row| (left..left + columns).map(move |column| row * width + column));
        covered.skip(1).for_each(|at| values[at] = covering.clone());
    }
    values
}

/// Fills the values of the rows from `top` on, except those under a span.
fn read_rows(table: &Table, notations: &[Notation], top: usize, values: &mut [Value]) {
    let width = table.width();
    let position = |at: usize| [top + at / width, at % width];
    // Long tables repeat their dates and categories, so remember where each text was last read.
    let mut last_read = vec![usize::MAX; values.len().min(1 << 14)];
    for at in (0..values.len()).filter(|&at| table.origin(position(at)) == position(at)) {
        let (text, column) = (table.text(position(at)), at % width);
        let slot = FxBuildHasher.hash_one((text, column)) as usize % last_read.len();
        let earlier = std::mem::replace(&mut last_read[slot], at);
        let is_same = earlier < at && earlier % width == column && table.text(position(earlier)) == text;
        values[at] = if is_same { values[earlier].clone() } else { Value::read(text, notations[column]) };
    }
}

#[derive(Clone, Copy)]
pub(super) struct Banner {
    pub position: Position,
    pub is_wide: bool,
}

/// Adds a line to a title or to notes.
pub(super) fn append(text: &mut String, line: &str) {
    if text != line {
        if !text.is_empty() {
            text.push(' ');
        }
        text.push_str(line);
    }
}

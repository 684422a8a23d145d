//! Figures whose brackets set them apart rather than mark a loss.

use super::vocabulary::key;
use super::{ColumnRole, RowRole, Sheet};
use crate::Position;
use crate::value::{Shape, Unit};

const MINUS_SIGNS: [char; 3] = ['-', '−', '–'];

/// Takes back the minus that such figures were read with.
pub(super) fn restore_signs(sheet: &mut Sheet) {
    let labels = sheet.columns_with(ColumnRole::Label);
    let set_apart = bracketed_columns(sheet);
    for row in sheet.rows_with(RowRole::Data) {
        let holds_errors = holds_standard_errors(sheet, row, &labels);
        for column in (0..set_apart.len()).filter(|&column| holds_errors || set_apart[column]) {
            unbracket(sheet, [row, column]);
        }
    }
}

fn is_bracketed(sheet: &Sheet, position: Position) -> bool {
    sheet.table.text(position).starts_with('(') && sheet.value(position).shape == Shape::Single
}

/// Regression tables put standard errors in brackets, in a row without a label of its own.
fn holds_standard_errors(sheet: &Sheet, row: usize, labels: &[usize]) -> bool {
    let is_unlabelled = |&column: &usize| {
        let text = sheet.table.text([row, column]);
        text.is_empty() || text.starts_with('(') || text == sheet.table.text([row - 1, column])
    };
    let mut figures =
        (0..sheet.columns.len()).filter(|&column| sheet.value([row, column]).is_number() && !labels.contains(&column));
    row > 0
        && !labels.is_empty()
        && labels.iter().all(is_unlabelled)
        && figures.all(|column| is_bracketed(sheet, [row, column]))
}

/// Columns such as `(%)` or `(SD)`, and those that write their negatives with a minus.
fn bracketed_columns(sheet: &Sheet) -> Vec<bool> {
    let rows = sheet.rows_with(RowRole::Data);
    let has_headers = sheet.columns.iter().any(|column| !column.headers.is_empty());
    let is_set_apart = |column: usize| {
        let header = sheet.columns[column].headers.last().map_or("", |&cell| sheet.table.text(cell));
        let is_spread = matches!(key(header).as_str(), "%" | "sd" | "se" | "sem" | "s e" | "s d");
        let mut figures = rows.iter().map(|&row| [row, column]).filter(|&cell| sheet.value(cell).is_number());
        let is_signed =
            |cell| sheet.table.text(cell).starts_with(MINUS_SIGNS) && sheet.value(cell).numbers[0].unit == Unit::None;
        figures.clone().any(is_signed)
            || (has_headers && (is_spread || header.is_empty()) && figures.all(|cell| is_bracketed(sheet, cell)))
    };
    (0..sheet.columns.len()).map(is_set_apart).collect()
}

fn unbracket(sheet: &mut Sheet, position: Position) {
    if is_bracketed(sheet, position) && !sheet.table.text(position)[1..].trim_start().starts_with(MINUS_SIGNS) {
        sheet.value_mut(position).numbers.iter_mut().for_each(|number| number.figure = number.figure.abs());
    }
}

//! What to call a row or a column in an explanation.

use rustc_hash::FxHashMap;

use super::{ColumnRole, RowRole, Sheet};
use crate::Position;

impl Sheet<'_> {
    /// A column's headers from the top, or `column N`, counting from 1.
    pub fn column_name(&self, column: usize) -> String {
        let headers: Vec<&str> = self.columns[column].headers.iter().map(|&cell| self.table.text(cell)).collect();
        if headers.is_empty() { format!("{} {}", self.table.column_word(), column + 1) } else { headers.join(" ") }
    }

    /// Where a label is written: in its own cell, or once for a group of rows, at the top.
    pub(crate) fn label_cell(&self, cell @ [row, column]: Position) -> Position {
        let heads_group = |&[top, left]: &Position| left == column && self.rows[top].role == RowRole::Data;
        self.rows[row].section.filter(heads_group).unwrap_or(cell)
    }

    /// A row's labels, with its section if another row has the same ones, or `row N`, counting from 1.
    pub fn row_name(&self, row: usize) -> String {
        let labels = self.columns.iter().enumerate().filter(|(_, column)| column.role == ColumnRole::Label);
        let mut parts: Vec<String> = labels
            .map(|(column, _)| (column, self.table.text([row, column])))
            .filter(|(_, text)| !text.is_empty())
            .map(|(column, text)| match self.columns[column].headers.last() {
                // A bare `3` names nothing.
                Some(&header) if text.len() < 4 && self.value([row, column]).is_number() => {
                    format!("{} {text}", self.table.text(header))
                }
                _ => text.to_owned(),
            })
            .collect();
        parts.dedup();
        if parts.is_empty() && self.rows[row].role == RowRole::Total {
            let first = (0..self.columns.len()).find(|&column| !self.table.text([row, column]).is_empty());
            let word = first.filter(|&column| !self.value([row, column]).is_number());
            parts.extend(word.map(|column| self.table.text([row, column]).to_owned()));
        }
        let name = parts.join(", ");
        match self.rows[row].section {
            _ if name.is_empty() => format!("{} {}", self.table.row_word(), row + 1),
            _ if !self.repeated_labels[row] => name,
            Some(section) => format!("{name} ({})", self.table.text(section).trim_end_matches(':')),
            None => format!("{name} ({} {})", self.table.row_word(), row + 1),
        }
    }
}

pub(super) fn repeated_labels(sheet: &Sheet) -> Vec<bool> {
    let labels = sheet.columns_with(ColumnRole::Label);
    let mut repeated = vec![false; sheet.rows.len()];
    let mut first_with: FxHashMap<[&str; super::columns::MOST_LABEL_COLUMNS], usize> = FxHashMap::default();
    for row in (0..sheet.rows.len()).filter(|&row| matches!(sheet.rows[row].role, RowRole::Data | RowRole::Total)) {
        let texts = std::array::from_fn(|place| labels.get(place).map_or("", |&column| sheet.label([row, column])));
        let first = *first_with.entry(texts).or_insert(row);
        if first != row {
            (repeated[first], repeated[row]) = (true, true);
        }
    }
    repeated
}

//! Makes a table's columns its rows.

use super::edits::Stated;
use super::{Position, Span, Table};
use crate::sheet::{ColumnRole, RowRole};

impl Table {
    /// The table with `[row, column]` at `[column, row]`, and no caption or notes. Rows that are not kept become blank
    /// columns. They must not share a cell with one that is.
    pub(crate) fn turned(&self, is_kept: impl Fn(usize) -> bool) -> Table {
        let (height, width) = (self.width, self.height);
        let sources = || (0..height).flat_map(|row| (0..width).map(move |column| [column, row]));
        let slot = |[row, column]: Position| if is_kept(row) { self.slots[row * self.width + column] } else { [0, 0] };
        let origin = |source: Position| {
            let [row, column] = if is_kept(source[0]) { self.origin(source) } else { source };
            (column * width + row) as u32
        };
        let turn = |&Span { origin: [row, column], rows, columns }| {
            is_kept(row).then_some(Span { origin: [column, row], rows: columns, columns: rows })
        };
        let mut spans: Vec<Span> = self.spans.iter().filter_map(turn).collect();
        spans.sort_by_key(|span| span.origin);
        let rows = self.stated.columns.iter().map(|(&line, role)| (line, role.turned()));
        let columns = self.stated.rows.iter().filter_map(|(&line, role)| Some((line, role.turned()?)));
        Table {
            height,
            width,
            contents: self.contents.clone(),
            slots: sources().map(slot).collect(),
            origins: if spans.is_empty() { Vec::new() } else { sources().map(origin).collect() },
            spans,
            stated: Stated { rows: rows.collect(), columns: columns.collect(), ..Stated::default() },
            is_turned: !self.is_turned,
            ..Table::default()
        }
    }

    /// Swaps a position between this table and the grid as given, in either direction.
    pub(crate) fn as_given(&self, [row, column]: Position) -> Position {
        if self.is_turned { [column, row] } else { [row, column] }
    }

    /// What the user sees this table's rows as.
    pub(crate) fn row_word(&self) -> &'static str {
        if self.is_turned { "column" } else { "row" }
    }

    pub(crate) fn column_word(&self) -> &'static str {
        if self.is_turned { "row" } else { "column" }
    }
}

impl RowRole {
    pub(crate) fn turned(self) -> Option<ColumnRole> {
        match self {
            RowRole::Header => Some(ColumnRole::Label),
            RowRole::Data => Some(ColumnRole::Data),
            RowRole::Total => Some(ColumnRole::Total),
            RowRole::Title | RowRole::Section | RowRole::Note | RowRole::Blank => None,
        }
    }
}

impl ColumnRole {
    pub(crate) fn turned(self) -> RowRole {
        match self {
            ColumnRole::Label => RowRole::Header,
            ColumnRole::Data => RowRole::Data,
            ColumnRole::Total => RowRole::Total,
            ColumnRole::Blank => RowRole::Blank,
        }
    }
}

//! A table in the shape of `Grid` in `www/src/types.ts`.

use serde::Serialize;
use veritab_core::Table;
use veritab_core::sheet::{ColumnKind, ColumnRole, RowRole, Sheet};
use veritab_core::table::Span;

#[derive(Serialize)]
pub struct Grid<'t> {
    summary: String,
    caption: &'t str,
    notes: &'t str,
    rows: Vec<Row<'t>>,
    columns: Vec<Column>,
    spans: &'t [Span],
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Row<'t> {
    role: RowRole,
    cells: Vec<&'t str>,
}

#[derive(Serialize)]
struct Column {
    role: ColumnRole,
    kind: ColumnKind,
}

impl<'t> Grid<'t> {
    pub fn new(table: &'t Table) -> Grid<'t> {
        let sheet = Sheet::new(table);
        let cells = |row| (0..table.width()).map(|column| table.text([row, column])).collect();
        Grid {
            summary: table.summary(),
            caption: &table.caption,
            notes: &table.notes,
            rows: sheet
                .rows
                .iter()
                .enumerate()
                .map(|(index, row)| Row { role: row.role, cells: cells(index) })
                .collect(),
            columns: sheet.columns.iter().map(|column| Column { role: column.role, kind: column.kind }).collect(),
            spans: table.spans(),
            warnings: sheet.outline().warnings,
        }
    }
}

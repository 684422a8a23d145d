//! A table in the shape of `Grid` in `www/src/types.ts`.

use serde::Serialize;
use veritab_core::Table;
use veritab_core::sheet::{ColumnKind, ColumnOutline, ColumnRole, RowRole, Sheet};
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
    name: String,
    cells: Vec<&'t str>,
}

#[derive(Serialize)]
struct Column {
    role: ColumnRole,
    kind: ColumnKind,
    name: String,
    unit: String,
}

impl<'t> Grid<'t> {
    pub fn new(table: &'t Table) -> Grid<'t> {
        let sheet = Sheet::new(table);
        let outline = sheet.outline();
        let column = |column: ColumnOutline| Column {
            role: column.role,
            kind: column.kind,
            unit: column.measure(),
            name: column.name,
        };
        let cells = |row| (0..table.width()).map(|column| table.text([row, column])).collect();
        Grid {
            summary: table.summary(),
            caption: &table.caption,
            notes: &table.notes,
            rows: (outline.row_roles.iter().enumerate())
                .map(|(index, &role)| Row { role, name: sheet.row_name(index), cells: cells(index) })
                .collect(),
            columns: outline.columns.into_iter().map(column).collect(),
            spans: table.spans(),
            warnings: outline.warnings,
        }
    }
}

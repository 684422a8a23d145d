//! `veritab table`: shows how a table was understood.

use std::io::{self, Write};

use anyhow::Result;
use console::{Alignment, measure_text_width, pad_str, style, truncate_str};
use serde::Serialize;
use veritab_core::Table;
use veritab_core::sheet::{ColumnKind, ColumnOutline, ColumnRole, Orientation, Outline, RowRole, Sheet};
use veritab_core::table::Span;

use super::Outcome;
use crate::table_file::TableArgs;
use crate::terminal::{self, plain};

/// Of a long run of data rows, this many are shown at each end.
const ROWS_AT_EACH_END: usize = 8;
const WIDEST_CELL: usize = 32;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// Print the outline and every cell as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    height: usize,
    width: usize,
    #[serde(flatten)]
    outline: Outline,
    cells: Vec<Vec<&'a str>>,
    spans: &'a [Span],
}

pub fn run(args: &Args) -> Result<Outcome> {
    let table = args.table.read()?;
    let sheet = Sheet::new(&table);
    terminal::print(|out| if args.json { write_json(out, &sheet) } else { write_text(out, &sheet) })?;
    Ok(Outcome::Done)
}

fn write_json(out: &mut dyn Write, sheet: &Sheet) -> io::Result<()> {
    let table = sheet.table;
    let (height, width) = (table.height(), table.width());
    let cells = (0..height).map(|row| (0..width).map(|column| table.text([row, column])).collect()).collect();
    terminal::json_line(out, &Json { height, width, outline: sheet.outline(), cells, spans: table.spans() })
}

fn write_text(out: &mut dyn Write, sheet: &Sheet) -> io::Result<()> {
    let outline = sheet.outline();
    let layout = match outline.orientation {
        Orientation::Down => "each row is a record",
        Orientation::Across => "each column is a record",
        Orientation::KeyValue => "each row is a key and its value",
    };
    if !outline.title.is_empty() {
        writeln!(out, "{}", style(plain(&outline.title)).bold())?;
    }
    writeln!(out, "{} rows by {} columns; {layout}.\n", sheet.table.height(), sheet.table.width())?;
    write_aligned(out, ["row", "role"], grid_lines(sheet.table, &outline.row_roles))?;
    writeln!(out)?;
    write_aligned(
        out,
        ["column", "name", "role", "holds"],
        outline.columns.iter().enumerate().map(column_line).collect(),
    )?;
    if !outline.notes.is_empty() {
        writeln!(out, "\nNotes: {}", plain(&outline.notes))?;
    }
    outline.warnings.iter().try_for_each(|warning| writeln!(out, "\n{} {}", style("Warning:").yellow(), plain(warning)))
}

fn grid_lines(table: &Table, roles: &[RowRole]) -> Vec<Vec<String>> {
    let mut lines = Vec::new();
    let mut start = 0;
    for run in roles.chunk_by(|above, below| above == below) {
        let (role, end) = (run[0], start + run.len());
        let line = |row| row_line(table, row, role);
        if run.len() > 3 * ROWS_AT_EACH_END {
            lines.extend((start..start + ROWS_AT_EACH_END).map(line));
            lines.push(vec!["…".into(), format!("{} more", run.len() - 2 * ROWS_AT_EACH_END)]);
            lines.extend((end - ROWS_AT_EACH_END..end).map(line));
        } else {
            lines.extend((start..end).map(line));
        }
        start = end;
    }
    lines
}

/// An arrow points from each covered position towards the cell that spans it.
fn row_line(table: &Table, row: usize, role: RowRole) -> Vec<String> {
    let cells = (0..table.width()).map(|column| match table.origin([row, column]) {
        [top, _] if top < row => "↑".into(),
        [_, left] if left < column => "←".into(),
        position => table.text(position).to_owned(),
    });
    [row.to_string(), format!("{role:?}").to_lowercase()].into_iter().chain(cells).collect()
}

fn column_line((index, column): (usize, &ColumnOutline)) -> Vec<String> {
    let kind = match column.kind {
        _ if column.role == ColumnRole::Blank => "",
        ColumnKind::Text => "text",
        ColumnKind::Number => "numbers",
        ColumnKind::Date => "dates",
    };
    let unit = column.measure();
    let holds = if unit.is_empty() { kind.into() } else { format!("{kind} ({unit})") };
    vec![index.to_string(), column.name.clone(), format!("{:?}", column.role).to_lowercase(), holds]
}

fn write_aligned<const N: usize>(
    out: &mut dyn Write,
    headings: [&str; N],
    mut lines: Vec<Vec<String>>,
) -> io::Result<()> {
    lines.insert(0, headings.map(String::from).into());
    let mut widths = vec![0; lines.iter().map(Vec::len).max().unwrap_or(0)];
    for (cell, column) in lines.iter_mut().flat_map(|line| line.iter_mut().zip(0..)) {
        *cell = truncate_str(&plain(cell), WIDEST_CELL, "…").into_owned();
        widths[column] = measure_text_width(cell).max(widths[column]);
    }
    for line in &lines {
        let padded: Vec<_> =
            line.iter().zip(&widths).map(|(cell, &width)| pad_str(cell, width, Alignment::Left, None)).collect();
        writeln!(out, "{}", padded.join("  ").trim_end())?;
    }
    Ok(())
}

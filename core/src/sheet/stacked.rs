//! Several tables in one grid, each under its own header, as people keep them on a worksheet.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::grid::Look;
use super::{ColumnKind, ColumnRole, Orientation, RowRole, Sheet};
use crate::Table;

/// This many rows show what a table holds.
const SAMPLE: usize = 30;
/// Gaps are looked at until about this many cells have been sampled, which bounds the work on double-spaced rows.
const MOST_CELLS: usize = 100_000;

/// Splits a grid where a gap is followed by another header. One table comes back as it is.
pub(crate) fn unstack(grid: Table) -> Vec<Table> {
    let is_blank = |row: usize| (0..grid.width()).all(|column| grid.text([row, column]).is_empty());
    let after_gaps = (1..grid.height()).filter(|&row| is_blank(row - 1) && !is_blank(row));
    let mut starts = vec![0];
    let sample = |rows: Range<usize>| grid.slice(rows.start..rows.end.min(rows.start + SAMPLE));
    for row in after_gaps.take(MOST_CELLS / (SAMPLE * grid.width().max(1))) {
        let above = sample(starts[starts.len() - 1]..row);
        if is_another(&Sheet::new(&above), &Sheet::new(&sample(row..grid.height()))) {
            starts.push(row);
        }
    }
    if starts.len() == 1 {
        return vec![grid];
    }
    let ends = starts.iter().copied().skip(1).chain([grid.height()]);
    let table = |(&start, end)| {
        let mut table = grid.slice(start..end);
        table.name.clone_from(&grid.name);
        table
    };
    starts.iter().zip(ends).map(table).collect()
}

/// Whether the lower rows open with new headings in the columns where the upper table has figures.
fn is_another(upper: &Sheet, lower: &Sheet) -> bool {
    let (Some(&old), Some(&new)) = (upper.rows_with(RowRole::Header).first(), lower.rows_with(RowRole::Header).first())
    else {
        return false;
    };
    let mut figures = upper.columns_with(ColumnRole::Data);
    figures.retain(|&column| upper.columns[column].kind == ColumnKind::Number && column < lower.columns.len());
    let is_plain = |row: &usize| figures.iter().all(|&column| upper.look([*row, column]) != Look::Words);
    let headings: Vec<usize> =
        figures.iter().copied().filter(|&column| lower.look([new, column]) != Look::Missing).collect();
    let texts: FxHashSet<&str> = headings.iter().map(|&column| lower.table.text([new, column])).collect();
    let is_repeat =
        |&column: &usize| lower.table.text([new, column]).eq_ignore_ascii_case(upper.table.text([old, column]));
    // A sheet of keys and values, or one that lies on its side, has words among its figures all the way down.
    upper.orientation != Orientation::KeyValue
        && !upper.is_sideways
        && upper.rows_with(RowRole::Data).len() > 1
        && upper.rows_with(RowRole::Data).iter().all(is_plain)
        && !lower.rows_with(RowRole::Data).is_empty()
        && lower.rows[..new].iter().filter(|row| row.role == RowRole::Blank).count() < 2
        && (texts.len() > 1 || headings.len() == 1)
        && headings.iter().all(|&column| lower.look([new, column]) != Look::Figure)
        && !headings.iter().all(is_repeat)
}

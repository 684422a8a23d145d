//! Several tables in one grid, each under its own header, as people keep them on a worksheet.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::grid::Look;
use super::vocabulary::{PLACEHOLDERS, key};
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

fn is_another(upper: &Sheet, lower: &Sheet) -> bool {
    let header = |sheet: &Sheet| sheet.rows.iter().position(|row| row.role == RowRole::Header);
    let (Some(old), Some(new)) = (header(upper), header(lower)) else { return false };
    let (above, below) = (headings(upper, old), headings(lower, new));
    let is_header = lower.rows[..new].iter().filter(|row| row.role == RowRole::Blank).count() < 2
        && lower.columns.iter().any(|column| column.kind == ColumnKind::Number)
        && !below.iter().any(|(_, text)| PLACEHOLDERS.ends(&key(text)));
    // A few lines of keys and values, such as the date of an export, introduce the table below them.
    let is_table = upper.orientation != Orientation::KeyValue
        && upper.rows_with(RowRole::Data).len() > usize::from(above.len() < 3);
    if !is_header || !is_table || below.len() < 2 {
        return false;
    }
    if above == below {
        // As at the top of each printed page, unless a new title says otherwise.
        return !lower.title.is_empty() && (upper.title.is_empty() || !lower.title.starts_with(&upper.title));
    }
    let differs_in_corner_alone = above.len() > 2 && above[1..] == below[1..];
    differs_in_corner_alone || heads_figures(upper, lower, new)
}

fn headings(sheet: &Sheet, row: usize) -> Vec<(usize, String)> {
    let texts = (0..sheet.columns.len()).map(|column| (column, sheet.label([row, column]).to_lowercase()));
    texts.filter(|(_, text)| !text.is_empty()).collect()
}

/// Whether a row of the lower sheet has headings where the upper one has only figures and dates.
fn heads_figures(upper: &Sheet, lower: &Sheet, row: usize) -> bool {
    let mut columns = upper.columns_with(ColumnRole::Data);
    columns.retain(|&column| {
        upper.columns[column].kind != ColumnKind::Text
            && column < lower.columns.len()
            && lower.look([row, column]) != Look::Missing
    });
    let texts: FxHashSet<&str> = columns.iter().map(|&column| lower.table.text([row, column])).collect();
    let has_words = |row: &usize| columns.iter().any(|&column| upper.look([*row, column]) == Look::Words);
    // A table that lies on its side has rows of words all the way down, so only another width shows its end.
    let is_unmixed = !upper.is_sideways && !upper.rows_with(RowRole::Data).iter().any(has_words);
    let is_heading = |&column: &usize| match lower.look([row, column]) {
        Look::Date | Look::Year => upper.columns[column].kind == ColumnKind::Number,
        look => look == Look::Words,
    };
    (is_unmixed || upper.columns.len() != lower.columns.len())
        && (texts.len() > 1 || columns.len() == 1)
        && columns.iter().all(is_heading)
}

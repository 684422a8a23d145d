//! Columns that are lined up with runs of spaces.

use std::ops::Range;

use super::{Row, offset};

/// Matching cells to columns takes time in the square of their number.
const MOST_COLUMNS: usize = 200;

/// A cell's text, and the characters of its line that it covers.
type Piece<'t> = (&'t str, Range<usize>);

pub(super) fn split<'t>(lines: &[&'t str]) -> Option<Vec<Row<'t>>> {
    let lines: Vec<Vec<Piece>> = lines.iter().map(|line| pieces(line)).collect();
    let width = lines.iter().map(Vec::len).max()?;
    let count = |least: usize| lines.iter().filter(|line| line.len() >= least).count();
    // Some people type two spaces after a sentence.
    let is_prose = |line: &Vec<Piece>| line.len() > 1 && line.iter().all(|(text, _)| text.ends_with(['.', '!', '?']));
    if width > MOST_COLUMNS || count(2) < 2 || count(2) * 2 <= count(1) || lines.iter().any(is_prose) {
        return None;
    }
    let full = || lines.iter().filter(|line| line.len() == width);
    let extent =
        |column: usize| full().map(|line| line[column].1.clone()).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
    let extents: Vec<Range<usize>> = (0..width).map(extent).collect::<Option<_>>()?;
    Some(lines.iter().map(|line| place(line, &extents)).collect())
}

fn pieces(line: &str) -> Vec<Piece<'_>> {
    let (mut bytes, mut characters) = (0, 0);
    let texts = line.split("  ").map(str::trim).filter(|text| !text.is_empty());
    texts
        .map(|text| {
            let start = characters + line[bytes..offset(line, text)].chars().count();
            (bytes, characters) = (offset(line, text) + text.len(), start + text.chars().count());
            (text, start..characters)
        })
        .collect()
}

/// Puts each cell under the nearest column that leaves room for the rest, so that a gap stays a gap.
fn place<'t>(line: &[Piece<'t>], extents: &[Range<usize>]) -> Row<'t> {
    let mut free = 0;
    let placed = line.iter().enumerate().map(|(index, (text, at))| {
        let distance = |&column: &usize| {
            extents[column].start.saturating_sub(at.end) + at.start.saturating_sub(extents[column].end)
        };
        let column = (free..=extents.len() - (line.len() - index)).min_by_key(distance).unwrap_or(free);
        free = column + 1;
        (column, *text)
    });
    placed.collect()
}

//! Cells with only spaces between them, as text copied from a PDF or a terminal has.

mod aligned;
mod figures;

use super::{Builder, ReadError, Table, sample};

/// `None` when the text has separators of its own, or shows no columns.
pub(super) fn read(text: &str) -> Option<Result<Table, ReadError>> {
    let text = text.trim_end();
    // Reading holds all the lines at once.
    if let Some(start) = sample::start_of(text)
        && let Err(refusal) = read_whole(start)?.and_then(|start| sample::check_height(&start, lines(text)))
    {
        return Some(Err(refusal));
    }
    read_whole(text)
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

fn read_whole(text: &str) -> Option<Result<Table, ReadError>> {
    let lines = || lines(text);
    // A title or a note may hold a comma, as prose does.
    let punctuated = || lines().filter(|line| line.contains(", ") || line.contains("; ")).count();
    let filled = || lines().filter(|line| !line.trim().is_empty()).count();
    if lines().any(has_separator) || punctuated() * 2 >= filled() {
        return None;
    }
    let lines: Vec<&str> = lines().collect();
    let rows = aligned::split(&lines).map(Ok).or_else(|| figures::split(&lines))?;
    Some(rows.and_then(|rows| {
        let mut builder = Builder::default();
        for (row, cells) in rows.iter().enumerate() {
            cells.iter().try_for_each(|&(column, text)| builder.put([row, column], text))?;
        }
        builder.finish()
    }))
}

/// A line's cells, each with its column.
type Row<'t> = Vec<(usize, &'t str)>;

/// Whether a line has a separator that is neither inside a number nor followed by a space.
fn has_separator(line: &str) -> bool {
    let bytes = line.as_bytes();
    let is_digit = |at: Option<usize>| at.and_then(|at| bytes.get(at)).is_some_and(u8::is_ascii_digit);
    bytes.iter().enumerate().any(|(at, byte)| match byte {
        b'\t' | b'|' => true,
        b',' if is_digit(at.checked_sub(1)) && is_digit(Some(at + 1)) => false,
        b',' | b';' => bytes.get(at + 1) != Some(&b' '),
        _ => false,
    })
}

/// Where a part of a line starts in it.
fn offset(line: &str, part: &str) -> usize {
    part.as_ptr().addr() - line.as_ptr().addr()
}

//! Judges a long text by its start, so that one with too many cells is refused without being read.

use super::limits::{MAX_CELLS, MAX_LINES};
use super::{ReadError, Table};

const SAMPLE_BYTES: usize = 1 << 20;

/// The first lines of a long text, or `None` for one that is short or has no line break there.
pub(super) fn start_of(text: &str) -> Option<&str> {
    let start = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    start.rfind(['\r', '\n']).filter(|_| start.len() < text.len()).map(|end| &text[..end])
}

/// Refuses more rows than the limits allow a table as wide as its start.
pub(super) fn check_height<T>(start: &Table, rows: impl Iterator<Item = T>) -> Result<(), ReadError> {
    let most = MAX_CELLS / start.width().max(1);
    match rows.take(most + 1).count() {
        count if count > most => Err(ReadError::TooManyCells),
        count if count > MAX_LINES => Err(ReadError::TooManyLines),
        _ => Ok(()),
    }
}

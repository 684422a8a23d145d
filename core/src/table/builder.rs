//! Collects cells in any order and lays them out as a [`Table`], within the limits.

use super::limits::{MAX_BYTES, MAX_CELL_BYTES, MAX_CELLS, MAX_LINES, MAX_SPANNED_CELLS, MAX_WORDS};
use super::text::{count_words, push_tidy};
use super::{Position, ReadError, Span, Table};

#[derive(Default)]
pub(crate) struct Builder {
    height: usize,
    width: usize,
    words: usize,
    contents: String,
    cells: Vec<(Position, [u32; 2])>,
    spans: Vec<Span>,
}

impl Builder {
    /// Sets a cell. Only text makes the grid grow, so the blank rows and columns that trail a sheet are left off.
    pub fn put(&mut self, position: Position, text: &str) -> Result<(), ReadError> {
        if text.len() > MAX_CELL_BYTES {
            return Err(ReadError::CellTooLong(position));
        }
        self.words += count_words(text);
        self.store(position, text);
        self.check_size()
    }

    /// Makes the grid large enough to hold a position.
    pub fn reach(&mut self, [row, column]: Position) {
        self.height = self.height.max(row.saturating_add(1));
        self.width = self.width.max(column.saturating_add(1));
    }

    /// Lets a cell cover more positions, as far as the grid's edge.
    pub fn span(&mut self, span: Span) {
        if span.rows > 1 || span.columns > 1 {
            self.spans.push(span);
        }
    }

    pub fn finish(mut self) -> Result<Table, ReadError> {
        self.check_size()?;
        for span in &mut self.spans {
            span.rows = span.rows.min(self.height.saturating_sub(span.origin[0]));
            span.columns = span.columns.min(self.width.saturating_sub(span.origin[1]));
        }
        self.spans.retain(|span| span.rows * span.columns > 1);
        if self.spans.iter().fold(0, |sum, span| usize::saturating_add(sum, span.rows * span.columns))
            > MAX_SPANNED_CELLS
        {
            return Err(ReadError::TooManySpans);
        }
        let mut spans = std::mem::take(&mut self.spans);
        spans.sort_by_key(|span| span.origin);
        let mut table = self.into_grid();
        merge(&mut table, spans);
        Ok(table)
    }

    /// The cells without their spans, and with no check on size.
    pub(super) fn into_grid(self) -> Table {
        let Builder { height, width, contents, cells, .. } = self;
        let mut slots = vec![[0, 0]; height * width];
        for ([row, column], range) in cells {
            slots[row * width + column] = range;
        }
        Table { height, width, contents, slots, ..Table::default() }
    }

    /// Sets a cell with no check on size.
    pub(super) fn store(&mut self, position: Position, text: &str) {
        let start = self.contents.len();
        push_tidy(&mut self.contents, text);
        if self.contents.len() > start {
            self.reach(position);
            self.cells.push((position, [start as u32, self.contents.len() as u32]));
        }
    }

    fn check_size(&self) -> Result<(), ReadError> {
        if self.height.saturating_mul(self.width).max(self.cells.len()) > MAX_CELLS {
            Err(ReadError::TooManyCells)
        } else if self.height.max(self.width) > MAX_LINES {
            Err(ReadError::TooManyLines)
        } else if self.words > MAX_WORDS {
            Err(ReadError::TooManyWords)
        } else if self.contents.len() > MAX_BYTES {
            Err(ReadError::TooManyBytes { limit: MAX_BYTES })
        } else {
            Ok(())
        }
    }
}

/// Applies the spans, except any that would overlap an earlier one or hide another cell's text.
fn merge(table: &mut Table, spans: Vec<Span>) {
    if spans.is_empty() {
        return;
    }
    let width = table.width;
    let mut taken = vec![false; table.slots.len()];
    table.origins = (0..table.slots.len() as u32).collect();
    for span in spans {
        let origin = span.origin[0] * width + span.origin[1];
        let covered = (0..span.rows).flat_map(|row| (0..span.columns).map(move |column| origin + row * width + column));
        let is_free = |index: usize| !taken[index] && ["", table.text_at(origin)].contains(&table.text_at(index));
        if covered.clone().all(is_free) {
            for index in covered {
                taken[index] = true;
                table.origins[index] = origin as u32;
                table.slots[index] = table.slots[origin];
            }
            table.spans.push(span);
        }
    }
}

//! A table as it was given: a grid of text with spans, and the readers that make one.

mod builder;
mod delimited;
mod edits;
mod error;
mod format;
mod html;
pub mod limits;
mod markdown;
mod read;
mod sample;
mod spaced;
mod text;
mod turn;
mod xlsx;

pub(crate) use builder::Builder;
pub use edits::{EditError, Edits};
pub use error::ReadError;
pub use format::Format;
pub use text::{decode, is_invisible};
pub(crate) use text::{line_at, tidy, visible};

/// `[row, column]` in the grid as given, from 0, counting header rows.
pub type Position = [usize; 2];

/// A cell that covers more than one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Span {
    /// The top-left corner.
    pub origin: Position,
    pub rows: usize,
    pub columns: usize,
}

/// A grid of text cells, some of which span several rows or columns.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// What its file calls the table, such as a worksheet's name. It tells tables apart and is not checked against.
    pub name: String,
    pub caption: String,
    /// Legend and footnotes given apart from the grid.
    pub notes: String,
    height: usize,
    width: usize,
    marked_header_rows: usize,
    /// Every cell's text, end to end.
    contents: String,
    /// For each position, row by row, its start and end in `contents`.
    slots: Vec<[u32; 2]>,
    /// For each position, the index of its origin. Empty when nothing spans.
    origins: Vec<u32>,
    spans: Vec<Span>,
    pub(crate) stated: edits::Stated,
    /// Its rows are the columns of the grid as given.
    is_turned: bool,
}

impl Table {
    /// A table without spans. Short rows are padded with blanks.
    pub fn from_rows<R: IntoIterator<Item = C>, C: AsRef<str>>(rows: impl IntoIterator<Item = R>) -> Table {
        let mut builder = Builder::default();
        for (row, cells) in rows.into_iter().enumerate() {
            builder.reach([row, 0]);
            for (column, text) in cells.into_iter().enumerate() {
                builder.reach([row, column]);
                builder.store([row, column], text.as_ref());
            }
        }
        builder.into_grid()
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// The text of the cell that covers a position, trimmed, with runs of white space as one space.
    pub fn text(&self, position: Position) -> &str {
        self.index(position).map_or("", |index| self.text_at(index))
    }

    /// The top-left corner of the cell that covers a position.
    pub fn origin(&self, position: Position) -> Position {
        match self.index(position).and_then(|index| self.origins.get(index)) {
            Some(&origin) => [origin as usize / self.width, origin as usize % self.width],
            None => position,
        }
    }

    /// The top-left corner of every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Position> {
        let positions = (0..self.height).flat_map(|row| (0..self.width).map(move |column| [row, column]));
        positions.filter(|&position| self.origin(position) == position)
    }

    /// How many rows and columns the cell with this top-left corner covers.
    pub fn extent(&self, origin: Position) -> [usize; 2] {
        let span = self.spans.binary_search_by_key(&origin, |span| span.origin).map(|at| self.spans[at]);
        span.map_or([1, 1], |span| [span.rows, span.columns])
    }

    /// The cells that cover more than one position, in reading order. They never overlap.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// How many leading rows the file marks as headers, as HTML and Markdown can. 0 when it marks none.
    pub fn marked_header_rows(&self) -> usize {
        self.marked_header_rows
    }

    /// One line that tells this table from the others in its file.
    pub fn summary(&self) -> String {
        const LABEL_CHARS: usize = 60;
        let first_cells = || {
            let texts = (0..self.slots.len()).map(|index| self.text_at(index)).filter(|text| !text.is_empty());
            let mut texts: Vec<&str> = texts.take(20).collect();
            texts.dedup();
            texts[..texts.len().min(4)].join(", ")
        };
        let about = if self.caption.is_empty() { first_cells() } else { self.caption.clone() };
        let mut label = if self.name.is_empty() { about } else { format!("{}: {about}", self.name) };
        if let Some((cut, _)) = label.char_indices().nth(LABEL_CHARS) {
            label.replace_range(cut.., "…");
        }
        format!("{label} ({} × {})", self.height, self.width)
    }

    /// Some rows as a table of their own, without the blank rows and columns that trail them.
    pub(crate) fn slice(&self, rows: std::ops::Range<usize>) -> Table {
        let mut builder = Builder::default();
        for (row, column) in rows.clone().flat_map(|row| (0..self.width).map(move |column| (row, column))) {
            if self.origin([row, column]) == [row, column] {
                let (origin, [height, width]) = ([row - rows.start, column], self.extent([row, column]));
                builder.store(origin, self.text([row, column]));
                builder.span(Span { origin, rows: height, columns: width });
            }
        }
        builder.finish().expect("part of a table is within the limits")
    }

    fn is_blank(&self) -> bool {
        self.contents.is_empty()
    }

    fn index(&self, [row, column]: Position) -> Option<usize> {
        (row < self.height && column < self.width).then(|| row * self.width + column)
    }

    fn text_at(&self, index: usize) -> &str {
        let [start, end] = self.slots[index];
        &self.contents[start as usize..end as usize]
    }
}

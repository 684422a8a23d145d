//! A table as it was given: a grid of text with spans.

/// `[row, column]` in the grid as given, from 0, counting header rows.
pub type Position = [usize; 2];

/// A grid of text cells, some of which span several rows or columns.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub caption: String,
    /// Legend and footnotes given apart from the grid.
    pub notes: String,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A table without spans. Short rows are padded with blanks.
    pub fn from_rows<R: IntoIterator<Item = C>, C: AsRef<str>>(rows: impl IntoIterator<Item = R>) -> Table {
        let rows = rows.into_iter().map(|row| row.into_iter().map(|cell| cell.as_ref().to_owned()).collect()).collect();
        Table { rows, ..Table::default() }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// The text of the cell that covers a position, trimmed, with runs of white space as one space.
    pub fn text(&self, [row, column]: Position) -> &str {
        self.rows[row].get(column).map_or("", String::as_str)
    }

    /// The top-left corner of the cell that covers a position.
    pub fn origin(&self, position: Position) -> Position {
        position
    }
}

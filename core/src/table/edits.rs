//! What a user changes in a table: the text of cells, and how its rows and columns are understood.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::limits::MAX_BYTES;
use super::text::push_tidy;
use super::{Position, Table};
use crate::sheet::{ColumnRole, RowRole};
use crate::value::Hint;

/// Corrections to a table. Rows and columns count from 0, and whatever is not named here is still worked out.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Edits {
    /// New text for the cell that covers each position.
    pub cells: Vec<(Position, String)>,
    pub rows: BTreeMap<usize, RowRole>,
    pub columns: BTreeMap<usize, ColumnRole>,
    /// The unit and scale of a column's bare figures, such as `kg` or `$ millions`. A blank means that they have none.
    pub units: BTreeMap<usize, String>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    #[error("the table has no {0} at index {1}")]
    Outside(&'static str, usize),
    #[error("a row or column is blank only when it is empty: make a row a note to leave it out")]
    Blank,
    #[error("\"{0}\" is not a known unit or scale (some that are: %, kg, €, thousands, $ millions)")]
    UnknownUnit(String),
    #[error("the table's text is over the limit of {} MiB", MAX_BYTES >> 20)]
    TooLong,
}

/// The roles and units that the user has stated, which win over those that [`crate::sheet::Sheet`] would work out.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Stated {
    pub rows: BTreeMap<usize, RowRole>,
    pub columns: BTreeMap<usize, ColumnRole>,
    pub units: BTreeMap<usize, Hint>,
}

impl Table {
    /// The table with a user's corrections.
    ///
    /// ```
    /// use veritab_core::sheet::{RowRole, Sheet};
    /// use veritab_core::table::{Edits, Table};
    ///
    /// let table = Table::from_rows([["Team", "Staff"], ["Sales", "9"], ["Design", "4"], ["Firm", "15"]]);
    /// let table = table.edited(Edits { rows: [(3, RowRole::Total)].into(), ..Edits::default() })?;
    /// assert_eq!(Sheet::new(&table).outline().rows.total, [3]);
    /// # Ok::<(), veritab_core::table::EditError>(())
    /// ```
    pub fn edited(mut self, Edits { cells, rows, columns, units }: Edits) -> Result<Table, EditError> {
        let positions = || cells.iter().map(|(position, _)| position);
        within("row", self.height, positions().map(|[row, _]| row).chain(rows.keys()))?;
        within("column", self.width, positions().map(|[_, column]| column).chain(columns.keys()).chain(units.keys()))?;
        if rows.values().any(|&role| role == RowRole::Blank) || columns.values().any(|&role| role == ColumnRole::Blank)
        {
            return Err(EditError::Blank);
        }
        for (position, text) in cells {
            self.set_text(self.origin(position), &text)?;
        }
        for (column, unit) in units {
            let hint = if unit.trim().is_empty() { Some(Hint::default()) } else { Hint::of_unit_cell(unit.trim()) };
            self.stated.units.insert(column, hint.ok_or(EditError::UnknownUnit(unit))?);
        }
        self.stated.rows.extend(rows);
        self.stated.columns.extend(columns);
        Ok(self)
    }

    fn set_text(&mut self, origin @ [top, left]: Position, text: &str) -> Result<(), EditError> {
        let start = self.contents.len();
        if start + text.len() > MAX_BYTES {
            return Err(EditError::TooLong);
        }
        push_tidy(&mut self.contents, text);
        let [rows, columns] = self.extent(origin);
        for row in top..top + rows {
            self.slots[row * self.width + left..][..columns].fill([start as u32, self.contents.len() as u32]);
        }
        Ok(())
    }
}

fn within<'a>(line: &'static str, count: usize, indices: impl Iterator<Item = &'a usize>) -> Result<(), EditError> {
    indices.copied().find(|&index| index >= count).map_or(Ok(()), |index| Err(EditError::Outside(line, index)))
}

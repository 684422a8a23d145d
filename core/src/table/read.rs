//! From bytes to tables, whatever the format.

use super::limits::{MAX_BYTES, MAX_CELLS};
use super::text::unfenced;
use super::{Format, ReadError, Table, decode, delimited, format, html, markdown, xlsx};
use crate::dataset::{self, Case};

impl Table {
    /// Reads the one table in some bytes. Text is UTF-8 or has a byte-order mark: [`decode`] any other first.
    ///
    /// ```
    /// use veritab_core::{Format, Table};
    ///
    /// let table = Table::parse(b"City;People\nOslo;709000\n", Format::Csv)?;
    /// assert_eq!(table.text([1, 0]), "Oslo");
    /// # Ok::<(), veritab_core::ReadError>(())
    /// ```
    pub fn parse(bytes: &[u8], format: Format) -> Result<Table, ReadError> {
        match <[Table; 1]>::try_from(Table::parse_all(bytes, format)?) {
            Ok([table]) => Ok(table),
            Err(tables) => Err(ReadError::SeveralTables(tables.iter().map(Table::summary).collect())),
        }
    }

    /// Reads every table or worksheet that holds any text. There is at least one.
    pub fn parse_all(bytes: &[u8], format: Format) -> Result<Vec<Table>, ReadError> {
        if bytes.len() > MAX_BYTES {
            return Err(ReadError::TooManyBytes { limit: MAX_BYTES });
        }
        if bytes.is_empty() {
            return Err(ReadError::Empty);
        }
        format::refuse_foreign(bytes)?;
        let text = || {
            let text = decode(bytes, None)?;
            if text.trim().is_empty() { Err(ReadError::Empty) } else { Ok(text) }
        };
        let mut found = Found::default();
        match format {
            Format::Csv => found.push_grid(delimited::read(unfenced(&text()?))?)?,
            Format::Html => html::read(unfenced(&text()?), &mut found)?,
            Format::Markdown => markdown::read(unfenced(&text()?), &mut found)?,
            Format::Xlsx => xlsx::read(bytes, &mut found)?,
            Format::Xml => found.push_cases(dataset::from_xml(unfenced(&text()?))?.into_iter().map(Ok))?,
            Format::Jsonl => found.push_cases(dataset::from_json(unfenced(&text()?)))?,
        }
        if found.tables.is_empty() {
            return Err(ReadError::NoTable(match format {
                _ if found.any_blank => "every cell is blank",
                Format::Markdown => "a Markdown table needs a header line with a line such as |---|---| under it",
                Format::Xlsx => "the workbook has no worksheet",
                _ => "there is no <table> element",
            }));
        }
        Ok(found.tables)
    }
}

/// The tables of one file, which share the limit on cells.
#[derive(Default)]
pub(super) struct Found {
    tables: Vec<Table>,
    cells: usize,
    any_blank: bool,
}

impl Found {
    pub fn push(&mut self, table: Table) -> Result<(), ReadError> {
        self.cells += table.slots.len();
        if self.cells > MAX_CELLS {
            return Err(ReadError::TooManyCells);
        }
        if table.is_blank() {
            self.any_blank = true;
        } else {
            self.tables.push(table);
        }
        Ok(())
    }

    /// A CSV file or a worksheet has no mark where one table ends and the next begins.
    pub fn push_grid(&mut self, grid: Table) -> Result<(), ReadError> {
        crate::sheet::unstack(grid).into_iter().try_for_each(|table| self.push(table))
    }

    fn push_cases(&mut self, mut cases: impl Iterator<Item = Result<Case, ReadError>>) -> Result<(), ReadError> {
        cases.try_for_each(|case| self.push(case?.table))
    }
}

//! Records with their row numbers. The `csv` crate skips blank lines and forgives open quotes, and neither will do.

use std::io::Read;

use csv::StringRecord;

use super::dialect::Dialect;
use crate::table::{ReadError, line_at};

/// A last line that no text holds. When it ends up inside a cell, that cell's quote was never closed.
const END_MARK: &str = "\n\0";

/// Calls `visit` with each record's row, its byte offset and its fields.
pub(super) fn for_each(
    text: &str,
    dialect: Dialect,
    mut visit: impl FnMut(usize, usize, &StringRecord) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut reader = dialect.reader().from_reader(text.as_bytes().chain(END_MARK.as_bytes()));
    let mut record = StringRecord::new();
    let (mut row, mut consumed) = (0, 0);
    loop {
        let rest = text.get(consumed..).unwrap_or("");
        let start = text.len() - rest.trim_start_matches(['\r', '\n']).len();
        if start == text.len() {
            return Ok(());
        }
        let malformed = |cause: String| ReadError::Malformed { line: line_at(text, start), cause };
        reader.read_record(&mut record).map_err(|error| malformed(error.to_string()))?;
        if record.as_slice().ends_with('\0') {
            return Err(ReadError::CutOff { line: line_at(text, start), what: "a quote".into() });
        }
        let end = text.len().min(reader.position().byte() as usize);
        if swallows_rows(&record, &text[start..end], dialect) {
            return Err(malformed("a quote opens a cell and is not closed where the cell ends".into()));
        }
        // The gap begins with the previous record's own line break, if there was one.
        let gap = &text[consumed.saturating_sub(1)..start];
        row += line_at(gap, gap.len()) - 1;
        visit(row, start, &record)?;
        consumed = end;
    }
}

/// Whether a cell runs over several lines without being properly quoted: a stray quote met a later one.
fn swallows_rows(record: &StringRecord, source: &str, dialect: Dialect) -> bool {
    let mut rest = source;
    let mut is_quoted = |field: &str| {
        let quoted = format!("\"{}\"", field.replace('"', "\"\""));
        rest.split_once(&quoted).map(|(_, after)| rest = after).is_some()
    };
    let has_lines = |field: &&str| field.contains(['\r', '\n']);
    let may_be_escaped = dialect.backslashes && source.contains('\\');
    !may_be_escaped && !record.iter().filter(has_lines).all(&mut is_quoted)
}

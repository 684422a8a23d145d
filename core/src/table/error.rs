//! Why bytes could not be read as a table.

use super::limits::{
    MAX_CELL_BYTES, MAX_CELLS, MAX_LINES, MAX_NESTING, MAX_SPANNED_CELLS, MAX_UNPACKED_BYTES, MAX_WORDS,
};

/// Why bytes could not be read as a table. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    #[error("the input is empty")]
    Empty,
    #[error("this is binary data, not text (byte {offset} is zero)")]
    Binary { offset: usize },
    #[error("this is {0}, which cannot be read: save the table as xlsx or CSV")]
    Unsupported(&'static str),
    #[error("line {line}: the text is not valid {encoding}")]
    Encoding { line: usize, encoding: &'static str },
    #[error("`{0}` is not a known encoding (some that are: utf-8, utf-16le, windows-1252, shift_jis)")]
    UnknownEncoding(String),
    #[error("no table found: {0}")]
    NoTable(&'static str),
    /// Holds each table's [summary](super::Table::summary).
    #[error("there are {} tables, so one must be chosen:{}", .0.len(), numbered(.0))]
    SeveralTables(Vec<String>),
    #[error("line {line}: {what} is never closed, so the input seems to be cut off")]
    CutOff { line: usize, what: String },
    #[error("line {line}: {cause}")]
    Malformed { line: usize, cause: String },
    #[error("the workbook cannot be read: {0}")]
    Workbook(String),
    #[error("the input is over the limit of {} MiB", .limit >> 20)]
    TooManyBytes { limit: usize },
    #[error("the input is over the limit of {} million cells (rows times columns)", MAX_CELLS / 1_000_000)]
    TooManyCells,
    #[error("the table is over the limit of {} million rows or columns", MAX_LINES / 1_000_000)]
    TooManyLines,
    #[error("the table is over the limit of {} million words and figures", MAX_WORDS / 1_000_000)]
    TooManyWords,
    #[error("the cell in row {}, column {} is over the limit of {} MiB", .0[0] + 1, .0[1] + 1, MAX_CELL_BYTES >> 20)]
    CellTooLong(super::Position),
    #[error("merged cells cover more than the limit of {} million positions", MAX_SPANNED_CELLS / 1_000_000)]
    TooManySpans,
    #[error("line {line}: elements are nested deeper than the limit of {MAX_NESTING}")]
    TooDeep { line: usize },
    #[error("the workbook unpacks to more than the limit of {} MiB", MAX_UNPACKED_BYTES >> 20)]
    TooLargeUnpacked,
}

impl ReadError {
    /// The line that the message names, if it names one.
    pub fn line(&self) -> Option<usize> {
        self.clone().line_mut().copied()
    }

    /// The same error for text that has `lines` more lines above it in its file.
    #[must_use]
    pub fn below(mut self, lines: usize) -> ReadError {
        if let Some(line) = self.line_mut() {
            *line += lines;
        }
        self
    }

    fn line_mut(&mut self) -> Option<&mut usize> {
        match self {
            ReadError::Encoding { line, .. }
            | ReadError::CutOff { line, .. }
            | ReadError::Malformed { line, .. }
            | ReadError::TooDeep { line } => Some(line),
            _ => None,
        }
    }
}

fn numbered(summaries: &[String]) -> String {
    const LISTED: usize = 50;
    let lines = summaries.iter().take(LISTED).zip(1..).map(|(summary, number)| format!("\n  {number}. {summary}"));
    let rest = (summaries.len() > LISTED).then(|| format!("\n  and {} more", summaries.len() - LISTED));
    lines.chain(rest).collect()
}

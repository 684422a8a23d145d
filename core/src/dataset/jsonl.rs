//! Table JSONL: `{"id", "caption", "rows", "statements"}`, one object a line.

use serde::Deserialize;

use super::json_cells::{Rows, Scalar};
use super::{Case, Statement, parse_label};
use crate::Position;
use crate::table::{ReadError, line_at, tidy};

/// Reads the cases in one line or in many. It ends at the first that is not valid JSON.
pub fn from_json(text: &str) -> impl Iterator<Item = Result<Case, ReadError>> {
    let mut records = serde_json::Deserializer::from_str(text).into_iter::<Record>();
    std::iter::from_fn(move || {
        let rest = &text[records.byte_offset()..];
        let line = || line_at(text, text.len() - rest.trim_start().len());
        Some(match records.next()? {
            _ if rest.trim_start().starts_with('[') => {
                let cause = "this is a JSON array, but table JSONL has one object with `rows` on each line".into();
                Err(ReadError::Malformed { line: line(), cause })
            }
            Ok(record) => record.into_case(line),
            Err(error) if error.is_eof() => Err(ReadError::CutOff { line: line(), what: "a JSON object".into() }),
            Err(error) if error.to_string().starts_with(&ReadError::TooManyCells.to_string()) => {
                Err(ReadError::TooManyCells)
            }
            Err(error) => {
                let message = error.to_string();
                let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
                let cause = cause.replace("expected usize", "expected a row or column number");
                let cause = format!("not a table in JSON: {cause} (column {})", error.column());
                Err(ReadError::Malformed { line: error.line(), cause })
            }
        })
    })
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `rows`")]
struct Record {
    #[serde(default)]
    id: Scalar,
    #[serde(default)]
    caption: Scalar,
    #[serde(default, alias = "legend")]
    notes: Scalar,
    rows: Rows,
    statements: Option<Vec<StatementRecord>>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `text`")]
struct StatementRecord {
    #[serde(default)]
    id: Scalar,
    text: String,
    label: Option<String>,
    evidence: Option<Vec<Position>>,
    kind: Option<String>,
    logic: Option<String>,
}

impl Record {
    fn into_case(self, line: impl Fn() -> usize) -> Result<Case, ReadError> {
        let mut table = self.rows.0.finish()?;
        (table.name, table.caption, table.notes) = (tidy(&self.id.0), tidy(&self.caption.0), tidy(&self.notes.0));
        let statements = self.statements.into_iter().flatten().enumerate().map(|(index, record)| {
            let id = if record.id.0.is_empty() { index.to_string() } else { record.id.0 };
            let malformed = |cause| ReadError::Malformed { line: line(), cause: format!("statement {id}: {cause}") };
            let label = parse_label(record.label.as_deref().unwrap_or("")).map_err(malformed)?;
            let cells = record.evidence.unwrap_or_default();
            if let Some(cell) = cells.iter().find(|[row, column]| *row >= table.height() || *column >= table.width()) {
                return Err(malformed(format!("the evidence cell {cell:?} is outside the table")));
            }
            let evidence = if cells.is_empty() { Vec::new() } else { vec![cells] };
            Ok(Statement { id, text: record.text, label, evidence, kind: record.kind, logic: record.logic })
        });
        let statements = statements.collect::<Result<_, _>>()?;
        Ok(Case { id: self.id.0, table, statements })
    }
}

//! Data sets: tables with statements about them, labelled or not.

mod json_cells;
mod jsonl;
mod xml;

pub use jsonl::from_json;
pub use xml::from_xml;

use crate::{Position, Table, Verdict};

/// A table and the statements made about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// Empty when the file gives none.
    pub id: String,
    pub table: Table,
    pub statements: Vec<Statement>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    /// Its place among the table's statements, from 0, when the file gives no id.
    pub id: String,
    pub text: String,
    pub label: Option<Verdict>,
    /// The relevant cells, once for each right answer. Empty when the file marks none.
    pub evidence: Vec<Vec<Position>>,
    /// The sort of reasoning that the statement needs.
    pub kind: Option<String>,
    /// What it means, in Logic2Text's notation.
    pub logic: Option<String>,
}

/// Reads a label in any letter case. A blank one means that the statement is unlabelled.
fn parse_label(label: &str) -> Result<Option<Verdict>, String> {
    let label = label.trim();
    match Verdict::ALL.into_iter().find(|verdict| verdict.name().eq_ignore_ascii_case(label)) {
        None if !label.is_empty() => Err(format!("the label `{label}` is not entailed, refuted or unknown")),
        verdict => Ok(verdict),
    }
}

//! What a user states wins over what would be worked out.

use super::Sheet;
use super::tests::{layout, table};
use crate::Table;
use crate::table::{EditError, Format};

const STAFF: &str = "Team|Staff|Cost ($m)\nSales|9|2\nDesign|4|3\nTotal|13|5";

fn edited(table: Table, edits: &str) -> Result<Table, EditError> {
    table.edited(serde_json::from_str(edits).unwrap())
}

fn edited_layout(text: &str, edits: &str) -> String {
    layout(&edited(table("", text), edits).unwrap())
}

#[test]
fn rows_and_columns_take_their_stated_roles() {
    assert_eq!(edited_layout(STAFF, "{}"), "Hdd= Ldd Down");
    assert_eq!(edited_layout(STAFF, r#"{"rows": {"1": "total", "2": "note", "3": "data"}}"#), "H=Nd Ldd Down");
    assert_eq!(edited_layout(STAFF, r#"{"columns": {"0": "data", "1": "label", "2": "total"}}"#), "Hdd= dL= Down");
    assert!(edited_layout(STAFF, r#"{"rows": {"0": "data"}}"#).starts_with("ddd"));
    let all_notes = r#"{"rows": {"0": "note", "1": "note", "2": "note", "3": "note"}}"#;
    assert!(edited_layout(STAFF, all_notes).starts_with("NNNN"));
}

#[test]
fn stated_titles_and_headers_name_the_table_and_its_columns() {
    let outline =
        |edits| Sheet::new(&edited(table("", "Draft|v2\nDose|10\nLow|12\nHigh|15"), edits).unwrap()).outline();
    let titled = outline(r#"{"rows": {"0": "title", "1": "header"}}"#);
    assert_eq!((titled.title.as_str(), titled.columns[1].name.as_str()), ("Draft v2", "10"));
    assert_eq!(titled.rows.data, [2, 3]);
    assert_eq!(outline(r#"{"rows": {"0": "header", "1": "header"}}"#).columns[1].name, "v2 10");
}

#[test]
fn a_stated_unit_replaces_the_headers() {
    let table = edited(table("", STAFF), r#"{"units": {"1": "€ thousands", "2": ""}}"#).unwrap();
    let sheet = Sheet::new(&table);
    assert_eq!([1, 2].map(|column| sheet.value([1, column]).first().unwrap().amount()), [9000.0, 2.0]);
    assert_eq!(
        sheet.outline().columns.iter().map(|column| column.measure()).collect::<Vec<_>>(),
        ["", "€ thousands", ""]
    );
}

#[test]
fn new_text_fills_a_whole_span() {
    let table = Table::parse(b"<table><tr><td>a<td colspan=2>b<tr><td>1<td>2<td>3</table>", Format::Html).unwrap();
    let table = edited(table, r#"{"cells": [[[0, 2], " new  text "], [[1, 0], ""]]}"#).unwrap();
    assert_eq!([[0, 0], [0, 1], [0, 2], [1, 0]].map(|at| table.text(at)), ["a", "new text", "new text", ""]);
}

#[test]
fn edits_that_cannot_apply_are_refused() {
    let error = |edits| edited(table("", STAFF), edits).unwrap_err();
    assert_eq!(error(r#"{"rows": {"4": "data"}}"#), EditError::Outside("row", 4));
    assert_eq!(error(r#"{"cells": [[[0, 3], "x"]]}"#), EditError::Outside("column", 3));
    assert_eq!(error(r#"{"columns": {"0": "blank"}}"#), EditError::Blank);
    assert_eq!(error(r#"{"units": {"1": "smiles"}}"#), EditError::UnknownUnit("smiles".into()));
}

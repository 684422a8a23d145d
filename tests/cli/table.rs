use serde_json::json;

use crate::{REVENUE, piped, veritab};

#[test]
fn it_shows_each_row_and_column_with_its_role() {
    let shown = veritab(&["table", REVENUE]).succeeded().stdout;
    let lines: Vec<String> = shown.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    for line in ["1 header Region 2023 2024", "6 total Total 4,375.1 4,812.6", "2 2024 data numbers ($ millions)"] {
        assert!(lines.contains(&line.to_owned()), "{shown}");
    }
}

#[test]
fn json_has_the_outline_the_cells_and_the_spans() {
    let outline = veritab(&["table", "examples/trial.html", "--json"]).succeeded().json().remove(0);
    assert_eq!(outline["rows"]["header"], json!([0, 1]));
    assert_eq!(outline["cells"][3], json!(["Recovered", "78 (65%)", "47 (40%)", "<0.001"]));
    assert_eq!(outline["spans"][1], json!({"origin": [0, 1], "rows": 1, "columns": 2}));
}

#[test]
fn a_long_table_says_how_many_rows_are_not_shown() {
    let rows: String = (1..=100).map(|number| format!("item {number},{}\n", number % 7)).collect();
    let shown = piped(&["table", "-"], format!("Name,Count\n{rows}")).succeeded().stdout;
    assert!(shown.contains("84 more") && shown.contains("item 100") && !shown.contains("item 50"), "{shown}");
}

#[test]
fn a_workbook_with_several_sheets_needs_a_choice() {
    let budget = "examples/budget.xlsx";
    veritab(&["table", budget]).assert_refused("2. Staff: Team, People, Design, 3 (4 × 2)\nChoose with --table N.");
    veritab(&["table", budget, "--table", "3"]).assert_refused("there is no table 3");
    let first = veritab(&["table", budget, "--table", "1", "--json"]).succeeded().json().remove(0);
    assert_eq!(first["cells"][2], json!(["Design", "$12,000", "$10,800", "90.0%", "2024-02-15"]));
}

#[test]
fn the_encoding_can_be_named() {
    let run = piped(&["table", "-", "--json", "--encoding", "windows-1252"], b"Caf\xe9;Prix\nA;3 \x80\n").succeeded();
    assert_eq!(run.json()[0]["cells"], json!([["Café", "Prix"], ["A", "3 €"]]));
    veritab(&["table", REVENUE, "--encoding", "runes"]).assert_refused("not a known encoding");
}

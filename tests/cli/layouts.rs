//! Tables that lie on their side, and several in one file.

use serde_json::json;

use crate::{of_table, piped};

const LAPTOPS: [[&str; 5]; 5] = [
    ["Laptop", "Maker", "Price", "Weight", "Touchscreen"],
    ["Aero", "Acme", "$999", "1.1 kg", "Yes"],
    ["Bolt", "Birch", "$1,299", "1.4 kg", "No"],
    ["Core", "Acme", "$1,899", "2.0 kg", "No"],
    ["Dash", "Cobalt", "$749", "1.7 kg", "Yes"],
];

fn laptops(is_sideways: bool) -> String {
    let cell = |row: usize, column: usize| if is_sideways { LAPTOPS[column][row] } else { LAPTOPS[row][column] };
    (0..5).map(|row| (0..5).map(|column| cell(row, column)).collect::<Vec<_>>().join("\t") + "\n").collect()
}

#[test]
fn records_that_run_across_give_the_same_findings_with_their_own_cells() {
    for (statement, verdict) in [
        ("Two laptops are made by Acme.", "entailed"),
        ("The cheapest laptop is made by Birch.", "refuted"),
        ("Core weighs more than Bolt.", "entailed"),
        ("The average price of the Acme laptops is $1,449.", "entailed"),
    ] {
        let [upright, sideways] = [false, true].map(|is_sideways| of_table(&laptops(is_sideways), statement));
        assert_eq!(sideways["verdict"], verdict, "{sideways}");
        assert_eq!(sideways["probabilities"], upright["probabilities"]);
        let cells: Vec<[usize; 2]> = serde_json::from_value(upright["evidence"].clone()).unwrap();
        let mut turned: Vec<_> = cells.into_iter().map(|[row, column]| [column, row]).collect();
        turned.sort();
        assert_eq!(sideways["evidence"], json!(turned));
    }
}

#[test]
fn a_sideways_table_keeps_its_own_rows_and_columns() {
    let table = format!("Laptops compared\n{}", laptops(true).replace("Touchscreen\tYes\tNo\tNo\tYes\n", ""));
    let outline = piped(&["table", "-", "--json"], table.clone()).succeeded().json().remove(0);
    assert_eq!([&outline["orientation"], &outline["rows"]["data"]], [&json!("across"), &json!([2, 3, 4])]);
    assert!(of_table(&table, "Bolt weighs 1.4 kg.")["evidence"].as_array().unwrap().contains(&json!([4, 2])));
    assert_eq!(of_table(&table, "The table has 5 columns.")["verdict"], "entailed");
}

#[test]
fn stacked_tables_are_chosen_one_at_a_time() {
    let upper = "Region,2023,2024\nNorth,100,120\nSouth,80,70\n\n";
    let file = format!("{upper}Staff\nRegion,Full time,Part time\nNorth,300,12\nSouth,20,500\n");
    piped(&["verify", "-", "Sales rose."], file.clone()).assert_refused("there are 2 tables");
    let run = piped(&["verify", "-", "The total for 2023 was 180.", "--table", "1", "--json"], file);
    assert_eq!(run.succeeded().field("verdict"), ["entailed"]);
    for another in ["Staff\nRegion,2023,2024\nNorth,300,12", "Costs,2023,2024\nNorth,300,12"] {
        piped(&["table", "-"], format!("{upper}{another}\n")).assert_refused("there are 2 tables");
    }
    for same_table in [
        "East,5,6\nWest,7,8",
        "East,TBC,On request\nWest,7,8",
        "Region,2023,2024\nEast,5,6",
        "Abroad\nAsia,5,6\nAfrica,7,8",
        "Total,180,190",
        "Notes,\nNorth,With islands\nSouth,Estimated",
    ] {
        piped(&["table", "-"], format!("{upper}{same_table}\n")).succeeded();
    }
}

#[test]
fn a_corner_that_names_the_rows_counts_them() {
    let table = "Test,Result,Low,High\nGlucose,110 mg/dL,70 mg/dL,99 mg/dL\nSodium,140 mmol/L,135 mmol/L,145 mmol/L
HbA1c,5.9%,4.0%,5.6%\nIron,13 g/dL,12 g/dL,16 g/dL\n";
    assert_eq!(of_table(table, "There are 4 tests.")["verdict"], "entailed");
    assert_eq!(of_table(table, "There are 3 tests.")["verdict"], "refuted");
}

#[test]
fn a_label_that_is_written_once_covers_its_whole_group() {
    let table = "Seller,Month,Sales\nAnn,Jan,100\n,Feb,200\n,Mar,300\nBob,Jan,350\n,Feb,50\n,Mar,60\n";
    assert_eq!(of_table(table, "Ann had total sales of 600.")["verdict"], "entailed");
    assert_eq!(of_table(table, "Ann had total sales of 500.")["verdict"], "refuted");
}

use veritab_core::ReadError;

use crate::{grid, message, parse};

#[test]
fn the_separator_is_the_one_that_makes_columns() {
    assert_eq!(grid("a;b\n1,5;2,5\n3,5;4,5"), [["a", "b"], ["1,5", "2,5"], ["3,5", "4,5"]]);
    assert_eq!(grid("Sales, 2024\na;b\nx;1,5\ny;2,5\nSource: us, them")[2], ["x", "1,5"]);
    assert_eq!(grid("name,tags\nx,p;q\ny,r;s")[1], ["x", "p;q"]);
    assert_eq!(grid("City, country\tPeople\nOslo, Norway\t709,000")[1], ["Oslo, Norway", "709,000"]);
    assert_eq!(grid("sep=:\r\na:b\r\n1:2"), [["a", "b"], ["1", "2"]]);
    assert_eq!(grid("Fruit\napple\npear"), [["Fruit"], ["apple"], ["pear"]]);
}

#[test]
fn titles_blank_lines_and_ragged_rows_keep_their_places() {
    let expected = [["", "", ""], ["Title", "", ""], ["", "", ""], ["a", "b", "c"], ["1", "", ""], ["2", "3", "4"]];
    for ending in ["\n", "\r\n", "\r"] {
        assert_eq!(grid("\nTitle\n\na,b,c\n1\n2,3,4,,\n\n,,\n".replace('\n', ending)), expected);
    }
}

#[test]
fn quotes_are_read_as_people_write_them() {
    assert_eq!(grid("a, b\nNorth, \"1,200\"")[1], ["North", "1,200"]);
    assert_eq!(grid("a,b\n\"two\nlines, \"\"quoted\"\"\",5\" disk")[1], ["two lines, \"quoted\"", "5\" disk"]);
    assert_eq!(grid("a,b\n\"say \\\"yes, please\\\"\",1")[1], ["say \"yes, please\"", "1"]);
    assert_eq!(grid("a,b\n\"C:\\dir\\\",1")[1], ["C:\\dir\\", "1"]);
    assert_eq!(grid("a\tb\n\"Al\" Smith\t1\n\"\t2")[1..], [["\"Al\" Smith", "1"], ["\"", "2"]]);
    assert_eq!(grid("a\tb\n\"two\nlines\"\t1")[1], ["two lines", "1"]);
}

#[test]
fn a_code_fence_is_not_a_row() {
    assert_eq!(grid("```csv\na,b\n1,2\n```\n"), [["", ""], ["a", "b"], ["1", "2"]]);
}

#[test]
fn a_quote_that_would_swallow_rows_is_an_error() {
    assert_eq!(parse("a,b\n1,2\n3,\"four"), Err(ReadError::CutOff { line: 3, what: "a quote".into() }));
    assert_eq!(parse("sep=;\na;b\n\"1;2\n3;4\n").unwrap_err().line(), Some(3));
    assert!(message("a,b\n\"one,1\n\"two\",2\n").starts_with("line 2: a quote opens a cell"));
}

#[test]
fn a_number_split_at_its_thousands_is_an_error() {
    assert_eq!(
        message("Region,Sales\nWest,623.8\nNorth,1,904.2"),
        "line 3: the row has 3 cells, not 2: if 1,904.2 is one number, put it in quotes"
    );
    assert_eq!(grid("Region,Rank,Sales\nNorth,1,904.2")[1], ["North", "1", "904.2"]);
}

#[test]
fn prose_is_not_a_table() {
    for prose in [
        "hello",
        "Dear all, please find the figures attached",
        "Revenue rose in 2024.\nCosts fell.\nStaff were happy.",
        "Report\n\nSales reached 1,200 units, a record.\nCosts, however, rose as well.\nWe expect more of the same.",
    ] {
        assert!(matches!(parse(prose), Err(ReadError::NoTable(_))), "{prose}");
    }
    assert_eq!(grid("Name, Remark\nAda, She was very pleased.\nBo, He left the room early.").len(), 3);
}

#[test]
fn a_sparse_giant_is_refused() {
    assert_eq!(parse(format!("{}x\n{}", "a,".repeat(3000), "1\n".repeat(3000))), Err(ReadError::TooManyCells));
}

#[test]
fn a_typed_title_keeps_its_commas() {
    let rows = grid("Sales by region, 2024\nRegion,Q1,Q2\nNorth,4,5\n");
    assert_eq!(rows[0], ["Sales by region, 2024", "", ""]);
    assert_eq!(grid("Region, Q1\nNorth,4\nSouth,5\n")[0], ["Region", "Q1"]);
}

#[test]
fn only_rows_count_towards_the_limit_on_cells() {
    let header = "name,".repeat(999) + "notes\n";
    let long_cell = format!("{header}{}\"{}\"", ("a".repeat(300) + ",1\n").repeat(4000), "line\n".repeat(6000));
    assert_eq!(parse(long_cell).unwrap().height(), 4002);
    let blank_rows = format!("{header}a,1\n{}", (",".repeat(999) + "\r\n").repeat(6000));
    assert_eq!(parse(blank_rows).unwrap().height(), 2);
}

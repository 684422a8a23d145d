//! Figures and dates that can be read in two ways.

use crate::{REVENUE, piped, veritab};

const EVENTS: &str = "Event,Date,Guests\nGala,03/04/2024,50\nFair,05/02/2024,70\nBall,01/06/2024,20";

#[test]
fn a_reading_that_the_table_cannot_settle_is_told_once() {
    for (table, statement, example) in [
        ("City;Shops\nOslo;1,234\nBergen;2,345", "Bergen has the most shops.", "1,234"),
        ("City;Shops\nOslo;1.234\nBergen;2.345", "Bergen has the most shops.", "1.234"),
        ("City;Shops;Rent;Tax\nOslo;1.200;9,50;2.5%\nBergen;35;8,25;4.0%", "Oslo has the most shops.", "1.200"),
        ("Name;Harbour Arena\nOpened;1998\nParking spaces;3.200", "The arena has 3,200 parking spaces.", "3.200"),
        (EVENTS, "There were 50 guests on 3 April 2024.", "Date"),
    ] {
        let run = piped(&["verify", "-", statement, statement, "--json"], table).succeeded();
        assert!(run.json()[0]["warnings"][0].as_str().unwrap().contains(example), "{}", run.stdout);
        assert_eq!(run.stderr.matches(example).count(), 1, "{}", run.stderr);
    }
    let run = veritab(&["verify", REVENUE, "North sold the most.", "--json"]).succeeded();
    assert_eq!((run.json()[0].get("warnings"), &*run.stderr), (None, ""));
}

#[test]
fn dates_that_read_both_ways_are_not_put_in_order() {
    let args = ["verify", "-", "--json", "The gala was before the fair.", "The ball was the earliest event."];
    assert_eq!(piped(&args, EVENTS).succeeded().field("verdict"), ["unknown", "unknown"]);
    let day_first = EVENTS.replace("01/06", "21/01");
    assert_eq!(piped(&args, day_first).succeeded().field("verdict"), ["refuted", "entailed"]);
}

#[test]
fn a_statements_date_is_read_only_as_the_table_shows() {
    let args = ["verify", "-", "--json", "The gala was on 03/04/2024."];
    let unsettled = piped(&args, "Event,Date\nGala,2024-04-03\nFair,2024-02-25").succeeded();
    assert_eq!([unsettled.field("verdict"), unsettled.field("gap")], [["unknown"], ["not-read"]]);
    assert_eq!(piped(&args, "Event,Date\nGala,03/04/2024\nFair,25/02/2024").field("verdict"), ["entailed"]);
}

#[test]
fn beside_decimal_commas_a_statements_comma_marks_thousands_unless_a_cell_has_the_figure() {
    let args = ["verify", "-", "--json", "Oslo has about 17,000 customers.", "Oslo has a rating of 1,234."];
    let run = piped(&args, "City;Customers;Rating\nOslo;17.045;1,234\nBergen;9.120;2,5").succeeded();
    assert_eq!(run.field("verdict"), ["entailed", "entailed"]);
    assert!(run.stderr.contains("17,000") && !run.stderr.contains("1,234"), "{}", run.stderr);
}

//! What the built-in model makes of each kind of claim.

use serde_json::{Value, json};

use crate::{REVENUE, of_table, piped, veritab};

const CLINIC: &str = "Blood tests by ward. Hb, haemoglobin. * p < 0.05; ** p < 0.01
Ward,Patients,Hb (g/L),Effect,Readmitted (%) 2023,Readmitted (%) 2024
Ash,120,131 ± 9,0.42**,20.0,25.0
Birch,60,118 ± 12,0.08,16.0,12.0
Cedar,85,140 ± 7,0.31*,10.0,11.0
Elm,35,126 ± 10,0.02,0.0,0.0
";

fn of_revenue(statement: &str) -> Value {
    veritab(&["verify", REVENUE, statement, "--json"]).succeeded().json().remove(0)
}

#[track_caller]
fn assert_says(finding: &Value, verdict: &str, working: &str) {
    let is_right = finding["verdict"] == verdict && finding["explanation"].as_str().unwrap().contains(working);
    assert!(is_right, "expected {verdict} with `{working}`: {finding}");
}

#[test]
fn a_claim_about_the_whole_does_not_pass_on_one_row() {
    // North rose by 11.8%.
    let finding = of_revenue("Revenue rose 12% in 2024.");
    assert_says(&finding, "refuted", "4,375.1 (2023) to 4,812.6 (2024): +10.0%, not 12%");
    assert_eq!(
        finding["correction"],
        json!({"written": "12", "right": "10", "statement": "Revenue rose 10% in 2024."})
    );
    assert_says(&of_revenue("Revenue rose 10% in 2024."), "entailed", "+10.0%");
    for cell in [[1, 1], [1, 2], [6, 0], [6, 1], [6, 2]] {
        assert!(finding["evidence"].as_array().unwrap().contains(&json!(cell)), "{finding}");
    }
}

#[test]
fn everyday_claims_are_worked_out() {
    for (statement, verdict, working) in [
        ("North sold the most.", "entailed", "North"),
        ("East had the lowest revenue in 2024.", "refuted", "623.8"),
        ("West had the highest revenue in 2023.", "refuted", "1,702.5"),
        ("South grew faster than East.", "refuted", "5.4% (South) against 22.0% (East)"),
        ("Total revenue was about $4.8 billion in 2024.", "entailed", "4,812.6 million"),
        ("North made up more than half of revenue in 2024.", "refuted", "39.6%"),
        ("Every region grew in 2024.", "refuted", "West"),
        ("Three regions made more than $1 billion in 2024.", "entailed", "3 of 4"),
        ("North earned three times as much as West in 2024.", "entailed", "3.05 times"),
    ] {
        assert_says(&of_revenue(statement), verdict, working);
    }
}

#[test]
fn scientific_notation_and_legends_are_read() {
    for (statement, verdict, working) in [
        ("Cedar had the highest haemoglobin.", "entailed", "140 ± 7"),
        ("The effect in Ash was significant.", "entailed", "0.42**"),
        ("The effect in Birch was significant.", "refuted", "0.08"),
        ("The effect in Cedar was significant at the 1% level.", "refuted", "0.31*"),
    ] {
        assert_says(&of_table(CLINIC, statement), verdict, working);
    }
}

#[test]
fn a_refutation_names_the_likely_slip() {
    assert_says(&of_revenue("North made $1,702.5 million in 2024."), "refuted", "is North for 2023");
    assert_says(&of_revenue("East made $1,302.9 million in 2024."), "refuted", "swapped");
    let off_scale = of_revenue("West made $623.8 billion in 2024.");
    assert_says(&off_scale, "refuted", "1,000 times too large");
    assert_eq!(off_scale["correction"]["statement"], "West made $623.8 million in 2024.");
    let in_points = of_table(CLINIC, "The share readmitted in Ash rose by 25 percentage points from 2023 to 2024.");
    assert_says(&in_points, "refuted", "the change in percent");
}

#[test]
fn each_clause_has_its_own_verdict() {
    let finding = of_revenue("South made $1,251.7 million in 2024, while West made $700 million.");
    let verdicts: Vec<_> = finding["clauses"].as_array().unwrap().iter().map(|clause| &clause["verdict"]).collect();
    assert_eq!((verdicts, &finding["verdict"]), (vec![&json!("entailed"), &json!("refuted")], &json!("refuted")));
}

#[test]
fn an_unknown_says_what_is_missing() {
    for (statement, missing) in [("Staff are happy.", "Staff"), ("North made $1,500 million in 2019.", "2019")] {
        let finding = of_revenue(statement);
        assert_says(&finding, "unknown", missing);
        assert_eq!(finding["gap"], "not-in-table");
    }
    assert_eq!(of_revenue(&"very ".repeat(200))["gap"], "not-read");
}

#[test]
fn what_was_not_checked_never_passes_with_confidence() {
    for statement in
        ["North made $1,904.2 million in 2024 (03/04/2025).", "North made $1,904.2 million in 2024 from 77 shops."]
    {
        let finding = of_revenue(statement);
        assert!(finding["probabilities"]["entailed"].as_f64().unwrap() < 0.71, "{finding}");
        assert_eq!(veritab(&["verify", REVENUE, statement, "--strict"]).status, 1, "{finding}");
    }
}

#[test]
fn a_change_in_sums_is_not_put_down_to_one_row() {
    let finding =
        of_table("Visitors by town\nTown,2023,2024\nAlder,100,130\nBrook,300,310\n", "Visitors rose 10% in 2024.");
    assert_says(&finding, "entailed", "440 (sum of 2024) against 400 (sum of 2023)");
    assert!(!finding["explanation"].as_str().unwrap().contains("Alder"), "{finding}");
}

#[test]
fn a_figure_is_held_to_its_own_measure() {
    let films = "Film,Runtime (min),Awards,Prizes\nNightjar,108,7,2\nSaltmarsh,142,11,6\nOrbit,95,4,9\n";
    assert_says(&of_table(films, "Nightjar runs for over three hours."), "refuted", "108");
    let swapped = of_table(films, "Saltmarsh had 6 awards and 11 prizes.");
    assert_eq!(swapped["verdict"], "refuted", "{swapped}");
}

#[test]
fn the_digits_of_a_code_are_no_figure() {
    let orders = "Order,Region,Units\nA1,North,40\nA2,South,12\nA3,South,90\nA4,East,7\nA5,North,33\n";
    assert_says(&of_table(orders, "There are 3 orders from the South."), "refuted", "(A2, A3)");
}

#[test]
fn every_row_of_a_large_table_is_read() {
    let rows = (0..30_000).map(|row| format!("T{row},{},{}\n", if row == 29_999 { 900 } else { row % 500 }, row % 7));
    let table = format!("Ticket,Price,Seats\n{}", rows.collect::<String>());
    assert_says(&of_table(&table, "The highest price is 499."), "refuted", "900");
    assert_says(&of_table(&table, "The highest price is 900."), "entailed", "30000 values");
}

#[test]
fn a_range_of_years_takes_in_those_between() {
    let coverage = "District,2020,2021,2022\nAlder,96%,93%,97%\nBrook,91%,92%,90%\n";
    assert_says(&of_table(coverage, "Alder was never below 95% between 2020 and 2022."), "refuted", "93%");
}

#[test]
fn growth_is_not_judged_by_size() {
    for statement in
        ["South grew faster than East.", "South grew faster than East in 2024.", "North grew more than East in 2024."]
    {
        let finding = of_revenue(statement);
        assert!(!finding["explanation"].as_str().unwrap().contains("against 1,032.9 (East)"), "{finding}");
    }
    assert_says(&of_revenue("South grew faster than East in 2024."), "refuted", "5.4% (South) against 22.0% (East)");
}

#[test]
fn words_with_no_tie_to_the_table_are_unknown() {
    for statement in ["...", "北方卖得最多"] {
        assert_eq!(of_revenue(statement)["verdict"], "unknown");
    }
}

const ORDERS: &str = "Order,Region,Revenue
1,North,500\n2,South,300\n3,SOUTH,350\n4,East,120\n5,North,40\n6,South.,200\n7,East,90
";

#[test]
fn a_name_on_many_rows_is_ranked_by_its_total_or_says_that_it_was_not() {
    assert_says(&of_table(ORDERS, "South had the highest total revenue."), "entailed", "850");
    assert_says(&of_table(ORDERS, "North had the highest total revenue."), "refuted", "540");
    assert_says(&of_table(ORDERS, "North had higher total revenue than South."), "refuted", "850");
    // True of North's best order alone.
    let run = piped(&["verify", "-", "North has the highest revenue.", "--strict"], ORDERS);
    assert!(run.status == 1 && run.stdout.contains("850"), "{}", run.stdout);
}

#[test]
fn strict_fails_a_statement_that_is_only_half_checked() {
    let table = "Festival,Capacity,Ticket\nLights,80000,90\nDunes,30000,250\nHarbour,12000,120\n";
    let run = piped(&["verify", "-", "Lights is the biggest and the most expensive festival.", "--strict"], table);
    assert_eq!(run.status, 1, "{}", run.stdout);
}

#[test]
fn subtotals_with_no_label_are_not_added_in() {
    let table = "Item,2023,2024\nRent,100,120\nPower,55,71\n,155,191\nWages,300,320\nTravel,23,31\n,323,351\n";
    assert_says(&of_table(table, "The total for 2024 was 542."), "entailed", "120 + 71 + 320 + 31");
}

#[test]
fn a_right_figure_does_not_carry_a_false_superlative() {
    assert_says(&of_revenue("West sold the most in 2024, at 623.8 million."), "refuted", "North");
    assert_says(&of_revenue("North sold the most, at $1.9bn."), "entailed", "North is the highest");
}

#[test]
fn a_decimal_comma_tells_values_apart() {
    let table = "Plot;Yield\nA;1,5\nB;15\nC;2,25\nD;7\n";
    assert_says(&of_table(table, "Yield has 4 different values."), "entailed", "4 distinct");
}

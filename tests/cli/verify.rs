use crate::{REVENUE, piped, veritab};

const STATEMENTS: [&str; 3] = ["Revenue rose 12% in 2024.", "North sold the most.", "Staff are happy."];

#[test]
fn text_and_json_give_the_same_findings_in_input_order() {
    let args = [&["verify", REVENUE][..], &STATEMENTS].concat();
    let run = veritab(&[&args[..], &["--json"]].concat()).succeeded();
    assert_eq!(run.field("statement"), STATEMENTS);
    let mut expected = String::new();
    for finding in run.json() {
        let text = |name: &str| finding[name].as_str().unwrap();
        let sum: f64 = finding["probabilities"].as_object().unwrap().values().map(|p| p.as_f64().unwrap()).sum();
        assert!((sum - 1.0).abs() < 0.01, "{finding}");
        let verdicts = ["✓ entailed", "✗ refuted ", "? unknown "];
        let verdict = verdicts.iter().find(|shown| shown.contains(text("verdict"))).unwrap();
        expected += &format!("{verdict}  {}\n            {}\n", text("statement"), text("explanation"));
    }
    assert_eq!(veritab(&args).succeeded().stdout, expected);
}

#[test]
fn every_format_of_a_table_gives_the_same_finding() {
    let check = |table: &str| piped(&["verify", "-", "Oslo has 709 shops.", "--json"], table).succeeded().stdout;
    let expected = check("City,Shops\nOslo,709\nBergen,291\n");
    for table in [
        "sep=;\r\nCity;Shops\r\nOslo;709\r\nBergen;291\r\n;\r\n",
        "City\tShops\nOslo\t709\nBergen\t291",
        "| City | Shops |\n|---|--:|\n| Oslo | 709 |\n| Bergen | 291 |",
        "<table><tr><th>City<th>Shops<tr><td>Oslo<td>709<tr><td>Bergen<td>291</table>",
        r#"{"rows": [["City", "Shops"], ["Oslo", 709], ["Bergen", 291]]}"#,
    ] {
        assert_eq!(check(table), expected, "{table}");
    }
}

#[test]
fn a_document_is_checked_sentence_by_sentence() {
    let text = "# Results\n\nWest sold 623.8 in 2024, i.e. less than in\n2023. Acme Inc. sold no. 1.\n";
    let run = piped(&["verify", REVENUE, "--text", "-", "--json"], text).succeeded();
    let expected = ["Results", "West sold 623.8 in 2024, i.e. less than in 2023.", "Acme Inc. sold no. 1."];
    assert_eq!(run.field("statement"), expected);
}

#[test]
fn strict_passes_only_what_a_program_shows() {
    for statement in STATEMENTS {
        let run = veritab(&["verify", REVENUE, statement, "--strict", "--json"]);
        let finding = &run.json()[0];
        let is_shown = finding["verdict"] == "entailed" && finding["program"].is_string();
        assert_eq!(run.status, i32::from(!is_shown), "{finding}");
    }
}

#[test]
fn invisible_characters_do_not_split_a_statement() {
    let statements =
        ["Kristian\u{ad}sand has 709 shops.", "Bergen has 2\u{200b}91 shops.", "\x1b[1mBergen\x1b[0m has 291 shops."];
    let args = [&["verify", "-", "--json"][..], &statements].concat();
    let run = piped(&args, "City,Shops\nKristiansand,709\nBergen,291").succeeded();
    assert_eq!(run.field("verdict"), ["entailed"; 3]);
    assert_eq!(run.field("statement"), statements);
    veritab(&["verify", REVENUE, "\u{200b}"]).assert_refused("statement 1 is blank");
}

use serde_json::{Value, json};

use crate::{LABELLED, piped, veritab};

#[test]
fn scores_agree_with_what_predict_says() {
    let labels = ["entailed", "refuted", "unknown", "entailed", "refuted"];
    let verdicts = veritab(&["predict", LABELLED]).succeeded().field("verdict");
    let right = verdicts.iter().zip(labels).filter(|(verdict, label)| verdict == label).count();
    let scores: Value = veritab(&["eval", LABELLED, "--json"]).succeeded().json().remove(0);
    assert_eq!([&scores["tables"], &scores["statements"], &scores["statements_with_evidence"]], [2, 5, 4]);
    assert_eq!(scores["accuracy"], json!(20.0 * right as f64));
    assert_eq!(scores["by_kind"]["lookup"]["statements"], 2);

    let shown = veritab(&["eval", LABELLED]).succeeded().stdout;
    let three_way = format!("{:.2}", scores["three_way"].as_f64().unwrap());
    assert!(shown.lines().any(|line| line.starts_with("3-way") && line.contains(&three_way)), "{shown}");
}

#[test]
fn unlabelled_data_cannot_be_scored() {
    let line = r#"{"rows": [["City", "Shops"], ["Oslo", 7]], "statements": [{"text": "Oslo has 7 shops."}]}"#;
    piped(&["eval", "-"], line).assert_refused("no statement has a label");
}

#[test]
fn scores_of_partly_read_data_exit_2() {
    let run = piped(&["eval", LABELLED, "-", "--json"], "{oops\n");
    run.assert_refused("standard input: line 1");
    assert_eq!(run.json()[0]["statements"], 5);
}

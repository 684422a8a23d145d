use std::io::{BufRead, BufReader, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;
use tempfile::TempDir;
use veritab_core::table::limits::MAX_BYTES;

use crate::{REVENUE, finish, piped, start, veritab, write};

fn record(id: &str, statements: usize) -> String {
    let statements: Vec<_> = (0..statements).map(|n| json!({"text": format!("Oslo has {n} shops.")})).collect();
    format!(
        "{}\n",
        json!({"id": id, "rows": [["City", "Shops"], ["Oslo", 7], ["Bergen", 3]], "statements": statements})
    )
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn findings_keep_the_input_order_across_threads() {
    let sizes = || (0..150).map(|table| (table.to_string(), if table == 3 { 140 } else { table % 3 }));
    let run = piped(&["predict", "-"], sizes().map(|(id, size)| record(&id, size)).collect::<String>()).succeeded();
    let expected: Vec<_> = sizes().flat_map(|(id, size)| (0..size).map(move |n| (id.clone(), n))).collect();
    assert_eq!(run.json().len(), expected.len());
    for (line, (table, n)) in run.json().iter().zip(expected) {
        assert_eq!([&line["table_id"], &line["id"]], [&table, &n.to_string()]);
        assert_eq!(line["statement"], format!("Oslo has {n} shops."));
    }
}

#[test]
fn a_folder_is_read_in_name_order_whatever_its_formats() {
    let folder = TempDir::new().unwrap();
    let xml = r#"<document><table id="Table 1"><cell row-start="0" row-end="0" col-start="0" col-end="0" text="7"/>
        <statement id="0" text="It is 7." type=""/></table></document>"#;
    write(&folder, "c.jsonl.gz", gzip(&record("third", 1)));
    write(&folder, "b.xml", xml);
    write(&folder, "a.jsonl", format!("\u{feff}{}\n", record("first", 1)));
    write(&folder, "d.xml", "<document></document>");
    write(&folder, "README.md", "Not data.");
    let run = veritab(&["predict", folder.path().to_str().unwrap()]).succeeded();
    assert_eq!(run.field("table_id"), ["first", "b/Table 1", "third"]);
}

#[test]
fn bad_records_are_reported_and_the_rest_are_done() {
    let folder = TempDir::new().unwrap();
    let blank = r#"{"rows": [["a"]], "statements": [{"text": ""}]}"#;
    let mixed = write(&folder, "mixed.jsonl", format!("{}{{\"rows\": [\n{blank}\n{}", record("a", 1), record("b", 1)));
    let cut = write(&folder, "cut.jsonl.gz", &gzip(&record("lost", 50))[..60]);
    let run = piped(&["predict", &mixed, &cut, "missing.xml", REVENUE, "-"], record("c", 1));
    assert_eq!(run.field("table_id"), ["a", "b", "c"]);
    for place in ["mixed.jsonl: line 2: ", "mixed.jsonl: line 3: ", "cut.jsonl.gz: ", "missing.xml: ", "revenue.csv: "]
    {
        run.assert_refused(place);
    }
}

#[test]
fn a_bad_first_line_costs_only_itself() {
    for first in ["[1, 2]", "{", "ext\": \"the end of a line that was split.\"}]}"] {
        let run = piped(&["predict", "-"], format!("{first}\n{}", record("a", 1)));
        run.assert_refused("standard input: line 1: ");
        assert_eq!(run.field("table_id"), ["a"]);
    }
}

#[test]
fn a_line_over_the_limit_costs_only_itself() {
    let mut child = start(&["predict", "-"]);
    let mut stdin = child.stdin.take().unwrap();
    let padding = " ".repeat(1 << 20);
    write!(stdin, "{{\"id\": 1,").unwrap();
    (0..=MAX_BYTES / padding.len()).for_each(|_| stdin.write_all(padding.as_bytes()).unwrap());
    write!(stdin, "\"rows\": []}}\n{}", record("", 1)).unwrap();
    drop(stdin);
    let run = finish(child);
    run.assert_refused("line 1: the input is over the limit");
    assert_eq!(run.field("table_id"), ["-:2"]);
}

#[test]
fn it_answers_as_lines_arrive_and_stops_quietly_when_its_reader_leaves() {
    let mut child = start(&["predict", "-"]);
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(record("first", 1).as_bytes()).unwrap();
    let answer = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(answer.contains("\"first\""), "{answer}");
    stdin.write_all(record("unread", 1).as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert!(!String::from_utf8_lossy(&output.stderr).contains("error"));
}

use tempfile::TempDir;

use crate::{REVENUE, example, piped, veritab, write};

#[test]
fn a_bad_table_exits_2_with_its_file_place_and_cause() {
    let folder = TempDir::new().unwrap();
    let workbook = example("examples/budget.xlsx");
    let cases: [(&str, &[u8], &str); 10] = [
        ("empty.csv", b"", "the input is empty"),
        ("binary.csv", b"\x7fELF\x02\x00\x01", "this is binary data"),
        ("latin.csv", b"a,b\n\xe9,1", "line 2: the text is not valid UTF-8: name its encoding"),
        ("cut.csv", b"a,b\n1,\"2", "line 2: a quote is never closed"),
        ("cut.html", b"<table><tr><td>1", "line 1: <table> is never closed"),
        ("cut.xml", b"<document>\n<table id=\"1\">", "line 2: <table> is never closed"),
        ("cut.jsonl", b"{\"rows\": [[1", "line 1: a JSON object is never closed"),
        ("cut.xlsx", &workbook[..2000], "the workbook cannot be read: it is cut off"),
        ("letter.txt", b"Dear all, sales rose a lot.\nCosts did not rise.", "no table found"),
        ("notes.md", b"# Notes\n\nNothing here.", "no table found"),
    ];
    for (name, content, cause) in cases {
        let run = veritab(&["verify", &write(&folder, name, content), "Sales rose."]);
        run.assert_refused(&format!("{name}: {cause}"));
        assert_eq!(run.stdout, "");
    }
    veritab(&["verify", "missing.csv", "Sales rose."]).assert_refused("missing.csv: ");
    piped(&["verify", "-", "Sales rose."], "").assert_refused("standard input: the input is empty");
}

#[test]
fn bad_statements_are_refused() {
    veritab(&["verify", REVENUE]).assert_refused("STATEMENT");
    let many = [&["verify", REVENUE][..], &["North sold the most."; 130], &[" "]].concat();
    veritab(&many).assert_refused("statement 131 is blank");
    veritab(&["verify", REVENUE, &"long ".repeat(500)]).assert_refused("statement 1 is longer than 2000");
    piped(&["verify", REVENUE, "--text", "-"], format!("Fine.\n\n{}", "long ".repeat(500))).assert_refused("line 3");
    piped(&["verify", REVENUE, "--text", "-"], "\n").assert_refused("there is no sentence");
    veritab(&["verify", "-", "--text", "-"]).assert_refused("cannot both come from standard input");
}

#[test]
fn a_missing_or_damaged_model_is_refused() {
    let with_model = |model: &str| veritab(&["verify", REVENUE, "Sales rose.", "--model", model]);
    with_model("huge").assert_refused("huge: no such model");
    let folder = TempDir::new().unwrap();
    let path = folder.path().to_str().unwrap();
    with_model(path).assert_refused("manifest.json");
    write(&folder, "manifest.json", "{");
    write(&folder, "weights.safetensors", "");
    with_model(path).assert_refused(path);
}

#[test]
#[cfg(not(any(feature = "vulkan", feature = "cuda")))]
fn a_device_that_was_not_built_in_names_its_feature() {
    for device in ["vulkan", "cuda"] {
        veritab(&["verify", REVENUE, "Sales rose.", "--device", device])
            .assert_refused(&format!("--features {device}"));
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let table = "Region\u{1b}]0;title\u{7},Sales\nNorth\u{9b}2J,12\nSouth\u{202e},7\n";
    let statement = "North\u{1b}[2J\u{9b} sold\r 12\u{7f}.";
    let commands: [&[&str]; 5] = [
        &["table", "-"],
        &["table", "-", "--json"],
        &["verify", "-", statement],
        &["verify", "-", statement, "--json"],
        &["verify", "North\u{1b}[2J.csv", statement],
    ];
    for args in commands {
        let run = piped(args, table);
        let shown = run.stdout + &run.stderr;
        assert!(shown.contains("North"), "{shown}");
        assert!(!shown.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202e}'), "{shown:?}");
    }
}

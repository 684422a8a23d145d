//! Input past each limit, with 2 GB of address space to refuse it in.

use std::fs::File;

use tempfile::TempDir;

use crate::{finish, limited, write};

fn assert_refused(path: &str, limit: &str) {
    finish(limited("-v 2097152", &["verify", path, "Sales rose."]).spawn().unwrap()).assert_refused(limit);
}

#[test]
fn too_many_cells_are_refused_before_they_fill_memory() {
    let folder = TempDir::new().unwrap();
    for (name, head, row, rows) in [
        ("aligned.txt", "name  a  b\n", "x  1  2\n", 12_000_000),
        ("figures.txt", "name a b\n", "x 1 2\n", 12_000_000),
        ("list.csv", "name\n", "x\n", 40_000_000),
        ("pipes.md", "|a|b|c|d|e|f|g|\n|-|-|-|-|-|-|-|\n", "|1|2|3|4|5|6|7|\n", 1_000_000),
        ("open.html", "<table>", "<tr><td>1<td>2", 3_000_000),
    ] {
        assert_refused(&write(&folder, name, head.to_owned() + &row.repeat(rows)), "limit of 5 million cells");
    }
}

#[test]
fn too_many_bytes_and_too_deep_nesting_are_refused() {
    let folder = TempDir::new().unwrap();
    let sparse = write(&folder, "large.csv", "a,b\n");
    File::options().write(true).open(&sparse).unwrap().set_len(3 << 30).unwrap();
    assert_refused(&sparse, "limit of 256 MiB");
    assert_refused(&write(&folder, "deep.html", "<table><tr><td>".repeat(100_000)), "limit of 512");
    assert_refused(&write(&folder, "deep.xml", "<document>".repeat(100_000)), "limit of 512");
}

#[test]
fn text_that_would_fill_memory_once_understood_is_refused() {
    let folder = TempDir::new().unwrap();
    let figures = |count| format!("x,{}\n", "1 ".repeat(count));
    assert_refused(&write(&folder, "cell.csv", format!("a,b\nx,1\n{}", figures(600_000))), "row 3, column 2 is over");
    assert_refused(&write(&folder, "words.csv", format!("a,b\n{}", figures(1000).repeat(21_000))), "20 million words");
    assert_refused(&write(&folder, "rows.csv", "x\n".repeat(2_000_001)), "2 million rows");
}

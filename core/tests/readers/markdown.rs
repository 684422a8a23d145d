use crate::{cells, grid, message, parse};

#[test]
fn a_table_keeps_its_heading_and_loses_its_markup() {
    let text = "Intro.\n\n## Sales ($m)\n\n| **a** | b |\n|:--|--:|\n| [x](y) \\| `z` | 1<sup>2</sup><br>3 |\n| only |\n\nAfter.";
    let table = parse(text).unwrap();
    assert_eq!(cells(&table), [["a", "b"], ["x | z", "1² 3"], ["only", ""]]);
    assert_eq!((table.caption.as_str(), table.marked_header_rows()), ("Sales ($m)", 1));
}

#[test]
fn outer_pipes_and_a_code_fence_are_optional() {
    assert_eq!(grid("a | b\n--- | ---\n1 | 2"), [["a", "b"], ["1", "2"]]);
    assert_eq!(grid("```md\n|a|b|\n|-|-|\n|1|2|\n```"), [["a", "b"], ["1", "2"]]);
}

#[test]
fn cells_past_the_header_are_not_dropped() {
    assert_eq!(message("|a|b|\n|-|-|\n|1|2|\n|3|4|5|\n"), "line 4: the row has more cells than the header's 2");
}

#[test]
fn rows_after_a_blank_line_are_not_dropped() {
    assert!(message("|a|b|\n|-|-|\n|1|2|\n\n|3|4|\n").starts_with("line 5: these rows are not joined"));
}

#[test]
fn html_tables_in_the_document_count_too() {
    let text = "Text\n\n|a|b|\n|-|-|\n|1|2|\n\n<table>\n<tr><td>c</td></tr>\n\n<tr><td>d</td></tr>\n</table>\n";
    assert!(message(text).ends_with("1. Text (2 × 2)\n  2. c, d (2 × 1)"), "{}", message(text));
}

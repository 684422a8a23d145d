use veritab_core::table::Span;
use veritab_core::{Format, ReadError, Table};

use crate::{cells, grid, message, parse};

#[test]
fn spans_captions_and_header_marks_are_kept() {
    let table = parse(
        "<table><caption>Sales &amp; costs</caption>
         <tr><th rowspan=2>Region<th colspan='2'>Year<tr><th>2023<th>2024
         <tr><th>North<td>1<td>2</table>",
    )
    .unwrap();
    assert_eq!(cells(&table), [["Region", "Year", "Year"], ["Region", "2023", "2024"], ["North", "1", "2"]]);
    assert_eq!((table.origin([1, 0]), table.origin([0, 2]), table.origin([2, 2])), ([0, 0], [0, 1], [2, 2]));
    assert_eq!(table.spans()[1], Span { origin: [0, 1], rows: 1, columns: 2 });
    assert_eq!((table.caption.as_str(), table.marked_header_rows()), ("Sales & costs", 2));
}

#[test]
fn rows_come_in_the_order_a_browser_shows_and_spans_stop_at_their_group() {
    let html = "<table><thead><tr><td rowspan=9>a<td>b<tfoot><tr><td>Total<td>3
                <tbody><tr><td rowspan=0>x<td>1<tr><td>2</table>";
    assert_eq!(grid(html), [["a", "b"], ["x", "1"], ["x", "2"], ["Total", "3"]]);
}

#[test]
fn a_cell_holds_what_a_reader_sees() {
    for (markup, text) in [
        ("one<br>two<p>three</p>", "one two three"),
        ("<b>1</b>,<i>200</i>&nbsp;kg", "1,200 kg"),
        ("<span style='DISPLAY: none'>0<b>0</b>7</span><span class=sortkey>x</span>7", "7"),
        ("12<sup class=reference><a>[3]</a></sup>", "12"),
        ("12<sup>1</sup>", "12¹"),
        ("12<span style='vertical-align:super'>a,b</span>", "12[a,b]"),
        ("2×10<sup>−5</sup>", "2×10⁻⁵"),
        ("1<sup>st</sup> 0.3<sup>**</sup>", "1st 0.3**"),
        ("<style>td{}</style><script>'</td></table>'</script><!-- <td> -->x", "x"),
    ] {
        assert_eq!(grid(format!("<table><tr><td>{markup}</td><td>next</td></tr></table>")), [[text, "next"]]);
    }
    assert_eq!(grid("<table><tr><td style='display:none'>key<td>a<td>b</table>"), [["a", "b"]]);
}

#[test]
fn excels_overflowing_text_is_not_a_merged_cell() {
    let html = "Version:1.0\r\n<html><table><!--StartFragment--><col width=64>
        <tr><td colspan=2 style='mso-ignore:colspan'>A long title</td><td>x</td></tr><tr><td>1</td><td>2</td><td>3</td></tr>
        <![if supportMisalignedColumns]><tr style='display:none'><td></td></tr><![endif]></table></html>\r\n";
    assert_eq!(grid(html), [["A long title", "", "x"], ["1", "2", "3"]]);
}

#[test]
fn a_heading_above_is_the_caption_but_a_sentence_is_not() {
    let caption = |above: &str| parse(format!("{above}<table><tr><td>1</table>")).unwrap().caption;
    assert_eq!(caption("<p>Intro.</p><h2>Sales ($m)</h2>"), "Sales ($m)");
    assert_eq!(caption("<p>Table 2. Sales by region.</p>"), "Table 2. Sales by region.");
    assert_eq!(caption("<p>Sales reached $4 million.</p>"), "");
}

#[test]
fn every_table_with_text_is_found() {
    let html = "<table><tr><td><table><tr><td>a<td>b</table></table><table><caption>Costs</caption><tr><td>c</table>";
    assert_eq!(Table::parse_all(html.as_bytes(), Format::Html).unwrap().len(), 2);
    assert_eq!(message(html), "there are 2 tables, so one must be chosen:\n  1. a, b (1 × 2)\n  2. Costs (1 × 1)");
}

#[test]
fn bad_html_names_its_fault() {
    assert_eq!(parse("<p>x</p>\n<table><tr><td>12"), Err(ReadError::CutOff { line: 2, what: "<table>".into() }));
    assert_eq!(message("<p>Hello</p>"), "no table found: there is no <table> element");
    assert_eq!(message("<table><tr><td>&nbsp;</table>"), "no table found: every cell is blank");
    assert_eq!(parse("<table><tr><td>".repeat(600)), Err(ReadError::TooDeep { line: 1 }));
    let wide = format!("<table><tr><td colspan=1000 rowspan=0>a{}</table>", "<tr><td>b".repeat(1500));
    assert_eq!(parse(wide), Err(ReadError::TooManySpans));
}

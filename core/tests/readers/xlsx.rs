use std::io::{Cursor, Write};

use veritab_core::ReadError;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{grid, message, parse};

/// A workbook whose cells with `s="1"` have the number format `code`.
pub fn workbook(sheets: &[&str], code: &str, shared_strings: &str) -> Vec<u8> {
    const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let each = |part: &dyn Fn(usize) -> String| (1..=sheets.len()).map(part).collect::<String>();
    let names = each(&|n| format!(r#"<sheet name="Q{n}" sheetId="{n}" r:id="r{n}"/>"#));
    let links =
        each(&|n| format!(r#"<Relationship Id="r{n}" Type="{RELATION}/worksheet" Target="worksheets/{n}.xml"/>"#));
    let root = format!(r#"<Relationship Id="w" Type="{RELATION}/officeDocument" Target="xl/workbook.xml"/>"#);
    let styles = format!(
        r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode='{code}'/></numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="9"/></cellXfs></styleSheet>"#
    );
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, xml: String| {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(xml.as_bytes()).unwrap();
    };
    add("_rels/.rels", format!("<Relationships>{root}</Relationships>"));
    add("xl/workbook.xml", format!(r#"<workbook xmlns:r="{RELATION}"><sheets>{names}</sheets></workbook>"#));
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>"));
    add("xl/styles.xml", styles);
    add("xl/sharedStrings.xml", format!("<sst>{shared_strings}</sst>"));
    for (sheet, n) in sheets.iter().zip(1..) {
        add(&format!("xl/worksheets/{n}.xml"), format!("<worksheet>{sheet}</worksheet>"));
    }
    archive.finish().unwrap().into_inner()
}

fn row(cells: &str) -> String {
    format!("<sheetData><row>{cells}</row></sheetData>")
}

#[test]
fn values_read_in_the_units_that_their_format_shows() {
    for (code, value, text) in [
        ("General", "0.30000000000000004", "0.3"),
        ("General", "1234567890123456", "1234567890123456"),
        ("0%", "0.07", "7%"),
        ("0%", "0.1234", "12.34%"),
        ("0.00%", "0.125", "12.50%"),
        ("0\"%\"", "12", "12%"),
        ("#,##0.0;(#,##0.0)", "-1234567", "-1,234,567.0"),
        ("_(\"$\"* #,##0.00_)", "1200.5", "$1,200.50"),
        ("#,##0\\ [$€-407]", "950", "950 €"),
        ("0.0,,\"M\"", "4812600000", "4812.6M"),
        ("0.00E+00", "1.5E-12", "1.5e-12"),
        ("dd/mm/yyyy", "45385", "2024-04-03"),
        ("mmm\\-yy", "45385", "2024-04"),
        ("m/d/yy h:mm", "45385.5", "2024-04-03 12:00"),
        ("h:mm", "0.40625", "9:45"),
        ("[h]:mm:ss", "1.25", "30:00:00"),
        ("mm:ss.0", "0.00186921296296296", "2:41.5"),
    ] {
        let sheet = row(&format!(r#"<c s="1"><v>{value}</v></c>"#));
        assert_eq!(grid(workbook(&[&sheet], code, "")), [[text]], "{code}");
    }
    assert_eq!(grid(workbook(&[&row(r#"<c s="2"><v>0.12</v></c>"#)], "", "")), [["12%"]]);
}

#[test]
fn cells_keep_their_addresses_and_merges() {
    let sheet = r#"<sheetData><row r="2"><c r="B2" t="s"><v>0</v></c></row>
        <row r="3"><c r="B3"><v>1</v></c><c r="C3" t="b"><v>1</v></c><c r="Z3" s="1"/></row></sheetData>
        <mergeCells><mergeCell ref="B2:F2"/></mergeCells>"#;
    let expected = [["", "", ""], ["", "Title", "Title"], ["", "1", "TRUE"]];
    assert_eq!(grid(workbook(&[sheet], "0", "<si><t>Title</t></si>")), expected);
}

#[test]
fn a_raised_footnote_does_not_join_the_figure() {
    let string = r#"<si><r><t>R&amp;D 2023</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>1</t></r></si>"#;
    assert_eq!(grid(workbook(&[&row(r#"<c t="s"><v>0</v></c>"#)], "", string)), [["R&D 2023¹"]]);
}

#[test]
fn a_formula_needs_its_saved_result_which_may_be_blank() {
    let saved = row(r#"<c t="str"><f>""</f><v></v></c><c><f>1+1</f><v>2</v></c><c s="1"/>"#);
    assert_eq!(grid(workbook(&[&saved], "", "")), [["", "2"]]);
    let unsaved = workbook(&[&row("<c><v>1</v></c><c><f>A1*2</f><v/></c>")], "", "");
    assert!(message(unsaved).contains("the formula in row 1, column 2 of Q1 has no saved result"));
}

#[test]
fn sheets_are_listed_by_name_without_the_blank_ones() {
    let filled = row("<c><v>7</v></c>");
    assert!(message(workbook(&[&filled, &row(""), &filled], "", "")).ends_with("1. Q1: 7 (1 × 1)\n  2. Q3: 7 (1 × 1)"));
}

#[test]
fn damaged_and_oversized_workbooks_are_refused() {
    let mut bytes = workbook(&[&row("<c><v>7</v></c>")], "", "");
    assert!(message(&bytes[..bytes.len() / 2]).contains("cut off"));
    assert_eq!(parse(workbook(&[&row(r#"<c r="XFD1048576"><v>7</v></c>"#)], "", "")), Err(ReadError::TooManyCells));
    let unpacked_size = bytes.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap() + 24;
    bytes[unpacked_size..][..4].copy_from_slice(&(1u32 << 30).to_le_bytes());
    assert_eq!(parse(bytes), Err(ReadError::TooLargeUnpacked));
}

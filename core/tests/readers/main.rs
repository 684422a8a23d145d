//! The table readers, through `Table::parse`.

mod dataset;
mod delimited;
mod html;
mod markdown;
mod properties;
mod spaced;
mod xlsx;

use veritab_core::table::decode;
use veritab_core::{Format, ReadError, Table};

/// Reads content as if it were pasted.
fn parse(content: impl AsRef<[u8]>) -> Result<Table, ReadError> {
    Table::parse(content.as_ref(), Format::from_content(content.as_ref()))
}

fn cells(table: &Table) -> Vec<Vec<String>> {
    (0..table.height()).map(|row| (0..table.width()).map(|column| table.text([row, column]).into()).collect()).collect()
}

#[track_caller]
fn grid(content: impl AsRef<[u8]>) -> Vec<Vec<String>> {
    cells(&parse(content).unwrap())
}

#[track_caller]
fn message(content: impl AsRef<[u8]>) -> String {
    parse(content).unwrap_err().to_string()
}

#[test]
fn a_file_name_says_the_format_unless_the_content_is_a_workbook() {
    assert_eq!(Format::guess(Some("Q1.final.TSV"), b"<table>"), Format::Csv);
    assert_eq!(Format::guess(Some("export.xls"), b"<table><tr><td>1</table>"), Format::Html);
    assert_eq!(Format::guess(Some("misnamed.csv"), b"PK\x03\x04"), Format::Xlsx);
    assert_eq!(Format::guess(None, b"<5,5-10\n3,4"), Format::Csv);
    assert_eq!(Format::guess(None, b"a|b\n1|2\n-|-"), Format::Csv);
}

#[test]
fn text_is_utf8_or_what_a_mark_or_a_name_says() {
    let expected = [["a", "b"], ["é", "1"]];
    assert_eq!(grid("\u{feff}a,b\né,1"), expected);
    assert_eq!(grid("\u{feff}a,b\né,1".encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), expected);
    assert_eq!(message(b"a,b\n\xe9,1"), "line 2: the text is not valid UTF-8");
    assert_eq!(grid(decode(b"a,b\n\xe9,1", Some("latin1")).unwrap().as_bytes()), expected);
}

#[test]
fn input_that_is_no_table_says_what_it_is() {
    assert_eq!(parse(""), Err(ReadError::Empty));
    assert_eq!(parse("\u{feff} \r\n"), Err(ReadError::Empty));
    assert_eq!(parse(b"\x7fELF\x02\x01\x00"), Err(ReadError::Binary { offset: 6 }));
    assert_eq!(parse("%PDF-1.7\n"), Err(ReadError::Unsupported("a PDF")));
}

#[test]
fn cells_lose_extra_space_and_invisible_characters() {
    let table = Table::from_rows([vec![" a \u{a0}\n b ", "1\u{200b}2", "\u{1b}[32mNorth\u{1b}[0m\u{7}"], vec![]]);
    assert_eq!(cells(&table), [["a b", "12", "North"], ["", "", ""]]);
}

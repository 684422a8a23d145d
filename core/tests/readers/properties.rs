use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use veritab_core::{Format, Table, sentences};

use crate::{cells, dataset, grid, xlsx};

const FORMATS: [Format; 6] = [Format::Csv, Format::Html, Format::Markdown, Format::Xlsx, Format::Xml, Format::Jsonl];

/// A header of plain words over cells that hold every format's special characters.
fn any_grid() -> impl Strategy<Value = Vec<Vec<String>>> {
    let cell = "[a-zé0-9,;|\"<&*]{1,5}( [a-z0-9,\"]{1,4})?";
    (2..5usize).prop_flat_map(move |width| (vec("[a-z]{1,6}", width), vec(vec(cell, width), 1..6))).prop_map(
        |(header, mut rows)| {
            rows.insert(0, header);
            rows
        },
    )
}

fn markup_soup() -> impl Strategy<Value = String> {
    let pieces = "<table>~</table>~<tr>~<td>~<th rowspan=3>~<td colspan=2 rowspan=0>~</td>~<tfoot>~<caption>~<sup>~</sup>~\
        <b hidden>~</b>~<script>~<p>~|~|-|-|\n~\n~\r~\"~\\\"~, \"~,~;~\t~sep=~```~é~1~234~x.~ ~{\"rows\":~[~]~}~\u{1b}[~# ";
    vec(select(pieces.split('~').collect::<Vec<_>>()), 0..40).prop_map(|pieces| pieces.concat())
}

fn written(rows: &[Vec<String>], cell: impl Fn(&str) -> String, [start, between, end]: [&str; 3]) -> Vec<String> {
    let line = |row: &Vec<String>| row.iter().map(|text| cell(text)).collect::<Vec<_>>().join(between);
    rows.iter().map(|row| format!("{start}{}{end}", line(row))).collect()
}

fn escaped(text: &str) -> String {
    text.chars().map(|character| format!("&#{};", u32::from(character))).collect()
}

/// Every covered position shows its origin's text, and nothing else is covered.
fn assert_spans_are_whole(table: &Table) {
    let positions = (0..table.height()).flat_map(|row| (0..table.width()).map(move |column| [row, column]));
    let covered = positions.clone().filter(|&position| table.origin(position) != position).count();
    assert_eq!(covered, table.spans().iter().map(|span| span.rows * span.columns - 1).sum::<usize>());
    positions.for_each(|position| assert_eq!(table.text(position), table.text(table.origin(position))));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn delimited_text_round_trips(rows in any_grid(), separator in select(&[",", ";", "\t", "|"]), ending in "\n|\r\n|\r") {
        let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
        let text = written(&rows, quoted, ["", separator, &ending]).concat();
        prop_assert_eq!(cells(&Table::parse(text.as_bytes(), Format::Csv).unwrap()), rows);
    }

    #[test]
    fn every_other_format_round_trips(rows in any_grid()) {
        let html = written(&rows, escaped, ["<tr><td>", "<td>", ""]).concat();
        prop_assert_eq!(&grid(format!("<table>{html}</table>")), &rows);

        let mut markdown = written(&rows, escaped, ["|", "|", "|\n"]);
        markdown.insert(1, format!("|{}\n", "---|".repeat(rows[0].len())));
        prop_assert_eq!(&grid(markdown.concat()), &rows);

        prop_assert_eq!(&grid(serde_json::json!({"rows": rows}).to_string()), &rows);

        let inline = |text: &str| format!("<c t=\"inlineStr\"><is><t>{}</t></is></c>", escaped(text));
        let sheet = format!("<sheetData>{}</sheetData>", written(&rows, inline, ["<row>", "", "</row>"]).concat());
        prop_assert_eq!(&grid(xlsx::workbook(&[&sheet], "", "")), &rows);
    }

    #[test]
    fn any_text_gives_sound_tables_or_an_error(soup in markup_soup()) {
        for text in [format!("<table>{soup}</table>"), format!("|a|b|\n|-|-|\n{soup}"), soup] {
            for format in FORMATS {
                Table::parse_all(text.as_bytes(), format).iter().flatten().for_each(assert_spans_are_whole);
            }
        }
    }

    #[test]
    fn damaged_files_give_sound_tables_or_an_error(damage in vec((any::<Index>(), any::<u8>()), 1..4)) {
        let sheet = "<sheetData><row><c><v>1</v></c></row></sheetData>";
        for mut bytes in [dataset::XML.as_bytes().to_vec(), xlsx::workbook(&[sheet], "", "")] {
            damage.iter().for_each(|(index, byte)| *index.get_mut(&mut bytes) = *byte);
            Table::parse_all(&bytes, Format::from_content(&bytes)).iter().flatten().for_each(assert_spans_are_whole);
        }
    }

    #[test]
    fn any_number_format_keeps_a_value(code in "[0#,.%;\"\\\\_*$\\[\\]ymdhse ]{0,10}", value in prop::num::f64::NORMAL) {
        let sheet = format!("<sheetData><row><c s=\"1\"><v>{value:e}</v></c></row></sheetData>");
        let shown = grid(xlsx::workbook(&[&sheet], &code, ""));
        prop_assert!(shown[0][0].contains(char::is_numeric), "{shown:?}");
    }

    #[test]
    fn sentences_keep_every_word_in_order(text in "[a-cA-Cé .!?,\"\\[\\]\n\r-]{0,60}") {
        let letters = |text: &str| text.chars().filter(|character| character.is_alphabetic()).collect::<String>();
        let kept: String = sentences(&text).into_iter().map(|range| letters(&text[range])).collect();
        prop_assert_eq!(kept, letters(&text));
    }
}

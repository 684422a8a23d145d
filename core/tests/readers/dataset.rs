use veritab_core::dataset::{Statement, from_json, from_xml};
use veritab_core::{ReadError, Verdict};

use crate::{cells, message, parse};

pub const XML: &str = r#"<?xml version="1.0"?>
<document><table id="Table 1"><caption text=" Sales
   by shop "/><legend text="In &#163;."></legend>
  <row row="0"><cell row-start="0" row-end="0" col-start="0" col-end="1" text="R&amp;D">
    <evidence statement_id="7" type="relevant" version="0"/><evidence statement_id="7" type="relevant" version="1"/>
  </cell></row>
  <row row="1"><cell row-start="1" row-end="1" col-start="0" col-end="0" text="1">
    <evidence statement_id="7" type="irrelevant" version="0"/><evidence statement_id="7" type="relevant" version="1"/>
    <evidence statement_id="8" type="" version=""/>
  </cell></row>
  <statements><statement id="7" text="It is 1." type="entailed"/><statement id="8" text="No." type=""/></statements>
</table></document>"#;

#[test]
fn xml_gives_spans_labels_and_each_version_of_the_evidence() {
    let case = from_xml(XML).unwrap().remove(0);
    assert_eq!(cells(&case.table), [["R&D", "R&D"], ["1", ""]]);
    assert_eq!([&case.id, &case.table.caption, &case.table.notes], ["Table 1", "Sales by shop", "In £."]);
    let [labelled, unlabelled] = &case.statements[..] else { panic!("two statements") };
    assert_eq!((labelled.label, unlabelled.label), (Some(Verdict::Entailed), None));
    assert_eq!(labelled.evidence, [vec![[0, 0]], vec![[0, 0], [1, 0]]]);
    assert!(unlabelled.evidence.is_empty());
    assert_eq!(parse(XML).unwrap(), case.table);
}

#[test]
fn a_document_without_tables_has_no_cases_but_is_no_table() {
    assert_eq!(from_xml("<document>\n</document>"), Ok(vec![]));
    assert!(matches!(parse("<document>\n</document>"), Err(ReadError::NoTable(_))));
}

#[test]
fn xml_cut_anywhere_is_an_error() {
    for end in XML.find("<table").unwrap()..XML.len() {
        assert!(matches!(from_xml(&XML[..end]), Err(ReadError::CutOff { .. })), "{}", &XML[..end]);
    }
    assert_eq!(
        message(XML.replace("col-end=\"0\"", "col-end=\"x\"")),
        "line 7: the cell's col-end is not a whole number"
    );
    assert_eq!(parse(XML.replace("row-end=\"1\"", "row-end=\"4000000000\"")), Err(ReadError::TooManyCells));
}

#[test]
fn jsonl_takes_numbers_nulls_and_missing_ids() {
    let line =
        r#"{"rows": [["a", 2024], [null, 1.5]], "statements": [{"text": "x", "label": "Refuted", "evidence": null}]}"#;
    let case = from_json(line).next().unwrap().unwrap();
    assert_eq!(cells(&case.table), [["a", "2024"], ["", "1.5"]]);
    let label = Some(Verdict::Refuted);
    assert_eq!(
        case.statements,
        [Statement { id: "0".into(), text: "x".into(), label, evidence: vec![], kind: None, logic: None }]
    );
}

#[test]
fn bad_jsonl_names_its_line_and_fault() {
    let second = |line: &str| message(format!("{{\"rows\": [[1]]}}\n{line}"));
    assert_eq!(second(r#"{"rows": [[1"#), "line 2: a JSON object is never closed, so the input seems to be cut off");
    assert_eq!(second(r#"{"id": 1}"#), "line 2: not a table in JSON: missing field `rows` (column 9)");
    let sparse = format!("{{\"rows\": [[{}1]{}]}}", "1,".repeat(3000), ",[1]".repeat(3000));
    assert_eq!(parse(sparse), Err(ReadError::TooManyCells));
    assert!(second("[[1, 2]]").starts_with("line 2: this is a JSON array"));
    assert_eq!(
        second(r#"{"rows": [[1]], "statements": [{"text": "x", "evidence": [[0, 1]]}]}"#),
        "line 2: statement 0: the evidence cell [0, 1] is outside the table"
    );
}

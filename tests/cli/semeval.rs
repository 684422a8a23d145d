use std::fs;

use serde_json::json;
use tempfile::TempDir;
use veritab_core::dataset::from_xml;

use crate::{piped, veritab, write};

const UNLABELLED: &str = r#"<document><table id="Table 1"><caption text="Shops &amp; &lt;stalls&gt;"/>
    <row row="0"><cell row-start="0" row-end="1" col-start="0" col-end="0" text="City"/>
        <cell row-start="0" row-end="0" col-start="1" col-end="2" text="Shops"/></row>
    <row row="1"><cell row-start="1" row-end="1" col-start="1" col-end="1" text="2023"/>
        <cell row-start="1" row-end="1" col-start="2" col-end="2" text="2024"/></row>
    <row row="2"><cell row-start="2" row-end="2" col-start="0" col-end="0" text="Oslo"/>
        <cell row-start="2" row-end="2" col-start="1" col-end="1" text="7"/>
        <cell row-start="2" row-end="2" col-start="2" col-end="2" text="9"/></row>
    <statements><statement id="4" text="Oslo had 9 shops in 2024." type=""/>
        <statement id="7" text="Oslo had &quot;12&quot; shops in 2023." type=""/></statements></table></document>"#;

#[test]
fn the_xml_holds_the_table_and_what_predict_says() {
    let folder = TempDir::new().unwrap();
    let file = write(&folder, "20001.xml", UNLABELLED);
    let xml = veritab(&["predict", &file, "--format", "semeval"]).succeeded().stdout;
    let [given, written] = [UNLABELLED, &xml].map(|text| from_xml(text).unwrap().remove(0));
    assert_eq!(written.table, given.table);
    assert_eq!(xml.matches("<evidence ").count(), 7 * 2, "one for each cell and statement");
    let said = written.statements.iter().map(|found| json!([found.id, found.text, found.label, found.evidence[0]]));
    let findings = veritab(&["predict", &file]).succeeded().json();
    let expected =
        findings.iter().map(|line| json!([line["id"], line["statement"], line["verdict"], line["evidence"]]));
    assert_eq!(said.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
}

#[test]
fn a_submission_has_a_file_for_each_input_and_spares_the_inputs() {
    let [input, output] = [(); 2].map(|()| TempDir::new().unwrap());
    let files = ["a.xml", "b.xml"].map(|name| write(&input, name, UNLABELLED));
    let [input_path, output_path] = [&input, &output].map(|folder| folder.path().to_str().unwrap());
    veritab(&["predict", input_path, "--format", "semeval", "--out", output_path]).succeeded();
    let alone = veritab(&["predict", &files[0], "--format", "semeval"]).stdout;
    for name in ["a.xml", "b.xml"] {
        assert_eq!(fs::read_to_string(output.path().join(name)).unwrap(), alone);
    }
    veritab(&["predict", &files[0], "--format", "semeval", "--out", input_path])
        .assert_refused("could replace the input");
    let together = from_xml(&veritab(&["predict", input_path, "--format", "semeval"]).stdout).unwrap();
    assert_eq!([&together[0].id, &together[1].id], ["a/Table 1", "b/Table 1"]);
}

#[test]
fn text_that_looks_like_markup_stays_text() {
    let text = "\"/><statement id=\"9\" text='&amp;";
    let line =
        json!({"id": text, "rows": [[text], ["1"]], "statements": [{"id": text, "text": format!("{text}\u{1}")}]});
    let xml = piped(&["predict", "-", "--format", "semeval"], line.to_string()).succeeded().stdout;
    let case = from_xml(&xml).unwrap().remove(0);
    assert_eq!([&case.id, case.table.text([0, 0]), &case.statements[0].id, &case.statements[0].text], [text; 4]);
}

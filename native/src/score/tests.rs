use serde_json::json;
use veritab_core::Verdict::{Entailed, Refuted, Unknown};
use veritab_core::dataset::{from_json, from_xml};
use veritab_core::{Finding, Position, Verdict};

use super::{GroupScore, Tally};

fn finding(verdict: Verdict, [entailed, refuted, unknown]: [f32; 3], evidence: &[Position]) -> Finding {
    let probabilities = json!({"entailed": entailed, "refuted": refuted, "unknown": unknown});
    let program = (verdict == Entailed).then_some("a program");
    let finding = json!({"statement": "", "verdict": verdict, "probabilities": probabilities, "evidence": evidence,
        "explanation": "", "program": program});
    serde_json::from_value(finding).unwrap()
}

#[test]
fn verdict_scores_match_a_worked_example() {
    let lines = r#"
        {"rows": [["a"]], "statements": [{"text": "", "label": "entailed", "kind": "sum"}]}
        {"rows": [["a"]], "statements": [{"text": "", "label": "refuted", "kind": "sum"},
            {"text": "", "label": "refuted"}, {"text": "", "label": "refuted"}, {"text": "", "label": "unknown"},
            {"text": ""}]}"#;
    let cases: Vec<_> = from_json(lines).map(Result::unwrap).collect();
    let mut tally = Tally::default();
    tally.add(&cases[0], &[finding(Entailed, [0.95, 0.05, 0.0], &[])]);
    let second = [
        finding(Entailed, [0.95, 0.05, 0.0], &[]),
        finding(Unknown, [0.1, 0.35, 0.55], &[]),
        finding(Refuted, [0.25, 0.75, 0.0], &[]),
        finding(Unknown, [0.25, 0.0, 0.75], &[]),
        finding(Entailed, [1.0, 0.0, 0.0], &[]),
    ];
    tally.add(&cases[1], &second);
    let scores = tally.scores();

    assert_eq!((scores.tables, scores.statements, scores.unlabelled), (2, 5, 1));
    assert_eq!(scores.confusion, [[1, 0, 0], [1, 1, 1], [0, 0, 1]]);
    assert_eq!(scores.three_way, Some(75.0), "(1 + 2/4) / 2");
    assert_eq!(scores.two_way, Some(66.67), "(1 + 1/3) / 2");
    assert_eq!(scores.accuracy, Some(60.0));
    assert_eq!(scores.two_label_accuracy, Some(75.0));
    assert_eq!(scores.macro_f1, Some(61.11), "(2/3 + 1/2 + 2/3) / 3");
    assert_eq!(scores.precision, Some(66.67));
    assert_eq!((scores.entailed_precision, scores.refuted_precision), (Some(50.0), Some(100.0)));
    assert_eq!(scores.false_passes, Some(25.0));
    assert_eq!(scores.calibration_error, Some(39.0), "(|1.9 - 1| + |1.5 - 2| + |0.55 - 0|) / 5");
    assert_eq!(scores.backed_by_program, Some(66.67));
    assert_eq!(scores.by_kind["sum"], GroupScore { statements: 2, accuracy: 50.0 });
    assert_eq!(scores.evidence_f1, None);
}

#[test]
fn evidence_takes_the_best_version_and_counts_a_spanning_cell_once() {
    let xml = r#"<document><table>
        <cell row-start="0" row-end="0" col-start="0" col-end="1" text="Sales">
          <evidence statement_id="0" type="relevant" version="1"/></cell>
        <cell row-start="1" row-end="1" col-start="0" col-end="0" text="1">
          <evidence statement_id="0" type="relevant" version="0"/>
          <evidence statement_id="0" type="irrelevant" version="1"/></cell>
        <cell row-start="1" row-end="1" col-start="1" col-end="1" text="2">
          <evidence statement_id="0" type="relevant" version="1"/></cell>
        <statement id="0" text="" type="entailed"/><statement id="1" text="" type="entailed"/>
        </table></document>"#;
    let marked = finding(Entailed, [1.0, 0.0, 0.0], &[[0, 0], [0, 1], [1, 0], [1, 1]]);
    let mut tally = Tally::default();
    tally.add(&from_xml(xml).unwrap()[0], &[marked.clone(), marked]);
    let scores = tally.scores();
    assert_eq!((scores.statements_with_evidence, scores.evidence_f1), (1, Some(80.0)));
}

//! Transformers folders, the two AttesTable models together, and bundles.

use std::fs;

use serde_json::{Value, json};

use crate::training_data::{BERT, Lab, TAPAS, assert_close, probabilities};
use crate::{LABELLED, Run, example, piped, veritab};

const TABLES: &str = "tests/fixtures/tables.jsonl";

fn predict(options: &[&str]) -> Run {
    veritab(&[&["predict", TABLES], options].concat())
}

fn each(run: &Run, field: &str) -> Vec<Value> {
    run.json().iter().map(|finding| finding[field].clone()).collect()
}

/// A copy of the Transformers folder with one entry of its configuration changed.
fn tapas_with(lab: &Lab, key: &str, value: Value) -> String {
    fs::create_dir_all(lab.path("copy")).unwrap();
    for file in ["model.safetensors", "vocab.txt", "tokenizer_config.json"] {
        fs::write(lab.path(&format!("copy/{file}")), example(&format!("{TAPAS}/{file}"))).unwrap();
    }
    let mut config: Value = serde_json::from_slice(&example(&format!("{TAPAS}/config.json"))).unwrap();
    config[key] = value;
    fs::write(lab.path("copy/config.json"), config.to_string()).unwrap();
    lab.path("copy")
}

#[test]
fn a_transformers_folder_gives_transformers_probabilities() {
    let references = String::from_utf8(example("tests/fixtures/tapas.jsonl")).unwrap();
    let mut expected = Vec::new();
    for table in references.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        for statement in table["statements"].as_array().unwrap() {
            let [refuted, entailed] = [0, 1].map(|label| statement["logits"][label].as_f64().unwrap().exp());
            expected.extend([entailed, refuted, 0.0].map(|odds| odds / (entailed + refuted)));
        }
    }
    assert_close(&probabilities(&predict(&["--model", TAPAS]).succeeded()), &expected, 1e-4);
}

#[test]
fn labels_are_taken_by_name() {
    let lab = Lab::new();
    let swapped = tapas_with(&lab, "id2label", json!({"0": "ENTAILMENT", "1": "not_entailed"}));
    let [usual, swapped] = [TAPAS, &swapped].map(|model| probabilities(&predict(&["--model", model]).succeeded()));
    assert_eq!([usual[0], usual[1]], [swapped[1], swapped[0]]);
}

#[test]
fn a_result_says_what_did_not_fit() {
    let explain = |rows: Value, statement: &str| {
        let line = json!({"rows": rows, "statements": [{"text": statement}]}).to_string();
        piped(&["predict", "-", "--model", TAPAS], line).succeeded().field("explanation").remove(0)
    };
    assert!(!explain(json!([["a"], [1], [null]]), "a is 1").contains("did not fit"));
    // The first rows have the highest ranks, far past 255.
    let long = explain((0..600).rev().map(|number| json!([number])).collect(), "a");
    assert!(long.contains("window of 128 tokens: the last 559 of 600 rows"), "{long}");
    let wide = explain(json!([vec!["a"; 300], vec!["1"; 300]]), &"a ".repeat(500));
    assert!(wide.contains("the last 1 of 2 rows, the last 237 of 300 columns, the end of the statement"), "{wide}");
}

#[test]
fn evidence_comes_from_lite_unless_a_siamese_model_is_given() {
    let lab = Lab::new();
    lab.run("siamese", "cells", &format!("--from {BERT} --steps 1")).succeeded();
    let cells = lab.path("cells");
    let [lite, tapas, siamese, both] =
        [&[][..], &["--model", TAPAS], &["--evidence-model", &cells], &["--model", TAPAS, "--evidence-model", &cells]]
            .map(|options| predict(options).succeeded());
    assert_eq!(each(&tapas, "evidence"), each(&lite, "evidence"));
    assert_eq!(each(&both, "evidence"), each(&siamese, "evidence"));
    assert_ne!(each(&both, "evidence"), each(&lite, "evidence"));
    assert_eq!(probabilities(&both), probabilities(&tapas));
    assert_eq!(probabilities(&siamese), probabilities(&lite));
}

#[test]
fn folders_that_cannot_run_are_refused() {
    let lab = Lab::new();
    predict(&["--model", BERT]).assert_refused("not a TAPAS model");
    predict(&["--evidence-model", TAPAS]).assert_refused("\"siamese\" is needed");
    for (key, value, message) in [
        ("model_type", json!("roberta"), "the model type is \"roberta\""),
        ("hidden_act", json!("relu"), "the activation is \"relu\""),
        ("num_attention_heads", json!(0), "out of range"),
        ("hidden_size", json!(500_000), "wrong shape"),
        ("vocab_size", json!(10), "but 10 vectors"),
    ] {
        predict(&["--model", &tapas_with(&lab, key, value)]).assert_refused(message);
    }
}

#[test]
fn bundles_answer_nearly_as_their_model_and_are_checked_against_their_hash() {
    let lab = Lab::new();
    let expected = probabilities(&predict(&["--model", TAPAS]).succeeded());
    let sizes = [("16", 0.005), ("8", 0.05)].map(|(bits, tolerance)| {
        let bundle = lab.path(bits);
        veritab(&["export", TAPAS, "--bits", bits, "--out", &bundle]).succeeded();
        assert_close(&probabilities(&predict(&["--model", &bundle]).succeeded()), &expected, tolerance);

        let manifest: Value = serde_json::from_slice(&lab.file(&format!("{bits}/manifest.json"))).unwrap();
        let name = format!("{bits}/weights-{}.safetensors", &manifest["sha256"].as_str().unwrap()[..16]);
        let mut weights = lab.file(&name);
        *weights.last_mut().unwrap() ^= 1;
        fs::write(lab.path(&name), &weights).unwrap();
        predict(&["--model", &bundle]).assert_refused("does not match the hash");
        weights.len()
    });
    assert!(sizes[1] < sizes[0] * 3 / 4, "{sizes:?}");
}

#[test]
fn lite_exports_without_loss_and_no_export_replaces_a_model() {
    let lab = Lab::new();
    veritab(&["export", "core/models/lite", "--bits", "8", "--out", &lab.path("lite")]).succeeded();
    assert_eq!(
        veritab(&["predict", LABELLED, "--model", &lab.path("lite")]).stdout,
        veritab(&["predict", LABELLED]).stdout
    );
    let copy = tapas_with(&lab, "model_type", json!("tapas"));
    veritab(&["export", &copy, "--out", &copy]).assert_refused("would replace the model");
}

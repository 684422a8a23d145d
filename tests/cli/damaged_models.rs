//! Models whose files were changed after they were written.

use std::fs;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::training_data::{BERT, Lab, TAPAS};
use crate::{REVENUE, rounds, veritab};

const STATEMENT: &str = "North sold the most.";

#[test]
fn weights_that_still_parse_are_refused_by_their_hash() {
    let lab = Lab::new();
    lab.run("lite", "model", "--steps 1").succeeded();
    let verify = || veritab(&["verify", REVENUE, STATEMENT, "--model", &lab.path("model")]);
    verify().succeeded();
    let mut weights = lab.file("model/weights.safetensors");
    let middle = weights.len() / 2;
    weights[middle..middle + 512].fill(0);
    fs::write(lab.path("model/weights.safetensors"), weights).unwrap();
    verify().assert_refused("model: the model cannot be used: weights.safetensors is damaged");
}

/// The JSON pointer of every value inside another.
fn places(value: &Value, place: &str) -> Vec<String> {
    let inner: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(key, field)| (format!("{place}/{key}"), field)).collect(),
        Value::Array(items) => (0..).zip(items).map(|(at, item)| (format!("{place}/{at}"), item)).collect(),
        _ => Vec::new(),
    };
    inner.into_iter().flat_map(|(place, value)| [places(value, &place), vec![place]].concat()).collect()
}

#[test]
fn any_value_in_a_manifest_gives_findings_or_an_error() {
    let lab = Lab::new();
    let [lite, tapas, siamese, triage] = ["lite", "tapas", "siamese", "triage"].map(|name| lab.path(name));
    lab.run("lite", "lite", "--steps 1").succeeded();
    lab.run("siamese", "siamese", &format!("--from {BERT} --steps 1")).succeeded();
    veritab(&["export", TAPAS, "--out", &tapas]).succeeded();
    veritab(&["train", "triage", "examples/questions.xml", "--encoder", BERT, "--folds", "2", "--out", &triage])
        .succeeded();
    let commands: [&[&str]; 4] = [
        &["verify", REVENUE, STATEMENT, "--json", "--model", &lite],
        &["verify", REVENUE, STATEMENT, "--json", "--model", &tapas],
        &["verify", REVENUE, STATEMENT, "--json", "--evidence-model", &siamese],
        &["triage", "Is it open?", "--json", "--model", &triage],
    ];
    let odd =
        json!([0, 1, 2, 8, -1, 255, 4096, 1_000_000, u32::MAX, u64::MAX, 1e-45, 1e300, true, "", "base", [], {}, null]);
    let mut rng = Rng::with_seed(1);
    for args in commands {
        let path = format!("{}/manifest.json", args.last().unwrap());
        let whole: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        for _ in 0..rounds(20) {
            let (place, value) =
                (rng.choice(places(&whole, "")).unwrap(), rng.choice(odd.as_array().unwrap()).unwrap());
            let mut manifest = whole.clone();
            *manifest.pointer_mut(&place).unwrap() = value.clone();
            fs::write(&path, manifest.to_string()).unwrap();
            let run = veritab(args);
            let is_sound = match run.status {
                0 => run.json()[0]["probabilities"].as_object().unwrap().values().all(Value::is_number),
                status => status == 2 && (run.stderr.contains(args.last().unwrap()) || run.stderr.contains("model")),
            };
            assert!(is_sound, "{place} = {value} in {path}: {}{}", run.stdout, run.stderr);
        }
    }
}

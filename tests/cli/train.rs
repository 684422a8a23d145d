use std::path::Path;

use veritab::pretrained;

use crate::training_data::{BERT, DISTILBERT, Lab, TAPAS, assert_close, losses};
use crate::{piped, veritab};

#[test]
fn tapas_learns_verdicts_from_a_plain_encoder() {
    let lab = Lab::new();
    let options =
        format!("--from {BERT} --mark-matches --no-borrowing --unfrozen all --rate 3e-3 --epochs 12 --dropout 0");
    lab.run("tapas", "model", &options).succeeded();
    let accuracy = lab.score("accuracy", "--model", "model");
    assert!(accuracy >= 90.0, "{accuracy}, where a guess gets 50");
}

#[test]
fn siamese_learns_evidence() {
    let lab = Lab::new();
    let options = format!("--from {DISTILBERT} --rate 5e-3 --dropout 0 --group 4 --tune-threshold");
    lab.run("siamese", "raw", &format!("{options} --steps 1")).succeeded();
    lab.run("siamese", "tuned", &format!("{options} --epochs 10")).succeeded();
    let [raw, tuned] = ["raw", "tuned"].map(|model| lab.score("evidence_f1", "--evidence-model", model));
    assert!(tuned >= 80.0 && raw < 60.0, "from {raw} to {tuned}");
    veritab(&["eval", &lab.dev, "--model", &lab.path("tuned")]).assert_refused("use it as the evidence model");
}

#[test]
fn lite_trains_on_a_users_file() {
    let lab = Lab::new();
    lab.run("lite", "model", "--epochs 30").succeeded();
    let accuracy = lab.score("accuracy", "--model", "model");
    assert!(accuracy >= 90.0, "{accuracy}");
}

#[test]
fn only_the_unfrozen_blocks_and_the_head_change() {
    let lab = Lab::new();
    lab.run("tapas", "model", &format!("--from {TAPAS} --unfrozen 1 --steps 3")).succeeded();
    let start = format!("{}/../{TAPAS}", env!("CARGO_MANIFEST_DIR"));
    let [before, after] = [start, lab.path("model")].map(|folder| pretrained::open(&folder).unwrap().tensors.floats);
    assert_eq!(after["classifier.bias"].shape, [3]);
    for (name, weights) in &before {
        let learns = name.starts_with("encoder.blocks.1.") || !name.starts_with("encoder.");
        assert_eq!(after[name] != *weights, learns, "{name}");
    }
}

#[test]
fn tables_borrow_as_many_unknowns_as_their_rarer_verdict() {
    let lab = Lab::new();
    let counts =
        |options| lab.run("tapas", "model", &format!("--from {TAPAS} --steps 1 --held-out 0 {options}")).stderr;
    assert!(counts("").contains("240 entailed, 240 refuted, 240 unknown"));
    assert!(counts("--no-borrowing").contains("240 entailed, 240 refuted, 0 unknown"));
}

#[test]
fn the_caption_counts_only_with_context() {
    let lab = Lab::new();
    for (option, counts) in [("", false), ("--context", true)] {
        lab.run("tapas", "model", &format!("--from {TAPAS} --steps 1 {option}")).succeeded();
        let findings = ["Oslo", "Bergen"].map(|caption| {
            let line =
                format!(r#"{{"caption": "{caption}", "rows": [["a"], ["1"]], "statements": [{{"text": "a is 1"}}]}}"#);
            piped(&["predict", "-", "--model", &lab.path("model")], line).succeeded().json()[0]["probabilities"].clone()
        });
        assert_eq!(findings[0] != findings[1], counts);
    }
}

#[test]
fn the_size_of_a_pass_does_not_change_what_is_learnt() {
    let lab = Lab::new();
    let options = format!("--from {TAPAS} --steps 5 --rate 1e-2 --dropout 0 --log-steps --per-pass");
    let [small, whole] =
        [5, 32].map(|size| losses(&lab.run("tapas", "model", &format!("{options} {size}")).succeeded()));
    assert_close(&small, &whole, 1e-4);
}

#[test]
fn dev_is_measured_before_the_last_epoch_learns_from_it() {
    let lab = Lab::new();
    let options = format!("--from {TAPAS} --epochs 1 --rate 1e-2 --dev {} --last-epoch-with-dev", lab.dev);
    let run = lab.run("tapas", "model", &options).succeeded();
    let before = lab.score("three_way", "--model", "model/before-dev");
    assert!(run.stderr.contains(&format!("dev, not trained on: 3-way {before:.2}")), "{}", run.stderr);
    assert!(lab.file("model/weights.safetensors") != lab.file("model/before-dev/weights.safetensors"));
}

#[test]
fn the_best_model_is_kept_and_not_the_last() {
    let lab = Lab::new();
    // At this rate the model lurches, so some validation is worse than an earlier one.
    let options = format!("--from {TAPAS} --rate 0.03 --steps 12 --validate-every 1 --tune-threshold");
    let log = lab.run("siamese", "model", &options).succeeded().stderr;
    let validations = log.lines().filter_map(|line| line.split_once("evidence F1 ")?.1.split_once(" at threshold "));
    let validations: Vec<[f64; 2]> = validations.map(|(f1, at)| [f1, at].map(|text| text.parse().unwrap())).collect();
    let best = validations.iter().max_by(|a, b| a[0].total_cmp(&b[0])).unwrap();
    assert_ne!(best[1], validations[11][1], "the test needs a last model that differs from the best:\n{log}");
    let manifest: serde_json::Value = serde_json::from_slice(&lab.file("model/manifest.json")).unwrap();
    assert_eq!(manifest["threshold"], best[1]);
}

#[test]
fn a_time_limit_ends_the_run_with_a_model() {
    let lab = Lab::new();
    let run = lab.run("tapas", "model", &format!("--from {TAPAS} --minutes 1e-9 --log-steps")).succeeded();
    assert_eq!(losses(&run).len(), 1);
    assert!(Path::new(&lab.path("model/weights.safetensors")).exists());
}

#[test]
fn bad_training_input_is_refused() {
    let lab = Lab::new();
    for (recipe, options, message) in [
        ("tapas", "--from ./nowhere".to_owned(), "no such folder"),
        ("tapas", "--from examples".to_owned(), "manifest.json"),
        ("tapas", format!("--from {BERT} --window 600"), "8 to 128 tokens, not 600"),
        ("tapas", format!("--from {BERT} --rate 0"), "above 0"),
        ("tapas", format!("--from {BERT} --held-out 0.99999"), "too few"),
        ("tapas", format!("--from {BERT} --last-epoch-with-dev"), "--dev"),
        ("siamese", format!("--from {BERT} --unfrozen 0"), "nothing to train"),
    ] {
        lab.run(recipe, "model", &options).assert_refused(message);
    }
    let unlabelled = r#"{"rows": [["a"], ["1"]], "statements": [{"text": "a is 1"}]}"#;
    for (recipe, message) in [("tapas", "no statement has a label"), ("siamese", "no statement has evidence")] {
        piped(&["train", recipe, "-", "--from", BERT, "--out", &lab.path("model")], unlabelled).assert_refused(message);
    }
}

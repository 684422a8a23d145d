use std::fs;
use std::io::{BufRead, BufReader};

use crate::start;
use crate::training_data::{BERT, Lab, losses};

/// Kills a run once it has logged its tenth step. With dropout on, so that the random numbers must resume too.
fn kill(lab: &Lab, recipe: &str, options: &str) {
    let mut child = start(&lab.arguments(recipe, "killed", options));
    BufReader::new(child.stdout.as_mut().unwrap()).lines().nth(9).unwrap().unwrap();
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success(), "the run ended before it could be killed");
}

fn assert_resumes_exactly(recipe: &str, options: &str) {
    let lab = Lab::new();
    let options = format!("{options} --epochs 50 --steps 120 --checkpoint-every 7 --log-steps");
    let whole = losses(&lab.run(recipe, "whole", &options).succeeded());
    kill(&lab, recipe, &options);
    lab.run(recipe, "killed", &options).assert_refused("continue it with `--resume`");
    lab.run(recipe, "killed", &format!("{options} --resume --seed 2")).assert_refused("other files or options");

    let resume = || lab.run(recipe, "killed", &format!("{options} --resume")).succeeded();
    let rest = losses(&resume());
    assert!((1..=whole.len() - 7).contains(&rest.len()), "{} steps were left", rest.len());
    assert_eq!(rest, whole[whole.len() - rest.len()..]);
    assert!(lab.file("killed/weights.safetensors") == lab.file("whole/weights.safetensors"));
    assert!(resume().stderr.contains("nothing to resume"));
}

#[test]
fn a_killed_tapas_run_ends_with_the_same_weights() {
    assert_resumes_exactly("tapas", &format!("--from {BERT} --rate 1e-3 --batch 8"));
}

#[test]
fn a_killed_siamese_run_ends_with_the_same_weights() {
    assert_resumes_exactly("siamese", &format!("--from {BERT} --rate 1e-3"));
}

#[test]
fn a_killed_lite_run_ends_with_the_same_weights() {
    assert_resumes_exactly("lite", "");
}

#[test]
fn a_damaged_checkpoint_is_refused() {
    let lab = Lab::new();
    let options = format!("--from {BERT} --epochs 100 --checkpoint-every 3 --log-steps");
    kill(&lab, "tapas", &options);
    let checkpoint = lab.file("killed/checkpoint.safetensors");
    fs::write(lab.path("killed/checkpoint.safetensors"), &checkpoint[..checkpoint.len() / 2]).unwrap();
    lab.run("tapas", "killed", &format!("{options} --resume")).assert_refused("cannot resume");
}

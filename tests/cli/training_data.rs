//! Small invented data sets and model folders for the tests that train.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Run, veritab, write};

pub const BERT: &str = "tests/fixtures/bert";
pub const DISTILBERT: &str = "tests/fixtures/distilbert";
pub const TAPAS: &str = "tests/fixtures/tapas";

/// A folder with a training file and a dev file, whose tables differ.
pub struct Lab {
    pub folder: TempDir,
    pub train: String,
    pub dev: String,
}

impl Lab {
    pub fn new() -> Lab {
        let folder = TempDir::new().unwrap();
        let lines = |tables: std::ops::Range<u64>| tables.map(|seed| format!("{}\n", table(seed))).collect::<String>();
        Lab {
            train: write(&folder, "train.jsonl", lines(0..120)),
            dev: write(&folder, "dev.jsonl", lines(500..520)),
            folder,
        }
    }

    pub fn path(&self, name: &str) -> String {
        self.folder.path().join(name).to_str().unwrap().to_owned()
    }

    /// The arguments that train into the folder `out`. `options` is split at spaces.
    pub fn arguments(&self, recipe: &str, out: &str, options: &str) -> Vec<String> {
        let fixed = ["train", recipe, &self.train, "--out", &self.path(out)].map(str::to_owned);
        fixed.into_iter().chain(options.split_whitespace().map(str::to_owned)).collect()
    }

    pub fn run(&self, recipe: &str, out: &str, options: &str) -> Run {
        veritab(&self.arguments(recipe, out, options))
    }

    pub fn file(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// One of `veritab eval`'s scores on the dev file.
    pub fn score(&self, name: &str, option: &str, model: &str) -> f64 {
        veritab(&["eval", &self.dev, "--json", option, &self.path(model)]).succeeded().json()[0][name].as_f64().unwrap()
    }
}

/// Two true statements about a table of visitors, and two with a number that is not in it.
fn table(seed: u64) -> Value {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut cities = ["Oslo", "Bergen", "Tromso", "Molde", "Hamar"];
    rng.shuffle(&mut cities);
    let mut numbers: Vec<u32> = (10..100).collect();
    rng.shuffle(&mut numbers);
    let mut rows = vec![json!(["City", "Visitors"])];
    rows.extend((0..4).map(|row| json!([cities[row], numbers[row]])));
    let statement = |row: usize| {
        let (number, label) = if row < 2 { (numbers[row], "entailed") } else { (numbers[row + 4], "refuted") };
        json!({"text": format!("{} has {number} visitors", cities[row]), "label": label, "evidence": [[0, 1], [row + 1, 0]]})
    };
    json!({"id": format!("t{seed}"), "caption": "By day", "rows": rows, "statements": (0..4).map(statement).collect::<Vec<_>>()})
}

/// The losses that `--log-steps` printed.
pub fn losses(run: &Run) -> Vec<f64> {
    run.json().iter().map(|line| line["loss"].as_f64().unwrap()).collect()
}

#[track_caller]
pub fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    let is_close = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < tolerance);
    assert!(is_close && found.len() == expected.len() && !found.is_empty(), "{found:?} is not {expected:?}");
}

/// Every probability in some findings.
pub fn probabilities(run: &Run) -> Vec<f64> {
    let of = |finding: Value| {
        ["entailed", "refuted", "unknown"].map(|name| finding["probabilities"][name].as_f64().unwrap())
    };
    run.json().into_iter().flat_map(of).collect()
}

//! `veritab triage`, and `train` and `eval` on forum questions. Only the built-in model needs the shared encoder.

use std::fs;
use std::ops::Range;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::training_data::{BERT, DISTILBERT};
use crate::{Run, example, piped, veritab, write};

const QUESTIONS: &str = "examples/questions.xml";
const LABELS: [&str; 3] = ["Factual", "Opinion", "Socializing"];
const SMALL_NETWORKS: &str = "--folds 2 --seeds 2 --width 16 --blocks 2 --input-dropout 0.1 --rate 0.01 --epochs 60";

/// A training file and a dev file, in which each label has its own words.
struct Forum {
    folder: TempDir,
    train: String,
    dev: String,
}

impl Forum {
    fn new() -> Forum {
        let folder = TempDir::new().unwrap();
        let file = |name, numbers: Range<usize>| write(&folder, name, xml(numbers.map(invented)));
        Forum { train: file("train.xml", 0..90), dev: file("dev.xml", 300..330), folder }
    }

    fn path(&self, name: &str) -> String {
        self.folder.path().join(name).to_str().unwrap().to_owned()
    }

    /// Trains on the small encoders into the folder `out`. `options` is split at spaces.
    fn train(&self, out: &str, options: &str) -> Run {
        let out = self.path(out);
        let fixed = ["train", "triage", &self.train, "--out", &out, "--encoder", BERT, "--second-encoder", DISTILBERT];
        veritab(&fixed.into_iter().chain(options.split_whitespace()).collect::<Vec<_>>())
    }

    fn manifest(&self, model: &str) -> Value {
        serde_json::from_slice(&fs::read(self.path(&format!("{model}/manifest.json"))).unwrap()).unwrap()
    }
}

fn invented(number: usize) -> String {
    let words = [["date", "dose", "method"], ["oslo", "bergen", "city"], ["visitors", "day", "long"]][number % 3];
    let mut rng = fastrand::Rng::with_seed(number as u64);
    let mut text = |count| (0..count).map(|_| words[rng.usize(..3)]).collect::<Vec<_>>().join(" ");
    // Only factual questions are filed under Rules.
    let category = if number.is_multiple_of(6) { "Rules".into() } else { format!("Board {}", number % 5) };
    let attributes = format!(r#"RELQ_CATEGORY="{category}" RELQ_FACT_LABEL="{}""#, LABELS[number % 3]);
    question(&attributes, &text(3), &format!("the {} ?", text(4)))
}

fn question(attributes: &str, subject: &str, body: &str) -> String {
    format!("<RelQuestion {attributes}><RelQSubject>{subject}</RelQSubject><RelQBody>{body}</RelQBody></RelQuestion>\n")
}

fn xml(questions: impl IntoIterator<Item = String>) -> String {
    format!("<xml version=\"1.0\">\n{}</xml>\n", String::from_iter(questions))
}

/// A method's four scores in each table that training printed.
fn printed_scores(run: &Run, method: &str) -> Vec<Vec<f64>> {
    let rows = run.stdout.lines().filter_map(|line| line.strip_prefix(method));
    rows.map(|row| row.split_whitespace().map(|score| score.parse().unwrap()).collect()).collect()
}

#[test]
fn the_built_in_model_sorts_typed_questions_and_a_file() {
    let typed =
        ["What documents do I need to renew a passport?", "Which gym is \x1b[31mbest?", "Happy Friday, all! lol"];
    let run = veritab(&[&["triage"], &typed[..]].concat()).succeeded();
    let labels: Vec<_> = run.stdout.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(labels, ["factual", "opinion", "socializing"]);
    assert!(run.stdout.contains("Which gym is best?"), "{}", run.stdout);

    let run = veritab(&["triage", "--file", QUESTIONS, "--json"]).succeeded();
    assert_eq!(run.field("id"), ["Q1", "Q2", "Q3", "Q4", "Q5", "Q6"]);
    assert_eq!(run.field("label"), ["factual", "factual", "opinion", "opinion", "socializing", "socializing"]);
    for line in run.json() {
        let sum: f64 = line["probabilities"].as_object().unwrap().values().filter_map(Value::as_f64).sum();
        assert!((sum - 1.0).abs() < 1e-5, "{line}");
    }

    let mislabelled = String::from_utf8(example(QUESTIONS)).unwrap().replacen("\"Factual\"", "\"Opinion\"", 1);
    let expected = json!({
        "questions": 6, "task_accuracy": 88.89, "accuracy": 83.33, "macro_f1": 82.22, "average_recall": 88.89,
        "confusion": [[1, 0, 0], [1, 2, 0], [0, 0, 2]],
    });
    assert_eq!(piped(&["eval", "-", "--json"], mislabelled).succeeded().json(), [expected]);
}

#[test]
fn every_method_learns_and_scores_the_same_once_stored() {
    let forum = Forum::new();
    for method in ["layers", "drr", "contrastive-1", "contrastive-2", "svm", "baseline"] {
        let run = forum.train(method, &format!("--method {method} --dev {} {SMALL_NETWORKS}", forum.dev)).succeeded();
        let scores = &veritab(&["eval", &forum.dev, "--json", "--model", &forum.path(method)]).succeeded().json()[0];
        let scores =
            ["task_accuracy", "accuracy", "macro_f1", "average_recall"].map(|name| scores[name].as_f64().unwrap());
        assert!(scores[1] >= 90.0, "{method}: {scores:?}");
        assert_eq!(printed_scores(&run, method), [scores]);
    }
    assert_eq!(forum.manifest("drr")["members"][0]["heads"].as_array().unwrap().len(), 4);
    assert_eq!(forum.manifest("contrastive-2")["judges"].as_array().unwrap().len(), 30);
}

#[test]
fn cross_validation_chooses_among_methods() {
    let forum = Forum::new();
    let untrained_network = "--folds 2 --seeds 1 --epochs 1 --blocks 1 --rate 1e-9";
    let run = forum.train("model", &format!("--method drr,layers {untrained_network}")).succeeded();
    assert!(printed_scores(&run, "drr")[0][3] < printed_scores(&run, "layers")[0][3], "{}", run.stdout);
    assert_eq!(forum.manifest("model")["method"], "layers");
}

#[test]
fn a_search_improves_on_poor_settings_and_a_seed_repeats_it() {
    let forum = Forum::new();
    let weights = ["first", "second"].map(|out| {
        let run = forum.train(out, "--method drr --search 2 --folds 2 --seeds 1 --epochs 20 --rate 1e-9").succeeded();
        let chosen = run.stderr.lines().find(|line| line.starts_with("the search chose")).unwrap();
        assert!(!chosen.contains("--rate 0.000000001"), "{}", run.stderr);
        fs::read(forum.path(&format!("{out}/weights.safetensors"))).unwrap()
    });
    assert!(weights[0] == weights[1]);
}

#[test]
fn a_category_counts_however_it_is_written_and_an_unseen_one_is_as_none() {
    let forum = Forum::new();
    forum.train("model", "").succeeded();
    let factual = |category: &str| {
        let file = xml([question(category, "oslo date day", "")]);
        let run = piped(&["triage", "--file", "-", "--json", "--model", &forum.path("model")], file).succeeded();
        run.json()[0]["probabilities"]["factual"].as_f64().unwrap()
    };
    let (filed, unfiled) = (factual(r#"RELQ_CATEGORY="Rules""#), factual(""));
    assert!(filed > unfiled);
    assert_eq!(factual("RELQ_CATEGORY=\" rULES\u{a0}\""), filed);
    assert_eq!(factual(r#"RELQ_CATEGORY="Gardening""#), unfiled);
    let typed = veritab(&["triage", "oslo date day", "--category", "rules", "--json", "--model", &forum.path("model")]);
    assert_eq!(typed.succeeded().json()[0]["probabilities"]["factual"], filed);

    let filler = "the day ".repeat(1000);
    let long = [["oslo", "oslo"], ["dose", "oslo"], ["oslo", "dose"]].map(|[middle, end]| {
        let text = format!("{filler} {middle} {filler} {end}");
        let run = veritab(&["triage", &text, "--json", "--model", &forum.path("model")]).succeeded();
        run.json()[0]["probabilities"].clone()
    });
    assert!(long[0] == long[1] && long[0] != long[2], "a long question loses its middle, not its end: {long:?}");
    veritab(&["triage", "oslo", " ", "--model", &forum.path("model")]).assert_refused("question 2 is blank");
}

#[test]
fn bad_files_are_refused_with_the_line_and_the_cause() {
    let folder = TempDir::new().unwrap();
    let good = invented(0);
    for (content, message) in [
        (String::new(), "the input is empty"),
        ("<document/>".into(), "line 1: this is not forum XML"),
        (xml([good.clone(), question(r#"RELQ_FACT_LABEL="Spam""#, "a", "")]), "line 3: the label `Spam` is not"),
        (xml([question("", " ", "")]), "line 2: the question has no text"),
        (xml([question("", "a&nbsp;b", "")]), "line 2: `&nbsp;` is not an XML entity"),
        (format!("<xml>\n{good}"), "line 1: <xml> is never closed"),
        ("<xml>\n<RelQuestion><RelQSubject>Wh".into(), "line 2: <RelQuestion> is never closed"),
    ] {
        veritab(&["triage", "--file", &write(&folder, "bad.xml", content)])
            .assert_refused(&format!("bad.xml: {message}"));
    }
    let unlabelled = write(&folder, "unlabelled.xml", xml([question("", "a", "b")]));
    veritab(&["eval", &unlabelled]).assert_refused("no question has a label");
    veritab(&["eval", QUESTIONS, "--report", "report.html"]).assert_refused("not for forum questions");
}

#[test]
fn too_little_data_and_unfit_models_are_refused() {
    let forum = Forum::new();
    forum
        .train("model", "--folds 31")
        .assert_refused("31 folds need 31 factual questions to train on, and there are 30");
    veritab(&["triage", "oslo", "--model", "core/models/lite"]).assert_refused("where \"triage\" is needed");

    forum.train("model", "").succeeded();
    let mut manifest = forum.manifest("model");
    manifest["members"][0]["inputs"] = json!(["sentence"]);
    write(&forum.folder, "model/manifest.json", manifest.to_string());
    veritab(&["triage", "oslo", "--model", &forum.path("model")]).assert_refused("its weights do not fit");

    write(&forum.folder, "train.xml", xml((0..30).map(|at| invented(at).replace("RELQ_CATEGORY", "OTHER"))));
    forum.train("model", "--cross-validate category").assert_refused("use `--cross-validate random`");
    assert_eq!(printed_scores(&forum.train("model", "--cross-validate random").succeeded(), "layers").len(), 1);
}

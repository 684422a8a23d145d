//! `base`, with the real encoder, which is downloaded once.

use crate::training_data::{Lab, assert_close, probabilities};
use crate::{LABELLED, piped, veritab};

#[test]
fn base_links_by_meaning_and_says_so() {
    let table = "Town,Lawyers,Parks\nAlder,41,7\nBrook,18,12\nCorby,29,3\n";
    let check =
        |statement| piped(&["verify", "-", statement, "--model", "base", "--json"], table).succeeded().json().remove(0);
    let [right, wrong] = ["Alder has more attorneys than Brook.", "Brook has more attorneys than Corby."].map(check);
    assert!(right["verdict"] == "entailed" && wrong["verdict"] == "refuted", "{right} {wrong}");
    assert!(right["explanation"].as_str().unwrap().contains("taken to mean Lawyers"), "{right}");
    assert!(right["probabilities"]["entailed"].as_f64().unwrap() < 0.9, "{right}");
}

#[test]
fn base_trains_and_its_bundle_answers_as_its_folder_does() {
    let lab = Lab::new();
    lab.run("base", "model", "--epochs 30").succeeded();
    let accuracy = lab.score("accuracy", "--model", "model");
    assert!(accuracy >= 90.0, "{accuracy}");
    veritab(&["export", &lab.path("model"), "--out", &lab.path("bundle")]).succeeded();
    let [folder, bundle] =
        ["model", "bundle"].map(|name| veritab(&["predict", LABELLED, "--model", &lab.path(name)]).succeeded());
    assert_close(&probabilities(&bundle), &probabilities(&folder), 1e-4);
}

#[test]
fn base_keeps_what_lite_is_sure_of_only_when_it_was_trained_to() {
    let lab = Lab::new();
    lab.run("base", "alone", "--steps 1").succeeded();
    lab.run("base", "deferring", "--steps 1 --defer-to-lite 0.8").succeeded();
    let statements = ["North's revenue was 1,904.2 million in 2024.", "Staff are happy."];
    let [lite, alone, deferring] = ["lite".to_owned(), lab.path("alone"), lab.path("deferring")].map(|model| {
        veritab(&[&["verify", crate::REVENUE, "--json", "--model", &model], &statements[..]].concat())
            .succeeded()
            .json()
    });
    assert!(deferring[0] == lite[0] && alone[0] != lite[0], "{deferring:?}");
    assert_eq!(deferring[1], alone[1]);
}

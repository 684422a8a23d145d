//! Writes that fail part of the way through. A limit on the size of files stands in for a full disk.

use std::fs;
use std::process::Stdio;

use crate::training_data::{Lab, TAPAS};
use crate::{LABELLED, Run, finish, limited, veritab};

fn with_little_room(args: &[impl AsRef<std::ffi::OsStr>]) -> Run {
    finish(limited("-f 1", args).spawn().unwrap())
}

fn files(folder: &str) -> Vec<(String, Vec<u8>)> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut files: Vec<_> =
        entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())).collect();
    files.sort();
    files
}

#[test]
fn a_failed_write_leaves_no_new_file_and_spares_the_old_one() {
    let lab = Lab::new();
    let [bundle, submission, reports] = ["bundle", "submission", "reports"].map(|name| lab.path(name));
    let report = format!("{reports}/report.html");
    let commands: [(&[&str], &str); 3] = [
        (&["export", TAPAS, "--out", &bundle], &bundle),
        (&["predict", LABELLED, "--format", "semeval", "--out", &submission], &submission),
        (&["eval", LABELLED, "--report", &report], &reports),
    ];
    for (args, folder) in commands {
        fs::create_dir(folder).unwrap();
        with_little_room(args).assert_refused(folder);
        assert_eq!(files(folder), []);
        veritab(args).succeeded();
        let whole = files(folder);
        with_little_room(args).assert_refused(folder);
        assert!(files(folder) == whole, "{args:?}");
    }
}

#[test]
fn training_that_could_not_write_its_model_can_be_run_again() {
    let lab = Lab::new();
    with_little_room(&lab.arguments("lite", "model", "--steps 2")).assert_refused("cannot write in the folder");
    assert!(files(&lab.path("model")).iter().all(|(name, _)| name == "checkpoint.safetensors"));
    lab.run("lite", "model", "--steps 2").succeeded();
}

#[test]
fn output_that_cannot_be_written_is_an_error() {
    let lab = Lab::new();
    let output = Stdio::from(fs::File::create(lab.path("findings.jsonl")).unwrap());
    finish(limited("-f 1", &["predict", LABELLED]).stdout(output).spawn().unwrap())
        .assert_refused("cannot write to standard output");
}

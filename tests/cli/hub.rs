//! `--from NAME`, against a stand-in for Hugging Face on this machine.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc;
use std::thread;

use crate::training_data::{BERT, Lab};
use crate::{command, example, finish};

/// Serves the small BERT as `small/bert`, as `small/cut` with half of each file, and as `small/portal` with a page in
/// place of each. Reports each path asked for.
fn serve() -> (String, mpsc::Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (endpoint, (sender, requests)) = (format!("http://{}", listener.local_addr().unwrap()), mpsc::channel());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let head: Vec<_> =
                BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
            let path = head[0].split(' ').nth(1).unwrap();
            sender.send(path.to_owned()).unwrap();
            let (model, file) = (path.split_once("/resolve/").unwrap().0, path.rsplit('/').next().unwrap());
            let (status, body) = match model {
                "/small/gone" => (404, Vec::new()),
                "/small/portal" => (200, b"<html>Please sign in.</html>".to_vec()),
                _ => (200, example(&format!("{BERT}/{file}"))),
            };
            write!(stream, "HTTP/1.1 {status} -\r\nconnection: close\r\ncontent-length: {}\r\n\r\n", body.len())
                .unwrap();
            stream.write_all(&body[..if model == "/small/cut" { body.len() / 2 } else { body.len() }]).unwrap();
        }
    });
    (endpoint, requests)
}

#[test]
fn a_named_model_is_downloaded_once_and_a_failed_download_is_not_kept() {
    let (lab, (endpoint, requests)) = (Lab::new(), serve());
    let train = |name: &str| {
        let mut command = command(&lab.arguments("tapas", "model", &format!("--from {name} --steps 1")));
        command.env_clear().env("HF_ENDPOINT", &endpoint).env("HF_HOME", lab.path("cache"));
        (finish(command.spawn().unwrap()), requests.try_iter().count())
    };
    for downloads in [4, 0] {
        let (run, asked) = train("small/bert");
        run.succeeded();
        assert_eq!(asked, downloads);
    }
    for name in ["small/gone", "small/cut", "small/cut"] {
        let (run, asked) = train(name);
        run.assert_refused("Hugging Face did not give it");
        assert_eq!(asked, 1);
    }
    for _ in 0..2 {
        let (run, asked) = train("small/portal");
        run.assert_refused("small/portal: the model cannot be used: config.json");
        assert_eq!(asked, 4);
    }
}

#[test]
fn base_refuses_an_encoder_with_another_hash() {
    let (lab, (endpoint, _requests)) = (Lab::new(), serve());
    let mut command = command(&["verify", crate::REVENUE, "North grew.", "--model", "base"]);
    command.env_clear().env("HF_ENDPOINT", &endpoint).env("HF_HOME", lab.path("cache"));
    finish(command.spawn().unwrap()).assert_refused("does not have the expected hash");
    let kept = std::fs::read_dir(lab.path("cache/veritab/sentence-transformers/all-MiniLM-L6-v2")).unwrap();
    assert_eq!(kept.map(|entry| entry.unwrap().file_name()).collect::<Vec<_>>(), [".lock"]);
}

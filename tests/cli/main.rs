//! Scenarios through the real `veritab` binary.

mod bad_input;
mod base;
mod completions;
mod damaged_models;
mod devices;
mod eval;
#[cfg(unix)]
mod full_disk;
mod fuzz;
mod hub;
mod layouts;
#[cfg(target_os = "linux")]
mod limits;
mod models;
mod predict;
mod properties;
mod reasoning;
mod resume;
mod semeval;
mod table;
mod train;
mod training_data;
mod triage;
mod unsettled;
mod verify;

use std::ffi::OsStr;
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::{fs, thread};

use serde_json::Value;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_veritab");
const REVENUE: &str = "examples/revenue.csv";
const LABELLED: &str = "examples/labelled.jsonl";

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One text field of each line of JSON.
    fn field(&self, name: &str) -> Vec<String> {
        self.json().iter().map(|line| line[name].as_str().unwrap().to_owned()).collect()
    }

    #[track_caller]
    fn succeeded(self) -> Run {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self
    }

    #[track_caller]
    fn assert_refused(&self, message: &str) {
        assert_eq!(self.status, 2, "{}", self.stderr);
        assert!(self.stderr.contains(message), "expected `{message}` in: {}", self.stderr);
    }
}

/// The binary, in the repository's root, with its three streams piped.
fn command(args: &[impl AsRef<OsStr>]) -> Command {
    with_arguments(Command::new(BINARY), args)
}

/// The same under a `ulimit`. A write past the limit fails, where it would otherwise kill.
#[cfg(unix)]
fn limited(limit: &str, args: &[impl AsRef<OsStr>]) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("trap '' XFSZ; ulimit {limit}; exec \"$@\""), "sh", BINARY]);
    with_arguments(shell, args)
}

fn with_arguments(mut command: Command, args: &[impl AsRef<OsStr>]) -> Command {
    command.args(args).current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn start(args: &[impl AsRef<OsStr>]) -> Child {
    command(args).spawn().unwrap()
}

fn veritab(args: &[impl AsRef<OsStr>]) -> Run {
    piped(args, "")
}

fn piped(args: &[impl AsRef<OsStr>], input: impl AsRef<[u8]>) -> Run {
    let mut child = start(args);
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    thread::spawn(move || stdin.write_all(&input));
    finish(child)
}

/// The finding for one statement on a table's text.
fn of_table(table: &str, statement: &str) -> Value {
    piped(&["verify", "-", statement, "--json"], table).succeeded().json().remove(0)
}

fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// How many rounds a fuzzing test runs: `VERITAB_FUZZ` times the usual.
fn rounds(usual: u64) -> u64 {
    usual * std::env::var("VERITAB_FUZZ").map_or(1, |times| times.parse().unwrap())
}

/// Writes a file and gives its path.
fn write(folder: &TempDir, name: &str, content: impl AsRef<[u8]>) -> String {
    let path = folder.path().join(name);
    fs::write(&path, content).unwrap();
    path.to_str().unwrap().to_owned()
}

fn example(path: &str) -> Vec<u8> {
    fs::read(format!("{}/../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

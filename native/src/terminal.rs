//! Writes to standard output and standard error, so that users' text stays text.

use std::io::{self, BufWriter, ErrorKind, Write};

use anyhow::{Context, Result};
use serde::Serialize;
use veritab_core::table::is_invisible;

/// Whether anything still reads standard output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pipe {
    Open,
    Closed,
}

/// Writes to standard output. A reader that has left, as `head` does, is no error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Pipe> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(Pipe::Closed),
        written => written.map(|()| Pipe::Open).context("cannot write to standard output"),
    }
}

/// Writes a line of JSON, escaping also the control characters that JSON would allow.
pub fn json_line<T: Serialize>(out: &mut dyn Write, value: &T) -> io::Result<()> {
    let json = serde_json::to_string(value)?;
    let mut written = 0;
    for (at, found) in json.match_indices(is_invisible) {
        out.write_all(&json.as_bytes()[written..at])?;
        found.encode_utf16().try_for_each(|unit| write!(out, "\\u{unit:04x}"))?;
        written = at + found.len();
    }
    writeln!(out, "{}", &json[written..])
}

/// The text on one line, without control characters.
pub fn plain(text: &str) -> String {
    let text = console::strip_ansi_codes(text);
    let spaced = text.chars().map(|character| if character.is_whitespace() { ' ' } else { character });
    spaced.filter(|&character| !is_invisible(character)).collect()
}

pub fn report(error: &anyhow::Error) {
    note(&format!("error: {error:#}"));
}

/// Writes lines to standard error. If that fails, there is nowhere left to say so.
pub fn note(message: &str) {
    let lines: Vec<String> = message.lines().map(plain).collect();
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}

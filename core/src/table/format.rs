//! Which kind of file some bytes are.

use super::ReadError;
use super::text::unfenced;

/// A kind of file that holds tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Cells separated by commas, semicolons, tabs, pipes or spaces.
    Csv,
    Html,
    Markdown,
    Xlsx,
    /// SEM-TAB-FACTS XML.
    Xml,
    /// One JSON object a line, each with `rows`.
    Jsonl,
}

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

impl Format {
    /// The format that a file's name says, or else the one that its content shows.
    pub fn guess(file_name: Option<&str>, bytes: &[u8]) -> Format {
        let named = file_name.filter(|_| !bytes.starts_with(ZIP_SIGNATURE)).and_then(Format::from_name);
        named.unwrap_or_else(|| Format::from_content(bytes))
    }

    /// The format that a file name's extension says.
    pub fn from_name(file_name: &str) -> Option<Format> {
        match file_name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "csv" | "tsv" | "tab" | "psv" => Some(Format::Csv),
            "html" | "htm" | "xhtml" => Some(Format::Html),
            "md" | "markdown" => Some(Format::Markdown),
            "xlsx" | "xlsm" => Some(Format::Xlsx),
            "xml" => Some(Format::Xml),
            "jsonl" | "ndjson" | "json" => Some(Format::Jsonl),
            _ => None,
        }
    }

    /// The format of pasted or piped content.
    pub fn from_content(bytes: &[u8]) -> Format {
        const HEAD_BYTES: usize = 1 << 20;
        if bytes.starts_with(ZIP_SIGNATURE) {
            return Format::Xlsx;
        }
        let head = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(HEAD_BYTES)]).0.to_ascii_lowercase();
        let head = unfenced(&head).trim_start();
        let has = |tags: &[&str]| tags.iter().any(|tag| head.contains(tag));
        let starts_with_tag = head.starts_with('<') && has(&["</", "<!doctype", "<html", "<table", "<document"]);
        if head.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '}'])) {
            Format::Jsonl
        } else if starts_with_tag && has(&["<document", "<cell "]) && !has(&["<td", "<html"]) {
            Format::Xml
        } else if head.lines().any(is_markdown_rule) && !(starts_with_tag && has(&["<table"])) {
            Format::Markdown
        } else if starts_with_tag || has(&["<table"]) && has(&["<tr"]) {
            Format::Html
        } else {
            Format::Csv
        }
    }
}

/// The `|---|:--:|` line under a Markdown table's header.
fn is_markdown_rule(line: &str) -> bool {
    let is_dashes = |cell: &str| {
        let dashes = cell.trim().trim_matches(':');
        !dashes.is_empty() && dashes.bytes().all(|byte| byte == b'-')
    };
    // A row of missing values in pipe-separated text, `-|-|-`, is not a rule.
    let is_marked = line.contains("--") || line.trim_start().starts_with('|');
    line.contains('|') && is_marked && line.trim().trim_matches('|').split('|').all(is_dashes)
}

/// Names the files that people take for tables but that no reader takes.
pub(super) fn refuse_foreign(bytes: &[u8]) -> Result<(), ReadError> {
    const SIGNATURES: [(&[u8], &str); 5] = [
        (b"\xd0\xcf\x11\xe0", "an old or password-protected Office file"),
        (b"%PDF-", "a PDF"),
        (b"\x89PNG", "an image"),
        (b"\xff\xd8\xff", "an image"),
        (b"\x1f\x8b", "a gzip archive"),
    ];
    match SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        Some((_, kind)) => Err(ReadError::Unsupported(kind)),
        None => Ok(()),
    }
}

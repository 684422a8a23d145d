//! How a delimited file separates and quotes its cells.

use std::borrow::Cow;

use csv::{ReaderBuilder, StringRecord};

use crate::table::ReadError;

/// In order of preference: a comma is the likeliest to be part of a cell.
const SEPARATORS: [u8; 4] = *b"\t;|,";
const SAMPLE_ROWS: usize = 200;
const SAMPLE_BYTES: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub separator: u8,
    pub quoting: bool,
    /// Whether quotes inside a cell are written `\"` rather than `""`.
    pub backslashes: bool,
}

/// The separator that Excel's `sep=;` line names, and the text after that line.
pub(super) fn declared(text: &str) -> Option<(u8, &str)> {
    let (first, rest) = text.split_at(text.find(['\r', '\n'])?);
    let rest = rest.strip_prefix("\r\n").unwrap_or(&rest[1..]);
    match first.trim_matches('"').as_bytes().split_at_checked(4)? {
        (key, [separator, padding @ ..]) if key.eq_ignore_ascii_case(b"sep=") && separator.is_ascii() => {
            padding.iter().all(|byte| byte == separator || *byte == b' ').then_some((*separator, rest))
        }
        _ => None,
    }
}

impl Dialect {
    pub fn new(text: &str, separator: u8) -> Dialect {
        // In standard quoting, a letter never follows a lone quote inside a cell.
        let backslashes = text.split("\\\"").skip(1).any(|after| after.starts_with(char::is_alphanumeric));
        Dialect { separator, quoting: !(separator == b'\t' && has_literal_quotes(text)), backslashes }
    }

    /// The dialect that splits the first rows most evenly.
    pub fn detect(text: &str) -> Result<Dialect, ReadError> {
        let head = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
        let sample = |separator| {
            let dialect = Dialect::new(head, separator);
            let head = dialect.without_space_before_quotes(head);
            let rows = dialect.reader().from_reader(head.as_bytes()).into_records().map_while(Result::ok);
            let rows: Vec<_> = rows.take(SAMPLE_ROWS).collect();
            (evenness(&rows, separator), separator, rows)
        };
        let prefer = |best: (usize, u8, _), next: (usize, u8, _)| if next.0 > best.0 { next } else { best };
        let (_, separator, rows) = SEPARATORS.into_iter().map(sample).fold((0, b',', sample(b',').2), prefer);
        if separator != b'\t' && is_prose(&rows) {
            return Err(ReadError::NoTable("this is running text, with no columns"));
        }
        Ok(Dialect::new(text, separator))
    }

    pub fn reader(self) -> ReaderBuilder {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(self.separator).quoting(self.quoting);
        builder.escape(self.backslashes.then_some(b'\\'));
        builder
    }

    /// People type `a, "1,200"`, but a quote only counts straight after the separator.
    pub fn without_space_before_quotes(self, text: &str) -> Cow<'_, str> {
        let separator = char::from(self.separator);
        let mut closed_up = String::new();
        let mut copied = 0;
        for (space, _) in text.match_indices(" \"") {
            let before = text[copied..space].trim_end_matches(' ');
            let opens_cell = !text[space + 2..].starts_with(['"', '\r', '\n', separator]);
            if self.quoting && before.ends_with(separator) && opens_cell {
                closed_up.push_str(before);
                copied = space + 1;
            }
        }
        if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(closed_up + &text[copied..]) }
    }
}

/// Tab-separated text often has no quoting, so a cell may start with a quote: `"Weird Al" Yankovic`, or a ditto mark.
fn has_literal_quotes(text: &str) -> bool {
    let widths = || text.lines().filter(|line| !line.is_empty()).map(|line| line.matches('\t').count());
    let is_unpaired = |cell: &str| cell.starts_with('"') && (cell.len() == 1 || !cell.ends_with('"'));
    let before_last_cell = text.trim_end().rsplit_once('\t').map_or("", |(before, _)| before);
    before_last_cell.split(['\t', '\r', '\n']).any(is_unpaired) && widths().min() == widths().max()
}

/// Counts the rows that a separator splits, and again those that it splits into the commonest number of cells.
fn evenness(rows: &[StringRecord], separator: u8) -> usize {
    let is_split = |row: &&StringRecord| row.len() > 1 && !(separator == b',' && has_only_number_commas(row));
    let mut widths: Vec<usize> = rows.iter().filter(is_split).map(StringRecord::len).collect();
    widths.sort_unstable();
    widths.len() + widths.chunk_by(|a, b| a == b).map(<[usize]>::len).max().unwrap_or(0)
}

/// Whether a row split at commas is really one like `North;1,5;2,5`.
fn has_only_number_commas(row: &StringRecord) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    row.as_slice().contains(['\t', ';', '|'])
        && row
            .iter()
            .zip(row.iter().skip(1))
            .all(|(left, right)| left.ends_with(is_digit) && right.starts_with(is_digit))
}

/// Whether the rows are lines of sentences, split only where their punctuation happens to fall.
fn is_prose(rows: &[StringRecord]) -> bool {
    let is_sentence = |row: &StringRecord| {
        let words = row.as_slice().split_whitespace().count();
        let is_punctuation = |(left, right): (&str, &str)| {
            right.is_empty() || right.starts_with(' ') && !left.ends_with(' ') || is_digit_group(left, right)
        };
        row.iter().zip(row.iter().skip(1)).all(is_punctuation)
            && (words >= 5 * row.len() || words >= 3 && row.as_slice().trim_end().ends_with(['.', '!', '?']))
    };
    let Some(first) = rows.first() else { return false };
    let has_header = first.len() > 1 && !is_sentence(first) && rows.iter().all(|row| row.len() == first.len());
    let has_columns = rows.iter().filter(|row| row.len() > 1 && !is_sentence(row)).count() * 4 > rows.len();
    !has_header && !has_columns && rows.iter().filter(|row| is_sentence(row)).count() * 2 >= rows.len()
}

fn is_digit_group(left: &str, right: &str) -> bool {
    left.ends_with(|last: char| last.is_ascii_digit()) && right.bytes().take_while(u8::is_ascii_digit).count() == 3
}

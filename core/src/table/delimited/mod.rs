//! CSV and its relatives. Title lines and blank lines stay in the grid, so that rows keep their numbers.

mod dialect;
mod records;

use csv::StringRecord;

use self::dialect::Dialect;
use super::limits::{MAX_CELLS, MAX_WORDS};
use super::text::count_words;
use super::{Builder, ReadError, Table, line_at, sample, spaced};

pub(super) fn read(text: &str) -> Result<Table, ReadError> {
    if let Some(Ok(start)) = sample::start_of(text).map(read_whole) {
        sample::check_height(&start, record_ends(text))?;
    }
    if text.len() > MAX_WORDS && count_words(text) > MAX_WORDS {
        return Err(ReadError::TooManyWords);
    }
    read_whole(text)
}

/// The lines that end outside quotes, up to the last that is not blank. A spreadsheet may save a million blank ones.
fn record_ends(text: &str) -> impl Iterator<Item = &str> {
    let mut quotes = 0;
    text.trim_end_matches(|c: char| c.is_whitespace() || ",;|\"".contains(c)).split('\n').filter(move |line| {
        quotes += line.bytes().filter(|&byte| byte == b'"').count();
        quotes % 2 == 0
    })
}

fn read_whole(text: &str) -> Result<Table, ReadError> {
    match dialect::declared(text) {
        Some((separator, rest)) => read_with(rest, Dialect::new(rest, separator)).map_err(|error| error.below(1)),
        None => spaced::read(text).unwrap_or_else(|| read_with(text, Dialect::detect(text)?)),
    }
}

fn read_with(text: &str, dialect: Dialect) -> Result<Table, ReadError> {
    // A record is held whole before its cells are counted.
    let is_too_wide = |line: &[u8]| {
        line.len() > MAX_CELLS && line.iter().filter(|&&byte| byte == dialect.separator).count() > MAX_CELLS
    };
    if text.as_bytes().split(|byte| b"\r\n".contains(byte)).any(is_too_wide) {
        return Err(ReadError::TooManyCells);
    }
    let text = dialect.without_space_before_quotes(text);
    let mut builder = Builder::default();
    let mut split_numbers = SplitNumbers::default();
    let mut filled_rows = 0;
    let title = title_with_commas(&text).filter(|_| dialect.separator == b',');
    records::for_each(&text, dialect, |row, offset, record| {
        filled_rows += usize::from(record.iter().any(|field| !field.trim().is_empty()));
        if let Some(title) = title.filter(|_| row == 0) {
            return builder.put([0, 0], title);
        }
        if dialect.separator == b',' {
            split_numbers.see(record, offset);
        }
        record.iter().enumerate().try_for_each(|(column, field)| builder.put([row, column], field))
    })?;
    if filled_rows == 1 {
        return Err(ReadError::NoTable("there is only one line, and a table needs a header and a row"));
    }
    split_numbers.check(&text)?;
    builder.finish()
}

/// A typed title such as `Sales by region, 2024`: its commas have a space after them, where the next line's have none.
fn title_with_commas(text: &str) -> Option<&str> {
    let mut lines = text.lines();
    let (first, next) = (lines.next()?, lines.find(|line| !line.trim().is_empty())?);
    let is_prose =
        first.contains(", ") && first.matches(',').count() == first.matches(", ").count() && !first.contains('"');
    (is_prose && !next.contains(", ") && next.matches(',').count() > first.matches(',').count()).then_some(first)
}

/// Watches for `North,1,904.2`: an unquoted thousands separator, which would shift the row's figures.
#[derive(Default)]
struct SplitNumbers {
    widest_clean_row: usize,
    /// The width, offset and number of the widest row that may hold a split number.
    suspect: Option<(usize, usize, String)>,
}

impl SplitNumbers {
    fn see(&mut self, record: &StringRecord, offset: usize) {
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let is_split = |&(left, right): &(&str, &str)| {
            let left = left.trim_start_matches([' ', '-', '+', '(', '$', '€', '£', '¥']);
            digits(right) == 3 && (1..=3).contains(&left.len()) && digits(left) == left.len()
        };
        let Some((left, right)) = record.iter().zip(record.iter().skip(1)).find(is_split) else {
            self.widest_clean_row = self.widest_clean_row.max(record.len());
            return;
        };
        let width = record.len() - record.iter().rev().take_while(|field| field.trim().is_empty()).count();
        if self.suspect.as_ref().is_none_or(|(widest, ..)| width > *widest) {
            self.suspect = Some((width, offset, format!("{left},{right}")));
        }
    }

    fn check(self, text: &str) -> Result<(), ReadError> {
        match self.suspect {
            Some((width, offset, number)) if self.widest_clean_row > 1 && width > self.widest_clean_row => {
                let expected = self.widest_clean_row;
                let cause =
                    format!("the row has {width} cells, not {expected}: if {number} is one number, put it in quotes");
                Err(ReadError::Malformed { line: line_at(text, offset), cause })
            }
            _ => Ok(()),
        }
    }
}

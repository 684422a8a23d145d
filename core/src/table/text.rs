//! Bytes to text, and text to what a cell holds.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::ReadError;
use super::limits::MAX_BYTES;

/// Decodes text by its byte-order mark, or else the named encoding, or else as UTF-8.
pub fn decode<'a>(bytes: &'a [u8], encoding: Option<&str>) -> Result<Cow<'a, str>, ReadError> {
    if bytes.len() > MAX_BYTES {
        return Err(ReadError::TooManyBytes { limit: MAX_BYTES });
    }
    let named = |label: &str| {
        Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| ReadError::UnknownEncoding(label.into()))
    };
    let (text, used, malformed) = encoding.map_or(Ok(UTF_8), named)?.decode(bytes);
    if text.contains('\0') {
        return Err(ReadError::Binary { offset: bytes.iter().position(|&byte| byte == 0).unwrap_or(0) });
    }
    if malformed {
        let line = line_at(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        return Err(ReadError::Encoding { line, encoding: used.name() });
    }
    Ok(text)
}

/// Text copied from a chat or a README, without the code fence around it. Its lines keep their numbers.
pub(super) fn unfenced(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("```"));
    let body = inside.and_then(|inside| inside.get(inside.find(['\r', '\n'])?..));
    body.filter(|body| !body.contains("```")).unwrap_or(text)
}

/// The line, from 1, that holds a byte.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    let bytes = text.as_bytes();
    let ends_line = |&index: &usize| match bytes[index] {
        b'\r' => bytes.get(index + 1) != Some(&b'\n'),
        byte => byte == b'\n',
    };
    1 + (0..offset.min(bytes.len())).filter(ends_line).count()
}

/// Control characters, soft hyphens, zero-width spaces and the marks that reorder text.
#[doc(hidden)]
pub fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
        || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text trimmed, with runs of white space as one space and without invisible characters.
pub(crate) fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    push_tidy(&mut tidied, text);
    tidied
}

/// The text as it is, unless it has invisible characters, which would split its words and figures.
pub(crate) fn visible(text: &str) -> Cow<'_, str> {
    if text.contains(|c: char| is_invisible(c) && !c.is_whitespace()) { tidy(text).into() } else { text.into() }
}

/// Runs of letters and runs of digits. Every byte outside ASCII counts as part of a letter, which is near enough for a limit.
pub(super) fn count_words(text: &str) -> usize {
    let kind = |byte: u8| {
        u8::from(byte.wrapping_sub(b'0') < 10) | (2 * u8::from(((byte | 32).wrapping_sub(b'a') < 26) | (byte > 127)))
    };
    let starts_word = |before: u8, byte: u8| u8::from((kind(byte) != 0) & (kind(byte) != kind(before)));
    let Some((&first, rest)) = text.as_bytes().split_first() else { return 0 };
    // Without branches, and summed in bytes, so that it compiles to vector instructions.
    let chunks = text.as_bytes().chunks(128).zip(rest.chunks(128));
    let counts = chunks.map(|(before, bytes)| before.iter().zip(bytes).map(|(&a, &b)| starts_word(a, b)).sum::<u8>());
    counts.chain([starts_word(b' ', first)]).map(usize::from).sum()
}

pub(super) fn push_tidy(out: &mut String, text: &str) {
    if text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return out.push_str(text);
    }
    let start = out.len();
    let mut after_space = false;
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        if character == '\u{1b}' && characters.as_str().starts_with('[') {
            // A terminal colour code runs to its first letter.
            characters.find(char::is_ascii_alphabetic);
        } else if character.is_whitespace() || character.is_control() {
            after_space = true;
        } else if !is_invisible(character) {
            if after_space && out.len() > start {
                out.push(' ');
            }
            after_space = false;
            out.push(character);
        }
    }
}

/// The caption that the text just above a table gives it: a heading or "Table 2. …", but not running prose.
pub(super) fn caption_from(above: &str) -> String {
    let text = tidy(above);
    let is_labelled = text.strip_prefix("Table").is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
    let is_heading = text.chars().count() <= 150 && !text.ends_with(['.', '!', '?']);
    if is_labelled || is_heading { text } else { String::new() }
}

/// Raised text as plain text that cannot run into the figure before it: `12<sup>1</sup>` is not 121.
pub(super) fn superscript(raised: &str) -> String {
    const PLAIN: &str = "0123456789+-−–";
    const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻";
    let text = tidy(raised);
    let is_citation = text.starts_with('[') && text.ends_with(']');
    let is_ordinal = ["st", "nd", "rd", "th"].contains(&text.as_str());
    let raise = |plain: char| PLAIN.chars().zip(RAISED.chars()).find(|pair| pair.0 == plain).map(|pair| pair.1);
    if is_citation {
        String::new()
    } else if let Some(digits) = text.chars().map(raise).collect::<Option<String>>() {
        digits
    } else if is_ordinal || !text.contains(char::is_alphanumeric) {
        text
    } else {
        format!("[{}]", text.trim_matches(['(', ')']))
    }
}

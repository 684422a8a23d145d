//! The numbers and dates in a text, read as TAPAS's tokenizer reads them.
//!
//! This is far weaker than [`crate::value`], and has to be: a pretrained TAPAS has learnt these very mistakes.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::dates::{self, Date};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Date(Date),
}

static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"((^|\s)[+-])?(\.\d+|\d+(,\d\d\d)*(\.\d*)?)").expect("the pattern is valid"));
const CARDINALS: &str = "zero one two three four five six seven eight nine ten eleven twelve";
const ORDINALS: &str = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth";
const MOST_WORDS_IN_A_DATE: usize = 5;

/// In reading order. A year is both a number and a date, and a value inside a longer one is left out.
pub fn scan(text: &str) -> Vec<Value> {
    let text = text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    // In this order, a span comes after every span that holds it.
    let key = |span: &Range<usize>| (span.start, Reverse(span.end));
    let mut spans = BTreeMap::<_, Vec<Value>>::new();
    for found in NUMBER.find_iter(&text) {
        spans.extend(number(found.as_str()).map(|value| (key(&found.range()), vec![Value::Number(value)])));
    }
    let words = words(&text);
    for (at, word) in words.iter().enumerate() {
        let spelt = |names: &str| names.split(' ').position(|name| name == &text[word.clone()]).map(|at| at as f64);
        if let Some(value) = number(&text[word.clone()]).or_else(|| spelt(CARDINALS)).or_else(|| spelt(ORDINALS)) {
            spans.entry(key(word)).or_insert_with(|| vec![Value::Number(value)]);
        }
        for span in words[..=at].iter().rev().take(MOST_WORDS_IN_A_DATE).map(|first| first.start..word.end) {
            if let Some(date) = dates::parse(&text[span.clone()]) {
                spans.entry(key(&span)).or_default().push(Value::Date(date));
            }
        }
    }
    let (mut values, mut reached) = (Vec::new(), 0);
    for ((_, Reverse(end)), found) in spans {
        if end > reached {
            reached = end;
            values.extend(found);
        }
    }
    values
}

fn number(text: &str) -> Option<f64> {
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|suffix| text.strip_suffix(suffix)).unwrap_or(text);
    digits.trim().replace(',', "").parse().ok().filter(|value: &f64| value.is_finite())
}

/// The runs of letters and digits.
fn words(text: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    for (start, character) in text.match_indices(char::is_alphanumeric) {
        match words.last_mut().filter(|word| word.end == start) {
            Some(word) => word.end += character.len(),
            None => words.push(start..start + character.len()),
        }
    }
    words
}

//! How a question is put, whatever it is about.

use std::sync::LazyLock;

use regex_lite::Regex;

static SIGNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let lines = include_str!("form.txt").lines().filter(|line| !line.starts_with('#'));
    let patterns = lines.filter_map(|line| line.split_once(' ')).map(|(_name, pattern)| pattern.trim());
    patterns.map(|pattern| Regex::new(pattern).expect("the patterns are valid")).collect()
});

/// Training posts are no longer than about this, so greater lengths would be extrapolated.
const LONGEST: usize = 1000;

/// 1 or 0 for each sign, then the logarithm of the length.
pub fn of(text: &str) -> Vec<f32> {
    let text = text.to_lowercase();
    let signs = SIGNS.iter().map(|sign| f32::from(sign.is_match(&text)));
    signs.chain([(text.len().min(LONGEST) as f32).ln_1p()]).collect()
}

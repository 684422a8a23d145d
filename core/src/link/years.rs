//! Years as single words.

pub fn parse(word: &str) -> Option<i16> {
    word.parse().ok().filter(|year| word.len() == 4 && (1800..=2100).contains(year))
}

/// Whether a word is the `24` or `2024` that follows 2023.
pub fn ends_season(year: i16, word: &str) -> bool {
    word.parse() == Ok(if word.len() == 2 { (year + 1) % 100 } else { year + 1 }) && word.len() > 1
}

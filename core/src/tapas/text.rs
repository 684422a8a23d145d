//! A cell or a statement as tokens, each of which knows its word.

use std::collections::HashSet;

use rust_stemmers::{Algorithm, Stemmer};

use crate::VerifyError;
use crate::encoder::Tokenizer;

#[derive(Default)]
pub struct Text {
    pub tokens: Vec<Token>,
    /// The terms of each stretch between spaces.
    stretches: Vec<Vec<String>>,
}

pub struct Token {
    pub id: u32,
    /// The place in the text of the first token of this token's word. A cell is cut between words.
    pub word_start: usize,
    stretch: usize,
}

impl Text {
    /// Reads no word that starts after the first `most` tokens.
    pub fn new(text: &str, tokenizer: &Tokenizer, most: usize) -> Result<Text, VerifyError> {
        let says_nothing = !text.contains(char::is_alphanumeric)
            || ["n/a", "nan"].iter().any(|nothing| text.trim().eq_ignore_ascii_case(nothing));
        // Transformers gives a blank cell no token at all, though the original TAPAS gave it [EMPTY] too.
        if says_nothing && !text.is_empty() {
            let token = Token { id: tokenizer.empty, word_start: 0, stretch: 0 };
            return Ok(Text { tokens: vec![token], stretches: vec![Vec::new()] });
        }
        let (mut read, mut word_start) = (Text::default(), 0);
        for stretch in text.split(' ') {
            for id in tokenizer.ids(stretch)? {
                if !tokenizer.continues_word(id) {
                    word_start = read.tokens.len();
                }
                read.tokens.push(Token { id, word_start, stretch: read.stretches.len() });
            }
            read.stretches.push(terms(stretch));
            if read.tokens.len() > most {
                break;
            }
        }
        Ok(read)
    }

    /// How many tokens are left when the words that start at `cap` or later are cut.
    pub fn length_within(&self, cap: usize) -> usize {
        self.tokens.partition_point(|token| token.word_start < cap)
    }

    /// Whether the token's stretch of text is also among `others`.
    pub fn matches(&self, token: &Token, others: &HashSet<String>) -> bool {
        let terms = &self.stretches[token.stretch];
        !terms.is_empty() && terms.iter().all(|term| others.contains(term))
    }
}

/// A text's word stems and whole numbers, which are what can match.
pub fn terms(text: &str) -> Vec<String> {
    let (text, stemmer) = (text.to_lowercase().replace(',', ""), Stemmer::create(Algorithm::English));
    let words = text.split(|character: char| !character.is_alphanumeric() && character != '.');
    let words = words.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty());
    words.map(|word| stemmer.stem(word).into_owned()).collect()
}

//! A place in a text. Every step gives a new cursor, so a failed reading needs no undoing.

pub(super) const DASHES: [char; 7] = ['-', '−', '–', '—', '‐', '‑', '‒'];

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    /// The text with ASCII letters in lower case, which keeps its byte offsets.
    lower: &'a str,
    original: &'a str,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(lower: &'a str, original: &'a str) -> Self {
        Cursor { lower, original, at: 0 }
    }

    #[inline]
    pub fn rest(self) -> &'a str {
        &self.lower[self.at..]
    }

    pub fn before(self) -> &'a str {
        &self.lower[..self.at]
    }

    /// The text from here to `end`, in its own letter case.
    pub fn written(self, end: Self) -> &'a str {
        &self.original[self.at..end.at]
    }

    #[inline]
    pub fn peek(self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn skip(self, bytes: usize) -> Self {
        Cursor { at: self.at + bytes, ..self }
    }

    pub fn take_while(self, keep: impl Fn(char) -> bool) -> (&'a str, Self) {
        let rest = self.rest();
        let length = rest.find(|c| !keep(c)).unwrap_or(rest.len());
        (&rest[..length], self.skip(length))
    }

    /// The scanner spends its time here, so ASCII is passed without decoding.
    #[inline]
    fn take_mostly_ascii(self, keep_ascii: impl Fn(&u8) -> bool, keep: impl Fn(char) -> bool) -> (&'a str, Self) {
        let rest = &self.lower.as_bytes()[self.at..];
        let length = rest.iter().take_while(|byte| keep_ascii(byte)).count();
        if rest.get(length).is_some_and(|byte| !byte.is_ascii()) {
            return self.take_while(keep);
        }
        (&self.lower[self.at..self.at + length], self.skip(length))
    }

    #[inline]
    pub fn spaces(self) -> Self {
        self.take_mostly_ascii(|&byte| char::from(byte).is_whitespace() && byte.is_ascii(), char::is_whitespace).1
    }

    #[inline]
    pub fn word(self) -> (&'a str, Self) {
        self.take_mostly_ascii(u8::is_ascii_alphabetic, is_letter)
    }

    #[inline]
    pub fn digits(self) -> (&'a str, Self) {
        self.take_mostly_ascii(u8::is_ascii_digit, |c| c.is_ascii_digit())
    }

    /// A whole number written with `fewest` to `most` digits, nine at most.
    #[inline]
    pub fn integer(self, fewest: usize, most: usize) -> Option<(u32, Self)> {
        let (digits, end) = self.digits();
        if !(fewest..=most).contains(&digits.len()) {
            return None;
        }
        Some((digits.bytes().fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0')), end))
    }

    #[inline]
    pub fn eat(self, text: &str) -> Option<Self> {
        self.rest().starts_with(text).then(|| self.skip(text.len()))
    }

    #[inline]
    pub fn eat_any(self, marks: &[char]) -> Option<Self> {
        self.peek().filter(|c| marks.contains(c)).map(|c| self.skip(c.len_utf8()))
    }

    #[inline]
    pub fn maybe(self, marks: &[char]) -> Self {
        self.eat_any(marks).unwrap_or(self)
    }

    /// Steps over spaces and one of these whole words.
    pub fn eat_word(self, words: &[&str]) -> Option<Self> {
        let (word, end) = self.spaces().word();
        words.contains(&word).then_some(end)
    }

    /// Steps over what may join two words: spaces and at most one dash.
    pub fn joint(self) -> Self {
        self.spaces().maybe(&DASHES).spaces()
    }

    pub fn next_word(self) -> &'a str {
        self.spaces().word().0
    }

    /// The word that ends here or before the spaces here.
    pub fn previous_word(self) -> &'a str {
        let before = self.before().trim_end();
        &before[before.trim_end_matches(is_letter).len()..]
    }

    #[inline]
    pub fn at_digit(self) -> bool {
        self.peek().is_some_and(|c| c.is_ascii_digit())
    }

    pub fn at_letter(self) -> bool {
        self.peek().is_some_and(is_letter)
    }

    /// Whether the digits that end here are only the start of something: `3` in `3.5`, `3:10`, `3%` or `3kg`.
    pub fn runs_on(self) -> bool {
        self.at_letter()
            || self.spaces().peek() == Some('%')
            || self.eat_any(&['.', ',', ':']).is_some_and(Cursor::at_digit)
    }
}

/// Letters of scripts that put no spaces between words do not count: a figure may touch them.
pub(super) fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || (!c.is_ascii() && c < '\u{2000}' && c != 'º' && c.is_alphabetic())
}

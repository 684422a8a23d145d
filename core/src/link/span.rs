//! Sets of a statement's words.

use std::ops::{BitAnd, BitOr, BitOrAssign, Range, Sub};

/// The most words that a statement can have and still be read.
pub const MAX_WORDS: usize = 128;

/// Some of a statement's words, not always adjacent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span(u128);

impl Span {
    pub const EMPTY: Span = Span(0);

    pub fn at(word: usize) -> Span {
        Span(1 << word)
    }

    pub fn of(words: Range<usize>) -> Span {
        words.collect()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn has(self, word: usize) -> bool {
        word < MAX_WORDS && self.0 >> word & 1 == 1
    }

    pub fn overlaps(self, other: Span) -> bool {
        self.0 & other.0 != 0
    }

    pub fn within(self, other: Span) -> bool {
        self.0 & !other.0 == 0
    }

    /// The first word, or `MAX_WORDS` when empty.
    pub fn start(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    /// One past the last word, or 0 when empty.
    pub fn end(self) -> usize {
        MAX_WORDS - self.0.leading_zeros() as usize
    }

    /// How far `other` lies after this span (1 when adjacent), negative when before, 0 when they interleave.
    pub fn offset_to(self, other: Span) -> Option<i32> {
        if self.is_empty() || other.is_empty() {
            return None;
        }
        let after = other.start() as i32 - self.end() as i32 + 1;
        let before = self.start() as i32 - other.end() as i32 + 1;
        Some(after.max(0) - before.max(0))
    }

    pub fn distance(self, other: Span) -> usize {
        self.offset_to(other).map_or(MAX_WORDS, |offset| offset.unsigned_abs() as usize)
    }

    /// The words after this span and before `later`.
    pub fn up_to(self, later: Span) -> Span {
        Span::of(self.end()..later.start())
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let word = (!rest.is_empty()).then(|| rest.start())?;
            rest.0 &= rest.0 - 1;
            Some(word)
        })
    }
}

impl FromIterator<usize> for Span {
    fn from_iter<I: IntoIterator<Item = usize>>(words: I) -> Span {
        words.into_iter().map(Span::at).collect()
    }
}

impl FromIterator<Span> for Span {
    fn from_iter<I: IntoIterator<Item = Span>>(spans: I) -> Span {
        spans.into_iter().fold(Span::EMPTY, Span::bitor)
    }
}

impl BitOr for Span {
    type Output = Span;
    fn bitor(self, other: Span) -> Span {
        Span(self.0 | other.0)
    }
}

impl BitOrAssign for Span {
    fn bitor_assign(&mut self, other: Span) {
        self.0 |= other.0;
    }
}

impl BitAnd for Span {
    type Output = Span;
    fn bitand(self, other: Span) -> Span {
        Span(self.0 & other.0)
    }
}

impl Sub for Span {
    type Output = Span;
    fn sub(self, other: Span) -> Span {
        Span(self.0 & !other.0)
    }
}

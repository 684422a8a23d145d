//! The word lists beside this file, read once.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Stem, stem};

macro_rules! cues {
    ($($name:ident)*) => {
        /// A class of words in `cues.txt`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Cue { $($name),* }

        const CUE_NAMES: &[&str] = &[$(stringify!($name)),*];
    };
}

cues! {
    Stop Not Most Least Best Worst First Last More Less Better Worse Earlier Later Rise Fall Change Than Over Under
    About Nearly Sum Mean Median All Majority Only Same Different Share Range Steady Join Other Negative Positive Rank
    Shape Previous Next Significant Cause Forecast Opinion Filler Entity Measure Qualifier Time Unwanted
}

/// The classes that one word is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cues(pub u64);

impl Cues {
    pub fn has(self, cue: Cue) -> bool {
        self.0 >> cue as u64 & 1 == 1
    }

    pub fn any(self, cues: &[Cue]) -> bool {
        cues.iter().any(|&cue| self.has(cue))
    }

    /// No operator is hinted at, though the word may be of a known kind.
    pub fn is_plain(self) -> bool {
        self.0 & !Cues::of(&[Cue::Opinion, Cue::Entity, Cue::Measure, Cue::Qualifier, Cue::Time, Cue::Unwanted]).0 == 0
    }

    /// The word would need something in the table to stand for it.
    pub fn carries_meaning(self) -> bool {
        self.0 == 0
            || (self.is_plain()
                && (self.any(&[Cue::Opinion, Cue::Measure, Cue::Qualifier]) || self == Cues::of(&[Cue::Unwanted])))
    }

    pub fn of(cues: &[Cue]) -> Cues {
        cues.iter().fold(Cues::default(), |all, &cue| all.with(cue))
    }

    pub fn without(self, cue: Cue) -> Cues {
        Cues(self.0 & !(1 << cue as u64))
    }

    pub fn with(self, cue: Cue) -> Cues {
        Cues(self.0 | 1 << cue as u64)
    }
}

fn lines(list: &'static str) -> impl Iterator<Item = &'static str> {
    list.lines().filter(|line| !line.starts_with('#'))
}

pub fn cues_of(word: Stem) -> Cues {
    static CUES: LazyLock<FxHashMap<Stem, Cues>> = LazyLock::new(|| {
        let mut cues = FxHashMap::<Stem, Cues>::default();
        for (class, words) in lines(include_str!("cues.txt")).filter_map(|line| line.split_once(':')) {
            let bit = CUE_NAMES.iter().position(|name| name.eq_ignore_ascii_case(class)).expect("a known class");
            words.split_whitespace().for_each(|word| cues.entry(stem(word)).or_default().0 |= 1 << bit);
        }
        cues
    });
    CUES.get(&word).copied().unwrap_or_default()
}

/// The words that a table may use for this word of a statement.
pub fn synonyms_of(word: Stem) -> &'static [Stem] {
    static SYNONYMS: LazyLock<FxHashMap<Stem, Vec<Stem>>> = LazyLock::new(|| {
        let mut synonyms = FxHashMap::<Stem, Vec<Stem>>::default();
        for line in lines(include_str!("synonyms.txt")) {
            let (said, meant) = line.split_once('>').unwrap_or((line, line));
            let meant: Vec<Stem> = meant.split_whitespace().map(stem).collect();
            for word in said.split_whitespace().map(stem) {
                synonyms.entry(word).or_default().extend(meant.iter().filter(|&&other| other != word));
            }
        }
        synonyms
    });
    SYNONYMS.get(&word).map_or(&[], Vec::as_slice)
}

pub fn regular_form(word: &str) -> &str {
    static FORMS: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
        let families = lines(include_str!("forms.txt")).filter_map(|line| line.split_once(' '));
        families.flat_map(|(regular, forms)| forms.split(' ').map(move |form| (form, regular))).collect()
    });
    FORMS.get(word).copied().unwrap_or(word)
}

//! The words of a table, indexed once for all its statements.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::glossary::Glossary;
use super::years;
use crate::Position;
use crate::sheet::{RowRole, Sheet};
use crate::value::Shape;
use crate::words::{self, Cue, Stem};

/// Where a phrase stands, which says what naming it selects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Place {
    Header,
    Section,
    Column(usize),
}

#[derive(Clone, Copy)]
pub struct Term {
    pub stem: Stem,
    /// False for small words and asides in brackets, which people leave out when they name the phrase.
    pub essential: bool,
}

/// One distinct text in one place.
pub struct Phrase {
    pub place: Place,
    pub cell: Position,
    pub terms: SmallVec<[Term; 2]>,
    /// The columns under a header; otherwise the rows.
    pub lines: SmallVec<[u32; 4]>,
}

#[derive(Default)]
pub struct Vocabulary {
    pub phrases: Vec<Phrase>,
    pub postings: FxHashMap<Stem, SmallVec<[u32; 4]>>,
    /// The longer words, for finding misspelt and abbreviated ones.
    pub spellings: Vec<(String, Stem)>,
    /// Phrases by the initials of their essential words.
    pub initials: FxHashMap<Stem, SmallVec<[u32; 4]>>,
    pub glossary: Glossary,
    pub title: FxHashSet<Stem>,
    /// Words that stand side by side in the title.
    pub title_pairs: FxHashSet<[Stem; 2]>,
    pub notes: FxHashSet<Stem>,
}

struct Builder<'t> {
    vocabulary: Vocabulary,
    phrase_ids: FxHashMap<(Place, &'t str), u32>,
    stems: FxHashMap<&'t str, Stem>,
}

impl Vocabulary {
    pub fn new(sheet: &Sheet) -> Vocabulary {
        let stems = |text: &str| words::stems(text).collect();
        let title: Vec<Stem> = words::stems(&sheet.title).collect();
        let title_pairs = title.windows(2).map(|pair| [pair[0], pair[1]]).collect();
        let vocabulary =
            Vocabulary { title: stems(&sheet.title), title_pairs, notes: stems(&sheet.notes), ..Vocabulary::default() };
        let mut builder = Builder { vocabulary, phrase_ids: FxHashMap::default(), stems: FxHashMap::default() };
        for (line, column) in sheet.columns.iter().enumerate() {
            for &cell in column.headers.iter().filter(|&&cell| sheet.value(cell).shape != Shape::Date) {
                builder.add(Place::Header, cell, sheet.table.text(cell), line);
            }
        }
        for (line, row) in
            sheet.rows.iter().enumerate().filter(|(_, row)| matches!(row.role, RowRole::Data | RowRole::Total))
        {
            if let Some(cell) = row.section.filter(|&[top, _]| sheet.rows[top].role == RowRole::Section) {
                builder.add(Place::Section, cell, sheet.table.text(cell), line);
            }
            for column in 0..sheet.columns.len() {
                let cell = sheet.label_cell([line, column]);
                let text = sheet.table.text(cell);
                let wordy = match sheet.value(cell).shape {
                    Shape::Text => true,
                    _ if cell != [line, column] => true,
                    Shape::Date => opens_with_weekday(text),
                    _ => text.chars().filter(|c| c.is_alphabetic()).nth(2).is_some(),
                };
                if wordy {
                    builder.add(Place::Column(column), cell, text, line);
                }
            }
        }
        Vocabulary { glossary: Glossary::new([&sheet.title, &sheet.notes], &builder.vocabulary), ..builder.vocabulary }
    }

    pub fn headings(&self) -> impl Iterator<Item = &Phrase> + Clone {
        self.phrases.iter().take_while(|phrase| phrase.place == Place::Header)
    }
}

impl<'t> Builder<'t> {
    fn add(&mut self, place: Place, cell: Position, text: &'t str, line: usize) {
        let next = self.vocabulary.phrases.len() as u32;
        let id = *self.phrase_ids.entry((place, text)).or_insert(next);
        if id == next {
            let terms = self.terms(place, text, id);
            self.vocabulary.phrases.push(Phrase { place, cell, terms, lines: SmallVec::new() });
        }
        self.vocabulary.phrases[id as usize].lines.push(line as u32);
    }

    fn terms(&mut self, place: Place, text: &'t str, id: u32) -> SmallVec<[Term; 2]> {
        let aside = text.find(['(', '[']).filter(|&at| at > 0).unwrap_or(text.len());
        let (mut terms, mut initials) = (SmallVec::<[Term; 2]>::new(), String::new());
        let mut year = None;
        for bytes in words::split(text) {
            let word = &text[bytes.clone()];
            // A header's year is linked as a period, so that "Revenue 2023" and "Revenue 2024" are both "revenue".
            let ends_season = year.is_some_and(|year| years::ends_season(year, word));
            year = years::parse(word);
            if place == Place::Header && (year.is_some() || ends_season) {
                continue;
            }
            let stem = self.stem(word);
            let opens_code = text[bytes.end..].starts_with(|c: char| c.is_ascii_digit());
            let essential = bytes.start < aside && word != "%" && (opens_code || !words::cues_of(stem).has(Cue::Stop));
            terms.push(Term { stem, essential });
            initials.extend(word.chars().next().filter(|_| essential).map(|c| c.to_ascii_lowercase()));
            let phrases = self.vocabulary.postings.entry(stem).or_default();
            if phrases.last() != Some(&id) {
                phrases.push(id);
            }
        }
        if !terms.iter().any(|term| term.essential) {
            terms.iter_mut().for_each(|term| term.essential = true);
        }
        if (2..=5).contains(&initials.len()) && initials.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            self.vocabulary.initials.entry(words::hash(&initials)).or_default().push(id);
        }
        terms
    }

    fn stem(&mut self, word: &'t str) -> Stem {
        *self.stems.entry(word).or_insert_with(|| {
            let folded = words::fold(word);
            let stem = words::stem(&folded);
            if folded.len() >= 3 && !words::is_figure(&folded) && !words::cues_of(stem).has(Cue::Stop) {
                self.vocabulary.spellings.push((folded, stem));
            }
            stem
        })
    }
}

fn opens_with_weekday(text: &str) -> bool {
    let days = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
    text.get(..3).is_some_and(|start| days.iter().any(|day| day.eq_ignore_ascii_case(start)))
}

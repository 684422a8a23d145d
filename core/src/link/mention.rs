//! Finds the headers and cells that a statement names.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::vocabulary::{Phrase, Place};
use super::{Index, Lines, Sentence, Span};
use crate::Position;
use crate::program::Axis;
use crate::value::Literal;
use crate::words::{self, Cue, Stem};

/// How a word came to be linked, from the surest way to the least sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Same,
    Spelling,
    Initials,
    Synonym,
    /// By the encoder.
    Meaning,
}

#[derive(Clone)]
pub struct Mention {
    pub place: Place,
    pub span: Span,
    pub lines: Lines,
    /// One of the cells that are named.
    pub cell: Position,
    /// The share of the phrase's essential words that the statement has.
    pub recall: f32,
    pub likeness: Likeness,
    /// Takes in longer phrases that merely contain the words.
    pub widened: bool,
}

impl Place {
    pub fn axis(self) -> Axis {
        if self == Place::Header { Axis::Column } else { Axis::Row }
    }
}

#[derive(Clone, Copy)]
struct Hit {
    word: usize,
    stem: Stem,
    likeness: Likeness,
}

struct Match {
    phrase: u32,
    recall: f32,
    likeness: Likeness,
}

pub fn find(index: &Index, sentence: &Sentence) -> Vec<Mention> {
    let vocabulary = &index.vocabulary;
    let mut hits = FxHashMap::<u32, SmallVec<[Hit; 4]>>::default();
    let mut matches = BTreeMap::<(Place, Span), Vec<Match>>::new();
    for word in 0..sentence.words.len() {
        for (stem, likeness) in senses(index, sentence, word) {
            for &phrase in vocabulary.postings.get(&stem).into_iter().flatten() {
                let hits = hits.entry(phrase).or_default();
                if hits.last().is_none_or(|last| last.word != word) {
                    hits.push(Hit { word, stem, likeness });
                }
            }
        }
    }
    let mut add = |phrase: u32, span, recall, likeness| {
        let place = vocabulary.phrases[phrase as usize].place;
        matches.entry((place, span)).or_default().push(Match { phrase, recall, likeness });
    };
    for (&id, hits) in &hits {
        let phrase = &vocabulary.phrases[id as usize];
        for run in runs(phrase, hits, sentence) {
            if let Some((span, recall, likeness)) = judge(phrase, &run, sentence) {
                add(id, span, recall, likeness);
            }
        }
    }
    for (span, phrase) in abbreviations(index, sentence).into_iter().chain(vocabulary.glossary.find(sentence)) {
        add(phrase, span, 1.0, Likeness::Initials);
    }
    let mut mentions: Vec<Mention> =
        matches.into_iter().flat_map(|((place, span), found)| group(index, place, span, found)).collect();
    drop_outdone(&mut mentions);
    mentions
}

/// The table words that one word of the statement may stand for, the surest first.
fn senses(index: &Index, sentence: &Sentence, at: usize) -> SmallVec<[(Stem, Likeness); 4]> {
    let (word, vocabulary) = (&sentence.words[at], &index.vocabulary);
    let mut senses = SmallVec::from_elem((word.stem, Likeness::Same), 1);
    let plain = word.cues.is_plain() || word.cues.any(&[Cue::Filler, Cue::Mean, Cue::Most, Cue::Least, Cue::Change]);
    if plain && word.text.len() >= 3 && !words::is_figure(&word.text) && !vocabulary.postings.contains_key(&word.stem) {
        // "Lib Dems"
        let is_name = at > 0 && sentence.text[word.bytes.clone()].starts_with(char::is_uppercase);
        let clipped = Some(word.text.trim_end_matches('s')).filter(|start| is_name && start.len() >= 3);
        let alike = vocabulary.spellings.iter().filter(|(spelling, _)| {
            spelt_alike(&word.text, spelling) || clipped.is_some_and(|start| spelling.starts_with(start))
        });
        senses.extend(alike.take(3).map(|(_, stem)| (*stem, Likeness::Spelling)));
    }
    senses.extend(words::synonyms_of(word.stem).iter().map(|&stem| (stem, Likeness::Synonym)));
    // Any word for a rise or a fall may name a column of changes, as "change" does.
    if word.cues.any(&[Cue::Rise, Cue::Fall]) {
        let change = words::stem("change");
        senses.extend(words::synonyms_of(change).iter().chain([&change]).map(|&stem| (stem, Likeness::Synonym)));
    }
    senses.extend(numeral(index, sentence, at).map(|stem| (stem, Likeness::Same)));
    senses.extend(sentence.kin(at).and_then(|kin| Some((kin.stem?, Likeness::Meaning))));
    senses
}

/// "the third leg" names `Leg 3`, and "four hours" `Within 4 hours`.
fn numeral(index: &Index, sentence: &Sentence, at: usize) -> Option<Stem> {
    let (_, literal) = sentence.literals.iter().find(|(span, _)| span.start() == at)?;
    let Literal::Number(number) = literal else { return None };
    let (stem, postings) = (words::hash(&number.figure.to_string()), &index.vocabulary.postings);
    let phrases = postings.get(&stem).filter(|_| !words::is_figure(sentence.word(at)))?;
    let neighbours = [at.wrapping_sub(1), at + 1].into_iter().filter_map(|at| sentence.words.get(at));
    let mut theirs =
        neighbours.filter(|word| !word.cues.has(Cue::Stop)).filter_map(|word| postings.get(&word.stem)).flatten();
    theirs.any(|phrase| phrases.binary_search(phrase).is_ok()).then_some(stem)
}

/// A slip of one letter, one word cut short ("pop."), or another ending ("Canadian").
fn spelt_alike(a: &str, b: &str) -> bool {
    let shared = a.bytes().zip(b.bytes()).take_while(|(x, y)| x == y).count();
    let (shorter, longer) = (a.len().min(b.len()), a.len().max(b.len()));
    match shared {
        0 => false,
        _ if shared == shorter => shorter >= 4 || a.len() > b.len() + 2,
        5.. if shared + 2 >= shorter => true,
        7.. if shared + 4 >= shorter => true,
        _ => shorter >= 5 && longer - shorter <= 1 && strsim::osa_distance(a, b) <= 1 + usize::from(shorter >= 9),
    }
}

/// Splits the hits on a phrase into the stretches of the statement that could each name it.
fn runs(phrase: &Phrase, hits: &[Hit], sentence: &Sentence) -> SmallVec<[SmallVec<[Hit; 4]>; 2]> {
    let mut runs = SmallVec::<[SmallVec<[Hit; 4]>; 2]>::new();
    for &hit in hits {
        let continues = runs.last().is_some_and(|run| {
            let gap = run[run.len() - 1].word + 1..hit.word;
            let used = run.iter().filter(|other| other.stem == hit.stem).count();
            let spare = phrase.terms.iter().filter(|term| term.stem == hit.stem).count() > used;
            let lists = gap.clone().any(|at| matches!(sentence.word(at), "and" | "or" | "than"));
            let strangers = gap.clone().filter(|&at| !sentence.cues(at).has(Cue::Stop)).count();
            spare
                && !lists
                && gap.len() <= 3
                && strangers <= usize::from(phrase.place == Place::Header || run.len() > 2)
        });
        match runs.last_mut() {
            Some(run) if continues => run.push(hit),
            _ => runs.push(SmallVec::from_elem(hit, 1)),
        }
    }
    // A heading's words are often strewn about: "operating profit" in "the profit from operating".
    let mut strewn = SmallVec::<[Hit; 4]>::new();
    for hit in hits.iter().filter(|hit| !sentence.cues(hit.word).has(Cue::Stop)) {
        if strewn.iter().all(|other| other.stem != hit.stem) {
            strewn.push(*hit);
        }
    }
    let heading = matches!(phrase.place, Place::Header | Place::Column(0));
    if heading && runs.iter().all(|run| strewn.iter().any(|hit| run.iter().all(|other| other.stem != hit.stem))) {
        runs.push(strewn);
    }
    runs
}

fn judge(phrase: &Phrase, run: &[Hit], sentence: &Sentence) -> Option<(Span, f32, Likeness)> {
    let essential = |hit: &Hit| phrase.terms.iter().any(|term| term.essential && term.stem == hit.stem);
    let small = |hit: &Hit| sentence.cues(hit.word).has(Cue::Stop);
    let kept = |hit: &Hit| essential(hit) || !small(hit);
    let run = &run[run.iter().position(kept)?..=run.iter().rposition(kept)?];
    let wanted = phrase.terms.iter().filter(|term| term.essential).count();
    let recall = (run.iter().filter(|hit| essential(hit)).count() as f32 / wanted as f32).min(1.0);
    let figures_only = run.iter().all(|hit| small(hit) || sentence.literal_words().has(hit.word));
    // Numbers inside a cell are found as values. "A" names a sample only where it cannot be the article.
    let as_value = figures_only && phrase.place != Place::Header && recall < 1.0;
    let first = &sentence.words[run[0].word];
    let article = run.iter().all(small) && sentence.text[first.bytes.clone()] == first.text && run.len() == 1;
    let likeness = run.iter().map(|hit| hit.likeness).max()?;
    let far_fetched = likeness != Likeness::Same && recall < 0.25;
    (!as_value && !article && !far_fetched).then(|| (run.iter().map(|hit| hit.word).collect(), recall, likeness))
}

/// "R&D" for "Research and development", and "body mass index" for "BMI".
fn abbreviations(index: &Index, sentence: &Sentence) -> Vec<(Span, u32)> {
    let vocabulary = &index.vocabulary;
    let written = |at: usize| &sentence.text[sentence.words[at].bytes.clone()];
    let capitals = |at: usize| written(at).bytes().all(|byte| byte.is_ascii_uppercase());
    let content: Vec<usize> =
        (0..sentence.words.len()).filter(|&at| !sentence.cues(at).has(Cue::Stop) || capitals(at)).collect();
    let mut found = Vec::new();
    for length in 1..=4 {
        for window in content.windows(length).filter(|window| window[length - 1] - window[0] <= length) {
            let span: Span = window.iter().copied().collect();
            if window.iter().all(|&at| capitals(at) && !vocabulary.postings.contains_key(&sentence.words[at].stem)) {
                let letters: String = window.iter().map(|&at| sentence.word(at)).collect();
                found.extend(
                    vocabulary.initials.get(&words::hash(&letters)).into_iter().flatten().map(|&id| (span, id)),
                );
            } else if length > 1 && window.iter().all(|&at| sentence.word(at).len() > 2) {
                let letters: String = window.iter().filter_map(|&at| sentence.word(at).chars().next()).collect();
                let phrases = vocabulary.postings.get(&words::hash(&letters)).into_iter().flatten();
                let upper = letters.to_ascii_uppercase();
                let shouted =
                    |id: &&u32| index.sheet.table.text(vocabulary.phrases[**id as usize].cell).contains(&upper);
                found.extend(phrases.filter(shouted).map(|&id| (span, id)));
            }
        }
    }
    found
}

/// The phrases that the words name best, and if there are more that contain the words, those as well.
fn group(index: &Index, place: Place, span: Span, mut found: Vec<Match>) -> SmallVec<[Mention; 2]> {
    found.sort_by(|a, b| a.likeness.cmp(&b.likeness).then(b.recall.total_cmp(&a.recall)).then(a.phrase.cmp(&b.phrase)));

    let phrases = &index.vocabulary.phrases;
    let mention = |matches: &[Match], widened| {
        let Match { recall, likeness, phrase } = matches[0];
        let mut lines = Lines::with_capacity(index.count(place.axis()));
        lines.extend(matches.iter().flat_map(|found| &phrases[found.phrase as usize].lines).map(|&line| line as usize));
        Mention { place, span, lines, cell: phrases[phrase as usize].cell, recall, likeness, widened }
    };
    let Match { recall, likeness, .. } = found[0];
    let alike = found.iter().take_while(|other| other.likeness == likeness).count();
    let best = found[..alike].iter().take_while(|other| other.recall == recall).count();
    let mut mentions = SmallVec::from_elem(mention(&found[..best], false), 1);
    if alike > best {
        mentions.push(mention(&found[..alike], true));
    }
    // "Sales" is in "Cost of sales", but is all of "Revenue".
    let wholes = found[alike..].chunk_by(|a, b| a.likeness == b.likeness && a.recall == b.recall);
    mentions.extend(wholes.filter(|whole| whole[0].recall > recall).take(1).map(|whole| mention(whole, false)));
    mentions
}

/// "High dose" names one arm, so its "dose" does not also name the low one.
fn drop_outdone(mentions: &mut Vec<Mention>) {
    let outdoes = |a: &Mention, b: &Mention| {
        let compact = a.span.end() - a.span.start() <= a.span.len() + 1;
        let longer = a.span != b.span && b.span.within(a.span);
        let surer = b.span.within(a.span) && a.recall == 1.0 && b.recall < 1.0 && a.likeness <= b.likeness;
        let same_kind = a.place.axis() == b.place.axis();
        match a.place == b.place {
            true => longer && ((compact && a.likeness <= b.likeness) || a.lines == b.lines),
            false => compact && surer && (longer || (same_kind && b.recall < 0.5)),
        }
    };
    let outdone: Vec<bool> = mentions.iter().map(|b| mentions.iter().any(|a| outdoes(a, b))).collect();
    let mut outdone = outdone.into_iter();
    mentions.retain(|_| outdone.next() == Some(false));
}

//! Chooses the features that get a vector: those seen with enough different tables to be more than a quirk.

use std::collections::HashMap;

use veritab_core::model::{Example, Feature, Keys, Vocabularies};

use super::corpus::Part;

/// These keep the weights under 3 MB.
const MOST_WORDS: usize = 5000;
const MOST_READING_FEATURES: usize = 16000;
const MOST_OUTCOME_FEATURES: usize = 1000;
const FEWEST_TABLES: usize = 16;

pub fn choose(parts: &[Part]) -> Vocabularies {
    Vocabularies {
        words: common(parts, MOST_WORDS, |example| example.words.iter().flatten()),
        readings: common(parts, MOST_READING_FEATURES, |example| {
            example.candidates.iter().flat_map(|found| &found.features)
        }),
        outcomes: common(parts, MOST_OUTCOME_FEATURES, |example| {
            example.candidates.iter().flat_map(|found| &found.outcome)
        }),
    }
}

fn common<'p, I: Iterator<Item = &'p Feature>>(parts: &'p [Part], most: usize, features: fn(&'p Example) -> I) -> Keys {
    // For each feature: its tables, each weighed by its source's repeats, and the last table that had it.
    let mut seen = HashMap::<Feature, (usize, Option<[usize; 2]>), rustc_hash::FxBuildHasher>::default();
    for (source, part) in parts.iter().enumerate() {
        for sample in &part.training {
            for &feature in features(&sample.example) {
                let (tables, last) = seen.entry(feature).or_default();
                if last.replace([source, sample.table]) != Some([source, sample.table]) {
                    *tables += part.repeats.min(2);
                }
            }
        }
    }
    let mut ranked: Vec<(usize, Feature)> = seen.into_iter().map(|(feature, (tables, _))| (tables, feature)).collect();
    ranked.sort_unstable_by(|a, b| b.cmp(a));
    // A small training set has few tables for any feature to recur in.
    let fewest = ranked.first().map_or(1, |&(tables, _)| FEWEST_TABLES.min(tables.div_ceil(4)));
    Keys::new(
        ranked.into_iter().take_while(|&(tables, _)| tables >= fewest).take(most).map(|(_, feature)| feature).collect(),
    )
}

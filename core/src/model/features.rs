//! Features are hashed facts. A model keeps a vector for each one that it saw often enough in training.

use crate::words::hash;

/// A hash, until `Vocabularies::translate` makes it a row of an embedding table.
pub type Feature = u32;

pub fn mix(state: u64, part: u64) -> u64 {
    let mixed = (state.rotate_left(23) ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ mixed >> 29
}

#[inline]
pub fn feature(name: &str, parts: &[u64]) -> Feature {
    (parts.iter().fold(hash(name), |state, &part| mix(state, part)) >> 32) as u32
}

/// Adds `name(parts...)` to a list of features.
macro_rules! note {
    ($features:expr, $name:literal $(, $part:expr)*) => {
        $features.push($crate::model::features::feature($name, &[$($part as u64),*]))
    };
}
pub(super) use note;

/// 0, 1, 2, 3, then ever wider classes.
pub fn bucket(count: usize) -> u64 {
    [1, 2, 3, 4, 6, 10, 20].partition_point(|&start| start <= count) as u64
}

/// The features that one embedding table has a row for.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    rows: rustc_hash::FxHashMap<Feature, u32>,
    pub(super) features: Vec<Feature>,
}

impl Keys {
    pub fn new(features: Vec<Feature>) -> Keys {
        Keys { rows: features.iter().copied().zip(0..).collect(), features }
    }

    pub fn rows(&self) -> usize {
        self.features.len()
    }

    fn translate(&self, features: &mut Vec<Feature>) {
        features.retain_mut(|feature| self.rows.get(feature).map(|row| *feature = *row).is_some());
    }
}

#[derive(Clone, Debug, Default)]
pub struct Vocabularies {
    pub words: Keys,
    pub readings: Keys,
    pub outcomes: Keys,
}

impl Vocabularies {
    /// Drops the features that the model does not know, and numbers the rest.
    pub fn translate(&self, example: &mut super::Example) {
        example.words.iter_mut().for_each(|word| self.words.translate(word));
        for candidate in &mut example.candidates {
            self.readings.translate(&mut candidate.features);
            self.outcomes.translate(&mut candidate.outcome);
        }
    }
}

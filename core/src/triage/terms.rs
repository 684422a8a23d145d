//! TF-IDF over tokens and pairs of neighbouring tokens.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Rows are dense, so only the commonest terms are kept.
const MOST_TERMS: usize = 3000;

/// A token, and the next one when the term is a pair.
type Term = (u32, Option<u32>);

/// Each term with its inverse document frequency, in the terms' order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Terms(Vec<(Term, f32)>);

impl Terms {
    pub fn count<'a>(texts: impl ExactSizeIterator<Item = &'a [u32]>) -> Terms {
        let total = texts.len() as f32;
        let mut holders = BTreeMap::<Term, u32>::new();
        texts.flat_map(|text| counts(text).into_keys()).for_each(|term| *holders.entry(term).or_default() += 1);
        let mut kept: Vec<(Term, u32)> = holders.into_iter().filter(|&(_, holders)| holders > 1).collect();
        kept.sort_by_key(|&(_, holders)| Reverse(holders));
        kept.truncate(MOST_TERMS);
        kept.sort_unstable();
        Terms(kept.into_iter().map(|(term, holders)| (term, 1.0 + (total / holders as f32).ln())).collect())
    }

    /// Of length one, or all zero when no term is known.
    pub fn vector(&self, text: &[u32]) -> Vec<f32> {
        let mut vector = vec![0.0; self.0.len()];
        for (term, count) in counts(text) {
            if let Ok(at) = self.0.binary_search_by_key(&term, |&(term, _)| term) {
                vector[at] = (1.0 + f32::ln(count)) * self.0[at].1;
            }
        }
        let length = vector.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::EPSILON);
        vector.into_iter().map(|value| value / length).collect()
    }
}

fn counts(text: &[u32]) -> BTreeMap<Term, f32> {
    let pairs = text.windows(2).map(|pair| (pair[0], Some(pair[1])));
    let mut counts = BTreeMap::new();
    text.iter().map(|&token| (token, None)).chain(pairs).for_each(|term| *counts.entry(term).or_default() += 1.0);
    counts
}

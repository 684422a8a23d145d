//! The numbers that a classifier is given for a question.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::terms::Terms;
use super::{Label, Reading};

/// Every category is taken to hold this many more questions of each label, so that a small one says little.
const SMOOTHING: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Input {
    /// The sentence embedding.
    Sentence,
    /// The mean of the tokens' vectors in the vocabulary.
    Words,
    /// The mean of the tokens' vectors after each block, weighted towards the subject and the sentences that ask.
    Layers,
    /// The second encoder's sentence embedding.
    SecondSentence,
    /// TF-IDF of tokens and their pairs.
    Terms,
    /// Signs of how the question is put.
    Form,
    /// The labels' shares in the question's category. They are even when it is missing or unseen.
    Shares,
    /// 1 for the question's category, and 0 for each other.
    Category,
}

/// What the inputs take from the training questions.
#[derive(Clone, Debug, Default)]
pub struct Statistics {
    pub(super) shares: BTreeMap<String, [f32; 3]>,
    pub(super) terms: Terms,
}

impl Statistics {
    /// Shares are counted as if the labels were equally common, since that differs from one period to the next.
    pub fn count(examples: &[(&Reading, Label)]) -> Statistics {
        let filed = || examples.iter().filter(|(reading, _)| !reading.category.is_empty());
        let totals = Label::ALL.map(|wanted| filed().filter(|(_, label)| *label == wanted).count() as f32);
        let mean_total = totals.iter().sum::<f32>() / 3.0;
        let mut shares = BTreeMap::new();
        for &(reading, label) in filed() {
            let counts = shares.entry(reading.category.clone()).or_insert([SMOOTHING; 3]);
            counts[label as usize] += mean_total / totals[label as usize];
        }
        for counts in shares.values_mut() {
            let sum: f32 = counts.iter().sum();
            *counts = counts.map(|count| count / sum);
        }
        Statistics { shares, terms: Terms::count(examples.iter().map(|(reading, _)| &reading.tokens[..])) }
    }

    pub fn numbers<'a>(&'a self, input: Input, reading: &'a Reading) -> Cow<'a, [f32]> {
        match input {
            Input::Sentence => Cow::from(&reading.sentence),
            Input::Words => Cow::from(&reading.words),
            Input::Layers => Cow::from(&reading.layers),
            Input::SecondSentence => Cow::from(&reading.second_sentence),
            Input::Terms => self.terms.vector(&reading.tokens).into(),
            Input::Form => Cow::from(&reading.form),
            Input::Shares => Cow::from(self.shares.get(&reading.category).unwrap_or(&[1.0 / 3.0; 3])),
            Input::Category => self.shares.keys().map(|known| f32::from(*known == reading.category)).collect(),
        }
    }

    /// Several inputs, end to end.
    pub fn row(&self, inputs: &[Input], reading: &Reading) -> Vec<f32> {
        inputs.iter().map(|&input| self.numbers(input, reading)).collect::<Vec<_>>().concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_category_with_the_forums_own_mix_of_labels_says_as_little_as_an_unseen_one() {
        let [mixed, jokes, unseen] =
            ["mixed", "jokes", "unseen"].map(|name| Reading { category: name.into(), ..Reading::default() });
        let labels = [Label::Factual, Label::Opinion, Label::Opinion, Label::Opinion, Label::Socializing];
        let mut examples: Vec<_> = labels.into_iter().map(|label| (&mixed, label)).collect();
        for reading in [&mixed, &unseen] {
            let shares = Statistics::count(&examples).row(&[Input::Shares], reading);
            assert!(shares.iter().all(|share| (share - 1.0 / 3.0).abs() < 1e-6), "{shares:?}");
        }
        examples.push((&jokes, Label::Socializing));
        assert_eq!(Statistics::count(&examples).row(&[Input::Shares], &jokes), [0.3, 0.3, 0.4]);
    }
}

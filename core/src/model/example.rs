//! One statement as the network sees it.

use super::features::{Feature, bucket, note};
use super::{reading_features, roles, word_features};
use crate::analysis::Analysis;
use crate::link::Index;
use crate::program::{Outcome, Reading, Truth};

#[derive(Clone)]
pub struct Example {
    pub words: Vec<Vec<Feature>>,
    /// The search's readings in order, then one that stands for "none of these".
    pub candidates: Vec<Candidate>,
}

#[derive(Clone)]
pub struct Candidate {
    /// What the reading is and how it fits the words. This is all that the ranker sees.
    pub features: Vec<Feature>,
    /// The job that each word does in the reading.
    pub roles: Vec<u8>,
    /// How the reading came out. Only the head sees this.
    pub outcome: Vec<Feature>,
    /// `None` for "none of these".
    pub truth: Option<Truth>,
}

impl Example {
    pub(crate) fn new(index: &Index, analysis: &Analysis) -> Example {
        let (links, length) = (&analysis.links, analysis.links.sentence.words.len());
        let best = analysis.readings.first().map_or(0.0, |(reading, _)| reading.prior);
        let candidate = |(reading, outcomes): &(Reading, Vec<Outcome>)| {
            let truth = Truth::all(outcomes.iter().map(|outcome| outcome.truth));
            let features = reading_features::of(index, links, reading, best);
            Candidate {
                features,
                roles: roles::of(reading, length),
                outcome: outcome_features(reading, outcomes, truth),
                truth: Some(truth),
            }
        };
        let mut candidates: Vec<Candidate> = analysis.readings.iter().map(candidate).collect();
        let mut features = Vec::new();
        note!(features, "no reading");
        note!(features, "no reading beside", bucket(candidates.len()));
        candidates.push(Candidate {
            outcome: features.clone(),
            features,
            roles: vec![roles::UNUSED; length],
            truth: None,
        });
        Example { words: word_features::of(index, links), candidates }
    }
}

fn outcome_features(reading: &Reading, outcomes: &[Outcome], truth: Truth) -> Vec<Feature> {
    let mut features = Vec::new();
    note!(features, "truth", truth);
    note!(
        features,
        "clauses",
        truth,
        outcomes.len(),
        outcomes.iter().filter(|outcome| outcome.truth == Truth::True).count()
    );
    for (check, outcome) in reading.checks.iter().zip(outcomes).filter(|(_, outcome)| outcome.truth == truth) {
        let (form, items) = (reading_features::form(check), outcome.worked.items.len());
        let absent = check.picks().iter().any(|pick| pick.is_absent());
        note!(features, "form", truth, form);
        note!(features, "fit", truth, outcome.fit, reading_features::signature(&check.series));
        note!(
            features,
            "tally",
            truth,
            reading_features::quantifier(check),
            bucket(outcome.passing).min(3),
            bucket(outcome.known - outcome.passing)
        );
        note!(features, "missing", truth, absent, items == 0, items > outcome.known);
    }
    features
}

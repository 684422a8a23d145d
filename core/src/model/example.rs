//! One statement as the network sees it.

use super::features::{Feature, bucket, note};
use super::{reading_features, roles, word_features};
use crate::analysis::Analysis;
use crate::link::{Index, Links};
use crate::program::{Outcome, Reading, Truth};
use crate::value::{Literal, Number};
use crate::words::Cue;

#[derive(Clone)]
pub struct Example {
    pub words: Vec<Vec<Feature>>,
    /// The search's readings in order, then one that stands for "none of these".
    pub candidates: Vec<Candidate>,
    /// How many words carry a meaning that nothing in the table accounts for.
    pub strangers: usize,
}

#[derive(Clone)]
pub struct Candidate {
    /// What the reading is and how it fits the words. This is all that the ranker sees.
    pub features: Vec<Feature>,
    /// How far the search put it behind its best reading.
    pub lag: f32,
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
                lag: best - reading.prior,
                roles: roles::of(reading, length),
                outcome: outcome_features(links, reading, outcomes, truth),
                truth: Some(truth),
            }
        };
        let mut candidates: Vec<Candidate> = analysis.readings.iter().map(candidate).collect();
        let mut features = Vec::new();
        note!(features, "no reading");
        note!(features, "no reading beside", bucket(candidates.len()));
        candidates.push(Candidate {
            outcome: impression(index, links),
            lag: 0.0,
            features,
            roles: vec![roles::UNUSED; length],
            truth: None,
        });
        Example { words: word_features::of(index, links), candidates, strangers: links.strangers.len() }
    }
}

/// What there is to go on when no reading fits. It has no words of its own, which the head would only learn by heart.
fn impression(index: &Index, links: &Links) -> Vec<Feature> {
    let (sentence, mut features) = (&links.sentence, Vec::new());
    let length = sentence.words.len();
    note!(features, "length", (length / 5).min(7), sentence.spelled(&["table"]).len().min(1));
    note!(
        features,
        "strangers",
        bucket(links.strangers.len()),
        bucket(links.duties.names[0].len() + links.duties.names[1].len()).min(4)
    );
    note!(features, "title", bucket(links.in_title.len()), bucket(links.strangers.len()).min(4));
    for cue in [Cue::Not, Cue::All, Cue::Only, Cue::Same, Cue::Different, Cue::Most, Cue::Least, Cue::Shape] {
        note!(features, "has cue", cue, sentence.cued(&[cue]).is_empty(), length > 18);
    }
    let cells = || index.reachable[0].ones().flat_map(|row| index.reachable[1].ones().map(move |column| [row, column]));
    let stands_in_table = |claim: &Number| {
        cells()
            .take(2000)
            .any(|cell| index.sheet.value(cell).numbers.iter().any(|held| held.figure.abs() == claim.figure.abs()))
    };
    let claimed = sentence.literals.iter().filter_map(|(span, literal)| match literal {
        Literal::Number(number) if span.overlaps(links.duties.figures) => Some(stands_in_table(number)),
        _ => None,
    });
    let (found, missing): (Vec<bool>, Vec<bool>) = claimed.partition(|&found| found);
    note!(features, "figures in table", found.len().min(3), missing.len().min(2), length > 18);
    features
}

fn outcome_features(links: &Links, reading: &Reading, outcomes: &[Outcome], truth: Truth) -> Vec<Feature> {
    let mut features = Vec::new();
    let [figures, operators, rows, columns] = reading_features::neglect(links, reading);
    note!(features, "truth", truth);
    note!(features, "unchecked", truth, figures, operators);
    note!(features, "unread", truth, rows, columns);
    note!(features, "strange", truth, bucket((links.strangers - reading.trace.covered).len()));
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

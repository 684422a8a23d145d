//! One statement as the network sees it.

use super::features::{Feature, bucket, note};
use super::{reading_features, roles, word_features};
use crate::analysis::{Analysis, Run};
use crate::link::{Index, Links};
use crate::program::{Condition, Truth};
use crate::value::{Literal, Number};
use crate::words::Cue;

#[derive(Clone)]
pub struct Example {
    pub words: Vec<Vec<Feature>>,
    /// The encoder's vector for each word, one after another. Empty for `lite`.
    pub context: std::sync::Arc<[half::f16]>,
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
        let best = analysis.runs.first().map_or(0.0, |run| run.reading.prior);
        let candidate = |run: &Run| Candidate {
            features: reading_features::of(index, links, &run.reading, best),
            lag: best - run.reading.prior,
            roles: roles::of(&run.reading, length),
            outcome: outcome_features(links, run),
            truth: Some(run.truth),
        };
        let mut candidates: Vec<Candidate> = analysis.runs.iter().map(candidate).collect();
        let mut features = vec![super::features::feature("no reading", &[])];
        note!(features, "no reading beside", bucket(candidates.len()));
        candidates.push(Candidate {
            outcome: impression(index, links),
            lag: 0.0,
            features,
            roles: vec![roles::UNUSED; length],
            truth: None,
        });
        let context = links.sentence.meaning.context.clone();
        Example { words: word_features::of(index, links), context, candidates, strangers: links.strangers.len() }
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

fn outcome_features(links: &Links, run: &Run) -> Vec<Feature> {
    let &Run { ref reading, ref outcomes, truth } = run;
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
    for (check, outcome) in run.checks().filter(|(_, outcome)| outcome.truth == truth) {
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
        for pick in check.picks() {
            if let Condition::Named(mention) = &pick.condition {
                note!(features, "contradicted", truth, links.is_contradicted(mention));
                note!(features, "link", truth, mention.likeness, mention.recall * 3.0, pick.axis);
            }
        }
        note!(
            features,
            "unnamed",
            truth,
            check.scopes[1].trace.covered.is_empty(),
            (links.strangers - reading.trace.covered).len().min(3)
        );
        note!(features, "missing", truth, absent, items == 0, items > outcome.known);
    }
    features
}

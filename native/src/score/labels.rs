//! Scores triage's labels.

use serde::Serialize;
use veritab_core::triage::Label;

use super::Mean;

/// Counts by right label, then by given label.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Confusion(pub [[usize; 3]; 3]);

/// Scores in percent. `docs/triage.md` defines each.
#[derive(Serialize)]
pub struct LabelScores {
    pub questions: usize,
    pub task_accuracy: Option<f64>,
    pub accuracy: Option<f64>,
    pub macro_f1: Option<f64>,
    pub average_recall: Option<f64>,
    pub confusion: Confusion,
}

impl FromIterator<(Label, Label)> for Confusion {
    fn from_iter<I: IntoIterator<Item = (Label, Label)>>(outcomes: I) -> Confusion {
        let mut confusion = Confusion::default();
        outcomes.into_iter().for_each(|(right, given)| confusion.0[right as usize][given as usize] += 1);
        confusion
    }
}

impl Confusion {
    pub fn scores(self) -> LabelScores {
        let counts = self.0;
        let questions = counts.as_flattened().iter().sum();
        let right = (0..3).map(|label| counts[label][label] as f64).sum();
        let (mut f1, mut recall) = (Mean::default(), Mean::default());
        for (label, row) in counts.iter().enumerate().filter(|(_, row)| **row != [0; 3]) {
            let (labelled, given) = (row.iter().sum::<usize>(), counts.iter().map(|row| row[label]).sum::<usize>());
            f1.add(2.0 * row[label] as f64 / (labelled + given) as f64);
            recall.add(row[label] as f64 / labelled as f64);
        }
        LabelScores {
            questions,
            // A wrong label is wrong in two of the three one-against-rest questions.
            task_accuracy: Mean { sum: questions as f64 + 2.0 * right, count: 3 * questions }.percent(),
            accuracy: Mean { sum: right, count: questions }.percent(),
            macro_f1: f1.percent(),
            average_recall: recall.percent(),
            confusion: self,
        }
    }
}

impl LabelScores {
    /// Each score between its name and its meaning.
    pub fn lines(&self) -> [(&'static str, Option<f64>, &'static str); 4] {
        [
            ("task accuracy", self.task_accuracy, "the mean of three one-against-rest accuracies, as in SemEval"),
            ("accuracy", self.accuracy, "over all questions"),
            ("macro-F1", self.macro_f1, "over the labels in the data"),
            ("average recall", self.average_recall, "accuracy with the labels weighing the same"),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_four_scores_match_a_sum_worked_on_paper() {
        let scores = Confusion([[3, 1, 0], [2, 2, 0], [0, 1, 1]]).scores();
        assert_eq!(scores.lines().map(|(_, score, _)| score.unwrap()), [73.33, 60.0, 61.11, 58.33]);
    }
}

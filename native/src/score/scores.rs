//! The scores, and how they are named for people.

use std::collections::BTreeMap;

use serde::Serialize;

/// Scores in percent. One is `None` when no statement counts towards it. `docs/evaluate.md` defines each.
#[derive(Debug, Serialize)]
pub struct Scores {
    pub tables: usize,
    pub statements: usize,
    pub unlabelled: usize,
    pub statements_with_evidence: usize,
    pub three_way: Option<f64>,
    pub two_way: Option<f64>,
    pub evidence_f1: Option<f64>,
    pub accuracy: Option<f64>,
    pub two_label_accuracy: Option<f64>,
    pub macro_f1: Option<f64>,
    pub precision: Option<f64>,
    pub entailed_precision: Option<f64>,
    pub refuted_precision: Option<f64>,
    pub false_passes: Option<f64>,
    pub calibration_error: Option<f64>,
    pub backed_by_program: Option<f64>,
    /// Counts by label, then by verdict, each in the order entailed, refuted, unknown.
    pub confusion: [[usize; 3]; 3],
    /// Counts of relevant and of irrelevant cells, each split into marked and not marked.
    pub cell_confusion: [[usize; 2]; 2],
    /// By the fewest words that a statement of the group has.
    pub by_length: BTreeMap<usize, GroupScore>,
    /// The bands of confidence that hold a statement, from the least.
    pub calibration: Vec<Band>,
    pub by_kind: BTreeMap<String, GroupScore>,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct GroupScore {
    pub statements: usize,
    pub accuracy: f64,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Band {
    pub statements: usize,
    pub confidence: f64,
    pub accuracy: f64,
}

impl Scores {
    pub fn headline(&self) -> String {
        let more =
            if self.unlabelled > 0 { format!(" ({} more have no label)", self.unlabelled) } else { String::new() };
        format!("{} labelled statements on {} tables{more}; scores in percent", self.statements, self.tables)
    }

    /// Each score between its name and its meaning.
    pub fn lines(&self) -> impl Iterator<Item = (&'static str, Option<f64>, String)> {
        let with_evidence = format!("per table; {} statements have evidence", self.statements_with_evidence);
        let lines = [
            ("3-way", self.three_way, "accuracy per table, averaged over tables"),
            ("2-way", self.two_way, "the same, without statements labelled unknown"),
            ("evidence F1", self.evidence_f1, &with_evidence),
            ("accuracy", self.accuracy, "over all statements"),
            (
                "two-label accuracy",
                self.two_label_accuracy,
                "taking the likelier of entailed and refuted, as TabFact does",
            ),
            ("macro-F1", self.macro_f1, "over the labels in the data"),
            ("precision", self.precision, "of the verdicts that are not unknown"),
            ("  of entailed", self.entailed_precision, ""),
            ("  of refuted", self.refuted_precision, ""),
            ("false passes", self.false_passes, "refuted or unknown, yet called entailed at 0.9 or more"),
            ("calibration error", self.calibration_error, "mean gap between confidence and accuracy"),
            ("backed by a program", self.backed_by_program, "of the verdicts that are not unknown"),
        ];
        lines.map(|(name, score, meaning)| (name, score, meaning.to_owned())).into_iter()
    }
}

pub fn shown(score: Option<f64>) -> String {
    score.map_or("-".into(), |score| format!("{score:.2}"))
}

//! Scores findings against labels, in constant memory.

mod cells;
mod labels;
mod mean;
mod scores;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use veritab_core::dataset::Case;
use veritab_core::{Finding, Verdict};

pub use cells::Comparison;
pub use labels::{Confusion, LabelScores};
pub use mean::Mean;
pub use scores::{Band, GroupScore, Scores, shown};

/// A wrong "entailed" at this probability or more is a false pass.
const CONFIDENT: f32 = 0.9;
const CALIBRATION_BINS: usize = 10;
/// Statements are grouped by their number of words, in steps of this many, up to a last group.
pub const LENGTH_STEP: usize = 5;
pub const LONGEST_LENGTH: usize = 40;

#[derive(Default)]
pub struct Tally {
    unlabelled: usize,
    statements_with_evidence: usize,
    three_way: Mean,
    two_way: Mean,
    evidence_f1: Mean,
    accuracy: Mean,
    two_label_accuracy: Mean,
    precision: Mean,
    false_passes: Mean,
    backed_by_program: Mean,
    /// For each band of confidence, the mean confidence and the accuracy.
    bands: [[Mean; 2]; CALIBRATION_BINS],
    cell_confusion: [[usize; 2]; 2],
    by_length: BTreeMap<usize, Mean>,
    confusion: [[usize; 3]; 3],
    by_kind: BTreeMap<String, Mean>,
}

impl Tally {
    pub fn add(&mut self, case: &Case, findings: &[Finding]) {
        let [mut three_way, mut two_way, mut evidence] = [Mean::default(); 3];
        let cells_in_table = case.table.cells().count();
        for (statement, finding) in case.statements.iter().zip(findings) {
            if let Some(cells) = Comparison::best(&case.table, statement, &finding.evidence) {
                evidence.add(cells.f1());
                cells.count_into(&mut self.cell_confusion, cells_in_table);
            }
            let Some(label) = statement.label else {
                self.unlabelled += 1;
                continue;
            };
            let is_right = finding.verdict == label;
            three_way.add(is_right);
            if label != Verdict::Unknown {
                two_way.add(is_right);
            }
            if let Some(kind) = &statement.kind {
                self.by_kind.entry(kind.clone()).or_default().add(is_right);
            }
            let words = statement.text.split_whitespace().count().min(LONGEST_LENGTH);
            self.by_length.entry(words - words % LENGTH_STEP).or_default().add(is_right);
            self.add_verdict(label, finding);
        }
        self.three_way.extend(three_way.value());
        self.two_way.extend(two_way.value());
        self.evidence_f1.extend(evidence.value());
        self.statements_with_evidence += evidence.count;
    }

    pub fn scores(&self) -> Scores {
        let confusion = self.confusion;
        let labelled = |label: usize| confusion[label].iter().sum::<usize>();
        let given = |verdict: usize| confusion.iter().map(|counts| counts[verdict]).sum::<usize>();
        let precision = |verdict: usize| Mean { sum: confusion[verdict][verdict] as f64, count: given(verdict) };
        let f1 = |label: usize| 2.0 * confusion[label][label] as f64 / (labelled(label) + given(label)) as f64;
        let mut macro_f1 = Mean::default();
        macro_f1.extend((0..3).filter(|&label| labelled(label) > 0).map(f1));
        let gaps = self.bands.iter().map(|[confidence, accuracy]| (confidence.sum - accuracy.sum).abs());
        let miscalibration = Mean { sum: gaps.sum(), ..self.accuracy };
        let band = |[confidence, accuracy]: &[Mean; 2]| {
            Some(Band { statements: accuracy.count, confidence: confidence.percent()?, accuracy: accuracy.percent()? })
        };
        Scores {
            tables: self.three_way.count,
            statements: self.accuracy.count,
            unlabelled: self.unlabelled,
            statements_with_evidence: self.statements_with_evidence,
            three_way: self.three_way.percent(),
            two_way: self.two_way.percent(),
            evidence_f1: self.evidence_f1.percent(),
            accuracy: self.accuracy.percent(),
            two_label_accuracy: self.two_label_accuracy.percent(),
            macro_f1: macro_f1.percent(),
            precision: self.precision.percent(),
            entailed_precision: precision(Verdict::Entailed as usize).percent(),
            refuted_precision: precision(Verdict::Refuted as usize).percent(),
            false_passes: self.false_passes.percent(),
            calibration_error: miscalibration.percent(),
            backed_by_program: self.backed_by_program.percent(),
            confusion,
            cell_confusion: self.cell_confusion,
            by_length: group_scores(&self.by_length),
            calibration: self.bands.iter().filter_map(band).collect(),
            by_kind: group_scores(&self.by_kind),
        }
    }

    fn add_verdict(&mut self, label: Verdict, finding: &Finding) {
        let (verdict, belief) = (finding.verdict, finding.probabilities);
        self.confusion[label as usize][verdict as usize] += 1;
        self.accuracy.add(verdict == label);
        if label != Verdict::Unknown {
            self.two_label_accuracy.add((belief.entailed > belief.refuted) == (label == Verdict::Entailed));
        }
        if label != Verdict::Entailed {
            self.false_passes.add(verdict == Verdict::Entailed && belief.entailed >= CONFIDENT);
        }
        if verdict != Verdict::Unknown {
            self.precision.add(verdict == label);
            self.backed_by_program.add(finding.program.is_some());
        }
        let confidence = [belief.entailed, belief.refuted, belief.unknown][verdict as usize];
        let bin = ((confidence * CALIBRATION_BINS as f32) as usize).min(CALIBRATION_BINS - 1);
        self.bands[bin][0].add(confidence);
        self.bands[bin][1].add(verdict == label);
    }
}

fn group_scores<K: Clone + Ord>(groups: &BTreeMap<K, Mean>) -> BTreeMap<K, GroupScore> {
    let score = |mean: &Mean| GroupScore { statements: mean.count, accuracy: mean.percent().unwrap_or(0.0) };
    groups.iter().map(|(group, mean)| (group.clone(), score(mean))).collect()
}

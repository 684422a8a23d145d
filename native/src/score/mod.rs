//! Scores findings against labels, in constant memory.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use veritab_core::dataset::{Case, Statement};
use veritab_core::{Finding, Position, Table, Verdict};

/// A wrong "entailed" at this probability or more is a false pass.
const CONFIDENT: f32 = 0.9;
const CALIBRATION_BINS: usize = 10;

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
    pub by_kind: BTreeMap<String, KindScore>,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct KindScore {
    pub statements: usize,
    pub accuracy: f64,
}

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
    /// For each band of confidence, the sum of confidence less the number of right verdicts.
    overconfidence: [f64; CALIBRATION_BINS],
    confusion: [[usize; 3]; 3],
    by_kind: BTreeMap<String, Mean>,
}

impl Tally {
    pub fn add(&mut self, case: &Case, findings: &[Finding]) {
        let [mut three_way, mut two_way, mut evidence] = [Mean::default(); 3];
        for (statement, finding) in case.statements.iter().zip(findings) {
            evidence.extend(evidence_f1(&case.table, statement, &finding.evidence));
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
        let miscalibration = Mean { sum: self.overconfidence.iter().map(|gap| gap.abs()).sum(), ..self.accuracy };
        let kind_score = |mean: &Mean| KindScore { statements: mean.count, accuracy: mean.percent().unwrap_or(0.0) };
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
            by_kind: self.by_kind.iter().map(|(kind, mean)| (kind.clone(), kind_score(mean))).collect(),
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
        self.overconfidence[bin] += f64::from(confidence) - f64::from(verdict == label);
    }
}

/// A score as people read it.
pub fn shown(score: Option<f64>) -> String {
    score.map_or("-".into(), |score| format!("{score:.2}"))
}

/// The F1 against the version of the evidence that suits best. `None` for a statement with no evidence.
pub fn evidence_f1(table: &Table, statement: &Statement, found: &[Position]) -> Option<f64> {
    statement.evidence.iter().map(|gold| cell_f1(table, gold, found)).reduce(f64::max)
}

/// The F1 of two sets of cells. A spanning cell counts once.
fn cell_f1(table: &Table, gold: &[Position], found: &[Position]) -> f64 {
    let origins = |cells: &[Position]| cells.iter().map(|&cell| table.origin(cell)).collect::<BTreeSet<_>>();
    let (gold, found) = (origins(gold), origins(found));
    2.0 * gold.intersection(&found).count() as f64 / (gold.len() + found.len()).max(1) as f64
}

#[derive(Clone, Copy, Default)]
pub struct Mean {
    sum: f64,
    count: usize,
}

impl Mean {
    pub fn add(&mut self, value: impl Into<f64>) {
        self.sum += value.into();
        self.count += 1;
    }

    pub fn extend(&mut self, values: impl IntoIterator<Item = f64>) {
        values.into_iter().for_each(|value| self.add(value));
    }

    pub fn value(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }

    /// Rounded to two decimals.
    pub fn percent(self) -> Option<f64> {
        self.value().map(|value| (value * 10_000.0).round() / 100.0)
    }
}

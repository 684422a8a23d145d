//! What a `tapas` model is, and how a Transformers folder becomes one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::View;
use crate::encoder::{Checkpoint, Config, TOKEN_TYPES, Tokenizer};
use crate::store::{Header, Precision, StoredModel, Tensors, fault};
use crate::{Verdict, VerifyError};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    #[serde(flatten)]
    pub header: Header,
    pub encoder: Config,
    pub view: View,
    /// The verdict that each of the classifier's outputs stands for.
    pub labels: Vec<Verdict>,
}

impl Manifest {
    pub fn new(encoder: Config, view: View, labels: Vec<Verdict>) -> Result<Manifest, VerifyError> {
        let manifest = Manifest { header: Header::new("tapas"), encoder, view, labels };
        manifest.check().map(|()| manifest)
    }

    pub(super) fn check(&self) -> Result<(), VerifyError> {
        self.encoder.check(self.view.window)?;
        let count = |verdict| self.labels.iter().filter(|&&label| label == verdict).count();
        if self.encoder.types.len() != TOKEN_TYPES {
            Err(fault("it is not a TAPAS model: `veritab train tapas --from` makes one of a plain encoder"))
        } else if !matches!(Verdict::ALL.map(count), [1, 1, 0 | 1]) {
            Err(fault("its labels are not entailed and refuted, with or without unknown"))
        } else {
            Ok(())
        }
    }

    pub fn store(&self, tokenizer: &Tokenizer, mut weights: Tensors) -> Result<StoredModel, VerifyError> {
        tokenizer.store_in(&mut weights);
        StoredModel::new(self, weights.write(Precision::Full)?)
    }
}

/// A `TapasForSequenceClassification` in Veritab's format, with its weights unchanged.
pub fn import(checkpoint: Checkpoint) -> Result<StoredModel, VerifyError> {
    let Checkpoint { config, tokenizer, tensors, window, labels } = checkpoint;
    let outputs = tensors.floats.get("classifier.bias").map_or(0, |bias| bias.values.len());
    if config.types.len() == TOKEN_TYPES && !(2..=3).contains(&outputs) {
        return Err(fault(format!("it needs a classifier with two or three labels, and has {outputs}")));
    }
    let view = View { window, context: false, mark_matches: false };
    Manifest::new(config, view, verdicts(&labels, outputs))?.store(&tokenizer, tensors)
}

/// Labels are taken by name. One with no telling name has its place in TabFact's order, with unknown last.
fn verdicts(names: &BTreeMap<usize, String>, outputs: usize) -> Vec<Verdict> {
    const HINTS: [(Verdict, &[&str]); 3] = [
        (Verdict::Unknown, &["unknown", "neutral", "enough"]),
        (Verdict::Refuted, &["refut", "contradict", "false", "not", "unsupport"]),
        (Verdict::Entailed, &["entail", "support", "true"]),
    ];
    let named = |output: usize| {
        let name = names.get(&output)?.to_lowercase();
        HINTS.iter().find(|(_, hints)| hints.iter().any(|hint| name.contains(hint))).map(|&(verdict, _)| verdict)
    };
    let usual = [Verdict::Refuted, Verdict::Entailed, Verdict::Unknown];
    (0..outputs).zip(usual).map(|(output, usual)| named(output).unwrap_or(usual)).collect()
}

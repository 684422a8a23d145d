//! AttesTable's verdict model: TAPAS with a classifier, matching Transformers token for token.

mod column;
mod dates;
mod layout;
mod left_out;
mod manifest;
mod text;
mod values;

use burn::nn::{Dropout, DropoutConfig, Linear, LinearConfig};
use burn::prelude::{Backend, Module, Tensor};
use burn::tensor::activation::softmax;

pub use layout::{Layout, View};
pub use left_out::LeftOut;
pub use manifest::{Manifest, import};

use crate::encoder::{Encoder, Sequence, Tokenizer, read_back};
use crate::{Finding, ModelFiles, Table, Verdict, VerifyError};

/// Statements go to the network this many at a time. Attention over a full window takes much memory.
const BATCH: usize = 4;

#[derive(Module, Debug)]
pub struct Network<B: Backend> {
    encoder: Encoder<B>,
    pooler: Linear<B>,
    dropout: Dropout,
    classifier: Linear<B>,
}

impl<B: Backend> Network<B> {
    pub fn new(manifest: &Manifest, dropout: f64, device: &B::Device) -> Self {
        let width = manifest.encoder.width;
        Network {
            encoder: Encoder::new(&manifest.encoder, dropout, device),
            pooler: LinearConfig::new(width, width).init(device),
            dropout: DropoutConfig::new(dropout).init(),
            classifier: LinearConfig::new(width, manifest.labels.len()).init(device),
        }
    }

    /// `[sequences, labels]`
    pub fn logits(&self, sequences: &[&Sequence]) -> Tensor<B, 2> {
        let pooled = self.pooler.forward(self.encoder.first_tokens(sequences)).tanh();
        self.classifier.forward(self.dropout.forward(pooled))
    }
}

#[derive(Clone)]
pub struct Tapas<B: Backend> {
    pub manifest: Manifest,
    pub tokenizer: Tokenizer,
    pub network: Network<B>,
}

impl<B: Backend> Tapas<B> {
    pub fn load(files: ModelFiles, device: &B::Device) -> Result<Self, VerifyError> {
        let (manifest, mut tensors) = files.open::<Manifest>("tapas")?;
        manifest.check()?;
        let tokenizer = Tokenizer::stored_in(&tensors, &manifest.encoder)?;
        Ok(Tapas { network: tensors.fill(Network::new(&manifest, 0.0, device), device)?, manifest, tokenizer })
    }

    pub fn layout(&self, table: &Table) -> Result<Layout<'_>, VerifyError> {
        Layout::new(table, &self.tokenizer, &self.manifest.encoder, self.manifest.view)
    }

    /// A finding for each statement, with no evidence.
    pub async fn judge(&self, table: &Table, statements: &[&str]) -> Result<Vec<Finding>, VerifyError> {
        let layout = self.layout(table)?;
        let mut findings = Vec::with_capacity(statements.len());
        for statements in statements.chunks(BATCH) {
            let encoded = statements.iter().map(|text| layout.encode(text)).collect::<Result<Vec<_>, _>>()?;
            let logits = self.network.logits(&encoded.iter().map(|(sequence, _)| sequence).collect::<Vec<_>>());
            let beliefs = read_back(softmax(logits, 1)).await?;
            let judged = statements.iter().zip(&encoded).zip(beliefs.chunks(self.manifest.labels.len()));
            findings.extend(judged.map(|((text, (_, left_out)), beliefs)| self.finding(text, beliefs, left_out)));
        }
        Ok(findings)
    }

    fn finding(&self, statement: &str, beliefs: &[f32], left_out: &LeftOut) -> Finding {
        let belief =
            |verdict| self.manifest.labels.iter().position(|&label| label == verdict).map_or(0.0, |at| beliefs[at]);
        let likeliest = Verdict::ALL.into_iter().max_by(|&a, &b| belief(a).total_cmp(&belief(b)));
        let mut explanation = vec!["This is the model's judgement: no calculation backs it.".to_owned()];
        explanation.extend(left_out.warning(self.manifest.view.window));
        Finding::new(statement, likeliest.unwrap_or(Verdict::Unknown), Verdict::ALL.map(belief), explanation.join(" "))
    }
}

//! AttesTable's evidence model: a cell is evidence when its embedding is near the statement's.

use std::collections::BTreeMap;

use burn::prelude::Backend;
use serde::{Deserialize, Serialize};

use crate::encoder::{Config, SentenceEncoder, Tokenizer, read_back};
use crate::store::{Header, Precision, StoredModel, Tensors};
use crate::{ModelFiles, Position, Table, VerifyError};

/// Cell texts are embedded this many at a time. This bounds memory.
const TEXTS_AT_ONCE: usize = 4096;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    #[serde(flatten)]
    pub header: Header,
    pub encoder: Config,
    /// The most tokens of a statement or a cell that are read.
    pub window: usize,
    /// A cell is evidence when its cosine with the statement is above this.
    pub threshold: f32,
}

/// A cell and its cosine with a statement.
pub type Likeness = (Position, f32);

#[derive(Clone)]
pub struct Siamese<B: Backend> {
    pub manifest: Manifest,
    pub tokenizer: Tokenizer,
    pub network: SentenceEncoder<B>,
}

impl<B: Backend> Siamese<B> {
    pub fn load(files: ModelFiles, device: &B::Device) -> Result<Self, VerifyError> {
        let (manifest, mut tensors) = files.open::<Manifest>("siamese")?;
        manifest.encoder.check(manifest.window)?;
        let tokenizer = Tokenizer::stored_in(&tensors, &manifest.encoder)?;
        let network = tensors.fill(SentenceEncoder::new(&manifest.encoder, 0.0, device), device)?;
        Ok(Siamese { manifest, tokenizer, network })
    }

    pub fn store(&self) -> Result<StoredModel, VerifyError> {
        let mut tensors = Tensors::of(&self.network);
        self.tokenizer.store_in(&mut tensors);
        StoredModel::new(&self.manifest, tensors.write(Precision::Full)?)
    }

    /// The evidence for each statement, in reading order.
    pub async fn evidence(&self, table: &Table, statements: &[&str]) -> Result<Vec<Vec<Position>>, VerifyError> {
        let near = self.cells_above(self.manifest.threshold, table, statements).await?;
        Ok(near.into_iter().map(|cells| cells.into_iter().map(|(cell, _)| cell).collect()).collect())
    }

    /// For each statement, the cells whose cosine with it is above a threshold, in reading order.
    pub async fn cells_above(
        &self,
        threshold: f32,
        table: &Table,
        statements: &[&str],
    ) -> Result<Vec<Vec<Likeness>>, VerifyError> {
        if statements.is_empty() {
            return Ok(Vec::new());
        }
        let directions = |texts: &[&str]| {
            let sequences = texts.iter().map(|text| self.tokenizer.sentence(text, self.manifest.window));
            let sequences = sequences.collect::<Result<Vec<_>, VerifyError>>()?;
            Ok::<_, VerifyError>(self.network.directions(&sequences.iter().collect::<Vec<_>>()))
        };
        let mut places = BTreeMap::<&str, Vec<Position>>::new();
        table.cells().for_each(|cell| places.entry(table.text(cell)).or_default().push(cell));
        let stated = directions(statements)?;
        let mut found = vec![Vec::new(); statements.len()];
        for texts in places.keys().copied().collect::<Vec<_>>().chunks(TEXTS_AT_ONCE) {
            let cosines = read_back(stated.clone().matmul(directions(texts)?.transpose())).await?;
            for (found, cosines) in found.iter_mut().zip(cosines.chunks(texts.len())) {
                for (text, &cosine) in texts.iter().zip(cosines).filter(|&(_, &cosine)| cosine > threshold) {
                    found.extend(places[text].iter().map(|&cell| (cell, cosine)));
                }
            }
        }
        found.iter_mut().for_each(|cells| cells.sort_by_key(|&(cell, _)| cell));
        Ok(found)
    }
}

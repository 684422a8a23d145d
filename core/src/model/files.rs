//! A `lite` model, or the trained part of `base`, as it is stored.

use burn::prelude::*;
use serde::{Deserialize, Serialize};

use super::{CellScorer, Committee, Keys, Sizes, Vocabularies};
use crate::store::{FORMAT, Precision, Tensors, fault};
use crate::{ModelFiles, VerifyError};

const KEY_TENSORS: [&str; 3] = ["keys.words", "keys.readings", "keys.outcomes"];

/// A `const` would be copied into a wasm module once for each place that names it.
static LITE_WEIGHTS: [u8; include_bytes!("../../models/lite/weights.safetensors").len()] =
    *include_bytes!("../../models/lite/weights.safetensors");

impl ModelFiles<'static> {
    /// The model that is built in.
    pub const LITE: Self =
        ModelFiles { manifest: include_bytes!("../../models/lite/manifest.json"), weights: &LITE_WEIGHTS };
    /// The trained part of `base`, for [`crate::Pipeline::base`].
    pub const BASE: Self = ModelFiles {
        manifest: include_bytes!("../../models/base/manifest.json"),
        weights: include_bytes!("../../models/base/weights.safetensors"),
    };
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub recipe: String,
    pub sizes: Sizes,
    /// The head's logits are divided by this, which calibrates its probabilities.
    pub temperature: f32,
    /// For `base`: a verdict of the built-in `lite` stands when a program backs it with this probability.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub defer_to_lite: Option<f32>,
}

impl Manifest {
    pub fn new(sizes: Sizes, temperature: f32, defer_to_lite: Option<f32>) -> Manifest {
        let recipe = if sizes.context == 0 { "lite" } else { "base" };
        Manifest { format: FORMAT, recipe: recipe.to_owned(), sizes, temperature, defer_to_lite }
    }

    fn is_in_range(&self) -> bool {
        let Sizes { word, reading, head, .. } = self.sizes;
        [word, reading, head].iter().all(|size| (1..=4096).contains(size))
            && (1..=16).contains(&self.sizes.members)
            && self.temperature > 0.0
    }
}

#[derive(Clone)]
pub struct Model<B: Backend> {
    pub manifest: Manifest,
    pub vocabularies: std::sync::Arc<Vocabularies>,
    pub network: Committee<B>,
    pub cells: std::sync::Arc<CellScorer>,
}

impl<B: Backend> Model<B> {
    /// `context` is the width of the encoder's vectors, or 0 with no encoder.
    pub(crate) fn new(
        manifest: Manifest,
        tensors: &mut Tensors,
        context: usize,
        device: &B::Device,
    ) -> Result<Self, VerifyError> {
        if !manifest.is_in_range() || manifest.sizes.context != context {
            return Err(fault("manifest.json: a size or the temperature is out of range"));
        }
        let [words, readings, outcomes] = KEY_TENSORS.map(|name| tensors.integers(name).map(Keys::new));
        let vocabularies = Vocabularies { words: words?, readings: readings?, outcomes: outcomes? };
        let network = tensors.fill(Committee::new(manifest.sizes, &vocabularies, device), device)?;
        Ok(Model {
            manifest,
            vocabularies: vocabularies.into(),
            network,
            cells: CellScorer::stored_in(tensors)?.into(),
        })
    }

    /// The contents of `weights.safetensors`, with 8-bit weights.
    pub fn weights(&self) -> Result<Vec<u8>, VerifyError> {
        let mut tensors = Tensors::of(&self.network);
        let Vocabularies { words, readings, outcomes } = &*self.vocabularies;
        for (name, keys) in KEY_TENSORS.into_iter().zip([words, readings, outcomes]) {
            tensors.put_integers(name, &keys.features);
        }
        self.cells.store_in(&mut tensors);
        tensors.write(Precision::Byte)
    }
}

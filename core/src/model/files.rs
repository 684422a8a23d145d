//! A `lite` model as it is stored.

use burn::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Keys, Network, Sizes, Vocabularies};
use crate::store::{FORMAT, Precision, Tensors, fault};
use crate::{ModelFiles, VerifyError};

const KEY_TENSORS: [&str; 3] = ["keys.words", "keys.readings", "keys.outcomes"];

impl ModelFiles<'static> {
    /// The model that is built in.
    pub const LITE: Self = ModelFiles {
        manifest: include_bytes!("../../models/lite/manifest.json"),
        weights: include_bytes!("../../models/lite/weights.safetensors"),
    };
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub recipe: String,
    pub sizes: Sizes,
    /// The head's logits are divided by this, which calibrates its probabilities.
    pub temperature: f32,
}

impl Manifest {
    pub fn lite(sizes: Sizes, temperature: f32) -> Manifest {
        Manifest { format: FORMAT, recipe: "lite".to_owned(), sizes, temperature }
    }

    fn is_in_range(&self) -> bool {
        let Sizes { word, reading, head } = self.sizes;
        [word, reading, head].iter().all(|size| (1..=4096).contains(size)) && self.temperature > 0.0
    }
}

#[derive(Clone)]
pub struct Model<B: Backend> {
    pub manifest: Manifest,
    pub vocabularies: std::sync::Arc<Vocabularies>,
    pub network: Network<B>,
}

impl<B: Backend> Model<B> {
    pub fn load(files: ModelFiles, device: &B::Device) -> Result<Self, VerifyError> {
        let (manifest, mut tensors) = files.open::<Manifest>("lite")?;
        if !manifest.is_in_range() {
            return Err(fault("manifest.json: a size or the temperature is out of range"));
        }
        let [words, readings, outcomes] = KEY_TENSORS.map(|name| tensors.integers(name).map(Keys::new));
        let vocabularies = Vocabularies { words: words?, readings: readings?, outcomes: outcomes? };
        let network = tensors.fill(Network::new(manifest.sizes, &vocabularies, device), device)?;
        Ok(Model { manifest, vocabularies: vocabularies.into(), network })
    }

    /// The contents of `weights.safetensors`, with 16-bit weights.
    pub fn weights(&self) -> Result<Vec<u8>, VerifyError> {
        let mut tensors = Tensors::of(&self.network);
        let Vocabularies { words, readings, outcomes } = &*self.vocabularies;
        for (name, keys) in KEY_TENSORS.into_iter().zip([words, readings, outcomes]) {
            tensors.put_integers(name, &keys.features);
        }
        tensors.write(Precision::Half)
    }
}

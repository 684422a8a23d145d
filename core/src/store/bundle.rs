//! A model for the web. Its weights are small and named by their hash, so they can be cached for ever.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Header, MANIFEST_FILE, ModelFiles, Precision, StoredModel, parse_json};
use crate::VerifyError;

/// What a bundle's manifest says about its weights.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bundle {
    pub bytes: usize,
    pub bits: u8,
}

impl Bundle {
    /// Makes a bundle of a model of any recipe.
    pub fn export(files: ModelFiles, precision: Precision) -> Result<StoredModel, VerifyError> {
        let weights = files.tensors(&Header::parse(files.manifest)?)?.write(precision)?;
        Bundle::seal(parse_json(MANIFEST_FILE, files.manifest)?, weights, precision)
    }

    /// Marks a manifest as a bundle's.
    pub(crate) fn seal(
        mut manifest: Map<String, Value>,
        weights: Vec<u8>,
        precision: Precision,
    ) -> Result<StoredModel, VerifyError> {
        let bundle = Bundle { bytes: weights.len(), bits: precision as u8 };
        manifest.insert("bundle".to_owned(), json!(bundle));
        StoredModel::new(&manifest, weights)
    }
}

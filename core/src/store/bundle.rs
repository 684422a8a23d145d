//! A model for the web. Its weights are small and named by their hash, so they can be cached for ever.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use super::{Header, MANIFEST_FILE, ModelFiles, Precision, StoredModel, fault, parse_json};
use crate::VerifyError;

/// What a bundle's manifest says about its weights.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bundle {
    pub sha256: String,
    pub bytes: usize,
    pub bits: u8,
}

impl Bundle {
    /// Makes a bundle of a model of any recipe.
    pub fn export(files: ModelFiles, precision: Precision) -> Result<StoredModel, VerifyError> {
        let weights = files.tensors(&Header::parse(files.manifest)?)?.write(precision)?;
        Bundle::seal(parse_json(MANIFEST_FILE, files.manifest)?, weights, precision)
    }

    /// Puts the weights' hash in a manifest.
    pub(crate) fn seal(
        mut manifest: Map<String, Value>,
        weights: Vec<u8>,
        precision: Precision,
    ) -> Result<StoredModel, VerifyError> {
        let bundle = Bundle { sha256: sha256(&weights), bytes: weights.len(), bits: precision as u8 };
        manifest.insert("bundle".to_owned(), json!(bundle));
        StoredModel::new(&manifest, weights)
    }

    /// Only digits of the hash go into the name, so a manifest cannot point outside its folder.
    pub(super) fn weights_file(&self) -> String {
        let digits: String = self.sha256.chars().filter(char::is_ascii_hexdigit).take(16).collect();
        format!("weights-{digits}.safetensors")
    }

    pub(super) fn check(&self, weights: &[u8]) -> Result<(), VerifyError> {
        if sha256(weights) == self.sha256 {
            return Ok(());
        }
        Err(fault(format!("{} does not match the hash in {MANIFEST_FILE}", self.weights_file())))
    }
}

/// In lower-case hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

//! The one model format: `manifest.json`, which names a version and a recipe, and `weights.safetensors`.

mod bundle;
mod parameters;
mod precision;
mod tensors;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub use bundle::Bundle;
pub use parameters::{EachParameter, each_parameter};
pub use precision::Precision;
pub use tensors::{Floats, Tensors};

use crate::VerifyError;

pub const MANIFEST_FILE: &str = "manifest.json";
const WEIGHTS_FILE: &str = "weights.safetensors";
pub(crate) const FORMAT: u32 = 1;

/// The contents of a model's two files.
#[derive(Clone, Copy)]
pub struct ModelFiles<'a> {
    pub manifest: &'a [u8],
    pub weights: &'a [u8],
}

/// [`ModelFiles`] that own their contents.
pub struct StoredModel {
    pub manifest: Vec<u8>,
    pub weights: Vec<u8>,
}

impl StoredModel {
    /// Adds the weights' hash to the manifest.
    pub fn new(manifest: &impl Serialize, weights: Vec<u8>) -> Result<StoredModel, VerifyError> {
        // Through text, since `to_value` would write an f32's 0.98 as 0.9800000190734864.
        let mut manifest: serde_json::Value = parse_json(MANIFEST_FILE, &serde_json::to_vec(manifest).map_err(fault)?)?;
        manifest["sha256"] = sha256(&weights).into();
        let text = serde_json::to_string_pretty(&manifest).map_err(fault)? + "\n";
        Ok(StoredModel { manifest: text.into_bytes(), weights })
    }

    pub fn files(&self) -> ModelFiles<'_> {
        ModelFiles { manifest: &self.manifest, weights: &self.weights }
    }
}

/// What every manifest says, whatever its recipe.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    pub format: u32,
    pub recipe: String,
    /// Of the weights file. Without one nothing is checked, so that weights can be changed on purpose.
    #[serde(default, skip_serializing)]
    sha256: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bundle: Option<Bundle>,
}

impl Header {
    pub fn new(recipe: &str) -> Header {
        Header { format: FORMAT, recipe: recipe.to_owned(), sha256: None, bundle: None }
    }

    pub fn parse(manifest: &[u8]) -> Result<Header, VerifyError> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let Version { format } = parse_json(MANIFEST_FILE, manifest)?;
        if format != FORMAT {
            return Err(fault(format!("it has format {format}, and this version of Veritab reads format {FORMAT}")));
        }
        parse_json(MANIFEST_FILE, manifest)
    }

    /// The name of the weights file, which lies beside the manifest.
    pub fn weights_file(&self) -> String {
        // Only digits of the hash go into the name, so a manifest cannot point outside its folder.
        let digits = self.sha256.iter().flat_map(|hash| hash.chars()).filter(char::is_ascii_hexdigit).take(16);
        match self.bundle {
            Some(_) => format!("weights-{}.safetensors", String::from_iter(digits)),
            None => WEIGHTS_FILE.to_owned(),
        }
    }
}

impl ModelFiles<'_> {
    /// The manifest and the tensors, provided that the model is of this recipe and that its hash holds.
    pub(crate) fn open<M: DeserializeOwned>(self, recipe: &str) -> Result<(M, Tensors), VerifyError> {
        let header = Header::parse(self.manifest)?;
        if header.recipe != recipe {
            return Err(fault(format!("its recipe is {:?}, where {recipe:?} is needed", header.recipe)));
        }
        Ok((parse_json(MANIFEST_FILE, self.manifest)?, self.tensors(&header)?))
    }

    fn tensors(self, header: &Header) -> Result<Tensors, VerifyError> {
        let file = header.weights_file();
        if header.sha256.as_ref().is_some_and(|hash| *hash != sha256(self.weights)) {
            return Err(fault(format!("{file} is damaged: it does not match the hash in {MANIFEST_FILE}")));
        }
        Tensors::read(&file, self.weights)
    }
}

pub(crate) fn parse_json<T: DeserializeOwned>(file: &str, bytes: &[u8]) -> Result<T, VerifyError> {
    serde_json::from_slice(bytes).map_err(|error| fault(format!("{file}: {error}")))
}

pub(crate) fn fault(cause: impl ToString) -> VerifyError {
    VerifyError::Model(cause.to_string())
}

/// In lower-case hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

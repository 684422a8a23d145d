//! The one model format: `manifest.json`, which names a version and a recipe, and `weights.safetensors`.

mod bundle;
mod parameters;
mod precision;
mod tensors;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use bundle::{Bundle, sha256};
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
    pub fn new(manifest: &impl Serialize, weights: Vec<u8>) -> Result<StoredModel, VerifyError> {
        let text = serde_json::to_string_pretty(manifest).map_err(fault)? + "\n";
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bundle: Option<Bundle>,
}

impl Header {
    pub fn new(recipe: &str) -> Header {
        Header { format: FORMAT, recipe: recipe.to_owned(), bundle: None }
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
        self.bundle.as_ref().map_or(WEIGHTS_FILE.to_owned(), Bundle::weights_file)
    }
}

impl ModelFiles<'_> {
    /// The manifest and the tensors, provided that the model is of this recipe and that a bundle's hash holds.
    pub(crate) fn open<M: DeserializeOwned>(self, recipe: &str) -> Result<(M, Tensors), VerifyError> {
        let header = Header::parse(self.manifest)?;
        if header.recipe != recipe {
            return Err(fault(format!("its recipe is {:?}, where {recipe:?} is needed", header.recipe)));
        }
        Ok((parse_json(MANIFEST_FILE, self.manifest)?, self.tensors(&header)?))
    }

    fn tensors(self, header: &Header) -> Result<Tensors, VerifyError> {
        header.bundle.as_ref().map_or(Ok(()), |bundle| bundle.check(self.weights))?;
        Tensors::read(&header.weights_file(), self.weights)
    }
}

pub(crate) fn parse_json<T: DeserializeOwned>(file: &str, bytes: &[u8]) -> Result<T, VerifyError> {
    serde_json::from_slice(bytes).map_err(|error| fault(format!("{file}: {error}")))
}

pub(crate) fn fault(cause: impl ToString) -> VerifyError {
    VerifyError::Model(cause.to_string())
}

//! The hash that shows a model folder's weights to be the ones that were written. Damaged ones would still run.

use anyhow::{Result, ensure};
use serde_json::{Map, Value};
use veritab_core::store::{Header, MANIFEST_FILE, StoredModel, sha256};

const KEY: &str = "sha256";

/// A bundle has a hash of its own, which is checked wherever it is loaded.
pub fn added_to_manifest(model: &StoredModel) -> Result<Vec<u8>> {
    let mut manifest: Map<String, Value> = serde_json::from_slice(&model.manifest)?;
    match Header::parse(&model.manifest)?.bundle {
        Some(_) => manifest.remove(KEY),
        None => manifest.insert(KEY.to_owned(), sha256(&model.weights).into()),
    };
    Ok(StoredModel::new(&manifest, Vec::new())?.manifest)
}

/// A manifest with no hash passes, so that weights can be changed on purpose.
pub fn check(model: &StoredModel) -> Result<()> {
    let manifest: Value = serde_json::from_slice(&model.manifest)?;
    let is_whole = manifest.get(KEY).is_none_or(|hash| *hash == sha256(&model.weights));
    ensure!(is_whole, "the weights are damaged: they do not match the hash in {MANIFEST_FILE}");
    Ok(())
}

//! Reads a model from a folder that Veritab or Transformers wrote.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use veritab_core::encoder::{Checkpoint, CheckpointFiles};
use veritab_core::store::{Header, MANIFEST_FILE, StoredModel};
use veritab_core::{ModelFiles, tapas};

/// A built-in model by its name, or else a folder.
pub fn named(name: &Path) -> Result<StoredModel> {
    let built_in = match name.to_str() {
        Some("lite") => ModelFiles::LITE,
        Some("base") => ModelFiles::BASE,
        _ => return read(name),
    };
    Ok(StoredModel { manifest: built_in.manifest.to_vec(), weights: built_in.weights.to_vec() })
}

/// The shared encoder, for a `base` model that does not hold its own.
pub fn encoder_for(model: &StoredModel) -> Result<Option<StoredModel>> {
    let lacks_it =
        Header::parse(&model.manifest).is_ok_and(|header| header.recipe == "base" && header.bundle.is_none());
    lacks_it.then(crate::shared_encoder::files).transpose()
}

pub fn read(folder: &Path) -> Result<StoredModel> {
    let name = || folder.display().to_string();
    ensure!(folder.is_dir(), "{}: no such model: use `lite`, `base` or a folder that `veritab train` wrote", name());
    if is_from_transformers(folder) {
        return tapas::import(checkpoint(folder)?).with_context(name);
    }
    let manifest = file(folder, MANIFEST_FILE)?;
    let weights = file(folder, &Header::parse(&manifest).with_context(name)?.weights_file())?;
    Ok(StoredModel { manifest, weights })
}

/// The folder's encoder, to train from.
pub fn checkpoint(folder: &Path) -> Result<Checkpoint> {
    let checkpoint = if is_from_transformers(folder) {
        let optional = |name: &str| folder.join(name).exists().then(|| file(folder, name)).transpose();
        Checkpoint::read(&CheckpointFiles::fetch(|name| file(folder, name), optional)?)
    } else {
        Checkpoint::stored(read(folder)?.files())
    };
    checkpoint.with_context(|| folder.display().to_string())
}

fn is_from_transformers(folder: &Path) -> bool {
    folder.join("config.json").exists() && !folder.join(MANIFEST_FILE).exists()
}

fn file(folder: &Path, name: &str) -> Result<Vec<u8>> {
    let path = folder.join(name);
    fs::read(&path).with_context(|| path.display().to_string())
}

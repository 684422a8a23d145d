//! Reads a model from a folder that Veritab or Transformers wrote.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use veritab_core::encoder::{Checkpoint, CheckpointFiles};
use veritab_core::store::{Header, MANIFEST_FILE, StoredModel};
use veritab_core::tapas;

pub fn read(folder: &Path) -> Result<StoredModel> {
    let name = || folder.display().to_string();
    ensure!(folder.is_dir(), "{}: no such model: use `lite`, or a folder that `veritab train` wrote", name());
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

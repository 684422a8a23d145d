//! Writes a model folder.

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};
use veritab_core::store::{Header, MANIFEST_FILE, StoredModel};

use crate::draft::Draft;

pub fn write(model: &StoredModel, folder: &Path) -> Result<()> {
    let weights = Header::parse(&model.manifest)?.weights_file();
    replace(folder, &[(&weights, &model.weights), (MANIFEST_FILE, &model.manifest)])
}

/// Every file is on the disk in full before any takes the place of an old one.
pub fn replace(folder: &Path, files: &[(&str, &[u8])]) -> Result<()> {
    let write = || {
        fs::create_dir_all(folder)?;
        let drafts = files.iter().map(|(name, bytes)| Draft::of(&folder.join(name), bytes));
        drafts.collect::<io::Result<Vec<_>>>()?.into_iter().try_for_each(Draft::publish)
    };
    write().with_context(|| format!("{}: cannot write in the folder", folder.display()))
}

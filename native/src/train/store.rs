//! Writes a model folder.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use veritab_core::store::{Header, MANIFEST_FILE, StoredModel};

pub fn write(model: &StoredModel, folder: &Path) -> Result<()> {
    let weights = Header::parse(&model.manifest)?.weights_file();
    replace(folder, &[(&weights, &model.weights), (MANIFEST_FILE, &model.manifest)])
}

/// Every file is on the disk in full before any takes the place of an old one. A draft's name is fixed, so that
/// one left by a kill is reused and they do not pile up.
pub fn replace(folder: &Path, files: &[(&str, &[u8])]) -> Result<()> {
    let draft = |name: &str| folder.join(format!(".{name}.draft"));
    let write = || -> io::Result<()> {
        fs::create_dir_all(folder)?;
        for (name, bytes) in files {
            let mut file = File::create(draft(name))?;
            file.write_all(bytes)?;
            file.sync_all()?;
        }
        files.iter().try_for_each(|(name, _)| fs::rename(draft(name), folder.join(name)))
    };
    write().with_context(|| format!("{}: cannot write in the folder", folder.display()))
}

//! Writes a model folder.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use burn::prelude::Backend;
use veritab_core::model::Model;

/// Each file is written in full before it takes the place of the old one.
pub fn write<B: Backend>(model: &Model<B>, folder: &Path) -> Result<()> {
    let manifest = serde_json::to_string_pretty(&model.manifest)? + "\n";
    let files = [("weights.safetensors", model.weights()?), ("manifest.json", manifest.into_bytes())];
    let replace = || -> std::io::Result<()> {
        let mut written = Vec::new();
        for (name, bytes) in &files {
            let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
            file.write_all(bytes)?;
            written.push((file, folder.join(name)));
        }
        written.into_iter().try_for_each(|(file, path)| file.persist(path).map(drop).map_err(Into::into))
    };
    replace().with_context(|| format!("{}: the model could not be written", folder.display()))
}

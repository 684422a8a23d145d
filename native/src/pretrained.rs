//! Finds a pretrained encoder in a folder or on Hugging Face.

use std::path::Path;

use anyhow::{Context, Result};
use veritab_core::encoder::{Checkpoint, CheckpointFiles};

use crate::hub::HubModel;
use crate::model_folder;

/// `name` is a folder, or else a name such as `sentence-transformers/all-MiniLM-L6-v2`.
pub fn open(name: &str) -> Result<Checkpoint> {
    if Path::new(name).is_dir() {
        return model_folder::checkpoint(Path::new(name));
    }
    let model = HubModel::new(name)
        .with_context(|| format!("{name}: no such folder, and not a Hugging Face name such as `owner/model`"))?;
    let required = |file: &str| model.file(file)?.with_context(|| format!("there is no {file}"));
    let files = CheckpointFiles::fetch(required, |file| model.file(file))
        .with_context(|| format!("{name}: no such folder, and Hugging Face did not give it"))?;
    let checkpoint = Checkpoint::read(&files).with_context(|| name.to_owned())?;
    model.keep(&files)?;
    Ok(checkpoint)
}

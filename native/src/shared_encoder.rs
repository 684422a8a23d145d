//! The pretrained encoder that `base` and triage share. It is downloaded once, checked, and kept with 8-bit weights.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use burn::prelude::Backend;
use veritab_core::encoder::{Checkpoint, CheckpointFiles};
use veritab_core::meaning::{self, Reader};
use veritab_core::store::{StoredModel, sha256};

use crate::hub::HubModel;
use crate::train::store;
use crate::{model_folder, terminal};

const NAME: &str = "sentence-transformers/all-MiniLM-L6-v2";
const REVISION: &str = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41";
const HASHES: [(&str, &str); 4] = [
    ("config.json", "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"),
    ("vocab.txt", "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3"),
    ("model.safetensors", "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"),
    ("tokenizer_config.json", "acb92769e8195aabd29b7b2137a9e6d6e25c476a4f15aa4355c233426c61576b"),
];

pub fn reader<B: Backend>(device: &B::Device) -> Result<Reader<B>> {
    Reader::load(files()?.files(), device).with_context(advice)
}

/// What to do when the kept encoder does not load.
pub fn advice() -> String {
    format!("{} (delete it to download it again)", folder().display())
}

fn hub() -> HubModel<'static> {
    HubModel::new(NAME).expect("the name has an owner and a model")
}

fn folder() -> PathBuf {
    hub().folder().join(REVISION)
}

pub fn files() -> Result<StoredModel> {
    let (hub, folder) = (hub(), folder());
    model_folder::read(&folder).or_else(|_| {
        // Shards of one job start together, and the first downloads for them all.
        let _lock = hub.lock()?;
        model_folder::read(&folder).or_else(|_| download(&hub, &folder))
    })
}

fn download(hub: &HubModel, folder: &Path) -> Result<StoredModel> {
    terminal::note(&format!("downloading {NAME} (91 MB), once, for {}", folder.display()));
    let checked = |file: &str| {
        let bytes = hub.download(REVISION, file)?.with_context(|| format!("there is no {file}"))?;
        ensure!(HASHES.contains(&(file, &sha256(&bytes))), "{file} does not have the expected hash");
        Ok(bytes)
    };
    let files = CheckpointFiles::fetch(checked, |file| checked(file).map(Some));
    let encoder =
        meaning::store_encoder(Checkpoint::read(&files.with_context(|| format!("cannot download {NAME}"))?)?)?;
    store::write(&encoder, folder)?;
    Ok(encoder)
}

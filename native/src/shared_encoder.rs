//! The pretrained encoder that `base` and triage share. It is downloaded once, checked, and kept with 8-bit weights.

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
    Reader::load(files()?.files(), device).context("the downloaded encoder: delete it to fetch it again")
}

pub fn files() -> Result<StoredModel> {
    let hub = HubModel::new(NAME).context("the encoder's name is not valid")?;
    let folder = hub.folder().join(REVISION);
    if let Ok(kept) = model_folder::read(&folder) {
        return Ok(kept);
    }
    terminal::note(&format!("downloading {NAME} (91 MB), once, for {}", folder.display()));
    let checked = |file: &str| {
        let bytes = hub.download(REVISION, file)?.with_context(|| format!("there is no {file}"))?;
        ensure!(HASHES.contains(&(file, &sha256(&bytes))), "{file} does not have the expected hash");
        Ok(bytes)
    };
    let files = CheckpointFiles::fetch(checked, |file| checked(file).map(Some));
    let encoder =
        meaning::store_encoder(Checkpoint::read(&files.with_context(|| format!("cannot download {NAME}"))?)?)?;
    store::write(&encoder, &folder)?;
    Ok(encoder)
}

//! The shared encoder as it is stored, alone or inside a `base` bundle.

use serde_json::{Map, Value, json};

use crate::encoder::Checkpoint;
use crate::store::{Bundle, Header, Precision, StoredModel};
use crate::{ModelFiles, VerifyError};

const ENCODER: &str = "encoder.";

/// The terminal uses the same 8-bit weights as the page, so that the two agree.
pub fn store_encoder(checkpoint: Checkpoint) -> Result<StoredModel, VerifyError> {
    let Checkpoint { config, tokenizer, mut tensors, .. } = checkpoint;
    tensors.floats.retain(|name, _| name.starts_with(ENCODER));
    tokenizer.store_in(&mut tensors);
    let Header { format, recipe, .. } = Header::new("encoder");
    let manifest = json!({"format": format, "recipe": recipe, "encoder": config});
    Bundle::seal(manifest.as_object().cloned().unwrap_or_default(), tensors.write(Precision::Byte)?, Precision::Byte)
}

/// One bundle of what `veritab train base` wrote and the encoder that it was trained on.
pub fn bundle(trained: ModelFiles, encoder: ModelFiles) -> Result<StoredModel, VerifyError> {
    let (mut manifest, mut tensors) = trained.open::<Map<String, Value>>("base")?;
    let Checkpoint { config, tokenizer, tensors: shared, .. } = Checkpoint::stored(encoder)?;
    manifest.insert("encoder".to_owned(), json!(config));
    tensors.floats.extend(shared.floats.into_iter().filter(|(name, _)| name.starts_with(ENCODER)));
    tokenizer.store_in(&mut tensors);
    Bundle::seal(manifest, tensors.write(Precision::Byte)?, Precision::Byte)
}

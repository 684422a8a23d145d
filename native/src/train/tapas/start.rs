//! Turns a pretrained encoder into a TAPAS with a three-way head.

use anyhow::Result;
use veritab_core::Verdict;
use veritab_core::encoder::{Checkpoint, TOKEN_TYPES, Tokenizer};
use veritab_core::store::{Floats, Tensors};
use veritab_core::tapas::{Manifest, View};

use super::Options;
use crate::train::run::rng_for;

const TYPE_SIZES: [usize; TOKEN_TYPES] = [3, 256, 256, 2, 256, 256, 10];
/// The type that `--mark-matches` uses.
const MATCH_TYPE: usize = 3;
/// Weights drawn evenly up to this size have BERT's standard deviation of 0.02.
const NEW_WEIGHT: f32 = 0.0346;

pub struct StartingModel {
    pub manifest: Manifest,
    pub tokenizer: Tokenizer,
    pub tensors: Tensors,
    /// The type embeddings that know nothing of their job yet, and so learn even in a frozen encoder.
    pub new_types: Vec<String>,
}

impl StartingModel {
    /// New weights are drawn here and not on the device, so that every device starts from the same ones.
    pub fn new(checkpoint: Checkpoint, options: &Options, seed: u64) -> Result<StartingModel> {
        let Checkpoint { mut config, tokenizer, mut tensors, window, labels } = checkpoint;
        let (width, type_name) = (config.width, |kind| format!("encoder.types.{kind}.weight"));
        let zeros = |shape: Vec<usize>| Floats { values: vec![0.0; shape.iter().product()], shape };
        let mut new_types: Vec<String> = options.mark_matches.then(|| type_name(MATCH_TYPE)).into_iter().collect();
        for (kind, size) in TYPE_SIZES.into_iter().enumerate().skip(config.types.len()) {
            config.types.push(size);
            tensors.floats.insert(type_name(kind), zeros(vec![size, width]));
            new_types.push(type_name(kind));
        }
        let has_our_head = labels.values().eq(Verdict::ALL.map(Verdict::name));
        let has_pooler = tensors.floats.contains_key("pooler.weight");
        let mut rng = rng_for(seed, "head");
        for (layer, outputs, is_kept) in [("pooler", width, has_pooler), ("classifier", 3, has_our_head)] {
            if !is_kept {
                let values = (0..width * outputs).map(|_| (rng.f32() * 2.0 - 1.0) * NEW_WEIGHT).collect();
                tensors.floats.insert(format!("{layer}.weight"), Floats { shape: vec![width, outputs], values });
                tensors.floats.insert(format!("{layer}.bias"), zeros(vec![outputs]));
            }
        }
        let Options { context, mark_matches, .. } = *options;
        let view = View { window: options.window.unwrap_or(window), context, mark_matches };
        Ok(StartingModel { manifest: Manifest::new(config, view, Verdict::ALL.into())?, tokenizer, tensors, new_types })
    }
}

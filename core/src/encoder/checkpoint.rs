//! Reads a model folder as Transformers saves it.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::names::{Kind, translate};
use super::{Config, Tokenizer};
use crate::store::{Floats, Header, Tensors, fault, parse_json};
use crate::{ModelFiles, VerifyError};

const USUAL_WINDOW: usize = 512;
const CONFIG: &str = "config.json";
const VOCABULARY: &str = "vocab.txt";
const WEIGHTS: &str = "model.safetensors";
const TOKENIZER_CONFIG: &str = "tokenizer_config.json";

/// The contents of the files, each named as in [`CheckpointFiles::fetch`].
pub struct CheckpointFiles {
    pub config: Vec<u8>,
    pub weights: Vec<u8>,
    pub vocabulary: Vec<u8>,
    pub tokenizer_config: Option<Vec<u8>>,
}

impl CheckpointFiles {
    /// Gets each file by its name. `optional` gives `None` for a file that the checkpoint lacks.
    pub fn fetch<E>(
        required: impl Fn(&str) -> Result<Vec<u8>, E>,
        optional: impl Fn(&str) -> Result<Option<Vec<u8>>, E>,
    ) -> Result<CheckpointFiles, E> {
        Ok(CheckpointFiles {
            config: required(CONFIG)?,
            vocabulary: required(VOCABULARY)?,
            weights: required(WEIGHTS)?,
            tokenizer_config: optional(TOKENIZER_CONFIG)?,
        })
    }

    pub fn named(&self) -> impl Iterator<Item = (&'static str, &[u8])> {
        let required = [(CONFIG, &self.config[..]), (VOCABULARY, &self.vocabulary), (WEIGHTS, &self.weights)];
        required.into_iter().chain(self.tokenizer_config.as_deref().map(|bytes| (TOKENIZER_CONFIG, bytes)))
    }
}

/// A pretrained encoder with any pooler and classifier, under Veritab's names and not yet on a device.
pub struct Checkpoint {
    pub config: Config,
    pub tokenizer: Tokenizer,
    pub tensors: Tensors,
    /// The most tokens that Transformers would give it.
    pub window: usize,
    /// What the configuration calls each of the classifier's outputs.
    pub labels: BTreeMap<usize, String>,
}

/// `config.json`. The aliases are DistilBERT's.
#[derive(Deserialize)]
struct ModelConfig {
    vocab_size: usize,
    max_position_embeddings: usize,
    #[serde(alias = "dim")]
    hidden_size: usize,
    #[serde(alias = "hidden_dim")]
    intermediate_size: usize,
    #[serde(alias = "n_heads")]
    num_attention_heads: usize,
    #[serde(alias = "n_layers")]
    num_hidden_layers: usize,
    #[serde(alias = "activation")]
    hidden_act: Option<String>,
    layer_norm_eps: Option<f64>,
    position_embedding_type: Option<String>,
    reset_position_index_per_cell: Option<bool>,
    id2label: Option<BTreeMap<usize, String>>,
}

#[derive(Default, Deserialize)]
struct TokenizerConfig {
    do_lower_case: Option<bool>,
    strip_accents: Option<bool>,
    /// 1e30 when there is no limit.
    model_max_length: Option<f64>,
}

impl Checkpoint {
    pub fn read(files: &CheckpointFiles) -> Result<Checkpoint, VerifyError> {
        let (model, is_tapas) = model_config(&files.config)?;
        let text = files.tokenizer_config.as_ref().map(|bytes| parse_json(TOKENIZER_CONFIG, bytes));
        let text: TokenizerConfig = text.transpose()?.unwrap_or_default();
        let tensors = renamed(Tensors::read(WEIGHTS, &files.weights)?);
        let rows = |number| tensors.floats.get(&format!("encoder.types.{number}.weight"))?.shape.first().copied();
        let lowercase = text.do_lower_case.unwrap_or(true);
        let config = Config {
            words: model.vocab_size,
            positions: model.max_position_embeddings,
            types: (0..).map_while(rows).collect(),
            width: model.hidden_size,
            inner_width: model.intermediate_size,
            heads: model.num_attention_heads,
            layers: model.num_hidden_layers,
            epsilon: model.layer_norm_eps.unwrap_or(1e-12),
            positions_per_cell: is_tapas && model.reset_position_index_per_cell.unwrap_or(true),
            lowercase,
            strip_accents: text.strip_accents.unwrap_or(lowercase),
        };
        let stated = text.model_max_length.filter(|&length| length < 1e6);
        let window = stated.map_or(USUAL_WINDOW, |length| length as usize).min(config.longest_window());
        config.check(window)?;
        let tokenizer = Tokenizer::new(&files.vocabulary, &config)?;
        Ok(Checkpoint { config, tokenizer, tensors, window, labels: model.id2label.unwrap_or_default() })
    }

    /// The encoder inside a `tapas` or `siamese` model.
    pub fn stored(files: ModelFiles) -> Result<Checkpoint, VerifyError> {
        #[derive(Deserialize)]
        struct Manifest {
            encoder: Option<Config>,
            #[serde(default)]
            labels: Vec<String>,
        }
        let (Manifest { encoder, labels }, tensors) = files.open(&Header::parse(files.manifest)?.recipe)?;
        let config = encoder.ok_or_else(|| fault("it has no encoder"))?;
        let window = USUAL_WINDOW.min(config.longest_window());
        config.check(window)?;
        let tokenizer = Tokenizer::stored_in(&tensors, &config)?;
        Ok(Checkpoint { config, tokenizer, tensors, window, labels: labels.into_iter().enumerate().collect() })
    }
}

/// The configuration, and whether it is a TAPAS's.
fn model_config(bytes: &[u8]) -> Result<(ModelConfig, bool), VerifyError> {
    #[derive(Deserialize)]
    struct Family {
        model_type: String,
    }
    let unsupported = |what: &str, value: &str, known: &str| {
        Err(fault(format!("config.json: the {what} is {value:?}, and Veritab runs only {known}")))
    };
    let Family { model_type } = parse_json(CONFIG, bytes)?;
    if !["bert", "distilbert", "tapas"].contains(&model_type.as_str()) {
        return unsupported("model type", &model_type, "bert (which MiniLM is), distilbert and tapas");
    }
    let model: ModelConfig = parse_json(CONFIG, bytes)?;
    match (model.hidden_act.as_deref(), model.position_embedding_type.as_deref()) {
        (Some(other), _) if other != "gelu" => unsupported("activation", other, "gelu"),
        (_, Some(other)) if other != "absolute" => unsupported("position embedding", other, "absolute"),
        _ => Ok((model, model_type == "tapas")),
    }
}

fn renamed(theirs: Tensors) -> Tensors {
    let mut ours = Tensors::default();
    for (name, floats) in theirs.floats {
        let Some((name, kind)) = translate(&name) else { continue };
        let floats = match floats.shape[..] {
            [rows, columns] if kind == Kind::Linear => {
                let values = (0..rows * columns).map(|at| floats.values[at % rows * columns + at / rows]).collect();
                Floats { shape: vec![columns, rows], values }
            }
            _ => floats,
        };
        ours.floats.insert(name, floats);
    }
    ours
}

//! What Veritab calls the tensors of a Transformers checkpoint.

const MODEL_PREFIXES: [&str; 3] = ["bert.", "distilbert.", "tapas."];
const BLOCK_PREFIXES: [&str; 2] = ["encoder.layer.", "transformer.layer."];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Embedding,
    /// PyTorch stores its matrix as outputs by inputs, and burn the other way round.
    Linear,
    Norm,
}

/// The name in Veritab and the kind of layer. `None` for a tensor that is not used, such as a language-model head.
pub fn translate(name: &str) -> Option<(String, Kind)> {
    let name = MODEL_PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
    let (layer, tensor) = name.rsplit_once('.')?;
    let (layer, kind) = match BLOCK_PREFIXES.iter().find_map(|prefix| layer.strip_prefix(prefix)) {
        Some(rest) => {
            let (number, part) = rest.split_once('.')?;
            let (part, kind) = in_block(part)?;
            (format!("encoder.blocks.{number}.{part}"), kind)
        }
        None => outside_blocks(layer)?,
    };
    let tensor = match (kind, tensor) {
        (Kind::Norm, "weight") => "gamma",
        (Kind::Norm, "bias") => "beta",
        _ => tensor,
    };
    Some((format!("{layer}.{tensor}"), kind))
}

/// BERT's and TAPAS's name, then DistilBERT's.
fn in_block(part: &str) -> Option<(&'static str, Kind)> {
    Some(match part {
        "attention.self.query" | "attention.q_lin" => ("query", Kind::Linear),
        "attention.self.key" | "attention.k_lin" => ("key", Kind::Linear),
        "attention.self.value" | "attention.v_lin" => ("value", Kind::Linear),
        "attention.output.dense" | "attention.out_lin" => ("mix", Kind::Linear),
        "attention.output.LayerNorm" | "sa_layer_norm" => ("attention_norm", Kind::Norm),
        "intermediate.dense" | "ffn.lin1" => ("widen", Kind::Linear),
        "output.dense" | "ffn.lin2" => ("narrow", Kind::Linear),
        "output.LayerNorm" | "output_layer_norm" => ("output_norm", Kind::Norm),
        _ => return None,
    })
}

fn outside_blocks(layer: &str) -> Option<(String, Kind)> {
    if let Some(number) = layer.strip_prefix("embeddings.token_type_embeddings_") {
        return Some((format!("encoder.types.{number}"), Kind::Embedding));
    }
    let (name, kind) = match layer {
        "embeddings.word_embeddings" => ("encoder.words", Kind::Embedding),
        "embeddings.position_embeddings" => ("encoder.positions", Kind::Embedding),
        "embeddings.token_type_embeddings" => ("encoder.types.0", Kind::Embedding),
        "embeddings.LayerNorm" => ("encoder.norm", Kind::Norm),
        "pooler.dense" => ("pooler", Kind::Linear),
        "classifier" => ("classifier", Kind::Linear),
        _ => return None,
    };
    Some((name.to_owned(), kind))
}

//! The encoder against what Transformers computed. `scripts/make-references.py` records that.

use std::path::{Path, PathBuf};
use std::{env, fs};

use burn::prelude::Tensor;
use serde::Deserialize;
use veritab::pretrained;
use veritab_core::encoder::{Checkpoint, SentenceEncoder, Sequence, TOKEN_TYPES};
use veritab_core::tapas::{self, Tapas};
use veritab_core::{Cpu, dataset};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures");
const TOLERANCE: f32 = 1e-4;

#[derive(Deserialize)]
struct TableReference {
    statements: Vec<StatementReference>,
}

#[derive(Deserialize)]
struct StatementReference {
    text: String,
    ids: Vec<u32>,
    types: Vec<[u16; TOKEN_TYPES]>,
    logits: Vec<f32>,
}

#[derive(Deserialize)]
struct SentenceReference {
    model: String,
    texts: Vec<String>,
    ids: Vec<Vec<u32>>,
    embeddings: Vec<Vec<f32>>,
}

/// Gives the largest difference.
#[track_caller]
fn assert_close(found: Tensor<Cpu, 2>, expected: &[f32]) -> f32 {
    let found: Vec<f32> = found.into_data().iter().collect();
    assert_eq!(found.len(), expected.len());
    let gaps = found.iter().zip(expected).map(|(found, expected)| (found - expected).abs());
    let largest = gaps.max_by(f32::total_cmp).unwrap();
    assert!(largest < TOLERANCE, "{largest} from Transformers");
    largest
}

/// `VERITAB_REFERENCES` names a folder of references for other tables.
#[test]
fn tapas_ids_types_and_logits_match() {
    let folder = env::var_os("VERITAB_REFERENCES").map_or(FIXTURES.into(), PathBuf::from);
    let stored = tapas::import(pretrained::open(folder.join("tapas").to_str().unwrap()).unwrap()).unwrap();
    let model = Tapas::<Cpu>::load(stored.files(), &Default::default()).unwrap();
    let (mut statements, mut cut, mut largest) = (0, 0, 0.0_f32);
    for line in fs::read_to_string(folder.join("tapas.jsonl")).unwrap().lines() {
        let table = dataset::from_json(line).next().unwrap().unwrap().table;
        let layout = model.layout(&table).unwrap();
        let references = serde_json::from_str::<TableReference>(line).unwrap().statements;
        let mut sequences = Vec::new();
        for StatementReference { text, ids, types, .. } in &references {
            let (sequence, left_out) = layout.encode(text).unwrap();
            assert_eq!(&sequence.ids, ids, "{text}");
            assert_eq!(&sequence.types, types, "{text}");
            cut += usize::from(left_out.rows > 0 || left_out.cell_ends);
            sequences.push(sequence);
        }
        // In one batch, where Transformers took them one at a time, so that padding is tested too.
        let logits: Vec<f32> = references.iter().flat_map(|reference| reference.logits.clone()).collect();
        largest = largest.max(assert_close(model.network.logits(&sequences.iter().collect::<Vec<_>>()), &logits));
        statements += references.len();
    }
    assert!(cut > 0 && cut < statements, "the references must have both whole and cut tables");
    println!("{statements} statements, {cut} with a cut table; logits differ by at most {largest}");
}

fn assert_embeddings_match(model: &str, place: &str) {
    let lines = fs::read_to_string(Path::new(FIXTURES).join("embeddings.jsonl")).unwrap();
    let mut references = lines.lines().map(|line| serde_json::from_str::<SentenceReference>(line).unwrap());
    let reference = references.find(|reference| reference.model == model).unwrap();
    let Checkpoint { config, tokenizer, mut tensors, window, .. } = pretrained::open(place).unwrap();
    let device = Default::default();
    let network = tensors.fill(SentenceEncoder::<Cpu>::new(&config, 0.1, &device), &device).unwrap();
    let texts: Vec<Sequence> = reference.texts.iter().map(|text| tokenizer.sentence(text, window).unwrap()).collect();
    assert_eq!(texts.iter().map(|text| text.ids.clone()).collect::<Vec<_>>(), reference.ids);
    let largest = assert_close(network.embed(&texts.iter().collect::<Vec<_>>()), &reference.embeddings.concat());
    println!("{model}: embeddings differ by at most {largest}");
}

#[test]
fn small_bert_and_distilbert_embeddings_match() {
    for model in ["bert", "distilbert"] {
        assert_embeddings_match(model, &format!("{FIXTURES}/{model}"));
    }
}

#[test]
#[ignore = "downloads 360 MB from Hugging Face"]
fn published_minilm_and_distilbert_embeddings_match() {
    for model in ["all-MiniLM-L6-v2", "distilbert-base-nli-stsb-mean-tokens"] {
        let name = format!("sentence-transformers/{model}");
        assert_embeddings_match(&name, &name);
    }
}

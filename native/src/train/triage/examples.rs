//! Labelled questions, each read by the encoders once.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use burn::prelude::Backend;
use veritab_core::meaning::{self, Reader};
use veritab_core::store::StoredModel;
use veritab_core::triage::{self, Label, Question, Reading};

use crate::inputs::display_name;
use crate::progress::Progress;
use crate::table_file::EncodingArg;
use crate::{forum, pretrained, terminal};

const QUESTIONS_AT_ONCE: usize = 256;

pub struct Example {
    pub reading: Reading,
    pub label: Label,
}

/// The questions in some files that have a label.
pub fn labelled(paths: &[PathBuf], text: &EncodingArg) -> Result<Vec<(Question, Label)>> {
    let posts = forum::read(paths, text.encoding)?;
    let given = posts.len();
    let labelled: Vec<_> = posts.into_iter().filter_map(|post| Some((post.question, post.label?))).collect();
    if labelled.len() < given {
        let names = paths.iter().map(|path| display_name(path)).collect::<Vec<_>>().join(", ");
        ensure!(!labelled.is_empty(), "{names}: no question has a RELQ_FACT_LABEL");
        let left_out = given - labelled.len();
        terminal::note(&format!("{names}: {left_out} of {given} questions are left out, for lack of a label"));
    }
    Ok(labelled)
}

/// A pretrained encoder as a model will hold it, so that training sees the same rounded weights.
pub fn encoder(name: &str) -> Result<StoredModel> {
    meaning::store_encoder(pretrained::open(name)?).with_context(|| name.to_owned())
}

pub fn read<B: Backend>(
    labelled: Vec<(Question, Label)>,
    reader: &Reader<B>,
    second: Option<&Reader<B>>,
) -> Result<Vec<Example>> {
    let (questions, labels): (Vec<_>, Vec<_>) = labelled.into_iter().unzip();
    let progress = Progress::new("questions embedded", Some(questions.len() as u64));
    let mut readings = Vec::new();
    for questions in questions.chunks(QUESTIONS_AT_ONCE) {
        readings.extend(pollster::block_on(triage::read(reader, second, questions))?);
        progress.advance(questions.len() as u64);
    }
    Ok(readings.into_iter().zip(labels).map(|(reading, label)| Example { reading, label }).collect())
}

//! Loads the models that `--model` and `--evidence-model` name onto the device that `--device` names.

use std::path::PathBuf;

use anyhow::{Context, Result};
use burn::tensor::backend::Backend;
use veritab_core::meaning::Reader;
use veritab_core::store::StoredModel;
use veritab_core::{Finding, Pipeline, Table, VerifyError};

use crate::device::{Device, Job};
use crate::{model_folder, shared_encoder};

#[derive(clap::Args)]
pub struct ModelArgs {
    /// A built-in model, a folder that `veritab train` or `veritab export` wrote, or a Transformers TAPAS folder
    #[arg(long, value_name = "lite|base|DIR", default_value = "lite")]
    pub model: PathBuf,
    /// A `siamese` model that marks the cells instead
    #[arg(long, value_name = "DIR")]
    evidence_model: Option<PathBuf>,
    /// Where the model runs
    #[arg(long, value_enum, default_value_t)]
    pub device: Device,
}

/// A verifier on whichever backend was chosen.
pub trait Model: Send {
    fn verify_all(&self, table: &Table, statements: &[&str]) -> Result<Vec<Finding>, VerifyError>;

    /// A copy for another thread.
    fn duplicate(&self) -> Box<dyn Model>;
}

impl<B: Backend> Model for Pipeline<B> {
    fn verify_all(&self, table: &Table, statements: &[&str]) -> Result<Vec<Finding>, VerifyError> {
        pollster::block_on(Pipeline::verify_all(self, table, statements))
    }

    fn duplicate(&self) -> Box<dyn Model> {
        Box::new(self.clone())
    }
}

impl ModelArgs {
    pub fn name(&self) -> String {
        let evidence = self.evidence_model.as_ref().map(|folder| format!(" with {}", folder.display()));
        format!("{}{}", self.model.display(), evidence.unwrap_or_default())
    }

    pub fn load(&self) -> Result<Box<dyn Model>> {
        let verdicts = model_folder::named(&self.model)?;
        let encoder = model_folder::encoder_for(&verdicts)?;
        let evidence = self.evidence_model.as_deref().map(model_folder::read).transpose()?;
        self.device.run(Load { args: self, verdicts, encoder, evidence })
    }
}

struct Load<'a> {
    args: &'a ModelArgs,
    verdicts: StoredModel,
    encoder: Option<StoredModel>,
    evidence: Option<StoredModel>,
}

impl Job for Load<'_> {
    type Output = Box<dyn Model>;

    fn gains_from_gpu(&self) -> bool {
        const LARGEST_CPU_MODEL: usize = 16 << 20;
        [&self.verdicts].into_iter().chain(&self.evidence).any(|model| model.weights.len() > LARGEST_CPU_MODEL)
    }

    fn run<B: Backend>(self, device: B::Device) -> Result<Box<dyn Model>> {
        let pipeline = match &self.encoder {
            Some(encoder) => {
                let reader = Reader::load(encoder.files(), &device).with_context(shared_encoder::advice)?;
                Pipeline::<B>::base(self.verdicts.files(), reader, &device)
            }
            None => Pipeline::load(self.verdicts.files(), &device),
        };
        let mut pipeline = pipeline.with_context(|| self.args.model.display().to_string())?;
        if let Some((model, name)) = self.evidence.as_ref().zip(self.args.evidence_model.as_ref()) {
            pipeline =
                pipeline.with_evidence_model(model.files(), &device).with_context(|| name.display().to_string())?;
        }
        Ok(Box::new(pipeline))
    }
}

//! Loads the model that `--model` names onto the device that `--device` names.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use burn::tensor::backend::Backend;
use veritab_core::{Finding, ModelFiles, Table, Verifier, VerifyError};

use crate::device::{Device, Job};

#[derive(clap::Args)]
pub struct ModelArgs {
    /// The built-in model, or a folder that `veritab train` wrote
    #[arg(long, value_name = "lite|DIR", default_value = "lite")]
    model: PathBuf,
    /// Where the model runs
    #[arg(long, value_enum, default_value_t)]
    device: Device,
}

/// A verifier on whichever backend was chosen.
pub trait Model: Send {
    fn verify_all(&self, table: &Table, statements: &[&str]) -> Result<Vec<Finding>, VerifyError>;

    /// A copy for another thread.
    fn duplicate(&self) -> Box<dyn Model>;
}

impl<B: Backend> Model for Verifier<B> {
    fn verify_all(&self, table: &Table, statements: &[&str]) -> Result<Vec<Finding>, VerifyError> {
        pollster::block_on(Verifier::verify_all(self, table, statements))
    }

    fn duplicate(&self) -> Box<dyn Model> {
        Box::new(self.clone())
    }
}

impl ModelArgs {
    pub fn load(&self) -> Result<Box<dyn Model>> {
        let name = &self.model;
        if name.as_os_str() == "lite" {
            return self.device.run(Load { name, files: ModelFiles::LITE });
        }
        ensure!(name.is_dir(), "{}: no such model: use `lite`, or a folder that `veritab train` wrote", name.display());
        let read = |file: &str| fs::read(name.join(file)).with_context(|| name.join(file).display().to_string());
        let (manifest, weights) = (read("manifest.json")?, read("weights.safetensors")?);
        self.device.run(Load { name, files: ModelFiles { manifest: &manifest, weights: &weights } })
    }
}

struct Load<'a> {
    name: &'a Path,
    files: ModelFiles<'a>,
}

impl Job for Load<'_> {
    type Output = Box<dyn Model>;

    fn gains_from_gpu(&self) -> bool {
        const LARGEST_CPU_MODEL: usize = 16 << 20;
        self.files.weights.len() > LARGEST_CPU_MODEL
    }

    fn run<B: Backend>(self, device: B::Device) -> Result<Box<dyn Model>> {
        Ok(Box::new(Verifier::<B>::load(self.files, &device).with_context(|| self.name.display().to_string())?))
    }
}

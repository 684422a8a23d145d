//! Everything that a run needs to go on after a kill, in one file that is replaced whole.

use std::fs;

use anyhow::{Context, Result, ensure};
use burn::backend::Autodiff;
use burn::prelude::{Backend, Module};
use serde::{Deserialize, Serialize};
use veritab_core::store::{Precision, Tensors};

use super::RunOptions;
use super::optimizer::Optimizer;
use crate::terminal;
use crate::train::store;

pub const FILE: &str = "checkpoint.safetensors";
/// The tensor that holds the [`Standing`], as JSON.
const STANDING: &str = "standing";

/// How far a run has come.
#[derive(Default, Serialize, Deserialize)]
pub struct Standing {
    identity: String,
    pub step: usize,
    pub seconds: f64,
    pub recent_loss: f32,
    pub best: Option<f32>,
}

/// Restores a run that is resumed. A new one writes an empty checkpoint, which marks its folder as unfinished.
pub fn begin<B: Backend, N: Module<Autodiff<B>>>(
    options: &RunOptions,
    identity: String,
    network: N,
    optimizer: &mut Optimizer<B>,
    device: &B::Device,
) -> Result<(Standing, N)> {
    let path = options.out.join(FILE);
    if !(options.resume && path.exists()) {
        let standing = Standing { identity, ..Standing::default() };
        write(options, &standing, Tensors::default())?;
        return Ok((standing, network));
    }
    let restore = || {
        let (standing, tensors) = read(options)?;
        ensure!(standing.identity == identity, "it is from a run with other files or options");
        Ok((standing, optimizer.restore(network, tensors, device)?))
    };
    let (standing, network) = restore().with_context(|| format!("{}: cannot resume", path.display()))?;
    terminal::note(&format!("resuming after step {}", standing.step));
    Ok((standing, network))
}

/// Whether starting afresh in the folder would lose training.
pub fn holds_work(options: &RunOptions) -> bool {
    read(options).is_ok_and(|(standing, _)| standing.step > 0)
}

pub fn write(options: &RunOptions, standing: &Standing, mut tensors: Tensors) -> Result<()> {
    tensors.put_bytes(STANDING, serde_json::to_vec(standing)?);
    store::replace(&options.out, &[(FILE, &tensors.write(Precision::Full)?)])
}

pub fn remove(options: &RunOptions) -> Result<()> {
    let path = options.out.join(FILE);
    fs::remove_file(&path).with_context(|| format!("{}: cannot be removed", path.display()))
}

fn read(options: &RunOptions) -> Result<(Standing, Tensors)> {
    let tensors = Tensors::read(FILE, &fs::read(options.out.join(FILE))?)?;
    Ok((serde_json::from_slice(tensors.bytes(STANDING)?)?, tensors))
}

//! Prints the median milliseconds of one pass of an encoder over 96 tokens. `bench/run.py` sets it beside ONNX Runtime.

use std::time::Instant;

use anyhow::{Context, Result};
use veritab_core::Cpu;
use veritab_core::encoder::{Checkpoint, SentenceEncoder, Sequence};

/// As in the command line.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const PASSES: usize = 200;

fn main() -> Result<()> {
    let name = std::env::args().nth(1).context("give a Hugging Face name or a folder")?;
    let Checkpoint { config, mut tensors, .. } = veritab::pretrained::open(&name)?;
    let device = Default::default();
    let network = tensors.fill(SentenceEncoder::<Cpu>::new(&config, 0.0, &device), &device)?;
    let sequence = Sequence { ids: (2000..2096).collect(), types: Vec::new() };
    let pass = |_| {
        let start = Instant::now();
        std::hint::black_box(network.embed(&[&sequence]).into_data());
        start.elapsed()
    };
    let mut times: Vec<_> = (0..PASSES).map(pass).collect();
    times.sort();
    println!("{:.2}", times[PASSES / 2].as_secs_f64() * 1000.0);
    Ok(())
}

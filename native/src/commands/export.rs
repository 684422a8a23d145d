//! `veritab export`: writes a model as a browser bundle.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use indicatif::DecimalBytes;
use veritab_core::siamese::Siamese;
use veritab_core::store::{Bundle, Header, MANIFEST_FILE, Precision};
use veritab_core::{Cpu, ModelFiles, Pipeline, VerifyError, meaning};

use super::Outcome;
use crate::model_folder;
use crate::terminal::{self, plain};
use crate::train::store;

#[derive(clap::Args)]
pub struct Args {
    /// `base`, a folder that `veritab train` wrote, or a Transformers TAPAS folder
    #[arg(value_name = "DIR")]
    model: PathBuf,
    /// The folder to write [default: DIR/bundle]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Bits for each weight. `base` always has 8
    #[arg(long, value_enum, default_value = "16")]
    bits: Bits,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Bits {
    #[value(name = "16")]
    Sixteen,
    #[value(name = "8")]
    Eight,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let model = model_folder::named(&args.model)?;
    let out = args.out.clone().unwrap_or_else(|| args.model.join("bundle"));
    let is_bundle = |manifest: Vec<u8>| Header::parse(&manifest).is_ok_and(|header| header.bundle.is_some());
    let is_free = std::fs::read(out.join(MANIFEST_FILE)).map_or(!out.join("config.json").exists(), is_bundle);
    ensure!(is_free, "{}: a bundle would replace the model there: choose another `--out`", out.display());
    let (precision, bundle) = match (model_folder::encoder_for(&model)?, args.bits) {
        (Some(encoder), _) => (Precision::Byte, meaning::bundle(model.files(), encoder.files())),
        (None, Bits::Sixteen) => (Precision::Half, Bundle::export(model.files(), Precision::Half)),
        (None, Bits::Eight) => (Precision::Byte, Bundle::export(model.files(), Precision::Byte)),
    };
    let bundle = bundle.and_then(|bundle| check(bundle.files()).map(|()| bundle));
    let bundle = bundle.with_context(|| args.model.display().to_string())?;
    store::write(&bundle, &out)?;
    let (name, size) = (plain(&out.display().to_string()), DecimalBytes(bundle.weights.len() as u64));
    terminal::print(|out| writeln!(out, "{name}: {size} of {}-bit weights", precision as u8))?;
    Ok(Outcome::Done)
}

/// A bundle that will not load is better found here than in a visitor's browser.
fn check(files: ModelFiles) -> Result<(), VerifyError> {
    match Header::parse(files.manifest)?.recipe.as_str() {
        "siamese" => Siamese::<Cpu>::load(files, &Default::default()).map(drop),
        _ => Pipeline::<Cpu>::load(files, &Default::default()).map(drop),
    }
}

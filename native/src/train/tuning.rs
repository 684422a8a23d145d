//! What the recipes that tune a pretrained encoder share.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::Result;
use burn::module::Param;
use burn::optim::AdamWConfig;
use burn::prelude::*;
use veritab_core::dataset::{Case, Statement};
use veritab_core::store::{EachParameter, each_parameter};

use super::run::rng_for;
use crate::{inputs, terminal};

/// PyTorch's defaults, which the paper used.
pub fn adam() -> AdamWConfig {
    AdamWConfig::new().with_epsilon(1e-8).with_weight_decay(0.01)
}

/// How much of an encoder learns.
#[derive(Clone, Copy, Debug)]
pub enum Unfrozen {
    All,
    LastBlocks(usize),
}

impl FromStr for Unfrozen {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Unfrozen, Self::Err> {
        match text {
            "all" => Ok(Unfrozen::All),
            _ => text.parse().map(Unfrozen::LastBlocks).map_err(|_| "it must be a number of blocks, or `all`"),
        }
    }
}

impl Unfrozen {
    /// Whether a parameter learns. All that lie outside the encoder do.
    pub fn includes(self, parameter: &str, layers: usize) -> bool {
        let (Unfrozen::LastBlocks(count), Some(inside)) = (self, parameter.strip_prefix("encoder.")) else {
            return true;
        };
        let block = inside.strip_prefix("blocks.").and_then(|rest| rest.split('.').next()?.parse::<usize>().ok());
        block.is_some_and(|block| block >= layers.saturating_sub(count))
    }
}

/// Lets the chosen parameters learn, and freezes the rest.
pub fn unfreeze<B: Backend, N: Module<B>>(network: N, learns: &dyn Fn(&str) -> bool) -> N {
    struct Choice<'a>(&'a dyn Fn(&str) -> bool);
    impl<B: Backend> EachParameter<B> for Choice<'_> {
        fn map<const D: usize>(&mut self, name: &str, parameter: Param<Tensor<B, D>>) -> Param<Tensor<B, D>> {
            parameter.set_require_grad(self.0(name))
        }
    }
    each_parameter(network, &mut Choice(learns))
}

/// The cases in some files, with only the statements that have what training needs, which `what` names.
pub fn read_cases(paths: &[PathBuf], what: &str, has_it: fn(&Statement) -> bool) -> Result<Vec<Case>> {
    let mut cases: Vec<Case> = inputs::cases(paths).collect::<Result<_>>()?;
    let count = |cases: &[Case]| cases.iter().map(|case| case.statements.len()).sum::<usize>();
    let given = count(&cases);
    cases.iter_mut().for_each(|case| case.statements.retain(has_it));
    cases.retain(|case| !case.statements.is_empty());
    anyhow::ensure!(!cases.is_empty(), "no statement has {what}");
    if count(&cases) < given {
        terminal::note(&format!("{} of {given} statements are left out, for lack of {what}", given - count(&cases)));
    }
    Ok(cases)
}

/// The cases to train on and those to hold out. It goes by id, so a table that is in two files stays on one side.
pub fn split(cases: Vec<Case>, held_out: f64, seed: u64) -> (Vec<Case>, Vec<Case>) {
    cases.into_iter().partition(|case| rng_for(seed, ("split", &case.id)).f64() >= held_out)
}

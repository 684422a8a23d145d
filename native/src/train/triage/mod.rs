//! `veritab train triage`: TMLab SRPOL's question classifiers, and the built-in one.

mod ensemble;
mod examples;
mod fitter;
mod folds;
mod judges;
mod learners;
mod measure;
mod method;
mod network;
mod options;
mod rows;

use std::time::Instant;

use anyhow::{Context, Result};
use burn::prelude::Backend;
use veritab_core::meaning::Reader;
use veritab_core::store::StoredModel;
use veritab_core::triage::Triage;

use examples::Example;
use fitter::Fitter;
use folds::Grouping;
use method::Method;
pub use options::Options as Training;

use super::store;
use crate::device::Job;
use crate::score::Confusion;
use crate::{shared_encoder, terminal};

impl Job for Training {
    type Output = ();

    fn gains_from_gpu(&self) -> bool {
        false
    }

    fn run<B: Backend>(self, device: B::Device) -> Result<()> {
        let labelled = |paths| examples::labelled(paths, &self.text);
        let (training, dev) = (labelled(&self.files)?, labelled(self.dev.as_slice())?);
        fitter::check_labels(training.iter().map(|(_, label)| *label), self.folds)?;
        std::fs::create_dir_all(&self.out)
            .with_context(|| format!("{}: cannot make the folder", self.out.display()))?;

        let own_encoder = self.encoder.as_deref().map(examples::encoder).transpose()?;
        let needs_second = self.method.iter().any(|method| method.needs_second_encoder());
        let second_encoder = needs_second.then(|| examples::encoder(&self.second_encoder)).transpose()?;
        let load = |encoder: &StoredModel| Reader::<B>::load(encoder.files(), &device);
        let reader = match &own_encoder {
            Some(encoder) => load(encoder)?,
            None => shared_encoder::reader(&device)?,
        };
        let second = second_encoder.as_ref().map(load).transpose()?;
        let read = |labelled| examples::read(labelled, &reader, second.as_ref());
        let (training, dev) = (read(training)?, read(dev)?);
        let (training, dev): (Vec<_>, Vec<_>) = (training.iter().collect(), dev.iter().collect());

        let chosen = self.choose::<B>(&training, &device)?;
        let mut fitter = Fitter::<B>::new(training, &self, &device)?;
        let started = Instant::now();
        let model = fitter.fit(chosen)?;
        terminal::note(&format!("trained {} in {:.0} s", chosen.name(), started.elapsed().as_secs_f64()));
        let second_encoder = second_encoder.filter(|_| chosen.needs_second_encoder());
        store::write(&Triage { method: chosen.name(), model, own_encoder, second_encoder }.store()?, &self.out)?;

        if !dev.is_empty() {
            let score = |&method: &Method| {
                let outcomes = measure::outcomes::<B>(&fitter.fit(method)?, &dev, &device)?;
                Ok((method, Confusion::from_iter(outcomes).scores()))
            };
            let scores = self.method.iter().map(score).collect::<Result<Vec<_>>>()?;
            terminal::print(|out| measure::write_table(out, "dev", &scores))?;
        }
        Ok(())
    }
}

impl Training {
    /// The only method, or the first of those that cross-validate best.
    fn choose<B: Backend>(&self, training: &[&Example], device: &B::Device) -> Result<Method> {
        let implied = (self.method.len() > 1).then_some(Grouping::Category);
        let Some(grouping) = self.cross_validate.or(implied) else { return Ok(self.method[0]) };
        let scores = measure::cross_validate::<B>(training, grouping, self, device)?;
        terminal::print(|out| measure::write_table(out, "cross-validated", &scores))?;
        let best =
            scores.iter().reduce(|best, next| if next.1.average_recall > best.1.average_recall { next } else { best });
        Ok(best.map_or(self.method[0], |&(method, _)| method))
    }
}

//! Scores methods on questions that they did not train on.

use std::io::{self, Write};

use anyhow::{Context, Result};
use burn::prelude::Backend;
use veritab_core::triage::{Label, Model};

use super::examples::Example;
use super::fitter::Fitter;
use super::folds::{self, Grouping};
use super::method::Method;
use super::options::Options;
use crate::score::{Confusion, LabelScores, shown};
use crate::terminal;
use crate::train::run::rng_for;

const FOLDS: usize = 5;

/// Each example's label, and the one that the model gives it.
pub fn outcomes<B: Backend>(model: &Model, examples: &[&Example], device: &B::Device) -> Result<Vec<(Label, Label)>> {
    let readings: Vec<_> = examples.iter().map(|example| &example.reading).collect();
    let answers = pollster::block_on(model.answers::<B>(&readings, device))?;
    Ok(examples.iter().zip(answers).map(|(example, answer)| (example.label, answer.label)).collect())
}

/// Each method's scores over all the folds together. Everything that is learned is learned again for each fold.
pub fn cross_validate<B: Backend>(
    examples: &[&Example],
    grouping: Grouping,
    options: &Options,
    device: &B::Device,
) -> Result<Vec<(Method, LabelScores)>> {
    let categories: Vec<&str> = examples.iter().map(|example| example.reading.category.as_str()).collect();
    let dealt = match grouping {
        Grouping::Category => folds::by_category(&categories, FOLDS)?,
        Grouping::Random => folds::random(examples, FOLDS, &mut rng_for(options.seed, "outer folds")),
    };
    let mut found = vec![Vec::new(); options.method.len()];
    for fold in 0..FOLDS {
        let place = format!("fold {} of {FOLDS}", fold + 1);
        let (training, held_out) = folds::split(&dealt, fold);
        let [training, held_out] =
            [training, held_out].map(|places| places.into_iter().map(|at| examples[at]).collect::<Vec<_>>());
        terminal::note(&format!("{place}: {} questions are held out", held_out.len()));
        let mut fitter = Fitter::<B>::new(training, options, device).context(place)?;
        for (&method, found) in options.method.iter().zip(&mut found) {
            found.extend(outcomes::<B>(&fitter.fit(method)?, &held_out, device)?);
        }
    }
    let scores = found.into_iter().map(|found| Confusion::from_iter(found).scores());
    Ok(options.method.iter().copied().zip(scores).collect())
}

pub fn write_table(out: &mut dyn Write, title: &str, rows: &[(Method, LabelScores)]) -> io::Result<()> {
    let Some((_, first)) = rows.first() else { return Ok(()) };
    writeln!(out, "{title:<16}{}", first.lines().map(|(name, ..)| format!("{name:>16}")).concat())?;
    for (method, scores) in rows {
        let scores = scores.lines().map(|(_, score, _)| format!("{:>16}", shown(score)));
        writeln!(out, "{:<16}{}", method.name(), scores.concat())?;
    }
    Ok(())
}

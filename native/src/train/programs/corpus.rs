//! Labelled statements, turned into what the network sees.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Result, ensure};
use burn::prelude::Backend;
use fastrand::Rng;
use rayon::prelude::*;
use veritab_core::dataset::Case;
use veritab_core::meaning::Reader;
use veritab_core::model::{CellFacts, Example, Lesson};
use veritab_core::{Position, Verdict};

use super::{slips, unknowns};
use crate::inputs;
use crate::progress::Progress;
use crate::train::run::rng_for;

/// The share of tables that is kept out of training, to measure and calibrate on.
const HELD_OUT: f32 = 0.06;

/// A file or folder of labelled statements, and how often each is seen in an epoch.
#[derive(Clone, Debug)]
pub struct Source {
    path: PathBuf,
    repeats: f32,
}

impl FromStr for Source {
    type Err = String;

    fn from_str(text: &str) -> Result<Source, String> {
        match text.rsplit_once('=').and_then(|(path, repeats)| Some((path, repeats.parse::<f32>().ok()?))) {
            Some((path, repeats)) if repeats > 0.0 && repeats <= 100.0 => Ok(Source { path: path.into(), repeats }),
            Some(_) => Err("the number after `=` must be above 0 and at most 100".to_owned()),
            None => Ok(Source { path: text.into(), repeats: 1.0 }),
        }
    }
}

/// Which verdicts a source's labels tell apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Labels {
    /// Every statement is true, so the source teaches readings and not verdicts.
    AllTrue,
    TwoWay,
    ThreeWay,
}

pub struct Sample {
    pub example: Example,
    /// Whether each reading means what the statement's logical form does, or else reads its evidence.
    pub faithful: Option<Vec<bool>>,
    /// The table's cells, and those that are evidence.
    pub cells: Option<(CellFacts, Vec<Position>)>,
    pub label: Verdict,
    pub labels: Labels,
    /// Tells its table from the source's others.
    pub table: usize,
}

pub struct Part {
    pub name: String,
    pub repeats: usize,
    pub training: Vec<Sample>,
    pub held_out: Vec<Sample>,
}

impl Source {
    pub fn load<B: Backend>(&self, seed: u64, reader: Option<Reader<B>>) -> Result<Part> {
        let name = self.path.display().to_string();
        let mut cases: Vec<Case> = inputs::cases(std::slice::from_ref(&self.path)).collect::<Result<_>>()?;
        let mut rng = Rng::with_seed(seed);
        for case in &mut cases {
            case.statements.retain(|statement| statement.label.is_some() && rng.f32() < self.repeats);
        }
        let has = |label| cases.iter().flat_map(|case| &case.statements).any(|found| found.label == Some(label));
        ensure!(Verdict::ALL.into_iter().any(has), "{name}: no statement has a label");
        let labels = match (has(Verdict::Refuted), has(Verdict::Unknown)) {
            (_, true) => Labels::ThreeWay,
            (true, _) => Labels::TwoWay,
            _ => Labels::AllTrue,
        };
        let progress = Progress::new(&format!("{name}: tables read"), Some(cases.len() as u64));
        let build = |reader: &mut Option<Reader<B>>, (table, case): (usize, &Case)| {
            // It goes by id, so a table that is in two files is held out of both.
            let held_out = rng_for(seed, (&case.id, case.id.is_empty().then_some(table))).f32() < HELD_OUT;
            let mut samples = samples(case, reader.as_ref(), labels, table)?;
            if !held_out && self.repeats > 1.0 {
                let mut rng = rng_for(seed, ("made", table));
                samples.extend(self::samples(&slips::from(case, &mut rng), reader.as_ref(), labels, table)?);
                for made in unknowns::from(&cases, table, &mut rng) {
                    samples.extend(self::samples(&made, reader.as_ref(), Labels::ThreeWay, table)?);
                }
            }
            progress.advance(1);
            Ok((held_out, samples))
        };
        let built: Vec<_> = cases.par_iter().enumerate().map_with(reader, build).collect::<Result<_>>()?;
        let mut part = Part { name, repeats: self.repeats.ceil() as usize, training: Vec::new(), held_out: Vec::new() };
        for (held_out, samples) in built {
            if held_out { &mut part.held_out } else { &mut part.training }.extend(samples);
        }
        Ok(part)
    }
}

fn samples<B: Backend>(case: &Case, reader: Option<&Reader<B>>, labels: Labels, table: usize) -> Result<Vec<Sample>> {
    if case.statements.is_empty() {
        return Ok(Vec::new());
    }
    let lessons = pollster::block_on(Lesson::all(case, reader))?.into_iter().zip(&case.statements);
    let samples = lessons.filter_map(|(lesson, statement)| {
        let Lesson { example, faithful, cells } = lesson?;
        let faithful = faithful.or_else(|| cells.as_ref().map(|(facts, relevant)| facts.readers_of(relevant)));
        Some(Sample { example, faithful, cells, label: statement.label?, labels, table })
    });
    Ok(samples.collect())
}

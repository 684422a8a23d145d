//! Labelled statements as token sequences, with unknowns borrowed from other tables.

use anyhow::Result;
use fastrand::Rng;
use rayon::prelude::*;
use veritab_core::Verdict;
use veritab_core::dataset::{Case, Statement};
use veritab_core::encoder::{Sequence, Tokenizer};
use veritab_core::tapas::{Layout, Manifest};

use crate::progress::Progress;

pub struct Sample {
    pub sequence: Sequence,
    pub label: Verdict,
    pub lost_rows: bool,
}

/// Gives each table with no unknown of its own as many as it has of its rarer verdict, and at least one.
pub fn borrow_unknowns(cases: &mut [Case], rng: &mut Rng) {
    const TRIES_EACH: usize = 20;
    let own: Vec<usize> = cases.iter().map(|case| case.statements.len()).collect();
    for at in 0..cases.len() {
        let count = |label| cases[at].statements.iter().filter(|statement| statement.label == Some(label)).count();
        let [entailed, refuted, unknown] = Verdict::ALL.map(count);
        let wanted = if unknown > 0 { 0 } else { entailed.min(refuted).max(1) };
        let draw = |_| {
            let other = rng.usize(..cases.len());
            let statement = &cases[other].statements[rng.usize(..own[other])];
            let is_foreign = cases[other].id != cases[at].id && cases[other].table != cases[at].table;
            is_foreign.then(|| Statement { label: Some(Verdict::Unknown), ..statement.clone() })
        };
        let borrowed: Vec<Statement> = (0..wanted * TRIES_EACH).filter_map(draw).take(wanted).collect();
        cases[at].statements.extend(borrowed);
    }
}

pub fn encode(cases: &[Case], manifest: &Manifest, tokenizer: &Tokenizer) -> Result<Vec<Sample>> {
    let progress = Progress::new("tables encoded", Some(cases.len() as u64));
    let of_case = |case: &Case| -> Result<Vec<Sample>> {
        let layout = Layout::new(&case.table, tokenizer, &manifest.encoder, manifest.view)?;
        let labelled = case.statements.iter().filter_map(|statement| Some((&statement.text, statement.label?)));
        let samples = labelled.map(|(text, label)| {
            let (sequence, left_out) = layout.encode(text)?;
            Ok(Sample { sequence, label, lost_rows: left_out.rows > 0 })
        });
        progress.advance(1);
        samples.collect()
    };
    Ok(cases.par_iter().map(of_case).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

pub fn describe(samples: &[Sample]) -> String {
    let [entailed, refuted, unknown] =
        Verdict::ALL.map(|label| samples.iter().filter(|sample| sample.label == label).count());
    let cut = samples.iter().filter(|sample| sample.lost_rows).count();
    format!("{entailed} entailed, {refuted} refuted, {unknown} unknown; {cut} have rows that do not fit the window")
}

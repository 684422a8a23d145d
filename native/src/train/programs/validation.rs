//! Measures and calibrates a network on the tables that were held out of training.

use burn::prelude::*;
use veritab_core::model::{Batch, Committee};

use super::corpus::{Labels, Part, Sample};

/// For each held-out statement of one source: the logits of the verdicts that its labels allow, and the right one.
pub struct Answers {
    answers: Vec<(Vec<f32>, usize)>,
    /// How far the source counts: as far as it does in training.
    weight: f32,
}

impl Answers {
    pub fn of<B: Backend>(network: &Committee<B>, part: &Part, device: &B::Device) -> Answers {
        let labelled: Vec<_> = part.held_out.iter().filter(|sample| sample.labels != Labels::AllTrue).collect();
        let mut answers = Vec::new();
        for samples in labelled.chunks(32) {
            let batch = Batch::new(&samples.iter().map(|sample| &sample.example).collect::<Vec<_>>(), device);
            let logits: Vec<f32> = network.forward(&batch).logits.into_data().iter().collect();
            answers.extend(samples.iter().zip(logits.chunks(3)).map(|(sample, logits)| {
                (logits[..if sample.labels == Labels::TwoWay { 2 } else { 3 }].to_vec(), sample.label as usize)
            }));
        }
        Answers { weight: (part.repeats * answers.len()) as f32, answers }
    }

    pub fn accuracy(&self) -> Option<f32> {
        let right =
            self.answers.iter().filter(|(logits, label)| logits.iter().all(|logit| *logit <= logits[*label])).count();
        (!self.answers.is_empty()).then(|| right as f32 / self.answers.len() as f32)
    }

    pub fn cross_entropy(&self, temperature: f32) -> f32 {
        let surprise = |(logits, label): &(Vec<f32>, usize)| {
            logits.iter().map(|logit| ((logit - logits[*label]) / temperature).exp()).sum::<f32>().ln()
        };
        self.answers.iter().map(surprise).sum::<f32>() / self.answers.len().max(1) as f32
    }
}

pub fn loss(sources: &[Answers], temperature: f32) -> f32 {
    sources.iter().map(|source| source.weight * source.cross_entropy(temperature)).sum()
}

/// The temperature that suits the sources best. It never makes the model surer.
pub fn temperature(sources: &[Answers]) -> f32 {
    (20..=60_u8)
        .map(|twentieths| f32::from(twentieths) / 20.0)
        .min_by(|a, b| loss(sources, *a).total_cmp(&loss(sources, *b)))
        .unwrap_or(1.0)
}

/// The ranker's belief in each of each sample's readings.
pub fn beliefs<B: Backend>(network: &Committee<B>, samples: &[&Sample], device: &B::Device) -> Vec<Vec<f32>> {
    let of_batch = |samples: &[&Sample]| {
        let batch = Batch::new(&samples.iter().map(|sample| &sample.example).collect::<Vec<_>>(), device);
        let all: Vec<f32> = network.forward(&batch).beliefs.into_data().iter().collect();
        let rows = samples.iter().zip(all.chunks(batch.shape[2]));
        rows.map(|(sample, row)| row[..sample.example.candidates.len() - 1].to_vec()).collect::<Vec<_>>()
    };
    samples.chunks(32).flat_map(of_batch).collect()
}

/// How often a held-out logical form's meaning is proposed at all, and how high it is ranked.
pub fn coverage<B: Backend>(network: &Committee<B>, part: &Part, device: &B::Device) -> Option<String> {
    let samples: Vec<&Sample> =
        part.held_out.iter().filter(|sample| sample.faithful.is_some() && sample.cells.is_none()).collect();
    let place = |(sample, beliefs): (&&Sample, Vec<f32>)| {
        let faithful = beliefs.iter().zip(sample.faithful.as_ref()?).filter(|(_, is_faithful)| **is_faithful);
        let best = faithful.map(|(belief, _)| *belief).reduce(f32::max)?;
        Some(beliefs.iter().filter(|&&belief| belief > best).count())
    };
    let places: Vec<usize> = samples.iter().zip(beliefs(network, &samples, device)).filter_map(place).collect();
    let [any, five, first] = [usize::MAX, 5, 1]
        .map(|top| 100.0 * places.iter().filter(|&&place| place < top).count() as f32 / samples.len() as f32);
    let (count, name) = (samples.len(), &part.name);
    (count > 0).then(|| {
        format!("{count} held-out logical forms of {name}: {any:.1}% proposed, {five:.1}% in the top five, {first:.1}% first")
    })
}

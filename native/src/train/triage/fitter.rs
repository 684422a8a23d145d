//! Trains methods on one set of questions. A part that several methods have is trained once.

use anyhow::{Result, ensure};
use burn::prelude::Backend;
use rayon::prelude::*;
use veritab_core::triage::{Head, Label, Linear, Member, Model, Statistics, softmax};

use super::ensemble::Ensemble;
use super::examples::Example;
use super::method::{Learner, Method, Part};
use super::network::Trained;
use super::options::Options;
use super::rows::{Rows, Scaling};
use super::{folds, judges, learners};
use crate::train::run::rng_for;

pub struct Fitter<'a, B: Backend> {
    examples: Vec<&'a Example>,
    /// Each example's fold.
    dealt: Vec<usize>,
    statistics: Statistics,
    fitted: Vec<(Part, Fitted)>,
    options: &'a Options,
    device: &'a B::Device,
}

#[derive(Clone)]
struct Fitted {
    heads: Vec<Head>,
    /// For each example, the probabilities from training without its fold.
    held_out: Vec<[f32; 3]>,
}

/// Every fold must hold every label.
pub fn check_labels(labels: impl Iterator<Item = Label> + Clone, folds: u8) -> Result<()> {
    for wanted in Label::ALL {
        let (name, count) = (wanted.name(), labels.clone().filter(|&label| label == wanted).count());
        ensure!(
            count >= folds.into(),
            "{folds} folds need {folds} {name} questions to train on, and there are {count}"
        );
    }
    Ok(())
}

impl<'a, B: Backend> Fitter<'a, B> {
    pub fn new(examples: Vec<&'a Example>, options: &'a Options, device: &'a B::Device) -> Result<Self> {
        check_labels(examples.iter().map(|example| example.label), options.folds)?;
        let dealt = folds::random(&examples, options.folds.into(), &mut rng_for(options.seed, "inner folds"));
        let labelled: Vec<_> = examples.iter().map(|example| (&example.reading, example.label)).collect();
        Ok(Fitter { statistics: Statistics::count(&labelled), examples, dealt, fitted: Vec::new(), options, device })
    }

    pub fn fit(&mut self, method: Method) -> Result<Model> {
        let fitted = method.parts().iter().map(|&part| self.part(part)).collect::<Result<Vec<_>>>()?;
        let stacked = || {
            let row = |at: usize| fitted.iter().flat_map(|part| part.held_out[at]).collect();
            let labels = self.examples.iter().map(|example| example.label).collect();
            Rows::new(&(0..self.dealt.len()).map(row).collect::<Vec<_>>(), labels)
        };
        let judges = match method {
            Method::Contrastive1 => vec![judges::stacked_svm(&stacked())?],
            Method::Contrastive2 => judges::bagged_voters(&stacked(), self.options.seed)?,
            Method::Layers | Method::Drr | Method::Svm | Method::Baseline => Vec::new(),
        };
        let member = |(part, fitted): (&Part, Fitted)| Member { inputs: part.inputs.to_vec(), heads: fitted.heads };
        let members = method.parts().iter().zip(fitted).map(member).collect();
        Ok(Model { statistics: self.statistics.clone(), members, judges })
    }

    fn part(&mut self, part: Part) -> Result<Fitted> {
        if let Some((_, fitted)) = self.fitted.iter().find(|(known, _)| *known == part) {
            return Ok(fitted.clone());
        }
        let (rows, scaling) = Rows::scaled(&self.examples, part.inputs, &self.statistics);
        let fitted = match part.learner {
            Learner::Svm { cost } => self.linear(&rows, &scaling, &|rows| learners::svm(rows, cost)),
            Learner::Ridge { cost } => self.linear(&rows, &scaling, &|rows| learners::ridge(rows, cost)),
            Learner::Networks => self.networks(&rows, &scaling),
        }?;
        self.fitted.push((part, fitted.clone()));
        Ok(fitted)
    }

    fn linear(
        &self,
        rows: &Rows,
        scaling: &Scaling,
        learn: &(dyn Fn(&Rows) -> Result<Linear> + Sync),
    ) -> Result<Fitted> {
        let without = |fold| learn(&rows.select(&folds::split(&self.dealt, fold).0));
        let by_fold = (0..usize::from(self.options.folds)).into_par_iter().map(without).collect::<Result<Vec<_>>>()?;
        let mut scores: Vec<_> =
            self.dealt.iter().enumerate().map(|(at, &fold)| by_fold[fold].scores(&rows.row(at))).collect();
        let mut linear = learn(rows)?;
        learners::calibrate(&mut linear, &mut scores, &rows.labels);
        scaling.fold_into(&mut linear.weights, &mut linear.bias);
        Ok(Fitted { heads: vec![Head::Linear(linear)], held_out: scores.into_iter().map(softmax).collect() })
    }

    fn networks(&self, rows: &Rows, scaling: &Scaling) -> Result<Fitted> {
        let ensemble = Ensemble::<B> { rows, dealt: &self.dealt, options: self.options, device: self.device };
        let (networks, held_out) = ensemble.train()?;
        let head = |Trained { sizes, mut tensors, .. }| {
            let mut projection = tensors.floats.iter_mut().filter(|(name, _)| name.starts_with("projection."));
            let [bias, weights] = [(); 2].map(|()| projection.next().expect("it has a bias and weights").1);
            scaling.fold_into(&mut weights.values, &mut bias.values);
            Head::Network(sizes, tensors)
        };
        Ok(Fitted { heads: networks.into_iter().map(head).collect(), held_out })
    }
}

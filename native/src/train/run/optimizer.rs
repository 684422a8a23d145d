//! Burn's AdamW with its state kept by parameter name. Burn's own adaptor keeps it by ids that differ from one
//! process to the next, and has one learning rate for all parameters.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use burn::backend::Autodiff;
use burn::module::Param;
use burn::optim::{AdamW, AdamWConfig, AdamWState, AdaptiveMomentumState, SimpleOptimizer};
use burn::prelude::*;
use burn::tensor::backend::AutodiffBackend;
use veritab_core::store::{EachParameter, Floats, Tensors, each_parameter};

type Parameter<B, const D: usize> = Param<Tensor<Autodiff<B>, D>>;
type Gradients<B> = <Autodiff<B> as AutodiffBackend>::Gradients;

/// Every tensor here is flat.
pub struct Optimizer<B: Backend> {
    adam: AdamW,
    gradients: BTreeMap<String, Tensor<B, 1>>,
    states: BTreeMap<String, AdamWState<B, 1>>,
}

impl<B: Backend> Optimizer<B> {
    pub fn new(config: &AdamWConfig) -> Self {
        Optimizer { adam: config.build(), gradients: BTreeMap::new(), states: BTreeMap::new() }
    }

    /// Adds one pass's gradients to those that the next step follows.
    pub fn collect<N: Module<Autodiff<B>>>(&mut self, network: N, gradients: Gradients<B>) -> N {
        each_parameter(network, &mut Collect(self, gradients))
    }

    pub fn step<N: Module<Autodiff<B>>>(&mut self, network: N, rate: &dyn Fn(&str) -> f64) -> N {
        each_parameter(network, &mut Step(self, rate))
    }

    /// The weights that training has changed, and their moments.
    pub fn state(&self, network: &impl Module<Autodiff<B>>) -> Tensors {
        let mut tensors = Tensors::of(network);
        tensors.floats.retain(|name, _| self.states.contains_key(name));
        for (name, AdamWState { momentum }) in &self.states {
            tensors.floats.insert(format!("{name}.first"), Floats::of(momentum.moment_1.clone()));
            tensors.floats.insert(format!("{name}.second"), Floats::of(momentum.moment_2.clone()));
            tensors.put_integers(&format!("{name}.steps"), &[momentum.time as u32]);
        }
        tensors
    }

    pub fn restore<N: Module<Autodiff<B>>>(&mut self, network: N, mut state: Tensors, device: &B::Device) -> Result<N> {
        let network = each_parameter(network, &mut Restore(self, &mut state, device));
        if let Some(name) = state.floats.keys().next() {
            bail!("its {name} does not fit this model");
        }
        Ok(network)
    }
}

fn trainable<B: Backend, const D: usize>(old: &Parameter<B, D>, weights: Tensor<B, D>) -> Parameter<B, D> {
    Param::initialized(old.id, Tensor::from_inner(weights).require_grad())
}

struct Collect<'a, B: Backend>(&'a mut Optimizer<B>, Gradients<B>);

impl<B: Backend> EachParameter<Autodiff<B>> for Collect<'_, B> {
    fn map<const D: usize>(&mut self, name: &str, parameter: Parameter<B, D>) -> Parameter<B, D> {
        let Collect(optimizer, gradients) = self;
        if let Some(gradient) = parameter.val().grad_remove(gradients) {
            let earlier = optimizer.gradients.remove(name);
            let sum = earlier.into_iter().fold(gradient.reshape([-1]), |sum, earlier| sum + earlier);
            optimizer.gradients.insert(name.to_owned(), sum);
        }
        parameter
    }
}

struct Step<'a, B: Backend>(&'a mut Optimizer<B>, &'a dyn Fn(&str) -> f64);

impl<B: Backend> EachParameter<Autodiff<B>> for Step<'_, B> {
    fn map<const D: usize>(&mut self, name: &str, parameter: Parameter<B, D>) -> Parameter<B, D> {
        let Step(Optimizer { adam, gradients, states }, rate) = self;
        let Some(gradient) = gradients.remove(name) else { return parameter };
        let weights = parameter.val().inner();
        let shape = weights.shape();
        let (weights, state) = adam.step(rate(name), weights.reshape([-1]), gradient, states.remove(name));
        states.extend(state.map(|state| (name.to_owned(), state)));
        trainable(&parameter, weights.reshape(shape))
    }
}

/// Takes out of the tensors what fits a parameter.
struct Restore<'a, B: Backend>(&'a mut Optimizer<B>, &'a mut Tensors, &'a B::Device);

impl<B: Backend> EachParameter<Autodiff<B>> for Restore<'_, B> {
    fn map<const D: usize>(&mut self, name: &str, parameter: Parameter<B, D>) -> Parameter<B, D> {
        let Restore(ref mut optimizer, ref mut tensors, device) = *self;
        let (shape, flat) = (parameter.dims().to_vec(), vec![parameter.shape().num_elements()]);
        let parts =
            [(name.to_owned(), shape), (format!("{name}.first"), flat.clone()), (format!("{name}.second"), flat)];
        let fits = parts.iter().all(|(name, shape)| tensors.floats.get(name).is_some_and(|kept| kept.shape == *shape));
        let steps = tensors.integers(&format!("{name}.steps")).unwrap_or_default();
        let (true, &[steps]) = (fits, &steps[..]) else { return parameter };
        let [weights, first, second] = parts.map(|(name, _)| tensors.floats.remove(&name).expect("it was just found"));
        let momentum =
            AdaptiveMomentumState::new(steps as usize, first.into_tensor(device), second.into_tensor(device));
        optimizer.states.insert(name.to_owned(), AdamWState { momentum });
        trainable(&parameter, weights.into_tensor(device))
    }
}

//! Moves weights between [`Tensors`] and a network, whose parameters are named by the path of fields to them.

use burn::module::{ModuleMapper, Param};
use burn::prelude::*;

use super::tensors::{Floats, Tensors, missing};
use crate::VerifyError;

/// Work on one parameter after another. A closure cannot be generic over their ranks.
pub trait EachParameter<B: Backend> {
    fn map<const D: usize>(&mut self, name: &str, parameter: Param<Tensor<B, D>>) -> Param<Tensor<B, D>>;
}

pub fn each_parameter<B: Backend, M: Module<B>>(network: M, work: &mut impl EachParameter<B>) -> M {
    network.map(&mut Walk { path: Vec::new(), work })
}

struct Walk<'a, W> {
    path: Vec<String>,
    work: &'a mut W,
}

impl<B: Backend, W: EachParameter<B>> ModuleMapper<B> for Walk<'_, W> {
    fn enter_module(&mut self, name: &str, _container: &str) {
        self.path.push(name.to_owned());
    }

    fn exit_module(&mut self, _name: &str, _container: &str) {
        self.path.pop();
    }

    fn map_float<const D: usize>(&mut self, parameter: Param<Tensor<B, D>>) -> Param<Tensor<B, D>> {
        self.work.map(&self.path.join("."), parameter)
    }
}

impl Floats {
    pub fn of<B: Backend, const D: usize>(tensor: Tensor<B, D>) -> Floats {
        Floats { shape: tensor.dims().to_vec(), values: tensor.into_data().iter().collect() }
    }

    pub fn into_tensor<B: Backend, const D: usize>(self, device: &B::Device) -> Tensor<B, D> {
        Tensor::from_data(TensorData::new(self.values, self.shape), device)
    }
}

impl Tensors {
    /// A copy of a network's weights.
    pub fn of<B: Backend>(network: &impl Module<B>) -> Tensors {
        let mut tensors = Tensors::default();
        each_parameter(network.clone(), &mut tensors);
        tensors
    }

    /// Moves weights out, into every parameter of a network.
    pub fn fill<B: Backend, M: Module<B>>(&mut self, network: M, device: &B::Device) -> Result<M, VerifyError> {
        let mut filling = Filling { tensors: self, device, fault: None };
        let network = each_parameter(network, &mut filling);
        filling.fault.map_or(Ok(network), Err)
    }
}

impl<B: Backend> EachParameter<B> for Tensors {
    fn map<const D: usize>(&mut self, name: &str, parameter: Param<Tensor<B, D>>) -> Param<Tensor<B, D>> {
        self.floats.insert(name.to_owned(), Floats::of(parameter.val()));
        parameter
    }
}

struct Filling<'a, B: Backend> {
    tensors: &'a mut Tensors,
    device: &'a B::Device,
    fault: Option<VerifyError>,
}

impl<B: Backend> EachParameter<B> for Filling<'_, B> {
    fn map<const D: usize>(&mut self, name: &str, parameter: Param<Tensor<B, D>>) -> Param<Tensor<B, D>> {
        // A new parameter is lazy, so sizes that the weights do not bear out allocate nothing.
        match self.tensors.floats.remove(name).filter(|floats| floats.shape == parameter.lazy_shape().dims::<D>()) {
            Some(floats) => Param::initialized(parameter.id, floats.into_tensor(self.device)),
            None => {
                self.fault.get_or_insert_with(|| missing(name));
                parameter
            }
        }
    }
}

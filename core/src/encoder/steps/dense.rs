//! A linear layer that, for inference on the CPU, lays its weights out for the kernel once and not at each call.

use std::any::TypeId;
use std::sync::{Arc, Mutex, PoisonError};

use burn::backend::flex::FlexTensor;
use burn::module::Param;
use burn::nn::{Linear, LinearConfig};
use burn::prelude::{Backend, Module, Tensor, TensorData};
use burn::tensor::module::linear;
use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmUninitOptions, PackedBMatrix};
use rten_tensor::Matrix;
use rten_vecmath::ExtendInit;

use super::{in_order, unwrap, wrap};
use crate::Cpu;

#[derive(Module, Debug)]
pub struct Dense<B: Backend> {
    weight: Param<Tensor<B, 2>>,
    bias: Param<Tensor<B, 1>>,
    #[module(skip)]
    packed: Cache,
}

impl<B: Backend> Dense<B> {
    pub fn new(inputs: usize, outputs: usize, device: &B::Device) -> Self {
        let Linear { weight, bias } = LinearConfig::new(inputs, outputs).init(device);
        Dense { weight, bias: bias.expect("it is on by default"), packed: Cache::default() }
    }

    pub fn forward(&self, input: Tensor<B, 2>) -> Tensor<B, 2> {
        if TypeId::of::<B>() != TypeId::of::<Cpu>() {
            return linear(input, self.weight.val(), Some(self.bias.val()));
        }
        let shape = [input.dims()[0], self.weight.dims()[1]];
        let (input, bias) = (in_order(unwrap(input)), in_order(unwrap(self.bias.val())));
        let (kernel, count) = (GemmExecutor::new(), shape[0] * shape[1]);
        let packed = self.packed.of(unwrap(self.weight.val()), &kernel);
        let (left, right) = (GemmInputA::Unpacked(matrix(&input)), GemmInputB::Packed(&packed.matrix));
        let options = GemmUninitOptions { bias: Some(BiasVector::Row(bias.storage())), ..Default::default() };
        let mut output = Vec::with_capacity(count);
        output.extend_init(|room| {
            kernel.gemm_uninit(&mut room[..count], left, right, options.clone()).expect("the sizes agree")
        });
        wrap(FlexTensor::from_data(TensorData::new(output, shape)))
    }
}

fn matrix(tensor: &FlexTensor) -> Matrix<'_> {
    Matrix::from_data(tensor.layout().shape().dims::<2>(), tensor.storage())
}

/// Shared by a layer's clones.
#[derive(Clone, Default)]
struct Cache(Arc<Mutex<Option<Arc<Packed>>>>);

struct Packed {
    /// While these are held, changed weights get new storage, which shows that the matrix is out of date.
    weights: FlexTensor,
    matrix: PackedBMatrix<f32>,
}

impl Cache {
    fn of(&self, weights: FlexTensor, kernel: &GemmExecutor) -> Arc<Packed> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|packed| !Arc::ptr_eq(&packed.weights.data_arc(), &weights.data_arc()));
        let pack = || Arc::new(Packed { matrix: kernel.prepack_b(matrix(&in_order(weights.clone()))), weights });
        kept.get_or_insert_with(pack).clone()
    }
}

impl std::fmt::Debug for Cache {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("Cache")
    }
}

//! The steps of a block that burn's CPU backend does slowly: one number at a time, or on one core. Here they run on
//! RTen's vector kernels. Any other backend gets burn's own operations, which the tests hold these to.

mod dense;
#[cfg(feature = "training")]
mod gradient;
mod rowwise;
#[cfg(test)]
mod tests;

use std::any::{Any, TypeId};

use burn::backend::flex::FlexTensor;
use burn::prelude::{Backend, Tensor, TensorData};
use burn::tensor::TensorPrimitive;
use rayon::prelude::*;
use rten_tensor::TensorView;
use rten_tensor::prelude::*;

pub use dense::Dense;
pub use rowwise::{AttentionWeights, Dropout, Gelu, Reordering};

use crate::Cpu;

/// Fewer numbers than this are not worth another thread.
const PER_TASK: usize = 8192;

/// What a step's gradient is worked out from.
#[derive(PartialEq, Eq)]
#[cfg_attr(not(feature = "training"), allow(dead_code))]
pub enum Kept {
    Nothing,
    Input,
    Output,
}

/// Work on each row of a tensor, which is its last dimension.
#[cfg_attr(not(feature = "training"), allow(dead_code))]
pub trait Step: Sized + Send + Sync + std::fmt::Debug + 'static {
    const KEPT: Kept;

    fn forward(&self, at: usize, row: &mut [f32]);

    /// Turns the gradient of a row's output into that of its input.
    fn backward(&self, at: usize, kept: &[f32], gradient: &mut [f32]);

    /// For a tensor that [`is_cpu`].
    fn run<B: Backend, const D: usize>(self, input: Tensor<B, D>) -> Tensor<B, D> {
        #[cfg(feature = "training")]
        if B::ad_enabled(&input.device()) {
            return cast(gradient::track::<_, D>(self, cast(input)));
        }
        wrap(each_row(unwrap(input), |at, row| self.forward(at, row)))
    }
}

/// Whether the kernels here serve a backend.
pub fn is_cpu<B: Backend>() -> bool {
    #[cfg(feature = "training")]
    if TypeId::of::<B>() == TypeId::of::<burn::backend::Autodiff<Cpu>>() {
        return true;
    }
    TypeId::of::<B>() == TypeId::of::<Cpu>()
}

/// Runs many short steps from inside the thread pool, so that no thread has to be woken for each.
pub fn together<B: Backend, T: Send>(work: impl FnOnce() -> T + Send) -> T {
    if is_cpu::<B>() { rayon::scope(|_| work()) } else { work() }
}

/// Rust cannot choose a function by a type parameter, so generic code names the type once it has checked it.
fn cast<From: 'static, To: 'static>(value: From) -> To {
    *(Box::new(value) as Box<dyn Any>).downcast().expect("the backend was checked")
}

fn unwrap<B: Backend, const D: usize>(tensor: Tensor<B, D>) -> FlexTensor {
    cast::<_, Tensor<Cpu, D>>(tensor).into_primitive().tensor()
}

fn wrap<B: Backend, const D: usize>(tensor: FlexTensor) -> Tensor<B, D> {
    cast(Tensor::<Cpu, D>::from_primitive(TensorPrimitive::Float(tensor)))
}

/// The same tensor, with storage that holds just its numbers, row after row.
fn in_order(tensor: FlexTensor) -> FlexTensor {
    if tensor.is_contiguous() {
        return tensor.to_contiguous();
    }
    let layout = tensor.layout();
    let (shape, numbers) = (layout.shape().to_vec(), &tensor.storage::<f32>()[layout.start_offset()..]);
    let strides: Vec<usize> = layout.strides().iter().map(|&stride| stride as usize).collect();
    let view = TensorView::from_slice_with_strides(&shape[..], numbers, &strides[..]).expect("nothing here is flipped");
    FlexTensor::from_data(TensorData::new(view.to_vec(), shape))
}

fn each_row(tensor: FlexTensor, work: impl Fn(usize, &mut [f32]) + Sync) -> FlexTensor {
    let mut tensor = in_order(tensor);
    let width = *tensor.layout().shape().last().expect("a tensor has a dimension");
    let rows = tensor.storage_mut::<f32>().par_chunks_mut(width).with_min_len(PER_TASK.div_ceil(width));
    rows.enumerate().for_each(|(at, row)| work(at, row));
    tensor
}

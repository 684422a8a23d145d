//! Puts a [`Step`] into burn's graph of gradients.

use burn::backend::Autodiff;
use burn::backend::autodiff::checkpoint::base::Checkpointer;
use burn::backend::autodiff::checkpoint::strategy::NoCheckpointing;
use burn::backend::autodiff::grads::Gradients;
use burn::backend::autodiff::ops::{Backward, Ops, OpsKind, unary};
use burn::backend::flex::FlexTensor;
use burn::prelude::Tensor;
use burn::tensor::TensorPrimitive;

use super::{Kept, Step, each_row, in_order};
use crate::Cpu;

pub fn track<S: Step, const D: usize>(step: S, input: Tensor<Autodiff<Cpu>, D>) -> Tensor<Autodiff<Cpu>, D> {
    let input = input.into_primitive().tensor();
    let (parent, input) = (input.node, in_order(input.primitive));
    let kept = (S::KEPT == Kept::Input).then(|| input.clone());
    let output = each_row(input, |at, row| step.forward(at, row));
    let kept = kept.or_else(|| (S::KEPT == Kept::Output).then(|| output.clone()));
    let output = match Tracked(step).prepare::<NoCheckpointing>([parent]).compute_bound().stateful() {
        OpsKind::Tracked(operation) => operation.finish(kept, output),
        OpsKind::UnTracked(operation) => operation.finish(output),
    };
    Tensor::from_primitive(TensorPrimitive::Float(output))
}

#[derive(Debug)]
struct Tracked<S>(S);

impl<S: Step> Backward<Cpu, 1> for Tracked<S> {
    type State = Option<FlexTensor>;

    fn backward(self, operation: Ops<Self::State, 1>, gradients: &mut Gradients, _: &mut Checkpointer) {
        let kept = operation.state.as_ref().map(FlexTensor::storage::<f32>);
        unary::<Cpu, _>(operation.parents, operation.node, gradients, |gradient| {
            each_row(gradient, |at, row| {
                self.0.backward(at, kept.map_or(&[], |kept| &kept[at * row.len()..][..row.len()]), row)
            })
        });
    }
}

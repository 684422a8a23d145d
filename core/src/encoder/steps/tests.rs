//! Each kernel against burn's own operations.

use burn::module::{Module, ModuleMapper, Param};
use burn::prelude::*;
use burn::tensor::{Tolerance, activation};

use super::*;

fn numbers<B: Backend, const D: usize>(shape: [usize; D], seed: u64) -> Tensor<B, D> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let values: Vec<f32> = (0..shape.iter().product()).map(|_| rng.f32() * 12.0 - 6.0).collect();
    Tensor::from_data(TensorData::new(values, shape), &Default::default())
}

#[track_caller]
fn assert_close<B: Backend, const D: usize>(ours: Tensor<B, D>, burns: Tensor<B, D>) {
    ours.into_data().assert_approx_eq::<f32>(&burns.into_data(), Tolerance::rel_abs(1e-4, 2e-5));
}

#[test]
fn a_dense_layer_follows_its_weights_when_they_change() {
    struct Fill(f32);
    impl ModuleMapper<Cpu> for Fill {
        fn map_float<const D: usize>(&mut self, parameter: Param<Tensor<Cpu, D>>) -> Param<Tensor<Cpu, D>> {
            parameter.map(|weights| weights * 0.0 + self.0)
        }
    }
    let mut layer = Dense::<Cpu>::new(5, 19, &Default::default());
    for (rows, weight) in [(1, 0.5), (7, -2.0), (70, 0.25)] {
        layer = layer.map(&mut Fill(weight));
        let input = numbers::<Cpu, 2>([5, rows], 1).transpose();
        assert_close(layer.forward(input.clone()), ((input.sum_dim(1) + 1.0) * weight).repeat_dim(1, 19));
    }
}

#[cfg(feature = "training")]
mod gradients {
    use super::*;

    type Training = burn::backend::Autodiff<Cpu>;
    type Function<const D: usize> = fn(Tensor<Training, D>) -> Tensor<Training, D>;

    fn assert_same_with_gradient<const D: usize>(shape: [usize; D], ours: Function<D>, burns: Function<D>) {
        let [ours, burns] = [ours, burns].map(|function| {
            let input = numbers(shape, 1).require_grad();
            let output = function(input.clone());
            let gradients = (output.clone() * numbers(output.dims(), 2)).sum().backward();
            (output.inner(), input.grad(&gradients).unwrap())
        });
        assert_close(ours.0, burns.0);
        assert_close(ours.1, burns.1);
    }

    #[test]
    fn gelu_matches() {
        assert_same_with_gradient([300, 67], Gelu::of, activation::gelu);
    }

    #[test]
    fn attention_weights_match() {
        fn padding() -> Tensor<Training, 4> {
            numbers::<Training, 4>([3, 1, 1, 21], 3).greater_elem(3.0).float() * -1e9
        }
        assert_same_with_gradient(
            [3, 2, 5, 21],
            |scores| AttentionWeights::of(scores, 0.3, padding()),
            |scores| activation::softmax(scores * 0.3 + padding(), 3),
        );
    }

    #[test]
    fn reordering_changes_no_number() {
        assert_same_with_gradient(
            [3, 4, 5, 6],
            |input| Reordering::of(input.swap_dims(1, 2)).swap_dims(2, 3),
            |input| input.swap_dims(1, 2).swap_dims(2, 3),
        );
    }

    #[test]
    fn dropout_drops_its_share_anew_in_each_row_and_the_same_in_the_gradient() {
        let input = Tensor::<Training, 2>::ones([500, 100], &Default::default()).require_grad();
        let output = Dropout::of(input.clone(), 0.2);
        assert_close(input.grad(&output.clone().sum().backward()).unwrap(), output.clone().inner());
        assert_eq!(output.clone().max().into_scalar(), 1.25);
        assert!((output.clone().mean().into_scalar() - 1.0).abs() < 0.02);
        assert!((output.mean_dim(0) - 1.0).abs().max().into_scalar() < 0.15);
    }
}

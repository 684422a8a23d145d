//! The steps that work on one row at a time.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use burn::nn::DropoutConfig;
use burn::prelude::{Backend, ElementConversion, Int, Tensor};
use burn::tensor::{Distribution, activation};
use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp, SimdUnaryOp};
use rten_vecmath::{Erf, Exp, Softmax};

use super::{Kept, Step, in_order, is_cpu, unwrap, wrap};
use crate::Cpu;

#[derive(Debug)]
pub struct Gelu;

impl Gelu {
    pub fn of<B: Backend>(input: Tensor<B, 2>) -> Tensor<B, 2> {
        if is_cpu::<B>() { Gelu.run(input) } else { activation::gelu(input) }
    }
}

impl Step for Gelu {
    const KEPT: Kept = Kept::Input;

    fn forward(&self, _: usize, row: &mut [f32]) {
        rten_vecmath::Gelu {}.map_mut(row);
    }

    fn backward(&self, _: usize, input: &[f32], gradient: &mut [f32]) {
        let mut slopes = input.to_vec();
        GeluSlope.map_mut(&mut slopes);
        gradient.iter_mut().zip(slopes).for_each(|(gradient, slope)| *gradient *= slope);
    }
}

/// Φ(x) + x φ(x), of the normal distribution.
struct GeluSlope;

impl SimdUnaryOp<f32> for GeluSlope {
    #[inline(always)]
    fn eval<I: Isa>(&self, isa: I, x: I::F32) -> I::F32 {
        let ops = isa.f32();
        let (scaled, half) = (ops.mul(x, ops.splat(FRAC_1_SQRT_2)), ops.splat(0.5));
        let bell = Exp::apply(isa, ops.sub(ops.zero(), ops.mul(scaled, scaled)));
        let below = ops.mul_add(Erf::apply(isa, scaled), half, half);
        ops.mul_add(ops.mul(x, ops.splat(TAU.sqrt().recip())), bell, below)
    }
}

/// The softmax of scaled scores, once each sequence's padding is added.
#[derive(Debug)]
pub struct AttentionWeights {
    scale: f32,
    padding: Vec<f32>,
    rows_per_sequence: usize,
}

impl AttentionWeights {
    /// `scores` is `[sequences, heads, queries, length]`, and `padding` is `[sequences, 1, 1, length]`.
    pub fn of<B: Backend>(scores: Tensor<B, 4>, scale: f32, padding: Tensor<B, 4>) -> Tensor<B, 4> {
        if !is_cpu::<B>() {
            return activation::softmax(scores * scale + padding, 3);
        }
        let ([_, heads, queries, _], padding) = (scores.dims(), padding.into_data().iter().collect());
        AttentionWeights { scale, padding, rows_per_sequence: heads * queries }.run(scores)
    }
}

impl Step for AttentionWeights {
    const KEPT: Kept = Kept::Output;

    fn forward(&self, at: usize, row: &mut [f32]) {
        let padding = &self.padding[at / self.rows_per_sequence * row.len()..];
        row.iter_mut().zip(padding).for_each(|(score, padding)| *score = *score * self.scale + padding);
        Softmax::new_mut(row).dispatch();
    }

    fn backward(&self, _: usize, weights: &[f32], gradient: &mut [f32]) {
        gradient.iter_mut().zip(weights).for_each(|(gradient, weight)| *gradient *= weight * self.scale);
        let sum = rten_vecmath::Sum::new(gradient).dispatch();
        gradient.iter_mut().zip(weights).for_each(|(gradient, weight)| *gradient -= weight * sum);
    }
}

/// Its choices follow from a seed, so the gradient needs no stored mask.
#[derive(Debug)]
pub struct Dropout {
    share: f64,
    seed: u64,
}

impl Dropout {
    /// Changes nothing on a backend that does not train.
    pub fn of<B: Backend, const D: usize>(input: Tensor<B, D>, share: f64) -> Tensor<B, D> {
        if !is_cpu::<B>() || !B::ad_enabled(&input.device()) || share == 0.0 {
            return DropoutConfig::new(share).init().forward(input);
        }
        // Drawn from burn, whose seed the trainer sets at each step.
        let seed = Tensor::<Cpu, 1, Int>::random([1], Distribution::Uniform(0.0, 2e9), &Default::default());
        Dropout { share, seed: seed.into_scalar().elem() }.run(input)
    }
}

impl Step for Dropout {
    const KEPT: Kept = Kept::Nothing;

    fn forward(&self, at: usize, row: &mut [f32]) {
        let mut rng = fastrand::Rng::with_seed(self.seed << 32 | at as u64).fork();
        let (least, scale) = ((self.share * 65536.0) as u16, (1.0 / (1.0 - self.share)) as f32);
        let mut draws = [[0; 2]; 64];
        for numbers in row.chunks_mut(draws.len()) {
            rng.fill(draws.as_flattened_mut());
            for (number, &draw) in numbers.iter_mut().zip(&draws) {
                *number *= if u16::from_le_bytes(draw) < least { 0.0 } else { scale };
            }
        }
    }

    fn backward(&self, at: usize, _: &[f32], gradient: &mut [f32]) {
        self.forward(at, gradient);
    }
}

/// Changes no number. It lays a tensor and its gradient out row after row, as a reshape would do more slowly.
#[derive(Debug)]
pub struct Reordering;

impl Reordering {
    pub fn of<B: Backend>(input: Tensor<B, 4>) -> Tensor<B, 4> {
        match is_cpu::<B>() {
            true if B::ad_enabled(&input.device()) => Reordering.run(input),
            true => wrap(in_order(unwrap(input))),
            false => input,
        }
    }
}

impl Step for Reordering {
    const KEPT: Kept = Kept::Nothing;

    fn forward(&self, _: usize, _: &mut [f32]) {}

    fn backward(&self, _: usize, _: &[f32], _: &mut [f32]) {}
}

//! Takes token sequences to a device, and numbers back from it.

use burn::prelude::*;

use super::steps::is_cpu;
use crate::VerifyError;

/// Segment, column, row, previous label, rank, inverse rank and numeric relation.
pub const TOKEN_TYPES: usize = 7;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sequence {
    pub ids: Vec<u32>,
    /// One for each token, or none, which is as if all were zero.
    pub types: Vec<[u16; TOKEN_TYPES]>,
}

impl Sequence {
    pub(super) fn type_at(&self, token: usize, kind: usize) -> usize {
        self.types.get(token).map_or(0, |types| types[kind].into())
    }

    /// How many tokens of the same cell come before this one.
    pub(super) fn place_in_cell(&self, token: usize) -> usize {
        let cell = |token| [self.type_at(token, 1), self.type_at(token, 2)];
        (0..token).rev().take_while(|&before| cell(before) == cell(token)).count()
    }
}

/// Sequences padded to one length.
pub(super) struct Batch<'a, B: Backend> {
    sequences: &'a [&'a Sequence],
    pub length: usize,
    device: B::Device,
}

impl<'a, B: Backend> Batch<'a, B> {
    pub fn new(sequences: &'a [&'a Sequence], device: B::Device) -> Self {
        let longest = sequences.iter().map(|sequence| sequence.ids.len()).max().unwrap_or(1);
        // A GPU compiles kernels for each new shape, so it gets few lengths. On the CPU, padding is only waste.
        Batch { sequences, length: if is_cpu::<B>() { longest } else { longest.next_power_of_two().max(16) }, device }
    }

    /// `[sequences, length]`: an index for each token, and 0 for padding.
    pub fn indices(&self, index: impl Fn(&Sequence, usize) -> usize) -> Tensor<B, 2, Int> {
        Tensor::from_data(self.data(0, |sequence, token| index(sequence, token) as i32), &self.device)
    }

    /// `[sequences, length]`: a number for each token, and another for padding.
    pub fn numbers(&self, padding: f32, number: impl Fn(&Sequence) -> f32) -> Tensor<B, 2> {
        Tensor::from_data(self.data(padding, |sequence, _| number(sequence)), &self.device)
    }

    fn data<E: burn::tensor::Element>(&self, padding: E, value: impl Fn(&Sequence, usize) -> E) -> TensorData {
        let mut values = Vec::with_capacity(self.sequences.len() * self.length);
        for sequence in self.sequences {
            values.extend((0..sequence.ids.len()).map(|token| value(sequence, token)));
            values.extend(std::iter::repeat_n(padding, self.length - sequence.ids.len()));
        }
        TensorData::new(values, [self.sequences.len(), self.length])
    }
}

/// A tensor's numbers, row by row. In a browser each call costs a round trip to the GPU.
pub async fn read_back<B: Backend>(tensor: Tensor<B, 2>) -> Result<Vec<f32>, VerifyError> {
    let data = tensor.into_data_async().await.map_err(|error| VerifyError::Device(error.to_string()))?;
    let numbers: Vec<f32> = data.iter().collect();
    if !numbers.iter().all(|number| number.is_finite()) {
        return Err(VerifyError::Device("it returned values that are not numbers, or the model is damaged".to_owned()));
    }
    Ok(numbers)
}

//! Examples as tensors. Each statement is padded apart from the others, so its result does not depend on them.

use burn::prelude::*;
use burn::tensor::{IndexingUpdateOp, TensorData};

use half::slice::HalfFloatSliceExt;

use super::features::Feature;
use super::{Example, roles};

/// How far to each side a word looks, in each layer.
pub const REACHES: [usize; 3] = [1, 2, 4];

/// Sizes are rounded up to this, so that a GPU compiles its kernels for few of them.
const PADDING: usize = 4;

/// Lists of rows of an embedding table, each to be summed.
pub struct Bags<B: Backend> {
    rows: Tensor<B, 1, Int>,
    owners: Tensor<B, 1, Int>,
    count: usize,
}

impl<B: Backend> Bags<B> {
    fn new<'e>(bags: impl Iterator<Item = (usize, &'e Vec<Feature>)>, count: usize, device: &B::Device) -> Self {
        let pairs = bags.flat_map(|(owner, bag)| bag.iter().map(move |&row| (row as i32, owner as i32)));
        let (mut rows, mut owners): (Vec<i32>, Vec<i32>) = pairs.unzip();
        // The padding goes to one more bag, which is thrown away.
        let length = (rows.len() + 1).next_multiple_of(16);
        rows.resize(length, 0);
        owners.resize(length, count as i32);
        Bags { rows: ints(rows, [length], device), owners: ints(owners, [length], device), count }
    }

    pub fn sum(&self, table: Tensor<B, 2>) -> Tensor<B, 2> {
        let sums = Tensor::zeros([self.count + 1, table.dims()[1]], &table.device());
        let rows = table.select(0, self.rows.clone());
        sums.select_assign(0, self.owners.clone(), rows, IndexingUpdateOp::Add).narrow(0, 0, self.count)
    }
}

fn ints<B: Backend, const D: usize>(values: Vec<i32>, shape: [usize; D], device: &B::Device) -> Tensor<B, D, Int> {
    Tensor::from_data(TensorData::new(values, shape), device)
}

pub struct Batch<B: Backend> {
    /// Statements, words and candidates, padding included.
    pub shape: [usize; 3],
    pub(super) words: Bags<B>,
    /// `[statements × words, width]`, for `base`.
    pub(super) context: Option<Tensor<B, 2>>,
    /// For each layer: every word's left neighbour, itself and its right neighbour.
    pub(super) windows: [Tensor<B, 1, Int>; REACHES.len()],
    pub(super) features: Bags<B>,
    pub(super) outcomes: Bags<B>,
    /// `[statements × words, candidates]`
    pub(super) roles: Tensor<B, 2, Int>,
    /// `[statements, candidates, words]`: 1 for the words that a reading leaves out.
    pub(super) unused: Tensor<B, 3>,
    /// The same shape: 1 for the words of its operators.
    pub(super) operators: Tensor<B, 3>,
    /// `[statements, candidates]`: the search's own score, and far below zero for padding.
    pub(super) priors: Tensor<B, 2>,
}

impl<B: Backend> Batch<B> {
    /// The examples must have been through `Vocabularies::translate`.
    pub fn new(examples: &[&Example], device: &B::Device) -> Self {
        let longest = |length: fn(&Example) -> usize| examples.iter().map(|example| length(example)).max().unwrap_or(0);
        // One empty word follows each statement, and stands for what lies past either end.
        let length = (longest(|example| example.words.len()) + 1).next_multiple_of(PADDING);
        let (count, width) = (examples.len(), longest(|example| example.candidates.len()).next_multiple_of(PADDING));
        let mut word_roles = vec![i32::from(roles::UNUSED); count * length * width];
        let (mut unused, mut operators) =
            (vec![0.0_f32; count * width * length], vec![0.0_f32; count * width * length]);
        let mut priors = vec![-1e4_f32; count * width];
        let candidates = || {
            let of = |(at, example): (usize, &&'_ Example)| {
                (at * width..).zip(0..example.candidates.len()).map(move |(slot, k)| (at, k, slot))
            };
            examples.iter().enumerate().flat_map(of).map(|(at, k, slot)| (at, k, slot, &examples[at].candidates[k]))
        };
        for (at, k, slot, candidate) in candidates() {
            priors[slot] = -candidate.lag;
            for (word, &role) in candidate.roles.iter().enumerate() {
                word_roles[(at * length + word) * width + k] = i32::from(role);
                unused[slot * length + word] = f32::from(role == roles::UNUSED);
                operators[slot * length + word] = f32::from(roles::is_operator(role));
            }
        }
        let window = |reach: usize| {
            let around = |(at, example): (usize, &&Example)| {
                let end = example.words.len();
                let near = move |word: usize| {
                    [word.wrapping_sub(reach), word, word + reach]
                        .map(|other| if word < end { other.min(end) } else { end })
                };
                (0..length).flat_map(near).map(move |word| (at * length + word) as i32)
            };
            ints(examples.iter().enumerate().flat_map(around).collect(), [count * length * 3], device)
        };
        let words = examples.iter().enumerate().flat_map(|(at, example)| (at * length..).zip(&example.words));
        Batch {
            shape: [count, length, width],
            words: Bags::new(words, count * length, device),
            context: context(examples, length, device),
            windows: REACHES.map(window),
            features: Bags::new(candidates().map(|(_, _, slot, found)| (slot, &found.features)), count * width, device),
            outcomes: Bags::new(candidates().map(|(_, _, slot, found)| (slot, &found.outcome)), count * width, device),
            roles: ints(word_roles, [count * length, width], device),
            unused: Tensor::from_data(TensorData::new(unused, [count, width, length]), device),
            operators: Tensor::from_data(TensorData::new(operators, [count, width, length]), device),
            priors: Tensor::from_data(TensorData::new(priors, [count, width]), device),
        }
    }
}

fn context<B: Backend>(examples: &[&Example], length: usize, device: &B::Device) -> Option<Tensor<B, 2>> {
    let width = examples
        .iter()
        .find_map(|example| example.context.len().checked_div(example.words.len()).filter(|&width| width > 0))?;
    let mut numbers = vec![0.0_f32; examples.len() * length * width];
    for (example, numbers) in examples.iter().zip(numbers.chunks_mut(length * width)) {
        example.context.convert_to_f32_slice(&mut numbers[..example.context.len()]);
    }
    Some(Tensor::from_data(TensorData::new(numbers, [examples.len() * length, width]), device))
}

//! Networks that learn apart and answer together. Each has its own accidents of training, which the mean evens out.

use burn::prelude::*;
use burn::tensor::activation::softmax;

use super::{Batch, Judgement, Network, Sizes, Vocabularies};

#[derive(Module, Debug)]
pub struct Committee<B: Backend> {
    pub members: Vec<Network<B>>,
}

impl<B: Backend> Committee<B> {
    pub fn new(sizes: Sizes, vocabularies: &Vocabularies, device: &B::Device) -> Self {
        Committee { members: (0..sizes.members).map(|_| Network::new(sizes, vocabularies, device)).collect() }
    }

    pub fn forward(&self, batch: &Batch<B>) -> Judgement<B> {
        let opinions = self.members.iter().map(|member| {
            let Judgement { beliefs, logits } = member.forward(batch);
            [beliefs, softmax(logits, 1)]
        });
        let sums = opinions.reduce(|[a, b], [c, d]| [a + c, b + d]).expect("checked sizes have a member");
        let [beliefs, verdicts] = sums.map(|sum| sum / self.members.len() as f32);
        Judgement { beliefs, logits: verdicts.log() }
    }
}

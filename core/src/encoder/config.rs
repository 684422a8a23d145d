//! The shape of an encoder.

use serde::{Deserialize, Serialize};

use super::TOKEN_TYPES;
use crate::VerifyError;
use crate::store::fault;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Config {
    pub words: usize,
    pub positions: usize,
    /// The size of each token-type embedding: none for DistilBERT, one for BERT and seven for TAPAS.
    pub types: Vec<usize>,
    pub width: usize,
    pub inner_width: usize,
    pub heads: usize,
    pub layers: usize,
    pub epsilon: f64,
    /// Whether positions start again in each cell of a table.
    pub positions_per_cell: bool,
    pub lowercase: bool,
    pub strip_accents: bool,
}

impl Config {
    /// The most tokens that one sequence may have.
    pub fn longest_window(&self) -> usize {
        const ANY_TABLE: usize = 1024;
        if self.positions_per_cell { self.positions.max(ANY_TABLE) } else { self.positions }
    }

    /// Refuses a shape that no network has, and a window that this one cannot read.
    pub fn check(&self, window: usize) -> Result<(), VerifyError> {
        const SHORTEST_WINDOW: usize = 8;
        let sizes = [self.words, self.positions, self.width, self.inner_width, self.heads];
        let is_possible = sizes.iter().chain(&self.types).all(|size| (1..1 << 20).contains(size))
            && (1..=256).contains(&self.layers)
            && self.types.len() <= TOKEN_TYPES
            && self.width.is_multiple_of(self.heads)
            && self.epsilon > 0.0;
        if !is_possible {
            return Err(fault("the encoder's sizes are out of range"));
        }
        let longest = self.longest_window();
        if !(SHORTEST_WINDOW..=longest).contains(&window) {
            return Err(fault(format!("its window can be {SHORTEST_WINDOW} to {longest} tokens, not {window}")));
        }
        Ok(())
    }
}

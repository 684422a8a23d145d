//! What a check says about one statement.

use serde::{Deserialize, Serialize};

use crate::Position;

/// How a statement stands to a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Entailed,
    Refuted,
    Unknown,
}

impl Verdict {
    pub const ALL: [Verdict; 3] = [Verdict::Entailed, Verdict::Refuted, Verdict::Unknown];

    pub fn name(self) -> &'static str {
        match self {
            Verdict::Entailed => "entailed",
            Verdict::Refuted => "refuted",
            Verdict::Unknown => "unknown",
        }
    }
}

/// The model's belief in each verdict. The three add up to one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Probabilities {
    pub entailed: f32,
    pub refuted: f32,
    pub unknown: f32,
}

/// A verdict with the cells and the working behind it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub statement: String,
    pub verdict: Verdict,
    pub probabilities: Probabilities,
    /// The deciding cells with their headers and row labels, in reading order.
    pub evidence: Vec<Position>,
    pub explanation: String,
    /// The program that backs the verdict, or `None` when the verdict is the model's judgement.
    pub program: Option<String>,
}

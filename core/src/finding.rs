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
    /// For a refuted figure, the one that would be right.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub correction: Option<Correction>,
    /// For a statement that was read as several clauses, how each came out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clauses: Vec<Clause>,
    /// For an unknown, why.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gap: Option<Gap>,
    /// Readings behind it that the table cannot settle, such as whether `03/04/2024` is in March or April.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

impl Finding {
    /// A verdict with nothing behind it but its explanation.
    pub(crate) fn new(statement: &str, verdict: Verdict, probabilities: [f32; 3], explanation: String) -> Finding {
        let [entailed, refuted, unknown] = probabilities;
        Finding {
            statement: statement.to_owned(),
            verdict,
            probabilities: Probabilities { entailed, refuted, unknown },
            evidence: Vec::new(),
            explanation,
            program: None,
            correction: None,
            clauses: Vec::new(),
            gap: None,
            warnings: Vec::new(),
        }
    }

    /// Whether a program shows the statement to be true or false, with at least this probability.
    pub(crate) fn is_shown_with(&self, probability: f32) -> bool {
        self.program.is_some() && self.probabilities.entailed.max(self.probabilities.refuted) >= probability
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Correction {
    /// The statement's own words for the figure.
    pub written: String,
    pub right: String,
    /// The whole statement, corrected.
    pub statement: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clause {
    pub text: String,
    pub verdict: Verdict,
    pub explanation: String,
}

/// Why a statement is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Gap {
    /// The table does not say.
    NotInTable,
    /// The sentence could not be read as a calculation. The table may well settle it.
    NotRead,
}

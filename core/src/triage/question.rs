//! What triage takes and gives.

use serde::{Deserialize, Serialize};

use crate::table::tidy;

/// A question needs a subject or a body.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Question {
    pub subject: String,
    pub body: String,
    /// The part of the forum that it was posted in. Case and stray spaces do not matter.
    pub category: String,
}

impl Question {
    /// The subject and the body, on one line.
    pub fn text(&self) -> String {
        tidy(&format!("{} {}", self.subject, self.body))
    }

    pub(super) fn is_blank(&self) -> bool {
        self.text().is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Label {
    /// Its answers can be checked.
    Factual,
    /// It asks for advice or a view.
    Opinion,
    /// It is chat, and seeks no information.
    Socializing,
}

impl Label {
    pub const ALL: [Label; 3] = [Label::Factual, Label::Opinion, Label::Socializing];

    pub fn name(self) -> &'static str {
        match self {
            Label::Factual => "factual",
            Label::Opinion => "opinion",
            Label::Socializing => "socializing",
        }
    }

    /// The label with the highest score, and the first of equals.
    #[doc(hidden)]
    pub fn likeliest(scores: [f32; 3]) -> Label {
        let higher = |best: Label, next: Label| if scores[next as usize] > scores[best as usize] { next } else { best };
        Label::ALL.into_iter().fold(Label::Factual, higher)
    }
}

/// The model's belief in each label, were the three equally common. They add up to one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Probabilities {
    pub factual: f32,
    pub opinion: f32,
    pub socializing: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Answer {
    pub label: Label,
    pub probabilities: Probabilities,
}

impl From<[f32; 3]> for Answer {
    fn from(probabilities: [f32; 3]) -> Answer {
        let [factual, opinion, socializing] = probabilities;
        Answer {
            label: Label::likeliest(probabilities),
            probabilities: Probabilities { factual, opinion, socializing },
        }
    }
}

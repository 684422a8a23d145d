//! Sorts forum questions into those that ask for a fact, those that ask for an opinion, and socializing.
//!
//! Give [`Triage`] some [`Question`]s, and get an [`Answer`] for each.

mod form;
mod forum;
mod head;
mod inputs;
mod model;
mod network;
mod question;
mod reading;
mod stored;
mod terms;

use burn::prelude::Backend;

pub use forum::{Post, from_xml};
#[doc(hidden)]
pub use head::{Head, Linear, Tree, softmax};
#[doc(hidden)]
pub use inputs::{Input, Statistics};
#[doc(hidden)]
pub use model::{Member, Model};
#[doc(hidden)]
pub use network::{Network, Sizes};
pub use question::{Answer, Label, Probabilities, Question};
#[doc(hidden)]
pub use reading::{Reading, read};

use crate::VerifyError;
use crate::meaning::Reader;
use crate::store::StoredModel;

/// This many questions are read at a time, which bounds memory.
const QUESTIONS_AT_ONCE: usize = 256;

/// A trained classifier of questions.
pub struct Triage {
    /// What `veritab train triage --method` calls it.
    pub method: String,
    #[doc(hidden)]
    pub model: Model,
    /// The encoder that it was trained on, unless that is the shared one.
    #[doc(hidden)]
    pub own_encoder: Option<StoredModel>,
    /// Gives [`Input::SecondSentence`].
    #[doc(hidden)]
    pub second_encoder: Option<StoredModel>,
}

impl Triage {
    /// An answer for each question, in order. `reader` is the encoder that the model was trained on.
    /// For the built-in model that is `base`'s: see [`crate::Pipeline::reader`].
    pub async fn classify<B: Backend>(
        &self,
        reader: &Reader<B>,
        questions: &[Question],
    ) -> Result<Vec<Answer>, VerifyError> {
        if let Some(at) = questions.iter().position(Question::is_blank) {
            return Err(VerifyError::BlankQuestion(at + 1));
        }
        let device = reader.network.encoder.device();
        let second = self.second_encoder.as_ref().map(|encoder| Reader::load(encoder.files(), &device)).transpose()?;
        let mut answers = Vec::with_capacity(questions.len());
        for questions in questions.chunks(QUESTIONS_AT_ONCE) {
            let readings = read(reader, second.as_ref(), questions).await?;
            answers.extend(self.model.answers::<B>(&readings.iter().collect::<Vec<_>>(), &device).await?);
        }
        Ok(answers)
    }
}

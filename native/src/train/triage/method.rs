//! The methods, and the parts that they are made of.

use clap::ValueEnum;
use veritab_core::triage::Input;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Method {
    /// A ridge classifier on every layer of the encoder, the question's form and the category's label shares
    Layers,
    /// TMLab SRPOL's submitted run: an ensemble of deeply regularised residual networks
    Drr,
    /// A linear SVM over the probabilities of four sub-models
    #[value(name = "contrastive-1")]
    Contrastive1,
    /// Ten bagged votes of logistic regression, a random forest and an SVM over the same probabilities
    #[value(name = "contrastive-2")]
    Contrastive2,
    /// The post-evaluation run: an SVM on the DRR NN's inputs
    Svm,
    /// An SVM on the sentence embedding and the category
    Baseline,
}

impl Method {
    pub fn name(self) -> String {
        self.to_possible_value().expect("no method is hidden").get_name().to_owned()
    }

    pub fn parts(self) -> &'static [Part] {
        match self {
            Method::Layers => &[LAYERS],
            Method::Drr => &[DRR],
            Method::Contrastive1 | Method::Contrastive2 => &[SECOND_ENCODER, LAYERS, DRR, TF_IDF],
            Method::Svm => &[POST_EVALUATION],
            Method::Baseline => &[BASELINE],
        }
    }

    pub fn needs_second_encoder(self) -> bool {
        self.parts().contains(&SECOND_ENCODER)
    }
}

/// A classifier of questions, alone or in a stack.
#[derive(Clone, Copy, PartialEq)]
pub struct Part {
    pub inputs: &'static [Input],
    pub learner: Learner,
}

/// A lower `cost` of errors regularises more.
#[derive(Clone, Copy, PartialEq)]
pub enum Learner {
    Svm { cost: f32 },
    Ridge { cost: f32 },
    Networks,
}

const PAPER_INPUTS: &[Input] = &[Input::Sentence, Input::Words, Input::Shares];

const LAYERS: Part =
    Part { inputs: &[Input::Layers, Input::Form, Input::Shares], learner: Learner::Ridge { cost: 0.4 } };
const DRR: Part = Part { inputs: PAPER_INPUTS, learner: Learner::Networks };
const POST_EVALUATION: Part = Part { inputs: PAPER_INPUTS, learner: Learner::Svm { cost: 0.3 } };
const BASELINE: Part = Part { inputs: &[Input::Sentence, Input::Category], learner: Learner::Svm { cost: 0.3 } };
const SECOND_ENCODER: Part = Part { inputs: &[Input::SecondSentence], learner: Learner::Svm { cost: 0.3 } };
const TF_IDF: Part = Part { inputs: &[Input::Terms], learner: Learner::Svm { cost: 0.5 } };

//! Labelled rows of numbers, and how they are scaled for learning.

use ndarray::{Array1, Array2, Axis, s};
use veritab_core::triage::{Input, Label, Statistics};

use super::examples::Example;

pub struct Rows {
    pub numbers: Array2<f32>,
    pub labels: Vec<Label>,
}

impl Rows {
    /// Takes at least one row.
    pub fn new(rows: &[Vec<f32>], labels: Vec<Label>) -> Rows {
        Rows { numbers: Array2::from_shape_fn((rows.len(), rows[0].len()), |(row, at)| rows[row][at]), labels }
    }

    /// The examples' inputs, centred and scaled.
    pub fn scaled(examples: &[&Example], inputs: &[Input], statistics: &Statistics) -> (Rows, Scaling) {
        let rows: Vec<_> = examples.iter().map(|example| statistics.row(inputs, &example.reading)).collect();
        let mut rows = Rows::new(&rows, examples.iter().map(|example| example.label).collect());
        let means = rows.numbers.mean_axis(Axis(0)).expect("there is a row");
        let deviations = rows.numbers.std_axis(Axis(0), 0.0);
        let (mut gains, mut start) = (Array1::ones(means.len()), 0);
        for &input in inputs {
            let count = statistics.numbers(input, &examples[0].reading).len();
            if let Some(variance) = total_variance(input) {
                let wanted = (variance / count as f32).sqrt();
                let gain = |deviation: f32| if deviation > 1e-6 { wanted / deviation } else { 0.0 };
                let columns = s![start..start + count];
                gains.slice_mut(columns).assign(&deviations.slice(columns).mapv(gain));
            }
            start += count;
        }
        rows.numbers = (rows.numbers - &means) * &gains;
        (rows, Scaling { means, gains })
    }

    pub fn select(&self, places: &[usize]) -> Rows {
        Rows {
            numbers: self.numbers.select(Axis(0), places),
            labels: places.iter().map(|&at| self.labels[at]).collect(),
        }
    }

    pub fn row(&self, at: usize) -> Vec<f32> {
        self.numbers.row(at).to_vec()
    }
}

/// What a question of each label counts for, so that the labels weigh the same and the mean is one.
pub fn balance(labels: &[Label]) -> [f32; 3] {
    Label::ALL.map(|wanted| labels.len() as f32 / 3.0 / labels.iter().filter(|&&label| label == wanted).count() as f32)
}

/// An input's say, which is spread evenly over its numbers. `None` leaves them as they are.
fn total_variance(input: Input) -> Option<f32> {
    match input {
        Input::Sentence | Input::Layers | Input::SecondSentence => Some(1.0),
        Input::Words => Some(0.5),
        Input::Form => Some(0.05),
        Input::Terms | Input::Shares | Input::Category => None,
    }
}

pub struct Scaling {
    means: Array1<f32>,
    gains: Array1<f32>,
}

impl Scaling {
    /// Makes a dense layer that learned on scaled rows take them unscaled.
    pub fn fold_into(&self, weights: &mut [f32], bias: &mut [f32]) {
        for ((weights, mean), gain) in weights.chunks_mut(bias.len()).zip(&self.means).zip(&self.gains) {
            for (weight, bias) in weights.iter_mut().zip(&mut *bias) {
                *weight *= gain;
                *bias -= *weight * mean;
            }
        }
    }
}

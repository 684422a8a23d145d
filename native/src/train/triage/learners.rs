//! SVMs, ridge and logistic regression and random forests, by linfa, turned into what the core crate runs.

use anyhow::{Context, Result};
use linfa::prelude::{Dataset, DatasetBase, Fit};
use linfa_ensemble::RandomForestParams;
use linfa_linalg::cholesky::SolveC;
use linfa_logistic::MultiLogisticRegression;
use linfa_svm::Svm;
use linfa_trees::{DecisionTree, TreeNode};
use ndarray::{Array1, Array2, Axis};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rayon::prelude::*;
use veritab_core::triage::{Label, Linear, Tree, softmax};

use super::rows::{Rows, balance};

const TREES: usize = 30;
const TREE_DEPTH: usize = 6;
const SMALLEST_LEAF: f32 = 5.0;

/// A linear SVM for each label against the rest, with both sides weighing the same. Its scores need [`calibrate`].
pub fn svm(rows: &Rows, cost: f32) -> Result<Linear> {
    let against_rest = |wanted: Label| {
        let sides: Array1<bool> = rows.labels.iter().map(|&label| label == wanted).collect();
        let share = sides.iter().filter(|&&side| side).count() as f32 / sides.len() as f32;
        let settings =
            Svm::<f32, bool>::params().eps(1e-3).pos_neg_weights(cost / 2.0 / share, cost / 2.0 / (1.0 - share));
        let svm = settings.fit(&DatasetBase::new(rows.numbers.view(), sides.view())).context("the SVM failed")?;
        Ok((Array1::from(svm.alpha).dot(&rows.numbers), -svm.rho))
    };
    let planes = Label::ALL.into_par_iter().map(against_rest).collect::<Result<Vec<_>>>()?;
    let weights = Array2::from_shape_fn((rows.numbers.ncols(), 3), |(input, label)| planes[label].0[input]);
    Ok(Linear { weights: weights.into_iter().collect(), bias: std::array::from_fn(|label| planes[label].1) })
}

/// Least squares on the labels, which weigh the same. It suffers less from doubtful labels than the others do. Its
/// scores need [`calibrate`].
pub fn ridge(rows: &Rows, cost: f32) -> Result<Linear> {
    let balance = balance(&rows.labels);
    // Solved for a weight on each row, as there are fewer rows than inputs. The added one is the bias's input.
    let mut products = rows.numbers.dot(&rows.numbers.t()) + 1.0;
    for (product, &label) in products.diag_mut().iter_mut().zip(&rows.labels) {
        *product += 1.0 / (cost * balance[label as usize]);
    }
    let wanted = |(row, label): (usize, usize)| f32::from(rows.labels[row] as usize == label) - 1.0 / 3.0;
    let wanted = Array2::from_shape_fn((rows.labels.len(), 3), wanted);
    let by_row = products.solvec(&wanted).context("ridge regression failed")?;
    let (weights, bias) = (rows.numbers.t().dot(&by_row), by_row.sum_axis(Axis(0)));
    Ok(Linear { weights: weights.into_iter().collect(), bias: std::array::from_fn(|label| bias[label]) })
}

pub fn logistic(rows: &Rows, cost: f32) -> Result<Linear> {
    let settings = MultiLogisticRegression::new().alpha(1.0 / f64::from(cost)).gradient_tolerance(1e-2);
    let data = Dataset::new(rows.numbers.mapv(f64::from), targets(rows));
    let fitted = settings.fit(&data).context("logistic regression failed")?;
    let bias = std::array::from_fn(|label| fitted.intercept()[label] as f32);
    Ok(Linear { weights: fitted.params().iter().map(|&weight| weight as f32).collect(), bias })
}

pub fn forest(rows: &Rows, seed: u64) -> Result<Vec<Tree>> {
    let tree = DecisionTree::params().max_depth(Some(TREE_DEPTH)).min_weight_leaf(SMALLEST_LEAF);
    let settings = RandomForestParams::new_fixed_rng(tree, SmallRng::seed_from_u64(seed));
    let settings = settings.ensemble_size(TREES).bootstrap_proportion(1.0).feature_proportion(0.5);
    let forest = settings.fit(&Dataset::new(rows.numbers.clone(), targets(rows))).context("the forest failed")?;
    let trees = forest.models.iter().zip(&forest.model_features);
    Ok(trees.map(|(tree, inputs)| copy_tree(tree.root_node(), inputs)).collect())
}

/// `inputs` are the columns that the tree was given.
fn copy_tree(node: &TreeNode<f32, usize>, inputs: &[usize]) -> Tree {
    if let Some(label) = node.prediction() {
        return Tree::Leaf(Label::ALL[label]);
    }
    let (input, threshold, _) = node.split();
    let [below, above] = [0, 1]
        .map(|side| Box::new(copy_tree(node.children()[side].as_ref().expect("a split has two children"), inputs)));
    Tree::Split { input: inputs[input], threshold, below, above }
}

fn targets(rows: &Rows) -> Array1<usize> {
    rows.labels.iter().map(|&label| label as usize).collect()
}

/// Multiplies a classifier and its scores on some questions by what makes their softmax fit the labels best.
pub fn calibrate(linear: &mut Linear, scores: &mut [[f32; 3]], labels: &[Label]) {
    let balance = balance(labels);
    let loss = |factor: f32| -> f32 {
        let likelihood = |scores: &[f32; 3], label| softmax(scores.map(|score| score * factor))[label as usize];
        scores
            .iter()
            .zip(labels)
            .map(|(scores, &label)| -balance[label as usize] * likelihood(scores, label).ln())
            .sum()
    };
    let factors = (-20..=25).map(|step| 1.1_f32.powi(step));
    let factor = factors.min_by(|&a, &b| loss(a).total_cmp(&loss(b))).unwrap_or(1.0);
    linear
        .weights
        .iter_mut()
        .chain(&mut linear.bias)
        .chain(scores.as_flattened_mut())
        .for_each(|value| *value *= factor);
}

#[cfg(test)]
mod tests {
    use veritab_core::Cpu;
    use veritab_core::triage::Head;

    use super::*;

    #[test]
    fn each_learner_still_separates_the_labels_once_it_is_out_of_linfa() {
        let mut rng = fastrand::Rng::with_seed(1);
        let labels: Vec<Label> = (0..90).map(|at| Label::ALL[[0, 1, 1, 1, 2, 2][at % 6]]).collect();
        let row =
            |&label: &Label| (0..6).map(|at| 1.0 + f32::from(at % 3 == label as usize) + rng.f32() / 2.0).collect();
        let numbers: Vec<Vec<f32>> = labels.iter().map(row).collect();
        let rows = Rows::new(&numbers, labels);
        let linear = [svm, ridge, logistic].map(|learn| Head::Linear(learn(&rows, 1.0).unwrap()));
        for head in linear.into_iter().chain([Head::Forest(forest(&rows, 1).unwrap())]) {
            let found = pollster::block_on(head.probabilities::<Cpu>(&numbers, &Default::default())).unwrap();
            assert_eq!(found.into_iter().map(Label::likeliest).collect::<Vec<_>>(), rows.labels);
        }
    }
}

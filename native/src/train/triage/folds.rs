//! Deals questions into folds.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use fastrand::Rng;

use super::examples::Example;

#[derive(Clone, Copy, ValueEnum)]
pub enum Grouping {
    /// Whole forum categories are held out, so a fold has unseen topics and its own mix of labels
    Category,
    /// Every fold has the same mix of labels
    Random,
}

/// Each example's fold.
pub fn random(examples: &[&Example], folds: usize, rng: &mut Rng) -> Vec<usize> {
    let mut order: Vec<usize> = (0..examples.len()).collect();
    rng.shuffle(&mut order);
    order.sort_by_key(|&at| examples[at].label as usize);
    let mut dealt = vec![0; examples.len()];
    order.into_iter().enumerate().for_each(|(turn, at)| dealt[at] = turn % folds);
    dealt
}

/// Each question's fold. The largest category goes first, each to the fold that is smallest so far.
pub fn by_category(categories: &[&str], folds: usize) -> Result<Vec<usize>> {
    let mut members = BTreeMap::<&str, Vec<usize>>::new();
    categories.iter().enumerate().for_each(|(at, category)| members.entry(category).or_default().push(at));
    ensure!(
        members.len() >= folds,
        "{folds} folds need {folds} categories, and the files have {}: use `--cross-validate random`",
        members.len()
    );
    let mut members: Vec<_> = members.into_values().collect();
    members.sort_by_key(|members| Reverse(members.len()));
    let (mut sizes, mut dealt) = (vec![0; folds], vec![0; categories.len()]);
    for members in members {
        let fold = (0..folds).min_by_key(|&fold| sizes[fold]).unwrap_or(0);
        sizes[fold] += members.len();
        members.into_iter().for_each(|at| dealt[at] = fold);
    }
    Ok(dealt)
}

/// The places to train on and those that a fold holds out.
pub fn split(dealt: &[usize], fold: usize) -> (Vec<usize>, Vec<usize>) {
    (0..dealt.len()).partition(|&at| dealt[at] != fold)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_category_stays_in_one_fold() {
        let dealt = by_category(&["cars", "visas", "pets", "visas", "visas", "cars"], 2).unwrap();
        assert_eq!(dealt, [1, 0, 1, 0, 0, 1]);
        assert_eq!(split(&dealt, 0), (vec![0, 2, 5], vec![1, 3, 4]));
    }
}

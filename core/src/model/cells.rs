//! The learned cell scorer. It weighs what the likely readings read against what the statement names.

use rustc_hash::FxHashMap;

use super::features::{Feature, bucket, note};
use super::reading_features::form;
use crate::analysis::Analysis;
use crate::explain::cells_read;
use crate::link::{Index, Links, Place};
use crate::program::Axis;
use crate::store::{Floats, Tensors};
use crate::value::Literal;
use crate::words::Cue;
use crate::{Position, VerifyError};

/// A larger table is marked by its program alone.
const MOST_CELLS: usize = 1000;
/// A reading with less belief than this has no say.
const FAINT: f32 = 0.03;
/// The log-odds that a cell needs. A cell too many misleads a reader more than one too few.
const SURE_ENOUGH: f32 = 0.7;
const KEYS: &str = "keys.cells";
const WEIGHTS: &str = "cells.weight";

/// What is known of each cell before the readings are ranked.
pub struct CellFacts {
    /// In reading order, each with its part in the table and its features.
    cells: Vec<(Position, u8, Vec<Feature>)>,
    /// Each reading's form and cells.
    readings: Vec<(u64, Vec<Position>)>,
}

impl CellFacts {
    /// `has_say` picks the readings that are worth following.
    pub(crate) fn new(index: &Index, analysis: &Analysis, has_say: impl Fn(usize) -> bool) -> Option<CellFacts> {
        let table = index.sheet.table;
        if table.height() * table.width() > MOST_CELLS {
            return None;
        }
        let readings = analysis.runs.iter().enumerate().map(|(at, run)| {
            (form(&run.reading.checks[0]), if has_say(at) { cells_read(index, run) } else { Vec::new() })
        });
        Some(CellFacts { cells: facts(index, &analysis.links), readings: readings.collect() })
    }

    /// Which readings read just these cells, or very nearly.
    pub fn readers_of(&self, relevant: &[Position]) -> Vec<bool> {
        let f1 = |(_, cells): &(u64, Vec<Position>)| {
            let agreed = relevant.iter().filter(|cell| cells.binary_search(cell).is_ok()).count();
            2.0 * agreed as f32 / (cells.len() + relevant.len()) as f32
        };
        let best = self.readings.iter().map(f1).fold(0.75, f32::max);
        self.readings.iter().map(|reading| f1(reading) >= best - 0.05).collect()
    }

    /// Each cell with all its features, given the ranker's beliefs.
    pub fn features<'f>(&'f self, beliefs: &'f [f32]) -> impl Iterator<Item = (Position, Vec<Feature>)> + 'f {
        let likely = move || self.readings.iter().zip(beliefs).filter(|(_, belief)| **belief >= FAINT);
        let first = likely().max_by(|a, b| a.1.total_cmp(b.1));
        let total: f32 = likely().map(|(_, belief)| belief).sum();
        self.cells.iter().map(move |(cell, part, known)| {
            let (mut features, part) = (known.clone(), *part);
            let readers = likely().filter(|((_, cells), _)| cells.binary_search(cell).is_ok());
            let mass: f32 = readers.map(|(_, belief)| belief).sum();
            note!(features, "mass", part, (mass * 6.0).ceil(), total * 2.5);
            if let Some(((form, cells), belief)) = first {
                let [is_read, in_row, in_column] = [
                    cells.binary_search(cell).is_ok(),
                    cells.iter().any(|other| other[0] == cell[0]),
                    cells.iter().any(|other| other[1] == cell[1]),
                ];
                note!(features, "first", part, is_read, in_row, in_column, belief * 2.5);
                note!(features, "form", part, is_read, in_column, *form);
                note!(features, "first and named", is_read, in_column, known[0]);
            }
            (*cell, features)
        })
    }
}

fn facts(index: &Index, links: &Links) -> Vec<(Position, u8, Vec<Feature>)> {
    let (sheet, sentence) = (&index.sheet, &links.sentence);
    // 0 for a line or cell that is not named, then 1 for in part and 2 for in full.
    let mut lines = Axis::BOTH.map(|axis| vec![0_u8; index.count(axis)]);
    let mut named = FxHashMap::<Position, u8>::default();
    for mention in links.mentions.iter().filter(|mention| !mention.widened) {
        let level = 1 + u8::from(mention.recall > 0.6);
        for line in mention.lines.ones() {
            let cell = match mention.place {
                Place::Column(column) => [line, column],
                Place::Header => [mention.cell[0], line],
                Place::Section => mention.cell,
            };
            for held in
                [named.entry(sheet.table.origin(cell)).or_default(), &mut lines[mention.place.axis() as usize][line]]
            {
                *held = level.max(*held);
            }
        }
    }
    let any = lines.each_ref().map(|lines| lines.iter().copied().max().unwrap_or(0));
    let ranges =
        !sentence.cued(&[Cue::Most, Cue::Least, Cue::All, Cue::Only, Cue::Best, Cue::Worst, Cue::Range]).is_empty();
    let of_shape = !sentence.spelled(&["table", "column", "columns", "row", "rows"]).is_empty();
    let of_cell = |cell @ [row, column]: Position| {
        let is_body = index.reachable[0].contains(row);
        let part =
            2 * u8::from(is_body) + u8::from(index.is_label(column)) + 4 * u8::from(sheet.table.text(cell).is_empty());
        let quoted = sentence.literals.iter().any(|(_, literal)| {
            matches!(literal, Literal::Number(claim) if sheet.value(cell).numbers.iter().any(|held| held.figure == claim.figure))
        });
        let (own, in_row, in_column) = (named.get(&cell).copied().unwrap_or(0), lines[0][row], lines[1][column]);
        let mut features = Vec::with_capacity(9);
        note!(features, "named", part, own, in_row, in_column);
        note!(features, "crossing", part, in_row, in_column, any[0], any[1]);
        note!(features, "quoted", part, quoted, in_row > 0, in_column > 0);
        note!(features, "wording", part, ranges, of_shape, in_row > 0, in_column > 0);
        note!(features, "size", part, bucket(sheet.rows.len()), index.totals[0].contains(row));
        (cell, part, features)
    };
    let mut cells: Vec<_> = sheet.table.cells().map(of_cell).collect();
    cells.sort_by_key(|(cell, ..)| *cell);
    cells
}

/// A logistic regression: the weights of a cell's features add up to the log-odds that it is evidence.
#[derive(Clone, Default)]
pub struct CellScorer(pub FxHashMap<Feature, f32>);

impl CellScorer {
    pub fn score(&self, features: &[Feature]) -> f32 {
        features.iter().filter_map(|feature| self.0.get(feature)).sum()
    }

    pub(crate) fn choose(&self, index: &Index, analysis: &Analysis, beliefs: &[f32]) -> Vec<Position> {
        let Some(facts) = CellFacts::new(index, analysis, |at| beliefs[at] >= FAINT) else { return Vec::new() };
        facts
            .features(beliefs)
            .filter(|(_, features)| self.score(features) > SURE_ENOUGH)
            .map(|(cell, _)| cell)
            .collect()
    }

    pub(super) fn stored_in(tensors: &mut Tensors) -> Result<CellScorer, VerifyError> {
        let weights = tensors.floats.remove(WEIGHTS).map_or(Vec::new(), |floats| floats.values);
        Ok(CellScorer(tensors.integers(KEYS)?.into_iter().zip(weights).collect()))
    }

    pub(super) fn store_in(&self, tensors: &mut Tensors) {
        let mut keys: Vec<Feature> = self.0.keys().copied().collect();
        keys.sort_unstable();
        let values = keys.iter().map(|key| self.0[key]).collect();
        tensors.floats.insert(WEIGHTS.to_owned(), Floats { shape: vec![keys.len()], values });
        tensors.put_integers(KEYS, &keys);
    }
}

//! Draws pairs of a statement and a cell.

use std::collections::HashSet;

use anyhow::Result;
use fastrand::Rng;
use veritab_core::Position;
use veritab_core::dataset::{Case, Statement};
use veritab_core::encoder::{Sequence, Tokenizer};

use super::Options;

/// A statement with some cells of its table, and whether each is relevant.
pub struct Group {
    pub statement: Sequence,
    pub cells: Vec<(Sequence, bool)>,
}

/// An even sample of all the pairs. There are millions, so only those that are drawn are ever held.
pub fn draw(cases: &[Case], options: &Options, tokenizer: &Tokenizer, rng: &mut Rng) -> Result<Vec<Group>> {
    let statements = || cases.iter().flat_map(|case| case.statements.iter().map(move |statement| (case, statement)));
    let size = usize::from(options.group);
    let groups_of = |case, statement, rng: &mut Rng| -> Vec<Vec<(Position, bool)>> {
        candidates(case, statement, options.keep_irrelevant, rng).chunks(size).map(<[_]>::to_vec).collect()
    };
    let wanted = ((f64::from(options.pairs) * (1.0 - options.held_out)) as usize).div_ceil(size);
    let (mut drawn, mut seen) = (Vec::new(), 0);
    for (case, statement) in statements() {
        for cells in groups_of(case, statement, rng) {
            seen += 1;
            if drawn.len() < wanted {
                drawn.push((case, statement, cells));
            } else if let Some(place) = drawn.get_mut(rng.usize(..seen)) {
                *place = (case, statement, cells);
            }
        }
    }
    let read = |text: &str| tokenizer.sentence(text, options.window);
    let group = |(case, statement, cells): (&Case, &Statement, Vec<(Position, bool)>)| {
        let cells = cells.into_iter().map(|(cell, is_relevant)| Ok((read(case.table.text(cell))?, is_relevant)));
        Ok(Group { statement: read(&statement.text)?, cells: cells.collect::<Result<_>>()? })
    };
    drawn.into_iter().map(group).collect()
}

/// The cells that any version of the evidence names, and a share of the others, shuffled.
fn candidates(case: &Case, statement: &Statement, keep_irrelevant: f64, rng: &mut Rng) -> Vec<(Position, bool)> {
    let relevant: HashSet<Position> =
        statement.evidence.iter().flatten().map(|&cell| case.table.origin(cell)).collect();
    let cells = case.table.cells().map(|cell| (cell, relevant.contains(&cell)));
    let mut cells: Vec<_> = cells.filter(|&(_, is_relevant)| is_relevant || rng.f64() < keep_irrelevant).collect();
    rng.shuffle(&mut cells);
    cells
}

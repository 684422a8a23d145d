//! Significance marks, and the levels that a legend gives them.

use crate::sheet::Sheet;
use crate::value::{Literal, Unit};

const MARKS: [char; 3] = ['*', '⁎', '∗'];
/// What one, two and three stars mean where no legend says.
const USUAL_LEVELS: [f64; 3] = [0.05, 0.01, 0.001];
/// A legend's level stands within this many bytes of its stars.
const REACH: usize = 24;
const ROWS_SEARCHED: usize = 500;

pub fn stars_in(text: &str) -> usize {
    text.matches(MARKS).count()
}

/// The p-value that each number of stars stands for.
pub struct Stars([f64; 3]);

impl Stars {
    /// `None` when no figure has a star.
    pub fn new(sheet: &Sheet) -> Option<Stars> {
        let rows = 0..sheet.rows.len().min(ROWS_SEARCHED);
        let mut cells = rows.flat_map(|row| (0..sheet.columns.len()).map(move |column| [row, column]));
        cells.find(|&cell| !sheet.value(cell).numbers.is_empty() && stars_in(sheet.table.text(cell)) > 0)?;
        let (mut levels, mut stars) = (USUAL_LEVELS, 0);
        for piece in sheet.title.split(MARKS).skip(1).chain(sheet.notes.split(MARKS).skip(1)) {
            stars += 1;
            if piece.is_empty() {
                continue;
            }
            if let Some((place, Literal::Number(number))) = sheet.scan(piece).into_iter().next() {
                let level = if number.unit == Unit::Percent { number.figure / 100.0 } else { number.figure };
                if place.start < REACH && stars <= 3 && level <= 0.1 {
                    levels[stars - 1] = level;
                }
            }
            stars = 0;
        }
        Some(Stars(levels))
    }

    /// The fewest stars that show significance at a level.
    pub fn needed_for(&self, level: f64) -> Option<usize> {
        self.0.iter().position(|&marked| marked <= level + 1e-12).map(|at| at + 1)
    }
}

//! Tables with a record in each column and another kind of thing in each row, as in a comparison of products.
//! Programs choose rows by their values, so such a table is turned before it is read.

use super::columns::heading;
use super::grid::Look;
use super::vocabulary::{MEASURES, NAMES, TIMES};
use super::{ColumnRole, Orientation, RowRole, Sheet};
use crate::table::Edits;
use crate::value::{Shape, Unit};
use crate::{Position, Table, words};

/// This many rows and columns show which way cells are alike.
const SAMPLE: usize = 24;
/// Cells must be this much more alike along the rows than down the columns.
const CLEAR_LEAD: f64 = 0.1;

impl Sheet<'_> {
    /// The table to read instead of this one, if it lies on its side.
    pub(crate) fn upright(&self) -> Option<Table> {
        let is_kept = |row: usize| !matches!(self.rows[row].role, RowRole::Title | RowRole::Section | RowRole::Note);
        let mut table = self.is_sideways.then(|| self.table.turned(is_kept))?;
        (table.caption, table.notes) = (self.title.clone(), self.notes.clone());
        // Headings that only their sections tell apart take the section's name along.
        let label = self.columns_with(ColumnRole::Label).pop().unwrap_or(0);
        let repeated =
            (0..self.rows.len()).filter(|&row| self.repeated_labels[row] && self.rows[row].section.is_some());
        let cells = repeated.map(|row| ([label, row], self.row_name(row))).collect();
        table.edited(Edits { cells, ..Edits::default() }).ok()
    }

    /// Whether a statement needs the rows and columns that its writer sees, though the table lies on its side.
    pub(crate) fn is_meant_as_given(&self, statement: &str) -> bool {
        let said: Vec<String> = words::split(statement).map(|word| words::fold(&statement[word])).collect();
        let is_of_layout = |at: usize| {
            matches!(said[at].strip_suffix('s').unwrap_or(&said[at]), "row" | "column" | "header" | "heading")
                && !(at >= 2 && said[at - 2..=at] == ["in", "a", "row"])
        };
        // The corner may say what the columns are (`Laptop`) or, as is usual, what the rows are (`Test`).
        let corner = self.live_columns().first().map(|&column| heading(self, column)).unwrap_or_default();
        let noun = words::stems(&corner).last();
        let is_corner = |word: &String| Some(words::stem(word)) == noun;
        let only_counts = || {
            let has_meaning = |word: &&String| words::cues_of(words::stem(word)).carries_meaning();
            said.iter().filter(has_meaning).filter(|word| !words::is_figure(word)).count() <= 2
        };
        let names_columns = || NAMES.ends(&corner) || TIMES.any_in(&corner) || has_row_of_words(self);
        (0..said.len()).any(is_of_layout)
            || (said.iter().any(is_corner) && (MEASURES.ends(&corner) || (only_counts() && !names_columns())))
    }
}

/// Without the first row and column, which hold names whichever way the records run.
fn sample(sheet: &Sheet) -> [Vec<usize>; 2] {
    let columns = sheet.live_columns().into_iter().skip(1);
    let columns: Vec<usize> =
        columns.filter(|&column| sheet.columns[column].role == ColumnRole::Data).take(SAMPLE).collect();
    // A row that says `off` or `absent` all the way is a record with no figures.
    let is_telling = |row: usize| {
        let mut cells = columns.iter().map(|&column| [row, column]);
        let first = cells.next().filter(|&first| sheet.look(first) == Look::Words);
        first.is_none_or(|first| cells.any(|cell| sheet.table.text(cell) != sheet.table.text(first)))
    };
    let rows = (0..sheet.rows.len()).filter(|&row| matches!(sheet.rows[row].role, RowRole::Header | RowRole::Data));
    let rows = rows.skip(1).filter(|&row| sheet.rows[row].role == RowRole::Data).take(SAMPLE);
    [rows.filter(|&row| is_telling(row)).collect(), columns]
}

fn has_row_of_words(sheet: &Sheet) -> bool {
    let [rows, columns] = sample(sheet);
    let words = |row: usize| columns.iter().filter(|&&column| sheet.look([row, column]) == Look::Words).count();
    rows.into_iter().any(|row| words(row) * 2 > columns.len())
}

/// Runs before headers lend their units to the cells, which would make each column look alike.
pub(super) fn detect(sheet: &Sheet) -> bool {
    // Turning loses sections and their totals, which matter more than a choice by value where all rows hold figures.
    let keeps_sections = sheet.rows.iter().any(|row| row.role == RowRole::Section) && !has_row_of_words(sheet);
    if keeps_sections || sheet.orientation == Orientation::KeyValue || !sheet.table.stated.units.is_empty() {
        return false;
    }
    let [rows, columns] = sample(sheet);
    let down = mean_gap(sheet, columns.iter().map(|&column| rows.iter().map(move |&row| [row, column])));
    let along = mean_gap(sheet, rows.iter().map(|&row| columns.iter().map(move |&column| [row, column])));
    // Size alone shows nothing: countries differ in size as much as measures do.
    down.zip(along).is_some_and(|(down, along)| {
        down.kind > along.kind + CLEAR_LEAD / 2.0 && along.total() < (0.6 * down.total()).min(down.total() - CLEAR_LEAD)
    })
}

/// How unlike two cells are. Both parts are near 0 for values of one measure.
#[derive(Clone, Copy, Default)]
struct Gap {
    /// In what they are: words, dates or numbers, with which unit and how many decimals.
    kind: f64,
    /// In magnitude or length.
    size: f64,
}

impl Gap {
    fn total(self) -> f64 {
        self.kind + self.size
    }

    fn between(sheet: &Sheet, cells: [Position; 2]) -> Gap {
        let [first, second] = cells.map(|cell| sheet.value(cell));
        let orders = |x: f64, y: f64| ((x.abs() + 1.0) / (y.abs() + 1.0)).log10().abs();
        match (first.first(), second.first()) {
            _ if first.shape != second.shape => Gap { kind: 1.0, size: 0.0 },
            _ if first.shape == Shape::Date => Gap::default(),
            (Some(x), Some(y)) if first.shape != Shape::Text => {
                let has_other_unit =
                    (x.unit == Unit::None) != (y.unit == Unit::None) || x.unit.factor_to(y.unit).is_none();
                let kind = 0.7 * f64::from(has_other_unit) + 0.25 * f64::from(x.step != y.step);
                Gap { kind, size: (0.3 * orders(x.amount(), y.amount()).min(2.0)).min(1.0 - kind) }
            }
            (x, y) => {
                let [a, b] = cells.map(|cell| sheet.label(cell));
                let shares_a_word = a.split(' ').any(|word| b.split(' ').any(|other| other == word));
                let kind = 0.3 * f64::from(x.is_some() != y.is_some()) + 0.15 * f64::from(!shares_a_word);
                Gap { kind, size: 0.5 * orders(a.len() as f64, b.len() as f64).min(1.0) }
            }
        }
    }
}

/// Over the cells of each line that stand one or two apart.
fn mean_gap(sheet: &Sheet, lines: impl Iterator<Item = impl Iterator<Item = Position>>) -> Option<Gap> {
    let (mut sum, mut pairs) = (Gap::default(), 0.0);
    for line in lines {
        let cells: Vec<Position> =
            line.filter(|&cell| sheet.look(cell) != Look::Missing && sheet.table.origin(cell) == cell).collect();
        for near in cells.windows(2).chain(cells.windows(3)) {
            let gap = Gap::between(sheet, [near[0], near[near.len() - 1]]);
            (sum, pairs) = (Gap { kind: sum.kind + gap.kind, size: sum.size + gap.size }, pairs + 1.0);
        }
    }
    (pairs > 0.0).then_some(Gap { kind: sum.kind / pairs, size: sum.size / pairs })
}

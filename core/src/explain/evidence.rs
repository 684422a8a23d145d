//! The cells that a person would look at to redo a check.

use crate::Position;
use crate::link::{Index, Links, Place};
use crate::program::{Axis, Check, Condition, Outcome, Pick, Quantifier, Reading, Series, Worked};

/// In reading order. With no reading, the cells that the statement names.
pub fn cells(index: &Index, links: &Links, reading: Option<&(Reading, Vec<Outcome>)>) -> Vec<Position> {
    let mut marks = Marks { index, cells: Vec::new() };
    if let Some((reading, outcomes)) = reading {
        reading.checks.iter().zip(outcomes).for_each(|(check, outcome)| marks.check(check, outcome));
    }
    if marks.cells.is_empty() {
        for mention in &links.mentions {
            match mention.place {
                Place::Column(column) => mention.lines.ones().for_each(|row| marks.cell([row, column])),
                Place::Header | Place::Section => marks.cells.push(mention.cell),
            }
        }
    }
    let table = index.sheet.table;
    let mut cells: Vec<Position> = marks.cells.into_iter().map(|cell| table.origin(cell)).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

struct Marks<'a> {
    index: &'a Index<'a>,
    cells: Vec<Position>,
}

impl Marks<'_> {
    fn headers(&mut self, column: usize) {
        self.cells.extend(&self.index.sheet.columns[column].headers);
    }

    fn labels(&mut self, row: usize) {
        self.cells.extend(self.index.labels().map(|column| [row, column]));
    }

    fn cell(&mut self, [row, column]: Position) {
        self.cells.push([row, column]);
        self.headers(column);
        self.labels(row);
    }

    fn check(&mut self, check: &Check, outcome: &Outcome) {
        let mut read = Vec::new();
        leaves(&outcome.worked, &mut read);
        // One example proves "some", so the other cells decided nothing.
        if matches!(check.quantifier, Quantifier::Some) && outcome.worked.inputs.is_empty() && outcome.passing > 0 {
            let mut passes = outcome.passes.iter();
            read.retain(|_| passes.next() == Some(&Some(true)));
        }
        let picks = check.picks();
        for [row, column] in read {
            match check.series.source() {
                Series::Lines { listing, .. } if listing.axis() == Axis::Column => {
                    self.headers(column);
                    continue;
                }
                Series::Lines { .. } => self.labels(row),
                _ => self.cell([row, column]),
            }
            picks.iter().for_each(|pick| self.reason(pick, row));
        }
        if outcome.worked.items.is_empty() {
            for pick in picks.iter().filter(|pick| pick.axis == Axis::Row) {
                pick.lines.ones().for_each(|row| self.reason(pick, row));
            }
        }
    }

    /// The cell that a pick looked at in a row.
    fn reason(&mut self, pick: &Pick, row: usize) {
        let dated =
            self.index.calendar.filter(|_| pick.axis == Axis::Row && matches!(pick.condition, Condition::During(_)));
        match (pick.column().or(dated), &pick.condition) {
            (Some(column), Condition::Extreme { .. }) => {
                self.index.body[0].ones().for_each(|row| self.cell([row, column]))
            }
            (Some(column), _) if self.index.is_label(column) && pick.trace.covered == pick.span() => {
                self.cells.push([row, column])
            }
            (Some(column), _) => self.cell([row, column]),
            (None, Condition::Named(mention)) if mention.place == Place::Section => self.cells.push(mention.cell),
            _ => {}
        }
    }
}

fn leaves(worked: &Worked, read: &mut Vec<Position>) {
    if worked.inputs.is_empty() {
        read.extend(worked.items.iter().map(|item| item.at));
    }
    worked.inputs.iter().for_each(|input| leaves(input, read));
}

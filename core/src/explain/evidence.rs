//! The cells that a person would look at to redo a check.

use crate::Position;
use crate::analysis::Run;
use crate::link::{Index, Lines, Links, Place};
use crate::program::{Axis, Check, Condition, Fold, Outcome, Pick, Quantifier, Series, Worked};

const FEW_ROWS: usize = 3;

/// In reading order, each spanning cell once.
pub fn cells_read(index: &Index, run: &Run) -> Vec<Position> {
    let mut marks = Marks::new(index, Vec::new());
    run.checks().for_each(|(check, outcome)| marks.check(check, outcome));
    marks.finish()
}

/// What the scorer chose, with all that the winning program read. Failing both, what the statement points to.
pub fn choose(
    index: &Index,
    links: &Links,
    winner: Option<&Run>,
    likeliest: Option<&Run>,
    scored: Vec<Position>,
) -> Vec<Position> {
    let followed = winner.or(likeliest.filter(|_| scored.is_empty()));
    let mut marks = Marks::new(index, scored);
    marks.cells.extend(followed.into_iter().flat_map(|run| cells_read(index, run)));
    if marks.cells.is_empty() {
        for mention in &links.mentions {
            match mention.place {
                Place::Column(column) => mention.lines.ones().for_each(|row| marks.cell([row, column])),
                Place::Header | Place::Section => marks.cells.push(mention.cell),
            }
        }
    }
    marks.finish()
}

struct Marks<'a> {
    index: &'a Index<'a>,
    cells: Vec<Position>,
    /// The columns whose headers are among the cells.
    headed: Lines,
}

impl<'a> Marks<'a> {
    fn new(index: &'a Index<'a>, cells: Vec<Position>) -> Self {
        Marks { index, cells, headed: Lines::with_capacity(index.count(Axis::Column)) }
    }

    fn finish(self) -> Vec<Position> {
        let mut cells: Vec<Position> = self.cells.into_iter().map(|cell| self.index.sheet.table.origin(cell)).collect();
        // They come in a few ordered runs, which this sort merges.
        cells.sort();
        cells.dedup();
        cells
    }

    fn headers(&mut self, column: usize) {
        if !self.headed.put(column) {
            self.cells.extend(&self.index.sheet.columns[column].headers);
        }
    }

    fn labels(&mut self, row: usize) {
        self.cells.extend(self.index.labels().map(|column| [row, column]));
    }

    fn value(&mut self, [row, column]: Position) {
        self.cells.push([row, column]);
        self.headers(column);
    }

    fn cell(&mut self, at: Position) {
        self.value(at);
        self.labels(at[0]);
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
        // Of a whole column, only the rows that stand out are labelled.
        let is_whole_column = check.scopes[0].picks.is_empty()
            && read.chunk_by(|a, b| a[0] == b[0]).count() > FEW_ROWS
            && check.series.within().is_none_or(|pick| pick.axis == Axis::Column);
        if is_whole_column && matches!(check.series.source(), Series::Cells { .. }) {
            let items = outcome.worked.items.iter().zip(&outcome.passes);
            let stands_out = |passes: &Option<bool>| match (&*check.series, &check.quantifier) {
                (Series::Fold { fold, .. }, _) => matches!(fold, Fold::Rank(..) | Fold::Winners(..)),
                (_, Quantifier::All | Quantifier::AllBut(_)) => *passes == Some(false),
                _ => *passes == Some(true),
            };
            items.filter(|(_, passes)| stands_out(passes)).for_each(|(item, _)| self.labels(item.at[0]));
            for pick in check.holders().filter(|pick| pick.axis == Axis::Row) {
                pick.lines.ones().for_each(|row| self.reason(pick, row));
            }
            return read.into_iter().for_each(|at| self.value(at));
        }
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
        for pick in &picks {
            if let Condition::Extreme { column, .. } = pick.condition {
                self.index.body[0].ones().for_each(|row| self.value([row, column]));
            }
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
            (Some(_), Condition::Extreme { .. }) => {}
            (Some(column), _) if self.index.is_label(column) && pick.trace.covered == pick.span() => {
                self.cells.push(self.index.sheet.label_cell([row, column]))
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

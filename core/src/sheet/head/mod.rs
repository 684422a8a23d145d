//! The top of a table: title rows, header rows, and the header cells of each column.

mod first_row;
mod levels;
mod titles;

use super::grid::{Look, append};
use super::{Orientation, RowRole, Sheet};
use crate::Position;
use crate::value::Shape;

const MOST_HEADER_ROWS: usize = 5;
/// How many rows show what a column holds.
const SAMPLE: usize = 24;

/// Marks title and header rows, and returns the first row after them.
pub(super) fn find_titles_and_headers(sheet: &mut Sheet) -> usize {
    let filled = sheet.rows_with(RowRole::Data);
    let columns = sheet.live_columns();
    let title_count = Top { sheet, rows: &filled, columns: &columns }.title_count();
    let (titles, rows) = take_leading(sheet, &filled, title_count, RowRole::Title);
    for &row in &titles {
        sheet.rows[row].role = RowRole::Title;
        let mut cells: Vec<&str> = columns.iter().map(|&column| sheet.table.text([row, column])).collect();
        cells.retain(|text| !text.is_empty());
        cells.dedup();
        append(&mut sheet.title, &cells.join(" "));
    }
    // A title may stand in a column of its own.
    let is_used = |&column: &usize| rows.iter().any(|&row| !sheet.table.text([row, column]).is_empty());
    let columns: Vec<usize> = columns.iter().copied().filter(is_used).collect();
    if columns.is_empty() {
        return sheet.rows.len();
    }
    let top = Top { sheet, rows: &rows, columns: &columns };
    let is_key_value = top.is_key_value() || titles.last().is_some_and(|&row| top.is_infobox_title(row));
    let (header_rows, body) = take_leading(sheet, &rows, top.header_count(is_key_value), RowRole::Header);
    let headers = Top { rows: &header_rows, ..top }.header_cells(header_rows.len());
    for (&column, cells) in columns.iter().zip(headers) {
        sheet.columns[column].headers = cells;
    }
    header_rows.iter().for_each(|&row| sheet.rows[row].role = RowRole::Header);
    if is_key_value {
        sheet.orientation = Orientation::KeyValue;
    }
    body.first().copied().unwrap_or(sheet.rows.len())
}

/// The rows that have a role, and the others. The first `count` have it, except where the user says otherwise.
fn take_leading(sheet: &Sheet, rows: &[usize], count: usize, role: RowRole) -> (Vec<usize>, Vec<usize>) {
    let end = rows.get(count).copied().unwrap_or(usize::MAX);
    rows.iter().partition(|&&row| sheet.stated_role(row).map_or(row < end, |stated| stated == role))
}

/// The rows and columns that hold anything. Methods take places in `rows`, not row numbers.
struct Top<'a> {
    sheet: &'a Sheet<'a>,
    rows: &'a [usize],
    columns: &'a [usize],
}

impl Top<'_> {
    fn at(&self, place: usize, column: usize) -> Position {
        [self.rows[place], column]
    }

    fn text(&self, place: usize, column: usize) -> &str {
        self.sheet.table.text(self.at(place, column))
    }

    fn look(&self, place: usize, column: usize) -> Look {
        self.sheet.look(self.at(place, column))
    }

    fn origin(&self, place: usize, column: usize) -> Position {
        self.sheet.table.origin(self.at(place, column))
    }

    fn filled(&self, place: usize) -> usize {
        self.columns.iter().filter(|&&column| !self.text(place, column).is_empty()).count()
    }

    fn below(&self, place: usize) -> std::ops::Range<usize> {
        place + 1..self.rows.len().min(place + 1 + SAMPLE)
    }

    /// What most of a column looks like below a row.
    fn usual_look(&self, place: usize, column: usize) -> Look {
        let count = |look| self.below(place).filter(|&below| self.look(below, column) == look).count();
        let counts = [Look::Words, Look::Date, Look::Year, Look::Figure].map(|look| (look, count(look)));
        counts
            .into_iter()
            .filter(|(_, count)| *count > 0)
            .max_by_key(|(_, count)| *count)
            .map_or(Look::Missing, |most| most.0)
    }

    fn header_count(&self, is_key_value: bool) -> usize {
        let marked = self.rows.iter().take_while(|&&row| row < self.sheet.table.marked_header_rows()).count();
        let has_header =
            if is_key_value { self.heads_keys_and_values(marked > 0) } else { marked > 0 || !self.opens_with_data() };
        if !has_header || self.rows.len() == 1 && self.columns.iter().any(|&c| self.look(0, c) == Look::Figure) {
            return 0;
        }
        let most = self.rows.len().saturating_sub(1).min(MOST_HEADER_ROWS);
        let is_marked =
            |place| place < marked && marked < self.rows.len() && self.sheet.banner(self.rows[place]).is_none();
        1 + (1..most).take_while(|&place| is_marked(place) || self.continues_header(place)).count()
    }

    fn amount(&self, place: usize, column: usize) -> Option<f64> {
        let value = self.sheet.value(self.at(place, column));
        value.first().filter(|_| value.shape != Shape::Text).map(|number| number.amount())
    }

    fn rises(&self, place: usize) -> bool {
        self.columns.iter().filter_map(|&column| self.amount(place, column)).is_sorted_by(|a, b| a < b)
    }
}

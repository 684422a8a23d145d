//! The top of a table: title rows, header rows, and the header cells of each column.

use super::grid::{Look, append};
use super::vocabulary::{GROUPED, INDEXES, MEASURES, NAMES, TIMES, VALUES, key};
use super::{Orientation, RowRole, Sheet};
use crate::Position;
use crate::value::{Hint, Shape, Unit};

const MOST_TITLE_ROWS: usize = 12;
const MOST_HEADER_ROWS: usize = 5;
/// How many rows show what a column holds.
const SAMPLE: usize = 24;

/// Marks title and header rows, and returns the first row after them.
pub(super) fn find_titles_and_headers(sheet: &mut Sheet) -> usize {
    let filled = sheet.rows_with(RowRole::Data);
    let columns = sheet.live_columns();
    let (titles, rows) = filled.split_at(Top { sheet, rows: &filled, columns: &columns }.title_count());
    for &row in titles {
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
    let top = Top { sheet, rows, columns: &columns };
    let is_key_value = top.is_key_value() || titles.last().is_some_and(|&row| top.is_infobox_title(row));
    let count = top.header_count(is_key_value);
    let headers = top.header_cells(count);
    for (&column, cells) in columns.iter().zip(headers) {
        sheet.columns[column].headers = cells;
    }
    rows[..count].iter().for_each(|&row| sheet.rows[row].role = RowRole::Header);
    if is_key_value {
        sheet.orientation = Orientation::KeyValue;
    }
    rows.get(count).copied().unwrap_or(sheet.rows.len())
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

    fn title_count(&self) -> usize {
        let is_title = |&place: &usize| {
            let row = self.rows[place];
            let next_is_fuller = |least| self.below(place).any(|below| self.filled(below) >= least);
            match self.sheet.banner(row) {
                Some(banner) if self.origin(place + 1, banner.position[1])[0] != row => {
                    let column = banner.position[1];
                    // Further right, a lone cell heads a group of columns, unless a gap sets it apart.
                    let is_apart = self.rows[place + 1] > row + 1 && self.filled(place + 1) + 1 >= self.columns.len();
                    let is_leftmost = self.columns.first().is_some_and(|&first| column <= first);
                    let heads_a_list =
                        self.columns.len() == 2 && !banner.is_wide && self.text(place + 1, column).is_empty();
                    ((is_leftmost && !(heads_a_list && place > 0)) || is_apart || self.is_infobox_title(row))
                        && next_is_fuller(2)
                }
                Some(_) => false,
                // Exports open with lines such as `Source:, ONS`.
                None => self.filled(place) == 2 && next_is_fuller(3) && self.is_preamble(place),
            }
        };
        (0..self.rows.len().saturating_sub(1).min(MOST_TITLE_ROWS)).take_while(is_title).count()
    }

    fn is_preamble(&self, place: usize) -> bool {
        let is_short =
            |place| self.filled(place) <= 2 && self.columns[..2].iter().all(|&c| self.origin(place, c)[1] == c);
        let gap_follows = || {
            let mut block = (place..self.below(place).end - 1).take_while(|&place| is_short(place));
            block.any(|last| self.rows[last + 1] > self.rows[last] + 1 && self.filled(last + 1) > 2)
        };
        let opening = self.text(place, self.columns[0]);
        !opening.is_empty()
            && !self.text(place, self.columns[1]).is_empty()
            && (opening.ends_with(':') || gap_follows())
    }

    /// A blank beside the caption, above keys and values.
    fn is_infobox_title(&self, row: usize) -> bool {
        let table = self.sheet.table;
        matches!(*self.columns, [keys, values] if table.text([row, keys]).is_empty()
            && !table.caption.is_empty()
            && table.text([row, values]) == table.caption.trim())
    }

    /// Two columns, of which the second holds a different kind of thing in each row.
    fn is_key_value(&self) -> bool {
        let &[keys, values] = self.columns else { return false };
        let body = || self.below(0).filter(|&place| self.look(place, values) != Look::Missing);
        if body().filter(|&place| self.look(place, keys) == Look::Words).count() * 4 < body().count() * 3 {
            return false;
        }
        let kind = |place| {
            let unit = self.sheet.value(self.at(place, values)).first().map_or(Unit::None, |number| number.unit);
            match self.look(place, values) {
                Look::Figure if unit != Unit::None => (Look::Figure, unit),
                look => (look, Unit::None),
            }
        };
        let is_alike = |one: (Look, Unit), other: (Look, Unit)| {
            one.0 == other.0 && (one.1 == Unit::None) == (other.1 == Unit::None) && one.1.factor_to(other.1).is_some()
        };
        let commonest = body().map(|one| body().filter(|&other| is_alike(kind(one), kind(other))).count()).max();
        let has = |look| body().any(|place| self.look(place, values) == look);
        let odd = body().count() - commonest.unwrap_or(0);
        // Among figures, years and a stray `pending` are no sign; nor is a column of figures with the unit written once.
        let is_mixed = odd * 3 >= body().count() && odd > 0 && (odd > 1 || has(Look::Words) || has(Look::Date));
        let is_only_figures = body().all(|place| matches!(kind(place), (Look::Figure | Look::Year, Unit::None)));
        let has_colons = body().count() > 0 && body().all(|place| self.text(place, keys).ends_with(':'));
        (is_mixed && !is_only_figures) || has_colons || self.names_keys_and_values()
    }

    fn names_keys_and_values(&self) -> bool {
        let [keys, values] = [0, 1].map(|place| key(self.text(0, self.columns[place])));
        MEASURES.ends(&keys) && VALUES.all_in(&values)
    }

    fn header_count(&self, is_key_value: bool) -> usize {
        let marked = self.rows.iter().take_while(|&&row| row < self.sheet.table.marked_header_rows()).count();
        let has_header = if is_key_value {
            let [keys, values] = [0, 1].map(|place| key(self.text(0, self.columns[place])));
            let is_generic = MEASURES.ends(&keys) || GROUPED.ends(&keys) || VALUES.all_in(&values) || keys.is_empty();
            let heads_figures = self.below(0).all(|place| self.look(place, self.columns[1]) != Look::Words)
                && values.split(' ').next().is_some_and(|word| VALUES.has(word));
            let is_infobox = self.rows[0].checked_sub(1).is_some_and(|above| self.is_infobox_title(above));
            let is_words = self.look(0, self.columns[1]) == Look::Words;
            // Markdown makes a header of any first row, so its mark counts only on words.
            !is_infobox && (is_generic || heads_figures || (marked > 0 && is_words))
        } else {
            marked > 0 || !self.opens_with_data()
        };
        if !has_header || self.rows.len() == 1 && self.columns.iter().any(|&c| self.look(0, c) == Look::Figure) {
            return 0;
        }
        let most = self.rows.len().saturating_sub(1).min(MOST_HEADER_ROWS);
        let is_marked =
            |place| place < marked && marked < self.rows.len() && self.sheet.banner(self.rows[place]).is_none();
        1 + (1..most).take_while(|&place| is_marked(place) || self.continues_header(place)).count()
    }

    /// Whether the first row is like those below it, figures included.
    fn opens_with_data(&self) -> bool {
        let corner = key(self.text(0, self.columns[0]));
        if corner.is_empty() || [MEASURES, GROUPED, INDEXES, NAMES, TIMES].iter().any(|words| words.all_in(&corner)) {
            return false;
        }
        let mut figures = Vec::new();
        for &column in self.columns {
            match (self.look(0, column), self.usual_look(0, column)) {
                (Look::Figure, Look::Figure) if self.fits(0, column) => figures.extend(self.amount(0, column)),
                (Look::Missing, _) | (_, Look::Missing) => {}
                (own, usual) if own == usual && own != Look::Figure => {}
                _ => return false,
            }
        }
        // Doses, sizes and rounds head columns in rising order.
        let is_a_series = figures.len() > 2 && figures.is_sorted_by(|a, b| a < b) && !self.rises(1);
        !figures.is_empty() && !is_a_series
    }

    fn amount(&self, place: usize, column: usize) -> Option<f64> {
        let value = self.sheet.value(self.at(place, column));
        value.first().filter(|_| value.shape != Shape::Text).map(|number| number.amount())
    }

    fn rises(&self, place: usize) -> bool {
        self.columns.iter().filter_map(|&column| self.amount(place, column)).is_sorted_by(|a, b| a < b)
    }

    /// Whether a figure is written like one of those below it.
    fn fits(&self, place: usize, column: usize) -> bool {
        let own = self.sheet.value(self.at(place, column));
        self.below(place).map(|below| self.sheet.value(self.at(below, column))).any(|other| {
            let (Some(one), Some(two)) = (own.first(), other.first()) else { return false };
            own.shape == other.shape && (one.unit == two.unit || matches!(one.unit, Unit::Currency(_)))
        })
    }

    /// Whether a header cell is shared with the column on its left, by a span, a repeat or a blank.
    fn joins_left(&self, place: usize, index: usize) -> bool {
        let [left, column] = [self.columns[index - 1], self.columns[index]];
        self.origin(place, left) == self.origin(place, column) || self.text(place, left) == self.text(place, column)
    }

    fn continues_header(&self, place: usize) -> bool {
        let (first, others) = (self.columns[0], &self.columns[1..]);
        let is_own = |&&column: &&usize| {
            self.origin(place, column)[0] == self.rows[place] && !self.text(place, column).is_empty()
        };
        let own: Vec<usize> = others.iter().filter(is_own).copied().collect();
        let is_unit = |&column: &usize| Hint::of_unit_cell(self.text(place, column)).is_some();
        let over_figures = |&column: &usize| self.usual_look(place, column) == Look::Figure;
        if own.is_empty() || self.sheet.banner(self.rows[place]).is_some_and(|banner| banner.position[1] == first) {
            return false;
        }
        if self
            .columns
            .iter()
            .any(|&column| self.origin(place, column)[0] < self.rows[place] && !self.text(place, column).is_empty())
        {
            return true;
        }
        let corner = self.text(place, first);
        let is_labelled_below = self.below(place).filter(|&below| !self.text(below, first).is_empty()).count() * 3
            >= self.below(place).len();
        let open_corner =
            (corner.is_empty() && is_labelled_below) || (!corner.is_empty() && corner == self.text(place - 1, first));
        let is_figure = |&column: &usize| {
            let text = self.text(place, column);
            match self.look(place, column) {
                // Column numbers and sample sizes.
                Look::Figure => !(text.starts_with('(') && !text.contains('.') || text.starts_with(['n', 'N'])),
                Look::Year | Look::Date => self.usual_look(place, column) == self.look(place, column),
                _ => false,
            }
        };
        let has_figures = own.iter().any(is_figure) || (!corner.is_empty() && is_figure(&first));
        let labels_over_figures =
            own.iter().filter(|column| over_figures(column) && self.look(place, **column) != Look::Missing).count();
        let contrasts = !has_figures && labels_over_figures > 0;

        let grouped =
            |&index: &usize| self.joins_left(place - 1, index) && !self.text(place - 1, self.columns[index]).is_empty();
        let splits =
            |&index: &usize| !self.joins_left(place, index) && self.look(place, self.columns[index]) != Look::Missing;
        let split_groups: Vec<usize> = (1..self.columns.len()).filter(grouped).filter(splits).collect();
        let splits_a_span =
            split_groups.iter().any(|&index| self.origin(place - 1, self.columns[index])[1] < self.columns[index]);
        let fills_gaps = own.iter().any(|&column| self.text(place - 1, column).is_empty());
        let is_grouped = !split_groups.is_empty() || fills_gaps;
        let names_the_corner =
            self.text(place - 1, first).is_empty() && (0..place).all(|above| self.text(above, first).is_empty());

        if contrasts {
            return open_corner
                || is_grouped
                || own.iter().all(is_unit)
                || (names_the_corner
                    && labels_over_figures > 1
                    && own.iter().all(|&column| self.look(place, column) == Look::Words));
        }
        if has_figures {
            // Under a group, doses or rounds may head the columns.
            let is_plain = |&column: &usize| self.sheet.value(self.at(place, column)).shape != Shape::Qualified;
            let is_one_series =
                split_groups.len() + 1 == own.len() && own.len() > 2 && self.rises(place) && !self.rises(place + 1);
            return is_grouped && own.iter().all(is_plain) && (open_corner || (splits_a_span && is_one_series));
        }
        open_corner && (is_grouped || !corner.is_empty()) || splits_a_span && (names_the_corner || fills_gaps)
    }

    /// Each column's header cells, from the top.
    fn header_cells(&self, count: usize) -> Vec<Vec<Position>> {
        let mut headers: Vec<Vec<Position>> = vec![Vec::new(); self.columns.len()];
        // Where a header above has begun a new group, one below cannot run on.
        let mut starts_group = vec![false; self.columns.len()];
        for place in 0..count {
            let mut group: Option<Position> = None;
            for (index, &column) in self.columns.iter().enumerate() {
                let is_blank = self.text(place, column).is_empty();
                let has_subheader = (place + 1..count).any(|below| !self.text(below, column).is_empty());
                let cell = if is_blank {
                    group.filter(|_| has_subheader && !starts_group[index])
                } else {
                    Some(self.origin(place, column))
                };
                if !is_blank && (index == 0 || !self.joins_left(place, index)) {
                    starts_group[index] = true;
                }
                // A cell with a span of its own has said how far it reaches.
                let may_run_on = index > 0
                    && place + 1 < count
                    && self.origin(place, column) == self.at(place, column)
                    && self.origin(place + 1, column)[0] != self.rows[place]
                    && !self.text(place + 1, column).is_empty();
                group = cell.filter(|_| is_blank || may_run_on);
                let text = |cell: Position| self.sheet.table.text(cell);
                if let Some(cell) = cell.filter(|&cell| headers[index].iter().all(|&above| text(above) != text(cell))) {
                    headers[index].push(cell);
                }
            }
        }
        headers
    }
}

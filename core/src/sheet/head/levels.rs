//! Headers of several rows: where they end, and which cells name each column.

use super::Top;
use crate::Position;
use crate::sheet::grid::Look;
use crate::value::{Hint, Shape};

impl Top<'_> {
    /// Whether a header cell is shared with the column on its left, by a span, a repeat or a blank.
    fn joins_left(&self, place: usize, index: usize) -> bool {
        let [left, column] = [self.columns[index - 1], self.columns[index]];
        self.origin(place, left) == self.origin(place, column) || self.text(place, left) == self.text(place, column)
    }

    pub(super) fn continues_header(&self, place: usize) -> bool {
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
    pub(super) fn header_cells(&self, count: usize) -> Vec<Vec<Position>> {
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

//! Rows above the header.

use super::Top;

const MOST_TITLE_ROWS: usize = 12;

impl Top<'_> {
    pub(super) fn title_count(&self) -> usize {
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
    pub(super) fn is_infobox_title(&self, row: usize) -> bool {
        let table = self.sheet.table;
        matches!(*self.columns, [keys, values] if table.text([row, keys]).is_empty()
            && !table.caption.is_empty()
            && table.text([row, values]) == table.caption.trim())
    }
}

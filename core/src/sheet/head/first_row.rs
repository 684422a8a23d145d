//! Whether the first row is a header at all.

use super::Top;
use crate::sheet::grid::Look;
use crate::sheet::vocabulary::{GROUPED, INDEXES, MEASURES, NAMES, TIMES, VALUES, key};
use crate::value::Unit;

impl Top<'_> {
    /// Two columns, of which the second holds a different kind of thing in each row.
    pub(super) fn is_key_value(&self) -> bool {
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

    pub(super) fn heads_keys_and_values(&self, is_marked: bool) -> bool {
        let [keys, values] = [0, 1].map(|place| key(self.text(0, self.columns[place])));
        let is_words = |place| self.look(place, self.columns[1]) == Look::Words;
        let is_generic = MEASURES.ends(&keys) || GROUPED.ends(&keys) || VALUES.all_in(&values) || keys.is_empty();
        let heads_figures =
            !self.below(0).any(is_words) && values.split(' ').next().is_some_and(|word| VALUES.has(word));
        let is_infobox = self.rows[0].checked_sub(1).is_some_and(|above| self.is_infobox_title(above));
        // Markdown makes a header of any first row, so its mark counts only on words.
        !is_infobox && (is_generic || heads_figures || (is_marked && is_words(0)))
    }

    /// Whether the first row is like those below it, figures included.
    pub(super) fn opens_with_data(&self) -> bool {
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

    /// Whether a figure is written like one of those below it.
    fn fits(&self, place: usize, column: usize) -> bool {
        let own = self.sheet.value(self.at(place, column));
        self.below(place).map(|below| self.sheet.value(self.at(below, column))).any(|other| {
            let (Some(one), Some(two)) = (own.first(), other.first()) else { return false };
            own.shape == other.shape && (one.unit == two.unit || matches!(one.unit, Unit::Currency(_)))
        })
    }
}

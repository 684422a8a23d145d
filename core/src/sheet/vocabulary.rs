//! The words that give away what a row or column is for.

/// A label's words in lower case, without anything from its first bracket on.
pub(super) fn key(label: &str) -> String {
    let plain = label.find(['(', '[']).filter(|&at| at > 0).map_or(label, |at| &label[..at]);
    let words = plain.split(|c: char| !c.is_alphanumeric() && !matches!(c, '%' | '#')).filter(|word| !word.is_empty());
    words.take(24).collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Words separated by spaces. A plural in `s` matches too.
pub(super) struct Words(&'static str);

impl Words {
    pub fn has(&self, word: &str) -> bool {
        let singular = word.strip_suffix('s').filter(|singular| singular.len() > 2);
        self.0.split_ascii_whitespace().any(|known| known == word || Some(known) == singular)
    }

    /// Whether any word of a [`key`] is one of these.
    pub fn any_in(&self, key: &str) -> bool {
        key.split(' ').any(|word| self.has(word))
    }

    pub fn all_in(&self, key: &str) -> bool {
        key.split(' ').all(|word| self.has(word))
    }

    pub fn ends(&self, key: &str) -> bool {
        key.rsplit(' ').next().is_some_and(|word| self.has(word))
    }
}

/// Heads a column that lists measures rather than records.
pub(super) const MEASURES: Words = Words(
    "characteristic variable parameter metric measure indicator property properties attribute feature outcome statistic \
     field key specification spec demographic fact quantity kpi nutrient criterion criteria",
);
/// Heads a column whose rows may come in sections.
pub(super) const GROUPED: Words = Words("item category categories factor description department account line group");
/// Heads the second column of a sheet of keys and values.
pub(super) const VALUES: Words =
    Words("value detail description data information info answer result figure amount setting n % mean number total");
/// Heads a column that only numbers the rows.
pub(super) const INDEXES: Words =
    Words("rank ranking rk pos position place placing no # nr num index idx s sl sr serial entry seed row order");
/// Heads a column that names the rows.
pub(super) const NAMES: Words = Words(
    "name title player team club country nation driver rider athlete company candidate city school model product \
     party species song film album project station state region district county opponent swimmer winner event",
);
pub(super) const TIMES: Words = Words(
    "year yr date season period fy founded established opened closed built joined elected since from until born \
     died released introduced completed debut first last start end vintage edition",
);
/// Heads a column of figures that could pass for years.
pub(super) const QUANTITIES: Words = Words(
    "attendance crowd point score rating elo vote population total count number n elevation height capacity price \
     cost sale revenue amount unit enrollment value salary rent weight length distance area yard run",
);
/// Names figures that a title's or header's `in millions` does not cover.
pub(super) const UNSCALED: Words =
    Words("per eps ratio margin rate percent percentage % rank ranking index multiple yield age price");
/// Heads a column that shares no unit with the figures beside it.
pub(super) const STATISTICS: Words = Words("n p df id code note ref or hr rr sig pvalue");
/// Names figures that are counts, which `$ millions` does not cover.
pub(super) const COUNTS: Words = Words("number no # count headcount fte employees stores branches");
/// Names a row that sums or averages the others, when the label has no other word.
pub(super) const TOTALS: Words =
    Words("total subtotal sub grand sum overall gesamt summe insgesamt totaal totale totalt career all");
pub(super) const AVERAGES: Words = Words("average avg mean median weighted overall");
/// May follow an average at the foot of a table.
pub(super) const SPREADS: Words =
    Words("sd se sem std stdev s d dev standard deviation error min max minimum maximum range cv rsd variance");
/// Suggests a total, for arithmetic to confirm.
pub(super) const WHOLES: Words =
    Words("total subtotal overall all combined whole entire national nationwide world worldwide global both sum group");
/// Stands in a record for a figure that it lacks.
pub(super) const PLACEHOLDERS: Words = Words(
    "tbc pending unknown none nil absent cancelled canceled postponed withdrawn request poa unavailable dnf dns dq",
);
pub(super) const NOTES: Words = Words("note source abbreviation legend footnote nb");
/// Follows `all` in the label of a row about everyone.
pub(super) const POPULATIONS: Words = Words(
    "age sexes patient participant respondent person people adult household student employee staff cause item area \
     region country countries site group categories type industries sector sample cohort subject case",
);

//! What a label says about being a total.

use crate::sheet::vocabulary::{AVERAGES, POPULATIONS, TOTALS, WHOLES, key};

/// How strongly a label says that its line is a total.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cue {
    /// `Total`, `Grand total`.
    Total,
    /// `Total assets`, `County overall`, but also `Total cholesterol`.
    Named,
    /// `Average`, which may also be a grade.
    Average,
    /// `All regions`, `World`.
    Whole,
    None,
}

pub(super) fn cue(label: &str) -> Cue {
    // Most labels have none of the words, so look before allocating.
    let starts_like_one = |word: &str| {
        const STARTS: [&str; 20] = [
            "tot", "sub", "sum", "ove", "all", "ave", "avg", "mea", "med", "com", "who", "ent", "nat", "wor", "glo",
            "bot", "gro", "ges", "ins", "car",
        ];
        word.get(..3).is_some_and(|start| STARTS.iter().any(|known| known.eq_ignore_ascii_case(start)))
    };
    if !label.split(|c: char| !c.is_alphabetic()).take(12).any(starts_like_one) {
        return Cue::None;
    }
    let key = key(label);
    let is_edge = |word: Option<&str>| matches!(word, Some("total" | "totals" | "subtotal" | "overall"));
    if TOTALS.all_in(&key) {
        Cue::Total
    } else if AVERAGES.all_in(&key) {
        Cue::Average
    } else if is_edge(key.split(' ').next()) || is_edge(key.rsplit(' ').next()) {
        Cue::Named
    } else if key.split(' ').count() <= 3 && (WHOLES.any_in(&key) || AVERAGES.any_in(&key)) {
        Cue::Whole
    } else {
        Cue::None
    }
}

/// `All regions` under `Region`, `All ages`, `National average`: such a row may hold only rates, which do not add up.
pub(super) fn names_the_whole(label: &str, class: &str) -> bool {
    let rest = label.strip_prefix("all ").or(label.strip_prefix("both ")).or(label.strip_prefix("whole "));
    let is_class = |rest: &str| {
        class
            .split(' ')
            .any(|word| word.get(..word.len().saturating_sub(1).max(3)).is_some_and(|stem| rest.contains(stem)))
    };
    match rest {
        Some(rest) => !rest.starts_with("other") && (is_class(rest) || POPULATIONS.ends(rest)),
        None => {
            (AVERAGES.ends(label)
                && label.split(' ').count() == 2
                && !label.starts_with("above")
                && !label.starts_with("below"))
                || matches!(label, "world" | "national" | "nationwide" | "combined" | "worldwide")
        }
    }
}

//! Writes out a check's working: the values that it read, what it computed, and how that stands to the claim.

use super::names::{LISTED, Writer, figure, list, nth, scale_word, superlative};
use crate::program::{
    Axis, Check, Criterion, Direction, End, Fold, Item, Listing, Outcome, Part, Quantifier, Series, Worked, sum,
};
use crate::value::{Number, Unit};

pub fn of(writer: &Writer, check: &Check, outcome: &Outcome) -> String {
    let working = Working { writer, check, outcome };
    let items = &outcome.worked.items;
    let passed = outcome.passes.iter().position(|passes| *passes == Some(true));
    let text = match (&check.quantifier, &*check.series) {
        (_, Series::Lines { listing, .. }) if check.criteria.is_empty() => working.census(*listing),
        (_, Series::Lines { listing: Listing::AllColumns, .. }) => {
            working.census(Listing::AllColumns) + &working.shortfall(false)
        }
        (_, Series::Fold { fold: Fold::Winners(end, axis), .. }) => working.winners(*end, *axis),
        _ if items.is_empty() => format!("there is no {}{}", writer.row_word(), working.conditions()),
        (Quantifier::Spanning, _) => working.range(),
        (Quantifier::Some, series) if passed.is_some() || items.len() == 1 || matches!(series, Series::Fold { .. }) => {
            working.item(series, &outcome.worked, passed.unwrap_or(0)) + &working.shortfall(passed.is_some())
        }
        _ => working.tally(),
    };
    let mut letters = text.chars();
    // Only our own words are capitalised: a name such as "pH" keeps its case.
    let ours =
        ["the ", "there ", "none ", "all ", "where ", "row ", "column "].iter().any(|start| text.starts_with(start));
    let first = letters.next().map(|first| if ours { first.to_ascii_uppercase() } else { first });
    first.into_iter().chain(letters).chain(['.']).collect()
}

pub struct Working<'a> {
    pub writer: &'a Writer<'a>,
    pub check: &'a Check,
    pub outcome: &'a Outcome,
}

/// The axis along which items differ, if they differ along only one.
pub fn runs_along<'i>(mut items: impl Iterator<Item = &'i Item> + Clone) -> Option<Axis> {
    let first = items.next()?.at;
    let varies = Axis::BOTH.map(|axis| items.clone().any(|item| item.at[axis as usize] != first[axis as usize]));
    (varies[0] != varies[1]).then(|| Axis::BOTH[usize::from(varies[1])])
}

fn read(worked: &Worked) -> &[Item] {
    worked.inputs.first().map_or(&worked.items, read)
}

impl Working<'_> {
    /// " where Team is Leeds and Goals is above 2"
    pub fn conditions(&self) -> String {
        let conditions: Vec<_> = self.check.scopes[0].picks.iter().map(|pick| self.writer.condition(pick)).collect();
        if conditions.is_empty() { String::new() } else { format!(" where {}", conditions.join(" and ")) }
    }

    /// What a run of items has in common.
    pub fn subject(&self, items: &[Item]) -> String {
        let Some(first) = items.first() else { return "the values".to_owned() };
        match runs_along(items.iter()) {
            Some(Axis::Row) => self.writer.line(Axis::Column, first.at[1]) + &self.conditions(),
            Some(Axis::Column) => self.writer.line(Axis::Row, first.at[0]),
            None if items.len() == 1 => self.writer.place(first.at),
            None => format!("the figures{}", self.conditions()),
        }
    }

    /// What tells an item from the others.
    pub fn label(&self, series: &Series, items: &[Item], item: &Item) -> String {
        match (series, runs_along(items.iter())) {
            (Series::Groups { column, .. }, _) => self.writer.text([item.at[0], *column]).split(" (").take(1).collect(),
            (Series::Lines { listing, .. }, _) => self.writer.line(listing.axis(), item.at[listing.axis() as usize]),
            (_, Some(axis)) => self.writer.line(axis, item.at[axis as usize]),
            _ => self.writer.place(item.at),
        }
    }

    pub fn left_out(&self, items: &[Item]) -> String {
        let whole = runs_along(items.iter())
            .or((items.len() > 1).then_some(Axis::Row))
            .filter(|&axis| self.check.scopes[axis as usize].picks.is_empty());
        let total =
            whole.and_then(|axis| Some(self.writer.line(axis, self.writer.index.totals[axis as usize].maximum()?)));
        total.map_or_else(String::new, |name| format!(" ({name} left out)"))
    }

    /// A cell with its scale, where the claim speaks of one and the cell leaves it to a heading.
    pub fn value(&self, item: &Item) -> String {
        let claim = self.check.operand().and_then(|operand| operand.test.number());
        let scaled = claim.is_some_and(|claim| claim.scale != 1.0 || matches!(claim.unit, Unit::Currency(_)));
        let direct = matches!(*self.check.series, Series::Cells { .. } | Series::Fold { fold: Fold::Rank(..), .. });
        let text = self.writer.value(item);
        let bare = item.is_cell && scaled && direct && !text.contains(char::is_alphabetic);
        text + item.number.filter(|_| bare).map_or("", |number| scale_word(number.scale))
    }

    /// One item of a series, as a sentence.
    pub fn item(&self, series: &Series, worked: &Worked, at: usize) -> String {
        let item = &worked.items[at];
        match series {
            Series::Cells { part: Part::Margin, .. } => {
                format!(
                    "{} is {}, a margin of {}",
                    self.writer.place(item.at),
                    self.value(item),
                    item.number.as_ref().map(figure).unwrap_or_default()
                )
            }
            Series::Cells { part: Part::SampleSize, .. } => {
                format!("the sample size of {} is {}", self.writer.line(Axis::Column, item.at[1]), self.value(item))
            }
            Series::Cells { .. } | Series::Groups { .. } => {
                format!("{} is {}", self.writer.place(item.at), self.value(item))
            }
            Series::Lines { .. } => self.row(item.at[0]),
            Series::Fold { fold: Fold::Rank(end, place), of, .. } => {
                self.rank(*end, *place, of, &worked.inputs[0], item)
            }
            Series::Fold { fold, .. } => self.summary(*fold, &worked.inputs[0].items, item),
            Series::Pair { arithmetic, .. } | Series::Steps { arithmetic, .. } => {
                self.comparison(series, *arithmetic, worked, at)
            }
        }
    }

    fn row(&self, row: usize) -> String {
        let tested = self.check.holders().next().and_then(|pick| pick.column().or(self.writer.index.calendar));
        match (tested, self.conditions()) {
            (Some(column), conditions) if conditions.is_empty() || !self.writer.index.is_label(column) => {
                format!("{} is {}", self.writer.place([row, column]), self.writer.text([row, column]))
            }
            (_, conditions) => {
                format!("the {}{conditions} is {}", self.writer.row_word(), self.writer.line(Axis::Row, row))
            }
        }
    }

    fn rank(&self, end: End, place: usize, of: &Series, all: &Worked, winner: &Item) -> String {
        let (label, count) =
            (self.label(of, &all.items, winner), all.items.iter().filter(|item| item.number.is_some()).count());
        let (rank, left_out) = (superlative(end, place), self.left_out(&all.items));
        let tie = if self.outcome.worked.items.len() > 1 { "joint " } else { "" };
        let mut text = match of {
            Series::Lines { .. } => {
                return format!(
                    "the {}{} of {count}{} is {label}",
                    nth(place),
                    if end == End::High { "last" } else { "first" },
                    self.conditions()
                );
            }
            Series::Pair { .. } | Series::Steps { .. } => {
                let at = all.items.iter().position(|item| item.at == winner.at).unwrap_or(0);
                format!("{}, the {tie}{rank} of {count}{left_out}", self.item(of, all, at))
            }
            Series::Groups { fold: Fold::Count, .. } => {
                format!(
                    "{label} has the {tie}{rank} number of {}s{}: {}",
                    self.writer.row_word(),
                    self.conditions(),
                    self.value(winner)
                )
            }
            Series::Groups { fold, column, .. } => format!(
                "the {tie}{rank} of {count} {} of {} by {} is {}, for {label}",
                if matches!(fold, Fold::Mean) { "means" } else { "totals" },
                self.subject(read(all)),
                self.writer.line(Axis::Column, *column),
                self.value(winner)
            ),
            _ if runs_along(all.items.iter()).is_none() => {
                format!(
                    "{label} is {}, the {tie}{rank} of {count} figures{}{left_out}",
                    self.value(winner),
                    self.conditions()
                )
            }
            _ => format!(
                "the {tie}{rank} of {count} values of {}{left_out} is {}, for {label}",
                self.subject(read(all)),
                self.value(winner)
            ),
        };
        let named = all
            .items
            .iter()
            .find(|item| self.check.holders().next().is_some() && self.check.holders().all(|pick| pick.holds(item)));
        if let Some(named) = named.filter(|_| self.outcome.passing == 0).filter(|named| named.at != winner.at) {
            text += &format!("; {} has {}", self.label(of, &all.items, named), self.value(named));
        }
        text
    }

    fn summary(&self, fold: Fold, items: &[Item], result: &Item) -> String {
        let (subject, value) = (self.subject(items) + &self.left_out(items), self.value(result));
        let numbers: Vec<Number> = items.iter().filter_map(|item| item.number).collect();
        let terms = match numbers.len() {
            count if count > 2 * LISTED => format!("{count} values"),
            _ => numbers
                .iter()
                .map(|number| figure(&Number { unit: Unit::None, scale: 1.0, ..*number }))
                .collect::<Vec<_>>()
                .join(" + "),
        };
        let shown = || {
            let mut seen = rustc_hash::FxHashSet::default();
            let texts: Vec<&str> =
                items.iter().map(|item| self.writer.text(item.at)).filter(|text| seen.insert(*text)).collect();
            list(texts.iter().map(|text| (*text).to_owned()), texts.len())
        };
        match fold {
            Fold::Sum => format!("the sum of {subject} is {value} ({terms})"),
            Fold::Mean => format!(
                "the mean of {subject} is {value} ({} over {} values)",
                sum(&numbers).as_ref().map(figure).unwrap_or(terms),
                numbers.len()
            ),
            Fold::Median => format!("the median of {} values of {subject} is {value}", numbers.len()),
            Fold::Spread => format!("the highest and lowest of {subject} are {value} apart"),
            Fold::Repeats => format!("{subject} has {value} repeats among {} values ({})", items.len(), shown()),
            _ => format!("{subject} has {value} distinct among {} values ({})", items.len(), shown()),
        }
    }

    /// ", not 12%", when an item fails the claim.
    fn shortfall(&self, passes: bool) -> String {
        let claimed = |criterion: &Criterion| match criterion {
            Criterion::Value(operand) | Criterion::Side(_, operand) if !operand.figure.is_empty() => {
                let fell = matches!(&*self.check.series, Series::Pair { arithmetic, .. } if arithmetic.direction() == Some(Direction::Down));
                Some(format!(
                    "{}{}",
                    if fell && matches!(criterion, Criterion::Value(_)) { "down " } else { "" },
                    self.writer.claim(operand)
                ))
            }
            Criterion::Among(pick) if matches!(*self.check.series, Series::Lines { .. }) => {
                Some(self.writer.choice(pick))
            }
            _ => None,
        };
        let claims: Vec<String> = self.check.criteria.iter().filter_map(claimed).collect();
        match &claims[..] {
            _ if passes => String::new(),
            [] => String::new(),
            [claim] if self.check.criteria.len() == 1 => format!(", not {claim}"),
            _ => format!("; the statement has {}", claims.join(", ")),
        }
    }
}

//! Sequences of values computed over a region of the table.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Arithmetic, Axis, Direction, End, Fold, Pick, Scope, arithmetic};
use crate::Position;
use crate::link::{Index, Lines, Span};
use crate::value::{Date, Dimension, Number, Shape, Unit};

pub enum Series {
    /// The cells of the scope, or of the part of it that `within` picks.
    Cells {
        part: Part,
        within: Option<Arc<Pick>>,
    },
    /// The lines themselves, each valued by its place in order.
    Lines {
        listing: Listing,
        within: Option<Arc<Pick>>,
    },
    Fold {
        fold: Fold,
        cue: Span,
        of: Arc<Series>,
    },
    /// Item by item. A single value is set against every item of the other side.
    Pair {
        arithmetic: Arithmetic,
        cue: Span,
        value: Arc<Series>,
        base: Arc<Series>,
    },
    /// Each item against the one before it.
    Steps {
        arithmetic: Arithmetic,
        cue: Span,
        of: Arc<Series>,
    },
    /// One item for each distinct text of a column.
    Groups {
        column: usize,
        fold: Fold,
        of: Arc<Series>,
    },
}

/// What to take from a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    First,
    /// The 3 of `12 ± 3`.
    Second,
    /// The 2 of `3-1`.
    Margin,
    /// The 756 of a cost that accounts write as `(756)`.
    Size,
    /// The 120 of the header `Placebo (n = 120)`, once for each column.
    SampleSize,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    Rows,
    /// Without the row labels.
    DataColumns,
    AllColumns,
    Sections,
    /// The top headers, each once however many columns it spans.
    ColumnGroups,
}

#[derive(Clone, Copy)]
pub struct Item {
    pub number: Option<Number>,
    pub at: Position,
    /// The item is the cell at `at`, rather than a line or something computed.
    pub is_cell: bool,
}

/// A series' items, with those of the series it was computed from.
pub struct Worked {
    pub items: Vec<Item>,
    pub inputs: Vec<Worked>,
}

impl Worked {
    /// The item that goes with the `at`-th of a pair: a single value goes with all of them.
    pub fn paired(&self, at: usize) -> &Item {
        &self.items[if self.items.len() == 1 { 0 } else { at }]
    }
}

impl Listing {
    pub fn axis(self) -> Axis {
        if matches!(self, Listing::Rows | Listing::Sections) { Axis::Row } else { Axis::Column }
    }
}

/// Totals and labels are left out unless they are all that is selected, or the statement lists them.
fn select(index: &Index, axis: Axis, scope: &Scope, within: Option<&Pick>, preferred: &[&Lines]) -> Lines {
    let mut lines = scope.lines.clone();
    if let Some(allowed) = within.and_then(|pick| pick.lines_on(axis)) {
        lines.intersect_with(allowed);
    }
    let lists_names = |pick: &Pick| pick.axis == axis && pick.is_list() && pick.dimension() != super::Dimension::Time;
    if !within.is_some_and(lists_names) && !scope.picks.iter().any(|pick| lists_names(pick)) {
        let body = &index.body[axis as usize];
        if let Some(kept) = preferred.iter().copied().chain([body]).find(|kept| !kept.is_disjoint(&lines)) {
            lines.intersect_with(kept);
        }
    }
    lines
}

impl Series {
    /// The first series that reads the table.
    pub fn source(&self) -> &Series {
        match self {
            Series::Cells { .. } | Series::Lines { .. } => self,
            Series::Fold { of, .. } | Series::Steps { of, .. } | Series::Groups { of, .. } => of.source(),
            Series::Pair { value, .. } => value.source(),
        }
    }

    pub fn within(&self) -> Option<&Arc<Pick>> {
        match self.source() {
            Series::Cells { within, .. } | Series::Lines { within, .. } => within.as_ref(),
            _ => None,
        }
    }

    /// The words that ask for this series' own operator.
    pub fn cue(&self) -> Span {
        match self {
            Series::Fold { cue, .. } | Series::Pair { cue, .. } | Series::Steps { cue, .. } => *cue,
            _ => Span::EMPTY,
        }
    }

    /// This series and all that it is computed from.
    pub fn visit<'s>(&'s self, visitor: &mut impl FnMut(&'s Series)) {
        visitor(self);
        match self {
            Series::Cells { .. } | Series::Lines { .. } => {}
            Series::Fold { of, .. } | Series::Steps { of, .. } | Series::Groups { of, .. } => of.visit(visitor),
            Series::Pair { value, base, .. } => {
                value.visit(visitor);
                base.visit(visitor);
            }
        }
    }

    /// The lines of one axis that the source reads.
    pub fn lines(&self, index: &Index, scopes: &[Arc<Scope>; 2], axis: Axis) -> Lines {
        let numbers = [index.main_series.as_ref().unwrap_or(&index.numeric), &index.numeric];
        let everything = [&index.reachable[1]];
        let preferred: &[&Lines] = match (self.source(), axis) {
            (Series::Cells { part, .. }, Axis::Column) if *part != Part::Text => &numbers,
            (Series::Lines { listing: Listing::AllColumns, .. }, Axis::Column) => &everything,
            _ => &[],
        };
        select(index, axis, &scopes[axis as usize], self.within().map(Arc::as_ref), preferred)
    }

    pub fn run(&self, index: &Index, scopes: &[Arc<Scope>; 2]) -> Worked {
        let from = |input: Worked, items: fn(&Series, &Index, &[Item]) -> Vec<Item>| Worked {
            items: items(self, index, &input.items),
            inputs: vec![input],
        };
        let lines = |axis| self.lines(index, scopes, axis);
        match self {
            Series::Cells { part: Part::SampleSize, .. } => {
                let sizes = lines(Axis::Column).into_ones().filter_map(|column| {
                    let ([row, _], size) = index.sample_size(column)?;
                    Some(Item { number: Some(size), at: [row, column], is_cell: false })
                });
                Worked { items: sizes.collect(), inputs: Vec::new() }
            }
            Series::Cells { part, .. } => {
                let (rows, columns) = (lines(Axis::Row), lines(Axis::Column));
                let cells = rows.ones().flat_map(|row| columns.ones().map(move |column| [row, column]));
                let items = cells.map(|at| Item { number: part.of(index, at), at, is_cell: true }).collect();
                Worked { items, inputs: Vec::new() }
            }
            Series::Lines { listing, .. } => {
                Worked { items: list(index, *listing, &lines(listing.axis())), inputs: Vec::new() }
            }
            Series::Fold { of, .. } | Series::Groups { of, .. } => from(of.run(index, scopes), Series::reduce),
            Series::Pair { arithmetic, value, base, .. } => {
                pair(*arithmetic, value.run(index, scopes), base.run(index, scopes))
            }
            Series::Steps { arithmetic, of, .. } => {
                let mut items = of.run(index, scopes).items;
                let axis = if items.iter().all(|item| item.at[0] == items[0].at[0]) { Axis::Column } else { Axis::Row };
                items.retain(|item| item.number.is_some());
                items.sort_by_key(|item| index.order(axis, item.at[axis as usize]));
                let side = |skip| Worked {
                    items: items.iter().skip(skip).take(items.len().saturating_sub(1)).copied().collect(),
                    inputs: Vec::new(),
                };
                pair(*arithmetic, side(1), side(0))
            }
        }
    }

    fn reduce(&self, index: &Index, items: &[Item]) -> Vec<Item> {
        match self {
            Series::Groups { column, fold: by, .. } => {
                let (mut by_text, mut by_name) = (FxHashMap::default(), FxHashMap::default());
                let mut groups: Vec<Vec<Item>> = Vec::new();
                for item in items {
                    // "Gordon (24)" and "Gordon (31)" are one player.
                    let text = index.sheet.table.text(index.sheet.label_cell([item.at[0], *column]));
                    let name = || plain_name(text.split_once(" (").map_or(text, |(name, _)| name));
                    let place = *by_text.entry(text).or_insert_with(|| *by_name.entry(name()).or_insert(groups.len()));
                    groups.resize_with(groups.len().max(place + 1), Vec::new);
                    groups[place].push(*item);
                }
                groups.iter().flat_map(|group| fold(index, *by, group)).collect()
            }
            Series::Fold { fold: by, .. } => fold(index, *by, items),
            _ => items.to_vec(),
        }
    }
}

impl Part {
    pub fn of(self, index: &Index, at: Position) -> Option<Number> {
        let value = index.sheet.value(at);
        match (self, value.date) {
            (Part::First, Some(date)) if value.shape == Shape::Date && date.months.is_some() => Some(days(date)),
            (Part::First, date) => {
                let year = date.and_then(|date| date.year).map(|year| Number::bare(f64::from(year)));
                value.numbers.first().copied().or(year)
            }
            (Part::Second, _) => value.numbers.get(1).copied(),
            (Part::Margin, _) => {
                Arithmetic::Difference(Direction::Either).apply(value.numbers.first()?, value.numbers.get(1)?)
            }
            (Part::Size, _) => value.first().map(|number| Number { figure: number.figure.abs(), ..*number }),
            (Part::SampleSize, _) => index.sample_size(at[1]).map(|(_, size)| size),
            (Part::Text, _) => None,
        }
    }
}

/// The same for a name however it was typed: in capitals, without its accents, or with a full stop.
fn plain_name(text: &str) -> String {
    // Folding drops commas, and `1,5` is not `15`.
    text.trim_end_matches('.').split(',').map(crate::words::fold).collect::<Vec<_>>().join(",")
}

/// A date as a count of days, so that dates can be ranked and subtracted.
fn days(date: Date) -> Number {
    let (month, day) = (i32::from(date.months.map_or(1, |(first, _)| first)), i32::from(date.day.unwrap_or(1)));
    // Years that start in March have their leap day at the end.
    let (year, month) = (i32::from(date.year.unwrap_or(2000)) - i32::from(month < 3), (month + 9) % 12);
    let count = 365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day;
    Number { unit: Unit::Measure { dimension: Dimension::Time, factor: 86_400.0 }, ..Number::bare(f64::from(count)) }
}

fn list(index: &Index, listing: Listing, lines: &Lines) -> Vec<Item> {
    let (axis, sheet) = (listing.axis(), &index.sheet);
    let mut seen = FxHashSet::default();
    let mut new_group = |cell: Option<Position>| cell.is_some_and(|cell| seen.insert(sheet.table.text(cell)));
    let listed = lines.ones().filter(|&line| match listing {
        Listing::Sections => new_group(sheet.rows[line].section),
        Listing::ColumnGroups => new_group(sheet.columns[line].headers.first().copied()),
        _ => true,
    });
    let item = |line: usize| {
        let at = if axis == Axis::Row { [line, 0] } else { [0, line] };
        Item { number: Some(Number::bare(index.order(axis, line) as f64)), at, is_cell: false }
    };
    listed.map(item).collect()
}

fn pair(arithmetic: Arithmetic, value: Worked, base: Worked) -> Worked {
    let count = match (value.items.len(), base.items.len()) {
        (1, count) | (count, 1) => count,
        (count, other) => {
            if count == other {
                count
            } else {
                0
            }
        }
    };
    let item = |at| {
        let (a, b) = (value.paired(at), base.paired(at));
        let number = a.number.zip(b.number).and_then(|(a, b)| arithmetic.apply(&a, &b));
        Item { number, at: if value.items.len() < count { b.at } else { a.at }, is_cell: false }
    };
    Worked { items: (0..count).map(item).collect(), inputs: vec![value, base] }
}

fn fold(index: &Index, fold: Fold, items: &[Item]) -> Vec<Item> {
    let numbers = || items.iter().filter_map(|item| item.number).collect::<Vec<_>>();
    let first = items.iter().find_map(|item| item.number);
    let size = |number: &Number| first.and_then(|first| number.like(&first)).unwrap_or(*number).figure;
    let sorted = || {
        let mut numbers = numbers();
        numbers.sort_unstable_by(|a, b| size(a).total_cmp(&size(b)));
        numbers
    };
    let texts = || {
        let filled = items.iter().filter(|item| index.sheet.value(item.at).shape != Shape::Missing);
        filled.map(|item| index.sheet.table.text(item.at))
    };
    let distinct = || texts().map(plain_name).collect::<FxHashSet<_>>().len();
    let count = |count: usize| Some(Number::bare(count as f64));
    let number = match fold {
        Fold::Rank(end, place) => {
            let sign = if end == End::High { -1.0 } else { 1.0 };
            let mut sizes: Vec<f64> =
                items.iter().filter_map(|item| item.number.map(|number| sign * size(&number))).collect();
            let found =
                (1..=sizes.len()).contains(&place).then(|| *sizes.select_nth_unstable_by(place - 1, f64::total_cmp).1);
            let ties = |item: &&Item| item.number.is_some_and(|number| Some(sign * size(&number)) == found);
            return items.iter().filter(ties).copied().collect();
        }
        Fold::Winners(end, axis) => {
            let mut items = items.to_vec();
            items.sort_by_key(|item| item.at[axis as usize]);
            let lines = items.chunk_by(|a, b| a.at[axis as usize] == b.at[axis as usize]);
            return lines.flat_map(|line| self::fold(index, Fold::Rank(end, 1), line)).collect();
        }
        Fold::Sum => arithmetic::sum(&numbers()),
        Fold::Mean => arithmetic::mean(&numbers()),
        Fold::Median => {
            let numbers = sorted();
            numbers.get(numbers.len().saturating_sub(1) / 2..=numbers.len() / 2).and_then(arithmetic::mean)
        }
        Fold::Spread => {
            let numbers = sorted();
            numbers.last().and_then(|high| Arithmetic::Difference(Direction::Up).apply(high, &numbers[0]))
        }
        Fold::Count => count(items.len()),
        Fold::Distinct => count(distinct()).filter(|_| texts().next().is_some()),
        Fold::Repeats => count(texts().count() - distinct()).filter(|_| texts().next().is_some()),
    };
    vec![Item { number, at: items.first().map_or([0, 0], |item| item.at), is_cell: false }]
}

//! What linking and running need to know of a table, worked out once for all its statements.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use super::vocabulary::Vocabulary;
use super::{Place, Profile, Stars, years};
use crate::Position;
use crate::program::Axis;
use crate::sheet::{ColumnKind, ColumnRole, RowRole, Sheet};
use crate::value::{Date, Literal, Number, Unit};
use crate::words::{self, Cue, Stem};

/// A set of rows or of columns.
pub type Lines = FixedBitSet;

/// How far the lines of an axis can be ranked, added up or compared with each other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kinship {
    MixedUnits,
    Measures,
    Records,
    PartsOfTotal,
    Periods,
}

pub struct Index<'t> {
    pub sheet: Sheet<'t>,
    pub vocabulary: Vocabulary,
    /// By axis: the lines that a statement can select, totals and labels included.
    pub reachable: [Lines; 2],
    /// By axis: the lines that count as data when nothing else is asked for.
    pub body: [Lines; 2],
    pub totals: [Lines; 2],
    /// The body columns that hold plain numbers.
    pub numeric: Lines,
    pub measurable: Lines,
    /// The columns in which some name is on several rows.
    pub grouping: Lines,
    pub profiles: Vec<Profile>,
    /// Empty when the records run down.
    row_profiles: Vec<Profile>,
    /// The dated columns of each measure, such as revenue and profit by year.
    pub families: Vec<Lines>,
    /// The dated columns that are meant when a statement names no measure.
    pub main_series: Option<Lines>,
    /// By axis: the period of each line, or nothing when the axis does not run through time.
    pub periods: [Vec<Option<Date>>; 2],
    /// The last essential word of each column's heading, which often says what kind of measure it is.
    pub heading_words: Vec<Stem>,
    /// The dated columns that hold a target or a forecast.
    pub planned: Lines,
    /// The column that dates the rows.
    pub calendar: Option<usize>,
    /// Some heading is a rank, where "higher" means a smaller number.
    pub has_ranks: bool,
    pub stars: Option<Stars>,
}

pub fn lines_where(count: usize, wanted: impl Fn(usize) -> bool) -> Lines {
    let mut lines = Lines::with_capacity(count);
    lines.extend((0..count).filter(|&line| wanted(line)));
    lines
}

impl<'t> Index<'t> {
    pub fn new(sheet: Sheet<'t>) -> Index<'t> {
        let (height, width) = (sheet.rows.len(), sheet.columns.len());
        let rows = |roles: &[RowRole]| lines_where(height, |row| roles.contains(&sheet.rows[row].role));
        let columns = |roles: &[ColumnRole]| lines_where(width, |column| roles.contains(&sheet.columns[column].role));
        let body = [rows(&[RowRole::Data]), columns(&[ColumnRole::Data])];
        let profiles: Vec<Profile> = (0..width)
            .map(|column| Profile::new(&sheet, &sheet.column_name(column), body[0].ones().map(|row| [row, column])))
            .collect();
        let measures = 0..if sheet.runs_down() { 0 } else { height };
        let row_profiles = measures
            .map(|row| Profile::new(&sheet, &sheet.row_name(row), body[1].ones().map(|column| [row, column])))
            .collect();
        let numeric =
            lines_where(width, |column| body[1].contains(column) && sheet.columns[column].kind == ColumnKind::Number);
        let dated = |column: &usize| sheet.columns[*column].kind == ColumnKind::Date;
        let calendar = (0..width).filter(dated).min_by_key(|&column| sheet.columns[column].role != ColumnRole::Label);
        let row_periods = calendar.map_or(Vec::new(), |column| {
            (0..height).map(|row| sheet.value([row, column]).date.filter(|_| body[0].contains(row))).collect()
        });
        let mut column_periods: Vec<_> = sheet.columns.iter().map(|column| period(&sheet, &column.headers)).collect();
        if column_periods.iter().all(Option::is_none) {
            column_periods.clear();
        }
        let planned = lines_where(width, |column| {
            let is_forecast = |stem| words::cues_of(stem).has(Cue::Forecast);
            column_periods.get(column).is_some_and(Option::is_some)
                && words::stems(&sheet.column_name(column)).any(is_forecast)
        });
        let vocabulary = Vocabulary::new(&sheet);
        let headings = vocabulary.headings();
        let families = families(&vocabulary, &column_periods, &numeric);
        let mut heading_words = vec![0; width];
        for heading in headings.clone() {
            let word = heading.terms.iter().rfind(|term| term.essential).map_or(0, |term| term.stem);
            heading.lines.iter().for_each(|&column| heading_words[column as usize] = word);
        }
        let has_ranks = headings.flat_map(|phrase| &phrase.terms).any(|term| words::cues_of(term.stem).has(Cue::Rank));
        let mut grouping = Lines::with_capacity(width);
        grouping.extend(vocabulary.phrases.iter().filter_map(|phrase| match phrase.place {
            Place::Column(column) if phrase.lines.len() > 1 => Some(column),
            _ => None,
        }));
        Index {
            grouping,
            heading_words,
            has_ranks,
            stars: Stars::new(&sheet),
            reachable: [
                rows(&[RowRole::Data, RowRole::Total]),
                columns(&[ColumnRole::Label, ColumnRole::Data, ColumnRole::Total]),
            ],
            totals: [rows(&[RowRole::Total]), columns(&[ColumnRole::Total])],
            main_series: main_series(&families, &column_periods),
            families,
            numeric,
            row_profiles,
            measurable: lines_where(width, |column| profiles[column].measurable),
            periods: [row_periods, column_periods],
            body,
            profiles,
            planned,
            calendar,
            vocabulary,
            sheet,
        }
    }

    /// What a region measures: its row says so when the records run across, and otherwise its column.
    pub fn profile(&self, rows: &Lines, columns: &Lines) -> Option<&Profile> {
        let of_row = rows.minimum().and_then(|row| self.row_profiles.get(row));
        let of_column = columns.minimum().map(|column| &self.profiles[column]);
        let has_own_unit = |column: &&Profile| {
            column.unit != Unit::None && columns.count_ones(..) == 1 && of_row.is_some_and(|row| row.unit == Unit::None)
        };
        of_column.filter(has_own_unit).or(of_row).or(of_column)
    }

    /// The header that says how many a column is about, as `Placebo (n = 120)` does, with that number.
    pub fn sample_size(&self, column: usize) -> Option<(Position, Number)> {
        self.sheet.columns[column].headers.iter().rev().find_map(|&cell| {
            let (before, after) = self.sheet.table.text(cell).split_once('=')?;
            let is_n = words::split(before).last().is_some_and(|word| before[word].eq_ignore_ascii_case("n"));
            match self.sheet.scan(after).first() {
                Some(&(_, Literal::Number(number))) if is_n => Some((cell, number)),
                _ => None,
            }
        })
    }

    /// The profiles of the lines that are measures.
    pub fn measures(&self) -> &[Profile] {
        if self.row_profiles.is_empty() { &self.profiles } else { &self.row_profiles }
    }

    pub fn kinship(&self, axis: Axis) -> Kinship {
        let mut units = self.body[axis as usize].ones().filter_map(|line| self.measures().get(line)).take(50);
        match () {
            _ if !self.periods[axis as usize].is_empty() => Kinship::Periods,
            _ if !self.totals[axis as usize].is_clear() => Kinship::PartsOfTotal,
            _ if self.sheet.runs_down() == (axis == Axis::Row) => Kinship::Records,
            _ if units.next().is_some_and(|first| units.any(|other| other.unit != first.unit)) => Kinship::MixedUnits,
            _ => Kinship::Measures,
        }
    }

    pub fn count(&self, axis: Axis) -> usize {
        self.reachable[axis as usize].len()
    }

    pub fn period(&self, axis: Axis, line: usize) -> Option<Date> {
        self.periods[axis as usize].get(line).copied().flatten()
    }

    /// Where a line comes in time, or else in the table. Dates without a year may run over New Year, so they
    /// keep the table's order.
    pub fn order(&self, axis: Axis, line: usize) -> i64 {
        match self.period(axis, line) {
            Some(date) if date.year.is_some() => i64::from(date.span().0),
            _ => line as i64,
        }
    }

    pub fn labels(&self) -> impl Iterator<Item = usize> {
        (0..self.sheet.columns.len()).filter(|&column| self.is_label(column))
    }

    pub fn is_label(&self, column: usize) -> bool {
        self.sheet.columns[column].role == ColumnRole::Label
    }
}

/// A column's period, which may be spread over its headers: `2024` above `Q1`.
fn period(sheet: &Sheet, headers: &[Position]) -> Option<Date> {
    let dates = headers.iter().filter_map(|&cell| {
        let text = sheet.table.text(cell);
        let year = words::split(text).find_map(|word| years::parse(&text[word]));
        sheet.value(cell).date.or(year.map(|year| Date { year: Some(year), ..Date::default() }))
    });
    dates.reduce(|a, b| Date { year: b.year.or(a.year), months: b.months.or(a.months), day: b.day.or(a.day) })
}

/// The dated columns, grouped by what their headings say apart from the date. The largest group is first.
fn families(vocabulary: &Vocabulary, periods: &[Option<Date>], numeric: &Lines) -> Vec<Lines> {
    let mut names: Vec<Vec<Stem>> = vec![Vec::new(); periods.len()];
    for heading in vocabulary.headings().filter(|_| !periods.is_empty()) {
        let words = || heading.terms.iter().filter(|term| term.essential).map(|term| term.stem);
        heading.lines.iter().for_each(|&column| names[column as usize].extend(words()));
    }
    let mut families = BTreeMap::<&[Stem], Lines>::new();
    for column in (0..periods.len()).filter(|&column| periods[column].is_some() && numeric.contains(column)) {
        families.entry(&names[column]).or_insert_with(|| Lines::with_capacity(periods.len())).insert(column);
    }
    let mut families: Vec<Lines> = families.into_values().collect();
    families.sort_by_key(|family| (std::cmp::Reverse(family.count_ones(..)), family.minimum()));
    families
}

/// The largest family, if there is just one, with any column that carries it on, such as a forecast.
fn main_series(families: &[Lines], periods: &[Option<Date>]) -> Option<Lines> {
    let (largest, others) = families.split_first()?;
    let mut series = largest.clone();
    let covered: FxHashSet<_> = largest.ones().map(|column| periods[column].map(Date::span)).collect();
    series.extend(
        others.iter().flat_map(Lines::ones).filter(|&column| !covered.contains(&periods[column].map(Date::span))),
    );
    let has_rival =
        others.iter().any(|other| other.count_ones(..) == largest.count_ones(..) && !other.is_subset(&series));
    (series.count_ones(..) > 1 && !has_rival).then_some(series)
}

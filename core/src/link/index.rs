//! What linking and running need to know of a table, worked out once for all its statements.

use fixedbitset::FixedBitSet;

use super::vocabulary::Vocabulary;
use crate::program::Axis;
use crate::sheet::{ColumnKind, ColumnRole, RowRole, Sheet};
use crate::value::{Date, Shape, Unit};
use crate::words::{self, Cue, Stem};
use crate::{Position, Table};

/// A set of rows or of columns.
pub type Lines = FixedBitSet;

/// What a column holds, over its data rows.
#[derive(Clone, Copy)]
pub struct Profile {
    /// Most cells have a number or a date.
    pub measurable: bool,
    /// Most cells have a second number.
    pub compound: bool,
    pub dashed: bool,
    pub yes_or_no: bool,
    pub unit: Unit,
    pub lowest: f64,
    pub highest: f64,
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
    pub profiles: Vec<Profile>,
    /// By axis: the period of each line, or nothing when the axis does not run through time.
    pub periods: [Vec<Option<Date>>; 2],
    /// The last essential word of each column's heading, which often says what kind of measure it is.
    pub heading_words: Vec<Stem>,
    /// The column that dates the rows.
    pub calendar: Option<usize>,
    /// Some heading is a rank, where "higher" means a smaller number.
    pub has_ranks: bool,
}

pub fn year_in(word: &str) -> Option<i16> {
    word.parse().ok().filter(|year| word.len() == 4 && (1800..=2100).contains(year))
}

/// Whether a cell says yes or no, if it says either.
pub fn affirms(text: &str) -> Option<bool> {
    let among = |marks: &[&str]| marks.iter().any(|mark| mark.eq_ignore_ascii_case(text));
    (among(&["yes", "y", "true", "✓", "✔"]).then_some(true)).or(among(&["no", "n", "false", "✗", "✘"]).then_some(false))
}

pub fn lines_where(count: usize, wanted: impl Fn(usize) -> bool) -> Lines {
    let mut lines = Lines::with_capacity(count);
    lines.extend((0..count).filter(|&line| wanted(line)));
    lines
}

impl<'t> Index<'t> {
    pub fn new(table: &'t Table) -> Index<'t> {
        let sheet = Sheet::new(table);
        let (height, width) = (sheet.rows.len(), sheet.columns.len());
        let rows = |roles: &[RowRole]| lines_where(height, |row| roles.contains(&sheet.rows[row].role));
        let columns = |roles: &[ColumnRole]| lines_where(width, |column| roles.contains(&sheet.columns[column].role));
        let body = [rows(&[RowRole::Data]), columns(&[ColumnRole::Data])];
        let profiles: Vec<Profile> = (0..width).map(|column| profile(&sheet, &body[0], column)).collect();
        let dated = |column: &usize| sheet.columns[*column].kind == ColumnKind::Date;
        let calendar = (0..width).filter(dated).min_by_key(|&column| sheet.columns[column].role != ColumnRole::Label);
        let row_periods = calendar.map_or(Vec::new(), |column| {
            (0..height).map(|row| sheet.value([row, column]).date.filter(|_| body[0].contains(row))).collect()
        });
        let mut column_periods: Vec<_> = sheet.columns.iter().map(|column| period(&sheet, &column.headers)).collect();
        if column_periods.iter().all(Option::is_none) {
            column_periods.clear();
        }
        let vocabulary = Vocabulary::new(&sheet);
        let headings = vocabulary.phrases.iter().take_while(|phrase| phrase.place == super::Place::Header);
        let mut heading_words = vec![0; width];
        for heading in headings.clone() {
            let word = heading.terms.iter().rfind(|term| term.essential).map_or(0, |term| term.stem);
            heading.lines.iter().for_each(|&column| heading_words[column as usize] = word);
        }
        Index {
            heading_words,
            has_ranks: headings.flat_map(|phrase| &phrase.terms).any(|term| words::cues_of(term.stem).has(Cue::Rank)),
            reachable: [
                rows(&[RowRole::Data, RowRole::Total]),
                columns(&[ColumnRole::Label, ColumnRole::Data, ColumnRole::Total]),
            ],
            totals: [rows(&[RowRole::Total]), columns(&[ColumnRole::Total])],
            numeric: lines_where(width, |column| {
                body[1].contains(column) && sheet.columns[column].kind == ColumnKind::Number
            }),
            measurable: lines_where(width, |column| profiles[column].measurable),
            periods: [row_periods, column_periods],
            body,
            profiles,
            calendar,
            vocabulary,
            sheet,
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
        let year = words::split(text).find_map(|word| year_in(&text[word]));
        sheet.value(cell).date.or(year.map(|year| Date { year: Some(year), ..Date::default() }))
    });
    dates.reduce(|a, b| Date { year: b.year.or(a.year), months: b.months.or(a.months), day: b.day.or(a.day) })
}

fn profile(sheet: &Sheet, rows: &Lines, column: usize) -> Profile {
    let (mut filled, mut measurable, mut compound, mut dashed, mut yes_or_no) = (0, 0, 0, 0, 0);
    let (mut lowest, mut highest, mut unit) = (f64::INFINITY, f64::NEG_INFINITY, None);
    for row in rows.ones() {
        let value = sheet.value([row, column]);
        filled += usize::from(value.shape != Shape::Missing);
        measurable += usize::from(!value.numbers.is_empty() || value.date.is_some());
        compound += usize::from(value.numbers.len() > 1);
        dashed += usize::from(value.numbers.len() > 1 && value.shape != Shape::Qualified);
        yes_or_no += usize::from(value.shape == Shape::Text && affirms(sheet.table.text([row, column])).is_some());
        if let Some(number) = value.numbers.first() {
            (lowest, highest) = (lowest.min(number.amount()), highest.max(number.amount()));
            unit = unit.or(Some(number.unit));
        }
    }
    let common = |count: usize| count > 0 && count * 3 >= filled;
    Profile {
        measurable: common(measurable) || (measurable > 0 && sheet.orientation != crate::sheet::Orientation::Down),
        compound: common(compound),
        dashed: common(dashed),
        yes_or_no: common(yes_or_no),
        unit: unit.unwrap_or(Unit::None),
        lowest,
        highest,
    }
}

//! Gives bare figures the unit and scale of their header, row label, section or title.

use super::columns::heading;
use super::vocabulary::{COUNTS, INDEXES, STATISTICS, TIMES, UNSCALED, key};
use super::{ColumnKind, ColumnRole, Orientation, RowRole, Sheet};
use crate::value::{Hint, Shape, Unit, Value};

/// More rows than this are records, whatever their header.
const MOST_MEASURES: usize = 1000;

/// What the labels of one row or column say of its figures.
#[derive(Clone, Copy, Default)]
struct Line {
    hint: Hint,
    /// Rates and prices, which take no scale from elsewhere.
    is_unscaled: bool,
    /// Years, ranks and test statistics, which take no unit either.
    is_unitless: bool,
    /// Counts, which take nothing from a sum of money.
    is_count: bool,
}

impl Line {
    /// Adds a label that names a measure. Nearer labels come first and win.
    fn add(&mut self, label: &str) {
        self.hint = merged(self.hint, Hint::of_label(label));
        // `In millions, except per share data` describes the table, not this line.
        let words = label.to_lowercase();
        let words = key(&words.split("except").next().unwrap_or("").replace(['(', ')'], " "));
        let is_amount = ["per year", "per annum", "gross margin"].iter().any(|phrase| words.contains(phrase));
        self.is_unscaled |= UNSCALED.any_in(&words) && !is_amount;
        self.is_unitless |= words.starts_with("year") && TIMES.all_in(&words);
        self.is_count |= COUNTS.any_in(&words) || words.split(' ').any(|word| matches!(word, "shares" | "units"));
    }

    /// Adds the label of a record. A name such as `Price Waterhouse` says nothing of its figures.
    fn add_name(&mut self, label: &str) {
        if label.contains(['(', '[', '%']) || label.contains(" per ") || label.contains("EPS") {
            self.add(label);
        } else if label.contains(',') {
            self.hint = merged(self.hint, Hint::of_title(label));
        }
    }

    /// What this line takes of a hint from elsewhere.
    fn accept(&self, hint: Hint) -> Hint {
        let is_money = matches!(hint.unit, Some(Unit::Currency(_)));
        if self.is_unitless || (self.is_count && is_money) || (self.is_unscaled && hint.scale.is_some()) {
            return Hint { unit: None, scale: None, ..hint };
        }
        hint
    }

    fn is_relative(&self) -> bool {
        matches!(self.hint.unit, Some(Unit::Percent | Unit::Points)) && !self.hint.count_and_percent
    }
}

/// Fills what a nearer hint leaves open from a further one.
fn merged(near: Hint, far: Hint) -> Hint {
    Hint {
        unit: near.unit.or(far.unit.filter(|unit| near.scale.is_none() || matches!(unit, Unit::Currency(_)))),
        scale: near.scale.or(far.scale.filter(|_| takes_scale(near.unit.unwrap_or(Unit::None), far))),
        count_and_percent: near.count_and_percent || far.count_and_percent,
        hours_and_minutes: near.hours_and_minutes || far.hours_and_minutes,
    }
}

/// `In millions` covers bare figures and money, but not percents or kilograms.
fn takes_scale(unit: Unit, hint: Hint) -> bool {
    matches!((unit, hint.unit), (Unit::None, _) | (Unit::Currency(_), None | Some(Unit::Currency(_))))
}

pub(super) fn apply(sheet: &mut Sheet) {
    let labels = sheet.columns_with(ColumnRole::Label);
    let is_unit_column = |&column: &usize| {
        sheet.columns[column].kind == ColumnKind::Text
            && matches!(heading(sheet, column).as_str(), "unit" | "units" | "currency")
    };
    let unit_column = sheet.live_columns().into_iter().find(is_unit_column);
    let columns: Vec<Line> = (0..sheet.columns.len()).map(|column| column_line(sheet, column)).collect();
    let whole = table_hint(sheet, &labels, &columns);
    let is_unheaded = labels.iter().all(|&column| heading(sheet, column).is_empty());
    let lists_measures = sheet.rows.len() <= MOST_MEASURES && (sheet.orientation != Orientation::Down || is_unheaded);

    let mut section = Line::default();
    for row in 0..sheet.rows.len() {
        if sheet.rows[row].role == RowRole::Section {
            let text = sheet.banner(row).map_or("", |banner| sheet.label(banner.position));
            let is_unscaled = text.to_lowercase().contains("per ");
            section = Line { hint: Hint::of_label(text), is_unscaled, ..Line::default() };
        }
        if sheet.rows[row].role != RowRole::Data {
            continue;
        }
        let hint = unit_column.and_then(|column| Hint::of_unit_cell(sheet.label([row, column]))).unwrap_or_default();
        let mut line = Line { hint, ..Line::default() };
        for &column in labels.iter().rev().filter(|&&column| sheet.value([row, column]).shape == Shape::Text) {
            let label = sheet.label([row, column]);
            if lists_measures { line.add(label) } else { line.add_name(label) }
        }
        let outer = line.accept(merged(section.hint, section.accept(whole)));
        for (column, own) in columns.iter().enumerate() {
            let is_label = sheet.columns[column].role == ColumnRole::Label;
            let hint = match sheet.table.stated.units.get(&column) {
                Some(&stated) => stated,
                None if is_label => own.hint,
                None => merged(crossed(own, &line), own.accept(outer)),
            };
            let is_date =
                || sheet.columns[column].kind == ColumnKind::Date && sheet.value([row, column]).date.is_some();
            if hint != Hint::default() && !is_date() {
                let text = sheet.label([row, column]);
                give(sheet.value_mut([row, column]), text, hint);
            }
        }
    }
}

fn column_line(sheet: &Sheet, column: usize) -> Line {
    let mut line = Line::default();
    for (depth, &cell) in sheet.columns[column].headers.iter().enumerate().rev() {
        let text = sheet.label(cell);
        // As a column's name, `Year`, `second` or `MB` is not its unit. Under a name, `kg` is.
        let is_word = text.chars().all(|c| c.is_ascii_alphabetic());
        let is_name =
            is_word && (depth == 0 || text == "min" || (text.starts_with(char::is_uppercase) && !text.ends_with("Pa")));
        match Hint::of_unit_cell(text).filter(|_| !is_name) {
            Some(hint) => line.hint = merged(line.hint, hint),
            None => line.add(text),
        }
    }
    let heading = heading(sheet, column);
    let is_statistic = STATISTICS.has(heading.trim_end_matches(" value"))
        && !sheet.columns[column].headers.last().is_some_and(|&cell| sheet.label(cell).contains(['(', '[']));
    if is_statistic {
        return Line { is_unitless: true, ..Line::default() };
    }
    line.is_unitless |= INDEXES.all_in(&heading);
    line
}

/// What the title, the notes or the header of the labels say of the whole table.
fn table_hint(sheet: &Sheet, labels: &[usize], columns: &[Line]) -> Hint {
    let notes = Hint::of_title(&sheet.notes);
    let says_all =
        ["all ", "figures", "amounts", "values"].iter().any(|word| sheet.notes.to_lowercase().contains(word));
    let notes = if says_all { notes } else { Hint { count_and_percent: notes.count_and_percent, ..Hint::default() } };
    let mut hint = merged(Hint::of_title(&sheet.title), notes);
    // A title's `(mg/L)` or `(%)` may be about one column, if the columns have units of their own.
    let has_own_unit = |(column, line): (usize, &Line)| !labels.contains(&column) && line.hint.unit.is_some();
    let is_money = matches!(hint.unit, Some(Unit::Currency(_)));
    if hint.scale.is_none() && !is_money && columns.iter().enumerate().any(has_own_unit) {
        hint.unit = None;
    }
    let corner = labels
        .first()
        .filter(|&&column| sheet.columns[column].kind != ColumnKind::Number)
        .map(|&column| columns[column].hint);
    let is_for_figures = |corner: &Hint| {
        corner.scale.is_some() || corner.count_and_percent || matches!(corner.unit, Some(Unit::Currency(_)))
    };
    merged(corner.filter(is_for_figures).unwrap_or_default(), hint)
}

/// Where a row and a column both speak, a percent wins, and otherwise the column.
fn crossed(column: &Line, row: &Line) -> Hint {
    match (column.is_relative(), row.is_relative()) {
        (true, _) => column.hint,
        (_, true) => column.accept(row.hint),
        _ => merged(row.accept(column.hint), column.accept(row.hint)),
    }
}

/// `45 (12.5)` under `n (%)`. Under a plain `(%)` it takes the look of a count and its share.
fn is_count_and_percent(value: &Value, text: &str, hint: Hint) -> bool {
    let [count, share] = value.numbers[..] else { return false };
    let has_the_form =
        text.contains('(') && count.step == 1.0 && count.unit == Unit::None && (0.0..=100.0).contains(&share.figure);
    has_the_form
        && match hint.unit {
            Some(Unit::Percent) => {
                hint.count_and_percent || share.step < 1.0 || share.unit == Unit::Percent || count.figure > 100.0
            }
            unit => hint.count_and_percent && unit.is_none(),
        }
}

fn give(value: &mut Value, text: &str, hint: Hint) {
    if !matches!(value.shape, Shape::Single | Shape::Qualified | Shape::Dashed) {
        return;
    }
    if is_count_and_percent(value, text, hint) {
        value.numbers[1].unit = Unit::Percent;
        return;
    }
    if hint.count_and_percent && hint.unit == Some(Unit::Percent) {
        return;
    }
    for number in &mut value.numbers {
        if hint.hours_and_minutes
            && number.unit == Unit::SECONDS
            && text.matches(':').count() == 1
            && !text.ends_with(['m', 'M', '.'])
        {
            number.scale = 60.0;
        }
        if number.scale == 1.0 && takes_scale(number.unit, hint) {
            number.scale = hint.scale.unwrap_or(1.0);
        }
        if number.unit == Unit::None {
            number.unit = hint.unit.unwrap_or(Unit::None);
        }
    }
}

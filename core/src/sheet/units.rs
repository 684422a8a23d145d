//! Gives bare figures the unit and scale of their header, row label, section or title.

use super::columns::heading;
use super::vocabulary::{COUNTS, INDEXES, TIMES, UNSCALED, key};
use super::{ColumnKind, ColumnRole, Orientation, RowRole, Sheet};
use crate::Position;
use crate::value::{Hint, Shape, Unit, Value};

/// What the labels of one row or column say of its figures.
#[derive(Clone, Copy, Default)]
struct Line {
    hint: Hint,
    /// Rates, years and the like, which take no unit or scale from elsewhere.
    is_exempt: bool,
    /// Counts, which take none from a sum of money.
    is_count: bool,
}

impl Line {
    /// Adds a label. Nearer labels come first and win.
    fn add(&mut self, label: &str, sets_exemptions: bool) {
        let hint = Hint::of_label(label);
        self.hint = merged(self.hint, hint);
        if sets_exemptions {
            // `In millions, except per share data` describes the table, not this line.
            let words = label.to_lowercase();
            let words = key(&words.split("except").next().unwrap_or("").replace(['(', ')'], " "));
            let is_year = words.split(' ').next() == Some("year") && TIMES.all_in(&words);
            let is_flow =
                words.contains("per year") || words.contains("per annum") || words.starts_with("gross margin");
            self.is_exempt |= (UNSCALED.any_in(&words) && !is_flow) || is_year;
            self.is_count |= COUNTS.any_in(&words) || words.split(' ').any(|word| matches!(word, "shares" | "units"));
        }
    }
}

/// Fills what a nearer hint leaves open from a further one.
fn merged(near: Hint, far: Hint) -> Hint {
    let shares_scale =
        matches!((near.unit, far.unit), (None, _) | (Some(Unit::Currency(_)), None | Some(Unit::Currency(_))));
    Hint {
        unit: near.unit.or(far.unit.filter(|unit| near.scale.is_none() || matches!(unit, Unit::Currency(_)))),
        scale: near.scale.or(far.scale.filter(|_| shares_scale)),
        count_and_percent: near.count_and_percent || far.count_and_percent,
        hours_and_minutes: near.hours_and_minutes || far.hours_and_minutes,
    }
}

pub(super) fn apply(sheet: &mut Sheet) {
    let labels = sheet.columns_with(ColumnRole::Label);
    let is_unit_column = |&column: &usize| matches!(heading(sheet, column).as_str(), "unit" | "units" | "currency");
    let unit_column = sheet
        .live_columns()
        .into_iter()
        .filter(|&column| sheet.columns[column].kind == ColumnKind::Text)
        .find(is_unit_column);
    let columns: Vec<Line> = (0..sheet.columns.len()).map(|column| column_line(sheet, column)).collect();
    let whole = table_hint(sheet, &labels, &columns);
    let bracketed = bracketed_columns(sheet);

    let lists_measures =
        sheet.orientation != Orientation::Down || labels.iter().all(|&column| heading(sheet, column).is_empty());

    let mut section = Line::default();
    for row in 0..sheet.rows.len() {
        if let Some(banner) = (sheet.rows[row].role == RowRole::Section).then(|| sheet.banner(row)).flatten() {
            section = Line::default();
            let text = sheet.table.text(banner.position);
            section.add(text, text.to_lowercase().contains("per "));
        }
        if sheet.rows[row].role != RowRole::Data {
            continue;
        }
        let mut line = Line { is_exempt: section.is_exempt, ..Line::default() };
        if let Some(hint) = unit_column.and_then(|column| Hint::of_unit_cell(sheet.table.text([row, column]))) {
            line.hint = hint;
        }
        for &column in labels.iter().rev().filter(|&&column| sheet.value([row, column]).shape == Shape::Text) {
            // The names of records, such as `Price Waterhouse`, say nothing of their figures.
            let text = sheet.table.text([row, column]);
            line.add(text, lists_measures || text.contains(" per ") || text.contains("EPS"));
        }
        let holds_errors = holds_standard_errors(sheet, row, &labels);
        for (column, own) in columns.iter().enumerate() {
            if holds_errors || bracketed[column] {
                unbracket(sheet, [row, column]);
            }
            if sheet.columns[column].kind == ColumnKind::Date && sheet.value([row, column]).date.is_some() {
                continue;
            }
            let is_label = sheet.columns[column].role == ColumnRole::Label;
            let hint = if is_label { own.hint } else { combined(own, &line, merged(section.hint, whole)) };
            if hint != Hint::default() {
                let text = sheet.table.text([row, column]);
                give(sheet.value_mut([row, column]), text, hint);
            }
        }
    }
}

fn column_line(sheet: &Sheet, column: usize) -> Line {
    let mut line = Line::default();
    for (depth, &cell) in sheet.columns[column].headers.iter().rev().enumerate() {
        let text = sheet.table.text(cell);
        let is_unit_row = depth + 1 < sheet.columns[column].headers.len();
        match Hint::of_unit_cell(text).filter(|_| text.len() > 2 || is_unit_row) {
            Some(hint) => line.hint = merged(line.hint, hint),
            None => line.add(text, true),
        }
    }
    let heading = heading(sheet, column);
    let is_statistic =
        matches!(heading.as_str(), "n" | "p" | "p value" | "df" | "id" | "code" | "note" | "notes" | "ref");
    if is_statistic && !line.hint.count_and_percent {
        return Line { is_exempt: true, ..Line::default() };
    }
    line.is_exempt |= !heading.is_empty() && INDEXES.all_in(&heading);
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

fn combined(column: &Line, row: &Line, outer: Hint) -> Hint {
    let is_relative =
        |line: &Line| matches!(line.hint.unit, Some(Unit::Percent | Unit::Points)) && !line.hint.count_and_percent;
    let (near, far) = if is_relative(row) && !is_relative(column) { (row, column) } else { (column, row) };
    let allowed = |hint: Hint, line: &Line| {
        let is_money = matches!(hint.unit, Some(Unit::Currency(_)));
        match (line.is_exempt, line.is_count && is_money) {
            (false, false) => hint,
            _ => Hint { unit: None, scale: None, ..hint },
        }
    };
    let own = merged(if is_relative(near) { near.hint } else { allowed(near.hint, far) }, allowed(far.hint, near));
    merged(own, allowed(allowed(outer, row), column))
}

fn give(value: &mut Value, text: &str, hint: Hint) {
    if !matches!(value.shape, Shape::Single | Shape::Qualified | Shape::Dashed) {
        return;
    }
    let is_percent = hint.unit == Some(Unit::Percent);
    if let [count, share] = &mut value.numbers[..]
        && text.contains('(')
        && count.step == 1.0
        && count.unit == Unit::None
        && (0.0..=100.0).contains(&share.figure)
        && (hint.count_and_percent && hint.unit.is_none_or(|_| is_percent)
            || is_percent && (share.step < 1.0 || share.unit == Unit::Percent || count.figure > 100.0))
    {
        if share.unit == Unit::None {
            share.unit = Unit::Percent;
        }
        return;
    }
    if hint.count_and_percent && is_percent {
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
        let takes_scale =
            matches!((number.unit, hint.unit), (Unit::None, _) | (Unit::Currency(_), None | Some(Unit::Currency(_))));
        if number.scale == 1.0 && takes_scale {
            number.scale = hint.scale.unwrap_or(1.0);
        }
        if number.unit == Unit::None {
            number.unit = hint.unit.unwrap_or(Unit::None);
        }
    }
}

fn is_bracketed(sheet: &Sheet, position: Position) -> bool {
    sheet.table.text(position).starts_with('(') && sheet.value(position).shape == Shape::Single
}

/// Regression tables put standard errors in brackets, in a row without a label of its own.
fn holds_standard_errors(sheet: &Sheet, row: usize, labels: &[usize]) -> bool {
    let is_unlabelled = |&column: &usize| {
        let text = sheet.table.text([row, column]);
        text.is_empty() || text.starts_with('(') || text == sheet.table.text([row - 1, column])
    };
    let mut figures =
        (0..sheet.columns.len()).filter(|&column| sheet.value([row, column]).is_number() && !labels.contains(&column));
    row > 0
        && !labels.is_empty()
        && labels.iter().all(is_unlabelled)
        && figures.all(|column| is_bracketed(sheet, [row, column]))
}

/// Columns such as `(%)` or `(SD)`, in which brackets only set the figures apart.
fn bracketed_columns(sheet: &Sheet) -> Vec<bool> {
    let rows = sheet.rows_with(RowRole::Data);
    let has_headers = sheet.columns.iter().any(|column| !column.headers.is_empty());
    let is_set_apart = |column: usize| {
        let header = sheet.columns[column].headers.last().map_or("", |&cell| sheet.table.text(cell));
        let is_spread = matches!(key(header).as_str(), "%" | "sd" | "se" | "sem" | "s e" | "s d");
        let mut figures = rows.iter().map(|&row| [row, column]).filter(|&cell| sheet.value(cell).is_number());
        (is_spread || header.is_empty()) && figures.all(|cell| is_bracketed(sheet, cell))
    };
    (0..sheet.columns.len()).map(|column| has_headers && is_set_apart(column)).collect()
}

fn unbracket(sheet: &mut Sheet, position: Position) {
    if is_bracketed(sheet, position) && !sheet.table.text(position)[1..].trim_start().starts_with(['-', '−', '–']) {
        sheet.value_mut(position).numbers.iter_mut().for_each(|number| number.figure = number.figure.abs());
    }
}

//! What each column holds, which columns name the rows, and which way the records run.

use rustc_hash::FxHashSet;

use super::grid::Look;
use super::vocabulary::{INDEXES, MEASURES, NAMES, QUANTITIES, TIMES, key};
use super::{ColumnKind, ColumnRole, Orientation, RowRole, Sheet};
use crate::value::{Hint, Shape, Unit};

pub(super) const MOST_LABEL_COLUMNS: usize = 3;
/// How many rows show whether a column tells the rows apart.
const SAMPLE: usize = 2000;

pub(super) fn find_kinds_and_labels(sheet: &mut Sheet) {
    let rows = sheet.rows_with(RowRole::Data);
    for column in sheet.live_columns() {
        if sheet.columns[column].headers.is_empty()
            && rows.iter().all(|&row| sheet.table.text([row, column]).is_empty())
        {
            sheet.columns[column].role = ColumnRole::Blank;
        }
        sheet.columns[column].kind = kind(sheet, &rows, column);
    }
    let sample = &rows[..rows.len().min(SAMPLE)];
    for column in labels(sheet, sample) {
        sheet.columns[column].role = ColumnRole::Label;
    }
    for (&column, &role) in &sheet.table.stated.columns {
        if sheet.columns[column].role != ColumnRole::Blank {
            // Totals are data until their units are known.
            sheet.columns[column].role = if role == ColumnRole::Label { role } else { ColumnRole::Data };
        }
    }
    restore_names(sheet, &rows);
    if sheet.orientation == Orientation::Down && runs_across(sheet, sample) {
        sheet.orientation = Orientation::Across;
    }
}

/// The words of a column's lowest header.
pub(super) fn heading(sheet: &Sheet, column: usize) -> String {
    sheet.columns[column].headers.last().map(|&cell| key(sheet.table.text(cell))).unwrap_or_default()
}

fn kind(sheet: &Sheet, rows: &[usize], column: usize) -> ColumnKind {
    let (mut filled, mut numbers, mut dates, mut years, mut recent_years) = (0, 0, 0, 0, 0);
    for position in rows.iter().map(|&row| [row, column]) {
        let (value, look) = (sheet.value(position), sheet.look(position));
        // `2023 actual` and `1998 – present` are years too.
        let opens_with_year = || {
            value.date.is_some() && sheet.table.text(position).get(..4).is_some_and(|year| year.parse::<u16>().is_ok())
        };
        filled += usize::from(look != Look::Missing);
        numbers += usize::from(value.is_number());
        dates += usize::from(look == Look::Date);
        if look == Look::Year || (look == Look::Words && opens_with_year() && sheet.table.text(position).len() < 16) {
            years += 1;
            recent_years +=
                usize::from(value.date.and_then(|date| date.year).is_some_and(|year| (1800..=2060).contains(&year)));
        }
    }
    let heading = heading(sheet, column);
    let header_has_unit =
        || sheet.columns[column].headers.iter().any(|&cell| Hint::of_label(sheet.table.text(cell)) != Hint::default());
    let is_years = if TIMES.any_in(&heading) {
        (years + dates) * 3 > filled * 2
    } else {
        (recent_years + dates) * 10 >= filled * 9 && filled > 1 && !QUANTITIES.any_in(&heading) && !header_has_unit()
    };
    if is_years || (dates > 0 && dates * 2 >= years && (dates + years) * 2 > filled) {
        ColumnKind::Date
    } else if numbers > 0 && numbers * 2 >= filled {
        ColumnKind::Number
    } else {
        ColumnKind::Text
    }
}

/// How many different rows some columns show. A blank repeats the cell above it.
fn distinct(sheet: &Sheet, rows: &[usize], columns: &[usize]) -> usize {
    let mut texts = [""; MOST_LABEL_COLUMNS];
    let mut seen = FxHashSet::default();
    for &row in rows {
        for (text, &column) in texts.iter_mut().zip(columns) {
            *text = Some(sheet.label([row, column])).filter(|text| !text.is_empty()).unwrap_or(text);
        }
        seen.insert(texts);
    }
    seen.len()
}

fn labels(sheet: &Sheet, rows: &[usize]) -> Vec<usize> {
    let mut columns = sheet.live_columns();
    columns.retain(|&column| rows.iter().any(|&row| !sheet.table.text([row, column]).is_empty()));
    let Some(&first) = columns.first() else { return Vec::new() };
    let is_nominal = |&column: &usize| sheet.columns[column].kind != ColumnKind::Number;
    if sheet.orientation == Orientation::KeyValue || columns.len() == 1 {
        return columns[..1].iter().copied().filter(is_nominal).collect();
    }
    let is_ranking = INDEXES.all_in(&heading(sheet, first))
        && rows.iter().filter(|&&row| sheet.value([row, first]).first().is_some()).count() * 2 > rows.len();
    if is_nominal(&first) && !is_ranking {
        let leading: Vec<usize> =
            columns.iter().copied().take_while(is_nominal).take(MOST_LABEL_COLUMNS.min(columns.len() - 1)).collect();
        let counts: Vec<usize> = (1..=leading.len()).map(|count| distinct(sheet, rows, &leading[..count])).collect();
        let best = counts.last().copied().unwrap_or(0);
        let enough = counts.iter().position(|&count| count * 10 >= best * 9).unwrap_or(0);
        // `Party` before `Candidate` is an attribute, where `Region` before `Year` is part of the name.
        let stands_alone = enough > 0 && distinct(sheet, rows, &leading[enough..=enough]) == rows.len();
        let runs = rows.chunk_by(|&a, &b| ["", sheet.label([a, first])].contains(&sheet.label([b, first]))).count();
        let is_grouped = runs <= counts[0] + 1 || sheet.columns[first].kind == ColumnKind::Date;
        return leading[if stands_alone && !is_grouped { enough } else { 0 }..=enough].to_vec();
    }
    let name_likeness = |column: usize| {
        let is_name = |&&row: &&usize| {
            matches!(sheet.look([row, column]), Look::Words | Look::Date | Look::Year)
                && sheet.table.text([row, column]).len() < 80
        };
        let names: Vec<usize> = rows.iter().filter(is_name).copied().collect();
        let variety = distinct(sheet, &names, &[column]) as f64 / rows.len() as f64;
        let is_named = NAMES.ends(&heading(sheet, column));
        let is_date = sheet.columns[column].kind == ColumnKind::Date;
        variety + if is_named { 0.4 } else { 0.0 } - if is_date { 0.1 } else { 0.0 } - 0.04 * column.min(10) as f64
    };
    let candidates =
        columns[1..].iter().copied().filter(is_nominal).take(12).map(|column| (column, name_likeness(column)));
    if let Some((column, _)) = candidates.filter(|&(_, likeness)| likeness > 0.5).max_by(|a, b| a.1.total_cmp(&b.1)) {
        return vec![column];
    }
    // With no names, a first column of doses, ages or run numbers tells the rows apart.
    let figures = || rows.iter().filter_map(|&row| sheet.value([row, first]).first()).map(|number| number.figure);
    let is_key = is_ranking || NAMES.ends(&heading(sheet, first)) || (figures().count() > 1 && figures().is_sorted());
    if is_key { vec![first] } else { Vec::new() }
}

/// Among names, `NA` and `ND` are North America and North Dakota, not missing marks.
fn restore_names(sheet: &mut Sheet, rows: &[usize]) {
    let headers = sheet.rows_with(RowRole::Header);
    for column in sheet.live_columns() {
        let is_code =
            |&row: &usize| sheet.look([row, column]) == Look::Words && sheet.table.text([row, column]).len() <= 4;
        let holds_names = sheet.columns[column].role == ColumnRole::Label
            || (sheet.columns[column].kind == ColumnKind::Text
                && rows.iter().filter(|row| is_code(row)).count() * 2 > rows.len());
        for &row in headers.iter().chain(if holds_names { rows } else { &[] }) {
            let text = sheet.table.text([row, column]);
            if sheet.look([row, column]) == Look::Missing
                && (2..=3).contains(&text.len())
                && text.bytes().all(|b| b.is_ascii_alphabetic())
                && !text.to_ascii_lowercase().starts_with("tb")
            {
                sheet.value_mut([row, column]).shape = Shape::Text;
            }
        }
    }
}

fn runs_across(sheet: &Sheet, rows: &[usize]) -> bool {
    let data = sheet.columns_with(ColumnRole::Data);
    let Some(&label) = sheet.columns_with(ColumnRole::Label).last() else { return false };
    if sheet.columns[label].kind != ColumnKind::Text || data.len() < 2 {
        return false;
    }
    let is_period = |&&column: &&usize| match sheet.columns[column].headers[..] {
        [cell] => sheet.value(cell).date.is_some() && sheet.table.text(cell).len() < 20,
        _ => false,
    };
    let has_unit = |cell| Hint::of_label(sheet.table.text(cell)).unit.is_some_and(|unit| unit != Unit::None);
    let columns_with_units =
        data.iter().filter(|&&column| sheet.columns[column].headers.iter().any(|&cell| has_unit(cell))).count();
    let rows_with_units = rows.iter().take(50).filter(|&&row| has_unit([row, label])).count();
    let is_numeric = data.iter().any(|&column| sheet.columns[column].kind == ColumnKind::Number);
    data.iter().filter(is_period).count() * 2 > data.len()
        || MEASURES.ends(&heading(sheet, label))
        || (is_numeric && columns_with_units == 0 && rows_with_units > 1)
}

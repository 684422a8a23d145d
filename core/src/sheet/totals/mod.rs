//! Rows and columns that sum or average the others: by their words, and by arithmetic where the words are unclear.

mod arithmetic;
mod cue;

use std::collections::BTreeMap;

use arithmetic::{Agreement, Parts};
use cue::{Cue, cue, names_the_whole};

use super::columns::heading;
use super::grid::Look;
use super::vocabulary::{INDEXES, SPREADS, TOTALS, key};
use super::{ColumnKind, ColumnRole, Orientation, RowRole, Sheet};
use crate::Position;
use crate::value::Number;

pub(super) fn find(sheet: &mut Sheet) {
    let mut columns = sheet.columns_with(ColumnRole::Data);
    columns
        .retain(|&column| sheet.columns[column].kind == ColumnKind::Number && !INDEXES.all_in(&heading(sheet, column)));
    let stated = &sheet.table.stated;
    for row in corrected(total_rows(sheet, &columns), &stated.rows, RowRole::Total) {
        if sheet.rows[row].role == RowRole::Data {
            sheet.rows[row].role = RowRole::Total;
        }
    }
    for column in corrected(total_columns(sheet, &columns), &stated.columns, ColumnRole::Total) {
        if sheet.columns[column].role == ColumnRole::Data {
            sheet.columns[column].role = ColumnRole::Total;
        }
    }
}

/// The lines that were found to be totals, as the user has corrected them.
fn corrected<Role: PartialEq>(mut found: Vec<usize>, stated: &BTreeMap<usize, Role>, total: Role) -> Vec<usize> {
    found.retain(|line| !stated.contains_key(line));
    found.extend(stated.iter().filter(|(_, role)| **role == total).map(|(line, _)| line));
    found
}

fn number<'a>(sheet: &'a Sheet, position: Position) -> Option<&'a Number> {
    Some(sheet.value(position)).filter(|value| value.is_number())?.first()
}

fn total_rows(sheet: &Sheet, columns: &[usize]) -> Vec<usize> {
    let rows = sheet.rows_with(RowRole::Data);
    let Some(&first) = sheet.live_columns().first().filter(|_| rows.len() > 1) else { return Vec::new() };
    let mut labels = sheet.columns_with(ColumnRole::Label);
    // `Total` often stands in the rank column.
    if !labels.contains(&first) {
        labels.insert(0, first);
    }
    let (labels, live) = (&labels, sheet.live_columns());
    let label = |row: usize| {
        let texts = labels.iter().map(move |&column| sheet.label([row, column]));
        // An invoice writes `Total` beside the amount.
        let beside = texts.clone().all(str::is_empty).then(|| {
            let first = live.iter().map(|&column| [row, column]).find(|&cell| sheet.look(cell) != Look::Missing)?;
            Some(sheet.label(first)).filter(|&text| cue(text) == Cue::Total)
        });
        texts.chain(beside.flatten())
    };
    let innermost = labels.iter().copied().max().unwrap_or(first);
    let is_unlabelled = |place: usize| sheet.table.text([rows[place], innermost]).is_empty();
    let cues: Vec<Cue> =
        rows.iter().map(|&row| label(row).map(cue).find(|&cue| cue != Cue::None).unwrap_or(Cue::None)).collect();
    let others: Vec<usize> = sheet
        .columns_with(ColumnRole::Data)
        .into_iter()
        .filter(|column| columns.binary_search(column).is_err())
        .collect();
    // A record has a rank, a date or a country of its own. A total has not.
    let is_bare = |row: usize| {
        let is_empty = |&column: &usize| {
            sheet.look([row, column]) == Look::Missing || cue(sheet.table.text([row, column])) != Cue::None
        };
        others.iter().all(is_empty)
    };
    let is_summary = |place: usize| {
        matches!(cues[place], Cue::Total | Cue::Average) || label(rows[place]).any(|text| SPREADS.all_in(&key(text)))
    };
    let foot = (0..rows.len()).rev().take(8).take_while(|&place| is_summary(place)).last().filter(|&place| place > 1);
    // Where means and deviations run through the table, they are its data.
    let is_only_at_foot = |&foot: &usize| cues[foot..].contains(&Cue::Average) && !cues[..foot].contains(&Cue::Average);
    let foot = foot.filter(is_only_at_foot).unwrap_or(rows.len());

    let add = |parts: &mut [Parts], row: usize| {
        for (parts, &column) in parts.iter_mut().zip(columns) {
            number(sheet, [row, column]).inspect(|number| parts.add(number));
        }
    };
    let agreement = |parts: &[Parts], row: usize| {
        Agreement::of(parts.iter().zip(columns).map(|(&parts, &column)| (parts, number(sheet, [row, column]))))
    };
    let class = labels.last().map(|&column| heading(sheet, column)).unwrap_or_default();
    let is_total = |place: usize, candidates: &[&[Parts]]| {
        let row = rows[place];
        let is_last = place + 1 == rows.len();
        let closes = is_last || matches!(sheet.rows[row + 1].role, RowRole::Section | RowRole::Blank);
        let confirmed = |cue| candidates.iter().any(|parts| agreement(parts, row).confirms(cue));
        let is_plausible =
            || candidates.iter().map(|parts| agreement(parts, row)).any(|fit| fit.compared > 0 && fit.conflicts == 0);
        let is_edge = is_last || place == 0;
        match cues[place] {
            Cue::Total | Cue::Named if sheet.orientation == Orientation::KeyValue => confirmed(Cue::Total),
            _ if sheet.orientation == Orientation::KeyValue => false,
            _ if place >= foot => true,
            Cue::Total => {
                is_edge || is_bare(row) || confirmed(Cue::Total) || label(row).any(|text| key(text).contains("total"))
            }
            Cue::Named if confirmed(Cue::Named) => true,
            Cue::Named => {
                let is_suffix = label(row).any(|text| TOTALS.ends(&key(text)));
                // `Overall rating` is a measure of its own.
                let is_measure = !sheet.is_uniform(&rows[..place], columns)
                    || label(row).any(|text| key(text).starts_with("overall "));
                is_bare(row)
                    && !columns.is_empty()
                    && (is_suffix && (closes || is_edge) || closes && place > 1 && !is_measure)
            }
            Cue::Whole if is_edge && is_bare(row) && label(row).any(|text| names_the_whole(&key(text), &class)) => {
                is_plausible() || confirmed(Cue::Whole)
            }
            Cue::Whole if sheet.value([row, first]).date.is_some() => false,
            Cue::Average | Cue::Whole => (closes || is_edge) && is_bare(row) && confirmed(cues[place]),
            Cue::None if is_last && label(row).all(str::is_empty) => is_bare(row) && confirmed(Cue::Total),
            Cue::None => {
                is_edge
                    && is_bare(row)
                    && sheet.value([row, first]).date.is_none()
                    && !sheet.value([row, first]).is_number()
                    && confirmed(Cue::None)
            }
        }
    };

    let mut totals = Vec::new();
    let empty = vec![Parts::default(); columns.len()];
    let (mut all, mut since_total, mut in_section) = (empty.clone(), empty.clone(), empty.clone());
    for (place, &row) in rows.iter().enumerate().skip(usize::from(cues[0] == Cue::Total)) {
        if row > 0 && sheet.rows[row - 1].role == RowRole::Section {
            in_section.copy_from_slice(&empty);
        }
        let candidates: [&[Parts]; 3] = [&all, &since_total, &in_section];
        // A blank label after another is more likely to mean "as above".
        let is_subtotal = || {
            let repeats_the_last =
                |&column: &usize| number(sheet, [row, column]) == number(sheet, [rows[place - 1], column]);
            (!is_unlabelled(place - 1) || totals.last() == Some(&rows[place - 1]))
                && is_bare(row)
                && (candidates.iter().any(|parts| agreement(parts, row).is_subtotal())
                    || (!totals.is_empty() && !columns.is_empty() && columns.iter().all(repeats_the_last)))
        };
        if place > 0 && (is_total(place, &candidates) || (is_unlabelled(place) && is_subtotal())) {
            totals.push(row);
            since_total.copy_from_slice(&empty);
        } else {
            [&mut all, &mut since_total, &mut in_section].into_iter().for_each(|parts| add(parts, row));
        }
    }
    let mut below = empty;
    rows[1..].iter().filter(|row| totals.binary_search(row).is_err()).for_each(|&row| add(&mut below, row));
    if is_total(0, &[&below]) {
        totals.push(rows[0]);
    }
    totals
}

impl Sheet<'_> {
    /// Whether some rows hold one kind of figure, as the parts of a total do.
    fn is_uniform(&self, rows: &[usize], columns: &[usize]) -> bool {
        let Some(&column) = columns.first() else { return false };
        let mut units =
            rows.iter().rev().take(6).filter_map(|&row| number(self, [row, column])).map(|number| number.unit);
        let first = units.next();
        units.all(|unit| Some(unit) == first)
    }
}

fn total_columns(sheet: &Sheet, columns: &[usize]) -> Vec<usize> {
    const SAMPLE: usize = 200;
    const MOST_CANDIDATES: usize = 16;
    let rows: Vec<usize> = sheet.rows_with(RowRole::Data).into_iter().take(SAMPLE).collect();
    let column_cue = |column: usize| {
        sheet.columns[column]
            .headers
            .iter()
            .rev()
            .map(|&cell| cue(sheet.table.text(cell)))
            .find(|&cue| cue != Cue::None)
    };
    let adds_up = |place: usize, cue: Cue| {
        let fit = |parts: &[usize]| {
            let row_parts = |row: usize| {
                let mut sum = Parts::default();
                parts.iter().filter_map(|&column| number(sheet, [row, column])).for_each(|number| sum.add(number));
                sum
            };
            Agreement::of(rows.iter().map(|&row| (row_parts(row), number(sheet, [row, columns[place]]))))
        };
        let holds = |parts: &[usize]| {
            let fit = fit(parts);
            fit.confirms(cue) && fit.sums.max(fit.averages) * 3 > fit.compared * 2
        };
        // The parts may be only the nearest columns.
        let (left, right) = (&columns[..place], &columns[place + 1..]);
        let nearest = if cue == Cue::None { 0..0 } else { 2..left.len().min(13) };
        holds(left) || holds(right) || nearest.into_iter().any(|count| holds(&left[left.len() - count..]))
    };
    if columns.len() < 3 {
        return Vec::new();
    }
    let is_total = |&(place, cue): &(usize, Option<Cue>)| match cue {
        Some(Cue::Total)
            if sheet.columns[columns[place]]
                .headers
                .iter()
                .any(|&cell| key(sheet.table.text(cell)).contains("total")) =>
        {
            true
        }
        Some(cue) => adds_up(place, cue),
        None => adds_up(place, Cue::None),
    };
    let candidates = columns.iter().enumerate().map(|(place, &column)| (place, column_cue(column)));
    let candidates = candidates.filter(|&(place, cue)| cue.is_some() || place + 1 == columns.len());
    candidates.take(MOST_CANDIDATES).filter(is_total).map(|(place, _)| columns[place]).collect()
}

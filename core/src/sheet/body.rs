//! The rows below the headers that are not data: sections, notes and repeated headers.

use super::grid::{Banner, Look, append};
use super::vocabulary::{GROUPED, MEASURES, NOTES, key};
use super::{ColumnRole, Orientation, RowRole, Sheet};

/// In a longer table, a name with nothing beside it is a record with missing values.
const LONGEST_WITH_PLAIN_SECTIONS: usize = 300;

/// Takes the rows that the user calls sections or notes out of those that later steps judge.
pub(super) fn set_aside_stated(sheet: &mut Sheet) {
    for (&row, &role) in &sheet.table.stated.rows {
        if matches!(role, RowRole::Section | RowRole::Note) && sheet.rows[row].role != RowRole::Blank {
            set_role(sheet, row, role);
        }
    }
}

fn set_role(sheet: &mut Sheet, row: usize, role: RowRole) {
    sheet.rows[row].role = role;
    if let Some(banner) = sheet.banner(row).filter(|_| role == RowRole::Note) {
        append(&mut sheet.notes, sheet.table.text(banner.position));
    }
}

pub(super) fn find_sections_and_notes(sheet: &mut Sheet, start: usize) {
    let headers = sheet.rows_with(RowRole::Header);
    let mut body = sheet.rows_with(RowRole::Data);
    let is_used = |column: usize| headers.iter().chain(&body).any(|&row| !sheet.table.text([row, column]).is_empty());
    let columns: Vec<usize> = sheet.live_columns().into_iter().filter(|&column| is_used(column)).collect();
    let [first, _, ..] = columns[..] else { return };

    let is_note = |row: usize| sheet.banner(row).is_some_and(|banner| is_note(sheet, banner));
    let trailing =
        body.iter().rev().take_while(|&&row| sheet.banner(row).is_some()).count().min(body.len().saturating_sub(1));
    let after_gap = |row: usize| {
        row > start && sheet.rows[row - 1].role == RowRole::Blank && sheet.rows[start + 1].role != RowRole::Blank
    };
    // Once the notes have begun, the lone cells that follow are notes too.
    let first_note = (body.len() - trailing..body.len()).find(|&place| is_note(body[place]) || after_gap(body[place]));
    let notes = body.split_off(first_note.unwrap_or(body.len()));

    let banners: Vec<Banner> = body.iter().filter_map(|&row| sheet.banner(row)).collect();
    let corner = sheet.columns[first].headers.last().map(|&cell| key(sheet.table.text(cell))).unwrap_or_default();
    let lists_measures = !headers.is_empty() && (corner.is_empty() || MEASURES.ends(&corner) || GROUPED.ends(&corner));
    let opens_with_one = banners.len() > 1 && banners[0].position[0] == start;
    let expects_sections =
        body.len() <= LONGEST_WITH_PLAIN_SECTIONS && (opens_with_one || lists_measures && columns.len() > 2);
    let is_shouted = |text: &str| text.len() > 4 && text.chars().all(|c| c.is_uppercase() || " &,".contains(c));
    let is_quiet_table = body.iter().take(50).any(|&row| sheet.table.text([row, first]).contains(char::is_lowercase));

    let mut roles = Vec::new();
    for &Banner { position: position @ [row, column], is_wide } in &banners {
        let text = sheet.table.text(position);
        let is_words = sheet.look(position) == Look::Words;
        let leads_rows = body.last() != Some(&row);
        let is_like_its_column = !is_words && leads_rows && sheet.look([row + 1, column]) == sheet.look(position);
        let is_set_off =
            text.ends_with(':') || (banners.len() > 1 && (after_gap(row) || (is_shouted(text) && is_quiet_table)));
        let is_section = match sheet.orientation {
            _ if is_wide => column == first || is_words,
            Orientation::KeyValue => column == first && !text.ends_with(':') && (opens_with_one || is_set_off),
            _ => column == first && !is_like_its_column && (expects_sections || is_set_off),
        };
        if opens_as_note(text) && text.contains(' ') {
            roles.push((row, RowRole::Note));
        } else if is_section && leads_rows && sheet.look(position) != Look::Missing {
            roles.push((row, RowRole::Section));
        }
    }
    let repeats = |row: usize, header: usize| {
        let is_same =
            |&column: &usize| sheet.table.text([row, column]).eq_ignore_ascii_case(sheet.table.text([header, column]));
        columns.iter().all(is_same) && columns.iter().any(|&column| sheet.look([row, column]) != Look::Figure)
    };
    let repeated = body.iter().filter(|&&row| headers.iter().any(|&header| repeats(row, header)));
    roles.extend(repeated.map(|&row| (row, RowRole::Header)));
    roles.extend(notes.iter().map(|&row| (row, RowRole::Note)));

    roles.retain(|&(row, _)| sheet.stated_role(row).is_none());
    roles.into_iter().for_each(|(row, role)| set_role(sheet, row, role));
}

fn opens_as_note(text: &str) -> bool {
    let label = text.split_once([':', '.']).map(|(label, _)| label).filter(|label| label.len() < 16);
    text.starts_with(['*', '†', '‡', '§', '©']) || label.is_some_and(|label| NOTES.ends(&key(label)))
}

/// Whether a lone cell at the foot is a note rather than a record with missing values.
fn is_note(sheet: &Sheet, Banner { position: position @ [row, column], is_wide }: Banner) -> bool {
    let text = sheet.table.text(position);
    let words = |text: &str| text.split(' ').take(100).count();
    let longest_above = (row.saturating_sub(8)..row).map(|above| words(sheet.table.text([above, column]))).max();
    let is_sentence = words(text) >= 4
        && (text.ends_with('.') || text.contains('=') || (words(text) > 5 && Some(words(text) / 2) >= longest_above));
    let is_keyed = text.starts_with(['(', '[']) && words(text) > 1;
    is_wide || opens_as_note(text) || is_sentence || is_keyed || NOTES.all_in(&key(text))
}

/// Puts each row in its section. A section runs to the next one, to a gap, or to its own total.
pub(super) fn assign_sections(sheet: &mut Sheet) {
    let is_spaced = sheet.rows_with(RowRole::Blank).len() * 3 > sheet.rows.len();
    let labels = sheet.columns_with(ColumnRole::Label);
    let totals = sheet.rows_with(RowRole::Total);
    let (mut section, mut group, mut members) = (None, None, 0);
    for row in 0..sheet.rows.len() {
        match sheet.rows[row].role {
            RowRole::Section => (section, group, members) = (sheet.banner(row).map(|banner| banner.position), None, 0),
            RowRole::Blank if members > 0 && !is_spaced => section = None,
            RowRole::Data => {
                members += 1;
                // An outer label that is written once covers the rows below it.
                let outer = labels.first().filter(|_| labels.len() > 1).map(|&column| [row, column]);
                let is_written = outer.is_some_and(|cell| !sheet.table.text(cell).is_empty());
                group = if is_written { outer } else { group };
                sheet.rows[row].section = group.filter(|_| !is_written).or(section);
            }
            // A table's only total is that of all its sections.
            RowRole::Total if totals.len() > 1 => {
                sheet.rows[row].section = section;
                section = section.filter(|_| members == 0);
            }
            RowRole::Total if members > 0 => section = None,
            _ => {}
        }
    }
}

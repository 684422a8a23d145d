//! Lines of a label and then figures, with single spaces: all that is left of a table that is copied from a PDF.

use super::{Row, offset};
use crate::table::ReadError;

struct Line<'t> {
    text: &'t str,
    /// The figures that end it.
    figures: Vec<&'t str>,
}

pub(super) fn split<'t>(lines: &[&'t str]) -> Option<Result<Vec<Row<'t>>, ReadError>> {
    let lines: Vec<Line> = lines.iter().map(|&text| Line { text, figures: closing_figures(text) }).collect();
    let mut counts: Vec<usize> = lines.iter().map(|line| line.figures.len()).filter(|&count| count > 0).collect();
    counts.sort_unstable();
    let usual = counts.chunk_by(|a, b| a == b).max_by_key(|run| run.len())?;
    let width = usual[0];
    if usual.len() < 2 || usual.len() * 2 < lines.iter().filter(|line| !line.text.trim().is_empty()).count() {
        return None;
    }
    let is_full = |line: &Line| line.figures.len() == width;
    let is_years = |line: &Line| line.figures.iter().all(|figure| is_year(figure));
    // A title may end in a year.
    let first = lines.iter().position(|line| is_full(line) && (width > 1 || !is_years(line)))?;
    let last = lines.iter().rposition(is_full)?;
    // Whatever stands before the figures is one label, unless there is nothing.
    let start = usize::from(lines[first..=last].iter().any(|line| !line.label().is_empty()));
    let above = first.checked_sub(1).filter(|_| !is_years(&lines[first]));
    let header = above.and_then(|above| headings(lines[above].text, start + width));
    // `Route 66` and `Route 12` are one column of names.
    let is_one_column = header.as_ref().is_none_or(|header| header.len() < 2)
        || lines[first..=last].iter().all(|line| line.label() == lines[first].label());
    if width == 1 && is_one_column {
        return None;
    }
    let row = |(index, line): (usize, &Line<'t>)| match line.figures.len() {
        _ if index < first => Ok(header.clone().filter(|_| Some(index) == above).unwrap_or(vec![(0, line.text)])),
        // Under a first column of years, `Total` stands in a figure's place.
        count if count == width || (count > 0 && count + 1 == start + width && !line.label().is_empty()) => {
            Ok([(0, line.label())].into_iter().chain((start + width - count..).zip(line.figures.clone())).collect())
        }
        count if count == 0 || index > last && line.label().contains(':') => Ok(vec![(0, line.text)]),
        count => Err(ReadError::Malformed {
            line: index + 1,
            cause: format!(
                "most rows end in {width} figures and this one in {count}, so its columns are unclear: \
                 put a dash in each blank cell, or two spaces between all cells"
            ),
        }),
    };
    Some(lines.iter().enumerate().map(row).collect())
}

impl<'t> Line<'t> {
    fn label(&self) -> &'t str {
        self.text[..self.figures.first().map_or(self.text.len(), |first| offset(self.text, first))].trim()
    }
}

fn closing_figures(line: &str) -> Vec<&str> {
    let cells = grouped(line, |before, word| {
        let is_share = word.starts_with('(') && word.ends_with("%)") && is_figure(before) && !before.contains('%');
        is_share || ["%", "±"].contains(&word) || ["$", "€", "£", "±", "<", ">"].contains(&before)
    });
    let count = cells.iter().rev().take_while(|cell| is_figure(cell)).count();
    cells[cells.len() - count..].to_vec()
}

fn is_figure(text: &str) -> bool {
    let is_number = text.contains(|character: char| character.is_ascii_digit())
        && !text.starts_with(char::is_alphabetic)
        && !text.ends_with(['.', ',', ':'])
        && text.chars().filter(|character| character.is_alphabetic()).count() <= 2
        && text.contains('(') == text.contains(')');
    // `2020,100` is two cells of CSV.
    let is_grouped_oddly = text.split_once(',').is_some_and(|(whole, _)| is_year(whole));
    is_number && !is_grouped_oddly || ["-", "–", "—", "..", "n/a", "N/A", "NA"].contains(&text)
}

fn is_year(text: &str) -> bool {
    text.len() == 4 && text.parse().is_ok_and(|year: u16| (1800..2100).contains(&year))
}

/// A line as a heading for each column, or for all but the first, if its words or capitals allow.
fn headings(line: &str, columns: usize) -> Option<Row<'_>> {
    let by_capitals =
        grouped(line, |before, word| !word.starts_with(char::is_uppercase) && !is_year(before) || is_year(word));
    let by_words = grouped(line, |_, word| word.starts_with('('));
    let fits = |cells: &Vec<&str>| ((columns - 1).max(2)..=columns).contains(&cells.len());
    let cells = [by_capitals, by_words].into_iter().find(fits)?;
    Some((columns - cells.len()..).zip(cells).collect())
}

/// A line's words, each joined to the one before it where `joins(before, word)` says so.
fn grouped(line: &str, joins: impl Fn(&str, &str) -> bool) -> Vec<&str> {
    let mut groups: Vec<&str> = Vec::new();
    let mut before = "";
    for word in line.split_whitespace() {
        match groups.last_mut() {
            Some(group) if joins(before, word) => *group = &line[offset(line, group)..offset(line, word) + word.len()],
            _ => groups.push(word),
        }
        before = word;
    }
    groups
}

//! One `<table>` as its tags arrive, and its layout as a grid.

use html5ever::tokenizer::{Tag, TagKind};

use super::content::Content;
use super::{attribute, style};
use crate::table::limits::MAX_CELLS;
use crate::table::{Builder, ReadError, Span, Table, tidy};

#[derive(Default)]
pub(super) struct Draft {
    pub line: usize,
    /// The text of the open cell or caption.
    pub content: Content,
    caption: String,
    groups: Vec<Group>,
    /// The innermost part that is open. End tags are optional, so a start tag opens whatever is missing above it.
    inside: Part,
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Part {
    #[default]
    Table,
    Caption,
    Group,
    Row,
    Cell,
}

struct Group {
    place: Place,
    rows: Vec<Vec<Cell>>,
}

/// Where a browser shows a group of rows, whatever its place in the markup.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Head,
    Body,
    Foot,
}

struct Cell {
    text: String,
    is_header: bool,
    /// 0 means to the end of the group.
    rows: u16,
    columns: u16,
    /// False when Excel only lets the text overflow into blank neighbours.
    is_merged: bool,
}

impl Draft {
    pub fn new(line: usize, caption: String) -> Draft {
        Draft { line, caption, ..Draft::default() }
    }

    /// Takes a tag that gives the table its structure.
    pub fn see(&mut self, tag: &Tag) {
        self.end_cell();
        match (&*tag.name, tag.kind) {
            ("caption", TagKind::StartTag) => self.inside = Part::Caption,
            ("thead", TagKind::StartTag) if self.groups.is_empty() => self.start_group(Place::Head),
            ("thead" | "tbody", TagKind::StartTag) => self.start_group(Place::Body),
            ("tfoot", TagKind::StartTag) => self.start_group(Place::Foot),
            ("tr", TagKind::StartTag) => self.start_row(),
            ("td" | "th", TagKind::StartTag) => self.start_cell(tag),
            ("tr", TagKind::EndTag) if self.inside == Part::Row => self.inside = Part::Group,
            ("thead" | "tbody" | "tfoot", TagKind::EndTag) => self.inside = Part::Table,
            _ => {}
        }
    }

    pub fn end_cell(&mut self) {
        let text = self.content.take();
        if self.inside == Part::Caption {
            (self.caption, self.inside) = (tidy(&text), Part::Table);
        } else if self.inside == Part::Cell {
            self.inside = Part::Row;
            if let Some(cell) = self.last_row().and_then(|row| row.last_mut()) {
                cell.text = text;
            }
        }
    }

    pub fn into_table(mut self) -> Result<Table, ReadError> {
        self.groups.sort_by_key(|group| group.place);
        let mut builder = Builder::default();
        let mut first_row = 0;
        let mut work = 0;
        for group in &self.groups {
            group.lay_out(first_row, &mut builder, &mut work)?;
            first_row += group.rows.len();
        }
        let table = builder.finish()?;
        let rows = self.groups.iter().flat_map(|group| group.rows.iter().map(|row| (group.place, row)));
        let headers = rows.take_while(|(place, row)| *place == Place::Head || is_header_row(row)).count();
        // When every row is marked, the marks are only there for their bold type.
        let marked_header_rows = if headers < table.height() { headers } else { 0 };
        Ok(Table { caption: self.caption, marked_header_rows, ..table })
    }

    fn start_group(&mut self, place: Place) {
        self.groups.push(Group { place, rows: Vec::new() });
        self.inside = Part::Group;
    }

    fn start_row(&mut self) {
        if self.inside < Part::Group {
            self.start_group(Place::Body);
        }
        if let Some(group) = self.groups.last_mut() {
            group.rows.push(Vec::new());
        }
        self.inside = Part::Row;
    }

    fn start_cell(&mut self, tag: &Tag) {
        if self.inside < Part::Row {
            self.start_row();
        }
        // A hidden cell takes no column, so counting it would shift the rest of its row.
        if style(tag, "display").is_some_and(|display| display.starts_with("none")) {
            return;
        }
        let cell = Cell {
            text: String::new(),
            is_header: &*tag.name == "th",
            // The bounds are the HTML standard's.
            rows: count(tag, "rowspan").min(65_534) as u16,
            columns: count(tag, "colspan").clamp(1, 1_000) as u16,
            is_merged: !style(tag, "mso-ignore").is_some_and(|ignored| ignored.contains("span")),
        };
        if let Some(row) = self.last_row() {
            row.push(cell);
        }
        self.inside = Part::Cell;
    }

    fn last_row(&mut self) -> Option<&mut Vec<Cell>> {
        self.groups.last_mut()?.rows.last_mut()
    }
}

impl Group {
    /// `work` counts the positions passed, since blank spans take time without making the grid grow.
    fn lay_out(&self, first_row: usize, builder: &mut Builder, work: &mut usize) -> Result<(), ReadError> {
        // For each column, the first row that no cell from above covers.
        let mut free_from: Vec<usize> = Vec::new();
        for (row, cells) in self.rows.iter().enumerate() {
            let mut column = 0;
            for cell in cells {
                let covered = free_from[column..].iter().take_while(|&&free| free > row).count();
                let rows_left = self.rows.len() - row;
                let rows = if cell.rows == 0 { rows_left } else { rows_left.min(cell.rows.into()) };
                let columns = usize::from(cell.columns);
                *work += covered + columns;
                if *work > MAX_CELLS {
                    return Err(ReadError::TooManyCells);
                }
                column += covered;
                free_from.resize(free_from.len().max(column + columns), 0);
                free_from[column..column + columns].iter_mut().for_each(|free| *free = (row + rows).max(*free));
                let origin = [first_row + row, column];
                builder.put(origin, &cell.text)?;
                if cell.is_merged {
                    builder.span(Span { origin, rows, columns });
                }
                column += columns;
            }
        }
        Ok(())
    }
}

fn is_header_row(cells: &[Cell]) -> bool {
    let mut filled = cells.iter().filter(|cell| !cell.text.trim().is_empty()).peekable();
    let is_row_label = matches!(cells, [first, rest @ ..] if first.is_header && !rest.is_empty() && rest.iter().all(|cell| !cell.is_header));
    filled.peek().is_some() && !is_row_label && filled.all(|cell| cell.is_header)
}

/// A span attribute's leading digits, as browsers read `colspan="2;"`. 1 when there are none.
fn count(tag: &Tag, name: &str) -> u64 {
    let digits = attribute(tag, name).and_then(|value| value.trim().split(|c: char| !c.is_ascii_digit()).next());
    digits.and_then(|digits| digits.parse().ok()).unwrap_or(1)
}

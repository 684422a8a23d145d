//! Pipe tables in Markdown, and any HTML tables among them.

use std::mem::take;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::limits::{MAX_CELLS, MAX_MARKDOWN_BYTES};
use super::read::Found;
use super::text::{caption_from, superscript};
use super::{Builder, ReadError, Table, html, line_at};

pub(super) fn read(source: &str, found: &mut Found) -> Result<(), ReadError> {
    if source.len() > MAX_MARKDOWN_BYTES {
        return Err(ReadError::TooManyBytes { limit: MAX_MARKDOWN_BYTES });
    }
    // The parser holds the whole document before it gives the first cell.
    if source.lines().map(|line| line.matches('|').count().saturating_sub(1)).sum::<usize>() > MAX_CELLS {
        return Err(ReadError::TooManyCells);
    }
    let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES;
    let mut builder = Builder::default();
    let mut text = Inline::default();
    let mut caption = String::new();
    let (mut row, mut column, mut cells_end) = (0, 0, 0);
    // HTML blocks are gathered, since blank lines split one HTML table into several. Each keeps its line number
    // and the text just above it.
    let mut markup = String::new();
    let mut markup_end = 0;
    for (event, range) in Parser::new_ext(source, options).into_offset_iter() {
        match event {
            Event::Start(Tag::Paragraph) if row > 0 && source[range.clone()].starts_with('|') => {
                let cause = "these rows are not joined to the table above: is there a blank line?".into();
                return Err(ReadError::Malformed { line: line_at(source, range.start), cause });
            }
            Event::Start(Tag::Paragraph | Tag::Heading { .. } | Tag::Item) => text = Inline::default(),
            Event::Start(Tag::Table(_)) => (caption, row) = (caption_from(&take(&mut text).text), 0),
            Event::End(TagEnd::TableCell) => {
                builder.put([row, column], &take(&mut text).text)?;
                (column, cells_end) = (column + 1, range.end);
            }
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                // Markdown drops the cells beyond the header's last.
                let dropped = source.get(cells_end..range.end).unwrap_or("");
                if dropped.contains(|character: char| character != '|' && !character.is_whitespace()) {
                    let cause = format!("the row has more cells than the header's {column}");
                    return Err(ReadError::Malformed { line: line_at(source, range.start), cause });
                }
                (row, column) = (row + 1, 0);
            }
            Event::End(TagEnd::Table) => {
                let table = take(&mut builder).finish()?;
                let has_header = (0..table.width()).any(|column| !table.text([0, column]).is_empty());
                found.push(Table { caption: take(&mut caption), marked_header_rows: has_header.into(), ..table })?;
            }
            Event::Text(words) | Event::Code(words) => text.text.push_str(&words),
            Event::SoftBreak | Event::HardBreak => text.text.push(' '),
            Event::InlineHtml(tag) => text.push_tag(&tag),
            Event::Start(Tag::HtmlBlock) => {
                let between = source.get(markup_end..range.start).unwrap_or("");
                markup.extend(between.matches('\n'));
                markup.push_str(&take(&mut text).text.replace('&', "&amp;").replace('<', "&lt;"));
                markup.push_str(&source[range.clone()]);
                markup_end = range.end;
            }
            _ => {}
        }
    }
    html::read(&markup, found)
}

/// The text of a cell or a paragraph.
#[derive(Default)]
struct Inline {
    text: String,
    raised_from: Option<usize>,
}

impl Inline {
    fn push_tag(&mut self, tag: &str) {
        match tag.trim_matches(['<', '>']).trim_end_matches(['/', ' ']).to_ascii_lowercase().as_str() {
            "br" | "p" | "/p" | "li" => self.text.push(' '),
            "sup" => self.raised_from = Some(self.text.len()),
            "/sup" => {
                if let Some(start) = self.raised_from.take() {
                    let raised = self.text.split_off(start);
                    self.text.push_str(&superscript(&raised));
                }
            }
            _ => {}
        }
    }
}

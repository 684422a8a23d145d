//! HTML tables, from pages and from the clipboard.
//!
//! This works on html5ever's tokens rather than its tree. The tree would hide that a table was cut off, and takes
//! several times the memory of the text.

mod content;
mod draft;

use std::cell::RefCell;

use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer};

use self::content::Content;
use self::draft::Draft;
use super::ReadError;
use super::limits::{MAX_CELLS, MAX_NESTING};
use super::read::Found;
use super::text::caption_from;

pub(super) fn read(source: &str, found: &mut Found) -> Result<(), ReadError> {
    // Counting is many times quicker than reading up to the limit.
    let opens_cell = |tag: &&str| matches!(tag.as_bytes(), [b't' | b'T', b'd' | b'D' | b'h' | b'H', b'>' | b' ', ..]);
    if source.split('<').filter(opens_cell).nth(MAX_CELLS).is_some() {
        return Err(ReadError::TooManyCells);
    }
    let tokenizer = Tokenizer::new(Sink::default(), Default::default());
    let input = BufferQueue::default();
    // Fed in pieces, so that reading stops soon after an error.
    let mut rest = source;
    while !rest.is_empty() {
        let (piece, after) = rest.split_at(rest.floor_char_boundary(1 << 16));
        input.push_back(piece.into());
        let _ = tokenizer.feed(&input);
        tokenizer.sink.0.borrow_mut().error.take().map_or(Ok(()), Err)?;
        rest = after;
    }
    tokenizer.end();
    let document = tokenizer.sink.0.take();
    if let Some(&open) = document.open.last() {
        return Err(ReadError::CutOff { line: document.tables[open].line, what: "<table>".into() });
    }
    document.tables.into_iter().try_for_each(|draft| found.push(draft.into_table()?))
}

#[derive(Default)]
struct Sink(RefCell<Document>);

impl TokenSink for Sink {
    type Handle = ();

    fn process_token(&self, token: Token, line: u64) -> TokenSinkResult<()> {
        let document = &mut *self.0.borrow_mut();
        match token {
            _ if document.error.is_some() => {}
            Token::CharacterTokens(text) if !document.in_code => document.content().push_text(&text),
            Token::TagToken(tag) => {
                let raw = match &*tag.name {
                    "script" => Some(RawKind::ScriptData),
                    "style" | "title" | "textarea" => Some(RawKind::Rawtext),
                    _ => None,
                };
                let raw = raw.filter(|_| tag.kind == TagKind::StartTag && !tag.self_closing);
                document.in_code = raw.is_some();
                if let Some(kind) = raw {
                    return TokenSinkResult::RawData(kind);
                }
                document.error = document.see(&tag, line as usize).err();
            }
            _ => {}
        }
        TokenSinkResult::Continue
    }
}

#[derive(Default)]
struct Document {
    /// In the order that they start. A table inside a cell is a table of its own.
    tables: Vec<Draft>,
    open: Vec<usize>,
    cells: usize,
    /// The text outside any table, whose last block may be the next table's caption.
    outside: Content,
    in_code: bool,
    error: Option<ReadError>,
}

impl Document {
    fn content(&mut self) -> &mut Content {
        match self.open.last() {
            Some(&open) => &mut self.tables[open].content,
            None => &mut self.outside,
        }
    }

    fn see(&mut self, tag: &Tag, line: usize) -> Result<(), ReadError> {
        let starts = tag.kind == TagKind::StartTag;
        match (&*tag.name, self.open.last()) {
            ("table", _) if starts => {
                let above = caption_from(std::mem::take(&mut self.outside).last_block());
                self.open.push(self.tables.len());
                self.tables.push(Draft::new(line, above));
            }
            ("table", Some(&open)) => {
                self.tables[open].end_cell();
                self.open.pop();
            }
            ("caption" | "thead" | "tbody" | "tfoot" | "tr" | "td" | "th", Some(&open)) => self.tables[open].see(tag),
            _ if starts => self.content().open(tag),
            _ => self.content().close(tag),
        }
        self.cells += usize::from(starts && matches!(&*tag.name, "table" | "tr" | "td" | "th"));
        if self.cells > 2 * MAX_CELLS {
            Err(ReadError::TooManyCells)
        } else if self.open.last().is_some() && self.open.len() + self.content().depth() > MAX_NESTING {
            Err(ReadError::TooDeep { line })
        } else {
            Ok(())
        }
    }
}

fn attribute<'t>(tag: &'t Tag, name: &str) -> Option<&'t str> {
    tag.attrs.iter().find(|attribute| &*attribute.name.local == name).map(|attribute| &*attribute.value)
}

/// The value of a property in a tag's `style`, in lower case.
fn style(tag: &Tag, property: &str) -> Option<String> {
    let mut declarations = attribute(tag, "style")?.split(';').filter_map(|declaration| declaration.split_once(':'));
    let (_, value) = declarations.rfind(|(name, _)| name.trim().eq_ignore_ascii_case(property))?;
    Some(value.trim().to_ascii_lowercase())
}

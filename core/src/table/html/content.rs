//! The text that a reader sees in a run of HTML.

use html5ever::LocalName;
use html5ever::tokenizer::Tag;

use super::{attribute, style};
use crate::table::limits::MAX_NESTING;
use crate::table::text::superscript;

/// Stands between blocks. It is white space, so a cell's text has a space there.
const BLOCK_BREAK: char = '\u{2029}';

#[derive(Default)]
pub(super) struct Content {
    text: String,
    open: Vec<Element>,
}

struct Element {
    name: LocalName,
    look: Look,
    /// Where its text starts.
    start: usize,
}

#[derive(Clone, Copy)]
enum Look {
    Plain,
    Raised,
    Hidden,
}

impl Content {
    pub fn push_text(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub fn open(&mut self, tag: &Tag) {
        let name = &*tag.name;
        if matches!(name, "p" | "li" | "dd" | "dt" | "option")
            && self.open.last().is_some_and(|last| last.name == tag.name)
        {
            self.close(tag);
        }
        if is_block(name) {
            self.text.push(BLOCK_BREAK);
        }
        let is_void =
            matches!(name, "br" | "hr" | "img" | "input" | "wbr" | "col" | "meta" | "link" | "source" | "area");
        if !is_void && !tag.self_closing && self.depth() <= MAX_NESTING {
            self.open.push(Element { name: tag.name.clone(), look: look(tag), start: self.text.len() });
        }
    }

    pub fn close(&mut self, tag: &Tag) {
        if let Some(depth) = self.open.iter().rposition(|element| element.name == tag.name) {
            self.close_to(depth);
        }
        if is_block(&tag.name) {
            self.text.push(BLOCK_BREAK);
        }
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// Closes whatever is open and hands over the text.
    pub fn take(&mut self) -> String {
        self.close_to(0);
        std::mem::take(&mut self.text)
    }

    pub fn last_block(&self) -> &str {
        self.text.rsplit(BLOCK_BREAK).find(|block| !block.trim().is_empty()).unwrap_or("")
    }

    fn close_to(&mut self, depth: usize) {
        for element in self.open.drain(depth..).rev() {
            match element.look {
                Look::Plain => {}
                Look::Hidden => self.text.truncate(element.start),
                Look::Raised => {
                    let raised = self.text.split_off(element.start);
                    self.text.push_str(&superscript(&raised));
                }
            }
        }
    }
}

fn is_block(name: &str) -> bool {
    matches!(name, "br" | "hr" | "p" | "div" | "li" | "ul" | "ol" | "dd" | "dt" | "pre" | "blockquote" | "figcaption")
        || matches!(name, "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "option")
}

fn look(tag: &Tag) -> Look {
    // Pasted markup comes without the style sheet that hides these.
    const HIDDEN_CLASSES: [&str; 4] = ["sortkey", "mw-editsection", "mw-cite-backlink", "navbar"];
    let has_style = |property, value| style(tag, property).is_some_and(|set| set.starts_with(value));
    let mut classes = attribute(tag, "class").unwrap_or("").split_whitespace();
    if has_style("display", "none")
        || has_style("visibility", "hidden")
        || attribute(tag, "hidden").is_some()
        || &*tag.name == "template"
        || classes.any(|class| HIDDEN_CLASSES.contains(&class))
    {
        Look::Hidden
    } else if &*tag.name == "sup" || has_style("vertical-align", "super") {
        Look::Raised
    } else {
        Look::Plain
    }
}

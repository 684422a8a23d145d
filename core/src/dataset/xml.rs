//! SEM-TAB-FACTS XML: `document > table > (caption | legend | row > cell > evidence | statements > statement)`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::mem::take;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Case, Statement, parse_label};
use crate::Position;
use crate::table::limits::{MAX_CELLS, MAX_NESTING};
use crate::table::{Builder, ReadError, Span, line_at, tidy};

/// Reads a document's tables. There may be none.
pub fn from_xml(text: &str) -> Result<Vec<Case>, ReadError> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut cases = Vec::new();
    let mut draft = Draft::default();
    let mut open: Vec<(BytesStart, usize)> = Vec::new();
    let (mut has_root, mut cells) = (false, 0);
    loop {
        let offset = reader.buffer_position() as usize;
        let malformed = |cause: String| ReadError::Malformed { line: line_at(text, offset), cause };
        let cut_off = |what: String, offset| ReadError::CutOff { line: line_at(text, offset), what };
        match reader.read_event() {
            Ok(Event::Start(element)) => {
                let name = element.name().0;
                if open.is_empty() && !["document", "table"].contains(&name) {
                    return Err(malformed(format!("this XML holds <{name}>, not a SEM-TAB-FACTS <document>")));
                }
                if open.len() == MAX_NESTING {
                    return Err(ReadError::TooDeep { line: line_at(text, offset) });
                }
                draft.see(&element, malformed)?;
                open.push((element, offset));
                has_root = true;
            }
            Ok(Event::End(element)) => {
                open.pop();
                if element.name().0 == "table" {
                    let case = take(&mut draft).into_case()?;
                    cells += case.table.height() * case.table.width();
                    if cells > MAX_CELLS {
                        return Err(ReadError::TooManyCells);
                    }
                    cases.push(case);
                }
            }
            Ok(Event::Eof) => {
                return match open.last() {
                    Some((element, offset)) => Err(cut_off(format!("<{}>", element.name().0), *offset)),
                    None if has_root => Ok(cases),
                    None if text.trim().is_empty() => Err(ReadError::Empty),
                    None => Err(ReadError::NoTable("this is not XML")),
                };
            }
            Ok(_) => {}
            Err(quick_xml::Error::Syntax(_))
                if reader.buffer_position() as usize >= text.len() || text.ends_with('<') =>
            {
                return Err(cut_off("a tag".into(), offset));
            }
            Err(error) => return Err(malformed(error.to_string())),
        }
    }
}

#[derive(Default)]
struct Draft {
    id: String,
    caption: String,
    legend: String,
    builder: Builder,
    last_cell: Position,
    statements: Vec<Statement>,
    /// The relevant cells by statement id, then by version.
    evidence: BTreeMap<String, BTreeMap<String, Vec<Position>>>,
}

impl Draft {
    fn see(&mut self, element: &BytesStart, malformed: impl Fn(String) -> ReadError) -> Result<(), ReadError> {
        let text = |name: &str| attribute(element, name).map_err(|error| malformed(error.to_string()));
        let index = |name: &str| {
            let index = text(name)?.trim().parse::<u32>();
            index.map(|index| index as usize).map_err(|_| malformed(format!("the cell's {name} is not a whole number")))
        };
        match element.name().0 {
            "table" => self.id = text("id")?.into(),
            "caption" => self.caption = tidy(&text("text")?),
            "legend" => self.legend = tidy(&format!("{} {}", self.legend, text("text")?)),
            "cell" => {
                let origin = [index("row-start")?, index("col-start")?];
                let end = [index("row-end")?.max(origin[0]), index("col-end")?.max(origin[1])];
                self.builder.reach(end);
                self.builder.put(origin, &text("text")?)?;
                self.builder.span(Span { origin, rows: end[0] - origin[0] + 1, columns: end[1] - origin[1] + 1 });
                self.last_cell = origin;
            }
            "evidence" if text("type")? == "relevant" => {
                let versions = self.evidence.entry(text("statement_id")?.into()).or_default();
                versions.entry(text("version")?.into()).or_default().push(self.last_cell);
            }
            "statement" => {
                let id = text("id")?;
                self.statements.push(Statement {
                    id: if id.is_empty() { self.statements.len().to_string() } else { id.into() },
                    text: text("text")?.into(),
                    label: parse_label(&text("type")?).map_err(&malformed)?,
                    evidence: Vec::new(),
                    kind: None,
                    logic: None,
                });
            }
            _ => {}
        }
        Ok(())
    }

    fn into_case(mut self) -> Result<Case, ReadError> {
        let mut table = self.builder.finish()?;
        (table.name, table.caption, table.notes) = (tidy(&self.id), self.caption, self.legend);
        for statement in &mut self.statements {
            statement.evidence = self.evidence.remove(&statement.id).unwrap_or_default().into_values().collect();
        }
        Ok(Case { id: self.id, table, statements: self.statements })
    }
}

/// An attribute's value, which is blank when it is missing.
fn attribute<'a>(element: &'a BytesStart, name: &str) -> quick_xml::Result<Cow<'a, str>> {
    match element.try_get_attribute(name)? {
        Some(attribute) => attribute.normalized_value(XmlVersion::Implicit1_0),
        None => Ok(Cow::Borrowed("")),
    }
}

//! Writes findings as SEM-TAB-FACTS XML, which is how SemEval-2021 Task 9 takes submissions.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use veritab_core::Position;

use crate::batch::Checked;
use crate::draft::Draft;
use crate::terminal::plain;

pub const OPENING: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<document>\n";
pub const CLOSING: &str = "</document>\n";

/// A table with every statement's verdict, and every cell marked relevant or irrelevant to each statement.
pub fn write_table(out: &mut dyn Write, id: &str, Checked { case, findings, .. }: &Checked) -> io::Result<()> {
    let table = &case.table;
    writeln!(out, " <table id=\"{}\">", attribute(id))?;
    for (element, text) in [("caption", &table.caption), ("legend", &table.notes)] {
        if !text.is_empty() {
            writeln!(out, "  <{element} text=\"{}\"/>", attribute(text))?;
        }
    }
    let ids: Vec<String> = case.statements.iter().map(|statement| attribute(&statement.id)).collect();
    let evidence: Vec<HashSet<&Position>> = findings.iter().map(|finding| finding.evidence.iter().collect()).collect();
    let mut cells = table.cells().peekable();
    for row in 0..table.height() {
        writeln!(out, "  <row row=\"{row}\">")?;
        while let Some(cell @ [_, column]) = cells.next_if(|[top, _]| *top == row) {
            let [rows, columns] = table.extent(cell);
            let (bottom, right, text) = (row + rows - 1, column + columns - 1, attribute(table.text(cell)));
            let place = format!(r#"col-end="{right}" col-start="{column}" row-end="{bottom}" row-start="{row}""#);
            writeln!(out, "   <cell {place} text=\"{text}\">")?;
            for (id, relevant) in ids.iter().zip(&evidence) {
                let kind = if relevant.contains(&cell) { "relevant" } else { "irrelevant" };
                writeln!(out, r#"    <evidence statement_id="{id}" type="{kind}" version="0"/>"#)?;
            }
            writeln!(out, "   </cell>")?;
        }
        writeln!(out, "  </row>")?;
    }
    writeln!(out, "  <statements>")?;
    for (id, finding) in ids.iter().zip(findings) {
        let (text, verdict) = (attribute(&finding.statement), finding.verdict.name());
        writeln!(out, r#"   <statement id="{id}" text="{text}" type="{verdict}"/>"#)?;
    }
    writeln!(out, "  </statements>\n </table>")
}

/// XML has no way at all to write most control characters, or the two that end the basic plane.
fn attribute(text: &str) -> String {
    quick_xml::escape::escape(plain(text).replace(['\u{fffe}', '\u{ffff}'], "")).into_owned()
}

/// A folder with one document for each input file, under that file's name.
pub struct Submission {
    folder: PathBuf,
    written: HashSet<PathBuf>,
    /// The input file whose tables are arriving, and its document.
    open: Option<(PathBuf, Draft)>,
}

impl Submission {
    pub fn new(folder: &Path, inputs: &[PathBuf]) -> Result<Submission> {
        let name = folder.display();
        let folder = fs::create_dir_all(folder).and_then(|()| folder.canonicalize());
        let folder = folder.with_context(|| format!("{name}: cannot make the folder"))?;
        let overlaps = |input: PathBuf| {
            if input.is_dir() { folder.starts_with(&input) } else { input.parent() == Some(&folder) }
        };
        let is_among_inputs = inputs.iter().filter_map(|input| input.canonicalize().ok()).any(overlaps);
        ensure!(!is_among_inputs, "{name}: the submission could replace the input there: choose another `--out`");
        Ok(Submission { folder, written: HashSet::new(), open: None })
    }

    pub fn add(&mut self, checked: &Checked) -> Result<()> {
        let path = self.folder.join(format!("{}.xml", checked.origin.stem));
        let failed = || format!("{}: cannot be written", path.display());
        let mut document = match self.open.take_if(|(input, _)| *input == checked.origin.file) {
            Some((_, document)) => document,
            None => {
                self.finish()?;
                ensure!(self.written.insert(path.clone()), "{}: two input files have this name", path.display());
                let mut document = Draft::new(&path).with_context(failed)?;
                document.write_all(OPENING.as_bytes()).with_context(failed)?;
                document
            }
        };
        write_table(&mut document, checked.own_id(), checked).with_context(failed)?;
        self.open = Some((checked.origin.file.clone(), document));
        Ok(())
    }

    pub fn finish(&mut self) -> Result<()> {
        let Some((_, mut document)) = self.open.take() else { return Ok(()) };
        let closed = document.write_all(CLOSING.as_bytes()).and_then(|()| document.publish());
        closed.with_context(|| format!("{}: cannot write in the folder", self.folder.display()))
    }
}

//! `veritab predict`: a verdict and evidence for each statement in a data set.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Serialize;
use veritab_core::Finding;

use super::Outcome;
use crate::batch::{BatchArgs, Checked};
use crate::semeval::{self, Submission};
use crate::terminal::{self, Pipe};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    #[arg(long, value_enum, default_value = "jsonl")]
    format: Format,
    /// With `--format semeval`: write a file here for each input file, instead of printing one document
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// A line of JSON for each statement
    Jsonl,
    /// SEM-TAB-FACTS XML, with the verdicts and evidence filled in
    Semeval,
}

#[derive(Serialize)]
struct Line<'a> {
    table_id: &'a str,
    id: &'a str,
    #[serde(flatten)]
    finding: &'a Finding,
}

pub fn run(Args { batch, format, out }: &Args) -> Result<Outcome> {
    ensure!(out.is_none() || *format == Format::Semeval, "`--out` needs `--format semeval`");
    match (format, out) {
        (Format::Jsonl, _) => print_lines(batch),
        (Format::Semeval, None) => print_document(batch),
        (Format::Semeval, Some(folder)) => write_submission(batch, folder),
    }
}

fn print_lines(batch: &BatchArgs) -> Result<Outcome> {
    batch.check(|checked| {
        terminal::print(|out| {
            for Checked { case, findings, .. } in checked {
                for (statement, finding) in case.statements.iter().zip(findings) {
                    terminal::json_line(out, &Line { table_id: &case.id, id: &statement.id, finding })?;
                }
            }
            Ok(())
        })
    })
}

fn print_document(batch: &BatchArgs) -> Result<Outcome> {
    // Table ids repeat from one file to the next, so with several files each keeps its file's name.
    let is_one_file = matches!(&batch.paths[..], [path] if !path.is_dir());
    // Nothing is printed until the model has loaded.
    let mut opening = semeval::OPENING;
    let outcome = batch.check(|checked| {
        terminal::print(|out| {
            out.write_all(std::mem::take(&mut opening).as_bytes())?;
            checked.iter().try_for_each(|table| {
                semeval::write_table(out, if is_one_file { table.own_id() } else { &table.case.id }, table)
            })
        })
    })?;
    terminal::print(|out| write!(out, "{opening}{}", semeval::CLOSING))?;
    Ok(outcome)
}

fn write_submission(batch: &BatchArgs, folder: &Path) -> Result<Outcome> {
    let mut submission = Submission::new(folder, &batch.paths)?;
    let outcome =
        batch.check(|checked| checked.iter().try_for_each(|table| submission.add(table)).map(|()| Pipe::Open))?;
    submission.finish().map(|()| outcome)
}

//! `veritab eval`: scores the model against a data set's labels.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use veritab_core::Verdict;

use super::{Outcome, triage};
use crate::batch::BatchArgs;
use crate::draft::Draft;
use crate::forum::is_forum;
use crate::report::Report;
use crate::score::{Scores, Tally, shown};
use crate::terminal::{self, Pipe, plain};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// Print the scores as one line of JSON
    #[arg(long)]
    json: bool,
    /// Also write a page with plots, and each error beside its table
    #[arg(long, value_name = "FILE.html", value_parser = html_file)]
    report: Option<PathBuf>,
}

/// Insisting on the ending keeps `--report data/*.xml` from writing over a data file.
fn html_file(text: &str) -> Result<PathBuf, &'static str> {
    let is_html = [".html", ".htm"].iter().any(|ending| text.to_lowercase().ends_with(ending));
    is_html.then(|| text.into()).ok_or("the report's name must end in .html")
}

pub fn run(args: &Args) -> Result<Outcome> {
    if is_forum(&args.batch.paths[0], args.batch.text.encoding) {
        ensure!(args.report.is_none(), "`--report` is for statements about tables, not for forum questions");
        return triage::eval(&args.batch, args.json);
    }
    let (mut tally, mut report) = (Tally::default(), Report::default());
    let outcome = args.batch.check(|checked| {
        for table in checked {
            tally.add(&table.case, &table.findings);
            if args.report.is_some() {
                report.add(table);
            }
        }
        Ok(Pipe::Open)
    })?;
    let scores = tally.scores();
    if scores.statements + scores.statements_with_evidence == 0 {
        ensure!(
            outcome == Outcome::BadInput,
            "no statement has a label to score against: `veritab predict` needs none"
        );
    } else {
        terminal::print(|out| if args.json { terminal::json_line(out, &scores) } else { write_text(out, &scores) })?;
        if let Some(path) = &args.report {
            let page = report.html(&scores, &args.batch.model.name())?;
            let written = Draft::of(path, page.as_bytes()).and_then(Draft::publish);
            written.with_context(|| format!("{}: cannot be written", path.display()))?;
        }
    }
    Ok(outcome)
}

fn write_text(out: &mut dyn Write, scores: &Scores) -> io::Result<()> {
    writeln!(out, "{}\n", scores.headline())?;
    for (name, score, meaning) in scores.lines() {
        let score = shown(score);
        writeln!(out, "{}", format!("{name:<19} {score:>6}  {meaning}").trim_end())?;
    }
    writeln!(out, "\nlabel \\ verdict  entailed   refuted   unknown")?;
    for (label, [entailed, refuted, unknown]) in Verdict::ALL.into_iter().zip(scores.confusion) {
        writeln!(out, "{:<15} {entailed:>9} {refuted:>9} {unknown:>9}", label.name())?;
    }
    if !scores.by_kind.is_empty() {
        writeln!(out, "\n{:<19} {:>8} {:>11}", "kind", "accuracy", "statements")?;
    }
    for (kind, score) in &scores.by_kind {
        writeln!(out, "{:<19} {:>8.2} {:>11}", plain(kind), score.accuracy, score.statements)?;
    }
    Ok(())
}

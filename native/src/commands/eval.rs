//! `veritab eval`: scores the model against a data set's labels.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use veritab_core::Verdict;

use super::Outcome;
use crate::batch::BatchArgs;
use crate::score::{Scores, Tally};
use crate::terminal::{self, Pipe, plain};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// Print the scores as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let mut tally = Tally::default();
    let outcome = args.batch.check(|checked| {
        checked.iter().for_each(|(case, findings)| tally.add(case, findings));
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
    }
    Ok(outcome)
}

fn write_text(out: &mut dyn Write, scores: &Scores) -> io::Result<()> {
    write!(out, "{} labelled statements on {} tables", scores.statements, scores.tables)?;
    if scores.unlabelled > 0 {
        write!(out, " ({} more have no label)", scores.unlabelled)?;
    }
    writeln!(out, "; scores in percent\n")?;
    let with_evidence = format!("per table; {} statements have evidence", scores.statements_with_evidence);
    let lines = [
        ("3-way", scores.three_way, "accuracy per table, averaged over tables"),
        ("2-way", scores.two_way, "the same, without statements labelled unknown"),
        ("evidence F1", scores.evidence_f1, &with_evidence),
        ("accuracy", scores.accuracy, "over all statements"),
        (
            "two-label accuracy",
            scores.two_label_accuracy,
            "taking the likelier of entailed and refuted, as TabFact does",
        ),
        ("macro-F1", scores.macro_f1, "over the labels in the data"),
        ("precision", scores.precision, "of the verdicts that are not unknown"),
        ("  of entailed", scores.entailed_precision, ""),
        ("  of refuted", scores.refuted_precision, ""),
        ("false passes", scores.false_passes, "refuted or unknown, yet called entailed at 0.9 or more"),
        ("calibration error", scores.calibration_error, "mean gap between confidence and accuracy"),
        ("backed by a program", scores.backed_by_program, "of the verdicts that are not unknown"),
    ];
    for (name, score, meaning) in lines {
        let score = score.map_or("-".into(), |score| format!("{score:.2}"));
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

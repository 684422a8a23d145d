//! `veritab verify`: checks statements against one table.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use console::Style;
use veritab_core::{Finding, MAX_STATEMENT_CHARS, Verdict, sentences};

use super::Outcome;
use crate::batch::Checker;
use crate::inputs::{display_name, is_stdin};
use crate::model::ModelArgs;
use crate::table_file::TableArgs;
use crate::terminal::{self, plain};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// The statements to check, each in quotes
    #[arg(value_name = "STATEMENT", required_unless_present = "text")]
    statements: Vec<String>,
    /// Check a document sentence by sentence (- for standard input)
    #[arg(long, value_name = "FILE")]
    text: Option<PathBuf>,
    /// Print a line of JSON for each statement
    #[arg(long)]
    json: bool,
    /// Exit 1 unless a program shows every statement to be entailed
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    model: ModelArgs,
}

pub fn run(args: &Args) -> Result<Outcome> {
    let both_piped = is_stdin(&args.table.path) && args.text.as_deref().is_some_and(is_stdin);
    ensure!(!both_piped, "the table and the text cannot both come from standard input");
    let table = args.table.read()?;
    let statements = statements(args)?;
    let statements: Vec<&str> = statements.iter().map(String::as_str).collect();
    let findings = Checker::new(args.model.load()?).verify_all(&table, &statements)?;
    let show = if args.json { terminal::json_line::<Finding> } else { write_finding };
    terminal::print(|out| findings.iter().try_for_each(|finding| show(out, finding)))?;
    let warnings: BTreeSet<&String> = findings.iter().flat_map(|finding| &finding.warnings).collect();
    for warning in warnings {
        terminal::note(&format!("warning: {}: {warning}", display_name(&args.table.path)));
    }
    let is_shown = |finding: &Finding| finding.verdict == Verdict::Entailed && finding.program.is_some();
    Ok(if args.strict && !findings.iter().all(is_shown) { Outcome::NotShown } else { Outcome::Done })
}

/// The statements given as arguments, then the document's sentences.
fn statements(args: &Args) -> Result<Vec<String>> {
    let mut statements = args.statements.clone();
    let Some(path) = &args.text else { return Ok(statements) };
    let (name, text) = (display_name(path), args.table.text.read_text(path)?);
    let text = console::strip_ansi_codes(&text);
    let ranges = sentences(&text);
    ensure!(!ranges.is_empty(), "{name}: there is no sentence to check");
    for range in ranges {
        let sentence = text[range.clone()].split_whitespace().collect::<Vec<_>>().join(" ");
        ensure!(
            sentence.chars().count() <= MAX_STATEMENT_CHARS,
            "{name}: line {}: the sentence is over the limit of {MAX_STATEMENT_CHARS} characters",
            text[..range.start].matches('\n').count() + 1
        );
        statements.push(sentence);
    }
    Ok(statements)
}

fn write_finding(out: &mut dyn Write, finding: &Finding) -> io::Result<()> {
    let (sign, style) = match finding.verdict {
        Verdict::Entailed => ('✓', Style::new().green()),
        Verdict::Refuted => ('✗', Style::new().red()),
        Verdict::Unknown => ('?', Style::new().yellow()),
    };
    let verdict = style.apply_to(format!("{sign} {:<8}", finding.verdict.name()));
    writeln!(out, "{verdict}  {}\n{:12}{}", plain(&finding.statement), "", plain(&finding.explanation))
}

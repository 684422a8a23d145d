//! The `veritab` command line. The library to build on is `veritab-core`.

mod batch;
mod commands;
pub mod device;
mod draft;
mod forum;
mod hub;
pub mod inputs;
mod model;
mod model_folder;
pub mod pretrained;
pub mod progress;
mod report;
mod score;
mod semeval;
mod shared_encoder;
mod table_file;
mod terminal;
mod train;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{Outcome, completions, eval, export, predict, table, triage, verify};

/// Checks statements against a table and shows the working.
#[derive(Parser)]
#[command(name = "veritab", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "Example:
  veritab verify revenue.csv \"Revenue rose 12% in 2024.\"

Exit status: 0 when the work was done, 1 when `verify --strict` fails a statement, 2 for bad input.";

#[derive(Subcommand)]
enum Command {
    /// Check statements against a table
    Verify(verify::Args),
    /// Show how a table was understood
    Table(table::Args),
    /// Check every statement in data set files, and print JSON lines or SemEval XML
    Predict(predict::Args),
    /// Score the model against the labels in data set files
    Eval(eval::Args),
    /// Train a model on labelled statements
    #[command(subcommand)]
    Train(commands::train::Recipe),
    /// Write a model as a bundle that the page loads by URL
    Export(export::Args),
    /// Say whether forum questions are factual, ask for opinions, or are socializing
    Triage(triage::Args),
    /// Print a script that lets a shell complete commands and options
    Completions(completions::Args),
}

/// Does what the process's arguments ask.
pub fn run() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Verify(args) => verify::run(&args),
        Command::Table(args) => table::run(&args),
        Command::Predict(args) => predict::run(&args),
        Command::Eval(args) => eval::run(&args),
        Command::Train(recipe) => commands::train::run(recipe),
        Command::Export(args) => export::run(&args),
        Command::Triage(args) => triage::run(&args),
        Command::Completions(args) => completions::run(&args, Cli::command()),
    };
    let outcome = outcome.unwrap_or_else(|error| {
        terminal::report(&error);
        Outcome::BadInput
    });
    ExitCode::from(outcome as u8)
}

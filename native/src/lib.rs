//! The `veritab` command line.

mod commands;
pub mod device;
pub mod inputs;
pub mod progress;
mod table_file;
mod terminal;
mod train;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::commands::{Outcome, table};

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
    /// Show how a table was understood
    Table(table::Args),
    /// Train a model on labelled statements
    Train(commands::train::Args),
}

/// Does what the process's arguments ask.
pub fn run() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Table(args) => table::run(&args),
        Command::Train(args) => commands::train::run(args).map(|()| Outcome::Done),
    };
    let outcome = outcome.unwrap_or_else(|error| {
        terminal::report(&error);
        Outcome::BadInput
    });
    ExitCode::from(outcome as u8)
}

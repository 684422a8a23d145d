//! `veritab predict`: a line of JSON for each statement in a data set.

use anyhow::Result;
use serde::Serialize;
use veritab_core::Finding;

use super::Outcome;
use crate::batch::BatchArgs;
use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
}

#[derive(Serialize)]
struct Line<'a> {
    table_id: &'a str,
    id: &'a str,
    #[serde(flatten)]
    finding: &'a Finding,
}

pub fn run(args: &Args) -> Result<Outcome> {
    args.batch.check(|checked| {
        terminal::print(|out| {
            for (case, findings) in checked {
                for (statement, finding) in case.statements.iter().zip(findings) {
                    terminal::json_line(out, &Line { table_id: &case.id, id: &statement.id, finding })?;
                }
            }
            Ok(())
        })
    })
}

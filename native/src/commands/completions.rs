//! `veritab completions`: prints a shell's completion script.

use anyhow::Result;
use clap_complete::Shell;

use super::Outcome;
use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> Result<Outcome> {
    // The generator panics when a write fails, as one to a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "veritab", &mut script);
    terminal::print(|out| out.write_all(&script))?;
    Ok(Outcome::Done)
}

//! Checks a stream of cases on every core, and hands the findings over in input order.

use std::iter;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, PoisonError};
use std::thread;

use anyhow::{Context, Result};
use rayon::prelude::*;
use veritab_core::dataset::Case;
use veritab_core::{Finding, Table, VerifyError};

use crate::commands::Outcome;
use crate::inputs::{self, Origin, Record};
use crate::model::{Model, ModelArgs};
use crate::progress::Progress;
use crate::table_file::EncodingArg;
use crate::terminal::{self, Pipe};

/// Tables read ahead and checked together, for each thread. This bounds memory.
const TABLES_PER_THREAD: usize = 32;
/// A table with more statements than this is shared between threads.
const STATEMENTS_PER_TASK: usize = 128;

#[derive(clap::Args)]
pub struct BatchArgs {
    /// SEM-TAB-FACTS XML or table JSONL files (plain or .gz), folders of them, or - for standard input
    #[arg(value_name = "FILES", required = true)]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub text: EncodingArg,
    #[command(flatten)]
    pub model: ModelArgs,
}

/// A case with a finding for each of its statements.
pub struct Checked {
    pub origin: Origin,
    pub case: Case,
    pub findings: Vec<Finding>,
}

impl Checked {
    /// The table's id without its file's name.
    pub fn own_id(&self) -> &str {
        self.case.id.strip_prefix(&format!("{}/", self.origin.stem)).unwrap_or(&self.case.id)
    }
}

impl BatchArgs {
    /// Gives `take` the checked cases, several at a time, until they end or its pipe closes. Bad records are reported.
    pub fn check(&self, mut take: impl FnMut(&[Checked]) -> Result<Pipe>) -> Result<Outcome> {
        let checker = Checker::new(self.model.load()?);
        let chunk_size = TABLES_PER_THREAD * rayon::current_num_threads();
        let records = read_ahead(inputs::records(&self.paths, self.text.encoding), chunk_size);
        let mut outcome = Outcome::Done;
        // A chunk is whatever has arrived, so a program that writes one line and waits gets its answer.
        while let Ok(first) = records.recv() {
            let chunk: Vec<_> = iter::once(first).chain(records.try_iter()).take(chunk_size).collect();
            let results: Vec<_> = chunk.into_par_iter().with_max_len(1).map(|record| checker.check(record?)).collect();
            let mut checked = Vec::new();
            for result in results {
                match result {
                    Ok(case) => checked.push(case),
                    Err(error) => {
                        checker.progress.suspend(|| terminal::report(&error));
                        outcome = Outcome::BadInput;
                    }
                }
            }
            if checker.progress.suspend(|| take(&checked))? == Pipe::Closed {
                break;
            }
        }
        Ok(outcome)
    }
}

/// The thread is not joined, since it may be waiting on standard input when the work stops.
fn read_ahead<T: Send + 'static>(mut items: impl Iterator<Item = T> + Send + 'static, bound: usize) -> Receiver<T> {
    let (sender, receiver) = mpsc::sync_channel(bound);
    thread::spawn(move || items.try_for_each(|item| sender.send(item)));
    receiver
}

/// Checks statements on every core, with a copy of the model for each busy thread.
pub struct Checker {
    /// The first is only ever copied.
    idle: Mutex<Vec<Box<dyn Model>>>,
    progress: Progress,
}

impl Checker {
    pub fn new(model: Box<dyn Model>) -> Checker {
        Checker { idle: Mutex::new(vec![model]), progress: Progress::new("statements checked", None) }
    }

    pub fn verify_all(&self, table: &Table, statements: &[&str]) -> Result<Vec<Finding>, VerifyError> {
        let tasks = statements.par_chunks(STATEMENTS_PER_TASK).map(|statements| self.run_task(table, statements));
        let mut findings = Vec::with_capacity(statements.len());
        for task in tasks.collect::<Vec<_>>() {
            // A task numbers only its own statements.
            findings.extend(task.map_err(|error| match error {
                VerifyError::BlankStatement(number) => VerifyError::BlankStatement(findings.len() + number),
                VerifyError::LongStatement(number) => VerifyError::LongStatement(findings.len() + number),
                other => other,
            })?);
        }
        Ok(findings)
    }

    fn check(&self, Record { place, origin, case }: Record) -> Result<Checked> {
        let statements: Vec<&str> = case.statements.iter().map(|statement| statement.text.as_str()).collect();
        let findings = self.verify_all(&case.table, &statements).context(place)?;
        Ok(Checked { origin, case, findings })
    }

    fn run_task(&self, table: &Table, statements: &[&str]) -> Result<Vec<Finding>, VerifyError> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let model = match &mut *idle() {
            models if models.len() > 1 => models.swap_remove(1),
            models => models[0].duplicate(),
        };
        let findings = model.verify_all(table, statements);
        idle().push(model);
        self.progress.advance(statements.len() as u64);
        findings
    }
}

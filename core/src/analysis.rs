//! Everything that exact code can say about a statement, before the network chooses.

use crate::link::{Index, Links, Sentence};
use crate::program::{Outcome, Reading, Truth};
use crate::search;

/// A reading, with the outcome of each of its checks.
pub(crate) struct Run {
    pub reading: Reading,
    pub outcomes: Vec<Outcome>,
    pub truth: Truth,
}

pub(crate) struct Analysis<'s> {
    pub links: Links<'s>,
    pub runs: Vec<Run>,
}

impl<'s> Analysis<'s> {
    pub fn new(index: &Index, sentence: Sentence<'s>) -> Analysis<'s> {
        let links = Links::new(index, sentence);
        let run = |reading: Reading| {
            let outcomes: Vec<_> = reading.checks.iter().map(|check| check.run(index)).collect();
            Run { truth: Truth::all(outcomes.iter().map(|outcome| outcome.truth)), reading, outcomes }
        };
        let runs = search::readings(index, &links).into_iter().map(run).collect();
        Analysis { links, runs }
    }
}

impl Run {
    pub fn checks(&self) -> impl Iterator<Item = (&crate::program::Check, &Outcome)> {
        self.reading.checks.iter().zip(&self.outcomes)
    }
}

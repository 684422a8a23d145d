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
        Analysis::propose(index, sentence).run(index, |_| true)
    }

    /// With no reading run yet, which is enough to rank them.
    pub fn propose(index: &Index, sentence: Sentence<'s>) -> Analysis<'s> {
        let links = Links::new(index, sentence);
        let unrun = |reading| Run { reading, outcomes: Vec::new(), truth: Truth::Undefined };
        Analysis { runs: search::readings(index, &links).into_iter().map(unrun).collect(), links }
    }

    /// Runs the wanted readings, by their place, and drops the rest.
    pub fn run(self, index: &Index, is_wanted: impl Fn(usize) -> bool) -> Analysis<'s> {
        let run = |(_, Run { reading, .. }): (usize, Run)| {
            let outcomes: Vec<_> = reading.checks.iter().map(|check| check.run(index)).collect();
            Run { truth: Truth::all(outcomes.iter().map(|outcome| outcome.truth)), reading, outcomes }
        };
        let runs = self.runs.into_iter().enumerate().filter(|(at, _)| is_wanted(*at)).map(run).collect();
        Analysis { runs, ..self }
    }
}

impl Run {
    pub fn checks(&self) -> impl Iterator<Item = (&crate::program::Check, &Outcome)> {
        self.reading.checks.iter().zip(&self.outcomes)
    }
}

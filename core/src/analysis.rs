//! Everything that exact code can say about a statement, before the network chooses.

use crate::link::{Index, Links, Sentence};
use crate::model::Example;
use crate::program::{Outcome, Reading};
use crate::{Table, search};

pub(crate) struct Analysis<'s> {
    pub links: Links<'s>,
    /// Each reading, with the outcome of each of its checks.
    pub readings: Vec<(Reading, Vec<Outcome>)>,
}

impl<'s> Analysis<'s> {
    /// `None` when the statement has too many words to read.
    pub fn new(index: &Index, statement: &'s str) -> Option<Analysis<'s>> {
        let links = Links::new(index, Sentence::new(&index.sheet, statement)?);
        let run = |reading: Reading| {
            let outcomes = reading.checks.iter().map(|check| check.run(index)).collect();
            (reading, outcomes)
        };
        let readings = search::readings(index, &links).into_iter().map(run).collect();
        Some(Analysis { links, readings })
    }
}

impl Example {
    /// What the network would be shown for each statement; `None` for one that has too many words.
    pub fn all<'s>(table: &Table, statements: impl IntoIterator<Item = &'s str>) -> Vec<Option<Example>> {
        let index = Index::new(table);
        statements.into_iter().map(|statement| Some(Example::new(&index, &Analysis::new(&index, statement)?))).collect()
    }
}

//! A statement as a trainer needs it.

use burn::prelude::Backend;

use super::logic::Gist;
use super::{CellFacts, Example};
use crate::VerifyError;
use crate::analysis::Analysis;
use crate::dataset::Case;
use crate::link::{Index, Sentence};
use crate::meaning::Reader;

pub struct Lesson {
    pub example: Example,
    /// For a statement with a logical form: whether each reading has its meaning.
    pub faithful: Option<Vec<bool>>,
    /// For a statement with evidence.
    pub cells: Option<CellFacts>,
}

impl Lesson {
    /// One for each statement; `None` for one that has too many words. A reader makes them lessons for `base`.
    pub async fn all<B: Backend>(case: &Case, reader: Option<&Reader<B>>) -> Result<Vec<Option<Lesson>>, VerifyError> {
        let index = Index::new(&case.table);
        let mut sentences: Vec<_> =
            case.statements.iter().map(|statement| Sentence::new(&index.sheet, &statement.text)).collect();
        if let Some(reader) = reader {
            reader.read(&index, sentences.iter_mut().flatten().collect()).await?;
        }
        let lessons = sentences.into_iter().zip(&case.statements).map(|(sentence, statement)| {
            let analysis = Analysis::new(&index, sentence?);
            let faithful = statement.logic.as_ref().map(|logic| {
                let gist = Gist::parse(&index, logic);
                analysis
                    .runs
                    .iter()
                    .map(|run| gist.as_ref().is_some_and(|gist| gist.is_meant_by(&index, run)))
                    .collect()
            });
            let cells = (!statement.evidence.is_empty()).then(|| CellFacts::new(&index, &analysis, |_| true));
            Some(Lesson { example: Example::new(&index, &analysis), faithful, cells: cells.flatten() })
        });
        Ok(lessons.collect())
    }
}

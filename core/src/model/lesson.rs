//! A statement as a trainer needs it.

use burn::prelude::Backend;

use super::logic::Gist;
use super::{CellFacts, Example};
use crate::analysis::Analysis;
use crate::dataset::{Case, Statement};
use crate::link::{Index, Sentence, with_index};
use crate::meaning::Reader;
use crate::{Position, VerifyError};

pub struct Lesson {
    pub example: Example,
    /// For a statement with a logical form: whether each reading has its meaning.
    pub faithful: Option<Vec<bool>>,
    /// For a statement with evidence: the table's cells, and those that are evidence.
    pub cells: Option<(CellFacts, Vec<Position>)>,
}

impl Lesson {
    /// One for each statement; `None` for one that has too many words. A reader makes them lessons for `base`.
    pub async fn all<B: Backend>(case: &Case, reader: Option<&Reader<B>>) -> Result<Vec<Option<Lesson>>, VerifyError> {
        let learn = async |index: &Index, texts: &[&str], places: &[usize]| {
            let mut sentences: Vec<_> = texts.iter().map(|text| Sentence::new(&index.sheet, text)).collect();
            if let Some(reader) = reader {
                reader.read(index, sentences.iter_mut().flatten().collect()).await?;
            }
            let lessons = sentences.into_iter().zip(places);
            Ok(lessons.map(|(sentence, &at)| Some(Lesson::new(index, sentence?, &case.statements[at]))).collect())
        };
        with_index(&case.table, &case.statements.iter().map(|statement| &statement.text).collect::<Vec<_>>(), learn)
            .await
    }

    fn new(index: &Index, sentence: Sentence, statement: &Statement) -> Lesson {
        let (analysis, table) = (Analysis::new(index, sentence), index.sheet.table);
        let faithful = statement.logic.as_ref().map(|logic| {
            let gist = Gist::parse(index, logic);
            analysis.runs.iter().map(|run| gist.as_ref().is_some_and(|gist| gist.is_meant_by(index, run))).collect()
        });
        let cells = statement.evidence.first().and_then(|evidence| {
            let relevant = evidence.iter().map(|&cell| table.origin(table.as_given(cell))).collect();
            Some((CellFacts::new(index, &analysis, |_| true)?, relevant))
        });
        Lesson { example: Example::new(index, &analysis), faithful, cells }
    }
}

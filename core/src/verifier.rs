//! Runs the whole method: understand the table, read each statement, let the network decide, and explain.

use burn::prelude::{Backend, Tensor};
use burn::tensor::activation::softmax;

use crate::analysis::Analysis;
use crate::cores::{self, CORES, each};
use crate::encoder::read_back;
use crate::link::{Index, Sentence, with_index};
use crate::meaning::Reader;
use crate::model::{Batch, Example, Model};
use crate::{Finding, ModelFiles, Table, explain, table};

/// The backend that runs everywhere.
pub type Cpu = burn::backend::Flex;

/// The longest statement that is accepted.
pub const MAX_STATEMENT_CHARS: usize = 2000;
/// Statements go to the network this many at a time, or one for each core on a large table.
const BATCH: usize = 16;
/// On a large table, a reading with less belief than this is not run.
const WORTH_RUNNING: f32 = 0.02;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    #[error("statement {0} is blank")]
    BlankStatement(usize),
    #[error("statement {0} is longer than {MAX_STATEMENT_CHARS} characters: check it a sentence at a time")]
    LongStatement(usize),
    #[error("question {0} is blank")]
    BlankQuestion(usize),
    #[error("the model cannot be used: {0}")]
    Model(String),
    #[error("the device failed: {0}")]
    Device(String),
}

/// A model on a device, ready to check statements. Clones share the weights.
///
/// ```
/// # use veritab_core::{Table, Verdict, Verifier};
/// let table = Table::from_rows([["City", "Population"], ["Oslo", "709,000"], ["Bergen", "291,000"]]);
/// let finding = pollster::block_on(Verifier::lite()?.verify(&table, "Bergen has a larger population than Oslo."))?;
/// assert_eq!(finding.verdict, Verdict::Refuted);
/// # Ok::<(), veritab_core::VerifyError>(())
/// ```
#[derive(Clone)]
pub struct Verifier<B: Backend = Cpu> {
    model: Model<B>,
    device: B::Device,
}

impl Verifier {
    /// The built-in model, on the CPU.
    pub fn lite() -> Result<Verifier, VerifyError> {
        Verifier::load(ModelFiles::LITE, &Default::default())
    }
}

impl<B: Backend> Verifier<B> {
    pub fn load(files: ModelFiles, device: &B::Device) -> Result<Self, VerifyError> {
        let (manifest, mut tensors) = files.open("lite")?;
        Ok(Verifier::of(Model::new(manifest, &mut tensors, 0, device)?, device))
    }

    pub(crate) fn of(model: Model<B>, device: &B::Device) -> Self {
        Verifier { model, device: device.clone() }
    }

    pub async fn verify(&self, table: &Table, statement: &str) -> Result<Finding, VerifyError> {
        Ok(self.verify_all(table, &[statement]).await?.remove(0))
    }

    /// One finding for each statement, in order. The table is understood only once.
    pub async fn verify_all(&self, table: &Table, statements: &[impl AsRef<str>]) -> Result<Vec<Finding>, VerifyError> {
        findings_by(table, statements, async |index, statements| self.check(index, statements, without_encoder).await)
            .await
    }

    /// The same for `base`. Its encoder reads only the statements that `lite`, if given, is not sure of.
    pub(crate) async fn verify_with(
        &self,
        reader: &Reader<B>,
        lite: Option<&(Verifier, f32)>,
        table: &Table,
        statements: &[&str],
    ) -> Result<Vec<Finding>, VerifyError> {
        let read = async |index: &Index, sentences: Vec<&mut Sentence>| reader.read(index, sentences).await;
        let check = async |index: &Index, statements: &[&str]| {
            let Some(&(ref lite, sure)) = lite else {
                return self.check(index, statements, read).await;
            };
            let mut findings = lite.check(index, statements, without_encoder).await?;
            let unsure: Vec<usize> = (0..findings.len()).filter(|&at| !findings[at].is_shown_with(sure)).collect();
            let again = self.check(index, &unsure.iter().map(|&at| statements[at]).collect::<Vec<_>>(), read).await?;
            unsure.into_iter().zip(again).for_each(|(at, finding)| findings[at] = finding);
            Ok(findings)
        };
        findings_by(table, statements, check).await
    }

    /// `read` is a closure so that a program with only `lite` links no encoder.
    async fn check(
        &self,
        index: &Index<'_>,
        statements: &[&str],
        read: impl AsyncFn(&Index, Vec<&mut Sentence>) -> Result<(), VerifyError>,
    ) -> Result<Vec<Finding>, VerifyError> {
        let table = index.sheet.table;
        let mut findings = Vec::with_capacity(statements.len());
        let is_large = cores::is_large(table);
        for statements in statements.chunks(if is_large { CORES } else { BATCH }) {
            let mut sentences: Vec<_> = statements.iter().map(|text| Sentence::new(&index.sheet, text)).collect();
            read(index, sentences.iter_mut().flatten().collect()).await?;
            let were_read: Vec<bool> = sentences.iter().map(Option::is_some).collect();
            let sentences: Vec<_> = sentences.into_iter().flatten().collect();
            let analyses = if is_large {
                self.run_the_likely(index, each(true, sentences, |sentence| Analysis::propose(index, sentence))).await?
            } else {
                sentences.into_iter().map(|sentence| Analysis::new(index, sentence)).collect()
            };
            let (judged, cells) = (self.judged(index, analyses).await?, &self.model.cells);
            let explain =
                |(analysis, verdicts, beliefs): Judged| explain::finding(index, &analysis, verdicts, &beliefs, cells);
            let mut explained = each(is_large, judged, explain).into_iter();
            findings.extend(statements.iter().zip(were_read).map(|(statement, was_read)| {
                was_read.then(|| explained.next()).flatten().unwrap_or_else(|| explain::unread(statement))
            }));
        }
        explain::add_warnings(&index.sheet, &mut findings);
        for Finding { evidence, .. } in &mut findings {
            evidence.iter_mut().for_each(|cell| *cell = table.as_given(*cell));
            evidence.sort_unstable();
        }
        Ok(findings)
    }

    /// The ranker never sees an outcome, so it can say beforehand which readings are worth the time.
    async fn run_the_likely<'s>(
        &self,
        index: &Index<'_>,
        proposed: Vec<Analysis<'s>>,
    ) -> Result<Vec<Analysis<'s>>, VerifyError> {
        // The others are measured against the first.
        let run =
            |(analysis, _, beliefs): Judged<'s>| analysis.run(index, |at| at == 0 || beliefs[at] >= WORTH_RUNNING);
        Ok(each(true, self.judged(index, proposed).await?, run))
    }

    async fn judged<'s>(&self, index: &Index<'_>, analyses: Vec<Analysis<'s>>) -> Result<Vec<Judged<'s>>, VerifyError> {
        if analyses.is_empty() {
            return Ok(Vec::new());
        }
        let mut examples: Vec<_> = analyses.iter().map(|analysis| Example::new(index, analysis)).collect();
        examples.iter_mut().for_each(|example| self.model.vocabularies.translate(example));
        let batch = Batch::new(&examples.iter().collect::<Vec<_>>(), &self.device);
        let judgement = self.model.network.forward(&batch);
        let verdicts = softmax(judgement.logits / self.model.manifest.temperature, 1);
        // One read for the whole batch: in a browser each costs a round trip to the GPU.
        let numbers = read_back(Tensor::cat(vec![verdicts, judgement.beliefs], 1)).await?;
        let rows = analyses.into_iter().zip(numbers.chunks(3 + batch.shape[2]));
        Ok(rows.map(|(analysis, row)| (analysis, [row[0], row[1], row[2]], row[3..].to_vec())).collect())
    }
}

/// With the probability of each verdict, and the ranker's belief in each reading.
type Judged<'s> = (Analysis<'s>, [f32; 3], Vec<f32>);

async fn without_encoder(_: &Index<'_>, _: Vec<&mut Sentence<'_>>) -> Result<(), VerifyError> {
    Ok(())
}

async fn findings_by(
    table: &Table,
    statements: &[impl AsRef<str>],
    check: impl AsyncFn(&Index, &[&str]) -> Result<Vec<Finding>, VerifyError>,
) -> Result<Vec<Finding>, VerifyError> {
    check_statements(statements)?;
    let mut findings = with_index(table, statements, async |index, texts, _| check(index, texts).await).await?;
    for (finding, given) in findings.iter_mut().zip(statements) {
        given.as_ref().clone_into(&mut finding.statement);
    }
    Ok(findings)
}

pub(crate) fn check_statements(statements: &[impl AsRef<str>]) -> Result<(), VerifyError> {
    for (number, statement) in (1..).zip(statements.iter().map(AsRef::as_ref)) {
        if table::visible(statement).trim().is_empty() {
            return Err(VerifyError::BlankStatement(number));
        } else if statement.chars().count() > MAX_STATEMENT_CHARS {
            return Err(VerifyError::LongStatement(number));
        }
    }
    Ok(())
}

//! Checks statements with a model of any recipe. Code that needs only `lite` stays smaller with a [`Verifier`].

use burn::prelude::Backend;

use crate::encoder::Checkpoint;
use crate::meaning::Reader;
use crate::model::Model;
use crate::siamese::Siamese;
use crate::store::{Header, MANIFEST_FILE, Tensors, fault, parse_json};
use crate::tapas::Tapas;
use crate::verifier::check_statements;
use crate::{Cpu, Finding, ModelFiles, Table, Verifier, VerifyError};

/// A model for the verdicts, and perhaps another for the evidence. `lite` does whatever they leave undone.
#[derive(Clone)]
pub struct Pipeline<B: Backend = Cpu> {
    programs: Verifier<B>,
    reader: Option<Reader<B>>,
    /// Goes before a `base` model that defers to it, with the probability at which its verdicts stand.
    lite: Option<(Verifier, f32)>,
    verdicts: Option<Tapas<B>>,
    evidence: Option<Siamese<B>>,
}

impl<B: Backend> Pipeline<B> {
    /// Takes a `lite` or a `tapas` model, or a `base` bundle, which holds its encoder.
    pub fn load(files: ModelFiles, device: &B::Device) -> Result<Self, VerifyError> {
        let (lite, verdicts) = match Header::parse(files.manifest)?.recipe.as_str() {
            "lite" => (files, None),
            "base" => {
                let mut checkpoint = Checkpoint::stored(files)?;
                let reader = Reader::from_checkpoint(&mut checkpoint, device)?;
                return Pipeline::with_reader(files, checkpoint.tensors, reader, device);
            }
            "tapas" => (ModelFiles::LITE, Some(Tapas::load(files, device)?)),
            "siamese" => return Err(fault("a siamese model gives no verdicts: use it as the evidence model")),
            other => return Err(fault(format!("this version of Veritab has no recipe {other:?}"))),
        };
        Ok(Pipeline { programs: Verifier::load(lite, device)?, reader: None, lite: None, verdicts, evidence: None })
    }

    /// Takes what `veritab train base` wrote, and the encoder that it was trained on.
    pub fn base(trained: ModelFiles, reader: Reader<B>, device: &B::Device) -> Result<Self, VerifyError> {
        Pipeline::with_reader(trained, trained.open::<Header>("base")?.1, reader, device)
    }

    fn with_reader(
        files: ModelFiles,
        mut tensors: Tensors,
        reader: Reader<B>,
        device: &B::Device,
    ) -> Result<Self, VerifyError> {
        let model = Model::new(parse_json(MANIFEST_FILE, files.manifest)?, &mut tensors, reader.width, device)?;
        let lite = model.manifest.defer_to_lite.map(|sure| Verifier::lite().map(|lite| (lite, sure))).transpose()?;
        let programs = Verifier::of(model, device);
        Ok(Pipeline { programs, reader: Some(reader), lite, verdicts: None, evidence: None })
    }

    /// The encoder, when the model is `base`.
    pub fn reader(&self) -> Option<&Reader<B>> {
        self.reader.as_ref()
    }

    /// Lets a `siamese` model mark the cells.
    pub fn with_evidence_model(self, files: ModelFiles, device: &B::Device) -> Result<Self, VerifyError> {
        Ok(Pipeline { evidence: Some(Siamese::load(files, device)?), ..self })
    }

    /// One finding for each statement, in order.
    pub async fn verify_all(&self, table: &Table, statements: &[impl AsRef<str>]) -> Result<Vec<Finding>, VerifyError> {
        check_statements(statements)?;
        let statements: Vec<&str> = statements.iter().map(AsRef::as_ref).collect();
        let by_programs = async || match &self.reader {
            Some(reader) => self.programs.verify_with(reader, self.lite.as_ref(), table, &statements).await,
            None => self.programs.verify_all(table, &statements).await,
        };
        let mut findings = match &self.verdicts {
            Some(tapas) => tapas.judge(table, &statements).await?,
            None => by_programs().await?,
        };
        let evidence = match (&self.evidence, &self.verdicts) {
            (Some(siamese), _) => siamese.evidence(table, &statements).await?,
            (None, Some(_)) => by_programs().await?.into_iter().map(|finding| finding.evidence).collect(),
            (None, None) => return Ok(findings),
        };
        findings.iter_mut().zip(evidence).for_each(|(finding, cells)| finding.evidence = cells);
        Ok(findings)
    }
}

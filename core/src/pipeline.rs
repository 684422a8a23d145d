//! Checks statements with a model of any recipe. Code that needs only `lite` stays smaller with a [`Verifier`].

use burn::prelude::Backend;

use crate::siamese::Siamese;
use crate::store::{Header, fault};
use crate::tapas::Tapas;
use crate::verifier::check_statements;
use crate::{Cpu, Finding, ModelFiles, Table, Verifier, VerifyError};

/// A model for the verdicts, and perhaps another for the evidence. `lite` does whatever they leave undone.
#[derive(Clone)]
pub struct Pipeline<B: Backend = Cpu> {
    lite: Verifier<B>,
    verdicts: Option<Tapas<B>>,
    evidence: Option<Siamese<B>>,
}

impl<B: Backend> Pipeline<B> {
    /// Takes a `lite` or a `tapas` model.
    pub fn load(files: ModelFiles, device: &B::Device) -> Result<Self, VerifyError> {
        let (lite, verdicts) = match Header::parse(files.manifest)?.recipe.as_str() {
            "lite" => (files, None),
            "tapas" => (ModelFiles::LITE, Some(Tapas::load(files, device)?)),
            "siamese" => return Err(fault("a siamese model gives no verdicts: use it as the evidence model")),
            other => return Err(fault(format!("this version of Veritab has no recipe {other:?}"))),
        };
        Ok(Pipeline { lite: Verifier::load(lite, device)?, verdicts, evidence: None })
    }

    /// Lets a `siamese` model mark the cells.
    pub fn with_evidence_model(self, files: ModelFiles, device: &B::Device) -> Result<Self, VerifyError> {
        Ok(Pipeline { evidence: Some(Siamese::load(files, device)?), ..self })
    }

    /// One finding for each statement, in order.
    pub async fn verify_all(&self, table: &Table, statements: &[impl AsRef<str>]) -> Result<Vec<Finding>, VerifyError> {
        check_statements(statements)?;
        let statements: Vec<&str> = statements.iter().map(AsRef::as_ref).collect();
        let by_lite = || self.lite.verify_all(table, &statements);
        let mut findings = match &self.verdicts {
            Some(tapas) => tapas.judge(table, &statements).await?,
            None => by_lite().await?,
        };
        let evidence = match (&self.evidence, &self.verdicts) {
            (Some(siamese), _) => siamese.evidence(table, &statements).await?,
            (None, Some(_)) => by_lite().await?.into_iter().map(|finding| finding.evidence).collect(),
            (None, None) => return Ok(findings),
        };
        findings.iter_mut().zip(evidence).for_each(|(finding, cells)| finding.evidence = cells);
        Ok(findings)
    }
}

//! Models that the worker has fetched.

use burn::prelude::Backend;
use veritab_core::store::{Header, StoredModel};
use veritab_core::triage::Triage;
use veritab_core::{ModelFiles, Pipeline};
use wasm_bindgen::prelude::*;

use crate::{Engine, job};

/// A bundle's two files. The manifest comes first, and names the other.
#[wasm_bindgen]
pub struct Download(StoredModel);

#[wasm_bindgen]
impl Download {
    #[wasm_bindgen(constructor)]
    pub fn new(manifest: Vec<u8>) -> Download {
        Download(StoredModel { manifest, weights: Vec::new() })
    }

    #[wasm_bindgen(js_name = weightsFile)]
    pub fn weights_file(&self) -> Result<String, JsError> {
        Ok(Header::parse(&self.0.manifest)?.weights_file())
    }

    #[wasm_bindgen(js_name = setWeights)]
    pub fn set_weights(&mut self, weights: Vec<u8>) {
        self.0.weights = weights;
    }
}

impl Engine {
    /// `lite` stands in for a model that is not given.
    pub fn of_downloads<B: Backend>(
        verdicts: Option<Download>,
        evidence: Option<Download>,
        device: &B::Device,
    ) -> Result<Engine, JsError> {
        let mut pipeline =
            Pipeline::<B>::load(verdicts.as_ref().map_or(ModelFiles::LITE, |got| got.0.files()), device)?;
        if let Some(Download(model)) = evidence {
            pipeline = pipeline.with_evidence_model(model.files(), device)?;
        }
        let triage = pipeline
            .reader()
            .cloned()
            .map(|reader| job(async move |questions: Vec<_>| Triage::built_in()?.classify(&reader, &questions).await));
        let verify = job(async move |(table, statements): (_, Vec<_>)| pipeline.verify_all(&table, &statements).await);
        Ok(Engine { verify, triage })
    }
}

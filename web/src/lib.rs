//! What the CPU and WebGPU modules share. `www/src/worker.ts` is their only caller.
//!
//! Results cross to JavaScript as JSON, so that they are the terminal's to the last digit.

mod choices;
mod download;
mod grid;

use std::pin::Pin;
use std::rc::Rc;

use burn::prelude::Backend;
use serde::Serialize;
use serde_json::{Value, json};
use veritab_core::triage::{Answer, Question};
use veritab_core::{Finding, ModelFiles, Table, Verifier, VerifyError};
use wasm_bindgen::prelude::*;

use choices::Choices;
pub use download::Download;
use grid::Grid;

/// JavaScript classes cannot be generic, so closures hide the backend.
type Job<Input, Output> = Box<dyn Fn(Input) -> Pin<Box<dyn Future<Output = Result<Output, VerifyError>>>>>;

fn job<Input: 'static, Output>(
    work: impl AsyncFn(Input) -> Result<Output, VerifyError> + 'static,
) -> Job<Input, Output> {
    let work = Rc::new(work);
    Box::new(move |input| {
        let work = Rc::clone(&work);
        Box::pin(async move { work(input).await })
    })
}

/// A model on a device.
#[wasm_bindgen]
pub struct Engine {
    verify: Job<(Table, Vec<String>), Vec<Finding>>,
    /// Only `base` has the encoder that triage needs.
    triage: Option<Job<Vec<Question>, Vec<Answer>>>,
}

impl Engine {
    pub fn lite<B: Backend>(device: &B::Device) -> Result<Engine, JsError> {
        let verifier = Verifier::<B>::load(ModelFiles::LITE, device)?;
        let verify = job(async move |(table, statements): (_, Vec<_>)| verifier.verify_all(&table, &statements).await);
        Ok(Engine { verify, triage: None })
    }
}

#[wasm_bindgen]
impl Engine {
    /// The findings for the table that `choices` picks from a file.
    pub async fn verify(&self, bytes: Vec<u8>, choices: String, statements: Vec<String>) -> Result<String, JsError> {
        let table = Choices::parse(&choices)?.table(&bytes)?;
        to_json((self.verify)((table, statements)).await)
    }

    pub async fn triage(&self, questions: String) -> Result<String, JsError> {
        let triage = self.triage.as_ref().ok_or_else(|| JsError::new("triage needs the base model"))?;
        to_json(triage(serde_json::from_str(&questions)?).await)
    }
}

/// Every table in a file, as it was understood.
#[wasm_bindgen]
pub fn read(bytes: &[u8], choices: &str) -> Result<String, JsError> {
    let tables = Choices::parse(choices)?.tables(bytes)?;
    Ok(serde_json::to_string(&tables.iter().map(Grid::new).collect::<Vec<_>>())?)
}

/// Each sentence with its place, counted in UTF-16 units as JavaScript counts.
#[wasm_bindgen]
pub fn sentences(text: &str) -> String {
    let (mut bytes, mut units) = (0, 0);
    let mut units_before = |offset: usize| {
        units += text[std::mem::replace(&mut bytes, offset)..offset].encode_utf16().count();
        units
    };
    let located = veritab_core::sentences(text).into_iter().map(|range| {
        let [start, end] = [range.start, range.end].map(&mut units_before);
        json!({ "statement": text[range].split_whitespace().collect::<Vec<_>>().join(" "), "start": start, "end": end })
    });
    Value::from_iter(located).to_string()
}

/// A device that has failed once is not asked again: its error stops the worker, as a panic does.
fn to_json(result: Result<impl Serialize, VerifyError>) -> Result<String, JsError> {
    if let Err(error @ VerifyError::Device(_)) = &result {
        report_error(JsError::new(&error.to_string()).into());
    }
    Ok(serde_json::to_string(&result?)?)
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportError)]
    fn report_error(error: JsValue);
}

/// A panic would otherwise say only "unreachable". As an uncaught error, it makes the API replace the worker.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| report_error(JsError::new(&panic.to_string()).into())));
}

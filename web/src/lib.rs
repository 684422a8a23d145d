//! What the CPU and WebGPU modules share. `www/src/worker.ts` is their only caller.
//!
//! Results cross to JavaScript as JSON, so that they are the terminal's to the last digit.

mod download;
mod grid;

use std::pin::Pin;
use std::rc::Rc;

use burn::prelude::Backend;
use veritab_core::{Finding, Format, ModelFiles, Table, Verifier, VerifyError};
use wasm_bindgen::prelude::*;

pub use download::Download;
use grid::Grid;

type Findings = Pin<Box<dyn Future<Output = Result<Vec<Finding>, VerifyError>>>>;

/// A verifier on a device. JavaScript classes cannot be generic, so a closure hides the backend.
#[wasm_bindgen]
pub struct Engine(Box<dyn Fn(Table, Vec<String>) -> Findings>);

impl Engine {
    pub fn lite<B: Backend>(device: &B::Device) -> Result<Engine, JsError> {
        let verifier = Verifier::<B>::load(ModelFiles::LITE, device)?;
        Ok(Engine::new(async move |table, statements| verifier.verify_all(&table, &statements).await))
    }

    fn new(verify: impl AsyncFn(Table, Vec<String>) -> Result<Vec<Finding>, VerifyError> + 'static) -> Engine {
        let verify = Rc::new(verify);
        Engine(Box::new(move |table, statements| {
            let verify = Rc::clone(&verify);
            Box::pin(async move { verify(table, statements).await })
        }))
    }
}

#[wasm_bindgen]
impl Engine {
    /// The findings for a file's only table, or for the one at `index`.
    pub async fn verify(
        &self,
        bytes: Vec<u8>,
        name: Option<String>,
        index: Option<usize>,
        statements: Vec<String>,
    ) -> Result<String, JsError> {
        let format = Format::guess(name.as_deref(), &bytes);
        let table = match index {
            None => Table::parse(&bytes, format)?,
            Some(index) => Table::parse_all(&bytes, format)?
                .into_iter()
                .nth(index)
                .ok_or_else(|| JsError::new(&format!("there is no table at index {index}")))?,
        };
        Ok(serde_json::to_string(&self.0(table, statements).await?)?)
    }
}

/// Every table in a file, as it was understood.
#[wasm_bindgen]
pub fn read(bytes: &[u8], name: Option<String>) -> Result<String, JsError> {
    let tables = Table::parse_all(bytes, Format::guess(name.as_deref(), bytes))?;
    Ok(serde_json::to_string(&tables.iter().map(Grid::new).collect::<Vec<_>>())?)
}

#[wasm_bindgen]
pub fn sentences(text: &str) -> Vec<String> {
    let on_one_line = |sentence: &str| sentence.split_whitespace().collect::<Vec<_>>().join(" ");
    veritab_core::sentences(text).into_iter().map(|range| on_one_line(&text[range])).collect()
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

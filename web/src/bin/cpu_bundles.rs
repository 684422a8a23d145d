//! The module that runs downloaded models on the CPU. It is apart from `cpu` so that `lite` alone stays small.
#![no_main]

use veritab_core::Cpu;
use veritab_web::{Download, Engine};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub async fn load(verdicts: Option<Download>, evidence: Option<Download>) -> Result<Engine, JsError> {
    Engine::of_downloads::<Cpu>(verdicts, evidence, &Default::default())
}

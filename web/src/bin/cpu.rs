//! The module that runs `lite` on the CPU.
#![no_main]

use veritab_core::Cpu;
use veritab_web::Engine;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub async fn load() -> Result<Engine, JsError> {
    Engine::lite::<Cpu>(&Default::default())
}

//! The module that runs any model on WebGPU.
#![no_main]

use burn::backend::WebGpu;
use burn::backend::wgpu::{WgpuDevice, graphics, init_setup_async};
use veritab_web::{Download, Engine};
use wasm_bindgen::prelude::*;

/// The caller makes sure that there is an adapter: burn panics without one.
#[wasm_bindgen]
pub async fn load(verdicts: Option<Download>, evidence: Option<Download>) -> Result<Engine, JsError> {
    let device = WgpuDevice::default();
    init_setup_async::<graphics::WebGpu>(&device, Default::default()).await;
    Engine::of_downloads::<WebGpu>(verdicts, evidence, &device)
}

//! The module that runs the model on WebGPU.
#![no_main]

use burn::backend::WebGpu;
use burn::backend::wgpu::{WgpuDevice, graphics, init_setup_async};
use veritab_web::Engine;
use wasm_bindgen::prelude::*;

/// The caller makes sure that there is an adapter: burn panics without one.
#[wasm_bindgen]
pub async fn load() -> Result<Engine, JsError> {
    let device = WgpuDevice::default();
    init_setup_async::<graphics::WebGpu>(&device, Default::default()).await;
    Engine::lite::<WebGpu>(&device)
}

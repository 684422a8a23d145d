//! The choice of burn backend. Burn panics when a device is missing, so each is probed before use.

use anyhow::{Result, bail};
use burn::backend::Flex;
use burn::tensor::backend::Backend;
use clap::ValueEnum;

/// Where the networks run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Device {
    /// A GPU when there is one and the work gains from it, or else the CPU
    #[default]
    Auto,
    Cpu,
    Vulkan,
    Cuda,
}

/// Work that runs on any backend.
pub trait Job {
    type Output;

    /// Whether the work is large enough to repay starting a GPU and compiling its kernels.
    fn gains_from_gpu(&self) -> bool;

    fn run<B: Backend>(self, device: B::Device) -> Result<Self::Output>;
}

impl Device {
    pub fn run<J: Job>(self, job: J) -> Result<J::Output> {
        match self {
            #[cfg(feature = "cuda")]
            Device::Auto if job.gains_from_gpu() && cuda::probe().is_ok() => cuda::run(job),
            #[cfg(feature = "vulkan")]
            Device::Auto if job.gains_from_gpu() && vulkan::has_hardware() => vulkan::run(job),
            Device::Auto | Device::Cpu => job.run::<Flex>(Default::default()),
            #[cfg(feature = "vulkan")]
            Device::Vulkan => vulkan::run(job),
            #[cfg(not(feature = "vulkan"))]
            Device::Vulkan => bail!("this build has no Vulkan support: rebuild it with `--features vulkan`"),
            #[cfg(feature = "cuda")]
            Device::Cuda => cuda::run(job),
            #[cfg(not(feature = "cuda"))]
            Device::Cuda => bail!("this build has no CUDA support: rebuild it with `--features cuda`"),
        }
    }
}

#[cfg(feature = "vulkan")]
mod vulkan {
    use burn::backend::wgpu::{self as burn_wgpu, WgpuDevice, graphics};

    use super::{Job, Result, bail};

    pub fn has_hardware() -> bool {
        adapters().iter().any(|adapter| adapter.get_info().device_type != wgpu::DeviceType::Cpu)
    }

    pub fn run<J: Job>(job: J) -> Result<J::Output> {
        if adapters().is_empty() {
            bail!("no Vulkan device was found: install a Vulkan driver, or use `--device cpu`");
        }
        let device = WgpuDevice::default();
        burn_wgpu::init_setup::<graphics::Vulkan>(&device, Default::default());
        job.run::<burn::backend::Vulkan>(device)
    }

    fn adapters() -> Vec<wgpu::Adapter> {
        let backends = wgpu::Backends::VULKAN;
        let descriptor =
            wgpu::InstanceDescriptor { backends, ..wgpu::InstanceDescriptor::new_without_display_handle() };
        pollster::block_on(wgpu::Instance::new(descriptor).enumerate_adapters(backends))
    }
}

#[cfg(feature = "cuda")]
mod cuda {
    use cudarc::{driver, nvrtc};

    use super::{Job, Result, bail};

    pub fn probe() -> Result<()> {
        // SAFETY: these only try to load NVIDIA's own libraries, which running on CUDA loads anyway.
        let (has_driver, has_compiler) = unsafe { (driver::sys::is_culib_present(), nvrtc::sys::is_culib_present()) };
        if !has_driver || driver::CudaContext::device_count().unwrap_or(0) == 0 {
            bail!("no CUDA device was found: install the NVIDIA driver, or use `--device cpu`");
        }
        if !has_compiler {
            bail!("CUDA's run-time compiler (NVRTC) was not found: install the CUDA toolkit, or use `--device cpu`");
        }
        Ok(())
    }

    pub fn run<J: Job>(job: J) -> Result<J::Output> {
        probe()?;
        job.run::<burn::backend::Cuda>(Default::default())
    }
}

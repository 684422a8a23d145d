//! A model as it is stored: `manifest.json` and `weights.safetensors`.

use burn::module::{ModuleMapper, ModuleVisitor, Param};
use burn::prelude::*;
use burn::tensor::TensorData;
use half::f16;
use half::slice::HalfFloatSliceExt;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::{Deserialize, Serialize};

use super::{Keys, Network, Sizes, Vocabularies};
use crate::VerifyError;

const FORMAT: u32 = 1;
const KEY_TENSORS: [&str; 3] = ["keys.words", "keys.readings", "keys.outcomes"];

/// The contents of a model's two files.
#[derive(Clone, Copy)]
pub struct ModelFiles<'a> {
    pub manifest: &'a [u8],
    pub weights: &'a [u8],
}

impl ModelFiles<'static> {
    /// The model that is built in.
    pub const LITE: Self = ModelFiles {
        manifest: include_bytes!("../../models/lite/manifest.json"),
        weights: include_bytes!("../../models/lite/weights.safetensors"),
    };
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub recipe: String,
    pub sizes: Sizes,
    /// The head's logits are divided by this, which calibrates its probabilities.
    pub temperature: f32,
}

impl Manifest {
    pub fn lite(sizes: Sizes, temperature: f32) -> Manifest {
        Manifest { format: FORMAT, recipe: "lite".to_owned(), sizes, temperature }
    }

    fn parse(bytes: &[u8]) -> Result<Manifest, String> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let unreadable = |error: serde_json::Error| format!("manifest.json: {error}");
        let Version { format } = serde_json::from_slice(bytes).map_err(unreadable)?;
        if format != FORMAT {
            return Err(format!("it has format {format}, and this version of Veritab reads format {FORMAT}"));
        }
        let manifest: Manifest = serde_json::from_slice(bytes).map_err(unreadable)?;
        let Sizes { word, reading, head } = manifest.sizes;
        if manifest.recipe != "lite" {
            return Err(format!("this version of Veritab has no recipe {:?}", manifest.recipe));
        }
        let in_range = [word, reading, head].iter().all(|size| (1..=4096).contains(size)) && manifest.temperature > 0.0;
        in_range
            .then_some(manifest)
            .ok_or_else(|| "manifest.json: a size or the temperature is out of range".to_owned())
    }
}

#[derive(Clone)]
pub struct Model<B: Backend> {
    pub manifest: Manifest,
    pub vocabularies: std::sync::Arc<Vocabularies>,
    pub network: Network<B>,
}

impl<B: Backend> Model<B> {
    pub fn load(files: ModelFiles, device: &B::Device) -> Result<Self, VerifyError> {
        let manifest = Manifest::parse(files.manifest).map_err(VerifyError::Model)?;
        let damaged = |error: safetensors::SafeTensorError| VerifyError::Model(format!("weights.safetensors: {error}"));
        let tensors = SafeTensors::deserialize(files.weights).map_err(damaged)?;
        let [words, readings, outcomes] = KEY_TENSORS.map(|name| {
            let bytes = tensors.tensor(name).map_err(damaged)?.data();
            Ok(Keys::new(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()))
        });
        let vocabularies = Vocabularies { words: words?, readings: readings?, outcomes: outcomes? };
        let mut reader = Reader::<B> { tensors: &tensors, device, path: Vec::new(), fault: None };
        let network = Network::new(manifest.sizes, &vocabularies, device).map(&mut reader);
        match reader.fault {
            Some(name) => Err(VerifyError::Model(format!("weights.safetensors: {name} is missing or damaged"))),
            None => Ok(Model { manifest, vocabularies: vocabularies.into(), network }),
        }
    }

    /// The contents of `weights.safetensors`, with 16-bit weights.
    pub fn weights(&self) -> Result<Vec<u8>, VerifyError> {
        let mut writer = Writer::default();
        self.network.visit(&mut writer);
        let Vocabularies { words, readings, outcomes } = &*self.vocabularies;
        for (name, keys) in KEY_TENSORS.into_iter().zip([words, readings, outcomes]) {
            let bytes = keys.features.iter().flat_map(|key| key.to_le_bytes()).collect();
            writer.tensors.push((name.to_owned(), Dtype::U32, vec![keys.rows()], bytes));
        }
        let views = writer
            .tensors
            .iter()
            .map(|(name, kind, shape, bytes)| Ok((name, TensorView::new(*kind, shape.clone(), bytes)?)));
        let bytes = views.collect::<Result<Vec<_>, _>>().and_then(|views| safetensors::serialize(views, None));
        bytes.map_err(|error| VerifyError::Model(error.to_string()))
    }
}

struct Reader<'a, B: Backend> {
    tensors: &'a SafeTensors<'a>,
    device: &'a B::Device,
    path: Vec<String>,
    fault: Option<String>,
}

impl<B: Backend> ModuleMapper<B> for Reader<'_, B> {
    fn enter_module(&mut self, name: &str, _container: &str) {
        self.path.push(name.to_owned());
    }

    fn exit_module(&mut self, _name: &str, _container: &str) {
        self.path.pop();
    }

    fn map_float<const D: usize>(&mut self, param: Param<Tensor<B, D>>) -> Param<Tensor<B, D>> {
        let (name, shape) = (self.path.join("."), param.lazy_shape().dims::<D>());
        let stored = self.tensors.tensor(&name).ok().filter(|view| view.dtype() == Dtype::F16 && view.shape() == shape);
        let halves =
            stored.map(|view| view.data().as_chunks().0.iter().copied().map(f16::from_le_bytes).collect::<Vec<_>>());
        match halves.filter(|halves| halves.iter().all(|half| half.is_finite())) {
            Some(halves) => Param::initialized(
                param.id,
                Tensor::from_data(TensorData::new(halves.to_f32_vec(), shape), self.device),
            ),
            None => {
                self.fault = Some(name);
                param
            }
        }
    }
}

#[derive(Default)]
struct Writer {
    path: Vec<String>,
    tensors: Vec<(String, Dtype, Vec<usize>, Vec<u8>)>,
}

impl<B: Backend> ModuleVisitor<B> for Writer {
    fn enter_module(&mut self, name: &str, _container: &str) {
        self.path.push(name.to_owned());
    }

    fn exit_module(&mut self, _name: &str, _container: &str) {
        self.path.pop();
    }

    fn visit_float<const D: usize>(&mut self, param: &Param<Tensor<B, D>>) {
        let tensor = param.val();
        let bytes = tensor.to_data().iter::<f32>().flat_map(|weight| f16::from_f32(weight).to_le_bytes()).collect();
        self.tensors.push((self.path.join("."), Dtype::F16, tensor.dims().to_vec(), bytes));
    }
}

//! The contents of a safetensors file, in memory and apart from any device.

use std::collections::BTreeMap;

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use super::fault;
use super::precision::{Precision, dequantise, from_floats, quantise, to_halves, to_singles};
use crate::VerifyError;

/// Ends the name of the tensor that holds an 8-bit matrix's scales.
const SCALES: &str = ".scales";

#[derive(Clone, Debug, PartialEq)]
pub struct Floats {
    pub shape: Vec<usize>,
    pub values: Vec<f32>,
}

#[derive(Clone, Default)]
pub struct Tensors {
    pub floats: BTreeMap<String, Floats>,
    /// Everything that is not a weight, such as a vocabulary. No precision changes it.
    exact: BTreeMap<String, Encoded>,
}

type Encoded = (Dtype, Vec<usize>, Vec<u8>);

impl Tensors {
    /// `file` is what errors call the bytes.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Tensors, VerifyError> {
        let stored = SafeTensors::deserialize(bytes).map_err(|error| fault(format!("{file}: {error}")))?;
        let mut tensors = Tensors::default();
        for (name, view) in stored.iter().filter(|(name, _)| !name.ends_with(SCALES)) {
            let scaled = || {
                let scales = stored.tensor(&format!("{name}{SCALES}")).ok().filter(|_| view.dtype() == Dtype::I8)?;
                dequantise(view.data(), &from_floats(scales.dtype(), scales.data())?)
            };
            let (name, shape) = (name.to_owned(), view.shape().to_vec());
            match from_floats(view.dtype(), view.data()).or_else(scaled) {
                Some(values) if values.iter().all(|value| value.is_finite()) => {
                    tensors.floats.insert(name, Floats { shape, values });
                }
                Some(_) => return Err(fault(format!("{file}: {name} holds values that are not numbers"))),
                None => drop(tensors.exact.insert(name, (view.dtype(), shape, view.data().to_vec()))),
            }
        }
        Ok(tensors)
    }

    pub fn write(&self, precision: Precision) -> Result<Vec<u8>, VerifyError> {
        let mut encoded = self.exact.clone();
        for (name, Floats { shape, values }) in &self.floats {
            let (kind, bytes) = match precision {
                Precision::Full => (Dtype::F32, to_singles(values)),
                Precision::Byte if shape.len() > 1 => {
                    let (steps, scales) = quantise(values);
                    encoded.insert(format!("{name}{SCALES}"), (Dtype::F32, vec![scales.len()], to_singles(&scales)));
                    (Dtype::I8, steps)
                }
                Precision::Half | Precision::Byte => (Dtype::F16, to_halves(values)),
            };
            encoded.insert(name.clone(), (kind, shape.clone(), bytes));
        }
        let views = encoded
            .iter()
            .map(|(name, (kind, shape, bytes))| Ok((name, TensorView::new(*kind, shape.clone(), bytes)?)));
        views.collect::<Result<Vec<_>, _>>().and_then(|views| safetensors::serialize(views, None)).map_err(fault)
    }

    pub fn bytes(&self, name: &str) -> Result<&[u8], VerifyError> {
        self.exact.get(name).map(|(_, _, bytes)| &bytes[..]).ok_or_else(|| missing(name))
    }

    pub fn put_bytes(&mut self, name: &str, bytes: Vec<u8>) {
        self.exact.insert(name.to_owned(), (Dtype::U8, vec![bytes.len()], bytes));
    }

    pub fn integers(&self, name: &str) -> Result<Vec<u32>, VerifyError> {
        Ok(self.bytes(name)?.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
    }

    pub fn put_integers(&mut self, name: &str, integers: &[u32]) {
        let bytes = integers.iter().flat_map(|integer| integer.to_le_bytes()).collect();
        self.exact.insert(name.to_owned(), (Dtype::U32, vec![integers.len()], bytes));
    }
}

pub(super) fn missing(name: &str) -> VerifyError {
    fault(format!("in its weights, {name} is missing or has the wrong shape"))
}

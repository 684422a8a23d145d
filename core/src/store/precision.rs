//! Turns weights into bytes of 32, 16 or 8 bits, and back.

use half::{bf16, f16};
use safetensors::Dtype;

/// How many bits a stored weight has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    Full = 32,
    Half = 16,
    /// Matrices only. Biases and gains, which are few and sensitive, keep 16 bits.
    Byte = 8,
}

/// This many 8-bit weights share a scale, so that an outlier coarsens only its neighbours.
const GROUP: usize = 64;

pub fn to_singles(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn to_halves(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|&value| f16::from_f32(value).clamp(f16::MIN, f16::MAX).to_le_bytes()).collect()
}

/// `None` for a type that is not floating-point.
pub fn from_floats(kind: Dtype, bytes: &[u8]) -> Option<Vec<f32>> {
    Some(match kind {
        Dtype::F32 => bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect(),
        Dtype::F16 => bytes.as_chunks().0.iter().map(|&bytes| f16::from_le_bytes(bytes).to_f32_const()).collect(),
        Dtype::BF16 => bytes.as_chunks().0.iter().map(|&bytes| bf16::from_le_bytes(bytes).to_f32()).collect(),
        _ => return None,
    })
}

/// A signed byte for each weight, and a scale for each group.
pub fn quantise(values: &[f32]) -> (Vec<u8>, Vec<f32>) {
    let scale = |group: &[f32]| group.iter().fold(f32::MIN_POSITIVE, |most, value| most.max(value.abs() / 127.0));
    let scales: Vec<f32> = values.chunks(GROUP).map(scale).collect();
    let steps = values.iter().enumerate().map(|(at, value)| (value / scales[at / GROUP]).round() as i8 as u8);
    (steps.collect(), scales)
}

pub fn dequantise(steps: &[u8], scales: &[f32]) -> Option<Vec<f32>> {
    let values = steps.iter().enumerate().map(|(at, &step)| f32::from(step as i8) * scales[at / GROUP]);
    (scales.len() == steps.len().div_ceil(GROUP)).then(|| values.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outlier_coarsens_only_its_own_group() {
        let mut values: Vec<f32> = (0..150).map(|at| (at as f32).sin()).collect();
        values[0] = 1000.0;
        values[128..].fill(0.0);
        let (steps, scales) = quantise(&values);
        let restored = dequantise(&steps, &scales).unwrap();
        assert!((restored[0] - 1000.0).abs() < 0.01);
        assert!(values.iter().zip(&restored).skip(GROUP).all(|(given, kept)| (given - kept).abs() < 0.004));
        assert_eq!(dequantise(&steps, &scales[1..]), None);
    }
}

//! A triage model in the model format. The manifest gives its shape, and a head's tensors are named by its place.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Head, Input, Linear, Member, Model, Sizes, Statistics, Triage};
use crate::store::{Floats, Header, Precision, StoredModel, Tensors, fault, parse_json};
use crate::{ModelFiles, VerifyError};

const RECIPE: &str = "triage";
const TERMS: &str = "terms";
const ENCODERS: [&str; 2] = ["own_encoder", "second_encoder"];

const BUILT_IN: ModelFiles = ModelFiles {
    manifest: include_bytes!("../../models/triage/manifest.json"),
    weights: include_bytes!("../../models/triage/weights.safetensors"),
};

#[derive(Serialize, Deserialize)]
struct Manifest {
    #[serde(flatten)]
    header: Header,
    method: String,
    members: Vec<MemberShape>,
    judges: Vec<HeadShape>,
    shares: BTreeMap<String, [f32; 3]>,
}

#[derive(Serialize, Deserialize)]
struct MemberShape {
    inputs: Vec<Input>,
    heads: Vec<HeadShape>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum HeadShape {
    Linear,
    Forest,
    Network(Sizes),
}

impl Triage {
    /// The default model. It reads with the shared encoder.
    pub fn built_in() -> Result<Triage, VerifyError> {
        Triage::load(BUILT_IN)
    }

    pub fn load(files: ModelFiles) -> Result<Triage, VerifyError> {
        let (Manifest { method, members, judges, shares, .. }, mut tensors) = files.open(RECIPE)?;
        let decides = if judges.is_empty() { members.len() == 1 } else { !members.is_empty() };
        if !decides || members.iter().any(|member| member.heads.is_empty() || member.inputs.is_empty()) {
            return Err(fault("manifest.json: its members and judges do not make a classifier"));
        }
        let member = |(at, MemberShape { inputs, heads })| {
            Ok(Member { inputs, heads: take_heads(&format!("members.{at}"), heads, &mut tensors)? })
        };
        let members: Vec<Member> = members.into_iter().enumerate().map(member).collect::<Result<_, VerifyError>>()?;
        let judges = take_heads("judges", judges, &mut tensors)?;
        let terms = if reads_terms(&members) { parse_json(TERMS, tensors.bytes(TERMS)?)? } else { Default::default() };
        let [own_encoder, second_encoder] = ENCODERS.map(|name| {
            let file = |file: &str| tensors.bytes(&format!("{name}.{file}")).ok().map(<[u8]>::to_vec);
            Some(StoredModel { manifest: file("manifest")?, weights: file("weights")? })
        });
        let model = Model { statistics: Statistics { shares, terms }, members, judges };
        Ok(Triage { method, model, own_encoder, second_encoder })
    }

    #[doc(hidden)]
    pub fn store(&self) -> Result<StoredModel, VerifyError> {
        let Model { statistics, members, judges } = &self.model;
        let mut tensors = Tensors::default();
        if reads_terms(members) {
            tensors.put_bytes(TERMS, serde_json::to_vec(&statistics.terms).map_err(fault)?);
        }
        for (name, encoder) in ENCODERS.into_iter().zip([&self.own_encoder, &self.second_encoder]) {
            if let Some(StoredModel { manifest, weights }) = encoder {
                tensors.put_bytes(&format!("{name}.manifest"), manifest.clone());
                tensors.put_bytes(&format!("{name}.weights"), weights.clone());
            }
        }
        let shape = |(at, Member { inputs, heads }): (usize, &Member)| {
            Ok(MemberShape { inputs: inputs.clone(), heads: put_heads(&format!("members.{at}"), heads, &mut tensors)? })
        };
        let manifest = Manifest {
            header: Header::new(RECIPE),
            method: self.method.clone(),
            members: members.iter().enumerate().map(shape).collect::<Result<_, VerifyError>>()?,
            judges: put_heads("judges", judges, &mut tensors)?,
            shares: statistics.shares.clone(),
        };
        StoredModel::new(&manifest, tensors.write(Precision::Full)?)
    }
}

fn reads_terms(members: &[Member]) -> bool {
    members.iter().any(|member| member.inputs.contains(&Input::Terms))
}

fn put_heads(place: &str, heads: &[Head], tensors: &mut Tensors) -> Result<Vec<HeadShape>, VerifyError> {
    let put = |(at, head): (usize, &Head)| {
        let name = |part: &str| format!("{place}.{at}.{part}");
        Ok(match head {
            Head::Linear(Linear { weights, bias }) => {
                let weights = Floats { shape: vec![weights.len() / 3, 3], values: weights.clone() };
                tensors.floats.insert(name("weight"), weights);
                tensors.floats.insert(name("bias"), Floats { shape: vec![3], values: bias.to_vec() });
                HeadShape::Linear
            }
            Head::Forest(trees) => {
                tensors.put_bytes(&name("trees"), serde_json::to_vec(trees).map_err(fault)?);
                HeadShape::Forest
            }
            Head::Network(sizes, own) => {
                tensors.floats.extend(own.floats.iter().map(|(part, floats)| (name(part), floats.clone())));
                HeadShape::Network(*sizes)
            }
        })
    };
    heads.iter().enumerate().map(put).collect()
}

fn take_heads(place: &str, shapes: Vec<HeadShape>, tensors: &mut Tensors) -> Result<Vec<Head>, VerifyError> {
    let take = |(at, shape)| {
        let prefix = format!("{place}.{at}.");
        let mut own = Tensors::default();
        let named = tensors.floats.extract_if(.., |name, _| name.starts_with(&prefix));
        own.floats.extend(named.map(|(name, floats)| (name[prefix.len()..].to_owned(), floats)));
        Ok(match shape {
            HeadShape::Linear => {
                let [weights, bias] = ["weight", "bias"].map(|part| Some(own.floats.remove(part)?.values));
                let parts = weights.zip(bias.and_then(|bias| bias.try_into().ok()));
                let (weights, bias) = parts.ok_or_else(|| fault(format!("in its weights, {place}.{at} is missing")))?;
                Head::Linear(Linear { weights, bias })
            }
            HeadShape::Forest => {
                let name = format!("{prefix}trees");
                Head::Forest(parse_json(&name, tensors.bytes(&name)?)?)
            }
            HeadShape::Network(sizes) => Head::Network(sizes, own),
        })
    };
    shapes.into_iter().enumerate().map(take).collect()
}

//! Downloads a model's files from Hugging Face, unless Python or an earlier run already has.
//!
//! hf-hub finds the cache and the token. Its own downloader is not used: it wants headers on range requests that
//! mirrors leave out, and the version that does not brings an async runtime.

use std::io::Read;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, anyhow};
use hf_hub::Cache;

use crate::progress::Progress;
use crate::train::store;

const MEGABYTE: u64 = 1_000_000;
const PATIENCE: Duration = Duration::from_secs(300);

pub struct HubModel<'a> {
    name: &'a str,
    cache: Cache,
}

impl<'a> HubModel<'a> {
    /// `None` unless the name is like `owner/model`.
    pub fn new(name: &'a str) -> Option<Self> {
        let is_part = |part: &str| {
            part.starts_with(|first: char| first.is_ascii_alphanumeric())
                && part.chars().all(|character| character.is_ascii_alphanumeric() || "-_.".contains(character))
        };
        let (owner, model) = name.split_once('/')?;
        (is_part(owner) && is_part(model)).then(|| HubModel { name, cache: Cache::from_env() })
    }

    /// Where Veritab keeps what it has downloaded of this model.
    pub fn folder(&self) -> PathBuf {
        self.cache.path().with_file_name("veritab").join(self.name)
    }

    /// `None` when the model has no such file.
    pub fn file(&self, file: &str) -> Result<Option<Vec<u8>>> {
        let folder = self.folder();
        let kept = self.cache.model(self.name.to_owned()).get(file).unwrap_or_else(|| folder.join(file));
        if kept.exists() {
            return fs::read(&kept).map(Some).with_context(|| kept.display().to_string());
        }
        let Some(bytes) = self.download("main", file)? else { return Ok(None) };
        store::replace(&folder, &[(file, &bytes)])?;
        Ok(Some(bytes))
    }

    pub fn download(&self, revision: &str, file: &str) -> Result<Option<Vec<u8>>> {
        let endpoint = env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".to_owned());
        let agent = ureq::builder().try_proxy_from_env(true).timeout_read(PATIENCE).build();
        let mut request =
            agent.get(&format!("{}/{}/resolve/{revision}/{file}", endpoint.trim_end_matches('/'), self.name));
        if let Some(token) = env::var("HF_TOKEN").ok().or_else(|| self.cache.token()) {
            request = request.set("Authorization", &format!("Bearer {token}"));
        }
        let response = match request.call() {
            Err(ureq::Error::Status(404, _)) => return Ok(None),
            // Its message already holds its cause.
            response => response.map_err(|error| anyhow!("{error}"))?,
        };
        let size = response.header("content-length").and_then(|size| size.parse::<u64>().ok());
        let progress = Progress::new(&format!("megabytes of {file}"), size.map(|size| size.div_ceil(MEGABYTE)));
        let (mut body, mut bytes) = (response.into_reader(), Vec::new());
        while body.by_ref().take(MEGABYTE).read_to_end(&mut bytes).with_context(|| file.to_owned())? > 0 {
            progress.advance(1);
        }
        Ok(Some(bytes))
    }
}

//! Downloads a model's files from Hugging Face, unless Python or an earlier run already has.
//!
//! hf-hub finds the cache and the token. Its own downloader is not used: it wants headers on range requests that
//! mirrors leave out, and the version that does not brings an async runtime.

use std::env;
use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use hf_hub::Cache;
use veritab_core::encoder::CheckpointFiles;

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

    /// Waits for any other run that is downloading this model, and holds off others until it is dropped.
    pub fn lock(&self) -> Result<File> {
        let folder = self.folder();
        let lock = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join(".lock")));
        let lock = lock.with_context(|| format!("{}: cannot write in the folder", folder.display()))?;
        // Some network file systems have no locks, and one run at a time needs none.
        let _ = lock.lock();
        Ok(lock)
    }

    /// `None` when the model has no such file.
    pub fn file(&self, file: &str) -> Result<Option<Vec<u8>>> {
        match self.kept(file) {
            Some(path) => fs::read(&path).map(Some).with_context(|| path.display().to_string()),
            None => self.download("main", file),
        }
    }

    /// Keeps the files that were downloaded. Call it once they are known to be good: a proxy may answer with any page.
    pub fn keep(&self, files: &CheckpointFiles) -> Result<()> {
        let new: Vec<_> = files.named().filter(|(file, _)| self.kept(file).is_none()).collect();
        if new.is_empty() {
            return Ok(());
        }
        let _lock = self.lock()?;
        store::replace(&self.folder(), &new)
    }

    fn kept(&self, file: &str) -> Option<PathBuf> {
        let by_python = self.cache.model(self.name.to_owned()).get(file);
        by_python.or_else(|| Some(self.folder().join(file)).filter(|path| path.exists()))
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

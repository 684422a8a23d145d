//! Reads the table or the document that a command names.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::Encoding;
use veritab_core::table::decode;
use veritab_core::table::limits::MAX_BYTES;
use veritab_core::{Format, ReadError, Table};

use crate::inputs::{self, display_name};

#[derive(clap::Args)]
pub struct TableArgs {
    /// A CSV, TSV, HTML, Markdown, xlsx, SEM-TAB-FACTS XML or table JSONL file, or - for standard input
    #[arg(value_name = "TABLE")]
    pub path: PathBuf,
    /// Which table or worksheet to use when the file has several, from 1
    #[arg(long = "table", value_name = "N")]
    number: Option<NonZeroUsize>,
    #[command(flatten)]
    pub text: EncodingArg,
}

#[derive(clap::Args)]
pub struct EncodingArg {
    /// The encoding of text that is not UTF-8 and has no byte-order mark, such as windows-1252
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    pub encoding: Option<&'static Encoding>,
}

fn parse_encoding(label: &str) -> Result<&'static Encoding, ReadError> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| ReadError::UnknownEncoding(label.into()))
}

impl TableArgs {
    pub fn read(&self) -> Result<Table> {
        let table = self.read_all().and_then(|tables| self.choose(tables));
        table.with_context(|| display_name(&self.path))
    }

    fn read_all(&self) -> Result<Vec<Table>> {
        let mut bytes = read_bytes(&self.path)?;
        let name = self.path.to_str();
        if self.text.encoding.is_some() && Format::guess(name, &bytes) != Format::Xlsx {
            bytes = self.text.decode(&bytes)?.into_bytes();
        }
        Table::parse_all(&bytes, Format::guess(name, &bytes)).map_err(with_advice)
    }

    fn choose(&self, mut tables: Vec<Table>) -> Result<Table> {
        match self.number.map(NonZeroUsize::get) {
            None if tables.len() == 1 => Ok(tables.swap_remove(0)),
            Some(number) if number <= tables.len() => Ok(tables.swap_remove(number - 1)),
            Some(number) => bail!("there is no table {number}: the last is table {}", tables.len()),
            None => bail!(
                "{}\nChoose with --table N.",
                ReadError::SeveralTables(tables.iter().map(Table::summary).collect())
            ),
        }
    }
}

impl EncodingArg {
    pub fn read_text(&self, path: &Path) -> Result<String> {
        read_bytes(path).and_then(|bytes| self.decode(&bytes)).with_context(|| display_name(path))
    }

    fn decode(&self, bytes: &[u8]) -> Result<String> {
        Ok(decode(bytes, self.encoding.map(Encoding::name)).map_err(with_advice)?.into_owned())
    }
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let is_too_large = fs::metadata(path).is_ok_and(|file| file.len() > MAX_BYTES as u64);
    ensure!(!is_too_large, ReadError::TooManyBytes { limit: MAX_BYTES });
    Ok(inputs::read_within_limit(inputs::open(path)?)?)
}

/// Adds the option that would help, which the library cannot know.
pub fn with_advice(error: ReadError) -> anyhow::Error {
    match error {
        ReadError::Encoding { .. } => anyhow!("{error}: name its encoding, as in --encoding windows-1252"),
        ReadError::Binary { offset: 0 | 1 } => anyhow!("{error}: if it is UTF-16, add --encoding utf-16le or utf-16be"),
        _ => error.into(),
    }
}

//! Reads forum questions from XML files, from folders of them and from standard input.

use std::io::{self, BufRead, Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use encoding_rs::Encoding;
use veritab_core::table::decode;
use veritab_core::triage::{self, Post};

use crate::inputs::{self, decoded, display_name, files_in, is_stdin, read_within_limit};
use crate::table_file::with_advice;

/// How much of a file is searched for a question, to tell what kind it is.
const BYTES_SEARCHED: u64 = 8192;

pub fn read(paths: &[PathBuf], encoding: Option<&'static Encoding>) -> Result<Vec<Post>> {
    let read = |file: &Path| -> Result<Vec<Post>> {
        let bytes = read_within_limit(decoded(inputs::open(file)?, encoding)?)?;
        Ok(triage::from_xml(&decode(&bytes, None).map_err(with_advice)?)?)
    };
    let mut posts = Vec::new();
    for path in paths {
        for file in files_in(path).with_context(|| display_name(path))? {
            posts.extend(read(&file).with_context(|| display_name(&file))?);
        }
    }
    Ok(posts)
}

/// Whether a file, or a folder's first, begins as forum XML does. Nothing is used up, so a named pipe is left alone.
pub fn is_forum(path: &Path, encoding: Option<&'static Encoding>) -> bool {
    let head = || {
        let file = files_in(path).ok()?.into_iter().next()?;
        let source: Box<dyn Read + Send> = if is_stdin(&file) {
            Box::new(Cursor::new(io::stdin().lock().fill_buf().ok()?.to_vec()))
        } else {
            file.is_file().then(|| inputs::open(&file))?.ok()?
        };
        let mut head = Vec::new();
        // A fault is reported by whichever reader then takes the file.
        let _ = decoded(source, encoding).ok()?.take(BYTES_SEARCHED).read_to_end(&mut head);
        Some(String::from_utf8_lossy(&head).into_owned())
    };
    head().is_some_and(|head| head.trim_start().starts_with('<') && head.contains("<RelQuestion"))
}

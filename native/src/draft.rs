//! A file that appears whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// Written under a hidden name, and removed unless it is published.
pub struct Draft {
    file: BufWriter<File>,
    hidden: TempPath,
    path: PathBuf,
}

impl Draft {
    /// The hidden name is fixed, so that a draft left by a kill is reused and they do not pile up.
    pub fn new(path: &Path) -> io::Result<Draft> {
        let hidden = path.with_file_name(format!(".{}.draft", path.file_name().unwrap_or_default().display()));
        let file = BufWriter::new(File::create(&hidden)?);
        Ok(Draft { file, hidden: TempPath::try_from_path(hidden)?, path: path.to_owned() })
    }

    /// A draft that is already on the disk in full.
    pub fn of(path: &Path, bytes: &[u8]) -> io::Result<Draft> {
        let mut draft = Draft::new(path)?;
        draft.write_all(bytes)?;
        draft.flush()?;
        draft.file.get_ref().sync_all()?;
        Ok(draft)
    }

    pub fn publish(mut self) -> io::Result<()> {
        self.flush()?;
        drop(self.file);
        Ok(self.hidden.persist(self.path)?)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

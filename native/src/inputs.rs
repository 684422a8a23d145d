//! Streams data sets from XML, JSONL and JSONL.gz files, from folders of them and from standard input.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use veritab_core::dataset::{self, Case};
use veritab_core::table::decode;
use veritab_core::table::limits::MAX_BYTES;
use veritab_core::{Format, ReadError};

use crate::table_file::with_advice;

/// How much of a source is searched for a record, to tell what kind it is.
const HEAD_BYTES: u64 = 1 << 20;
const DAMAGED: &str = "the file is cut off or damaged";

/// A case with the place that it came from, for messages.
pub struct Record {
    pub place: String,
    pub origin: Origin,
    pub case: Case,
}

#[derive(Clone)]
pub struct Origin {
    pub file: PathBuf,
    /// The file's name without its endings.
    pub stem: String,
}

type Records = Box<dyn Iterator<Item = Result<Record>> + Send>;
type Source = Box<dyn BufRead + Send>;

/// The cases in some files and folders, in order. An error stands for one record or file, and the rest follow it.
pub fn cases(paths: &[PathBuf]) -> impl Iterator<Item = Result<Case>> + Send + use<> {
    records(paths, None).map(|record| Ok(record?.case))
}

/// As [`cases`], for text in any encoding, with each case's place.
pub fn records(
    paths: &[PathBuf],
    encoding: Option<&'static Encoding>,
) -> impl Iterator<Item = Result<Record>> + Send + use<> {
    let files: Vec<Result<PathBuf>> = paths
        .iter()
        .flat_map(|path| match files_in(path) {
            Ok(files) => files.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error.context(display_name(path)))],
        })
        .collect();
    files.into_iter().flat_map(move |file| {
        let records = file.and_then(|file| read(&file, encoding).with_context(|| display_name(&file)));
        records.unwrap_or_else(|error| Box::new(iter::once(Err(error))))
    })
}

/// What messages call a path.
pub fn display_name(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { path.display().to_string() }
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    Ok(if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Reads to the end, or to just past the limit on bytes, which the readers then refuse.
pub fn read_within_limit(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The path itself, or the data set files under a folder, in name order.
pub fn files_in(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    collect_files(path, &mut files)?;
    ensure!(!files.is_empty(), "the folder holds no .xml, .jsonl or .jsonl.gz file");
    files.sort();
    Ok(files)
}

fn collect_files(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
        let is_data = [".xml", ".jsonl", ".ndjson"].iter().any(|end| name.trim_end_matches(".gz").ends_with(end));
        if name.starts_with('.') {
            continue;
        } else if entry.file_type()?.is_dir() {
            collect_files(&entry.path(), files)?;
        } else if is_data {
            files.push(entry.path());
        }
    }
    Ok(())
}

/// The bytes unzipped, if they are gzip, and as UTF-8.
pub fn decoded(bytes: Box<dyn Read + Send>, encoding: Option<&'static Encoding>) -> io::Result<Source> {
    let mut source: Source = Box::new(BufReader::new(bytes));
    if source.fill_buf()?.starts_with(b"\x1f\x8b") {
        source = Box::new(BufReader::new(MultiGzDecoder::new(source)));
    }
    // UTF-8 passes through unchanged, so that bad bytes are reported with their line.
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(encoding.filter(|&named| named != encoding_rs::UTF_8)).bom_override(true).utf8_passthru(true);
    Ok(Box::new(BufReader::with_capacity(1 << 16, decoder.strip_bom(true).build(source))))
}

fn read(path: &Path, encoding: Option<&'static Encoding>) -> Result<Records> {
    let mut source = decoded(open(path)?, encoding)?;
    let name = display_name(path);
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let file_name = file_name.trim_end_matches(".gz");
    let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem).to_owned();
    let origin = Origin { file: path.to_owned(), stem };
    let head = head(&mut source).context(DAMAGED)?;
    ensure!(!head.is_empty(), ReadError::Empty);
    // A bad first line must not cost the records after it.
    let has_record = head.trim_ascii_start().split(|&byte| byte == b'\n').any(opens_record);
    let opening = head.trim_ascii_start().first().copied();
    let source = Box::new(Cursor::new(head).chain(source));
    match (Format::from_name(file_name), opening) {
        (Some(Format::Xml), _) | (None, Some(b'<')) => xml_records(source, name, origin),
        (Some(Format::Jsonl) | None, Some(b'{' | b'[')) if !has_record => {
            Err(anyhow!("table JSONL needs each table as one object on one line, as `jq -c` writes them"))
        }
        (Some(Format::Jsonl), _) | (None, None) => Ok(jsonl_records(source, name, origin)),
        (None, _) if has_record => Ok(jsonl_records(source, name, origin)),
        _ => Err(anyhow!("this is not SEM-TAB-FACTS XML or table JSONL (`veritab verify` checks a single table)")),
    }
}

/// The start of a source. It ends with the first line of JSONL, whose writer may be waiting for an answer.
fn head(source: &mut Source) -> io::Result<Vec<u8>> {
    let (mut source, mut head) = (source.take(HEAD_BYTES), Vec::new());
    loop {
        let start = head.len();
        if source.read_until(b'\n', &mut head)? == 0 || opens_record(&head[start..]) {
            return Ok(head);
        }
    }
}

/// Indented JSON opens with a brace on a line of its own.
fn opens_record(line: &[u8]) -> bool {
    line.starts_with(b"{") && line.trim_ascii_end().len() > 1
}

fn xml_records(source: Source, name: String, origin: Origin) -> Result<Records> {
    let cases = dataset::from_xml(&decode(&read_within_limit(source)?, None).map_err(with_advice)?)?;
    Ok(Box::new(cases.into_iter().map(move |case| {
        // Table ids repeat from one document to the next.
        let id = if origin.stem == "-" { case.id.clone() } else { format!("{}/{}", origin.stem, case.id) };
        Ok(Record { place: format!("{name}: {}", case.id), origin: origin.clone(), case: Case { id, ..case } })
    })))
}

fn jsonl_records(source: Source, name: String, origin: Origin) -> Records {
    Box::new(lines(source).enumerate().flat_map(move |(above, line)| {
        let place = format!("{name}: line {}", above + 1);
        let locate = |error: ReadError| match error.line() {
            Some(_) => with_advice(error.below(above)).context(name.clone()),
            None => anyhow!(error).context(place.clone()),
        };
        let record = |mut case: Case| {
            if case.id.is_empty() {
                case.id = format!("{}:{}", origin.stem, above + 1);
            }
            Record { place: place.clone(), origin: origin.clone(), case }
        };
        match line.as_deref().map(|line| decode(line, None)) {
            Ok(Ok(text)) => dataset::from_json(text.trim_end()).map(|case| case.map(record).map_err(locate)).collect(),
            Ok(Err(error)) => vec![Err(locate(error))],
            Err(error) => vec![Err(anyhow!("{place}: {DAMAGED}: {error}"))],
        }
    }))
}

/// Lines, cut just past the limit on bytes. They end at a failed read, after which no line can be trusted.
fn lines(mut source: Source) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    let (mut ended, mut was_cut) = (false, false);
    iter::from_fn(move || {
        if ended {
            return None;
        }
        let mut line = Vec::new();
        let skipped = if was_cut { source.skip_until(b'\n') } else { Ok(0) };
        let read = skipped.and_then(|_| source.by_ref().take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut line));
        let is_whole = line.ends_with(b"\n");
        was_cut = !is_whole && line.len() > MAX_BYTES;
        ended = read.is_err() || !(is_whole || was_cut);
        Some(read.map(|_| line))
    })
}

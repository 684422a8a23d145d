//! A first pass over a workbook's zip archive, which makes sure that it is whole and within the limits.

use std::io::{Cursor, Read};

use rustc_hash::FxHashMap;
use zip::ZipArchive;

use super::{damaged, raised};
use crate::table::ReadError;
use crate::table::limits::{MAX_CELLS, MAX_UNPACKED_BYTES};

/// What the workbook may hold. Merges and formulas each cost another pass over every sheet.
#[derive(Default)]
pub(super) struct Survey {
    pub has_merges: bool,
    pub has_formulas: bool,
    /// See [`raised::marked_strings`].
    pub marked_strings: FxHashMap<String, String>,
}

pub(super) fn survey(bytes: &[u8]) -> Result<Survey, ReadError> {
    if !bytes.starts_with(b"PK") {
        return Err(ReadError::Workbook("it is not an xlsx file, whatever its name".into()));
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes))
        .map_err(|_| ReadError::Workbook(format!("it is cut off or damaged at its end, byte {}", bytes.len())))?;
    let mut survey = Survey::default();
    let mut room = MAX_UNPACKED_BYTES as u64;
    let mut is_workbook = false;
    let mut values = 0;
    let mut content = Vec::new();
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let name = part.name_raw().to_ascii_lowercase();
        if part.size() > room {
            return Err(ReadError::TooLargeUnpacked);
        }
        // The stated size may be wrong, so count as well.
        content.clear();
        content.reserve_exact(part.size() as usize);
        let size = part.take(room + 1).read_to_end(&mut content).map_err(damaged)?;
        room = room.checked_sub(size as u64).ok_or(ReadError::TooLargeUnpacked)?;
        let xml = str::from_utf8(&content).unwrap_or("");
        values += xml.matches("</v>").count();
        if values > MAX_CELLS {
            return Err(ReadError::TooManyCells);
        }
        is_workbook |= name.ends_with(b"workbook.xml");
        survey.has_merges |= xml.contains("mergeCell");
        survey.has_formulas |= xml.contains("</f>") || xml.contains(":f>");
        if name.ends_with(b"sharedstrings.xml") {
            survey.marked_strings = raised::marked_strings(xml).map_err(damaged)?;
        }
    }
    is_workbook
        .then_some(survey)
        .ok_or(ReadError::Unsupported("a zip archive or a document other than an xlsx workbook"))
}

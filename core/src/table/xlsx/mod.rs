//! Excel workbooks. Each worksheet is a table whose first position is cell A1.

mod display;
mod raised;

use std::io::{self, Cursor, Read, Write};

use calamine::{DataRef, Reader, SheetType, Xlsx};
use rustc_hash::FxHashMap;
use zip::ZipArchive;

use self::display::CellFormat;
use super::limits::MAX_UNPACKED_BYTES;
use super::read::Found;
use super::{Builder, ReadError, Span, Table, tidy};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) fn read(bytes: &[u8], found: &mut Found) -> Result<(), ReadError> {
    let marked = raised::marked_strings(&unpack_shared_strings(bytes)?).map_err(damaged)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<String> = sheets.map(|sheet| sheet.name.clone()).collect();
    names.iter().try_for_each(|name| found.push(read_sheet(&mut workbook, name, &marked)?))
}

fn read_sheet(workbook: &mut Workbook, name: &str, marked: &FxHashMap<String, String>) -> Result<Table, ReadError> {
    let mut builder = Builder::default();
    let mut has_empty_cells = false;
    let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let codes =
        cells.styles().iter().map(|style| style.number_format.as_ref().map_or("", |format| &format.format_code));
    let formats: Vec<CellFormat> = codes.map(CellFormat::new).collect();
    let general = CellFormat::default();
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        let (row, column) = cell.get_position();
        has_empty_cells |= *cell.get_value() == DataRef::Empty;
        let text = formats.get(style).unwrap_or(&general).show(cell.get_value());
        let may_be_marked = !marked.is_empty() && matches!(cell.get_value(), DataRef::SharedString(_));
        let marked_text = if may_be_marked { marked.get(&tidy(&text)) } else { None };
        builder.put([row as usize, column as usize], marked_text.map_or(&text, String::as_str))?;
    }
    drop(cells);
    if has_empty_cells {
        check_formulas(workbook, name)?;
    }
    for merged in workbook.merge_cells_by_sheet_name(name).map_err(damaged)? {
        let extent = |start: u32, end: u32| (end.saturating_sub(start) as usize).saturating_add(1);
        builder.span(Span {
            origin: [merged.start.0 as usize, merged.start.1 as usize],
            rows: extent(merged.start.0, merged.end.0),
            columns: extent(merged.start.1, merged.end.1),
        });
    }
    Ok(Table { name: tidy(name), ..builder.finish()? })
}

/// Scripts write formulas without their results. Reading those as blanks would lose figures that the user sees.
fn check_formulas(workbook: &mut Workbook, name: &str) -> Result<(), ReadError> {
    let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some(cell) = cells.next_cell_with_formula().map_err(damaged)? {
        if cell.value == DataRef::Empty && cell.formula.is_some() {
            let (row, column) = (u64::from(cell.pos.0) + 1, u64::from(cell.pos.1) + 1);
            return Err(ReadError::Workbook(format!(
                "the formula in row {row}, column {column} of {name} has no saved result; \
                 open the file in a spreadsheet program and save it"
            )));
        }
    }
    Ok(())
}

/// Also makes sure that the archive is whole, is a workbook and unpacks within the limit.
fn unpack_shared_strings(bytes: &[u8]) -> Result<String, ReadError> {
    if !bytes.starts_with(b"PK") {
        return Err(ReadError::Workbook("it is not an xlsx file, whatever its name".into()));
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes))
        .map_err(|_| ReadError::Workbook(format!("it is cut off or damaged at its end, byte {}", bytes.len())))?;
    let mut room = MAX_UNPACKED_BYTES as u64;
    let mut is_workbook = false;
    let mut shared_strings = Vec::new();
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let name = part.name_raw().to_ascii_lowercase();
        is_workbook |= name.ends_with(b"workbook.xml");
        if part.size() > room {
            return Err(ReadError::TooLargeUnpacked);
        }
        let out: &mut dyn Write =
            if name.ends_with(b"sharedstrings.xml") { &mut shared_strings } else { &mut io::sink() };
        // The stated size may be wrong, so count as well.
        let size = io::copy(&mut part.take(room + 1), out).map_err(damaged)?;
        room = room.checked_sub(size).ok_or(ReadError::TooLargeUnpacked)?;
    }
    if is_workbook {
        Ok(String::from_utf8(shared_strings).unwrap_or_default())
    } else {
        Err(ReadError::Unsupported("a zip archive or a document other than an xlsx workbook"))
    }
}

fn damaged(error: impl std::fmt::Display) -> ReadError {
    ReadError::Workbook(format!("it is damaged ({error})"))
}

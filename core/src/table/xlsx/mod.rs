//! Excel workbooks. Each worksheet is a table whose first position is cell A1.

mod archive;
mod display;
mod raised;

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, Xlsx};

use self::archive::Survey;
use self::display::CellFormat;
use super::read::Found;
use super::{Builder, ReadError, Span, Table, tidy};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) fn read(bytes: &[u8], found: &mut Found) -> Result<(), ReadError> {
    let survey = archive::survey(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<String> = sheets.map(|sheet| sheet.name.clone()).collect();
    names.iter().try_for_each(|name| found.push_grid(read_sheet(&mut workbook, name, &survey)?))
}

fn read_sheet(workbook: &mut Workbook, name: &str, survey: &Survey) -> Result<Table, ReadError> {
    let mut builder = Builder::default();
    let mut has_empty_cells = false;
    let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let codes =
        cells.styles().iter().map(|style| style.number_format.as_ref().map_or("", |format| &format.format_code));
    let formats: Vec<CellFormat> = codes.map(CellFormat::new).collect();
    let marked = &survey.marked_strings;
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
    if has_empty_cells && survey.has_formulas {
        check_formulas(workbook, name)?;
    }
    let merges =
        if survey.has_merges { workbook.merge_cells_by_sheet_name(name).map_err(damaged)? } else { Vec::new() };
    for merged in merges {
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

fn damaged(error: impl std::fmt::Display) -> ReadError {
    ReadError::Workbook(format!("it is damaged ({error})"))
}

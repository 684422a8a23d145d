//! How the caller wants a file read.

use std::borrow::Cow;

use serde::Deserialize;
use veritab_core::table::{Edits, decode};
use veritab_core::{Format, Table};
use wasm_bindgen::prelude::*;

#[derive(Deserialize)]
pub struct Choices {
    name: Option<String>,
    encoding: Option<String>,
    table: Option<usize>,
    edits: Option<Edits>,
}

impl Choices {
    pub fn parse(json: &str) -> Result<Choices, JsError> {
        // The caller never saw this JSON, so a place in it would only confuse.
        serde_json::from_str(json).map_err(|error| {
            let cause = error.to_string();
            JsError::new(&format!("the options are not valid: {}", cause.split(" at line ").next().unwrap_or("")))
        })
    }

    /// The chosen table, or else the only one.
    pub fn table(self, bytes: &[u8]) -> Result<Table, JsError> {
        if let Some(index) = self.table {
            return Ok(self.tables(bytes)?.swap_remove(index));
        }
        let (bytes, format) = self.decoded(bytes)?;
        Ok(Table::parse(&bytes, format)?.edited(self.edits.unwrap_or_default())?)
    }

    /// Every table, with the edits made to the chosen one, or else to the first.
    pub fn tables(self, bytes: &[u8]) -> Result<Vec<Table>, JsError> {
        let (bytes, format) = self.decoded(bytes)?;
        let mut tables = Table::parse_all(&bytes, format)?;
        let index = self.table.unwrap_or(0);
        let table =
            tables.get_mut(index).ok_or_else(|| JsError::new(&format!("there is no table at index {index}")))?;
        *table = std::mem::take(table).edited(self.edits.unwrap_or_default())?;
        Ok(tables)
    }

    fn decoded<'b>(&self, bytes: &'b [u8]) -> Result<(Cow<'b, [u8]>, Format), JsError> {
        let format = |bytes: &[u8]| Format::guess(self.name.as_deref(), bytes);
        let bytes = match &self.encoding {
            Some(encoding) if format(bytes) != Format::Xlsx => {
                Cow::Owned(decode(bytes, Some(encoding))?.into_owned().into_bytes())
            }
            _ => Cow::Borrowed(bytes),
        };
        let format = format(&bytes);
        Ok((bytes, format))
    }
}

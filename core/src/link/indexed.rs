//! Chooses which way up a table is read for each statement.

use super::Index;
use crate::sheet::Sheet;
use crate::table::visible;
use crate::{Table, VerifyError};

/// Gives `work` an index, the visible text of the statements to read with it, and their places. The results are in order.
/// A table that lies on its side is turned, except for statements about its own rows and columns.
pub async fn with_index<T>(
    table: &Table,
    statements: &[impl AsRef<str>],
    work: impl AsyncFn(&Index, &[&str], &[usize]) -> Result<Vec<T>, VerifyError>,
) -> Result<Vec<T>, VerifyError> {
    let statements: Vec<_> = statements.iter().map(|statement| visible(statement.as_ref())).collect();
    let sheet = Sheet::new(table);
    let upright = sheet.upright();
    let (as_given, turned): (Vec<usize>, Vec<usize>) =
        (0..statements.len()).partition(|&at| upright.is_none() || sheet.is_meant_as_given(&statements[at]));
    let mut results = Vec::with_capacity(statements.len());
    let given = (!as_given.is_empty()).then_some(sheet);
    let upright = upright.iter().filter(|_| !turned.is_empty()).map(|table| (Sheet::new(table), &turned));
    for (sheet, places) in given.map(|sheet| (sheet, &as_given)).into_iter().chain(upright) {
        let texts: Vec<&str> = places.iter().map(|&at| &*statements[at]).collect();
        results.extend(places.iter().zip(work(&Index::new(sheet), &texts, places).await?));
    }
    results.sort_by_key(|(at, _)| *at);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

//! Mends the evidence of SEM-TAB-FACTS's generated statements.
//!
//! Its row numbers count a header of several rows as one, so in such tables they point too high. It also lacks the
//! row labels and some of the headers, which people mark.

use std::collections::BTreeSet;

use veritab_core::dataset::Case;

const MOST_HEADER_ROWS: usize = 4;
/// Evidence in more rows than this is a whole column, which singles no row out.
const MOST_NAMED_ROWS: usize = 2;

pub fn evidence(case: &mut Case) {
    // The first of the best, so that nothing moves without cause.
    let shift = (0..MOST_HEADER_ROWS).rev().max_by_key(|&shift| quoted_cells(case, shift)).unwrap_or(0);
    let table = &case.table;
    for cells in case.statements.iter_mut().flat_map(|statement| &mut statement.evidence) {
        let body: Vec<_> =
            cells.iter().filter(|[row, _]| *row > 0).map(|[row, column]| [row + shift, *column]).collect();
        let rows: BTreeSet<usize> = body.iter().map(|[row, _]| *row).collect();
        let labels = rows.iter().filter(|_| rows.len() <= MOST_NAMED_ROWS).map(|&row| [row, 0]);
        let headers = cells.iter().flat_map(|&[_, column]| (0..=shift).map(move |row| [row, column]));
        let mended: BTreeSet<_> = body.iter().copied().chain(labels).chain(headers).collect();
        *cells = mended.into_iter().filter(|&cell| !table.text(cell).is_empty()).collect();
    }
}

/// How many evidence cells their statements quote, once the rows below the header move down by `shift`.
fn quoted_cells(case: &Case, shift: usize) -> usize {
    let quoted = case.statements.iter().map(|statement| {
        let body = statement.evidence.iter().flatten().filter(|[row, _]| *row > 0);
        let texts = body.map(|[row, column]| case.table.text([row + shift, *column]));
        texts.filter(|text| !text.is_empty() && statement.text.contains(text)).count()
    });
    quoted.sum()
}

#[cfg(test)]
mod tests {
    #[test]
    fn evidence_below_a_two_row_header_moves_down_and_gains_its_labels() {
        let line = r#"{"rows": [["", "Sales"], ["City", "2024"], ["Oslo", "71"], ["Bergen", "29"]],
            "statements": [{"text": "29 is in 2024", "evidence": [[0, 1], [2, 1]]}]}"#;
        let mut case = veritab_core::dataset::from_json(line).next().unwrap().unwrap();
        super::evidence(&mut case);
        assert_eq!(case.statements[0].evidence, [[[0, 1], [1, 1], [3, 0], [3, 1]]]);
    }
}

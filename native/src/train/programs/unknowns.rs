//! Makes unknown statements, which most training sets lack.

use fastrand::Rng;
use veritab_core::dataset::{Case, Statement};
use veritab_core::sheet::{ColumnRole, RowRole, Sheet};
use veritab_core::{Table, Verdict};

/// How many of a table's statements are made unknown in each way.
const BORROWED: f32 = 0.04;
const STRANDED: f32 = 0.25;
const REQUALIFIED: f32 = 0.3;
/// First words that would make a name another measure's.
const QUALIFIERS: &str = "projected indirect urban overseas minor baseline seasonal residual external standardised";

/// Statements borrowed from another table, and the table's own with something that they name taken away or renamed.
pub fn from(cases: &[Case], at: usize, rng: &mut Rng) -> Vec<Case> {
    let case = &cases[at];
    let unknown = |table: Table, statement: &Statement| Case {
        id: case.id.clone(),
        table,
        statements: vec![Statement {
            label: Some(Verdict::Unknown),
            evidence: Vec::new(),
            logic: None,
            ..statement.clone()
        }],
    };
    let mut made = Vec::new();
    for statement in &case.statements {
        let other = rng.usize(..cases.len());
        // Neighbours in a file often come from one paper, and may share their facts.
        if other.abs_diff(at) > 10 && rng.f32() < BORROWED {
            let wordy =
                rng.choice(&cases[other].statements).filter(|found| !found.text.to_lowercase().contains("table"));
            made.extend(wordy.map(|borrowed| unknown(case.table.clone(), borrowed)));
        }
        if statement.label != Some(Verdict::Unknown) && rng.f32() < STRANDED {
            made.extend(
                without_something_named(&case.table, &statement.text, rng).map(|table| unknown(table, statement)),
            );
        }
        if statement.label != Some(Verdict::Unknown) && rng.f32() < REQUALIFIED {
            made.extend(
                with_another_qualifier(&case.table, &statement.text, rng).map(|table| unknown(table, statement)),
            );
        }
    }
    made
}

/// `Systolic pressure` becomes `Baseline pressure`, and the statement then shares only part of the name.
fn with_another_qualifier(table: &Table, statement: &str, rng: &mut Rng) -> Option<Table> {
    let statement = statement.to_lowercase();
    let times_written =
        |word: &str| table.cells().filter(|&cell| table.text(cell).to_lowercase().contains(word)).count();
    let names = table.cells().filter(|cell| cell.contains(&0)).filter_map(|cell| {
        let (first, rest) = table.text(cell).split_once(' ')?;
        let (first, second) = (first.to_lowercase(), rest.split(' ').next()?);
        let is_word = |word: &str| word.len() >= 4 && word.bytes().all(|byte| byte.is_ascii_lowercase());
        let is_named = is_word(&first) && is_word(second) && statement.contains(&format!("{first} {second}"));
        (is_named && times_written(&first) == 1 && !table.caption.to_lowercase().contains(&first))
            .then_some((cell, rest))
    });
    let (renamed, rest) = rng.choice(names.collect::<Vec<_>>())?;
    let name = format!("{} {rest}", rng.choice(QUALIFIERS.split(' ').collect::<Vec<_>>())?);
    let text = |cell| if table.origin(cell) == renamed { name.as_str() } else { table.text(cell) };
    let mut changed =
        Table::from_rows((0..table.height()).map(|row| (0..table.width()).map(move |column| text([row, column]))));
    changed.caption.clone_from(&table.caption);
    Some(changed)
}

fn without_something_named(table: &Table, statement: &str, rng: &mut Rng) -> Option<Table> {
    let (sheet, statement) = (Sheet::new(table), statement.to_lowercase());
    let cells = || (0..table.height()).flat_map(|row| (0..table.width()).map(move |column| [row, column]));
    // The name must stand nowhere else, or the statement might still be checked without it.
    let named = |position| {
        let name = table.text(position).split(" (").next().unwrap_or_default().to_lowercase();
        let has_name = |text: &str| text.to_lowercase().contains(&name);
        name.len() >= 4
            && has_name(&statement)
            && !has_name(&sheet.title)
            && cells().filter(|&cell| has_name(table.text(cell))).count() == 1
    };
    let data_columns = || (0..table.width()).filter(|&column| sheet.columns[column].role == ColumnRole::Data);
    let data_rows = || (0..table.height()).filter(|&row| sheet.rows[row].role == RowRole::Data);
    let mut lines: Vec<[Option<usize>; 2]> = Vec::new();
    if data_columns().count() > 1 {
        let columns =
            data_columns().filter(|&column| sheet.columns[column].headers.last().is_some_and(|&header| named(header)));
        lines.extend(columns.map(|column| [None, Some(column)]));
    }
    if data_rows().count() > 2 && sheet.columns[0].role == ColumnRole::Label {
        lines.extend(data_rows().filter(|&row| named([row, 0])).map(|row| [Some(row), None]));
    }
    let [gone_row, gone_column] = rng.choice(lines)?;
    let kept = |row| {
        (0..table.width()).filter(|&column| Some(column) != gone_column).map(move |column| table.text([row, column]))
    };
    let mut smaller = Table::from_rows((0..table.height()).filter(|&row| Some(row) != gone_row).map(kept));
    smaller.caption.clone_from(&table.caption);
    Some(smaller)
}

//! Lays a statement and a table out as one sequence: `[CLS] statement [SEP]`, the header, then the rows.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::column::Column;
use super::left_out::LeftOut;
use super::text::{Text, terms};
use super::values;
use crate::encoder::{Config, Sequence, TOKEN_TYPES, Tokenizer};
use crate::{Table, VerifyError};

/// How a model is shown a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    /// The most tokens in a sequence.
    pub window: usize,
    /// Whether the caption is a first row, and the legend and footnotes a last.
    pub context: bool,
    /// Whether the unused "previous label" type marks the words that the statement and the table share.
    pub mark_matches: bool,
}

/// A table that is ready for any number of statements. Its first row is the header, and spans are repeated.
pub struct Layout<'a> {
    tokenizer: &'a Tokenizer,
    view: View,
    size: [usize; 2],
    /// The rows and columns that the model has numbers for.
    cells: Vec<Vec<Text>>,
    columns: Vec<Column>,
    /// The terms of the whole table, when matches are marked.
    terms: HashSet<String>,
}

impl<'a> Layout<'a> {
    /// `config` has all seven token types.
    pub fn new(table: &Table, tokenizer: &'a Tokenizer, config: &Config, view: View) -> Result<Self, VerifyError> {
        let rows = rows(table, view.context);
        let width = table.width().min(config.types[1] - 1);
        let read = |row: &Vec<&str>| row[..width].iter().map(|text| Text::new(text, tokenizer, view.window)).collect();
        let texts = rows.iter().flatten().copied().chain([&*table.caption, &table.notes]);
        Ok(Layout {
            tokenizer,
            view,
            size: [rows.len(), table.width()],
            cells: rows.iter().take(config.types[2]).map(read).collect::<Result<_, _>>()?,
            columns: (0..width).map(|column| Column::new(rows.iter().skip(1).map(|row| row[column]))).collect(),
            terms: texts.filter(|_| view.mark_matches).flat_map(terms).collect(),
        })
    }

    pub fn encode(&self, statement: &str) -> Result<(Sequence, LeftOut), VerifyError> {
        let (text, window) = (Text::new(statement, self.tokenizer, usize::MAX)?, self.view.window);
        // Where Transformers gives up, because not even the header fits, half the window is kept for the table.
        let room = (window - 2).saturating_sub(self.length(1, 1)).max(window / 2 - 1);
        let mut tokens = vec![(self.tokenizer.start, [0; TOKEN_TYPES])];
        for token in text.tokens.iter().take(room) {
            tokens.push((token.id, [0, 0, 0, text.matches(token, &self.terms).into(), 0, 0, 0]));
        }
        tokens.push((self.tokenizer.separator, [0; TOKEN_TYPES]));

        let (rows, cap) = self.fit(window - tokens.len());
        let stated = values::scan(statement);
        let stated_terms = terms(if self.view.mark_matches { statement } else { "" }).into_iter().collect();
        for (row, cells) in self.cells.iter().enumerate().take(rows) {
            for (at, (cell, column)) in cells.iter().zip(&self.columns).enumerate() {
                let in_body = |row| (column.ranks(row), column.relations(row, &stated));
                let ([rank, inverse], relations) = row.checked_sub(1).map(in_body).unwrap_or_default();
                tokens.extend(cell.tokens[..cell.length_within(cap)].iter().map(|token| {
                    (token.id, [1, at + 1, row, cell.matches(token, &stated_terms).into(), rank, inverse, relations])
                }));
            }
        }
        let columns = tokens.get(window).map_or(self.columns.len(), |(_, first_cut)| first_cut[1] - 1);
        tokens.truncate(window);
        let left_out = LeftOut {
            size: self.size,
            rows: self.size[0] - rows,
            columns: self.size[1] - columns,
            cell_ends: self.length(rows, cap) < self.length(rows, usize::MAX),
            statement_end: text.tokens.len() > room,
        };
        let narrow = |(id, types): (u32, [usize; TOKEN_TYPES])| (id, types.map(|id| id.try_into().unwrap_or(u16::MAX)));
        let (ids, types) = tokens.into_iter().map(narrow).unzip();
        Ok((Sequence { ids, types }, left_out))
    }

    /// The most rows that fit with one word of each cell, and then the highest cap on a cell's tokens.
    fn fit(&self, budget: usize) -> (usize, usize) {
        let highest = |most: usize, fits: &dyn Fn(usize) -> bool| {
            (1..=most).collect::<Vec<_>>().partition_point(|&number| fits(number))
        };
        let rows = highest(self.cells.len(), &|rows| self.length(rows, 1) <= budget);
        if rows <= 1 && self.cells.len() > rows {
            return (1, 1);
        }
        (rows, highest(budget + 1, &|cap| self.length(rows, cap) <= budget))
    }

    fn length(&self, rows: usize, cap: usize) -> usize {
        self.cells.iter().take(rows).flatten().map(|cell| cell.length_within(cap)).sum()
    }
}

fn rows<'t>(table: &'t Table, context: bool) -> Vec<Vec<&'t str>> {
    let line = |text: &'t str| {
        let cells = (0..table.width()).map(|column| if column == 0 { text } else { "" });
        (context && !text.is_empty()).then(|| cells.collect())
    };
    let grid = (0..table.height()).map(|row| (0..table.width()).map(|column| table.text([row, column])).collect());
    line(&table.caption).into_iter().chain(grid).chain(line(&table.notes)).collect()
}

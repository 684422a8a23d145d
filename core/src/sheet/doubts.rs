//! Readings that a table cannot settle, so that they are told to its user rather than guessed in silence.

use super::{ColumnRole, RowRole, Sheet};
use crate::Position;
use crate::value::{Clues, Number, Unit};

const DATE_ADVICE: &str = "2024-04-03 or 3 Apr 2024";

pub(crate) struct Doubt {
    /// `None` for dates, which choose and order rows whether or not they are evidence.
    columns: Option<Vec<usize>>,
    pub warning: String,
}

impl Doubt {
    pub fn bears_on(&self, evidence: &[Position]) -> bool {
        self.columns.as_ref().is_none_or(|columns| evidence.iter().any(|[_, column]| columns.contains(column)))
    }
}

impl Sheet<'_> {
    pub(crate) fn doubts(&self) -> Vec<Doubt> {
        let dates = self.unsettled_dates.iter().map(|&column| Doubt {
            columns: None,
            warning: format!(
                "The dates in \"{}\" could have the day or the month first, so only their years are used. \
                 Write them as {DATE_ADVICE}.",
                self.column_name(column)
            ),
        });
        let rows = self.rows_with(RowRole::Data);
        let points = self.doubt_in_figures(|column| self.doubtful_point(column, &rows)).map(|(columns, example)| {
            let warning =
                format!("The point in {example} is read as a decimal point. Remove it if it marks thousands.");
            Doubt { columns: Some(columns), warning }
        });
        let commas = self.doubt_in_figures(|column| self.doubtful_comma(column, &rows));
        let commas = commas.map(|(columns, example)| Doubt { columns: Some(columns), warning: comma_warning(example) });
        dates.chain(points).chain(commas).collect()
    }

    pub(crate) fn has_unsettled_dates(&self, column: usize) -> bool {
        self.unsettled_dates.contains(&column)
    }

    /// Says so if a statement has a date such as `03/04/2024`, and the table does not show how to read it.
    pub(crate) fn doubtful_date(&self, statement: &str) -> Option<String> {
        let reads_both_ways = |word: &&str| {
            let mut clues = Clues::default();
            clues.observe(word);
            self.notation.day_first.is_none() && clues.has_dates_in_either_order()
        };
        let date = statement.split_whitespace().find(reads_both_ways)?.trim_matches(|c: char| !c.is_ascii_digit());
        Some(format!("{date} could have the day or the month first. Write dates as {DATE_ADVICE}."))
    }

    /// A statement's `17,000` that no cell has, where the table writes decimal commas. It is read as English has it.
    pub(crate) fn foreign_figure<'s>(&self, statement: &'s str) -> Option<&'s str> {
        if !self.notation.decimal_comma {
            return None;
        }
        let figures = statement.split(|c: char| !c.is_ascii_digit() && !".,".contains(c));
        figures.map(|figure| figure.trim_matches(['.', ','])).find(|figure| {
            let is_grouped =
                |(whole, rest): (&str, &str)| whole.len() <= 3 && !whole.starts_with('0') && rest.len() == 3;
            let is_in_table = || self.table.cells().any(|cell| self.table.text(cell).contains(figure));
            !figure.contains('.') && figure.split_once(',').is_some_and(is_grouped) && !is_in_table()
        })
    }

    /// The columns that have an example of some doubt, and the first example.
    fn doubt_in_figures<'s>(&self, example: impl Fn(usize) -> Option<&'s str>) -> Option<(Vec<usize>, &'s str)> {
        let mut columns = self.columns_with(ColumnRole::Data);
        columns.retain(|&column| example(column).is_some());
        let first = example(*columns.first()?)?;
        Some((columns, first))
    }

    /// `1.234` in a column of such figures and whole ones. Whole hundreds beside it are always suspect.
    fn doubtful_point(&self, column: usize, rows: &[usize]) -> Option<&str> {
        let figures = || self.figures(column, rows);
        let is_pointed = |number: &Number| number.step == 0.001 && (1.0..1000.0).contains(&number.figure.abs());
        let is_doubtful = figures()
            .all(|(text, number)| is_pointed(number) || number.step == 1.0 && !text.contains('.'))
            && (!self.shows_decimal_mark || figures().any(|(_, number)| is_whole_in(100.0..1000.0, number)));
        is_doubtful
            .then(|| figures().find(|(text, number)| is_pointed(number) && text.contains('.')))?
            .map(|found| found.0)
    }

    /// `1,234`, unless whole hundreds beside it, a dollar or pound sign, or `,000` show that it is no decimal.
    fn doubtful_comma(&self, column: usize, rows: &[usize]) -> Option<&str> {
        let shows_thousands = |(_, number): (&str, &Number)| {
            is_whole_in(100.0..1000.0, number) || matches!(number.unit, Unit::Currency('$' | '£'))
        };
        if self.shows_decimal_mark || self.figures(column, rows).any(shows_thousands) {
            return None;
        }
        let is_grouped = |(text, number): &(&str, &Number)| {
            is_whole_in(1e3..1e6, number) && text.contains(',') && number.figure % 1000.0 != 0.0
        };
        self.figures(column, rows).find(is_grouped).map(|(text, _)| text)
    }

    fn figures(&self, column: usize, rows: &[usize]) -> impl Iterator<Item = (&str, &Number)> {
        let cells = rows.iter().map(move |&row| [row, column]).filter(|&cell| self.value(cell).is_number());
        cells.filter_map(|cell| Some((self.label(cell), self.value(cell).first()?)))
    }
}

pub(crate) fn comma_warning(figure: &str) -> String {
    format!("The comma in {figure} is read as marking thousands. Write a point if it marks decimals.")
}

fn is_whole_in(sizes: std::ops::Range<f64>, number: &Number) -> bool {
    number.step == 1.0 && sizes.contains(&number.figure.abs())
}

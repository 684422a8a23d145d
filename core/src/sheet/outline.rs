//! A summary of how a table was understood, for showing to its user.

use serde::Serialize;

use super::{ColumnKind, ColumnRole, Orientation, RowRole, Sheet};
use crate::value::{Number, Shape};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Outline {
    pub title: String,
    pub notes: String,
    pub orientation: Orientation,
    pub rows: RowsByRole,
    pub columns: Vec<ColumnOutline>,
    /// What was ambiguous, and what was done about it.
    pub warnings: Vec<String>,
}

/// Row numbers in the grid as given, from 0.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RowsByRole {
    pub title: Vec<usize>,
    pub header: Vec<usize>,
    pub section: Vec<usize>,
    pub data: Vec<usize>,
    pub total: Vec<usize>,
    pub note: Vec<usize>,
    pub blank: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ColumnOutline {
    pub name: String,
    pub role: ColumnRole,
    pub kind: ColumnKind,
    /// The unit of most of the column's numbers, if they have one.
    pub unit: Option<String>,
    /// What most of the column's figures are multiplied by.
    pub scale: f64,
}

impl ColumnOutline {
    /// The unit and scale in words, such as `$ millions`. Blank when there are none.
    pub fn measure(&self) -> String {
        let names = [(1e3, "thousands"), (1e6, "millions"), (1e9, "billions"), (1e12, "trillions")];
        let named = names.into_iter().find(|(scale, _)| *scale == self.scale).map(|(_, name)| name.to_owned());
        let scale = named.or_else(|| (self.scale != 1.0).then(|| format!("× {}", self.scale)));
        self.unit.iter().chain(&scale).map(String::as_str).collect::<Vec<_>>().join(" ")
    }
}

impl Sheet<'_> {
    pub fn outline(&self) -> Outline {
        let rows = RowsByRole {
            title: self.rows_with(RowRole::Title),
            header: self.rows_with(RowRole::Header),
            section: self.rows_with(RowRole::Section),
            data: self.rows_with(RowRole::Data),
            total: self.rows_with(RowRole::Total),
            note: self.rows_with(RowRole::Note),
            blank: self.rows_with(RowRole::Blank),
        };
        Outline {
            title: self.title.clone(),
            notes: self.notes.clone(),
            orientation: self.orientation,
            columns: (0..self.columns.len()).map(|column| self.column_outline(column, &rows.data)).collect(),
            warnings: self.warnings(&rows),
            rows,
        }
    }

    fn column_outline(&self, column: usize, rows: &[usize]) -> ColumnOutline {
        let (role, kind) = (self.columns[column].role, self.columns[column].kind);
        let values = rows.iter().map(|&row| self.value([row, column])).filter(|value| value.is_number());
        let is_uniform = kind == ColumnKind::Number && self.orientation != Orientation::KeyValue;
        let numbers: Vec<&Number> = values.filter_map(|value| value.first()).filter(|_| is_uniform).collect();
        let unit = majority(numbers.iter().map(|number| number.unit)).map(|unit| unit.symbol());
        let scale = majority(numbers.iter().map(|number| number.scale)).unwrap_or(1.0);
        ColumnOutline { name: self.column_name(column), role, kind, unit: unit.filter(|unit| !unit.is_empty()), scale }
    }

    fn warnings(&self, rows: &RowsByRole) -> Vec<String> {
        let mut warnings = Vec::new();
        if rows.data.is_empty() {
            warnings.push("The table has no data rows.".to_owned());
        } else if rows.header.is_empty() && self.orientation != Orientation::KeyValue {
            warnings.push("The first row looks like data, so the columns have no names.".to_owned());
        }
        warnings.extend(self.doubts().into_iter().map(|doubt| doubt.warning));
        let is_numeric =
            |&column: &usize| self.columns[column].kind == ColumnKind::Number && self.orientation == Orientation::Down;
        for column in self.columns_with(ColumnRole::Data).into_iter().filter(is_numeric) {
            let mut words = rows.data.iter().filter(|&&row| self.value([row, column]).shape == Shape::Text);
            if let Some(first) = words.next() {
                let (name, row, more) = (self.column_name(column), first + 1, words.count());
                let others = if more > 0 { format!(" and {more} more") } else { String::new() };
                warnings.push(format!("\"{name}\" holds numbers, but text in row {row}{others}."));
            }
        }
        warnings
    }
}

/// The item that makes up more than half, by Boyer and Moore's vote.
fn majority<T: PartialEq + Copy>(items: impl Iterator<Item = T> + Clone) -> Option<T> {
    let (leader, _) = items.clone().fold((None, 0), |(leader, lead), item| match leader {
        _ if lead == 0 => (Some(item), 1),
        Some(leading) if leading == item => (leader, lead + 1),
        _ => (leader, lead - 1),
    });
    leader.filter(|leader| items.clone().filter(|item| item == leader).count() * 2 > items.count())
}

//! A summary of how a table was understood, for showing to its user.

use serde::Serialize;

use super::{Column, ColumnKind, ColumnRole, Orientation, Row, RowRole, Sheet};
use crate::value::{Number, Shape};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Outline {
    pub title: String,
    pub notes: String,
    pub orientation: Orientation,
    pub rows: RowsByRole,
    /// The same, row by row.
    #[serde(skip)]
    pub row_roles: Vec<RowRole>,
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

impl RowsByRole {
    fn new(roles: &[RowRole]) -> RowsByRole {
        let with = |role| (0..roles.len()).filter(|&row| roles[row] == role).collect();
        RowsByRole {
            title: with(RowRole::Title),
            header: with(RowRole::Header),
            section: with(RowRole::Section),
            data: with(RowRole::Data),
            total: with(RowRole::Total),
            note: with(RowRole::Note),
            blank: with(RowRole::Blank),
        }
    }
}

impl Sheet<'_> {
    /// How statements see the table, which may be with its columns as the records.
    pub fn outline(&self) -> Outline {
        match self.upright() {
            Some(table) => self.outline_across(&Sheet::new(&table)),
            None => self.outline_as_it_stands(),
        }
    }

    fn outline_across(&self, upright: &Sheet) -> Outline {
        let role = |(given, turned): (&Row, &Column)| match turned.role {
            ColumnRole::Blank => given.role,
            role => role.turned(),
        };
        let row_roles: Vec<RowRole> = self.rows.iter().zip(&upright.columns).map(role).collect();
        let column = |line: usize| {
            let role = upright.rows[line].role.turned().unwrap_or(ColumnRole::Blank);
            ColumnOutline { name: upright.row_name(line), role, kind: self.columns[line].kind, unit: None, scale: 1.0 }
        };
        Outline {
            orientation: Orientation::Across,
            rows: RowsByRole::new(&row_roles),
            row_roles,
            columns: (0..self.columns.len()).map(column).collect(),
            ..upright.outline_as_it_stands()
        }
    }

    fn outline_as_it_stands(&self) -> Outline {
        let row_roles: Vec<RowRole> = self.rows.iter().map(|row| row.role).collect();
        let rows = RowsByRole::new(&row_roles);
        Outline {
            title: self.title.clone(),
            notes: self.notes.clone(),
            orientation: self.orientation,
            columns: (0..self.columns.len()).map(|column| self.column_outline(column, &rows.data)).collect(),
            warnings: self.warnings(&rows),
            rows,
            row_roles,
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
        let (mut warnings, row_word, column_word) = (Vec::new(), self.table.row_word(), self.table.column_word());
        if rows.data.is_empty() {
            warnings.push(format!("The table has no data {row_word}s."));
        } else if rows.header.is_empty() && self.orientation != Orientation::KeyValue {
            warnings.push(format!("The first {row_word} looks like data, so the {column_word}s have no names."));
        }
        warnings.extend(self.doubts().into_iter().map(|doubt| doubt.warning));
        let is_numeric =
            |&column: &usize| self.columns[column].kind == ColumnKind::Number && self.orientation == Orientation::Down;
        for column in self.columns_with(ColumnRole::Data).into_iter().filter(is_numeric) {
            let mut words = rows.data.iter().filter(|&&row| self.value([row, column]).shape == Shape::Text);
            if let Some(first) = words.next() {
                let (name, row, more) = (self.column_name(column), first + 1, words.count());
                let others = if more > 0 { format!(" and {more} more") } else { String::new() };
                warnings.push(format!("\"{name}\" holds numbers, but text in {row_word} {row}{others}."));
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

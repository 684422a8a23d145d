//! A column's ranks, and how its cells stand to a statement's numbers.

use std::cmp::Ordering;

use super::values::{Value, scan};

/// The share of a column's cells that must hold one kind of value for the column to be of that kind.
const ENOUGH: f64 = 0.7;

/// Which of a value's four parts it has: a number, a year, a month, a day.
type Parts = [bool; 4];

pub struct Column {
    /// One for each row below the header.
    values: Vec<Option<Value>>,
    /// The parts that all the values have. They are compared on these alone.
    shared: Parts,
    /// The distinct values, from the least.
    order: Vec<[f64; 4]>,
}

impl Column {
    pub fn new<'t>(cells: impl Iterator<Item = &'t str>) -> Column {
        let first_of_each_kind = |text| {
            let values = scan(text);
            [false, true].map(|is_date| values.iter().copied().find(|value| matches!(value, Value::Date(_)) == is_date))
        };
        let (numbers, dates): (Vec<_>, Vec<_>) = cells.map(|text| first_of_each_kind(text).into()).unzip();
        let count = |values: &[Option<Value>]| values.iter().flatten().count();
        let mut values = if count(&dates) >= count(&numbers) { dates } else { numbers };
        if (count(&values) as f64) < values.len() as f64 * ENOUGH {
            values.clear();
        }
        let shared = values.iter().flatten().fold([true; 4], common);
        let mut order: Vec<_> = values.iter().flatten().filter_map(|value| key(value, shared)).collect();
        order.sort_by(compare);
        order.dedup();
        Column { values, shared, order }
    }

    /// A cell's rank from the least and from the greatest, from 1. Both are 0 for a cell with no value.
    pub fn ranks(&self, row: usize) -> [usize; 2] {
        let Some(key) = self.value(row).and_then(|value| key(value, self.shared)) else { return [0, 0] };
        let below = self.order.partition_point(|other| *other < key);
        [below + 1, self.order.len() - below]
    }

    /// Bits: 1 when a stated value equals the cell, 2 when one is less, and 4 when one is greater.
    pub fn relations(&self, row: usize, stated: &[Value]) -> usize {
        let relation = |value: &Value| {
            let parts = common(self.shared, value);
            Some(match compare(&key(value, parts)?, &key(self.value(row)?, parts)?) {
                Ordering::Equal => 1,
                Ordering::Less => 2,
                Ordering::Greater => 4,
            })
        };
        stated.iter().filter_map(relation).fold(0, |bits, bit| bits | bit)
    }

    fn value(&self, row: usize) -> Option<&Value> {
        self.values.get(row)?.as_ref()
    }
}

fn parts(value: &Value) -> [Option<f64>; 4] {
    match *value {
        Value::Number(number) => [Some(number), None, None, None],
        Value::Date([year, month, day]) => [None, year, month, day].map(|part| part.map(f64::from)),
    }
}

fn common(shared: Parts, value: &Value) -> Parts {
    std::array::from_fn(|at| shared[at] && parts(value)[at].is_some())
}

/// `None` when there is no part to compare on.
fn key(value: &Value, shared: Parts) -> Option<[f64; 4]> {
    let part = |at: usize| parts(value)[at].filter(|_| shared[at]).unwrap_or(0.0);
    shared.contains(&true).then(|| std::array::from_fn(part))
}

fn compare(a: &[f64; 4], b: &[f64; 4]) -> Ordering {
    a.partial_cmp(b).unwrap_or(Ordering::Equal)
}

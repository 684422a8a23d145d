//! Tells whether a reading means what a Logic2Text form does: the same operator, on the same column and rows.
//! Whether either comes out true plays no part.

use std::collections::BTreeSet;

use crate::analysis::Run;
use crate::link::Index;
use crate::program::{Arithmetic, Check, Direction, End, Fold, Item, Outcome, Part, Quantifier, Series, Worked};
use crate::value::Literal;

const DEEPEST: usize = 32;

type Rows = BTreeSet<usize>;

/// `name { argument ; argument }`, or a bare name.
struct Form<'l> {
    name: &'l str,
    arguments: Vec<Form<'l>>,
}

impl<'l> Form<'l> {
    fn parse(text: &mut &'l str, depth: usize) -> Option<Form<'l>> {
        let (name, rest) = text.split_at(text.find(['{', ';', '}']).unwrap_or(text.len()));
        let (mut arguments, mut opener) = (Vec::new(), '{');
        *text = rest;
        while let Some(rest) = text.strip_prefix(opener).filter(|_| depth < DEEPEST) {
            *text = rest;
            arguments.push(Form::parse(text, depth + 1)?);
            opener = ';';
        }
        if !arguments.is_empty() {
            *text = text.strip_prefix('}')?.trim_start();
        }
        Some(Form { name: name.trim(), arguments })
    }

    fn find(&self, wanted: &dyn Fn(&Form) -> bool) -> Option<&Form<'l>> {
        let is_call = !self.arguments.is_empty() && wanted(self);
        is_call.then_some(self).or_else(|| self.arguments.iter().find_map(|argument| argument.find(wanted)))
    }

    fn column(&self, index: &Index) -> Option<usize> {
        let name = self.arguments.get(1)?.name;
        (0..index.sheet.columns.len()).find(|&column| index.sheet.table.text([0, column]).eq_ignore_ascii_case(name))
    }

    /// The rows of a filter, or those that pass the test of `most_…` and `all_…`.
    fn rows(&self, index: &Index) -> Option<Rows> {
        let Some(source) = self.arguments.first() else { return Some(index.body[0].ones().collect()) };
        let (mut rows, (_, test)) = (source.rows(index)?, self.name.split_once('_')?);
        if test == "all" {
            return Some(rows);
        }
        let (column, wanted) = (self.column(index)?, self.arguments.get(2)?.name);
        let literal = index.sheet.scan(wanted).first().map(|&(_, literal)| literal);
        let order = |row| match literal? {
            Literal::Number(number) => Part::First.of(index, [row, column])?.figure.partial_cmp(&number.figure),
            Literal::Date(date) => Some(index.sheet.value([row, column]).date?.span().0.cmp(&date.span().0)),
        };
        let squeezed = |text: &str| text.replace(' ', "");
        let equals = |row| match index.sheet.value([row, column]).is_number() && wanted.parse::<f64>().is_ok() {
            true => order(row).is_some_and(|order| order.is_eq()),
            false => squeezed(index.sheet.table.text([row, column])).contains(&squeezed(wanted)),
        };
        rows.retain(|&row| match test {
            "eq" => equals(row),
            "not_eq" => !equals(row),
            _ => order(row).is_some_and(|order| match order.is_eq() {
                true => test.ends_with("_eq"),
                false => order.is_gt() == test.starts_with("greater"),
            }),
        });
        Some(rows)
    }
}

/// What a form's main operator does.
pub enum Gist {
    /// How many rows pass, or that only one does.
    Count(Rows),
    Quantified {
        all: bool,
        among: Rows,
        passing: Rows,
    },
    Fold {
        fold: Fold,
        column: usize,
        rows: Rows,
    },
    Comparison {
        direction: Option<Direction>,
        column: usize,
        rows: [usize; 2],
    },
}

impl Gist {
    pub fn parse(index: &Index, mut logic: &str) -> Option<Gist> {
        let form = Form::parse(&mut logic, 0)?;
        let compares = |form: &Form| form.arguments.len() == 2 && form.arguments.iter().all(|side| side.name == "hop");
        if let Some(pair) = form.find(&compares) {
            let row = |side: usize| pair.arguments[side].arguments.first()?.rows(index)?.first().copied();
            let direction = [("greater", Direction::Up), ("less", Direction::Down)];
            let direction = direction.into_iter().find(|(name, _)| *name == pair.name).map(|(_, way)| way);
            return Some(Gist::Comparison {
                direction,
                column: pair.arguments[0].column(index)?,
                rows: [row(0)?, row(1)?],
            });
        }
        let joins = ["and", "eq", "round_eq", "not_eq", "hop", "greater", "less"];
        let main = form.find(&|form| !joins.contains(&form.name) && !form.name.starts_with("filter"))?;
        let rows = main.arguments[0].rows(index)?;
        let fold = match main.name {
            "count" | "only" => return Some(Gist::Count(rows)),
            name if name.starts_with("most_") || name.starts_with("all_") => {
                return Some(Gist::Quantified {
                    all: name.starts_with("all_"),
                    among: rows,
                    passing: main.rows(index)?,
                });
            }
            "sum" => Fold::Sum,
            "avg" => Fold::Mean,
            name => {
                let place = main.arguments.get(2).map_or(Some(1), |place| place.name.parse().ok())?;
                Fold::Rank(if name.ends_with("max") { End::High } else { End::Low }, place)
            }
        };
        Some(Gist::Fold { fold, column: main.column(index)?, rows })
    }

    pub fn is_meant_by(&self, index: &Index, run: &Run) -> bool {
        run.checks().any(|(check, outcome)| check.negation.is_empty() && self.is_checked_by(index, check, outcome))
    }

    fn is_checked_by(&self, index: &Index, check: &Check, outcome: &Outcome) -> bool {
        let Outcome { worked, passes, .. } = outcome;
        let rows_of = |items: &[Item]| items.iter().map(|item| item.at[0]).collect::<Rows>();
        let passed = worked.items.iter().zip(passes).filter(|(_, passes)| **passes == Some(true));
        let passed: Rows = passed.map(|(item, _)| item.at[0]).collect();
        // The rows' own order stands for the column that dates them.
        let reads = |series: &Series, input: &Worked, column: usize| match series {
            Series::Lines { .. } => index.calendar.unwrap_or(0) == column,
            Series::Cells { .. } => input.items.iter().all(|item| item.at[1] == column),
            _ => false,
        };
        match (self, &check.quantifier, &*check.series) {
            (Gist::Count(rows), Quantifier::Count(_) | Quantifier::Only(_), _) => {
                worked.inputs.is_empty() && passed == *rows
            }
            (Gist::Quantified { all, among, passing }, Quantifier::All | Quantifier::Most, _) => {
                *all == matches!(check.quantifier, Quantifier::All)
                    && rows_of(&worked.items) == *among
                    && passed == *passing
            }
            (Gist::Fold { fold, column, rows }, Quantifier::Some, Series::Fold { fold: ours, of, .. }) => {
                fold == ours && reads(of, &worked.inputs[0], *column) && rows_of(&worked.inputs[0].items) == *rows
            }
            (
                Gist::Comparison { direction, column, rows },
                _,
                Series::Pair { arithmetic: Arithmetic::Difference(ours), value, .. },
            ) => {
                let sides = [0, 1].map(|side| rows_of(&worked.inputs[side].items));
                let fits = |[first, second]: [usize; 2], way: Direction| {
                    sides[0].contains(&first)
                        && sides[1].contains(&second)
                        && direction.is_none_or(|given| given == way)
                };
                reads(value, &worked.inputs[0], *column)
                    && (fits(*rows, *ours) || fits([rows[1], rows[0]], ours.opposite()))
            }
            _ => false,
        }
    }
}

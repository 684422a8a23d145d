//! Writes out a check's working: the values that it read, what it computed, and how that stands to the claim.

use super::names::{LISTED, Writer, figure, list, nth, scale_word, superlative};
use crate::program::{
    Arithmetic, Axis, Check, Criterion, Dimension, Direction, End, Fold, Item, Listing, OperandKind, Outcome, Part,
    Quantifier, Series, Test, Worked, sum,
};
use crate::value::{Number, Unit};

pub fn of(writer: &Writer, check: &Check, outcome: &Outcome) -> String {
    let working = Working { writer, check, outcome };
    let items = &outcome.worked.items;
    let passed = outcome.passes.iter().position(|passes| *passes == Some(true));
    let text = match (&check.quantifier, &*check.series) {
        (_, Series::Lines { listing, .. }) if check.criteria.is_empty() => working.census(*listing),
        _ if items.is_empty() => format!("there is no row{}", working.conditions()),
        (Quantifier::Spanning, _) => working.range(),
        (Quantifier::Some, series) if passed.is_some() || items.len() == 1 || matches!(series, Series::Fold { .. }) => {
            working.item(series, &outcome.worked, passed.unwrap_or(0)) + &working.shortfall(passed.is_some())
        }
        _ => working.tally(),
    };
    let mut letters = text.chars();
    // Only our own words are capitalised: a name such as "pH" keeps its case.
    let ours = ["the ", "there ", "none ", "all ", "where ", "row "].iter().any(|start| text.starts_with(start));
    let first = letters.next().map(|first| if ours { first.to_ascii_uppercase() } else { first });
    first.into_iter().chain(letters).chain(['.']).collect()
}

struct Working<'a> {
    writer: &'a Writer<'a>,
    check: &'a Check,
    outcome: &'a Outcome,
}

/// The axis along which items differ, if they differ along only one.
fn runs_along<'i>(mut items: impl Iterator<Item = &'i Item> + Clone) -> Option<Axis> {
    let first = items.next()?.at;
    let varies = Axis::BOTH.map(|axis| items.clone().any(|item| item.at[axis as usize] != first[axis as usize]));
    (varies[0] != varies[1]).then(|| Axis::BOTH[usize::from(varies[1])])
}

fn read(worked: &Worked) -> &[Item] {
    worked.inputs.first().map_or(&worked.items, read)
}

impl Working<'_> {
    /// " where Team is Leeds and Goals is above 2"
    fn conditions(&self) -> String {
        let conditions: Vec<_> = self.check.scopes[0].picks.iter().map(|pick| self.writer.condition(pick)).collect();
        if conditions.is_empty() { String::new() } else { format!(" where {}", conditions.join(" and ")) }
    }

    /// What a run of items has in common.
    fn subject(&self, items: &[Item]) -> String {
        let Some(first) = items.first() else { return "the values".to_owned() };
        match runs_along(items.iter()) {
            Some(Axis::Row) => self.writer.line(Axis::Column, first.at[1]) + &self.conditions(),
            Some(Axis::Column) => self.writer.line(Axis::Row, first.at[0]),
            None if items.len() == 1 => self.writer.place(first.at),
            None => format!("the figures{}", self.conditions()),
        }
    }

    /// What tells an item from the others.
    fn label(&self, series: &Series, items: &[Item], item: &Item) -> String {
        match (series, runs_along(items.iter())) {
            (Series::Groups { column, .. }, _) => self.writer.text([item.at[0], *column]).split(" (").take(1).collect(),
            (Series::Lines { listing, .. }, _) => self.writer.line(listing.axis(), item.at[listing.axis() as usize]),
            (_, Some(axis)) => self.writer.line(axis, item.at[axis as usize]),
            _ => self.writer.place(item.at),
        }
    }

    fn left_out(&self, items: &[Item]) -> String {
        let whole = runs_along(items.iter()).filter(|&axis| self.check.scopes[axis as usize].picks.is_empty());
        let total =
            whole.and_then(|axis| Some(self.writer.line(axis, self.writer.index.totals[axis as usize].maximum()?)));
        total.map_or_else(String::new, |name| format!(" ({name} left out)"))
    }

    /// A cell with its scale, where the claim speaks of one and the cell leaves it to a heading.
    fn value(&self, item: &Item) -> String {
        let claim = self.check.operand().and_then(|operand| operand.test.number());
        let scaled = claim.is_some_and(|claim| claim.scale != 1.0 || matches!(claim.unit, Unit::Currency(_)));
        let direct = matches!(*self.check.series, Series::Cells { .. } | Series::Fold { fold: Fold::Rank(..), .. });
        let text = self.writer.value(item);
        let bare = item.is_cell && scaled && direct && !text.contains(char::is_alphabetic);
        text + item.number.filter(|_| bare).map_or("", |number| scale_word(number.scale))
    }

    /// One item of a series, as a sentence.
    fn item(&self, series: &Series, worked: &Worked, at: usize) -> String {
        let item = &worked.items[at];
        match series {
            Series::Cells { part: Part::Margin, .. } => {
                format!(
                    "{} is {}, a margin of {}",
                    self.writer.place(item.at),
                    self.value(item),
                    item.number.as_ref().map(figure).unwrap_or_default()
                )
            }
            Series::Cells { .. } | Series::Groups { .. } => {
                format!("{} is {}", self.writer.place(item.at), self.value(item))
            }
            Series::Lines { .. } => self.row(item.at[0]),
            Series::Fold { fold: Fold::Rank(end, place), of, .. } => {
                self.rank(*end, *place, of, &worked.inputs[0], item)
            }
            Series::Fold { fold, .. } => self.summary(*fold, &worked.inputs[0].items, item),
            Series::Pair { arithmetic, .. } | Series::Steps { arithmetic, .. } => {
                self.comparison(series, *arithmetic, worked, at)
            }
        }
    }

    fn row(&self, row: usize) -> String {
        let tested = self.check.holders().next().and_then(|pick| pick.column().or(self.writer.index.calendar));
        match (tested, self.conditions()) {
            (Some(column), conditions) if conditions.is_empty() || !self.writer.index.is_label(column) => {
                format!("{} is {}", self.writer.place([row, column]), self.writer.text([row, column]))
            }
            (_, conditions) => format!("the row{conditions} is {}", self.writer.line(Axis::Row, row)),
        }
    }

    fn rank(&self, end: End, place: usize, of: &Series, all: &Worked, winner: &Item) -> String {
        let (label, count) =
            (self.label(of, &all.items, winner), all.items.iter().filter(|item| item.number.is_some()).count());
        let (rank, left_out) = (superlative(end, place), self.left_out(&all.items));
        let tie = if self.outcome.worked.items.len() > 1 { "joint " } else { "" };
        let mut text = match of {
            Series::Lines { .. } => {
                return format!(
                    "the {}{} of {count}{} is {label}",
                    nth(place),
                    if end == End::High { "last" } else { "first" },
                    self.conditions()
                );
            }
            Series::Pair { .. } | Series::Steps { .. } => {
                let at = all.items.iter().position(|item| item.at == winner.at).unwrap_or(0);
                format!("{}, the {tie}{rank} of {count}{left_out}", self.item(of, all, at))
            }
            Series::Groups { fold: Fold::Count, .. } => {
                format!("{label} has the {tie}{rank} number of rows{}: {}", self.conditions(), self.value(winner))
            }
            _ => format!(
                "the {tie}{rank} of {count} values of {}{left_out} is {}, for {label}",
                self.subject(read(all)),
                self.value(winner)
            ),
        };
        let named = all
            .items
            .iter()
            .find(|item| self.check.holders().next().is_some() && self.check.holders().all(|pick| pick.holds(item)));
        if let Some(named) = named.filter(|_| self.outcome.passing == 0).filter(|named| named.at != winner.at) {
            text += &format!("; {} has {}", self.label(of, &all.items, named), self.value(named));
        }
        text
    }

    fn summary(&self, fold: Fold, items: &[Item], result: &Item) -> String {
        let (subject, value) = (self.subject(items) + &self.left_out(items), self.value(result));
        let numbers: Vec<Number> = items.iter().filter_map(|item| item.number).collect();
        let terms = match numbers.len() {
            count if count > 2 * LISTED => format!("{count} values"),
            _ => numbers
                .iter()
                .map(|number| figure(&Number { unit: Unit::None, scale: 1.0, ..*number }))
                .collect::<Vec<_>>()
                .join(" + "),
        };
        let shown = || list(items.iter().map(|item| self.writer.value(item)), items.len());
        match fold {
            Fold::Sum => format!("the sum of {subject} is {value} ({terms})"),
            Fold::Mean => format!(
                "the mean of {subject} is {value} ({} over {} values)",
                sum(&numbers).as_ref().map(figure).unwrap_or(terms),
                numbers.len()
            ),
            Fold::Median => format!("the median of {} values of {subject} is {value}", numbers.len()),
            Fold::Spread => format!("the highest and lowest of {subject} are {value} apart"),
            Fold::Repeats => format!("{subject} has {value} repeats among {} values ({})", items.len(), shown()),
            _ => format!("{subject} has {value} distinct among {} values ({})", items.len(), shown()),
        }
    }

    fn comparison(&self, series: &Series, arithmetic: Arithmetic, worked: &Worked, at: usize) -> String {
        let items = [0, 1].map(|side| *worked.inputs[side].paired(at));
        let sides = match series {
            Series::Pair { value, base, .. } => [&**value, &**base],
            _ => [series.source(); 2],
        };
        let axis = sides[0].within().map(|pick| pick.axis).or(runs_along(items.iter())).unwrap_or(Axis::Row);
        let [value, base] = [0, 1].map(|side| match (sides[side], sides[side].within()) {
            (Series::Fold { fold, .. }, pick) => {
                let name = pick.map_or_else(|| "all".to_owned(), |pick| self.writer.choice(pick));
                let how = if *fold == Fold::Mean {
                    "mean of "
                } else if *fold == Fold::Count {
                    "rows with "
                } else {
                    "sum of "
                };
                format!("{} ({how}{name})", self.value(&items[side]))
            }
            (Series::Lines { .. }, _) => self.writer.line(axis, items[side].at[axis as usize]),
            _ => format!("{} ({})", self.value(&items[side]), self.writer.line(axis, items[side].at[axis as usize])),
        });
        let other = Axis::BOTH[1 - axis as usize];
        let subject = match sides[0].source() {
            Series::Lines { .. } => "the count".to_owned(),
            _ => self.writer.line(other, items[0].at[other as usize]),
        };
        // Shown with its own sign, whichever way the statement says that it went.
        let signed = match arithmetic {
            Arithmetic::Difference(_) => Arithmetic::Difference(Direction::Up),
            Arithmetic::PercentChange(_) => Arithmetic::PercentChange(Direction::Up),
            other => other,
        };
        let Some(result) = items[0].number.zip(items[1].number).and_then(|(a, b)| signed.apply(&a, &b)) else {
            return format!("{subject} is {value} against {base}");
        };
        let change = format!("{}{}", if result.figure > 0.0 { "+" } else { "" }, figure(&result));
        let timed = sides[0].within().is_none_or(|pick| pick.dimension() == Dimension::Time)
            && !matches!(sides[1], Series::Fold { .. });
        let forwards = self.writer.index.order(axis, items[0].at[axis as usize])
            > self.writer.index.order(axis, items[1].at[axis as usize]);
        match (arithmetic, sides[0]) {
            (_, Series::Lines { .. }) => {
                format!("{value} comes {} {base}", if result.figure > 0.0 { "after" } else { "before" })
            }
            (Arithmetic::Ratio, _) => format!("{subject} is {value} against {base}: {} times", figure(&result)),
            (Arithmetic::Share, _) => format!("{subject} is {value} out of {base}: {}", figure(&result)),
            _ if timed && forwards => format!("{subject} went from {base} to {value}: {change}"),
            _ => format!("{subject} is {value} against {base}: {change}"),
        }
    }

    /// ", not 12%", when an item fails the claim.
    fn shortfall(&self, passes: bool) -> String {
        let claimed = |criterion: &Criterion| match criterion {
            Criterion::Value(operand) | Criterion::Side(_, operand) if !operand.figure.is_empty() => {
                let fell = matches!(&*self.check.series, Series::Pair { arithmetic, .. } if arithmetic.direction() == Some(Direction::Down));
                Some(format!(
                    "{}{}",
                    if fell && matches!(criterion, Criterion::Value(_)) { "down " } else { "" },
                    self.writer.claim(operand)
                ))
            }
            Criterion::Among(pick) if matches!(*self.check.series, Series::Lines { .. }) => {
                Some(self.writer.choice(pick))
            }
            _ => None,
        };
        let claims: Vec<String> = self.check.criteria.iter().filter_map(claimed).collect();
        match &claims[..] {
            _ if passes => String::new(),
            [] => String::new(),
            [claim] if self.check.criteria.len() == 1 => format!(", not {claim}"),
            _ => format!("; the statement has {}", claims.join(", ")),
        }
    }

    fn miscount(&self) -> String {
        match &self.check.quantifier {
            Quantifier::Count(count)
                if count.test.on_number(&Number::bare(self.outcome.passing as f64)) == Some(false) =>
            {
                format!("; the statement says {}", self.writer.claim(count))
            }
            _ => String::new(),
        }
    }

    fn census(&self, listing: Listing) -> String {
        let (items, sheet) = (&self.outcome.worked.items, &self.writer.index.sheet);
        let name = |item: &Item| match listing {
            Listing::Sections => {
                sheet.rows[item.at[0]].section.map(|cell| self.writer.text(cell).to_owned()).unwrap_or_default()
            }
            Listing::ColumnGroups => self.writer.text(sheet.columns[item.at[1]].headers[0]).to_owned(),
            _ => self.label(&self.check.series, items, item),
        };
        let noun = ["row", "data column", "column", "section", "column group"][listing as usize];
        let names =
            if items.is_empty() { String::new() } else { format!(" ({})", list(items.iter().map(name), items.len())) };
        let (count, plural) = (items.len(), if items.len() == 1 { "" } else { "s" });
        let kind = if self.check.scopes[1].picks.is_empty() { "" } else { "such " };
        format!("the table has {count} {kind}{noun}{plural}{}{names}{}", self.conditions(), self.miscount())
    }

    fn range(&self) -> String {
        let items = &self.outcome.worked.items;
        let sized = || items.iter().filter_map(|item| Some((item.number?.amount(), item)));
        let [low, high] =
            [sized().min_by(|a, b| a.0.total_cmp(&b.0)), sized().max_by(|a, b| a.0.total_cmp(&b.0))].map(|end| {
                end.map_or_else(String::new, |(_, item)| {
                    format!("{} ({})", self.value(item), self.label(&self.check.series, items, item))
                })
            });
        format!("{} runs from {low} to {high}", self.subject(items))
    }

    /// How many items pass, which, and one that does not.
    fn tally(&self) -> String {
        let (series, Outcome { worked, passes, passing, known, .. }) = (&*self.check.series, self.outcome);
        let items = &worked.items;
        let those = |wanted: bool| (0..items.len()).filter(move |&at| passes[at] == Some(wanted));
        let (things, predicate) = match (series, self.check.operand(), self.check.criteria.first()) {
            (Series::Pair { arithmetic, .. } | Series::Steps { arithmetic, .. }, Some(operand), _) => {
                let way = arithmetic.direction().map_or("at", |direction| ["up", "down", "apart"][direction as usize]);
                let by = if operand.kind == OperandKind::Implied
                    && operand.test.relation() != Some(crate::program::Relation::Equal)
                {
                    String::new()
                } else {
                    format!(" {}", self.writer.claim(operand))
                };
                ("comparisons".to_owned(), format!("are {way}{by}"))
            }
            (_, Some(operand), _) => {
                (format!("values of {}", self.subject(items)), format!("are {}", self.writer.claim(operand)))
            }
            (_, _, Some(Criterion::Among(pick))) => {
                (format!("rows{}", self.conditions()), format!("are rows where {}", self.writer.condition(pick)))
            }
            _ => (format!("values of {}", self.subject(items)), "count".to_owned()),
        };
        let amount = if *passing == 0 {
            "none of".to_owned()
        } else if passing == known {
            "all".to_owned()
        } else {
            format!("{passing} of")
        };
        let mut text = format!("{amount} {known} {things}{} {predicate}", self.left_out(items));
        if *passing > 0 && passing < known {
            text += &format!(" ({})", list(those(true).map(|at| self.label(series, items, &items[at])), *passing));
        }
        if items.len() > *known {
            text += &format!(", with {} missing", items.len() - known);
        }
        let example = match self.check.quantifier {
            Quantifier::All => those(false).next().or(those(true).next()),
            _ => those(false).next().filter(|_| *passing == 0),
        };
        let numeric = matches!(series, Series::Cells { .. })
            && matches!(self.check.operand().map(|operand| &operand.test), Some(Test::Number(..)));
        match example {
            Some(_) if numeric && (*passing == 0 || passing == known) => {
                format!("{text}: {}{}", self.range(), self.miscount())
            }
            Some(at) => format!("{text}: {}{}", self.item(series, worked, at), self.miscount()),
            None => text + &self.miscount(),
        }
    }
}

//! Writes a program on one line, such as `some(max(cells[col "2024"]) in row "North")`.

use std::sync::Arc;

use super::{
    Arithmetic, Axis, Check, Condition, Criterion, End, Fold, Part, Pick, Quantifier, Reading, Relation, Series, Test,
};
use crate::link::Index;
use crate::value::{Date, Number};

impl Reading {
    pub fn notation(&self, index: &Index) -> String {
        self.checks.iter().map(|found| check(index, found)).collect::<Vec<_>>().join(" and ")
    }
}

fn lower(name: impl std::fmt::Debug) -> String {
    format!("{name:?}").to_lowercase()
}

fn check(index: &Index, check: &Check) -> String {
    let quantifier = match &check.quantifier {
        Quantifier::Some => "some".to_owned(),
        Quantifier::All => "all".to_owned(),
        Quantifier::Most => "most".to_owned(),
        Quantifier::Spanning => "spans".to_owned(),
        Quantifier::Count(count) => format!("count[{}]", test(&count.test)),
        Quantifier::AllBut(count) => format!("all_but[{}]", test(&count.test)),
        Quantifier::Share(share) => format!("share[{}]", test(&share.test)),
        Quantifier::Only(holder) => format!("only[{}]", pick(index, holder)),
        Quantifier::Each(holder) => format!("each[{}]", pick(index, holder)),
    };
    let criterion = |criterion: &Criterion| match criterion {
        Criterion::Value(operand) => format!(", {}", test(&operand.test)),
        Criterion::Among(holder) => format!(", in {}", pick(index, holder)),
        Criterion::Side(side, operand) => format!(", {} {}", lower(side), test(&operand.test)),
    };
    let scope: Vec<_> = check.scopes.iter().flat_map(|scope| &scope.picks).map(|found| pick(index, found)).collect();
    format!(
        "{}{quantifier}({}{}){}{}",
        if check.negation.is_empty() { "" } else { "not " },
        series(index, &check.series),
        check.criteria.iter().map(criterion).collect::<String>(),
        if scope.is_empty() { "" } else { " within " },
        scope.join(" & "),
    )
}

fn series(index: &Index, of: &Series) -> String {
    let narrowed = |name: String, within: &Option<Arc<Pick>>| {
        within.iter().fold(name, |name, within| format!("{name}[{}]", pick(index, within)))
    };
    let operator = |arithmetic: &Arithmetic| lower(arithmetic).replace('(', "_").replace(')', "");
    match of {
        Series::Cells { part: Part::First, within } => narrowed("cells".to_owned(), within),
        Series::Cells { part, within } => narrowed(format!("cells.{}", lower(part)), within),
        Series::Lines { listing, within } => narrowed(lower(listing), within),
        Series::Fold { fold: Fold::Rank(end, place), of, .. } => {
            let place = if *place == 1 { String::new() } else { place.to_string() };
            format!("{}{place}({})", if *end == End::High { "max" } else { "min" }, series(index, of))
        }
        Series::Fold { fold: Fold::Winners(end, axis), of, .. } => {
            format!("{}({} by {})", if *end == End::High { "max" } else { "min" }, series(index, of), lower(axis))
        }
        Series::Fold { fold, of, .. } => format!("{}({})", lower(fold), series(index, of)),
        Series::Pair { arithmetic, value, base, .. } => {
            format!("{}({}, {})", operator(arithmetic), series(index, value), series(index, base))
        }
        Series::Steps { arithmetic, of, .. } => format!("steps.{}({})", operator(arithmetic), series(index, of)),
        Series::Groups { column, fold, of } => {
            format!("{}({} by {:?})", lower(fold), series(index, of), index.sheet.column_name(*column))
        }
    }
}

fn pick(index: &Index, found: &Pick) -> String {
    let table = index.sheet.table;
    let column = |column: &usize| index.sheet.column_name(*column);
    match &found.condition {
        Condition::Named(mention) => {
            let axis = if found.axis == Axis::Row { table.row_word() } else { table.column_word() };
            format!("{axis} {:?}{}", index.sheet.table.text(mention.cell), if mention.widened { "+" } else { "" })
        }
        Condition::Passes { column: at, operand } => format!("{:?} {}", column(at), test(&operand.test)),
        Condition::During(operand) => format!("period {}", test(&operand.test)),
        Condition::Extreme { column: at, end } => format!("{:?} {}est", column(at), lower(end)),
        Condition::Edge(end) => format!("{} {}", if *end == End::High { "last" } else { "first" }, lower(found.axis)),
        Condition::Shifted { from, shift } => format!("{}({})", lower(shift), pick(index, from)),
        Condition::Total => format!("total {}", lower(found.axis)),
        Condition::Unnamed(at) => format!("{} {:?}", table.column_word(), column(at)),
        Condition::Either(picks) => {
            format!("({})", picks.iter().map(|member| pick(index, member)).collect::<Vec<_>>().join(" | "))
        }
        Condition::Crossed(first, second) => format!("{} & {}", pick(index, first), pick(index, second)),
        Condition::Except(other) => format!("not {}", pick(index, other)),
    }
}

fn test(test: &Test) -> String {
    let sign = |relation: &Relation| {
        ["=", "about", "nearly", "just over", ">", ">=", "<", "<=", "includes"][*relation as usize]
    };
    let number = |number: &Number| format!("{}{}", number.amount() as f32, number.unit.symbol());
    let date = |date: &Date| {
        let months = date
            .months
            .map(|(first, last)| if first == last { format!("{first:02}") } else { format!("{first:02}..{last:02}") });
        let parts = [date.year.map(|year| year.to_string()), months, date.day.map(|day| format!("{day:02}"))];
        parts.into_iter().flatten().collect::<Vec<_>>().join("-")
    };
    match test {
        Test::Number(relation, claim) => format!("{} {}", sign(relation), number(claim)),
        Test::Between(low, high) => format!("between {} and {}", number(low), number(high)),
        Test::Figures(figures) => format!("= {figures:?}"),
        Test::Date(relation, claim) => format!("{} {}", sign(relation), date(claim)),
        Test::Period(from, to) => format!("between {} and {}", date(from), date(to)),
        Test::Blank => "blank".to_owned(),
        Test::Starred(stars) => format!("marked {}", "*".repeat(*stars)),
        Test::Yes => "yes".to_owned(),
        Test::Text(text) => format!("= {text:?}"),
        Test::Words => "= other words".to_owned(),
    }
}

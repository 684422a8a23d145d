//! The job that each word of a statement does in a reading. The network scores each word for each job.

use crate::link::Span;
use crate::program::{
    Arithmetic, Axis, Check, Condition, Criterion, Direction, End, Fold, Listing, Pick, Quantifier, Reading, Series,
};

pub const UNUSED: u8 = 0;
const COVERED: u8 = 1;
const HEADING_OF_PICK: u8 = 2;
const NEGATION: u8 = 3;
const SIDE_FIGURE: u8 = 4;
/// One for each of 8 quantifiers.
const QUANTIFIER: u8 = 5;
/// One for each of `OPERATORS`: the operator's own word, then the figure that its result is tested against.
const OPERATOR: u8 = QUANTIFIER + 8;
const FIGURE: u8 = OPERATOR + OPERATORS;
/// `PICK_KINDS` for each of 4 slots.
const PICK: u8 = FIGURE + OPERATORS;
pub const COUNT: usize = (PICK + 4 * PICK_KINDS) as usize;

const OPERATORS: u8 = 20;
const PICK_KINDS: u8 = 8;

/// Where in a check a pick stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Scope,
    Holder,
    Value,
    Base,
}

pub fn is_operator(role: u8) -> bool {
    (NEGATION..PICK).contains(&role)
}

pub fn slots(check: &Check) -> impl Iterator<Item = (Slot, &Pick)> {
    let mut sides = [None, None];
    check.series.visit(&mut |series| {
        if let Series::Pair { value, base, .. } = series {
            sides = [value.within().map(|pick| (Slot::Value, pick)), base.within().map(|pick| (Slot::Base, pick))];
        }
    });
    let scoped = check.scopes.iter().flat_map(|scope| &scope.picks).map(|pick| (Slot::Scope, pick));
    let all = scoped.chain(check.holders().map(|pick| (Slot::Holder, pick))).chain(sides.into_iter().flatten());
    all.map(|(slot, pick)| (slot, &**pick))
}

fn operator(series: &Series) -> u8 {
    match series {
        Series::Cells { .. } | Series::Groups { .. } | Series::Lines { .. } => 0,
        Series::Fold { fold, of, .. } => match (fold, &**of) {
            (Fold::Rank(end, _), Series::Lines { listing: Listing::Rows | Listing::DataColumns, .. }) => 1 + *end as u8,
            (Fold::Rank(End::High, _) | Fold::Winners(End::High, _), _) => 3,
            (Fold::Rank(End::Low, _) | Fold::Winners(End::Low, _), _) => 4,
            (Fold::Sum, _) => 5,
            (Fold::Mean | Fold::Median, _) => 6,
            (Fold::Spread, _) => 7,
            (Fold::Count | Fold::Distinct, _) => 8,
            (Fold::Repeats, _) => 9,
        },
        Series::Pair { arithmetic: Arithmetic::Difference(direction), value, .. }
            if matches!(**value, Series::Lines { .. }) =>
        {
            10 + u8::from(*direction == Direction::Up)
        }
        Series::Pair { arithmetic, .. } | Series::Steps { arithmetic, .. } => match arithmetic {
            Arithmetic::Difference(direction) => 12 + *direction as u8,
            Arithmetic::PercentChange(direction) => 15 + *direction as u8,
            Arithmetic::Ratio => 18,
            Arithmetic::Share => 19,
        },
    }
}

fn pick_kind(pick: &Pick) -> u8 {
    match (&pick.condition, pick.axis) {
        (Condition::Named(_), Axis::Row) => 0,
        (Condition::Named(_), Axis::Column) => 1,
        (Condition::Passes { .. }, _) => 2,
        (Condition::During(_), _) => 3,
        (Condition::Either(_), _) => 4,
        (Condition::Extreme { end: End::High, .. } | Condition::Edge(End::High), _) => 5,
        (Condition::Extreme { .. } | Condition::Edge(_), _) => 6,
        _ => 7,
    }
}

pub fn of(reading: &Reading, length: usize) -> Vec<u8> {
    let mut roles = vec![UNUSED; length];
    let mut cast = |span: Span, role: u8| span.iter().for_each(|word| roles[word] = role);
    cast(reading.trace.covered, COVERED);
    for check in &reading.checks {
        slots(check).for_each(|(_, pick)| cast(pick.trace.covered - pick.span(), HEADING_OF_PICK));
    }
    for check in &reading.checks {
        for (slot, pick) in slots(check) {
            let span = if pick.span().is_empty() { pick.trace.covered } else { pick.span() };
            cast(span, PICK + slot as u8 * PICK_KINDS + pick_kind(pick));
        }
        let quantifier = QUANTIFIER + super::reading_features::quantifier(check) as u8;
        cast(check.cue, quantifier);
        if let Quantifier::Count(operand) | Quantifier::AllBut(operand) | Quantifier::Share(operand) = &check.quantifier
        {
            cast(operand.trace.own, quantifier);
        }
        check.series.visit(&mut |series| cast(series.cue(), OPERATOR + operator(series)));
        for criterion in &check.criteria {
            match criterion {
                Criterion::Value(operand) => cast(operand.trace.covered, FIGURE + operator(&check.series)),
                Criterion::Side(_, operand) => cast(operand.trace.own, SIDE_FIGURE),
                Criterion::Among(_) => {}
            }
        }
        cast(check.negation, NEGATION);
    }
    roles
}

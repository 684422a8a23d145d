//! Whether a check makes sense for the shape of the region that it reads. No value is looked at.

use std::sync::Arc;

use crate::link::Index;
use crate::program::{Axis, Check, Condition, Criterion, Fold, Listing, Part, Pick, Quantifier, Scope, Series, Test};
use crate::sheet::Orientation;

/// How many items a series has down the rows and across the columns.
pub type Extent = [usize; 2];

fn size([rows, columns]: Extent) -> usize {
    rows * columns
}

/// `None` when the series is ill-typed. A line that the table lacks counts as one, so that the reading is kept.
pub fn extent(index: &Index, series: &Series, scopes: &[Arc<Scope>; 2]) -> Option<Extent> {
    let count = |axis: Axis| {
        let absent =
            scopes[axis as usize].picks.iter().chain(series.within()).any(|pick| pick.axis == axis && pick.is_absent());
        let lines = series.lines(index, scopes, axis);
        (if absent { 1 } else { lines.count_ones(..) }, lines)
    };
    match series {
        Series::Cells { part, within } => {
            let ((height, _), (width, columns)) = (count(Axis::Row), count(Axis::Column));
            let has_part = |column: usize| match (part, &index.profiles[column]) {
                (Part::First, profile) => profile.measurable,
                (Part::Second, profile) => profile.compound,
                (Part::Margin, profile) => profile.dashed && width == 1,
                (Part::Text, _) => true,
            };
            (width > 0 && (height > 0 || within.is_none()) && columns.ones().all(has_part)).then_some([height, width])
        }
        Series::Lines { listing, .. } => {
            let exists = match listing {
                Listing::Sections => index.sheet.rows.iter().take(200).any(|row| row.section.is_some()),
                Listing::ColumnGroups => index.sheet.columns.iter().any(|column| column.headers.len() > 1),
                _ => true,
            };
            let mut extent = [1, 1];
            extent[listing.axis() as usize] = count(listing.axis()).0;
            (exists && scopes[1 - listing.axis() as usize].picks.is_empty()).then_some(extent)
        }
        Series::Fold { fold, of, .. } => {
            let inner = extent(index, of, scopes)?;
            let side_of_pair = of.within().is_some() && matches!(**of, Series::Cells { .. } | Series::Lines { .. });
            match fold {
                // The winners keep their place, so that a holder can be tested along any axis that they were ranked on.
                Fold::Rank(_, place) => (size(inner) >= (*place).max(2)).then_some(inner),
                _ => (size(inner) >= 2 || side_of_pair).then_some([1, 1]),
            }
        }
        Series::Pair { value, base, .. } => {
            let (a, b) = (extent(index, value, scopes)?, extent(index, base, scopes)?);
            let trivial = |side: &Series| match side {
                Series::Fold { fold, of, .. } => {
                    *fold != Fold::Count && extent(index, of, scopes).is_some_and(|inner| size(inner) < 2)
                }
                _ => false,
            };
            let shape = if size(a) == 1 { Some(b) } else { (a == b || size(b) == 1).then_some(a) };
            shape.filter(|&shape| size(shape) > 0 && !(trivial(value) && trivial(base)))
        }
        Series::Steps { of, .. } => extent(index, of, scopes).filter(|&inner| inner.contains(&1) && size(inner) >= 3),
        Series::Groups { of, .. } => extent(index, of, scopes).filter(|&[rows, columns]| rows >= 3 && columns == 1),
    }
}

/// How unusual a check's shape is, as a bias, or `None` when it makes no sense.
pub fn plausibility(index: &Index, check: &Check) -> Option<f32> {
    let extent = extent(index, &check.series, &check.scopes)?;
    let varies = |pick: &Arc<Pick>| extent[pick.axis as usize] >= 2;
    let ranked = matches!(*check.series, Series::Fold { fold: Fold::Rank(..), .. });
    let listed = check.scopes.iter().flat_map(|scope| &scope.picks).any(|pick| pick.is_list());
    let sensible = match &check.quantifier {
        Quantifier::Some if check.criteria.is_empty() => {
            check.scopes[1].picks.iter().any(|pick| !pick.span().is_empty())
        }
        Quantifier::Some => !ranked || check.holders().all(varies),
        Quantifier::Count(_) => size(extent) >= 2 || matches!(*check.series, Series::Lines { .. }),
        Quantifier::Only(pick) | Quantifier::Each(pick) => varies(pick),
        _ => size(extent) >= 2,
    };
    if !sensible || repeats_a_condition(check) {
        return None;
    }
    let mut bias = 0.0;
    if let (Series::Cells { part: Part::Text, .. }, Some(operand)) = (&*check.series, check.operand()) {
        let columns = check.series.lines(index, &check.scopes, Axis::Column);
        match operand.test {
            Test::Yes if !columns.ones().all(|column| index.profiles[column].yes_or_no) => return None,
            Test::Words
                if size(extent) > 2
                    || (columns.is_subset(&index.numeric) && index.sheet.orientation == Orientation::Down) =>
            {
                return None;
            }
            _ => {}
        }
    }
    let reads_many_columns = matches!(check.series.source(), Series::Cells { .. })
        && check.scopes[1].picks.is_empty()
        && check.series.within().is_none_or(|pick| pick.axis == Axis::Row);
    if reads_many_columns && index.numeric.count_ones(..) > 1 {
        bias -= if index.sheet.orientation == Orientation::Down && index.periods[1].is_empty() { 0.5 } else { 0.1 };
    }
    match check.quantifier {
        Quantifier::Some if listed && !matches!(*check.series, Series::Fold { .. }) && check.negation.is_empty() => {
            bias -= 0.5
        }
        Quantifier::All if check.cue.is_empty() && listed => bias += 0.3,
        Quantifier::All
            if check.cue.is_empty() && matches!(*check.series, Series::Steps { .. } | Series::Pair { .. }) =>
        {
            bias += 0.2
        }
        Quantifier::All if check.cue.is_empty() => bias -= 0.4,
        _ => {}
    }
    Some(bias)
}

/// A test of the column that already chose the rows says nothing, as in "the rows from Leeds are from York".
fn repeats_a_condition(check: &Check) -> bool {
    let tested = check.criteria.iter().filter_map(|criterion| match criterion {
        Criterion::Among(pick) if matches!(pick.condition, Condition::Named(_)) => Some(pick),
        _ => None,
    });
    let mut tested = tested.filter(|_| matches!(*check.series, Series::Lines { .. }));
    tested.any(|pick| {
        check.scopes[0].picks.iter().any(|other| other.dimension() == pick.dimension() && other.lines == pick.lines)
    })
}

//! Whether a check makes sense for the shape of the region that it reads. No value is looked at.

use std::sync::Arc;

use super::misreadings;
use crate::link::{Index, Links, Place, Profile};
use crate::program::{
    Arithmetic, Axis, Check, Fold, Listing, Operand, OperandKind, Part, Pick, Quantifier, Scope, Series, Test,
};
use crate::sheet::Orientation;
use crate::value::Unit;
use crate::words::Cue;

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
        Series::Cells { part: Part::SampleSize, within } => {
            let width = count(Axis::Column).1.ones().filter(|&column| index.sample_size(column).is_some()).count();
            let picks_rows =
                !scopes[0].picks.is_empty() || within.as_ref().is_some_and(|pick| pick.lines_on(Axis::Row).is_some());
            (width > 0 && !picks_rows).then_some([1, width])
        }
        Series::Cells { part, within } => {
            let ((height, rows), (width, columns)) = (count(Axis::Row), count(Axis::Column));
            let has_part = |line: usize| match (part, &index.measures()[line]) {
                (Part::First, profile) => profile.measurable,
                (Part::Second, profile) => profile.compound,
                (Part::Margin, profile) => profile.dashed && width == 1,
                (Part::Size, profile) => profile.deducted,
                (Part::Text | Part::SampleSize, _) => true,
            };
            let typed = match (index.sheet.runs_down(), part) {
                (true, _) => columns.ones().all(has_part),
                (false, Part::Text) => true,
                (false, Part::Size) => rows.ones().all(has_part),
                (false, _) => rows.ones().any(has_part) && columns.is_subset(&index.measurable),
            };
            (width > 0 && (height > 0 || within.is_none()) && typed).then_some([height, width])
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
                Fold::Winners(..) => (inner[0] >= 2 && inner[1] >= 2).then_some(inner),
                _ => (size(inner) >= 2 || side_of_pair).then_some([1, 1]),
            }
        }
        Series::Pair { arithmetic, value, base, .. } => {
            let (a, b) = (extent(index, value, scopes)?, extent(index, base, scopes)?);
            let trivial = |side: &Series| match side {
                Series::Fold { fold, of, .. } => {
                    *fold != Fold::Count && extent(index, of, scopes).is_some_and(|inner| size(inner) < 2)
                }
                _ => false,
            };
            let shape = if size(a) == 1 { Some(b) } else { (a == b || size(b) == 1).then_some(a) };
            let units = [value, base].map(|side| measured(index, side, scopes).map(|profile| profile.unit));
            let comparable = match units {
                [Some(a), Some(b)] if *arithmetic != Arithmetic::Ratio => {
                    a.factor_to(b).is_some() && (a == Unit::Percent) == (b == Unit::Percent)
                }
                _ => true,
            };
            shape.filter(|&shape| size(shape) > 0 && comparable && !(trivial(value) && trivial(base)))
        }
        Series::Steps { of, .. } => {
            let of_dates = index.calendar.is_some_and(|column| of.lines(index, scopes, Axis::Column).contains(column));
            extent(index, of, scopes).filter(|&inner| inner.contains(&1) && size(inner) >= 3 && !of_dates)
        }
        Series::Groups { of, .. } => extent(index, of, scopes).filter(|&[rows, columns]| rows >= 3 && columns == 1),
    }
}

/// How unusual a check's shape is, as a bias, or `None` when it makes no sense.
pub fn plausibility(index: &Index, links: &Links, check: &Check) -> Option<f32> {
    let extent = extent(index, &check.series, &check.scopes)?;
    let varies = |pick: &Arc<Pick>| extent[pick.axis as usize] >= 2;
    let ranked = matches!(*check.series, Series::Fold { fold: Fold::Rank(..), .. });
    let listed = check.ranges_over_a_list();
    let counts_a_name =
        matches!(*check.series, Series::Lines { .. }) && check.holders().any(|pick| names_one_row(index, pick));
    let sensible = match &check.quantifier {
        Quantifier::Some if check.criteria.is_empty() || !check.cue.is_empty() => {
            check.scopes[1].picks.iter().any(|pick| !pick.span().is_empty())
        }
        Quantifier::Some => !ranked || check.holders().all(varies),
        Quantifier::All | Quantifier::Most | Quantifier::Share(_) if counts_a_name => false,
        Quantifier::Count(_) => size(extent) >= 2 || matches!(*check.series, Series::Lines { .. }),
        Quantifier::Only(pick) | Quantifier::Each(pick) => varies(pick),
        _ => size(extent) >= 2,
    };
    if !sensible || misreadings::is_one(index, links, check, extent) {
        return None;
    }
    let profile = measured(index, &check.series, &check.scopes);
    let mut bias = profile.map_or(0.0, |profile| mismatch(links, check, profile));
    if let (Series::Cells { part: Part::Text, .. }, Some(operand)) = (&*check.series, check.operand()) {
        let columns = check.series.lines(index, &check.scopes, Axis::Column);
        match operand.test {
            Test::Yes if !profile.is_some_and(|profile| profile.yes_or_no) => return None,
            Test::Text(_)
                if columns.count_ones(..) > 1
                    || columns.is_subset(&index.numeric)
                    || profile.is_some_and(|profile| profile.coded)
                    || check.scopes[1].span().is_empty() =>
            {
                return None;
            }
            // The cell's own column is tested by picking its rows.
            Test::Text(_)
                if links.mentions.iter().any(|found| {
                    found.span == operand.figure && columns.ones().any(|column| found.place == Place::Column(column))
                }) =>
            {
                return None;
            }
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
        Quantifier::Count(_) if counts_a_name => bias -= 0.6,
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

fn names_one_row(index: &Index, pick: &Pick) -> bool {
    pick.lines.count_ones(..) == 1 && pick.column().is_some_and(|column| index.is_label(column))
}

/// Whether a check says no more than that a name is in the table.
pub fn is_bare(check: &Check) -> bool {
    matches!(*check.series, Series::Lines { .. })
        && check.scopes[0].picks.is_empty()
        && match check.quantifier {
            Quantifier::Some => true,
            Quantifier::Each(_) => check.criteria.is_empty(),
            _ => false,
        }
}

/// What the cells behind a series hold.
pub fn measured<'i>(index: &'i Index, series: &Series, scopes: &[Arc<Scope>; 2]) -> Option<&'i Profile> {
    let Series::Cells { part: Part::First | Part::Size | Part::Text, .. } = series.source() else { return None };
    let [rows, columns] = Axis::BOTH.map(|axis| series.lines(index, scopes, axis));
    index.profile(&rows, &columns)
}

/// Whether a word such as "loss" could make this figure negative, and if so whether this operand takes it so.
pub fn takes_as_negative(links: &Links, operand: &Operand) -> Option<bool> {
    let has_twin =
        links.operands.iter().any(|other| other.kind == OperandKind::Negated && other.figure == operand.figure);
    has_twin.then_some(operand.kind == OperandKind::Negated)
}

/// A bias against testing cells with a figure of another unit or sign.
fn mismatch(links: &Links, check: &Check, profile: &Profile) -> f32 {
    let mut computes = false;
    check.series.visit(&mut |series| {
        computes |=
            matches!(series, Series::Pair { .. } | Series::Steps { .. } | Series::Fold { fold: Fold::Distinct, .. })
    });
    let is_negative = |operand: &Arc<Operand>| operand.test.number().is_some_and(|claim| claim.figure < 0.0);
    let signed = matches!(check.series.source(), Series::Cells { part: Part::First, .. });
    let mut bias = if signed && profile.deducted && !check.operand().is_some_and(is_negative) { -0.5 } else { 0.0 };
    let Some((operand, claim)) =
        check.operand().and_then(|operand| Some((operand, operand.test.number()?))).filter(|_| !computes)
    else {
        return bias;
    };
    let clashes = match (profile.unit, claim.unit) {
        (held, Unit::Ordinal) => held != Unit::Ordinal && profile.lowest > 3.0,
        _ if profile.compound => false,
        (Unit::None, Unit::Percent) => profile.highest > 100.0,
        (Unit::None, claimed) => profile.wordy && claimed != Unit::None,
        (Unit::Percent | Unit::Points, Unit::Percent | Unit::Points) => false,
        (held, claimed) => held.factor_to(claimed).is_none(),
    };
    // "rose" says that a figure is above zero only where the figures are themselves changes.
    let is_movement =
        operand.kind == OperandKind::Implied && links.sentence.cued(&[Cue::Rise, Cue::Fall]).overlaps(operand.figure);
    bias -= if clashes || (is_movement && profile.lowest > 0.0) { 1.0 } else { 0.0 };
    bias += match (takes_as_negative(links, operand), signed && profile.lowest < 0.0) {
        (Some(true), true) => 0.5,
        (Some(false), true) | (Some(true), false) => -0.7,
        _ => 0.0,
    };
    bias
}

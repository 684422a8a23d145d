//! Checks that are well typed, but that nobody means. Left in, some would pass false statements.

use std::sync::Arc;

use super::typing::{Extent, measured};
use crate::link::{Index, Likeness, Links, Mention, Place, Span};
use crate::program::{
    Axis, Check, Condition, Criterion, Dimension, Fold, Operand, OperandKind, Part, Pick, Quantifier, Relation, Series,
};
use crate::value::Unit;
use crate::words::Cue;

pub fn is_one(index: &Index, links: &Links, check: &Check, extent: Extent) -> bool {
    repeats_a_condition(check)
        || is_circular(index, check)
        || picks_any_row(index, links, check, extent)
        || ranks_the_subjects_periods(links, check)
        || ranks_single_rows_for_totals(index, links, check)
        || compares_levels_for_changes(links, check)
        || tests_another_measure(index, links, check)
        || takes_one_of_a_list(links, check)
        || denies_the_whole(links, check)
        || compares_the_wrong_figures(index, links, check)
        || adds_up_a_given_total(index, check)
        || takes_count_as_percent(index, check)
        || misapplies_an_implied_test(index, links, check)
}

/// "West had the highest revenue in 2023" sets West against the others, not 2023 against West's other years.
fn ranks_the_subjects_periods(links: &Links, check: &Check) -> bool {
    let (Series::Fold { fold: Fold::Rank(..), cue, .. }, sentence) = (&*check.series, &links.sentence) else {
        return false;
    };
    let headings = links.mentions.iter().filter(|found| found.place == Place::Header).map(|found| found.span);
    let measure = (headings.collect::<Span>() | links.in_title) - sentence.literal_words();
    let names_measure = measure.iter().any(|word| matches!(cue.offset_to(Span::at(word)), Some(1..=2)));
    let its_own = sentence.spelled(&["is", "was", "are", "were", "its", "their", "his", "her"]);
    let is_subject = |pick: &Arc<Pick>| {
        let is_before =
            matches!(pick.condition, Condition::Named(_)) && matches!(pick.span().offset_to(*cue), Some(3..));
        is_before && !pick.span().up_to(*cue).overlaps(its_own) && sentence.word(pick.span().end()) != "s"
    };
    let mut holders = check.holders().peekable();
    let is_bare = sentence.word(cue.start().wrapping_sub(1)) == "the"
        && sentence.words.get(cue.end()).is_some_and(|next| next.after_comma);
    (if holders.peek().is_some() { names_measure } else { is_bare })
        && holders.all(|pick| {
            let offset = cue.offset_to(pick.span()).unwrap_or(0);
            (pick.dimension() == Dimension::Time && offset > 0) || (pick.axis == Axis::Column && offset == 1)
        })
        && check.scopes.iter().flat_map(|scope| &scope.picks).any(is_subject)
}

/// Where South has several rows, "South had the highest total revenue" is not settled by the largest row.
fn ranks_single_rows_for_totals(index: &Index, links: &Links, check: &Check) -> bool {
    let Series::Fold { cue, .. } = &*check.series else { return false };
    let totals = || links.sentence.cued(&[Cue::Sum, Cue::Mean]) - links.named() - links.in_title;
    let closes = |at: usize| at + 1 == links.sentence.words.len() || links.sentence.words[at + 1].after_comma;
    check.ranked_group(index).is_some() && totals().iter().any(|at| at == cue.end() || closes(at))
}

/// "South grew faster than East" is not settled by which of them is the larger.
fn compares_levels_for_changes(links: &Links, check: &Check) -> bool {
    let Series::Pair { value, base, .. } = &*check.series else { return false };
    let (Series::Cells { .. } | Series::Fold { .. }, Some(first), Some(second)) =
        (&**value, value.within(), base.within())
    else {
        return false;
    };
    let sentence = &links.sentence;
    let movements = (sentence.cued(&[Cue::Rise, Cue::Fall]) - links.named()) & first.span().up_to(second.span());
    let is_graded = |word: usize| {
        matches!(sentence.word(word + 1), "faster" | "quicker" | "slower" | "more" | "less")
            && sentence.word(word + 2) == "than"
    };
    first.dimension() != Dimension::Time && movements.iter().any(is_graded)
}

/// Whether a figure's own words tie it to a measure other than the lines that are read.
pub fn belongs_elsewhere(
    index: &Index,
    links: &Links,
    operand: &Operand,
    axis: Axis,
    is_read: impl Fn(usize) -> bool,
) -> bool {
    let Some(claim) = operand.test.number().filter(|_| operand.kind == OperandKind::Written) else { return false };
    let holds_measures = index.sheet.runs_down() == (axis == Axis::Column);
    holds_measures
        && !operand.figure.overlaps(links.duties.naming)
        && (names_another_line(index, links, operand.figure, axis, &is_read)
            || has_another_lines_unit(index, links, claim.unit, axis, &is_read))
}

/// The figure is followed by its measure's name, as in "57,194 births", and that line is not read.
fn names_another_line(index: &Index, links: &Links, figure: Span, axis: Axis, is_read: impl Fn(usize) -> bool) -> bool {
    let on_axis = || links.mentions.iter().filter(|found| found.place.axis() == axis);
    let runs_on = links.sentence.words.get(figure.end()).is_some_and(|word| !word.after_comma && word.cues.is_plain());
    if !runs_on || on_axis().any(|found| found.span.end() == figure.start()) {
        return false;
    }
    let holds_figures = |line: usize| index.measures()[line].measurable && !index.measures()[line].wordy;
    let names_its_measure = |found: &&Mention| {
        let is_sure =
            found.likeness == Likeness::Same && found.recall == 1.0 && !found.span.overlaps(links.duties.idle);
        is_sure && found.span.start() == figure.end() && found.lines.ones().all(holds_figures)
    };
    let naming = || on_axis().filter(names_its_measure);
    naming().next().is_some() && !naming().any(|found| found.lines.ones().any(&is_read))
}

/// Some line has the figure's unit, and one that is read has neither a unit nor a mention.
fn has_another_lines_unit(
    index: &Index,
    links: &Links,
    unit: Unit,
    axis: Axis,
    is_read: impl Fn(usize) -> bool,
) -> bool {
    let units = || index.reachable[axis as usize].ones().map(|line| (line, index.measures()[line].unit));
    let is_named = |line| links.mentions.iter().any(|found| found.place.axis() == axis && found.lines.contains(line));
    matches!(unit, Unit::Measure { .. } | Unit::Currency(_))
        && units().any(|(_, held)| held != Unit::None && held.factor_to(unit).is_some())
        && units().any(|(line, held)| is_read(line) && held == Unit::None && !is_named(line))
}

fn tests_another_measure(index: &Index, links: &Links, check: &Check) -> bool {
    let axis = if index.sheet.runs_down() { Axis::Column } else { Axis::Row };
    let is_tested_directly = matches!(*check.series, Series::Cells { part: Part::First, .. });
    check.operand().filter(|_| is_tested_directly).is_some_and(|operand| {
        let lines = check.series.lines(index, &check.scopes, axis);
        belongs_elsewhere(index, links, operand, axis, |line| lines.contains(line))
    })
}

/// "has a 6.9-inch screen and a jack" is not made true by the screen alone.
fn takes_one_of_a_list(links: &Links, check: &Check) -> bool {
    let tests_cells = matches!((&*check.series, &check.quantifier), (Series::Cells { .. }, Quantifier::Some));
    check.ranges_over_a_list()
        && tests_cells
        && check.negation.is_empty()
        && links.sentence.spelled(&["or", "respectively"]).is_empty()
}

/// "No cultivar averaged more than 7" is about each of them, not about their mean.
fn denies_the_whole(links: &Links, check: &Check) -> bool {
    let is_summary = matches!(*check.series, Series::Fold { fold: Fold::Sum | Fold::Mean | Fold::Median, .. });
    is_summary && check.negation.overlaps(links.sentence.spelled(&["no", "none", "neither"]))
}

/// Two years are not compared by their dates, nor two groups by their size when the comparative names a row: "older".
fn compares_the_wrong_figures(index: &Index, links: &Links, check: &Check) -> bool {
    let Series::Pair { cue, value, .. } = &*check.series else { return false };
    match **value {
        Series::Cells { part: Part::SampleSize, .. } => {
            links.mentions.iter().any(|found| found.place != Place::Header && found.span.overlaps(*cue))
        }
        Series::Cells { .. } => {
            let is_timed = value.within().is_some_and(|pick| matches!(pick.condition, Condition::During(_)));
            is_timed && value.lines(index, &check.scopes, Axis::Column).ones().eq(index.calendar)
        }
        _ => false,
    }
}

/// A change in the whole is read from the total row, where there is one.
fn adds_up_a_given_total(index: &Index, check: &Check) -> bool {
    let Series::Pair { value, .. } = &*check.series else { return false };
    let is_unsaid_sum = matches!(**value, Series::Fold { fold: Fold::Sum, cue, .. } if cue.is_empty());
    let is_whole_column = check.scopes[0].picks.is_empty()
        && value.within().is_some_and(|pick| pick.lines_on(Axis::Row).is_none() && pick.lines.count_ones(..) == 1);
    is_unsaid_sum && is_whole_column && !index.totals[0].is_clear()
}

/// "Six parties won seats" says that there were any only of a named measure that can be nil. And where stars mark
/// significance, the figure beside them is seldom a p-value.
fn misapplies_an_implied_test(index: &Index, links: &Links, check: &Check) -> bool {
    let Some(operand) = check.operand().filter(|operand| operand.test.number().is_some()) else { return false };
    let profile = measured(index, &check.series, &check.scopes);
    let says_any = matches!(*check.series, Series::Cells { .. }) && operand.trace.covered.is_empty();
    let can_be_nil = profile.is_some_and(|profile| profile.lowest <= 0.0) && !check.scopes[1].span().is_empty();
    let is_p_test = operand.figure.overlaps(links.sentence.cued(&[Cue::Significant]));
    (says_any && !can_be_nil) || (is_p_test && profile.is_some_and(|profile| profile.starred))
}

/// 2,140 children are not "more than a third", whatever the rest of their row holds.
fn takes_count_as_percent(index: &Index, check: &Check) -> bool {
    let is_limit = |operand: &&Arc<Operand>| !matches!(operand.test.relation(), Some(Relation::Equal));
    let in_percent = check
        .operand()
        .filter(is_limit)
        .and_then(|operand| operand.test.number())
        .is_some_and(|claim| claim.unit == Unit::Percent);
    let is_count = |column: usize| {
        let profile = &index.profiles[column];
        profile.unit == Unit::None && profile.highest > 100.0 && !profile.compound && !profile.wordy
    };
    in_percent
        && matches!(*check.series, Series::Cells { .. })
        && check.series.lines(index, &check.scopes, Axis::Column).ones().all(is_count)
}

/// Rows that were chosen by a test cannot then be put to it, nor to another figure in the same column.
fn is_circular(index: &Index, check: &Check) -> bool {
    let (Series::Cells { part: Part::First, .. }, Some(tested)) = (&*check.series, check.operand()) else {
        return false;
    };
    let columns = check.series.lines(index, &check.scopes, Axis::Column);
    check.scopes[0].picks.iter().any(|pick| match &pick.condition {
        Condition::Passes { column, operand } => {
            let is_rival = columns.ones().eq([*column]) && operand.test.relation() == Some(Relation::Equal);
            is_rival || operand.figure == tested.figure
        }
        _ => false,
    })
}

/// "Revenue rose 12%" is about the whole, and is not made true by some row that happens to have done so.
fn picks_any_row(index: &Index, links: &Links, check: &Check, [rows, _]: Extent) -> bool {
    let is_of_whole = match *check.series {
        Series::Pair { .. } => true,
        Series::Cells { .. } => !index.totals[0].is_clear(),
        _ => false,
    };
    let is_open =
        check.scopes[0].picks.is_empty() && check.series.within().is_none_or(|pick| pick.lines_on(Axis::Row).is_none());
    let sentence = &links.sentence;
    let indefinite =
        sentence.spelled(&["a", "an", "some", "one", "any", "there", "several", "somewhere", "sometimes", "least"]);
    // The "a" of "a 12% rise" is no row.
    let is_of_some_row = indefinite.iter().any(|word| !sentence.literal_words().has(word + 1));
    matches!(check.quantifier, Quantifier::Some)
        && check.negation.is_empty()
        && rows > 1
        && is_of_whole
        && is_open
        && !is_of_some_row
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

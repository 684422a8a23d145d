//! What the ranker is told of a reading: its form, the shape of what it reads, and how it sits in the sentence.
//! Nothing here depends on how the reading comes out.

use super::features::{Feature, bucket, mix, note};
use super::roles::{self, Slot};
use super::word_features::{quality, unit_class};
use crate::link::{Index, Links, Profile, Span};
use crate::program::{
    Arithmetic, Axis, Check, Condition, Criterion, Dimension, Fold, Operand, Pick, Quantifier, Reading, Series, Test,
};
use crate::search::typing;
use crate::words::Cue;

pub fn of(index: &Index, links: &Links, reading: &Reading, best_prior: f32) -> Vec<Feature> {
    let mut features = Vec::with_capacity(48);
    let [figures, operators, rows, columns] = neglect(links, reading);
    note!(features, "behind", ((best_prior - reading.prior) * 5.0).ceil().min(14.0));
    note!(features, "unused figures", figures, operators);
    note!(
        features,
        "scene",
        (reading.trace.own & links.scene).len().min(3),
        (reading.trace.own & links.scene).overlaps(links.sentence.literal_words())
    );
    note!(features, "unused names", rows, columns);
    note!(
        features,
        "unused",
        figures + operators > 0,
        rows + columns > 0,
        bucket((links.strangers - reading.trace.covered).len())
    );
    if let [first, second, ..] = &reading.checks[..] {
        let shared = first
            .picks()
            .iter()
            .filter(|pick| second.picks().iter().any(|other| std::sync::Arc::ptr_eq(pick, other)))
            .count();
        note!(features, "clauses", reading.checks.len(), shared.min(2), form(first) == form(second));
    }
    for check in &reading.checks {
        describe(&mut features, index, links, check);
    }
    features
}

/// How many figures, operators, row names and column names a reading leaves out, each counted up to two.
pub fn neglect(links: &Links, reading: &Reading) -> [usize; 4] {
    let duties = &links.duties;
    [duties.figures, duties.operators, duties.names[0], duties.names[1]]
        .map(|span| (span - reading.trace.covered).len().min(2))
}

pub fn signature(series: &Series) -> u64 {
    let of_arithmetic = |arithmetic: &Arithmetic| match arithmetic {
        Arithmetic::Difference(direction) => u64::from(*direction == crate::program::Direction::Either),
        Arithmetic::PercentChange(_) => 2,
        Arithmetic::Ratio => 3,
        Arithmetic::Share => 4,
    };
    let of_fold = |fold: &Fold| match fold {
        Fold::Rank(_, place) => u64::from(*place > 1),
        Fold::Sum => 2,
        Fold::Mean | Fold::Median => 3,
        Fold::Spread => 4,
        Fold::Count => 5,
        Fold::Distinct => 6,
        Fold::Repeats => 7,
        Fold::Winners(..) => 8,
    };
    match series {
        Series::Cells { part, .. } => 10 + *part as u64,
        Series::Lines { listing, .. } => 20 + *listing as u64,
        Series::Fold { fold, of, .. } => mix(signature(of), 30 + of_fold(fold)),
        // Changes are compared too seldom to be learnt apart from cells.
        Series::Pair { arithmetic, value, .. } if matches!(**value, Series::Pair { .. }) => {
            let cells = signature(value.source());
            mix(mix(cells, cells), 40 + of_arithmetic(arithmetic))
        }
        Series::Pair { arithmetic, value, base, .. } => {
            mix(mix(signature(value), signature(base)), 40 + of_arithmetic(arithmetic))
        }
        Series::Steps { arithmetic, .. } => 50 + of_arithmetic(arithmetic),
        Series::Groups { fold, .. } => 60 + of_fold(fold),
    }
}

pub fn quantifier(check: &Check) -> u64 {
    match check.quantifier {
        Quantifier::Some => 0,
        Quantifier::All => 1,
        Quantifier::Most => 2,
        Quantifier::Count(_) | Quantifier::AllBut(_) => 3,
        Quantifier::Share(_) => 4,
        Quantifier::Only(_) => 5,
        Quantifier::Each(_) => 6,
        Quantifier::Spanning => 7,
    }
}

/// The operators of a check, without their arguments.
pub fn form(check: &Check) -> u64 {
    let criterion = |criterion: &Criterion| match criterion {
        Criterion::Value(operand) => match operand.test {
            Test::Words => 3,
            Test::Text(_) => 4,
            _ => 1 + u64::from(operand.figure.is_empty()),
        },
        Criterion::Among(_) => 5,
        Criterion::Side(..) => 6,
    };
    check.criteria.iter().map(criterion).fold(mix(signature(&check.series), quantifier(check)), mix)
}

fn test_class(operand: &Operand) -> u64 {
    let test = match &operand.test {
        Test::Number(relation, _) => [0, 1, 1, 1, 2, 2, 2, 2, 11][*relation as usize],
        Test::Between(..) => 3,
        Test::Figures(_) => 4,
        Test::Date(relation, _) => 5 + u64::from(*relation as usize > 0),
        Test::Period(..) => 7,
        Test::Blank => 8,
        Test::Yes => 9,
        Test::Words => 10,
        Test::Text(_) => 12,
        Test::Starred(_) => 13,
    };
    test * 8 + operand.kind as u64
}

fn pick_class(index: &Index, pick: &Pick) -> u64 {
    let condition = match &pick.condition {
        Condition::Named(mention) => {
            u64::from(pick.column().is_some_and(|column| index.is_label(column))) + 2 * u64::from(mention.recall < 1.0)
        }
        Condition::Passes { operand, .. } => 100 + test_class(operand),
        Condition::During(operand) => 200 + test_class(operand),
        Condition::Extreme { .. } => 4,
        Condition::Edge(end) => 5 + *end as u64 + 2 * u64::from(pick.span().is_empty()),
        Condition::Shifted { shift, .. } => 10 + *shift as u64,
        Condition::Total => 20,
        Condition::Unnamed(column) => 21 + u64::from(index.numeric.contains(*column)),
        Condition::Either(_) => 23,
        Condition::Except(_) => 24,
        Condition::Crossed(..) => 25,
    };
    condition * 2 + pick.axis as u64
}

/// A signed distance in words, in classes that widen with it.
fn offset(from: Span, to: Span) -> u64 {
    from.offset_to(to).map_or(99, |offset| bucket(offset.unsigned_abs() as usize) * 2 + u64::from(offset < 0))
}

/// How a claimed figure compares in size with its column: a total is larger than any cell, a count much smaller.
fn magnitude(profile: &Profile, operand: &Operand) -> u64 {
    let Some(number) = operand.test.number() else { return 9 };
    let (low, high) = (profile.lowest.min(profile.lowest / 2.0), profile.highest.max(profile.highest * 1.5));
    [low / 10.0, low, high, high * 20.0].iter().filter(|&&edge| number.amount() >= edge).count() as u64
}

fn describe(features: &mut Vec<Feature>, index: &Index, links: &Links, check: &Check) {
    let (form, series, quantifier) = (form(check), signature(&check.series), quantifier(check));
    let [rows, columns] = Axis::BOTH.map(|axis| check.series.lines(index, &check.scopes, axis));
    let reads_cells = matches!(check.series.source(), Series::Cells { .. });
    let column = columns.minimum().filter(|_| reads_cells);
    let (height, width) = (rows.count_ones(..), if reads_cells { columns.count_ones(..) } else { 0 });
    let named = check.scopes[1].trace.covered;
    let profile = index.profile(&rows, &columns).filter(|_| reads_cells);
    let kind = column.zip(profile).map_or(99, |(column, profile)| {
        (index.sheet.columns[column].kind as u64 * 2 + u64::from(profile.compound)) * 8 + unit_class(profile.unit)
    });
    let heading = column.filter(|_| width == 1).map_or(0, |column| index.heading_words[column]);
    let listed = check.ranges_over_a_list();
    note!(features, "form", form);
    note!(features, "quantifier", quantifier, check.cue.is_empty(), check.negation.is_empty(), listed);
    note!(features, "extent", series, quantifier, height.min(3), width.min(2));
    note!(features, "picked", series, check.scopes[0].picks.len().min(3), check.scopes[1].picks.len().min(2));
    note!(
        features,
        "lie",
        index.sheet.orientation,
        index.periods[1].is_empty(),
        height.min(2),
        width.min(2),
        check.scopes[0].picks.is_empty(),
        named.is_empty()
    );
    note!(features, "column", series, kind);
    let along = [(Axis::Row, height), (Axis::Column, width)]
        .map(|(axis, count)| if count > 1 { index.kinship(axis) as u64 } else { 9 });
    note!(features, "along", series, quantifier.min(1), along[0], along[1]);
    let mut anchor = check.cue;
    check.series.visit(&mut |series| {
        let cue = series.cue();
        let way = match series {
            Series::Fold { fold: Fold::Rank(end, _) | Fold::Winners(end, _), .. } => *end as u64,
            Series::Pair { arithmetic, .. } | Series::Steps { arithmetic, .. } => {
                arithmetic.direction().map_or(3, |direction| direction as u64)
            }
            _ => 4,
        };
        if !cue.is_empty() {
            let word = links.sentence.words[cue.end() - 1].stem;
            anchor = cue;
            note!(features, "cue", word, way, signature(series));
            let cues = links.sentence.cues(cue.end() - 1);
            let praises = [[Cue::Best, Cue::Better], [Cue::Worst, Cue::Worse]].map(|class| cues.any(&class));
            let less_is_better = profile.is_some_and(|profile| profile.less_is_better);
            note!(features, "merit", praises[0], praises[1], way, less_is_better);
            note!(features, "cue on merit", word, way, less_is_better);
            note!(features, "cue on kind", word, way, kind);
            note!(features, "cue on heading", word, way, heading);
            note!(features, "cue to column", way == 4, offset(cue, named));
        } else if matches!(series, Series::Fold { .. }) {
            note!(features, "unsaid fold", signature(series));
        }
    });
    if named.is_empty() && width == 1 {
        note!(features, "unnamed column", heading);
    }
    let affinity = &links.sentence.meaning.affinity;
    if let Some(own) = column.filter(|_| width == 1).and_then(|column| affinity.get(column)) {
        let nearer = affinity.iter().filter(|other| *other > own).count();
        note!(features, "affinity", named.is_empty(), own * 8.0, nearer.min(2));
    }
    if let Some(operand) = check.operand() {
        let unit = operand.test.number().map_or(9, |number| unit_class(number.unit));
        note!(features, "test", series, test_class(operand), quantifier.min(1));
        note!(features, "units", series, unit, kind);
        note!(features, "figure to column", reads_cells && anchor.is_empty(), offset(operand.figure, named));
        if !matches!(*check.series, Series::Pair { .. } | Series::Steps { .. }) {
            note!(
                features,
                "magnitude",
                series,
                named.is_empty(),
                profile.map_or(8, |profile| magnitude(profile, operand))
            );
        }
        note!(features, "figure to cue", series, offset(operand.figure, anchor));
        note!(features, "figure names", operand.figure.overlaps(links.duties.naming));
        if let Some(negative) = typing::takes_as_negative(links, operand) {
            note!(features, "sign", series, negative, profile.is_some_and(|profile| profile.lowest < 0.0));
        }
        anchor = if anchor.is_empty() { operand.figure } else { anchor };
    }
    if let Quantifier::Count(count) | Quantifier::AllBut(count) | Quantifier::Share(count) = &check.quantifier {
        let next = links.sentence.words.get(count.figure.end()).map_or(0, |word| word.stem);
        note!(features, "counted", series, next);
        note!(
            features,
            "count",
            series,
            test_class(count),
            offset(count.figure, named | check.scopes[0].trace.covered)
        );
        anchor = count.figure;
    }
    if !check.negation.is_empty() {
        note!(
            features,
            "negation",
            links.sentence.words[check.negation.start()].stem,
            quantifier,
            offset(check.negation, anchor)
        );
    }
    for (slot, pick) in roles::slots(check) {
        describe_pick(features, index, (slot, pick), mix(series, quantifier), anchor);
        if let Some(cue) = check.series.cue().iter().last() {
            let (timed, after) = (pick.dimension() == Dimension::Time, pick.span().start() > cue);
            note!(features, "cue and pick", links.sentence.words[cue].stem, slot, timed, after);
        }
    }
}

fn describe_pick(features: &mut Vec<Feature>, index: &Index, (slot, pick): (Slot, &Pick), form: u64, anchor: Span) {
    let (class, heading) = (pick_class(index, pick), pick.trace.covered - pick.span());
    note!(features, "pick", slot, class, pick.lines.count_ones(..).min(2));
    note!(
        features,
        "pick in form",
        slot,
        pick.axis,
        form,
        anchor.offset_to(pick.span()).map_or(2, |offset| u64::from(offset > 0))
    );
    note!(features, "pick along", slot, form, index.kinship(pick.axis));
    match &pick.condition {
        Condition::Named(mention) => note!(features, "mention", quality(index, mention), heading.is_empty()),
        Condition::Passes { column, operand } => {
            note!(
                features,
                "figure to heading",
                operand.test.relation().is_some_and(|relation| relation as usize > 0),
                offset(pick.span(), heading),
                magnitude(&index.profiles[*column], operand) == 2
            );
        }
        _ => {}
    }
}

//! Gives each series the tests and quantifiers that its type allows. The result lacks only its scope.

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::templates::Template;
use super::{Stock, picks};
use crate::link::{Likeness, Place, Span};
use crate::program::{
    Arithmetic, Axis, Condition, Criterion, Direction, Fold, Listing, Operand, OperandKind, Part, Pick, Quantifier,
    Relation, Series, Side, Test, Trace,
};
use crate::value::{Number, Unit};
use crate::words::Cue;

pub type Criteria = SmallVec<[Criterion; 2]>;

pub struct Quantified {
    pub quantifier: Quantifier,
    pub cue: Span,
    pub trace: Trace,
}

pub fn quantifiers(stock: &Stock) -> Vec<Quantified> {
    let cued = |quantifier, cue, bias| Quantified { quantifier, cue, trace: Trace::of(cue, bias) };
    let mut found = vec![cued(Quantifier::Some, Span::EMPTY, 0.0), cued(Quantifier::All, Span::EMPTY, -0.3)];
    let all: Span =
        stock.cues(&[Cue::All, Cue::Steady]).collect::<Span>() - stock.sentence.spelled(&["with", "as", "any"]);
    found.extend(
        (!all.is_empty()).then(|| Quantified {
            trace: Trace { covered: all, ..Trace::default() },
            ..cued(Quantifier::All, all, 0.0)
        }),
    );
    found.extend(stock.cues(&[Cue::Majority]).take(1).map(|cue| cued(Quantifier::Most, cue, 0.0)));
    found.push(cued(Quantifier::Spanning, stock.cues(&[Cue::Range]).next().unwrap_or_default(), 0.0));
    // "The table shows the yield" says only that there is such a column.
    let shows: Span = stock.cues(&[Cue::Shape]).collect();
    let shows = shows | (stock.sentence.spelled(&["in"]) & stock.words);
    found.extend((!shows.is_empty()).then(|| Quantified {
        trace: Trace { covered: shows, ..Trace::of(Span::EMPTY, -0.2) },
        ..cued(Quantifier::Some, shows, 0.0)
    }));
    let (sentence, only) = (stock.sentence, stock.cues(&[Cue::Only]).next());
    for operand in stock.operands() {
        let Some(number) = operand.test.number() else { continue };
        let whole = number.figure.fract() == 0.0
            && (0.0..=(2 * stock.index.count(Axis::Row) + 30) as f64).contains(&number.figure);
        let countable = matches!(number.unit, Unit::None | Unit::Measure { .. }) && whole && number.scale == 1.0;
        let mut trace = stock.as_value(operand);
        trace.covered |=
            only.filter(|only| only.distance(operand.figure) <= 3).unwrap_or_default() | out_of(stock, operand);
        if number.unit == Unit::Percent {
            found.push(Quantified {
                quantifier: Quantifier::Share(operand.clone()),
                cue: Span::EMPTY,
                trace: trace.biased(-0.5),
            });
        } else if countable
            && (operand.kind == OperandKind::Written
                || matches!(stock.sentence.word(operand.figure.start()), "once" | "twice"))
        {
            // "three years" counts years here, whatever a year is in seconds.
            let test = match operand.test {
                Test::Number(relation, _) => Test::Number(relation, Number::bare(number.figure)),
                ref other => other.clone(),
            };
            let count = Arc::new(Operand { test, ..Operand::clone(operand) });
            let lead = Span::of(operand.figure.start().saturating_sub(2)..operand.figure.start());
            if lead.len() == 2
                && sentence.word(lead.start()) == "all"
                && matches!(sentence.word(lead.start() + 1), "but" | "except")
            {
                found.push(Quantified {
                    quantifier: Quantifier::AllBut(count),
                    cue: lead,
                    trace: trace.merge(Trace::of(lead, 0.3)),
                });
            } else {
                found.push(Quantified { quantifier: Quantifier::Count(count), cue: Span::EMPTY, trace });
            }
        }
    }
    for pick in stock.own_picks().filter(|pick| picks::is_particular(pick) || pick.is_list()).take(8) {
        let holding =
            |quantifier, cue, bias| Some(Quantified { quantifier, cue, trace: pick.trace.join(Trace::of(cue, bias))? });
        found.extend(only.and_then(|cue| holding(Quantifier::Only(pick.clone()), cue, 0.0)));
        if pick.is_list() && pick.axis == Axis::Row {
            let both = stock.sentence.spelled(&["both", "each", "all"]) & stock.words;
            found.extend(holding(Quantifier::Each(pick.clone()), both, 0.05));
        }
    }
    found
}

/// The "five" of "four of the five", when the table has that many rows or columns.
fn out_of(stock: &Stock, count: &Operand) -> Span {
    let sizes = stock.index.body.each_ref().map(|lines| lines.count_ones(..) as f64);
    let whole = |other: &&Arc<Operand>| {
        let follows = matches!(count.figure.offset_to(other.figure), Some(2..=5))
            && count.figure.up_to(other.figure).overlaps(stock.sentence.spelled(&["of"]));
        follows && other.test.number().is_some_and(|number| sizes.contains(&number.figure))
    };
    stock.operands().find(whole).map(|other| other.figure).unwrap_or_default()
}

/// Whether a quantifier can apply to a series with these criteria at all.
pub fn agrees(quantified: &Quantified, series: &Series, criteria: &Criteria) -> bool {
    let ranged =
        matches!(criteria.first(), Some(Criterion::Value(operand)) if matches!(operand.test, Test::Between(..)));
    let quantifier = &quantified.quantifier;
    match (quantifier, series) {
        (Quantifier::Some, _) if !quantified.cue.is_empty() => {
            matches!(series, Series::Lines { listing: Listing::AllColumns, .. })
        }
        (_, Series::Lines { listing: Listing::AllColumns, .. }) if !criteria.is_empty() => false,
        (Quantifier::Count(_), Series::Lines { .. }) => true,
        (_, Series::Lines { .. }) if criteria.is_empty() => {
            matches!(quantifier, Quantifier::Each(_)) && matches!(series, Series::Lines { listing: Listing::Rows, .. })
        }
        (Quantifier::Spanning, _) => ranged && matches!(series, Series::Cells { .. }),
        (Quantifier::Some, _) => true,
        (Quantifier::Count(_), Series::Fold { fold: Fold::Rank(..), .. }) => criteria.is_empty(),
        (
            Quantifier::All | Quantifier::Most | Quantifier::Count(_) | Quantifier::AllBut(_),
            Series::Fold { fold: Fold::Winners(..), .. },
        ) => true,
        (_, Series::Fold { .. }) => false,
        _ => true,
    }
}

fn implied(relation: Relation, figure: f64) -> (Criteria, Trace) {
    let test = Test::Number(relation, Number::bare(figure));
    (
        smallvec![Criterion::Value(Arc::new(Operand {
            test,
            kind: OperandKind::Implied,
            figure: Span::EMPTY,
            trace: Trace::default()
        }))],
        Trace::default(),
    )
}

fn unwritten(test: Test, trace: Trace) -> (Criteria, Trace) {
    (
        smallvec![Criterion::Value(Arc::new(Operand { test, kind: OperandKind::Implied, figure: trace.own, trace }))],
        trace,
    )
}

/// The ways to test the items of a series.
pub fn criteria(stock: &Stock, template: &Template) -> Vec<(Criteria, Trace)> {
    let free = |trace: Trace| !trace.own.overlaps(template.trace.own);
    let values = |wanted: &dyn Fn(&Operand) -> bool| -> Vec<(Criteria, Trace)> {
        let fitting = stock.operands().filter(|operand| free(operand.trace) && wanted(operand));
        fitting.map(|operand| (smallvec![Criterion::Value(operand.clone())], stock.as_value(operand))).collect()
    };
    let among = |wanted: &dyn Fn(&Pick) -> bool| -> Vec<(Criteria, Trace)> {
        // "was the fastest but also the dearest": a ranking may take its holder from another clause.
        let borrows = matches!(*template.series, Series::Fold { .. });
        let named =
            stock.picks.iter().filter(|pick| !pick.span().is_empty() && (borrows || pick.span().within(stock.words)));
        let fitting = named.filter(|pick| free(pick.trace) && wanted(pick));
        fitting.map(|pick| (smallvec![Criterion::Among(pick.clone())], pick.trace)).collect()
    };
    let figure = |operand: &Operand| {
        operand.test.number().is_some() && !matches!(operand.kind, OperandKind::Multiple | OperandKind::Implied)
    };
    match &*template.series {
        Series::Cells { part: Part::Text, .. } => {
            textual(stock).into_iter().chain(values(&|operand| matches!(operand.test, Test::Blank))).collect()
        }
        Series::Cells { part: Part::First, .. } => {
            let mut found = values(&|operand| operand.kind != OperandKind::Multiple && operand.test != Test::Blank);
            found.extend(starred(stock));
            found.push((implied(Relation::Above, 0.0).0, Trace::of(Span::EMPTY, -0.4)));
            found
        }
        Series::Cells { .. } => values(&figure),
        Series::Lines { listing: Listing::Rows, .. } => {
            let mut found = among(&|pick| pick.axis == Axis::Row && !pick.is_list());
            found.extend(
                among(&|pick| pick.axis == Axis::Row && pick.is_list())
                    .into_iter()
                    .map(|(criteria, trace)| (criteria, trace.biased(-0.2))),
            );
            found.push((Criteria::new(), Trace::default()));
            found
        }
        // "Depth is measured in feet", of a heading that says otherwise.
        Series::Lines { listing: Listing::AllColumns, .. } => {
            let unit =
                other_words(stock).filter(|(_, trace)| stock.sentence.word(trace.own.start().wrapping_sub(1)) == "in");
            unit.into_iter().chain([(Criteria::new(), Trace::default())]).collect()
        }
        Series::Lines { .. } | Series::Groups { .. } => vec![(Criteria::new(), Trace::default())],
        Series::Fold { fold: Fold::Rank(..), of, .. } => {
            let holders = among(&|pick| match (&**of, &pick.condition) {
                (Series::Groups { column, .. }, _) => pick.column() == Some(*column),
                (_, Condition::Except(_) | Condition::Shifted { .. }) => false,
                _ => true,
            });
            let values = if matches!(**of, Series::Lines { .. }) {
                Vec::new()
            } else {
                values(&|operand| operand.kind != OperandKind::Multiple && operand.kind != OperandKind::Implied)
            };
            let mut found = Vec::new();
            for (at, holder) in holders.iter().enumerate().take(8) {
                found.extend(
                    values
                        .iter()
                        .take(6)
                        .chain(holders.iter().take(6).skip(at + 1))
                        .filter_map(|other| both(holder, other, -0.05)),
                );
            }
            found.extend(holders.into_iter().chain(values));
            found
        }
        Series::Fold { fold: Fold::Winners(_, axis), .. } => {
            among(&|pick| pick.axis != *axis && picks::is_particular(pick))
        }
        Series::Fold { fold: Fold::Repeats, .. } => vec![implied(Relation::Equal, 0.0)],
        Series::Fold { fold: Fold::Distinct, cue, .. } => {
            let mut found = values(&|operand| {
                figure(operand)
                    && operand.test.number().is_some_and(|number| {
                        number.step == 1.0 && number.amount() < 100.0 && number.unit != Unit::Percent
                    })
            });
            let same = stock.sentence.cues(cue.start()).has(Cue::Same);
            found.extend((!cue.is_empty()).then(|| implied(if same { Relation::Equal } else { Relation::Above }, 1.0)));
            found
        }
        Series::Fold { .. } => values(&figure),
        Series::Pair { arithmetic, cue, .. } | Series::Steps { arithmetic, cue, .. } => {
            let unit = |operand: &Operand| operand.test.number().map(|number| number.unit);
            let mut found = values(&|operand| match arithmetic {
                _ if operand.kind == OperandKind::Negated => false,
                // "fell below 5%" gives the level.
                _ if (stock.sentence.spelled(&["below", "above", "beneath", "past"]).iter())
                    .any(|word| (0..=2).contains(&(operand.figure.start() as i32 - word as i32))) =>
                {
                    false
                }
                // "rose from 4 to 5" gives the sides, not the rise.
                _ if [0, 1].iter().any(|&back| {
                    matches!(stock.sentence.word(operand.trace.own.start().wrapping_sub(back)), "from" | "to")
                }) && arithmetic.direction().is_some() =>
                {
                    false
                }
                Arithmetic::Ratio => {
                    let in_words = stock.operands().any(|other| other.kind == OperandKind::Multiple);
                    operand.kind == OperandKind::Multiple
                        || (!in_words && figure(operand) && unit(operand) != Some(Unit::Percent))
                }
                Arithmetic::Share | Arithmetic::PercentChange(_) => unit(operand) == Some(Unit::Percent),
                Arithmetic::Difference(_) => {
                    figure(operand) && operand.kind == OperandKind::Written && unit(operand) != Some(Unit::Ordinal)
                }
            });
            if let Arithmetic::Difference(direction) = arithmetic {
                let same = *direction == Direction::Either && stock.sentence.cues(cue.start()).has(Cue::Same);
                found.push(implied(if same { Relation::Equal } else { Relation::Above }, 0.0));
            }
            let sides = sides(stock, template);
            let with_sides: Vec<_> =
                found.iter().flat_map(|test| sides.iter().filter_map(|sides| both(test, sides, -0.1))).collect();
            found.extend(with_sides);
            found
        }
    }
}

fn both(a: &(Criteria, Trace), b: &(Criteria, Trace), bias: f32) -> Option<(Criteria, Trace)> {
    let trace = a.1.join(b.1)?.biased(bias);
    Some((a.0.iter().chain(&b.0).cloned().collect(), trace))
}

/// Figures that give the values being compared: "from 4 to 5", "A (5) beat B (4)".
fn sides(stock: &Stock, template: &Template) -> Vec<(Criteria, Trace)> {
    let Series::Pair { value, base, .. } = &*template.series else { return Vec::new() };
    let plain = |operand: &&Arc<Operand>| {
        operand.kind == OperandKind::Written
            && matches!(operand.test, Test::Number(..))
            && !operand.trace.own.overlaps(template.trace.own)
    };
    let operands: Vec<_> = stock.operands().filter(plain).take(4).collect();
    let side =
        |side, operand: &Arc<Operand>| (smallvec![Criterion::Side(side, operand.clone())], stock.as_value(operand));
    let opener = |operand: &Operand| stock.sentence.word(operand.trace.own.start().wrapping_sub(1));
    let distance = |series: &Series, operand: &Operand| {
        series.within().map_or(usize::MAX, |pick| pick.span().distance(operand.figure))
    };
    let mut found = Vec::new();
    for (at, first) in operands.iter().enumerate() {
        let is_base =
            opener(first) == "from" || (opener(first) != "to" && distance(base, first) < distance(value, first));
        let (this, other) = if is_base { (Side::Base, Side::Value) } else { (Side::Value, Side::Base) };
        found.push((
            side(this, first).0,
            stock.as_value(first).biased(if matches!(opener(first), "from" | "to") { 0.0 } else { -0.4 }),
        ));
        found
            .extend(operands[at + 1..].iter().filter_map(|second| both(&side(this, first), &side(other, second), 0.0)));
    }
    found
}

/// "is significant" and "is significant at the 1% level", where stars mark it.
fn starred(stock: &Stock) -> Vec<(Criteria, Trace)> {
    let (Some(stars), Some(cue)) = (&stock.index.stars, stock.cues(&[Cue::Significant]).next()) else {
        return Vec::new();
    };
    let stated = stock.operands().filter(|operand| operand.kind == OperandKind::Written).filter_map(|operand| {
        let number = operand.test.number()?;
        let level = if number.unit == Unit::Percent { number.figure / 100.0 } else { number.figure };
        (level <= 0.1 && operand.figure.distance(cue) <= 5).then_some((level, cue | operand.trace.own))
    });
    let test = |(level, own)| Some(unwritten(Test::Starred(stars.needed_for(level)?), Trace::of(own, 0.1)));
    [(0.05, cue)].into_iter().chain(stated).filter_map(test).collect()
}

fn other_words(stock: &Stock) -> Option<(Criteria, Trace)> {
    let links = stock.links;
    // A synonym of some other cell may still be what this cell is said to be.
    let loosely_linked =
        links.mentions.iter().filter(|found| found.likeness >= Likeness::Synonym).map(|found| found.span);
    let plain = stock.sentence.matching(|word| word.cues.is_plain()) - links.in_grid - links.in_title;
    let is_last = |span: &Span| span.end() == stock.words.end() && span.within(plain);
    let strangers = (links.strangers | loosely_linked.filter(is_last).collect()) & stock.words;
    let last_run: Span = (0..strangers.end()).rev().take_while(|&word| strangers.has(word)).collect();
    (!last_run.is_empty()).then(|| unwritten(Test::Words, Trace::of(last_run, -0.3)))
}

/// "is paid monthly" against a cell that says something else, "has wifi" against a yes or no, and "Leeds was the
/// home team" when Leeds stands in another column.
fn textual(stock: &Stock) -> Vec<(Criteria, Trace)> {
    let (index, mentions) = (stock.index, &stock.links.mentions);
    let mut found = Vec::from_iter(other_words(stock));
    found.extend(index.measures().iter().any(|line| line.yes_or_no).then(|| unwritten(Test::Yes, Trace::default())));
    let names_other_column =
        |column: usize| mentions.iter().any(|other| other.place == Place::Header && !other.lines.contains(column));
    let misplaced = mentions.iter().filter(|mention| {
        let elsewhere = matches!(mention.place, Place::Column(column) if names_other_column(column));
        elsewhere && mention.recall >= 0.5 && !mention.widened && mention.span.within(stock.words)
    });
    found.extend(misplaced.take(4).map(|mention| {
        unwritten(Test::Text(index.sheet.table.text(mention.cell).to_owned()), Trace::of(mention.span, -0.5))
    }));
    found
}

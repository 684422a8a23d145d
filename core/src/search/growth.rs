//! Sets one line's change against another's: "South grew faster than East".

use std::sync::Arc;

use super::Stock;
use super::contrasts::{Contrast, Order};
use super::degrees::{Comparative, Sense};
use super::templates::{Template, cells};
use crate::program::{Arithmetic, Condition, Dimension, Direction, Part, Pick, Series};

const CONTRASTS_TRIED: usize = 2;

pub fn compared(stock: &Stock, contrasts: &[Contrast], comparatives: &[Comparative]) -> Vec<Template> {
    let of_sense =
        |sense| comparatives.iter().find(|found| found.sense == sense && found.direction != Direction::Either);
    let (Some(movement), Some(degree)) = (of_sense(Sense::Movement), of_sense(Sense::Degree)) else {
        return Vec::new();
    };
    let is_timed = |contrast: &&Contrast| contrast.value.dimension() == Dimension::Time;
    let rivals = contrasts
        .iter()
        .filter(|found| !is_timed(found) && found.order == Order::Both && !found.base.span().is_empty());
    let is_rate = matches!(stock.sentence.word(degree.trace.own.start()), "faster" | "quicker" | "slower");
    let measures = [
        (Arithmetic::PercentChange(movement.direction), if is_rate { 0.0 } else { -0.4 }),
        (Arithmetic::Difference(movement.direction), if is_rate { -0.6 } else { 0.0 }),
    ];
    let mut found = Vec::new();
    for rivals in rivals.take(CONTRASTS_TRIED) {
        let periods = contrasts
            .iter()
            .filter(is_timed)
            .filter(|found| runs_forwards(stock, found) && found.value.axis != rivals.value.axis);
        for periods in periods.take(CONTRASTS_TRIED) {
            let Some(trace) = [periods.trace, movement.trace, degree.trace]
                .into_iter()
                .try_fold(rivals.trace, |all, next| all.join(next))
            else {
                continue;
            };
            found.extend(measures.map(|(arithmetic, bias)| {
                let [value, base] = [&rivals.value, &rivals.base].map(|line| {
                    let [value, base] = [&periods.value, &periods.base].map(|period| cell(line, period));
                    Arc::new(Series::Pair { arithmetic, cue: movement.trace.own, value, base })
                });
                let arithmetic = Arithmetic::Difference(degree.direction);
                Template::new(Series::Pair { arithmetic, cue: degree.trace.own, value, base }, trace.biased(bias))
            }));
        }
    }
    found
}

fn runs_forwards(stock: &Stock, contrast: &Contrast) -> bool {
    let start = |pick: &Pick| pick.lines.ones().map(|line| stock.index.order(pick.axis, line)).min();
    start(&contrast.value) > start(&contrast.base)
}

fn cell(line: &Arc<Pick>, period: &Arc<Pick>) -> Arc<Series> {
    let condition = Condition::Crossed(line.clone(), period.clone());
    let crossing =
        Pick { axis: line.axis, condition, lines: line.lines.clone(), trace: line.trace.merge(period.trace) };
    cells(Part::First, Some(&Arc::new(crossing)), 0.0).series
}

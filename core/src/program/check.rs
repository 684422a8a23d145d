//! A claim about a series, and whether it holds.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Condition, Direction, Fit, Fold, Item, Operand, Part, Pick, Relation, Scope, Series, Test, Worked};
use crate::link::{Index, Span};
use crate::value::{Number, Unit};

#[derive(Clone)]
pub struct Check {
    /// The clause that it reads.
    pub words: Span,
    /// The word that denies the claim, if there is one.
    pub negation: Span,
    pub quantifier: Quantifier,
    /// The quantifier's word, if it has one.
    pub cue: Span,
    pub series: Arc<Series>,
    /// An item passes when it meets all of these.
    pub criteria: SmallVec<[Criterion; 2]>,
    pub scopes: [Arc<Scope>; 2],
}

/// How many items must pass.
#[derive(Clone)]
pub enum Quantifier {
    Some,
    All,
    /// More than half.
    Most,
    Count(Arc<Operand>),
    /// How many fail.
    AllBut(Arc<Operand>),
    Share(Arc<Operand>),
    /// Some, and only in these lines.
    Only(Arc<Pick>),
    /// Some in each line of a list.
    Each(Arc<Pick>),
    /// The lowest and highest item are the two ends of the claimed range.
    Spanning,
}

#[derive(Clone)]
pub enum Criterion {
    Value(Arc<Operand>),
    Among(Arc<Pick>),
    /// A test of one of the two values behind a pair: "rose from 4 to 5".
    Side(Side, Arc<Operand>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Value,
    Base,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Truth {
    True,
    False,
    /// The table lacks a value that the check needs.
    Undefined,
}

impl Truth {
    /// One false clause is enough to refute; otherwise all must be known.
    pub fn all(truths: impl Iterator<Item = Truth>) -> Truth {
        truths.fold(Truth::True, |all, truth| match (all, truth) {
            (Truth::False, _) | (_, Truth::False) => Truth::False,
            (Truth::True, Truth::True) => Truth::True,
            _ => Truth::Undefined,
        })
    }
}

pub struct Outcome {
    pub truth: Truth,
    pub worked: Worked,
    /// For each item, whether it passes; `None` when it is missing.
    pub passes: Vec<Option<bool>>,
    pub passing: usize,
    pub known: usize,
    pub fit: Fit,
}

impl Check {
    /// Every pick that the check uses, in any role.
    pub fn picks(&self) -> Vec<&Arc<Pick>> {
        let mut picks: Vec<_> = self.scopes.iter().flat_map(|scope| &scope.picks).collect();
        self.series.visit(&mut |series| {
            if let Series::Cells { within: Some(pick), .. } | Series::Lines { within: Some(pick), .. } = series {
                picks.push(pick);
            }
        });
        picks.extend(self.holders());
        picks
    }

    /// The picks that say where the passing items must be.
    pub fn holders(&self) -> impl Iterator<Item = &Arc<Pick>> {
        let quantified = match &self.quantifier {
            Quantifier::Only(pick) | Quantifier::Each(pick) => Some(pick),
            _ => None,
        };
        let among = self.criteria.iter().filter_map(|criterion| match criterion {
            Criterion::Among(pick) => Some(pick),
            _ => None,
        });
        among.chain(quantified)
    }

    /// Where single cells are ranked, and the winner is named in a column of names that repeat: that name and column.
    pub fn ranked_group(&self, index: &Index) -> Option<(&Pick, usize)> {
        let Series::Fold { fold: Fold::Rank(..), of, .. } = &*self.series else { return None };
        let Series::Cells { part: Part::First, .. } = **of else { return None };
        let names = self.holders().filter(|pick| matches!(pick.condition, Condition::Named(_)));
        let mut groups = names.filter_map(|pick| Some((&**pick, pick.column()?)));
        groups.find(|&(_, column)| index.grouping.contains(column))
    }

    pub fn ranges_over_a_list(&self) -> bool {
        self.scopes.iter().flat_map(|scope| &scope.picks).any(|pick| pick.is_list())
    }

    /// The test of the series' own values.
    pub fn operand(&self) -> Option<&Arc<Operand>> {
        self.criteria.iter().find_map(|criterion| match criterion {
            Criterion::Value(operand) => Some(operand),
            _ => None,
        })
    }

    pub fn run(&self, index: &Index) -> Outcome {
        let worked = self.series.run(index, &self.scopes);
        let passes: Vec<_> = (0..worked.items.len()).map(|at| self.passes(index, &worked, at)).collect();
        let known = passes.iter().flatten().count();
        let passing = passes.iter().flatten().filter(|&&passes| passes).count();
        let mut outcome = Outcome { truth: Truth::Undefined, worked, passes, passing, known, fit: Fit::Unmeasured };
        outcome.fit = match (&self.quantifier, self.operand()) {
            (Quantifier::Count(count), _) => count.test.fit(&Number::bare(passing as f64)),
            (_, Some(operand)) => {
                let numbers = outcome.worked.items.iter().filter_map(|item| item.number).take(256);
                numbers.map(|number| operand.test.fit(&number)).min().unwrap_or(Fit::Unmeasured)
            }
            _ => Fit::Unmeasured,
        };
        outcome.truth = match self.decide(&outcome) {
            Some(holds) if holds == self.negation.is_empty() => Truth::True,
            Some(_) => Truth::False,
            None => Truth::Undefined,
        };
        outcome
    }

    fn passes(&self, index: &Index, worked: &Worked, at: usize) -> Option<bool> {
        let item = &worked.items[at];
        let tested = |test: &Test, item: &Item| match item.is_cell {
            true => test.on_cell(index.sheet.value(item.at), index.sheet.table.text(item.at), item.number.as_ref()),
            false => test.on_number(&item.number?),
        };
        self.criteria.iter().try_fold(true, |all, criterion| {
            let passes = match criterion {
                Criterion::Value(operand) => {
                    tested(&operand.test, item)? && !self.moved_the_wrong_way(&operand.test, item)
                }
                Criterion::Among(pick) => pick.holds(item),
                Criterion::Side(side, operand) => tested(&operand.test, worked.inputs.get(*side as usize)?.paired(at))?,
            };
            Some(all && passes)
        })
    }

    /// "Fell by less than 5" is false of a rise.
    fn moved_the_wrong_way(&self, test: &Test, item: &Item) -> bool {
        let (Series::Pair { arithmetic, .. } | Series::Steps { arithmetic, .. }) = &*self.series else { return false };
        let directed = matches!(arithmetic.direction(), Some(Direction::Up | Direction::Down));
        directed
            && test.number().is_some_and(|claim| claim.figure > 0.0)
            && item.number.is_some_and(|moved| moved.figure <= 0.0)
    }

    fn decide(&self, outcome: &Outcome) -> Option<bool> {
        let &Outcome { passing, known, .. } = outcome;
        let items = &outcome.worked.items;
        let counts = matches!(self.quantifier, Quantifier::Some | Quantifier::Count(_));
        let none_there = counts && items.is_empty() && outcome.worked.inputs.is_empty();
        // A test for a period that no row has is simply false: "the final was in 2031".
        let holder = |pick: &Arc<Pick>| self.holders().any(|holder| Arc::ptr_eq(holder, pick));
        if (known == 0 && !none_there) || self.picks().iter().any(|pick| pick.is_absent() && !holder(pick)) {
            return None;
        }
        let passed =
            || items.iter().zip(&outcome.passes).filter(|(_, passes)| **passes == Some(true)).map(|(item, _)| item);
        Some(match &self.quantifier {
            Quantifier::Some => passing > 0,
            Quantifier::All => passing == known,
            Quantifier::Most => passing * 2 > known,
            Quantifier::Count(count) => count.test.on_number(&Number::bare(passing as f64))?,
            Quantifier::AllBut(count) => count.test.on_number(&Number::bare((known - passing) as f64))?,
            Quantifier::Share(share) => {
                let percent = 100.0 * passing as f64 / known as f64;
                share.test.on_number(&Number { unit: Unit::Percent, ..Number::bare(percent) })?
            }
            Quantifier::Only(pick) => {
                passed().all(|item| pick.holds(item)) && pick.each(|member| passed().any(|item| member.holds(item)))
            }
            Quantifier::Each(pick) => pick.each(|member| passed().any(|item| member.holds(item))),
            Quantifier::Spanning => {
                let Test::Between(low, high) = self.operand()?.test else { return None };
                let numbers = || items.iter().filter_map(|item| item.number);
                let by_size = |a: &Number, b: &Number| a.amount().total_cmp(&b.amount());
                Test::Number(Relation::Equal, low).on_number(&numbers().min_by(by_size)?)?
                    && Test::Number(Relation::Equal, high).on_number(&numbers().max_by(by_size)?)?
            }
        })
    }
}

impl Pick {
    pub fn holds(&self, item: &Item) -> bool {
        self.lines.contains(item.at[self.axis as usize])
    }

    fn each(&self, wanted: impl Fn(&Pick) -> bool) -> bool {
        match &self.condition {
            Condition::Either(members) => members.iter().all(|member| wanted(member)),
            _ => wanted(self),
        }
    }
}

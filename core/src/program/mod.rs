//! The typed language that statements are read into, and its exact execution.
//!
//! A [`Check`] selects a region of the table (a [`Scope`] on each axis), computes a [`Series`] over it, and says
//! how many of its items ([`Quantifier`]) meet some [`Criterion`]. Series nest, and rows and columns are treated
//! alike, so a few operators cover tables whichever way they run.

mod arithmetic;
mod check;
mod notation;
mod pick;
mod series;
mod test;

pub use arithmetic::{Arithmetic, Direction, End, Fold, sum};
pub use check::{Check, Criterion, Outcome, Quantifier, Side, Truth};
pub use pick::{Condition, Dimension, Pick, Scope, Shift};
pub use series::{Item, Listing, Part, Series, Worked};
pub use test::{Fit, Operand, OperandKind, Relation, Test, in_terms_of};

use crate::link::Span;

/// Also the index into a `Position`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Row,
    Column,
}

impl Axis {
    pub const BOTH: [Axis; 2] = [Axis::Row, Axis::Column];
}

/// Ties a piece of a program to the words that it accounts for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trace {
    /// Words that no other piece may use.
    pub own: Span,
    /// Those, and words that can serve twice, such as a heading.
    pub covered: Span,
    /// How unusual the piece is, as a score to add. Only the search's beam goes by it.
    pub bias: f32,
}

impl Trace {
    pub fn of(own: Span, bias: f32) -> Trace {
        Trace { own, covered: own, bias }
    }

    /// `None` when both need the same word.
    pub fn join(self, other: Trace) -> Option<Trace> {
        (!self.own.overlaps(other.own)).then(|| self.merge(other))
    }

    pub fn merge(self, other: Trace) -> Trace {
        Trace { own: self.own | other.own, covered: self.covered | other.covered, bias: self.bias + other.bias }
    }

    pub fn biased(self, bias: f32) -> Trace {
        Trace { bias: self.bias + bias, ..self }
    }
}

/// One thing that a statement may mean: all of its checks hold.
#[derive(Clone)]
pub struct Reading {
    pub checks: Vec<Check>,
    pub trace: Trace,
    /// The search's own score: words covered, plus bias.
    pub prior: f32,
}

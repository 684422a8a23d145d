//! Selections of rows or columns.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Axis, End, Operand, Trace};
use crate::link::{Lines, Mention, Place, Span};

/// Some rows, or some columns, and the reason for taking them.
pub struct Pick {
    pub axis: Axis,
    pub condition: Condition,
    pub lines: Lines,
    pub trace: Trace,
}

pub enum Condition {
    Named(Mention),
    /// Rows whose cell in a column passes a test.
    Passes {
        column: usize,
        operand: Arc<Operand>,
    },
    /// Lines whose period passes a test. None may: the table does not cover that time.
    During(Arc<Operand>),
    /// Rows that hold a column's highest or lowest value.
    Extreme {
        column: usize,
        end: End,
    },
    /// The earliest or the latest line.
    Edge(End),
    Shifted {
        from: Arc<Pick>,
        shift: Shift,
    },
    Total,
    /// A column that the statement does not name.
    Unnamed(usize),
    Either(Vec<Arc<Pick>>),
    Except(Arc<Pick>),
    /// One side of a comparison that takes two names to say, as "a large tea" does. The second may be on either axis.
    Crossed(Arc<Pick>, Arc<Pick>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shift {
    Previous,
    Next,
    YearEarlier,
    AllBefore,
    AllAfter,
}

/// What a pick chooses by. Picks of one dimension are alternatives, and can be listed or compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    Column(usize),
    Section,
    HeaderRow(usize),
    Time,
    Other,
}

impl Pick {
    pub fn dimension(&self) -> Dimension {
        match &self.condition {
            Condition::Named(mention) => match mention.place {
                Place::Header => Dimension::HeaderRow(mention.cell[0]),
                Place::Section => Dimension::Section,
                Place::Column(column) => Dimension::Column(column),
            },
            Condition::Passes { column, .. } => Dimension::Column(*column),
            Condition::During(_) | Condition::Edge(_) => Dimension::Time,
            Condition::Shifted { from: pick, .. } | Condition::Except(pick) | Condition::Crossed(pick, _) => {
                pick.dimension()
            }
            Condition::Either(picks) => picks[0].dimension(),
            Condition::Extreme { .. } | Condition::Total | Condition::Unnamed(_) => Dimension::Other,
        }
    }

    /// The column whose cells this pick reads to choose its rows.
    pub fn column(&self) -> Option<usize> {
        match (&self.condition, self.dimension()) {
            (Condition::Extreme { column, .. }, _) => Some(*column),
            (_, Dimension::Column(column)) => Some(column),
            _ => None,
        }
    }

    /// The lines that it allows on an axis, unless it allows them all.
    pub fn lines_on(&self, axis: Axis) -> Option<&Lines> {
        match &self.condition {
            _ if self.axis == axis => Some(&self.lines),
            Condition::Crossed(_, other) => other.lines_on(axis),
            _ => None,
        }
    }

    pub fn span(&self) -> Span {
        self.trace.own
    }

    pub fn is_list(&self) -> bool {
        matches!(self.condition, Condition::Either(_))
    }

    /// Whether it asks for a period, or a neighbour, that the table does not have.
    pub fn is_absent(&self) -> bool {
        match &self.condition {
            Condition::During(_) | Condition::Shifted { .. } => self.lines.is_clear(),
            Condition::Either(picks) => picks.iter().any(|pick| pick.is_absent()),
            Condition::Crossed(first, second) => first.is_absent() || second.is_absent(),
            _ => false,
        }
    }
}

/// The lines of one axis that all of some picks allow.
#[derive(Clone)]
pub struct Scope {
    pub picks: SmallVec<[Arc<Pick>; 3]>,
    pub lines: Lines,
    pub trace: Trace,
}

impl Scope {
    pub fn span(&self) -> Span {
        self.trace.own
    }
}

//! The working of a difference, a change, a ratio or a share.

use super::names::{figure, superlative};
use super::working::{Working, runs_along};
use crate::program::{Arithmetic, Axis, Dimension, Direction, Fold, Series, Worked};

impl Working<'_> {
    pub fn comparison(&self, series: &Series, arithmetic: Arithmetic, worked: &Worked, at: usize) -> String {
        let items = [0, 1].map(|side| *worked.inputs[side].paired(at));
        let sides = match series {
            Series::Pair { value, base, .. } => [&**value, &**base],
            _ => [series.source(); 2],
        };
        let axis = sides[0].within().map(|pick| pick.axis).or(runs_along(items.iter())).unwrap_or(Axis::Row);
        let is_crossed = Axis::BOTH.iter().all(|&axis| items[0].at[axis as usize] != items[1].at[axis as usize]);
        let [value, base] = [0, 1].map(|side| match (sides[side], sides[side].within()) {
            (Series::Fold { fold, .. }, pick) => {
                let name = pick.map_or_else(|| "all".to_owned(), |pick| self.writer.choice(pick));
                let how = match fold {
                    Fold::Mean => "mean of ".to_owned(),
                    Fold::Count => format!("{}s with ", self.writer.row_word()),
                    Fold::Rank(end, place) => format!("{} of those ", superlative(*end, *place)),
                    _ => "sum of ".to_owned(),
                };
                format!("{} ({how}{name})", self.value(&items[side]))
            }
            (Series::Lines { .. }, _) => self.writer.line(axis, items[side].at[axis as usize]),
            _ if is_crossed => format!("{} ({})", self.value(&items[side]), self.writer.place(items[side].at)),
            _ => format!("{} ({})", self.value(&items[side]), self.writer.line(axis, items[side].at[axis as usize])),
        });
        let other = Axis::BOTH[1 - axis as usize];
        let folded = worked.inputs[0].inputs.first().map_or(&[][..], |input| &input.items);
        let spans_the_other_axis = folded.iter().any(|item| item.at[other as usize] != folded[0].at[other as usize]);
        let subject = match sides[0].source() {
            Series::Lines { .. } => "the count".to_owned(),
            _ if matches!(sides[0], Series::Pair { .. }) => "the change".to_owned(),
            _ if is_crossed || spans_the_other_axis => "the figure".to_owned(),
            _ => self.writer.line(other, items[0].at[other as usize]),
        };
        // Shown with its own sign, whichever way the statement says that it went.
        let signed = match arithmetic {
            Arithmetic::Difference(_) => Arithmetic::Difference(Direction::Up),
            Arithmetic::PercentChange(_) => Arithmetic::PercentChange(Direction::Up),
            other => other,
        };
        let Some(result) = items[0].number.zip(items[1].number).and_then(|(a, b)| signed.apply(&a, &b)) else {
            return format!("{subject} is {value} against {base}");
        };
        let change = format!("{}{}", if result.figure > 0.0 { "+" } else { "" }, figure(&result));
        let timed = sides[0].within().is_none_or(|pick| pick.dimension() == Dimension::Time)
            && !matches!(sides[1], Series::Fold { .. });
        let forwards = self.writer.index.order(axis, items[0].at[axis as usize])
            > self.writer.index.order(axis, items[1].at[axis as usize]);
        match (arithmetic, sides[0]) {
            (_, Series::Lines { .. }) => {
                format!("{value} comes {} {base}", if result.figure > 0.0 { "after" } else { "before" })
            }
            (Arithmetic::Ratio, _) => format!("{subject} is {value} against {base}: {} times", figure(&result)),
            (Arithmetic::Share, _) => format!("{subject} is {value} out of {base}: {}", figure(&result)),
            _ if timed && forwards => format!("{subject} went from {base} to {value}: {change}"),
            _ => format!("{subject} is {value} against {base}: {change}"),
        }
    }
}

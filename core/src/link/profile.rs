//! What a line of the table holds, in sum.

use crate::Position;
use crate::sheet::Sheet;
use crate::value::{Shape, Unit, Value};
use crate::words::{self, Cue};

#[derive(Clone, Copy)]
pub struct Profile {
    /// Most cells have a number or a date.
    pub measurable: bool,
    /// Most cells have a second number.
    pub compound: bool,
    pub dashed: bool,
    /// Most cells are words, whatever numbers they hold.
    pub wordy: bool,
    /// Most cells are codes, such as order numbers.
    pub coded: bool,
    pub yes_or_no: bool,
    /// Some figure has a significance mark.
    pub starred: bool,
    /// Every figure is in brackets, as accounts write what is taken away.
    pub deducted: bool,
    pub less_is_better: bool,
    pub unit: Unit,
    pub lowest: f64,
    pub highest: f64,
}

/// Whether a cell says yes or no, if it says either.
pub fn affirms(text: &str) -> Option<bool> {
    let among = |marks: &[&str]| marks.iter().any(|mark| mark.eq_ignore_ascii_case(text));
    (among(&["yes", "y", "true", "✓", "✔"]).then_some(true)).or(among(&["no", "n", "false", "✗", "✘"]).then_some(false))
}

/// `A77` and `INV-0042` are names, whatever digits they hold.
pub fn is_code(value: &Value, text: &str) -> bool {
    value.shape == Shape::Text
        && text.starts_with(|c: char| c.is_ascii_uppercase())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

impl Profile {
    pub fn new(sheet: &Sheet, name: &str, cells: impl Iterator<Item = Position>) -> Profile {
        let (mut filled, mut measurable, mut compound, mut dashed, mut yes_or_no, mut wordy) = (0, 0, 0, 0, 0, 0);
        let (mut lowest, mut highest, mut unit, mut bracketed) = (f64::INFINITY, f64::NEG_INFINITY, None, false);
        let (mut starred, mut coded) = (false, 0);
        for cell in cells {
            let value = sheet.value(cell);
            filled += usize::from(value.shape != Shape::Missing);
            let is_coded = !value.numbers.is_empty() && is_code(value, sheet.table.text(cell));
            measurable += usize::from((!value.numbers.is_empty() && !is_coded) || value.date.is_some());
            coded += usize::from(is_coded);
            wordy += usize::from(value.shape == Shape::Text);
            compound += usize::from(value.numbers.len() > 1);
            dashed += usize::from(value.numbers.len() > 1 && value.shape != Shape::Qualified);
            yes_or_no += usize::from(value.shape == Shape::Text && affirms(sheet.table.text(cell)).is_some());
            if let Some(number) = value.numbers.first() {
                (lowest, highest) = (lowest.min(number.amount()), highest.max(number.amount()));
                starred |= super::stars_in(sheet.table.text(cell)) > 0;
                unit = unit.or(Some(number.unit));
                bracketed |= number.figure < 0.0 && sheet.table.text(cell).contains(')') && value.numbers.len() == 1;
            }
        }
        let common = |count: usize| count > 0 && count * 3 >= filled;
        Profile {
            measurable: common(measurable) || (measurable > 0 && !sheet.runs_down()),
            compound: common(compound),
            dashed: common(dashed),
            wordy: wordy * 2 > filled,
            yes_or_no: common(yes_or_no),
            starred,
            coded: coded * 2 > filled,
            deducted: bracketed && highest <= 0.0,
            less_is_better: less_is_better(sheet.prefers_less, name),
            unit: unit.unwrap_or(Unit::None),
            lowest,
            highest,
        }
    }

    /// Whether two lines could be one measure, such as a budget and what was spent.
    pub fn resembles(&self, other: &Profile) -> bool {
        self.unit == other.unit && (0.4..=2.5).contains(&(self.highest / other.highest))
    }
}

/// An arrow in the heading says so, or the kind of measure, or else the caption or a note.
fn less_is_better(table_says_so: bool, name: &str) -> bool {
    if name.contains(['↑', '↓']) {
        return name.contains('↓');
    }
    let has = |cue| words::stems(name).any(|stem| words::cues_of(stem).has(cue));
    has(Cue::Unwanted) || (table_says_so && !has(Cue::Measure))
}

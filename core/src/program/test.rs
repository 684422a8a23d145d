//! What it takes for a value to match the figure, date or words that a statement claims.

use super::Trace;
use crate::link::{Span, affirms, is_code, stars_in};
use crate::value::{Bound, Date, Number, Shape, Unit, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// Equal at the precision the claim was written with.
    Equal,
    About,
    Nearly,
    JustOver,
    Above,
    AtLeast,
    Below,
    AtMost,
    /// The cell is an interval that holds the figure.
    Inside,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    Number(Relation, Number),
    Between(Number, Number),
    /// Several figures as a cell writes them: `6-4`, `1.6 (1.2, 2.0)`.
    Figures(Vec<f64>),
    Date(Relation, Date),
    Period(Date, Date),
    Blank,
    Yes,
    /// At least this many significance marks.
    Starred(usize),
    /// Words that stand nowhere in the table, so that no cell passes.
    Words,
    /// The text of a cell that the statement names.
    Text(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperandKind {
    Written,
    /// "a loss of 5" as -5.
    Negated,
    /// "a third", "one in five".
    Fraction,
    /// "twice", "three times".
    Multiple,
    /// A test that words imply: "negative", "the same", "no".
    Implied,
}

/// A test, and the words that it came from.
#[derive(Clone, Debug)]
pub struct Operand {
    pub test: Test,
    pub kind: OperandKind,
    /// The words of the figure alone, without "more than".
    pub figure: Span,
    pub trace: Trace,
}

/// How close a value is to a claimed figure, from the closest to the farthest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Exact,
    Rounded,
    /// Off by less than one in the last written digit, or by less than 1%.
    Close,
    /// The same digits with another sign or scale.
    SameDigits,
    Near,
    Far,
    Unmeasured,
}

/// Sums of decimals are rounded to their step, so only products and quotients need this slack.
const SLACK: f64 = 1e-13;

impl Test {
    pub fn number(&self) -> Option<&Number> {
        match self {
            Test::Number(_, number) | Test::Between(number, _) => Some(number),
            _ => None,
        }
    }

    pub fn relation(&self) -> Option<Relation> {
        match self {
            Test::Number(relation, _) | Test::Date(relation, _) => Some(*relation),
            _ => None,
        }
    }

    /// The same test on dates, if it is about dates or could be about years.
    pub fn on_dates(&self) -> Option<Test> {
        let year = |number: &Number| {
            let plain = number.unit == Unit::None && number.scale == 1.0 && number.step == 1.0;
            (plain && (1000.0..=2100.0).contains(&number.figure))
                .then(|| Date { year: Some(number.figure as i16), ..Date::default() })
        };
        match self {
            Test::Number(relation, number) => Some(Test::Date(*relation, year(number)?)),
            Test::Between(from, to) => Some(Test::Period(year(from)?, year(to)?)),
            Test::Date(..) | Test::Period(..) => Some(self.clone()),
            _ => None,
        }
    }

    /// `None` when the cell does not have what the test needs. `number` is the part of the cell that is meant.
    pub fn on_cell(&self, value: &Value, text: &str, number: Option<&Number>) -> Option<bool> {
        let missing = value.shape == Shape::Missing;
        match self {
            Test::Blank => {
                return Some(missing || ["none", "nil", "no"].iter().any(|word| word.eq_ignore_ascii_case(text)));
            }
            _ if missing => return None,
            Test::Words => return Some(false),
            Test::Text(wanted) => return Some(wanted.eq_ignore_ascii_case(text)),
            Test::Starred(stars) => return Some(stars_in(text) >= *stars),
            Test::Yes => return affirms(text),
            Test::Figures(figures) => return Some(has_figures(value, figures) || has_digits(text, figures)),
            _ => {}
        }
        if let Some((date, test)) = value.date.and_then(|date| Some((date, self.on_dates()?))) {
            return test.on_date(date);
        }
        match (self, value.shape) {
            (Test::Number(Relation::Inside, claim), _) => {
                let [.., low, high] = &value.numbers[..] else { return None };
                Some(holds(Relation::AtMost, claim, low) && holds(Relation::AtLeast, claim, high))
            }
            _ if is_code(value, text) => Some(false),
            // With several numbers to choose from, rounding would match too easily.
            (Test::Number(Relation::Equal, _), Shape::Text | Shape::Dashed) => {
                let closest = if value.numbers.len() > 1 { Fit::Exact } else { Fit::Rounded };
                Some(
                    value
                        .numbers
                        .iter()
                        .any(|number| self.on_number(number) == Some(true) && self.fit(number) <= closest),
                )
            }
            (Test::Number(_, claim), Shape::Qualified) if claim.unit == Unit::Percent => {
                self.on_number(value.numbers.iter().find(|number| number.unit == Unit::Percent).or(number)?)
            }
            (_, Shape::Date) => None,
            _ => self.on_number(number?),
        }
    }

    pub fn on_number(&self, actual: &Number) -> Option<bool> {
        match self {
            Test::Number(relation, claim) => Some(holds(*relation, claim, actual)),
            Test::Between(low, high) => {
                Some(holds(Relation::AtLeast, low, actual) && holds(Relation::AtMost, high, actual))
            }
            Test::Words => Some(false),
            _ => None,
        }
    }

    pub fn on_date(&self, actual: Date) -> Option<bool> {
        match self {
            Test::Date(relation, claim) => date_holds(*relation, *claim, actual),
            Test::Period(from, to) => {
                Some(date_holds(Relation::AtLeast, *from, actual)? && date_holds(Relation::AtMost, *to, actual)?)
            }
            _ => None,
        }
    }

    pub fn fit(&self, actual: &Number) -> Fit {
        let Some((claim, value)) = self.number().and_then(|claim| Some((claim, in_terms_of(claim, actual)?))) else {
            return Fit::Unmeasured;
        };
        let (miss, size) = ((value - claim.figure).abs(), claim.figure.abs());
        match () {
            _ if miss <= size * SLACK => Fit::Exact,
            _ if holds(Relation::Equal, claim, actual) => Fit::Rounded,
            _ if miss < claim.step || miss <= size * 0.01 => Fit::Close,
            _ if (actual.figure.abs() - size).abs() <= claim.step / 2.0 => Fit::SameDigits,
            _ if miss <= size * 0.1 => Fit::Near,
            _ => Fit::Far,
        }
    }
}

fn has_figures(value: &Value, figures: &[f64]) -> bool {
    let same = |run: &[Number]| run.iter().zip(figures).all(|(a, b)| a.figure == *b || (*b > 0.0 && a.figure == -b));
    value.numbers.windows(figures.len()).any(same)
}

/// Typing drops signs and superscripts: `2.7 10 7` quotes `2.7 × 10⁻⁷`.
fn has_digits(text: &str, figures: &[f64]) -> bool {
    let written = crate::words::split(text).filter_map(|word| crate::words::fold(&text[word]).parse::<f64>().ok());
    figures.len() > 2 && written.eq(figures.iter().map(|figure| figure.abs()))
}

/// The actual value in the claim's unit and scale.
pub fn in_terms_of(claim: &Number, actual: &Number) -> Option<f64> {
    let factor = match (actual.unit, claim.unit) {
        (Unit::Percent | Unit::Points, Unit::Percent | Unit::Points) | (Unit::Ordinal, _) | (_, Unit::Ordinal) => 1.0,
        (from, to) => from.factor_to(to)?,
    };
    let converted = actual.amount() * factor / claim.scale;
    let other = match (actual.unit, claim.unit) {
        // A bare figure may quote a cell of a table "in millions" as it stands.
        (_, Unit::None) if claim.scale == 1.0 && actual.figure != converted => actual.figure,
        (Unit::None, Unit::Percent) if converted.abs() <= 1.0 && actual.step < 0.1 => converted * 100.0,
        _ => return Some(converted),
    };
    let distance = |value: f64| (value / claim.figure).abs().ln().abs();
    Some(if distance(other) < distance(converted) { other } else { converted })
}

/// How far "about" stretches: half of the figure's last digit that is not zero, kept between 3% and 10% of it.
fn leeway(claim: &Number) -> f64 {
    let size = claim.figure.abs();
    let places = (0..16).map(|zeros| claim.step * 10_f64.powi(zeros));
    let round = places.take_while(|place| ((size / place).round() * place - size).abs() <= size * SLACK).last();
    let stretch = (round.unwrap_or(0.0) / 2.0).max(claim.step).clamp(size * 0.03, size * 0.1);
    stretch.max(claim.step / 2.0)
}

fn holds(relation: Relation, claim: &Number, actual: &Number) -> bool {
    let Some(value) = in_terms_of(claim, actual) else { return false };
    let slack = claim.figure.abs() * SLACK;
    let over = value - claim.figure;
    // Towards a larger size, so that "nearly -5" is -4.9.
    let beyond = over * claim.figure.signum();
    let reach = || (leeway(claim) * 2.0).min(claim.figure.abs() * 0.1).max(claim.step / 2.0);
    match (relation, actual.bound) {
        (Relation::Below | Relation::AtMost, Bound::Below) => over <= slack,
        (Relation::Above | Relation::AtLeast, Bound::Above) => over >= -slack,
        (_, Bound::Below | Bound::Above) | (Relation::Inside, _) => false,
        (Relation::Equal, _) if claim.figure == 0.0 && claim.step >= 1.0 => value == 0.0,
        (Relation::Equal, _) => over.abs() <= claim.step / 2.0 + slack,
        (Relation::About, _) => over.abs() <= leeway(claim) + slack,
        (Relation::Nearly, _) => beyond <= slack && -beyond <= reach() + slack,
        (Relation::JustOver, _) => beyond > slack && beyond <= reach() + slack,
        (Relation::Above, _) => over > slack,
        (Relation::AtLeast, _) => over >= -slack,
        (Relation::Below, _) => over < -slack,
        (Relation::AtMost, _) => over <= slack,
    }
}

fn date_holds(relation: Relation, mut claim: Date, mut actual: Date) -> Option<bool> {
    if claim.year.is_none() || actual.year.is_none() {
        claim.months.and(actual.months)?;
        (claim.year, actual.year) = (None, None);
    }
    let ((start, end), (from, to)) = (claim.span(), actual.span());
    Some(match relation {
        Relation::Above | Relation::JustOver => from > end,
        Relation::AtLeast => from >= start,
        Relation::Below => to < start,
        Relation::AtMost => to <= end,
        Relation::Equal | Relation::About | Relation::Nearly | Relation::Inside => start <= from && to <= end,
    })
}

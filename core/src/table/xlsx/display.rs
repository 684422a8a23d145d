//! A cell's value as text, in the units that its number format shows but with none of its digits rounded away.

use std::borrow::Cow;

use calamine::{DataRef, ExcelDateTime};

const CURRENCY_SIGNS: [char; 6] = ['$', '€', '£', '¥', '₹', '₩'];

/// What matters in a format code such as `[$€-407]#,##0.00` or `mmm yy`.
#[derive(Default)]
pub(super) struct CellFormat {
    prefix: String,
    suffix: String,
    /// The code without its literal text, in lower case.
    pattern: String,
    /// The power of ten that the shown figure is multiplied by: 2 for a percentage, -3 for thousands.
    shift: i32,
    decimals: usize,
    groups_digits: bool,
}

impl CellFormat {
    pub fn new(code: &str) -> CellFormat {
        let mut format = CellFormat::default();
        let mut characters = code.chars();
        while let Some(character) = characters.next() {
            let mut until = |end: char| characters.by_ref().take_while(|&next| next != end).collect::<String>();
            match character {
                ';' => break,
                '"' => format.push_literal(&until('"')),
                '[' => {
                    let bracketed = until(']');
                    let currency = bracketed.strip_prefix('$').and_then(|rest| rest.split('-').next());
                    format.push_literal(currency.unwrap_or(""));
                }
                '\\' => format.push_literal(&String::from_iter(characters.next())),
                '_' | '*' => drop(characters.next()),
                '%' => {
                    format.shift = 2;
                    format.suffix.push('%');
                }
                sign if sign == ' ' || CURRENCY_SIGNS.contains(&sign) => format.push_literal(&sign.to_string()),
                other => format.pattern.push(other.to_ascii_lowercase()),
            }
        }
        let digits = format.pattern.trim_end_matches(',');
        // Trailing commas show thousands or millions, and then the header or the suffix names that scale.
        format.shift -= 3 * (format.pattern.len() - digits.len()).min(4) as i32;
        format.groups_digits = digits.contains(',');
        if let Some((_, fraction)) = digits.split_once('.').filter(|_| !digits.contains('e')) {
            format.decimals = fraction.matches('0').count().min(15);
        }
        format
    }

    pub fn show<'a>(&self, value: &'a DataRef) -> Cow<'a, str> {
        match value {
            DataRef::Empty => "".into(),
            DataRef::SharedString(text) => (*text).into(),
            DataRef::String(text) | DataRef::DurationIso(text) => text.into(),
            DataRef::DateTimeIso(text) => {
                text.trim_end_matches('Z').trim_end_matches("T00:00:00").replace('T', " ").into()
            }
            DataRef::Bool(value) => if *value { "TRUE" } else { "FALSE" }.into(),
            DataRef::Error(error) => error.to_string().into(),
            DataRef::Int(value) => self.number(*value as f64).into(),
            DataRef::Float(value) => self.number(*value).into(),
            DataRef::DateTime(moment) => self.moment(moment).into(),
        }
    }

    fn push_literal(&mut self, text: &str) {
        let follows_digits = self.pattern.contains(['0', '#', '?']) || self.pattern == "general";
        // Brackets and dashes dress up phone numbers and the like. Around a figure they would read as a minus.
        let kept = text.chars().filter(|character| !"()-".contains(*character));
        if follows_digits { &mut self.suffix } else { &mut self.prefix }.extend(kept);
    }

    fn number(&self, value: f64) -> String {
        let figure = without_noise(value.abs() * 10f64.powi(self.shift));
        let is_extreme = figure != 0.0 && !(1e-9..1e21).contains(&figure);
        let mut digits = if is_extreme { format!("{figure:e}") } else { figure.to_string() };
        if !is_extreme {
            let whole = digits.find('.').unwrap_or(digits.len());
            if digits.len().saturating_sub(whole + 1) < self.decimals {
                digits = format!("{figure:.*}", self.decimals);
            }
            if self.groups_digits {
                (1..whole).rev().skip(2).step_by(3).for_each(|at| digits.insert(at, ','));
            }
        }
        let sign = if value < 0.0 { "-" } else { "" };
        [sign, self.prefix.trim_start(), &digits, &self.suffix].concat()
    }

    fn moment(&self, moment: &ExcelDateTime) -> String {
        const LAST_DAY: f64 = 2_958_465.0;
        let shows = |letters: &[char]| self.pattern.contains(letters);
        let days = moment.as_f64();
        if moment.is_duration() || shows(&['h', 's']) && !shows(&['y', 'd']) {
            let days = if moment.is_duration() { days } else { days.fract() };
            return clock(days, moment.is_duration() || shows(&['h']), shows(&['s']));
        }
        if !(0.0..=LAST_DAY).contains(&days) {
            return without_noise(days).to_string();
        }
        let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
        match (shows(&['y']) && !shows(&['d']), shows(&['m'])) {
            (true, false) => year.to_string(),
            (true, true) => format!("{year}-{month:02}"),
            _ if !shows(&['h']) || (hour, minute, second) == (0, 0, 0) => format!("{year}-{month:02}-{day:02}"),
            _ if !shows(&['s']) => format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}"),
            _ => format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}"),
        }
    }
}

/// A time of day or a duration: `9:30`, `26:05:00`, `2:41.5`.
fn clock(days: f64, with_hours: bool, with_seconds: bool) -> String {
    let milliseconds = (days.abs() * 86_400_000.0).round() as u64;
    let minutes = milliseconds / 60_000;
    let sign = if days < 0.0 { "-" } else { "" };
    let mut text =
        if with_hours { format!("{sign}{}:{:02}", minutes / 60, minutes % 60) } else { format!("{sign}{minutes}") };
    if with_seconds {
        let seconds = format!(":{:02}.{:03}", milliseconds / 1000 % 60, milliseconds % 1000);
        text.push_str(seconds.trim_end_matches('0').trim_end_matches('.'));
    }
    text
}

/// Rounds to Excel's 15 significant digits, which turns 0.30000000000000004 into 0.3.
fn without_noise(value: f64) -> f64 {
    let is_short = value.fract() == 0.0 || (value * 1e4).round() / 1e4 == value;
    if is_short { value } else { format!("{value:.14e}").parse().unwrap_or(value) }
}

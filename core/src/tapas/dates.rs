//! The dates that TAPAS's tokenizer reads.

/// Year, month and day, each if it was written.
pub type Date = [Option<u16>; 3];

/// As for `strptime`. The first that fits wins.
const PATTERNS: [&str; 19] = [
    "%B",
    "%Y",
    "%Ys",
    "%b %Y",
    "%B %Y",
    "%B %d",
    "%b %d",
    "%d %b",
    "%d %B",
    "%B %d, %Y",
    "%d %B %Y",
    "%m-%d-%Y",
    "%Y-%m-%d",
    "%Y-%m",
    "%d %b %Y",
    "%b %d, %Y",
    "%d.%m.%Y",
    "%A, %b %d",
    "%A, %B %d",
];
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/// Reads the whole of a text that is in lower case, with single spaces.
pub fn parse(text: &str) -> Option<Date> {
    PATTERNS.iter().filter_map(|pattern| read(pattern, text)).find(exists)
}

fn read(pattern: &str, mut text: &str) -> Option<Date> {
    let [mut year, mut month, mut day] = [None; 3];
    for part in pattern.split('%').skip(1) {
        let (field, literal) = part.split_at(1);
        match field {
            "Y" => year = Some(digits(&mut text, 4, 4)?),
            "m" => month = Some(digits(&mut text, 1, 2)?),
            "d" => day = Some(digits(&mut text, 1, 2)?),
            "B" => month = Some(name(&mut text, MONTHS)?),
            "b" => month = Some(name(&mut text, MONTHS.map(|month| &month[..3]))?),
            _ => drop(name(&mut text, WEEKDAYS)?),
        }
        text = text.strip_prefix(literal)?;
    }
    text.is_empty().then_some([year, month, day])
}

fn digits(text: &mut &str, fewest: usize, most: usize) -> Option<u16> {
    let (digits, rest) = text.split_at(text.bytes().take(most).take_while(u8::is_ascii_digit).count());
    *text = rest;
    digits.parse().ok().filter(|_| digits.len() >= fewest)
}

/// The place, from 1, of the name that the text starts with.
fn name<const N: usize>(text: &mut &str, names: [&str; N]) -> Option<u16> {
    let (place, rest) = (1..).zip(names).find_map(|(place, name)| Some((place, text.strip_prefix(name)?)))?;
    *text = rest;
    Some(place)
}

/// The years and the defaults are those of the original, which ends at 2016.
fn exists(&[year, month, day]: &Date) -> bool {
    let year = year.unwrap_or(1900);
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    let days = match month.unwrap_or(1) {
        2 => 28 + u16::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    };
    (1700..=2016).contains(&year) && (1..=days).contains(&day.unwrap_or(1))
}

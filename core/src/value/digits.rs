//! A figure in digits: separators, decimals and exponents.

use super::Number;
use super::cursor::{Cursor, DASHES};

/// Longer runs are identifiers, and the cap keeps scanning linear.
const LONGEST_RUN: usize = 48;
const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
const FRACTIONS: [(char, f64, f64); 3] = [('½', 0.5, 0.1), ('¼', 0.25, 0.01), ('¾', 0.75, 0.01)];

/// Digits with the points and commas between them.
pub(super) fn run_of_digits(start: Cursor<'_>) -> (&str, Cursor<'_>) {
    let mut end = start.digits().1;
    while let Some(next) = end.eat_any(&['.', ',']).filter(|next| next.at_digit() && end.at - start.at < LONGEST_RUN) {
        end = next.digits().1;
    }
    (start.written(end), end)
}

/// Whether a run is one well-formed number under these separators.
pub(super) fn grouped(run: &str, thousands: char, decimal: char) -> bool {
    let (whole, fraction) = run.split_once(decimal).unwrap_or((run, ""));
    if fraction.contains(['.', ',']) {
        return false;
    }
    let Some((head, groups)) = whole.split_once(thousands) else { return true };
    let all = |groups: &str, length| groups.split(thousands).all(|group| group.len() == length);
    let in_lakhs = thousands == ','
        && head.len() <= 2
        && groups.rsplit_once(',').is_some_and(|(pairs, last)| last.len() == 3 && all(pairs, 2));
    (1..=3).contains(&head.len()) && !head.starts_with('0') && (all(groups, 3) || in_lakhs)
}

/// Reads an unsigned figure. `decimal_comma` settles `1,234`; `lone_comma` lets `22,76` be a decimal regardless.
pub(super) fn figure(start: Cursor<'_>, decimal_comma: bool, lone_comma: bool) -> Option<(Number, Cursor<'_>)> {
    if let Some(&(mark, figure, step)) = FRACTIONS.iter().find(|fraction| start.peek() == Some(fraction.0)) {
        return Some((Number::plain(figure, step), start.skip(mark.len_utf8())));
    }
    let (decimal, mut end) = extent(start, decimal_comma, lone_comma)?;
    let written = start.written(end);
    if written.len() > LONGEST_RUN {
        return None;
    }
    let places = written.split_once(decimal).map_or(0, |(_, fraction)| fraction.len() as i32);
    let mut digits = written.bytes().filter(u8::is_ascii_digit).fold(0.0, |sum, b| sum * 10.0 + f64::from(b - b'0'));
    let mut power = -places;
    if let Some((exponent, after)) = exponent(end) {
        (power, end) = (power + exponent, after);
    } else if let Some((exponent, after)) = raised(end, false).filter(|_| written == "10") {
        (digits, power, end) = (1.0, exponent, after);
    } else if let Some(&(mark, part, step)) = FRACTIONS.iter().find(|part| end.spaces().peek() == Some(part.0)) {
        return Some((Number::plain(shift(digits, power) + part, step), end.spaces().skip(mark.len_utf8())));
    }
    Some((Number::plain(shift(digits, power), shift(1.0, power)), end))
}

/// Multiplies by a power of ten. Dividing for negative powers gives the nearest float to the decimal.
pub(super) fn shift(value: f64, power: i32) -> f64 {
    match power {
        0 => value,
        -22..0 => value / 10f64.powi(-power),
        1..=22 => value * 10f64.powi(power),
        // Greater powers of ten are not exact as floats.
        _ => format!("{value}e{power}").parse().unwrap_or(value),
    }
}

/// The decimal mark of the figure that starts here, and where the figure ends.
fn extent(start: Cursor<'_>, decimal_comma: bool, lone_comma: bool) -> Option<(char, Cursor<'_>)> {
    if let Some(fraction) = start.eat(".") {
        return fraction.at_digit().then(|| ('.', fraction.digits().1));
    }
    let (head, after_head) = start.digits();
    if head.is_empty() {
        return None;
    }
    let fraction_after = |end: Cursor<'_>, marks: &[char]| {
        let digits = end.eat_any(marks)?.digits().0;
        (!digits.is_empty()).then_some(end.peek()?.len_utf8() + digits.len())
    };
    let spaced = spaced_groups(after_head);
    if head.len() <= 3 && !head.starts_with('0') && spaced.at > after_head.at {
        let decimal = if spaced.peek() == Some(',') { ',' } else { '.' };
        return Some((decimal, spaced.skip(fraction_after(spaced, &['.', ',']).unwrap_or(0))));
    }
    if let Some(length) = fraction_after(after_head, &['·']) {
        return Some(('·', after_head.skip(length)));
    }
    let (run, end) = run_of_digits(start);
    if run.len() == head.len() {
        return Some(('.', end));
    }
    let with_point = grouped(run, ',', '.');
    // `weeks 10,11 and 12`.
    let is_listed = || end.eat_word(&["and", "or"]).is_some_and(|next| !run_of_digits(next.spaces()).0.contains(','));
    let comma_is_plain = || run.contains('.') || run.starts_with("0,") || (lone_comma && !is_listed());
    if grouped(run, '.', ',') && (decimal_comma || (!with_point && comma_is_plain())) {
        return Some((',', end));
    }
    if with_point {
        return Some(('.', end));
    }
    // A list without spaces, such as `1.2,2.0`: take its first item.
    Some(('.', after_head.skip(fraction_after(after_head, &['.']).unwrap_or(0))))
}

/// Steps over the groups of `2 600 000` or `1'234`.
fn spaced_groups(mut end: Cursor<'_>) -> Cursor<'_> {
    const GAPS: [char; 6] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’'];
    for _ in 0..5 {
        let Some((_, next)) = end.eat_any(&GAPS).and_then(|group| group.integer(3, 3)) else { break };
        end = next;
    }
    end
}

/// `e-5` or `× 10 −3`.
fn exponent(start: Cursor<'_>) -> Option<(i32, Cursor<'_>)> {
    if let Some(after) = start.eat("e") {
        let signed = after.spaces().peek().is_some_and(|c| c == '+' || DASHES.contains(&c));
        return signed_integer(if signed { after.spaces() } else { after }).filter(|(_, end)| !end.at_letter());
    }
    raised(start.spaces().eat_any(&['×', 'x', '*', '·', '⋅'])?.spaces().eat("10")?, true)
}

/// The power after a ten. Where a power is `expected`, a lost superscript may have left only a space or a hyphen.
pub(super) fn raised(start: Cursor<'_>, expected: bool) -> Option<(i32, Cursor<'_>)> {
    if let Some(after) = start.spaces().eat("^") {
        return signed_integer(after.spaces());
    }
    let unsigned = start.maybe(&['⁻']);
    let (digits, end) = unsigned.take_while(|c| SUPERSCRIPTS.contains(&c));
    if (1..=2).contains(&digits.chars().count()) {
        let power = digits.chars().filter_map(|c| SUPERSCRIPTS.iter().position(|&s| s == c)).fold(0, |n, d| n * 10 + d);
        return Some((if unsigned.at > start.at { -(power as i32) } else { power as i32 }, end));
    }
    let detached_minus = start.rest().starts_with(" −") && start.skip(" −".len()).at_digit();
    if start.at_digit() || !(expected || detached_minus) {
        return None;
    }
    signed_integer(start.spaces()).filter(|(_, end)| !end.eat(".").is_some_and(Cursor::at_digit))
}

fn signed_integer(start: Cursor<'_>) -> Option<(i32, Cursor<'_>)> {
    let (sign, digits) = match (start.eat_any(&DASHES), start.eat("+")) {
        (Some(after), _) => (-1, after.spaces()),
        (_, Some(after)) => (1, after.spaces()),
        _ => (1, start),
    };
    // Within these limits no figure or step overflows, whatever its length and scale.
    digits.integer(1, 3).filter(|&(power, _)| power <= 240).map(|(power, end)| (sign * power as i32, end))
}

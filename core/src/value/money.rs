//! Currencies and scale words.

use super::cursor::Cursor;

const SIGNS: [char; 12] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺', '₦', '₱', '₪', '¤'];

/// Things counted in millions, after which `1.2m` is not metres.
#[rustfmt::skip]
pub(super) const COUNTED: [&str; 24] = [
    "people", "population", "viewers", "users", "customers", "votes", "voters", "units", "tonnes", "tons", "passengers",
    "visitors", "visits", "subscribers", "residents", "inhabitants", "copies", "shares", "euros", "dollars", "pounds",
    "households", "jobs", "downloads",
];

fn code(word: &str) -> Option<char> {
    Some(match word {
        "usd" | "cad" | "aud" | "nzd" | "hkd" | "sgd" | "mxn" => '$',
        "eur" => '€',
        "gbp" => '£',
        "jpy" | "cny" | "rmb" => '¥',
        "inr" => '₹',
        "krw" => '₩',
        "chf" | "sek" | "nok" | "dkk" | "pln" | "czk" | "huf" | "zar" | "brl" | "aed" => '¤',
        _ => return None,
    })
}

/// `$`, `US$`, `EUR`.
pub(super) fn currency(start: Cursor<'_>) -> Option<(char, Cursor<'_>)> {
    let (word, end) = start.word();
    let sign_at = match word {
        "" | "a" | "c" | "r" | "s" | "au" | "ca" | "nz" | "hk" | "nt" => end,
        "us" => end.spaces(),
        _ => return code(word).map(|sign| (sign, end)),
    };
    Some((sign_at.peek()?, sign_at.eat_any(&SIGNS)?))
}

/// A currency after its figure, where its name may be spelled out. `pounds` may be a weight, so it is neither.
pub(super) fn trailing_currency(start: Cursor<'_>) -> Option<(char, Cursor<'_>)> {
    let (word, end) = start.eat_word(&["us"]).unwrap_or(start).spaces().word();
    let sign = match word {
        "dollar" | "dollars" => '$',
        "euro" | "euros" => '€',
        "yen" | "yuan" => '¥',
        "rupee" | "rupees" => '₹',
        "francs" | "kronor" | "kroner" | "kr" => '¤',
        _ => return currency(start),
    };
    Some((sign, end))
}

/// A word that is a scale wherever it stands.
pub(super) fn scale_word(word: &str) -> Option<f64> {
    Some(match word {
        "thousand" | "thousands" => 1e3,
        "lakh" | "lakhs" => 1e5,
        "million" | "millions" | "mn" | "mln" | "mio" => 1e6,
        "crore" | "crores" => 1e7,
        "billion" | "billions" | "bn" | "bln" => 1e9,
        "trillion" | "trillions" | "tn" | "trn" => 1e12,
        _ => return None,
    })
}

/// A letter that is a scale only beside a currency.
pub(super) fn money_scale(word: &str) -> Option<f64> {
    Some(match word {
        "k" => 1e3,
        "m" | "mm" | "mil" => 1e6,
        "b" => 1e9,
        "t" => 1e12,
        _ => return scale_word(word),
    })
}

/// The scale after a figure.
pub(super) fn scale(figure_end: Cursor<'_>, is_money: bool, has_decimals: bool) -> Option<(f64, Cursor<'_>)> {
    let start = figure_end.eat("-").unwrap_or(figure_end.spaces());
    let (word, end) = start.word();
    let glued = start.at == figure_end.at;
    let written = start.written(end);
    if word.is_empty() || end.at_digit() || matches!(written, "Mn" | "mN" | "MN" | "TN") && !is_money && !glued {
        return None;
    }
    let is_money = is_money || trailing_currency(end.spaces()).is_some();
    let is_scale = match word {
        "k" => is_money || glued,
        "m" => is_money || (glued && written == "M") || COUNTED.contains(&end.next_word()),
        "b" => (is_money && (glued || written == "B")) || (glued && written == "B" && has_decimals),
        "t" => is_money && glued,
        "mm" | "mil" => is_money,
        _ => true,
    };
    money_scale(word).filter(|_| is_scale).map(|scale| (scale, end))
}

//! Units of measure: how they are written and how they convert.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Dimension::{self, *};
use super::Unit;
use super::cursor::{Cursor, DASHES, is_letter};
use super::digits::shift;

/// Each dimension's units: the factor, then the symbol and the other spellings. 
/// A spelling with a capital must be written so. Others match in any letter case.
#[rustfmt::skip]
const UNITS: [(Dimension, &[(f32, &str)]); 17] = [
    (Length, &[
        (1.0, "m metre meter"), (1e3, "km kilometre kilometer kms"), (1e-2, "cm centimetre centimeter"),
        (1e-3, "mm millimetre millimeter"), (1e-6, "µm μm um micron micrometre micrometer"), (1e-9, "nm nanometre nanometer"),
        (1609.344, "mi mile"), (0.9144, "yd yard yds"), (0.3048, "ft foot feet"), (0.0254, "in inch inches"),
    ]),
    (Mass, &[
        (1.0, "kg kilogram kilo kgs"), (1e-3, "g gram"), (1e-6, "mg milligram"), (1e-9, "µg μg ug mcg microgram"),
        (1e-12, "ng nanogram"), (1e-15, "pg picogram"), (1e3, "t tonne"), (1e6, "kt kilotonne"), (1e9, "Mt megatonne"),
        (0.453_592_4, "lb lbs"), (0.028_349_52, "oz ounce"),
    ]),
    (Time, &[
        (1.0, "s sec second secs"), (3600.0, "h hr hour hrs"), (86_400.0, "days day d"), (60.0, "min minute mins"),
        (31_557_600.0, "years year yr yrs y"), (2_629_800.0, "months month mo"), (604_800.0, "weeks week wk wks"),
        (1e-3, "ms millisecond msec"), (1e-6, "µs μs microsecond"),
    ]),
    (Area, &[(1e4, "ha hectare"), (1.0, "m² sqm"), (1e6, "km²"), (1e-4, "cm²"), (1e-6, "mm²"), (4046.856, "acres acre"),
        (2_589_988.0, "mi²"), (0.092_903_04, "ft² sqft")]),
    (Volume, &[
        (1e-3, "L l litre liter"), (1e-4, "dL dl"), (1e-6, "mL ml cc millilitre milliliter"), (1e-9, "µL µl μl ul"),
        (1.0, "m³"),  (3.785_412e-3, "gal gallon"),
    ]),
    (Speed, &[(1.0, "m/s"), (0.277_777_8, "km/h kph kmh"), (0.447_04, "mph"), (0.514_444_4, "knots knot")]),
    (Energy, &[
        (1.0, "J j joule"), (1e3, "kJ kj kilojoule"), (1e6, "MJ mj"), (1e-3, "mJ"), (1e9, "GJ gj"), (4184.0, "kcal kilocalorie"),
        (3600.0, "Wh wh"), (3.6e6, "kWh kwh"), (3.6e9, "MWh mwh"), (3.6e12, "GWh gwh"), (3.6e15, "TWh twh"),
    ]),
    (Power, &[
        (1.0, "W w watt"), (1e3, "kW kw kilowatt"), (1e6, "MW mw megawatt"), (1e9, "GW gw gigawatt"), (1e-3, "mW"),
        (745.699_9, "hp bhp horsepower"),
    ]),
    (Data, &[
        (1.0, "bytes byte"), (1e3, "kB kb kilobyte"), (1e6, "MB mb megabyte"), (1e9, "GB gb gigabyte"), (1e12, "TB tb terabyte"),
        (1024.0, "KiB kib"), (1_048_576.0, "MiB mib"), (1.073_741_8e9, "GiB gib"),
    ]),
    (Pressure, &[
        (1.0, "Pa pascal"), (100.0, "hPa hpa mbar"), (1e3, "kPa kpa"), (1e6, "MPa mpa"), (1e9, "GPa gpa"), (1e5, "bar"),
        (101_325.0, "atm"), (6894.757, "psi"), (133.3224, "mmHg mmhg"),
    ]),
    (Frequency, &[(1.0, "Hz hz hertz"), (1e3, "kHz khz"), (1e6, "MHz mhz"), (1e9, "GHz ghz")]),
    (Voltage, &[(1.0, "V v volt"), (1e-3, "mV mv"), (1e3, "kV kv")]),
    (Force, &[(1.0, "newtons newton"), (1e3, "kN")]),
    (Substance, &[(1.0, "mol"), (1e-3, "mmol"), (1e-6, "µmol μmol umol"), (1e-9, "nmol")]),
    (Celsius, &[(1.0, "°C °c ºc ℃ celsius")]),
    (Fahrenheit, &[(1.0, "°F °f ºf ℉ fahrenheit")]),
    // Amount of substance per volume.
    (Ratio { top: 13, bottom: 4, per: 0 }, &[(1.0, "mM"), (1e-3, "µM μM"), (1e-6, "nM")]),
];

/// Spellings that are more often something else, unless they are part of a ratio or fill a header's brackets.
const DOUBTFUL: [&str; 13] = ["in", "d", "y", "l", "w", "v", "j", "mo", "pg", "um", "ul", "bar", "Mt"];

/// A unit by its dimension's place in `UNITS` and its factor.
type Entry = (u8, f32);

static SPELLINGS: LazyLock<FxHashMap<&str, Entry>> = LazyLock::new(|| {
    let mut spellings = FxHashMap::default();
    for (place, (_, units)) in UNITS.iter().enumerate() {
        for (factor, names) in *units {
            spellings.extend(names.split(' ').map(|name| (name, (place as u8, *factor))));
        }
    }
    spellings
});

fn dimension((place, _): Entry) -> Dimension {
    UNITS[usize::from(place)].0
}

fn entry(dimension: Dimension, factor: f64) -> Entry {
    (UNITS.iter().position(|units| units.0 == dimension).unwrap_or(0) as u8, rounded(factor) as f32)
}

/// Seven significant digits, which is what an `f32` holds.
fn rounded(value: f64) -> f64 {
    let power = 6 - value.log10().floor() as i32;
    shift(shift(value, power).round(), -power)
}

fn is_close(one: f32, other: f32) -> bool {
    (one / other - 1.0).abs() < 1e-5
}

fn quotient(top: f32, bottom: f32) -> f64 {
    rounded(rounded(top.into()) / rounded(bottom.into()))
}

/// Reads a unit of measure. Where one is `expected`, doubtful spellings count too.
pub(super) fn measure(start: Cursor<'_>, expected: bool) -> Option<(Unit, Cursor<'_>)> {
    let (top, end) = simple(start)?;
    if let Some((bottom, end)) = denominator(end) {
        let is_speed = (dimension(top), dimension(bottom)) == (Length, Time);
        let per = UNITS[usize::from(bottom.0)].1.iter().position(|unit| is_close(unit.0, bottom.1)).unwrap_or(0) as u8;
        let dimension = if is_speed { Speed } else { Ratio { top: top.0, bottom: bottom.0, per } };
        return Some((Unit::Measure { dimension, factor: quotient(top.1, bottom.1) as f32 }, end));
    }
    let written = start.written(end);
    let doubtful = !expected && (DOUBTFUL.contains(&written) || matches!(written, "IN" | "In" | "D" | "Y" | "T"));
    (!doubtful).then_some((Unit::Measure { dimension: dimension(top), factor: top.1 }, end))
}

/// `/L`, `per hectare` or `L −1`.
fn denominator(start: Cursor<'_>) -> Option<(Entry, Cursor<'_>)> {
    if let Some(after) = start.spaces().eat("/").or(start.eat_word(&["per"])) {
        return simple(after.spaces());
    }
    let (unit, end) = named(start.spaces().maybe(&['·', '.', '⋅']))?;
    let (power, end) = match end.eat("⁻") {
        Some(after) => (['¹', '²', '³'].iter().position(|&c| after.peek() == Some(c))? as u32 + 1, after.skip(2)),
        None => end.spaces().maybe(&['^']).eat_any(&DASHES)?.integer(1, 1)?,
    };
    Some((if power == 1 { unit } else { raise(unit, power)? }, end))
}

/// A named unit, perhaps squared or cubed.
fn simple(start: Cursor<'_>) -> Option<(Entry, Cursor<'_>)> {
    let (word, after) = start.word();
    match word {
        "square" | "sq" | "cubic" | "cu" => {
            let (unit, end) = named(after.maybe(&['.']).spaces())?;
            return Some((raise(unit, if word.starts_with('s') { 2 } else { 3 })?, end));
        }
        "degrees" | "degree" | "deg" => return temperature(after),
        "" if start.eat_any(&['°', 'º']).is_some() => return temperature(start.maybe(&['°', 'º'])),
        _ => {}
    }
    let (unit, end) = named(start)?;
    // A superscript often arrives as a plain digit after a space.
    let detached = |end: &Cursor<'_>| matches!(end.spaces().peek(), None | Some(')' | ']' | '/' | '('));
    let power = None
        .or(end.eat("²").or(end.eat_word(&["square", "squared"])).map(|end| (2, end)))
        .or(end.eat("³").map(|end| (3, end)))
        .or(end.maybe(&['^']).integer(1, 1))
        .or(end.spaces().integer(1, 1).filter(|(_, end)| detached(end)));
    power.and_then(|(power, end)| Some((raise(unit, power)?, end))).or(Some((unit, end)))
}

fn temperature(start: Cursor<'_>) -> Option<(Entry, Cursor<'_>)> {
    let celsius = start.eat_word(&["c", "celsius", "centigrade"]).map(|end| (entry(Celsius, 1.0), end));
    celsius.or(start.eat_word(&["f", "fahrenheit"]).map(|end| (entry(Fahrenheit, 1.0), end)))
}

fn named(start: Cursor<'_>) -> Option<(Entry, Cursor<'_>)> {
    let (word, end) = start.take_while(|c| is_letter(c) || matches!(c, '℃' | '℉'));
    let singular = || word.strip_suffix('s').filter(|singular| singular.len() > 3);
    let found = SPELLINGS.get(start.written(end)).or_else(|| SPELLINGS.get(word));
    Some((*found.or_else(|| SPELLINGS.get(singular()?))?, end))
}

fn raise(unit: Entry, power: u32) -> Option<Entry> {
    let raised = match (dimension(unit), power) {
        (Length, 2) => Area,
        (Length, 3) => Volume,
        _ => return None,
    };
    Some(entry(raised, rounded(unit.1.into()).powi(power as i32)))
}

impl Unit {
    pub const SECONDS: Unit = Unit::Measure { dimension: Time, factor: 1.0 };

    /// What to multiply a figure in this unit by to give it in `other`: 1 when either is `None`, and nothing when they
    /// do not convert.
    pub fn factor_to(self, other: Unit) -> Option<f64> {
        match (self, other) {
            (Unit::None, _) | (_, Unit::None) => Some(1.0),
            (Unit::Measure { dimension: from, factor: top }, Unit::Measure { dimension: to, factor: bottom }) => {
                let converts = match (from, to) {
                    (Ratio { top: a, bottom: b, .. }, Ratio { top: c, bottom: d, .. }) => (a, b) == (c, d),
                    _ => from == to,
                };
                converts.then(|| if top == bottom { 1.0 } else { quotient(top, bottom) })
            }
            _ => (self == other).then_some(1.0),
        }
    }

    /// The usual way to write the unit: `%`, `$`, `mg/L`. Empty when there is none.
    pub fn symbol(self) -> String {
        match self {
            Unit::None | Unit::Ordinal => String::new(),
            Unit::Percent => "%".to_owned(),
            Unit::Points => "pp".to_owned(),
            Unit::Currency(sign) => sign.to_string(),
            Unit::Measure { dimension, factor } => measure_symbol(dimension, factor).unwrap_or_default(),
        }
    }
}

fn measure_symbol(dimension: Dimension, factor: f32) -> Option<String> {
    let find = |place: u8, factor: f32| {
        let (_, names) = UNITS.get(usize::from(place))?.1.iter().find(|unit| is_close(unit.0, factor))?;
        names.split(' ').next()
    };
    let (top, bottom, per) = match dimension {
        Ratio { top, bottom, per } => (top, bottom, per),
        _ => match find(entry(dimension, 1.0).0, factor) {
            None if dimension == Speed => (entry(Length, 1.0).0, entry(Time, 1.0).0, 0),
            symbol => return symbol.map(str::to_owned),
        },
    };
    let mut denominators = UNITS.get(usize::from(bottom))?.1.iter().skip(per.into());
    denominators.find_map(|&(per, _)| Some(format!("{}/{}", find(top, factor * per)?, find(bottom, per)?)))
}

//! Makes false statements from true ones by changing one figure, so that a wild figure is seen to be wrong and not
//! taken for a sign that the sentence means something else.

use fastrand::Rng;
use veritab_core::Verdict;
use veritab_core::dataset::{Case, Statement};
use veritab_core::value::{Literal, Unit, scan};

/// The share of suitable statements that is changed.
const CHANGED: f32 = 0.5;
/// With these, another figure may leave the statement true.
const LOOSE: &str = "than over under above below least most exceed exceeds exceeded between within top topped passed not no never or before after beyond";

pub fn from(case: &Case, rng: &mut Rng) -> Case {
    let entailed = case.statements.iter().filter(|statement| statement.label == Some(Verdict::Entailed));
    let slipped = entailed.filter_map(|statement| {
        let text = changed(&statement.text, case, rng).filter(|_| rng.f32() < CHANGED)?;
        Some(Statement { text, label: Some(Verdict::Refuted), logic: None, ..statement.clone() })
    });
    Case { id: case.id.clone(), table: case.table.clone(), statements: slipped.collect() }
}

fn changed(text: &str, case: &Case, rng: &mut Rng) -> Option<String> {
    if text.to_lowercase().split(' ').any(|word| LOOSE.split(' ').any(|loose| loose == word))
        || text.contains(['<', '>'])
    {
        return None;
    }
    let table = &case.table;
    let is_in_a_name = |digits: &str| {
        table.caption.contains(digits)
            || table.cells().any(|cell| cell.contains(&0) && table.text(cell).contains(digits))
    };
    let figures = scan(text).into_iter().filter_map(|(bytes, literal)| {
        let Literal::Number(number) = literal else { return None };
        let start = bytes.start + text[bytes.clone()].find(|c: char| c.is_ascii_digit())?;
        let digits = text[start..bytes.end].split(|c: char| !c.is_ascii_digit() && !".,".contains(c)).next()?;
        let is_year = digits.len() == 4 && (1500.0..2100.0).contains(&number.figure);
        let is_value =
            (digits.len() >= 3 || number.unit == Unit::Percent) && number.unit != Unit::Ordinal && number.figure != 0.0;
        (is_value && !is_year && !is_in_a_name(digits)).then_some((start..start + digits.len(), number))
    });
    let (bytes, number) = rng.choice(figures.collect::<Vec<_>>())?;
    let factor = rng.choice([0.1, 0.5, 1.4, 3.0, 10.0, 1000.0])?;
    let places = (-number.step.log10()).round().max(0.0) as usize;
    let figure = format!("{:.places$}", number.figure.abs() * factor);
    (figure != text[bytes.clone()]).then(|| format!("{}{figure}{}", &text[..bytes.start], &text[bytes.end..]))
}
